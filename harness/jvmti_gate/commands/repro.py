"""Show a reported failure on the mock, with and without its fault, beside what the specification permits.

A finding of a baseline is shown on the mock's profile of that VM. With --vm, say whether that VM has the bug.
A scenario of the hunt is replayed. With --export, write a reproducer that stands alone.
"""

import argparse
import shlex
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from jvmti_gate import layout, settings
from jvmti_gate.errors import EXIT_FAILS, EXIT_HOLDS, SetupError
from jvmti_gate.files import write_whole
from jvmti_gate.hunting import parsing, rules
from jvmti_gate.hunting.signatures import Signature
from jvmti_gate.mock_tables import Fault
from jvmti_gate.reports import terminal
from jvmti_gate.reproducing import export, lookup, replay, report, scenario_export, verdict
from jvmti_gate.reproducing.showing import Probe, Showing
from jvmti_gate.running.vm import Vm
from jvmti_gate.suite import ids
from jvmti_gate.suite.catalog import Catalog
from jvmti_gate.text import plural, printable
from jvmti_gate.verdicts import findings
from jvmti_gate.verdicts.listings import Listing

_RACE_LAUNCHES = 20


@dataclass(frozen=True)
class _Shown:
    """`showing` is what a reproducer is to show again."""

    probe: Probe
    subject: export.Subject
    showing: Showing
    tries: int
    status: int


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Exit status with --vm: 0 it lacks the bug; 1 it has it; 2 it cannot run the checks."
    add = parser.add_argument
    add(
        "name",
        metavar="NAME",
        help="a fault (get-local-vars), a report (openj9#15920, or its link), a finding (huge-slot-crash),"
        " a check, a prefix of checks, or the file of a scenario",
    )
    add("--vm", help="also run the checks on a JDK home, a java binary or mock:PROFILE")
    add("--vm-arg", action="append", default=[], metavar="ARG", help="an argument for that VM; repeatable")
    add("--vm-wrapper", default="", metavar="CMD", help="a command to run that VM under, such as gdbserver")
    add(
        "--repeat",
        type=settings.count,
        metavar="N",
        help=f"launch that VM until it fails, at most N times (default: {_RACE_LAUNCHES} for a race, else 1)",
    )
    add(
        "--export", type=layout.user_path, metavar="DIR", help="write a reproducer into a new or empty folder"
    )
    add("--out", type=layout.user_path, metavar="DIR", help="keep the logs of a scenario that goes wrong")
    settings.declare_timeout_scale(add)
    settings.declare_suite(add)
    settings.declare_baselines_to_search(add)
    add("-v", "--verbose", action="store_true", help="show every check, however many")


def main(options: argparse.Namespace) -> int:
    catalog = Catalog(options.suite)
    if path := replay.locate(options.name, catalog):
        return _replay(path, catalog, options)
    if (options.vm_arg or options.vm_wrapper) and options.vm is None:
        raise SetupError(f"--vm-{'arg' if options.vm_arg else 'wrapper'} needs --vm")
    if options.out:
        raise SetupError("--out is for a scenario; `jvmti-gate run --only` keeps the logs of a check")
    name = ids.as_typed(options.name)
    faults, listings = lookup.find(name, catalog, options.baseline)
    if options.export:
        export.require_free(options.export)
    # Options in the environment are meant for the VM under test.
    mock = Vm.start("mock", [], "", options.timeout_scale, environment={})
    vm = (
        None
        if options.vm is None
        else Vm.start(options.vm, options.vm_arg, options.vm_wrapper, options.timeout_scale)
    )
    listed = lookup.nearest_to(vm, listings) if vm else listings
    for line in (*terminal.environment_lines(vm.environment if vm else {}), *report.listed(listed)):
        print(line)
    shown: list[_Shown] = []
    for fault in faults:
        print(end="\n" if shown else "")
        shown.append(_show_fault(Probe(catalog, fault.checks), fault, mock, vm, options))
    if listed and not faults:
        shown.append(_show_finding(catalog, listed, mock, vm, options))
    if not shown:
        shown.append(_show_checks(Probe(catalog, [name]), vm or mock, options))
    if options.export:
        _export(shown, options)
    statuses = {each.status for each in shown}
    return EXIT_FAILS if EXIT_FAILS in statuses else max(statuses)


