"""A launch of a case as the subject of a search."""

import hashlib
import threading
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace

from jvmti_gate import layout
from jvmti_gate.exploring import diagnosis
from jvmti_gate.exploring.fork_server import ForkServer
from jvmti_gate.exploring.subject import Attempt, Failure, Subject, Trial, with_options
from jvmti_gate.running import crash_reports, process, recovery
from jvmti_gate.running.vm import Vm
from jvmti_gate.running.workplace import OUTPUT_LOG, Logs, Remains, Workplace, output_in, workplace
from jvmti_gate.suite.case import Launch
from jvmti_gate.suite.catalog import Catalog
from jvmti_gate.verdicts import rerun
from jvmti_gate.verdicts.judge import Judge
from jvmti_gate.verdicts.records import CheckResult


class CaseLaunch(Subject):
    """It gets the verdicts of `run`, with the same recovery from crashes, on the checks below `only`."""

    def __init__(self, vm: Vm, catalog: Catalog, name: str, only: Sequence[str] = ()) -> None:
        self.name = name
        self._vm = vm
        self._suites = [str(folder.root) for folder in catalog.folders[1:]]
        self._case, self._launch = catalog.built_launch(name)
        self._catalog = catalog
        # A mistake in the expected file is reported before any seed runs.
        catalog.checks_of_launch(name)
        self._only = only
        self._command = vm.launch_command(self._case, self._launch)
        # Most seeds give a transcript that an earlier one gave, and judging costs more than running.
        self._judged: dict[bytes, Trial] = {}

    @contextmanager
    def attempts(self, quit: threading.Event) -> Iterator[Attempt]:
        time_limit, environment = (
            self._launch.timeout * self._vm.timeout_scale,
            self._vm.process_environment(),
        )
        with (
            workplace() as place,
            closing(ForkServer(self._command, place.directory, environment, time_limit, quit)) as server,
        ):
            yield lambda options: self._attempt(server, place, options)

    def _attempt(self, server: ForkServer, place: Workplace, options: Sequence[str]) -> Trial:
        first, ended = _run(server, place, self._launch, options, skip=[])
        digest, exits = hashlib.sha256(first).digest(), [ended]
        is_quiet = ended.is_clean and not crash_reports.alarm(ended.output, {})
        if is_quiet and (known := self._judged.get(digest)):
            return Trial.of(known.failures, exits, known.is_idle)

        def run_once(skip: list[str]) -> Remains:
            written = first
            if skip:
                written, later = _run(server, place, self._launch, options, skip)
                exits.append(later)
            return Remains.of(with_options(self._command, options), exits[-1], written, vm_logs={})

        seen = recovery.gather(self._vm, self._case, self._launch, run_once)
        judge = Judge(self._catalog, self.name, seen, log_folder="")
        supported = [check for check in judge.verdicts(self._only) if check["verdict"] != "unsupported"]
        trial = Trial.of(_failures(supported, judge.logs), exits, is_idle=not supported)
        if is_quiet and len(exits) == 1 and not any(failure.output for failure in trial.failures):
            self._judged[digest] = trial
        return trial

    def replay(self, options: Sequence[str], failure: Failure) -> str:
        return self._rerun(options).run(self.name, failure.checks[0])

    def drawing(self, options: Sequence[str], failure: Failure) -> str:
        return self._rerun(options).timeline(rerun.target(self.name, failure.checks[0]))

    def _rerun(self, options: Sequence[str]) -> rerun.Rerun:
        return rerun.Rerun(layout.program(), self._vm.with_arguments(options), self._suites)


def _run(
    server: ForkServer, place: Workplace, launch: Launch, options: Sequence[str], skip: Sequence[str]
) -> tuple[bytes, process.Exit]:
    """Gives the transcript, and leaves the directory as empty as a launch would find it."""
    place.prepare(launch, skip)
    ended = server.run(options, watched=place.transcript)
    written = place.written()
    place.clear()
    return written, ended


def _failures(checks: Sequence[CheckResult], logs: Logs) -> list[Failure]:
    wrong = [check for check in checks if check["verdict"] != "pass"]
    # What a crash kept from running is no finding of its own.
    if any("detail" in check for check in wrong):
        wrong = [check for check in wrong if check["verdict"] not in ("blocked", "missing")]

    def output_of(check: CheckResult) -> str:
        return output_in(logs[f"{check['log']}/{OUTPUT_LOG}"]) if "log" in check else ""

    groups: dict[Failure, list[CheckResult]] = defaultdict(list)
    for check in wrong:
        groups[_failure_of(check, output_of(check))].append(check)
    return [replace(failure, checks=alike, output=output_of(alike[0])) for failure, alike in groups.items()]


def _failure_of(check: CheckResult, output: str) -> Failure:
    verdict = check["verdict"]
    if "detail" in check:
        end = diagnosis.of_bad_end(check["detail"], output)
        if end == diagnosis.Diagnosis("failure", ""):
            end = next(iter(diagnosis.misuses(output)), end)
        return Failure(end.kind, end.cause or f"{check['case']}: {check['detail']}")
    if verdict in ("blocked", "missing", "error"):
        reason = diagnosis.without_numbers(check["observed"]) if verdict == "blocked" else ""
        return Failure(verdict, f"{check['case']}: {reason}" if reason else check["case"])
    return Failure(verdict, check["rule"], verdict == "advisory")
