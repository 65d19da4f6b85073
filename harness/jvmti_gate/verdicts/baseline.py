"""A VM's known deviations: check by check, grouped into findings that each give their reason once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from jvmti_gate.suite.rules import DRIVER_RULES
from jvmti_gate.verdicts.records import CheckResult, Comparison, Note, describe

STEADY_KINDS = ("violation", "advisory", "crash", "timeout", "blocked", "unsupported")
KINDS = (*STEADY_KINDS, "flaky")
_RECORDABLE = {"pass", *STEADY_KINDS}
# What these "observed" is the agent's explanation, whose wording is no part of the VM's behaviour.
NOT_RUN = ("blocked", "unsupported")
DID_NOT_HAPPEN = "did not happen"


class Entry(NamedTuple):
    """`kind` is a verdict with its one observation, or "flaky" with each deviation that may show."""

    finding: str
    kind: str
    observed: tuple[str, ...]

    def describe(self) -> str:
        text = " | ".join(self.observed)
        return text if text == self.kind else f"{self.kind}: {text}"

    def tolerates(self, check: CheckResult) -> bool:
        if self.kind == "flaky" and check["verdict"] in NOT_RUN:
            return any(answer.partition(":")[0] == check["verdict"] for answer in self.observed)
        if self.kind == "flaky":
            return check["verdict"] == "pass" or describe(check) in self.observed
        return self.kind == check["verdict"] and (self.kind in NOT_RUN or check["observed"] in self.observed)


def can_record(check: CheckResult) -> bool:
    """Our own faults, lost checks and a VM that dies outside any check are never accepted."""
    again = check["baseline"].get("again", ()) if "baseline" in check else ()
    verdicts = [check["verdict"], *(text.partition(":")[0] for text in again)]
    return _RECORDABLE.issuperset(verdicts) and check["rule"] not in DRIVER_RULES


def compare(check: CheckResult, entry: Entry | None) -> Comparison | None:
    """None for a check that passes and is expected to."""
    passed = check["verdict"] == "pass"
    if entry is None:
        return None if passed else {"status": "regression", "was": "pass"}
    if entry.tolerates(check):
        return {"status": "known-flaky" if entry.kind == "flaky" else "known", "finding": entry.finding}
    return {"status": "fix" if passed else "changed", "finding": entry.finding, "was": entry.describe()}


def is_change(check: CheckResult) -> bool:
    return "baseline" in check and not check["baseline"]["status"].startswith("known")


def mark_if_flaky(check: CheckResult, again: CheckResult | None, entry: Entry | None) -> bool:
    """Set a check beside a later launch. It is flaky if the two differ, and either is a change."""
    if again and not differ(check, again):
        return False
    if again and entry and entry.tolerates(check) and entry.tolerates(again):
        return False
    comparison = check.setdefault("baseline", {"status": "flaky"})
    comparison["status"] = "flaky"
    comparison["was"] = entry.describe() if entry else "pass"
    answer = describe(again) if again else DID_NOT_HAPPEN
    comparison["again"] = sorted({*comparison.get("again", ()), answer})
    return True


def differ(first: CheckResult, second: CheckResult) -> bool:
    if first["verdict"] != second["verdict"]:
        return True
    return first["verdict"] not in ("pass", *NOT_RUN) and first["observed"] != second["observed"]


@dataclass
class Baseline:
    """`dropped` has the ids in the file that name no check of the suite."""

    path: Path
    vm: str = ""
    findings: dict[str, Note] = field(default_factory=dict)
    entries: dict[str, Entry] = field(default_factory=dict)
    dropped: list[str] = field(default_factory=list)

    def update(self, checks: Sequence[CheckResult]) -> None:
        """Take over the changes among these checks. Entries of checks that did not run stay."""
        # A new deviation joins a finding only where that already shows the same answer to the same rule.
        homes = {
            symptom: entry.finding
            for check in checks
            if (entry := self.entries.get(check["id"])) and entry.tolerates(check)
            for symptom in _symptoms(check, entry.kind, entry.observed)
        }
        explained = {name for name, note in self.findings.items() if note["reason"] or note["link"]}
        for check in filter(can_record, filter(is_change, checks)):
            old = self.entries.pop(check["id"], None)
            kind, observed = _deviation(check, old)
            if observed:
                alike = (homes[symptom] for symptom in _symptoms(check, kind, observed) if symptom in homes)
                finding = old.finding if old else next(alike, None) or _new_name(check, explained)
                self.findings.setdefault(finding, {"reason": "", "link": ""})
                self.entries[check["id"]] = Entry(finding, kind, observed)
        used = {entry.finding for entry in self.entries.values()}
        self.findings = {name: note for name, note in self.findings.items() if name in used}


def _symptoms(check: CheckResult, kind: str, observed: Sequence[str]) -> list[tuple[str, str]]:
    """A rule and an answer for each deviation of an entry. A flaky check may have passed this time."""
    answers = observed if kind == "flaky" else [describe(check)]
    return [("" if answer.partition(":")[0] in NOT_RUN else check["rule"], answer) for answer in answers]


def _deviation(check: CheckResult, old: Entry | None) -> tuple[str, tuple[str, ...]]:
    """The kind and the observations of a changed check's entry; none if it needs no entry."""
    was_flaky = old is not None and old.kind == "flaky"
    if check["baseline"]["status"] != "flaky" and not was_flaky:
        return check["verdict"], () if check["verdict"] == "pass" else (check["observed"],)
    seen = {
        describe(check),
        *check["baseline"].get("again", ()),
        *(old.observed if old and was_flaky else ()),
    }
    return "flaky", tuple(sorted(text for text in seen if text.partition(":")[0] in STEADY_KINDS))


def _new_name(check: CheckResult, explained: set[str]) -> str:
    """A name that no one has written a reason for, since that reason was about other checks."""
    stem = check["verdict"] if check["verdict"] in NOT_RUN else check["rule"]
    name, number = stem, 1
    while name in explained:
        number += 1
        name = f"{stem}-{number}"
    return name


def entries_from(entries: Mapping[str, Sequence[Any]]) -> dict[str, Entry]:
    """Entries again, after a worker has received them as plain lists."""
    return {name: Entry(finding, kind, tuple(seen)) for name, (finding, kind, seen) in entries.items()}
