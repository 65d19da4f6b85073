"""From a scenario to a program. This is the one place that decides whether a step is legal."""

from collections.abc import Iterator

from jvmti_gate.errors import unknown
from jvmti_gate.hunting import answers, arguments, checks, duties, helpers
from jvmti_gate.hunting.draft import Course, Draft, IllegalStep
from jvmti_gate.hunting.program import Instruction, Program, Routine
from jvmti_gate.hunting.scenario import MAIN, SECOND, TEMPORARY, Scenario, Step
from jvmti_gate.hunting.stances import SUSPENSION, Stance, Stances
from jvmti_gate.suite import spec

FUNCTIONS = {name: function for name, function in spec.FUNCTIONS.items() if function.is_live}
# The events that can come while a scenario plays.
TRIGGERS = [
    name
    for name in spec.EVENTS
    if name not in ("VMInit", "VMStart", "VMDeath", "DataDumpRequest", "ResourceExhausted")
]
# The specification makes it the VM's choice whether these work on its own threads.
_NOT_ON_EVERY_THREAD = ("GetCurrentThreadCpuTime", "GetCurrentThreadCpuTimerInfo")
# Of the oracle that judges every lap.
RESULT_TITLE = "the workload"
_ABOUT_CODE = ("METHOD", "CLASS", "OUT", "OUT_MEMORY", "OUT_REFERENCE", "OUT_NESTED")


def lower(scenario: Scenario) -> Program:
    stances = Stances(scenario)
    routines: list[Routine] = []
    attendants: dict[str, Routine] = {}
    refusals = {}
    for number, actor in enumerate(scenario.actors):
        course, instructions = Course(), []
        for at, step in enumerate(actor.steps):
            try:
                draft = _draft(stances, number, step, course.copy(), is_closing=False)
            except IllegalStep as refusal:
                refusals[number, at] = str(refusal)
                continue
            course = draft.course
            instructions.append(draft.instruction)
            attendants |= {str((it.subject, it.instructions[0].uses)): it for it in draft.attendants}
        for step in _closing_steps(course):
            instructions.append(_draft(stances, number, step, course, is_closing=True).instruction)
        is_trusted = stances.is_trusted(number) and any(step.name in SUSPENSION for step in actor.steps)
        routines.append(Routine(actor.place, actor.subject, instructions, is_trusted=is_trusted))
    steps = scenario.steps
    may_be_stopped = any(step.name == "StopThread" for step in steps)
    # The last of these clears what the others go by.
    for title, action in ((RESULT_TITLE, f"check_result {may_be_stopped:d}"), ("", "settle")):
        instruction = Instruction(title, guards=["pick_lapper"], actions=[action])
        attendants[action] = Routine("lap", "", [instruction], is_attendant=True)
    suspends = any(step.name in SUSPENSION for step in steps)
    # Attendants come first, so that no actor of the same event has changed the stack that they look at.
    return Program(
        scenario,
        [*attendants.values(), *routines],
        refusals,
        suspends,
        any(map(checks.changes_classes, steps)),
    )


def legal_part(scenario: Scenario) -> Program:
    """Of the scenario without its illegal steps. Dropping one can make another illegal."""
    while (program := lower(scenario)).refusals:
        scenario = scenario.without(set(program.refusals))
    return program


def _closing_steps(course: Course) -> Iterator[Step]:
    """What an actor has left open at the end of its round. Lowering each of these changes the course."""
    for monitor in reversed(course.entered.copy()):
        yield Step("RawMonitorExit", (monitor,))
    if course.has_monitor:
        yield Step("DestroyRawMonitor", ("mine",))
    if course.has_suspended_all:
        yield Step("ResumeAllVirtualThreads", ("none",))
    for target in sorted(course.held):
        yield Step("ResumeThread", (target,))
    if course.has_temporary:
        yield Step("DisposeEnvironment", (), TEMPORARY)


