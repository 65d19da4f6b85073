"""Paths and launchers that the tests of the mock share."""

import os
import subprocess
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parents[2]
TIME_LIMIT_SECONDS = 120
# A JVM takes options from these, so the developer's own would leak into a test.
OPTION_VARIABLES = ("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")


def existing(path, remedy):
    if not path.exists():
        pytest.fail(f"{path} is missing: {remedy}", pytrace=False)
    return path


@pytest.fixture(scope="session")
def build():
    return Path(os.environ.get("JVMTI_GATE_BUILD", CHECKOUT / "build")).resolve()


@pytest.fixture(scope="session")
def classes(build):
    """The compiled contents of programs/."""
    return existing(build / "tests/classes", "run `make test-programs`")


@pytest.fixture(scope="session")
def mock_java(build):
    """MOCK_UNDER_TEST names the home of another build of the mock, such as one with sanitizers."""
    home = Path(os.environ.get("MOCK_UNDER_TEST", build / "mockvm")).resolve()
    return existing(home / "bin/java", "run `make mock`")


@pytest.fixture(scope="session")
def real_java():
    remedy = "set JAVA_HOME to a JDK 21 or later, as `make test` does"
    return existing(Path(os.environ.get("JAVA_HOME") or "$JAVA_HOME", "bin/java").absolute(), remedy)


@pytest.fixture(scope="session")
def run(tmp_path_factory):
    """Runs a command to its end under a time limit, by default in a new folder; `env` adds variables."""

    def run_command(*command, cwd=None, env=None, timeout=TIME_LIMIT_SECONDS):
        inherited = {name: value for name, value in os.environ.items() if name not in OPTION_VARIABLES}
        return subprocess.run(
            command,
            cwd=cwd or tmp_path_factory.mktemp("run"),
            env=inherited | (env or {}),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="backslashreplace",
            timeout=timeout,
            check=False,
        )

    return run_command


@pytest.fixture(scope="session")
def launch(run, mock_java, classes):
    """Runs the mock with the test programs on its class path."""
    return lambda *arguments, **settings: run(mock_java, "-cp", classes, *arguments, **settings)


@pytest.fixture(scope="session")
def agent_path(build):
    """The library that is built from agents/NAME.c."""
    return lambda name: existing(build / f"tests/agents/lib{name}.so", "run `make test-programs`")
