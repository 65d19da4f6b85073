"""The model of the interface, read from the very tables in model/ that the C is compiled from."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from jvmti_gate import layout

URL = "https://docs.oracle.com/en/java/javase/25/docs/specs/jvmti.html"
# The newest version whose text the rules follow. Those that hold in it hold for every later VM too.
NEWEST_VERSION = 28


class Parameter(NamedTuple):
    """`kind` is one of kinds.def."""

    type: str
    name: str
    kind: str

    @property
    def declaration(self) -> str:
        return f"{self.type}{'' if self.type.endswith('*') else ' '}{self.name}"


@dataclass(frozen=True)
class Function:
    """`is_safe` if heap and collection callbacks may call it. `errors` lack JVMTI_ERROR_."""

    name: str
    is_live: bool
    is_safe: bool
    since: int
    capabilities: tuple[str, ...]
    errors: tuple[str, ...]
    parameters: tuple[Parameter, ...]


@dataclass(frozen=True)
class Event:
    """The callback of one that `is_restricted` may use no JNI, and only the functions that are safe."""

    name: str
    constant: str
    is_global_only: bool
    is_restricted: bool
    capabilities: tuple[str, ...]
    parameters: tuple[Parameter, ...]


def _entries(table: str) -> Iterator[str]:
    """What stands between the parentheses of each entry. The lines that continue one are indented."""
    text = (layout.MODEL / table).read_text(encoding="utf-8")
    return (" ".join(entry.split()) for entry in re.findall(r"^[A-Z]+\((.*(?:\n .*)*)\)$", text, re.M))


def _items(name: str, entry: str) -> list[str]:
    return re.findall(rf"\b(?:{name})\(([^)]*)\)", entry)


def _parameters(entry: str) -> tuple[Parameter, ...]:
    return tuple(Parameter(*item.split(", ")) for item in _items("ARG|PTR", entry))


def _function(entry: str) -> Function:
    _, name, phases, safety, _ = entry.split(", ", 4)
    return Function(
        name,
        is_live="LIVE" in phases or phases == "ANY_PHASE",
        is_safe=safety == "SAFE",
        since=int(next(iter(_items("SINCE", entry)), 0)),
        capabilities=tuple(_items("CAN", entry)),
        errors=tuple(re.findall(r"\w+", _items("ERRORS", entry)[0])),
        parameters=_parameters(entry),
    )


def _event(entry: str) -> Event:
    constant, name, _, control, _, calls, _ = entry.split(", ", 6)
    capabilities = tuple(_items("CAN", entry))
    return Event(
        name, constant, control == "GLOBAL_ONLY", calls == "SAFE_CALLS", capabilities, _parameters(entry)
    )


FUNCTIONS = {function.name: function for function in map(_function, _entries("functions.def"))}
EVENTS = {event.name: event for event in map(_event, _entries("events.def"))}
FUNCTIONS_AND_EVENTS = frozenset([*FUNCTIONS, *EVENTS])
CAPABILITIES = tuple(_entries("capabilities.def"))
_CLASSES_OF_ERRORS = dict(entry.split(", ") for entry in _entries("errors.def"))
ERRORS = tuple(_CLASSES_OF_ERRORS)
# Those that a VM need not detect.
OPTIONAL_ERRORS = frozenset(it for it, kind in _CLASSES_OF_ERRORS.items() if kind != "REQUIRED") - {"NONE"}
