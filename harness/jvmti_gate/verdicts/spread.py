"""In which modes a deviation shows."""

from collections.abc import Iterable

from jvmti_gate.suite import ids
from jvmti_gate.verdicts.records import CheckResult, Run, plain_id


class Spread:
    def __init__(self, run: Run) -> None:
        self._modes = run["modes"]
        self._tried = {check["id"] for check in run["checks"] if check["verdict"] != "unsupported"}

    def only_in(self, checks: Iterable[CheckResult]) -> list[str]:
        """The modes of these checks, if they were also tried in others. Else it is empty."""
        showing = {(plain_id(check), check["mode"]) for check in checks}
        modes = {mode for _, mode in showing}
        others = (ids.in_mode(name, mode) for mode in self._modes if mode not in modes for name, _ in showing)
        return [mode for mode in self._modes if mode in modes] if self._tried.intersection(others) else []

    def where(self, checks: Iterable[CheckResult]) -> str:
        """The end of a line about them."""
        modes = self.only_in(checks)
        return f", only in {', '.join(modes)}" if modes else ""


def distinct(checks: Iterable[CheckResult]) -> int:
    """A check counts once, in however many modes."""
    return len(set(map(plain_id, checks)))
