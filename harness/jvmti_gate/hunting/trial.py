"""One launch of one scenario, and what the oracles make of it."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from jvmti_gate.hunting import journal, lowering, program, rules, workloads
from jvmti_gate.hunting.journal import Entry, Journal, Phase
from jvmti_gate.hunting.program import Instruction, Program
from jvmti_gate.hunting.scenario import Scenario, Target
from jvmti_gate.hunting.signatures import Signature
from jvmti_gate.running import availability, crash_reports, hangs, process, workplace
from jvmti_gate.running.vm import Vm
from jvmti_gate.running.workplace import Logs, Remains, Workplace
from jvmti_gate.suite.catalog import Catalog
from jvmti_gate.suite.modes import PLAIN_MODE, Mode

FIXTURE = "Hunt"
HEAP_OPTION = "-Xmx128m"
CALLS_LOG = "calls.txt"
NO_ERROR_NAME = "a number that is no error"
LOG_BYTES = 256 << 10
# How long a call, or a VM that makes none, may stand still. A hasty trial only steers the shrinking.
_PATIENCE_SECONDS, _HASTY_PATIENCE_SECONDS = 2.5, 0.6
_START_SECONDS = 60
# A killed HotSpot would leave its file in /tmp/hsperfdata.
_QUIET_OPTIONS = {"hotspot": ["-XX:-UsePerfData"]}
_MOCK_DEADLOCK = 3
# What agents/hunt/program.c prints if the driver has written a word that it does not know.
_UNREADABLE = "jvmti-gate hunt: bad line"


@dataclass(frozen=True)
class Order:
    scenario: Scenario
    is_hasty: bool = False


@dataclass(frozen=True)
class Sighting:
    """One that `needs_second_look` could be the work of a very slow machine."""

    signature: Signature
    detail: str = ""
    needs_second_look: bool = False


@dataclass
class Outcome:
    """`failure` says why the scenario did not play. `reached` has functions with a situation and an error."""

    sightings: list[Sighting] = field(default_factory=list)
    logs: Logs = field(default_factory=dict)
    calls: int = 0
    reached: list[tuple[str, str, str]] = field(default_factory=list)
    failure: str = ""


def target_words(target: Target) -> list[str]:
    numbers = workloads.numbers()
    return [target.kind, target.life, *(str(numbers[it]) for it in target.plan if it in numbers)]


def vm_options(family: str, mode: Mode, scenario: Scenario) -> list[str]:
    has_virtual = any(target.kind == "virtual" for target in scenario.targets)
    carriers = [f"-Djdk.virtualThreadScheduler.parallelism={scenario.carriers}"] * has_virtual
    return [HEAP_OPTION, *mode.options(family, FIXTURE), *scenario.options.get(family, ()), *carriers]


class Stage:
    """Runs scenarios on one VM. Any number of threads may use it at once."""

    def __init__(self, vm: Vm, catalog: Catalog) -> None:
        self._vm, self._catalog = vm, catalog
        self._rules = rules.with_the_suites(catalog)
        self._agent = vm.agents(catalog.shipped).hunt_agent
        self._classes = catalog.shipped.classes(debug_info=True)
        catalog.require_built("the hunt", catalog.shipped, (self._agent, self._classes / f"{FIXTURE}.class"))

    def run(self, order: Order) -> Outcome:
        lowered = lowering.lower(order.scenario)
        assert not lowered.refusals, lowered.refusals
        patience = (_HASTY_PATIENCE_SECONDS if order.is_hasty else _PATIENCE_SECONDS) * self._vm.timeout_scale
        command = self._command(order.scenario)
        with workplace.workplace() as place, journal.created(place.directory) as notes:
            (place.directory / program.FILE_NAME).write_text(
                lowered.text(round(patience * 1000)), encoding="utf-8"
            )
            watch = _Watch(notes, order.scenario.millis / 1000, patience, self._vm.timeout_scale)
            with process.running(command, place.directory, self._vm.launch_environment()) as running:
                ended = running.wait(watch.limit, watch.is_stuck)
                phase, entries = notes.status().phase, list(notes.entries(len(lowered.instructions)))
                logs = {}
                if ended.stopped:
                    logs = {workplace.THREADS_LOG: hangs.native_threads(running)}
                    if not order.is_hasty and not crash_reports.alarm(ended.output, {}):
                        hangs.dump_threads(running, self._vm.timeout_scale)
                    hangs.remove_attach_socket(running)
            remains = Remains.of(command, ended, b"", place.vm_logs())
            logs |= remains.logs | workplace.output_log(command, process.abridged(running.output))
            outcome = self._judge(lowered, notes.status().version, phase, entries, remains, place)
        del logs[workplace.TRANSCRIPT_LOG]
        if outcome.sightings:
            logs[CALLS_LOG] = "".join(_account(lowered, entries))
            outcome.logs = {name: _cut(text) for name, text in logs.items()}
        return outcome

    def _command(self, scenario: Scenario) -> list[str]:
        vm, mode = self._vm, self._catalog.modes[scenario.mode]
        # As for the scenario of an earlier hunt, on another VM.
        if availability.ruled_out(vm, mode):
            mode = PLAIN_MODE
        own = [f"-XX:Seed={scenario.seed}"] if vm.family == "mock" else _QUIET_OPTIONS.get(vm.family, [])
        command = vm.with_defaults([*own, *vm_options(vm.family, mode, scenario)]).command()
        agent = (
            f"-Dgate.attach.library={self._agent}"
            if "attached" in mode.conditions
            else f"-agentpath:{self._agent}"
        )
        targets = (",".join(target_words(target)) for target in scenario.targets)
        return [*command, agent, "-cp", str(self._classes), FIXTURE, *targets]

    def _judge(
        self,
        lowered: Program,
        version: int,
        phase: int,
        entries: Sequence[Entry],
        remains: Remains,
        place: Workplace,
    ) -> Outcome:
        assert _UNREADABLE not in remains.ended.output, remains.ended.output + lowered.text(0)
        if phase < Phase.PLAYING and not remains.alarm:
            return Outcome(
                failure=f"the VM {remains.ended} before the scenario began\n{remains.ended.output}"
            )
        if remains.ended.stopped == "flood" and not remains.alarm:
            return Outcome(failure=f"the VM {remains.ended}")
        done = list(zip(lowered.instructions, entries, strict=True))
        outcome = Outcome(calls=sum(entry.made for it, entry in done if it.step))
        for instruction, entry in done:
            for error in entry.errors:
                outcome.reached += ((instruction.function, it, error) for it in instruction.situations)
        wrong = (*_wrong_errors(done), *_violations(lowered, place))
        sightings = [it for it in wrong if version in self._rules[it.signature.rule].span]
        if ending := self._ending(phase, done, remains):
            sightings.insert(0, ending)
        by_text = {str(it.signature): it for it in sightings}
        outcome.sightings = [
            Sighting(it.signature.in_scenario(lowered.scenario), it.detail, it.needs_second_look)
            for it in by_text.values()
        ]
        return outcome

    def _ending(
        self, phase: int, done: Sequence[tuple[Instruction, Entry]], remains: Remains
    ) -> Sighting | None:
        ended = remains.ended
        is_deadlock = self._vm.family == "mock" and ended.status == _MOCK_DEADLOCK
        has_crashed = remains.alarm or not (
            ended.stopped or is_deadlock or (ended.is_clean and phase >= Phase.STUCK)
        )
        stalled = [it for it, entry in done if entry.has_stalled]
        # After the rescue of a stalled actor its calls were no longer legal, so then only the stall counts.
        if has_crashed and not stalled:
            return Sighting(Signature("crash", remains.crash_site()), f"The VM {remains.alarm or ended}.")
        if not has_crashed and (ended.stopped or is_deadlock):
            if stuck := [it.title for it, entry in done if entry.is_in_flight and it.situations]:
                return Sighting(
                    Signature.of_stuck(stuck), "These calls do not return, and no thread is held."
                )
            if phase == Phase.FINISHED:
                return Sighting(
                    Signature("hang", "at exit"), "The program has ended, and the VM does not exit."
                )
            return Sighting(Signature("hang", "of the program"), "A thread does not end, and none is held.")
        if stalled and not any(it.may_wait for it in stalled):
            detail = "The call returned only when the threads that were suspended were resumed."
            return Sighting(Signature.of_stuck(it.title for it in stalled), detail, needs_second_look=True)
        return None


class _Watch:
    """Counts time only while it is looking, so that a machine that stands still makes no hang."""

    def __init__(self, notes: Journal, seconds: float, patience: float, scale: float) -> None:
        self._notes, self._patience = notes, patience
        self._start_limit = _START_SECONDS * max(scale, 1)
        self._play_limit = (4 * seconds + 1) * max(scale, 1)
        self.limit = 2 * self._start_limit + self._play_limit + 20 * patience
        self._status, self._looked = notes.status(), time.monotonic()
        self._silent = self._played = 0.0

    def is_stuck(self) -> bool:
        status, now = self._notes.status(), time.monotonic()
        passed = min(now - self._looked, 2 * process.POLL_SECONDS)
        self._silent = self._silent + passed if status == self._status else 0
        self._status, self._looked = status, now
        self._played += passed * (status.phase == Phase.PLAYING)
        if self._played > self._play_limit:
            self._notes.tell_to_stop()
        limit = self._start_limit if status.phase < Phase.PLAYING else 2 * self._patience
        return status.phase == Phase.STUCK or self._silent > limit


def _violation(rule: str, instruction: Instruction, what: str, kind: str, detail: str = "") -> Sighting:
    return Sighting(
        Signature("violation", f"{rule}: {instruction.title}: {what}{f' ({kind})' if kind else ''}"), detail
    )


def _wrong_errors(done: Sequence[tuple[Instruction, Entry]]) -> Iterator[Sighting]:
    for instruction, entry in done:
        for error in filter(instruction.wrong_errors.__contains__, entry.errors):
            what = f"it gives {error or NO_ERROR_NAME}"
            detail = f"The line is: {instruction.step or instruction.function}"
            yield _violation(
                instruction.wrong_errors[error], instruction, what, instruction.target_kind, detail
            )


def _violations(lowered: Program, place: Workplace) -> Iterator[Sighting]:
    path, targets = place.directory / "violations", lowered.scenario.targets
    text = path.read_text(encoding="utf-8", errors="backslashreplace") if path.exists() else ""
    # A crash may have cut the last line short.
    for line in text.split("\n")[:-1]:
        number, index, rule, what, *detail = line.split("\t")
        kind = targets[int(index)].kind if int(index) < len(targets) else ""
        yield _violation(rule, lowered.instructions[int(number)], what, kind, "\n".join(detail))


def _account(lowered: Program, entries: Sequence[Entry]) -> Iterator[str]:
    """How often each step was made, what it gave, and which were under way at the end."""
    remaining = iter(entries)
    for routine in lowered.routines:
        rows = [(it, next(remaining)) for it in routine.instructions]
        if not routine.is_attendant:
            yield f"{routine.place} {routine.subject}".strip() + ":\n"
            for it, entry in rows:
                state = " STALLED" if entry.has_stalled else " IN PROGRESS" if entry.is_in_flight else ""
                step = it.step or f"({it.function})"
                yield (
                    f"    {step!s:<56} {entry.made:>7,} times  {' '.join(entry.errors)}{state}".rstrip()
                    + "\n"
                )


def _cut(text: str) -> str:
    return text if len(text) <= LOG_BYTES else f"{text[: LOG_BYTES - 4096]}\n[left out]\n{text[-4000:]}"
