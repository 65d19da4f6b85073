"""List the cases, the modes, the mock's profiles and the shipped baselines, or on request more."""

import argparse
import itertools
from collections.abc import Iterator

from jvmti_gate import mock_tables, profiles, settings
from jvmti_gate.errors import EXIT_HOLDS, SetupError, unknown
from jvmti_gate.suite.catalog import Catalog
from jvmti_gate.text import BOLD, paint, plural, printable
from jvmti_gate.verdicts import baseline_file, findings, releases


def _cases(catalog: Catalog) -> Iterator[str]:
    cases = sorted(catalog.cases.values(), key=lambda case: (case.area, case.stem))
    width = max((len(case.stem) for case in cases), default=0)
    for area, members in itertools.groupby(cases, key=lambda case: case.area):
        yield f"{area}/"
        for case in members:
            yield f"  {case.stem:<{width}} {sum(map(len, catalog.checks(case).values())):>6,}  {case.summary}"
    launches = [checks for case in cases for checks in catalog.checks(case).values()]
    sizes = {"case": len(cases), "launch": len(launches), "check": sum(map(len, launches))}
    yield ", ".join(plural(count, noun) for noun, count in sizes.items())


def _modes(catalog: Catalog) -> Iterator[str]:
    width = max(map(len, catalog.modes))
    for mode in catalog.modes.values():
        yield f"{mode.name:<{width}}  {mode.summary} ({', '.join(mode.recipes)})"


def _profiles(catalog: Catalog) -> Iterator[str]:
    return (f"mock:{name:<12} {profiles.summary(name)}".rstrip() for name in catalog.shipped.profiles())


def _faults(_: Catalog) -> Iterator[str]:
    for fault in mock_tables.faults().values():
        yield f"{fault.name} ({', '.join(filter(None, (fault.vm, fault.report, 'a race' * fault.is_race)))})"
        yield f"  {fault.mechanism}"


def _choices(_: Catalog) -> Iterator[str]:
    for choice in mock_tables.choices().values():
        yield f"{choice.name} = {' | '.join(choice.values)}"
        yield f"  {choice.meaning}"


def _baselines(catalog: Catalog) -> Iterator[str]:
    for name, path in catalog.shipped.baselines().items():
        baseline = baseline_file.read(path, catalog, stems=())
        defects = sum(note.get("nature") == "defect" for note in baseline.findings.values())
        sizes = f"{plural(defects, 'defect')} among {plural(len(baseline.findings), 'finding')}"
        yield f"{name:<14} {sizes}, recorded on {baseline.vm}  {path}"


def _findings(catalog: Catalog) -> Iterator[str]:
    for name, path in catalog.shipped.baselines().items():
        yield f"{name}:"
        for finding, note in baseline_file.read(path, catalog, stems=()).notes().items():
            yield f"  {findings.title(finding, note)} {note['link']}".rstrip()
            yield f"    {note['reason']}"


def _releases(catalog: Catalog) -> Iterator[str]:
    for family, paths in releases.shipped(catalog).items():
        rows = [row for row in releases.compare(paths, catalog) if row.note.get("nature") == "defect"]
        width = max((len(row.finding) for row in rows), default=0)
        yield f"{f'Defects of {family}':<{width + 2}}  {''.join(f'{it:<8}' for it in paths)}".rstrip()
        for row in rows:
            states = "".join(f"{state:<8}" for state in row.states.values())
            yield f"  {row.finding:<{width}}  {states}{row.history}".rstrip()


def _rules(catalog: Catalog) -> Iterator[str]:
    return (f"{name} ({rule.grade})  {rule.statement}" for name, rule in sorted(catalog.rules.items()))


def _checks(catalog: Catalog) -> Iterator[str]:
    yield from sorted(name for name, _ in catalog.checks_by_id(*catalog.cases.values()))


_LISTS = {
    "cases": _cases,
    "modes": _modes,
    "profiles": _profiles,
    "faults": _faults,
    "choices": _choices,
    "baselines": _baselines,
    "findings": _findings,
    "releases": _releases,
    "rules": _rules,
    "checks": _checks,
}
_BY_DEFAULT = ("cases", "modes", "profiles", "baselines")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("what", nargs="?", metavar="WHAT", help=f"only one list: {', '.join(_LISTS)}")
    settings.declare_suite(parser.add_argument)


def main(options: argparse.Namespace) -> int:
    catalog = Catalog(options.suite)
    if options.what is None:
        for name in _BY_DEFAULT:
            lines = [printable(f"  {line}") for line in _LISTS[name](catalog)] or ["  none"]
            print(paint(name.capitalize(), BOLD), *lines, "", sep="\n")
    elif options.what in _LISTS:
        print(printable("\n".join(_LISTS[options.what](catalog))))
    else:
        raise SetupError(unknown("list", options.what, _LISTS))
    return EXIT_HOLDS
