"""The plugin of the pytest process that was started by the user: it gathers outcomes and concludes."""

from collections.abc import Callable
from typing import Any

import pytest

from jvmti_gate.driver import WORKER_INPUT
from jvmti_gate.driver.items import OUTCOME
from jvmti_gate.driver.plan import Plan, Summarise
from jvmti_gate.driver.work import Outcome
from jvmti_gate.errors import EXIT_INTERRUPTED, EXIT_SETUP, SetupError
from jvmti_gate.text import printable
from jvmti_gate.verdicts import gate
from jvmti_gate.verdicts.records import Results

_WORKER_INTERRUPTED = "keyboard-interrupt"


class Controller:
    """After the session it has `results` and a `summary`, or else an `error` unless nothing was to run."""

    def __init__(
        self, plan: Plan, summarise: Summarise, on_outcome: Callable[[Outcome], None] = lambda _: None
    ) -> None:
        self.results: Results | None = None
        self.summary = ""
        self._summarise = summarise
        self.error = ""
        self._plan = plan
        self._on_outcome = on_outcome
        self.outcomes: list[Outcome] = []
        self._interrupted = False

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionstart(self, session: pytest.Session) -> None:
        self._session = session
        self._has_workers = bool(session.config.getoption("tx", None))

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        node.workerinput[WORKER_INPUT] = self._plan.work.to_json()

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        outcome: Outcome | None = getattr(report, OUTCOME, None)
        if outcome is None:
            if report.failed:
                self._stop(f"the driver failed in {report.nodeid}:\n{report.longreprtext}")
        elif outcome["setup_error"]:
            self._stop(outcome["setup_error"])
        elif outcome["suite"] != self._plan.work.catalog.digest:
            self._stop("a worker has other expected files: give it the same jvmti-gate and the same --suite")
        else:
            self.outcomes.append(outcome)
            self._on_outcome(outcome)

    def _stop(self, error: str) -> None:
        self.error = self.error or error
        # pytest-xdist has a loop and a flag of its own.
        loop = self._session.config.pluginmanager.get_plugin("dsession") or self._session
        loop.shouldstop = "the set-up is broken"

    def pytest_keyboard_interrupt(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        # pytest and pytest-xdist end a session early, as for -x, with subclasses of KeyboardInterrupt.
        self._interrupted = excinfo.type is KeyboardInterrupt or _WORKER_INTERRUPTED in str(excinfo.value)

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, error: object) -> None:
        if error and error != _WORKER_INTERRUPTED:
            self._stop(_worker_failure(str(error)))

    def pytest_internalerror(self, excrepr: object, excinfo: pytest.ExceptionInfo[BaseException]) -> bool:
        error = _worker_failure(excinfo.exconly()) if self._has_workers else f"pytest failed:\n{excrepr}"
        self.error = self.error or error
        return True

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if self._interrupted:
            self.error = "interrupted; no baseline was written"
            session.exitstatus = EXIT_INTERRUPTED
        elif not session.config.option.collectonly:
            session.exitstatus = self._conclude()

    def _conclude(self) -> int:
        if self.error:
            return EXIT_SETUP
        try:
            self.results, self.summary = self._plan.conclude(self.outcomes, self._summarise)
        except SetupError as error:
            self.error = str(error)
            return EXIT_SETUP
        return gate.exit_status(self.results)

    @pytest.hookimpl(optionalhook=True)
    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        terminalreporter.section("jvmti-gate")
        if self.results:
            terminalreporter.line(self.summary)
        elif self.error:
            terminalreporter.line(printable(self.error), red=True)


class StandaloneController(Controller):
    """For plain pytest, where no command of ours comes after the session."""

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        super().pytest_sessionfinish(session)
        if self._interrupted:
            self.error += f"\n{self._plan.keep_unfinished(self.outcomes)}"


def _worker_failure(traceback: str) -> str:
    cause = traceback.strip().rpartition("\n")[2]
    advice = "Each needs the same jvmti-gate, and the VM and any --suite at the same paths."
    return f"a worker failed: {cause}\n{advice}"
