"""Launching a case until every check has had its turn, whatever crashes or hangs on the way.

An agent writes the id of each check to its transcript before it makes the call. So when the VM dies or
hangs, the last id without a result is the culprit; between checks it is the scope, whose set-up was running.
The launch is then *relaunched*: a new process starts from the beginning, with a list of the culprits so far,
which it skips. The transcripts of all the processes are merged, and the first result of a check counts.
"""

import re
import shlex
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from jvmti_gate.errors import SetupError
from jvmti_gate.files import FORMAT, other_format
from jvmti_gate.running import cores, hangs, process
from jvmti_gate.running.transcript import Transcript
from jvmti_gate.running.vm import Vm
from jvmti_gate.running.workplace import OUTPUT_LOG, THREADS_LOG, Logs, Remains, output_log, workplace
from jvmti_gate.suite import ids
from jvmti_gate.suite.case import Case, Launch, launch_id

MAX_CRASHES = 300
# A hang or a flood costs its whole limit each time, so fewer of them are borne.
MAX_STOPS = 5
# What an agent prints when it cannot write its transcript.
_CANNOT_WRITE = "jvmti-gate agent: cannot write the transcript"
_NO_MAIN_CLASS = re.compile(
    r"^(Error: Could not find or load|mockvm: cannot load the) main class", re.MULTILINE
)

# Runs one VM process, which is to skip the given checks and scopes.
RunOnce = Callable[[list[str]], Remains]


@dataclass(frozen=True)
class Incident:
    """A VM process that ended badly. It belongs to `check`, else to `scope`, else to no one."""

    verdict: str
    detail: str
    check: str
    scope: str
    logs: Logs
    site: str
    core: str

    @classmethod
    def of(cls, left: Remains) -> "Incident":
        verdict, site = ("timeout", "") if left.is_hang else ("crash", left.crash_site())
        detail = f"the VM {left.ended}"
        if left.alarm and (left.ended.status >= 0 or left.ended.stopped):
            detail += f", and {left.alarm}"
        return cls(verdict, detail, left.written.open_check, left.written.scope, left.logs, site, left.core)


@dataclass
class Observations:
    """The transcripts of all of a launch's processes.

    A relaunch makes the earlier checks again. `merged` has the first result of each, and `processes` each
    transcript as it was.
    """

    merged: Transcript
    processes: list[Transcript] = field(default_factory=list)
    incidents: list[Incident] = field(default_factory=list)
    last_logs: Logs = field(default_factory=dict)
    cut_short: str = ""
    is_given_up: bool = False
    is_stalling: bool = False

    @classmethod
    def of_stalling(cls, so_far: Transcript) -> "Observations":
        """What is certain of a process that still runs, but keeps falling silent."""
        # Below a prefix that is blocked, a result can still come until its scope has ended.
        blocked = {
            prefix: reason
            for prefix, reason in so_far.blocked.items()
            if prefix and not ids.is_under(prefix, so_far.scope) and not ids.is_under(so_far.scope, prefix)
        }
        return cls(replace(so_far, blocked=blocked), [so_far], is_stalling=True)

    def add(self, later: Transcript) -> None:
        self.processes.append(later)
        merged = self.merged
        merged.results = later.results | merged.results
        merged.unsupported = later.unsupported | merged.unsupported
        merged.blocked = later.blocked | merged.blocked
        merged.scopes |= later.scopes
        merged.faults = list(dict.fromkeys(merged.faults + later.faults))

    def results_of(self, check_id: str) -> list[str]:
        """The different results that the processes gave, the earliest first."""
        return list(dict.fromkeys(it.results[check_id] for it in self.processes if check_id in it.results))

    def blockages(self, check_id: str) -> Iterator[str]:
        """Why a process gave no result of a check, for each one that says so."""
        for written in self.processes:
            # A process that died below a blocked prefix might yet have got to the check.
            died_in = "" if written.ended else written.open_check or written.scope
            for prefix in ids.prefixes(check_id) if check_id not in written.results else ():
                if prefix in written.blocked and (written.ended or not ids.is_under(died_in, prefix)):
                    yield written.blocked[prefix]
                    break

    def forget_unreached(self, broken: Transcript, skip: Sequence[str]) -> None:
        """A set-up that brings down a relaunch costs the same checks as it would in the first process."""
        self.merged.results = {
            name: observed
            for name, observed in self.merged.results.items()
            if name in broken.results
            or not ids.is_under(name, broken.scope)
            or any(ids.is_under(name, prefix) for prefix in skip)
        }


# Whether the rest of a launch is not worth its time. Asked before a relaunch, and during a stall.
IsHopeless = Callable[[Observations], bool]


def _never_hopeless(_: Observations) -> bool:
    return False


