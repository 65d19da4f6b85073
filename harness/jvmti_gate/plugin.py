"""The pytest plugin's entry point.

Every pytest run in the environment loads this module. So it declares no flag and imports next to
nothing until it sees a --vm that no one else has declared.
"""

import atexit
from collections.abc import Generator
from contextlib import ExitStack

import pytest

from jvmti_gate.driver import WORKER_INPUT
from jvmti_gate.words import join_vm_arguments

# Present only if the gate is asked for.
_IS_STRICT = pytest.StashKey[bool]()
_ONLY_LISTING = {"-h", "--help", "--co", "--collect-only", "--collectonly"}


@pytest.hookimpl(wrapper=True)
def pytest_load_initial_conftests(
    early_config: pytest.Config, parser: pytest.Parser, args: list[str]
) -> Generator[None]:
    yield
    if _has_vm(args) and _has_vm(parser.parse_known_and_unknown_args(args)[1]):
        from jvmti_gate import settings

        settings.declare(parser.getgroup("jvmti-gate").addoption)
        args[:] = join_vm_arguments(args)
        # pytest has declared --strict for a purpose of its own, and keeps no option for it.
        early_config.stash[_IS_STRICT] = "--strict" in args
        if not _ONLY_LISTING.intersection(args):
            from jvmti_gate.reports import out_folder

            # pytest has no hook for a command line that it refuses.
            out_folder.after_wrong_usage(settings.out_named_in(args)[0])


def _has_vm(words: list[str]) -> bool:
    return any(word.partition("=")[0] == "--vm" for word in words)


@pytest.hookimpl(wrapper=True)
def pytest_cmdline_main(config: pytest.Config) -> Generator[None, int, int]:
    """pytest itself ends with 1, which is a verdict, when its output cannot be written."""
    try:
        return (yield)
    except OSError as error:
        from jvmti_gate import ending
        from jvmti_gate.errors import EXIT_SETUP

        if _IS_STRICT not in config.stash or not ending.is_lost_output(error):
            raise
        ending.make_stderr_lossy()
        ending.give_up_output(error)
        settled = ending.settled_status()
        return EXIT_SETUP if settled is None else settled


def pytest_configure(config: pytest.Config) -> None:
    sent = getattr(config, "workerinput", {}).get(WORKER_INPUT)
    if not sent and (_IS_STRICT not in config.stash or config.option.help):
        return
    from jvmti_gate import ending
    from jvmti_gate.driver.controller import StandaloneController
    from jvmti_gate.driver.items import Collector
    from jvmti_gate.driver.plan import Plan
    from jvmti_gate.driver.work import Work
    from jvmti_gate.errors import EXIT_SETUP, SetupError
    from jvmti_gate.reports import out_folder, terminal
    from jvmti_gate.settings import Settings

    ending.catch_interrupts()
    atexit.register(ending.ignore_interrupts)
    claim = ExitStack()
    config.add_cleanup(claim.close)
    try:
        if sent:
            config.pluginmanager.register(Collector(Work.from_json(sent)))
            return
        out = claim.enter_context(out_folder.claimed(config.option.out))
        if not config.option.collectonly:
            out.set_aside()
        if config.option.file_or_dir:
            raise SetupError("with --vm, select cases by -k, --function or --only, not by a path")
        plan = Plan(Settings.from_options(config.option, config.stash[_IS_STRICT]), out)
    except SetupError as error:
        pytest.exit(str(error), EXIT_SETUP)
    config.pluginmanager.register(Collector(plan.work))
    config.pluginmanager.register(
        StandaloneController(plan, lambda results, _: terminal.conclusion(results, out.path))
    )
