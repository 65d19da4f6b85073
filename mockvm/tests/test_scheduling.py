"""What the seed decides, and how a run ends or goes on when threads cannot."""

import pytest

NOT_REPRODUCIBLE = "this run is not reproducible"


def outputs_by_seed(launch, *arguments):
    """Runs each seed twice, and requires the same output."""
    outputs = []
    for seed in range(1, 5):
        once, again = (launch(f"-XX:Seed={seed}", *arguments) for _ in range(2))
        assert (once.returncode, once.stderr) == (0, "")
        assert once.stdout == again.stdout
        outputs.append(once.stdout)
    return outputs


@pytest.mark.parametrize("schedule", ["random", "pct"])
def test_seed_decides_the_order_of_threads(launch, schedule):
    outputs = outputs_by_seed(launch, f"-XX:Schedule={schedule}", "Launched", "race")
    assert len({text.split()[0] for text in outputs}) > 1


def test_seed_decides_the_order_of_an_agents_pthreads(launch, agent_path):
    """Each also sleeps for an hour, which must be a virtual one."""
    outputs = outputs_by_seed(launch, f"-agentpath:{agent_path('waiting')}", "Launched", "native-threads")
    assert {"".join(sorted(text.strip())) for text in outputs} == {"a" * 20 + "b" * 20 + "c" * 20}
    assert len(set(outputs)) > 1


@pytest.mark.parametrize("schedule", ["random", "pct"])
def test_deadlock_is_reported(launch, schedule):
    result = launch(f"-XX:Schedule={schedule}", "Launched", "deadlock")
    assert (result.returncode, result.stdout) == (3, "")
    for part in ("deadlock", '"main"', '"rival"', "Launched.deadlock"):
        assert part in result.stderr


def test_a_free_monitor_reaches_the_contender_that_has_the_only_carrier(launch):
    outputs = outputs_by_seed(launch, "-Djdk.virtualThreadScheduler.maxPoolSize=1", "PinnedBehindHeir")
    assert set(outputs) == {"pinned\nunmounted\n"}


def test_step_limit_ends_a_spin(launch):
    result = launch("-XX:StepLimit=1000000", "Launched", "spin")
    assert result.returncode == 4
    assert "the step limit of 1000000 is reached" in result.stderr
    assert "Launched.spin" in result.stderr


def test_agent_that_blocks_out_of_sight(launch, agent_path):
    agent = f"-agentpath:{agent_path('waiting')}"
    result = launch(agent, "-XX:NativeGraceMillis=50", "Launched", "out-of-sight")
    assert (result.returncode, result.stdout) == (0, "42\n")
    assert result.stderr.count(NOT_REPRODUCIBLE) == 1
