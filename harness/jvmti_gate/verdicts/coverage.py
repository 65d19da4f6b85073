"""Which functions, errors, events and rules a run exercised, beside those that it is expected to."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from jvmti_gate.errors import unknown
from jvmti_gate.files import FORMAT
from jvmti_gate.layout import Folder
from jvmti_gate.suite import spec
from jvmti_gate.suite.case import Check
from jvmti_gate.toml_file import TomlFile
from jvmti_gate.verdicts.records import RAN, CheckResult, Tally, VmRecord

KINDS = ("functions", "errors", "events", "rules")
TITLES = {"functions": "functions", "errors": "function/error pairs", "events": "events", "rules": "rules"}
_FROM_SPECIFICATION = {
    "functions": sorted(spec.FUNCTIONS),
    "errors": sorted(f"{name}/{error}" for name, it in spec.FUNCTIONS.items() for error in it.errors),
    "events": sorted(spec.EVENTS),
}
_HEADING = "# What an unfiltered run must cover. `jvmti-gate coverage --update` rewrites its lists.\n"

# One of KINDS, and a name.
Item = tuple[str, str]


def _items(distinct: Iterable[tuple[str, str, tuple[str, ...]]]) -> Iterator[Item]:
    for function, rule, results in distinct:
        yield "rules", rule
        yield "events" if function in spec.EVENTS else "functions", function
        listed = spec.FUNCTIONS[function].errors if function in spec.FUNCTIONS else ()
        # A result may go on to give the call's effect, as in "THREAD_SUSPENDED suspended".
        codes = (result.partition(" ")[0] for result in results)
        yield from (("errors", f"{function}/{code}") for code in codes if code in listed)


def within_reach(checks: Iterable[Check]) -> set[Item]:
    """All that these checks could exercise, on a VM of any version that takes any legal choice."""
    return set(
        _items({(it.function, each.rule.id, each.permitted) for it in checks for each in it.expectations})
    )


def _exercised_by(checks: Iterable[CheckResult]) -> set[Item]:
    distinct = {
        (check["function"], check["rule"], (check["observed"],) if check["verdict"] == "pass" else ())
        for check in checks
        if check["verdict"] in RAN
    }
    return set(_items(distinct))


def _attempted_by(checks: Iterable[CheckResult]) -> set[Item]:
    supported = (check for check in checks if check["verdict"] != "unsupported")
    return set(_items({(check["function"], check["rule"], tuple(check["permitted"])) for check in supported}))


@dataclass(frozen=True)
class ExpectedCoverage:
    """`vm` is the label of the VM that showed all of `items`."""

    vm: str
    items: frozenset[Item]

    @classmethod
    def read(cls, path: Path, retired_errors: Iterable[str] = ()) -> "ExpectedCoverage":
        if not path.exists():
            return cls("", frozenset())
        file = TomlFile(path)
        file.table(allowed=("vm", *KINDS))
        for kind, known in _FROM_SPECIFICATION.items():
            for name in sorted(set(file.strings(kind)).difference(known)):
                raise file.error(f"'{kind}' has the {unknown('name', name, known)}", kind)
        items = frozenset((kind, name) for kind in KINDS for name in file.strings(kind))
        return cls(file.optional(str, "vm") or "", items - {("errors", name) for name in retired_errors})

    def lacking(self, vm: VmRecord, checks: Sequence[CheckResult], reach: set[Item]) -> frozenset[Item]:
        """Another VM may lack a capability or a version. The VM of the record is known to have them."""
        is_the_same_vm = vm["label"] == self.vm and not vm["arguments"] and not vm.get("environment")
        return self.items - (_attempted_by(checks) if is_the_same_vm else reach)

    def text(self, replacing: Path) -> str:
        """With the comments of the file that it replaces. Those inside a list go above it."""
        import tomlkit

        from jvmti_gate import toml_comments

        comments = toml_comments.read(
            TomlFile(replacing).text if replacing.exists() else _HEADING + "format = 1"
        )
        lists = {kind: tomlkit.item(_names(kind, self.items)).multiline(True) for kind in KINDS}
        lines = [
            comments.get((key,), toml_comments.Comments()).around(
                f"{key} = {tomlkit.item(value).as_string()}"
            )
            for key, value in {"format": FORMAT, "vm": self.vm, **lists}.items()
        ]
        return "\n".join([*lines, *comments[toml_comments.END].lines()]) + "\n"


def read_unprovoked(folders: Iterable[Folder]) -> dict[str, str]:
    """For each function/error pair that portable code cannot provoke, the reason."""
    reasons = {}
    for folder in folders:
        for path in sorted(folder.expected.glob("unprovoked/[!.]*.toml")):
            file = TomlFile(path)
            for function in file.table(allowed=spec.FUNCTIONS):
                for error in file.table(function, allowed=spec.FUNCTIONS[function].errors):
                    reasons[f"{function}/{error}"] = " ".join(file.required(str, function, error).split())
    return dict(sorted(reasons.items()))


def _names(kind: str, items: Iterable[Item]) -> list[str]:
    return sorted(name for of, name in items if of == kind)


def tally(
    checks: Iterable[CheckResult], reach: set[Item], rules: Iterable[str], lacking: Iterable[Item]
) -> dict[str, Tally]:
    """What is within reach and not exercised is excused: the verdicts on its checks speak for it."""
    exercised = _exercised_by(checks)
    excused = reach - exercised
    return {
        kind: {
            "exercised": [name for name in names if (kind, name) in exercised],
            "excused": [name for name in names if (kind, name) in excused],
            "missed": [name for name in names if (kind, name) not in reach],
            "lacking": _names(kind, lacking),
        }
        for kind, names in (_FROM_SPECIFICATION | {"rules": sorted(rules)}).items()
    }


def combine(parts: Sequence[Mapping[str, Tally]]) -> dict[str, Tally]:
    """The coverage of a run, from that of its shards."""

    def combined(tallies: Sequence[Tally]) -> Tally:
        exercised = {name for each in tallies for name in each["exercised"]}
        return {
            "exercised": sorted(exercised),
            "excused": sorted({name for each in tallies for name in each["excused"]} - exercised),
            "missed": sorted(set.intersection(*(set(each["missed"]) for each in tallies))),
            "lacking": sorted(set.intersection(*(set(each["lacking"]) for each in tallies))),
        }

    return {kind: combined([part[kind] for part in parts]) for kind in KINDS}


def total(tally: Tally) -> int:
    return len(tally["exercised"]) + len(tally["excused"]) + len(tally["missed"])
