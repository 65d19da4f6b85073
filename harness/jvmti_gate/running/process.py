"""One VM process: bounded in time and output, and leaving nothing behind."""

import os
import resource
import select
import signal
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from jvmti_gate.files import explained

FLOOD_MIB = 32
FLOOD_BYTES = FLOOD_MIB << 20
_KEPT_BYTES = 1 << 20
POLL_SECONDS = 0.1
CHUNK_BYTES = 1 << 16
_cancelled = threading.Event()
# A copy: pytest changes the real one while other threads launch, which fails an exec with EFAULT.
_ENVIRONMENT = dict(os.environ)
# In the C locale, a JDK cannot open a file below a folder with an accent in its name.
if _ENVIRONMENT.get("LC_ALL") in ("C", "POSIX"):
    _ENVIRONMENT["LC_ALL"] = "C.UTF-8"


@dataclass(frozen=True)
class Exit:
    """`stopped` is "timeout" or "flood" if we ended the process, else empty."""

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


def treat_termination_as_interrupt() -> None:
    """A VM is in a session of its own, so it ends only if we live long enough to end it."""
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) is signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)


@contextmanager
def cancelling() -> Iterator[None]:
    """Meanwhile, `run` on any thread ends its process and raises CancelledError."""
    _cancelled.set()
    yield
    # Not after a second interrupt: the other threads must still end.
    _cancelled.clear()


@contextmanager
def private_directory() -> Iterator[Path]:
    with explained("make a working directory for the VM"):
        directory = tempfile.TemporaryDirectory(prefix="jvmti-gate-", ignore_cleanup_errors=True)
    with directory as name:
        yield Path(name)


def start(
    command: Sequence[str], directory: Path, stdin: int = subprocess.DEVNULL
) -> subprocess.Popen[bytes]:
    """In a process group of its own, with one pipe for all of its output."""
    # Inherited by the VM. The limit must be the hard one: OpenJ9 raises a soft one.
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with explained(f"start {command[0]}"):
        return subprocess.Popen(
            command,
            cwd=directory,
            env=_ENVIRONMENT,
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )


def kill_group(process: subprocess.Popen[bytes]) -> None:
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()


def run(command: Sequence[str], directory: Path, time_limit: float, watched: Path | None = None) -> Exit:
    """The file `watched` has the same cap as the output."""
    output = bytearray()
    with start(command, directory) as process:
        try:
            stopped = _watch(process, output, time.monotonic() + time_limit, watched)
        finally:
            kill_group(process)
    return Exit(process.returncode, stopped, abridged(bytes(output)), time_limit)


def _watch(process: subprocess.Popen[bytes], output: bytearray, deadline: float, watched: Path | None) -> str:
    assert process.stdout is not None
    pipe = process.stdout.fileno()
    while time.monotonic() < deadline:
        if _cancelled.is_set():
            raise CancelledError
        # The VM's children may keep the pipe open, and the VM may close it early: only its exit counts.
        had_exited = process.poll() is not None
        readable = select.select([pipe], [], [], 0 if had_exited else POLL_SECONDS)[0]
        chunk = os.read(pipe, CHUNK_BYTES) if readable else b""
        output += chunk
        if is_flood(output, watched):
            return "flood"
        if had_exited and not chunk:
            return ""
        if readable and not chunk:
            with suppress(subprocess.TimeoutExpired):
                process.wait(POLL_SECONDS)
    return "timeout"


def is_flood(output: bytearray, watched: Path | None) -> bool:
    return max(len(output), watched.stat().st_size if watched and watched.exists() else 0) > FLOOD_BYTES


def abridged(content: bytes) -> str:
    """Text of at most a megabyte: the start and the end of what a VM wrote."""
    if len(content) > _KEPT_BYTES:
        gap = f"\n[{len(content) - _KEPT_BYTES:,} bytes left out]\n".encode()
        content = content[: _KEPT_BYTES // 2] + gap + content[-_KEPT_BYTES // 2 :]
    return content.decode(errors="backslashreplace")
