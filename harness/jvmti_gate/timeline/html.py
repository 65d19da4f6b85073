"""timeline.html: one file with its data, style and script. The script draws only what is in view."""

from pathlib import Path
from typing import Any

from jvmti_gate.reports import pages
from jvmti_gate.timeline.capture import Capture
from jvmti_gate.timeline.lanes import ALERTS, Timeline

_TEMPLATE = Path(__file__).with_name("page") / "timeline.html"
_FAILURES_SHOWN = 5


def text(capture: Capture, timeline: Timeline, facts: list[str]) -> str:
    return pages.template(_TEMPLATE).render(
        title=capture.title,
        facts=facts,
        failed=capture.failed[:_FAILURES_SHOWN],
        more_failed=len(capture.failed[_FAILURES_SHOWN:]),
        output=capture.ended.output if capture.ended else "",
        data=_data(timeline) | {"opening": _opening(capture, timeline)},
    )


def _opening(capture: Capture, timeline: Timeline) -> int | None:
    """The step that the page opens at, or None for the whole run."""
    for kind in ALERTS:
        if timeline.moments[kind]:
            return timeline.moments[kind][0]
    return len(timeline.steps) - 1 if capture.ended and not capture.ended.is_clean else None


def _data(timeline: Timeline) -> dict[str, Any]:
    """Texts repeat, so each is an index into `texts`. The script names the columns."""
    texts = {"": 0}

    def index(text: str) -> int:
        return texts.setdefault(text, len(texts))

    places = {lane: place for place, lane in enumerate(timeline.lanes)}
    lanes = [
        {
            "title": lane.title,
            "kind": lane.kind,
            "rows": {
                row: [(bar.first, bar.last, index(bar.look.style), index(bar.look.text)) for bar in bars]
                for row, bars in lane.rows.items()
            },
        }
        for lane in places
    ]
    steps = [
        (time, places[lane], index(text), index(mark), places[source] if source else -1, index(stack))
        for time, lane, text, mark, source, stack in timeline.steps
    ]
    moments = [(kind, found) for kind, found in timeline.moments.items() if found]
    return {"lanes": lanes, "steps": steps, "moments": moments, "texts": list(texts)}
