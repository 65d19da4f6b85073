"""Running the mock with a recording."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from jvmti_gate.errors import SetupError
from jvmti_gate.exploring import diagnosis
from jvmti_gate.exploring.program import PROGRAM_SECONDS
from jvmti_gate.files import explained
from jvmti_gate.running import process, recovery, transcript
from jvmti_gate.running.transcript import Transcript
from jvmti_gate.running.vm import Vm
from jvmti_gate.running.workplace import Remains, workplace
from jvmti_gate.suite import ids
from jvmti_gate.suite.catalog import Catalog
from jvmti_gate.verdicts.judge import Judge
from jvmti_gate.verdicts.records import CheckResult, plain_id

# A page of this much still opens in a few seconds.
RECORDED_MIB = 8
_OPTION = "-XX:StartFlightRecording"
# The case that records on any VM looks for this name, and so finds the recording that replaces its own.
_FILE_NAME = "recording.jfr"


@dataclass
class Capture:
    """`notes` says what is wrong with some lines of the transcript."""

    title: str
    recording: bytes
    ended: process.Exit | None = None
    failed: list[CheckResult] = field(default_factory=list)
    notes: dict[str, str] = field(default_factory=dict)


def refuse_own_recording(arguments: Sequence[str]) -> None:
    if any(word.startswith(_OPTION) for word in arguments):
        raise SetupError(f"timeline sets {_OPTION} itself; to draw a recording of your own, name the file")


def of_program(vm: Vm, arguments: Sequence[str]) -> Capture:
    """It runs in the current directory, so that its paths mean what they do on a command line."""
    with process.private_directory() as directory:
        path = directory / _FILE_NAME
        command = [*vm.command(), _option(str(path)), *arguments]
        ended = process.run(command, Path(), PROGRAM_SECONDS * vm.timeout_scale, vm.process_environment())
        if not path.exists() or diagnosis.never_started(ended):
            raise SetupError(f"the program does not start\n{ended.output}")
        return Capture(shlex.join(arguments), _content(path), ended)


def of_case(vm: Vm, catalog: Catalog, name: str, wanted: str) -> Capture:
    """After a crash a launch goes on in another process. This is the first that gets to `wanted`."""
    case, launch = catalog.built_launch(name)
    stem, mode = ids.split_launch(name)
    below = wanted.removeprefix(stem).lstrip("/") if ids.is_under(wanted, stem) else ""
    command = vm.launch_command(case, launch)
    command.insert(command.index("-cp"), f"{_option(_FILE_NAME)},follow={transcript.FILE_NAME}")
    time_limit = launch.timeout * vm.timeout_scale
    processes: list[tuple[Capture, Transcript]] = []

    def run_once(skip: list[str]) -> Remains:
        with workplace() as place:
            place.prepare(launch, skip)
            with process.running(
                command, place.directory, vm.process_environment(), place.transcript
            ) as running:
                left = place.remains(command, running.wait(time_limit))
            written, ended = left.written, left.ended
            if written.version is not None and not (processes and _reaches(processes[0][1], below)):
                processes[:] = [
                    (
                        Capture(ids.in_mode(wanted, mode), _content(place.directory / _FILE_NAME), ended),
                        written,
                    )
                ]
            return left

    seen = recovery.gather(vm, case, launch, run_once)
    capture, written = processes[0]
    for check in Judge(catalog, name, seen, log_folder="").verdicts([wanted]):
        own_id = plain_id(check).removeprefix(f"{stem}/")
        if check["verdict"] in ("pass", "unsupported"):
            continue
        capture.failed.append(check)
        if own_id == written.open_check:
            capture.notes[f"begin\t{own_id}"] = check["verdict"]
        elif own_id in written.results:
            permitted = " or ".join(check["permitted"])
            note = f"{check['verdict']}; permitted: {permitted}"
            capture.notes[f"result\t{own_id}\t{written.results[own_id]}"] = note
    return capture


def _reaches(written: Transcript, below: str) -> bool:
    if not below or (written.scope and ids.is_under(below, written.scope) and not written.open_check):
        return True
    return any(ids.is_under(check, below) for check in (*written.results, written.open_check))


def _option(path: str) -> str:
    return f"{_OPTION}=filename={path},maxsize={RECORDED_MIB}m"


def _content(path: Path) -> bytes:
    with explained(f"read {path}"):
        return path.read_bytes()
