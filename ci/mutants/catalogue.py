"""Every mutant: one small bug in one function or event, derived from the model of the interface."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import damage
from damage import MANY, Damage

from jvmti_gate.suite import spec
from jvmti_gate.suite.spec import Event, Function, Parameter

When = Literal["before", "after", "failed"]


@dataclass(frozen=True)
class Mutant:
    """It strikes before the VM's function or the agent's callback, or after that has succeeded or failed."""

    subject: Function | Event
    when: When
    damage: Damage

    @property
    def name(self) -> str:
        return f"{self.subject.name}/{self.damage.name}"


_THREADS = ("THREAD", "THREAD_OR_SELF", "THREAD_OR_ALL")
# What the VM makes of an argument, by its kind.
_MISREADINGS = {
    **dict.fromkeys(("DEPTH", "START_DEPTH", "SLOT"), Damage("plus-one", "", "$ += 1;")),
    **dict.fromkeys(("LENGTH", "FRAME_LIMIT", "PRIORITY"), Damage("minus-one", "$ > 1", "$ -= 1;")),
    **dict.fromkeys(
        ("THREAD_OR_SELF", "THREAD_OR_ALL", "CLASS_OR_NULL", "OBJECT_OR_NULL", "LOADER", "OPAQUE"),
        Damage("null", "$", "$ = NULL;"),
    ),
    **dict.fromkeys(("LOCATION", "HEAP_FILTER"), Damage("zero", "$ > 0", "$ = 0;")),
    "OBJECT_FILTER": Damage("either", "$ != JVMTI_HEAP_OBJECT_EITHER", "$ = JVMTI_HEAP_OBJECT_EITHER;"),
    "TAG": Damage("cut-to-32-bits", "$ != (jint)$", "$ = (jint)$;"),
    "EVENT_MODE": Damage("always-enabled", "$ == JVMTI_DISABLE", "$ = JVMTI_ENABLE;"),
}
# The condition of each corner, by the kind of the parameter that it looks at.
_CORNERS = {
    **dict.fromkeys(_THREADS, ("virtual", "is_virtual($)")),
    **dict.fromkeys(("DEPTH", "START_DEPTH"), ("deep", f"$ > {MANY}")),
    "SLOT": ("wide", "$ > UINT8_MAX"),
    "LOCATION": ("far", "$ > INT16_MAX"),
    "LENGTH": ("long-request", f"$ > {MANY}"),
}
# The specification leaves these values to the VM, so a small change is no bug.
_FREE = {
    *("nanos_ptr", "hash_code_ptr", "processor_count_ptr", "extensions", "extension_count_ptr", "mem_ptr"),
    *("function_table", "monitor_ptr:OUT_RAW_MONITOR", "reserved", "compile_info", "description"),
    *(
        "code_size",
        "map",
        "GetObjectSize:size_ptr",
        "DynamicCodeGenerated:name",
        "DynamicCodeGenerated:length",
    ),
}
# No call can get to these corners.
_IMPOSSIBLE = ("GetMethodLocation/start_location_ptr/plus-one@far", "GetErrorName/name_ptr/mangled@foreign")
_OFTEN_EMPTY = {
    *(
        "owned_monitors_ptr",
        "monitor_info_ptr",
        "groups_ptr:GetThreadGroupChildren",
        "methods_ptr",
        "fields_ptr",
    ),
    *("threads_ptr:GetThreadGroupChildren", "interfaces_ptr", "object_result_ptr", "tag_result_ptr"),
}
_NEVER_LONG = {"modules_ptr", "groups_ptr:GetTopThreadGroups", "property_ptr", "interfaces_ptr"}
_ALLOCATED = ("OUT_MEMORY", "OUT_REFERENCES", "OUT_NESTED")
# The errors that a call with good arguments can get.
_FAILURES = {"THREAD_NOT_ALIVE", "CLASS_NOT_PREPARED", "ABSENT_INFORMATION", "NATIVE_METHOD", "NOT_AVAILABLE"}
_RARE_EVENTS = {
    *("VMInit", "VMDeath", "VMStart", "DataDumpRequest", "ResourceExhausted", "CompiledMethodUnload"),
    *("GarbageCollectionStart", "GarbageCollectionFinish", "DynamicCodeGenerated", "CompiledMethodLoad"),
}


def mutants(version: int) -> list[Mutant]:
    """For a VM of that version of the specification."""
    functions = (it for it in spec.FUNCTIONS.values() if it.since <= version)
    found = [
        *(mutant for function in functions for mutant in _of_function(function)),
        *(mutant for event in spec.EVENTS.values() for mutant in _of_event(event)),
    ]
    return [mutant for mutant in found if mutant.name not in _IMPOSSIBLE]


def _is_among(names: set[str], subject: Function | Event, parameter: Parameter) -> bool:
    """A parameter's name may be narrowed down by its kind, or by its function or event."""
    own = {parameter.name, parameter.kind, subject.name}
    return any(parameter.name in words and own.issuperset(words) for words in (it.split(":") for it in names))


