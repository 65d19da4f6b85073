"""The steps that are no single call: "check" puts an oracle to work, and "do" calls JNI or Java."""

from collections.abc import Callable
from typing import NamedTuple

from jvmti_gate.hunting import arguments, workloads
from jvmti_gate.hunting.draft import Draft
from jvmti_gate.hunting.scenario import MAIN, TEMPORARY, Step, Target
from jvmti_gate.hunting.stances import Stance
from jvmti_gate.suite import spec

# The events that "check events" can count, each with the workload that raises it once in each of its steps.
COUNTED = {
    **dict.fromkeys(("MethodEntry", "MethodExit", "SingleStep", "Breakpoint", "Exception"), "probe"),
    **dict.fromkeys(("ExceptionCatch", "FieldAccess", "FieldModification"), "probe"),
    **dict.fromkeys(("MonitorWait", "MonitorWaited"), "wait"),
}
SCOPES = {
    "thread": "FOR_THREAD",
    "all": "FOR_ALL",
    "thread-of-both": "LEFT_FOR_THREAD",
    "all-of-both": "LEFT_FOR_ALL",
}
_PICK_PROBE = 'pick_work_class; pick_method "probe()V"'
_PICK_OUTER = 'pick_named_frame "outer"'
_CHANGING_CLASSES = ("RedefineClasses", "RetransformClasses", "check redefinition", "do change-class")


class Composite(NamedTuple):
    """`words` say what follows its name. If the first is "thread", that is picked before `lower` runs."""

    lower: Callable[[Draft], None]
    words: tuple[str, ...] = ("thread",)


def lower(draft: Draft) -> None:
    step = draft.step
    composite = COMPOSITES[step.name]
    usage = arguments.usage(step.name, composite.words)
    draft.require(len(step.arguments) == len(composite.words), f"write it as '{usage}'")
    takes_environment = step.name in ("check events", "check frame-pop", "check tags")
    draft.require(takes_environment or step.environment == MAIN, "it works in the main environment")
    if composite.words[:1] == ("thread",):
        draft.require(step.arguments[0] != "null", "write 'self' for the caller")
        draft.pick_thread(step.arguments[0])
    composite.lower(draft)


def _of_still(action: str, guards: str = "") -> Composite:
    def lower(draft: Draft) -> None:
        draft.require_still()
        draft.guard(guards)
        draft.act(action)

    return Composite(lower)


def _lasting(draft: Draft, *lives: str) -> Target:
    target = draft.target
    is_fit = target and target.life in lives and not draft.stances.may_end(target)
    draft.require(is_fit, f"it needs a named thread that is {' or '.join(lives)}, and is never stopped")
    assert target
    return target


def _alone(draft: Draft, cause: str, conflicts: Callable[[Step], bool]) -> None:
    draft.require(not draft.stances.others(draft.step, conflicts), cause)


def _rest_of(draft: Draft) -> workloads.Rest | None:
    """How the picked thread rests, if nothing wakes it."""
    target = draft.target
    if not target or draft.stance == Stance.SELF:
        return None
    waking = ("InterruptThread", "check interrupt")
    is_woken = draft.stances.others(draft.step, lambda it: it.name in waking and target.name in it.arguments)
    return None if is_woken else workloads.RESTS.get(target.workload)


def _state(draft: Draft) -> None:
    target = draft.target
    draft.guard("read_state")
    draft.act("check_state_bits")
    if target and draft.stance == Stance.LIFELESS:
        draft.act("check_life " + ("0" if target.life == "new" else "STATE(TERMINATED)"))
    elif not draft.may_end:
        draft.act("check_life STATE(ALIVE)")
    elif target and target.kind == "carrier":
        draft.act("check_started")
    if draft.stance == Stance.FREE or (draft.stance == Stance.HELD and not draft.may_end):
        draft.act(f"check_suspended {draft.stance == Stance.HELD:d}")
    if (rest := _rest_of(draft)) and rest.reason:
        timeout = "WAITING_WITH_TIMEOUT" if rest.is_timed else "WAITING_INDEFINITELY"
        draft.act(f"check_wait STATE({rest.reason}) STATE({timeout})")


def _listed(draft: Draft) -> None:
    target = draft.target
    if not target or target.kind != "virtual":
        target = _lasting(draft, "lasting", "resting")
    draft.act(f"check_listed {target.kind == 'platform':d}")


