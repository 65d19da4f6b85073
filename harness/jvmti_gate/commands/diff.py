"""Compare two results, check by check. The exit status is 1 if a verdict or a deviation differs."""

import argparse
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from decimal import Decimal

from jvmti_gate.errors import EXIT_FAILS, EXIT_HOLDS, SetupError
from jvmti_gate.layout import user_path
from jvmti_gate.reports import store, titles
from jvmti_gate.text import BOLD, EXAMPLES, GREEN, RED, YELLOW, paint, plural, printable
from jvmti_gate.verdicts import answers
from jvmti_gate.verdicts.answers import Answer
from jvmti_gate.verdicts.gate import counted
from jvmti_gate.verdicts.records import CheckResult, Results, Run

# Moving between permitted results is shown, but it is no difference.
_CHOICE = "other choice"
_COLOURS = {
    "regression": RED,
    "changed": RED,
    "fix": GREEN,
    "now unsupported": YELLOW,
    "now supported": GREEN,
    "only in A": YELLOW,
    "only in B": YELLOW,
    _CHOICE: BOLD,
}

Checks = Mapping[str, CheckResult]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("before", type=user_path, metavar="A", help="a results.json or its folder")
    parser.add_argument("after", type=user_path, metavar="B", help="the one to compare with it")
    parser.add_argument("-v", "--verbose", action="store_true", help="show every check that differs")
    parser.add_argument(
        "--agreement",
        type=_percent,
        metavar="PERCENT",
        help="exit with 1 only if less than this share of all checks observes the same, permitted or not; "
        "also show how many of A's deviations B reproduces",
    )


def _percent(text: str) -> Decimal:
    if not re.fullmatch(r"\d+(\.\d+)?", text) or Decimal(text) > 100:
        raise argparse.ArgumentTypeError(f"'{text}' is no number from 0 to 100")
    return Decimal(text)


def main(options: argparse.Namespace) -> int:
    status = EXIT_HOLDS
    for old_run, new_run in _pairs(store.read(options.before), store.read(options.after)):
        modes = _common_modes(old_run, new_run)
        before, after = (
            {it["id"]: it for it in run["checks"] if it["mode"] in modes} for run in (old_run, new_run)
        )
        groups: dict[tuple[str, str], list[str]] = defaultdict(list)
        # Other families, and other releases, have other functions to crash in.
        by_site = all(old_run["vm"][key] == new_run["vm"][key] for key in ("family", "release"))
        for check_id in sorted(before.keys() | after.keys()):
            if kind := _kind(before.get(check_id), after.get(check_id), by_site):
                check = after.get(check_id) or before[check_id]
                groups[kind, check["case" if kind.startswith(("only", "now")) else "rule"]].append(check_id)
        totals: Counter[str] = Counter()
        for kind, subject in sorted(groups, key=lambda key: (list(_COLOURS).index(key[0]), key[1])):
            names = groups[kind, subject]
            totals[kind] += len(names)
            print(
                f"{paint(kind.upper(), _COLOURS[kind])} {paint(subject, BOLD)}: {plural(len(names), 'check')}"
            )
            limit = len(names) if options.verbose else EXAMPLES
            print(printable("\n".join(_examples(names, before, after, limit))), end="\n\n")
        summary = ", ".join(counted(count, kind) for kind, count in totals.items())
        summary = summary or f"no difference in {plural(len(after), 'check')}"
        for side, run in (("A", old_run), ("B", new_run)):
            if vm_options := titles.options_of(run["vm"]):
                print(printable(f"{side} ran with {vm_options}"))
            if others := [mode for mode in run["modes"] if mode not in modes]:
                print(printable(f"Not compared, as only {side} has them: the modes {', '.join(others)}"))
        print(printable(f"A {old_run['vm']['label']}, B {new_run['vm']['label']}: {summary}"))
        if options.agreement is None:
            holds = totals.keys() <= {_CHOICE}
        else:
            print(_reproduced(before, after, by_site))
            holds = _agree(len(before.keys() | after.keys()), totals.total(), options.agreement)
        if not holds:
            status = EXIT_FAILS
    return status


def _common_modes(before: Run, after: Run) -> set[str]:
    if not (modes := set(before["modes"]) & set(after["modes"])):
        raise SetupError(
            f"no mode is in both: A has {', '.join(before['modes'])}; B has {', '.join(after['modes'])}"
        )
    return modes


def _agree(checks: int, differing: int, least: Decimal) -> bool:
    same = checks - differing
    holds = same * 100 >= least * max(checks, 1)
    relation = "at least" if holds else "under"
    print(f"{same:,} of {plural(checks, 'check')} agree: {_share(same, checks)}, {relation} {least}%")
    return holds


def _reproduced(before: Checks, after: Checks, by_site: bool) -> str:
    """Most checks pass on any VM, so the few that do not say more about how closely B imitates A."""
    deviations = [check for check in before.values() if check["verdict"] not in ("pass", "unsupported")]
    if not deviations:
        return "A has no deviation to reproduce"
    same = sum(not _kind(check, after.get(check["id"]), by_site) for check in deviations)
    total = len(deviations)
    return f"B reproduces {same:,} of A's {plural(total, 'deviation')}: {_share(same, total)}"


def _share(part: int, whole: int) -> str:
    """Rounded down, so that too little never looks like enough."""
    return f"{part * 10_000 // max(whole, 1) / 100:.2f}%"


def _pairs(before: Results, after: Results) -> list[tuple[Run, Run]]:
    old, new = before["runs"], after["runs"]
    if len(old) == len(new):
        return list(zip(old, new, strict=True))
    if 1 in (len(old), len(new)):
        return [(one, other) for one in old for other in new]
    raise SetupError(f"A has {len(old)} runs and B has {len(new)}: they must have as many, or one just one")


def _kind(before: CheckResult | None, after: CheckResult | None, by_site: bool) -> str:
    if before is None or after is None:
        return "only in A" if before else "only in B"
    match before["verdict"], after["verdict"]:
        case "pass", "pass":
            return _CHOICE if before["observed"] != after["observed"] else ""
        case _ if _is_same(before, after, by_site):
            return ""
        case _, "unsupported":
            return "now unsupported"
        case "unsupported", "pass":
            return "now supported"
        case "pass", _:
            return "regression"
        case _, "pass":
            return "fix"
    return "changed"


def _is_same(before: CheckResult, after: CheckResult, by_site: bool) -> bool:
    def answers_of(check: CheckResult) -> list[Answer]:
        return [answer if by_site else answer._replace(site="") for answer in answers.in_launch(check)]

    old, new = answers_of(before), answers_of(after)
    return len(old) == len(new) and all(any(each.accepts(answer) for each in old) for answer in new)


def _examples(names: list[str], before: Checks, after: Checks, limit: int) -> Iterator[str]:
    for name in names[:limit]:
        yield f"  {name}"
        for side, checks in (("A", before), ("B", after)):
            if name in checks:
                yield f"    {side}  {' | '.join(map(str, answers.in_launch(checks[name])))}"
    if len(names) > limit:
        yield f"  and {len(names) - limit:,} more"
