"""The duties that particular functions put on an agent, and what keeps their effects harmless."""

from collections.abc import Callable

from jvmti_gate.hunting import arguments
from jvmti_gate.hunting.draft import Draft
from jvmti_gate.hunting.scenario import MAIN, TEMPORARY, family
from jvmti_gate.hunting.stances import BULK, SELF_WORDS, SUSPENSION, Stance
from jvmti_gate.suite import spec
from jvmti_gate.suite.spec import Function

# These call Java code of the class library, or load classes.
_MAY_WAIT = (
    *("AddModuleReads", "AddModuleExports", "AddModuleOpens", "AddModuleUses", "AddModuleProvides"),
    *("AddToSystemClassLoaderSearch", "GetThreadGroupChildren", "RunAgentThread"),
)
_REFUSED = (Stance.FREE, Stance.LIFELESS)
# From this version on, the locals of a running thread are refused.
_LOCALS_NEED_SUSPENSION = 20
# From this version on, a thread may pop its own frame.
_POP_OWN_FRAME = 13


def list_threads(draft: Draft, words: str) -> None:
    """The guards that build the list of a step."""
    name, course = draft.step.name, draft.course
    listed = [] if words == "none" and name in BULK else words.split(",")
    draft.require(len(set(listed)) == len(listed) <= 8, "a list names each thread once")
    draft.guard("begin_list")
    for word in listed:
        if name == "ResumeThreadList":
            draft.require(word in course.held, f"this actor has not suspended {word}")
            draft.guard(f"add_to_list_if_held {draft.index(draft.named(word))}")
            continue
        draft.require(word not in ("any", "null"), f"a list cannot have '{word}'")
        draft.pick_thread(word)
        if draft.instruction.guards[-1] == "is_held":
            draft.instruction.guards.pop()
        if name in BULK:
            target = draft.target
            is_valid = (
                target and target.kind == "virtual" and not draft.may_end and draft.stance != Stance.LIFELESS
            )
            draft.require(is_valid, "only a live virtual thread can be spared")
        elif name == "SuspendThreadList" and draft.stance == Stance.SELF:
            _suspend_self(draft)
        elif name == "SuspendThreadList":
            course.held.add(word)
        draft.guard("add_to_list")
    if name == "SuspendAllVirtualThreads" and draft.actor.place in ("in", "on"):
        draft.guard("spare_self_if_virtual")
    draft.stance = None


def keep(draft: Draft, function: Function) -> None:
    """After the arguments have been lowered."""
    if function.name in SUSPENSION:
        draft.require(draft.step.environment == MAIN, "only the main environment suspends and resumes")
        draft.require(draft.step.arguments != ("any",), "the VM's own threads are left to run")
    if function.name in _MAY_WAIT:
        draft.may_wait()
    if duty := _DUTIES.get(family(function.name)):
        duty(draft, function)
    elif any(parameter.kind == "RAW_MONITOR" for parameter in function.parameters):
        _use_raw_monitor(draft, function)


def _suspend_self(draft: Draft) -> None:
    draft.require(draft.actor.place in ("in", "on"), "nobody would resume this caller")
    draft.guard("is_target")
    draft.instruction.title += " self"


def _suspend(draft: Draft, _: Function) -> None:
    if draft.stance == Stance.SELF:
        _suspend_self(draft)
    else:
        draft.course.held.add(draft.step.arguments[0])
        draft.act("note_suspended")


def _resume(draft: Draft, _: Function) -> None:
    draft.require(draft.stance != Stance.SELF, "the caller is not suspended")
    word = draft.step.arguments[0]
    if word in draft.course.held and draft.stance != Stance.LIFELESS:
        draft.instruction.guards[1:] = ["is_held"]
    draft.course.held.discard(word)
    draft.act("note_resumed")


def _suspend_list(draft: Draft, _: Function) -> None:
    draft.act("note_list_suspended")


def _resume_list(draft: Draft, _: Function) -> None:
    draft.course.held -= set(draft.step.arguments[0].split(","))
    draft.act("note_list_resumed")


def _in_bulk(draft: Draft, function: Function) -> None:
    spared, course = draft.step.arguments[0].split(","), draft.course
    own = draft.actor.subject if draft.actor.place == "in" else ""
    suspends = function.name.startswith("Suspend")
    draft.require(suspends or not set(spared) & set(SELF_WORDS), "the caller is not suspended")
    for target in draft.stances.scenario.targets:
        if target.kind != "virtual" or target.name in (*spared, own):
            continue
        if not suspends and target.name in course.held:
            course.held.remove(target.name)
            draft.act(f"note_released {draft.index(target)}")
        elif suspends and target.life in ("lasting", "resting") and not draft.stances.may_end(target):
            course.held.add(target.name)
            draft.act(f"note_held {draft.index(target)}")
    course.has_suspended_all = suspends or (course.has_suspended_all and spared != ["none"])


