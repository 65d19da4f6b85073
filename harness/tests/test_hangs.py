"""VMs that hang: what is kept to debug them, and that none outlives the driver."""

import itertools
import json
import os
import resource
import signal
import subprocess
import time
from pathlib import Path
from types import SimpleNamespace

import pytest
from toy import (
    BAD_SLOT,
    DRIVER,
    PLATFORM,
    SLEEPING,
    VIRTUAL,
    gate,
    is_running,
    read_results,
    spawn,
    wait_until,
    write,
)

from jvmti_gate.running import hangs, process
from jvmti_gate.running.workplace import Workplace

# A shell's background job ignores SIGINT, and the driver would inherit that from these tests.
INTERRUPTIBLE = ["env", "--default-signal=INT", *DRIVER]


def hanging(vm):
    """The id and the working directory of each process of this VM that has hung."""
    path = vm / "hanging"
    return [json.loads(line) for line in path.read_text().splitlines()] if path.exists() else []


def assert_nothing_is_left(vm):
    assert hanging(vm)
    wait_until(lambda: not any(is_running(pid) or Path(place).exists() for pid, place in hanging(vm)))


@pytest.fixture
def run_to_the_limit(monkeypatch):
    """The limit passes as soon as the VM and its child hang, however long they take to get there."""

    def run(vm, *words):
        clock = itertools.accumulate(
            1000 * (sum(is_running(it) for it, _ in hanging(vm)) == 2) for _ in itertools.count()
        )
        monkeypatch.setattr(hangs, "time", SimpleNamespace(monotonic=clock.__next__))
        return gate("run", "--vm", vm, "-n", 1, *words)

    return run


def test_a_process_is_stopped_at_its_time_limit(tmp_path, monkeypatch):
    seconds = iter(range(1000))
    monkeypatch.setattr(process, "time", SimpleNamespace(monotonic=lambda: next(seconds)))
    assert process.run(["sleep", "600"], tmp_path, 3).stopped == "timeout"
    assert next(seconds) == 4


@pytest.mark.parametrize("check", [PLATFORM, BAD_SLOT], ids=["required", "recommended"])
def test_a_hang_is_pinned_on_its_check_and_ended_with_its_children(toy, run_to_the_limit, check):
    vm = toy.vm({check: "HANG"})
    done = run_to_the_limit(vm, "--timeout-scale", 2)
    assert (done.status, done.deviations) == (1, {check: "timeout"})
    assert done.checks[check]["detail"] == "the VM was still running after 120 s"
    assert_nothing_is_left(vm)


@pytest.mark.parametrize(
    ("written", "limit"),
    [
        ("", 60),
        ("transcript\t1\t25\n", 60),
        ("transcript\t1\t25\nbegin\ta\n", 5),
        ("transcript\t1\t25\nscope\ta\n", 5),
    ],
    ids=["starting", "before the first check", "in a check", "in its set-up"],
)
def test_the_limit_of_a_case_starts_with_its_check(tmp_path, monkeypatch, written, limit):
    now, place = [0], Workplace(tmp_path)
    monkeypatch.setattr(hangs, "time", SimpleNamespace(monotonic=lambda: now[0]))

    def wait(time_limit, until):
        while now[0] < time_limit and not until():
            now[0] += 1
            if now[0] == 30:
                place.transcript.write_text(written)
        return process.Exit(-9, "timeout", "", time_limit)

    ended = hangs.wait_while_writing(
        SimpleNamespace(wait=wait), place, timeout=5, scale=1, has_failed=lambda _: False
    )
    assert (ended.time_limit, now[0]) == (limit, limit + 30 * bool(written))


