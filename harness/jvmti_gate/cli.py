"""The `jvmti-gate` command."""

import argparse
import difflib
import importlib
import io
import os
import sys
import traceback
from collections.abc import Sequence
from types import ModuleType

from jvmti_gate import ending
from jvmti_gate.errors import EXIT_INTERRUPTED, EXIT_SETUP, SetupError, unknown
from jvmti_gate.text import printable
from jvmti_gate.words import join_vm_arguments

# Each is a module of jvmti_gate.commands, imported only when it is the one asked for.
COMMANDS = {
    "run": "run the suite on one or more VMs, and decide the gate",
    "hunt": "find, shrink and report defects with random legal calls on moving threads",
    "validate": "check how agents use JVMTI and JNI, on any VM",
    "repro": "show a reported failure on the mock, look for it in a VM, or export a reproducer",
    "explore": "run cases, or a program of your own, on the mock under many schedules",
    "timeline": "draw a run of the mock as lanes of carriers and threads over time",
    "coverage": "show which functions, errors, events and rules a run exercised",
    "diff": "compare two results, check by check",
    "explain": "show a rule, a check, a function or a finding, and what the shipped baselines say",
    "list": "list the cases, the modes, the mock's profiles and the shipped baselines",
    "merge": "make one report of shards, or of runs on different VMs",
    "build": "compile the cases of a folder of your own",
}


def main(arguments: Sequence[str] | None = None) -> int:
    """With no `arguments` this is the whole process, and takes them from the command line."""
    ending.catch_interrupts()
    ending.make_stderr_lossy()
    sys.stdout = sys.stdout or io.TextIOWrapper(io.FileIO(os.devnull, "w"))  # None if it is closed
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status = _status_of(list(sys.argv[1:] if arguments is None else arguments))
        settled = ending.settled_status()
        return status if settled is None else settled
    finally:
        if arguments is None:
            ending.ignore_interrupts()
        ending.reset()


def _status_of(words: list[str]) -> int:
    try:
        status = _dispatch(words)
        sys.stdout.flush()
        return int(status)
    except SetupError as error:
        print(f"jvmti-gate: {printable(str(error).rstrip())}", file=sys.stderr)
        return EXIT_SETUP
    except KeyboardInterrupt:
        print("jvmti-gate: interrupted", file=sys.stderr)
        return EXIT_INTERRUPTED
    except Exception as error:
        # Python's own status would be 1, which says that the VM is at fault.
        _explain(error)
        return EXIT_SETUP


def _explain(error: Exception) -> None:
    if ending.is_lost_output(error):
        ending.give_up_output(error)
    else:
        traceback.print_exception(error)
        print("jvmti-gate: this is a bug in jvmti-gate, and no verdict on the VM", file=sys.stderr)


def _dispatch(words: list[str]) -> int:
    if words[:1] == ["--version"]:
        from importlib.metadata import version

        print(f"jvmti-gate {version('jvmti-gate')}")
        return 0
    try:
        command, options = _understand(words)
    except (SetupError, SystemExit) as refusal:
        if not isinstance(refusal, SystemExit) or refusal.code:
            _after_wrong_usage(words)
        raise
    status: int = command.main(options)
    return status


def _after_wrong_usage(words: list[str]) -> None:
    """Let the command that was meant clear its --out, also if its name is mistyped or misplaced."""
    meant = (name for word in words for name in difflib.get_close_matches(word, COMMANDS, n=1))
    if name := next((word for word in words if word in COMMANDS), None) or next(meant, None):
        command = importlib.import_module(f"jvmti_gate.commands.{name}")
        if hasattr(command, "after_wrong_usage"):
            command.after_wrong_usage(join_vm_arguments(words))


def _understand(words: list[str]) -> tuple[ModuleType, argparse.Namespace]:
    name = words[0] if words else ""
    if name and not name.startswith("-") and name not in COMMANDS:
        raise SetupError(unknown("command", name, COMMANDS))
    parser = argparse.ArgumentParser(
        prog="jvmti-gate",
        description="Check a JVM's JVMTI against the specification.",
        epilog="Exit status: 0 the gate holds; 1 it fails; 2 wrong usage or a broken set-up.",
    )
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    choices = parser.add_subparsers(required=True, metavar="COMMAND")
    parsers = {
        each: choices.add_parser(each, help=text, allow_abbrev=False) for each, text in COMMANDS.items()
    }
    if not words:
        parser.print_help(sys.stderr)
        raise SystemExit(EXIT_SETUP)
    if name not in COMMANDS:
        parser.parse_args(words[:1])
    command = importlib.import_module(f"jvmti_gate.commands.{name}")
    parsers[name].description = command.__doc__
    command.add_arguments(parsers[name])
    return command, _parse(parsers[name], words[1:], getattr(command, "TAKES_REST", False))


def _parse(parser: argparse.ArgumentParser, own: list[str], takes_rest: bool) -> argparse.Namespace:
    rest = None
    # argparse would mix what follows -- with a command's own positional arguments.
    if takes_rest and "--" in own:
        own, rest = own[: own.index("--")], own[own.index("--") + 1 :]
    options, extra = parser.parse_known_args(join_vm_arguments(own), argparse.Namespace(rest=rest))
    if extra:
        flags = [word.strip("[]") for word in parser.format_usage().split() if word.startswith("[-")]
        if "--only" in flags and not extra[0].startswith("-"):
            parser.error(f"unknown argument '{extra[0]}'; a VM follows --vm, and a case -k or --only")
        parser.error(unknown("argument", extra[0].partition("=")[0], flags))
    return options
