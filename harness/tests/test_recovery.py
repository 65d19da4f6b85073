"""VMs that crash or flood, and the relaunches that follow."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from toy import BAD_SLOT, CARRIER, DRIVER, EVENT, PLATFORM, SLEEPING, VIRTUAL, gate, launches_of, spawn, write

from jvmti_gate.running import process, recovery
from jvmti_gate.running.vm import Vm

BREACHED_RULE = """format = 1
[empty-list-is-null]
statement = "An empty list is NULL."
grade = "required"
link = "https://example.org/"
"""


def test_a_crash_is_pinned_on_its_check_and_the_others_get_verdicts(toy):
    done = toy.run({PLATFORM: "CRASH", VIRTUAL: "8"})
    assert (done.status, done.deviations) == (1, {PLATFORM: "crash", VIRTUAL: "violation"})
    assert "killed by signal 11" in done.checks[PLATFORM]["detail"]
    (log,) = Path("gate-out", done.checks[PLATFORM]["log"]).glob("hs_err_pid*.log")
    assert log.read_text() == "the crash log"
    assert "| # A fatal error has been detected" in done.output


@pytest.mark.parametrize(("own", "observed"), [("7", "breaks empty-list-is-null: seen"), ("8", "8")])
def test_a_breach_shows_unless_the_checks_own_result_is_wrong(toy, own, observed):
    write(toy.expected / "rules/general.toml", BREACHED_RULE)
    check = toy.run({PLATFORM: f"breaks empty-list-is-null: seen | {own}"}).checks[PLATFORM]
    assert (check["verdict"], check["observed"]) == ("violation", observed)
    assert (check["rule"] == "empty-list-is-null") == (own == "7")


def test_the_logs_of_an_earlier_run_do_not_stay(toy):
    toy.run({PLATFORM: "CRASH"})
    toy.run()
    assert not list(Path("gate-out/vm-logs").iterdir())


@pytest.mark.parametrize(("check", "version"), [(BAD_SLOT, "25"), (CARRIER, "25"), (EVENT, "17")])
def test_a_crash_fails_whatever_the_grade_and_the_version(toy, check, version):
    done = toy.run({check: "CRASH"}, version=version)
    assert (done.status, done.deviations[check]) == (1, "crash")


def test_a_wrong_answer_in_a_relaunch_counts(toy):
    done = toy.run({PLATFORM: ["7", "8"], VIRTUAL: "CRASH"}, "--only", PLATFORM)
    assert (done.status, done.deviations) == (1, {PLATFORM: "violation"})
    assert (done.checks[PLATFORM]["observed"], done.checks[PLATFORM]["also"]) == ("8", ["pass: 7"])
    assert "relaunch  pass: 7" in done.output


@pytest.mark.parametrize(
    ("answers", "listed"),
    [
        (["7", "8"], ""),
        (["8", "9"], f'violation."{PLATFORM}" = "8"'),
        (["8", "7"], f'violation."{PLATFORM}" = "8"'),
        (["8", "9"], f'flaky."{PLATFORM}" = ["violation: 8"]'),
        (["8", "CRASH"], f'crash."{PLATFORM}" = "crash"'),
    ],
)
def test_a_baseline_must_list_the_answer_of_every_relaunch(toy, answers, listed):
    write(Path("known.toml"), f'format = 1\n[findings.a]\ncrash."{VIRTUAL}" = "crash"\n{listed}\n')
    # A change is launched twice, and the second time must go as the first did.
    turns = [*answers, "7"] * 2 if "CRASH" in answers else answers * 2
    answers = {PLATFORM: turns, VIRTUAL: "CRASH"}
    done = toy.run(answers, "--baseline", "known.toml")
    assert (done.status, done.run["gate"]["reasons"]) == (1, ["1 flaky"])
    assert toy.run(answers, "--baseline", "known.toml", "--update-baseline").status == 0
    assert toy.run(answers, "--baseline", "known.toml").status == 0


def test_a_wrong_answer_is_not_lost_when_the_relaunch_crashes_in_its_set_up(toy):
    (check,) = toy.add_grid("Racy", ["first"], ["check"])
    steps = [["scope", "first"], ["do", "nothing", "CRASH"], ["check", "first/check", "8"]]
    steps += [["scope", "second"], ["do", "CRASH"]]
    done = gate("run", "--vm", toy.scripted_vm({"Racy": steps}), "--only", "Racy")
    assert (done.checks[check]["verdict"], done.checks[check]["also"]) == ("crash", ["violation: 8"])


def test_a_launch_is_given_up_after_many_crashes_unless_they_are_listed(toy):
    names = [f"check{number:02}" for number in range(12)]
    checks = toy.add_grid("Frail", ["all"], names)
    vm = toy.scripted_vm({"Frail": [["check", f"all/{name}", "CRASH"] for name in names]})
    write(Path("known.toml"), "format = 1\n")
    words = ("run", "--vm", vm, "--only", "Frail", "--baseline", "known.toml")
    done = gate(*words)
    assert (done.status, [done.checks[it]["verdict"] for it in checks]) == (
        1,
        ["crash"] * 10 + ["missing"] * 2,
    )
    for done in (gate(*words, "--update-baseline"), gate(*words)):
        assert (done.status, {done.checks[it]["verdict"] for it in checks}) == (0, {"crash"})


def test_a_set_up_that_fails_only_in_the_relaunch_counts(toy):
    failing = [["on-turn", 1, ["blocked", "platform", "it never parked"]]]
    done = toy.run({PLATFORM: ["7", "SKIP"], VIRTUAL: "CRASH"}, "--only", PLATFORM, Locals=failing)
    assert (done.status, done.deviations, done.checks[PLATFORM]["also"]) == (
        1,
        {PLATFORM: "blocked"},
        ["pass: 7"],
    )


def test_a_check_that_a_process_did_not_live_to_reach_is_not_blocked_by_it(toy):
    done = toy.run({PLATFORM: "CRASH"}, "--only", VIRTUAL, Locals=[["blocked", "", "one part is missing"]])
    assert (done.status, done.deviations) == (0, {})


def test_another_permitted_answer_in_a_relaunch_passes(toy):
    done = toy.run({SLEEPING: ["SLEEPING", "PARKED"], CARRIER: "CRASH"}, "--only", SLEEPING)
    assert (done.status, "also" in done.checks[SLEEPING]) == (0, False)


def test_a_crash_in_a_set_up_costs_only_its_scope(toy):
    done = toy.run(Locals=[["scope", "virtual"], ["do", "CRASH"], ["scope", ""]])
    assert done.deviations == {VIRTUAL: "crash"}
    assert done.checks[VIRTUAL]["observed"] == "crash in the set-up of virtual"


def test_a_set_up_that_crashes_only_in_a_relaunch_is_charged_to_the_checks_it_had_not_reached(toy):
    early, late, left_out = toy.add_grid("Racy", ["first"], ["early", "late", "inner/kept"])
    lost = "Racy/first/inner/lost"
    path = toy.expected / "toy/Racy.toml"
    path.write_text(path.read_text() + '"first/inner/lost" = "7"\n')
    steps = [["scope", "first"], ["check", "first/early", "7"], ["do", "nothing", "CRASH"]]
    steps += [["check", "first/late", "7"], ["scope", "first/inner"], ["check", "first/inner/kept", "7"]]
    steps += [["do", "CRASH"], ["scope", ""]]
    done = gate("run", "--vm", toy.scripted_vm({"Racy": steps}), "--only", "Racy")
    assert {name: check["observed"] for name, check in done.checks.items()} == {
        early: "7",
        late: "crash in the set-up of first",
        left_out: "7",
        lost: "crash in the set-up of first/inner",
    }


def test_a_crash_that_no_check_owns_blocks_the_rest(toy):
    done = toy.run(Locals=[["do", "CRASH"]])
    assert done.deviations == {"Locals/(vm)/1": "crash"} | dict.fromkeys(
        [PLATFORM, VIRTUAL, BAD_SLOT], "blocked"
    )


def test_a_bad_exit_status_after_the_last_check_fails(toy):
    steps = [["check", "virtual/GetLocalInt", "7"], ["end"], ["exit", 99]]
    done = gate("run", "--vm", toy.scripted_vm({"Locals": steps}), "--only", VIRTUAL)
    assert (done.status, done.deviations) == (1, {"Locals/(vm)/1": "crash"})
    assert "exited with status 99" in done.output


def test_launches_after_crashes_are_bounded(toy, monkeypatch):
    monkeypatch.setattr(recovery, "MAX_CRASHES", 2)
    vm = toy.vm(dict.fromkeys([PLATFORM, VIRTUAL, BAD_SLOT], "CRASH"))
    assert gate("run", "--vm", vm).deviations == {PLATFORM: "crash", VIRTUAL: "crash", BAD_SLOT: "blocked"}
    assert len(launches_of(vm, "Locals")) == 2


def test_a_flood_hits_the_stated_cap(toy):
    done = toy.run({PLATFORM: "FLOOD"})
    assert (done.status, done.deviations) == (1, {PLATFORM: "crash"})
    assert "more than the cap of 32 MiB" in done.output
    assert Path("gate-out", done.checks[PLATFORM]["log"], "output.txt").stat().st_size < 1.1 * 2**20


def test_a_vm_cannot_raise_its_core_limit(toy):
    vm = toy.vm({PLATFORM: None}, Locals=[["core-limit", "platform/GetLocalInt"]])
    done = spawn(*DRIVER, "run", "--vm", vm)
    assert done.checks[PLATFORM]["observed"] == "(0, 0)"


@pytest.mark.parametrize(
    ("settings", "steps", "verdicts"),
    [
        ('optional = true\nvm-options = "-XX:+Nonsense"', [], {"unsupported"}),
        # The VM takes the option, so what ends it is something else.
        ('optional = true\nvm-options = "-XX:+Sense"', [["exit", 1]], {"blocked", "crash"}),
    ],
)
def test_an_optional_launch_is_unsupported_only_if_its_options_are_refused(toy, settings, steps, verdicts):
    path = next(toy.expected.glob("*/Locals.toml"))
    path.write_text(path.read_text().replace("[case]", f"[case]\n{settings}"))
    done = gate("run", "--vm", toy.vm(Locals=steps), "-k", "Locals")
    assert {check["verdict"] for check in done.checks.values()} == verdicts


def test_refused_options_are_a_broken_set_up_unless_the_launch_is_optional(toy):
    path = next(toy.expected.glob("*/Locals.toml"))
    path.write_text(path.read_text().replace("[case]", '[case]\nvm-options = "-XX:+Nonsense"'))
    done = gate("run", "--vm", toy.vm(), "-k", "Locals")
    assert (done.status, "Unrecognized VM option" in done.output) == (2, True)


def test_launches_start_while_another_thread_changes_the_environment(tmp_path, monkeypatch):
    """pytest does that for each item, beside the threads that launch."""
    with ThreadPoolExecutor(1) as pool:
        launches = pool.submit(lambda: {process.run(["true"], tmp_path, 60).status for _ in range(300)})
        while not launches.done():
            with monkeypatch.context() as changes:
                for number in range(50):
                    changes.setenv(f"CHANGING_{number}", "x")
    assert launches.result() == {0}


@pytest.mark.parametrize(
    ("name", "is_told"), [("Eclipse OpenJ9 VM", True), ("OpenJDK 64-Bit Server VM", False)]
)
def test_only_openj9_is_told_to_write_no_core_and_no_heap_dump(jdk, name, is_told):
    command = Vm(str(jdk), ["-Xdump:system"], banner=name).command()
    assert ("-Xdump:system:none" in command) == ("-Xdump:heap:none" in command) == is_told
    assert command[-1] == "-Xdump:system"
