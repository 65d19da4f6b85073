"""From the journals' entries to findings: one for each kind, function and place in the source."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import msgspec

from jvmti_gate.validating import symbols
from jvmti_gate.validating.journal import Address, Entry, Journal, Site
from jvmti_gate.validating.symbols import Frame

# Two frames more than the call itself tell apart the users of an agent's own wrappers.
_TELLING_FRAMES = 3


class Related(msgspec.Struct):
    relation: str
    thread: str
    event: str
    frames: list[Frame]


class Finding(msgspec.Struct):
    """docs/formats.md describes the keys."""

    kind: str
    function: str
    library: str
    where: str
    message: str
    count: int
    thread: str
    event: str
    java_method: str
    frames: list[Frame]
    related: Related | None


def gather(journals: Sequence[Journal]) -> list[Finding]:
    """In the order in which they first happened."""
    entries = [entry for journal in journals for entry in journal.entries]
    sites = [site for entry in entries for site in (entry.site, entry.related) if site]
    resolved = symbols.resolve({address for site in sites for address in site.addresses})
    checked = {library for journal in journals for library in journal.libraries}
    findings: dict[tuple[str, ...], Finding] = {}
    for entry in entries:
        new = _finding(entry, resolved, checked)
        key = (new.kind, new.function, new.library, *map(str, new.frames[:_TELLING_FRAMES]))
        if findings.setdefault(key, new) is not new:
            findings[key].count += new.count
    return list(findings.values())


def _own_frames(site: Site, resolved: Mapping[Address, list[Frame]], checked: set[str]) -> list[Frame]:
    """Without the inline functions of C++'s jni.h and jvmti.h, and without what called the agent."""
    frames = [frame for address in site.addresses for frame in resolved[address]]
    own = [it for it in frames if not it.function.startswith(("JNIEnv_::", "_jvmtiEnv::", "JavaVM_::"))]
    own = [it for it in own if Path(it.file).name not in ("jni.h", "jvmti.h")] or frames
    last = max((at for at, frame in enumerate(own) if frame.library in checked), default=len(own))
    return own[: last + 1]


def _finding(entry: Entry, resolved: Mapping[Address, list[Frame]], checked: set[str]) -> Finding:
    site, other = entry.site, entry.related
    frames = _own_frames(site, resolved, checked)
    libraries = [frame.library for frame in frames]
    library = next((path for path in libraries if path in checked), next(iter(libraries), ""))
    related = (
        None
        if other is None
        else Related(entry.relation, other.thread, other.event, _own_frames(other, resolved, checked))
    )
    return Finding(
        kind=entry.kind,
        function=site.function,
        library=Path(library).name,
        where=str(frames[0]) if frames else "",
        message=entry.message,
        count=entry.count,
        thread=site.thread,
        event=site.event,
        java_method=site.java_method,
        frames=frames,
        related=related,
    )