def _interrupt(draft: Draft) -> None:
    draft.require(
        draft.stance == Stance.HELD and draft.actor.place != "on", "this actor must have suspended it"
    )
    _lasting(draft, "lasting")
    clearing = ("RawMonitorWait", "do park", "do load")
    _alone(draft, "another step may clear the status", lambda it: it.name in clearing)
    _of_still("check_interrupt", "pick_frame 0; is_in_work").lower(draft)


def _stands_still(draft: Draft) -> None:
    draft.require(draft.stance == Stance.HELD, "this actor must have suspended it")
    _of_still("check_stands_still").lower(draft)


def _trace(draft: Draft) -> None:
    _lasting(draft, "lasting")
    draft.guard("has_lapped")
    draft.act("check_trace")


def _roots(draft: Draft) -> None:
    _lasting(draft, "lasting", "resting")
    _alone(draft, "another step gives the thread a tag", lambda it: it.name == draft.step.name)
    _alone(draft, "another step changes method ids", lambda it: it.name in _CHANGING_CLASSES)
    _of_still("check_roots", 'pick_work_class; pick_method "outer(IJFDLjava/lang/Object;)J"').lower(draft)


def _owner(draft: Draft) -> None:
    draft.require(
        draft.target and draft.target.kind == "platform", "only a platform thread shows as an owner"
    )
    _of_still("check_owner", 'pick_lock "LOCK"').lower(draft)


def _contended(draft: Draft) -> None:
    rest = _rest_of(draft)
    draft.require(rest, "it needs a resting thread that nothing wakes")
    assert rest and draft.target
    draft.guard("read_state")
    draft.act(f'check_contended "{rest.lock}"')
    if rest.lock and draft.target.kind == "platform":
        draft.guard(f'pick_lock "{rest.lock}"')
        draft.act("check_waiter")


def _jni_monitor(draft: Draft) -> None:
    draft.guard("pick_self; pick_new_object")
    draft.act("check_jni_monitor")


def _rewrite(draft: Draft) -> None:
    """A thread that is suspended in a callback may still finish the write that it has begun."""
    writers = draft.stances.in_other_actors(
        draft.number, lambda it: it.family in ("SetLocal", draft.step.name)
    )
    draft.require(not writers, "another actor writes locals")
    _of_still("check_rewrite", _PICK_OUTER).lower(draft)


def _mark(draft: Draft) -> None:
    _of_still("write_mark", f"is_target; {_PICK_OUTER}").lower(draft)
    draft.attend("lap", "", "pick_lapper", "check_mark")


def _storage(draft: Draft) -> None:
    _lasting(draft, "lasting", "resting")
    draft.require(draft.actor.place != "on", "a callback may run on several threads at once")
    writers = draft.stances.in_other_actors(draft.number, lambda it: it.name == draft.step.name)
    draft.require(not writers, "another actor writes the storage")
    _alone(draft, "another step writes the storage", lambda it: it.name == "SetThreadLocalStorage")
    draft.act("check_storage")


def _tags(draft: Draft) -> None:
    draft.guard("pick_new_object")
    draft.act("check_tags")


def _awaits_laps(draft: Draft) -> Target:
    draft.require(draft.actor.place == "agent", "only an agent thread can wait for the laps of another")
    draft.may_wait()
    return _lasting(draft, "lasting")


def _redefinition(draft: Draft) -> None:
    _awaits_laps(draft)
    _alone(draft, "another step changes the class", lambda it: it.name in _CHANGING_CLASSES)
    draft.guard('pick_work_class; make_definition "WORK_FILE"')
    draft.act("check_redefinition")
    draft.attend("lap", "", "pick_lapper", "note_edition")


def _place(draft: Draft) -> None:
    draft.require(draft.actor.place == "on", "it belongs in a callback")
    draft.pick_thread("self")
    _of_still("check_place").lower(draft)


def _owns_event(draft: Draft, event: str, shared_with: str) -> None:
    """Nothing else may switch the event in this environment, but for the same check in the same actor."""
    step = draft.step
    draft.require(step.environment != TEMPORARY, "the events would outlast the environment")

    def switches(it: Step) -> bool:
        is_own = it.name == "SetEventCallbacks" or (
            it.name == "SetEventNotificationMode" and event in it.arguments
        )
        return is_own and it.environment == step.environment

    _alone(draft, f"another step switches {event}", switches)
    rivals = draft.stances.in_other_actors(
        draft.number, lambda it: it.name == step.name and shared_with in ("", *it.arguments)
    )
    draft.require(not rivals, "another actor has the same check")
    for capability in spec.EVENTS[event].capabilities:
        draft.need(capability)


