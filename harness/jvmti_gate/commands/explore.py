"""Run cases, or a program of your own, on the mock under many schedules.

Each distinct failure or deadlock is shown once, with a command that replays it.
"""

import argparse
import re
import time
from collections.abc import Sequence

from jvmti_gate import settings
from jvmti_gate.commands import _on_the_mock
from jvmti_gate.errors import EXIT_FAILS, EXIT_HOLDS, EXIT_SETUP, SetupError
from jvmti_gate.exploring import report
from jvmti_gate.exploring.case_launch import CaseLaunch
from jvmti_gate.exploring.program import Program
from jvmti_gate.exploring.search import DEFAULT_STEP_LIMIT, MAX_WORKERS, POLICIES, Schedule, Search
from jvmti_gate.exploring.subject import Subject
from jvmti_gate.running import availability
from jvmti_gate.running.vm import Vm
from jvmti_gate.suite import ids
from jvmti_gate.suite.catalog import Catalog
from jvmti_gate.suite.rules import Rule
from jvmti_gate.suite.selection import Selection

TAKES_REST = True
_DEFAULT_SEEDS = 100
_LARGEST_SEED = 2**63 - 1
# The mock's options that the search sets, and the flag that governs each.
_OUR_OPTIONS = {"-XX:Seed": "--seeds", "-XX:Schedule": "--schedule", "-XX:StepLimit": "--step-limit"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "ids",
        nargs="*",
        metavar="ID",
        help="a case, launch or check (default: the cases that bear on --fault, else all)",
    )
    add("-k", dest="keyword", default="", metavar="EXPR", help="select launches by name, as run does")
    add("--function", action="append", default=[], metavar="NAME", help="the cases that check this function")
    add(
        "--seeds",
        type=_seeds,
        default=range(1, _DEFAULT_SEEDS + 1),
        metavar="N|A-B",
        help=f"the seeds 1 to N, or A to B (default: {_DEFAULT_SEEDS})",
    )
    add(
        "--schedule",
        choices=POLICIES,
        default=POLICIES[0],
        help="how the next thread is picked; mixed (the default) is random on odd seeds and pct on even ones",
    )
    add("--spurious-wakeups", action="store_true", help="let waits and parks end for no reason")
    add(
        "--step-limit",
        type=_step_limit,
        default=DEFAULT_STEP_LIMIT,
        metavar="N",
        help=f"a run fails after N steps; 0 for never (default: {DEFAULT_STEP_LIMIT:,})",
    )
    _on_the_mock.declare(parser)
    add("--strict", action="store_true", help="fail on advisories too")
    add("-x", "--first", action="store_true", help="stop at the first run that fails")
    add(
        "-n", dest="workers", type=settings.count, metavar="WORKERS", help="runs at once (default: the cores)"
    )


def main(options: argparse.Namespace) -> int:
    if (options.workers or 0) > MAX_WORKERS:
        raise SetupError(f"-n takes at most {MAX_WORKERS} workers")
    vm = _mock(options)
    subjects: Sequence[Subject]
    rules: dict[str, Rule] = {}
    if options.rest is None:
        catalog = Catalog(options.suite)
        subjects, rules = _launches(options, vm, catalog), catalog.rules
    else:
        subjects = [_program(options, vm)]
    schedule = Schedule(options.schedule, options.spurious_wakeups, options.step_limit)
    search = Search(subjects, options.seeds, schedule, options.strict)
    start = time.monotonic()
    try:
        with report.progress(search) as advance:
            search.run(options.workers, options.first, advance)
    finally:
        # An interrupt is the usual end of a long search, and must not lose its findings.
        if search.runs:
            lines = [*report.findings(search, rules), *report.conclusion(search, time.monotonic() - start)]
            print(*lines, sep="\n")
    return EXIT_FAILS if search.fails else EXIT_SETUP if search.has_checked_nothing else EXIT_HOLDS


def _mock(options: argparse.Namespace) -> Vm:
    for argument in (*options.vm_arg, *(options.rest or ())):
        if flag := _OUR_OPTIONS.get(argument.partition("=")[0]):
            raise SetupError(f"explore sets that option itself: give {flag} in place of {argument}")
    return _on_the_mock.start(options, "only the mock's schedule follows a seed")


def _launches(options: argparse.Namespace, vm: Vm, catalog: Catalog) -> list[Subject]:
    only = tuple(map(ids.as_typed, options.ids))
    selection = Selection(options.keyword.strip(), tuple(options.function), only)
    if not selection.filters():
        faults = _on_the_mock.faults(options)
        selection = Selection(only=tuple(prefix for fault in faults for prefix in fault.checks))
    launches = selection.in_named_modes(catalog)
    names = availability.runnable(vm, catalog, launches)
    return [CaseLaunch(vm, catalog, name, launches[name] if only else ()) for name in names]


def _program(options: argparse.Namespace, vm: Vm) -> Subject:
    if options.ids or options.keyword or options.function or options.suite:
        raise SetupError("give cases, or a program after --, not both")
    return Program(vm, _on_the_mock.java_arguments(options))


def _seeds(text: str) -> range:
    found = re.fullmatch(r"(?:(\d{1,19})-)?(\d{1,19})", text)
    first, last = (int(found[1] or 1), int(found[2])) if found else (1, 0)
    if not first <= last < _LARGEST_SEED:
        raise argparse.ArgumentTypeError(f"'{text}' is neither a number of seeds nor a range such as 500-999")
    return range(first, last + 1)


def _step_limit(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,18}", text):
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number of at most 18 digits")
    return int(text)
