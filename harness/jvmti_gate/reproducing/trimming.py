"""Cutting the support libraries down to the definitions that one case uses.

The C becomes one translation unit, since jtreg builds each native library from a single file.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from jvmti_gate import source_items
from jvmti_gate.files import read_text
from jvmti_gate.reproducing.sources import INCLUDE, Files, fixture_text
from jvmti_gate.source_items import Index, Item

HEADER, BODY = "support/library.h", "support/library.c"
_LEADING_DIRECTIVES = re.compile(r"(?:(?://.*|#include .*|#define _\w+_SOURCE.*|)\n)*")
_GUARD = re.compile(r"^#ifndef (\w+)\n#define \1\n([\s\S]*)^#endif\n", re.MULTILINE)
_FEATURE_MACRO = re.compile(r"^#(define _\w+_SOURCE|pragma once).*\n", re.MULTILINE)
_NATIVE = re.compile(r"NATIVE\([^,]+, (\w+)")


def trimmed(
    fixtures: Files, agent: Files, conditions: Collection[str]
) -> tuple[dict[str, str], dict[str, str]]:
    """The Java files by their names, and the C: the case's own file under its name, HEADER and BODY."""
    classes = {name: _JavaFile(fixture_text(path, conditions)) for name, path in fixtures.items()}
    (fixture, _), *library = classes.items()
    members = Index(member for _, file in library for member in file.members)
    own, header, body = _Unit(agent).parts()
    definitions = Index([*header, *body])
    java_words = {*Item(classes[fixture].text).words, *(word for _, file in library for word in file.roots)}
    c_words = set(Item(own).words).union(*(item.words for item in (*header, *body) if _is_root(item)))
    # Java keeps the C of its native methods, and C the Java that it names in its strings.
    while True:
        java = set(members.needed_by(java_words))
        natives = {f"_{name}" for it in java if re.search(r"\bnative\b", it.code) for name in it.names}
        serving = [
            it for it in body if (found := _NATIVE.match(it.code)) and found[1].endswith(tuple(natives))
        ]
        c = {*definitions.needed_by(c_words.union(*(it.words for it in serving))), *serving}
        c = {it for it in c if it in serving or not _NATIVE.match(it.code)} | set(
            filter(_is_root, definitions.items)
        )
        strings = source_items.literals(own + "".join(it.text for it in c))
        named = {word for string in strings for word in re.findall(r"\w+", string)}
        if named <= java_words:
            break
        java_words |= named
    texts = {fixture: classes[fixture].text} | {name: file.text_with(java) for name, file in library}
    return texts, {next(iter(agent)): own, HEADER: _joined(header, c), BODY: _joined(body, c)}


def _is_root(item: Item) -> bool:
    """Directives, and what a macro or the VM gives a meaning to."""
    is_directive = item.code.startswith("#") and not item.names
    start = r"JNIEXPORT|__attribute__\(\(constructor|(?!NATIVE|PRINTF_LIKE)[A-Z_]+\b *[({]"
    return is_directive or re.match(start, item.code) is not None


def _joined(items: Sequence[Item], kept: Collection[Item]) -> str:
    headers = sorted({it.code + "\n" for it in items if it.code.startswith("#include <")})
    code = "".join(it.text for it in items if it in kept and not it.code.startswith("#include <"))
    return "".join(headers) + re.sub(r"\n{3,}", "\n\n", f"\n{code}")


class _JavaFile:
    """`roots` are the words of what must stay if the class does, whoever names it."""

    def __init__(self, text: str) -> None:
        self.text = text
        opening = re.search(r"^\w.*\b(class|enum|interface|record) .*\{\n", text, re.MULTILINE)
        self._start, self._end = opening.end() if opening else len(text), text.rfind("}")
        self._name = Item(opening[0]).names if opening else frozenset()
        self._all = source_items.split(text[self._start : self._end])
        # These have no effect while nothing names them.
        self.members = [it for it in self._all if _can_go(it) and not it.names & self._name]
        self.roots = Item(self.text_with(())).words

    def text_with(self, kept: Collection[Item]) -> str:
        body = "".join(it.text for it in self._all if it in kept or it not in self.members)
        text = self.text[: self._start] + body.lstrip("\n") + self.text[max(self._start, self._end) :]
        words = Item(re.sub(r"(?m)^import .*", "", text)).words
        return re.sub(r"(?m)^import .*\.(\w+);\n", lambda line: line[0] * (line[1] in words), text)


def _can_go(item: Item) -> bool:
    """A method with a body, a native one, or a private field that calls nothing. Not one that overrides."""
    if re.fullmatch(r"private [^(){}]*;", item.code):
        return True
    head = item.code.partition("\n")[0]
    is_method = re.match(r"(?!.*\b(class|enum|interface|record)\b)[\w<>\[\], ?.]+ \w+\(", head)
    return bool(is_method) and (item.code.endswith("}") or " native " in f" {head}")


class _Unit:
    """The files of an agent, with each of our includes in its place."""

    def __init__(self, files: Files) -> None:
        self._files = files
        self._included: set[str] = set()

    def parts(self) -> tuple[str, list[Item], list[Item]]:
        """The case's text, and the items of the headers and of the library's sources."""
        case, *others = self._files
        text = read_text(self._files[case])
        leading = _LEADING_DIRECTIVES.match(text)
        assert leading
        header = "".join(self._expanded(line[0], case) for line in INCLUDE.finditer(leading[0]))
        own = INCLUDE.sub("", _FEATURE_MACRO.sub("", leading[0])).rstrip() + f'\n#include "{HEADER}"\n\n'
        own += self._expanded(text[leading.end() :], case)
        sources = {}
        for name in (it for it in others if it.endswith(".c")):
            source = read_text(self._files[name])
            includes = [line[0] for line in INCLUDE.finditer(source) if line[1].endswith(".h")]
            header += self._expanded("".join(includes), name)
            sources[name] = self._expanded(source, name)
        declared = source_items.split(header)
        return own, declared, list(_kept_apart(sources, declared, source_items.split(own)))

    def _expanded(self, text: str, home: str) -> str:
        def content(line: re.Match[str]) -> str:
            name = next((it for it in (str(Path(home).parent / line[1]), line[1]) if it in self._files), None)
            if name is None or name in self._included:
                return ""
            if name.endswith(".h"):
                self._included.add(name)
            return self._expanded(_GUARD.sub(r"\2", read_text(self._files[name])), name)

        return INCLUDE.sub(content, _FEATURE_MACRO.sub("", text))


def _kept_apart(sources: dict[str, str], declared: Sequence[Item], own: Sequence[Item]) -> Iterator[Item]:
    """Two files may each have a private definition of one name, which then gets its file's in front."""
    public = {name for item in declared if item.is_declaration for name in item.names}
    defined = {
        file: {name for item in source_items.split(text) if not _is_root(item) for name in item.names}
        - public
        - {"NATIVE"}
        for file, text in sources.items()
    }
    others = {name for item in (*declared, *own) for name in item.names}
    counts = Counter(name for names in (*defined.values(), others) for name in names)
    for file, text in sources.items():
        renames = {name: f"{Path(file).stem}_{name}" for name in defined[file] if counts[name] > 1}
        yield from source_items.split(source_items.renamed(text, renames))
