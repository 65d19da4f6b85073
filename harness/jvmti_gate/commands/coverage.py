"""Show which functions, function/error pairs, events and rules a run exercised, and which it did not."""

import argparse
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from jvmti_gate import ending, layout, settings
from jvmti_gate.errors import EXIT_FAILS, EXIT_HOLDS, SetupError
from jvmti_gate.files import write_whole
from jvmti_gate.reports import store
from jvmti_gate.reports.titles import run_titles
from jvmti_gate.suite.catalog import Catalog
from jvmti_gate.text import BOLD, RED, paint, printable, wrapped
from jvmti_gate.verdicts import coverage, gate
from jvmti_gate.verdicts.records import Results, Run, Tally


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "results",
        nargs="?",
        default=layout.DEFAULT_OUT,
        type=layout.user_path,
        metavar="RESULTS",
        help=f"a results.json or its folder (default: {layout.DEFAULT_OUT})",
    )
    parser.add_argument("-v", "--verbose", action="store_true", help="name what was exercised too")
    parser.add_argument(
        "--update",
        action="store_true",
        help="make this run's coverage the expected one: the suite's, or that of the last --suite",
    )
    settings.declare_suite(parser.add_argument)


def main(options: argparse.Namespace) -> int:
    if not store.results_file(options.results).exists():
        raise SetupError(f"there are no results at {options.results}; `jvmti-gate run` writes them")
    results = store.read(options.results)
    if options.update:
        print(printable(f"Wrote {_update(results, options.suite)}."))
        return EXIT_HOLDS
    for title, run in zip(run_titles(results), results["runs"], strict=True):
        print("\n".join(_report(title, run, results["unprovoked"], options.verbose)))
    is_short = any(gate.is_whole_suite(run) and gate.lost_coverage(run) for run in results["runs"])
    return EXIT_FAILS if is_short else EXIT_HOLDS


def _update(results: Results, suites: Sequence[str]) -> Path:
    run, *others = results["runs"]
    if others or not gate.is_whole_suite(run):
        raise SetupError(
            "--update needs the results of one VM, from an unfiltered run or from merged shards,"
            " with the plain mode"
        )
    catalog = Catalog(suites)
    folder = catalog.folders[-1]
    if folder.is_installed:
        raise SetupError("the suite's expected coverage is part of the package; name a folder with --suite")
    if gate.has_checked_nothing(run):
        raise SetupError("--update needs the results of a run that checked something")
    own = {stem for stem, case in catalog.cases.items() if case.folder == folder}
    if absent := sorted(own - {check["case"] for check in run["checks"]}):
        raise SetupError(f"these results lack {', '.join(absent)}: run again, with any --suite of the update")
    items = {(kind, name) for kind, tally in run["coverage"].items() for name in tally["exercised"]}
    path = folder.coverage_file
    text = coverage.ExpectedCoverage(run["vm"]["label"], frozenset(items)).text(replacing=path)
    write_whole({path: text}, moving=ending.settling(EXIT_HOLDS))
    return path


def _report(title: str, run: Run, unprovoked: Mapping[str, str], verbose: bool) -> Iterator[str]:
    """The names first and the figures last, where they stay on the screen."""
    is_whole = gate.is_whole_suite(run)
    for kind in coverage.KINDS:
        reasons = unprovoked if kind == "errors" else {}
        yield from _names(coverage.TITLES[kind], run["coverage"][kind], reasons, is_whole, verbose)
    yield paint(f"Coverage on {title}{'' if is_whole else ', by a part of the suite'}", BOLD)
    for kind in coverage.KINDS:
        tally = run["coverage"][kind]
        exercised, total = len(tally["exercised"]), coverage.total(tally)
        line = (
            f"  {coverage.TITLES[kind]:<21}{exercised:>6,} of {total:>5,}  {exercised / max(total, 1):>6.1%}"
        )
        if kind == "errors" and (others := tally["excused"] + tally["missed"]):
            line += (
                f"  ({len(unprovoked.keys() & others):,} of the other {len(others):,} have a recorded reason)"
            )
        yield line
    if is_whole:
        yield from (paint(f"The gate fails: {reason}.", RED) for reason in gate.lost_coverage(run))
    yield ""


def _names(
    title: str, tally: Tally, reasons: Mapping[str, str], is_whole: bool, verbose: bool
) -> Iterator[str]:
    groups = {
        "exercised": tally["exercised"] if verbose else [],
        "with a check that this VM did not show": [name for name in tally["excused"] if name not in reasons],
        "without a check in this run": [name for name in tally["missed"] if name not in reasons],
        "expected and no longer covered": tally["lacking"] if is_whole else [],
    }
    title = title.capitalize()
    for state, names in groups.items():
        if names:
            yield from (paint(f"{title} {state} ({len(names):,})", BOLD), wrapped(" ".join(names)), "")
    by_reason = defaultdict(list)
    for name in sorted(reasons.keys() - tally["exercised"]):
        by_reason[reasons[name]].append(name)
    if by_reason:
        yield paint(
            f"{title} that portable code cannot provoke ({sum(map(len, by_reason.values())):,})", BOLD
        )
        for reason, names in by_reason.items():
            yield from (wrapped(" ".join(names)), wrapped(reason, indent="      "))
        yield ""