def _use_frame(draft: Draft, function: Function) -> None:
    if draft.stance in _REFUSED:
        draft.require(
            draft.step.arguments[1:] in ((), ("0",)), "a thread that must be refused needs the depth 0"
        )
        draft.instruction.since = _LOCALS_NEED_SUSPENSION if "Local" in function.name else 0
    elif function.name == "GetLocalInstance":
        draft.require(not draft.step.arguments[1].isdecimal(), "a local needs the frame top, any or work")
        draft.guard("has_receiver")


def _reshape(draft: Draft, function: Function) -> None:
    is_stop, target = function.name == "StopThread", draft.target
    if draft.stance == Stance.LIFELESS or (
        draft.stance == Stance.FREE and (not is_stop or (target and target.kind == "virtual"))
    ):
        return
    draft.require_still()
    draft.require(not target or target.life in ("lasting", "short-lived"), "it is never in its own code")
    draft.require(
        draft.stance != Stance.SELF or draft.actor.place == "on", "the caller's top frame is native"
    )
    if function.name == "PopFrame" and draft.stance == Stance.SELF:
        draft.instruction.since = _POP_OWN_FRAME
    if function.name.startswith("ForceEarlyReturn"):
        draft.guard(f"returns '{arguments.type_letter(function)}'")
    draft.guard("may_reshape")
    draft.act("note_reshaped")
    draft.course.has_reshaped_itself = draft.stance == Stance.SELF


def _interrupt(draft: Draft, _: Function) -> None:
    draft.require(
        draft.target and draft.target.kind != "carrier", "only a target that expects it is interrupted"
    )
    draft.runs_library_code()


def _replace_classes(draft: Draft, _: Function) -> None:
    # A debugger redefines the user's classes while their threads are suspended. Nothing is left to load then.
    if draft.step.arguments == ("work",):
        draft.runs_library_code()
        draft.instruction.may_wait = True
    else:
        draft.may_wait()


def _switch_event(draft: Draft, _: Function) -> None:
    name, thread = draft.step.arguments[1:]
    event = spec.EVENTS[name]
    draft.require(thread == "all" or not event.is_global_only, f"{name} can only be switched for all")
    for capability in event.capabilities:
        draft.need(capability)


def _generate_events(draft: Draft, _: Function) -> None:
    for capability in spec.EVENTS[draft.step.arguments[0]].capabilities:
        draft.need(capability)


def _set_extension_callback(draft: Draft, _: Function) -> None:
    """Some VMs ask for it, for the events of virtual threads."""
    if any(target.kind == "virtual" for target in draft.stances.scenario.targets):
        draft.need("can_support_virtual_threads")


def _relinquish(draft: Draft, _: Function) -> None:
    """The specification does not say what becomes of something that needed the capability."""
    draft.require(draft.step.environment == TEMPORARY, "only the temporary environment gives capabilities up")
    draft.require(draft.step.arguments[0] not in draft.course.used_in_temporary, "it may still be in use")


def _dispose(draft: Draft, _: Function) -> None:
    draft.require(draft.step.environment == TEMPORARY, "only the temporary environment can be disposed")
    draft.course.has_temporary = False
    draft.course.used_in_temporary.clear()
    draft.act("forget_temporary")


def _create_raw_monitor(draft: Draft, _: Function) -> None:
    draft.require(not draft.course.has_monitor, "the round already has its monitor")
    draft.require(draft.step.environment != TEMPORARY, "the monitor must outlast its environment")
    draft.course.has_monitor = True


def _use_raw_monitor(draft: Draft, function: Function) -> None:
    course, monitor = draft.course, draft.step.arguments[0]
    draft.require(draft.step.environment != TEMPORARY, "the monitor must outlast its environment")
    draft.require(monitor == "shared" or course.has_monitor, "CreateRawMonitor must come first")
    if function.name == "DestroyRawMonitor":
        draft.require(
            monitor == "mine" and not course.entered, "only the round's own, free monitor is destroyed"
        )
        course.has_monitor = False
    elif function.name == "RawMonitorEnter":
        course.entered.append(monitor)
    else:
        draft.require(monitor in course.entered, "RawMonitorEnter must come first")
        if function.name == "RawMonitorExit":
            course.entered.remove(monitor)
    if monitor == "shared":
        draft.require(draft.actor.place != "on", "the owner of the monitor could wait for this callback")
        draft.may_wait()


_DUTIES: dict[str, Callable[[Draft, Function], None]] = {
    "SuspendThread": _suspend,
    "ResumeThread": _resume,
    "SuspendThreadList": _suspend_list,
    "ResumeThreadList": _resume_list,
    **dict.fromkeys(BULK, _in_bulk),
    **dict.fromkeys(("GetLocal", "SetLocal", "GetLocalInstance"), _use_frame),
    **dict.fromkeys(("PopFrame", "ForceEarlyReturn", "StopThread"), _reshape),
    "InterruptThread": _interrupt,
    **dict.fromkeys(("RedefineClasses", "RetransformClasses"), _replace_classes),
    "SetEventNotificationMode": _switch_event,
    "GenerateEvents": _generate_events,
    "SetExtensionEventCallback": _set_extension_callback,
    "RelinquishCapabilities": _relinquish,
    "DisposeEnvironment": _dispose,
    "CreateRawMonitor": _create_raw_monitor,
}
