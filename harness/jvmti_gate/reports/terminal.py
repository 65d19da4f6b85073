"""The summary of a run as text: grouped by rule, so that one bug in forty situations is one finding."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

from jvmti_gate import layout
from jvmti_gate.running.recovery import OUTPUT_LOG, output_in
from jvmti_gate.suite.rules import VM_SURVIVES, Rule, RuleRecord
from jvmti_gate.text import BOLD, EXAMPLES, GREEN, RED, YELLOW, excerpt, paint, plural, printable, wrapped
from jvmti_gate.verdicts import gate
from jvmti_gate.verdicts.baseline import can_record, is_change
from jvmti_gate.verdicts.records import LOG_FOLDER, VERDICTS, CheckResult, Results, Run, run_titles

_OUTPUT_LINES = 24
_UNOWNED_OUTPUT_LINES = 120

OutputOf = Callable[[str], str]


def counts(checks: Iterable[CheckResult]) -> str:
    seen = Counter(check["verdict"] for check in checks)
    return ", ".join(f"{seen[verdict]:,} {verdict}" for verdict in VERDICTS if seen[verdict])


def check_lines(check: CheckResult) -> list[str]:
    """A check with what was seen and what is permitted."""
    detail = f" ({check['detail']})" if "detail" in check else ""
    seen = (
        "nothing: the agent never printed this check" if check["verdict"] == "missing" else check["observed"]
    )
    fields = [("observed", seen + detail)]
    fields += [("or" if index else "permitted", value) for index, value in enumerate(check["permitted"])]
    if comparison := check.get("baseline"):
        fields += [("baseline", comparison["was"])] if "was" in comparison else []
        fields += [("run again", answer) for answer in comparison.get("again", ())]
    return [printable(f"  {check['id']}"), *(printable(f"    {name:>9}  {value}") for name, value in fields)]


def _heading(check: CheckResult) -> str:
    if is_change(check) and can_record(check):
        status = check["baseline"]["status"]
        return status if status in ("fix", "flaky") else f"{status} ({check['verdict']})"
    return check["verdict"]


def _grouped(checks: Iterable[CheckResult]) -> list[list[CheckResult]]:
    """By rule and fate; checks that never ran say nothing of their rules, so by cause."""
    groups: dict[tuple[bool, str, str], list[CheckResult]] = defaultdict(list)
    for check in checks:
        cause = f"{check['case']} {check['observed']}" if _never_ran(check) else check["rule"]
        groups[_never_ran(check), _heading(check), cause].append(check)
    return [groups[key] for key in sorted(groups)]


def _never_ran(check: CheckResult) -> bool:
    in_set_up = check["verdict"] in ("crash", "timeout") and " in the set-up of " in check["observed"]
    return in_set_up or check["verdict"] in ("blocked", "missing", "unsupported")


def _examples(checks: Sequence[CheckResult], limit: int) -> list[CheckResult]:
    """A few checks, with as many different answers among them as there are."""
    firsts = {check["observed"]: check["id"] for check in reversed(checks)}
    return sorted(checks, key=lambda check: firsts[check["observed"]] != check["id"])[:limit]


def _finding(checks: Sequence[CheckResult], rule: RuleRecord, output_of: OutputOf, limit: int) -> list[str]:
    first = checks[0]
    heading = _heading(first)
    colour = {"advisory": YELLOW, "unsupported": YELLOW, "fix": GREEN, "pass": GREEN}.get(heading, RED)
    rules = {check["rule"] for check in checks}
    subject = (
        f"{first['rule']} ({first['grade']})" if len(rules) == 1 else f"{first['case']}, {len(rules)} rules"
    )
    lines = [f"{paint(heading.upper(), colour)} {paint(subject, BOLD)}: {plural(len(checks), 'check')}"]
    if len(rules) == 1:
        lines += [wrapped(rule["statement"]), printable(f"  {rule['link']}")]
    shown = _examples(checks, limit)
    for check in shown:
        lines += check_lines(check)
    if len(checks) > len(shown):
        lines.append(f"  and {len(checks) - len(shown):,} more")
    if "log" in shown[0]:
        length = _UNOWNED_OUTPUT_LINES if first["rule"] == VM_SURVIVES.id else _OUTPUT_LINES
        lines += excerpt(output_in(output_of(shown[0]["log"])), length)
    if "rerun" in shown[0]:
        lines.append(printable(f"  rerun: {shown[0]['rerun']}"))
    return [*lines, ""]


def failure_text(checks: Sequence[CheckResult], rules: Mapping[str, Rule], logs: Mapping[str, str]) -> str:
    """Why one launch failed, for pytest's report."""
    lines = []
    for group in _grouped(checks):
        rule = rules[group[0]["rule"]].record()
        lines += _finding(group, rule, lambda folder: logs.get(f"{folder}/{OUTPUT_LOG}", ""), EXAMPLES)
    return "\n".join(lines)


