"""VMs that crash, hang or flood, and a driver that is interrupted."""

import json
import os
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest
from toy import BAD_SLOT, DRIVER, PLATFORM, VIRTUAL, gate, launches_of, write

from jvmti_gate.running import process, recovery
from jvmti_gate.running.vm import Vm


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def hanging(vm):
    """The id and the working directory of each process of this VM that has hung."""
    path = vm / "hanging"
    return [json.loads(line) for line in path.read_text().splitlines()] if path.exists() else []


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def assert_nothing_is_left(vm):
    assert hanging(vm)
    wait_until(lambda: not any(is_running(pid) for pid, _ in hanging(vm)))
    assert not any(Path(directory).exists() for _, directory in hanging(vm))


def test_a_crash_is_pinned_on_its_check_and_the_others_get_verdicts(toy):
    done = toy.run({PLATFORM: "CRASH", VIRTUAL: "8"})
    assert (done.status, done.deviations) == (1, {PLATFORM: "crash", VIRTUAL: "violation"})
    assert "killed by signal 11" in done.checks[PLATFORM]["detail"]
    (log,) = Path("gate-out", done.checks[PLATFORM]["log"]).glob("hs_err_pid*.log")
    assert log.read_text() == "the crash log"
    assert "| # A fatal error has been detected" in done.output


def test_the_logs_of_an_earlier_run_do_not_stay(toy):
    toy.run({PLATFORM: "CRASH"})
    toy.run()
    assert not list(Path("gate-out/vm-logs").iterdir())


def test_a_crash_on_an_error_that_need_not_be_detected_is_an_advisory(toy):
    done = toy.run({BAD_SLOT: "CRASH"})
    assert (done.status, done.deviations) == (0, {BAD_SLOT: "advisory"})
    assert done.checks[BAD_SLOT]["observed"] == "crash"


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


def test_a_hang_is_pinned_on_its_check_and_ended_with_its_children(toy, monkeypatch):
    vm = toy.vm({PLATFORM: "HANG"})
    skipped = 0

    # The limit passes as soon as the VM and its child hang, however long they take to get there.
    # Every reading skips ahead, because they may hang before the driver has set its deadline.
    def monotonic():
        nonlocal skipped
        if sum(is_running(pid) for pid, _ in hanging(vm)) == 2:
            skipped += 120
        return time.monotonic() + skipped

    monkeypatch.setattr(process, "time", SimpleNamespace(monotonic=monotonic))
    done = gate("run", "--vm", vm, "-n", 1, "--timeout-scale", 2)
    assert (done.status, done.deviations) == (1, {PLATFORM: "timeout"})
    assert done.checks[PLATFORM]["detail"] == "the VM was still running after 120 s"
    assert_nothing_is_left(vm)


def test_a_flood_hits_the_stated_cap(toy):
    done = toy.run({PLATFORM: "FLOOD"})
    assert (done.status, done.deviations) == (1, {PLATFORM: "crash"})
    assert "more than the cap of 32 MiB" in done.output
    assert Path("gate-out", done.checks[PLATFORM]["log"], "output.txt").stat().st_size < 1.1 * 2**20


def test_a_vm_cannot_raise_its_core_limit(toy):
    done = toy.run({PLATFORM: None}, Locals=[["core-limit", "platform/GetLocalInt"]])
    assert done.checks[PLATFORM]["observed"] == "(0, 0)"


@pytest.mark.parametrize(
    ("flags", "workers", "send", "number"),
    [
        pytest.param(["-n1"], 1, os.killpg, signal.SIGINT, id="Ctrl-C"),
        pytest.param(["-n2"], 2, os.killpg, signal.SIGINT, id="Ctrl-C with workers"),
        pytest.param(["-n1"], 1, os.kill, signal.SIGTERM, id="cancelled job"),
        pytest.param(["-n2"], 2, os.kill, signal.SIGTERM, id="cancelled job with workers"),
        pytest.param(["--tx=2*popen"], 2, os.killpg, signal.SIGINT, id="Ctrl-C with pytest-xdist"),
    ],
)
def test_an_interrupted_update_leaves_no_process_and_the_old_baseline(toy, flags, workers, send, number):
    baseline = write(toy.root / "known.toml", "format = 1\n")
    vm = toy.vm({PLATFORM: "HANG", "States/sleeping": "HANG"})
    # A shell's background job ignores SIGINT, and the driver would inherit that from these tests.
    command = ["env", "--default-signal=INT", *DRIVER, "run", "--vm", vm, *flags]
    command += ["--baseline", baseline, "--update-baseline"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True) as driver:
        try:
            wait_until(lambda: len(hanging(vm)) == 2 * workers)
        finally:
            send(driver.pid, number)
        assert driver.communicate(timeout=60)[1] == "jvmti-gate: interrupted\n"
    # Python ends itself by SIGINT if the interrupt came inside an eval. A shell reads that as 130 too.
    assert driver.returncode in (130, -signal.SIGINT)
    assert_nothing_is_left(vm)
    assert baseline.read_text() == "format = 1\n"
    assert not Path("gate-out/results.json").exists()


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
def test_only_openj9_is_told_to_write_no_core(jdk, name, is_told):
    command = Vm(str(jdk), ["-Xdump:system"], banner=name).command()
    assert ("-Xdump:system:none" in command) == is_told
    assert command[-1] == "-Xdump:system"
