"""What is explored: a launch of a case, or a user's own program."""

import hashlib
import re
import shlex
import shutil
import threading
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from jvmti_gate import layout
from jvmti_gate.errors import SetupError
from jvmti_gate.exploring import diagnosis
from jvmti_gate.exploring.fork_server import ForkServer
from jvmti_gate.files import explained
from jvmti_gate.running import process, recovery, transcript
from jvmti_gate.running.transcript import Transcript
from jvmti_gate.running.vm import Vm
from jvmti_gate.settings import DEFAULT_OUT
from jvmti_gate.suite.catalog import Catalog
from jvmti_gate.suite.rules import DRIVER_RULES
from jvmti_gate.suite.selection import Selection
from jvmti_gate.verdicts.judge import Judge
from jvmti_gate.verdicts.records import CheckResult

PROGRAM_SECONDS = 60
NEVER_STARTED = re.compile(
    r"mockvm: (bad option|no main class|cannot (load the main class|call static void main|open the agent)"
    r"|the agent .* exports no|\S+ needs a class path)"
)


@dataclass(frozen=True)
class Failure:
    """Failures with the same `kind`, `title` and `is_advisory` are one finding."""

    kind: str
    title: str
    is_advisory: bool = False
    checks: Sequence[CheckResult] = ()
    output: str = ""


@dataclass(frozen=True)
class Trial:
    """One seed's outcome. `was_stopped` means that it ran into the limit on time or on output."""

    failures: Sequence[Failure]
    is_reproducible: bool
    was_stopped: bool

    @classmethod
    def of(cls, failures: Sequence[Failure], exits: Sequence[process.Exit]) -> "Trial":
        is_reproducible = not any(diagnosis.NOT_REPRODUCIBLE in each.output for each in exits)
        return cls(failures, is_reproducible, any(each.stopped for each in exits))


# Runs the subject once, with the options that decide the schedule.
Attempt = Callable[[Sequence[str]], Trial]


class Subject(ABC):
    name: str

    @abstractmethod
    def attempts(self, quit: threading.Event) -> AbstractContextManager[Attempt]:
        """Several threads may each have one."""

    @abstractmethod
    def replay(self, options: Sequence[str], failure: Failure) -> list[str]:
        """The command that makes the same run again."""

    @abstractmethod
    def drawing(self, options: Sequence[str], failure: Failure) -> list[str]:
        """The command that draws the same run."""


class Program(Subject):
    """It runs in the current directory, so that its paths mean what they do on a command line."""

    name = "the program"

    def __init__(self, vm: Vm, arguments: Sequence[str]) -> None:
        self._vm, self._arguments = vm, arguments
        self._command = [*vm.command(), *arguments]
        self._time_limit = PROGRAM_SECONDS * vm.timeout_scale

    @contextmanager
    def attempts(self, quit: threading.Event) -> Iterator[Attempt]:
        with closing(ForkServer(self._command, Path(), self._time_limit, quit)) as server:

            def attempt(options: Sequence[str]) -> Trial:
                ended = server.run(options)
                return Trial.of(self._failures(ended), [ended])

            yield attempt

    def _failures(self, ended: process.Exit) -> list[Failure]:
        if ended.status == 1 and NEVER_STARTED.search(ended.output):
            raise SetupError(f"the program does not start\n{ended.output}")
        misuses = diagnosis.misuses(ended.output)
        found = [*misuses, *diagnosis.uncaught_exceptions(ended.output)]
        if not ended.is_clean:
            end = diagnosis.of_bad_end(str(ended), ended.output)
            # Either of these sets the exit status, which is then no further failure.
            is_explained = misuses or 'Exception in thread "main"' in ended.output
            if not is_explained or end != diagnosis.Diagnosis("failure", ""):
                found.append(end)
        return [Failure(it.kind, it.cause or f"the VM {ended}", output=ended.output) for it in found]

    def replay(self, options: Sequence[str], failure: Failure) -> list[str]:
        return _with_options(self._command, options)

    def drawing(self, options: Sequence[str], failure: Failure) -> list[str]:
        return [*_own_command("timeline", self._vm, options), "--", *self._arguments]


