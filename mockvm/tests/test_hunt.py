"""The hunt's scenarios on the mock: they are legal and find nothing, and each oracle sees a wrong answer.

FUZZ_SEEDS=FIRST:COUNT picks other scenarios than the default 0:200.
"""

import os

import pytest

from jvmti_gate.hunting import arguments, generator, lowering, parsing, terrain
from jvmti_gate.hunting.scenario import Actor, Scenario, Step, Target
from jvmti_gate.hunting.trial import Order, Stage
from jvmti_gate.running.vm import Vm
from jvmti_gate.suite.catalog import Catalog

FIRST, COUNT = map(int, os.environ.get("FUZZ_SEEDS", "0:200").split(":"))
PARTS = 8
HELD = "thread t1 {}; agent:; SuspendThread t1; "


def stage_on(java, *options):
    return Stage(Vm.start(str(java), options, "", 4, environment={}), Catalog())


@pytest.fixture(scope="module")
def checked(mock_java):
    """It also reports every breach of an agent's duties that the mock knows."""
    return stage_on(mock_java, "-Xcheck:jvmti", "-XX:NativeGraceMillis=60000")


def signatures(stage, lines, seeds):
    """Those of the first seed that has any."""
    for seed in seeds:
        text = f"format 1; seed {seed}; rounds 150; {lines}".replace("; ", "\n")
        outcome = stage.run(Order(parsing.parse(text, "test", Catalog().modes)))
        assert not outcome.failure
        if outcome.sightings:
            return "\n".join(str(sighting.signature) for sighting in outcome.sightings)
    return ""


@pytest.mark.parametrize("part", range(PARTS))
def test_generated_scenarios_find_nothing(checked, mock_java, part):
    offered = terrain.survey(Vm.start(str(mock_java), (), "", 4, environment={}), Catalog(), ())
    calls = 0
    for number in range(FIRST + part, FIRST + COUNT, PARTS):
        scenario = generator.generate(7, number, offered).scenario
        outcome = checked.run(Order(scenario))
        assert (outcome.failure, outcome.sightings) == ("", []), scenario.text() + str(outcome.logs)
        calls += outcome.calls
    assert calls > 100 * COUNT / PARTS


def test_classes_that_are_unloaded_at_once_leave_no_stale_id(mock_java):
    stage = stage_on(mock_java, "-Xcheck:jvmti", "-XX:NativeGraceMillis=60000", "-XX:+CollectAlways")
    lines = (
        "thread t1 platform load; thread t2 virtual load; "
        "setup:; SetEventNotificationMode enable Breakpoint all; "
        "agent:; SetBreakpoint fresh start; SetFieldModificationWatch fresh; ForceGarbageCollection; "
        "GetMethodName same; ClearBreakpoint same same; "
        "agent:; SetBreakpoint any start; GetBytecodes any; SuspendThread t1; check stack t1; "
        "on Breakpoint:; GetMethodName event; check place"
    )
    assert signatures(stage, lines, [1, 2]) == ""


def every_step(function):
    """With each word of each of its parameters."""
    ways = [list(arguments.WAYS.get(it.kind, ["t1", "self", "none"])) for it in arguments.worded(function)]
    for at in range(max(map(len, ways), default=1)):
        words = [each[at % len(each)] for each in ways]
        yield Step(function.name, tuple(words))
        yield Step(function.name, tuple("t1" if it in ("self", "none") else it for it in words))
    yield Step(function.name, tuple(each[0] for each in ways), "temporary")


def test_every_function_of_the_live_phase_is_called(checked):
    targets = (Target("t1", "platform", ("compute",)), Target("t2", "virtual", ("load",)))
    before = {
        "RawMonitor": [Step("CreateRawMonitor"), Step("RawMonitorEnter", ("mine",))],
        "Resume": [Step("SuspendThread", ("t1",))],
    }
    called = set()
    for name, function in lowering.FUNCTIONS.items():
        is_of_frames = "THREAD_NOT_SUSPENDED" in function.errors
        first = before["Resume"] if is_of_frames or name.startswith("Resume") else []
        first = before["RawMonitor"][: 1 + (name != "DestroyRawMonitor")] if "RawMonitor" in name else first
        if name.startswith("Clear") and not is_of_frames:
            first = list(every_step(lowering.FUNCTIONS[name.replace("Clear", "Set")]))
        steps = (*first, *dict.fromkeys(every_step(function)))
        # Only in a method of its type can a local be found, or a return be forced.
        scenario = Scenario(
            targets, (Actor("agent", "", steps),), millis=40, rounds=150 if is_of_frames else 2
        )
        outcome = checked.run(Order(lowering.legal_part(scenario).scenario))
        assert (outcome.failure, outcome.sightings) == ("", []), name
        called |= {function for function, _, error in outcome.reached if error == "NONE"}
    # The mock's classes have no debug extension.
    assert lowering.FUNCTIONS.keys() - called == {"GetSourceDebugExtension"}


