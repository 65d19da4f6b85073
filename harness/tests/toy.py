"""A small suite, fake VMs to run it on, and the driver as a user calls it."""

import contextlib
import io
import json
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from jvmti_gate import cli

RULES = """\
format = 1

[reads-value]
statement = "A read gives the local's value."
grade = "required"
link = "https://example.org/spec#GetLocalInt"

[sleep-is-either]
statement = "A sleeping thread is SLEEPING or PARKED."
grade = "required"
link = "https://example.org/spec#GetThreadState"

[virtual-start]
statement = "A virtual thread announces its start."
grade = "required"
versions = "21-"
link = "https://example.org/spec#VirtualThreadStart"

[carrier-waits]
statement = "A carrier shows as waiting."
grade = "convention"
link = "https://example.org/spec#carriers"
"""
LOCALS = """\
format = 1

[case]
summary = "Reads of locals."

[reads-value]
"{platform,virtual}/GetLocalInt" = "7"
"bad-slot/GetLocalInt" = "INVALID_SLOT"
"""
STATES = """\
format = 1

[case]
summary = "States of threads."
function = "GetThreadState"

[sleep-is-either]
"sleeping" = ["SLEEPING", "PARKED"]

[carrier-waits]
"carrier" = "WAITING"

[virtual-start]
"virtual/VirtualThreadStart" = "once"
"""
MODES = """\
format = 1

[hot]
summary = "It is hot."
conditions = "compiled"
hotspot = { options = ["-Dmode=hot", "-Dcase={case}"], ruled-out-by = "-Xint*", releases = "21-" }

[busy]
summary = "It is busy."
conditions = "collecting"
any = { options = "-Dmode=busy", implied-by = "-Dmode=busy" }
"""
CONFORMING = {
    "Locals/platform/GetLocalInt": "7",
    "Locals/virtual/GetLocalInt": "7",
    "Locals/bad-slot/GetLocalInt": "INVALID_SLOT",
    "States/sleeping": "SLEEPING",
    "States/carrier": "WAITING",
    "States/virtual/VirtualThreadStart": "once",
}
PLATFORM, VIRTUAL, BAD_SLOT, SLEEPING, CARRIER, EVENT = CONFORMING
DRIVER = [sys.executable, "-m", "jvmti_gate"]
# Or the mock takes an agent that a busy machine holds up for a blocked one, and gives up its schedule.
PATIENT = "-XX:NativeGraceMillis=600000"


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def read_results(out="gate-out"):
    return json.loads(Path(out, "results.json").read_text())


@dataclass
class Done:
    status: int
    output: str

    @property
    def run(self):
        (run,) = read_results()["runs"]
        return run

    @property
    def checks(self):
        return {check["id"]: check for check in self.run["checks"]}

    @property
    def deviations(self):
        return {name: check["verdict"] for name, check in self.checks.items() if check["verdict"] != "pass"}


def gate(*words):
    """The command line, in this process: a new one for each call would triple the tests' time."""
    output = io.StringIO()
    with contextlib.redirect_stdout(output), contextlib.redirect_stderr(output):
        try:
            status = cli.main([str(word) for word in words])
        except SystemExit as stop:
            status = stop.code
    return Done(status, output.getvalue())


def spawn(*command, **options):
    done = subprocess.run(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=300,
        check=False,
        **options,
    )
    return Done(done.returncode, done.stdout)


class Toy:
    """The suite is laid out as an installed one, in `data`."""

    def __init__(self, root):
        self.root = root
        self.data = root / "data"
        self.expected = self.data / "expected"
        self.answers = dict(CONFORMING)
        self._vms = 0
        write(self.expected / "rules/toy.toml", RULES)
        self.add_case("Locals", LOCALS)
        self.add_case("States", STATES)

    def add_case(self, stem, text):
        write(self.data / f"suite/agents/lib{stem}.so", "")
        for classes in ("debug", "plain"):
            write(self.data / f"suite/classes/{classes}/{stem}.class", "")
        return write(self.expected / f"toy/{stem}.toml", text)

    def add_modes(self):
        """Beside plain, the modes hot and busy."""
        write(self.expected / "modes.toml", MODES)

    def add_grid(self, stem, *axes):
        """A case with a check for each combination of the axes' values. Returns their ids."""
        pattern = "/".join(f"{{{','.join(axis)}}}" for axis in axes)
        header = 'format = 1\n[case]\nsummary = "A grid."\nfunction = "GetLocalLong"\n'
        self.add_case(stem, f'{header}[reads-value]\n"{pattern}" = "7"\n')
        names = [stem]
        for axis in axes:
            names = [f"{name}/{value}" for name in names for value in axis]
        self.answers |= dict.fromkeys(names, "7")
        return names

    def vm(self, answers=None, version="25.0.1", **before):
        """A conforming VM but for `answers`, where None leaves a check out and a list has one for each turn.

        An id may end in a mode. `before` has more steps for the start of a case.
        """
        launches = {}
        given = self.answers | (answers or {})
        for ending in {"", *(f"@{name.partition('@')[2]}" for name in given if "@" in name)}:
            launches |= {stem + ending: list(steps) for stem, steps in before.items()}
            for name in dict.fromkeys(name.partition("@")[0] for name in given):
                stem, _, check = name.partition("/")
                steps, answer = launches.setdefault(stem + ending, []), given.get(name + ending, given[name])
                if answer is not None:
                    steps.append(["check", check, *([answer] if isinstance(answer, str) else answer)])
        return self.scripted_vm(launches, version)

    def scripted_vm(self, launches, version="25.0.1"):
        self._vms += 1
        home = self.root / f"jdk é {self._vms}"
        write(home / "script.json", json.dumps({"version": version, "launches": launches}))
        program = Path(__file__).with_name("fake_java.py").read_text()
        write(home / "bin/java", f"#!{Path(sys.executable).resolve()} -IS\n{program}").chmod(0o755)
        return home

    def run(self, answers=None, *words, **vm):
        return gate("run", "--vm", self.vm(answers, **vm), *words)


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def launches_of(vm, launch):
    """The arguments of each process that this VM has run for a launch."""
    return [json.loads(line) for line in (vm / f"{launch}.history").read_text().splitlines()]
