"""Running the checks that bear on a fault, until it shows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from jvmti_gate.exploring import diagnosis
from jvmti_gate.exploring.case_launch import CaseLaunch
from jvmti_gate.exploring.search import Schedule, Search
from jvmti_gate.running import availability, recovery
from jvmti_gate.running.vm import Vm
from jvmti_gate.running.workplace import OUTPUT_LOG, Logs
from jvmti_gate.suite import ids
from jvmti_gate.suite.catalog import Catalog
from jvmti_gate.suite.selection import Selection
from jvmti_gate.verdicts.judge import Judge
from jvmti_gate.verdicts.records import CheckResult

RACE_SEEDS = 1000


def is_wrong(check: CheckResult) -> bool:
    """A check that never ran is neither right nor wrong."""
    return check["verdict"] in ("violation", "advisory", "crash", "timeout", "missing", "error")


@dataclass
class Showing:
    """What one VM did with the checks. `seen` is by launch, and `logs` as a `Judge` has them."""

    vm: Vm
    checks: dict[str, CheckResult] = field(default_factory=dict)
    seen: dict[str, recovery.Observations] = field(default_factory=dict)
    logs: Logs = field(default_factory=dict)
    tries: int = 1

    def of_launch(self, name: str) -> dict[str, CheckResult]:
        launch, mode = ids.split_launch(name)
        return {
            key: it for key, it in self.checks.items() if it["mode"] == mode and ids.is_under(key, launch)
        }

    @property
    def wrong(self) -> dict[str, CheckResult]:
        return {name: check for name, check in self.checks.items() if is_wrong(check)}


class Probe:
    """The checks below some prefixes, each in the mode that it names, or else in the plain one."""

    def __init__(self, catalog: Catalog, prefixes: Sequence[str]) -> None:
        self.catalog = catalog
        self._only = Selection(only=tuple(prefixes)).in_named_modes(catalog)

    def run(self, vm: Vm, left_out: Mapping[str, Sequence[str]] | None = None) -> Showing:
        """With `left_out`, runs only those launches, each without the given checks and scopes."""
        showing = Showing(vm)
        for name, skip in (
            left_out or dict.fromkeys(availability.runnable(vm, self.catalog, self._only), ())
        ).items():
            case, launch = self.catalog.built_launch(name)
            seen = showing.seen[name] = recovery.observe(vm, case, launch, skip)
            judge = Judge(self.catalog, name, seen, log_folder=name)
            for check in judge.verdicts(self._only[name]):
                showing.checks[check["id"]] = _naming_deadlock(check, judge.logs)
            showing.logs |= judge.logs
        return showing

    def repeat_until_wrong(self, vm: Vm, most: int) -> Showing:
        showing = self.run(vm)
        while not showing.wrong and showing.tries < most:
            showing = replace(self.run(vm), tries=showing.tries + 1)
        return showing

    def explore_until_wrong(self, mock: Vm) -> Showing:
        """The run of the first seed that fails. Its VM has that seed's options."""
        subjects = [CaseLaunch(mock, self.catalog, name, only) for name, only in self._only.items()]
        search = Search(subjects, range(1, RACE_SEEDS + 1), Schedule(), strict=True)
        search.run(workers=None, until_first=True, advance=lambda: None)
        seed = search.findings[0].seed if search.findings else RACE_SEEDS
        seeded = mock.with_arguments(search.schedule.options(seed))
        return replace(self.run(seeded), tries=seed)


def _naming_deadlock(check: CheckResult, logs: Logs) -> CheckResult:
    """The mock exits at a deadlock, which the judge can only take for a crash."""
    if "detail" in check:
        end = diagnosis.of_bad_end(check["detail"], logs[f"{check['log']}/{OUTPUT_LOG}"])
        if end.kind == "deadlock":
            check["observed"] = check["observed"].replace("crash", end.kind, 1)
    return check
