"""findings.html: one self-contained page, with each finding's scenario and logs, and the table of reach."""

from collections.abc import Mapping
from pathlib import Path

from jvmti_gate.hunting import lowering, reach, summary
from jvmti_gate.hunting.store import Finding, Hunt
from jvmti_gate.reports import pages
from jvmti_gate.suite.rules import Rule

_TEMPLATE = Path(__file__).with_name("page") / "findings.html"
_SHOWN_CHARACTERS = 16_000


def text(hunt: Hunt, rules: Mapping[str, Rule], folder: Path) -> str:
    return pages.template(_TEMPLATE).render(
        hunt=hunt,
        totals=summary.totals(hunt),
        findings=[(it, summary.standing(it), _files(it, folder)) for it in summary.in_order(hunt.findings)],
        rules=rules,
        known=summary.known_counts(hunt),
        situations=reach.SITUATIONS,
        functions={name: set(reach.possible(function)) for name, function in lowering.FUNCTIONS.items()},
        pairs=summary.reach_counts(hunt),
    )


def _files(finding: Finding, folder: Path) -> dict[str, str]:
    """The start of each, by its path. The user may have deleted some."""
    home = Path(finding.scenario).parent
    paths = [home / Path(name).name for name in (finding.scenario, *finding.logs)]
    return {
        str(path): (folder / path).read_text(encoding="utf-8", errors="backslashreplace")[:_SHOWN_CHARACTERS]
        for path in paths
        if (folder / path).is_file()
    }
