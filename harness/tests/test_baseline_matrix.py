"""Baselines for many configurations: modes, extends, updates from shards, and a vendor's flags."""

import tomllib
from pathlib import Path

import pytest
from toy import BAD_SLOT, CARRIER, PLATFORM, SLEEPING, STATES, VIRTUAL, gate, write

FILE = Path("known.toml")
AGAINST = ("--baseline", FILE)
UPDATE = (*AGAINST, "--update-baseline")


@pytest.fixture(autouse=True)
def modes(toy):
    toy.add_modes()


def stored():
    return tomllib.loads(FILE.read_text())


def lines():
    """The entries of every finding, by their kind and key."""
    tables = (it for finding in stored().get("findings", {}).values() for it in finding.items())
    return {
        (kind, key): value for kind, table in tables if type(table) is dict for key, value in table.items()
    }


def test_one_defect_stays_one_line_and_a_rare_one_names_its_modes(toy):
    answers = {PLATFORM: "8", f"{VIRTUAL}@hot": "9", SLEEPING: "NEW", f"{SLEEPING}@hot": "PARKED"}
    assert toy.run(answers, *UPDATE).status == 0
    assert stored()["modes"] == ["plain", "hot", "busy"]
    assert lines() == {
        ("violation", PLATFORM): "8",
        ("violation", f"{VIRTUAL}@hot"): "9",
        ("violation", f"{SLEEPING}@{{plain,busy}}"): "NEW",
    }
    text = FILE.read_text()
    assert (toy.run(answers, *AGAINST).status, toy.run(answers, *UPDATE).status, FILE.read_text()) == (
        0,
        0,
        text,
    )
    for change in ({f"{VIRTUAL}@busy": "9"}, {f"{VIRTUAL}@hot": "7"}, {f"{PLATFORM}@busy": "7"}):
        assert toy.run(answers | change, *AGAINST).status == 1


def test_an_entry_that_names_the_mode_goes_first(toy):
    lacking = {PLATFORM: "8", f"{PLATFORM}@hot": None}
    unsupported = [["unsupported", "platform", "needs it"]]
    toy.run(lacking, *UPDATE, Locals=unsupported)
    assert lines() == {("violation", PLATFORM): "8", ("unsupported", f"{PLATFORM}@hot"): "needs it"}
    assert toy.run(lacking, *AGAINST, Locals=unsupported).status == 0


def test_a_race_does_not_take_in_a_mode_that_cannot_run_its_check(toy):
    race = f'[findings.race]\nreason = "Why."\nflaky."{PLATFORM}" = ["violation: 8"]\n'
    write(FILE, f"format = 2\n{race}")
    toy.run(
        {f"{PLATFORM}@hot": None}, *UPDATE, "--mode=hot", Locals=[["unsupported", "platform", "needs it"]]
    )
    assert stored()["findings"]["race"]["flaky"] == {PLATFORM: ["violation: 8"]}
    assert stored()["findings"]["unsupported-in-hot"]["unsupported"] == {f"{PLATFORM}@hot": "needs it"}


def test_a_check_that_cannot_run_joins_only_a_finding_of_the_same_cause(toy):
    write(FILE, f'format = 2\n[findings.a]\nreason = "Why."\nunsupported."{PLATFORM}" = "needs this"\n')
    steps = [["unsupported", check.partition("/")[2], "needs that"] for check in (PLATFORM, VIRTUAL)]
    toy.run({PLATFORM: None, VIRTUAL: None}, *UPDATE, Locals=steps)
    assert stored()["findings"]["a"]["unsupported"] == {PLATFORM: "needs this"}
    assert stored()["findings"]["unsupported"]["unsupported"] == {VIRTUAL: "needs that"}


def test_a_file_of_format_1_is_a_baseline_of_plain(toy):
    write(FILE, f'format = 1\n[findings.a]\nreason = "Why."\n[findings.a.violation]\n"{PLATFORM}" = "8"\n')
    answers = {PLATFORM: "8", f"{VIRTUAL}@hot": "9", f"{PLATFORM}@busy": "7"}
    done = toy.run(answers, *AGAINST)
    assert (done.status, done.run["modes"]) == (0, ["plain"])
    assert toy.run(answers, *AGAINST, "--mode=hot").checks[f"{PLATFORM}@hot"]["baseline"]["status"] == "known"
    toy.run(answers, *UPDATE, "--mode=hot")
    assert stored()["modes"] == ["plain", "hot"]
    assert lines() == {("violation", PLATFORM): "8", ("violation", f"{VIRTUAL}@hot"): "9"}
    toy.run(answers, *UPDATE, "--mode=busy")
    assert stored()["findings"]["a"]["violation"] == {f"{PLATFORM}@{{plain,hot}}": "8"}


