"""Names, files and lines for addresses in native code, from binutils."""

import re
import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path

import msgspec

from jvmti_gate.errors import SetupError
from jvmti_gate.validating.journal import Address

_LINE = re.compile(r"(.*):([1-9]\d*)(?: \(discriminator \d+\))?")
# An optimizing compiler's copies of a function, such as "walk.isra.0" or "walk() [clone .cold]".
_COPY = re.compile(r"(\.(isra|part|constprop|cold|lto_priv)\b.*| \[clone .*)$")


class Frame(msgspec.Struct, frozen=True):
    """`function` and `file` are empty, and `line` is 0, where the library does not tell."""

    library: str
    offset: int
    function: str = ""
    file: str = ""
    line: int = 0

    def __str__(self) -> str:
        in_library = f"{Path(self.library).name or 'generated code'}+{self.offset:#x}"
        return f"{self.function or '?'} ({f'{self.file}:{self.line}' if self.file else in_library})"


def require_tools() -> None:
    if not (shutil.which("addr2line") and shutil.which("nm")):
        raise SetupError("validate names places with addr2line and nm: install binutils")


def resolve(addresses: Iterable[Address]) -> dict[Address, list[Frame]]:
    """Several frames for an address in inlined code, innermost first."""
    frames = {address: [Frame(*address)] for address in addresses}
    for library in {library for library, _ in frames if Path(library).is_file()}:
        offsets = [offset for path, offset in frames if path == library]
        with_lines = _with_lines(library, offsets)
        functions = _functions(library) if len(with_lines) < len(offsets) else []
        for offset in offsets:
            name = next((name for extent, name in functions if offset in extent), "")
            frames[library, offset] = with_lines.get(offset) or [Frame(library, offset, name)]
    return frames


def _output(*command: str, given: str = "") -> str:
    done = subprocess.run(command, input=given, capture_output=True, encoding="utf-8", errors="replace")
    return done.stdout


def _with_lines(library: str, offsets: list[int]) -> dict[int, list[Frame]]:
    """Without a line, addr2line names the nearest symbol, which in a stripped library is a wrong one."""
    given = "".join(f"{offset:#x}\n" for offset in offsets)
    output = _output(
        "addr2line", "--addresses", "--functions", "--demangle", "--inlines", "-e", library, given=given
    )
    found: dict[int, list[Frame]] = {}
    for offset, answer in zip(offsets, re.split(r"(?m)^0x[0-9a-f]+\n", output)[1:], strict=False):
        lines = answer.split("\n")
        for function, place in zip(lines[::2], lines[1::2], strict=False):
            if at := _LINE.fullmatch(place):
                frame = Frame(library, offset, _COPY.sub("", function), at[1], int(at[2]))
                found.setdefault(offset, []).append(frame)
    return found


def _functions(library: str) -> list[tuple[range, str]]:
    nm = ("nm", "--print-size", "--demangle", "--defined-only")
    rows = re.findall(r"(?m)^(\w+) (\w+) [tTwW] (.*)", _output(*nm, library) + _output(*nm, "-D", library))
    return [
        (range(int(start, 16), int(start, 16) + int(size, 16)), _COPY.sub("", name))
        for start, size, name in rows
    ]
