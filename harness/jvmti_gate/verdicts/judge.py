"""The verdict on each check of one launch."""

import re
from collections.abc import Mapping, Sequence
from typing import TypeVar

from jvmti_gate.running.recovery import Incident, Observations
from jvmti_gate.running.workplace import Logs
from jvmti_gate.suite import ids
from jvmti_gate.suite.case import Check, Expectation
from jvmti_gate.suite.catalog import Catalog
from jvmti_gate.suite.rules import TRANSCRIPT_IS_EXPECTED, VM_SURVIVES
from jvmti_gate.verdicts.answers import Answer
from jvmti_gate.verdicts.records import CheckResult

_MAX_STRAYS = 1000
# The support library puts the breach of a rule that holds in every check before the check's own result.
BREACH = re.compile(r"breaks ([\w-]+): ")
_AFTER_BREACH = " | "
GIVEN_UP = "not run: the launch had a regression already, and kept crashing or stalling"

T = TypeVar("T")


class Judge:
    """`logs` fills with the VM's logs that the verdicts refer to, by their path below `log_folder`."""

    def __init__(self, catalog: Catalog, launch: str, seen: Observations, log_folder: str) -> None:
        self.logs: Logs = {}
        self._launch, self._mode = ids.split_launch(launch)
        self._case = self._launch.partition("/")[0]
        self._checks = catalog.checks_of_launch(launch)
        self._rules = catalog.rules
        self._seen = seen
        self._log_folder = log_folder
        numbered = list(enumerate(seen.incidents, 1))
        self._in_check = {it.check: number for number, it in numbered if it.check}
        self._in_scope = {it.scope: number for number, it in numbered if it.scope and not it.check}
        self._unclaimed = dict(numbered)

    def verdicts(self, only: Sequence[str] = ()) -> list[CheckResult]:
        """On the checks below `only`, which names no mode, and on all that belongs to no expected check."""
        results = {check_id: self._judge(check_id, check) for check_id, check in self._checks.items()}
        wanted = [it for name, it in results.items() if ids.is_wanted(f"{self._launch}/{name}", only)]
        verdicts = wanted + self._strays() + self._unowned_incidents()
        cited = {verdict["log"] for verdict in verdicts if "log" in verdict}
        self.logs = {path: text for path, text in self.logs.items() if path.rpartition("/")[0] in cited}
        return verdicts

    def _judge(self, check_id: str, check: Check) -> CheckResult:
        version = self._seen.merged.version
        expected = next((each for each in check.expectations if version in each.rule.span), None)
        result = self._main_result(check_id, check, expected)
        if (
            expected is None
            or len(self._seen.processes) == 1
            or not (given := self._seen.results_of(check_id))
        ):
            return result
        # The processes of a launch may disagree, and each of their answers counts.
        answers = list(dict.fromkeys(self._read(expected, written)[1] for written in given))
        if "detail" not in result:
            answers += [Answer("blocked", reason) for reason in self._seen.blockages(check_id)][:1]
        wrong = [answer for answer in answers if answer.verdict != "pass"]
        if wrong and result["verdict"] == "pass":
            result["verdict"], result["observed"] = wrong[0].verdict, wrong[0].observed
        # A crash that only a relaunch meets is steady all the same: the first process always gets past it.
        counted = wrong if not wrong or "detail" in result else answers
        if others := [str(answer) for answer in counted if answer != Answer.of(result)]:
            result["also"] = others
        return result

    def _main_result(self, check_id: str, check: Check, expected: Expectation | None) -> CheckResult:
        merged = self._seen.merged

        def result(verdict: str, observed: str) -> CheckResult:
            return self._record(
                check_id, check.function, expected or check.expectations[0], verdict, observed
            )

        # No grade and no version lets a VM die or hang.
        if number := self._in_check.get(check_id):
            incident = self._claim(number)
            return self._with_incident(result(incident.verdict, incident.verdict), number)
        if expected is None:
            reason = _covering(merged.unsupported, check_id)
            return result("unsupported", reason or f"no rule for JVMTI {merged.version}")
        if (written := merged.results.get(check_id)) is not None:
            cited, answer = self._read(expected, written)
            return self._record(check_id, check.function, cited, answer.verdict, answer.value)
        if (reason := _covering(merged.unsupported, check_id)) is not None:
            return result("unsupported", reason)
        if number := _covering(self._in_scope, check_id):
            incident = self._claim(number)
            observed = f"{incident.verdict} in the set-up of {incident.scope}"
            return self._with_incident(result(incident.verdict, observed), number)
        if (reason := _covering(merged.blocked, check_id)) is not None:
            return self._with_last_output(result("blocked", reason))
        if any(prefix in self._in_check for prefix in ids.prefixes(check_id)):
            return result("blocked", "skipped with the check above it, which crashed or hung")
        if self._seen.is_given_up:
            return result("missing", GIVEN_UP)
        if self._seen.cut_short:
            return result("blocked", self._seen.cut_short)
        return self._with_last_output(result("missing", ""))

    def _read(self, expected: Expectation, written: str) -> tuple[Expectation, Answer]:
        """A wrong result of the check's own comes before a breach, so that a known breach hides nothing."""
        observed = written
        if (match := BREACH.match(written)) and (rule := self._rules.get(match[1])):
            breach, _, observed = written.partition(_AFTER_BREACH)
            if observed in expected.permitted:
                expected, observed = Expectation(rule, expected.permitted, rule.grade), breach
        return expected, Answer(_verdict(expected, observed), observed)

    def _strays(self) -> list[CheckResult]:
        merged = self._seen.merged
        expected = Expectation.under(TRANSCRIPT_IS_EXPECTED, ("no such record",))
        names = dict.fromkeys(name for written in self._seen.processes for name in written.results)
        strays = [(name, self._seen.results_of(name)[0]) for name in names if name not in self._checks]
        strays += [(f"(transcript)/{number}", fault) for number, fault in enumerate(merged.faults, 1)]
        return [self._record(name, "", expected, "error", seen) for name, seen in strays[:_MAX_STRAYS]]

    def _unowned_incidents(self) -> list[CheckResult]:
        expected = Expectation.under(VM_SURVIVES, ("exit status 0",))
        results = []
        for number, incident in self._unclaimed.items():
            place = incident.check or incident.scope
            observed = f"{incident.verdict} {f'in {place}, ' if place else ''}outside any expected check"
            result = self._record(f"(vm)/{number}", "", expected, incident.verdict, observed)
            results.append(self._with_incident(result, number))
        return results

    def _record(
        self, name: str, function: str, expected: Expectation, verdict: str, seen: str
    ) -> CheckResult:
        return {
            "id": ids.in_mode(f"{self._launch}/{name}", self._mode),
            "case": self._case,
            "mode": self._mode,
            "function": function,
            "rule": expected.rule.id,
            "grade": expected.grade,
            "observed": seen,
            "permitted": list(expected.permitted),
            "verdict": verdict,
        }

    def _claim(self, number: int) -> Incident:
        self._unclaimed.pop(number, None)
        return self._seen.incidents[number - 1]

    def _with_incident(self, result: CheckResult, number: int) -> CheckResult:
        incident = self._seen.incidents[number - 1]
        result["detail"] = incident.detail
        if incident.site:
            result["site"] = incident.site
        if incident.core:
            result["core"] = incident.core
        return self._with_logs(result, str(number), incident.logs)

    def _with_last_output(self, result: CheckResult) -> CheckResult:
        return self._with_logs(result, "last", self._seen.last_logs)

    def _with_logs(self, result: CheckResult, name: str, logs: Logs) -> CheckResult:
        result["log"] = f"{self._log_folder}/{name}"
        self.logs |= {f"{result['log']}/{file}": text for file, text in logs.items()}
        return result


def _verdict(expected: Expectation, observed: str) -> str:
    if observed in expected.permitted:
        return "pass"
    return "violation" if expected.grade == "required" else "advisory"


def _covering(by_prefix: Mapping[str, T], check_id: str) -> T | None:
    return next((by_prefix[prefix] for prefix in ids.prefixes(check_id) if prefix in by_prefix), None)
