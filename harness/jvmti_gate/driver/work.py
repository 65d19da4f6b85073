"""The work of a run, one launch on one VM at a time. It can be sent to a worker on another machine."""

import json
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from typing import Any, TypedDict

from jvmti_gate.errors import SetupError
from jvmti_gate.running import recovery
from jvmti_gate.running.recovery import Observations
from jvmti_gate.running.vm import Vm
from jvmti_gate.running.workplace import Logs
from jvmti_gate.suite import ids
from jvmti_gate.suite.catalog import Catalog
from jvmti_gate.suite.selection import Selection
from jvmti_gate.verdicts.comparing import DID_NOT_HAPPEN, Known, is_change
from jvmti_gate.verdicts.judge import GIVEN_UP, Judge
from jvmti_gate.verdicts.records import LOG_FOLDER, CheckResult
from jvmti_gate.verdicts.rerun import Rerun

BEARABLE_NEW_CRASHES = 10


class Outcome(TypedDict):
    """`suite` is the digest of the expected files that the checks were judged by."""

    suite: str
    vm: int
    launch: str
    checks: list[CheckResult]
    logs: Logs
    seconds: float
    setup_error: str


# Gives the outcome of a launch, by the index of its VM and its name.
Perform = Callable[[int, str], Outcome]


@dataclass
class Work:
    """`launches` and `known` have an element for each VM. `program` is how to type jvmti-gate."""

    catalog: Catalog
    suites: Sequence[str]
    launches: Sequence[Sequence[str]]
    only: Sequence[str]
    vms: Sequence[Vm]
    known: Sequence[Known | None]
    strict: bool
    updating: bool
    repeat: int
    program: Sequence[str]

    def to_json(self) -> str:
        fields = vars(self) | {"vms": [asdict(vm) for vm in self.vms]}
        fields["known"] = [known and vars(known) for known in self.known]
        del fields["catalog"]
        return json.dumps(fields)

    @classmethod
    def from_json(cls, text: str) -> "Work":
        fields: dict[str, Any] = json.loads(text)
        fields["vms"] = [Vm(**vm) for vm in fields["vms"]]
        fields["known"] = [known and Known.from_json(known) for known in fields["known"]]
        return cls(Catalog(fields["suites"]), **fields)

    def items(self) -> list[tuple[int, str]]:
        """Each launch, with the index of its VM."""
        return [(vm, launch) for vm, launches in enumerate(self.launches) for launch in launches]

    def perform(self, vm: int, launch: str) -> Outcome:
        outcome: Outcome = {
            "suite": self.catalog.digest,
            "vm": vm,
            "launch": launch,
            "checks": [],
            "logs": {},
            "seconds": 0,
            "setup_error": "",
        }
        start = time.monotonic()
        try:
            outcome["checks"], outcome["logs"] = self._judged(vm, launch)
            if known := self.known[vm]:
                self._compare(outcome, known)
        except SetupError as error:
            outcome["setup_error"] = str(error)
        outcome["seconds"] = round(time.monotonic() - start, 3)
        self._add_reruns(outcome)
        return outcome

    def _judged(self, vm: int, name: str, log_suffix: str = "") -> tuple[list[CheckResult], Logs]:
        case, launch = self.catalog.built_launch(name)
        seen = recovery.observe(self.vms[vm], case, launch, is_hopeless=partial(self._is_hopeless, vm, name))
        return self._verdicts(name, seen, f"{LOG_FOLDER}/vm{vm + 1}/{name}{log_suffix}")

    def _verdicts(self, name: str, seen: Observations, log_folder: str) -> tuple[list[CheckResult], Logs]:
        judge = Judge(self.catalog, name, seen, log_folder)
        only = Selection(only=tuple(self.only)).prefixes(self.catalog, ids.split_launch(name)[1])
        return judge.verdicts(only), judge.logs

    def _is_hopeless(self, vm: int, name: str, seen: Observations) -> bool:
        """A launch that stalls is given up after one regression, and one that crashes after many new crashes.

        Never without a baseline, or in an update: those runs are made to see every answer. Judging takes
        time too, so crashes are counted only once in as many as are borne.
        """
        known = self.known[vm]
        if not known or self.updating or len(seen.incidents) % BEARABLE_NEW_CRASHES:
            return False
        new = [check for check in self._verdicts(name, seen, "")[0] if known.entry(check) is None]
        if seen.is_stalling:
            return any(check["verdict"] in ("violation", "advisory", "blocked") for check in new)
        return len({check["log"] for check in new if check["verdict"] == "crash"}) >= BEARABLE_NEW_CRASHES

    def _compare(self, outcome: Outcome, known: Known) -> None:
        """Set the checks beside the baseline, and launch again to see whether the changes are steady."""
        for check in outcome["checks"]:
            known.compare(check)
        if any(check["observed"] == GIVEN_UP for check in outcome["checks"]):
            return
        has_changed = any(map(is_change, outcome["checks"]))
        for number in range(2, max(self.repeat, 2 if has_changed else 1) + 1):
            self._launch_again(outcome, known, number)

    def _launch_again(self, outcome: Outcome, known: Known, number: int) -> None:
        checks, logs = self._judged(outcome["vm"], outcome["launch"], log_suffix=f"/launch-{number}")
        later = {check["id"]: check for check in checks}
        for check in outcome["checks"]:
            again = later.pop(check["id"], None)
            if known.add_later_launch(check, again) and again and "log" in again:
                check.setdefault("log", again["log"])
        # What only a later launch has is an error, or a crash outside the checks.
        for stray in later.values():
            stray["baseline"] = {"status": "flaky", "again": [DID_NOT_HAPPEN]}
            outcome["checks"].append(stray)
        cited = {check["log"] for check in outcome["checks"] if "log" in check}
        outcome["logs"] |= {path: text for path, text in logs.items() if path.rpartition("/")[0] in cited}

    def _add_reruns(self, outcome: Outcome) -> None:
        rerun = Rerun(self.program, self.vms[outcome["vm"]], self.suites)
        for check in outcome["checks"]:
            if check["verdict"] != "pass" or is_change(check):
                check["rerun"] = rerun.run(outcome["launch"], check)
