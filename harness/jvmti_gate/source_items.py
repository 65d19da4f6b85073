"""Splitting our C and Java into definitions, to find those that a piece of code needs.

This is no parser. It counts brackets, and relies on each definition ending at the end of a line.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

_COMMENT = r"//.*|/\*[\s\S]*?\*/"
_LITERAL = r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
_COMMENT_OR_LITERAL = re.compile(f"({_COMMENT})|{_LITERAL}")
_ATTRIBUTE = re.compile(r"__attribute__\(\(.*?\)\)|PRINTF_LIKE\(\d+\)|_Atomic\([^)]*\)|@\w+(\([^)]*\))?")
_BRACKETS = re.compile(r"\{[^{}]*\}")


@dataclass(frozen=True, eq=False)
class Item:
    """A definition, a declaration or a directive. `text` has the comments and blank lines above it."""

    text: str

    @cached_property
    def code(self) -> str:
        """Without comments, and with empty literals."""
        return blanked(self.text).strip()

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(re.findall(r"\w+", self.code))

    @cached_property
    def names(self) -> frozenset[str]:
        """What it defines or declares."""
        return frozenset(_names(self.code))

    @property
    def is_declaration(self) -> bool:
        """A prototype or an extern of C."""
        is_prototype = re.fullmatch(r"(?!typedef)[^{=#]*\);", self.code) is not None
        return is_prototype or self.code.startswith("extern ")


def blanked(text: str) -> str:
    """With the same lines, but no comments and nothing inside literals."""
    return _COMMENT_OR_LITERAL.sub(lambda it: "\n" * it[0].count("\n") if it[1] else '""', text)


def without_comments(text: str) -> str:
    """And without blank lines."""
    lines = _COMMENT_OR_LITERAL.sub(lambda it: "" if it[1] else it[0], text).splitlines()
    return "".join(f"{line.rstrip()}\n" for line in lines if line.strip())


def renamed(text: str, names: Mapping[str, str]) -> str:
    """But for the members of structs, and for what is in comments and literals."""
    token = re.compile(rf"{_COMMENT}|{_LITERAL}|(?:\.|->)?\w+")
    return token.sub(lambda it: names.get(it[0], it[0]), text)


def literals(text: str) -> set[str]:
    """The contents of its strings."""
    return {it[0][1:-1] for it in _COMMENT_OR_LITERAL.finditer(text) if it[0].startswith('"')}


def split(text: str) -> list[Item]:
    """The top level of a file, or the members in the body of a class. Joined, they are the text."""
    lines, codes = text.splitlines(keepends=True), [*blanked(text).splitlines(), ""]
    items, start, depth, first = [], 0, 0, ""
    for number, code in enumerate(map(str.strip, codes[: len(lines)])):
        first = first or code
        depth += sum(map(code.count, "({")) - sum(map(code.count, ")}"))
        if first.startswith("#"):
            has_ended = not code.endswith("\\")
        else:
            # A macro that stands for a whole definition has no semicolon, but a blank line after it.
            is_last = code.endswith(")") and not "".join(lines[number + 1 : number + 2]).strip()
            has_ended = depth == 0 and (code.endswith((";", "}")) or is_last)
        if has_ended:
            items.append(Item("".join(lines[start : number + 1])))
            start, depth, first = number + 1, 0, ""
    return items + ([Item("".join(lines[start:]))] if lines[start:] else [])


def _names(code: str) -> Iterator[str]:
    if code.startswith("#"):
        yield from re.findall(r"^#\s*define\s+(\w+)", code)
        return
    code = _ATTRIBUTE.sub("", code)
    head = code.partition("{")[0]
    if java_type := re.search(
        r"\b(?:class|interface|record)\s+(\w+)|\benum\s+(\w+)(?![^{]*\{[^;]*\};)", head
    ):
        yield java_type[1] or java_type[2]
        return
    if re.search(r"\benum\b", head):
        yield from re.findall(r"[{,]\s*(\w+)", code.rpartition("}")[0])
    if function := re.match(
        r"[^=({]*?(?:\(\s*(?:JNICALL\s*)?\*\s*(\w+)\)|(\w+)\s*\((?!\s*(?:JNICALL\s*)?\*))", code
    ):
        yield function[1] or function[2]
        return
    yield from re.findall(r"\bstruct\s+(\w+)\s*\{", head + "{")
    while (outer := _BRACKETS.sub(" ", code)) != code:
        code = outer
    code = re.sub(r"=(?:\([^()]*\)|[^,;])*|\[[^\]]*\]|<[^=;]*>", "", code)
    yield from (name for name in re.findall(r"(\w+)\s*[,;]", code) if name not in ("enum", "struct"))


class Index:
    """Items by the names that they define. A name may have several, as a function and its prototype."""

    def __init__(self, items: Iterable[Item]) -> None:
        self.items = list(items)
        self._by_name: dict[str, list[Item]] = defaultdict(list)
        for item in self.items:
            for name in item.names:
                self._by_name[name].append(item)

    def needed_by(self, words: Iterable[str]) -> Sequence[Item]:
        """The items that define these words, and all that those need, in their order."""
        needed: set[Item] = set()
        pending = list(words)
        while pending:
            word = pending.pop()
            # A macro may paste anything onto a word that ends so.
            if re.fullmatch(r"[A-Z]+_", word):
                pending += (name for name in self._by_name if name.startswith(word) and name != word)
            for item in self._by_name.get(word, ()):
                if item not in needed:
                    needed.add(item)
                    pending += item.words
        return [item for item in self.items if item in needed]
