"""When a VM counts as hung, and what it can still tell before it is killed."""

import os
import re
import signal
import time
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
_DUMP_SECONDS = 5
_CORE_SECONDS = 120
# The line that follows the threads in HotSpot's dump, and the one that ends OpenJ9's.
_END_OF_DUMP = re.compile(rb"^(JNI global ref|JVMDUMP0\d+I Processed dump event)", re.MULTILINE)


class _Silence:
    """The time since the transcript last grew.

    A case's own limit holds in a check and in its set-up. Elsewhere, as while the VM starts, it can
    only raise the usual one.
    """

    def __init__(self, place: Workplace, timeout: float, scale: float) -> None:
        self._place = place
        self._in_check = timeout * scale
        self.elsewhere = max(timeout, USUAL_TIMEOUT) * scale
        self.exceeded_limit = 0.0
        self._size, self._since = 0, time.monotonic()

    def is_too_long(self) -> bool:
        size = self._place.transcript.stat().st_size if self._place.transcript.exists() else 0
        if size != self._size:
            self._size, self._since = size, time.monotonic()
        silent = time.monotonic() - self._since
        if silent >= self._in_check:
            written = Transcript.parse(self._place.written())
            limit = self._in_check if written.open_check or written.scope else self.elsewhere
            self.exceeded_limit = limit if silent >= limit else 0
        return bool(self.exceeded_limit)


def wait_while_writing(process: Running, place: Workplace, timeout: float, scale: float) -> Exit:
    """Until the VM exits, or its agent has been silent for too long."""
    silence = _Silence(place, timeout, scale)
    ended = process.wait(silence.elsewhere * _LIMITS_PER_PROCESS, silence.is_too_long)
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
