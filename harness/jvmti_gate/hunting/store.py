"""A hunt's folder: findings.json, which a later hunt carries on from, and a folder for each finding."""

import json
import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path

import msgspec

from jvmti_gate.errors import SetupError
from jvmti_gate.files import explained, other_format, read_text, write_whole
from jvmti_gate.hunting import scenario
from jvmti_gate.hunting.reach import Reach
from jvmti_gate.hunting.signatures import KINDS, WELL_FORMED
from jvmti_gate.verdicts.records import VmRecord

FORMAT = 1
FILE_NAME = "findings.json"
PAGE_NAME = "findings.html"
FOLDER = "findings"
# Later findings keep only their scenario, which with trial.LOG_BYTES caps the disk that a hunt takes.
FINDINGS_WITH_LOGS = 200
MAX_FINDINGS = 1000


class Twin(msgspec.Struct):
    """Another signature that shrank to a scenario with the same features."""

    signature: str
    scenario: str


class Finding(msgspec.Struct, kw_only=True):
    """docs/formats.md describes the keys."""

    name: str
    kind: str
    signature: str
    functions: list[str] = []
    rule: str
    scenario: str
    rate: float = 1
    shown: int = 1
    tries: int = 1
    steps: int = 0
    features: list[str] = []
    detail: str = ""
    logs: list[str] = []
    seen: int = 1
    found_by: str = ""
    state: str = "found"
    also: list[Twin] = []
    baseline: str = ""
    known_as: str = ""

    @property
    def signatures(self) -> list[str]:
        return [self.signature, *(twin.signature for twin in self.also)]


class Hunt(msgspec.Struct, kw_only=True):
    format: int = FORMAT
    vm: VmRecord
    seed: int
    next_scenarios: dict[str, int] = {}
    seconds: float = 0
    scenarios: int = 0
    not_played: int = 0
    last_failure: str = ""
    calls: int = 0
    baseline: str = ""
    findings: list[Finding] = []
    known: dict[str, int] = {}
    earlier: list[Finding] = []
    left_out: dict[str, str] = {}
    reach: Reach = msgspec.field(default_factory=Reach)

    @property
    def unlisted(self) -> list[Finding]:
        return [finding for finding in self.findings if not finding.baseline]


def scenario_path(name: str) -> str:
    return f"{FOLDER}/{name}/{name}{scenario.SUFFIX}"


def count_folders(folder: Path) -> int:
    """Of all the findings that hunts have left here."""
    return sum(1 for _ in (folder / FOLDER).glob("*/"))


def on_their_own(findings: Iterable[Finding]) -> list[Finding]:
    """Each twin as a finding, since another VM may have only one of them."""
    return [
        msgspec.structs.replace(
            it, name=Path(path).parent.name, signature=text, scenario=path, also=[], logs=logs
        )
        for it in findings
        for text, path, logs in (
            (it.signature, it.scenario, it.logs),
            *((t.signature, t.scenario, []) for t in it.also),
        )
    ]


def read(folder: Path) -> Hunt | None:
    path = folder / FILE_NAME
    if not path.exists():
        return None
    advice = "To start a new hunt, give another --out."
    try:
        content = json.loads(read_text(path))
        if isinstance(content, dict) and content.get("format", FORMAT) != FORMAT:
            raise SetupError(f"{path}: {other_format(content['format'], FORMAT)}")
        hunt = msgspec.convert(content, Hunt)
    except json.JSONDecodeError as error:
        raise SetupError(f"{path}:{error.lineno}: malformed JSON: {error.msg}\n{advice}") from error
    except (msgspec.ValidationError, RecursionError) as error:
        raise SetupError(f"{path}: this is not the file of a hunt: {error}\n{advice}") from error
    for finding in (*hunt.findings, *hunt.earlier):
        is_ours = finding.name.replace("-", "").isalnum() and finding.scenario == scenario_path(finding.name)
        if (
            not is_ours
            or not all(map(WELL_FORMED.fullmatch, finding.signatures))
            or finding.kind not in KINDS
        ):
            raise SetupError(f"{path}: the finding '{finding.name}' is malformed\n{advice}")
    return hunt


def as_json(hunt: Hunt) -> bytes:
    return msgspec.json.format(msgspec.json.encode(hunt), indent=1) + b"\n"


def write_evidence(folder: Path, finding: Finding, text: str, logs: Mapping[str, str]) -> None:
    """The scenario, and any logs in place of the finding's earlier ones."""
    home, before = Path(finding.scenario).parent, finding.logs
    finding.logs = [str(home / name) for name in logs] or before
    write_whole({folder / finding.scenario: text} | {folder / home / name: it for name, it in logs.items()})
    with explained(f"write to {folder / home}"):
        for name in set(before).difference(finding.logs):
            (folder / home / Path(name).name).unlink(missing_ok=True)


def remove_evidence(folder: Path, finding: Finding) -> None:
    shutil.rmtree((folder / finding.scenario).parent, ignore_errors=True)
