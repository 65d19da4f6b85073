"""The course of a hunt: which trial runs next on which worker, until the time is up."""

import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, replace

from jvmti_gate.errors import SetupError
from jvmti_gate.hunting import generator
from jvmti_gate.hunting.program import Program
from jvmti_gate.hunting.scenario import Scenario
from jvmti_gate.hunting.signatures import KINDS
from jvmti_gate.hunting.store import Hunt
from jvmti_gate.hunting.terrain import Terrain
from jvmti_gate.hunting.triage import Case, Triage
from jvmti_gate.hunting.trial import Order, Outcome
from jvmti_gate.hunting.workers import Worker
from jvmti_gate.running import process

_TICK_SECONDS = 0.5
# Shrinking gets this share of the workers' time, and all that it can use in the last part of the hunt.
# A crash or a hang is urgent, since only its shrunk scenario tells what to steer away from.
_SHRINKING_SHARES = {"crash": 0.5, "hang": 0.5, "violation": 0.15}
_LAST_PART = 0.3
# How often the scenario of a finding on another VM is tried on this one.
_RETRIES = 6
_MOST_FAILURES_IN_A_ROW = 20
_FAILURE_CHARACTERS = 2000


@dataclass(frozen=True)
class _Job:
    """A trial of a finding's `case`, or else of a scenario of the hunt, which `label` names."""

    order: Order
    case: Case | None = None
    program: Program | None = None
    number: int | None = None
    label: str = ""


class Campaign:
    def __init__(self, hunt: Hunt, terrain: Terrain, triage: Triage, earlier: Sequence[Scenario]) -> None:
        self._hunt, self._terrain, self._triage = hunt, terrain, triage
        self._retries = deque(
            replace(it, seed=it.seed + more, shows="") for more in range(_RETRIES) for it in earlier
        )
        self._variants: deque[int] = deque(maxlen=8)
        self._spent = {"shrinking": 0.0, "hunting": 0.0}
        self._failures_in_a_row = 0

    def run(self, workers: Sequence[Worker], seconds: float, on_tick: Callable[[float], None]) -> None:
        """`on_tick` is given the seconds that are left. Trials that are under way at the end are dropped."""
        deadline, idle = time.monotonic() + seconds, list(workers)
        under_way: dict[Future[Outcome], tuple[Worker, _Job, float]] = {}
        pool = ThreadPoolExecutor(len(workers))
        try:
            while (left := deadline - time.monotonic()) > 0:
                while idle:
                    worker, job = idle.pop(), self._next_job(is_last_part=left < seconds * _LAST_PART)
                    under_way[pool.submit(worker, job.order)] = worker, job, time.monotonic()
                for future in wait(under_way, min(left, _TICK_SECONDS), FIRST_COMPLETED).done:
                    worker, job, start = under_way.pop(future)
                    idle.append(worker)
                    self._spent["shrinking" if job.case else "hunting"] += time.monotonic() - start
                    self._take(job, future.result())
                on_tick(max(deadline - time.monotonic(), 0))
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
            # A remote trial ends with its worker.
            with process.cancelling():
                wait(under_way, 4 * process.POLL_SECONDS)

    def _next_job(self, is_last_part: bool) -> _Job:
        share = 0 if is_last_part else self._spent["shrinking"] / max(sum(self._spent.values()), 1e-9)
        if waiting := [
            it for it in self._triage.cases if it.order and share <= _SHRINKING_SHARES[it.finding.kind]
        ]:
            case = min(waiting, key=lambda it: (bool(it.finding.baseline), KINDS.index(it.finding.kind)))
            order, case.order = case.order, None
            assert order
            return _Job(order, case)
        if self._retries:
            return _Job(Order(self._retries.popleft()), label="an earlier hunt")
        return next(job for job in self._scenarios() if not self._triage.steering.skips(job.order.scenario))

    def _scenarios(self) -> Iterator[_Job]:
        hunt, seed = self._hunt, self._hunt.seed
        while self._variants:
            number = self._variants.popleft()
            program = generator.generate(seed, number, self._terrain, variant=1)
            yield _Job(
                Order(program.scenario), None, program, None, f"seed {seed}, variant of scenario {number}"
            )
        while True:
            number = hunt.next_scenarios.get(str(seed), 1)
            hunt.next_scenarios[str(seed)] = number + 1
            program = generator.generate(seed, number, self._terrain)
            yield _Job(Order(program.scenario), None, program, number, f"seed {seed}, scenario {number}")

    def _take(self, job: _Job, outcome: Outcome) -> None:
        hunt, scenario = self._hunt, job.order.scenario
        hunt.calls += outcome.calls
        if job.case:
            self._triage.advance(job.case, job.order, outcome)
            return
        if outcome.failure and not job.program:
            return  # The scenario of another VM may need what this one lacks.
        if outcome.failure:
            hunt.not_played, hunt.last_failure = hunt.not_played + 1, outcome.failure[:_FAILURE_CHARACTERS]
            self._failures_in_a_row += 1
            if self._failures_in_a_row == _MOST_FAILURES_IN_A_ROW:
                raise SetupError(f"no scenario plays on this VM: {outcome.failure}")
            return
        hunt.scenarios += 1
        self._failures_in_a_row = 0
        # A rare result is the sign of a narrow window, which is worth another visit.
        if job.program and hunt.reach.add(job.program, outcome.reached) and job.number:
            self._variants.append(job.number)
        self._triage.steering.learn(scenario, [it.signature for it in outcome.sightings])
        self._triage.take(scenario, outcome, job.label)
