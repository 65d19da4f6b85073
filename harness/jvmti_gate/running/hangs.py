"""When a VM counts as hung, and what it can still tell before it is killed."""

import os
import re
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from jvmti_gate.running import sessions
from jvmti_gate.running.process import Exit, Running
from jvmti_gate.running.transcript import Transcript
from jvmti_gate.running.workplace import Workplace
from jvmti_gate.suite.case import USUAL_TIMEOUT

# An agent that loops while it writes is never silent, so a process gets only this many limits in all.
_LIMITS_PER_PROCESS = 10
# An agent's wait runs out after about five seconds. A silence of nearly that length is a stall.
_STALL_SECONDS = 4
_BEARABLE_STALLING_SECONDS = 9
_DUMP_SECONDS = 5
_CORE_SECONDS = 120
# The line that follows the threads in HotSpot's dump, and the one that ends OpenJ9's.
_END_OF_DUMP = re.compile(rb"^(JNI global ref|JVMDUMP0\d+I Processed dump event)", re.MULTILINE)

# How a VM was stopped whose launch had failed already.
FUTILE = "futile"
# Whether what an agent has written so far fails the gate, whatever may follow.
HasFailed = Callable[[Transcript], bool]


class _Silence:
    """The time since the transcript last grew.

    A case's own limit holds in a check and in its set-up. Elsewhere, as while the VM starts, it can
    only raise the usual one.
    """

    def __init__(self, place: Workplace, timeout: float, scale: float, has_failed: HasFailed) -> None:
        self._place, self._scale, self._has_failed = place, scale, has_failed
        self._in_check = timeout * scale
        self.elsewhere = max(timeout, USUAL_TIMEOUT) * scale
        self.exceeded_limit = 0.0
        self.is_futile = False
        self._size, self._since = 0, time.monotonic()
        self._stalled = 0.0
        self._judged_size = 0

    def is_too_long(self) -> bool:
        size = self._place.transcript.stat().st_size if self._place.transcript.exists() else 0
        now = time.monotonic()
        if size != self._size:
            self._stalled += self._as_stall(now - self._since) if self._size else 0
            self._size, self._since = size, now
        silent = now - self._since
        if silent >= self._in_check:
            written = Transcript.parse(self._place.written())
            limit = self._in_check if written.open_check or written.scope else self.elsewhere
            self.exceeded_limit = limit if silent >= limit else 0
        stall = self._as_stall(silent)
        is_stalling = stall and self._stalled + stall >= _BEARABLE_STALLING_SECONDS * self._scale
        if is_stalling and not self.exceeded_limit and size != self._judged_size:
            self._judged_size = size
            self.is_futile = self._has_failed(Transcript.parse(self._place.written()))
        return bool(self.exceeded_limit) or self.is_futile

    def _as_stall(self, seconds: float) -> float:
        return seconds if seconds >= _STALL_SECONDS * self._scale else 0


def wait_while_writing(
    process: Running, place: Workplace, timeout: float, scale: float, has_failed: HasFailed
) -> Exit:
    """Until the VM exits, its agent has been silent for too long, or it keeps stalling after a failure."""
    silence = _Silence(place, timeout, scale, has_failed)
    ended = process.wait(silence.elsewhere * _LIMITS_PER_PROCESS, silence.is_too_long)
    if silence.is_futile:
        return replace(ended, stopped=FUTILE)
    return replace(ended, time_limit=silence.exceeded_limit or ended.time_limit)


def native_threads(process: Running) -> str:
    """The kernel's view of each thread. It needs no help from a VM that is too stuck to dump them itself."""
    lines = ["process  thread   state name             waits in"]
    for pid in _vm_processes(process):
        with suppress(OSError):
            for task in sorted(Path(f"/proc/{pid}/task").iterdir(), key=lambda task: int(task.name)):
                with suppress(OSError):
                    name, _, rest = _read(task / "stat").partition("(")[2].rpartition(") ")
                    channel = _read(task / "wchan") if (task / "wchan").exists() else ""
                    lines.append(f"{pid:<8} {task.name:<8} {rest[0]:<5} {name:<16} {channel}".rstrip())
    return "\n".join(lines) + "\n"


def dump_threads(process: Running, timeout_scale: float) -> None:
    """HotSpot and the mock print their threads on SIGQUIT, and OpenJ9 writes a javacore."""
    start = len(process.output)
    _signal(process, signal.SIGQUIT)
    process.wait(_DUMP_SECONDS * max(timeout_scale, 1), lambda: _END_OF_DUMP.search(process.output, start))


def remove_attach_socket(process: Running) -> None:
    """HotSpot removes it when it exits or crashes, but not when it is killed."""
    for pid in _vm_processes(process):
        with suppress(OSError):
            Path(f"/tmp/.java_pid{pid}").unlink()


def dump_core(process: Running) -> None:
    _signal(process, signal.SIGABRT)
    process.wait(_CORE_SECONDS)


def _signal(process: Running, number: int) -> None:
    for pid in _vm_processes(process):
        with suppress(ProcessLookupError, PermissionError):
            os.kill(pid, number)


def _vm_processes(process: Running) -> list[int]:
    """Not those of a --vm-wrapper: a signal would end them, and the VM's output would be lost."""
    vms = []
    for pid in sessions.members(process.session):
        with suppress(OSError):
            if "/libjvm.so" in _read(Path(f"/proc/{pid}/maps")):
                vms.append(pid)
    return vms or [process.session]


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="backslashreplace")
