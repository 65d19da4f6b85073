"""Running commands side by side, and what they cost."""

import os
import shlex
import statistics
import subprocess
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]


class BenchError(Exception):
    """A command failed, so its time says nothing."""


@dataclass(frozen=True)
class Cost:
    """Of a process and its children. `peak_mib` is the resident memory of the largest."""

    seconds: float
    cpu_seconds: float
    peak_mib: float
    output: str


def measure(command: Command, directory: Path) -> Cost:
    start = time.perf_counter()
    with subprocess.Popen(
        command, cwd=directory, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ) as process:
        assert process.stdout is not None
        output = process.stdout.read().decode(errors="replace")
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
    # A JDK's deviations fail the gate, and that is still a whole run.
    if process.returncode and not (process.returncode == 1 and "The gate fails" in output):
        raise BenchError(f"{shlex.join(map(str, command))} ended with {process.returncode}:\n{output}")
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, output)


@dataclass(frozen=True)
class Sample:
    """The processor time of a process so far, that of its children which have ended, and its memory."""

    own_seconds: float
    children_seconds: float
    mib: float


def sampled(command: Command, directory: Path) -> list[Sample]:
    """One for each second of a hunt. It may have findings."""
    samples = []
    with (directory / "sampled.log").open("w+") as log:
        with subprocess.Popen(
            command, cwd=directory, stdin=subprocess.DEVNULL, stdout=log, stderr=log
        ) as process:
            while True:
                with suppress(subprocess.TimeoutExpired):
                    process.wait(1)
                    break
                fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(") ")[2].split()
                user, system, children_user, children_system = (
                    int(it) / os.sysconf("SC_CLK_TCK") for it in fields[11:15]
                )
                if mib := int(fields[21]) * os.sysconf("SC_PAGE_SIZE") / (1 << 20):
                    samples.append(Sample(user + system, children_user + children_system, mib))
        if process.returncode not in (0, 1):
            log.seek(0)
            raise BenchError(
                f"{shlex.join(map(str, command))} ended with {process.returncode}:\n{log.read()}"
            )
    return samples


def median(costs: Sequence[Cost]) -> Cost:
    """The median of each figure, with the last output."""
    return Cost(
        statistics.median(cost.seconds for cost in costs),
        statistics.median(cost.cpu_seconds for cost in costs),
        statistics.median(cost.peak_mib for cost in costs),
        costs[-1].output,
    )


def side_by_side(rounds: int, directory: Path, *sides: tuple[Command, int]) -> list[Cost]:
    """The sides take turns, so that a change in the machine's load falls on all of them.

    A side is a command and the number of its runs in a round.
    """
    samples: list[list[Cost]] = [[] for _ in sides]
    for _ in range(rounds):
        for costs, (command, runs) in zip(samples, sides, strict=True):
            costs += [measure(command, directory) for _ in range(runs)]
    return [median(costs) for costs in samples]
