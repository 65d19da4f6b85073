"""Make random legal JVMTI calls on moving threads, shrink what goes wrong, and report each defect once.

A later hunt with the same --out carries on from the earlier one.
"""

import argparse
import random
import re
import time
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, nullcontext
from pathlib import Path

from jvmti_gate import ending, layout, settings
from jvmti_gate.driver import pool
from jvmti_gate.errors import EXIT_FAILS, EXIT_HOLDS, EXIT_INTERRUPTED, SetupError
from jvmti_gate.files import require_writable, write_whole
from jvmti_gate.hunting import listed, page, parsing, rules, store, summary, terrain, workers
from jvmti_gate.hunting.campaign import Campaign
from jvmti_gate.hunting.listed import Listed
from jvmti_gate.hunting.store import Hunt
from jvmti_gate.hunting.triage import Triage
from jvmti_gate.hunting.trial import Stage
from jvmti_gate.reports import out_folder, terminal
from jvmti_gate.running.vm import Vm
from jvmti_gate.suite.catalog import Catalog
from jvmti_gate.verdicts import baseline_file, baseline_set, baseline_update
from jvmti_gate.verdicts.baseline import Baseline
from jvmti_gate.verdicts.records import vm_record

_DEFAULT_OUT = "hunt-out"
_DEFAULT_SECONDS = 600
_MAX_WORKERS = 256
_SAVING_SECONDS = 10
_UNITS = {"": 1, "s": 1, "m": 60, "h": 3600}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Exit status: 0 no finding but those that the baseline lists; 1 another; 2 no verdict."
    add = parser.add_argument
    add("--vm", help="a JDK home, a java binary, mock (the default) or mock:PROFILE")
    add("--vm-arg", action="append", default=[], metavar="ARG", help="an argument for the VM; repeatable")
    add("--vm-wrapper", default="", metavar="CMD", help="a command to run the VM under")
    add(
        "--time",
        type=_seconds,
        default=_DEFAULT_SECONDS,
        metavar="SECONDS",
        help=f"how long, with the shrinking; also as 30m or 8h (default: {_DEFAULT_SECONDS})",
    )
    add(
        "--seed",
        type=_seed,
        metavar="N",
        help="decides the scenarios (default: the earlier hunt's, or a new one)",
    )
    add("--mode", action="append", default=[], help="hunt only in this mode; repeatable")
    add("--baseline", metavar="FILE", help="known findings: a file or a shipped name")
    add("--update-baseline", action="store_true", help="record the findings in the baseline")
    add(
        "-n",
        dest="workers",
        type=_workers,
        metavar="WORKERS",
        help="VMs at once, or auto (the default): one more than the cores",
    )
    add(
        "--tx",
        action="append",
        default=[],
        metavar="SPEC",
        help="a pytest-xdist worker, as for run; repeatable",
    )
    add(
        "--out", default=_DEFAULT_OUT, type=layout.user_path, metavar="DIR", help=f"(default: {_DEFAULT_OUT})"
    )
    settings.declare_timeout_scale(add)
    settings.declare_suite(add)


def main(options: argparse.Namespace) -> int:
    started = time.monotonic()
    if options.tx and options.workers:
        raise SetupError("give -n or --tx, not both; --tx '4*popen' adds four local workers")
    if options.update_baseline and not options.baseline:
        raise SetupError("--update-baseline needs --baseline FILE")
    catalog = Catalog(options.suite)
    baseline = None
    if options.baseline:
        baseline = baseline_set.read([options.baseline], 1, options.update_baseline, catalog, catalog.cases)[
            0
        ]
    vm = Vm.start(options.vm or "mock", options.vm_arg, options.vm_wrapper, options.timeout_scale)
    if baseline and options.update_baseline:
        baseline_update.require_same_vm(baseline, vm_record(vm), was_named=bool(options.vm))
    stage = Stage(vm, catalog)
    offered = terrain.survey(vm, catalog, settings.modes_in(options.mode))
    with out_folder.claimed(options.out):
        require_writable(options.out)
        hunt = _begin(options.out, vm, options.seed, baseline)
        hunt.left_out = dict(offered.left_out)
        for line in terminal.environment_lines(vm.environment):
            print(line)
        session = _Session(options, catalog, vm, hunt, started)
        try:
            session.hunt(stage, offered, baseline)
        except KeyboardInterrupt:
            ending.forget_interrupt()
            return session.finish(None, EXIT_INTERRUPTED)
        except SetupError:
            session.save()
            raise
        if not session.has_played:
            cause = hunt.last_failure or "give a longer --time"
            raise SetupError(f"the time was up before a scenario had played: {cause}")
        is_failing = hunt.unlisted and not options.update_baseline
        return session.finish(
            baseline if options.update_baseline else None, EXIT_FAILS if is_failing else EXIT_HOLDS
        )


