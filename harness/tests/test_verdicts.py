"""From a transcript to verdicts, to the exit status and to what the terminal says."""

import shlex
from pathlib import Path

import pytest
from toy import (
    BAD_SLOT,
    CARRIER,
    CONFORMING,
    EVENT,
    PLATFORM,
    SLEEPING,
    VIRTUAL,
    gate,
    launches_of,
    read_results,
    spawn,
    write,
)


def test_a_conforming_vm_passes_every_check(toy):
    done = toy.run({}, "--strict", "--vm-arg", "-Xint")
    assert done.status == 0
    assert done.checks.keys() == CONFORMING.keys()
    assert done.checks[SLEEPING] == {
        "id": SLEEPING,
        "case": "States",
        "mode": "plain",
        "function": "GetThreadState",
        "rule": "sleep-is-either",
        "grade": "required",
        "observed": "SLEEPING",
        "permitted": ["SLEEPING", "PARKED"],
        "verdict": "pass",
    }
    assert read_results()["format"] == 1
    assert done.run["vm"]["arguments"] == ["-Xint"]
    assert "hotspot 25.0.1: 6 pass\nThe gate holds." in done.output


@pytest.mark.parametrize(
    ("answers", "deviations"),
    [
        pytest.param({PLATFORM: "8"}, {PLATFORM: "violation"}, id="wrong"),
        pytest.param({PLATFORM: "7 "}, {PLATFORM: "violation"}, id="nearly right"),
        pytest.param({PLATFORM: ""}, {PLATFORM: "violation"}, id="empty"),
        pytest.param({PLATFORM: None}, {PLATFORM: "missing"}, id="missing"),
        pytest.param({BAD_SLOT: None}, {BAD_SLOT: "missing"}, id="missing and only recommended"),
        pytest.param({"Locals/extra": "7"}, {"Locals/extra": "error"}, id="extra"),
    ],
)
def test_one_bad_line_turns_the_gate_red(toy, answers, deviations):
    done = toy.run(answers)
    assert (done.status, done.deviations) == (1, deviations)
    assert "The gate fails" in done.output


@pytest.mark.parametrize("step", [["result", "platform/GetLocalInt", "7"], ["nonsense"], ["result", "half"]])
def test_a_repeated_or_malformed_record_is_an_error(toy, step):
    done = toy.run(Locals=[step])
    assert (done.status, done.deviations) == (1, {"Locals/(transcript)/1": "error"})


def test_every_permitted_result_passes(toy):
    assert toy.run({SLEEPING: "PARKED"}, "--strict").status == 0


@pytest.mark.parametrize(("check", "grade"), [(BAD_SLOT, "recommended"), (CARRIER, "convention")])
def test_an_advisory_fails_only_a_strict_run(toy, check, grade):
    done = toy.run({check: "NONE"})
    assert (done.status, done.deviations) == (0, {check: "advisory"})
    assert done.checks[check]["grade"] == grade
    assert toy.run({check: "NONE"}, "--strict").status == 1


def test_what_a_vm_lacks_is_unsupported_and_holds(toy):
    lacks = [["unsupported", "virtual", "needs virtual threads"]]
    done = toy.run({VIRTUAL: None, EVENT: None}, "--strict", version="17.0.2", Locals=lacks)
    assert (done.status, done.deviations) == (0, {VIRTUAL: "unsupported", EVENT: "unsupported"})
    assert done.checks[VIRTUAL]["observed"] == "needs virtual threads"
    assert done.checks[EVENT]["observed"] == "no rule for JVMTI 17"


def test_a_prefix_matches_whole_segments_only(toy):
    done = toy.run({VIRTUAL: None}, Locals=[["unsupported", "virt", "no"]])
    assert done.deviations == {VIRTUAL: "missing"}


@pytest.mark.parametrize("words", [[], ["-k", "Locals"], ["--only", VIRTUAL], ["--shard", "1/2"]])
def test_a_run_that_could_check_nothing_fails(toy, words):
    vm = toy.scripted_vm({stem: [["unsupported", "", "no"]] for stem in ("Locals", "States")})
    done = gate("run", "--vm", vm, *words)
    assert (done.status, "nothing could be checked" in done.run["gate"]["reasons"][0]) == (1, True)
    assert "nothing could be checked" in Path("gate-out/junit.xml").read_text()


