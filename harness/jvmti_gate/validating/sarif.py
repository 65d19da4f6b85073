"""The findings as SARIF 2.1.0, which code review tools show beside the source."""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jvmti_gate.validating.findings import Finding
from jvmti_gate.validating.kinds import duties
from jvmti_gate.validating.symbols import Frame


def text(findings: Sequence[Finding], has_verdict: bool) -> str:
    rules = [{"id": kind, "shortDescription": {"text": duty}} for kind, duty in duties().items()]
    run = {
        "tool": {"driver": {"name": "jvmti-gate validate", "rules": rules}},
        "invocations": [{"executionSuccessful": has_verdict}],
        "results": [_result(finding) for finding in findings],
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return json.dumps({"$schema": schema, "version": "2.1.0", "runs": [run]}, indent=1) + "\n"


def _message(words: str) -> dict[str, str]:
    """SARIF reads brackets as a link."""
    return {"text": words.replace("[", "\\[").replace("]", "\\]")}


def _uri(file: str) -> str:
    """Relative where it can be, which is how a review tool finds the file in the repository."""
    path = Path(file)
    if path.is_absolute() and not path.is_relative_to(Path.cwd()):
        return path.as_uri()
    return quote(str(path.relative_to(Path.cwd()) if path.is_absolute() else path))


def _location(frame: Frame) -> dict[str, Any]:
    place: dict[str, Any] = {"artifactLocation": {"uri": _uri(frame.file or frame.library)}}
    place |= (
        {"region": {"startLine": frame.line}}
        if frame.file
        else {"address": {"relativeAddress": frame.offset}}
    )
    names = {"logicalLocations": [{"fullyQualifiedName": frame.function}]} if frame.function else {}
    return {"physicalLocation": place} | names


def _result(finding: Finding) -> dict[str, Any]:
    # With no line in it, so that a finding stays the same one while the code above it changes.
    identity = [finding.kind, finding.function, finding.library, *(it.function for it in finding.frames)]
    related = finding.related
    return {
        "ruleId": finding.kind,
        "level": "error",
        "message": _message(f"{finding.function}: {finding.message}"),
        "occurrenceCount": finding.count,
        "locations": [_location(frame) for frame in finding.frames[:1]],
        "relatedLocations": [
            _location(frame) | {"message": _message(related.relation)} for frame in related.frames[:1]
        ]
        if related
        else [],
        "stacks": [{"frames": [{"location": _location(frame)} for frame in finding.frames]}],
        "partialFingerprints": {"place/v1": hashlib.sha256(json.dumps(identity).encode()).hexdigest()},
    }
