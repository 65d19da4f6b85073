"""Which modes a VM has, with the options that its user gave it."""

import shlex
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from functools import cache
from typing import NamedTuple

from jvmti_gate.errors import SetupError
from jvmti_gate.running import crash_reports
from jvmti_gate.running.vm import Vm
from jvmti_gate.suite.case import Launch
from jvmti_gate.suite.catalog import Catalog
from jvmti_gate.suite.modes import Mode, Recipe

# Stands for a case in the options of a mode, while the VM is only tried.
_NO_CASE = "Fixture"


class Obstacle(NamedTuple):
    """Why a VM cannot run a mode. `is_ruled_out` if the cause is how it was configured."""

    reason: str
    is_ruled_out: bool = False


def ruled_out(vm: Vm, mode: Mode) -> Obstacle | None:
    """What is known without starting the VM."""
    recipe = mode.recipe(vm.family)
    if recipe is None:
        return Obstacle(f"VMs of the family '{vm.family}' lack this mode")
    if vm.release is not None and vm.release not in recipe.releases:
        return Obstacle(f"release {vm.release} lacks this mode")
    if option := _matching(recipe.ruled_out_by, vm.given_options()):
        return Obstacle(f"{option} rules it out", is_ruled_out=True)
    if text := next((text for text in recipe.ruled_out_by_version if text in vm.banner), ""):
        return Obstacle(f"the VM's version says '{text}'", is_ruled_out=True)
    return None


def obstacle(vm: Vm, mode: Mode) -> Obstacle | None:
    """None if the VM has the mode."""
    recipe = mode.recipe(vm.family) or Recipe()
    if (found := ruled_out(vm, mode)) or not (recipe.options or recipe.starts_with):
        return found
    options = [*recipe.options_for(_NO_CASE), *recipe.starts_with]
    ended = vm.with_defaults(options).try_options((), vm.start_limit)
    # A VM that crashes or hangs with these options has not refused them, and the launches will show that.
    if ended.status > 0 and not crash_reports.alarm(ended.output, {}):
        said = " ".join(line for line in ended.output.splitlines() if "Picked up " not in line)[:200]
        return Obstacle(f"the VM does not start with {shlex.join(options)}: {said}")
    for text in recipe.version_shows:
        if text not in ended.output:
            raise SetupError(
                f"the mode {mode.name} does not hold on {vm.label}: with {shlex.join(options)},"
                f" -version does not show '{text}'\n{ended.output.rstrip()}"
            )
    return None


def runnable(vm: Vm, catalog: Catalog, launches: Iterable[str]) -> list[str]:
    """Those of the launches that the VM can run in their modes. It is an error if there are none."""
    obstacle_to = cache(lambda mode: obstacle(vm, catalog.modes[mode]))
    causes = {}
    for name in launches:
        launch = catalog.launch(name)[1]
        found = obstacle_to(launch.mode.name)
        causes[name] = found.reason if found else launch.not_in.get(launch.mode.name, "")
    if all(causes.values()):
        raise SetupError(
            "\n".join(f"{vm.label} cannot run {name}: {cause}" for name, cause in causes.items())
        )
    return [name for name, cause in causes.items() if not cause]


def excused(vm: Vm, catalog: Catalog, launches: Iterable[str]) -> list[str]:
    """The launches that depend on a mode which the VM is configured not to have."""
    needs = ((name, catalog.launch(name)[1].depends_on) for name in launches)
    found = ((name, ruled_out(vm, catalog.modes[mode])) for name, mode in needs if mode)
    return [name for name, obstacle in found if obstacle and obstacle.is_ruled_out]


def implying_option(vm: Vm, mode: Mode) -> str:
    """An option of the user's that puts the VM in this mode's condition in every mode. Empty if none does."""
    return _matching((mode.recipe(vm.family) or Recipe()).implied_by, vm.given_options())


def fits(vm: Vm, launch: Launch) -> bool:
    """Whether a launch's own options leave room for its mode."""
    return not _matching((launch.mode.recipe(vm.family) or Recipe()).ruled_out_by, launch.vm_options)


def _matching(patterns: Sequence[str], options: Iterable[str]) -> str:
    return next((option for option in options if any(fnmatchcase(option, it) for it in patterns)), "")
