"""Launches on this machine, several at once. Each is a process, so threads are enough to watch them."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from jvmti_gate.driver.work import Outcome, Perform, Work
from jvmti_gate.running import process
from jvmti_gate.suite.case import USUAL_TIMEOUT


def default_workers() -> int:
    """One more than the cores, since a VM also waits: in a case's pauses, and when it hangs."""
    return len(os.sched_getaffinity(0)) + 1


def _in_order(work: Work) -> list[tuple[int, str]]:
    """A case lowers its time limit because it hangs some VMs. Each wait should overlap other work."""
    items: list[tuple[int, str]] = []
    hanging: list[tuple[int, str]] = []
    for item in work.items():
        (hanging if work.catalog.launch(item[1])[1].timeout < USUAL_TIMEOUT else items).append(item)
    # In the first half, or the run would end with a wait.
    spacing = len(items) // 2 // max(len(hanging), 1)
    for index, item in enumerate(hanging):
        items.insert(index * spacing, item)
    return items


@contextmanager
def under_way(work: Work, workers: int, on_outcome: Callable[[Outcome], None]) -> Iterator[Perform]:
    """Start on every launch, and give a function that waits for one. Leaving ends those that still run.

    `on_outcome` hears of each as it ends, on any thread.
    """

    def perform(vm: int, launch: str) -> Outcome:
        outcome = work.perform(vm, launch)
        on_outcome(outcome)
        return outcome

    pool = ThreadPoolExecutor(workers)
    try:
        outcomes = {item: pool.submit(perform, *item) for item in _in_order(work)}
        yield lambda vm, launch: outcomes[vm, launch].result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        with process.cancelling():
            pool.shutdown()
