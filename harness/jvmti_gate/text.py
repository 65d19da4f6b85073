"""Text for a terminal."""

import os
import re
import sys
import textwrap
from typing import TextIO

# How many of a group of checks are shown, unless all are asked for.
EXAMPLES = 3
_WIDTH = 100
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
RED, GREEN, YELLOW, BOLD = "1;31", "1;32", "33", "1"


def printable(text: str) -> str:
    """Spell out control characters, so that what a VM printed cannot steer the terminal."""
    return _CONTROL.sub(lambda found: f"\\x{ord(found[0]):02x}", text)


def paint(text: str, colour: str, stream: TextIO | None = None) -> str:
    plain = not (stream or sys.stdout).isatty() or os.environ.get("NO_COLOR")
    return printable(text) if plain else f"\x1b[{colour}m{printable(text)}\x1b[0m"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 'es' if noun.endswith(('ch', 'x')) else 's'}"


def wrapped(text: str, indent: str = "  ") -> str:
    return textwrap.fill(
        printable(text),
        _WIDTH,
        initial_indent=indent,
        subsequent_indent=indent,
        break_on_hyphens=False,
        break_long_words=False,
    )


def excerpt(output: str, length: int) -> list[str]:
    lines = output.rstrip().splitlines()
    if len(lines) > length:
        lines[length // 2 : -length // 2] = [f"[{len(lines) - length:,} more lines]"]
    return [printable(f"  | {line[:300]}") for line in lines]