def _events(draft: Draft) -> None:
    _, event, scope = draft.step.arguments
    workload = COUNTED[arguments.one_of("event to count", event, COUNTED)]
    draft.require(_awaits_laps(draft).workload == workload, f"its workload must be '{workload}'")
    _owns_event(draft, event, shared_with=event)
    _alone(
        draft, "the event is counted twice", lambda it: it.name == draft.step.name and event in it.arguments
    )
    # A VM switches all events globally in one way, but each for a single thread in its own.
    draft.instruction.title += " for all" if scope.startswith("all") else f" {event}"
    if event == "Breakpoint":
        _alone(draft, "another step clears it", lambda it: it.name in ("ClearBreakpoint", *_CHANGING_CLASSES))
        draft.guard(f"{_PICK_PROBE}; place_breakpoint")
    elif event.startswith("Field"):
        _alone(draft, "another step clears the watch", lambda it: it.name == f"Clear{event}Watch")
        draft.guard(f'pick_work_class; pick_field "watched"; watch_{event.removeprefix("Field").lower()}')
    constant = spec.EVENTS[event].constant
    draft.act(f"check_events {constant} {SCOPES[arguments.one_of('scope', scope, SCOPES)]}")
    subject = _PICK_PROBE if workload == "probe" else 'pick_lock "LOCK"'
    draft.attend("on", event, f"is_own_event; pick_self; is_target; {subject}", "count_event")
    draft.attend("lap", "", "pick_lapper", "note_event_counts")


def _frame_pop(draft: Draft) -> None:
    _owns_event(draft, "FramePop", shared_with="")
    step, raw = draft.step, ("NotifyFramePop", "ClearAllFramePops")
    _alone(
        draft,
        "another step requests frame pops",
        lambda it: it.name in raw or (it.name == step.name and it.environment != step.environment),
    )
    _of_still("request_frame_pop", f"is_target; {_PICK_OUTER}").lower(draft)
    draft.attend("on", "FramePop", "pick_self; is_target", "check_frame_pop")
    draft.attend("lap", "", "pick_lapper", "check_no_pop_is_due")


def _java(method: str, is_pure: bool) -> Composite:
    def lower(draft: Draft) -> None:
        draft.keeps_own_frames()
        if not is_pure:
            draft.may_wait()
        draft.act(f'call_java "{method}"')

    return Composite(lower, ())


def _touch(draft: Draft) -> None:
    draft.keeps_own_frames()
    draft.act("touch_field")


def _change_class(draft: Draft) -> None:
    draft.require(draft.actor.subject == "ClassFileLoadHook", "it belongs under 'on ClassFileLoadHook:'")
    _alone(draft, "a hook sets the new bytes once", lambda it: it.name == draft.step.name)
    draft.guard("is_own_event")
    draft.act("change_class_file")


def changes_classes(step: Step) -> bool:
    return step.name in _CHANGING_CLASSES


COMPOSITES = {
    "check state": Composite(_state),
    "check listed": Composite(_listed),
    "check interrupt": Composite(_interrupt),
    "check stack": _of_still("check_stack"),
    "check window": _of_still("check_window 0"),
    "check bottom": _of_still("check_window 1"),
    "check stack-list": _of_still("check_stack_list"),
    "check still": Composite(_stands_still),
    "check trace": Composite(_trace),
    "check roots": Composite(_roots),
    "check owned": _of_still("check_owned"),
    "check owner": Composite(_owner),
    "check contended": Composite(_contended),
    "check jni-monitor": Composite(_jni_monitor, ()),
    "check locals": _of_still("check_locals", _PICK_OUTER),
    "check rewrite": Composite(_rewrite),
    "check write": Composite(_mark),
    "check storage": Composite(_storage),
    "check tags": Composite(_tags, ()),
    "check redefinition": Composite(_redefinition),
    "check place": Composite(_place, ()),
    "check events": Composite(_events, ("thread", "event", "scope")),
    "check frame-pop": Composite(_frame_pop),
    **{f"do {it}": _java(f"do{it.title()}", is_pure=True) for it in ("call", "throw", "allocate", "lock")},
    **{f"do {it}": _java(f"do{it.title()}", is_pure=False) for it in ("yield", "park", "load")},
    "do touch": Composite(_touch, ()),
    "do pause": Composite(lambda draft: draft.act("pause_briefly"), ()),
    "do change-class": Composite(_change_class, ()),
}
