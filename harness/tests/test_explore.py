"""`jvmti-gate explore`, on the real mock: programs with known races, the cases, and the race faults."""

import re
import shlex
import signal
import sys
from pathlib import Path

import pytest
from toy import PATIENT, gate, read_results, spawn

from jvmti_gate import cli, layout, mock_tables
from jvmti_gate.exploring import diagnosis
from jvmti_gate.exploring.search import Search
from jvmti_gate.running import process

BUILD = layout.shipped().built
RACES = [fault for fault in mock_tables.faults().values() if fault.is_race]

pytestmark = pytest.mark.usefixtures("folder")


def races(*names):
    return ("--", "-cp", BUILD / "tests/classes", "Races", *names)


def headings(done):
    return re.findall(r"^[A-Z]{4,}.*", done.output, re.MULTILINE)


def replays(done):
    return [shlex.split(line) for line in re.findall(r"^  replay: (.*)", done.output, re.MULTILINE)]


def findings(done):
    """The output without the progress and the time taken."""
    return re.sub(r"(?m)^\[.*\n| in [\d.]+ s", "", done.output)


@pytest.mark.parametrize("schedule", ["random", "pct"])
def test_each_failure_is_reported_once_and_replays_exactly(schedule):
    done = gate("explore", "--schedule", schedule, "--seeds", 250, *races("lock-order", "lost-update"))
    assert done.status == 1
    assert sorted(re.sub(r":\d+", "", line) for line in headings(done)) == [
        "DEADLOCK threads are stuck at Races.leftThenRight, Races.rightThenLeft",
        "EXCEPTION java.lang.IllegalStateException at Races.lostUpdate(Races.java)",
    ]
    for block, command in zip(done.output.split("\n\n"), replays(done), strict=False):
        again = spawn(*command)
        assert again.status in (1, 3)
        assert again.output.splitlines() == re.findall(r"^  \| (.*)", block, re.MULTILINE)


def test_findings_do_not_depend_on_the_workers():
    one, three = (gate("explore", "-n", count, *races("lost-update", "missed-notify")) for count in (1, 3))
    assert len(headings(one)) == 2
    assert findings(one) == findings(three)


def test_pct_lets_one_thread_get_far_ahead():
    done = gate("explore", "--schedule", "pct", "--seeds", 1000, "--first", *races("overtaking"))
    assert "overtaken" in done.output
    assert "In 1 run " in done.output


def test_spurious_wakeups_show_a_wait_without_a_loop():
    assert gate("explore", "--seeds", 40, *races("bare-wait")).status == 0
    done = gate("explore", "--seeds", 40, "--spurious-wakeups", *races("bare-wait"))
    assert (done.status, "woken early" in spawn(*replays(done)[0]).output) == (1, True)


def test_the_step_limit_ends_a_livelock():
    done = gate("explore", "--seeds", "7-9", "--step-limit", 100000, *races("livelock"))
    assert headings(done) == ["STEP LIMIT the VM exited with status 4"]
    assert "In 3 runs of the program; this is seed 7." in done.output
    assert "Races.livelock" in spawn(*replays(done)[0]).output


def test_an_exit_status_is_a_failure():
    done = gate("explore", "--seeds", 2, "--", "java", *races("exit")[1:])
    assert (done.status, headings(done)) == (1, ["FAILURE the VM exited with status 7"])


@pytest.mark.parametrize(
    ("name", "scale", "heading"),
    [("livelock", 0.003, "TIMEOUT the VM was still running"), ("flood", 1, "FAILURE the VM wrote more than")],
)
def test_a_program_that_must_be_stopped_is_given_up(name, scale, heading, monkeypatch):
    monkeypatch.setattr(process, "FLOOD_BYTES", 1 << 17)
    done = gate("explore", "-n", 1, "--step-limit", 0, "--timeout-scale", scale, *races(name))
    (found,) = headings(done)
    assert found.startswith(heading)
    assert "Gave the program up after 3 runs" in done.output
    assert "\n3 runs in" in done.output


