"""Run the suite on one or more VMs, and decide the gate."""

import argparse
import gc
import sys
from collections.abc import Mapping, Sequence
from contextlib import nullcontext

from jvmti_gate import ending, settings
from jvmti_gate.driver import pool
from jvmti_gate.driver.plan import Plan
from jvmti_gate.driver.work import Outcome
from jvmti_gate.errors import SetupError
from jvmti_gate.reports import html, out_folder, pages, terminal
from jvmti_gate.reports.progress import progress
from jvmti_gate.text import printable
from jvmti_gate.verdicts import gate
from jvmti_gate.verdicts.records import Results

# Nearly all that a run makes lasts to its end, so Python's frequent searches for cycles find nothing.
_OBJECTS_PER_COLLECTION = 200_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    settings.declare(parser.add_argument)
    parser.add_argument("--strict", action="store_true", help="fail on advisories too")
    parser.add_argument(
        "-k",
        dest="keyword",
        default="",
        metavar="EXPR",
        help="run the launches whose area, case or name matches, as in pytest: 'thread and not Suspend'",
    )
    parser.add_argument(
        "-n",
        dest="workers",
        type=_workers,
        metavar="WORKERS",
        help="how many launches run at once, or auto (the default): one more than the cores",
    )
    parser.add_argument(
        "--tx",
        action="append",
        default=[],
        metavar="SPEC",
        help="a pytest-xdist worker, such as ssh=HOST//python=/opt/gate/bin/python; repeatable",
    )
    parser.add_argument("-v", "--verbose", action="store_true", help="show every check that did not pass")


def main(options: argparse.Namespace) -> int:
    with out_folder.claimed(options.out) as out:
        out.set_aside()
        if options.tx and options.workers:
            raise SetupError("give -n or --tx, not both; --tx '4*popen' adds four local workers")
        gc.set_threshold(_OBJECTS_PER_COLLECTION)
        plan = Plan(settings.Settings.from_options(options, options.strict), out)
        finished: list[Outcome] = []
        try:
            status = _run(plan, options, finished)
        except KeyboardInterrupt:
            if ending.settled_status() is None and (kept := plan.keep_unfinished(finished)):
                print(printable(kept), file=sys.stderr)
            raise
    gc.freeze()  # or the exit searches once more
    return status


def after_wrong_usage(words: Sequence[str]) -> None:
    out_folder.after_wrong_usage(settings.out_named_in(words)[0])


def _run(plan: Plan, options: argparse.Namespace, finished: list[Outcome]) -> int:
    """`finished` gets each outcome as soon as it is known, and some of them twice."""
    work = plan.work

    def summarise(results: Results, logs: Mapping[str, str]) -> str:
        verbose = options.verbose or all(map(terminal.has_one_check, results["runs"]))
        return terminal.summary(results, logs, options.out, verbose)

    workers = options.workers or pool.default_workers()
    launching = nullcontext(work.perform) if options.tx else pool.under_way(work, workers, finished.append)
    with launching as perform, progress(len(work.items())) as advance:
        # Loading pytest and the page's template takes as long as several launches, so it runs beside them.
        from jvmti_gate.driver import session
        from jvmti_gate.driver.controller import Controller

        pages.template(html.TEMPLATE)

        def on_outcome(outcome: Outcome) -> None:
            finished.append(outcome)
            where = f" on {work.vms[outcome['vm']].label}" if len(work.vms) > 1 else ""
            advance(outcome["launch"] + where, outcome["checks"])

        controller = Controller(plan, summarise, on_outcome)
        results = session.run(perform, plan, controller, options.tx)
    print(controller.summary)
    return gate.exit_status(results)


def _workers(text: str) -> int | None:
    if text == "auto":
        return None
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"'{text}' is neither a number of workers nor auto")
    return max(int(text), 1)
