"""Setting a run's checks beside a baseline."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from jvmti_gate.suite import spec
from jvmti_gate.suite.rules import DRIVER_RULES
from jvmti_gate.verdicts import answers, entries
from jvmti_gate.verdicts.answers import NOT_RUN, Answer
from jvmti_gate.verdicts.entries import STEADY_KINDS, UNDEFINED, Entry
from jvmti_gate.verdicts.records import CheckResult, Comparison, plain_id

_RECORDABLE = {"pass", *STEADY_KINDS}
DID_NOT_HAPPEN = "did not happen"


@dataclass(frozen=True)
class Known:
    """All that it takes of a baseline to judge one VM, which a worker is sent.

    `defects` are the findings of that nature. `excused` are the launches that depend on a mode which the
    VM's options rule out.
    """

    entries: dict[str, Entry]
    defects: Sequence[str] = ()
    excused: Sequence[str] = ()

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Known":
        listed = {
            name: Entry(finding, kind, tuple(Answer(*answer) for answer in values))
            for name, (finding, kind, values) in fields["entries"].items()
        }
        return cls(listed, fields["defects"], fields["excused"])

    def entry(self, check: CheckResult) -> Entry | None:
        entry = entries.look_up(self.entries, plain_id(check), check["mode"])
        return entry._replace(kind=UNDEFINED) if entry and self._is_undefined(check, entry) else entry

    def _is_undefined(self, check: CheckResult, entry: Entry) -> bool:
        """What a VM does with a bad argument that it does not detect depends on its memory's layout.

        A defect is another matter: there the VM has a test for the argument, and the test is broken.
        """
        return (
            check["grade"] == "recommended"
            and spec.OPTIONAL_ERRORS.issuperset(check["permitted"])
            and entry.finding not in self.defects
            and any(answer.verdict not in NOT_RUN for answer in entry.listed)
        )

    def compare(self, check: CheckResult) -> None:
        """A check that passes and is expected to gets no comparison."""
        is_excused = check["verdict"] == "unsupported" and any(
            check["id"].startswith(f"{launch}/") for launch in self.excused
        )
        if not is_excused and (comparison := _comparison(check, self.entry(check))):
            check["baseline"] = comparison

    def compare_again(self, check: CheckResult) -> None:
        """For a stored check, which another baseline may have judged."""
        later = [Answer.parse(text) for text in check.get("baseline", {"status": ""}).get("again", ())]
        check.pop("baseline", None)
        check.pop("known_as", None)
        self.compare(check)
        self._add_later_answers(check, later)

    def add_later_launch(self, check: CheckResult, again: CheckResult | None) -> bool:
        """Note the new answers of a later launch. True if they make the check flaky beyond its entry."""
        return self._add_later_answers(
            check, answers.in_launch(again) if again else [Answer.parse(DID_NOT_HAPPEN)]
        )

    def _add_later_answers(self, check: CheckResult, later: Sequence[Answer]) -> bool:
        earlier = answers.in_run(check)
        new = [answer for answer in later if not any(each.accepts(answer) for each in earlier)]
        if not new:
            return False
        comparison = check.setdefault("baseline", {"status": "flaky"})
        comparison["again"] = sorted({*comparison.get("again", ()), *map(str, new)})
        entry = self.entry(check)
        if entry and all(map(entry.accepts, [*earlier, *new])):
            return False
        comparison["status"] = "flaky"
        comparison["was"] = entry.describe() if entry else "pass"
        return True


def _comparison(check: CheckResult, entry: Entry | None) -> Comparison | None:
    passed = check["verdict"] == "pass"
    wavers = "also" in check
    if entry is None:
        return None if passed else {"status": "flaky" if wavers else "regression", "was": "pass"}
    if all(map(entry.accepts, answers.in_launch(check))):
        return {"status": "known-flaky" if entry.kind == "flaky" else "known", "finding": entry.finding}
    status = "flaky" if wavers else "fix" if passed else "changed"
    return {"status": status, "finding": entry.finding, "was": entry.describe()}


def can_record(check: CheckResult) -> bool:
    """Our own faults, lost checks and a VM that dies outside any check are never accepted."""
    verdicts = (answer.verdict for answer in answers.in_run(check))
    return _RECORDABLE.issuperset(verdicts) and check["rule"] not in DRIVER_RULES


def is_change(check: CheckResult) -> bool:
    return "baseline" in check and not check["baseline"]["status"].startswith("known")


def is_newly_detected(check: CheckResult) -> bool:
    """Only an undefined outcome can be both a pass and known."""
    return check["verdict"] == "pass" and "baseline" in check and check["baseline"]["status"] == "known"
