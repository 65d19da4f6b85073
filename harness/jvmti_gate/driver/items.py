"""The pytest items of a run: one for each launch in each mode on each VM."""

from collections.abc import Generator
from typing import Any

import pytest

from jvmti_gate.driver.work import Outcome, Perform, Work
from jvmti_gate.reports import terminal
from jvmti_gate.verdicts import gate

# The attribute of a test report that carries an Outcome; pytest-xdist sends it along with the report.
OUTCOME = "jvmti_gate_outcome"


class LaunchItem(pytest.Item):
    def __init__(self, *, work: Work, perform: Perform, vm: int, launch: str, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._work, self._perform, self._vm, self._launch = work, perform, vm, launch
        self.outcome: Outcome | None = None

    def runtest(self) -> None:
        work = self._work
        self.outcome = outcome = self._perform(self._vm, self._launch)
        if outcome["setup_error"]:
            pytest.fail(outcome["setup_error"], pytrace=False)
        failing = [check for check in outcome["checks"] if gate.objection(check, work.strict, work.updating)]
        if failing:
            rules = work.catalog.rules_with_the_drivers
            pytest.fail(terminal.failure_text(failing, rules, outcome["logs"]), pytrace=False)

    def reportinfo(self) -> tuple[str, None, str]:
        return self.nodeid, None, self.name


class Collector:
    """A plugin that puts the run's launches in the place of whatever pytest would have collected."""

    def __init__(self, work: Work, perform: Perform | None = None) -> None:
        self._work = work
        self._perform = perform or work.perform

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection(self, session: pytest.Session) -> None:
        session.config.args = []
        session.config.option.keyword = ""  # The plan has applied it.

    @pytest.hookimpl(tryfirst=True)
    def pytest_make_collect_report(self, collector: pytest.Collector) -> pytest.CollectReport:
        work = self._work
        items: list[pytest.Item | pytest.Collector] = []
        for index, vm in enumerate(work.vms):
            label = vm.label if len(work.vms) == 1 else f"{index + 1}: {vm.label}"
            for launch in work.launches[index]:
                name = f"{launch}[{label}]"
                nodeid = f"::{name}"
                items.append(
                    LaunchItem.from_parent(
                        collector,
                        name=name,
                        nodeid=nodeid,
                        work=work,
                        perform=self._perform,
                        vm=index,
                        launch=launch,
                    )
                )
        return pytest.CollectReport(collector.nodeid, "passed", None, items)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if isinstance(item, LaunchItem) and report.when == "call":
            setattr(report, OUTCOME, item.outcome)
        return report
