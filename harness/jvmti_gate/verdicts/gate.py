"""Whether a run holds."""

from collections import Counter

from jvmti_gate.errors import EXIT_FAILS, EXIT_HOLDS
from jvmti_gate.suite.ids import PLAIN
from jvmti_gate.verdicts import coverage
from jvmti_gate.verdicts.comparing import can_record, is_change
from jvmti_gate.verdicts.records import RAN, CheckResult, GateRecord, Results, Run

_NAMES_SHOWN = 5
_PLURALS = {
    "violation": "violations",
    "advisory": "advisories",
    "crash": "crashes",
    "timeout": "timeouts",
    "error": "errors",
    "regression": "regressions",
    "fix": "fixes",
}


def counted(count: int, word: str) -> str:
    """A number of checks with one verdict or one kind of change."""
    return f"{count:,} {_PLURALS.get(word, word) if count > 1 else word}"


def objection(check: CheckResult, strict: bool, updating: bool = False) -> str:
    """Why a check fails the gate, as a verdict or a kind of change; empty if it does not."""
    verdict = check["verdict"]
    if verdict == "pass" and "baseline" not in check:
        return ""
    if not can_record(check):
        return "flaky" if "baseline" in check and check["baseline"]["status"] == "flaky" else verdict
    if is_change(check) and not updating:
        return check["baseline"]["status"]
    if verdict == "advisory":
        return verdict if strict else ""
    return "" if verdict in ("pass", "unsupported") or "baseline" in check else verdict


def objection_in(run: Run, check: CheckResult) -> str:
    return objection(check, run["strict"], updating=bool(run["baseline"] and run["baseline"]["updated"]))


def exit_status(results: Results) -> int:
    return EXIT_HOLDS if all(run["gate"]["holds"] for run in results["runs"]) else EXIT_FAILS


def is_whole_suite(run: Run) -> bool:
    """Only the plain mode has every case."""
    is_part = run["selection"]["filters"] or run["selection"]["shard"] or run["unfinished"]
    return PLAIN in run["modes"] and not is_part


def decide(run: Run) -> GateRecord:
    objections = Counter(objection_in(run, check) for check in run["checks"])
    del objections[""]
    reasons = [counted(count, word) for word, count in sorted(objections.items())]
    reasons += objections_to_the_whole(run)
    return {"holds": not reasons, "reasons": reasons}


def objections_to_the_whole(run: Run) -> list[str]:
    """What fails the gate and is no single check's doing."""
    reasons = ["the run is unfinished: it was stopped"] if run.get("stopped") else []
    if run["unfinished"]:
        reasons.append(f"launches without a result: {_some(run['unfinished'])}")
    if is_whole_suite(run):
        reasons += lost_coverage(run)
    if has_checked_nothing(run):
        reasons.append("nothing could be checked")
    return reasons


def has_checked_nothing(run: Run) -> bool:
    # A shard may get only what its VM is known to lack. The merged shards are then judged as a whole.
    if run["selection"]["shard"] and run["baseline"] and not any(map(is_change, run["checks"])):
        return False
    # --function selects whole launches, whose other checks are not what was asked for.
    words = (each.partition(" ") for each in run["selection"]["filters"])
    functions = {name for flag, _, name in words if flag == "--function"}
    return not any(
        check["verdict"] in RAN and (not functions or check["function"] in functions)
        for check in run["checks"]
    )


def lost_coverage(run: Run) -> list[str]:
    return [
        f"{coverage.TITLES[kind]} no longer covered: {_some(tally['lacking'])}"
        for kind, tally in run["coverage"].items()
        if tally["lacking"]
    ]


def _some(names: list[str]) -> str:
    rest = len(names) - _NAMES_SHOWN
    return ", ".join(names[:_NAMES_SHOWN]) + (f" and {rest:,} more" if rest > 0 else "")
