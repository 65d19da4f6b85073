"""The summary of a run as text, grouped by rule: one bug in many situations and modes is one finding."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from jvmti_gate import layout
from jvmti_gate.reports.titles import run_titles
from jvmti_gate.running.crash_sites import UNKNOWN
from jvmti_gate.running.vm import assignments, baseline_name
from jvmti_gate.running.workplace import OUTPUT_LOG, output_in
from jvmti_gate.suite.ids import PLAIN
from jvmti_gate.suite.rules import VM_SURVIVES, Rule, RuleRecord
from jvmti_gate.text import BOLD, EXAMPLES, GREEN, RED, YELLOW, excerpt, paint, plural, printable, wrapped
from jvmti_gate.verdicts import findings as known
from jvmti_gate.verdicts import gate
from jvmti_gate.verdicts.answers import describe
from jvmti_gate.verdicts.comparing import can_record, is_change, is_newly_detected
from jvmti_gate.verdicts.records import (
    LOG_FOLDER,
    VERDICTS,
    CheckResult,
    Results,
    Run,
    newer_vm_notes,
    plain_id,
)
from jvmti_gate.verdicts.spread import Spread, distinct

_OUTPUT_LINES = 24
_UNOWNED_OUTPUT_LINES = 120

Logs = Mapping[str, str]


def counts(checks: Iterable[CheckResult]) -> str:
    seen = Counter(check["verdict"] for check in checks)
    return ", ".join(f"{seen[verdict]:,} {verdict}" for verdict in VERDICTS if seen[verdict])


def check_lines(check: CheckResult, modes: Sequence[str] = ()) -> list[str]:
    """A check with what was seen and what is permitted. `modes` are all that gave this answer."""
    detail = f" ({check['detail']})" if "detail" in check else ""
    seen = check["observed"]
    if check["verdict"] == "missing" and not seen:
        seen = "nothing: the agent never printed this check"
    fields = [("observed", seen + detail)]
    fields += [("or" if index else "permitted", value) for index, value in enumerate(check["permitted"])]
    fields += [("in modes", ", ".join(modes))] if len(modes) > 1 else []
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


def _across_modes(checks: Sequence[CheckResult]) -> list[tuple[CheckResult, list[str]]]:
    """One check for each answer of each id, with the modes that gave it."""
    alike: dict[tuple[str, str], list[CheckResult]] = defaultdict(list)
    for check in checks:
        alike[plain_id(check), describe(check)].append(check)
    return [(same[0], [check["mode"] for check in same]) for same in alike.values()]


def _examples(checks: Sequence[CheckResult], limit: int) -> list[tuple[CheckResult, list[str]]]:
    """A few checks, with as many different answers among them as there are."""
    firsts = {check["observed"]: check["id"] for check in reversed(checks)}
    return sorted(_across_modes(checks), key=lambda it: firsts[it[0]["observed"]] != it[0]["id"])[:limit]


def _finding(
    checks: Sequence[CheckResult], rule: RuleRecord, logs: Logs, limit: int, where: str = ""
) -> list[str]:
    first = checks[0]
    heading = _heading(first)
    colour = {"advisory": YELLOW, "unsupported": YELLOW, "fix": GREEN, "pass": GREEN}.get(heading, RED)
    rules = {check["rule"] for check in checks}
    subject = (
        f"{first['rule']} ({first['grade']})" if len(rules) == 1 else f"{first['case']}, {len(rules)} rules"
    )
    size = plural(distinct(checks), "check")
    lines = [f"{paint(heading.upper(), colour)} {paint(subject, BOLD)}: {size}{where}"]
    if len(rules) == 1:
        lines += [wrapped(rule["statement"]), printable(f"  {rule['link']}")]
    shown = _examples(checks, limit)
    for check, modes in shown:
        lines += check_lines(check, modes)
    if rest := distinct(checks) - distinct(check for check, _ in shown):
        lines.append(f"  and {rest:,} more")
    example = shown[0][0]
    if "log" in example:
        length = _UNOWNED_OUTPUT_LINES if first["rule"] == VM_SURVIVES.id else _OUTPUT_LINES
        lines += excerpt(output_in(logs.get(f"{example['log']}/{OUTPUT_LOG}", "")), length)
    if "rerun" in example:
        lines.append(printable(f"  rerun: {example['rerun']}"))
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
    for title, run in zip(run_titles(results), results["runs"], strict=True):
        in_full: list[CheckResult] = []
        in_brief: list[CheckResult] = []
        is_one_check = has_one_check(run)
        for check in run["checks"]:
            if check["verdict"] != "pass" or "baseline" in check or is_one_check:
                (in_full if verbose or gate.objection_in(run, check) else in_brief).append(check)
        section = []
        spread = Spread(run)
        for group in _grouped(in_full):
            limit = len(group) if verbose else EXAMPLES
            section += _finding(group, results["rules"][group[0]["rule"]], logs, limit, spread.where(group))
        section += _tolerated(run, in_brief, spread)
        if section and len(results["runs"]) > 1:
            lines += [paint(f"== {title} ({run['vm']['name']})", BOLD), ""]
        lines += section
    return "\n".join(lines)


def has_one_check(run: Run) -> bool:
    return len(run["checks"]) <= len(run["modes"]) and distinct(run["checks"]) == 1


def _tolerated(run: Run, checks: Iterable[CheckResult], spread: Spread) -> list[str]:
    groups: dict[tuple[str, str], list[CheckResult]] = defaultdict(list)
    for check in checks:
        groups[_tolerated_as(run, check)].append(check)
    lines = [
        f"{paint(f'{kind:<11}', YELLOW)} {distinct(group):>6,}  {printable(subject)}{spread.where(group)}"
        for (kind, subject), group in sorted(groups.items())
    ]
    return [*lines, ""] if lines else []


def _tolerated_as(run: Run, check: CheckResult) -> tuple[str, str]:
    if is_change(check):
        fate = "flaky" if check["baseline"]["status"] == "flaky" else check["verdict"]
        return "recorded", f"{fate}: {check['observed' if _never_ran(check) else 'rule']}"
    if check["verdict"] == "unsupported":
        return "unsupported", check["observed"]
    if "baseline" in check:
        name, note = known.note_of(run, check)
        return check["baseline"][
            "status"
        ], f"{known.title(name, note)} {note['link'] if note else ''}".strip()
    return check["verdict"], check["rule"] + (
        f", known as {check['known_as']}" if "known_as" in check else ""
    )


def environment_lines(environment: Mapping[str, str]) -> list[str]:
    """The user has not typed these on the command line, and may not know of them."""
    return [printable(f"The VM took options from the environment: {it}") for it in assignments(environment)]


def conclusion(results: Results, out: Path) -> str:
    lines = []
    for title, run in zip(run_titles(results), results["runs"], strict=True):
        seed = "" if run["vm"]["seed"] is None else f" (seed {run['vm']['seed']})"
        lines.append(printable(f"{title}{seed}: {counts(run['checks']) or 'no checks'}"))
        lines += map(printable, _mode_lines(run))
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


def left_out_lines(run: Run) -> list[str]:
    by_reason = defaultdict(list)
    for mode, reason in run["left_out"].items():
        by_reason[reason].append(mode)
    return [f"Left out {', '.join(modes)}: {reason}." for reason, modes in by_reason.items()]


def _mode_lines(run: Run) -> list[str]:
    width = max(map(len, run["modes"]))
    lines = []
    for mode in run["modes"] if run["modes"] != [PLAIN] else ():
        tally = counts(check for check in run["checks"] if check["mode"] == mode)
        lines.append(f"  {mode:<{width}}  {tally or 'no checks'}")
    return [*lines, *left_out_lines(run), *newer_vm_notes(run["vm"])]


def _advice(run: Run) -> list[str]:
    if not (baseline := run["baseline"]):
        name = baseline_name(run["vm"]["name"], run["vm"]["family"], run["vm"]["release"])
        # A profile has only some of its VM's deviations, so it would fail that VM's baseline.
        ships = run["vm"]["family"] != "mock" and name in layout.shipped().baselines()
        return [f"This VM's known deviations ship with the suite: add --baseline {name}"] if ships else []
    lines = [f"Ignored {what}" for what in baseline.get("ignored", ())]
    changes = distinct(check for check in run["checks"] if is_change(check) and can_record(check))
    if detected := distinct(filter(is_newly_detected, run["checks"])):
        fate = "" if baseline["updated"] else " An update drops their entries."
        lines.append(f"Bad arguments that were listed as undetected and are now refused: {detected:,}.{fate}")
    if baseline["updated"]:
        lines += [f"Dropped {name}, which the suite does not have." for name in baseline["dropped"]]
        lines.append(f"Recorded {plural(changes, 'change')} in {baseline['name']}.")
    elif gate.has_checked_nothing(run):
        lines.append(f"Such a run cannot update {baseline['name']}.")
    elif changes:
        lines.append("To accept the changes, add --update-baseline.")
    return lines
