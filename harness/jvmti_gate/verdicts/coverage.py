"""Which functions, errors, events and rules a run exercised, beside those that it is expected to."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from jvmti_gate.errors import unknown
from jvmti_gate.files import FORMAT, TomlFile
from jvmti_gate.suite import spec
from jvmti_gate.suite.case import Check
from jvmti_gate.verdicts.records import CheckResult, Tally

KINDS = ("functions", "errors", "events", "rules")
ERROR_PAIRS = [f"{function}/{error}" for function, errors in spec.FUNCTIONS.items() for error in errors]
_RAN = ("pass", "violation", "advisory", "crash", "timeout")
_HEADING = """\
# What an unfiltered run must cover. `jvmti-gate coverage --update` rewrites the four lists, and keeps
# [unprovoked]: for each function and error pair that no portable check can provoke, the reason.
"""

Item = tuple[str, str]


def _items(function: str, rule: str, results: Iterable[str]) -> Iterator[Item]:
    yield "rules", rule
    yield "events" if function in spec.EVENTS else "functions", function
    listed = spec.FUNCTIONS.get(function, ())
    yield from (("errors", f"{function}/{result}") for result in results if result in listed)


def within_reach(checks: Iterable[Check]) -> set[Item]:
    """All that these checks could exercise, on a VM of any version that takes any legal choice."""
    distinct = {(it.function, each.rule.id, each.permitted) for it in checks for each in it.expectations}
    return {item for fields in distinct for item in _items(*fields)}


def exercised_by(checks: Iterable[CheckResult]) -> set[Item]:
    distinct = {
        (check["function"], check["rule"], (check["observed"],) if check["verdict"] == "pass" else ())
        for check in checks
        if check["verdict"] in _RAN
    }
    return {item for fields in distinct for item in _items(*fields)}


def items_of(tallies: Mapping[str, Tally], with_excused: bool) -> set[Item]:
    return {
        (kind, name)
        for kind, tally in tallies.items()
        for name in tally["exercised"] + (tally["excused"] if with_excused else [])
    }


@dataclass
class ExpectedCoverage:
    items: set[Item] = field(default_factory=set)
    unprovoked: dict[str, str] = field(default_factory=dict)

    @classmethod
    def read(cls, path: Path) -> "ExpectedCoverage":
        if not path.exists():
            return cls()
        file = TomlFile(path)
        file.table(allowed=(*KINDS, "unprovoked"))
        reasons = {pair: file.required(str, "unprovoked", pair) for pair in file.table("unprovoked")}
        for pair in reasons.keys() - ERROR_PAIRS:
            raise file.error(unknown("function and error pair", pair, ERROR_PAIRS), "unprovoked", pair)
        return cls({(kind, name) for kind in KINDS for name in file.strings(kind)}, reasons)

    def text(self) -> str:
        import tomli_w

        lists: dict[str, Any] = {
            kind: sorted(name for of, name in self.items if of == kind) for kind in KINDS
        }
        reasons = dict(sorted(self.unprovoked.items()))
        return _HEADING + tomli_w.dumps({"format": FORMAT, **lists, "unprovoked": reasons})


def tally(
    exercised: set[Item], reach: set[Item], rules: Iterable[str], expected: set[Item]
) -> dict[str, Tally]:
    """What is within reach and not exercised is excused: the verdicts on its checks speak for it."""
    universe: dict[str, Sequence[str]] = {
        "functions": sorted(spec.FUNCTIONS),
        "errors": sorted(ERROR_PAIRS),
        "events": sorted(spec.EVENTS),
        "rules": sorted(rules),
    }
    excused = reach - exercised
    covered = reach | exercised
    return {
        kind: {
            "exercised": [name for name in names if (kind, name) in exercised],
            "excused": [name for name in names if (kind, name) in excused],
            "missed": [name for name in names if (kind, name) not in covered],
            "lost": sorted(name for of, name in expected - covered if of == kind),
        }
        for kind, names in universe.items()
    }