def test_an_update_of_one_mode_leaves_the_others_and_the_lines_join_again(toy):
    toy.run({PLATFORM: "8"}, *UPDATE)
    toy.run({}, *UPDATE, "--vm-arg=-Xint")
    assert (stored()["modes"], lines()) == (["plain", "hot", "busy"], {("violation", f"{PLATFORM}@hot"): "8"})
    toy.run({PLATFORM: "8"}, *UPDATE)
    assert lines() == {("violation", PLATFORM): "8"}


def test_a_mode_that_a_case_is_not_in_does_not_split_its_entries(toy):
    toy.run({}, *UPDATE)
    toy.add_case("States", STATES.replace("[case]", '[case]\nnot-in.hot = "No frames."'))
    toy.run({SLEEPING: "NEW"}, *UPDATE)
    assert lines() == {("violation", SLEEPING): "NEW"}


@pytest.fixture
def shipped(toy):
    """The answers of a VM whose baseline ships as `theirs`, which FILE extends."""
    answers = {PLATFORM: "8", VIRTUAL: "8", f"{SLEEPING}@hot": "NEW"}
    path = toy.expected / "baselines/theirs.toml"
    toy.run(answers, "--baseline", path, "--update-baseline")
    text = write(path, path.read_text().replace('reason = ""', 'reason = "Theirs."')).read_text()
    write(FILE, '# Ours.\nformat = 2\nextends = "theirs"\n')
    yield answers
    assert path.read_text() == text


def test_a_baseline_that_extends_another_has_only_its_own_differences(toy, shipped):
    done = toy.run(shipped, *AGAINST)
    assert (done.status, done.run["modes"]) == (0, ["plain", "hot", "busy"])
    ours = {VIRTUAL: "8", f"{VIRTUAL}@busy": "7", CARRIER: "NEW"}
    assert (toy.run(ours, *AGAINST).status, toy.run(ours, *UPDATE).status) == (1, 0)
    assert lines() == {
        ("fixed", PLATFORM): True,
        ("fixed", f"{VIRTUAL}@busy"): True,
        ("fixed", SLEEPING): True,
        ("advisory", CARRIER): "NEW",
    }
    assert (stored()["extends"], "modes" in stored(), "# Ours." in FILE.read_text()) == (
        "theirs",
        False,
        True,
    )
    done = toy.run(ours, *AGAINST)
    assert (done.status, done.run["baseline"]["findings"]["reads-value"]["reason"]) == (0, "Theirs.")
    assert toy.run(ours | {PLATFORM: "8"}, *AGAINST).checks[PLATFORM]["baseline"]["status"] == "regression"
    toy.run(shipped, *UPDATE)
    assert not lines()


def test_a_fix_can_be_typed_for_a_prefix_and_files_extend_by_a_relative_path(toy, shipped):
    write(
        Path("team/base.toml"),
        'format = 2\nextends = "../known.toml"\nfindings.reads-value.fixed."Locals/" = true',
    )
    write(Path("team/top.toml"), 'format = 2\nextends = "base.toml"\nmodes = ["hot"]')
    done = toy.run({f"{SLEEPING}@hot": "NEW"}, "--baseline", "team/top.toml", "--tx", "popen")
    assert (done.status, done.run["modes"]) == (0, ["hot"])
    assert "(in hot)" in gate("explain", SLEEPING, "--baseline", "team/top.toml").output


def test_repro_shows_a_finding_in_the_mode_that_has_it(toy, shipped, monkeypatch):
    vm = toy.vm(shipped)
    (toy.data / "mockvm").symlink_to(vm)
    monkeypatch.setattr("jvmti_gate.mock_tables.faults", dict)
    done = gate("repro", "sleep-is-either", "--vm", vm, *AGAINST)
    assert (done.status, "sleeping@hot" in done.output) == (1, True), done.output
    assert gate("repro", "sleep-is-either", "--vm", vm, "--vm-arg=-Xint", *AGAINST).status == 2
    assert [gate("repro", name, "--vm", vm).status for name in (SLEEPING, f"{SLEEPING}@hot")] == [0, 1]


@pytest.mark.parametrize("flags", [AGAINST, UPDATE], ids=["gate", "update"])
@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            'extends = "their"',
            "known.toml:2: it extends the unknown baseline 'their'; did you mean 'theirs'?",
        ),
        ('extends = "known.toml"', "'extends' is circular: known.toml extends known.toml"),
        ('extends = "other.toml"', "is circular: known.toml extends other.toml extends known.toml"),
        ('modes = ["hoot"]', "known.toml:2: unknown mode 'hoot'"),
        ("modes = []", "must name at least one"),
        (f'[findings.a.violation]\n"{PLATFORM}@hoot" = "8"', "known.toml:3: unknown mode 'hoot'"),
        (f'[findings.a.fixed]\n"{PLATFORM}" = true', "in a file that extends another"),
        (
            f'[findings.a]\ncrash."{PLATFORM}@hot" = "crash"\nviolation."{PLATFORM}@{{hot}}" = "8"',
            "already listed",
        ),
    ],
)
def test_a_wrong_mode_or_base_is_refused_with_its_cause(toy, text, message, flags):
    write(toy.expected / "baselines/theirs.toml", "format = 2")
    write(Path("other.toml"), 'format = 2\nextends = "known.toml"')
    write(FILE, f"format = 2\n{text}")
    done = toy.run({}, *flags)
    assert (done.status, message in done.output, FILE.read_text()) == (2, True, f"format = 2\n{text}"), (
        done.output
    )


