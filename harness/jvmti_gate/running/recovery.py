"""Launching a case until every check has had its turn, whatever crashes or hangs on the way."""

import shlex
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from jvmti_gate.errors import SetupError
from jvmti_gate.files import FORMAT, other_format
from jvmti_gate.running import process
from jvmti_gate.running.transcript import Transcript
from jvmti_gate.running.vm import Vm
from jvmti_gate.running.workplace import workplace
from jvmti_gate.suite import ids
from jvmti_gate.suite.case import Case, Launch

MAX_CRASHES = 300
# A hang or a flood costs its whole limit each time, so fewer of them are borne.
MAX_STOPS = 5
OUTPUT_LOG = "output.txt"
# The last words of agents/support/transcript.c, which are no fault of the VM.
_CANNOT_WRITE = "jvmti-gate agent: cannot write the transcript"

Logs = dict[str, str]
# Runs one VM process, which is to skip the given checks and scopes.
RunOnce = Callable[[list[str]], tuple[Transcript, process.Exit, Logs]]


@dataclass(frozen=True)
class Incident:
    """A VM process that ended badly. It belongs to `check`, else to `scope`, else to no one."""

    verdict: str
    detail: str
    check: str
    scope: str
    logs: Logs


@dataclass
class Observations:
    """The transcripts of all of a launch's processes as one; the first word on a check stands."""

    merged: Transcript
    incidents: list[Incident] = field(default_factory=list)
    last_logs: Logs = field(default_factory=dict)
    cut_short: str = ""

    def add(self, later: Transcript) -> None:
        merged = self.merged
        merged.results = later.results | merged.results
        merged.unsupported = later.unsupported | merged.unsupported
        merged.blocked = later.blocked | merged.blocked
        merged.scopes |= later.scopes
        merged.faults = list(dict.fromkeys(merged.faults + later.faults))

    def forget_unreached(self, broken: Transcript, skip: Sequence[str]) -> None:
        """A set-up that brings down a relaunch costs the same checks as it would in the first process."""
        self.merged.results = {
            name: observed
            for name, observed in self.merged.results.items()
            if name in broken.results
            or not ids.is_under(name, broken.scope)
            or any(ids.is_under(name, prefix) for prefix in skip)
        }


def observe(vm: Vm, case: Case, launch: Launch, left_out: Sequence[str] = ()) -> Observations:
    command, time_limit = vm.launch_command(case, launch), launch.timeout * vm.timeout_scale

    def run_once(skip: list[str]) -> tuple[Transcript, process.Exit, Logs]:
        written, ended, logs = _run_once(command, [*left_out, *skip], time_limit)
        may_be_refused = launch.optional and ended.status > 0 and not (written.results or written.scope)
        if may_be_refused and (refusal := _refusal(vm, launch, time_limit)):
            lacking = Transcript(version=written.version or 0, unsupported={"": refusal}, ended=True)
            return lacking, replace(ended, status=0), logs
        return written, ended, logs

    return gather(vm, case, run_once)


def _refusal(vm: Vm, launch: Launch, time_limit: float) -> str:
    """Empty unless the launch's options alone, with no agent, keep the VM from starting."""
    with process.private_directory() as directory:
        ended = process.run([*vm.command(), *launch.vm_options, "-version"], directory, time_limit)
    return f"needs a VM that starts with {shlex.join(launch.vm_options)}" if ended.status > 0 else ""


def gather(vm: Vm, case: Case, run_once: RunOnce) -> Observations:
    seen = Observations(Transcript())
    skip: list[str] = []
    stops = 0
    while True:
        written, ended, logs = run_once(skip)
        if ended.status > 0 and _CANNOT_WRITE in ended.output:
            raise SetupError(f"{case.stem} cannot write its transcript: is the disk of TMPDIR full?")
        if written.format != FORMAT:
            raise SetupError(f"the transcript of {case.stem}: {other_format(written.format)}")
        if not skip:
            if written.version is None:
                raise SetupError(
                    f"the VM {vm.name} does not start {case.stem}: it {ended}, and the agent began no"
                    f" transcript\n{logs[OUTPUT_LOG].rstrip()}"
                )
            seen.merged.version = written.version
        seen.add(written)
        seen.last_logs = logs
        if written.ended and ended.is_clean:
            return seen

        # OpenJ9 can hang while it reports a crash.
        hung = ended.stopped == "timeout" and logs.keys() == {OUTPUT_LOG}
        verdict = "timeout" if hung else "crash"
        seen.incidents.append(Incident(verdict, f"the VM {ended}", written.open_check, written.scope, logs))
        if written.scope and not written.open_check:
            seen.forget_unreached(written, skip)
        stops += bool(ended.stopped)
        owner = written.open_check or written.scope
        if not owner or owner in skip:
            seen.cut_short = "" if written.ended else "the VM did not get this far"
            return seen
        if stops >= MAX_STOPS or len(seen.incidents) >= MAX_CRASHES:
            seen.cut_short = f"not run: the VM had crashed or hung {len(seen.incidents)} times in this launch"
            return seen
        skip.append(owner)


def _run_once(
    command: list[str], skip: list[str], time_limit: float
) -> tuple[Transcript, process.Exit, Logs]:
    with workplace() as place:
        place.leave_out(skip)
        ended = process.run(command, place.directory, time_limit, watched=place.transcript)
        return Transcript.parse(place.written()), ended, output_log(command, ended) | place.crash_logs()


def output_log(command: Sequence[str], ended: process.Exit) -> Logs:
    return {OUTPUT_LOG: f"$ {shlex.join(command)}\n{ended.output}"}


def output_in(log: str) -> str:
    """What the VM wrote, without the command above it."""
    return log.partition("\n")[2]
