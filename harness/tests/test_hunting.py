"""`jvmti-gate hunt` and the replay and export of its findings, on the real mock."""

import json
import os
import shutil
import signal
import subprocess
import sys
import tomllib
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest
from toy import gate, spawn, wait_until, write

from jvmti_gate import layout
from jvmti_gate.commands import hunt as command
from jvmti_gate.hunting import campaign, generator, lowering, parsing, trial
from jvmti_gate.hunting.signatures import Signature
from jvmti_gate.hunting.terrain import Terrain
from jvmti_gate.hunting.trial import Outcome, Sighting
from jvmti_gate.reproducing import export, scenario_export
from jvmti_gate.running.vm import Vm
from jvmti_gate.suite.catalog import Catalog
from jvmti_gate.verdicts import baseline_file, listings

MOCK = layout.shipped().mock_home
LIAR = layout.shipped().built / "tests/agents/libliar.so"
MODES = Catalog().modes
CRASHING = ("--vm", "mock", "--vm-arg=-XX:Fault=stack-from-bottom-crash")
BLOATED = """\
format 1
millis 30
rounds 20
mode collecting
capabilities can_pop_frame
thread t1 platform compute
thread t2 virtual deep parked
setup:
    SetEventNotificationMode enable ThreadEnd all
agent:
    GetFrameCount t1
    SuspendThreadList t1,t2
    GetThreadState t2
    check bottom t2
    SetTag new 1 @second
in t1:
    GetPhase
"""
NAME = "crash-an-unnamed-function"
SCENARIO = f"hunt-out/findings/{NAME}/{NAME}.scenario"

pytestmark = pytest.mark.usefixtures("folder")


@pytest.fixture
def hunt(monkeypatch):
    """A hunt whose clock counts trials, so that it does the same on any machine."""
    orders = []
    clock, run = SimpleNamespace(monotonic=lambda: len(orders)), trial.Stage.run
    for module in (campaign, command):
        monkeypatch.setattr(module, "time", clock)

    def counted(stage, order):
        outcome = play.pretend(order) if play.pretend else run(stage, order)
        orders.append(order)
        return outcome

    def play(trials, *words, only=None):
        if only:
            program = lowering.lower(parsing.parse(only, "test", MODES))
            monkeypatch.setattr(
                generator,
                "generate",
                lambda _, number, *more, **variant: replace(
                    program, scenario=replace(program.scenario, seed=number)
                ),
            )
        # The last trial is under way when the time is up.
        done = gate("hunt", "-n1", "--time", trials + 1, *words)
        path = Path("hunt-out/findings.json")
        return done, json.loads(path.read_text()) if path.exists() else None

    monkeypatch.setattr(trial.Stage, "run", counted)
    play.orders, play.pretend = orders, None
    return play


def test_a_crash_is_found_shrunk_replayed_and_exported(hunt, jdk):
    done, results = hunt(100, *CRASHING, only=BLOATED)
    (finding,) = results["findings"]
    assert (done.status, results["format"], finding["name"], finding["state"]) == (1, 1, NAME, "shrunk")
    assert finding["signature"] == "crash at an unnamed function after check bottom, suspension"
    assert (finding["kind"], finding["rule"], finding["rate"]) == ("crash", "hunt-vm-survives", 1)
    assert finding["functions"] == ["GetStackTrace", "SuspendThreadList"]
    text = Path("hunt-out", finding["scenario"]).read_text()
    assert text.endswith(
        "thread t2 virtual parked\n\nagent:\n    SuspendThreadList t2\n    check bottom t2\n"
    )
    assert "mode" not in text and "capabilities" not in text
    assert "check bottom t2" in Path("hunt-out/findings.html").read_text()
    assert "IN PROGRESS" in Path(SCENARIO).with_name("calls.txt").read_text()
    assert f"replay: {' '.join(layout.program())} repro --vm mock" in done.output

    assert gate("repro", SCENARIO, "--vm", "mock", "--repeat", 2).status == 0
    shown = gate("repro", Path(SCENARIO).parent, *CRASHING, "--export", "made", "--out", "logs")
    assert (shown.status, "mock shows this finding, in launch 1" in shown.output) == (1, True), shown.output
    assert "a fault crashes the VM" in Path("logs/output.txt").read_text()
    sources = [path.read_text() for path in (*Path("made").glob("*.java"), *Path("made").glob("*.c"))]
    assert (len(sources), sum(text.count("\n") for text in sources) < 200) == (2, True)
    bare = {"PATH": os.environ["PATH"], "JAVA_HOME": str(jdk), "TRIES": "1"}
    assert spawn("sh", "made/run.sh", MOCK, env=bare).status == 0
    assert spawn("sh", "made/run.sh", MOCK, "-XX:Fault=stack-from-bottom-crash", env=bare).status == 1
    assert spawn("sh", "made/run.sh", MOCK, "-XX:+Nonsense", env=bare).status == 2


