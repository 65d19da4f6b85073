"""The entries of a baseline, and which of them holds for a check in a mode.

An entry's *key* is the id of its check, which ends in "@MODE" if the entry holds only in that mode. Here the
plain mode has its ending too, since a key with none holds in every mode.
"""

from collections.abc import Mapping
from typing import NamedTuple

from jvmti_gate.verdicts.answers import Answer
from jvmti_gate.verdicts.records import RAN

STEADY_KINDS = ("violation", "advisory", "crash", "timeout", "blocked", "unsupported")
# Takes back what the extended baseline lists.
FIXED = "fixed"
KINDS = (*STEADY_KINDS, "flaky", FIXED)
# No file has this kind. It is what an entry becomes for a call whose bad argument goes undetected.
UNDEFINED = "undefined"


class Entry(NamedTuple):
    """`kind` is the verdict of the `listed` answers, or "flaky" if the check may also pass or waver.

    A steady entry has one answer, but for a crash that strikes at several sites.
    """

    finding: str
    kind: str
    listed: tuple[Answer, ...]

    @classmethod
    def fixing(cls, finding: str) -> "Entry":
        return cls(finding, FIXED, ())

    def describe(self) -> str:
        text = " | ".join(map(str, self.listed))
        return f"flaky: {text}" if self.kind == "flaky" else text

    def accepts(self, seen: Answer) -> bool:
        if self.kind == UNDEFINED:
            return seen.verdict in RAN
        if seen.verdict == "pass":
            return self.kind == "flaky"
        return any(answer.accepts(seen) for answer in self.listed)


Entries = Mapping[str, Entry]


def key(check_id: str, mode: str) -> str:
    """With no mode, the key for all of them."""
    return f"{check_id}@{mode}" if mode else check_id


def look_up(entries: Entries, check_id: str, mode: str) -> Entry | None:
    entry = entries.get(f"{check_id}@{mode}") or entries.get(check_id)
    return entry if entry and entry.kind != FIXED else None


def overlay(inherited: Entries, own: Entries) -> dict[str, Entry]:
    """A fix that names no mode also takes back the inherited entries of its finding that name one."""
    kept = {
        name: entry
        for name, entry in inherited.items()
        if own.get(name.rpartition("@")[0]) != Entry.fixing(entry.finding)
    }
    return kept | dict(own)


def fewest(check_id: str, wanted: Mapping[str, Entry | None], inherited: Entries) -> dict[str, Entry]:
    """The shortest entries that give one check what is `wanted` in each mode, over its `inherited` ones."""

    def completed(general: Entry | None) -> dict[str, Entry] | None:
        own = {check_id: general} if general else {}
        so_far = overlay(inherited, own)
        for mode, entry in wanted.items():
            if look_up(so_far, check_id, mode) == entry:
                continue
            taken_back = look_up(inherited, check_id, mode)
            if not (needed := entry or (taken_back and Entry.fixing(taken_back.finding))):
                return None
            own[key(check_id, mode)] = needed
        return own

    fixes = [Entry.fixing(entry.finding) for entry in inherited.values()]
    candidates = map(completed, dict.fromkeys([*filter(None, wanted.values()), *fixes, None]))
    return min(
        (own for own in candidates if own is not None), key=lambda own: (len(set(own.values())), len(own))
    )
