"""Each fault alone is caught by the checks that faults.def names for it."""

import pytest
from suite_runs import checks_on, deviations

from jvmti_gate import mock_tables

FAULTS = mock_tables.faults()
RACE_SEEDS = 1000
# The other verdicts would mean that the case broke, and not that it saw the fault.
CAUGHT = {"violation", "advisory", "crash", "timeout"}


def is_caught(fault, *arguments):
    checks = checks_on("mock", fault.checks, fault.option, *arguments)
    return any(checks[name]["verdict"] in CAUGHT for name in deviations(checks) if "(vm)" not in name)


@pytest.mark.parametrize("name", [name for name, fault in FAULTS.items() if not fault.is_race])
def test_steady_fault_is_caught(name):
    assert is_caught(FAULTS[name])


@pytest.mark.parametrize("name", [name for name, fault in FAULTS.items() if fault.is_race])
def test_race_is_caught_within_its_seeds(name):
    assert any(is_caught(FAULTS[name], f"-XX:Seed={seed}") for seed in range(1, RACE_SEEDS + 1))


def test_the_same_checks_pass_without_a_fault():
    checks = checks_on("mock", sorted({prefix for fault in FAULTS.values() for prefix in fault.checks}))
    assert {check["verdict"] for check in checks.values()} == {"pass"}


def test_a_case_that_is_about_something_else_reports_a_breach_under_its_rule():
    checks = checks_on("mock", ["MonitorUsage"], FAULTS["no-waiters-not-null"].option)
    wrong = {(checks[it]["rule"], checks[it]["verdict"], seen) for it, seen in deviations(checks).items()}
    breach = "breaks empty-list-is-null: GetObjectMonitorUsage gives an empty list that is not NULL"
    assert wrong == {("empty-list-is-null", "violation", breach)}


@pytest.mark.parametrize(
    ("names", "check", "observed"),
    [
        (
            ("suspended-also-runnable", "timed-park-untimed"),
            "GetThreadState/virtual/timed-parked-suspended/state",
            "ALIVE RUNNABLE WAITING WAITING_INDEFINITELY PARKED SUSPENDED",
        ),
        (
            ("ownerless-stack-id-zero", "jni-local-id-zero"),
            "HeapRoots/virtual/parked/FollowReferences",
            "no thread; right method, right depth, slot 0; wrong id, right location",
        ),
    ],
)
def test_faults_in_one_function_combine_in_any_order(names, check, observed):
    for order in (names, names[::-1]):
        options = [FAULTS[name].option for name in order]
        assert deviations(checks_on("mock", [check], *options)) == {check: observed}
