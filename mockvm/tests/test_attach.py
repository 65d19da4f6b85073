"""Agents that are attached to the running mock, and Agent_OnUnload after a start that fails."""

import pytest

NAPS = ["one minute", "two minutes"]
FAREWELL = ["VMDeath: phase 4, with JNI", "Agent_OnUnload: phase 8, done"]


@pytest.fixture
def agent(build):
    return build / "tests/agents/liblatecomer.so"


@pytest.fixture
def nap(run, mock_java, classes):
    return lambda *options: run(mock_java, *options, "-cp", classes, "TwoNaps")


def test_agent_attaches_at_its_time(nap, agent):
    result = nap(f"-XX:AttachAgent=90000:{agent}=a=b:c")
    greeting = "Agent_OnAttach: phase 4, second 90, options 'a=b:c', attached"
    assert result.stdout.splitlines() == [NAPS[0], greeting, NAPS[1], *FAREWELL], result.stderr
    assert result.returncode == 0


def test_agent_without_options_attaches_at_once(nap, agent):
    greeting = "Agent_OnAttach: phase 4, second 0, options '', attached"
    assert nap(f"-XX:AttachAgent=0:{agent}").stdout.splitlines() == [greeting, *NAPS, *FAREWELL]


def test_vm_does_not_wait_for_a_late_agent(nap, agent):
    result = nap(f"-XX:AttachAgent=200000:{agent}")
    assert (result.returncode, result.stdout.splitlines(), result.stderr) == (0, NAPS, "")


@pytest.mark.parametrize(
    ("target", "complaint"),
    [
        ("liblatecomer.so=refuse", "failed with -1"),
        ("libfuture_version.so", "exports no Agent_OnAttach"),
        ("libabsent.so", "cannot open the agent"),
    ],
)
def test_failed_attachment_leaves_the_program_running(target, complaint, nap, agent):
    result = nap(f"-XX:AttachAgent=1000:{agent.parent}/{target}")
    assert (result.returncode, result.stdout.splitlines()) == (0, NAPS)
    assert complaint in result.stderr


@pytest.mark.parametrize("value", ["lib.so", "5", "5:", "-1:lib.so", "9999999999999999999:lib.so"])
def test_malformed_option_is_refused(value, nap):
    result = nap(f"-XX:AttachAgent={value}")
    assert result.returncode == 1
    assert "bad option" in result.stderr


def test_failed_start_unloads_earlier_agents_in_the_dead_phase(nap, agent):
    result = nap(f"-agentpath:{agent}", f"-agentpath:{agent}=refuse")
    assert result.stdout.splitlines() == [
        "Agent_OnLoad: phase 1, second 0, options '', unattached",
        FAREWELL[1],
    ]
    assert result.returncode == 1
