"""Plants one bug at a time in a real HotSpot, and prints those that the suite does not catch."""

import argparse
import fnmatch
import os
import random
import subprocess
import sys
import tempfile
import time
import tomllib
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

import catalogue
import planting
from catalogue import Mutant

from jvmti_gate.driver import pool
from jvmti_gate.driver.work import Work
from jvmti_gate.errors import EXIT_FAILS, EXIT_HOLDS, EXIT_SETUP, SetupError
from jvmti_gate.running.vm import Vm
from jvmti_gate.suite.catalog import Catalog
from jvmti_gate.verdicts import baseline_file, gate

HERE = Path(__file__).resolve().parent
# A mutant that hangs the VM is caught as surely after a quarter of the usual limits.
_TIMEOUT_SCALE = 0.25


class Fate(NamedTuple):
    """`catcher` is the check that failed the gate; empty for a survivor."""

    catcher: str
    has_struck: bool
    seconds: float


class Trials:
    """A mutant meets the cases that check its function or event, in the plain mode, until one fails."""

    def __init__(self, vm: Vm, mutants: Sequence[Mutant], scratch: Path) -> None:
        self._vm, self._scratch, self._catalog = vm, scratch, Catalog()
        path = self._catalog.shipped.baselines().get(vm.baseline_name)
        if not path:
            raise SetupError(f"there is no shipped baseline for {vm.label}")
        known = baseline_file.read(path, self._catalog, self._catalog.cases).known()
        self._work = Work(self._catalog, (), (), (), [vm], [known], False, False, 1, ["jvmti-gate"])
        self._library = _build(mutants, Path(vm.name), scratch)
        self._checks_by_launch = {
            name: Counter(check.function for check in self._catalog.checks_of_launch(name).values())
            for case in self._catalog.cases.values()
            for name in (f"{case.stem}/{launch}".rstrip("/") for launch in self._catalog.checks(case))
        }
        self._control = cache(lambda launch: self._objection(vm, launch))

    def fate_of(self, mutant: Mutant) -> Fate:
        start, struck = time.monotonic(), self._scratch / mutant.name.replace("/", " ")
        vm = self._vm.with_arguments([f"-agentpath:{self._library}={mutant.name}={struck}"])
        for launch in self._launches_for(mutant.subject.name):
            if (catcher := self._objection(vm, launch)) and struck.exists():
                if objection := self._control(launch):
                    raise SetupError(f"{objection} fails the gate with no mutant too")
                return Fate(catcher, True, time.monotonic() - start)
        return Fate("", struck.exists(), time.monotonic() - start)

    def _launches_for(self, subject: str) -> list[str]:
        """Those that are most about it come first."""
        shares = {launch: it[subject] / it.total() for launch, it in self._checks_by_launch.items()}
        return sorted(filter(shares.__getitem__, shares), key=lambda launch: -shares[launch])

    def _objection(self, vm: Vm, launch: str) -> str:
        outcome = replace(self._work, vms=[vm]).perform(0, launch)
        failing = (check["id"] for check in outcome["checks"] if gate.objection(check, strict=False))
        return launch if outcome["setup_error"] else next(failing, "")


def _build(mutants: Sequence[Mutant], home: Path, scratch: Path) -> Path:
    source, library = scratch / "mutants.c", scratch / "libmutants.so"
    source.write_text(planting.source(mutants), encoding="utf-8")
    headers = (f"-I{folder}" for folder in (HERE.parents[1], home / "include", home / "include/linux"))
    command = [*os.environ.get("CC", "cc").split(), "-shared", "-fPIC", "-Werror", *headers]
    subprocess.run([*command, source, HERE / "planter.c", "-o", library], check=True)
    return library


def _explanation(name: str, reasons: dict[str, str]) -> str:
    return next((reason for pattern, reason in reasons.items() if fnmatch.fnmatchcase(name, pattern)), "")


def _run(vm: Vm, chosen: Sequence[Mutant], is_verbose: bool) -> int:
    reasons = tomllib.loads((HERE / "survivors.toml").read_text(encoding="utf-8"))
    caught = unexplained = 0
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(pool.default_workers()) as workers:
        trials = Trials(vm, chosen, Path(scratch))
        for mutant, fate in zip(chosen, workers.map(trials.fate_of, chosen), strict=True):
            caught += bool(fate.catcher)
            if not fate.catcher:
                reason = _explanation(mutant.name, reasons)
                unexplained += not reason
                clue = "no check sees it" if fate.has_struck else "no case reaches it"
                print(f"survived  {mutant.name}: {reason or f'UNEXPLAINED, {clue}'}", flush=True)
            elif is_verbose:
                print(f"caught    {mutant.name}: by {fate.catcher}, in {fate.seconds:.0f} s", flush=True)
    print(f"{vm.label}: {caught} of {len(chosen)} mutants are caught ({caught / len(chosen):.1%}).")
    return EXIT_FAILS if unexplained else EXIT_HOLDS


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home", help="of a HotSpot 21 or later that has a shipped baseline")
    parser.add_argument(
        "patterns", nargs="*", default=["*"], help="of the mutants' names, as in 'GetLocal*@wide'"
    )
    parser.add_argument("--sample", type=int, metavar="N", help="run only that many")
    parser.add_argument("--seed", type=int, default=1, help="of the sample")
    parser.add_argument("-v", "--verbose", action="store_true", help="also print what catches each")
    given = parser.parse_intermixed_args()
    try:
        vm = Vm.start(given.home, (), "", _TIMEOUT_SCALE)
        chosen = [
            mutant
            for mutant in catalogue.mutants(vm.release or 0)
            if any(fnmatch.fnmatchcase(mutant.name, pattern) for pattern in given.patterns)
        ]
        if given.sample:
            chosen = random.Random(given.seed).sample(chosen, min(given.sample, len(chosen)))
        if not chosen:
            raise SetupError("no mutant has such a name")
        return _run(vm, chosen, given.verbose)
    except SetupError as error:
        print(f"mutants: {error}", file=sys.stderr)
        return EXIT_SETUP


if __name__ == "__main__":
    sys.exit(main())
