"""On a real JDK that binds each virtual thread to an OS thread, only the checks of carriers are lost."""

import pytest
from suite_runs import checks_on, deviations

BOUND_THREADS = ("-XX:+UnlockExperimentalVMOptions", "-XX:-VMContinuations")
CASES = ["ThreadLocalStorage", "MountStress", "CarrierStress"]
NO_CARRIERS = "needs virtual threads that run on carriers"


def test_the_checks_of_carriers_are_unsupported(real_java, run):
    if "-XX:-VMContinuations" not in run(real_java, *BOUND_THREADS, "-XX:+PrintCommandLineFlags").stdout:
        pytest.skip("the JDK cannot run virtual threads without carriers")
    checks = checks_on(str(real_java), CASES, *BOUND_THREADS)
    assert deviations(checks) == {}
    assert checks["ThreadLocalStorage/one-carrier/virtual/parked/stored"]["verdict"] == "pass"
    for name in (
        "ThreadLocalStorage/one-carrier/virtual/parked/partner",
        "ThreadLocalStorage/one-carrier/virtual/yielded/stored",
        "ThreadLocalStorage/one-carrier/carrier/running/stored",
        "MountStress/free/carrier/GetThreadState",
        "CarrierStress/yielding/GetStackTrace",
    ):
        assert checks[name]["observed"] == NO_CARRIERS


def test_a_vm_with_carriers_is_not_excused():
    assert {check["verdict"] for check in checks_on("mock", CASES).values()} == {"pass"}
