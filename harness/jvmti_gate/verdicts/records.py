"""The records of results.json. They are plain dictionaries, so workers and files carry them as they are."""

from typing import NotRequired, TypedDict

from jvmti_gate.running.vm import Vm
from jvmti_gate.suite import ids, spec
from jvmti_gate.suite.rules import RuleRecord

VERDICTS = ("pass", "violation", "advisory", "crash", "timeout", "blocked", "missing", "error", "unsupported")
# The verdicts of a check whose call was made.
RAN = ("pass", "violation", "advisory", "crash", "timeout")
# What a finding can be, and how a report says so. Only the first counts against a VM.
NATURES = {
    "defect": "a defect",
    "disagreement": "the VM and the text disagree",
    "allowed": "the specification allows it",
}
# Beside results.json; a check's `log` is a folder below it.
LOG_FOLDER = "vm-logs"


class Comparison(TypedDict):
    """A check beside its baseline. `status` is known, known-flaky, regression, fix, changed or flaky."""

    status: str
    finding: NotRequired[str]
    was: NotRequired[str]
    again: NotRequired[list[str]]


class CheckResult(TypedDict):
    id: str
    case: str
    mode: str
    function: str
    rule: str
    grade: str
    observed: str
    permitted: list[str]
    verdict: str
    also: NotRequired[list[str]]
    detail: NotRequired[str]
    site: NotRequired[str]
    core: NotRequired[str]
    log: NotRequired[str]
    rerun: NotRequired[str]
    baseline: NotRequired[Comparison]
    known_as: NotRequired[str]


class VmRecord(TypedDict):
    """`judged_by` is the newest version that the suite knew, if the VM is newer still."""

    name: str
    label: str
    family: str
    release: int | None
    version: str
    arguments: list[str]
    wrapper: str
    environment: NotRequired[dict[str, str]]
    seed: int | None
    judged_by: NotRequired[int]


def vm_record(vm: Vm) -> VmRecord:
    record: VmRecord = {
        "name": vm.name,
        "label": vm.label,
        "family": vm.family,
        "release": vm.release,
        "version": vm.banner,
        "arguments": list(vm.arguments),
        "wrapper": vm.wrapper,
        "environment": dict(vm.environment),
        "seed": vm.seed,
    }
    if (vm.release or 0) > spec.NEWEST_VERSION:
        record["judged_by"] = spec.NEWEST_VERSION
    return record


def newer_vm_notes(vm: VmRecord) -> list[str]:
    if "judged_by" not in vm:
        return []
    return [
        f"Release {vm['release']} is newer than this suite, so it is judged by JVMTI {vm['judged_by']}."
        " Its own specification may allow what fails here."
    ]


class Tally(TypedDict):
    """`excused` has a check that this VM did not show, `missed` has none, and `lacking` is expected to."""

    exercised: list[str]
    excused: list[str]
    missed: list[str]
    lacking: list[str]


class Note(TypedDict):
    """What a baseline says of a finding. `nature` is one of NATURES, once someone has decided."""

    reason: str
    link: str
    nature: NotRequired[str]


class BaselineRecord(TypedDict):
    name: str
    updated: bool
    dropped: list[str]
    ignored: NotRequired[list[str]]
    findings: dict[str, Note]


class SelectionRecord(TypedDict):
    filters: list[str]
    shard: list[int] | None


class GateRecord(TypedDict):
    holds: bool
    reasons: list[str]


class Run(TypedDict):
    vm: VmRecord
    suite: str
    selection: SelectionRecord
    modes: list[str]
    left_out: dict[str, str]
    strict: bool
    baseline: BaselineRecord | None
    unfinished: list[str]
    stopped: NotRequired[bool]
    gate: GateRecord
    coverage: dict[str, Tally]
    checks: list[CheckResult]
    # How long each launch took. It is stored apart, so that equal runs have equal results.
    seconds: NotRequired[dict[str, float]]


class Results(TypedDict):
    format: int
    runs: list[Run]
    rules: dict[str, RuleRecord]
    unprovoked: dict[str, str]


def plain_id(check: CheckResult) -> str:
    """The id that the check has in every mode."""
    return ids.without_mode(check["id"], check["mode"])
