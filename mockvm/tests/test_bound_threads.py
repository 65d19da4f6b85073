"""The choice virtual-threads-bound. Its limit, recordings and random calls are tested with their kin."""

import pytest
from suite_runs import checks_on, deviations

BOUND = "-XX:Choice=virtual-threads-bound=yes"
AS_ON_HOTSPOT = ("-XX:+UnlockExperimentalVMOptions", "-XX:-VMContinuations")
ONE_CARRIER = ("-Djdk.virtualThreadScheduler.parallelism=1", "-Djdk.virtualThreadScheduler.maxPoolSize=1")
SIGHTS = [
    "met: 5",
    "virtual: true, looker]/runnable",
    "listed: false",
    "carriers: false",
    "their group: false",
]
STEP_LIMIT_STATUS = 4


@pytest.mark.parametrize(
    "options", [(BOUND,), AS_ON_HOTSPOT, (BOUND, "-XX:Schedule=pct", "-XX:+CollectAlways")]
)
def test_all_run_at_once_and_no_carrier_shows(launch, options):
    result = launch(*options, *ONE_CARRIER, "-XX:StepLimit=10000000", "Bound")
    assert (result.returncode, result.stderr, result.stdout.splitlines()) == (0, "", SIGHTS)


def test_hotspot_shows_the_same(run, real_java, classes):
    assert run(real_java, *AS_ON_HOTSPOT, *ONE_CARRIER, "-cp", classes, "Bound").stdout.splitlines() == SIGHTS


def test_later_option_brings_the_carriers_back(launch):
    result = launch(BOUND, "-XX:+VMContinuations", "-XX:StepLimit=1000000", "Bound")
    assert (result.returncode, result.stdout) == (STEP_LIMIT_STATUS, "")
    assert "needs a carrier" in result.stderr


def test_a_yield_sends_no_mount_events(launch, agent_path):
    result = launch(BOUND, f"-agentpath:{agent_path('mounts')}", "Launched", "yield")
    assert (result.returncode, result.stderr, result.stdout) == (0, "", "")


@pytest.mark.parametrize(
    ("fault", "prefix"),
    [
        ("unmounted-owns-nothing", "MonitorSituations/virtual/parked-locking"),
        ("virtual-jni-monitors-unlisted", "OwnedMonitors/virtual/jni"),
    ],
)
def test_fault_of_continuations_does_not_fire(fault, prefix):
    assert deviations(checks_on("mock", [prefix], f"-XX:Fault={fault}"))
    assert not deviations(checks_on("mock", [prefix], f"-XX:Fault={fault}", BOUND))


def test_any_frame_of_a_bound_thread_can_be_changed():
    choice, write = (
        "-XX:Choice=virtual-set-local=mounted-top",
        "LocalWrites/virtual/at-event-suspended/outer/SetLocalInt",
    )
    assert checks_on("mock", [write], choice)[write]["observed"] == "OPAQUE_FRAME"
    assert checks_on("mock", [write], choice, BOUND)[write]["observed"] == "NONE, reads back"


def test_bound_sleeper_shows_as_sleeping_where_others_park():
    choice, sleeper = "-XX:Choice=virtual-sleep-parks=yes", ["GetThreadState/virtual/sleeping"]

    def states(*options):
        return " ".join(check["observed"] for check in checks_on("mock", sleeper, choice, *options).values())

    assert "SLEEPING" not in states()
    assert "SLEEPING" in states(BOUND)
