"""Flight recordings, as the JDK's own `jfr` reads them."""

import fcntl
import json
import re
import signal
import struct
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import pytest
from suite_runs import transcript_on

from jvmti_gate.timeline import jfr as own_reader

CHECKOUT = Path(__file__).resolve().parents[2]
QUICK_JVM = ("-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-Dstdout.encoding=UTF-8")
CARRIERS = {"ForkJoinPool-1-worker-1", "ForkJoinPool-1-worker-2"}
ODD_NAME = '</script><img src=x> {{ 1 }} "Zoë" \0 🧵'
MILLI = 1_000_000


class Event(SimpleNamespace):
    """Its threads and classes are given by name, and its spans in nanoseconds. `raw` has all of it."""

    @classmethod
    def of(cls, printed):
        raw = printed["values"]
        return cls(kind=printed["type"], raw=raw, **{name: plain(value) for name, value in raw.items()})


def plain(value):
    if isinstance(value, dict):
        return value.get("javaName", value.get("name"))
    span = re.fullmatch(r"PT([\d.]+)S", value) if isinstance(value, str) else None
    return round(float(span[1]) * 1e9) if span else value


def where(events, kind, **fields):
    return [it for it in events if it.kind == kind and all(vars(it)[k] == v for k, v in fields.items())]


def one(events, kind, **fields):
    (found,) = where(events, kind, **fields)
    return found