def _begin(folder: Path, vm: Vm, seed: int | None, baseline: Baseline | None) -> Hunt:
    earlier, record = store.read(folder), vm_record(vm)
    if seed is None:
        seed = earlier.seed if earlier else random.randrange(1, 1_000_000)
    name = baseline.path.stem if baseline else ""
    if not earlier:
        return Hunt(vm=record, seed=seed, baseline=name)
    if earlier.vm != record:
        # What another VM has shown is no finding of this one, until it has shown here too.
        findings = store.on_their_own(earlier.findings + earlier.earlier)
        return Hunt(
            vm=record, seed=seed, baseline=name, next_scenarios=earlier.next_scenarios, earlier=findings
        )
    earlier.known = earlier.known if earlier.baseline == name else {}
    earlier.seed, earlier.baseline = seed, name
    return earlier


class _Session:
    def __init__(
        self, options: argparse.Namespace, catalog: Catalog, vm: Vm, hunt: Hunt, started: float
    ) -> None:
        self._options, self._catalog, self._vm, self._hunt = options, catalog, vm, hunt
        self._rules = rules.with_the_suites(catalog)
        self._started, self._saved = started, started
        self._seconds_before, self._scenarios_before = hunt.seconds, hunt.scenarios
        self._saved_findings = len(hunt.findings)

    @property
    def has_played(self) -> bool:
        return self._hunt.scenarios > self._scenarios_before or bool(self._hunt.unlisted)

    def hunt(self, stage: Stage, offered: terrain.Terrain, baseline: Baseline | None) -> None:
        options, catalog, hunt = self._options, self._catalog, self._hunt
        with closing(summary.Progress(hunt, options.time)) as progress, self._workers(stage) as crew:
            triage = Triage(
                hunt, options.out, Listed(baseline), Listed(self._shipped(baseline)), progress.announce
            )
            triage.carry_on(catalog.modes)
            paths = filter(Path.exists, (options.out / finding.scenario for finding in hunt.earlier))
            earlier = [parsing.read(path, catalog.modes) for path in paths]

            def on_tick(left: float) -> None:
                progress.show(left)
                is_due = time.monotonic() - self._saved >= _SAVING_SECONDS
                if is_due or len(hunt.findings) != self._saved_findings:
                    self.save()

            # The set-up counts, but may not take all of a short time.
            left = max(options.time - (time.monotonic() - self._started), options.time / 2)
            Campaign(hunt, offered, triage, earlier).run(crew, left, on_tick)

    def _workers(self, stage: Stage) -> AbstractContextManager[Sequence[workers.Worker]]:
        options = self._options
        if options.tx:
            return workers.remote(options.tx, self._vm, self._catalog, options.suite)
        return nullcontext([stage.run] * (options.workers or pool.default_workers()))

    def _shipped(self, given: Baseline | None) -> Baseline | None:
        """For a hunt with no baseline, that which would explain some of its findings."""
        path = None if given else self._catalog.shipped.baselines().get(self._vm.baseline_name)
        return baseline_file.read(path, self._catalog, self._catalog.cases) if path else None

    def _files(self) -> Mapping[Path, str | bytes]:
        self._saved, self._saved_findings = time.monotonic(), len(self._hunt.findings)
        self._hunt.seconds = round(self._seconds_before + self._saved - self._started, 1)
        return {self._options.out / store.FILE_NAME: store.as_json(self._hunt)}

    def save(self) -> None:
        """So that even a driver that is killed loses little."""
        write_whole(self._files())

    def finish(self, to_update: Baseline | None, status: int) -> int:
        options, hunt = self._options, self._hunt
        with ExitStack() as locks:
            files = {
                **self._files(),
                options.out / store.PAGE_NAME: page.text(hunt, self._rules, options.out),
            }
            if to_update:
                files |= listed.updated_text(to_update.path, self._catalog, hunt, bool(options.vm), locks)
            write_whole(files, moving=ending.settling(status))
        suites = (f"--suite={suite}" for suite in options.suite)
        replay = [*layout.program(), "repro", *self._vm.flags(), *suites]
        print(summary.text(hunt, self._rules, options.out, replay, is_updating=to_update is not None))
        return status


def _seconds(text: str) -> float:
    found = re.fullmatch(r"([0-9]{1,7}(?:\.[0-9]+)?) ?([smh]?)", text.strip())
    if not found or not float(found[1]):
        raise argparse.ArgumentTypeError(f"'{text}' is not a time above 0, such as 90, 30m or 8h")
    return float(found[1]) * _UNITS[found[2]]


def _seed(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,18}", text):
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number of at most 18 digits")
    return int(text)


def _workers(text: str) -> int | None:
    if text != "auto" and settings.count(text) > _MAX_WORKERS:
        raise argparse.ArgumentTypeError(f"at most {_MAX_WORKERS} VMs run at once")
    return None if text == "auto" else int(text)
