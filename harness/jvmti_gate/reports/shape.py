"""Whether JSON that was read has the shape that the records' types declare."""

from functools import cache
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints, is_typeddict


def flaw_in(value: Any, declared: Any) -> str:
    """The place and the nature of the first flaw; empty if there is none."""
    if declared is type(value):
        return ""
    if is_typeddict(declared):
        return _flaw_in_record(value, declared)
    origin, parts = get_origin(declared), get_args(declared)
    if origin is UnionType:
        return "" if value is None else flaw_in(value, parts[0])
    if origin is not type(value):
        return f" must be of type {(origin or declared).__name__}"
    for key, item in value.items() if origin is dict else enumerate(value):
        if flaw := flaw_in(item, parts[-1]):
            return f"[{key!r}]{flaw}"
    return ""


def _flaw_in_record(value: Any, declared: Any) -> str:
    if not isinstance(value, dict):
        return " must be an object"
    for key, kind in _fields(declared).items():
        if key in value:
            if flaw := flaw_in(value[key], kind):
                return f".{key}{flaw}"
        elif key in declared.__required_keys__:
            return f".{key} is missing"
    return ""


@cache
def _fields(declared: type) -> dict[str, Any]:
    return get_type_hints(declared)
