"""A damaged class gives an exception and never a signal, whether it is read, verified, linked or run.

`make test-asan` runs this on a build with ASan and UBSan. FUZZ_SEEDS=FIRST:COUNT gives a longer run.
"""

import os
import re
from collections import Counter

import pytest

FIRST, COUNT = map(int, os.environ.get("FUZZ_SEEDS", "0:200").split(":"))
PROGRAMS = [
    "Dispatch",
    "Exceptions",
    "Instructions",
    "Lambdas",
    "Monitors",
    "Natives",
    "Patterns",
    "Reflection",
]
# Damage can make a loop endless, a thread wait for good, and an array huge.
BOUNDS = ("-XX:StepLimit=20000000", "-Xmx16m")
ENDINGS = {3: "deadlock", 4: "endless"}


@pytest.fixture
def fuzz(launch, build):
    """Runs a driver over the seeds, anew after each one that ends the VM, and counts the outcomes."""

    def outcomes_of(driver, count, *arguments):
        options = (*BOUNDS, f"-Djava.library.path={build / 'tests/agents'}")
        outcomes = []
        while len(outcomes) < count:
            seeds = (str(FIRST + len(outcomes)), str(min(count - len(outcomes), 200)))
            result = launch(*options, driver, *seeds, *arguments)
            finished = re.findall(r"^outcome (?:java\.lang\.)?(\S+)$", result.stderr, re.MULTILINE)
            last_words = result.stderr.rpartition("\noutcome ")[2][-4000:]
            is_complete = result.returncode == 0 and len(finished) == int(seeds[1])
            seed = int(seeds[0]) + len(finished)
            assert is_complete or result.returncode in ENDINGS, f"seed {seed} of {seeds}\n{last_words}"
            outcomes += finished + ([ENDINGS[result.returncode]] if result.returncode else [])
        return Counter(outcomes)

    return outcomes_of


@pytest.mark.parametrize("program", PROGRAMS)
def test_damage_gives_exceptions(program, fuzz, classes):
    nested = sorted(path.stem for path in classes.glob(f"{program}$*.class"))
    outcomes = fuzz("damage.Damage", COUNT, program, *nested)
    assert {"ran", "ClassFormatError", "VerifyError"} <= set(outcomes)


def test_objects_of_the_wrong_class_give_exceptions(fuzz):
    outcomes = fuzz("damage.Confusion", COUNT // 10)
    assert outcomes["ran"] > outcomes.total() / 2
