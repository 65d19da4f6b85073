"""Laying exported code out on few lines, so that a reproducer can be pasted into a report."""

import re

WIDTH = 120
# A block with up to three simple statements and nothing else.
_SHORT_BLOCK = re.compile(r"^( *)(\S.*\{)\n((?: +[^\n{}]*;\n){1,3})\1\}$", re.MULTILINE)
_VARIABLE = re.compile(r"(static|enum) [^(]*;|    (?=\w)(?!return |if |for )[\w\[\]<>? ]+( = [^({]*)?;")


def compacted(text: str, has_members: bool) -> str:
    """With each short block on one line, and with variables side by side. Only Java `has_members`."""
    lines: list[str] = []
    is_after_variable = False
    for line in _SHORT_BLOCK.sub(_on_one_line, text).splitlines():
        is_variable = bool(_VARIABLE.fullmatch(line)) and line.startswith(" ") == has_members
        if is_variable and is_after_variable and len(lines[-1] + line) < WIDTH:
            lines[-1] += f" {line.strip()}"
        else:
            lines.append(line)
        is_after_variable = is_variable
    return "".join(f"{line}\n" for line in lines)


def _on_one_line(block: re.Match[str]) -> str:
    line = f"{block[1]}{block[2]} {' '.join(map(str.strip, block[3].splitlines()))} }}"
    return line if len(line) <= WIDTH else block[0]
