"""What a target can do. cases/hunt/HuntWork.java has the code, and gives each its number."""

import re
from functools import cache
from typing import NamedTuple

from jvmti_gate import layout
from jvmti_gate.files import read_text


class Rest(NamedTuple):
    """How a thread rests for good: its reason for waiting, if any, and the field of the monitor involved."""

    reason: str
    is_timed: bool = False
    lock: str = ""


MOVING = (
    *("compute", "yield", "park", "sleep", "wait", "contend", "lock"),
    *("throw", "allocate", "reflect", "load", "probe"),
)
RESTS = {
    "parked": Rest("PARKED"),
    "timed-parked": Rest("PARKED", is_timed=True),
    "sleeping": Rest("SLEEPING", is_timed=True),
    "waiting": Rest("IN_OBJECT_WAIT", lock="REST"),
    "timed-waiting": Rest("IN_OBJECT_WAIT", is_timed=True, lock="REST"),
    "blocked": Rest("", lock="HELD"),
}
LIFELESS = ("new", "ended")
WRAPPERS = ("deep", "locking", "pinned", "busy")
WORKLOADS = (*MOVING, *RESTS, *LIFELESS)
# These leave their carrier on every VM, unless a wrapper pins them.
UNMOUNTING = ("yield", "park", "sleep", "load", "probe", "parked", "timed-parked", "sleeping", *LIFELESS)
CASE_LINE = re.compile(r"^ +case (\d+):.*// ([\w-]+)\n", re.MULTILINE)


@cache
def numbers() -> dict[str, int]:
    source = read_text(layout.shipped().fixture_sources / "hunt" / "HuntWork.java")
    return {name: int(number) for number, name in CASE_LINE.findall(source)}
