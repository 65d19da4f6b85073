"""`jvmti-gate timeline`, on the real mock and in a real browser."""

import json
import random
import re
import shlex
from pathlib import Path

import pytest
from browser import visit
from toy import gate, spawn

from jvmti_gate import layout
from jvmti_gate.timeline import capture, jfr
from jvmti_gate.timeline.lanes import FAILED, MOUNTS_SUSPENDED, Timeline

BUILD = layout.shipped().built
PROGRAM = (f"-agentpath:{BUILD}/tests/agents/librecording.so", "-cp", BUILD / "tests/classes", "Recorded")
PAGE, RECORDING = Path("gate-out/timeline.html"), Path("gate-out/timeline.jfr")
ODD_NAME = '</script><img src=x> {{ 1 }} "Zoë" \0 🧵'

pytestmark = pytest.mark.usefixtures("folder")


def draw(*words):
    done = gate("timeline", *words)
    assert done.status == 0, done.output
    return json.loads(re.search(r'type="application/json">(.*?)</script>', PAGE.read_text())[1])


def told(data, step):
    _, lane, text, *_ = data["steps"][step]
    return data["lanes"][lane]["title"], data["texts"][text]


def states(*scenes):
    """The texts of each thread's state bars, by its name."""
    draw("--", *PROGRAM, *scenes)
    lanes = Timeline(jfr.events(RECORDING.read_bytes(), ""), {}).lanes
    return {
        lane.name: [
            re.sub(r'"ForkJoinPool.*|@\w+| #\d+', "", bar.look.text).strip() for bar in lane.rows["state"]
        ]
        for lane in lanes
    }


def test_the_race_that_explore_finds_is_what_the_page_opens_at():
    found = gate("explore", "--fault", "runs-while-suspended", "--first")
    _, *words = shlex.split(re.search(r"^  draw: .*?(timeline .*)", found.output, re.MULTILINE)[1])
    data = draw(*words)
    thread, text = told(data, data["opening"])
    assert text.endswith("while suspended")
    before = [told(data, step) for step in range(data["opening"])]
    last_suspension = [text for who, text in before if who == thread and text.startswith("is suspended")][-1]
    assert last_suspension == 'is suspended by "main" #1 while mounting'
    (failure,) = dict(data["moments"])[FAILED]
    observed = re.search(r"observed  (.*)", found.output)[1]
    assert f"{observed} (violation; permitted: holds)" in told(data, failure)[1]

    data = draw("SuspendResumeAll")
    assert data["opening"] is None
    assert not {FAILED, MOUNTS_SUSPENDED} & dict(data["moments"]).keys()


def test_a_program_that_explore_finds_stuck_is_drawn_stuck():
    found = gate(
        "explore", "--first", "--seeds", 250, "--", "-cp", BUILD / "tests/classes", "Races", "lock-order"
    )
    _, *words = shlex.split(re.search(r"^  draw: .*?(timeline .*)", found.output, re.MULTILINE)[1])
    data = draw(*words)
    assert told(data, data["opening"]) == ("the VM", "deadlock: no thread can ever run again")


def test_a_check_after_a_crash_is_drawn_from_the_process_that_got_to_it():
    arguments = ("--vm", "mock:hotspot-25")
    crashes = gate("run", *arguments, "--only", "StackFromBottom@plain").checks.values()
    *_, last = (check["id"] for check in crashes if check["observed"] == "crash")
    data = draw(*arguments, last)
    assert told(data, data["opening"])[1] == f"writes: begin {last.partition('/')[2]} (crash)"


def test_the_states_of_a_lane():
    seen = states("waits", "pinning")
    mounted, leaving = ["mounting", "on"], ["on", "unmounting"]
    assert seen["parker"] == ["", "parked on Recorded$Lock", ""]
    assert seen["in-native"] == ["needs a carrier", *mounted, "pinned, sleeping", *leaving, "needs a carrier"]
    blocked = 'blocked at Recorded$Lock, held by "main"'
    assert seen["contender"][:6] == ["needs a carrier", *mounted, blocked, "unmounting", blocked]
    carried = {text for name, texts in seen.items() if name.startswith("ForkJoinPool") for text in texts}
    assert {"idle", 'mounting "contender"', '"contender"', 'unmounting "contender"'} <= carried


def test_an_excluded_thread_is_not_drawn_as_if_it_stayed_where_it_was():
    seen = states("exclusion")
    assert seen["shy"].count("excluded") == 1
    assert seen["shy"][seen["shy"].index("excluded") + 1] == "on"
    assert "never-seen" not in {name for name, texts in seen.items() if texts}


