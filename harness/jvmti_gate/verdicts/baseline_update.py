"""Updating a baseline's file, so that nothing its owner has written is lost."""

import re
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from jvmti_gate.errors import SetupError
from jvmti_gate.files import locked
from jvmti_gate.suite.catalog import Catalog
from jvmti_gate.suite.modes import FAMILIES
from jvmti_gate.verdicts import baseline_file, revising
from jvmti_gate.verdicts.baseline import Baseline
from jvmti_gate.verdicts.records import Run, VmRecord


def read(path: Path, catalog: Catalog) -> Baseline:
    """All of it, or an empty baseline if the update is to create the file."""
    return baseline_file.read(path, catalog, catalog.cases) if path.exists() else Baseline(path)


def require_same_vm(baseline: Baseline, vm: VmRecord, was_named: bool) -> None:
    """Another VM would pass the checks that the file lists, and the update would remove them all.

    `was_named` is false if the VM is the mock only because no --vm was given.
    """
    if not (baseline.entries or baseline.foreign or baseline.signatures or (baseline.base and not was_named)):
        return
    refusal = f"{baseline.path} was recorded on {baseline.vm or 'a VM that it does not name'}"
    if not was_named and baseline.vm != vm["label"]:
        raise SetupError(f"{refusal}, and with no --vm this run is on the mock\nName the VM with --vm.")
    family = re.split(r"\W", baseline.vm.strip().lower())[0]
    # Each profile of the mock stands for another VM, and a name that someone has typed for a real one.
    is_another_mock = vm["family"] == "mock" and baseline.vm not in ("", vm["label"])
    if is_another_mock or (family in FAMILIES and family != vm["family"]):
        raise SetupError(
            f"{refusal}, and cannot be updated from {vm['label']}\n"
            "Give each VM its own baseline. To start one from a copy, remove the copy's 'vm' line."
        )


def new_texts(
    runs: Mapping[Path, Run], catalog: Catalog, was_named: bool, locks: ExitStack
) -> dict[Path, str]:
    """For each file that its run changes. The `locks` must be held until the texts are written."""
    for folder in sorted({path.resolve().parent for path in runs}):
        locks.enter_context(locked(folder))
    texts = {}
    for path, run in runs.items():
        # Another shard, or the file's owner, may have changed it while the cases ran.
        current = read(path, catalog)
        require_same_vm(current, run["vm"], was_named)
        before = replace(current, entries=dict(current.entries))
        current.vm = run["vm"]["label"]
        revising.take_over(current, catalog, run["checks"], run["modes"])
        if not before.source or before.stale or before != current:
            from jvmti_gate.verdicts import baseline_text

            texts[path] = baseline_text.text(current, catalog)
    return texts
