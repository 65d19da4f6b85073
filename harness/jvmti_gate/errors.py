"""The one error that a user can mend, and the exit statuses."""

import difflib
from collections.abc import Iterable

EXIT_HOLDS = 0
EXIT_FAILS = 1
EXIT_SETUP = 2
EXIT_INTERRUPTED = 130


class SetupError(Exception):
    """Wrong usage, bad input or a broken set-up: never a statement about a VM's conformance."""


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    """Say that a name is unknown, and offer the nearest known one."""
    by_lower_case = {candidate.lower(): candidate for candidate in known}
    nearest = difflib.get_close_matches(name.lower(), by_lower_case, n=1)
    advice = f"; did you mean '{by_lower_case[nearest[0]]}'?" if nearest else ""
    return f"unknown {kind} '{name}'{advice}"
