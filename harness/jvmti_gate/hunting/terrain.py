"""What the VM under test offers a scenario: virtual threads, modes, collectors and compilers."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from fnmatch import fnmatchcase

from jvmti_gate.errors import SetupError
from jvmti_gate.running import availability
from jvmti_gate.running.vm import Vm
from jvmti_gate.suite.catalog import Catalog
from jvmti_gate.suite.modes import Mode, Recipe, unknown_mode

_FIRST_WITH_VIRTUAL_THREADS = 21
# By family, groups of options of which a scenario takes at most one. Each must leave the VM conforming.
_TUNINGS = {
    "hotspot": (
        ("-XX:+UseSerialGC", "-XX:+UseParallelGC", "-XX:+UseZGC", "-XX:+UseShenandoahGC"),
        (
            "-XX:CompileThresholdScaling=0.02",
            "-XX:CompileThresholdScaling=0.02 -Xbatch",
            "-XX:CompileThresholdScaling=0.02 -XX:-TieredCompilation",
            "-XX:CompileThresholdScaling=0.02 -XX:TieredStopAtLevel=1",
            "-Xint",
        ),
    ),
    "openj9": (
        ("-Xgcpolicy:balanced", "-Xgcpolicy:optthruput", "-Xgcpolicy:optavgpause"),
        ("-Xjit:count=10", "-Xint"),
    ),
    "mock": (("-XX:Choice=monitors-pin=yes", "-XX:Choice=late-threads-suspended=yes"),),
}

Options = tuple[str, ...]


@dataclass(frozen=True)
class Terrain:
    """`left_out` says why the VM lacks a mode."""

    family: str
    has_virtual_threads: bool
    modes: Sequence[Mode]
    tunings: Sequence[Sequence[Options]] = ()
    left_out: Mapping[str, str] = field(default_factory=dict)

    def suits(self, mode: Mode, options: Options) -> bool:
        patterns = (mode.recipe(self.family) or Recipe()).ruled_out_by
        return not any(fnmatchcase(option, pattern) for option in options for pattern in patterns)


def has_virtual_threads(vm: Vm) -> bool:
    return vm.family == "mock" or (vm.release or 0) >= _FIRST_WITH_VIRTUAL_THREADS


def survey(vm: Vm, catalog: Catalog, asked_modes: Sequence[str]) -> Terrain:
    for name in asked_modes:
        if name not in catalog.modes:
            raise SetupError(unknown_mode(name, catalog.modes))
    wanted = [mode for name, mode in catalog.modes.items() if name in (asked_modes or catalog.modes)]
    # A profile of the mock has made its own choices.
    groups = () if vm.name.startswith("mock:") else _TUNINGS.get(vm.family, ())
    candidates = [tuple(text.split()) for group in groups for text in group]
    with ThreadPoolExecutor() as pool:
        obstacles = pool.map(lambda mode: availability.obstacle(vm, mode), wanted)
        # A VM refuses a collector that it lacks, and one beside that which the user has named.
        starts = dict(zip(candidates, pool.map(lambda it: _starts(vm, it), candidates), strict=True))
        left_out = {mode.name: found.reason for mode, found in zip(wanted, obstacles, strict=True) if found}
    modes = [mode for mode in wanted if mode.name not in left_out]
    if not modes:
        causes = (f"Left out {mode}: {reason}" for mode, reason in left_out.items())
        raise SetupError("\n".join([f"no mode is left to hunt in on {vm.label}", *causes]))
    tunings = [[it for it in (tuple(text.split()) for text in group) if starts[it]] for group in groups]
    return Terrain(vm.family, has_virtual_threads(vm), modes, tunings, left_out)


def _starts(vm: Vm, options: Options) -> bool:
    return vm.with_defaults(options).try_options((), vm.start_limit).is_clean
