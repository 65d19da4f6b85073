"""Launches on this machine, several at once. Each is a process, so threads are enough to watch them."""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from jvmti_gate.driver.work import Perform, Work
from jvmti_gate.running import process


def default_workers() -> int:
    """One more than the cores, since a VM also waits: in a case's pauses, and when it hangs."""
    return len(os.sched_getaffinity(0)) + 1


@contextmanager
def under_way(work: Work, workers: int) -> Iterator[Perform]:
    """Start on every launch, and give a function that waits for one. Leaving ends those that still run."""
    # A case lowers its time limit because it hangs some VMs, and a hang should overlap the others' work.
    launches = sorted(work.launches, key=lambda name: work.catalog.launch(name)[1].timeout)
    pool = ThreadPoolExecutor(workers)
    try:
        outcomes = {
            (vm, launch): pool.submit(work.perform, vm, launch)
            for launch in launches
            for vm in range(len(work.vms))
        }
        yield lambda vm, launch: outcomes[vm, launch].result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        with process.cancelling():
            pool.shutdown()
