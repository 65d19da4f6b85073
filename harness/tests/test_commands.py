"""diff, explain and list, and what a team's own folder can change."""

from pathlib import Path

import pytest
from toy import BAD_SLOT, CARRIER, EVENT, PLATFORM, SLEEPING, VIRTUAL, gate, write

BASELINE = f"""\
format = 1
vm = "hotspot 21.0.1"
[findings.off-by-one]
nature = "defect"
reason = "Reads the neighbouring slot."
link = "https://bugs.example.org/1"
violation = {{ "{PLATFORM}" = "8" }}
"""


@pytest.fixture
def shipping(toy):
    write(toy.expected / "baselines/hotspot-21.toml", BASELINE)
    write(toy.expected / "baselines/hotspot-25.toml", "format = 1")
    return toy


def test_diff_tells_each_kind_of_change(toy):
    toy.run({PLATFORM: "8", BAD_SLOT: "NONE"}, "--out", "a")
    (added,) = toy.add_grid("Grid", ["a"])
    toy.run(
        {VIRTUAL: "9", BAD_SLOT: "INTERNAL", SLEEPING: "PARKED", EVENT: None}, "--out", "b", version="17.0.1"
    )
    done = gate("diff", "a", "b/results.json")
    assert done.status == 1
    assert (
        f"REGRESSION reads-value: 1 check\n  {VIRTUAL}\n    A  pass: 7\n    B  violation: 9\n" in done.output
    )
    assert f"FIX reads-value: 1 check\n  {PLATFORM}\n" in done.output
    assert f"ONLY IN B Grid: 1 check\n  {added}\n" in done.output
    assert done.output.endswith(
        "1 regression, 1 changed, 1 fix, 1 now unsupported, 1 only in B, 1 other choice\n"
    )


def test_diff_takes_another_legal_choice_for_no_difference(toy):
    toy.run({PLATFORM: "8"}, "--out", "a")
    toy.run({PLATFORM: "8", SLEEPING: "PARKED"}, "--out", "b")
    assert "no difference in 6 checks" in gate("diff", "a", "a").output
    assert gate("diff", "a", "b").status == 0


def test_diff_counts_another_legal_choice_against_the_agreement(toy):
    toy.run({PLATFORM: "8"}, "--out", "a")
    toy.run({SLEEPING: "PARKED"}, "--out", "b")
    enough, short = (gate("diff", "a", "b", "--agreement", least) for least in ("66.6", "66.7"))
    assert (enough.status, short.status) == (0, 1)
    assert enough.output.endswith("4 of 6 checks agree: 66.66%, at least 66.6%\n")
    assert short.output.endswith("4 of 6 checks agree: 66.66%, under 66.7%\n")
    assert gate("diff", "a", "a", "--agreement", "100").status == 0
    for bad in ("101", "nan", "99%"):
        assert "no number from 0 to 100" in gate("diff", "a", "b", "--agreement", bad).output


def test_diff_counts_the_deviations_that_are_reproduced(toy):
    toy.run({PLATFORM: "8", VIRTUAL: "9", BAD_SLOT: "NONE", EVENT: None}, "--out", "a", version="17.0.1")
    toy.run({PLATFORM: "8", VIRTUAL: "10", CARRIER: "RUNNABLE", EVENT: None}, "--out", "b", version="17.0.1")
    done = gate("diff", "a", "b", "--agreement", "0")
    assert (done.status, "B reproduces 1 of A's 3 deviations: 33.33%\n" in done.output) == (0, True)


def test_diff_takes_a_missing_check_for_not_reproduced(toy):
    toy.run({PLATFORM: "8"}, "--out", "a")
    toy.run({}, "--only", "States", "--out", "b")
    assert "B reproduces 0 of A's 1 deviation: 0.00%\n" in gate("diff", "a", "b", "--agreement", "0").output
    assert "A has no deviation to reproduce\n" in gate("diff", "b", "a", "--agreement", "0").output


@pytest.mark.parametrize(
    "name", ["reads-value", PLATFORM, "Locals/platform", "Locals", "GetLocalInt", "off-by-one"]
)
def test_explain_shows_the_rule_and_what_the_shipped_baselines_say(shipping, name):
    done = gate("explain", name)
    assert done.status == 0
    for text in (
        "reads-value (required)\n  A read gives the local's value.\n  https://example.org/spec#GetLocalInt",
        "permitted  7",
        "off-by-one (a defect) https://bugs.example.org/1\n",
        "    Reads the neighbouring slot.\n        1  violation: 8",
        "hotspot-25: no deviation",
    ):
        assert text in done.output
    assert "sleep-is-either" not in done.output


def test_explain_takes_a_finding_of_a_baseline_of_ones_own(toy):
    write(Path("ours.toml"), BASELINE)
    assert gate("explain", "off-by-one").status == 2
    done = gate("explain", "off-by-one", "--baseline", "ours.toml")
    assert (done.status, "ours.toml: 1 of 1 listed" in done.output) == (0, True)


def test_explain_keeps_to_the_check_that_is_asked_for(shipping):
    output = gate("explain", BAD_SLOT).output
    assert "permitted  INVALID_SLOT (recommended)" in output
    assert "hotspot-21: no deviation" in output
    assert "The suite has no check of it." in gate("explain", "GetTag").output


@pytest.mark.parametrize(
    ("name", "nearest"),
    [
        ("read-value", "reads-value"),
        ("getlocalint", "GetLocalInt"),
        ("States/sleping", "sleeping"),
        ("of-by-one", "off-by-one"),
    ],
)
def test_explain_offers_the_nearest_name(shipping, name, nearest):
    done = gate("explain", name)
    assert (done.status, f"did you mean '{nearest}'?" in done.output) == (2, True)


def test_list_has_cases_profiles_and_baselines(shipping):
    write(shipping.data / "mockvm/lib/profiles/old.flags", "")
    text = " ".join(gate("list").output.split())
    assert "toy/ Locals 3 Reads of locals. States 3 States of threads. 2 cases, 2 launches, 6 checks" in text
    assert "Profiles mock:old" in text
    assert "hotspot-21 1 defect among 1 finding, recorded on hotspot 21.0.1" in text
    assert gate("list", "checks").output.split() == sorted(shipping.answers)
    assert "  off-by-one (a defect) https://bugs.example.org/1\n    Reads" in gate("list", "findings").output
    assert "did you mean 'rules'?" in gate("list", "rule").output


def test_a_team_can_read_a_rule_its_own_way(toy):
    write(Path("ours/expected/readings.toml"), f'format = 1\n[sleep-is-either]\n"{SLEEPING}" = "PARKED"')
    rule = 'format = 1\n[carrier-waits]\nstatement = "We promise it."\ngrade = "required"\nlink = ""'
    write(Path("ours/expected/rules/ours.toml"), rule)
    done = toy.run({CARRIER: "RUNNABLE"}, "--suite", "ours", "-n", 2)
    assert done.deviations == {SLEEPING: "violation", CARRIER: "violation"}
    assert "We promise it." in done.output
    assert "--suite" in done.checks[SLEEPING]["rerun"]


def test_a_reading_must_name_the_checks_own_rule(toy):
    write(Path("ours/expected/readings.toml"), f'format = 1\n[reads-value]\n"{SLEEPING}" = "PARKED"')
    done = toy.run({}, "--suite", "ours")
    assert (done.status, "readings.toml:3: " in done.output) == (2, True)
