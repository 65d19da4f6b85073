"""In which modes a deviation shows."""

from collections.abc import Iterable

from jvmti_gate.suite import ids
from jvmti_gate.verdicts.records import CheckResult, Run, plain_id


class Spread:
    def __init__(self, run: Run) -> None:
        self._modes = run["modes"]
        self._tried = {check["id"] for check in run["checks"] if check["verdict"] != "unsupported"}

    def where(self, checks: Iterable[CheckResult]) -> str:
        """The end of a line about these checks. It is empty if they are in every mode that tried them."""
        showing = {(plain_id(check), check["mode"]) for check in checks}
        present = {mode for _, mode in showing}
        spared = [
            mode
            for mode in self._modes
            if mode not in present and any(ids.in_mode(name, mode) in self._tried for name, _ in showing)
        ]
        if not spared:
            return ""
        if ids.PLAIN in present and len(present) > 1:
            return f", but not in {', '.join(spared)}"
        return f", only in {', '.join(mode for mode in self._modes if mode in present)}"


def distinct(checks: Iterable[CheckResult]) -> int:
    """A check counts once, in however many modes."""
    return len(set(map(plain_id, checks)))
