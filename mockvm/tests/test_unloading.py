"""What the suite cannot ask of a real VM about a class that has been unloaded."""

import pytest
from suite_runs import checks_on, deviations

INVALID_METHODID, INVALID_FIELDID = 23, 25


@pytest.fixture
def leftovers(launch, agent_path):
    return lambda way, *options: launch(*options, f"-agentpath:{agent_path('leftovers')}", "Leftovers", way)


def test_jvmti_refuses_stale_ids(leftovers):
    result = leftovers("jvmti")
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.splitlines() == ["unloaded", f"{INVALID_FIELDID} {INVALID_METHODID} 0"]


@pytest.mark.parametrize(
    ("way", "member"),
    [("jni-method", "method Leftovers$Passing.run()V"), ("jni-field", "field Leftovers$Passing.count")],
)
def test_jni_names_the_member_of_a_stale_id(leftovers, way, member):
    result = leftovers(way)
    assert result.returncode == 1
    assert f"the class of the {member} has been unloaded" in result.stderr


def test_stack_trace_outlives_its_classes(leftovers):
    result = leftovers("trace")
    assert result.stdout.splitlines() == ["unloaded", "Leftovers$Passing.run(Leftovers.java:11)"]


def test_call_sites_go_with_their_class(leftovers):
    lines = leftovers("trace", "-verbose:class").stderr.splitlines()
    unloaded = [line.split()[-1].split("/")[0] for line in lines if "[class] unloaded" in line]
    assert unloaded == [f"Leftovers$Passing{suffix}" for suffix in ("", "$$Lambda", "$$Concat")]


def test_a_vm_that_unloads_nothing_breaks_no_rule():
    checks = checks_on("mock", ["ClassUnloading", "MovingClasses"], "-XX:Choice=classes-stay=yes")
    assert not deviations(checks)
    assert checks["ClassUnloading/ids/loader/after/from-stack/GetMethodName"]["verdict"] == "unsupported"
    assert checks["ClassUnloading/watches/loader/successor/untrapped/events"]["verdict"] == "pass"