def observe(
    vm: Vm,
    case: Case,
    launch: Launch,
    left_out: Sequence[str] = (),
    is_hopeless: IsHopeless = _never_hopeless,
) -> Observations:
    if vm.release is not None and vm.release < (oldest := case.oldest_release(launch)):
        too_old = Transcript(version=vm.release, unsupported={"": f"needs Java {oldest}"}, ended=True)
        return Observations(too_old, [too_old])

    def run_once(skip: list[str]) -> Remains:
        left = _run_once(vm, case, launch, [*left_out, *skip], is_hopeless)
        written = left.written
        may_be_refused = launch.optional and left.ended.status > 0 and not (written.results or written.scope)
        if may_be_refused and not left.alarm and (refusal := _refusal(vm, launch)):
            lacking = Transcript(version=written.version or 0, unsupported={"": refusal}, ended=True)
            return replace(left, written=lacking, ended=replace(left.ended, status=0))
        return left

    return gather(vm, case, launch, run_once, is_hopeless)


def _refusal(vm: Vm, launch: Launch) -> str:
    """Empty unless the launch's options alone, with no agent, keep the VM from starting."""
    options = (*launch.vm_options, *launch.later_options)
    ended = vm.try_options(options, vm.start_limit)
    return f"needs a VM that starts with {shlex.join(options)}" if ended.status > 0 else ""


def gather(
    vm: Vm, case: Case, launch: Launch, run_once: RunOnce, is_hopeless: IsHopeless = _never_hopeless
) -> Observations:
    seen = Observations(Transcript())
    skip: list[str] = []
    stops = 0
    while True:
        left = run_once(skip)
        written = left.written
        _require_sound_set_up(vm, _name(case, launch), left, is_first=not skip)
        _require_proofs(vm, case, launch, left)
        if not skip:
            seen.merged.version = written.version
        seen.add(written)
        seen.last_logs = left.logs
        seen.is_given_up = left.ended.stopped == hangs.FUTILE
        if left.is_clean or seen.is_given_up:
            return seen

        seen.incidents.append(Incident.of(left))
        if written.scope and not written.open_check:
            seen.forget_unreached(written, skip)
        stops += bool(left.ended.stopped)
        owner = written.open_check or written.scope
        if not owner or owner in skip:
            seen.cut_short = "" if written.ended else "the VM did not get this far"
            return seen
        if stops >= MAX_STOPS or len(seen.incidents) >= MAX_CRASHES:
            seen.cut_short = f"not run: the VM had crashed or hung {len(seen.incidents)} times in this launch"
            return seen
        seen.is_given_up = is_hopeless(seen)
        if seen.is_given_up:
            return seen
        skip.append(owner)


def _require_sound_set_up(vm: Vm, name: str, left: Remains, is_first: bool) -> None:
    """These ends of a process say nothing of the VM's conformance."""
    output = left.logs[OUTPUT_LOG].rstrip()
    if _CANNOT_WRITE in output:
        raise SetupError(f"{name} cannot write its transcript: is the disk of TMPDIR full?")
    if left.written.format != FORMAT:
        raise SetupError(f"the transcript of {name}: {other_format(left.written.format)}")
    if _NO_MAIN_CLASS.search(output):
        raise SetupError(f"the VM {vm.name} does not find the classes of {name}\n{output}")
    if is_first and left.written.version is None:
        raise SetupError(
            f"the VM {vm.name} does not start {name}: it {left.ended}, and the agent began no"
            f" transcript\n{output}"
        )


def _require_proofs(vm: Vm, case: Case, launch: Launch, left: Remains) -> None:
    """Without its proof, a mode could pass as a second plain one."""
    written, mode = left.written, launch.mode
    lacking = [condition for condition in mode.conditions if condition not in written.proofs]
    # The proofs come before the fixture's body. A process may have ended sooner, or have had no body to run.
    if lacking and written.ended and "" not in written.unsupported:
        raise SetupError(
            f"the mode {mode.name} does not hold on {vm.label}: {_name(case, launch)} has no proof of the"
            f" condition '{lacking[0]}'\nMend the mode's options, or name the other modes with --mode."
            f"\n{left.logs[OUTPUT_LOG].rstrip()}"
        )


def _name(case: Case, launch: Launch) -> str:
    return ids.in_mode(launch_id(case.stem, launch.name), launch.mode.name)


def _run_once(vm: Vm, case: Case, launch: Launch, skip: list[str], is_hopeless: IsHopeless) -> Remains:
    def has_failed(so_far: Transcript) -> bool:
        return is_hopeless(Observations.of_stalling(so_far))

    command, keeps_core = vm.launch_command(case, launch), bool(vm.cores)
    # A core file is large and sparse, so the VM works on the file system where it is to stay.
    with workplace(vm.cores or None) as place:
        place.prepare(launch, skip)
        environment = vm.launch_environment()
        with process.running(command, place.directory, environment, place.transcript, keeps_core) as running:
            # Judged before any signal of ours, which may end the hang or crash the VM.
            ended = hangs.wait_while_writing(running, place, launch.timeout, vm.timeout_scale, has_failed)
            left = place.remains(command, ended)
            if left.is_hang:
                left.logs[THREADS_LOG] = hangs.native_threads(running)
                hangs.dump_threads(running, vm.timeout_scale)
                left.logs |= output_log(command, process.abridged(running.output)) | place.vm_logs()
            if keeps_core and left.ended.stopped == "timeout":
                hangs.dump_core(running)
            if left.ended.stopped:
                hangs.remove_attach_socket(running)
        if keeps_core:
            left.core = cores.keep(place.directory, _name(case, launch))
        return left
