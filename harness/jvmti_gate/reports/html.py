"""report.html: one file with its data, style and script. The script draws only the rows that are open."""

from collections import Counter, defaultdict
from contextlib import suppress
from pathlib import Path
from typing import Any

from jvmti_gate.errors import SetupError
from jvmti_gate.reports import pages, terminal
from jvmti_gate.reports.titles import options_of, run_titles
from jvmti_gate.suite.catalog import Catalog
from jvmti_gate.verdicts import coverage, findings, gate, releases
from jvmti_gate.verdicts.records import NATURES, VERDICTS, CheckResult, Results, Run, newer_vm_notes, plain_id

TEMPLATE = Path(__file__).with_name("page") / "report.html"


def text(results: Results) -> str:
    cards = [
        {
            "title": title,
            "run": run,
            "options": options_of(run["vm"]),
            "counts": _counts_by_mode(run),
            "notes": [*terminal.left_out_lines(run), *newer_vm_notes(run["vm"])],
            "census": findings.census(run),
        }
        for title, run in zip(run_titles(results), results["runs"], strict=True)
    ]
    return pages.template(TEMPLATE).render(
        cards=cards, verdicts=VERDICTS, data=_data(results), releases=_defects_by_release(results)
    )


def _defects_by_release(results: Results) -> dict[str, list[releases.Row]]:
    """Reading every baseline would slow a filtered run down, and a fault in one must not cost the results."""
    families = {run["vm"]["family"] for run in results["runs"] if gate.is_whole_suite(run)}
    found = {}
    with suppress(SetupError):
        catalog = Catalog()
        for family, paths in releases.shipped(catalog).items():
            if family in families and len(paths) > 1:
                rows = releases.compare(paths, catalog)
                found[family] = [row for row in rows if row.note.get("nature") == "defect"]
    return found


def _counts_by_mode(run: Run) -> dict[str, Counter[str]]:
    counts: dict[str, Counter[str]] = {mode: Counter() for mode in run["modes"]}
    for (mode, verdict), count in Counter((it["mode"], it["verdict"]) for it in run["checks"]).items():
        counts[mode][verdict] = count
    return counts


def _data(results: Results) -> dict[str, Any]:
    """Many checks share an answer, and many share their answers in every mode.

    So a check is its id and, for each VM, an index into `patterns` or -1. A pattern has, for each mode of
    its VM, an index into `answers` or -1.
    """
    answers: list[dict[str, Any]] = []
    indexes: dict[object, int] = {}
    patterns: dict[tuple[int, ...], int] = {}
    rows: dict[str, list[int]] = defaultdict(lambda: [-1] * len(results["runs"]))
    for column, run in enumerate(results["runs"]):
        by_check: dict[str, list[int]] = {}
        for check in run["checks"]:
            is_simple = check["verdict"] == "pass" and "baseline" not in check
            key = (
                (check["rule"], check["function"], check["observed"], *check["permitted"])
                if is_simple
                else repr(_answer(run, check))
            )
            if key not in indexes:
                indexes[key] = len(answers)
                answers.append(_answer(run, check))
            pattern = by_check.setdefault(plain_id(check), [-1] * len(run["modes"]))
            pattern[run["modes"].index(check["mode"])] = indexes[key]
        for name, pattern in by_check.items():
            rows[name][column] = patterns.setdefault(tuple(pattern), len(patterns))
    vms = [
        {
            "title": title,
            "modes": run["modes"],
            "coverage": run["coverage"],
            "isWholeSuite": gate.is_whole_suite(run),
            "findings": run["baseline"]["findings"] if run["baseline"] else {},
        }
        for title, run in zip(run_titles(results), results["runs"], strict=True)
    ]
    return {
        "vms": vms,
        "verdicts": VERDICTS,
        "natures": NATURES,
        "coverageTitles": coverage.TITLES,
        "rules": results["rules"],
        "unprovoked": results["unprovoked"],
        "answers": answers,
        "patterns": list(patterns),
        "checks": sorted(rows.items()),
    }


def _answer(run: Run, check: CheckResult) -> dict[str, Any]:
    answer: dict[str, Any] = dict(check)
    del answer["id"], answer["case"], answer["mode"]
    if gate.objection_in(run, check):
        answer["fails"] = True
    if (note := findings.note_of(run, check)[1]) and "nature" in note:
        answer["nature"] = note["nature"]
    if check.get("rerun", "").endswith(check["id"]):
        answer["rerunBeforeId"] = answer.pop("rerun").removesuffix(check["id"])
    return answer