@pytest.mark.parametrize(
    ("first", "words", "rest"),
    [
        ("8", [], "missing"),
        ("7", [], "timeout"),
        ("9", [], "timeout"),
        ("8", ["--update-baseline"], "timeout"),
    ],
    ids=["a regression", "a pass", "a known deviation", "an update"],
)
def test_a_launch_that_stalls_is_given_up_only_after_a_regression(toy, monkeypatch, first, words, rest):
    listed = ("--baseline", "ours.toml", "--only", "Locals")
    toy.run({PLATFORM: "9" if first == "9" else "7"}, *listed, "--update-baseline")
    vm = toy.vm({PLATFORM: first, VIRTUAL: "HANG"})
    clock = itertools.accumulate(10 * any(is_running(it) for it, _ in hanging(vm)) for _ in itertools.count())
    monkeypatch.setattr(hangs, "time", SimpleNamespace(monotonic=clock.__next__))
    done = gate("run", "--vm", vm, "-n", 1, *listed, *words)
    assert (done.status, done.checks[VIRTUAL]["verdict"]) == (0 if words else 1, rest)
    assert ("kept crashing or stalling" in done.output) == (rest == "missing")
    assert_nothing_is_left(vm)


def test_the_log_of_a_hang_has_the_threads_and_the_transcript(toy, run_to_the_limit):
    vm = toy.vm({PLATFORM: "HANG"})
    log = Path("gate-out", run_to_the_limit(vm).checks[PLATFORM]["log"])
    assert "Full thread dump" in (log / "output.txt").read_text()
    assert (log / "transcript.txt").read_text().endswith("begin\tplatform/GetLocalInt\n")
    assert any(f"\n{pid} " in (log / "threads.txt").read_text() for pid, _ in hanging(vm))


@pytest.mark.parametrize(
    ("event", "verdict"), [("user", "timeout"), ("systhrow", "timeout"), ("gpf", "crash")]
)
def test_only_the_javacore_of_a_crash_makes_a_hang_a_crash(toy, run_to_the_limit, event, verdict):
    javacore = ["file", "javacore.1.txt", f'1TISIGINFO     Dump Event "{event}" (00002000) received']
    done = run_to_the_limit(toy.vm({PLATFORM: "HANG"}, Locals=[javacore]), "--only", PLATFORM)
    assert done.checks[PLATFORM]["verdict"] == verdict


def test_the_cores_of_a_crash_and_of_a_hang_can_be_kept(toy):
    is_forbidden = resource.getrlimit(resource.RLIMIT_CORE)[1] == 0
    if is_forbidden or not Path("/proc/sys/kernel/core_pattern").read_text().startswith("core"):
        pytest.skip("this system forbids core files, or sends them elsewhere")
    toy.add_case(
        "States", (toy.expected / "toy/States.toml").read_text().replace("[case]", "[case]\ntimeout = 8")
    )
    vm = toy.vm({PLATFORM: "CRASH", SLEEPING: "HANG"})
    done = spawn(*DRIVER, "run", "--vm", vm, "--keep-cores", "cores")
    assert done.deviations == {PLATFORM: "crash", SLEEPING: "timeout"}
    cores = {Path(done.checks[name]["core"]) for name in done.deviations}
    assert cores == set((toy.root / "cores").iterdir())
    assert {core.read_bytes()[:4] for core in cores} == {b"\x7fELF"}


def test_cores_that_cannot_be_kept_are_refused_before_the_run(toy):
    done = spawn("sh", "-c", 'ulimit -c 0; exec "$@"', "sh", *DRIVER, "run", "--keep-cores", "cores")
    assert (done.status, "the hard limit on core files is 0" in done.output) == (2, True)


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
    assert toy.run().status == 0
    vm = toy.vm({PLATFORM: "HANG", SLEEPING: "HANG"})
    command = [*INTERRUPTIBLE, "run", "--vm", vm, *flags, "--baseline", baseline, "--update-baseline"]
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
    assert not list(Path("gate-out").glob("[!.]*"))


