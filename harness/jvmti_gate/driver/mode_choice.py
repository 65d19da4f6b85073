"""The modes that a run takes on one VM, and so its launches."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from jvmti_gate.errors import SetupError
from jvmti_gate.running import availability
from jvmti_gate.running.vm import Vm
from jvmti_gate.suite import ids
from jvmti_gate.suite.catalog import Catalog
from jvmti_gate.suite.selection import Selection


@dataclass
class ModeChoice:
    """`left_out` says why a mode is left out, wholly or in part. A name of `launches` ends in its mode."""

    modes: list[str]
    left_out: dict[str, str]
    launches: list[str]


def choose(
    vm: Vm, catalog: Catalog, selection: Selection, launches: Sequence[str], covered: Sequence[str]
) -> ModeChoice:
    """`covered` has the modes of the VM's baseline, and is empty if there is none yet."""
    asked = selection.asked_modes(catalog)
    wanted = [mode for name, mode in catalog.modes.items() if name in (asked or covered or catalog.modes)]
    with ThreadPoolExecutor(len(wanted)) as pool:
        obstacles = list(pool.map(lambda mode: availability.obstacle(vm, mode), wanted))
    left_out = {mode.name: found.reason for mode, found in zip(wanted, obstacles, strict=True) if found}
    choice = ModeChoice([mode.name for mode in wanted if mode.name not in left_out], left_out, [])
    stand_in = "" if asked else _heed_implied(choice, vm, catalog, is_covered=bool(covered))
    for name in launches:
        modes = [mode for mode in choice.modes if _can_run(choice, vm, catalog, ids.in_mode(name, mode))]
        modes = [mode for mode in modes if selection.wants_in_mode(catalog, name, mode)]
        choice.launches += [ids.in_mode(name, mode) for mode in ([stand_in] if stand_in in modes else modes)]
    if not choice.launches and not (selection.shard and choice.modes):
        raise SetupError(
            "\n".join([f"nothing is left to run on {vm.label}", *_causes(choice, catalog, launches)])
        )
    return choice


def _heed_implied(choice: ModeChoice, vm: Vm, catalog: Catalog, is_covered: bool) -> str:
    """Where the user's options are already a mode's, gives the mode that is to stand in for the others."""
    for name in choice.modes:
        if not (option := availability.implying_option(vm, catalog.modes[name])):
            continue
        if not is_covered:
            choice.modes.remove(name)
            choice.left_out[name] = f"with {option}, every mode has its condition"
            return ""
        # The baseline's other modes were recorded without the option, so they cannot judge this VM.
        reason = f"for the cases that {option} affects, which the baseline knows only in the mode {name}"
        choice.left_out |= {other: reason for other in choice.modes if other != name}
        return name
    return ""


def _can_run(choice: ModeChoice, vm: Vm, catalog: Catalog, name: str) -> bool:
    case, launch = catalog.launch(name)
    if launch.mode.name in launch.not_in or not availability.fits(vm, launch):
        return False
    if launch.mode.conditions and case.folder.predates_modes:
        choice.left_out[launch.mode.name] = (
            f"for the cases of {case.folder.root}, until that is built again with this release"
        )
        return False
    return True


def _causes(choice: ModeChoice, catalog: Catalog, launches: Sequence[str]) -> list[str]:
    causes = [f"Left out {mode}: {reason}" for mode, reason in choice.left_out.items()]
    for name in launches:
        not_in = catalog.launch(name)[1].not_in
        causes += [f"{name} is not in {mode}: {not_in[mode]}" for mode in choice.modes if mode in not_in]
    return causes
