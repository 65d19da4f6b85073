"""What a name stands for: the faults of a report, one fault, or checks."""

import re
from collections.abc import Iterator

from jvmti_gate import mock_tables
from jvmti_gate.errors import SetupError, unknown
from jvmti_gate.mock_tables import Fault
from jvmti_gate.suite.catalog import Catalog


def faults_named(name: str, catalog: Catalog) -> list[Fault]:
    """Empty if the name is that of checks."""
    if name.partition("/")[0] in catalog.cases:
        return []
    faults = mock_tables.faults().values()
    found = [fault for fault in faults if name.lower() in map(str.lower, _names(fault))]
    if not found:
        known = [*catalog.cases, *(each for fault in faults for each in (fault.name, fault.report) if each)]
        message = unknown("fault, report or case", name if "://" in name else name.partition("/")[0], known)
        raise SetupError(f"{message}\n`jvmti-gate list faults` shows the faults with their reports")
    return found


def _names(fault: Fault) -> Iterator[str]:
    """A report also goes by its link, and by its bare number, since a shell takes #15920 for a comment."""
    yield fault.name
    if fault.report:
        yield from (fault.report, fault.link, re.split(r"[#@-]", fault.report)[-1])