def findings(results: Results, out: Path, verbose: bool) -> str:
    """What fails the gate in full; what does not in a line each, unless `verbose`."""

    def output_of(folder: str) -> str:
        path = out / folder / OUTPUT_LOG
        return path.read_text(encoding="utf-8") if path.is_file() else ""

    lines = []
    for run in results["runs"]:
        in_full: list[CheckResult] = []
        in_brief: list[CheckResult] = []
        for check in run["checks"]:
            if check["verdict"] != "pass" or "baseline" in check or len(run["checks"]) == 1:
                (in_full if verbose or gate.objection_in(run, check) else in_brief).append(check)
        section = []
        for group in _grouped(in_full):
            limit = len(group) if verbose else EXAMPLES
            section += _finding(group, results["rules"][group[0]["rule"]], output_of, limit)
        section += _tolerated(run, in_brief)
        if section and len(results["runs"]) > 1:
            lines += [paint(f"== {run['vm']['label']} ({run['vm']['name']})", BOLD), ""]
        lines += section
    return "\n".join(lines)


def _tolerated(run: Run, checks: Iterable[CheckResult]) -> list[str]:
    notes = run["baseline"]["findings"] if run["baseline"] else {}
    groups: Counter[tuple[str, str]] = Counter()
    for check in checks:
        if is_change(check):
            fate = "flaky" if check["baseline"]["status"] == "flaky" else check["verdict"]
            groups["recorded", f"{fate}: {check['observed' if _never_ran(check) else 'rule']}"] += 1
        elif check["verdict"] == "unsupported":
            groups["unsupported", check["observed"]] += 1
        elif "baseline" in check:
            name = check["baseline"].get("finding", "")
            link = notes[name]["link"] if name in notes else ""
            groups[check["baseline"]["status"], f"{name} {link}".strip()] += 1
        else:
            groups[check["verdict"], check["rule"]] += 1
    lines = [
        f"{paint(f'{kind:<11}', YELLOW)} {count:>6,}  {printable(subject)}"
        for (kind, subject), count in sorted(groups.items())
    ]
    return [*lines, ""] if lines else []


def conclusion(results: Results, out: Path) -> str:
    lines = []
    for title, run in zip(run_titles(results), results["runs"], strict=True):
        seed = "" if run["vm"]["seed"] is None else f" (seed {run['vm']['seed']})"
        lines.append(printable(f"{title}{seed}: {counts(run['checks']) or 'no checks'}"))
        against = f" against {run['baseline']['name']}" if run["baseline"] else ""
        if run["gate"]["holds"]:
            lines.append(paint(f"The gate holds{against}.", GREEN))
        else:
            lines.append(paint(f"The gate fails{against}: {'; '.join(run['gate']['reasons'])}.", RED))
        lines += map(printable, _advice(run))
    if any("log" in check for run in results["runs"] for check in run["checks"]):
        lines.append(f"The VM's output and crash logs: {out / LOG_FOLDER}")
    return "\n".join([*lines, f"Results: {out / 'report.html'}, with results.json and junit.xml beside it"])


def _advice(run: Run) -> list[str]:
    changes = sum(is_change(check) and can_record(check) for check in run["checks"])
    if run["baseline"] and run["baseline"]["updated"]:
        dropped = [f"Dropped {name}, which the suite does not have." for name in run["baseline"]["dropped"]]
        return [*dropped, f"Recorded {plural(changes, 'change')} in {run['baseline']['name']}."]
    if run["baseline"]:
        return ["To accept the changes, add --update-baseline."] if changes else []
    vm = run["vm"]
    name = vm["name"].partition("mock:")[2] if vm["family"] == "mock" else f"{vm['family']}-{vm['release']}"
    if name in layout.shipped().baselines():
        return [f"This VM's known deviations ship with the suite: add --baseline {name}"]
    return []
