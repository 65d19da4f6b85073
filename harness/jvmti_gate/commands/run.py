"""Run the suite on one or more VMs, and decide the gate."""

import argparse
import os

import pytest

from jvmti_gate import settings
from jvmti_gate.driver.controller import Controller
from jvmti_gate.driver.items import Collector
from jvmti_gate.driver.plan import Plan
from jvmti_gate.driver.work import Outcome, Work
from jvmti_gate.errors import EXIT_INTERRUPTED, SetupError
from jvmti_gate.reports import terminal
from jvmti_gate.reports.progress import progress

# A worker takes about as long to start as this many launches take to run.
_LAUNCHES_PER_WORKER = 8
_MOCK_LAUNCHES_PER_WORKER = 40
# Nothing of the user's pytest set-up applies, and what a run does not use is not loaded.
_ISOLATION = [
    # In one word: pytest-xdist refuses to send a remote worker a word that is a local path.
    f"--config-file={os.devnull}",
    *("--rootdir=.", "--noconftest", "--disable-plugin-autoload", "--assert=plain"),
    *(f"-pno:{name}" for name in ("terminal", "cacheprovider", "stepwise", "faulthandler", "logging")),
    *(f"-pno:{name}" for name in ("doctest", "junitxml", "pastebin", "unittest", "unraisableexception")),
    "--capture=no",
]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    settings.declare(parser.add_argument, strict_flag="--strict")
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
        help="how many launches run at once, or auto (the default): every core where that is faster",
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
    if options.tx and options.workers:
        raise SetupError("give -n or --tx, not both; --tx '4*popen' adds four local workers")
    plan = Plan(settings.Settings.from_options(options))
    work = plan.work
    for variable in ("PYTEST_ADDOPTS", "PYTEST_PLUGINS"):
        os.environ.pop(variable, None)
    with progress(len(work.launches) * len(work.vms)) as advance:

        def on_outcome(outcome: Outcome) -> None:
            where = f" on {work.vms[outcome['vm']].label}" if len(work.vms) > 1 else ""
            advance(outcome["launch"] + where, outcome["checks"])

        controller = Controller(plan, on_outcome)
        status = pytest.main(_ISOLATION + _distribution(options, work), [Collector(work), controller])
    if status == EXIT_INTERRUPTED:
        raise KeyboardInterrupt
    if controller.results is None:
        raise SetupError(controller.error or "pytest could not run the suite")
    out = plan.settings.out
    verbose = options.verbose or all(len(run["checks"]) == 1 for run in controller.results["runs"])
    print(terminal.findings(controller.results, out, verbose))
    print(terminal.conclusion(controller.results, out))
    return status


def _distribution(options: argparse.Namespace, work: Work) -> list[str]:
    workers = min(options.workers or _worthwhile_workers(work), len(work.launches) * len(work.vms))
    specs = options.tx or (["popen"] * workers if workers > 1 else [])
    if not specs:
        return []
    plugins = ["-pxdist.plugin", "-pjvmti_gate.plugin"]
    return [*plugins, "--dist=worksteal", "--max-worker-restart=0", *(f"--tx={spec}" for spec in specs)]


def _worthwhile_workers(work: Work) -> int:
    worth = sum(
        len(work.launches) / (_MOCK_LAUNCHES_PER_WORKER if is_quick else _LAUNCHES_PER_WORKER)
        for is_quick in (vm.family == "mock" and not vm.wrapper for vm in work.vms)
    )
    return min(len(os.sched_getaffinity(0)), int(worth))


def _workers(text: str) -> int | None:
    if text == "auto":
        return None
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"'{text}' is neither a number of workers nor auto")
    return max(int(text), 1)
