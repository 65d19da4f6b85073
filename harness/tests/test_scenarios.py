"""The text of a scenario, what makes a step legal, and the generator. None of this starts a VM."""

import re
from pathlib import Path

import pytest

from jvmti_gate import layout
from jvmti_gate.errors import SetupError
from jvmti_gate.hunting import arguments, checks, generator, helpers, lowering, parsing, rules, workloads
from jvmti_gate.hunting.signatures import Signature
from jvmti_gate.hunting.steering import Steering
from jvmti_gate.hunting.terrain import Terrain
from jvmti_gate.suite import spec
from jvmti_gate.suite.catalog import Catalog

MODES = Catalog().modes
HOTSPOT = Terrain("hotspot", True, list(MODES.values()), [[("-XX:+UseZGC",)], [("-Xint",)]])
CLEAN = """\
format 1
thread t1 virtual deep yield
thread t2 platform short-lived compute

agent:
    SuspendThreadList t1,t2
    GetLocalInt t1 work
    SetTag new 1 @second
"""


def parse(lines):
    return parsing.parse(lines.replace("; ", "\n"), "mine", MODES)


def instructions(lines):
    return lowering.lower(parse(f"format 1; {lines}")).routines[-1].instructions


@pytest.fixture(scope="module")
def generated():
    return [generator.generate(3, number, HOTSPOT) for number in range(1500)]


def test_a_seed_gives_the_same_scenarios_and_another_gives_others(generated):
    again = [generator.generate(3, number, HOTSPOT).scenario for number in range(50)]
    assert again == [program.scenario for program in generated[:50]]
    assert generator.generate(4, 0, HOTSPOT).scenario != again[0]


def test_the_text_of_a_scenario_reads_back(generated):
    for program in generated[:300]:
        text = program.scenario.text()
        assert parsing.parse(text, "generated", MODES).text() == text


def test_the_generator_reaches_every_step_workload_event_and_mode(generated):
    scenarios = [program.scenario for program in generated]
    steps = {step.name for scenario in scenarios for step in scenario.steps}
    assert steps == {*lowering.FUNCTIONS, *checks.COMPOSITES}
    assert spec.FUNCTIONS.keys() - lowering.FUNCTIONS.keys() == {"SetSystemProperty"}
    plans = {part for scenario in scenarios for target in scenario.targets for part in target.plan}
    assert plans == {*workloads.WORKLOADS, *workloads.WRAPPERS}
    assert plans - workloads.numbers().keys() == set(workloads.LIFELESS)
    assert len({it.subject for scenario in scenarios for it in scenario.actors if it.place == "on"}) >= 24
    assert {scenario.mode for scenario in scenarios} == MODES.keys()
    assert not any(it.mode == "compiled" and "-Xint" in it.options.get("hotspot", ()) for it in scenarios)


def test_a_vm_without_virtual_threads_gets_none():
    old = Terrain("hotspot", False, [MODES["plain"]])
    kinds = {it.kind for number in range(200) for it in generator.generate(1, number, old).scenario.targets}
    assert kinds == {"platform"}


def test_the_model_uses_just_the_kinds_that_it_defines():
    defined = set(re.findall(r"^KIND\((\w+)", (layout.MODEL / "kinds.def").read_text(), re.MULTILINE))
    entries = (*spec.FUNCTIONS.values(), *spec.EVENTS.values())
    assert {parameter.kind for entry in entries for parameter in entry.parameters} == defined
    assert arguments.WAYS.keys() <= defined


def test_every_oracle_cites_a_required_rule():
    known = rules.with_the_suites(Catalog())
    source = "".join(item.text for item in helpers.index().items if not item.code.startswith("#"))
    cited = re.findall(r'"([a-z]+(?:-[a-z]+)+)",\s+"', source)
    assert len(cited) == source.count("EXPECT(")
    assert {known[rule].grade for rule in cited} == {"required"}


@pytest.mark.parametrize(
    "saved",
    [
        b"\xef\xbb\xbf" + CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("    ", "\t").replace("t1,t2", "t1, t2").rstrip().encode(),
        CLEAN.replace(" ", "\u00a0").replace("agent:", "# mine\nagent :  # one").encode(),
    ],
    ids=["Windows", "typed", "pasted"],
)
def test_a_file_as_people_save_it_is_the_same_scenario(tmp_path, saved):
    (tmp_path / "a.scenario").write_bytes(saved)
    assert parsing.read(tmp_path / "a.scenario", MODES) == parse(CLEAN)


