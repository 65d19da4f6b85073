"""What the choice late-capabilities offers to an agent that is attached to the running VM."""

import re
from pathlib import Path

import pytest

TABLE = (Path(__file__).parents[2] / "model/capabilities.def").read_text(encoding="utf-8")
NAMES = re.findall(r"CAPABILITY\(can_(\w+)\)", TABLE)
NOT_AVAILABLE = 98

FIELD_EVENTS = {"generate_field_access_events", "generate_field_modification_events"}
FRAME_CHANGES = {"pop_frame", "force_early_return"}
STEPS, BREAKPOINTS = "generate_single_step_events", "generate_breakpoint_events"
# OpenJ9's profile withholds redefine_any_class in every phase.
OPENJ9_ONLY = {"generate_sampled_object_alloc_events", "redefine_any_class"}
HOTSPOT_ONLY = {
    "get_owned_monitor_info",
    "get_owned_monitor_stack_depth_info",
    "get_current_contended_monitor",
}


@pytest.fixture(scope="session")
def attach(run, classes, agent_path):
    """Gives what the late agent is not offered, and its error for `late`. An earlier one adds `early`."""
    agent = agent_path("offers")

    def attach_to(java, *options, early=None, late="pop_frame"):
        if early:
            options = (*options, f"-agentpath:{agent}={NAMES.index(early)}")
        program = ("-cp", classes, "SelfAttach", "offers", agent.parent, str(NAMES.index(late)))
        result = run(java, "-Djdk.attach.allowAttachSelf=true", *options, *program)
        assert result.returncode == 0, result.stderr
        said = dict(line.split(":") for line in result.stdout.splitlines())
        assert int(said.get("OnLoad error", 0)) == 0
        return {NAMES[int(bit)] for bit in said["OnAttach withheld"].split()}, int(said["OnAttach error"])

    return attach_to


def test_default_mock_offers_everything(attach, mock_java):
    assert attach(mock_java, late="generate_early_vmstart") == (set(), 0)


@pytest.mark.parametrize("early", [None, "pop_frame", BREAKPOINTS, "generate_early_vmstart"])
def test_hotspot_profiles_answer_as_hotspot_does(early, attach, mock_java, real_java):
    withheld, error = real = attach(real_java, early=early)
    assert len(withheld) == (17 if early else 18)
    assert error == (0 if early == "pop_frame" else NOT_AVAILABLE)
    for profile in ("hotspot-21", "hotspot-25"):
        assert attach(mock_java, f"-XX:Profile={profile}", early=early) == real


def test_openj9_profile_withholds_other_capabilities(attach, mock_java):
    on_hotspot, _ = attach(mock_java, "-XX:Choice=late-capabilities=hotspot")
    assert attach(mock_java, "-XX:Profile=openj9-21") == (
        on_hotspot - HOTSPOT_ONLY | OPENJ9_ONLY,
        NOT_AVAILABLE,
    )


@pytest.mark.parametrize(
    ("early", "gained"),
    [
        (STEPS, {STEPS}),
        ("generate_field_access_events", FIELD_EVENTS),
        (BREAKPOINTS, {BREAKPOINTS, *FIELD_EVENTS}),
        ("generate_frame_pop_events", {"generate_frame_pop_events", STEPS, *FIELD_EVENTS}),
        ("pop_frame", {*FRAME_CHANGES, STEPS, BREAKPOINTS, *FIELD_EVENTS}),
        ("force_early_return", {*FRAME_CHANGES, STEPS, BREAKPOINTS, *FIELD_EVENTS}),
        ("generate_early_vmstart", set()),
        ("generate_early_class_hook_events", set()),
    ],
)
def test_on_openj9_one_capability_prepares_for_others(early, gained, attach, mock_java):
    choice = "-XX:Choice=late-capabilities=openj9"
    assert attach(mock_java, choice)[0] - attach(mock_java, choice, early=early)[0] == gained
