"""A capability that the VM refuses costs the checks that use it, and raises no alarm."""

import re
from functools import cache

import pytest
from conftest import CHECKOUT
from suite_runs import checks_on, deviations

from jvmti_gate.suite.spec import CAPABILITIES

AGENTS = CHECKOUT / "agents"


@cache
def source_of(path):
    """With the headers of its area, and the capabilities that situations and stops take for it."""
    code = path.read_text()
    headers = re.findall(r'#include "((?!support/|model/)\S+)"', code)
    if re.search("use_situations|use_stops", code):
        code += " can_suspend can_generate_breakpoint_events "
    if re.search("use_any_event|use_occasions", code):
        code += (AGENTS / "support/any_event.c").read_text()
    return code + "".join(source_of(AGENTS / header) for header in headers)


def cases_naming(capability):
    agents = (
        path for path in AGENTS.glob("*/*.c") if path.parent.name not in ("support", "hunt", "validator")
    )
    return sorted({"Capabilities", *(path.stem for path in agents if capability in source_of(path))})


@pytest.mark.parametrize("capability", CAPABILITIES)
def test_a_lack_is_only_ever_unsupported(capability, agent_path):
    cases = cases_naming(capability)
    checks = checks_on("mock", cases, f"-agentpath:{agent_path('withholder')}={capability}")
    assert deviations(checks) == {}
    lacks = {it["observed"] for it in checks.values() if it["observed"].startswith("needs can_")}
    assert lacks <= {f"needs {capability}"}


@pytest.mark.parametrize(
    ("capability", "lost", "kept"),
    [
        (
            "can_pop_frame",
            "FrameErrors/arguments/no-thread/PopFrame",
            "FrameErrors/arguments/no-thread/GetLocalInt",
        ),
        (
            "can_generate_single_step_events",
            "PopFrame/platform/own-event/twice/next-step",
            "PopFrame/platform/own-event/twice/PopFrame",
        ),
        (
            "can_get_current_contended_monitor",
            "MonitorEvents/platform/asking/MonitorContendedEnter",
            "MonitorEvents/platform/block/MonitorContendedEnter",
        ),
    ],
)
def test_a_lack_spares_the_neighbouring_check(capability, lost, kept, agent_path):
    checks = checks_on("mock", [lost, kept], f"-agentpath:{agent_path('withholder')}={capability}")
    assert (checks[lost]["verdict"], checks[kept]["verdict"]) == ("unsupported", "pass")


def test_a_capability_that_was_granted_excuses_nothing(agent_path):
    name = "PopFrame/platform/at-event-suspended/PopFrame"
    checks = checks_on("mock", [name], f"-agentpath:{agent_path('withholder')}=forget:can_pop_frame")
    assert deviations(checks)[name] == "MUST_POSSESS_CAPABILITY"


@pytest.mark.parametrize(
    ("lost", "kept"),
    [
        (
            "ChangesAtEvents/platform/held-at-event/step/PopFrame/effect",
            "ChangesAtEvents/platform/own-event/step/PopFrame/effect",
        ),
        (
            "ExecutionEventControl/platform/Breakpoint/global",
            "ExecutionEventControl/platform/MethodExit/global",
        ),
        ("MountStress/suspended/GetThreadState", "MountStress/free/GetThreadState"),
    ],
)
def test_beside_an_agent_that_holds_the_solo_capabilities(lost, kept, agent_path):
    checks = checks_on("mock:hotspot-25", [lost, kept], f"-agentpath:{agent_path('solo_holder')}")
    assert (checks[lost]["verdict"], checks[kept]["verdict"]) == ("unsupported", "pass")
    assert checks[lost]["observed"].startswith("needs can_")
