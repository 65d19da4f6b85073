"""Workers, shards and plain pytest all give the results of a plain run."""

import re
import shutil
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from toy import CARRIER, LOCALS, PLATFORM, VIRTUAL, gate, read_results, spawn, write

ANSWERS = {PLATFORM: "8", VIRTUAL: "7", CARRIER: "RUNNABLE", "Grid/b": "CRASH"}
PYTEST = (sys.executable, "-m", "pytest")


@pytest.fixture
def run(toy):
    """The words of a run on two VMs against a baseline. Its results are in plain/."""
    toy.add_grid("Grid", "abc")
    write(Path("known.toml"), f'format = 1\n[findings.a.violation]\n"{PLATFORM}" = "8"')
    words = ["--vm", toy.vm(ANSWERS), "--vm", toy.vm(version="21.0.1"), "--baseline", "known.toml"]
    assert gate("run", *words, "-n", 1, "--out", "plain").status == 1
    return words


@pytest.mark.parametrize("workers", [["-n", 2], ["--tx", f"popen//python={sys.executable}//chdir=elsewhere"]])
def test_workers_change_nothing(run, workers):
    assert gate("run", *run, *workers).status == 1
    assert read_results() == read_results("plain")


def test_a_worker_with_another_suite_is_refused(toy, tmp_path):
    older = shutil.copytree(toy.data, tmp_path / "older")
    write(Path(older, "expected/toy/Locals.toml"), LOCALS.replace('"7"', '["7", "8"]'))
    done = toy.run({PLATFORM: "8"}, "--tx", f"popen//env:JVMTI_GATE_DATA={older}")
    assert (done.status, "a worker has other expected files" in done.output) == (2, True), done.output


@pytest.mark.parametrize(
    ("worker", "cause"),
    [
        ("popen//python=/nowhere", "No such file or directory"),
        (f"popen//python={sys.executable} -IS", "No module named"),
        ("popen//env:JVMTI_GATE_DATA=/nowhere", "/nowhere is no suite folder"),
    ],
    ids=["no Python", "no jvmti-gate", "no suite"],
)
def test_a_worker_that_cannot_work_is_a_broken_set_up(toy, worker, cause, capfd):
    done = toy.run({}, "--tx", worker)
    output = capfd.readouterr().err + done.output
    assert (done.status, cause in output, "Traceback" in output) == (2, True, False), output
    assert not Path("gate-out/results.json").exists()


def test_merged_shards_equal_an_unsharded_run(run):
    for shard in "123":
        gate("run", *run, "--shard", f"{shard}/3", "--out", shard)
    assert gate("merge", "3", "1", "2/results.json").status == 1
    for name in ("results.json", "junit.xml", "report.html"):
        merged, whole = (
            re.sub(r' time="[\d.]+"', "", Path(it, name).read_text()) for it in ("gate-out", "plain")
        )
        assert merged == whole
    assert float(ElementTree.parse("gate-out/junit.xml").getroot().get("time")) > 0
    assert list(Path("gate-out/vm-logs/vm1/Grid/1").glob("hs_err*"))


def test_shards_that_are_not_one_whole_are_refused(toy):
    for name, words in {"1": ["1/2"], "2": ["2/2"], "strict": ["2/2", "--strict"]}.items():
        toy.run({}, "--out", name, "--shard", *words)
    toy.run({}, "--out", "older", "--shard", "2/2", version="25.0.0")
    toy.add_grid("Third", "a")
    toy.run({}, "--out", "larger", "--shard", "2/2")
    for sources, message in {
        "1 larger": "differ in their expected files",
        "1": "lacks shard 2/2",
        "1 older": "lacks shard 2/2",
        "1 2 2": "are both shard 2/2",
        "1 strict": "differ in --strict",
    }.items():
        done = gate("merge", *sources.split())
        assert (done.status, message in done.output) == (2, True), done.output
    assert gate("merge", "1", "2").status == 0


def test_runs_on_different_vms_merge_side_by_side_with_their_logs(toy):
    toy.run({PLATFORM: "CRASH"}, "--out", "a")
    toy.run({PLATFORM: "CRASH"}, "--out", "b", version="21.0.1")
    gate("merge", "a", "b")
    logs = [check["log"] for run in read_results()["runs"] for check in run["checks"] if "log" in check]
    assert logs == ["vm-logs/vm1/Locals/1", "vm-logs/vm2/Locals/1"]
    assert "jdk é 2" in Path("gate-out", logs[1], "output.txt").read_text()


@pytest.mark.parametrize("workers", [[], ["-n", "2"]])
def test_plain_pytest_runs_the_same_gate(run, workers):
    done = spawn(*PYTEST, *run, *workers)
    assert done.status == 1
    assert "3 failed, 3 passed" in done.output
    assert "REGRESSION (CRASH) reads-value" in done.output
    assert read_results() == read_results("plain")


def test_plain_pytest_filters_and_holds(toy):
    done = spawn(
        *PYTEST, "--vm", toy.vm({PLATFORM: "8", CARRIER: "NEW"}), "-k", "States", "--vm-arg", "-Xint"
    )
    assert (done.status, "1 passed" in done.output) == (0, True)


def test_plain_pytest_fails_on_advisories_when_strict(toy):
    done = spawn(*PYTEST, "--vm", toy.vm({CARRIER: "RUNNABLE"}), "--strict")
    assert (done.status, "1 failed, 1 passed" in done.output, done.run["strict"]) == (1, True, True)


def test_plain_pytest_cannot_hold_by_leaving_a_launch_out(toy):
    done = spawn(*PYTEST, "--vm", toy.vm({PLATFORM: "8"}), "--deselect", "::Locals")
    assert (done.status, done.run["unfinished"]) == (1, ["Locals"])


def test_plain_pytest_takes_a_vm_that_does_not_start_for_a_broken_set_up(toy):
    done = spawn(*PYTEST, "--vm", toy.scripted_vm({}))
    assert (done.status, "Could not find agent library" in done.output) == (2, True)


def test_the_plugin_leaves_another_projects_vm_flag_alone(toy):
    write(Path("conftest.py"), "def pytest_addoption(parser):\n    parser.addoption('--vm')")
    write(Path("test_theirs.py"), "def test_it(request):\n    assert request.config.option.vm == 'theirs'")
    done = spawn(*PYTEST, "--vm=theirs")
    assert (done.status, "1 passed" in done.output) == (0, True)
