"""Which modes a run takes, how a launch gets its mode, and how the reports tell of it."""

from pathlib import Path
from xml.etree import ElementTree

import pytest
from browser import visit
from toy import (
    CARRIER,
    CONFORMING,
    MODES,
    PLATFORM,
    SLEEPING,
    STATES,
    VIRTUAL,
    gate,
    launches_of,
    spawn,
    write,
)


@pytest.fixture(autouse=True)
def modes(toy):
    toy.add_modes()


def test_a_run_takes_every_mode_and_names_each_check_by_it(toy):
    done = toy.run()
    assert (done.status, done.run["modes"]) == (0, ["plain", "hot", "busy"])
    expected = {f"{name}@{mode}": mode for name in CONFORMING for mode in ("hot", "busy")}
    assert {name: it["mode"] for name, it in done.checks.items()} == expected | dict.fromkeys(
        CONFORMING, "plain"
    )
    assert "  hot    6 pass\n" in done.output


@pytest.mark.parametrize(
    ("words", "checks"),
    [
        (["--only", PLATFORM], [PLATFORM, f"{PLATFORM}@busy", f"{PLATFORM}@hot"]),
        (["--only", PLATFORM, "--mode", "plain"], [PLATFORM]),
        (["--only", PLATFORM, "--mode", "hot", "--mode=busy"], [f"{PLATFORM}@busy", f"{PLATFORM}@hot"]),
        (["--only", PLATFORM, "--mode", "hot, busy"], [f"{PLATFORM}@busy", f"{PLATFORM}@hot"]),
        (["--only", f"{PLATFORM}@hot", "--only", f"{CARRIER}@plain"], [f"{PLATFORM}@hot", CARRIER]),
        (
            ["--only", "Locals/virtual/@hot", "--only", CARRIER, "--mode=busy"],
            [f"{VIRTUAL}@hot", f"{CARRIER}@busy", f"{CARRIER}@hot"],
        ),
    ],
)
def test_modes_can_be_picked(toy, words, checks):
    assert list(toy.run({}, *words).checks) == checks


@pytest.mark.parametrize("words", [["--mode", "hoot"], ["--only", f"{PLATFORM}@hoot"]])
def test_an_unknown_mode_is_refused(toy, words):
    done = toy.run({}, *words)
    assert (done.status, "unknown mode 'hoot'; did you mean 'hot'?" in done.output) == (2, True)


def test_the_users_options_come_after_those_of_the_mode(toy):
    vm = toy.vm()
    gate("run", "--vm", vm, "--vm-arg=-XX:+UseZGC", "--mode=hot")
    assert launches_of(vm, "Locals@hot")[0][:3] == ["-Dmode=hot", "-Dcase=Locals", "-XX:+UseZGC"]


def test_a_mode_that_is_ruled_out_or_lacking_is_left_out_and_named(toy, monkeypatch):
    assert "Left out hot: release 17 lacks this mode." in toy.run(version="17.0.1").output
    done = toy.run({}, "--vm-arg=-Xint")
    assert (done.status, done.run["modes"], done.run["left_out"]) == (
        0,
        ["plain", "busy"],
        {"hot": "-Xint rules it out"},
    )
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", "-Xss1m -Xint")
    done = toy.run({}, "--mode=hot")
    assert (done.status, "Left out hot: -Xint rules it out" in done.output) == (2, True)


def test_a_mode_without_its_proof_gives_no_verdict(toy):
    done = toy.run({}, "--vm-arg=-XX:+Sabotage")
    assert (done.status, "has no proof of the condition" in done.output) == (2, True)
    assert not Path("gate-out/results.json").exists()


def test_a_header_leaves_a_case_out_of_a_mode(toy):
    toy.add_case("States", STATES.replace("[case]", '[case]\nnot-in.hot = "It has no frames."'))
    done = toy.run()
    assert (f"{SLEEPING}@busy" in done.checks, f"{SLEEPING}@hot" in done.checks) == (True, False)
    done = toy.run({}, "--only", "States@hot")
    assert (done.status, "States is not in hot: It has no frames." in done.output) == (2, True)
    assert "Without States: It has no frames." in gate("explain", "hot").output


def test_a_launch_whose_own_options_rule_a_mode_out_is_not_in_it(toy):
    toy.add_case("States", STATES.replace("[case]", '[case]\nvm-options = "-Xint"'))
    assert {it["case"] for it in toy.run({}, "--mode=hot").checks.values()} == {"Locals"}


def test_a_suite_adds_a_mode_and_the_options_for_its_vm(toy):
    own = '[ours]\nsummary = "Ours."\nhotspot.options = "-Dmode=ours"\n[hot.hotspot]\noptions = "-Dmode=warm"'
    write(Path("ours/expected/modes.toml"), f"format = 1\n{own}\n")
    done = toy.run({f"{PLATFORM}@ours": "8", f"{VIRTUAL}@warm": "9"}, "--suite", "ours", "--tx", "popen")
    assert done.deviations == {f"{PLATFORM}@ours": "violation", f"{VIRTUAL}@hot": "violation"}
    assert "ours   Ours. (hotspot)" in gate("list", "modes", "--suite", "ours").output


