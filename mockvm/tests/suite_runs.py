"""Runs part of the suite on the mock without starting the driver, which costs more than most cases."""

from functools import cache

from jvmti_gate.driver.work import Work
from jvmti_gate.running import recovery
from jvmti_gate.running.vm import Vm
from jvmti_gate.suite.catalog import Catalog
from jvmti_gate.suite.selection import Selection

catalog = cache(Catalog)


def checks_on(vm, prefixes, *arguments):
    """The results below these starts of ids, by id."""
    launches = Selection(only=tuple(prefixes)).launches(catalog())
    work = Work(
        catalog(),
        suites=(),
        launches=[launches],
        only=prefixes,
        vms=[Vm(vm, arguments)],
        known=[None],
        strict=True,
        updating=False,
        repeat=1,
        program=["jvmti-gate"],
    )
    outcomes = [work.perform(0, launch) for launch in launches]
    assert not any(outcome["setup_error"] for outcome in outcomes), outcomes
    return {check["id"]: check for outcome in outcomes for check in outcome["checks"]}


def deviations(checks):
    """What was observed wherever the gate would refuse it under --strict."""
    fine = ("pass", "unsupported")
    return {name: check["observed"] for name, check in checks.items() if check["verdict"] not in fine}


def transcript_on(vm, launch, *arguments):
    """What the agent prints, by its own ids: also where no rule holds for the VM's version."""
    return recovery.observe(Vm(vm, arguments), *catalog().launch(launch)).merged.results
