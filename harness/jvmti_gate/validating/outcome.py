"""What a validation has come to, and how that is told: in the terminal and in findings.json."""

import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec

from jvmti_gate.errors import SetupError
from jvmti_gate.files import explained, require_writable
from jvmti_gate.text import BOLD, GREEN, RED, paint, plural, printable
from jvmti_gate.validating.findings import Finding, gather
from jvmti_gate.validating.journal import Journal
from jvmti_gate.validating.suppressions import Suppression
from jvmti_gate.validating.symbols import Frame

FINDINGS_FILE, SARIF_FILE = "findings.json", "findings.sarif"
_FORMAT = 1


@dataclass(frozen=True)
class Outcome:
    """`gap` is why the lack of findings would prove nothing, and is empty if it would."""

    findings: list[Finding]
    suppressed: list[Finding]
    unused: list[Suppression]
    libraries: list[str]
    unfinished: int
    gap: str

    @classmethod
    def of(cls, journals: Sequence[Journal], suppressions: Sequence[Suppression], gap: str) -> "Outcome":
        findings: list[Finding] = []
        suppressed: list[Finding] = []
        used: set[Suppression] = set()
        for finding in gather(journals):
            covering = {suppression for suppression in suppressions if suppression.covers(finding)}
            (suppressed if covering else findings).append(finding)
            used |= covering
        return cls(
            findings,
            suppressed,
            [suppression for suppression in suppressions if suppression not in used and not gap],
            sorted({library for journal in journals for library in journal.libraries}),
            sum(bool(journal.libraries) and not journal.is_whole for journal in journals),
            gap,
        )

    def as_json(self) -> bytes:
        content = {
            "format": _FORMAT,
            "libraries": self.libraries,
            "incomplete": self.gap,
            "findings": self.findings,
            "suppressed": self.suppressed,
        }
        return msgspec.json.format(msgspec.json.encode(content), indent=1) + b"\n"

    def lines(self, out: Path) -> Iterator[str]:
        for finding in self.findings:
            yield from ("", *_finding_lines(finding))
        yield ""
        yield from (printable(f"{it.place}: '{it.name}' has suppressed nothing") for it in self.unused)
        if self.unfinished:
            yield f"{plural(self.unfinished, 'VM')} ended before the search for leaks."
        names = [Path(library).name for library in self.libraries]
        checked = ", ".join(names) if len(names) < 5 else f"{len(names)} libraries"
        hidden = f" ({len(self.suppressed):,} suppressed)" if self.suppressed else ""
        if self.findings:
            yield paint(
                f"{plural(len(self.findings), 'finding')} in {checked}{hidden}: {out / FINDINGS_FILE}",
                RED,
                sys.stderr,
            )
        elif not self.gap:
            yield paint(f"No findings in {checked}{hidden}.", GREEN, sys.stderr)


def _place_lines(verb: str, thread: str, event: str, frames: Sequence[Frame]) -> Iterator[str]:
    yield printable(f"    {verb} on {thread}{f', during {event}' if event else ''}")
    yield from (printable(f"    at {frame}") for frame in frames)


def _finding_lines(finding: Finding) -> Iterator[str]:
    times = f" ({finding.count:,} times)" if finding.count > 1 and not finding.kind.endswith("-leak") else ""
    yield paint(f"{finding.kind}: {finding.function}: {finding.message}{times}", BOLD, sys.stderr)
    yield from _place_lines("called", finding.thread, finding.event, finding.frames)
    if finding.java_method:
        yield printable(f"    in Java method {finding.java_method}")
    if related := finding.related:
        yield from _place_lines(related.relation, related.thread, related.event, related.frames)


def clear(out: Path) -> None:
    """Remove the last validation's files, so that CI cannot publish them as this one's."""
    findings = out / FINDINGS_FILE
    with explained(f"clear {out} of the last findings"):
        if findings.exists() and not _is_ours(findings):
            raise SetupError(f"{findings} is not from validate, and would be lost: give another --out")
        findings.unlink(missing_ok=True)
        (out / SARIF_FILE).unlink(missing_ok=True)
    require_writable(out)


def _is_ours(path: Path) -> bool:
    """A hunt writes a file of the same name, which took hours to fill."""
    with suppress(ValueError, TypeError):
        return "suppressed" in json.loads(path.read_bytes())
    return not path.stat().st_size
