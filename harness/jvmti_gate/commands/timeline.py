"""Draw a run of the mock as lanes of carriers and threads over time.

The run is of a case or of a program of your own, or it is a flight recording that the mock has made.
"""

import argparse
import shlex
from pathlib import Path

from jvmti_gate import settings
from jvmti_gate.commands import _on_the_mock
from jvmti_gate.errors import EXIT_HOLDS, SetupError
from jvmti_gate.files import explained, require_writable, write_whole
from jvmti_gate.layout import user_path
from jvmti_gate.running import availability
from jvmti_gate.running.vm import Vm
from jvmti_gate.suite import ids
from jvmti_gate.suite.catalog import Catalog
from jvmti_gate.suite.selection import Selection
from jvmti_gate.text import plural, printable
from jvmti_gate.timeline import capture, html, jfr
from jvmti_gate.timeline.capture import Capture
from jvmti_gate.timeline.lanes import Timeline

TAKES_REST = True
_PAGE, _RECORDING = "timeline.html", "timeline.jfr"
_LARGEST_FILE_MIB = 2 * capture.RECORDED_MIB


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("subject", nargs="?", metavar="ID|FILE", help="a case, launch or check, or a .jfr file of the mock's")
    add("--seed", metavar="N", help="the seed of the run (default: 1)")
    _on_the_mock.declare(parser)
    settings.declare_out(add)


def main(options: argparse.Namespace) -> int:
    if bool(options.subject) == bool(options.rest):
        raise SetupError("give one thing to draw: a case, a .jfr file, or the arguments of java after --")
    require_writable(options.out)
    files: dict[Path, str | bytes] = {}
    facts = []
    if options.subject and (options.subject.endswith(".jfr") or user_path(options.subject).is_file()):
        run = _of_file(options)
    else:
        vm = _mock(options)
        if options.subject:
            run = _of_case(options, vm)
        else:
            run = capture.of_program(vm, _on_the_mock.java_arguments(options))
        files[options.out / _RECORDING] = run.recording
        facts = [shlex.join([vm.name, *vm.arguments]), f"the VM {run.ended}"]
    timeline = _timeline(run)
    threads = plural(sum(lane.kind != "vm" for lane in timeline.lanes), "thread")
    facts.append(f"seed {timeline.seed}, {threads}, {plural(len(timeline.steps), 'event')}")
    if run.ended and len(run.recording) >= capture.RECORDED_MIB << 20:
        facts.append(f"the run went on, but only its first {capture.RECORDED_MIB} MiB of events are drawn")
    files[options.out / _PAGE] = html.text(run, timeline, facts)
    write_whole(files)
    if run.failed:
        facts.append(f"{plural(len(run.failed), 'check')} did not pass")
    print(printable(f"{run.title}: {'; '.join(facts)}."))
    print(
        printable(f"Timeline: {options.out / _PAGE}{f', with {_RECORDING} beside it' if run.ended else ''}")
    )
    return EXIT_HOLDS


def _timeline(run: Capture) -> Timeline:
    events = jfr.events(run.recording, run.title)
    try:
        return Timeline(events, run.notes)
    except (LookupError, TypeError, AttributeError, ValueError) as error:
        raise SetupError(f"{run.title} is damaged: an event lacks a part that the mock writes") from error


def _of_file(options: argparse.Namespace) -> Capture:
    if options.seed or options.fault or options.vm_arg or options.vm != "mock":
        raise SetupError("a recording is a run already: --seed, --fault, --vm and --vm-arg cannot change it")
    path = user_path(options.subject)
    with explained(f"read {path}"):
        if path.stat().st_size > _LARGEST_FILE_MIB << 20:
            raise SetupError(
                f"{path} is over {_LARGEST_FILE_MIB} MiB, which is too much to draw: record with "
                f"maxsize={capture.RECORDED_MIB}m, or split a rotated recording with `jfr disassemble`"
            )
        if not path.is_file():
            raise SetupError(f"{path} is not a regular file")
        return Capture(options.subject, path.read_bytes())


def _mock(options: argparse.Namespace) -> Vm:
    capture.refuse_own_recording([*options.vm_arg, *(options.rest or ())])
    seed = [f"-XX:Seed={options.seed}"] if options.seed else []
    return _on_the_mock.start(options, "only the mock records mounting and suspension", seed)


def _of_case(options: argparse.Namespace, vm: Vm) -> Capture:
    catalog, wanted = Catalog(options.suite), ids.as_typed(options.subject)
    only = Selection(only=(wanted,)).in_named_modes(catalog)
    launches = availability.runnable(vm, catalog, only)
    if len(launches) > 1:
        raise SetupError(f"{wanted} has several launches; name one of {', '.join(launches)}")
    return capture.of_case(vm, catalog, launches[0], only[launches[0]][0])
