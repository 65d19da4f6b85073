"""How the driver's process ends.

Scripts act on the exit status, so it must agree with the files. Until a run's files are in place, an
interrupt ends it with 130 and no verdict. From then on the verdict is *settled*: neither a late
Ctrl-C nor a standard output that cannot be written changes the status.
"""

import errno
import io
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any, TypeGuard

_INTERRUPTS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
_was_interrupted = False
_is_settling = False
_settled_status: int | None = None


def catch_interrupts() -> None:
    """Treat SIGTERM and SIGHUP as Ctrl-C, so that the VMs are ended. A signal that is ignored stays so."""
    for number in _INTERRUPTS:
        if signal.getsignal(number) in (signal.SIG_DFL, signal.default_int_handler):
            signal.signal(number, _on_interrupt)


def ignore_interrupts() -> None:
    """For the last moments of the process, in which Python puts the default handlers back."""
    for number in _INTERRUPTS:
        signal.signal(number, signal.SIG_IGN)


def _on_interrupt(_number: int, _frame: FrameType | None) -> None:
    global _was_interrupted
    if _settled_status is not None:
        os._exit(_settled_status)
    if not _is_settling:
        _was_interrupted = True
        raise KeyboardInterrupt


def heed_interrupt() -> None:
    """Raise an interrupt again. Python drops one that lands in a finalizer, as during an import."""
    if _was_interrupted:
        raise KeyboardInterrupt


def forget_interrupt() -> None:
    """For the work that follows an interrupt. Another one still ends that."""
    global _was_interrupted
    _was_interrupted = False


@contextmanager
def settling(status: int) -> Iterator[None]:
    """No interrupt stops the block. If it succeeds, the process will exit with `status`."""
    global _is_settling, _settled_status
    heed_interrupt()
    _is_settling = True
    try:
        yield
        _settled_status = status
    finally:
        _is_settling = False


def settled_status() -> int | None:
    return _settled_status


def reset() -> None:
    """For a program that calls the driver as a function, and goes on."""
    global _settled_status, _was_interrupted
    _settled_status, _was_interrupted = None, False


class _LossyFile(io.FileIO):
    def write(self, content: Any, /) -> int:
        try:
            return super().write(content)
        except OSError:
            return len(content)


def give_up_output(error: OSError) -> None:
    """After the standard output has refused a write."""
    # Ignore a closed pipe, as in "jvmti-gate list | head".
    if error.errno != errno.EPIPE:
        print(f"jvmti-gate: cannot write the output: {error.strerror}", file=sys.stderr)
    # Python would complain again when it flushes at exit.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def is_lost_output(error: BaseException) -> TypeGuard[OSError]:
    """A file of ours that cannot be written is a SetupError, so these are about the standard streams."""
    return isinstance(error, OSError) and error.errno in (
        errno.EPIPE,
        errno.ENOSPC,
        errno.EDQUOT,
        errno.EFBIG,
    )


def make_stderr_lossy() -> None:
    """Drop what a full or closed stderr cannot take. Python would end with status 1, which is a verdict."""
    if sys.stderr is sys.__stderr__:
        raw = (
            _LossyFile(sys.stderr.fileno(), "w", closefd=False) if sys.stderr else io.FileIO(os.devnull, "w")
        )
        sys.stderr = io.TextIOWrapper(raw, errors="backslashreplace", write_through=True)
