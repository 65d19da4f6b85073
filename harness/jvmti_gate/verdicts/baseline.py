"""A VM's known deviations: check by check, grouped into findings that each give their reason once."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from jvmti_gate import layout
from jvmti_gate.errors import SetupError, unknown
from jvmti_gate.files import FORMAT, TomlFile
from jvmti_gate.suite.catalog import Catalog
from jvmti_gate.suite.rules import DRIVER_RULES
from jvmti_gate.verdicts.records import CheckResult, Comparison, Note, describe

_STEADY_KINDS = ("violation", "advisory", "crash", "timeout", "blocked", "unsupported")
_KINDS = (*_STEADY_KINDS, "flaky")
# What these "observed" is the agent's explanation, whose wording is no part of the VM's behaviour.
_NOT_RUN = ("blocked", "unsupported")
_HEADING = """\
# Known deviations of one VM. `jvmti-gate run --update-baseline` rewrites this file: it keeps each
# finding's name, reason and link, but no comments.
"""


class Entry(NamedTuple):
    """`kind` is a verdict with its one observation, or "flaky" with each deviation that may show."""

    finding: str
    kind: str
    observed: Sequence[str]

    def describe(self) -> str:
        text = " | ".join(self.observed)
        return text if text == self.kind else f"{self.kind}: {text}"

    def tolerates(self, check: CheckResult) -> bool:
        if self.kind == "flaky":
            return check["verdict"] == "pass" or describe(check) in self.observed
        return self.kind == check["verdict"] and (self.kind in _NOT_RUN or check["observed"] in self.observed)


def can_record(check: CheckResult) -> bool:
    """Our own faults, lost checks and a VM that dies outside any check are never accepted."""
    return check["verdict"] in ("pass", *_STEADY_KINDS) and check["rule"] not in DRIVER_RULES


def compare(check: CheckResult, entry: Entry | None) -> Comparison | None:
    """None for a check that passes and is expected to."""
    passed = check["verdict"] == "pass"
    if entry is None:
        return None if passed else {"status": "regression", "was": "pass"}
    if entry.tolerates(check):
        return {"status": "known-flaky" if entry.kind == "flaky" else "known", "finding": entry.finding}
    return {"status": "fix" if passed else "changed", "finding": entry.finding, "was": entry.describe()}


def is_change(check: CheckResult) -> bool:
    return "baseline" in check and not check["baseline"]["status"].startswith("known")


def wavers(first: CheckResult, second: CheckResult) -> bool:
    if first["verdict"] != second["verdict"]:
        return True
    return first["verdict"] not in ("pass", *_NOT_RUN) and first["observed"] != second["observed"]


@dataclass
class Baseline:
    path: Path
    vm: str = ""
    findings: dict[str, Note] = field(default_factory=dict)
    entries: dict[str, Entry] = field(default_factory=dict)
    _file: TomlFile | None = None

    @classmethod
    def find(cls, name: str, for_update: bool) -> "Baseline":
        """The baseline that --baseline names: a file, a shipped one, or one that an update will create."""
        shipped = layout.shipped()
        path = Path(name).expanduser().absolute()
        if not path.is_file() and name in shipped.baselines():
            if for_update and shipped.is_installed:
                raise SetupError(
                    f"'{name}' is part of the package: update a copy of {shipped.baselines()[name]}"
                )
            path = shipped.baselines()[name]
        if path.exists():
            return cls.read(path)
        if for_update:
            return cls(path)
        known = [*shipped.baselines(), *map(str, Path(name).parent.glob("*.toml"))]
        raise SetupError(f"{unknown('baseline', name, known)}\nTo create the file, add --update-baseline.")

    @classmethod
    def read(cls, path: Path) -> "Baseline":
        file = TomlFile(path)
        file.table(allowed=("vm", "findings"))
        baseline = cls(path, file.optional(str, "vm") or "", _file=file)
        for name in file.table("findings"):
            keys = ("findings", name)
            file.table(*keys, allowed=("reason", "link", *_KINDS))
            baseline.findings[name] = {
                "reason": file.optional(str, *keys, "reason") or "",
                "link": file.optional(str, *keys, "link") or "",
            }
            for kind in _KINDS:
                for check_id, value in file.table(*keys, kind).items():
                    if other := baseline.entries.get(check_id):
                        message = f"'{check_id}' is already listed under '{other.finding}'"
                        raise file.error(message, *keys, kind, check_id)
                    observed = (value,) if isinstance(value, str) else file.strings(*keys, kind, check_id)
                    baseline.entries[check_id] = Entry(name, kind, observed)
        return baseline

    def unknown_checks(self, catalog: Catalog, stems: Iterable[str]) -> list[str]:
        """Entries that name no case, or no check of one of these cases."""
        spared = catalog.cases.keys() - set(stems)
        return [
            name for name in self.entries if name.partition("/")[0] not in spared and not catalog.find(name)
        ]

    def require_known_checks(self, catalog: Catalog, stems: Iterable[str]) -> None:
        if self._file and (strangers := self.unknown_checks(catalog, stems)):
            entry = self.entries[strangers[0]]
            message = (
                f"{catalog.unknown_id(strangers[0])}\nEntries that the suite does not have: {len(strangers)}."
                " --update-baseline drops them."
            )
            raise self._file.error(message, "findings", entry.finding, entry.kind, strangers[0])

    def update(self, checks: Iterable[CheckResult], dropped: Iterable[str]) -> None:
        """Take over the changes among these checks. Entries of checks that did not run stay."""
        for check_id in dropped:
            del self.entries[check_id]
        checks = list(checks)
        # A new deviation joins a finding only where that already shows the same answer to the same rule.
        homes = {
            _symptom(check): entry.finding
            for check in checks
            if (entry := self.entries.get(check["id"])) and entry.kind != "flaky" and entry.tolerates(check)
        }
        explained = {name for name, note in self.findings.items() if note["reason"] or note["link"]}
        for check in filter(can_record, filter(is_change, checks)):
            old = self.entries.pop(check["id"], None)
            kind, observed = _deviation(check, old)
            if observed:
                finding = old.finding if old else homes.get(_symptom(check)) or _new_name(check, explained)
                self.findings.setdefault(finding, {"reason": "", "link": ""})
                self.entries[check["id"]] = Entry(finding, kind, observed)
        used = {entry.finding for entry in self.entries.values()}
        self.findings = {name: note for name, note in self.findings.items() if name in used}

    def text(self) -> str:
        import tomli_w

        findings: dict[str, dict[str, Any]] = {
            name: dict(self.findings[name]) for name in sorted(self.findings)
        }
        for check_id, entry in sorted(self.entries.items(), key=lambda item: (item[1].kind, item[0])):
            value = entry.observed[0] if len(entry.observed) == 1 else list(entry.observed)
            findings[entry.finding].setdefault(entry.kind, {})[check_id] = value
        return _HEADING + tomli_w.dumps({"format": FORMAT, "vm": self.vm, "findings": findings})


def _symptom(check: CheckResult) -> tuple[str, str]:
    return ("" if check["verdict"] in _NOT_RUN else check["rule"]), describe(check)


def _deviation(check: CheckResult, old: Entry | None) -> tuple[str, Sequence[str]]:
    """The kind and the observations of a changed check's entry; none if it needs no entry."""
    was_flaky = old is not None and old.kind == "flaky"
    if check["baseline"]["status"] != "flaky" and not was_flaky:
        return check["verdict"], [] if check["verdict"] == "pass" else [check["observed"]]
    seen = {describe(check), check["baseline"].get("again", ""), *(old.observed if old and was_flaky else ())}
    return "flaky", sorted(text for text in seen if text.partition(":")[0] in _STEADY_KINDS)


def _new_name(check: CheckResult, explained: set[str]) -> str:
    """A name that no one has written a reason for, since that reason was about other checks."""
    stem = check["verdict"] if check["verdict"] in _NOT_RUN else check["rule"]
    name, number = stem, 1
    while name in explained:
        number += 1
        name = f"{stem}-{number}"
    return name


def entries_from(entries: Mapping[str, Sequence[Any]]) -> dict[str, Entry]:
    """Entries again, after a worker has received them as plain lists."""
    return {check_id: Entry(*fields) for check_id, fields in entries.items()}
