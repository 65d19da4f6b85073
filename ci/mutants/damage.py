"""Small ways to make a value wrong, by its C type."""

from collections.abc import Iterator
from typing import NamedTuple

# A list or a stack of this length, or this many events, is a corner that few tests reach.
MANY = 1000


class Damage(NamedTuple):
    """The C `statement` does it where the C `guard` holds. The name of a corner ends the `name`."""

    name: str
    guard: str
    statement: str

    def within(self, prefix: str, guard: str) -> "Damage":
        return Damage(prefix + self.name, " && ".join(filter(None, [guard, self.guard])), self.statement)

    def only(self, corner: str, guard: str) -> "Damage":
        return self.within("", guard)._replace(name=f"{self.name}@{corner}")


LEAK = Damage("leaks@error", "", "truth.Allocate(env, 8, &(unsigned char *){NULL});")
_REFERENCES = ("jobject", "jclass", "jthread", "jthreadGroup", "void *")
_NUMBERS = ("jint", "jlong", "jfloat", "jdouble", "jvmtiError", "jvmtiPhase")
# Of each struct, the fields whose values the specification settles. A list names its count in brackets.
_FIELDS = {
    "jvmtiThreadInfo": (
        "char *name; jint priority; jboolean is_daemon; jobject thread_group; jobject context_class_loader"
    ),
    "jvmtiThreadGroupInfo": "jobject parent; char *name; jint max_priority; jboolean is_daemon",
    "jvmtiMonitorUsage": (
        "jthread owner; jint entry_count; jthread waiters[waiter_count];"
        " jthread notify_waiters[notify_waiter_count]"
    ),
    "jvmtiMonitorStackDepthInfo": "jobject monitor; jint stack_depth",
    "jvmtiFrameInfo": "jmethodID method; jlocation location",
    "jvmtiStackInfo": "jthread thread; jint state; jvmtiFrameInfo frame_buffer[frame_count]",
    "jvmtiLineNumberEntry": "jlocation start_location; jint line_number",
    "jvmtiLocalVariableEntry": (
        "jlocation start_location; jint length; char *name; char *signature; char *generic_signature;"
        " jint slot"
    ),
    "jvmtiTimerInfo": "jvmtiTimerKind kind",
    "jvmtiCapabilities": "jboolean can_suspend; jboolean can_get_bytecodes",
}
_NEVER_EMPTY = ("frame_buffer",)


def to_value(place: str, type_: str) -> Iterator[Damage]:
    """`place` is a C expression that can be assigned to."""
    if type_ in _NUMBERS:
        yield Damage("plus-one", "", f"{place} += 1;")
    elif type_ == "jlocation":
        yield (moved := Damage("plus-one", f"{place} >= 0", f"{place} += 1;"))
        yield moved.only("far", f"{place} > INT16_MAX")
    elif type_ == "jboolean":
        yield Damage("negated", "", f"{place} = !{place};")
    elif type_ in _REFERENCES:
        yield Damage("null", place, f"{place} = NULL;")
    elif type_ in ("jmethodID", "jfieldID"):
        yield Damage("stale", f"earlier_id({place})", f"{place} = earlier_id({place});")
    elif type_ in ("char *", "const char *"):
        text = f"{place} = copy_of({place})" if type_.startswith("const") else place
        yield Damage("misspelt", f"{place} && *{place}", f"misspell({text});")
        yield Damage("mangled@foreign", f"is_foreign({place})", f"mangle({text});")
    elif type_ in ("char", "unsigned char", "jvalue"):
        yield Damage("flipped", "", f"{place}{'.i' * (type_ == 'jvalue')} ^= 1;")
    elif type_ in ("jvmtiTimerKind", "jvmtiJlocationFormat"):
        yield Damage("unknown", "", f"{place} = 99;")
    for field in filter(None, _FIELDS.get(type_, "").split("; ")):
        yield from _to_field(place, field)


def _to_field(struct: str, declaration: str) -> Iterator[Damage]:
    words, _, count = declaration.rstrip("]").partition("[")
    type_, _, name = words.replace("*", "* ").rpartition(" ")
    place = f"{struct}.{name}"
    if count:
        found = [*to_list(place, f"{struct}.{count}", type_), shortened_if_long(f"{struct}.{count}")]
        found += [] if name in _NEVER_EMPTY else [allocated_if_empty(place, f"{struct}.{count}")]
    else:
        found = list(to_value(place, type_))
    return (each.within(f"{name}/", "") for each in found)


def to_list(place: str, count: str, element_type: str, is_count_given: bool = False) -> Iterator[Damage]:
    """To its length, unless the caller has given that, and to its last element."""
    if not is_count_given:
        yield Damage("shortened", f"{count} > 0", f"{count} -= 1;")
    for each in to_value(f"({place})[{count} - 1]", element_type):
        yield each.within("last/", f"{count} > 0")


def written_past(pointer: str) -> Damage:
    """As a VM would that takes a jboolean for an int."""
    return Damage("overrun", "", f"{pointer}[1] = 0;")


def shortened_if_long(count: str) -> Damage:
    return Damage("shortened@long", f"{count} > {MANY}", f"{count} = {MANY};")


def allocated_if_empty(place: str, count: str) -> Damage:
    return Damage("not-null@empty", f"{count} == 0", f"truth.Allocate(env, 1, (unsigned char **)&{place});")
