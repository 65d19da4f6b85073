"""Whether a run holds."""

from collections import Counter

from jvmti_gate.verdicts.baseline import can_record, is_change
from jvmti_gate.verdicts.records import CheckResult, GateRecord, Run


def objection(check: CheckResult, strict: bool, updating: bool = False) -> str:
    """Why a check fails the gate, as a verdict or a kind of change; empty if it does not."""
    verdict = check["verdict"]
    if not can_record(check):
        return verdict
    if is_change(check) and not updating:
        return check["baseline"]["status"]
    if verdict == "advisory":
        return verdict if strict else ""
    return "" if verdict in ("pass", "unsupported") or "baseline" in check else verdict


def objection_in(run: Run, check: CheckResult) -> str:
    return objection(check, run["strict"], updating=bool(run["baseline"] and run["baseline"]["updated"]))


def is_whole_suite(run: Run) -> bool:
    return not run["selection"]["filters"] and not run["selection"]["shard"] and not run["unfinished"]


def decide(run: Run) -> GateRecord:
    objections = Counter(objection_in(run, check) for check in run["checks"])
    reasons = [f"{count:,} {word}" for word, count in sorted(objections.items()) if word]
    if not reasons and not any(check["verdict"] == "pass" for check in run["checks"]):
        reasons.append("no check passed")
    if run["unfinished"]:
        reasons.append(f"launches without a result: {', '.join(run['unfinished'])}")
    for kind, tally in run["coverage"].items():
        if tally["lost"]:
            reasons.append(f"{kind} no longer covered: {', '.join(tally['lost'])}")
    return {"holds": not reasons, "reasons": reasons}
