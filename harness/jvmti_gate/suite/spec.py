"""The functions, events and errors of the specification."""

import tomllib
from pathlib import Path

_TABLES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))

URL = "https://docs.oracle.com/en/java/javase/25/docs/specs/jvmti.html"
FUNCTIONS: dict[str, list[str]] = _TABLES["functions"]
EVENTS: frozenset[str] = frozenset(_TABLES["events"])
FUNCTIONS_AND_EVENTS = EVENTS.union(FUNCTIONS)
OPTIONAL_ERRORS: frozenset[str] = frozenset(_TABLES["universal-errors"] + _TABLES["agent-errors"])
