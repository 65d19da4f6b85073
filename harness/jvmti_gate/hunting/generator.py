"""Random scenarios. Each takes a few *moves* and hammers on them, which meets a rare pair of operations far
sooner than drawing from everything would.

The moves need not be careful: what lowering refuses is dropped.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from jvmti_gate.hunting import arguments, checks, lowering, workloads
from jvmti_gate.hunting.program import Program
from jvmti_gate.hunting.scenario import MAIN, MAX_ACTORS, MAX_STEPS, SECOND, TEMPORARY, Scenario, Step, Target
from jvmti_gate.hunting.sketch import Sketch
from jvmti_gate.hunting.terrain import Terrain
from jvmti_gate.suite import spec
from jvmti_gate.suite.ids import PLAIN

Move = Callable[[Sketch], None]

# The mock's clock hardly moves during a call, so its scenarios are bounded by their rounds.
_MOCK_ROUNDS = 150
_TYPES = ("Int", "Long", "Float", "Double", "Object")
_ON_THREADS = [
    name
    for name, function in lowering.FUNCTIONS.items()
    if any(it.kind in ("THREAD", "THREAD_OR_SELF", "GROUP") for it in function.parameters)
]
_STACKS = (
    "GetStackTrace",
    "GetFrameCount",
    "GetFrameLocation",
    "GetThreadListStackTraces",
    "GetAllStackTraces",
)
_MONITORS = (
    "GetOwnedMonitorInfo",
    "GetOwnedMonitorStackDepthInfo",
    "GetCurrentContendedMonitor",
    "GetObjectMonitorUsage",
)
_WALKS = [name for name in lowering.FUNCTIONS if name.startswith(("Iterate", "Follow"))]
_ON_CODE = [
    name
    for name, function in lowering.FUNCTIONS.items()
    if name.startswith(("Get", "Is"))
    and any(it.kind in ("CLASS", "METHOD", "LOADER") for it in function.parameters)
]
_RAW_MONITORS = [name for name in lowering.FUNCTIONS if "RawMonitor" in name]
# Capabilities that change how a VM runs code, even if they are never used.
_LOADED = (
    *(
        "can_access_local_variables",
        "can_pop_frame",
        "can_generate_breakpoint_events",
        "can_redefine_classes",
    ),
    *("can_generate_exception_events", "can_generate_single_step_events", "can_support_virtual_threads"),
    *("can_get_owned_monitor_info", "can_maintain_original_method_order", "can_generate_method_exit_events"),
)


def generate(seed: int, number: int, terrain: Terrain, variant: int = 0) -> Program:
    """The same arguments give the same scenario. A variant has one move more, in other conditions."""
    for attempt in range(100):
        sketch = Sketch(Random(f"{seed} {number} {attempt}"), terrain.has_virtual_threads)
        for _ in range(sketch.random.choice((1, 1, 2, 2, 3))):
            sketch.add_target()
        if any(it.kind == "virtual" for it in sketch.targets) and sketch.chance(0.15):
            sketch.add_target("compute", "carrier")
        _make_moves(sketch, sketch.random.choice((1, 2, 2, 3, 3, 4, 5)))
        if variant:
            sketch.random.seed(f"{seed} {number} variant {variant}")
            _make_moves(sketch, 1)
        program = lowering.legal_part(_finish(sketch, terrain))
        if 0 < len(program.scenario.steps) <= MAX_STEPS and len(program.scenario.actors) <= MAX_ACTORS:
            return program
    raise AssertionError("the generator makes no legal step")


def _make_moves(sketch: Sketch, count: int) -> None:
    for move in sketch.random.choices(list(_MOVES), list(_MOVES.values()), k=count):
        for _ in range(sketch.random.choice((1, 1, 2, 3))):
            move(sketch)


def _finish(sketch: Sketch, terrain: Terrain) -> Scenario:
    random = sketch.random
    mode = random.choices(
        terrain.modes,
        [4 if it.name == PLAIN else 2 if it.name == "compiled" else 0.7 for it in terrain.modes],
    )[0]
    # A condition that the suite's support library would set up is here a part of the scenario.
    if "collecting" in mode.conditions:
        sketch.target("load")
        sketch.agent().items += [Step("do allocate")] * 4 + [Step("ForceGarbageCollection")] * sketch.chance(
            0.5
        )
    if "shared" in mode.conditions:
        _switch_events(sketch, SECOND)
        sketch.agent().items.append(Step("SetTag", ("lock", "1"), SECOND))
    tunings = (random.choice(group) for group in terrain.tunings if group and sketch.chance(0.45))
    options = tuple(word for tuning in tunings if terrain.suits(mode, tuning) for word in tuning)
    return Scenario(
        tuple(sketch.targets),
        tuple(part.actor() for part in sketch.parts if part.items),
        seed=random.randrange(1, 1 << 30),
        rounds=_MOCK_ROUNDS if terrain.family == "mock" else Scenario.rounds,
        mode=mode.name,
        carriers=sum(map(_keeps_carrier, sketch.targets)) + random.choice((1, 1, 2)),
        options={terrain.family: options} if options else {},
        capabilities=tuple(it for it in _LOADED if sketch.chance(0.06)),
    )


def _keeps_carrier(target: Target) -> bool:
    is_pinned = "pinned" in target.plan or "locking" in target.plan
    return target.kind == "virtual" and (is_pinned or target.workload not in workloads.UNMOUNTING)


def _step(sketch: Sketch, name: str, thread: str = "", environment: str = MAIN, **given: str) -> Step:
    """With random words, but for the thread and for those `given` by their kinds."""
    if name in checks.COMPOSITES:
        return Step(
            name, (thread or sketch.target().name,)[: len(checks.COMPOSITES[name].words)], environment
        )
    words = []
    for kind in (parameter.kind for parameter in arguments.worded(spec.FUNCTIONS[name])):
        if kind in arguments.LIST_KINDS:
            listed = sketch.random.sample(sketch.targets, sketch.random.randint(1, len(sketch.targets)))
            words.append(",".join(it.name for it in listed))
        elif kind in arguments.THREAD_KINDS:
            word = thread or sketch.random.choices((sketch.target().name, "self", "any"), (8, 1, 1))[0]
            words.append(
                "null" if word == "self" and kind == "THREAD_OR_SELF" and sketch.chance(0.5) else word
            )
        else:
            ways = [
                it for it in arguments.WAYS[kind] if it != "same" and (it != "event" or sketch.chance(0.3))
            ]
            words.append(given.get(kind) or sketch.random.choice(ways))
        if words[-1] == "fresh":
            sketch.target("load")
    return Step(name, tuple(words), environment)


def _on_still(names: Sequence[str], needs_own_code: bool = False) -> Move:
    def move(sketch: Sketch) -> None:
        steps, thread = sketch.still(needs_own_code)
        for name in sketch.random.sample(names, min(len(names), sketch.random.randint(1, 3))):
            depth = sketch.random.choice(("top", "any", "work", "work"))
            steps.append(_step(sketch, name, thread, DEPTH=depth))

    return move


def _anywhere(names: Sequence[str], most: int = 2) -> Move:
    def move(sketch: Sketch) -> None:
        steps = sketch.anywhere()
        for name in sketch.random.choices(names, k=sketch.random.randint(1, most)):
            environment = SECOND if sketch.chance(0.1) else MAIN
            steps.append(_step(sketch, name, environment=environment, DEPTH=sketch.random.choice("014")))

    return move


def _force_return(sketch: Sketch) -> None:
    steps, thread = sketch.still(needs_own_code=True)
    kinds = sketch.random.sample(("Void", "Void", "Long", "Long", *_TYPES), 1 if thread == "self" else 3)
    if set(kinds) - {"Void", "Long"}:
        sketch.target("compute")
    steps.extend(_step(sketch, f"ForceEarlyReturn{kind}", thread) for kind in kinds)


def _suspend(sketch: Sketch) -> None:
    sketch.hold(sketch.target())


def _suspend_as_rival(sketch: Sketch) -> None:
    """Several actors at one thread, none of which can rely on its state."""
    name = sketch.random.choice(
        ("SuspendThread", "SuspendThread", "SuspendThreadList", "SuspendAllVirtualThreads")
    )
    step = _step(sketch, name, sketch.target().name)
    if name == "SuspendThreadList" and sketch.chance(0.2):
        step = replace(step, arguments=(f"{step.arguments[0]},self",))
    elif name == "SuspendAllVirtualThreads" and sketch.chance(0.6):
        step = replace(step, arguments=("none",))
    sketch.any_part().items += [step] * sketch.random.choice((1, 1, 2))
    if sketch.chance(0.3):
        resume = sketch.random.choice(
            (_step(sketch, "ResumeThread", sketch.target().name), Step("ResumeAllVirtualThreads", ("none",)))
        )
        sketch.any_part().items.append(resume)


def _ask_the_unsuspended(sketch: Sketch) -> None:
    name = sketch.random.choice(
        [it for it in _ON_THREADS if "THREAD_NOT_SUSPENDED" in spec.FUNCTIONS[it].errors]
    )
    sketch.any_part().items.append(_step(sketch, name, sketch.target().name, DEPTH="0"))


def _switch_events(sketch: Sketch, environment: str = "") -> None:
    event = sketch.event() if sketch.chance(0.9) else sketch.random.choice(list(spec.EVENTS))
    environment = environment or sketch.random.choices((MAIN, SECOND, TEMPORARY), (7, 1.5, 1.5))[0]
    sketch.provoke(event, MAIN if environment == TEMPORARY else environment)
    enable = Step("SetEventNotificationMode", ("enable", event, sketch.scope(event, 0.5)), environment)
    if environment != TEMPORARY and sketch.chance(0.25):
        sketch.setup.items.append(enable)
        return
    steps = sketch.anywhere()
    steps.extend([enable, *[Step("do pause")] * sketch.chance(0.6)])
    if environment != TEMPORARY or sketch.chance(0.4):
        disable = replace(enable, arguments=("disable", *enable.arguments[1:]))
        (steps if environment == TEMPORARY or sketch.chance(0.7) else sketch.anywhere()).append(disable)


def _set_and_clear(sketch: Sketch) -> None:
    event = sketch.random.choice(("Breakpoint", "Breakpoint", "FieldAccess", "FieldModification"))
    what = event if event == "Breakpoint" else f"{event}Watch"
    environment = TEMPORARY if sketch.chance(0.15) else MAIN
    enabling = Step("SetEventNotificationMode", ("enable", event, "all"), environment)
    steps = sketch.anywhere()
    (steps if environment == TEMPORARY else sketch.setup.items).append(enabling)
    step = _step(sketch, f"Set{what}", environment=environment)
    clearing = Step(f"Clear{what}", ("same",) * len(step.arguments), environment)
    steps.extend([step, *[Step("do pause")] * sketch.chance(0.5), *[clearing] * sketch.chance(0.8)])


def _request_frame_pops(sketch: Sketch) -> None:
    if sketch.chance(0.8):
        sketch.setup.items.append(Step("SetEventNotificationMode", ("enable", "FramePop", "all")))
    _on_still(("NotifyFramePop", "NotifyFramePop", "NotifyFramePop", "ClearAllFramePops"))(sketch)


def _replace_classes(sketch: Sketch) -> None:
    name = sketch.random.choice(("RedefineClasses", "RedefineClasses", "RetransformClasses"))
    word = sketch.random.choices(("work", "fresh", "any"), (6, 2, name == "RetransformClasses"))[0]
    sketch.anywhere().append(_step(sketch, name, DEFINITIONS=word, CLASSES=word))
    change = Step("do change-class")
    if (
        name == "RetransformClasses"
        and sketch.chance(0.7)
        and change not in (hook := sketch.callback("ClassFileLoadHook")).items
    ):
        hook.items.append(change)


def _work_in_callback(sketch: Sketch) -> None:
    names = [name for name in checks.COMPOSITES if name.startswith("do ")]
    sketch.callback().items.extend(Step(name) for name in sketch.random.sample(names, 2))


def _ask_in_callback(sketch: Sketch) -> None:
    steps = sketch.callback().items
    for name in sketch.random.choices([*_ON_CODE, *_MONITORS, *_STACKS, "SetTag", "GetObjectHashCode"], k=3):
        steps.append(_step(sketch, name, "self", METHOD="event", CLASS="event", OBJECT="event"))


def _use_raw_monitors(sketch: Sketch) -> None:
    monitor = sketch.random.choice(("shared", "mine"))
    inner = sketch.random.sample(
        ("RawMonitorWait", "RawMonitorNotify", "RawMonitorNotifyAll", "RawMonitorEnter"), 2
    )
    steps = [Step(name, (monitor,)) for name in ("RawMonitorEnter", *inner, "RawMonitorExit")]
    if monitor == "mine":
        steps = [Step("CreateRawMonitor"), *steps, Step("DestroyRawMonitor", (monitor,))]
    for _ in range(2):
        sketch.any_part().items += steps


def _come_and_go(sketch: Sketch) -> None:
    """Capabilities and environments."""
    steps, capability = sketch.anywhere(), (sketch.random.choice(spec.CAPABILITIES),)
    steps.append(Step("AddCapabilities", capability, TEMPORARY if sketch.chance(0.8) else MAIN))
    for name in sketch.random.sample(
        ("SetTag", "SetThreadLocalStorage", "GetPotentialCapabilities", *_WALKS[:1]), 2
    ):
        steps.append(_step(sketch, name, environment=TEMPORARY))
    if sketch.chance(0.6):
        steps.append(Step("RelinquishCapabilities", capability, TEMPORARY))
    if sketch.chance(0.5):
        steps.append(Step("DisposeEnvironment", (), TEMPORARY))


def _check_resting(sketch: Sketch) -> None:
    target = sketch.target(*(workloads.LIFELESS if sketch.chance(0.3) else workloads.RESTS))
    steps = sketch.hold(target).steps if sketch.chance(0.4) else sketch.any_part().items
    steps.extend(Step(name, (target.name,)) for name in ("check state", "check contended"))


def _check_events(sketch: Sketch) -> None:
    event = sketch.random.choice(list(checks.COUNTED))
    words = (sketch.target(checks.COUNTED[event]).name, event, sketch.random.choice(list(checks.SCOPES)))
    sketch.agent().items.append(Step("check events", words, SECOND if sketch.chance(0.3) else MAIN))


def _check_frame_pops(sketch: Sketch) -> None:
    if sketch.chance(0.3):
        sketch.setup.items.append(Step("SetEventNotificationMode", ("enable", "FramePop", "all"), SECOND))
    _on_still(("check frame-pop",))(sketch)


def _check_in_callback(sketch: Sketch) -> None:
    sketch.callback().items.append(Step("check place"))


def _check_redefinition(sketch: Sketch) -> None:
    sketch.agent().items.append(Step("check redefinition", (sketch.moving_target().name,)))


# With their weights. The functions that change a running thread have had by far the most bugs.
_MOVES: dict[Move, float] = {
    _on_still([*(f"GetLocal{it}" for it in _TYPES), "GetLocalInstance"]): 4,
    _on_still([f"SetLocal{it}" for it in _TYPES]): 6,
    _on_still(["PopFrame"], needs_own_code=True): 5,
    _on_still(["StopThread"], needs_own_code=True): 4,
    _force_return: 5,
    _request_frame_pops: 4,
    _on_still([*_STACKS[:3], *_MONITORS[:3]]): 3,
    _suspend: 4,
    _suspend_as_rival: 4,
    _ask_the_unsuspended: 2,
    _switch_events: 10,
    _set_and_clear: 4,
    _replace_classes: 6,
    _work_in_callback: 4,
    _ask_in_callback: 2,
    _use_raw_monitors: 1,
    _come_and_go: 2,
    _anywhere(_STACKS): 4,
    _anywhere(_MONITORS): 3,
    _anywhere(_ON_THREADS, 3): 3,
    _anywhere(["InterruptThread"], 1): 2,
    _anywhere([*_WALKS, "SetTag", "GetObjectsWithTags"]): 4,
    _anywhere(["ForceGarbageCollection", "do allocate"]): 3,
    _anywhere(_ON_CODE, 4): 2,
    _anywhere([name for name in lowering.FUNCTIONS if name not in _RAW_MONITORS], 6): 4,
    _on_still(
        ["check stack", "check window", "check bottom", "check stack-list", "check still", "check state"]
    ): 6,
    _on_still(["check locals", "check rewrite", "check write"]): 4,
    _on_still(["check owned", "check owned", "check owner", "check jni-monitor"]): 2.5,
    _on_still(["check roots", "check interrupt"]): 1.5,
    _anywhere(
        ["check state", "check state", "check trace", "check listed", "check storage", "check tags"]
    ): 4,
    _check_resting: 3,
    _check_events: 3,
    _check_frame_pops: 2.5,
    _check_in_callback: 1,
    _check_redefinition: 1,
}
