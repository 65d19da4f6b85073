"""What a baseline has to say to a hunt, and what a hunt adds to one."""

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from jvmti_gate.files import locked
from jvmti_gate.hunting.signatures import Signature
from jvmti_gate.hunting.store import Hunt
from jvmti_gate.suite.catalog import Catalog
from jvmti_gate.suite.ids import PLAIN
from jvmti_gate.verdicts import baseline_text, baseline_update
from jvmti_gate.verdicts.baseline import Baseline, Hunted


class Listing(NamedTuple):
    finding: str
    signature: Signature
    features: frozenset[str] = frozenset()


class Listed:
    """With no baseline, nothing is listed."""

    def __init__(self, baseline: Baseline | None) -> None:
        self.listings = list(_listings(baseline)) if baseline else []

    def find(self, seen: Signature) -> Listing | None:
        return next((it for it in self.listings if it.signature.covers(seen)), None)


def _listings(baseline: Baseline) -> Iterator[Listing]:
    for text, (finding, features) in baseline.hunted().items():
        yield Listing(finding, Signature.parse(text), frozenset(features or ()))
    # A crash of a check is the same defect when the hunt meets it, unless it took a bad argument.
    notes = baseline.notes()
    crashes = {
        (entry.finding, it.site) for entry in baseline.deviations().values() for it in entry.listed if it.site
    }
    for finding, site in sorted(crashes):
        if not (signature := Signature("crash", site)).is_vague and notes[finding].get("nature") != "allowed":
            yield Listing(finding, signature)


def updated_text(
    path: Path, catalog: Catalog, hunt: Hunt, was_named: bool, locks: ExitStack
) -> dict[Path, str]:
    """The baseline with the hunt's findings, if that changes it. Hold the `locks` until it is written."""
    locks.enter_context(locked(path.resolve().parent))
    baseline = baseline_update.read(path, catalog)
    baseline_update.require_same_vm(baseline, hunt.vm, was_named)
    listed, before = Listed(baseline), dict(baseline.signatures)
    for finding in hunt.findings:
        signatures = finding.signatures
        homes = {text: listed.find(Signature.parse(text)) for text in signatures}
        name = next((home.finding for home in homes.values() if home), "")
        if not name:
            taken = baseline.notes()
            name = next(
                it
                for it in (finding.name, *(f"{finding.name}-{n}" for n in range(2, len(taken) + 3)))
                if it not in taken
            )
        # Only a crash or a hang hides what would have come after it.
        features = (
            tuple(finding.features) if finding.state == "shrunk" and finding.kind != "violation" else ()
        )
        for text, home in homes.items():
            if not home or (features and not home.features):
                baseline.signatures[text] = Hunted(home.finding if home else name, features)
                baseline.findings.setdefault(baseline.signatures[text].finding, {"reason": "", "link": ""})
    if baseline.source and baseline.signatures == before:
        return {}
    baseline.vm, baseline.modes = hunt.vm["label"], baseline.modes or (PLAIN,)
    return {path: baseline_text.text(baseline, catalog)}
