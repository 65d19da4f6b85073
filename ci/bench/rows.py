"""What is measured, with a function for each row of docs/performance.md.

The agent of the programs takes can_support_virtual_threads and enables no event.
"""

import os
import re
import shutil
import statistics
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from figures import Figure
from measuring import BenchError, Command, measure, sampled, side_by_side

from jvmti_gate.running.vm import Vm
from jvmti_gate.suite.catalog import Catalog

SEEDS = 1000
MILLION = 1_000_000
THREE_CASES = ("SuspendResumeAll", "GetLocalVars", "GetThreadState")
# Ten times the work may take a little over ten times as long, as less of it fits the processor's caches.
IN_PROPORTION = 13
NO_SLOWER = 1.5


@dataclass(frozen=True)
class Bench:
    """`jdk` is the home of the JVM to compare with. Every command runs in `scratch`."""

    build: Path
    jdk: Path
    scratch: Path

    @property
    def mock(self) -> Path:
        return self.build / "mockvm"

    def program(self, home: Path, *words: str) -> Command:
        folder = self.build / "bench"
        return [home / "bin/java", f"-agentpath:{folder}/libagent.so", "-cp", folder / "classes", *words]

    def driver(self, *words: str | Path) -> Command:
        return [self.build / "bin/jvmti-gate", *words]


def ten_threads(bench: Bench) -> Iterator[Figure]:
    sides = [(bench.program(home, "Crowd", "10"), 1) for home in (bench.mock, bench.jdk)]
    mock, jdk = side_by_side(41, bench.scratch, *sides)
    yield Figure("ten virtual threads: mock, JDK", "s", mock.seconds, jdk.seconds, times_less=15)


def million_threads(bench: Bench) -> Iterator[Figure]:
    sides = [(bench.program(home, "Crowd", "1000000"), 1) for home in (bench.mock, bench.jdk)]
    mock, jdk = side_by_side(3, bench.scratch, *sides)
    yield Figure("a million virtual threads: mock, JDK", "s", mock.seconds, jdk.seconds, times_less=4)
    yield Figure("  memory", "MiB", mock.peak_mib, jdk.peak_mib, at_most=1)


def exploring(bench: Bench) -> Iterator[Figure]:
    explore = bench.driver("explore", "SuspendResumeAll", f"--seeds={SEEDS}")
    launch = Vm(str(bench.jdk)).launch_command(*Catalog().built_launch("SuspendResumeAll"))
    ours, alone, jdk = side_by_side(3, bench.scratch, (explore, 1), ([*explore, "-n1"], 1), (launch, 10))
    yield Figure(
        "a run of explore, a launch on the JDK", "s", ours.seconds / SEEDS, jdk.seconds, times_less=40
    )
    yield Figure("  with one worker", "s", alone.seconds / SEEDS, jdk.seconds, times_less=40)


def three_cases(bench: Bench) -> Iterator[Figure]:
    run = bench.driver("run", "--vm", bench.jdk, "--mode=plain", *(f"--only={case}" for case in THREE_CASES))
    ours, empty = side_by_side(7, bench.scratch, (run, 1), (bench.program(bench.jdk, "Empty"), 5))
    yield Figure("three cases on the JDK, one empty launch", "s", ours.seconds, empty.seconds, at_most=25)


def whole_suite(bench: Bench) -> Iterator[Figure]:
    run = bench.driver("run", "--vm", bench.jdk, "--mode=plain")
    launches = _count_launches(bench, run)
    ours, empty = side_by_side(3, bench.scratch, (run, 1), (bench.program(bench.jdk, "Empty"), 15))
    title = f"the suite on the JDK, {launches} empty launches"
    yield Figure(title, "s", ours.seconds, launches * empty.seconds, at_most=3)
    yield Figure("  processor time", "s", ours.cpu_seconds, launches * empty.cpu_seconds)
    yield Figure("  beside a minute", "s", ours.seconds, 60, at_most=1)


