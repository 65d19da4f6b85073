"""A baseline's TOML file. Long runs of checks with one answer are folded there, and only there."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from jvmti_gate import layout
from jvmti_gate.errors import SetupError, unknown
from jvmti_gate.files import FORMAT
from jvmti_gate.suite import ids
from jvmti_gate.suite.catalog import Catalog
from jvmti_gate.toml_file import TomlFile
from jvmti_gate.verdicts import folding
from jvmti_gate.verdicts.baseline import KINDS, NOT_RUN, STEADY_KINDS, Baseline, Entry

# Up to this many checks of a finding with one answer stand on a line each.
FOLD_ABOVE = 20
_HEADING = """\
# Known deviations of one VM. `jvmti-gate run --update-baseline` rewrites this file: it keeps each
# finding's name, reason and link, but no comments. Braces list several checks, and an id that ends
# in "/" stands for every check below it.
"""


def locate(name: str, for_update: bool) -> Path:
    """The file that --baseline names: a file, a shipped one, or one that an update will create."""
    shipped = layout.shipped()
    path = layout.user_path(name)
    if not path.is_file() and name in shipped.baselines():
        path = shipped.baselines()[name]
        if for_update and shipped.is_installed:
            raise SetupError(f"'{name}' is part of the package: update a copy of {path}")
    if not path.exists() and not for_update:
        known = [str(neighbour) for neighbour in Path(name).parent.glob("*.toml")]
        if "/" not in name:
            known += shipped.baselines()
        raise SetupError(f"{unknown('baseline', name, known)}\nTo create the file, add --update-baseline.")
    return path


def read(path: Path, catalog: Catalog, stems: Collection[str], drop_unknown: bool = False) -> Baseline:
    """The entries of the cases `stems`. One that names no check is an error, unless `drop_unknown`."""
    file = TomlFile(path)
    file.table(allowed=("vm", "findings"))
    baseline = Baseline(path, file.optional(str, "vm") or "")
    spared = catalog.cases.keys() - stems

    @cache
    def checks_below(stem: str) -> dict[str, list[str]]:
        below = defaultdict(list)
        for check_id in _ids_of(catalog, [stem]):
            for prefix in ids.prefixes(check_id.rpartition("/")[0]):
                below[f"{prefix}/"].append(check_id)
        return below

    for name in file.table("findings"):
        file.table("findings", name, allowed=("reason", "link", *KINDS))
        baseline.findings[name] = {
            "reason": file.optional(str, "findings", name, "reason") or "",
            "link": file.optional(str, "findings", name, "link") or "",
        }
        for written, entry, keys in _written_entries(file, name):
            stem = written.partition("/")[0]
            if stem in spared:
                continue
            if written.endswith("/"):
                check_ids = checks_below(stem).get(written, [])
            else:
                check_ids = [written] if catalog.find(written) else []
            if not check_ids:
                if not drop_unknown:
                    advice = "--update-baseline drops the entries that the suite does not have."
                    raise file.error(f"{catalog.unknown_id(written)}\n{advice}", *keys)
                baseline.dropped.append(written)
            for check_id in check_ids:
                if other := baseline.entries.get(check_id):
                    raise file.error(f"'{check_id}' is already listed under '{other.finding}'", *keys)
                baseline.entries[check_id] = entry
    return baseline


def _written_entries(file: TomlFile, finding: str) -> Iterator[tuple[str, Entry, tuple[str, ...]]]:
    for kind in KINDS:
        for pattern in file.table("findings", finding, kind):
            keys = ("findings", finding, kind, pattern)
            observed = file.strings(*keys) if kind == "flaky" else (file.required(str, *keys),)
            if kind == "flaky" and not all(text.partition(":")[0] in STEADY_KINDS for text in observed):
                raise file.error('a flaky result starts with its verdict, as in "violation: NONE"', *keys)
            try:
                names = ids.expand(pattern, {}) if "{" in pattern or "}" in pattern else [pattern]
            except ValueError as error:
                raise file.error(str(error), *keys) from error
            for name in names:
                if name.endswith("/") and kind not in NOT_RUN:
                    raise file.error(f"only an entry under {' or '.join(NOT_RUN)} can end in '/'", *keys)
                yield name, Entry(finding, kind, observed), keys


def _ids_of(catalog: Catalog, stems: Iterable[str]) -> Iterator[str]:
    cases = [catalog.cases[stem] for stem in stems if stem in catalog.cases]
    return (check_id for check_id, _ in catalog.checks_by_id(*cases))


def text(baseline: Baseline, catalog: Catalog) -> str:
    import tomli_w

    sections: dict[tuple[str, str], dict[str, Entry]] = defaultdict(dict)
    for check_id, entry in baseline.entries.items():
        sections[entry.finding, entry.kind][check_id] = entry
    lines = [line for (_, kind), entries in sections.items() for line in _folded(kind, entries, catalog)]
    tables: dict[str, dict[str, Any]] = {name: dict(note) for name, note in baseline.findings.items()}
    for entry, pattern in sorted(lines, key=lambda line: (line[0].kind, line[1])):
        value = list(entry.observed) if entry.kind == "flaky" else entry.observed[0]
        tables[entry.finding].setdefault(entry.kind, {})[pattern] = value
    sizes = Counter(entry.finding for entry in baseline.entries.values())
    parts = [_HEADING + tomli_w.dumps({"format": FORMAT, "vm": baseline.vm})]
    for name, table in sorted(tables.items()):
        parts.append(f"# Checks: {sizes[name]:,}\n{tomli_w.dumps({'findings': {name: table}})}")
    return "\n".join(parts)


def _folded(kind: str, entries: Mapping[str, Entry], catalog: Catalog) -> Iterator[tuple[Entry, str]]:
    """The lines of one finding's table for one kind of entry."""
    alike: dict[Entry, list[str]] = defaultdict(list)
    by_prefix = kind in NOT_RUN and len(entries) > FOLD_ABOVE
    if by_prefix:
        among = _ids_of(catalog, {name.partition("/")[0] for name in entries})
        for key, names in folding.into_prefixes(entries, among).items():
            # Explanations are not compared, so the commonest one can speak for a whole prefix.
            alike[Counter(entries[name] for name in names).most_common(1)[0][0]].append(key)
    else:
        for name, entry in entries.items():
            alike[entry].append(name)
    for entry, names in alike.items():
        for pattern in folding.into_braces(names) if by_prefix or len(names) > FOLD_ABOVE else names:
            yield entry, pattern
