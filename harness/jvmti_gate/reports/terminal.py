"""The summary of a run as text: grouped by rule, so that one bug in forty situations is one finding."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from jvmti_gate import layout
from jvmti_gate.running.crash_sites import UNKNOWN
from jvmti_gate.running.vm import assignments, baseline_name
from jvmti_gate.running.workplace import OUTPUT_LOG, output_in
from jvmti_gate.suite.rules import VM_SURVIVES, Rule, RuleRecord
from jvmti_gate.text import BOLD, EXAMPLES, GREEN, RED, YELLOW, excerpt, paint, plural, printable, wrapped
from jvmti_gate.verdicts import findings as known
from jvmti_gate.verdicts import gate
from jvmti_gate.verdicts.comparing import can_record, is_change
from jvmti_gate.verdicts.records import LOG_FOLDER, VERDICTS, CheckResult, Results, Run, VmRecord, run_titles

_OUTPUT_LINES = 24
_UNOWNED_OUTPUT_LINES = 120

Logs = Mapping[str, str]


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
    fields += [("crash at", check["site"])] if check.get("site", UNKNOWN) != UNKNOWN else []
    fields += [("core", check["core"])] if "core" in check else []
    fields += [("relaunch", answer) for answer in check.get("also", ())]
    fields += [("known as", check["known_as"])] if "known_as" in check else []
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


def _finding(checks: Sequence[CheckResult], rule: RuleRecord, logs: Logs, limit: int) -> list[str]:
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
        lines += excerpt(output_in(logs.get(f"{shown[0]['log']}/{OUTPUT_LOG}", "")), length)
    if "rerun" in shown[0]:
        lines.append(printable(f"  rerun: {shown[0]['rerun']}"))
    return [*lines, ""]


def failure_text(checks: Sequence[CheckResult], rules: Mapping[str, Rule], logs: Logs) -> str:
    """Why one launch failed, for pytest's report."""
    lines = []
    for group in _grouped(checks):
        rule = rules[group[0]["rule"]].record()
        lines += _finding(group, rule, logs, EXAMPLES)
    return "\n".join(lines)


def summary(results: Results, logs: Logs, out: Path, verbose: bool) -> str:
    return f"{findings(results, logs, verbose)}\n{conclusion(results, out)}"


def findings(results: Results, logs: Logs, verbose: bool) -> str:
    """What fails the gate in full; what does not in a line each, unless `verbose`."""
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
            section += _finding(group, results["rules"][group[0]["rule"]], logs, limit)
        section += _tolerated(run, in_brief)
        if section and len(results["runs"]) > 1:
            lines += [paint(f"== {run['vm']['label']} ({run['vm']['name']})", BOLD), ""]
        lines += section
    return "\n".join(lines)


def _tolerated(run: Run, checks: Iterable[CheckResult]) -> list[str]:
    groups: Counter[tuple[str, str]] = Counter()
    for check in checks:
        if is_change(check):
            fate = "flaky" if check["baseline"]["status"] == "flaky" else check["verdict"]
            groups["recorded", f"{fate}: {check['observed' if _never_ran(check) else 'rule']}"] += 1
        elif check["verdict"] == "unsupported":
            groups["unsupported", check["observed"]] += 1
        elif "baseline" in check:
            name, note = known.note_of(run, check)
            subject = f"{known.title(name, note)} {note['link'] if note else ''}"
            groups[check["baseline"]["status"], subject.strip()] += 1
        else:
            finding = f", known as {check['known_as']}" if "known_as" in check else ""
            groups[check["verdict"], check["rule"] + finding] += 1
    lines = [
        f"{paint(f'{kind:<11}', YELLOW)} {count:>6,}  {printable(subject)}"
        for (kind, subject), count in sorted(groups.items())
    ]
    return [*lines, ""] if lines else []


def options_of(vm: VmRecord) -> str:
    """All that makes the VM differ from a plain start of it."""
    return " ".join([*vm["arguments"], *assignments(vm.get("environment", {}))])


def environment_lines(environment: Mapping[str, str]) -> list[str]:
    """The user has not typed these on the command line, and may not know of them."""
    return [printable(f"The VM took options from the environment: {it}") for it in assignments(environment)]


def conclusion(results: Results, out: Path) -> str:
    lines = []
    for title, run in zip(run_titles(results), results["runs"], strict=True):
        seed = "" if run["vm"]["seed"] is None else f" (seed {run['vm']['seed']})"
        lines.append(printable(f"{title}{seed}: {counts(run['checks']) or 'no checks'}"))
        lines += [printable(f"Left out {mode}: {reason}") for mode, reason in run["left_out"].items()]
        lines += environment_lines(run["vm"].get("environment", {}))
        lines += filter(None, [known.census(run)])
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
    if not (baseline := run["baseline"]):
        name = baseline_name(run["vm"]["name"], run["vm"]["family"], run["vm"]["release"])
        ships = name in layout.shipped().baselines()
        return [f"This VM's known deviations ship with the suite: add --baseline {name}"] if ships else []
    lines = [f"Ignored {what}" for what in baseline.get("ignored", ())]
    changes = sum(is_change(check) and can_record(check) for check in run["checks"])
    if baseline["updated"]:
        lines += [f"Dropped {name}, which the suite does not have." for name in baseline["dropped"]]
        lines.append(f"Recorded {plural(changes, 'change')} in {baseline['name']}.")
    elif gate.has_checked_nothing(run):
        lines.append(f"Such a run cannot update {baseline['name']}.")
    elif changes:
        lines.append("To accept the changes, add --update-baseline.")
    return lines