@pytest.mark.parametrize("flags", [["-n2"], ["--tx=2*popen"]], ids=["threads", "pytest-xdist"])
def test_a_stopped_run_keeps_what_it_has_as_unfinished(toy, flags):
    baseline = write(toy.root / "known.toml", "format = 1\n")
    toy.add_grid("Zs", "a")
    vm = toy.vm({PLATFORM: "8", SLEEPING: "HANG"})
    command = [*INTERRUPTIBLE, "run", "--vm", vm, *flags, "--baseline", baseline, "--update-baseline"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True) as driver:
        try:
            assert "Locals: " in driver.stderr.readline()
            wait_until(lambda: hanging(vm))
        finally:
            os.killpg(driver.pid, signal.SIGINT)
        assert "marked as unfinished" in driver.communicate(timeout=60)[1]
    assert (driver.returncode, baseline.read_text()) == (130, "format = 1\n")
    (run,) = read_results()["runs"]
    assert (run["stopped"], run["gate"]["holds"], "States" in run["unfinished"]) == (True, False, True)
    assert {check["id"]: check["observed"] for check in run["checks"]}[PLATFORM] == "8"
    assert 'name="the run is unfinished"' in Path("gate-out/junit.xml").read_text()
    assert "the run is unfinished" in Path("gate-out/report.html").read_text()
    assert gate("merge", "gate-out", "--out", "merged").status == 1
    assert (
        gate("merge", "gate-out", "--out", "merged", "--baseline", baseline, "--update-baseline").status == 2
    )


def press_ctrl_c_again_and_again(driver):
    deadline = time.monotonic() + 60
    while driver.poll() is None and time.monotonic() < deadline:
        os.killpg(driver.pid, signal.SIGINT)


@pytest.mark.parametrize(
    "end",
    [press_ctrl_c_again_and_again, subprocess.Popen.kill, lambda it: os.killpg(it.pid, signal.SIGKILL)],
    ids=["Ctrl-C again", "killed", "killed with its group"],
)
@pytest.mark.parametrize(
    "flags",
    [["-n2"], ["--tx=2*popen"], ["--vm-wrapper", """sh -c 'timeout 600 "$@" | cat' sh"""]],
    ids=["threads", "pytest-xdist", "wrapper with a group of its own"],
)
def test_no_vm_outlives_the_driver(toy, flags, end):
    vm = toy.vm({PLATFORM: "HANG", SLEEPING: "HANG"})
    command = [*INTERRUPTIBLE, "run", "--vm", vm, *flags]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, start_new_session=True) as driver:
        try:
            wait_until(lambda: len(hanging(vm)) == 4)
        finally:
            end(driver)
    assert driver.returncode not in (0, 1)
    assert_nothing_is_left(vm)


def test_an_interrupt_that_python_drops_still_ends_the_run(toy):
    program = """
import signal, sys
from jvmti_gate import cli
from jvmti_gate.reports import pages
class Finalized:
    def __del__(self):
        signal.raise_signal(signal.SIGTERM)
pages.template = lambda _: Finalized()
sys.exit(cli.main())
"""
    done = spawn(DRIVER[0], "-c", program, "run", "--vm", toy.vm({PLATFORM: "HANG"}), "-kLocals")
    assert (done.status, "Exception ignored" in done.output, "timeout" in done.output) == (130, True, False)


@pytest.mark.parametrize("moment", ["os.replace", "builtins.print"], ids=["moving the files", "the summary"])
def test_an_interrupt_that_comes_too_late_to_keep_the_baseline_is_not_obeyed(toy, moment):
    program = f"""
import builtins, os, signal, sys
from jvmti_gate import cli
original = {moment}
def interrupted(*arguments, **options):
    result = original(*arguments, **options)
    if os.path.exists("known.toml"):
        signal.raise_signal(signal.SIGTERM)
    return result
{moment} = interrupted
sys.exit(cli.main())
"""
    words = ["run", "--vm", toy.vm({PLATFORM: "8"}), "--baseline", "known.toml", "--update-baseline"]
    done = spawn(DRIVER[0], "-c", program, *words)
    assert (done.status, PLATFORM in Path("known.toml").read_text()) == (0, True), done.output
