"""Starting a program with the validator in each VM that it starts."""

import os
import shlex
import signal
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from types import FrameType

from jvmti_gate import layout
from jvmti_gate.errors import SetupError
from jvmti_gate.files import explained

_INTERRUPTS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


@dataclass(frozen=True)
class Ending:
    status: int
    was_interrupted: bool

    @property
    def failure(self) -> str:
        if self.status < 0:
            return f"the program was ended by signal {-self.status} ({signal.strsignal(-self.status)})"
        return f"the program exited with status {self.status}" if self.status else ""


def library() -> Path:
    shipped = layout.shipped()
    shipped.require_plain_path()
    if not shipped.validator.is_file():
        raise SetupError(f"the validator is not built: there is no {shipped.validator}; run make")
    return shipped.validator


def _variables(options: str) -> dict[str, str]:
    """A VM reads these before its command line, and they also reach the VMs that a script starts."""
    path = library()
    # OpenJ9 starts every -agentlib before any -agentpath. It alone takes a folder in an -agentlib.
    short_name = path.with_name(path.stem.removeprefix("lib"))
    first = {"JAVA_TOOL_OPTIONS": f"-agentpath:{path}", "OPENJ9_JAVA_OPTIONS": f"-agentlib:{short_name}"}
    return {
        name: f"{shlex.quote(f'{agent}={options}')} {os.environ.get(name, '')}".rstrip()
        for name, agent in first.items()
    }


def run(command: Sequence[str], options: Sequence[str], journals: Path) -> Ending:
    """The program has the terminal, and decides for itself what to do about an interrupt."""
    environment = os.environ | _variables(",".join([*options, "quiet", f"out={journals}"]))
    with explained(f"start {command[0]}"):
        process = subprocess.Popen(command, env=environment, close_fds=False)
    interrupts = []

    def pass_on(number: int, _frame: FrameType | None) -> None:
        interrupts.append(number)
        process.send_signal(number if len(interrupts) == 1 else signal.SIGKILL)

    heeded = [number for number in _INTERRUPTS if signal.getsignal(number) != signal.SIG_IGN]
    before = {number: signal.signal(number, pass_on) for number in heeded}
    try:
        return Ending(process.wait(), bool(interrupts))
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
