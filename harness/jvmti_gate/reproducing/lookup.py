"""What a name stands for: the faults of a report, one fault, a baseline's finding, or checks."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from jvmti_gate import mock_tables
from jvmti_gate.errors import SetupError, unknown
from jvmti_gate.mock_tables import Fault
from jvmti_gate.running.vm import Vm
from jvmti_gate.suite.catalog import Catalog
from jvmti_gate.verdicts import listings
from jvmti_gate.verdicts.listings import Listing


class Named(NamedTuple):
    """Both are empty if the name is that of checks. A fault may be named after a finding."""

    faults: list[Fault]
    listings: list[Listing]


def find(name: str, catalog: Catalog, baselines: Sequence[str] = ()) -> Named:
    """`baselines` are the user's own. A finding of theirs goes before a fault of the same name."""
    if catalog.split_mode(name)[0].partition("/")[0] in catalog.cases:
        return Named([], [])
    listed = listings.named(name, catalog, baselines)
    faults = mock_tables.faults().values()
    modelled = [fault for fault in faults if name.lower() in map(str.lower, _names(fault))]
    if not listed and not modelled:
        known = [*catalog.cases, *(each for fault in faults for each in (fault.name, fault.report) if each)]
        known += listings.all_names(catalog, baselines)
        message = unknown(
            "fault, report, finding or case", name if "://" in name else name.partition("/")[0], known
        )
        raise SetupError(f"{message}\n`jvmti-gate list faults` and `jvmti-gate list findings` show them")
    return Named([] if baselines and listed else modelled, listed)


def nearest_to(vm: Vm, listed: Sequence[Listing]) -> Sequence[Listing]:
    """Two families may each have a finding of one name, with other checks."""
    own = [each for each in listed if each.baseline == vm.baseline_name]
    return own or [each for each in listed if each.baseline.startswith(f"{vm.family}-")] or listed


def _names(fault: Fault) -> Iterator[str]:
    """A report also goes by its link, and by its bare number, since a shell takes #15920 for a comment."""
    yield fault.name
    if fault.report:
        yield from (fault.report, fault.link, re.split(r"[#@-]", fault.report)[-1])
