"""The JVMTI extensions for virtual threads, which no case can expect of a VM."""

import pytest


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_yield_unmounts_and_mounts_again(launch, agent_path, seed):
    result = launch(f"-XX:Seed={seed}", f"-agentpath:{agent_path('mounts')}", "Launched", "yield")
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.splitlines() == ["mount", "unmount"] * 2