def test_a_crash_opens_at_the_end_and_its_recording_can_be_drawn_again():
    data = draw("--seed", 5, "--", "java", *PROGRAM, "rotation", "segv")
    assert data["opening"] == len(data["steps"]) - 1
    assert "killed by signal 11" in PAGE.read_text()
    assert draw(RECORDING)["steps"] == data["steps"]
    assert "seed 5" in PAGE.read_text()


def test_a_long_run_is_cut_and_says_so(monkeypatch):
    monkeypatch.setattr(capture, "RECORDED_MIB", 1)
    assert "only its first 1 MiB of events are drawn" in gate("timeline", "MountStress").output


def test_the_case_that_records_finds_the_timelines_recording():
    assert "did not pass" not in gate("timeline", "FlightRecording").output
    assert any("a sleep of a virtual thread" in text for text in draw("FlightRecording")["texts"])


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ((), "give one thing to draw"),
        (("MountStress", "--", "Main"), "give one thing to draw"),
        (("MountStres",), "did you mean 'MountStress'"),
        (("GetLocalVars",), "has several launches; name one of GetLocalVars/"),
        (("MountStress", "--seed", "x"), "expected a whole number"),
        (("MountStress", "--fault", "none"), "unknown fault"),
        (("MountStress", "--vm-arg=-XX:StartFlightRecording=filename=a"), "timeline sets"),
        (("MountStress", "--out", "text.jfr"), "cannot write to"),
        (("--", "Absent"), "the program does not start"),
        (("absent.jfr",), "cannot read"),
        (("text.jfr",), "text.jfr is no flight recording"),
        (("text.jfr", "--seed", "2"), "a recording is a run already"),
        (("huge.jfr",), "over 16 MiB"),
    ],
)
def test_bad_usage_is_refused(words, complaint):
    Path("text.jfr").write_text("Some text.")
    with Path("huge.jfr").open("wb") as huge:
        huge.truncate(17 << 20)
    done = gate("timeline", *words)
    assert (done.status, complaint in done.output) == (2, True), done.output
    assert not PAGE.exists()


def test_another_vm_and_its_recording_are_refused(jdk):
    assert "is another VM" in gate("timeline", "MountStress", "--vm", jdk).output
    spawn(jdk / "bin/java", "-XX:StartFlightRecording=filename=real.jfr,settings=none", "-version")
    assert "real.jfr was not recorded by the mock" in gate("timeline", "real.jfr").output


def test_a_damaged_recording_is_drawn_or_refused():
    steps = draw("--", *PROGRAM, "rotation")["steps"]
    whole, path = RECORDING.read_bytes(), Path("damaged.jfr")

    # This is what a kill leaves if it comes while the file grows.
    path.write_bytes(whole + b"\x80\x80\x90\x00\x01" + bytes(1000))
    assert draw(path)["steps"] == steps
    for content in (whole[:40], whole[:-1], whole + b"more"):
        path.write_bytes(content)
        assert "damaged.jfr is damaged, in the chunk at byte" in gate("timeline", path).output

    chance = random.Random(1)
    statuses = set()
    for _ in range(40):
        damaged = bytearray(whole)
        for _ in range(3):
            damaged[chance.randrange(len(damaged))] = chance.randrange(256)
        path.write_bytes(damaged)
        statuses.add(gate("timeline", path).status)
    assert statuses == {0, 2}


def test_the_page_in_a_browser(folder):
    data = draw("--", *PROGRAM, "odd", "suspension", "deadlock")
    seen = visit(PAGE, "visit_timeline.js", folder)
    assert "error" not in seen, seen["error"]
    deadlock = "deadlock: no thread can ever run again"
    assert seen["opening"] == ["the VM", deadlock]
    assert [re.sub(r"@\w+| #\d+", "", text) for text in seen["stuck"]] == [
        'blocked at Recorded$Lock, held by "other"',
        'blocked at Recorded$Lock, held by "main"',
    ]
    close_up, closer, whole = seen["counts"]
    assert closer < close_up < whole == len(data["steps"])
    assert (f'"{ODD_NAME}" #2' in seen["lanes"], seen["images"]) == (True, 0)
    assert seen["suspensions"] == 1
    # The sleep is a few of the events and most of the time.
    assert seen["shares"][0] < 0.2 and seen["shares"][1] > 0.4
    assert seen["found"] == [f'"{ODD_NAME}" #2', "sleeping"]
    assert "Recorded.sleepBelow:" in seen["stack"]
    assert seen["next"].startswith(("is unmounting", "runs"))
    assert seen["moment"] == deadlock