def test_a_seed_gives_the_same_hunt_and_a_later_one_carries_on(hunt):
    hunt.pretend = lambda _: Outcome(calls=1)
    done, results = hunt(10, "--seed", 5)
    assert (done.status, "no finding" in done.output, "Not called: " in done.output) == (0, True, True)
    later = hunt(10)[1]
    assert (later["seed"], later["scenarios"] > results["scenarios"] > 0) == (5, True)
    first = [order.scenario.text() for order in hunt.orders]
    assert len(set(first)) == len(first)
    shutil.rmtree("hunt-out")
    hunt(10, "--seed", 5)
    assert [order.scenario.text() for order in hunt.orders[len(first) :]][:10] == first[:10]


def test_a_later_hunt_finishes_the_shrinking(hunt):
    done, results = hunt(2, *CRASHING, only=BLOATED)
    assert (done.status, [it["state"] for it in results["findings"]]) == (1, ["found"])
    assert [(it["name"], it["steps"]) for it in hunt(100, *CRASHING)[1]["findings"]] == [(NAME, 2)]


def test_a_finding_of_another_vm_counts_only_when_it_shows_again(hunt):
    hunt(2, *CRASHING, only=BLOATED)
    harmless = "format 1\nmillis 1\nagent:\nGetPhase"
    done, results = hunt(8, only=harmless)
    assert (done.status, results["findings"], [it["name"] for it in results["earlier"]]) == (0, [], [NAME])
    done, results = hunt(2, *CRASHING)
    assert (done.status, [it["name"] for it in results["findings"]], results["earlier"]) == (1, [NAME], [])


def test_a_baseline_takes_a_finding_and_the_next_hunt_steers_away(hunt):
    write(Path("ours.toml"), 'format = 2\n# Mine.\n[findings.other]\nreason = "Kept."\n')
    done, _ = hunt(100, *CRASHING, "--baseline", "ours.toml", "--update-baseline", only=BLOATED)
    text = Path("ours.toml").read_text()
    assert (done.status, "# Mine." in text, "Kept." in text) == (0, True, True)
    assert list(tomllib.loads(text)["findings"][NAME]["hunt"].values()) == [
        ["check bottom", "suspension", "virtual"]
    ]
    shutil.rmtree("hunt-out")
    done, results = hunt(10, *CRASHING, "--baseline", "ours.toml", "--seed", 1)
    assert (done.status, results["findings"], list(results["known"])) == (0, [], [NAME])
    assert results["next_scenarios"]["1"] > 3 * results["scenarios"]
    # An update by a run leaves the signatures, and a file that extends this one can take them back.
    assert (
        gate(
            "run", *CRASHING, "--only", "GetLocalVars@plain", "--baseline=ours.toml", "--update-baseline"
        ).status
        == 0
    )
    (signature,) = tomllib.loads(Path("ours.toml").read_text())["findings"][NAME]["hunt"]
    write(
        Path("fixed.toml"),
        f'format = 2\nextends = "ours.toml"\n[findings.{NAME}.hunt]\n"{signature}" = false',
    )
    assert hunt(2, *CRASHING, "--baseline", "fixed.toml")[0].status == 1


