"""jdb debugs a virtual thread through the JDK's own JDWP agent: in the mock, and under the validator."""

import json
import os
import re
import select
import signal
import subprocess
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest

SOURCE = Path(__file__).parent / "programs/hosts/Debuggee.java"
LINE = {
    text.rpartition("// ")[2]: number
    for number, text in enumerate(SOURCE.read_text(encoding="utf-8").splitlines(), start=1)
}
PATIENCE_SECONDS = 120
PROMPT = r"worker\[\d+\] "


class Dialogue:
    """A process whose output is read as it comes."""

    def __init__(self, process):
        self.process = process
        self.heard = ""
        self.position = 0

    def expect(self, pattern):
        """Waits for the pattern, and returns all that is new up to its end."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        output = self.process.stdout
        while not (found := re.compile(pattern, re.DOTALL).search(self.heard, self.position)):
            ready, _, _ = select.select([output], [], [], max(0, deadline - time.monotonic()))
            more = output.read(4096) if ready else b""
            assert more, f"no {pattern!r} in {self.heard[self.position :]!r}"
            self.heard += more.decode("ascii", "backslashreplace")
        start, self.position = self.position, found.end()
        return self.heard[start : self.position]

    def ask(self, command, answer):
        """jdb prints events and prompts from two threads, so only a prompt after the answer counts."""
        self.process.stdin.write(f"{command}\n".encode())
        return self.expect(f"{answer}.*?{PROMPT}")

    def end(self):
        """pytest shows the print if the test has failed."""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        print(
            self.process.args[0], self.heard + self.process.stdout.read().decode(errors="replace"), sep="\n"
        )

    def move(self, command, method, line):
        return self.ask(command, rf'"thread=worker", Debuggee\.{method}\(\), line={LINE[line]} ')


@pytest.fixture
def start(tmp_path, monkeypatch):
    for name in ("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"):
        monkeypatch.delenv(name, raising=False)
    with ExitStack() as stack:

        def start_process(*command):
            process = subprocess.Popen(
                command,
                cwd=tmp_path,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                bufsize=0,
                start_new_session=True,
            )
            stack.enter_context(process)
            dialogue = Dialogue(process)
            stack.callback(dialogue.end)
            return dialogue

        yield start_process


@pytest.fixture
def jdk(real_java):
    return real_java.parents[1]


@pytest.fixture(params=["mock", "validated"])
def vm(request, start, jdk, mock_java, classes, build):
    """Listening on a port that the system picks. The agent accepts only its own JDK's version."""
    version = re.search(r'JAVA_VERSION="(\d+)', (jdk / "release").read_text(encoding="utf-8"))[1]
    mock = [mock_java, f"-XX:SpecVersion={version}", f"-Dsun.boot.library.path={jdk / 'lib'}"]
    validated = [build / "bin/jvmti-gate", "validate", "--", jdk / "bin/java"]
    agent = "-agentlib:jdwp=transport=dt_socket,server=y,address=127.0.0.1:0"
    return start(*(mock if request.param == "mock" else validated), agent, "-cp", classes, "Debuggee")


@pytest.fixture
def jdb(start, jdk, vm, tmp_path):
    """The debugger, with the virtual thread stopped at a breakpoint."""
    port = vm.expect(r"dt_socket at address: \d+\n").split()[-1]
    options = ("-J-Duser.language=en", "-J-Duser.country=US", f"-J-Duser.home={tmp_path}", "-J-Xint")
    debugger = start(jdk / "bin/jdb", *options, "-attach", f"127.0.0.1:{port}")
    debugger.expect(r"VM Started.*main\[1\] ")
    debugger.process.stdin.write(f"stop at Debuggee:{LINE['breakpoint']}\n".encode())
    debugger.expect(r"Deferring breakpoint.*main\[1\] ")
    assert "Breakpoint hit" in debugger.move("cont", "work", "breakpoint")
    return debugger


def run_to_end(jdb, vm, folder):
    """What the program has printed."""
    jdb.process.stdin.write(b"cont\n")
    jdb.expect("The application exited")
    printed = vm.expect(r"finished \d+\n")
    status = vm.process.wait(PATIENCE_SECONDS)
    if "validate" in vm.process.args:
        # The agent tags objects through weak references, so the validator always has a finding.
        report = json.loads((folder / "validate-out/findings.json").read_text())
        kinds = [finding["kind"] for finding in report["findings"]]
        assert (status, report["incomplete"]) == (1, "")
        assert "weak-reference" in kinds
        # It keeps hundreds of things to the end, and loses only a list each time that it resumes.
        assert "global-leak" not in kinds and kinds.count("memory-leak") <= 1
    else:
        assert status == 0
    return [line for line in printed.splitlines() if not line.startswith("mockvm:")]


def test_jdb_stops_looks_steps_and_continues(jdb, vm, tmp_path):
    frames = re.findall(r"\[\d+\] (\S+) \(([^)]*)\)", jdb.ask("where", r"VirtualThread\.(enter|run)"))
    assert frames[:2] == [
        ("Debuggee.work", f"Debuggee.java:{LINE['breakpoint']}"),
        ("Debuggee.lambda$main$0", f"Debuggee.java:{LINE['calling']}"),
    ]
    variables = dict(re.findall(r"(\w+) = (.*)", jdb.ask("locals", "sum = ")))
    assert variables.pop("squares").startswith("instance of int[3]")
    assert variables == {"label": '"sum"', "big": str(2**40), "sum": "20"}

    jdb.move("step", "doubled", "inside")
    jdb.ask("print number", "number = 21\n")
    jdb.move("step up", "work", "breakpoint")
    jdb.move("next", "work", "yielding")
    # The thread leaves its carrier in each of these two steps.
    jdb.move("next", "work", "napping")
    jdb.move("next", "work", "printing")
    jdb.ask("print sum", "sum = 42\n")
    assert run_to_end(jdb, vm, tmp_path) == [f"sum 42 {2**40} 9", "finished 1"]


def test_jdb_calls_changes_pops_catches_and_watches(jdb, vm, tmp_path):
    jdb.ask("print Debuggee.doubled(4)", " = 8\n")
    jdb.ask("print java.lang.Thread.currentThread().isVirtual()", " = true\n")
    jdb.ask("threads", r"VirtualThread\)\S+ +worker +running \(at breakpoint\)")
    jdb.move("step", "doubled", "inside")
    jdb.ask("pop", "")
    jdb.move("step", "doubled", "inside")
    jdb.ask("set number = 50", " = 50\n")
    jdb.ask("set Debuggee.finished = 6", " = 6\n")
    jdb.ask("catch java.lang.IllegalStateException", "java.lang.IllegalStateException")
    jdb.ask("watch Debuggee.finished", "Set watch")
    caught = jdb.move("cont", "fail", "throwing")
    assert f"to be caught at: Debuggee.finish(), line={LINE['counting'] - 1} " in caught
    assert "is 6, will be 7" in jdb.move("cont", "finish", "counting")
    assert run_to_end(jdb, vm, tmp_path) == [f"sum 100 {2**40} 9", "finished 7"]
