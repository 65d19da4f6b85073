"""The versions after the mock's own, and a VM that is newer than every version that the suite knows."""

import os
from pathlib import Path

import pytest
from toy import gate, spawn, write

from jvmti_gate import layout
from jvmti_gate.suite.catalog import Catalog
from jvmti_gate.suite.rules import EVERY_VERSION
from jvmti_gate.suite.spec import NEWEST_VERSION
from jvmti_gate.verdicts import listings

pytestmark = pytest.mark.usefixtures("folder")
MOCK = layout.shipped().mock_home
LOCALS = "Local or FrameErrors or ChangesAtEvents or FramePop or PendingException or MountStress"
WATCHES = "FramePop or FarLocals or PopFrame or ForceEarlyReturn or EventOrder or PendingException"


def run(version, *words):
    return gate("run", "--mode=plain", f"--vm-arg=-XX:SpecVersion={version}", *words)


def test_a_rule_of_the_newest_version_holds_for_every_later_one():
    for rule in Catalog().rules.values():
        assert (NEWEST_VERSION in rule.span) == (EVERY_VERSION[-1] in rule.span), rule.id


def test_a_check_of_version_25_has_a_rule_in_each_later_version():
    catalog = Catalog()
    for name, check in catalog.checks_by_id(*catalog.cases.values()):
        ruled = {any(at in it.rule.span for it in check.expectations) for at in range(25, NEWEST_VERSION + 1)}
        assert len(ruled) == 1, name


@pytest.mark.parametrize(("version", "is_newer"), [(NEWEST_VERSION, False), (NEWEST_VERSION + 1, True)])
def test_every_report_says_that_a_vm_is_newer_than_the_suite(version, is_newer):
    note = f"Release {version} is newer than this suite, so it is judged by JVMTI {NEWEST_VERSION}."
    done = run(version, "--only=ClassQueries", "--only=Capabilities")
    assert done.status == 0, done.output
    assert {check["verdict"] for check in done.run["checks"]} == {"pass"}
    assert "class-modifiers-as-in-reflection" in {check["rule"] for check in done.run["checks"]}
    assert done.run["vm"].get("judged_by") == (NEWEST_VERSION if is_newer else None)
    assert (note in done.output) == is_newer
    assert (note in Path("gate-out/report.html").read_text()) == is_newer
    assert (note in gate("merge", "gate-out", "--out", "merged").output) == is_newer


@pytest.mark.parametrize(("use", "cases"), [("reads", LOCALS), ("writes", LOCALS), ("watches", WATCHES)])
def test_from_version_26_a_vm_may_decline_every_frame(use, cases):
    done = run(26, f"--vm-arg=-XX:Choice=frames-declined={use}", "-k", cases)
    assert done.status == 0, done.output
    assert "needs a frame that the VM declines" in {check["observed"] for check in done.run["checks"]}


@pytest.mark.parametrize("version", [25, 26])
def test_a_vm_must_not_decline_to_write_just_because_a_thread_is_virtual(version):
    done = run(version, "--vm-arg=-XX:Choice=virtual-set-local=never", "--only=ChangesAtEvents")
    wrong = {check["id"] for check in done.run["checks"] if check["verdict"] != "pass"}
    assert "ChangesAtEvents/virtual/any-event/SetLocalInt" in wrong
    assert (len(wrong) == 1) == (version == 26)


def test_a_wrong_value_of_a_local_is_still_a_violation():
    done = run(26, "--vm-arg=-XX:Fault=unmounted-depth-shifted", "--only=LocalReads")
    assert "get-local-reads-or-declines" in {
        it["rule"] for it in done.run["checks"] if it["verdict"] == "violation"
    }


@pytest.mark.parametrize("use", ["reads", "writes"])
def test_a_scenario_and_its_export_let_version_26_decline_a_frame(jdk, use):
    steps = "GetLocalInt self work; SetLocalInt self work; check locals self"
    write(
        Path("mine.scenario"),
        f"format 1; millis 10; thread t1 platform yield; in t1:; {steps}".replace("; ", "\n"),
    )
    options = ("-XX:SpecVersion=26", f"-XX:Choice=frames-declined={use}")
    done = gate(
        "repro",
        "mine.scenario",
        "--vm=mock",
        *(f"--vm-arg={it}" for it in options),
        "--repeat=1",
        "--export=made",
    )
    assert done.status == 0, done.output
    bare = {"PATH": os.environ["PATH"], "JAVA_HOME": str(jdk), "TRIES": "1"}
    done = spawn("sh", "made/run.sh", MOCK, *options, env=bare)
    assert done.status == 0, done.output


def test_a_finding_is_reproduced_in_the_mode_where_it_is_steady():
    (listing,) = listings.named("carrier-event-hides-steps", Catalog())
    assert list(listing.entries) == ["EventsForOthers/carrier/running/SingleStep@compiled"]