def _replay(path: Path, catalog: Catalog, options: argparse.Namespace) -> int:
    scenario = parsing.read(path, catalog.modes)
    if options.export:
        export.require_free(options.export)
    vm = Vm.start(options.vm or "mock", options.vm_arg, options.vm_wrapper, options.timeout_scale)
    fitted, notes = replay.fitted(scenario, vm, catalog)
    for line in (*terminal.environment_lines(vm.environment), *map(printable, notes)):
        print(line)
    tries = options.repeat or _RACE_LAUNCHES
    replayed = replay.run(fitted, vm, catalog, tries)
    _print(replay.lines(replayed, scenario, vm))
    if options.out and replayed.sighting:
        write_whole({options.out / name: text for name, text in replayed.outcome.logs.items()})
    if options.export:
        seen = replayed.sighting.signature if replayed.sighting else None
        signature = Signature.parse(scenario.shows) if scenario.shows else seen
        rule = rules.with_the_suites(catalog).get(signature.rule) if signature else None
        export.write(scenario_export.files(scenario, signature, rule, vm, catalog, tries), options.export)
        print(printable(f"Exported the scenario: sh {shlex.quote(str(options.export / export.SCRIPT))} JDK"))
    return EXIT_FAILS if replayed.sighting else EXIT_HOLDS


def _show_fault(probe: Probe, fault: Fault, mock: Vm, vm: Vm | None, options: argparse.Namespace) -> _Shown:
    _print(report.heading(fault))
    with_fault = mock.with_arguments([fault.option])
    faulty = probe.explore_until_wrong(with_fault) if fault.is_race else probe.run(with_fault)
    if not faulty.wrong:
        raise SetupError(f"the fault {fault.name} does not show in its checks: {report.tally(faulty)}")
    sound = probe.run(replace(mock, arguments=[it for it in faulty.vm.arguments if it != fault.option]))
    columns = {"without fault": sound, "with fault": faulty}
    tries = options.repeat or (_RACE_LAUNCHES if fault.is_race else 1)
    tested = None
    if vm:
        explores = fault.is_race and vm.family == "mock"
        tested = probe.explore_until_wrong(vm) if explores else probe.repeat_until_wrong(vm, tries)
        columns[vm.label] = tested
    _print_columns(probe, columns, options)
    if fault.is_race:
        print(printable(f"The race shows at seed {faulty.tries}: {shlex.join(faulty.vm.arguments)}"))
    subject = export.Subject(fault.name, fault.mechanism, fault.link)
    if not tested:
        return _Shown(probe, subject, faulty, tries, EXIT_HOLDS)
    decided = verdict.of_fault(fault, faulty, tested)
    print(decided)
    return _Shown(probe, subject, tested if decided.status == EXIT_FAILS else faulty, tries, decided.status)


def _show_finding(
    catalog: Catalog, listed: Sequence[Listing], mock: Vm, vm: Vm | None, options: argparse.Namespace
) -> _Shown:
    if not vm:
        with_profile = [each for each in listed if each.baseline in catalog.shipped.profiles()]
        listed = (with_profile or listed)[-1:]
        if with_profile:
            mock = replace(mock, name=f"mock:{listed[0].baseline}")
    probe = Probe(catalog, sorted({name for each in listed for name in each.entries}))
    is_race = all(entry.kind == "flaky" for each in listed for entry in each.entries.values())
    tries = options.repeat or (_RACE_LAUNCHES if is_race else 1)
    tested = probe.repeat_until_wrong(vm, tries) if vm else probe.run(mock)
    _print_columns(probe, {tested.vm.label: tested}, options)
    decided = verdict.of_finding(listed, tested, is_race and vm is not None)
    print(decided if vm or tested.wrong else "The mock does not model this finding: name a VM with --vm.")
    note = listed[-1].note
    subject = export.Subject(findings.title(listed[-1].finding, note), note["reason"], note["link"])
    return _Shown(probe, subject, tested, tries, decided.status if vm else EXIT_HOLDS)


def _show_checks(probe: Probe, vm: Vm, options: argparse.Namespace) -> _Shown:
    tested = probe.repeat_until_wrong(vm, options.repeat or 1)
    _print_columns(probe, {vm.label: tested}, options)
    return _Shown(
        probe, export.Subject(), tested, options.repeat or 1, verdict.of_checks(tested, tested.checks)
    )


def _print_columns(probe: Probe, columns: report.Columns, options: argparse.Namespace) -> None:
    _print(report.table(columns, options.verbose))
    _print(report.explanation(columns, probe.catalog.rules_with_the_drivers))
    _print(printable(f"{title}: {report.tally(showing)}") for title, showing in columns.items())


def _export(shown: list[_Shown], options: argparse.Namespace) -> None:
    """A report with several faults gets a folder for each."""
    files: dict[str, str] = {}
    lines = []
    for each in shown:
        folder = f"{each.subject.title}/" if len(shown) > 1 else ""
        reproducer = export.make(each.probe, each.showing, each.subject, each.tries)
        files |= {folder + name: text for name, text in reproducer.files.items()}
        script = shlex.quote(str(options.export / folder / export.SCRIPT))
        lines.append(
            f"Exported {plural(len(reproducer.checks), 'check')} of {reproducer.launch}: sh {script} JDK"
        )
    export.write(files, options.export)
    _print(map(printable, lines))


def _print(lines: Iterable[str]) -> None:
    print(*lines, sep="\n")
