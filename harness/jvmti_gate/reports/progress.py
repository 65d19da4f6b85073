"""Progress while a run lasts: a bar on a terminal, a line for each launch in a CI log."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from jvmti_gate.reports.terminal import counts
from jvmti_gate.verdicts.records import CheckResult

Advance = Callable[[str, Sequence[CheckResult]], None]


@contextmanager
def progress(total: int) -> Iterator[Advance]:
    if sys.stderr.isatty():
        from tqdm import tqdm

        with tqdm(total=total, unit="launch", leave=False, dynamic_ncols=True) as bar:

            def advance(name: str, _: Sequence[CheckResult]) -> None:
                bar.set_postfix_str(name, refresh=False)
                bar.update()

            yield advance
    else:
        steps = iter(range(1, total + 1))

        def report(name: str, checks: Sequence[CheckResult]) -> None:
            print(f"[{next(steps):>{len(str(total))}}/{total}] {name}: {counts(checks)}", file=sys.stderr)

        yield report