def _draft(stances: Stances, number: int, step: Step, course: Course, is_closing: bool) -> Draft:
    instruction = Instruction(step.family, None if is_closing else step)
    draft = Draft(stances, number, step, course, instruction)
    if not is_closing:
        draft.require(not course.has_reshaped_itself, "nothing follows a change of the caller's own frame")
        draft.require(not course.entered or "RawMonitor" in step.name, "a raw monitor is held meanwhile")
    if step.environment == TEMPORARY:
        course.has_temporary = True
        draft.guard("has_temporary" if is_closing else "use_temporary")
    elif step.environment == SECOND:
        draft.guard("use_second")
    if step.name in checks.COMPOSITES:
        checks.lower(draft)
    elif step.name in FUNCTIONS:
        _lower_call(draft, FUNCTIONS[step.name])
    elif step.name in spec.FUNCTIONS:
        raise IllegalStep("it cannot be called in the live phase")
    else:
        raise IllegalStep(unknown("step", step.name, [*FUNCTIONS, *checks.COMPOSITES]))
    _add_needs(draft)
    instruction.target_kind = draft.target.kind if draft.target and draft.stance else ""
    instruction.situations = tuple(_situations(draft))
    return draft


def _lower_call(draft: Draft, function: spec.Function) -> None:
    for capability in function.capabilities:
        draft.need(capability)
    operands = arguments.lower(draft, function, duties.list_threads)
    draft.instruction.call = " ".join([function.name, *operands])
    duties.keep(draft, function)
    draft.instruction.wrong_errors = answers.wrong_errors(draft, function)


def _add_needs(draft: Draft) -> None:
    """From the functions that the instruction's helpers call. Also holds a callback to what it may call."""
    instruction = draft.instruction
    used = [helpers.calls(use.partition(" ")[0]) for use in (*instruction.guards, *instruction.actions)]
    in_main = {name for calls in used for name in calls.in_main}
    in_own = {name for calls in used for name in calls.in_own}
    instruction.needs |= {(MAIN, it) for name in in_main for it in spec.FUNCTIONS[name].capabilities}
    for capability in sorted({it for name in in_own for it in spec.FUNCTIONS[name].capabilities}):
        draft.need(capability)
    called = [spec.FUNCTIONS[name] for name in (*in_main, *in_own, instruction.function) if name]
    instruction.since = max([instruction.since, *(function.since for function in called)])
    event = spec.EVENTS[draft.actor.subject] if draft.actor.place == "on" else None
    if event and event.name == "CompiledMethodLoad":
        is_fit = instruction.function.startswith(("Get", "Is")) and all(
            it.kind in _ABOUT_CODE for it in called[-1].parameters
        )
        draft.require(
            is_fit and draft.step.environment != TEMPORARY,
            "this callback only asks about methods and classes",
        )
    elif event and all(parameter.kind != "JNI" for parameter in event.parameters):
        draft.require(not any(calls.uses_jni for calls in used), "this callback has no JNI environment")
        draft.require(draft.step.environment != TEMPORARY, "this callback may not run on a Java thread")
        is_fit = all(it.is_safe and it.name not in _NOT_ON_EVERY_THREAD for it in called)
        draft.require(is_fit, "this callback may call only the functions that are safe on any thread")


def _situations(draft: Draft) -> Iterator[str]:
    """Who calls, and on what. `reach` has the whole list."""
    actor, target = draft.actor, draft.target
    home = draft.stances.scenario.target(actor.subject)
    yield (
        "in a callback"
        if actor.place == "on"
        else f"by a {home.kind} thread"
        if home
        else "by an agent thread"
    )
    if draft.stance == Stance.SELF:
        yield "on itself"
    elif target and draft.stance:
        if draft.stance == Stance.LIFELESS:
            yield f"{target.kind}, not alive"
        elif draft.stance == Stance.HELD:
            yield f"{target.kind}, suspended"
        else:
            yield f"{target.kind}, {'running' if target.life in ('lasting', 'carrier') else target.life}"
