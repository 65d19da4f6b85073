"""junit.xml: a suite for each VM and a test case for each check. It fails exactly where the gate does."""

import re
from collections import Counter
from xml.etree.ElementTree import Element, SubElement, tostring

from jvmti_gate.reports.terminal import check_lines
from jvmti_gate.reports.titles import lasting_titles
from jvmti_gate.suite import ids
from jvmti_gate.verdicts import findings, gate
from jvmti_gate.verdicts.answers import describe
from jvmti_gate.verdicts.records import CheckResult, Results, Run

# XML 1.0 has no way to write these, not even as references.
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_TOTALS = {"failures": "failure", "errors": "error", "skipped": "skipped"}


def text(results: Results) -> str:
    root = Element("testsuites", name="jvmti-gate")
    for title, run in zip(lasting_titles(results), results["runs"], strict=True):
        root.append(_suite(results, run, title))
    # Jenkins' schema has no total of skipped tests here.
    for total in ("tests", "failures", "errors"):
        root.set(total, str(sum(int(suite.attrib[total]) for suite in root)))
    root.set("time", f"{sum(float(suite.attrib['time']) for suite in root):.3f}")
    document = tostring(root, encoding="unicode")
    document = _FORBIDDEN.sub(lambda found: found[0].encode("unicode_escape").decode(), document)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{document}\n'


def _suite(results: Results, run: Run, title: str) -> Element:
    milliseconds = _milliseconds(run)
    suite = Element("testsuite", name=title, time=f"{sum(milliseconds) / 1000:.3f}")
    package = title.replace(".", "_")
    for check, spent in zip(run["checks"], milliseconds, strict=True):
        name, time = check["id"].partition("/")[2], f"{spent / 1000:.3f}"
        case = SubElement(suite, "testcase", classname=f"{package}.{check['case']}", name=name, time=time)
        if objection := gate.objection_in(run, check):
            tag = "error" if check["verdict"] in ("error", "missing") else "failure"
            SubElement(case, tag, type=objection, message=describe(check)).text = _account(results, check)
        elif check["verdict"] != "pass":
            known = f"{check['baseline']['status']} " if "baseline" in check else ""
            finding = findings.title(*findings.note_of(run, check)) or check.get("known_as")
            SubElement(case, "skipped", message=known + describe(check) + (f"; {finding}" if finding else ""))
    for reason in gate.objections_to_the_whole(run):
        case = SubElement(suite, "testcase", classname=package, name=reason.partition(":")[0], time="0")
        SubElement(case, "failure", type="gate", message=reason)
    outcomes = Counter(outcome.tag for case in suite for outcome in case)
    suite.set("tests", str(len(suite)))
    for total, tag in _TOTALS.items():
        suite.set(total, str(outcomes[tag]))
    suite.insert(0, properties := Element("properties"))
    for key, value in {"vm": run["vm"]["label"], **run["vm"].get("environment", {})}.items():
        SubElement(properties, "property", name=key, value=value)
    for case in suite:
        case.tail = "\n"
    return suite


def _milliseconds(run: Run) -> list[int]:
    """The checks of a launch share its time. The readers take no finer one, so the shares are whole."""
    seconds = run.get("seconds", {})

    def launch_of(check: CheckResult) -> str:
        whole_case = ids.in_mode(check["case"], check["mode"])
        named = ids.in_mode("/".join(check["id"].split("/", 2)[:2]), check["mode"])
        return whole_case if whole_case in seconds else named

    launches = list(map(launch_of, run["checks"]))
    checks_left = Counter(launches)
    time_left = {launch: round(seconds.get(launch, 0) * 1000) for launch in checks_left}
    shares = []
    for launch in launches:
        shares.append(time_left[launch] // checks_left[launch])
        time_left[launch] -= shares[-1]
        checks_left[launch] -= 1
    return shares


def _account(results: Results, check: CheckResult) -> str:
    rule = results["rules"][check["rule"]]
    lines = [*check_lines(check), f"{check['rule']} ({check['grade']}): {rule['statement']}", rule["link"]]
    lines += [f"log: {check['log']}"] if "log" in check else []
    lines += [f"rerun: {check['rerun']}"] if "rerun" in check else []
    return "\n".join(lines)
