"""The benchmarks still run and report truly. No test looks at how long anything takes."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("JVMTI_GATE_BUILD", CHECKOUT / "build")).resolve()


@pytest.fixture(autouse=True)
def importable(monkeypatch):
    monkeypatch.syspath_prepend(CHECKOUT / "ci/bench")


def bench(*arguments):
    command = [sys.executable, CHECKOUT / "ci/bench/bench.py", *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=300, check=False)


def fake_jdk(home, script):
    java = home / "bin/java"
    java.parent.mkdir()
    java.write_text(f'#!/bin/sh\n[ "$1" = -version ] && exec echo "Fake VM"\n{script}\n')
    java.chmod(0o755)
    return home


@pytest.mark.parametrize(
    ("measured", "target", "words"),
    [
        (0.004, {"times_less": 15}, "4.00 ms 2.00 s 500 at least 15 met"),
        (0.2, {"times_less": 15}, "200 ms 2.00 s 10.0 at least 15 MISSED"),
        (6, {"at_most": 3}, "6.00 s 2.00 s 3.00 at most 3 met"),
        (6.1, {"at_most": 3}, "6.10 s 2.00 s 3.05 at most 3 MISSED"),
        (1, {}, "1.00 s 2.00 s 0.500"),
    ],
)
def test_a_figure_says_whether_its_target_is_met(measured, target, words):
    from figures import Figure

    assert str(Figure("work", "s", measured, 2, **target)).split() == ["work", *words.split()]


def test_a_row_runs_alone_and_a_missed_target_is_no_failure(tmp_path):
    done = bench(fake_jdk(tmp_path, "exit 0"), "ten-threads")
    assert (done.returncode, done.stderr) == (0, "")
    banner, _, _, row = done.stdout.splitlines()
    assert banner == "Fake VM"
    assert row.startswith("ten virtual threads")


def test_a_command_that_fails_gives_no_figure(tmp_path):
    done = bench(fake_jdk(tmp_path, "echo no such agent; exit 1"), "ten-threads")
    assert done.returncode == 1
    assert "ended with 1:\nno such agent" in done.stderr
    assert "ten virtual threads" not in done.stdout


def test_wrong_usage_is_named(tmp_path):
    assert "is no JDK home" in bench(tmp_path).stderr
    assert "did you mean 'ten-threads'?" in bench(tmp_path, "ten-thread").stderr


def test_the_agent_times_each_kind_of_call(tmp_path):
    from rows import Bench, timed_calls

    calls = timed_calls(Bench(BUILD, tmp_path, tmp_path), threads=10)
    assert set(calls) == {
        "one-thread",
        "SuspendAllVirtualThreads",
        "ResumeAllVirtualThreads",
        "FollowReferences",
    }


def test_every_function_with_a_list_is_timed(tmp_path):
    from rows import Bench, timed_lists

    timed = {
        function
        for name in timed_lists(Bench(BUILD, tmp_path, tmp_path), size=1000)
        for function in name.partition("/")[0].split("+")
    }
    table = (CHECKOUT / "model/functions.def").read_text()
    entries = re.findall(r"^FUNCTION\(\d+, (\w+),(.*?)(?=^FUNCTION|\Z)", table, re.MULTILINE | re.DOTALL)
    with_counts = {name for name, rest in entries if re.search(r"\bjint \*?, ?\w*count(_ptr)?,", rest)}
    of_fixed_length = {"GetTopThreadGroups", "GetExtensionFunctions", "GetExtensionEvents"}
    assert with_counts - timed == of_fixed_length | {"GetFrameCount", "GetAvailableProcessors"}


def test_a_hunt_is_sampled_while_it_runs(tmp_path):
    from measuring import sampled

    samples = sampled([BUILD / "bin/jvmti-gate", "hunt", "--seed=1", "--time=8"], tmp_path)
    assert samples[-1].own_seconds > 0 and samples[-1].children_seconds > 0 and 10 < samples[-1].mib < 1000
