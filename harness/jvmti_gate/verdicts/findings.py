"""Findings as reports tell of them: a defect is counted, and a disagreement with the text is only named."""

from collections import Counter
from collections.abc import Iterable

from jvmti_gate.text import plural
from jvmti_gate.verdicts import answers
from jvmti_gate.verdicts.baseline import Baseline
from jvmti_gate.verdicts.records import NATURES, CheckResult, Note, Run


def title(name: str, note: Note | None) -> str:
    """Such as "class-load-twice (the VM and the text disagree)"."""
    nature = NATURES.get(note.get("nature", "")) if note else None
    return f"{name} ({nature})" if nature else name


def note_of(run: Run, check: CheckResult) -> tuple[str, Note | None]:
    """The name of the finding that lists a check, which is empty if none does, and what is said of it."""
    name = check["baseline"].get("finding", "") if "baseline" in check else ""
    return name, run["baseline"]["findings"].get(name) if run["baseline"] else None


def census(run: Run) -> str:
    """A sentence on the listed findings that showed in the run; empty if none of them has a nature."""
    shown = dict(
        note_of(run, check)
        for check in run["checks"]
        if "baseline" in check
        and check["baseline"]["status"].startswith("known")
        and check["verdict"] not in ("pass", "unsupported")
    )
    natures = Counter(note.get("nature", "") if note else "" for note in shown.values())
    if natures.keys() <= {""}:
        return ""
    others = {
        "disagreement": "where the VM and the text disagree",
        "allowed": "that the specification allows",
        "": "with no nature yet",
    }
    rest = [
        f"{plural(natures[nature], 'finding')} {text}" for nature, text in others.items() if natures[nature]
    ]
    uncounted = f" Not counted: {'; '.join(rest)}." if rest else ""
    return f"{plural(natures['defect'], 'known defect')} showed.{uncounted}"


def name_known(checks: Iterable[CheckResult], shipped: Baseline) -> None:
    """For a run with no baseline: say which deviations the shipped baseline of its VM explains."""
    known, notes = shipped.known(), shipped.notes()
    for check in (each for each in checks if each["verdict"] not in ("pass", "unsupported")):
        if (entry := known.entry(check)) and entry.accepts(answers.Answer.of(check)):
            check["known_as"] = title(entry.finding, notes[entry.finding])