class CaseLaunch(Subject):
    """It gets the verdicts of `run`, with the same recovery from crashes, on the checks below `only`."""

    def __init__(self, vm: Vm, catalog: Catalog, name: str, only: Sequence[str] = ()) -> None:
        self.name = name
        self._vm = vm
        self._suites = [str(folder.root) for folder in catalog.folders[1:]]
        self._case, self._launch = catalog.built_launch(name)
        self._checks = catalog.checks(self._case)[self._launch.name]
        self._is_wanted = Selection(only=tuple(only)).includes
        self._command = vm.launch_command(self._case, self._launch)
        # Most seeds give a transcript that an earlier one gave, and judging costs more than running.
        self._judged: dict[bytes, Sequence[Failure]] = {}

    @contextmanager
    def attempts(self, quit: threading.Event) -> Iterator[Attempt]:
        time_limit = self._launch.timeout * self._vm.timeout_scale
        with (
            process.private_directory() as directory,
            explained(f"use the working directory {directory}"),
            closing(ForkServer(self._command, directory, time_limit, quit)) as server,
        ):
            yield lambda options: self._attempt(server, directory, options)

    def _attempt(self, server: ForkServer, directory: Path, options: Sequence[str]) -> Trial:
        first, ended = _run(server, directory, options, skip=[])
        digest, exits = hashlib.sha256(first).digest(), [ended]
        if ended.is_clean and digest in self._judged:
            return Trial.of(self._judged[digest], exits)

        def run_once(skip: list[str]) -> tuple[Transcript, process.Exit, recovery.Logs]:
            written = first
            if skip:
                written, later = _run(server, directory, options, skip)
                exits.append(later)
            log = f"$ {shlex.join(_with_options(self._command, options))}\n{exits[-1].output}"
            return Transcript.parse(written), exits[-1], {recovery.OUTPUT_LOG: log}

        failures = self._failures(recovery.gather(self._vm, self._case, run_once))
        if ended.is_clean and len(exits) == 1 and not any(failure.output for failure in failures):
            self._judged[digest] = failures
        return Trial.of(failures, exits)

    def _failures(self, seen: recovery.Observations) -> list[Failure]:
        judge = Judge(self.name, self._checks, seen, log_folder="")
        wrong = [
            check
            for check in judge.verdicts()
            if check["verdict"] not in ("pass", "unsupported")
            and (self._is_wanted(check["id"]) or check["rule"] in DRIVER_RULES)
        ]
        # What a crash kept from running is no finding of its own.
        if any("detail" in check for check in wrong):
            wrong = [check for check in wrong if check["verdict"] not in ("blocked", "missing")]
        outputs = {log.rpartition("/")[0]: text.partition("\n")[2] for log, text in judge.logs.items()}
        groups: dict[Failure, list[CheckResult]] = defaultdict(list)
        for check in wrong:
            groups[_failure_of(check, outputs.get(check.get("log", ""), ""))].append(check)
        return [
            replace(failure, checks=checks, output=outputs.get(checks[0].get("log", ""), ""))
            for failure, checks in groups.items()
        ]

    def replay(self, options: Sequence[str], failure: Failure) -> list[str]:
        words = _own_command("run", self._vm, options, self._suites)
        strict = ["--strict"] if failure.is_advisory else []
        return [*words, "--out", f"{DEFAULT_OUT}/rerun", *strict, "--only", self._target(failure)]

    def drawing(self, options: Sequence[str], failure: Failure) -> list[str]:
        return [*_own_command("timeline", self._vm, options, self._suites), self._target(failure)]

    def _target(self, failure: Failure) -> str:
        check = failure.checks[0]
        return self.name if check["rule"] in DRIVER_RULES else check["id"]


def _own_command(name: str, vm: Vm, options: Sequence[str], suites: Sequence[str] = ()) -> list[str]:
    words = [*layout.program(), name, *replace(vm, arguments=[*vm.arguments, *options]).flags()]
    for suite in suites:
        words += ["--suite", suite]
    return words


def _with_options(command: Sequence[str], options: Sequence[str]) -> list[str]:
    return [command[0], *options, *command[1:]]


def _run(
    server: ForkServer, directory: Path, options: Sequence[str], skip: Sequence[str]
) -> tuple[bytes, process.Exit]:
    """Gives the transcript, and leaves the directory as empty as a launch would find it."""
    path = directory / transcript.FILE_NAME
    if skip:
        (directory / recovery.SKIP_FILE).write_text(recovery.skip_text(skip), encoding="utf-8")
    ended = server.run(options, watched=path)
    written = b""
    for entry in directory.iterdir():
        if entry.name == path.name:
            written = recovery.head(path)
        try:
            entry.unlink()
        except IsADirectoryError:
            shutil.rmtree(entry)
    return written, ended


def _failure_of(check: CheckResult, output: str) -> Failure:
    verdict = check["verdict"]
    if "detail" in check:
        end = diagnosis.of_bad_end(check["detail"], output)
        return Failure(end.kind, end.cause or f"{check['case']}: {check['detail']}", verdict == "advisory")
    if verdict in ("blocked", "missing", "error"):
        reason = diagnosis.without_numbers(check["observed"]) if verdict == "blocked" else ""
        return Failure(verdict, f"{check['case']}: {reason}" if reason else check["case"])
    return Failure(verdict, check["rule"], verdict == "advisory")
