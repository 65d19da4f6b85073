"""The oracle of errors: which of them a legal call may give, in the situation that its step is sure of."""

from jvmti_gate.hunting.draft import Draft
from jvmti_gate.hunting.rules import ERROR_APPLIES, FRAME_IS_SERVED
from jvmti_gate.hunting.stances import Stance
from jvmti_gate.suite import spec
from jvmti_gate.suite.spec import Function

_ALWAYS = {"NONE", "OUT_OF_MEMORY", "ACCESS_DENIED"}
# Whether one of these applies depends on the VM, or on what the other actors have done.
_WHERE_LISTED = {
    *("DUPLICATE", "NOT_FOUND", "ABSENT_INFORMATION", "NATIVE_METHOD", "CLASS_NOT_PREPARED", "INTERRUPT"),
    *("NOT_AVAILABLE", "UNSUPPORTED_OPERATION", "UNMODIFIABLE_MODULE", "CLASS_LOADER_UNSUPPORTED"),
    *("OPAQUE_FRAME", "THREAD_SUSPENDED", "THREAD_NOT_SUSPENDED", "THREAD_NOT_ALIVE", "NO_MORE_FRAMES"),
}


def wrong_errors(draft: Draft, function: Function) -> dict[str, str]:
    """Each error that the call must not give, NONE among them, with the rule that it would break."""
    listed, stance = set(function.errors), draft.stance
    permitted = _ALWAYS | (listed & _WHERE_LISTED)
    if refusal := _required_refusal(draft, function):
        # Where several errors apply, a VM may give any of them.
        others = (
            listed if stance in (Stance.FREE, Stance.LIFELESS) and "Thread" not in function.name else set()
        )
        return _all_but(permitted | others) | {"NONE": refusal}
    if not draft.may_end:
        permitted.discard("THREAD_NOT_ALIVE")
    if draft.is_still and not (draft.may_end and stance == Stance.HELD):
        permitted.discard("THREAD_NOT_SUSPENDED")
    if stance == Stance.FREE:
        permitted.discard("THREAD_SUSPENDED")
    if "r->depth" in draft.instruction.call:
        permitted.discard("NO_MORE_FRAMES")
    is_work = "work" in draft.step.arguments[1:2]
    if is_work and "OPAQUE_FRAME" in permitted and _must_serve_frame(draft, function):
        return _all_but(permitted) | {"OPAQUE_FRAME": FRAME_IS_SERVED.id}
    if draft.step.arguments[:1] == ("any",) and function.name == "RetransformClasses":
        # A class of the library that was never linked may well refer to one that is not there.
        permitted |= listed
    return _all_but(permitted)


def _all_but(permitted: set[str]) -> dict[str, str]:
    return {error: ERROR_APPLIES.id for error in (*spec.ERRORS, "") if error not in permitted}


def _must_serve_frame(draft: Draft, function: Function) -> bool:
    """A frame that is already returning is too far gone for a request for its FramePop."""
    is_platform = draft.target is not None and draft.target.kind == "platform"
    return function.name.startswith("GetLocal") or (function.name.startswith("SetLocal") and is_platform)


def _required_refusal(draft: Draft, function: Function) -> str:
    """The rule by which the call cannot succeed; empty if it can."""
    name, stance = function.name, draft.stance
    if stance == Stance.LIFELESS and "THREAD_NOT_ALIVE" in function.errors:
        return "thread-not-alive"
    if stance == Stance.HELD and name == "SuspendThread":
        return "suspend-twice-is-refused"
    if stance != Stance.FREE or "THREAD_NOT_SUSPENDED" not in function.errors:
        return ""
    by_name = {"ResumeThread": "resume-needs-suspension", "StopThread": "stop-needs-suspension"}
    return by_name.get(name, "frame-access-needs-suspension")