def _of_function(function: Function) -> Iterator[Mutant]:
    results = [
        it
        for it in function.parameters
        if it.kind.startswith("OUT") or it.kind in ("RESULTS", "FRAME_BUFFER")
    ]
    found = [
        Mutant(function, "after", each.within(f"{result.name}/", result.name))
        for result in results
        if not _is_among(_FREE, function, result)
        for each in _to_result(function, result)
    ]
    if not results:
        found.append(Mutant(function, "before", Damage("does-nothing", "", "return JVMTI_ERROR_NONE;")))
    for parameter in function.parameters:
        found += (Mutant(function, "before", each) for each in _to_argument(parameter))
    yield from found
    if _FAILURES.intersection(function.errors) and any(it.kind in _ALLOCATED for it in results):
        yield Mutant(function, "failed", damage.LEAK)
    yield from _in_corners(found[0], function.parameters) if found else ()


def _to_argument(parameter: Parameter) -> Iterator[Damage]:
    name = parameter.name
    if parameter.kind == "OUT_REFERENCE":
        yield Damage(f"{name}/unwritten", name, f"static jobject elsewhere; {name} = &elsewhere;")
    elif parameter.kind == "VALUE":
        yield from (each.within(f"{name}/", "") for each in damage.to_value(name, parameter.type))
    elif misreading := _MISREADINGS.get(parameter.kind):
        yield Damage(*(part.replace("$", name) for part in misreading)).within(f"{name}/", "")


def _to_result(function: Function, result: Parameter) -> Iterator[Damage]:
    type_ = result.type.removesuffix("*").strip()
    if result.kind in ("RESULTS", "FRAME_BUFFER"):
        yield from _to_buffer(function, result, type_)
    elif type_.endswith("*") and type_ not in ("char *", "void *"):
        yield from _to_list(function, result, f"*{result.name}", type_.removesuffix("*").strip())
    elif function.name == "GetFrameCount":
        yield from (*damage.to_value(f"*{result.name}", type_), damage.shortened_if_long(f"*{result.name}"))
    elif not (_is_count(result) and any(_count_of(function, it) == result for it in _lists_of(function))):
        yield from damage.to_value(f"(*{result.name})", type_)
        if type_ == "jboolean":
            yield damage.written_past(result.name)


def _is_count(parameter: Parameter) -> bool:
    return "count" in parameter.name and parameter.kind != "FRAME_LIMIT"


def _lists_of(function: Function) -> list[Parameter]:
    return [it for it in function.parameters if it.type.endswith("**") or it.kind == "FRAME_BUFFER"]


def _count_of(function: Function, result: Parameter) -> Parameter | None:
    """The nearest count before a list, or else the one after it."""
    at = function.parameters.index(result)
    return next(filter(_is_count, (*reversed(function.parameters[:at]), *function.parameters[at:])), None)


def _to_list(function: Function, result: Parameter, place: str, element_type: str) -> Iterator[Damage]:
    counter = _count_of(function, result)
    assert counter, function.name
    is_given = counter.kind == "LENGTH"
    count = counter.name if is_given else f"*{counter.name}"
    yield from damage.to_list(place, count, element_type, is_given)
    if not is_given and not _is_among(_NEVER_LONG, function, result):
        yield damage.shortened_if_long(count)
    if _is_among(_OFTEN_EMPTY, function, result):
        yield damage.allocated_if_empty(place, count)


def _to_buffer(function: Function, result: Parameter, element_type: str) -> Iterator[Damage]:
    yield from _to_list(function, result, result.name, element_type)
    room = next(it.name for it in function.parameters if it.kind in ("LENGTH", "FRAME_LIMIT"))
    yield Damage("overrun", f"{room} > 0", f"{result.name}[{room}] = *{result.name};")


def _in_corners(mutant: Mutant, parameters: Sequence[Parameter]) -> Iterator[Mutant]:
    for parameter in parameters:
        if parameter.kind in _CORNERS:
            corner, guard = _CORNERS[parameter.kind]
            yield Mutant(
                mutant.subject, mutant.when, mutant.damage.only(corner, guard.replace("$", parameter.name))
            )


def _of_event(event: Event) -> Iterator[Mutant]:
    lost = Mutant(event, "before", Damage("lost", "", "return;"))
    arguments = ", ".join(["env", *(it.name for it in event.parameters)])
    yield lost
    yield Mutant(event, "after", Damage("twice", "", f"callback({arguments});"))
    if event.name not in _RARE_EVENTS:
        yield Mutant(event, "before", lost.damage.only("late", f"count_one() > {MANY}"))
    # These events have no thread of the other kind.
    if not event.name.startswith(("VM", "Thread", "VirtualThread")) or event.name == "VMObjectAlloc":
        yield from _in_corners(lost, [it for it in event.parameters if it.kind in _THREADS])
    for parameter in event.parameters:
        if not (parameter.kind.startswith(("JNI", "OUT")) or _is_among(_FREE, event, parameter)):
            for each in damage.to_value(parameter.name, parameter.type.replace("const void", "void")):
                yield Mutant(event, "before", each.within(f"{parameter.name}/", ""))
