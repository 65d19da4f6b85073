"""What agents that were written for real JVMs take for granted, though the specification is silent."""

import pytest

EVENTS = {"SingleStep": "60", "Breakpoint": "62", "MethodEntry": "65"}


@pytest.fixture
def tell(launch, agent_path):
    def tell_story(*arguments, options=(), agent_options=""):
        result = launch(*options, f"-agentpath:{agent_path('habits')}={agent_options}", "Habits", *arguments)
        assert (result.returncode, result.stderr) == (0, "")
        return result.stdout.strip()

    return tell_story


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_virtual_thread_keeps_its_carrier_just_while_it_owns_a_raw_monitor(tell, seed):
    assert tell("relay", options=[f"-XX:Seed={seed}", "-XX:StepLimit=50000000"]) == "60"


@pytest.mark.parametrize(
    ("options", "owned"),
    [([], 3), (["-XX:Choice=jni-monitors-weak=yes"], 2), (["-XX:Profile=hotspot-25"], 2)],
)
def test_object_that_only_jni_has_locked_may_die(tell, options, owned):
    assert tell("abandon", options=options) == f"3 {owned} true"


@pytest.mark.parametrize("event", EVENTS)
@pytest.mark.parametrize(("options", "outcome"), [([], "returned"), (["-XX:Profile=hotspot-25"], "thrown")])
def test_exception_that_a_callback_leaves_pending(tell, event, options, outcome):
    assert tell("throw", EVENTS[event], options=options) == outcome


@pytest.mark.parametrize("kind", ["carrier", "attached"])
def test_thread_has_no_event_before_it_lives_and_no_class_event_is_lost(tell, kind):
    assert tell(kind, agent_options="count") == "true 0 0"


def test_command_line_may_name_a_mode_of_compilation(tell):
    assert tell("abandon", options=["-Xcomp", "-Xmixed", "-Xint"]) == "3 3 true"