def test_a_function_is_not_checked_by_the_other_checks_of_its_launch(toy):
    done = toy.run({EVENT: None}, "--function", "VirtualThreadStart", version="17.0.2")
    assert (done.status, done.deviations) == (1, {EVENT: "unsupported"})
    assert toy.run({EVENT: None}, "--function", "GetThreadState", version="17.0.2").status == 0


def test_only_a_shard_may_get_nothing_but_what_its_baseline_lists_as_unsupported(toy):
    write(Path("known.toml"), 'format = 1\n[findings.a.unsupported]\n"{Locals,States}/" = "no"')
    vm = toy.scripted_vm({stem: [["unsupported", "", "no"]] for stem in ("Locals", "States")})
    run = ("run", "--vm", vm, "--baseline", "known.toml")
    assert gate(*run, "-k", "Locals").status == 1
    assert [gate(*run, "--shard", f"{it}/2", "--out", it).status for it in "12"] == [0, 0]
    assert gate("merge", "1", "2").status == 1


def test_a_blocked_check_fails(toy):
    done = toy.run({VIRTUAL: None}, Locals=[["blocked", "virtual", "it never parked"]])
    assert (done.status, done.deviations) == (1, {VIRTUAL: "blocked"})
    assert "it never parked" in done.output


def test_a_failure_says_what_why_and_how_to_see_it_again(toy):
    done = toy.run({PLATFORM: "8", VIRTUAL: "9"})
    rerun = done.checks[PLATFORM]["rerun"]
    for text in (
        PLATFORM,
        "observed  8",
        "permitted  7",
        "reads-value (required)",
        "spec#GetLocalInt",
        rerun,
    ):
        assert text in done.output
    assert spawn(*shlex.split(rerun)).status == 1
    assert [check["id"] for check in read_results("gate-out/rerun")["runs"][0]["checks"]] == [PLATFORM]
    assert len(done.checks) == len(CONFORMING)


def test_one_bug_in_forty_situations_is_one_finding(toy):
    names = toy.add_grid("Grid", [f"s{number}" for number in range(40)])
    output = toy.run(dict.fromkeys(names, "8")).output
    assert output.count("VIOLATION") == 1
    assert "reads-value (required): 40 checks" in output
    assert "and 37 more" in output


def test_a_vm_cannot_steer_the_terminal(toy):
    output = toy.run({PLATFORM: "\x1b[2J\udcff"}).output
    assert r"observed  \x1b[2J\xff" in output


def test_the_header_shapes_each_launch(toy):
    toy.add_case(
        "Both",
        """format = 1
        [case]
        summary = "Two launches."
        carriers = 2
        [case.launches.a]
        arguments = ["a"]
        [case.launches.b]
        arguments = ["b"]
        debug-info = false
        vm-options = ["-Xss1m"]
        agent-options = "x=1"
        [reads-value]
        "{a,b}/GetLocalInt" = "7"
        """,
    )
    vm = toy.scripted_vm(
        {"Both/a": [["check", "GetLocalInt", "7"]], "Both/b": [["check", "GetLocalInt", "8"]]}
    )
    assert gate("run", "--vm", vm, "-k", "Both").deviations == {"Both/b/GetLocalInt": "violation"}
    assert launches_of(vm, "Both-b") == [
        [
            "-Djdk.virtualThreadScheduler.parallelism=2",
            "-Djdk.virtualThreadScheduler.maxPoolSize=2",
            "-Xss1m",
            f"-agentpath:{toy.data}/suite/agents/libBoth.so=x=1",
            *("-cp", f"{toy.data}/suite/classes/plain", "Both", "b"),
        ]
    ]


@pytest.mark.parametrize(
    ("words", "chosen"),
    [
        (["-k", "toy and not locals"], {SLEEPING, CARRIER, EVENT}),
        (["--function", "VirtualThreadStart"], {SLEEPING, CARRIER, EVENT}),
        (["--only", "Locals/virtual", "--only", CARRIER], {VIRTUAL, CARRIER}),
    ],
)
def test_filters_choose_checks(toy, words, chosen):
    assert toy.run({}, *words).checks.keys() == chosen


def test_each_vm_has_a_run_and_any_of_them_fails_the_gate(toy):
    done = gate("run", "--vm", toy.vm(), "--vm", toy.vm({PLATFORM: "8"}, version="21.0.1") / "bin/java")
    assert done.status == 1
    runs = [(run["vm"]["label"], run["gate"]["holds"]) for run in read_results()["runs"]]
    assert runs == [("hotspot 25.0.1", True), ("hotspot 21.0.1", False)]
