"""The start and the end of a run: checking the set-up, and making results of the outcomes."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack

from jvmti_gate import ending, layout
from jvmti_gate.driver import mode_choice
from jvmti_gate.driver.work import Outcome, Work
from jvmti_gate.errors import SetupError
from jvmti_gate.files import FORMAT
from jvmti_gate.reports.out_folder import OutFolder
from jvmti_gate.running import availability, cores
from jvmti_gate.running.vm import Vm
from jvmti_gate.settings import Settings
from jvmti_gate.suite import ids
from jvmti_gate.suite.catalog import Catalog
from jvmti_gate.text import plural
from jvmti_gate.verdicts import baseline_file, baseline_set, baseline_update, coverage, findings, gate
from jvmti_gate.verdicts.baseline import Baseline
from jvmti_gate.verdicts.records import Results, Run, vm_record

# Gives what the user is told of the results, given the VMs' logs too.
Summarise = Callable[[Results, Mapping[str, str]], str]


class Plan:
    """Whatever can be wrong with the set-up is a SetupError here, before the first case runs."""

    def __init__(self, settings: Settings, out: OutFolder) -> None:
        self.settings = settings
        self._out = out
        self._catalog = catalog = Catalog(settings.suites)
        launches = settings.selection.launches(catalog)
        self._stems = {launch.partition("/")[0] for launch in launches}
        self._reach: set[coverage.Item] = set()
        only = settings.selection.prefixes(catalog)
        for name in launches:
            checks = catalog.checks_of_launch(name).items()
            wanted = (check for key, check in checks if ids.is_wanted(f"{name}/{key}", only))
            self._reach |= coverage.within_reach(wanted)
        self._expected = [
            coverage.ExpectedCoverage.read(each.coverage_file, catalog.retired.errors)
            for each in catalog.folders
        ]
        self._unprovoked = coverage.read_unprovoked(catalog.folders)
        self._baselines = self._read_baselines()
        if settings.cores:
            cores.require_possible(settings.cores)
        vms = [
            self._start(name, baseline) for name, baseline in zip(settings.vms, self._baselines, strict=True)
        ]
        for name in launches:
            case, _ = catalog.built_launch(name)
            for vm in vms:
                vm.agents(case.folder)
        with_baselines = list(zip(vms, self._baselines, strict=True))
        self._choices = [
            mode_choice.choose(vm, catalog, settings.selection, launches, baseline.modes if baseline else ())
            for vm, baseline in with_baselines
        ]
        self.work = Work(
            catalog=catalog,
            suites=settings.suites,
            launches=[choice.launches for choice in self._choices],
            only=settings.selection.only,
            vms=vms,
            known=[
                it.known(availability.excused(vm, catalog, launches)) if it else None
                for vm, it in with_baselines
            ],
            strict=settings.strict,
            updating=settings.update_baseline,
            repeat=settings.repeat,
            program=layout.program(),
        )

    def _read_baselines(self) -> Sequence[Baseline | None]:
        settings = self.settings
        if not settings.baselines:
            if settings.update_baseline or settings.repeat > 1:
                flag = "--update-baseline" if settings.update_baseline else "--repeat"
                raise SetupError(f"{flag} needs --baseline FILE")
            return [None] * len(settings.vms)
        return baseline_set.read(
            settings.baselines, len(settings.vms), settings.update_baseline, self._catalog, self._stems
        )

    def _start(self, name: str, baseline: Baseline | None) -> Vm:
        settings = self.settings
        folder = str(settings.cores or "")
        vm = Vm.start(name, settings.vm_arguments, settings.wrapper, settings.timeout_scale, cores=folder)
        if baseline and settings.update_baseline:
            baseline_update.require_same_vm(baseline, vm_record(vm), settings.names_vms)
        return vm

    def conclude(self, outcomes: Sequence[Outcome], summarise: Summarise) -> tuple[Results, str]:
        """Decide the gate. Writing the results and any updated baselines is the last step that can fail."""
        results, logs = self._results(outcomes, was_stopped=False)
        summary = summarise(results, logs)
        updated = {
            baseline.path: run
            for baseline, run in zip(self._baselines, results["runs"], strict=True)
            if baseline and run["baseline"] and run["baseline"]["updated"]
        }
        with ExitStack() as locks:
            texts = baseline_update.new_texts(updated, self._catalog, self.settings.names_vms, locks)
            self._out.write(results, logs, along=texts)
        return results, summary

    def keep_unfinished(self, outcomes: Iterable[Outcome]) -> str:
        """After an interrupt, once no VM runs: write the results so far, and say so."""
        sound = {(each["vm"], each["launch"]): each for each in outcomes if not each["setup_error"]}
        if not sound:
            return ""
        ending.forget_interrupt()
        results, logs = self._results(list(sound.values()), was_stopped=True)
        try:
            self._out.write(results, logs, along={}, was_stopped=True)
        except SetupError as error:
            return f"The results so far are lost: {error}"
        share = f"{len(sound):,} of {plural(len(self.work.items()), 'launch')}"
        return f"The results of {share} are in {self._out.path}, marked as unfinished."

    def _results(self, outcomes: Sequence[Outcome], was_stopped: bool) -> tuple[Results, dict[str, str]]:
        runs = [
            self._run(index, [outcome for outcome in outcomes if outcome["vm"] == index], was_stopped)
            for index in range(len(self.work.vms))
        ]
        rules = self._catalog.rules_with_the_drivers
        cited = {check["rule"] for run in runs for check in run["checks"]}
        records = {name: rules[name].record() for name in sorted(cited)}
        logs = {path: text for outcome in outcomes for path, text in outcome["logs"].items()}
        return {"format": FORMAT, "runs": runs, "rules": records, "unprovoked": self._unprovoked}, logs

    def _run(self, index: int, outcomes: Sequence[Outcome], was_stopped: bool) -> Run:
        settings, vm, baseline = self.settings, self.work.vms[index], self._baselines[index]
        choice, shard = self._choices[index], settings.selection.shard
        checks = sorted((check for each in outcomes for check in each["checks"]), key=lambda it: it["id"])
        run: Run = {
            "vm": vm_record(vm),
            "suite": self._catalog.digest,
            "selection": {"filters": settings.selection.filters(), "shard": list(shard) if shard else None},
            "modes": choice.modes,
            "left_out": choice.left_out,
            "strict": settings.strict,
            "baseline": None,
            "unfinished": sorted(set(choice.launches) - {each["launch"] for each in outcomes}),
            "gate": {"holds": False, "reasons": []},
            "coverage": {},
            "checks": checks,
            "seconds": dict(sorted((each["launch"], each["seconds"]) for each in outcomes)),
        }
        if was_stopped:
            run["stopped"] = True
        if baseline:
            baseline_set.record_in(run, baseline, self._catalog, settings.update_baseline and not was_stopped)
        elif path := self._catalog.shipped.baselines().get(vm.baseline_name):
            findings.name_known(checks, baseline_file.read(path, self._catalog, self._stems))
        lacking = {item for each in self._expected for item in each.lacking(run["vm"], checks, self._reach)}
        run["coverage"] = coverage.tally(checks, self._reach, self._catalog.rules, lacking)
        run["gate"] = gate.decide(run)
        return run
