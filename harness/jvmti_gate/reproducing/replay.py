"""Replaying a scenario of the hunt, to see whether a VM shows its finding."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from jvmti_gate import layout
from jvmti_gate.errors import SetupError
from jvmti_gate.hunting import scenario as scenarios
from jvmti_gate.hunting import terrain, trial
from jvmti_gate.hunting.scenario import Scenario
from jvmti_gate.hunting.signatures import Signature
from jvmti_gate.hunting.trial import Order, Outcome, Sighting, Stage
from jvmti_gate.running import availability, crash_reports, workplace
from jvmti_gate.running.vm import Vm
from jvmti_gate.suite.catalog import Catalog
from jvmti_gate.suite.ids import PLAIN
from jvmti_gate.text import excerpt, plural, printable
from jvmti_gate.verdicts import listings

_SHOWN_LINES = 24
_SHOWN_FRAMES = 12


@dataclass(frozen=True)
class Replay:
    """`sighting` is None if the VM did not go wrong. `others` are the signatures of all else."""

    tries: int
    outcome: Outcome
    sighting: Sighting | None
    is_the_finding: bool
    others: list[str]


def locate(name: str, catalog: Catalog) -> Path | None:
    """A scenario's file, the folder of its finding, or a shipped finding that has a scenario."""
    path = layout.user_path(name)
    shipped = {each.finding for each in listings.hunted(name, catalog)}
    for found in (
        path,
        path / f"{path.name}{scenarios.SUFFIX}",
        *(catalog.shipped.expected / "scenarios" / f"{finding}{scenarios.SUFFIX}" for finding in shipped),
    ):
        # Unlike Path.is_file, this takes a name that is too long for a path, as a link may be.
        if os.path.isfile(found):  # noqa: PTH113
            return found
    return path if name.endswith(scenarios.SUFFIX) else None


def fitted(scenario: Scenario, vm: Vm, catalog: Catalog) -> tuple[Scenario, list[str]]:
    """Without the mode and the options that the VM lacks, and with a line on each."""
    if any(it.kind != "platform" for it in scenario.targets) and not terrain.has_virtual_threads(vm):
        raise SetupError(f"{vm.label} cannot run the scenario: it has no virtual threads")
    notes = []
    if obstacle := availability.obstacle(vm, catalog.modes[scenario.mode]):
        notes.append(f"Left out the mode {scenario.mode}: {obstacle.reason}")
        scenario = replace(scenario, mode=PLAIN)
    return scenario, notes


def run(scenario: Scenario, vm: Vm, catalog: Catalog, most_tries: int) -> Replay:
    """Until it goes wrong. The first launch has the scenario's own seed, and each later one the next."""
    stage, expected = Stage(vm, catalog), Signature.parse(scenario.shows) if scenario.shows else None
    others: dict[str, None] = {}
    calls = 0
    for number in range(most_tries):
        outcome = stage.run(Order(replace(scenario, seed=(scenario.seed + number) % (1 << 31))))
        if outcome.failure:
            raise SetupError(outcome.failure)
        calls += outcome.calls
        sure = [it for it in outcome.sightings if not it.needs_second_look or str(it.signature) in others]
        own = [it for it in sure if not expected or expected.is_like(it.signature)]
        fatal = [it for it in sure if it.signature.kind != "violation"]
        if own or fatal:
            return Replay(number + 1, outcome, (own or fatal)[0], bool(own), list(others))
        others |= dict.fromkeys(str(it.signature) for it in outcome.sightings)
    if not calls:
        raise SetupError(f"{vm.label} lacks a capability for each step, or none became possible")
    return Replay(most_tries, outcome, None, False, list(others))


def lines(replay: Replay, scenario: Scenario, vm: Vm) -> Iterator[str]:
    if sighting := replay.sighting:
        logs = replay.outcome.logs
        yield from map(printable, (logs[trial.CALLS_LOG], str(sighting.signature)))
        yield from excerpt(sighting.detail, _SHOWN_LINES)
        yield from excerpt(_evidence(logs) if sighting.signature.kind == "crash" else "", _SHOWN_LINES)
    yield from (printable(f"Beside it: {other}") for other in replay.others)
    if not sighting:
        what = "did not show this finding" if scenario.shows else "did nothing wrong"
        yield f"{vm.label} {what} in {plural(replay.tries, 'launch')}."
    elif replay.is_the_finding:
        what = "shows this finding" if scenario.shows else "goes wrong"
        yield f"{vm.label} {what}, in launch {replay.tries}."
    else:
        yield printable(
            f"{vm.label} goes wrong in another way than '{scenario.shows}', in launch {replay.tries}."
        )


def _evidence(logs: workplace.Logs) -> str:
    """The stack of HotSpot's crash log, or else what the VM has printed."""
    for name, text in logs.items():
        if crash_reports.is_crash_log(name, text) and (stack := text.partition("\nNative frames:")[2]):
            return "\n".join(stack.splitlines()[1 : _SHOWN_FRAMES + 1])
    return workplace.output_in(logs[workplace.OUTPUT_LOG])
