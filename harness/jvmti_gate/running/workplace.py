"""The private directory of a case's VM: what the driver leaves there for the agent, and what it finds."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from jvmti_gate.files import explained
from jvmti_gate.running import process, transcript

SKIP_FILE = "skip"
_CRASH_LOGS = ("hs_err_pid*.log", "javacore*.txt")


class Workplace:
    def __init__(self, directory: Path) -> None:
        self.directory = directory
        self.transcript = directory / transcript.FILE_NAME

    def leave_out(self, skip: Sequence[str]) -> None:
        if skip:
            (self.directory / SKIP_FILE).write_text(skip_text(skip), encoding="utf-8")

    def written(self) -> bytes:
        return _head(self.transcript) if self.transcript.exists() else b""

    def crash_logs(self) -> dict[str, str]:
        logs = (log for pattern in _CRASH_LOGS for log in self.directory.glob(pattern))
        return {log.name: process.abridged(_head(log)) for log in logs}

    def clear(self) -> None:
        for entry in self.directory.iterdir():
            try:
                entry.unlink()
            except IsADirectoryError:
                shutil.rmtree(entry)


@contextmanager
def workplace() -> Iterator[Workplace]:
    with process.private_directory() as directory, explained(f"use the working directory {directory}"):
        yield Workplace(directory)


def skip_text(skip: Sequence[str]) -> str:
    return "".join(f"{prefix}\n" for prefix in skip)


def _head(path: Path) -> bytes:
    with path.open("rb") as stream:
        return stream.read(min(path.stat().st_size, process.FLOOD_BYTES))
