"""Check ids: their prefixes, their modes, and the braces that stand for many of them."""

import re
from collections.abc import Iterator, Mapping, Sequence

from jvmti_gate.errors import unknown

PLAIN = "plain"
MAX_EXPANSION = 500_000
_MAX_DEPTH = 20
_TOKEN = re.compile(r"[{},]|[^{},]+")

Sets = Mapping[str, Sequence[str]]


def prefixes(check_id: str) -> Iterator[str]:
    """The id itself, then ever shorter runs of its segments, down to the empty prefix."""
    while check_id:
        yield check_id
        check_id = check_id.rpartition("/")[0]
    yield ""


def is_under(check_id: str, prefix: str) -> bool:
    return not prefix or check_id == prefix or check_id.startswith(prefix + "/")


def is_wanted(check_id: str, only: Sequence[str]) -> bool:
    """With no prefixes, every check is."""
    return not only or any(is_under(check_id, prefix) for prefix in only)


def in_mode(name: str, mode: str) -> str:
    """The id of a check or a launch in a mode."""
    return name if mode == PLAIN else f"{name}@{mode}"


def without_mode(name: str, mode: str) -> str:
    return name if mode == PLAIN else name.removesuffix(f"@{mode}")


def split_launch(name: str) -> tuple[str, str]:
    """A launch's name and its mode. Unlike a check's id, that name has no "@" of its own."""
    launch, _, mode = name.partition("@")
    return launch, mode or PLAIN


def as_typed(text: str) -> str:
    """An id from a command line, where it may have been pasted from a table or a baseline."""
    return text.strip().rstrip("/")


def expand(pattern: str, sets: Sets, depth: int = 0) -> list[str]:
    """The ids that a pattern stands for. Raises ValueError if it is malformed."""
    tokens = _TOKEN.findall(pattern)[::-1]
    ids = _sequence(tokens, sets, depth, stops="}")
    if tokens:
        raise ValueError("a '}' has no '{'")
    return ids


def _sequence(tokens: list[str], sets: Sets, depth: int, stops: str) -> list[str]:
    if depth > _MAX_DEPTH:
        raise ValueError(f"braces and sets nest more than {_MAX_DEPTH} deep; does a set name itself?")
    ids = [""]
    while tokens and tokens[-1] not in stops:
        token = tokens.pop()
        endings = _group(tokens, sets, depth + 1) if token == "{" else [token]
        _check_size(len(ids) * len(endings))
        ids = [start + ending for start in ids for ending in endings]
    return ids


def _group(tokens: list[str], sets: Sets, depth: int) -> list[str]:
    ids: list[str] = []
    while True:
        if len(tokens) > 1 and tokens[-1].startswith("$") and tokens[-2] in ",}":
            name = tokens.pop()[1:]
            if name not in sets:
                raise ValueError(unknown("set", name, sets))
            for member in sets[name]:
                ids += expand(member, sets, depth)
        else:
            ids += _sequence(tokens, sets, depth, stops=",}")
        _check_size(len(ids))
        if not tokens:
            raise ValueError("a '{' is never closed")
        if tokens.pop() == "}":
            return ids


def _check_size(count: int) -> None:
    if count > MAX_EXPANSION:
        raise ValueError(f"the braces expand to more than {MAX_EXPANSION:,} ids")