T1 = "format 1; thread t1 virtual yield; "
HELD = T1 + "agent:; SuspendThread t1; "


@pytest.mark.parametrize(
    ("lines", "line", "cause"),
    [
        ("", 1, "makes no call"),
        ("thread t1 virtual yield", 1, "must begin with 'format 1'"),
        ("format 2", 1, "upgrade jvmti-gate"),
        ("format 1; millis soon", 2, "whole number from 1 to"),
        ("format 1; seed 1; seed 2", 3, "given twice"),
        ("format 1; mode compield", 2, "did you mean 'compiled'?"),
        ("format 1; options hotspot Xint", 2, "no option of a VM"),
        ("format 1; shows nonsense", 2, "no signature"),
        ("format 1; thread t1 virtual yeild", 2, "did you mean 'yield'?"),
        ("format 1; thread t1 carrier yield", 2, "a carrier takes none"),
        ("format 1; thread t1 virtual short-lived parked", 2, "unknown workload"),
        (T1 + "thread t1 platform yield", 3, "a name of its own"),
        (T1 + "GetFrameCount t1", 3, "belongs below 'agent:'"),
        (T1 + "on Brakepoint:", 3, "did you mean 'Breakpoint'?"),
        (T1 + "in t2:", 3, "unknown thread"),
        (T1 + "agent:; GetFrameCont t1", 4, "did you mean 'GetFrameCount'?"),
        (T1 + "agent:; GetFrameCount t9", 4, "unknown thread 't9'"),
        (
            T1 + "agent:; GetStackTrace t1",
            4,
            "write it as 'GetStackTrace THREAD START_DEPTH MAX_FRAME_COUNT'",
        ),
        (T1 + "agent:; GetPhase @third", 4, "unknown environment"),
        (T1 + "agent:; " + "GetPhase; " * 101, 104, "at most 100 steps"),
        (T1 + "agent:; SetSystemProperty", 4, "live phase"),
        # The rest are well formed, and would break a duty of an agent.
        (T1 + "agent:; GetLocalInt t1 work", 4, "be suspended above this line"),
        (HELD + "GetLocalInt t1 work; agent:; ResumeThread t1", 5, "the only actor that suspends"),
        (HELD + "PopFrame t1; agent:; SuspendAllVirtualThreads none", 5, "the only actor that suspends"),
        (T1 + "on MethodEntry:; SuspendThread t1; PopFrame t1", 5, "which no other can suspend"),
        (HELD + "GetLocalInt t1 1", 5, "needs the frame top, any or work"),
        (HELD + "AddModuleReads", 5, "wait for a thread that this actor has suspended"),
        ("format 1; thread t1 platform yield; agent:; StopThread t1", 4, "be suspended above this line"),
        (
            "format 1; thread t1 platform parked; agent:; SuspendThread t1; StopThread t1",
            5,
            "never in its own",
        ),
        (T1 + "setup:; RawMonitorEnter shared", 4, "the main thread must not wait"),
        (HELD + "PopFrame t1; on Breakpoint:; do call", 7, "may pop or stop the caller's frames"),
        (T1 + "agent:; SuspendThread any", 4, "left to run"),
        (T1 + "agent:; SuspendThread self", 4, "nobody would resume"),
        (T1 + "on ClassLoad:; RedefineClasses work", 4, "while locks are held"),
        (T1 + "on ObjectFree:; GetLoadedClasses", 4, "safe on any thread"),
        (T1 + "on GarbageCollectionStart:; do call", 4, "no JNI environment"),
        (T1 + "on Breakpoint:; PopFrame self; GetFrameCount self", 5, "nothing follows"),
        (T1 + "on ThreadEnd:; GetMethodName event", 4, "given a method"),
        (T1 + "agent:; RawMonitorWait shared", 4, "RawMonitorEnter must come first"),
        (T1 + "agent:; RawMonitorEnter shared; GetPhase", 5, "a raw monitor is held"),
        (T1 + "agent:; DisposeEnvironment", 4, "only the temporary environment"),
        (
            T1 + "agent:; SetTag new 1 @temporary; RelinquishCapabilities can_tag_objects @temporary",
            5,
            "in use",
        ),
        (T1 + "agent:; SetEventNotificationMode enable ThreadStart t1", 4, "only be switched for all"),
    ],
)
def test_a_bad_line_is_named_with_its_cause(lines, line, cause):
    with pytest.raises(SetupError, match=f"^mine:{line}: .*{re.escape(cause)}"):
        parse(lines)