def modes(bench: Bench) -> Iterator[Figure]:
    run = bench.driver("run", "--vm", bench.jdk)
    every, plain = side_by_side(3, bench.scratch, (run, 1), ([*run, "--mode=plain"], 1))
    yield Figure("the suite on the JDK: every mode, plain", "s", every.seconds, plain.seconds, at_most=5)
    yield Figure("  processor time", "s", every.cpu_seconds, plain.cpu_seconds)


def hunting(bench: Bench) -> Iterator[Figure]:
    seconds = int(os.environ.get("HUNT_SECONDS", "120"))
    for title, home in (("the JDK", bench.jdk), ("the mock", bench.mock)):
        hunt = bench.driver(
            "hunt", "--vm", home, "--seed=1", f"--time={seconds}", "--out", f"hunt on {title}"
        )
        samples = sampled(hunt, bench.scratch)
        early, last = samples[len(samples) // 5], samples[-1]
        whole = last.own_seconds + last.children_seconds
        yield Figure(f"a hunt on {title}: the driver, all", "s", last.own_seconds, whole, at_most=0.1)
        yield Figure(
            "  its memory at the end, and a fifth of the way", "MiB", last.mib, early.mib, at_most=1.1
        )


def validating(bench: Bench) -> Iterator[Figure]:
    folder = bench.build / "bench"
    validator = f"-agentpath:{bench.build}/validator/libvalidator.so=out={bench.scratch}"

    def busy(way: str, calls: int, *before: str) -> Command:
        agent = f"-agentpath:{folder}/libbusy.so={way}"
        return [bench.jdk / "bin/java", *before, agent, "-cp", folder / "classes", "Busy", way, str(calls)]

    for way in ("events", "jvmti", "jni", "monitors", "natives"):
        sides = (busy(way, MILLION, validator), 1), (busy(way, MILLION), 1)
        checked, alone = side_by_side(9, bench.scratch, *sides)
        yield Figure(
            f"a million calls, {way}: validated, alone", "s", checked.seconds, alone.seconds, at_most=2
        )
    sides = (bench.driver("validate", "--", *busy("events", MILLION)), 1), (busy("events", MILLION), 1)
    checked, alone = side_by_side(9, bench.scratch, *sides)
    yield Figure("  events, with the command around it", "s", checked.seconds, alone.seconds, at_most=2)
    long, short = (measure(busy("jvmti", it * MILLION, validator), bench.scratch) for it in (30, 1))
    yield Figure("  memory: 30 million calls, a million", "MiB", long.peak_mib, short.peak_mib, at_most=1.1)


def _count_launches(bench: Bench, run: Command) -> int:
    """With the one that asks for the VM's version, and those that follow a crash."""
    tally = bench.scratch / "launches"
    wrapper = bench.scratch / "count-launch"
    wrapper.write_text('#!/bin/sh\necho >>"${0%/*}/launches"\nexec "$@"\n')
    wrapper.chmod(0o755)
    measure([*run, "--vm-wrapper", "./count-launch"], bench.scratch)
    return len(tally.read_text())


def thread_scaling(bench: Bench) -> Iterator[Figure]:
    small, large = (timed_calls(bench, count) for count in (100_000, 1_000_000))
    for name, (seconds, mib) in large.items():
        if name == "one-thread":
            title = "calls on one thread: 1,000,000, 100,000"
            yield Figure(title, "s", seconds, small[name][0], at_most=NO_SLOWER)
        else:
            yield Figure(f"{name}: 1,000,000, 100,000", "s", seconds, small[name][0], at_most=IN_PROPORTION)
            yield Figure("  memory", "MiB", mib, small[name][1], at_most=11)
    sides = [(bench.program(bench.mock, "Contenders", count), 1) for count in ("1000000", "100000")]
    many, few = side_by_side(3, bench.scratch, *sides)
    title = "through one monitor: 1,000,000, 100,000"
    yield Figure(title, "s", many.cpu_seconds, few.cpu_seconds, at_most=IN_PROPORTION)


def list_scaling(bench: Bench) -> Iterator[Figure]:
    """One call of each function that takes or returns a list of any length.

    The full sizes are a million tags or virtual threads; 100,000 frames or monitors; 10,000 classes, modules
    or prefixes; 5,000 members, lines or properties; 4,000 platform threads; and 1,000 interfaces.
    """
    small, large = (timed_lists(bench, size) for size in (100_000, 1_000_000))
    for name, (seconds, _) in large.items():
        yield Figure(f"{name}: a list, a tenth", "s", seconds, small[name][0], at_most=IN_PROPORTION)


def timed_lists(bench: Bench, size: int) -> dict[str, tuple[float, float]]:
    folder = bench.scratch / f"lists-{size}"
    folder.mkdir()
    members = size // 200
    (folder / "Large.java").write_text(_large_class(members))
    measure([bench.build / "state/jdk/bin/javac", "-g", "Large.java"], folder)
    properties = [f"-Dp{number}=" for number in range(members)]
    class_path = f"{bench.build}/bench/classes:{folder}"
    return _timings(bench, bench.program(bench.mock, *properties, "-cp", class_path, "Lists", str(size)))


def _large_class(members: int) -> str:
    """Has that many fields, methods, lines and local variables, and a fifth as many interfaces."""
    interfaces = [f"I{number}" for number in range(members // 5)]
    return "\n".join(
        [
            *(f"interface {name} {{}}" for name in interfaces),
            f"class Large implements {', '.join(interfaces)} {{",
            *(f"int field{number}; void method{number}() {{}}" for number in range(members)),
            "static void lengthy() {",
            *["{ int local = 0; local++; }"] * members,
            "}}",
        ]
    )


def timed_calls(bench: Bench, threads: int) -> dict[str, tuple[float, float]]:
    return _timings(bench, bench.program(bench.mock, "Crowd", str(threads), "time-calls"))


def _timings(bench: Bench, command: Command) -> dict[str, tuple[float, float]]:
    """For each kind of call, its median seconds and the peak MiB after it."""
    seconds: dict[str, list[float]] = defaultdict(list)
    peaks: dict[str, float] = {}
    for _ in range(3):
        output = measure(command, bench.scratch).output
        for name, time, kib in re.findall(r"^(\S+) ([\d.]+) (\d+)$", output, re.MULTILINE):
            seconds[name].append(float(time))
            peaks[name] = int(kib) / 1024
    if not seconds:
        raise BenchError("the agent timed no call")
    return {name: (statistics.median(times), peaks[name]) for name, times in seconds.items()}


def check_scaling(bench: Bench) -> Iterator[Figure]:
    large, small = side_by_side(
        3, bench.scratch, *((_run_of(bench, count), 1) for count in (120_000, 12_000))
    )
    yield Figure("a run's checks: 120,000, 12,000", "s", large.seconds, small.seconds, at_most=11)
    yield Figure("  memory", "MiB", large.peak_mib, small.peak_mib, at_most=11)


def _run_of(bench: Bench, checks: int) -> Command:
    """Build a suite whose one launch has that many checks, and record its deviations in a baseline."""
    folder = bench.scratch / f"suite-{checks}"
    shutil.copytree(Path(__file__).with_name("suite"), folder)
    groups = checks // 100
    hundred = ",".join(map(str, range(100)))
    expected = folder / "expected/bench/ManyChecks.toml"
    expected.parent.mkdir(parents=True)
    expected.write_text(
        f'format = 1\n[case]\nsummary = "Many checks."\nfunction = "GetThreadState"\narguments = "{groups}"\n'
        "[resume-thread-resumes]\n"
        + "".join(f'"{group}/{{{hundred}}}" = "none"\n' for group in range(groups))
    )
    measure(bench.driver("build", folder, "--jdk", (bench.build / "state/jdk").resolve()), bench.scratch)
    run = bench.driver(
        "run", "--suite", folder, "--only=ManyChecks@plain", "--baseline", folder / "known.toml"
    )
    measure([*run, "--update-baseline"], bench.scratch)
    return run


ROWS: dict[str, Callable[[Bench], Iterator[Figure]]] = {
    "ten-threads": ten_threads,
    "million-threads": million_threads,
    "explore": exploring,
    "three-cases": three_cases,
    "whole-suite": whole_suite,
    "modes": modes,
    "hunt": hunting,
    "validate": validating,
    "thread-scaling": thread_scaling,
    "list-scaling": list_scaling,
    "check-scaling": check_scaling,
}
