"""Rules: the statements of the specification that checks cite."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import TypedDict

from jvmti_gate.errors import unknown
from jvmti_gate.suite import spec
from jvmti_gate.toml_file import TomlFile

GRADES = ("required", "recommended", "convention")
EVERY_VERSION = range(10_000)


class RuleRecord(TypedDict):
    statement: str
    grade: str
    versions: str
    link: str


@dataclass(frozen=True)
class Rule:
    id: str
    statement: str
    grade: str
    link: str
    versions: str = ""
    span: range = EVERY_VERSION

    def record(self) -> RuleRecord:
        return RuleRecord(statement=self.statement, grade=self.grade, versions=self.versions, link=self.link)

    def overlaps(self, other: "Rule") -> bool:
        return self.span.start < other.span.stop and other.span.start < self.span.stop


# What goes wrong outside every expected check still needs a rule to be filed under.
VM_SURVIVES = Rule(
    "gate-vm-survives",
    "Outside the checks, the VM runs a case to its end and exits with status 0.",
    "required",
    spec.URL,
)
TRANSCRIPT_IS_EXPECTED = Rule(
    "gate-transcript-is-expected",
    "An agent prints only well-formed records, and one result for each check of its expected file.",
    "required",
    spec.URL,
)
DRIVER_RULES = {rule.id: rule for rule in (VM_SURVIVES, TRANSCRIPT_IS_EXPECTED)}


def load_rules(expected: Path) -> dict[str, Rule]:
    rules: dict[str, Rule] = {}
    homes: dict[str, Path] = {}
    for path in sorted(expected.glob("rules/[!.]*.toml")):
        file = TomlFile(path)
        for rule_id in file.data:
            if rule_id in rules:
                raise file.error(f"rule '{rule_id}' is also defined in {homes[rule_id]}", rule_id)
            rules[rule_id] = _read_rule(file, rule_id)
            homes[rule_id] = path
    return rules


def _read_rule(file: TomlFile, rule_id: str) -> Rule:
    file.table(rule_id, allowed=("statement", "grade", "versions", "link"))
    grade = file.required(str, rule_id, "grade")
    if grade not in GRADES:
        raise file.error(unknown("grade", grade, GRADES), rule_id, "grade")
    versions = file.optional(str, rule_id, "versions") or ""
    span = read_span(file, rule_id, "versions")
    statement = " ".join(file.required(str, rule_id, "statement").split())
    return Rule(rule_id, statement, grade, file.required(str, rule_id, "link"), versions, span)


def read_span(file: TomlFile, *keys: str) -> range:
    span = _span(file.optional(str, *keys) or "")
    if not span:
        raise file.error(f'''{keys[-1]} must be like "21-", "21-22" or "-22"''', *keys)
    return span


def _span(versions: str) -> range:
    if not versions:
        return EVERY_VERSION
    bounds = re.fullmatch(r"(\d*)-(\d*)", versions)
    if not bounds:
        return range(0)
    return range(int(bounds[1] or 0), int(bounds[2]) + 1 if bounds[2] else EVERY_VERSION.stop)
