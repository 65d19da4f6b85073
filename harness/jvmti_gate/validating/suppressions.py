"""Files of findings that are known, and do not fail a run."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from jvmti_gate.errors import unknown
from jvmti_gate.files import FORMAT
from jvmti_gate.toml_file import TomlFile
from jvmti_gate.validating.findings import Finding
from jvmti_gate.validating.kinds import duties

_TABLE = "suppress"
_CONDITIONS = ("kind", "function", "library", "frame")


@dataclass(frozen=True, eq=False)
class Suppression:
    """Each condition has patterns, one of which must match."""

    name: str
    place: str
    conditions: dict[str, tuple[str, ...]]

    def covers(self, finding: Finding) -> bool:
        return all(
            any(_matches(pattern, text) for pattern in patterns for text in _texts(finding, condition))
            for condition, patterns in self.conditions.items()
        )


def _matches(pattern: str, text: str) -> bool:
    """Only * is special, since the names of C++ have brackets."""
    return re.fullmatch(".*".join(map(re.escape, pattern.split("*"))), text) is not None


def _texts(finding: Finding, condition: str) -> list[str]:
    if condition == "frame":
        names = [frame.function for frame in finding.frames]
        return [*names, *(name.partition("(")[0] for name in names)]
    return [getattr(finding, condition)]


def read(path: Path) -> list[Suppression]:
    file = TomlFile(path)
    file.table(allowed=[_TABLE])
    return [_suppression(file, name) for name in file.table(_TABLE)]


def _suppression(file: TomlFile, name: str) -> Suppression:
    table = file.table(_TABLE, name, allowed=[*_CONDITIONS, "reason"])
    file.optional(str, _TABLE, name, "reason")
    conditions = {key: file.strings(_TABLE, name, key) for key in _CONDITIONS if key in table}
    if not conditions.get("kind"):
        raise file.error(f"'{name}' needs a 'kind', or it would hide every finding", _TABLE, name)
    for pattern in conditions["kind"]:
        if not any(_matches(pattern, kind) for kind in duties()):
            raise file.error(unknown("kind", pattern, duties()), _TABLE, name, "kind")
    return Suppression(name, file.place(_TABLE, name), conditions)


def extended(path: Path, findings: Iterable[Finding]) -> str:
    """The file's text, with an entry more for each finding that it does not cover. It may not exist."""
    import tomlkit  # It takes longer to import than many a program takes to run.

    known = read(path) if path.exists() else []
    text = TomlFile(path).text if path.exists() else f"format = {FORMAT}\n"
    document = tomlkit.parse(text)
    for finding in findings:
        if not any(suppression.covers(finding) for suppression in known):
            frame = finding.frames[0].function if finding.frames else ""
            values = zip(_CONDITIONS, (finding.kind, finding.function, finding.library, frame), strict=True)
            entry = {key: value for key, value in values if value}
            name = _free_name(finding.kind, known)
            document.setdefault(_TABLE, tomlkit.table(is_super_table=True))[name] = entry
            known.append(Suppression(name, "", {key: (value,) for key, value in entry.items()}))
    return tomlkit.dumps(document)


def _free_name(kind: str, known: Sequence[Suppression]) -> str:
    taken = {suppression.name for suppression in known}
    return next(name for number in count(1) if (name := f"{kind}-{number}") not in taken)
