"""Looking a finding up by its name, in the shipped baselines and in a user's own."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from jvmti_gate.suite import ids
from jvmti_gate.suite.catalog import Catalog
from jvmti_gate.verdicts import baseline_file, entries
from jvmti_gate.verdicts.baseline import Baseline
from jvmti_gate.verdicts.entries import Entry
from jvmti_gate.verdicts.records import Note


@dataclass(frozen=True, eq=False)
class Listing:
    """One finding as one baseline has it. `entries` has each check in its first mode, steady before flaky."""

    baseline: str
    finding: str
    note: Note
    entries: dict[str, Entry]


def baselines(catalog: Catalog, own: Sequence[str]) -> dict[str, Path]:
    """Those that --baseline names, or else the shipped ones."""
    return {name: baseline_file.locate(name) for name in own} or catalog.shipped.baselines()


def named(name: str, catalog: Catalog, own: Sequence[str] = ()) -> list[Listing]:
    """A finding also goes by its link, and by the id of its report in OpenJDK's tracker."""
    found = []
    for title, path in baselines(catalog, own).items():
        notes = baseline_file.read(path, catalog, stems=()).notes()
        wanted = [key for key, note in notes.items() if name.lower() in map(str.lower, _names(key, note))]
        for finding in wanted:
            if of_finding := _shown_by(finding, baseline_file.read(path, catalog, catalog.cases), catalog):
                found.append(Listing(title, finding, notes[finding], of_finding))
    return found


def hunted(name: str, catalog: Catalog, own: Sequence[str] = ()) -> dict[Listing, list[str]]:
    """The findings of that name or link that list signatures of the hunt, each with those."""
    found = {}
    for title, path in baselines(catalog, own).items():
        baseline = baseline_file.read(path, catalog, stems=())
        for finding, note in baseline.notes().items():
            signatures = [text for text, entry in baseline.hunted().items() if entry.finding == finding]
            if signatures and name.lower() in map(str.lower, _names(finding, note)):
                found[Listing(title, finding, note, {})] = signatures
    return found


def _shown_by(finding: str, baseline: Baseline, catalog: Catalog) -> dict[str, Entry]:
    listed = baseline.with_inherited()
    check_ids = {catalog.split_mode(key)[0] for key, entry in listed.items() if entry.finding == finding}
    shown = {}
    for check_id in sorted(check_ids):
        found = [
            (mode, entry)
            for mode in (*baseline.modes, *catalog.modes)
            if (entry := entries.look_up(listed, check_id, mode)) and entry.finding == finding
        ]
        for mode, entry in sorted(found, key=lambda it: it[1].kind == "flaky")[:1]:
            shown[ids.in_mode(check_id, mode)] = entry
    return shown


def all_names(catalog: Catalog, own: Sequence[str] = ()) -> set[str]:
    paths = baselines(catalog, own).values()
    return {name for path in paths for name in baseline_file.read(path, catalog, stems=()).notes()}


def _names(finding: str, note: Note) -> Iterator[str]:
    yield finding
    if link := note["link"]:
        yield link
        if (report := link.rpartition("/")[2]).startswith("JDK-"):
            yield report