def crashing_at(site, order, needs_second_look=False, kind="crash"):
    signature = Signature(kind, site).in_scenario(order.scenario)
    return Outcome([Sighting(signature, "<b>\x1b[2J", needs_second_look)], {"output.txt": "</pre><script>"})


def test_the_crash_of_a_check_is_known_to_the_hunt(hunt):
    hunt.pretend = lambda order: crashing_at(
        "frame::real_sender < vframe::sender < vframe::java_sender", order
    )
    done, results = hunt(2, "--baseline", "hotspot-25")
    assert (done.status, list(results["known"])) == (0, ["stack-trace-from-bottom-crash"])


def test_crashes_in_many_places_with_one_cause_are_one_finding(hunt):
    def pretend(order):
        is_armed = any(step.name == "GetPhase" for step in order.scenario.steps)
        site = "f < g" if order.scenario.seed % 2 else "h < i"
        return crashing_at(site, order) if is_armed else Outcome(calls=1)

    hunt.pretend = pretend
    done, results = hunt(400, only=BLOATED)
    (finding,) = results["findings"]
    assert ({finding["signature"], finding["also"][0]["signature"]}, finding["steps"]) == (
        {"crash at f < g", "crash at h < i"},
        1,
    )
    assert Path("hunt-out", finding["also"][0]["scenario"]).is_file()
    page = Path("hunt-out/findings.html").read_text()
    assert ("&lt;script&gt;" in page, "<script>" in page, "\x1b" in done.output) == (True, False, False)


@pytest.mark.parametrize(("needs_second_look", "states"), [(False, ["rare"]), (True, [])])
def test_what_shows_only_once_counts_unless_a_slow_machine_could_explain_it(hunt, needs_second_look, states):
    hunt.pretend = lambda order: (
        Outcome(calls=1) if hunt.orders else crashing_at("in GetPhase", order, needs_second_look, "hang")
    )
    done, results = hunt(80, only=BLOATED)
    assert (done.status, [it["state"] for it in results["findings"]]) == (len(states), states)
    assert all(it["rate"] < 0.2 for it in results["findings"])


def test_a_rare_listed_hang_does_not_hide_another(hunt):
    def hanging_once_in(name):
        start = len(hunt.orders)
        hunt.pretend = lambda order: (
            crashing_at("of the program", order, kind="hang")
            if len(hunt.orders) == start
            else Outcome(calls=1)
        )
        return f"format 1\nagent:\n{name}"

    listed = ("--vm", "mock", "--baseline", "ours.toml")
    assert hunt(80, *listed, "--update-baseline", only=hanging_once_in("GetPhase"))[0].status == 0
    assert hunt(3, *listed, only=hanging_once_in("GetTime"))[0].status == 1


def test_a_second_stall_is_a_finding_at_once(hunt):
    hunt.pretend = lambda order: crashing_at("in GetPhase", order, True, "hang")
    assert [hunt(trials, only=BLOATED)[0].status for trials in (1, 6)] == [0, 1]


def test_what_shrinking_uncovers_is_a_finding_too(hunt):
    hunt.pretend = lambda order: crashing_at("f < g" if order.scenario.capabilities else "h < i", order)
    signatures = {it["signature"] for it in hunt(12, only=BLOATED)[1]["findings"]}
    assert signatures == {"crash at f < g", "crash at h < i"}


def test_a_vm_on_which_nothing_plays_is_not_cleared(hunt):
    hunt.pretend = lambda _: Outcome(failure="no room for the agent")
    for trials in (3, 30):
        done, _ = hunt(trials)
        assert (done.status, "no room for the agent" in done.output) == (2, True), done.output


