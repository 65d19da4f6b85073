"""Usage: check_coverage.py TRACEFILE FLOORS. Fails if a folder's line coverage is under its floor."""

import sys
import tomllib
from pathlib import Path


def lines_run(tracefile: Path, folder: Path) -> list[bool]:
    """For each line of code under the folder, whether it ran."""
    lines = []
    inside = False
    for record in tracefile.read_text().splitlines():
        kind, _, value = record.partition(":")
        if kind == "SF":
            inside = Path(value).resolve().is_relative_to(folder.resolve())
        elif kind == "DA" and inside:
            lines.append(int(value.split(",")[1]) > 0)
    return lines


def main(tracefile: Path, floors: Path) -> int:
    status = 0
    for folder, floor in tomllib.loads(floors.read_text())["floors"].items():
        lines = lines_run(tracefile, Path(folder))
        percent = 100 * sum(lines) / len(lines) if lines else 0
        holds = bool(lines) and percent >= floor
        verdict = "ok" if holds else "TOO LOW"
        print(f"  {folder:<16}{percent:5.1f}% of {len(lines):>6} lines, floor {floor}%: {verdict}")
        if not holds:
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), Path(sys.argv[2])))
