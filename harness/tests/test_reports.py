"""junit.xml, and report.html in a real browser."""

from pathlib import Path
from xml.etree import ElementTree

import pytest
from browser import visit
from toy import BAD_SLOT, CARRIER, PLATFORM, RULES, SLEEPING, VIRTUAL, Toy, gate, write

MARKUP = """</script><img src=x onerror="document.title='run'"><!-- ]]> & {{ 1 }}"""


def test_junit_fails_exactly_where_the_gate_does(toy):
    write(Path("known.toml"), f'format = 1\n[findings.a.violation]\n"{VIRTUAL}" = "8"\n"{SLEEPING}" = "NEW"')
    toy.run({PLATFORM: f"{MARKUP}\x01\uffff", VIRTUAL: "8", BAD_SLOT: None}, "--baseline", "known.toml")
    root = ElementTree.parse("gate-out/junit.xml").getroot()
    assert [root.get(it) for it in ("tests", "failures", "errors")] + [root[0].get("skipped")] == list("6211")
    outcomes = {case.get("name"): case[0] for case in root.iter("testcase") if len(case)}
    assert {name: (outcome.tag, outcome.get("type")) for name, outcome in outcomes.items()} == {
        "platform/GetLocalInt": ("failure", "regression"),
        "sleeping": ("failure", "fix"),
        "bad-slot/GetLocalInt": ("error", "missing"),
        "virtual/GetLocalInt": ("skipped", None),
    }
    assert outcomes["platform/GetLocalInt"].get("message") == rf"violation: {MARKUP}\x01\uffff"
    assert "rerun: " in outcomes["platform/GetLocalInt"].text


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    """What visit_report.js saw as it used the report of two VMs with 30,006 checks between them."""
    root = tmp_path_factory.mktemp("report")
    toy = Toy(root)
    write(toy.expected / "rules/toy.toml", RULES.replace("https://example.org/spec#carriers", "javascript:1"))
    names = toy.add_grid("Grid", [f"s{n}" for n in range(150)], [f"f{n}" for n in range(100)])
    absent, lacks = dict.fromkeys(names), [["unsupported", "", "needs it"]]
    vms = [
        toy.vm(absent | {PLATFORM: MARKUP, CARRIER: "NEW"}, Grid=lacks),
        toy.vm(absent | {SLEEPING: "PARKED"}, version="21.0.1", Grid=lacks),
    ]
    write(toy.expected / "unprovoked/toy.toml", 'format = 1\nGetLocalInt.OPAQUE_FRAME = "No such frame."')
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JVMTI_GATE_DATA", str(toy.data))
        gate("run", "--vm", vms[0], "--vm", vms[1], "--out", root / "out")
    return visit(root / "out/report.html", "visit_report.js", root)


def test_the_page_in_a_browser(seen):
    """One test, so that several workers do not each start a browser."""
    assert "error" not in seen, seen["error"]
    assert seen["matrix"] == [
        ["reads-value required", "2 pass1 violation15,000 unsupported", "3 pass15,000 unsupported"],
        ["carrier-waits convention", "1 advisory", "1 pass"],
        ["sleep-is-either required", "1 pass", "1 pass"],
        ["virtual-start required", "1 pass", "1 pass"],
    ]
    assert seen["rowsOnEachPage"] == [100, 200]
    assert seen["firstCheck"] == [PLATFORM, f"violation{MARKUP}", "pass7"]
    assert seen["details"].count(MARKUP) == 1
    assert f"--only {PLATFORM}" in seen["details"]
    assert seen["links"] == ["https://example.org/spec#GetLocalInt"]
    assert (seen["images"], seen["title"]) == (0, "jvmti-gate: hotspot 25.0.1, hotspot 21.0.1")
    assert seen["filtered"] == {
        "search": "100 checks under 1 rule",
        "fails": "1 check under 1 rule",
        "differs": "3 checks under 3 rules",
        "grade": "1 check under 1 rule",
        "case": "3 checks under 3 rules",
    }
    assert seen["choices"] == [["SLEEPING", "1 pass", ""], ["PARKED", "", "1 pass"]]
    assert seen["coverage"][0] == ["functions 0 listed", "2 of 151 (1%)", "2 of 151 (1%)"]
    assert seen["gaps"] == [["GetLocalInt/OPAQUE_FRAMENo such frame.", "no check", "no check"]]
