"""The findings of one family of VM, release by release: what was fixed in one line and not in another."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from jvmti_gate.suite.catalog import Catalog
from jvmti_gate.verdicts import baseline_file, entries
from jvmti_gate.verdicts.baseline import Baseline
from jvmti_gate.verdicts.entries import Entry
from jvmti_gate.verdicts.records import Note

# A release has a finding, or passes a check that steadily shows it elsewhere. Otherwise nothing is known:
# the checks cannot run there, or the finding is a race, or only the hunt has met it.
SHOWS, PASSES, UNKNOWN = "shows", "passes", "-"


@dataclass(frozen=True)
class Row:
    """`entries` and `signatures` are those of all releases."""

    finding: str
    note: Note
    states: dict[int, str]
    entries: dict[tuple[int, str], Entry]
    signatures: list[str]

    def releases(self, state: str) -> list[int]:
        return [release for release, found in self.states.items() if found == state]

    @property
    def history(self) -> str:
        """What a vendor would act on; empty if the releases do not differ in a way that is proved."""
        shows, passes = self.releases(SHOWS), self.releases(PASSES)
        later = [release for release in passes if release > shows[-1]]
        earlier = [release for release in passes if release < shows[0]]
        parts = [f"new since {earlier[-1]}"] if earlier else []
        if later:
            parts.append(f"fixed by {later[0]}, and not in {', '.join(map(str, shows))}")
        return "; ".join(parts)


def shipped(catalog: Catalog) -> dict[str, dict[int, Path]]:
    """For each family, its baselines by release, oldest first."""
    named = ((re.fullmatch(r"(.+)-(\d+)", name), path) for name, path in catalog.shipped.baselines().items())
    families: dict[str, dict[int, Path]] = {}
    for family, release, path in sorted((it[1], int(it[2]), path) for it, path in named if it):
        families.setdefault(family, {})[release] = path
    return families


def compare(paths: dict[int, Path], catalog: Catalog) -> list[Row]:
    """By name. Features that a VM merely lacks are left out."""
    baselines = {release: baseline_file.read(path, catalog, catalog.cases) for release, path in paths.items()}
    listed = {release: baseline.deviations() for release, baseline in baselines.items()}
    rows: dict[str, Row] = {}
    for release, baseline in baselines.items():
        deviating = {
            key: entry
            for key, entry in listed[release].items()
            if any(answer.verdict != "unsupported" for answer in entry.listed)
        }
        hunted, notes = baseline.hunted(), baseline.notes()
        for name in {it.finding for it in deviating.values()} | {it.finding for it in hunted.values()}:
            row = rows.setdefault(name, Row(name, notes[name], dict.fromkeys(paths, UNKNOWN), {}, []))
            row.note.update(notes[name])
            row.states[release] = SHOWS
        for key, entry in deviating.items():
            rows[entry.finding].entries[release, key] = entry
        for signature, listing in hunted.items():
            rows[listing.finding].signatures.append(signature)
    for each in rows.values():
        steady = [place for place, entry in each.entries.items() if entry.kind != "flaky"]
        for release in each.releases(UNKNOWN):
            if _passes(steady, release, baselines[release], listed[release], catalog):
                each.states[release] = PASSES
    return [rows[name] for name in sorted(rows)]


def _passes(
    shown: Iterable[tuple[int, str]],
    release: int,
    baseline: Baseline,
    listed: dict[str, Entry],
    catalog: Catalog,
) -> bool:
    """A check that a baseline does not list has passed there, if it was run and judged by the same rule."""
    for other, key in shown:
        check_id, mode = catalog.split_mode(key)
        check, mode = catalog.find(check_id), mode or baseline.modes[0]
        rules = [expectation.rule for expectation in check.expectations] if check else []
        is_judged = any(release in rule.span and other in rule.span for rule in rules)
        if is_judged and mode in baseline.modes and not entries.look_up(listed, check_id, mode):
            return True
    return False
