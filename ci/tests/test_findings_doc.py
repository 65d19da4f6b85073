"""docs/findings.md says what the shipped baselines do."""

import runpy
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]


def test_the_tables_are_those_of_the_baselines():
    script = runpy.run_path(str(CHECKOUT / "ci/findings_doc.py"))
    text = (CHECKOUT / "docs/findings.md").read_text(encoding="utf-8")
    emptied = script["MARKED_TABLE"].sub(r"\1", text)
    assert len(emptied) < len(text) / 4
    assert script["rewritten"](emptied) == text, "run `make docs`"