def test_a_run_that_is_not_reproducible_says_so():
    agent = f"-agentpath:{BUILD}/tests/agents/libwaiting.so"
    program = ("-XX:NativeGraceMillis=20", agent, "-cp", BUILD / "tests/classes", "Launched", "out-of-sight")
    done = gate("explore", "--seeds", 2, "--", *program)
    assert (done.status, "In 2 runs, native code blocked" in done.output) == (0, True)


@pytest.fixture
def leaking(folder):
    """The option that loads an agent with a leak."""
    Path("leak.c").write_text(
        "#include <jvmti.h>\n"
        "JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM *vm, char *options, void *reserved) {\n"
        "    jvmtiEnv *env;\n"
        "    unsigned char *memory;\n"
        "    (*vm)->GetEnv(vm, (void **)&env, JVMTI_VERSION_11);\n"
        "    return (*env)->Allocate(env, 8, &memory);\n"
        "}\n"
    )
    headers = [f"-I{BUILD}/state/jdk/{name}" for name in ("include", "include/linux")]
    assert spawn("cc", "-shared", "-fPIC", *headers, "leak.c", "-o", "leak.so").status == 0
    return f"-agentpath:{folder}/leak.so"


@pytest.mark.parametrize(
    "options", [["-XX:CheckExitStatus=9"], ["-Xcheck:jvmti"], ["-Xcheck:jvmti", "-XX:FailAllocation=999"]]
)
def test_a_misuse_is_a_finding_of_its_own(leaking, options):
    (found,) = headings(gate("explore", "--seeds", 3, "--", *options, leaking, *races()[1:]))
    assert re.match(r"MISUSE \S+: Allocate at Agent_OnLoad ", found)


def test_a_misuse_beside_a_case_fails_explore_and_run(leaking):
    checked = ("--vm-arg=-Xcheck:jvmti", f"--vm-arg={leaking}")
    for command in (("explore", "ThreadGroups", "--seeds", 2), ("run", "--only", "ThreadGroups")):
        done = gate(*command, *checked)
        assert (done.status, "memory-leak: Allocate" in done.output) == (2, True), done.output


def test_a_misuse_by_a_case_is_named():
    done = gate("explore", "Phases", "--seeds", 2, "--vm-arg=-Xcheck:jvmti")
    assert (done.status, headings(done)[0].startswith("MISUSE wrong-phase")) == (1, True), done.output


def test_a_search_that_could_check_nothing_does_not_say_that_it_found_nothing():
    check = "FrameErrors/arguments/no-thread/ClearAllFramePops"
    done = gate("explore", check, "--seeds", 2, "--vm-arg=-XX:SpecVersion=21")
    assert (done.status, "nothing could be checked" in done.output) == (2, True), done.output


def test_an_interrupt_keeps_the_findings(monkeypatch):
    record = Search._record

    def record_until_found(search, *run):
        record(search, *run)
        if search.findings:
            signal.raise_signal(signal.SIGTERM)

    monkeypatch.setattr(Search, "_record", record_until_found)
    done = gate("explore", "--seeds", 1000, *races("lost-update"))
    assert (done.status, len(replays(done)), "1,000 runs" in done.output) == (130, 1, False)


def test_a_terminal_gets_a_bar(monkeypatch, capsys):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert cli.main(["explore", "SuspendResumeAll", "--seeds", "3"]) == 0
    assert "0/3" in capsys.readouterr().err


@pytest.mark.parametrize("fault", RACES, ids=lambda fault: fault.name)
def test_each_race_is_found_and_replayed_by_run(fault):
    done = gate("explore", "--fault", fault.name, "--seeds", 1000, "--first", "--strict")
    assert done.status == 1, done.output
    command = replays(done)[0]
    assert gate(*command[command.index("run") :]).status == 1
    (run,) = read_results("gate-out/rerun")["runs"]
    assert any(f"observed  {check['observed']}" in done.output for check in run["checks"])


def test_without_faults_the_races_cases_pass_on_as_many_seeds():
    assert len(RACES) >= 4
    cases = sorted({prefix.partition("/")[0] for fault in RACES for prefix in fault.checks})
    # One run of these takes thousands of samples, and as long as twenty of another.
    sampling = [it for it in cases if it.startswith("Moving")]
    for chosen, seeds in ((sorted({*cases} - {*sampling}), 1000), (sampling, 50)):
        done = gate("explore", *chosen, "--seeds", seeds, "--strict")
        assert (done.status, "nothing found" in done.output) == (0, True), done.output


