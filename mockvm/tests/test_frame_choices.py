"""The choices that limit changes to frames. The suite permits each, so it cannot tell them apart."""

import json

import pytest

STATES = ("at-event", "running", "blocked")
# For each choice: the id of a call, by the kind and the state of the thread.
CALLS = {
    "virtual-stop": "StopThread/{}/{}-suspended/StopThread",
    "virtual-pop-frame": "PopFrame/{}/{}-suspended/PopFrame",
    "virtual-early-return": "ForceEarlyReturn/{}/{}-suspended/topVoid/ForceEarlyReturnVoid",
    "virtual-set-local": "LocalWrites/{}/{}-suspended/inner/SetLocalInt",
}
REACHES = {"always": STATES, "mounted": STATES[:2], "at-event": STATES[:1], "never": ()}


@pytest.fixture
def observe(run, build, tmp_path):
    """What some cases of the suite see on the mock under the choices, by check id."""

    def observe_cases(cases, *choices):
        options = [f"--vm-arg=-XX:Choice={choice}" for choice in choices]
        result = run(build / "bin/jvmti-gate", "run", "-k", cases, "-n", "1", *options, "--out", tmp_path)
        assert result.returncode in (0, 1), result.stderr
        checks = json.loads((tmp_path / "results.json").read_text())["runs"][0]["checks"]
        return {check["id"]: check["observed"].partition(",")[0] for check in checks}

    return observe_cases


@pytest.mark.parametrize("turn", range(len(REACHES)))
def test_each_change_reaches_as_far_as_its_own_choice_says(observe, turn):
    reaches = list(REACHES)
    picks = dict(zip(CALLS, reaches[turn:] + reaches[:turn], strict=True))
    cases = " or ".join(call.partition("/")[0] for call in CALLS.values())
    seen = observe(cases, *(f"{choice}={reach}" for choice, reach in picks.items()))
    for choice, call in CALLS.items():
        answers = [seen[call.format("virtual", state)] for state in STATES]
        reached = REACHES[picks[choice]]
        assert answers == ["NONE" if state in reached else "OPAQUE_FRAME" for state in STATES], choice
        assert seen[call.format("platform", "at-event")] == "NONE"


@pytest.mark.parametrize(("reach", "running"), [("at-event", "OPAQUE_FRAME"), ("mounted-top", "NONE")])
def test_some_choices_reach_only_the_top_frame(observe, reach, running):
    seen = observe("LocalWrites", f"virtual-set-local={reach}")
    assert seen["LocalWrites/virtual/running-suspended/inner/SetLocalInt"] == running
    assert seen["LocalWrites/virtual/at-event-suspended/outer/SetLocalInt"] == "OPAQUE_FRAME"


def test_stop_thread_can_refuse_every_virtual_thread(observe):
    seen = observe("StopThread", "virtual-stop-refused=yes")
    assert seen["StopThread/virtual/at-event-suspended/StopThread/effect"] == "UNSUPPORTED_OPERATION: null"
    assert seen["StopThread/platform/at-event-suspended/StopThread/effect"] == "NONE: thrown"


def test_loose_slot_types_let_bits_pass_only_without_a_variable_table(observe):
    def answers(seen, build):
        reads = ("byte/GetLocalFloat", "byte/GetLocalLong", "double/GetLocalLong", "object/GetLocalInt")
        return [seen[f"GetLocalVars/{build}/platform/{read}"] for read in reads]

    loose = observe("GetLocalVars", "loose-slot-types=yes")
    exact = observe("GetLocalVars", "loose-slot-types=no")
    assert answers(loose, "without-g") == ["NONE", "INVALID_SLOT", "NONE", "TYPE_MISMATCH"]
    assert answers(loose, "with-g") == ["TYPE_MISMATCH", "INVALID_SLOT", "TYPE_MISMATCH", "TYPE_MISMATCH"]
    assert answers(exact, "with-g") == answers(exact, "without-g") == ["TYPE_MISMATCH"] * 4
