"""Reads the mock's flight recordings. The JDK's `jfr` would, but the mock runs where there is no JDK."""

import re
import struct
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from jvmti_gate.errors import SetupError

FORMAT = 1
MAGIC = b"FLR\0"
_HEADER = struct.Struct(">4s4xq8xq36x")
# An empty record, which follows the last chunk if the VM was killed while it extended the file.
_FILLER = re.compile(rb"[\x80-\xff]{3}[\x00-\x7f]\x01\x00*")
_METADATA, _CHECKPOINT = 0, 1
_NULL, _CHARS = 0, 4

# An event or a constant: its fields by name. An event's "type" is the name of its type.
Record = dict[str, Any]


@dataclass
class _Element:
    name: str
    attributes: dict[str, str]
    children: list["_Element"] = field(default_factory=list)

    def named(self, name: str) -> list["_Element"]:
        return [child for child in self.children if child.name == name]


def events(content: bytes, name: str) -> list[Record]:
    """In the order of the file, which is the order in which they ended. Times are in nanoseconds."""
    if not content.startswith(MAGIC):
        raise SetupError(f"{name} is no flight recording")
    found: list[Record] = []
    start = 0
    try:
        while start < len(content) and not _FILLER.fullmatch(content, start):
            magic, size, metadata = _HEADER.unpack_from(content, start)
            if magic != MAGIC or not _HEADER.size <= metadata < size <= len(content) - start:
                raise ValueError("there is no whole chunk")
            chunk = _Chunk(content[start : start + size], metadata)
            if not chunk.is_the_mocks:
                raise SetupError(f"{name} was not recorded by the mock, and only the mock records mounting")
            found += chunk.events()
            start += size
    except (ValueError, LookupError, struct.error, RecursionError) as error:
        raise SetupError(f"{name} is damaged, in the chunk at byte {start:,}") from error
    for event in found:
        if event["type"] == "mockvm.Chunk" and event.get("format") != FORMAT:
            raise SetupError(f"{name} has format {event.get('format')}; this release reads {FORMAT}")
    return found


class _Chunk:
    def __init__(self, content: bytes, metadata: int) -> None:
        self._content = content
        self._at = metadata
        self._constants: dict[tuple[int, int], Record] = {}
        for _ in ("size", "type", "time", "duration", "id"):
            self._number()
        strings = [self._text() or "" for _ in self._count()]
        classes = self._element(strings).named("metadata")[0].named("class")
        self._names = {int(each.attributes["id"]): each.attributes["name"] for each in classes}
        self._fields = {
            int(each.attributes["id"]): [
                (it.attributes["name"], self._reader(it.attributes)) for it in each.named("field")
            ]
            for each in classes
        }
        self.is_the_mocks = "mockvm.Chunk" in self._names.values()

    def events(self) -> Iterator[Record]:
        start = _HEADER.size
        while start < len(self._content):
            self._at = start
            size, type_id = self._number(), self._number()
            if size <= 0:
                raise ValueError("a record has no size")
            if type_id == _CHECKPOINT:
                self._checkpoint()
            elif type_id != _METADATA:
                yield self._record(type_id) | {"type": self._names[type_id]}
            start += size

    def _checkpoint(self) -> None:
        for _ in ("time", "duration", "link", "kind"):
            self._number()
        for _ in self._count():
            type_id = self._number()
            for _ in self._count():
                self._constants.setdefault((type_id, self._number()), {}).update(self._record(type_id))

    def _record(self, type_id: int) -> Record:
        return {name: read() for name, read in self._fields[type_id]}

    def _reader(self, attributes: dict[str, str]) -> Callable[[], Any]:
        type_id = int(attributes["class"])
        if "constantPool" in attributes:
            return lambda: self._constant(type_id)
        if "dimension" in attributes:
            return lambda: [self._record(type_id) for _ in self._count()]
        return self._text if self._names[type_id] == "java.lang.String" else self._number

    def _constant(self, type_id: int) -> Record | None:
        """One that is described later is empty until then."""
        key = self._number()
        return self._constants.setdefault((type_id, key), {}) if key else None

    def _element(self, strings: list[str]) -> _Element:
        name = strings[self._number()]
        attributes = {strings[self._number()]: strings[self._number()] for _ in self._count()}
        return _Element(name, attributes, [self._element(strings) for _ in self._count()])

    def _text(self) -> str | None:
        encoding = self._number()
        if encoding == _NULL:
            return None
        if encoding != _CHARS:
            # Only other VMs write these, and their files are refused by their metadata.
            length = len(self._count()) if encoding > 2 else 0
            self._at += length
            return self._content[self._at - length : self._at].decode(errors="replace")
        units = [self._number() for _ in self._count()]
        return struct.pack(f">{len(units)}H", *units).decode("utf-16-be", errors="replace")

    def _count(self) -> range:
        count = self._number()
        if not 0 <= count <= len(self._content) - self._at:
            raise ValueError("a count is larger than what is left")
        return range(count)

    def _number(self) -> int:
        """Seven bits a byte, lowest first; a ninth byte has all eight."""
        content, at = self._content, self._at
        number = shift = 0
        while (byte := content[at]) >= 0x80 and shift < 56:
            number |= (byte & 0x7F) << shift
            shift += 7
            at += 1
        self._at = at + 1
        number |= byte << shift
        return number - (1 << 64) if number >> 63 else number
