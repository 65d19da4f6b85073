"""Reading the validator's journal of one VM. agents/validator/standalone/journal.h has the format."""

from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote_to_bytes

from jvmti_gate.errors import SetupError
from jvmti_gate.files import explained, other_format

SUFFIX = ".journal"
_TITLE, _FORMAT = "jvmti-gate validator journal", 1

# The path of a library, and an address in it as addr2line takes one.
Address = tuple[str, int]


@dataclass(frozen=True)
class Site:
    function: str
    thread: str
    event: str
    java_method: str
    addresses: tuple[Address, ...]


@dataclass
class Entry:
    kind: str
    site: Site
    count: int
    message: str
    related: Site | None = None
    relation: str = ""


@dataclass
class Journal:
    """`earlier` has the agents that were loaded before the validator.

    `is_whole` says that the VM got as far as the search for leaks.
    """

    earlier: list[str] = field(default_factory=list)
    libraries: list[str] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    is_whole: bool = False


def read_all(folder: Path) -> list[Journal]:
    with explained(f"read {folder}"):
        return [_read(path) for path in sorted(folder.iterdir()) if path.suffix == SUFFIX]


def _text(field: bytes) -> str:
    """A VM writes modified UTF-8, in which a character past U+FFFF is two surrogates."""
    raw = unquote_to_bytes(field)
    try:
        return raw.decode(errors="surrogatepass").encode("utf-16", "surrogatepass").decode("utf-16")
    except UnicodeError:
        return raw.decode(errors="backslashreplace")


def _read(path: Path) -> Journal:
    # What follows the last newline was being written when the disk filled up.
    lines = path.read_bytes().split(b"\n")[:-1]
    reader = _Reader()
    for number, line in enumerate(lines, 1):
        title, *fields = map(_text, line.split(b"\t"))
        try:
            if number > 1:
                reader.take(title, fields)
            elif title != _TITLE:
                raise SetupError(f"{path} is no journal of the validator")
            elif int(fields[0]) != _FORMAT:
                raise SetupError(f"{path}: {other_format(int(fields[0]), _FORMAT)}")
        except (ValueError, LookupError) as error:
            raise SetupError(f"{path}:{number}: the journal is damaged") from error
    return reader.finish()


class _Reader:
    def __init__(self) -> None:
        self._journal = Journal()
        self._sites: dict[str, Site] = {}
        self._findings: dict[tuple[str, str], Entry] = {}
        self._counts: dict[tuple[str, str], int] = {}
        self._suspicions: dict[tuple[str, str], list[Entry]] = {}

    def take(self, title: str, fields: list[str]) -> None:
        match title, fields:
            case "library", [path]:
                self._journal.libraries.append(path)
            case "earlier", [path]:
                self._journal.earlier.append(path)
            case "site", [name, function, thread, event, method, *frames]:
                pairs = zip(frames[::2], frames[1::2], strict=True)
                addresses = tuple((path, int(offset, 16)) for path, offset in pairs)
                self._sites[name] = Site(function, thread, event, method, addresses)
            case "finding", [site, kind, count, message, *related]:
                entry = Entry(kind, self._sites[site], int(count), message)
                if related:
                    entry.related, entry.relation = self._sites[related[0]], related[1]
                self._findings[site, kind] = entry
            case "count", [site, kind, count]:
                self._counts[site, kind] = max(int(count), self._counts.get((site, kind), 0))
            case "suspicion", [site, kind, _, message]:
                entry = Entry(kind, self._sites[site], 1, message)
                self._suspicions.setdefault((site, kind), []).append(entry)
            case "acquittal", [site, kind, _]:
                self._suspicions[site, kind].pop()
            case "end", []:
                self._journal.is_whole = True
            case _:
                raise ValueError(title)

    def finish(self) -> Journal:
        for key, entry in self._findings.items():
            entry.count = max(entry.count, self._counts.get(key, 0))
        self._journal.entries = list(self._findings.values())
        # In a VM that ended in order, an open suspicion is only a thread that was stopped in between.
        if not self._journal.is_whole:
            self._journal.entries += [entries[0] for entries in self._suspicions.values() if entries]
        return self._journal
