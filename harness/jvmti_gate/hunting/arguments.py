"""From the words of a step to the operands of its call, by the kinds that the model gives the parameters."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence

from jvmti_gate.errors import unknown
from jvmti_gate.hunting.draft import Draft, IllegalStep
from jvmti_gate.hunting.stances import Stance
from jvmti_gate.suite import spec
from jvmti_gate.suite.spec import Function, Parameter

# For each word: the guards that pick the value, and its operand. A kind whose one word is "" takes none.
Ways = Mapping[str, tuple[str, str]]

THREAD_KINDS = ("THREAD", "THREAD_OR_SELF", "THREAD_OR_ALL", "GROUP")
LIST_KINDS = ("THREADS", "SPARED_THREADS")
TYPE_LETTERS = {"Object": "L", "Int": "I", "Long": "J", "Float": "F", "Double": "D", "Void": "V"}


def _only(operand: str, guards: str = "") -> Ways:
    return {"": (guards, operand)}


def _literally(*words: object) -> Ways:
    return {str(word): ("", str(word)) for word in words}


def _constants(prefix: str, *words: str) -> Ways:
    return {word: ("", prefix + word.upper()) for word in words}


def _picked(operand: str, guards: Mapping[str, str], then: str = "") -> Ways:
    return {word: (f"{first}; {then}", operand) for word, first in guards.items()}


_CLASSES = {"work": "pick_work_class", "fresh": "pick_fresh_class", "any": "pick_any_class"}
_CLASSES_OR_EVENTS = _CLASSES | {"event": "pick_event_class"}
_OBJECTS = _picked(
    "r->object", {"new": "pick_new_object", "lock": 'pick_lock "LOCK"', "event": "pick_event_object"}
)
_NONE = {"none": ("", "NULL")}

WAYS: dict[str, Ways] = {
    "NEW_THREAD": _only("r->thread", "pick_new_thread"),
    "PRIORITY": _only("5"),
    "RESULTS": _only("r->results"),
    "DEPTH": {
        **_picked(
            "r->depth", {"top": "pick_frame 0", "any": "pick_any_frame", "work": 'pick_named_frame "outer"'}
        ),
        **_literally(0, 1, 4),
    },
    "START_DEPTH": _literally(0, 1, -1, -2),
    "FRAME_LIMIT": _literally(100, 3, 1, 0),
    "FRAME_BUFFER": _only("r->frames"),
    "OBJECT": {**_OBJECTS, **_picked("r->klass", {"class": "pick_work_class", "fresh": "pick_fresh_class"})},
    "OBJECT_OR_NULL": {**_NONE, **_OBJECTS, "class": ("pick_work_class", "r->klass")},
    "THROWABLE": _only("r->object", "pick_stop"),
    "CLASS": _picked("r->klass", _CLASSES_OR_EVENTS),
    "CLASS_OR_NULL": {**_NONE, **_picked("r->klass", _CLASSES)},
    "CLASSES": _picked("&r->klass", _CLASSES_OR_EVENTS, "is_modifiable"),
    "DEFINITIONS": {
        "work": ('pick_work_class; make_definition "WORK_FILE"', "&r->definition"),
        "fresh": ('pick_fresh_class; make_definition "FRESH_FILE"', "&r->definition"),
    },
    "LOADER": {"boot": ("", "NULL"), **_picked("r->object", _CLASSES, "pick_loader")},
    "METHOD": {
        "outer": ('pick_work_class; pick_method "outer(IJFDLjava/lang/Object;)J"', "r->method"),
        "next": ('pick_work_class; pick_method "next(I)V"', "r->method"),
        **_picked("r->method", _CLASSES, "pick_any_method"),
        **_picked("r->method", {"event": "pick_event_method", "same": "has_method"}),
    },
    "LOCATION": {
        "start": ("has_code", "0"),
        **_picked("r->location", {"line": "has_code; pick_line", "same": "has_code"}),
    },
    "FIELD": {
        "edition": ('pick_work_class; pick_field "edition"', "r->field"),
        **_picked("r->field", _CLASSES, "pick_any_field"),
        "same": ("has_field", "r->field"),
    },
    "PACKAGE": _only('"java.lang"'),
    "PACKAGE_PATH": _only('"java/lang"'),
    "SERVICE": _only("r->service", "pick_service"),
    "PROVIDER": _only("r->provider"),
    "JAR": _only('"hunt.jar"', "make_jar"),
    "TAG": _literally(1, 0),
    "TAGS": _only("&walk_tag"),
    "HEAP_FILTER": {
        "all": ("", "0"),
        "tagged": ("", "JVMTI_HEAP_FILTER_UNTAGGED"),
        "untagged": ("", "JVMTI_HEAP_FILTER_TAGGED"),
    },
    "OBJECT_FILTER": _constants("JVMTI_HEAP_OBJECT_", "either", "tagged", "untagged"),
    "HEAP_CALLBACKS": _only("&heap_callbacks"),
    "EVENT": {name: ("", event.constant) for name, event in spec.EVENTS.items()},
    "CODE_EVENT": {
        name: ("", spec.EVENTS[name].constant) for name in ("CompiledMethodLoad", "DynamicCodeGenerated")
    },
    "EVENT_MODE": _constants("JVMTI_", "enable", "disable"),
    "EVENT_CALLBACKS": {"all": ("", "&callbacks"), **_NONE},
    "CALLBACKS_SIZE": _only("sizeof(callbacks)"),
    "EXTENSION_EVENT": _only("r->extension", "pick_extension_event"),
    "EXTENSION_CALLBACK": {"set": ("", "ignore_event"), **_NONE},
    "CAPABILITIES": {name: ("", f"ONLY({name})") for name in spec.CAPABILITIES},
    "JNI_TABLE": _only("r->memory", "copy_jni_table"),
    "RAW_MONITOR": {"shared": ("", "shared_monitor"), "mine": ("", "r->monitor")},
    "MILLIS": _only("1"),
    "SIZE": _literally(1024, 64, 0),
    "MEMORY": _only("r->memory", "make_memory"),
    "TEXT": _only('"$$hunt$$"'),
    "TEXTS": _only("prefixes"),
    "PROPERTY": _only('"java.vm.name"'),
    "ERROR": _only("JVMTI_ERROR_INTERRUPT"),
    "VERBOSE_FLAG": _constants("JVMTI_VERBOSE_", "other", "class", "gc", "jni"),
    "BOOLEAN": {"on": ("", "1"), "off": ("", "0")},
    "OPAQUE": _only("NULL"),
    "OUT_RAW_MONITOR": _only("&r->monitor"),
}
_CALLBACKS = {
    "jvmtiStartFunction": "do_nothing",
    "jvmtiHeapObjectCallback": "on_old_object",
    "jvmtiHeapRootCallback": "on_old_root",
    "jvmtiStackReferenceCallback": "on_old_stack_root",
    "jvmtiObjectReferenceCallback": "on_old_reference",
}
_FREEING = {
    "GetThreadInfo": "free_name 0",
    "GetThreadGroupInfo": "free_name 1",
    "GetObjectMonitorUsage": "free_usage",
    "GetLocalVariableTable": "free_variables",
    "GetSystemProperties": "free_properties",
    "GetExtensionFunctions": "free_extension_functions",
    "GetExtensionEvents": "free_extension_events",
}
_FREEING_INPUTS = {"DEFINITIONS": "free_definition", "JNI_TABLE": "free_memory"}
# What an event must have for the word "event" to stand for its argument.
_OF_EVENT = {"pick_event_class": "CLASS", "pick_event_method": "METHOD", "pick_event_object": "OBJECT"}


def worded(function: Function) -> list[Parameter]:
    """The parameters that a step gives a word for. The word of a field names its class too."""
    kinds = [parameter.kind for parameter in function.parameters]
    return [
        parameter
        for parameter in function.parameters
        if parameter.kind in (*THREAD_KINDS, *LIST_KINDS)
        or (len(WAYS.get(parameter.kind, ())) > 1 and not (parameter.kind == "CLASS" and "FIELD" in kinds))
    ]


def usage(name: str, kinds: Sequence[str]) -> str:
    return " ".join([name, *(kind.removesuffix("_ptr").upper() for kind in kinds)])


def one_of(what: str, word: str, known: Collection[str]) -> str:
    if word not in known:
        listing = f" (there are {', '.join(known)})" if len(known) < 12 else ""
        raise IllegalStep(unknown(what, word, known) + listing)
    return word


def lower(draft: Draft, function: Function, list_threads: Callable[[Draft, str], None]) -> list[str]:
    """Add the guards and the actions of a call to its draft, and give its operands."""
    asked = worded(function)
    draft.require(
        len(draft.step.arguments) == len(asked),
        f"write it as '{usage(function.name, [it.name for it in asked])}'",
    )
    words = dict(zip(asked, draft.step.arguments, strict=True))
    operands: list[str] = []
    for parameter in function.parameters:
        word, kind = words.get(parameter, ""), parameter.kind
        if kind in LIST_KINDS:
            list_threads(draft, word)
            operands[-1:] = ["r->listed", "r->list"]
        elif kind.startswith("OUT") and kind not in WAYS:
            operands.append(_output(draft, function, kind, sum("r->out[" in it for it in operands)))
        else:
            operands.append(_input(draft, function, parameter, word))
    return operands


def _output(draft: Draft, function: Function, kind: str, index: int) -> str:
    if kind == "OUT_NESTED":
        draft.act(_FREEING[function.name])
    elif kind in ("OUT_MEMORY", "OUT_REFERENCES"):
        draft.act(f"free_output {index}")
    return f"(void*)&r->out[{index}]"


def _input(draft: Draft, function: Function, parameter: Parameter, word: str) -> str:
    kind = parameter.kind
    if kind in THREAD_KINDS:
        return _thread(draft, kind, word)
    if kind == "LENGTH":
        return "2" if parameter.name == "prefix_count" else "1"
    if kind == "CALLBACK":
        return _CALLBACKS[parameter.type]
    if kind == "MODULE":
        draft.guard("pick_modules" if parameter.name == "module" else "")
        return "r->object" if parameter.name == "module" else "r->other"
    if kind == "CLASS" and not word:
        return "r->klass"
    if kind == "SLOT":
        return _slot(draft, function)
    if kind == "VALUE":
        draft.guard("pick_new_object" if parameter.type == "jobject" else "")
        return "r->object" if parameter.type == "jobject" else "7"
    guards, operand = WAYS[kind][one_of(parameter.name, word, WAYS[kind])]
    if word == "event":
        _require_in_event(draft, _OF_EVENT[guards.partition(";")[0]])
    if kind == "DEPTH" and guards:
        draft.require_still()
    if kind == "START_DEPTH" and word != "0":
        is_deep = draft.target and draft.target.life == "lasting" and not draft.may_end
        draft.require(is_deep, "only a lasting thread that moves is sure to have that many frames")
        draft.guard("has_lapped")
    if kind in _FREEING_INPUTS:
        draft.act(_FREEING_INPUTS[kind])
    draft.guard(guards)
    return operand


def _thread(draft: Draft, kind: str, word: str) -> str:
    if kind == "THREAD_OR_ALL" and word == "all":
        return "NULL"
    draft.require(word != "null" or kind == "THREAD_OR_SELF", "NULL does not stand for the caller here")
    draft.pick_thread(word)
    draft.guard("pick_group" if kind == "GROUP" else "")
    return "r->object" if kind == "GROUP" else "NULL" if word == "null" else "r->thread"


def type_letter(function: Function) -> str:
    return TYPE_LETTERS[re.findall("[A-Z][a-z]+", function.name)[-1]]


def _slot(draft: Draft, function: Function) -> str:
    if draft.stance in (Stance.FREE, Stance.LIFELESS):
        return "0"  # The VM must refuse the thread, whatever the slot.
    draft.require(not draft.step.arguments[1].isdecimal(), "a local needs the frame top, any or work")
    letter = type_letter(function)
    if function.name.startswith("Set"):
        draft.guard(f"is_in_work; pick_local '{letter}' \"free\"; count_write")
    else:
        draft.guard(f"pick_local '{letter}' \"\"")
    return "r->slot"


def _require_in_event(draft: Draft, kind: str) -> None:
    event = spec.EVENTS.get(draft.actor.subject) if draft.actor.place == "on" else None
    has_it = event and any(
        parameter.kind.startswith(kind) and parameter.kind != "CLASS_FILE" for parameter in event.parameters
    )
    draft.require(has_it, f"'event' needs a callback that is given a {kind.lower()}")
