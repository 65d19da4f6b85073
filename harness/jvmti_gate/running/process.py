"""One VM process: bounded in time and output, and leaving nothing behind."""

import os
import resource
import select
import signal
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from jvmti_gate import ending
from jvmti_gate.files import explained
from jvmti_gate.running import sessions

FLOOD_MIB = 32
FLOOD_BYTES = FLOOD_MIB << 20
_KEPT_BYTES = 1 << 20
POLL_SECONDS = 0.1
CHUNK_BYTES = 1 << 16
_cancelled = threading.Event()
# A copy: pytest changes the real one while other threads launch, which fails an exec with EFAULT.
INHERITED = dict(os.environ)
# In the C locale, a JDK cannot open a file below a folder with an accent in its name.
if INHERITED.get("LC_ALL") in ("C", "POSIX"):
    INHERITED["LC_ALL"] = "C.UTF-8"

Environment = Mapping[str, str]


@dataclass(frozen=True)
class Exit:
    """`stopped` says why we ended the process, as in "timeout" or "flood". It is empty if we did not."""

    status: int
    stopped: str
    output: str
    time_limit: float

    @property
    def is_clean(self) -> bool:
        return self.status == 0 and not self.stopped

    def __str__(self) -> str:
        if self.stopped == "timeout":
            return f"was still running after {self.time_limit:g} s"
        if self.stopped == "flood":
            return f"wrote more than the cap of {FLOOD_MIB} MiB"
        if self.status < 0:
            return f"was killed by signal {-self.status} ({signal.strsignal(-self.status)})"
        return f"exited with status {self.status}"


@contextmanager
def cancelling() -> Iterator[None]:
    """Meanwhile, a thread that waits for a process ends it and raises CancelledError."""
    _cancelled.set()
    yield
    # Not after a second interrupt: the other threads must still end.
    _cancelled.clear()


@contextmanager
def private_directory(parent: str | None = None) -> Iterator[Path]:
    with explained("make a working directory for the VM"):
        directory = tempfile.TemporaryDirectory(prefix="jvmti-gate-", dir=parent, ignore_cleanup_errors=True)
        sessions.entrust(directory.name)
    try:
        yield Path(directory.name)
    finally:
        directory.cleanup()
        sessions.take_back(directory.name)


def limit_cores(size: int) -> None:
    """OpenJ9 raises a soft limit, so this sets the hard one. That can never go up again."""
    resource.setrlimit(resource.RLIMIT_CORE, (size, size))


def start(
    command: Sequence[str],
    directory: Path,
    environment: Environment,
    stdin: int = subprocess.DEVNULL,
    may_dump_core: bool = False,
) -> subprocess.Popen[bytes]:
    """In a session of its own, with one pipe for all of its output."""
    limit_cores(resource.getrlimit(resource.RLIMIT_CORE)[1] if may_dump_core else 0)
    with explained(f"start {command[0]}"):
        process = subprocess.Popen(
            command,
            cwd=directory,
            env=environment,
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
    sessions.entrust(process.pid)
    return process


def kill(process: subprocess.Popen[bytes]) -> None:
    """With all that it started."""
    sessions.kill(process.pid)
    process.wait()
    sessions.take_back(process.pid)


class Running:
    """A started process, and what it has written so far. The file `watched` has the output's cap."""

    def __init__(self, process: subprocess.Popen[bytes], watched: Path | None) -> None:
        self.session = process.pid
        self.output = bytearray()
        self._process = process
        self._watched = watched

    def wait(self, time_limit: float, until: Callable[[], object] = bool) -> Exit:
        """Until the process exits, reaches a limit or meets the condition. It is left running."""
        stopped = self._watch(time.monotonic() + time_limit, until)
        status = self._process.returncode
        return Exit(-signal.SIGKILL if status is None else status, stopped, abridged(self.output), time_limit)

    def _watch(self, deadline: float, until: Callable[[], object]) -> str:
        process = self._process
        assert process.stdout is not None
        pipe = process.stdout.fileno()
        while time.monotonic() < deadline and not until():
            if _cancelled.is_set():
                raise CancelledError
            ending.heed_interrupt()
            # The VM's children may keep the pipe open, and the VM may close it early: only its exit counts.
            had_exited = process.poll() is not None
            readable = select.select([pipe], [], [], 0 if had_exited else POLL_SECONDS)[0]
            chunk = os.read(pipe, CHUNK_BYTES) if readable else b""
            self.output += chunk
            if is_flood(self.output, self._watched):
                return "flood"
            if had_exited and not chunk:
                return ""
            if readable and not chunk:
                with suppress(subprocess.TimeoutExpired):
                    process.wait(POLL_SECONDS)
        return "timeout"


@contextmanager
def running(
    command: Sequence[str],
    directory: Path,
    environment: Environment,
    watched: Path | None = None,
    may_dump_core: bool = False,
) -> Iterator[Running]:
    with start(command, directory, environment, may_dump_core=may_dump_core) as process:
        try:
            yield Running(process, watched)
        finally:
            kill(process)


def run(
    command: Sequence[str],
    directory: Path,
    time_limit: float,
    environment: Environment = INHERITED,
    may_dump_core: bool = False,
) -> Exit:
    with running(command, directory, environment, may_dump_core=may_dump_core) as process:
        return process.wait(time_limit)


def is_flood(output: bytearray, watched: Path | None) -> bool:
    return max(len(output), watched.stat().st_size if watched and watched.exists() else 0) > FLOOD_BYTES


def abridged(content: bytes | bytearray) -> str:
    """Text of at most a megabyte: the start and the end of what a VM wrote."""
    if len(content) > _KEPT_BYTES:
        gap = f"\n[{len(content) - _KEPT_BYTES:,} bytes left out]\n".encode()
        content = content[: _KEPT_BYTES // 2] + gap + content[-_KEPT_BYTES // 2 :]
    return content.decode(errors="backslashreplace")