@pytest.mark.parametrize(
    ("recipe", "status", "message"),
    [
        (
            'options = "-XX:+Nonsense"',
            0,
            "Left out ours: the VM does not start with -XX:+Nonsense: Unrecognized",
        ),
        ('options = "-Xfast"\nversion-shows = "fast mode"', 2, "-version does not show 'fast mode'"),
        ('options = "-Xfast"\nversion-shows = "build fake"', 0, "  ours   6 pass"),
        ("options = []", 2, "modes.toml:4: with no conditions and no options, this is a second 'plain'"),
        ('option = "-Xfast"', 2, "modes.toml:5: unknown key 'option'"),
    ],
)
def test_a_mode_of_ones_own_is_tried_first(toy, recipe, status, message):
    write(Path("ours/expected/modes.toml"), f'format = 1\n[ours]\nsummary = "Ours."\n[ours.any]\n{recipe}\n')
    done = toy.run({}, "--suite", "ours")
    assert (done.status, message in done.output) == (status, True), done.output


def test_an_unknown_condition_is_refused(toy):
    write(toy.expected / "modes.toml", MODES.replace('"compiled"', '"compile"'))
    assert "unknown condition 'compile'" in toy.run().output


def test_a_defect_in_every_mode_is_one_finding_and_a_rare_one_says_where(toy):
    done = toy.run({PLATFORM: "8", f"{SLEEPING}@hot": "NEW"})
    assert done.output.count("VIOLATION") == 2
    assert "VIOLATION reads-value (required): 1 check\n" in done.output
    assert "in modes  plain, busy, hot\n" in done.output
    assert "VIOLATION sleep-is-either (required): 1 check, only in hot\n" in done.output
    assert "1 check, but not in hot\n" in toy.run({PLATFORM: "8", f"{PLATFORM}@hot": "7"}).output


@pytest.mark.parametrize("check", [PLATFORM, f"{PLATFORM}@hot"])
def test_the_rerun_command_runs_one_check_in_one_mode(toy, check):
    rerun = toy.run({PLATFORM: "8"}).checks[check]["rerun"]
    assert ": 1 violation\n" in spawn("sh", "-c", rerun).output


def test_diff_compares_the_modes_that_both_have(toy):
    toy.run({}, "--mode=plain", "--out", "a")
    toy.run({f"{PLATFORM}@hot": "8"}, "--out", "b")
    toy.run({}, "--mode=hot", "--out", "c")
    done = gate("diff", "a", "b")
    assert (done.status, "only B has them: the modes hot, busy" in done.output) == (0, True)
    assert (gate("diff", "c", "b").status, gate("diff", "a", "c").status) == (1, 2)


def test_shards_of_other_modes_are_not_one_run(toy):
    toy.run({}, "--shard=1/2", "--out=1")
    toy.run({}, "--shard=2/2", "--out=2", "--mode=plain")
    assert "differ in their modes" in gate("merge", "1", "2").output


def test_configurations_are_named_by_their_flags_and_modes(toy):
    vm = toy.vm()
    for out, words in {"a": [], "b": ["--vm-arg=-XX:+UseZGC"], "c": ["--mode=hot"]}.items():
        gate("run", "--vm", vm, "--out", out, *words)
    output = gate("merge", "a", "b", "c").output
    for title in ("@plain,hot,busy", "-XX:+UseZGC", "@hot"):
        assert f"hotspot 25.0.1 {title}: " in output
    suites = [suite.get("name") for suite in ElementTree.parse("gate-out/junit.xml").getroot()]
    assert suites == ["hotspot @plain,hot,busy", "hotspot -XX:+UseZGC", "hotspot @hot"]


def test_a_junit_test_keeps_its_name_across_versions_and_has_a_time(toy):
    def cases(version):
        toy.run({PLATFORM: "8", CARRIER: "NEW"}, version=version)
        return list(ElementTree.parse("gate-out/junit.xml").iter("testcase"))

    old, new = (
        [(it.get("classname"), it.get("name")) for it in cases(each)] for each in ("21.0.1", "25.0.2")
    )
    assert (old, len(set(new))) == (new, 18)
    assert ("hotspot.Locals", "platform/GetLocalInt@hot") in new
    root = ElementTree.parse("gate-out/junit.xml").getroot()
    times = [float(case.get("time")) for case in root.iter("testcase")]
    assert min(times) > 0
    assert sum(times) == pytest.approx(float(root.get("time")))
    # The attributes that the schema of Jenkins' xUnit reader allows, of which GitLab reads a part.
    allowed = {
        "testsuites": {"name", "time", "tests", "failures", "errors"},
        "testsuite": {"name", "time", "tests", "failures", "errors", "skipped"},
        "testcase": {"name", "time", "classname"},
        "properties": set(),
        "property": {"name", "value"},
        "failure": {"type", "message"},
        "skipped": {"message"},
    }
    assert {element.tag: set(element.attrib) for element in root.iter()} == allowed


def test_the_page_opens_on_what_fails_only_in_one_mode(toy):
    toy.run({PLATFORM: "8", f"{SLEEPING}@hot": "NEW"})
    seen = visit(Path("gate-out/report.html"), "visit_modes.js", toy.root)
    assert seen["findings"] == [
        ["Finding", "plain", "hot", "busy"],
        ["sleep-is-either only in hot", "pass", "1 violation", "pass"],
        ["reads-value", "1 violation", "1 violation", "1 violation"],
    ]
    assert seen["check"] == [SLEEPING, "passSLEEPING", "violationNEW", "passSLEEPING"]
    assert f"--only {SLEEPING}@hot" in seen["details"]
    assert seen["rules"] == [["sleep-is-either required", "1 violation only in hot"]]
