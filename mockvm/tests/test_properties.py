"""Random JVMTI calls on random thread situations keep the invariants in agents/random_calls.c.

FUZZ_SEEDS=FIRST:COUNT gives a longer run, with a twentieth of COUNT seeds for each setting.
"""

import os

import pytest

FIRST, COUNT = map(int, os.environ.get("FUZZ_SEEDS", "0:200").split(":"))
SEEDS = range(FIRST, FIRST + COUNT // 20)
SETTINGS = {
    "default": [],
    "one carrier": ["-Djdk.virtualThreadScheduler.parallelism=1", "-XX:+SpuriousWakeups"],
    "pinning": ["-XX:Schedule=pct", "-XX:Choice=monitors-pin=yes", "-XX:Choice=late-threads-suspended=yes"],
    "bound": ["-XX:Choice=virtual-threads-bound=yes", "-XX:Choice=late-threads-suspended=yes"],
}
SUSPENDED = 0x100000
# Runnable, blocked, sleeping, waiting and parked, the last two with and without a timeout.
LIVE_STATES = (0x5, 0x401, 0xE1, 0x191, 0x1A1, 0x291, 0x2A1)


@pytest.fixture
def play(launch, agent_path):
    def run(seed, *options):
        checked = (f"-XX:Seed={seed}", "-XX:StepLimit=50000000", "-XX:CheckExitStatus=9", *options)
        return launch(*checked, f"-agentpath:{agent_path('random_calls')}", "properties.Worker", str(seed))

    return run


def test_invariants_hold(play):
    seen = set()
    for name, options in SETTINGS.items():
        for seed in SEEDS:
            result = play(seed, *options)
            lines = result.stdout.splitlines()
            assert (result.returncode, result.stderr) == (0, ""), f"seed {seed}, {name}: {lines[-1:]}"
            seen.update(lines)
    # A run that reached few situations would prove little.
    for kind in ("platform", "virtual"):
        assert {f"state {kind} {state | bit:#x}" for state in LIVE_STATES for bit in (0, SUSPENDED)} <= seen
    assert {"call PopFrame", "call ForceEarlyReturnVoid", "call StopThread", "call GetLocalInt"} <= seen


@pytest.mark.parametrize(
    ("fault", "invariant"),
    [
        ("suspended-also-runnable", "bits_are_legal"),
        ("runs-while-suspended", "stands_still"),
        ("transition-frames-counted", "count == stack.count"),
    ],
)
def test_a_fault_breaks_its_invariant(play, fault, invariant):
    assert any(play(seed, f"-XX:Fault={fault}").stdout.endswith(f": {invariant}\n") for seed in range(20))
