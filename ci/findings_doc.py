"""Usage: findings_doc.py FILE. Rewrites the tables of docs/findings.md from the shipped baselines."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from jvmti_gate.suite.catalog import Catalog
from jvmti_gate.verdicts import releases
from jvmti_gate.verdicts.releases import PASSES, SHOWS, Row

NATURES = {"defect": "Defects", "disagreement": "The VM and the text disagree", "allowed": "Allowed"}
# The table below such a line is generated.
MARKED_TABLE = re.compile(r"^(<!-- table: (.*) -->\n)(?:\|.*\n)*", re.MULTILINE)


def table(heading: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(cell.replace('|', '&#124;') for cell in row)} |\n" for row in (heading, *rows)]
    return "".join([lines[0], "|---" * len(heading) + "|\n", *lines[1:]])


def of_nature(rows: Iterable[Row], nature: str) -> list[Row]:
    return [row for row in rows if row.note.get("nature") == nature]


def numbers(values: Iterable[int]) -> str:
    return ", ".join(map(str, values))


def description(row: Row) -> str:
    link = row.note["link"]
    report = re.search(r"JDK-\d+", link)
    return row.note["reason"] + (f" ([{report[0] if report else 'report'}]({link}))" if link else "")


def verdict(row: Row) -> str:
    if not row.entries:
        return ", ".join(sorted({text.split()[0].strip(":") for text in row.signatures})) + ", by the hunt"
    kinds = {entry.kind for entry in row.entries.values()}
    text = ", ".join(kind for kind in ("crash", "timeout", "violation", "advisory", "flaky") if kind in kinds)
    modes = {key.partition("@")[2] for _, key in row.entries}
    if len(modes) == 1 and modes != {""}:
        text += f", only in `{modes.pop()}`"
    hunted = [it for it in row.releases(SHOWS) if all(release != it for release, _ in row.entries)]
    return f"{text}; on {numbers(hunted)} by the hunt" if hunted else text


def tables(families: dict[str, list[Row]]) -> Iterator[tuple[str, str]]:
    counts = []
    for family, rows in families.items():
        for release in rows[0].states:
            shown = [row for row in rows if row.states[release] == SHOWS]
            counts.append([f"`{family}-{release}`", *(str(len(of_nature(shown, it))) for it in NATURES)])
        for nature in NATURES:
            cells = (
                [f"`{it.finding}`", numbers(it.releases(SHOWS)), description(it), verdict(it)]
                for it in of_nature(rows, nature)
            )
            yield f"{family} {nature}", table(["Finding", "Releases", "What happens", "Verdict"], cells)
        changed = sorted((it for it in of_nature(rows, "defect") if it.history), key=lambda it: it.history)
        cells = (
            [f"`{it.finding}`", numbers(it.releases(SHOWS)), numbers(it.releases(PASSES)), it.history]
            for it in changed
        )
        yield f"{family} releases", table(["Defect", "Shows in", "Passes in", "So it is"], cells)
    yield "counts", table(["Baseline", *NATURES.values()], counts)


def rewritten(text: str) -> str:
    catalog = Catalog()
    families = {name: releases.compare(paths, catalog) for name, paths in releases.shipped(catalog).items()}
    made = dict(tables(families))
    return MARKED_TABLE.sub(lambda found: found[1] + made[found[2]], text)


if __name__ == "__main__":
    path = Path(sys.argv[1])
    path.write_text(rewritten(path.read_text(encoding="utf-8")), encoding="utf-8")
