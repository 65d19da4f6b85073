"""The file through which the executor reports. agents/hunt/journal.h has the layout."""

import mmap
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from jvmti_gate.suite import spec

_HEADER, _ENTRY = struct.Struct("=6I"), struct.Struct("=4IQ")
_STOP_FLAG_OFFSET = 16
_MAX_INSTRUCTIONS = 512
_OTHER_ERROR = 63


class Phase(IntEnum):
    NOT_LOADED = 0
    LOADED = 1
    PLAYING = 2
    STUCK = 3
    FINISHED = 4


class Status(NamedTuple):
    phase: int
    version: int
    heartbeat: int
    progress: int


class Entry(NamedTuple):
    """Of one instruction. Among its `errors`, "" stands for a number that is no error."""

    made: int
    is_in_flight: bool
    has_stalled: bool
    errors: list[str]


class Journal:
    def __init__(self, memory: mmap.mmap) -> None:
        self._memory = memory

    def status(self) -> Status:
        return Status(*_HEADER.unpack_from(self._memory)[:4])

    def tell_to_stop(self) -> None:
        struct.pack_into("=I", self._memory, _STOP_FLAG_OFFSET, 1)

    def entries(self, count: int) -> Iterator[Entry]:
        for index in range(count):
            made, in_flight, stalled, _, bits = _ENTRY.unpack_from(
                self._memory, _HEADER.size + index * _ENTRY.size
            )
            errors = [name for bit, name in enumerate(spec.ERRORS) if bits >> bit & 1] if bits else []
            yield Entry(made, in_flight > 0, stalled > 0, errors + [""] * (bits >> _OTHER_ERROR))


@contextmanager
def created(directory: Path) -> Iterator[Journal]:
    # Written out in full, since a full disk would else end the VM with SIGBUS at its first write.
    with (directory / "journal").open("w+b", buffering=0) as file:
        file.write(bytes(_HEADER.size + _MAX_INSTRUCTIONS * _ENTRY.size))
        with mmap.mmap(file.fileno(), 0) as memory:
            yield Journal(memory)
