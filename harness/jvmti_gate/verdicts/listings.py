"""Looking a finding up by its name, in the shipped baselines and in a user's own."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from jvmti_gate.suite.catalog import Catalog
from jvmti_gate.verdicts import baseline_file
from jvmti_gate.verdicts.entries import Entry
from jvmti_gate.verdicts.records import Note


@dataclass(frozen=True)
class Listing:
    """One finding as one baseline has it. `entries` are by their keys, which may end in a mode."""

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
        entries = baseline_file.read(path, catalog, catalog.cases).deviations() if wanted else {}
        for finding in wanted:
            if of_finding := {key: entry for key, entry in entries.items() if entry.finding == finding}:
                found.append(Listing(title, finding, notes[finding], of_finding))
    return found


def all_names(catalog: Catalog, own: Sequence[str] = ()) -> set[str]:
    paths = baselines(catalog, own).values()
    return {name for path in paths for name in baseline_file.read(path, catalog, stems=()).notes()}


def _names(finding: str, note: Note) -> Iterator[str]:
    yield finding
    if link := note["link"]:
        yield link
        if (report := link.rpartition("/")[2]).startswith("JDK-"):
            yield report