def test_an_interrupt_keeps_what_was_found():
    fault = "--vm-arg=-XX:Fault=suspended-also-runnable"
    results = Path("hunt-out/findings.json")
    words = [sys.executable, "-m", "jvmti_gate", "hunt", fault, "--seed=1", "--time=1h", "-n4"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as process:
        try:
            wait_until(lambda: results.exists() and json.loads(results.read_text())["findings"])
            busy = gate("hunt", "--time=1")
        finally:
            process.send_signal(signal.SIGTERM)
        output = process.communicate(timeout=60)[0]
    assert (busy.status, "another jvmti-gate is writing" in busy.output) == (2, True)
    assert (process.returncode, "VIOLATION state-" in output) == (130, True), output
    assert "state-one-activity-bit" in Path("hunt-out/findings.html").read_text()


def test_workers_of_xdist_play_the_scenarios():
    done = gate("hunt", "--tx", "2*popen", "--time", 15, "--seed", 1)
    assert (done.status, json.loads(Path("hunt-out/findings.json").read_text())["calls"] > 0) == (0, True)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--time", "soon"], "not a time above 0"),
        (["--time", "0"], "not a time above 0"),
        (["--seed", "-1"], "not a whole number"),
        (["--mode", "compiled"], "no mode is left"),
        (["--mode", "atached"], "did you mean 'attached'?"),
        (["--update-baseline"], "needs --baseline"),
        (["--baseline", "hotspot-25", "--update-baseline"], "with no --vm this run is on the mock"),
        (["-n2", "--tx", "popen"], "not both"),
        (["--tx", "popen//python=absent"], "does not start"),
    ],
)
def test_wrong_usage_is_named(words, message):
    done = gate("hunt", *words)
    assert (done.status, message in done.output) == (2, True), done.output


@pytest.mark.parametrize(
    "content", ["{", '{"format": 2}', '{"format": 1, "findings": [{"library": "a.so"}]}']
)
def test_a_findings_file_that_is_not_a_hunts_is_left_alone(content):
    path = write(Path("hunt-out/findings.json"), content)
    done = gate("hunt", "--time=1")
    assert (done.status, "findings.json" in done.output, path.read_text()) == (2, True, content)


def test_a_malformed_scenario_exits_with_2_and_its_line():
    write(Path("mine.scenario"), BLOATED.replace("GetThreadState t2", "GetThreadState t3"))
    done = gate("repro", "mine.scenario")
    assert (done.status, "mine.scenario:13: GetThreadState t3: unknown thread" in done.output) == (2, True)
    assert "No such file" in gate("repro", "absent.scenario").output


@pytest.mark.parametrize(
    ("option", "lines", "complaint"),
    [
        (
            "-XX:Fault=suspended-also-runnable",
            "virtual parked; agent:; SuspendThread t1; check state t1",
            "not exactly one",
        ),
        (
            "-XX:Fault=locals-unsuspended",
            "platform yield; setup:; agent:; GetLocalObject t1 0",
            "it gives NONE",
        ),
        (
            f"-agentpath:{LIAR}=lose_write",
            "platform probe; agent:; SuspendThread t1; check write t1",
            "the frame does not see",
        ),
    ],
    ids=["a check", "an error", "a lap"],
)
def test_the_export_of_a_violation_judges_it(jdk, option, lines, complaint):
    write(Path("mine.scenario"), f"format 1; millis 10; thread t1 {lines}".replace("; ", "\n"))
    assert gate("repro", "mine.scenario", f"--vm-arg={option}", "--export", "made").status == 1
    bare = {"PATH": os.environ["PATH"], "JAVA_HOME": str(jdk), "TRIES": "1"}
    faulty = spawn("sh", "made/run.sh", MOCK, option, env=bare)
    assert (faulty.status, f"WRONG: {complaint}" in faulty.output) == (1, True), faulty.output
    assert spawn("sh", "made/run.sh", MOCK, env=bare).status == 0


