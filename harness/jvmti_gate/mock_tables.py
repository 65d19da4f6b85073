"""The mock's choices and faults, read from the very tables that its C is compiled from."""

import ast
import re
from dataclasses import dataclass

from jvmti_gate import layout
from jvmti_gate.errors import SetupError
from jvmti_gate.files import read_text
from jvmti_gate.suite import ids


@dataclass(frozen=True)
class Choice:
    """The first of `values` is the default."""

    name: str
    values: tuple[str, ...]
    meaning: str


@dataclass(frozen=True)
class Fault:
    """`report` and `link` are empty if there is no public report. `checks` are starts of check ids."""

    name: str
    is_race: bool
    vm: str
    report: str
    link: str
    mechanism: str
    checks: tuple[str, ...]

    @property
    def option(self) -> str:
        return f"-XX:Fault={self.name}"


def choices() -> dict[str, Choice]:
    return {
        name: Choice(name, tuple(values.split("|")), meaning)
        for _, name, values, meaning in _rows("choices.def")
    }


def faults() -> dict[str, Fault]:
    return {
        name: Fault(name, kind == "RACE", vm, report, link, mechanism, _expanded(checks))
        for _, name, kind, vm, report, link, mechanism, checks in _rows("faults.def")
    }


def _expanded(patterns: str) -> tuple[str, ...]:
    return tuple(prefix for pattern in patterns.split() for prefix in ids.expand(pattern, {}))


def _rows(name: str) -> list[list[str]]:
    """A macro call whose arguments are names and strings is a call in Python's syntax too."""
    path = layout.shipped().mock_home / "lib" / name
    if not path.is_file():
        raise SetupError(f"the mock VM is not built: there is no {path}; run make")
    table = ast.parse(re.sub(r"(?m)^\s*//.*", "", read_text(path)))
    return [
        [each.id if isinstance(each, ast.Name) else ast.literal_eval(each) for each in call.args]
        for call in ast.walk(table)
        if isinstance(call, ast.Call)
    ]
