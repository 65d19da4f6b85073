"""Measures the project's ratios side by side. A missed target is shown, and is no failure."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from figures import HEADING
from measuring import BenchError, measure
from rows import ROWS, Bench

from jvmti_gate.errors import unknown
from jvmti_gate.layout import shipped, user_path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jdk", type=user_path, help="the home of the JDK to compare with, 21 or later")
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"by default all: {', '.join(ROWS)}")
    options = parser.parse_args()
    for name in options.rows:
        if name not in ROWS:
            parser.error(f"{unknown('row', name, ROWS)}\nThe rows are {', '.join(ROWS)}.")
    if not (options.jdk / "bin/java").is_file():
        parser.error(f"{options.jdk} is no JDK home: it has no bin/java")
    with tempfile.TemporaryDirectory(prefix="jvmti-gate-bench-") as scratch:
        bench = Bench(shipped().built, options.jdk.resolve(), Path(scratch))
        banner = measure([bench.jdk / "bin/java", "-version"], bench.scratch).output
        print(banner.splitlines()[-1])
        print(f"{len(os.sched_getaffinity(0))} cores, with a load of {os.getloadavg()[0]:.1f} at the start")
        print(HEADING, flush=True)
        for name in options.rows or ROWS:
            for figure in ROWS[name](bench):
                print(figure, flush=True)


if __name__ == "__main__":
    try:
        main()
    except BenchError as error:
        sys.exit(f"bench: {error}")
