"""What users stored with the first release opens whole. release-1/ has such files."""

import os
import shutil
import tomllib
from pathlib import Path

import pytest
from toy import gate, read_results

from jvmti_gate.reports import store
from jvmti_gate.suite import ids
from jvmti_gate.suite.catalog import Catalog
from jvmti_gate.verdicts import baseline_file

CRASH = "FrameErrors/arguments/slot-int-max/GetLocalLong"
REGRADED = "EventControl/errors/bad-event"


@pytest.fixture(autouse=True)
def stored(folder):
    shutil.copytree(Path(__file__).with_name("release-1"), folder, dirs_exist_ok=True)


def notes(path):
    findings = tomllib.loads(Path(path).read_text())["findings"]
    return {name: (finding["reason"], finding["link"]) for name, finding in findings.items()}


@pytest.mark.parametrize("name", ["hotspot-25.toml", "openj9-21.toml"])
def test_a_baseline_opens_with_every_entry(name):
    catalog = Catalog()
    baseline = baseline_file.read(Path(name), catalog, catalog.cases)
    findings = tomllib.loads(Path(name).read_text())["findings"].values()
    tables = [table for finding in findings for table in finding.values() if isinstance(table, dict)]
    written = {it for table in tables for pattern in table for it in ids.expand(pattern, {}) if it[-1] != "/"}
    assert written - baseline.entries.keys() == baseline.stale.keys() <= set(catalog.retired.checks)
    assert {name: (note["reason"], note["link"]) for name, note in baseline.findings.items()} == notes(name)


def test_a_baseline_needs_one_update_for_the_corrected_expectations_and_loses_no_reason():
    path = Path("hotspot-25.toml")
    path.write_text(path.read_text().replace('vm = "hotspot 25.0.2"', 'vm = "mock:hotspot-25"'))
    before = notes(path)
    run = ("run", "--vm", "mock:hotspot-25", "--baseline", path, "--only", CRASH)
    assert gate(*run).status == 0
    run += ("--only", REGRADED, "--only", "SingleSteps")
    assert gate(*run).run["gate"]["reasons"] == ["2 changed", "2 fixes"]
    assert (gate(*run, "--update-baseline").status, gate(*run).status) == (0, 0)
    del before["steps-lost-when-hot"]
    assert notes(path) == before
    assert "but no comments" not in path.read_text()


def test_an_entry_of_a_check_that_is_gone_is_no_error():
    done = gate(
        "run", "--baseline", "openj9-21.toml", "--only", "HeapWalks/IterateThroughHeap/null-callbacks"
    )
    assert (done.status, "collected-start" in done.output) == (0, True), done.output


def test_a_profile_keeps_its_base_its_faults_and_its_fixes():
    only = ["--only", "GetLocalVars/without-g/platform", "--only", "RunAgentThread", "--only", CRASH]
    deviations = gate("run", "--vm", "mock:profile.toml", *only).deviations
    assert {name.partition("/")[0] for name in deviations} == {"GetLocalVars", "FrameErrors"}


def test_results_open_whole_and_a_crash_in_them_is_called_one():
    (written,), (read,) = read_results("results")["runs"], store.read(Path("results"))["runs"]
    for check in written["checks"]:
        check["verdict"] = "crash" if check["observed"] == "crash" else check["verdict"]
        check["mode"] = "plain"
    written |= {"modes": ["plain"], "left_out": {}}
    assert read == written | {"gate": {"holds": False, "reasons": ["2 crashes"]}}
    assert gate("coverage", "results").status == 0
    assert gate("merge", "results").status == 1
    assert "a fault crashes" in Path("gate-out/vm-logs/vm1/FrameErrors/1/output.txt").read_text()


def test_results_compare_with_new_ones():
    gate("run", "--vm", "mock:hotspot-25", "--only", CRASH)
    done = gate("diff", "results", "gate-out", "-v")
    assert (CRASH in done.output, "only in A" in done.output) == (False, True)


def test_a_run_replaces_them_and_their_logs():
    assert gate("run", "--only", CRASH, "--out", "results").status == 0
    assert not list(Path("results/vm-logs").iterdir())


def test_a_suite_builds_and_holds_with_its_readings_and_its_coverage(jdk):
    assert gate("build", "suite", "--jdk", jdk).status == 0
    digests = Path("suite/build/suite/sources.sha256")
    digests.unlink()  # as that release built it
    done = gate("run", "--suite", "suite", "--mode", "plain")
    assert (done.status, done.checks["Live/GetPhase"]["verdict"]) == (0, "pass"), done.output
    assert len(gate("run", "--suite", "suite", "--only", "Live").checks) == 5
    Path("suite/build/suite/classes/debug/gate/Conditions.class").unlink()
    done = gate("run", "--suite", "suite", "--only", "Live")
    assert (done.status, list(done.checks), "is built again" in done.output) == (0, ["Live/GetPhase"], True)
    source = Path("suite/agents/ours/Live.c")
    later = Path("suite/build/suite/agents/libLive.so").stat().st_mtime + 1
    os.utime(source, (later, later))
    done = gate("run", "--suite", "suite", "--only", "Live")
    assert (done.status, "Live.c is newer than the last build" in done.output) == (2, True)
