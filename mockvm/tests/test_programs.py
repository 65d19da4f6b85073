"""Each program directly in programs/ prints the same, and exits alike, on the mock and on a real JDK."""

from functools import cache
from pathlib import Path

import pytest

SOURCES = sorted((Path(__file__).parent / "programs").glob("*.java"))
PROGRAMS = [source.stem for source in SOURCES if "static void main(" in source.read_text(encoding="utf-8")]
SEEDS = (1, 2, 3)
# Two VMs that failed alike would otherwise agree.
NONZERO_STATUSES = {"ExitByCall": 3, "ExitByException": 1, "ExitByHalt": 5}


@pytest.fixture(scope="session")
def paths(build, classes):
    return (f"-Djava.library.path={build / 'tests/agents'}", "-cp", classes)


@pytest.fixture(scope="session")
def on_real_jdk(run, real_java, paths):
    @cache
    def outcome(program):
        result = run(real_java, "-Duser.language=en", "-Duser.country=US", *paths, program)
        assert result.returncode == NONZERO_STATUSES.get(program, 0), result.stderr
        assert result.stdout, f"{program} prints nothing to compare"
        return result

    return outcome


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("program", PROGRAMS)
def test_mock_agrees_with_real_jdk(program, seed, on_real_jdk, run, mock_java, paths):
    real = on_real_jdk(program)
    mock = run(mock_java, f"-XX:Seed={seed}", *paths, program)
    assert mock.stdout.splitlines(keepends=True) == real.stdout.splitlines(keepends=True), mock.stderr
    assert mock.returncode == real.returncode, mock.stderr