def test_a_huge_file_is_refused_unread(tmp_path):
    with Path(tmp_path, "big.scenario").open("wb") as file:
        file.truncate(1 << 32)
    with pytest.raises(SetupError, match="larger than 1 MiB"):
        parsing.read(tmp_path / "big.scenario", MODES)


def test_a_round_closes_what_it_has_left_open():
    lines = "thread t1 virtual yield; agent:; GetPhase @temporary; SuspendThread t1; CreateRawMonitor"
    closing = [it.function for it in instructions(f"{lines}; RawMonitorEnter mine") if not it.step]
    assert closing == ["RawMonitorExit", "DestroyRawMonitor", "ResumeThread", "DisposeEnvironment"]


@pytest.mark.parametrize(
    ("lines", "wrong", "permitted"),
    [
        ("thread t1 virtual yield; agent:; GetFrameCount t1", "THREAD_NOT_ALIVE", "NONE"),
        ("thread t1 virtual short-lived yield; agent:; GetFrameCount t1", "INTERNAL", "THREAD_NOT_ALIVE"),
        ("thread t1 virtual ended; agent:; GetFrameCount t1", "NONE", "THREAD_NOT_ALIVE"),
        ("thread t1 virtual yield; agent:; PopFrame t1", "NONE", "THREAD_NOT_SUSPENDED"),
        ("thread t1 virtual yield; agent:; SuspendThread t1", "THREAD_SUSPENDED", "NONE"),
        (
            "thread t1 virtual yield; agent:; SuspendThread t1; agent:; SuspendThread t1",
            "INTERNAL",
            "THREAD_SUSPENDED",
        ),
        ("thread t1 virtual yield; in t1:; SetLocalInt self work", "THREAD_NOT_SUSPENDED", "OPAQUE_FRAME"),
        ("thread t1 platform yield; in t1:; SetLocalInt self work", "OPAQUE_FRAME", "NONE"),
    ],
)
def test_which_errors_apply(lines, wrong, permitted):
    wrong_errors = instructions(lines)[0].wrong_errors
    assert (wrong in wrong_errors, permitted in wrong_errors) == (True, False)


def test_a_step_needs_the_capabilities_of_its_helpers_too():
    (instruction,) = instructions("thread t1 platform yield; in t1:; check owned self")
    assert {name for _, name in instruction.needs} == {
        "can_get_owned_monitor_info",
        "can_get_owned_monitor_stack_depth_info",
    }


@pytest.mark.parametrize(
    ("listed", "seen", "covers"),
    [
        ("crash at f < g < h", "crash at f < g < other", True),
        ("crash at f < g < h", "crash at other < g < h", False),
        ("crash at generated code after PopFrame", "crash at generated code after PopFrame, SetTag", True),
        ("crash at generated code after PopFrame", "crash at generated code after SetTag", False),
        ("crash at an unnamed function after PopFrame", "crash at f < g", False),
        ("crash at libjvm.so < f after PopFrame", "crash at libjvm.so < f after SetTag", False),
        ("hang in A after B", "hang in A, C after B, D", True),
        ("hang in A after B", "hang in A after D", False),
        ("hang in A after B", "hang of the program after B", False),
        ("violation of r: F: it comes after all", "violation of r: F: it comes after all", True),
        ("violation of r: the workload: wrong after A", "violation of r: the workload: wrong after B", False),
        ("violation of r: F: wrong (virtual)", "violation of r: F: wrong (platform)", False),
    ],
)
def test_what_a_listed_signature_stands_for(listed, seen, covers):
    assert (str(Signature.parse(listed)), Signature.parse(listed).covers(Signature.parse(seen))) == (
        listed,
        covers,
    )


def test_steering_skips_what_keeps_crashing_and_relents_if_it_does_not(generated):
    crash, steering = Signature.parse("crash at f < g"), Steering()
    steering.avoid(crash, frozenset(["PopFrame"]))
    scenarios = [program.scenario for program in generated]
    popping = [it for it in scenarios if any(step.name == "PopFrame" for step in it.steps)]
    assert not any(steering.skips(it) for it in scenarios if it not in popping)
    for scenario in popping[:10]:
        steering.learn(scenario, [crash])
    assert sum(map(steering.skips, popping)) > 0.8 * len(popping)
    for scenario in popping * 3:
        steering.learn(scenario, [])
    assert sum(map(steering.skips, popping)) < 0.15 * len(popping)