def test_the_whole_suite_passes_under_both_policies_with_spurious_wakeups():
    done = gate("explore", "--seeds", "2-3", "--spurious-wakeups", "--strict", "--vm-arg", PATIENT)
    assert (done.status, "not reproducible" in done.output) == (0, False), done.output


def test_an_advisory_is_shown_and_fails_only_when_strict():
    words = ("explore", "GetLocalVars/without-g/platform/int", "--fault", "get-local-vars", "--seeds", 3)
    done = gate(*words)
    assert (done.status, headings(done)) == (0, ["ADVISORY local-type-mismatch"])
    assert "In 3 runs of GetLocalVars/without-g;" in done.output
    assert "only advisories" in done.output
    assert gate(*words, "--strict").status == 1


def test_an_advisory_does_not_end_the_search_for_the_first_failure():
    faults = ("--fault", "get-local-vars", "--fault", "runs-while-suspended")
    done = gate("explore", "GetLocalVars", "MountStress", *faults, "--first")
    assert (done.status, [line.split()[0] for line in headings(done)][:1]) == (1, ["ADVISORY"])


def test_checks_after_a_crash_are_still_explored():
    faults = ("--fault", "null-thread-crash", "--fault", "locals-unsuspended")
    done = gate("explore", *faults, "LocalReads", "--seeds", 1)
    assert {"CRASH", "VIOLATION"} <= {line.split()[0] for line in headings(done)}


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["SuspendResumeAl"], "did you mean 'SuspendResumeAll'"),
        (["--fault", "get-local-var"], "did you mean 'get-local-vars'"),
        (["--seeds", "0"], "neither a number of seeds"),
        (["--seeds", "9-3"], "neither a number of seeds"),
        (["--seeds", "9" * 19], "neither a number of seeds"),
        (["-n", "257"], "at most 256"),
        (["--step-limit", "1e6"], "not a whole number"),
        (["--vm-arg", "-XX:Seed=3"], "give --seeds"),
        (["--vm", BUILD / "state/jdk"], "only the mock"),
        (["--"], "arguments of java"),
        (["GetLocalVars", *races()], "not both"),
        (["--", "-cp", ".", "Absent"], "cannot load the main class Absent"),
        (["--", "-cp"], "needs a class path"),
        (["--", "-cp", "."], "no main class"),
        (["--", "java.lang.Object"], "has no void main"),
        (["--", "-jar"], "needs a JAR file"),
        (["--", "-jar", "absent.jar"], "cannot read absent.jar"),
        (["--", "-jar", BUILD / "mockvm/lib/classes.jar"], "has no manifest"),
        (["--", "-agentpath:absent.so", *races()[1:]], "cannot open the agent"),
        (["--", "-XX:Absent", *races()[1:]], "no such option"),
    ],
)
def test_wrong_usage_is_no_finding(words, message):
    done = gate("explore", *words)
    assert (done.status, message in done.output) == (2, True), done.output


def test_threads_behind_a_cycle_do_not_make_another_deadlock():
    def dump(*threads):
        lines = (f'  #{own} "t" {doing}\n      at {place}\n' for own, doing, place in threads)
        return diagnosis.of_bad_end("exited with status 3", f"mockvm: deadlock: no\n{''.join(lines)}").cause

    def held_by(number):
        return f'is blocked at a Lock held by virtual #{number} "t"'

    cycle = [(1, held_by(2), "A.a:1"), (2, held_by(1), "B.b:2")]
    behind = [(3, held_by(1), "C.c:3"), (4, held_by(3), "D.d:4"), (5, "is parked", "E.e:5")]
    assert dump(*cycle) == dump(*behind, *cycle) == "threads are stuck at A.a:1, B.b:2"
    assert dump(*behind[1:]) == "threads are stuck at D.d:4, E.e:5"


def test_a_note_of_the_mock_is_not_the_cause_of_a_failure():
    output = "mockvm: note: an agent enabled Breakpoint events and set no breakpoint\n"
    assert diagnosis.of_bad_end("exited with status 1", output).cause == ""