@pytest.mark.parametrize(
    ("fault", "step", "version", "complaint"),
    [
        ("suspended-also-runnable", "SuspendThread t1; check state t1", 25, "not exactly one"),
        ("locals-unsuspended", "GetLocalObject t4 0", 25, "GetLocal gives NONE"),
        ("lone-dead-stack-refused", "GetThreadListStackTraces t3 3", 25, "gives a wrong error"),
        ("waiter-contends", "check contended t2", 25, "nothing has woken"),
        ("waiter-contends", "check contended t2", 21, None),
    ],
)
def test_an_export_with_no_finding_has_every_oracle_of_the_vms_version(jdk, fault, step, version, complaint):
    threads = (
        "t1 virtual parked; thread t2 platform waiting; thread t3 platform new; thread t4 platform yield"
    )
    write(Path("mine.scenario"), f"format 1; millis 10; thread {threads}; agent:; {step}".replace("; ", "\n"))
    assert gate("repro", "mine.scenario", "--repeat", 1, "--export", "made").status == 0
    bare = {"PATH": os.environ["PATH"], "JAVA_HOME": str(jdk), "TRIES": "1"}
    done = spawn("sh", "made/run.sh", MOCK, f"-XX:Fault={fault}", f"-XX:SpecVersion={version}", env=bare)
    assert (done.status, (complaint or "") in done.output) == (int(bool(complaint)), True), done.output


def test_the_export_of_any_scenario_compiles(jdk):
    catalog, vm = Catalog(), Vm(str(jdk), ["-Da=*/ \\u002a"], banner="OpenJDK Server VM")
    offered = Terrain("hotspot", True, list(MODES.values()))
    folders = [Path(f"export-{number}") for number in range(60)]
    for number, folder in enumerate(folders):
        scenario = generator.generate(11, number, offered).scenario
        signature = Signature.parse(
            "violation of r: the workload: wrong" if number % 2 else "crash at */ \\u002a"
        )
        export.write(
            scenario_export.files(scenario, signature if number % 3 else None, None, vm, catalog, 1), folder
        )
    flags = ("-fsyntax-only", "-Werror", f"-I{jdk}/include", f"-I{jdk}/include/linux")
    built = spawn("cc", *flags, *(folder / "libHunt.c" for folder in folders))
    assert (built.status, built.output) == (0, "")
    built = spawn(
        jdk / "bin/java", "-XX:TieredStopAtLevel=1", Path(__file__).with_name("CompileEach.java"), *folders
    )
    assert (built.status, built.output) == (0, "")


def test_each_shipped_finding_of_the_hunt_has_a_scenario_that_shows_a_listed_signature():
    catalog = Catalog()
    scenarios = {
        it.stem: parsing.read(it, MODES) for it in (catalog.shipped.expected / "scenarios").iterdir()
    }
    without_checks = set()
    for path in catalog.shipped.baselines().values():
        baseline = baseline_file.read(path, catalog, catalog.cases)
        hunted = {entry.finding for entry in baseline.signatures.values()}
        without_checks |= hunted - {entry.finding for entry in baseline.entries.values()}
    assert without_checks == scenarios.keys()
    for name, scenario in scenarios.items():
        listed = (text for texts in listings.hunted(name, catalog).values() for text in texts)
        assert any(Signature.parse(text).covers(Signature.parse(scenario.shows)) for text in listed), name


def test_a_shipped_finding_of_the_hunt_goes_by_its_name_and_its_report():
    explained = gate("explain", "breakpoint-during-redefinition-crash")
    assert (explained.status, "crash at Method::set_breakpoint" in explained.output) == (0, True)
    replayed = gate("repro", "JDK-8359366", "--repeat", 1)
    assert (replayed.status, "did not show this finding" in replayed.output) == (0, True), replayed.output
    assert "does not crash" in gate("explain", "hunt-vm-survives").output
