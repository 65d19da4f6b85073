"""What the executor's helpers call, read from their source in agents/hunt/."""

import re
from dataclasses import dataclass
from functools import cache

from jvmti_gate import layout, source_items
from jvmti_gate.files import read_text

# The rest of the folder runs a program, which an export does in code of its own.
_SHARED_FILES = (
    *("round.h", "helpers.h", "round.c", "environments.c", "threads.c", "frames.c", "classes.c", "objects.c"),
    *("heap.c", "results.c", "check_states.c", "check_stacks.c", "check_monitors.c", "check_writes.c"),
    "check_events.c",
)


@dataclass(frozen=True)
class Calls:
    """The JVMTI functions that a helper may call: in the main environment, and in that of its instruction."""

    in_main: frozenset[str]
    in_own: frozenset[str]
    uses_jni: bool


@cache
def index() -> source_items.Index:
    folder = layout.shipped().agent_sources / "hunt"
    items = (item for name in _SHARED_FILES for item in source_items.split(read_text(folder / name)))
    return source_items.Index(item for item in items if not item.is_declaration)


@cache
def calls(helper: str) -> Calls:
    code = "\n".join(item.code for item in index().needed_by([helper]) if not item.code.startswith("#"))
    in_main, in_own = (frozenset(re.findall(rf"\b{macro}\(\s*(\w+)", code)) for macro in ("JVMTI", "ENV"))
    return Calls(in_main, in_own, uses_jni=re.search(r"\bJNI\(", code) is not None)