def sleeps(events):
    return [(it.eventThread, it.time // MILLI) for it in where(events, "jdk.ThreadSleep")]


def methods(event):
    return [frame["method"]["name"] for frame in event.raw["stackTrace"]["frames"]]


@pytest.fixture(scope="module")
def jfr(run, real_java):
    def tool(*arguments, home=real_java.parents[1]):
        result = run(home / "bin/jfr", *QUICK_JVM, *arguments)
        assert (result.returncode, result.stderr) == (0, "")
        return result.stdout

    return tool


@pytest.fixture(scope="module")
def read(jfr):
    """The events of a file, in the order in which they ended."""

    def events(path, depth=1, kinds="*"):
        printed = jfr("print", "--json", "--stack-depth", str(depth), "--events", kinds, path)
        return [Event.of(each) for each in json.loads(printed)["recording"]["events"]]

    return events


@pytest.fixture(scope="module")
def play(launch, agent_path):
    def run_scenes(scenes, *options, **settings):
        return launch(
            *options, f"-agentpath:{agent_path('recording')}", "Recorded", *scenes.split(), **settings
        )

    return run_scenes


@pytest.fixture
def path(tmp_path):
    return tmp_path / "Zoë's run.jfr"


@pytest.fixture
def record(play, path):
    def run_recorded(scenes, *options, more="", status=0):
        result = play(scenes, f"-XX:StartFlightRecording=filename={path}{more}", *options)
        assert result.returncode == status, result.stderr
        return result

    return run_recorded


def test_waits_pinning_and_suspension(record, read, path):
    record("waits pinning suspension", "-XX:Choice=monitors-pin=yes")
    events = read(path)
    park = one(events, "jdk.ThreadPark", eventThread="parker")
    assert (park.parkedClass, park.timeout) == ("Recorded$Lock", 3 * MILLI)
    assert 3 * MILLI <= park.duration < 4 * MILLI

    waits = {it.eventThread: it for it in where(events, "jdk.JavaMonitorWait", address=park.address)}
    assert {name: (it.timeout, it.timedOut, it.notifier) for name, it in waits.items()} == {
        "impatient": (4 * MILLI, True, None),
        "waiter": (0, False, "notifier"),
    }
    entries = where(events, "jdk.JavaMonitorEnter", monitorClass="Recorded$Lock")
    assert [(it.eventThread, it.previousOwner) for it in entries] == [
        ("waiter", "notifier"),
        ("contender", "main"),
    ]

    pins = where(events, "jdk.VirtualThreadPinned", blockingOperation="Thread.sleep")
    assert [(it.eventThread, it.pinnedReason, it.duration // MILLI) for it in pins] == [
        ("in-native", "Native or VM frame on stack", 5),
        ("in-monitor", "Monitor held or wanted", 6),
    ]
    mounts = where(events, "mockvm.Mount", eventThread="in-native")
    assert [it.step for it in mounts] == ["mounting", "mounted", "unmounting", "unmounted"]
    assert {it.carrierThread for it in mounts} == {pins[0].carrierThread}
    assert not where(events, "jdk.VirtualThreadPinned", eventThread="suspended")

    changes = [(it.eventThread, it.suspended, it.by) for it in where(events, "mockvm.Suspension")]
    assert changes == [("suspended", True, "main"), ("suspended", False, "main")]
    assert [it.target for it in where(events, "mockvm.JvmtiCall", function="SuspendThread")] == [
        "suspended"
    ] * 2


def test_bound_threads_neither_mount_nor_pin(record, read, path):
    record("waits pinning suspension", "-XX:Choice=virtual-threads-bound=yes")
    events = read(path)
    assert ("in-native", 5) in sleeps(events)
    assert not where(events, "mockvm.Mount") + where(events, "jdk.VirtualThreadPinned")
    assert not CARRIERS & {it.eventThread for it in events}
    # A thread's first turn begins before its task has run, and must bear its name all the same.
    own = [it.kind for it in events if it.eventThread == "in-native"]
    assert own.index("mockvm.Switch") < own.index("mockvm.WaitStart")
    results = [it.result for it in where(events, "mockvm.JvmtiReturn", function="SuspendThread")]
    assert results == ["NONE", "THREAD_SUSPENDED"]
    assert one(events, "mockvm.JvmtiEvent", eventThread="suspended").event == "VIRTUAL_THREAD_END"


def test_an_event_goes_to_the_current_thread_and_follows_it_from_carrier_to_carrier(record, read, path):
    carriers_seen = record("travel").stdout.split()
    events = read(path)
    assert set(carriers_seen) == CARRIERS
    assert sleeps(events) == [("traveller", millis) for millis in range(101, 113)]
    described = [it.raw["eventThread"] for it in where(events, "jdk.ThreadSleep")]
    java_id = one(events, "jdk.VirtualThreadStart", eventThread="traveller").javaThreadId
    assert {(it["javaThreadId"], it["virtual"], it["group"]["name"]) for it in described} == {
        (java_id, True, "VirtualThreads")
    }
    left = where(events, "mockvm.Mount", eventThread="traveller", step="unmounted")
    assert [it.carrierThread for it in left][:-1] == carriers_seen

    # Between passengers, a carrier is itself again.
    idle = [it.raw["eventThread"] for it in where(events, "jdk.ThreadPark") if methods(it) == ["carry"]]
    assert {(it["javaName"], it["virtual"]) for it in idle} == {(name, False) for name in CARRIERS}
    assert len({java_id, *(it["javaThreadId"] for it in idle)}) == 3


def test_a_start_event_names_the_parent(record, read, path):
    record("family")
    events = read(path, kinds="*ThreadStart,*ThreadEnd")
    starts = [it for it in events if it.kind.endswith("Start")]
    parents = {it.eventThread: it.parentThread for it in starts}
    assert {name: parent for name, parent in parents.items() if name not in CARRIERS} == {
        "main": None,
        "maker": "main",
        "grandparent": "main",
        "parent": "grandparent",
        "platform-child": "parent",
        "virtual-child": "parent",
        "adopted": "parent",
        "DestroyJavaVM": None,
    }
    first_carrier = min((it for it in starts if it.eventThread in CARRIERS), key=lambda it: it.eventThread)
    assert first_carrier.parentThread in ("parent", "virtual-child", "adopted")
    assert methods(one(events, "jdk.ThreadStart", thread="platform-child")) == ["start0"]
    ended = Counter(it.eventThread for it in events if it.kind.endswith("End"))
    assert ended == dict.fromkeys(parents.keys() - CARRIERS - {"DestroyJavaVM"}, 1)


def chunks_of(content):
    while content:
        (size,) = struct.unpack_from(">q", content, 8)
        yield content[:size]
        content = content[size:]


def descriptions(chunk, name):
    """How often a name is spelled out: an encoding, a length and the characters."""
    return chunk.count(bytes([4, len(name)]) + name.encode())


def test_each_chunk_describes_its_threads_once_and_can_be_read_alone(record, read, path):
    record("rotation")
    chunks = list(chunks_of(path.read_bytes()))
    assert [descriptions(chunk, "early") for chunk in chunks] == [1, 0, 0]
    assert [descriptions(chunk, "spanning") for chunk in chunks] == [1, 1, 0]
    # A platform thread's description has its name twice: Java's and the system's.
    assert descriptions(chunks[0], "ForkJoinPool-1-worker-1") == 2

    path.write_bytes(chunks[1])
    second = read(path, depth=64)
    wait = one(second, "jdk.JavaMonitorWait")
    assert (wait.eventThread, wait.notifier, wait.monitorClass) == ("spanning", "main", "Recorded$Lock")
    assert wait.raw["eventThread"]["group"] == {
        "name": "VirtualThreads",
        "parent": {"name": "system", "parent": None},
    }
    assert "waitOn" in methods(wait)
    assert all(it.eventThread for it in second if it.kind not in ("mockvm.Chunk", "mockvm.Switch"))
    assert (one(second, "mockvm.Chunk").epoch, sleeps(second)) == (2, [])

    # A reader keeps what the chunk before has described, so no key may change its meaning.
    path.write_bytes(b"".join(chunks))
    assert sleeps(read(path)) == [("early", 1), ("spanning", 2), ("spanning", 3), ("main", 4)]


def test_a_virtual_thread_and_a_carrier_are_excluded_independently(record, read, path):
    *laps, last = [line.split() for line in record("exclusion").stdout.splitlines()]
    assert {tuple(lap) for lap in laps} == {("1", "0", carrier) for carrier in CARRIERS}
    assert last == ["0", "1"]
    events = read(path)
    assert [it for it in sleeps(events) if it[0] not in ("main", "warm-up")] == [
        ("shy", 1),
        *[("bystander", 2)] * 12,
        ("shy", 3),
        ("passenger", 5),
    ]

    def while_excluded(thread):
        first, last = (events.index(it) for it in where(events, "mockvm.Exclusion", eventThread=thread))
        return events[first + 1 : last]

    assert "shy" not in {it.eventThread for it in while_excluded("shy")}
    assert {it.eventThread for it in where(while_excluded("shy"), "jdk.ThreadPark")} == CARRIERS
    assert not where(events, "jdk.GarbageCollection")
    assert "never-seen" not in {it.eventThread for it in events}
    for carrier in CARRIERS:
        assert carrier not in {it.eventThread for it in while_excluded(carrier)}
        assert len(where(while_excluded(carrier), "mockvm.Mount", eventThread="passenger")) == 8


def test_work_on_behalf_of_a_thread_is_charged_to_it(record, read, path):
    record("behalf")
    events = read(path)
    collections = [(it.eventThread, methods(it)) for it in where(events, "jdk.GarbageCollection")]
    assert collections == [("asker", ["gc"]), ("forcer", ["forceCollection"])]

    def writer(event):
        """Who had the baton: the last to be switched to."""
        before = events[: next(index for index, it in enumerate(events) if it is event)]
        return where(before, "mockvm.Switch")[-1].eventThread

    timeout = one(events, "mockvm.Wake", reason="timeout")
    assert (timeout.eventThread, timeout.by, writer(timeout)) == ("overslept", None, "main")
    assert writer(one(events, "jdk.VirtualThreadStart", eventThread="overslept")) == "main"
    assert writer(where(events, "mockvm.Mount", eventThread="overslept", step="mounting")[-1]) in CARRIERS


def test_names_and_deep_stacks_survive_and_the_timeline_reads_what_jfr_does(record, read, path):
    record("odd")
    events = read(path, depth=200)
    sleep = one(events, "jdk.ThreadSleep", eventThread=ODD_NAME)
    assert (sleep.raw["stackTrace"]["truncated"], len(methods(sleep))) == (True, 64)
    frame = sleep.raw["stackTrace"]["frames"][-1]
    source = (Path(__file__).parent / "programs/recording/Recorded.java").read_text().splitlines()
    assert "sleepBelow(frames - 1)" in source[frame["lineNumber"] - 1]
    assert frame["method"]["type"]["classLoader"]["type"]["name"] == "jdk/internal/loader/AppClassLoader"

    ours = own_reader.events(path.read_bytes(), "the file")
    assert [(it["type"], plain(it["eventThread"]), it.get("duration")) for it in ours] == [
        (it.kind, it.eventThread, vars(it).get("duration")) for it in events
    ]


def test_every_jdk_at_hand_prints_and_summarizes(record, jfr, real_java, path):
    record("waits pinning rotation behalf")
    pinned = CHECKOUT.glob(".tools/hotspot-*/lib/jvm")
    with_virtual_threads = (it for it in pinned if "VirtualThread" in (it / "include/jvmti.h").read_text())
    homes = {home.resolve() for home in (real_java.parents[1], *with_virtual_threads)}
    for home in homes:
        summary = jfr("summary", path, home=home)
        assert re.search(r"Chunks: 3\b.*jdk\.ThreadSleep +7 ", summary, re.DOTALL), summary
        printed = jfr("print", path, home=home)
        assert re.search(
            r'time = 5[.,]00 ms\n +eventThread = "in-native" \(javaThreadId = \d+, virtual\)', printed
        )


@pytest.mark.parametrize(
    ("ending", "status", "message"),
    [
        ("deadlock", 3, "deadlock: no thread can ever run again"),
        ("spin", 4, "the step limit of 1000000 is reached"),
        ("segv", -signal.SIGSEGV, None),
        ("kill", -signal.SIGKILL, None),
    ],
)
def test_a_recording_survives_the_end_of_its_run(record, read, path, ending, status, message):
    record(f"fork nap {ending}", "-XX:StepLimit=1000000", status=status)
    events = read(path)
    assert sleeps(events) == [("napper", 7)]
    assert where(events, "jdk.ThreadPark", eventThread="main", parkedClass="java/lang/VirtualThread")
    assert [it.text for it in where(events, "mockvm.Message")] == ([message] if message else [])
    if ending == "deadlock":
        stuck = where(events, "mockvm.WaitStart", activity="blocked")
        assert [(it.eventThread, it.awaited) for it in stuck] == [("other", "main"), ("main", "other")]


@pytest.mark.parametrize("policy", ["random", "pct"])
def test_recording_changes_no_schedule_and_a_seed_gives_the_same_bytes(play, record, path, policy):
    outputs = set()
    for seed in range(1, 6):
        options = (f"-XX:Seed={seed}", f"-XX:Schedule={policy}", "-XX:+SpuriousWakeups")
        output = record("race", *options).stdout
        content = path.read_bytes()
        assert output == play("race", *options).stdout
        record("race", *options)
        assert path.read_bytes() == content
        outputs.add(output)
    assert len(outputs) == 5


def test_recording_changes_no_race_of_an_agent(path):
    fault = "-XX:Fault=runs-while-suspended"
    recorded = transcript_on("mock", "MountStress", fault, f"-XX:StartFlightRecording=filename={path}")
    assert recorded == transcript_on("mock", "MountStress", fault)
    assert path.stat().st_size > 500_000


def test_the_extension_functions_refuse_what_they_cannot_do(play, record):
    invalid_thread, not_available, null_pointer = "10", "98", "100"
    assert record("errors").stdout.split() == [invalid_thread] * 3 + [null_pointer, "0"]
    assert play("errors").stdout.split() == [not_available] * 5


def test_lines_of_a_followed_file_become_events(run, mock_java, classes, path, tmp_path):
    option = f"-XX:StartFlightRecording:filename={path},follow=log"
    run("sh", "-c", '"$@" >log', "sh", mock_java, option, "-cp", classes, "Recorded", "print", cwd=tmp_path)
    lines = [it for it in own_reader.events(path.read_bytes(), "") if it["type"] == "mockvm.Line"]
    assert [(plain(it["eventThread"]), it["text"]) for it in lines] == [("main", "first"), ("main", "second")]


def test_a_recording_ends_at_its_size_limit_and_the_run_goes_on(play, record, read, path):
    result = record("race", more=",maxsize=16k")
    assert result.stdout == play("race").stdout
    assert result.stderr == f"mockvm: the recording {path} ends here: it has reached its maxsize\n"
    assert 16 * 1024 <= path.stat().st_size < 18 * 1024
    assert where(read(path), "mockvm.Mount")


def test_a_write_that_fails_ends_the_recording_and_keeps_what_it_has(
    run, mock_java, classes, agent_path, path
):
    def run_with_room(kib):
        limited = f'trap "" XFSZ; ulimit -f {2 * kib}; exec "$@"'
        options = (f"-XX:StartFlightRecording=filename={path}", f"-agentpath:{agent_path('recording')}")
        # The limit would also hit the counters of a build for coverage.
        command = ("sh", "-c", limited, "sh", mock_java, *options, "-cp", classes, "Recorded", *["race"] * 20)
        result = run(*command, env={"GCOV_PREFIX": str(path.parent)})
        assert f"mockvm: the recording {path} ends here: File too large\n" in result.stderr
        return result

    assert len(run_with_room(300).stdout.splitlines()) == 20
    assert len(own_reader.events(path.read_bytes(), "")) > 5000
    refused = run_with_room(1)
    assert (refused.returncode, refused.stdout) == (1, "")


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ("filename=absent/a.jfr", "cannot write the recording absent/a.jfr: No such file or directory"),
        ("filename=.", "cannot write the recording .: Is a directory"),
        ("filename=/dev/null", "cannot write the recording /dev/null: it is not a regular file"),
        ("filename=busy.jfr", "cannot write the recording busy.jfr: another process is recording to it"),
        ("", "it needs filename=FILE"),
        ("filename=", "a file's name is empty"),
        (
            "filename=old.jfr,duration=5s",
            "'duration=5s' is none of filename=FILE, maxsize=SIZE and follow=FILE",
        ),
        ("filename=old.jfr,maxsize=much", "expected a size"),
        ("filename=old.jfr,maxsize=1k", "maxsize must be at least 16k"),
    ],
)
def test_a_recording_that_cannot_be_made_stops_the_start_and_loses_nothing(
    play, tmp_path, settings, complaint
):
    old, busy = tmp_path / "old.jfr", tmp_path / "busy.jfr"
    for file in (old, busy):
        file.write_text("precious")
    with busy.open() as held:
        fcntl.flock(held, fcntl.LOCK_EX)
        result = play("print", f"-XX:StartFlightRecording={settings}", cwd=tmp_path)
    assert (result.returncode, result.stdout) == (1, "")
    assert complaint in result.stderr
    assert old.read_text() == busy.read_text() == "precious"
