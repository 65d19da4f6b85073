"""Reports tell a defect from a disagreement with the text, and count only defects."""

from pathlib import Path
from xml.etree import ElementTree

import pytest
from toy import BAD_SLOT, CARRIER, PLATFORM, SLEEPING, VIRTUAL, gate, write

BASELINE = f"""\
format = 2
[findings.off-by-one]
nature = "defect"
violation = {{ "{PLATFORM}" = "8", "{VIRTUAL}" = "8" }}
[findings.on-purpose]
nature = "disagreement"
violation."{SLEEPING}" = "NEW"
[findings.undetected]
nature = "allowed"
advisory."{BAD_SLOT}" = "NONE"
[findings.unread]
advisory."{CARRIER}" = "NEW"
"""
ANSWERS = {PLATFORM: "8", VIRTUAL: "8", SLEEPING: "NEW", BAD_SLOT: "NONE", CARRIER: "NEW"}


@pytest.fixture(autouse=True)
def shipped(toy):
    write(toy.expected / "baselines/hotspot-25.toml", BASELINE)


def test_only_defects_are_counted(toy):
    done = toy.run(ANSWERS, "--baseline", "hotspot-25")
    census = (
        "1 known defect showed. Not counted: 1 finding where the VM and the text disagree;"
        " 1 finding that the specification allows; 1 finding with no nature yet."
    )
    assert (done.status, census in done.output) == (0, True), done.output
    assert census in Path("gate-out/report.html").read_text()
    assert "on-purpose (the VM and the text disagree)" in done.output
    assert done.run["baseline"]["findings"]["on-purpose"]["nature"] == "disagreement"
    messages = [it.get("message") for it in ElementTree.parse("gate-out/junit.xml").iter("skipped")]
    assert "known violation: NEW; on-purpose (the VM and the text disagree)" in messages


def test_a_defect_that_did_not_show_is_not(toy):
    assert "0 known defects showed." in toy.run(ANSWERS, "--baseline", "hotspot-25", "-k", "States").output


def test_a_run_without_a_baseline_says_what_the_shipped_one_makes_of_a_deviation(toy):
    done = toy.run({SLEEPING: "NEW", PLATFORM: "9"})
    assert (done.status, "known as  on-purpose (the VM and the text disagree)" in done.output) == (1, True)
    assert "known_as" not in done.checks[PLATFORM]


def test_an_update_keeps_the_nature(toy):
    write(Path("ours.toml"), BASELINE)
    toy.run(ANSWERS | {SLEEPING: "RUNNABLE"}, "--baseline", "ours.toml", "--update-baseline")
    assert '[findings.on-purpose]\nnature = "disagreement"\n' in Path("ours.toml").read_text()
    assert f'"{SLEEPING}" = "RUNNABLE"' in Path("ours.toml").read_text()


def test_releases_tell_a_fix_from_a_check_that_cannot_run_and_from_a_race(toy):
    def defect(name, entry):
        return f'[findings.{name}]\nnature = "defect"\nreason = "<{name}>"\n{entry}\n'

    older = [
        defect("fixed", f'violation."{PLATFORM}" = "8"'),
        defect("masked", f'violation."{VIRTUAL}" = "8"'),
        defect("race", f'flaky."{CARRIER}" = ["advisory: NEW"]'),
    ]
    newer = [
        defect("new", f'violation."{SLEEPING}" = "NEW"'),
        f'[findings.lack]\nunsupported."{VIRTUAL}" = "no"',
    ]
    write(toy.expected / "baselines/hotspot-21.toml", "format = 2\n" + "".join(older))
    write(toy.expected / "baselines/hotspot-25.toml", "format = 2\n" + "".join(newer))
    assert [" ".join(line.split()) for line in gate("list", "releases").output.splitlines()] == [
        "Defects of hotspot 21 25",
        "fixed shows passes fixed by 25, and not in 21",
        "masked shows -",
        "new passes shows new since 21",
        "race shows -",
    ]
    toy.run({})
    page = Path("gate-out/report.html").read_text()
    assert "2 of 4 differ between releases" in page
    assert "&lt;fixed&gt;" in page