@pytest.mark.parametrize(
    ("fault", "lines", "signature"),
    [
        ("stack-from-bottom-crash", HELD.format("virtual parked") + "check bottom t1", "crash at an unnamed"),
        (
            "state-query-deadlock",
            "thread t1 virtual park; agent:; GetThreadState t1",
            "hang in GetThreadState",
        ),
        ("null-thread-crash", "thread t1 platform yield; in t1:; GetLocalInt null work", "crash at"),
        (
            "locals-unsuspended",
            "thread t1 platform yield; agent:; GetLocalObject t1 0",
            "GetLocal: it gives NONE",
        ),
        (
            "suspended-also-runnable",
            HELD.format("virtual parked") + "check state t1",
            "state-one-activity-bit",
        ),
        (
            "timed-park-untimed",
            "thread t1 virtual timed-parked; agent:; check state t1",
            "another kind of wait",
        ),
        ("ended-virtual-looks-new", "thread t1 virtual ended; agent:; check state t1", "TERMINATED is wrong"),
        ("dead-virtual-looks-interrupted", "thread t1 virtual new; agent:; check state t1", "need-alive"),
        (
            "carrier-looks-new",
            "thread t1 virtual compute; thread t2 carrier; agent:; check state t2",
            "looks new",
        ),
        ("runs-while-suspended", HELD.format("virtual yield") + "check still t1", "suspended thread changes"),
        (
            "transition-frames-counted",
            HELD.format("virtual yield") + "check stack t1",
            "GetFrameCount differs",
        ),
        ("stack-window-overruns", HELD.format("virtual parked") + "check window t1", "stack-trace-window"),
        (
            "all-stacks-name-passenger",
            "thread t1 virtual compute; agent:; check listed t1",
            "lists it wrongly",
        ),
        (
            "lone-dead-stack-refused",
            "thread t1 platform new; agent:; GetThreadListStackTraces t1 3",
            "NOT_ALIVE",
        ),
        (
            "root-depth-counts-hidden",
            HELD.format("virtual parked") + "check roots t1",
            "root's depth differs",
        ),
        ("ownerless-stack-id-zero", HELD.format("virtual parked") + "check roots t1", "has no thread id"),
        (
            "unmounted-owns-nothing",
            HELD.format("virtual locking parked") + "check owned t1",
            "monitors-listed",
        ),
        ("waiter-contends", "thread t1 platform waiting; agent:; check contended t1", "nothing has woken"),
        ("monitor-usage-miscounts", "thread t1 platform waiting; agent:; check contended t1", "wrong list"),
        (
            "virtual-jni-monitors-unlisted",
            "thread t1 virtual yield; in t1:; check jni-monitor",
            "JNI is missing",
        ),
        ("pop-frame-keeps-monitors", HELD.format("platform contend") + "PopFrame t1", "with a monitor held"),
        (
            "interrupt-sets-no-status",
            HELD.format("platform compute") + "check interrupt t1",
            "no INTERRUPTED",
        ),
        (
            "virtual-wait-is-silent",
            "thread t1 virtual wait; agent:; check events t1 MonitorWait all",
            "not sent",
        ),
        ("frame-pop-duplicate-accepted", HELD.format("platform yield") + "check frame-pop t1", "not refused"),
        (
            "frame-pop-for-all",
            HELD.format("platform yield")
            + "check frame-pop t1; SetEventNotificationMode enable FramePop all @second",
            "another environment",
        ),
    ],
)
def test_an_oracle_sees_a_fault(mock_java, checked, fault, lines, signature):
    assert signature in signatures(stage_on(mock_java, f"-XX:Fault={fault}"), lines, range(1, 20))
    assert signatures(checked, lines, [1]) == ""


@pytest.mark.parametrize("vm", ["mock_java", "real_java"])
@pytest.mark.parametrize(
    ("lie", "lines", "signature"),
    [
        ("count_too_many", HELD + "check stack t1", "GetFrameCount differs"),
        ("fail_inside", HELD + "GetCurrentContendedMonitor t1", "it gives INTERNAL"),
        ("hide_suspension", HELD + "check state t1", "lacks SUSPENDED"),
        ("misread", HELD + "check locals t1", "a primitive parameter has the wrong value"),
        ("misread", HELD + "check rewrite t1", "a write is not read back"),
        ("lose_write", HELD + "check write t1", "does not see what was written"),
        ("damage_on_reading", HELD + "GetLocalInt t1 work", "computes another result"),
        ("lose_frame_pop", HELD + "check frame-pop t1", "FramePop does not come"),
        ("lose_storage", HELD + "check storage t1", "has lost its value"),
        ("cut_tag", HELD + "check tags", "has lost its tag"),
        ("cut_trace", HELD + "check trace t1", "not the thread's own"),
        ("cut_trace", HELD + "check stack-list t1", "GetThreadListStackTraces differs"),
        ("skip_redefinition", "thread t1 {}; agent:; check redefinition t1", "runs an old version"),
        (
            "stay_enabled",
            "thread t1 {}; agent:; check events t1 MethodEntry thread",
            "a disabled event is sent",
        ),
        (
            "forget_owner",
            "thread t1 platform contend; agent:; SuspendThread t1; check owner t1",
            "usage-owner",
        ),
        (
            "shift_location",
            "thread t1 {}; setup:; SetEventNotificationMode enable Exception t1; on Exception:; check place",
            "the event's location",
        ),
    ],
)
def test_an_oracle_sees_what_a_second_agent_plants(request, agent_path, vm, lie, lines, signature):
    stage = stage_on(request.getfixturevalue(vm), f"-agentpath:{agent_path('liar')}={lie}")
    assert signature in signatures(stage, lines.format("platform probe"), range(1, 20))
