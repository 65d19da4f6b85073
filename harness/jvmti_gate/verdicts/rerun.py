"""The commands that show a check's result again."""

import shlex
from collections.abc import Sequence

from jvmti_gate.layout import DEFAULT_OUT
from jvmti_gate.running.vm import Vm, assignments
from jvmti_gate.suite.ids import PLAIN
from jvmti_gate.suite.rules import DRIVER_RULES
from jvmti_gate.verdicts.records import CheckResult


class Rerun:
    """`program` is how to type jvmti-gate."""

    def __init__(self, program: Sequence[str], vm: Vm, suites: Sequence[str] = ()) -> None:
        variables = ["env", *assignments(vm.environment)] if vm.environment else []
        self._program = " ".join([*variables, shlex.join(program)])
        self._flags = shlex.join([*vm.flags(), *(word for suite in suites for word in ("--suite", suite))])

    def run(self, launch: str, check: CheckResult) -> str:
        """It has an --out of its own, and so leaves the results that it came from."""
        strict = " --strict" if check["verdict"] == "advisory" else ""
        # An id that names no mode would run in all of them.
        mode = f" --mode {PLAIN}" if check["mode"] == PLAIN else ""
        only = shlex.quote(target(launch, check))
        return f"{self._program} run {self._flags} --out {DEFAULT_OUT}/rerun{strict}{mode} --only {only}"

    def timeline(self, *subject: str) -> str:
        return f"{self._program} timeline {self._flags} {shlex.join(subject)}"


def target(launch: str, check: CheckResult) -> str:
    """What belongs to no expected check cannot be selected, but its launch can."""
    return launch if check["rule"] in DRIVER_RULES else check["id"]
