"""Launches on this machine, several at once. Each is a process, so threads are enough to watch them."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from jvmti_gate.driver.work import Outcome, Perform, Work
from jvmti_gate.running import process


def default_workers() -> int:
    """One more than the cores, since a VM also waits: in a case's pauses, and when it hangs."""
    return len(os.sched_getaffinity(0)) + 1


@contextmanager
def under_way(work: Work, workers: int, on_outcome: Callable[[Outcome], None]) -> Iterator[Perform]:
    """Start on every launch, and give a function that waits for one. Leaving ends those that still run.

    `on_outcome` hears of each as it ends, on any thread.
    """

    def perform(vm: int, launch: str) -> Outcome:
        outcome = work.perform(vm, launch)
        on_outcome(outcome)
        return outcome

    # A case lowers its time limit because it hangs some VMs, and a hang should overlap the others' work.
    items = sorted(work.items(), key=lambda item: work.catalog.launch(item[1])[1].timeout)
    pool = ThreadPoolExecutor(workers)
    try:
        outcomes = {item: pool.submit(perform, *item) for item in items}
        yield lambda vm, launch: outcomes[vm, launch].result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        with process.cancelling():
            pool.shutdown()
