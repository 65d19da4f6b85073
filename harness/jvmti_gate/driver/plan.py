"""The start and the end of a run: checking the set-up, and making results of the outcomes."""

from collections.abc import Sequence
from pathlib import Path

from jvmti_gate import layout
from jvmti_gate.driver.work import Outcome, Work
from jvmti_gate.errors import SetupError
from jvmti_gate.files import FORMAT, require_writable
from jvmti_gate.reports import store
from jvmti_gate.running.vm import Vm
from jvmti_gate.settings import Settings
from jvmti_gate.suite import ids
from jvmti_gate.suite.catalog import Catalog
from jvmti_gate.verdicts import baseline_file, coverage, gate
from jvmti_gate.verdicts.baseline import Baseline
from jvmti_gate.verdicts.records import Results, Run, VmRecord


class Plan:
    """Whatever can be wrong with the set-up is a SetupError here, before the first case runs."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._catalog = catalog = Catalog(settings.suites)
        launches = settings.selection.launches(catalog)
        self._reach: set[coverage.Item] = set()
        only = settings.selection.only
        for name in launches:
            checks = catalog.checks_of_launch(name).items()
            wanted = (check for key, check in checks if ids.is_wanted(f"{name}/{key}", only))
            self._reach |= coverage.within_reach(wanted)
        self._expected = [coverage.ExpectedCoverage.read(each.coverage_file) for each in catalog.folders]
        self._unprovoked = coverage.read_unprovoked(catalog.folders)
        self._baselines = self._read_baselines({launch.partition("/")[0] for launch in launches})
        vms = [
            Vm.start(name, settings.vm_arguments, settings.wrapper, settings.timeout_scale)
            for name in settings.vms
        ]
        for name in launches:
            catalog.built_launch(name)
        require_writable(settings.out)
        self.work = Work(
            catalog=catalog,
            suites=settings.suites,
            launches=launches,
            only=only,
            vms=vms,
            known=[baseline.entries if baseline else None for baseline in self._baselines],
            strict=settings.strict,
            updating=settings.update_baseline,
            repeat=settings.repeat,
            program=layout.program(),
        )

    def _read_baselines(self, stems: set[str]) -> Sequence[Baseline | None]:
        settings = self.settings
        if not settings.baselines:
            if settings.update_baseline or settings.repeat > 1:
                flag = "--update-baseline" if settings.update_baseline else "--repeat"
                raise SetupError(f"{flag} needs --baseline FILE")
            return [None] * len(settings.vms)
        if len(settings.baselines) not in (1, len(settings.vms)):
            raise SetupError("give one --baseline, or one for each --vm in the same order")
        paths = [baseline_file.locate(name, settings.update_baseline) for name in settings.baselines]
        if not settings.update_baseline:
            baselines = [baseline_file.read(path, self._catalog, stems) for path in paths]
            return baselines * (len(settings.vms) // len(baselines))
        if len({path.resolve() for path in paths}) < len(settings.vms):
            raise SetupError("--update-baseline needs a different --baseline for each --vm")
        return [self._read_for_update(path) for path in paths]

    def _read_for_update(self, path: Path) -> Baseline:
        require_writable(path.resolve().parent)
        if not path.exists():
            return Baseline(path)
        baseline = baseline_file.read(path, self._catalog, self._catalog.cases, drop_unknown=True)
        # They may be a team's own, whose --suite was left out since this run does not need it.
        strangers = sorted({name.partition("/")[0] for name in baseline.dropped} - self._catalog.cases.keys())
        if strangers and (self.settings.selection.filters() or self.settings.selection.shard):
            raise SetupError(
                f"{path} has entries of cases that the suite does not have: {', '.join(strangers)}\n"
                "Add their --suite to keep them, or update with an unfiltered run to drop them."
            )
        return baseline

    def conclude(self, outcomes: Sequence[Outcome]) -> Results:
        """Decide the gate, and write the results and any updated baselines."""
        runs = [
            self._run(index, [outcome for outcome in outcomes if outcome["vm"] == index])
            for index in range(len(self.work.vms))
        ]
        rules = self._catalog.rules_with_the_drivers
        cited = {check["rule"] for run in runs for check in run["checks"]}
        records = {name: rules[name].record() for name in sorted(cited)}
        results: Results = {"format": FORMAT, "runs": runs, "rules": records, "unprovoked": self._unprovoked}
        logs = {path: text for outcome in outcomes for path, text in outcome["logs"].items()}
        updated = filter(None, self._baselines if self.settings.update_baseline else ())
        baselines = {each.path: baseline_file.text(each, self._catalog) for each in updated}
        store.write(results, logs, self.settings.out, along=baselines)
        return results

    def _run(self, index: int, outcomes: Sequence[Outcome]) -> Run:
        settings, vm, baseline = self.settings, self.work.vms[index], self._baselines[index]
        checks = sorted((check for each in outcomes for check in each["checks"]), key=lambda it: it["id"])
        shard = settings.selection.shard
        run: Run = {
            "vm": _vm_record(vm),
            "suite": self._catalog.digest,
            "selection": {"filters": settings.selection.filters(), "shard": list(shard) if shard else None},
            "strict": settings.strict,
            "baseline": None,
            "unfinished": sorted(set(self.work.launches) - {each["launch"] for each in outcomes}),
            "gate": {"holds": False, "reasons": []},
            "coverage": {},
            "checks": checks,
        }
        if baseline:
            run["baseline"] = {
                "name": baseline.path.name,
                "updated": self.work.updating,
                "dropped": baseline.dropped,
                "findings": dict(baseline.findings),
            }
            if settings.update_baseline:
                baseline.vm = vm.label
                baseline.update(checks)
        lacking = {item for each in self._expected for item in each.lacking(run["vm"], checks, self._reach)}
        run["coverage"] = coverage.tally(checks, self._reach, self._catalog.rules, lacking)
        run["gate"] = gate.decide(run)
        return run


def _vm_record(vm: Vm) -> VmRecord:
    return {
        "name": vm.name,
        "label": vm.label,
        "family": vm.family,
        "release": vm.release,
        "version": vm.banner,
        "arguments": list(vm.arguments),
        "wrapper": vm.wrapper,
        "seed": vm.seed,
    }
