"""The private directory of a case's VM: what the driver leaves there for the agent, and what it finds."""

import shlex
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from jvmti_gate.files import explained
from jvmti_gate.running import crash_reports, crash_sites, process, transcript
from jvmti_gate.running.transcript import Transcript
from jvmti_gate.suite.case import Launch

SKIP_FILE = "skip"
CONDITIONS_FILE = "conditions"
OUTPUT_LOG = "output.txt"
TRANSCRIPT_LOG = "transcript.txt"
THREADS_LOG = "threads.txt"
_WRITTEN_BY_THE_VM = ("hs_err_pid*.log", "javacore*.txt")
# Every file that the logs of one process can have.
LOG_PATTERNS = (OUTPUT_LOG, TRANSCRIPT_LOG, THREADS_LOG, *_WRITTEN_BY_THE_VM)

# The text of each file, by its name.
Logs = dict[str, str]


@dataclass
class Remains:
    """What one VM process has left. `alarm` is that of `crash_reports`."""

    written: Transcript
    ended: process.Exit
    logs: Logs
    alarm: str
    core: str = ""

    @property
    def is_clean(self) -> bool:
        return self.written.ended and self.ended.is_clean and not self.alarm

    @property
    def is_hang(self) -> bool:
        # A VM can also get stuck while it reports a crash.
        return self.ended.stopped == "timeout" and not self.alarm

    def crash_site(self) -> str:
        crash_logs = {
            name: text for name, text in self.logs.items() if crash_reports.is_crash_log(name, text)
        }
        return crash_sites.find(self.ended.output, crash_logs)

    @classmethod
    def of(cls, command: Sequence[str], ended: process.Exit, written: bytes, vm_logs: Logs) -> "Remains":
        logs = output_log(command, ended.output) | {TRANSCRIPT_LOG: process.abridged(written)} | vm_logs
        return cls(Transcript.parse(written), ended, logs, crash_reports.alarm(ended.output, vm_logs))


class Workplace:
    def __init__(self, directory: Path) -> None:
        self.directory = directory
        self.transcript = directory / transcript.FILE_NAME

    def prepare(self, launch: Launch, skip: Sequence[str]) -> None:
        """Tell the agent the conditions of its mode, and what to leave out."""
        for name, lines in ((CONDITIONS_FILE, launch.mode.conditions), (SKIP_FILE, skip)):
            if lines:
                (self.directory / name).write_text(as_lines(lines), encoding="utf-8")

    def written(self) -> bytes:
        return _head(self.transcript) if self.transcript.exists() else b""

    def vm_logs(self) -> Logs:
        logs = (log for pattern in _WRITTEN_BY_THE_VM for log in sorted(self.directory.glob(pattern)))
        return {log.name: process.abridged(_head(log)) for log in logs}

    def remains(self, command: Sequence[str], ended: process.Exit) -> Remains:
        return Remains.of(command, ended, self.written(), self.vm_logs())

    def clear(self) -> None:
        for entry in self.directory.iterdir():
            try:
                entry.unlink()
            except IsADirectoryError:
                shutil.rmtree(entry)


@contextmanager
def workplace(parent: str | None = None) -> Iterator[Workplace]:
    with process.private_directory(parent) as directory, explained(f"use the working directory {directory}"):
        yield Workplace(directory)


def as_lines(items: Sequence[str]) -> str:
    return "".join(f"{item}\n" for item in items)


def output_log(command: Sequence[str], output: str) -> Logs:
    return {OUTPUT_LOG: f"$ {shlex.join(command)}\n{output}"}


def output_in(log: str) -> str:
    """What the VM wrote, without the command above it."""
    return log.partition("\n")[2]


def _head(path: Path) -> bytes:
    with path.open("rb") as stream:
        return stream.read(min(path.stat().st_size, process.FLOOD_BYTES))