@pytest.mark.parametrize("of_shards", [(), AGAINST], ids=["shards with no baseline", "with it"])
def test_merge_updates_a_baseline_as_one_run_would(toy, of_shards):
    toy.run({VIRTUAL: "8"}, *UPDATE)
    before = FILE.read_text()
    vm = toy.vm({PLATFORM: "CRASH one", f"{SLEEPING}@hot": "NEW"})
    for shard in "12":
        gate("run", "--vm", vm, "--shard", f"{shard}/2", "--out", shard, *of_shards)
    assert (gate("merge", "1", *UPDATE).status, gate("merge", "1", "2", *AGAINST).status) == (2, 1)
    assert FILE.read_text() == before
    assert gate("merge", "1", "2", *UPDATE).status == 0
    merged = FILE.read_text()
    assert gate("merge", "1", "2", *AGAINST).status == 0
    write(FILE, before)
    gate("run", "--vm", vm, *UPDATE)
    assert merged == FILE.read_text() != before


def test_merge_keeps_what_the_shards_found_to_be_flaky(toy):
    write(FILE, "format = 1")
    toy.run({PLATFORM: ["8", "7"]}, *AGAINST, "--out", "run")
    gate("merge", "run", *UPDATE)
    assert lines() == {("flaky", PLATFORM): ["violation: 8"]}


def test_merge_judges_anew_only_by_the_same_expected_files(toy):
    toy.run({}, "--out", "run")
    toy.add_grid("More", "a")
    done = gate("merge", "run", *UPDATE)
    assert (done.status, "other expected files" in done.output, FILE.exists()) == (2, True, False)


@pytest.mark.parametrize("listed", ["NONE", "CRASH one"])
def test_any_outcome_of_an_undetected_bad_argument_is_the_same_finding(toy, listed):
    toy.run({BAD_SLOT: listed}, *UPDATE, "--mode=plain")
    text = FILE.read_text()
    for outcome in ("NONE", "TYPE_MISMATCH", "CRASH two"):
        assert toy.run({BAD_SLOT: outcome}, *AGAINST).checks[BAD_SLOT]["baseline"]["status"] == "known"
        assert (toy.run({BAD_SLOT: outcome}, *UPDATE).status, FILE.read_text()) == (0, text)
    assert toy.run({BAD_SLOT: None}, *AGAINST, Locals=[["blocked", "bad-slot", "no"]]).status == 1
    done = toy.run({}, *AGAINST)
    assert (done.status, "are now refused: 1." in done.output) == (0, True)
    toy.run({}, *UPDATE)
    assert not lines()


def test_a_convention_and_a_defect_stay_pinned(toy):
    toy.run({BAD_SLOT: "NONE", CARRIER: "NEW"}, *UPDATE, "--mode=plain")
    assert toy.run({BAD_SLOT: "NONE", CARRIER: "OLD"}, *AGAINST).status == 1
    write(FILE, FILE.read_text().replace('reason = ""', 'nature = "defect"'))
    assert toy.run({BAD_SLOT: "TYPE_MISMATCH", CARRIER: "NEW"}, *AGAINST).status == 1


def test_what_a_flag_rules_out_is_no_regression_in_a_case_that_depends_on_it(toy):
    toy.add_case("States", STATES.replace("[case]", '[case]\ndepends-on = "hot"'))
    toy.run({}, *UPDATE)

    def status(lost, *words):
        stem, _, check = lost.partition("/")
        return toy.run({lost: None}, *AGAINST, *words, **{stem: [["unsupported", check, "no JIT"]]}).status

    assert (status(SLEEPING, "--vm-arg=-Xint"), status(SLEEPING), status(PLATFORM, "--vm-arg=-Xint")) == (
        0,
        1,
        1,
    )


def test_a_flag_that_is_a_mode_is_judged_as_that_mode(toy):
    toy.add_case("States", STATES.replace("[case]", '[case]\nnot-in.busy = "No heap."'))
    answers = {f"{PLATFORM}@busy": "8"}
    toy.run(answers, *UPDATE)
    done = toy.run(answers, *AGAINST, "--vm-arg=-Dmode=busy")
    ran = {(it["case"], it["mode"]) for it in done.checks.values()}
    assert (done.status, ran) == (0, {("Locals", "busy"), ("States", "plain"), ("States", "hot")})
    assert toy.run(answers, "--vm-arg=-Dmode=busy").run["modes"] == ["plain", "hot"]
