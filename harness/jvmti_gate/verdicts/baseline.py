"""A VM's known deviations: check by check, grouped into findings that each give their reason once."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from jvmti_gate.verdicts import entries
from jvmti_gate.verdicts.comparing import Known
from jvmti_gate.verdicts.entries import FIXED, Entry
from jvmti_gate.verdicts.records import Note


class Hunted(NamedTuple):
    """What a baseline says of a signature of the hunt.

    `features` are those of the scenarios that provoke it. None takes an inherited signature back.
    """

    finding: str
    features: tuple[str, ...] | None


@dataclass
class Baseline:
    """One file. `source` is its text, and is empty for a new one. `base` is the baseline that it `extends`.

    `modes` are those that it covers, by its own word or by its base's. A new file has none.

    Some ids of the file name no check. Those of a case that the run lacks may be of a `--suite` that was
    not given: they are `foreign`, and an update keeps them. The others are `stale`, each with a message that
    says where and why, and an update drops them. A finding goes with its last entry, but one that the file
    has with none is among the `notes_only`, and stays.
    """

    path: Path
    source: str = ""
    vm: str = ""
    extends: str = ""
    base: "Baseline | None" = None
    modes: tuple[str, ...] = ()
    findings: dict[str, Note] = field(default_factory=dict)
    entries: dict[str, Entry] = field(default_factory=dict)
    foreign: dict[str, Entry] = field(default_factory=dict)
    stale: dict[str, str] = field(default_factory=dict)
    notes_only: set[str] = field(default_factory=set)
    signatures: dict[str, Hunted] = field(default_factory=dict)

    def hunted(self) -> dict[str, Hunted]:
        """The signatures that it lists, with the inherited ones."""
        listed = (self.base.hunted() if self.base else {}) | self.signatures
        return {signature: entry for signature, entry in listed.items() if entry.features is not None}

    def inherited(self) -> dict[str, Entry]:
        return self.base.with_inherited() if self.base else {}

    def with_inherited(self) -> dict[str, Entry]:
        return entries.overlay(self.inherited(), self.entries)

    def deviations(self) -> dict[str, Entry]:
        """All that it lists, with what it inherits and without what it calls fixed."""
        return {key: entry for key, entry in self.with_inherited().items() if entry.kind != FIXED}

    def notes(self) -> dict[str, Note]:
        """Of its own findings and of the inherited ones. What it leaves empty, it inherits."""
        notes = self.base.notes() if self.base else {}
        for name, own in self.findings.items():
            note = notes.get(name, own)
            notes[name] = {"reason": own["reason"] or note["reason"], "link": own["link"] or note["link"]}
            if nature := own.get("nature") or note.get("nature"):
                notes[name]["nature"] = nature
        return notes

    def known(self, excused: Sequence[str] = ()) -> Known:
        defects = [name for name, note in self.notes().items() if note.get("nature") == "defect"]
        return Known(self.with_inherited(), defects, excused)
