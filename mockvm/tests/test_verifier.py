"""The mock's verifier refuses what HotSpot's refuses, at the same time, and loads no more classes.

VERIFIER_SEEDS=FIRST:COUNT picks other mutants.
"""

import os
import re
from collections import Counter
from typing import NamedTuple

import pytest

FIRST, COUNT = os.environ.get("VERIFIER_SEEDS", "0:15000").split(":")
SAMPLES = ["Polygon", "Heir", "Constructed", "Inner", "Joins", "Arrays", "Numbers", "Handlers", "CallSites"]
LAST_INFERRED_VERSION = 50
# The mutants must reach each of these rules, or agreeing about them would say little.
RULES = [
    "outgrows max_stack",
    "past max_locals",
    "operand stack is empty",
    "long or a double is split",
    r"the stack has \S+ where verified/\S+ is needed",
    "the stack has the uninitialized",
    r"local \d+ has nothing usable where",
    "where another array is needed",
    "the protected",
    "cannot initialize this",
    "is called on another class",
    "returns before it has called another",
    "forgets that this is uninitialized",
    "invokespecial cannot reach",
    "does not match the descriptor",
    "which is no Throwable",
    "handler splits an instruction",
    "a target with no stack map frame",
    "no stack map frame follows",
    "where the stack map frame for offset",
    "frame is not at an instruction",
    "StackMapTable is truncated",
    "that no `new` makes",
    "differs from path to path",
    "falls off the end",
]


class Linked(NamedTuple):
    seed: str
    name: str
    version: str
    outcome: str
    loaded: str
    message: str


def is_comparable(real, mock, jdk_version):
    # The mock assumes the best of a class that only a JDK has.
    if "java.lang.invoke." in real.loaded:
        return False
    # The mock follows HotSpot 25 where that differs from the older ones.
    return jdk_version >= 25 or not (
        "invokespecial cannot reach" in mock.message or "wrong attribute size" in real.message
    )


def agree(real, mock):
    loaded, really_loaded = set(mock.loaded.split()), set(real.loaded.split())
    if int(real.version) <= LAST_INFERRED_VERSION:
        # What inference meets first depends on the order in which it follows the paths.
        if real.outcome != "linked":
            return mock.outcome != "linked"
        return mock.outcome == "linked" and loaded <= really_loaded
    # HotSpot verifies methods in no fixed order, so a refusal may come after any of their loads.
    return mock.outcome == real.outcome and (real.outcome != "linked" or loaded == really_loaded)


@pytest.fixture(scope="module")
def hotspot(run, real_java, classes):
    return lambda *words: run(
        real_java, "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-cp", classes, *words
    )


def test_mutants_fare_as_on_hotspot(hotspot, launch):
    def outcomes(vm):
        result = vm("damage.Linking", FIRST, COUNT, *(f"verified.Samples${name}" for name in SAMPLES))
        assert result.returncode == 0, result.stderr
        return [Linked(*line.split("|", 5)) for line in result.stdout.split("\n")[:-1]]

    jdk_version = int(re.search(r'version "(\d+)', hotspot("-version").stderr)[1])
    pairs = list(zip(outcomes(hotspot), outcomes(launch), strict=True))
    compared = [pair for pair in pairs if is_comparable(*pair, jdk_version)]
    assert [pair for pair in compared if not agree(*pair)][:5] == []

    assert len(compared) > 0.95 * int(COUNT)
    counts = Counter(real.outcome for real, _ in compared)
    assert min(counts[name] for name in ("linked", "VerifyError", "ClassFormatError", "NoClassDefFoundError"))
    messages = "\n".join(mock.message for _, mock in pairs)
    assert [rule for rule in RULES if not re.search(rule, messages)] == []


def test_a_class_is_verified_whole_when_it_is_linked(hotspot, launch):
    expected = [
        "defining: accepted",
        "loading: accepted",
        "initializing: VerifyError",
        "initializing again: VerifyError",
        "listing its methods: VerifyError",
        "initializing a subclass: VerifyError",
        "defining it as hidden: VerifyError",
        "overriding a final method: IncompatibleClassChangeError",
        "naming classes that only a JDK has: accepted",
    ]
    assert hotspot("verified.Moments").stdout.splitlines() == expected
    assert launch("verified.Moments").stdout.splitlines() == expected


def test_a_new_version_is_verified(hotspot, launch, agent_path):
    command = (f"-agentpath:{agent_path('redefiner')}", "verified.Moments", "redefine")
    # 62 is JVMTI_ERROR_FAILS_VERIFICATION.
    expected = ["as it was: 0", "without its stack maps: 62"]
    assert hotspot(*command).stdout.splitlines() == expected
    result = launch(*command)
    assert result.stdout.splitlines() == expected
    assert re.fullmatch(
        r"mockvm: note: a new class file fails verification: .* no stack map frame, at offset 1 of \S+\n",
        result.stderr,
    )


def test_access_is_checked_when_an_instruction_runs(hotspot, launch):
    lines = launch("verified.Trespass").stdout.splitlines()
    assert lines == hotspot("verified.Trespass").stdout.splitlines()
    assert [line for line in lines if not line.endswith(": IllegalAccessError")] == [
        "Reader openField: accepted",
        "Heir openField: accepted",
        "Writer openField: accepted",
        "Heir heirField: accepted",
        "Reader lastField: accepted",
        "Heir lastField: accepted",
        "Caller openCall: accepted",
    ]
