"""Modes: the conditions that any case can run under, and the options that give them on each family of VM."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from jvmti_gate.errors import unknown
from jvmti_gate.suite.ids import PLAIN
from jvmti_gate.suite.rules import EVERY_VERSION, read_span
from jvmti_gate.toml_file import TomlFile

FILE_NAME = "modes.toml"
FAMILIES = ("hotspot", "openj9", "mock", "other")
# What the support library can do around a case. Each writes a proof into the transcript.
CONDITIONS = ("compiled", "collecting", "attached", "shared", "no-continuations")
NAME = re.compile(r"[a-z][a-z0-9-]*")
_ANY_FAMILY = "any"
_LISTS = ("options", "starts-with", "ruled-out-by", "ruled-out-by-version", "implied-by", "version-shows")


@dataclass(frozen=True)
class Recipe:
    """How one family of VM gets into a mode. The fields are the keys of its table."""

    options: tuple[str, ...] = ()
    starts_with: tuple[str, ...] = ()
    ruled_out_by: tuple[str, ...] = ()
    ruled_out_by_version: tuple[str, ...] = ()
    implied_by: tuple[str, ...] = ()
    version_shows: tuple[str, ...] = ()
    releases: range = EVERY_VERSION

    def options_for(self, stem: str) -> list[str]:
        return [option.replace("{case}", stem) for option in self.options]


@dataclass(frozen=True)
class Mode:
    name: str
    summary: str
    conditions: tuple[str, ...] = ()
    recipes: Mapping[str, Recipe] = field(default_factory=dict)

    def recipe(self, family: str) -> Recipe | None:
        return self.recipes.get(family, self.recipes.get(_ANY_FAMILY))

    def options(self, family: str, stem: str) -> list[str]:
        return (self.recipe(family) or Recipe()).options_for(stem)


PLAIN_MODE = Mode(PLAIN, "The VM as it is given.", recipes={_ANY_FAMILY: Recipe()})


def load_modes(expected_folders: Iterable[Path]) -> dict[str, Mode]:
    """A later folder adds modes, and replaces what it states of an earlier one."""
    modes = {PLAIN: PLAIN_MODE}
    for path in (folder / FILE_NAME for folder in expected_folders):
        if path.exists():
            file = TomlFile(path)
            modes |= {name: _read_mode(file, name, modes.get(name)) for name in file.data}
    return modes


def unknown_mode(name: str, known: Collection[str]) -> str:
    return f"{unknown('mode', name, known)} (there are {', '.join(known)})"


def _read_mode(file: TomlFile, name: str, earlier: Mode | None) -> Mode:
    if name == PLAIN:
        raise file.error(f"'{PLAIN}' is the VM as it is given: use --vm-arg, or a mode of another name", name)
    if not NAME.fullmatch(name):
        raise file.error(f"'{name}' cannot name a mode: use small letters, digits and '-'", name)
    families = (*FAMILIES, _ANY_FAMILY)
    table = file.table(name, allowed=("summary", "conditions", *families))
    earlier = earlier or Mode(name, file.required(str, name, "summary"))
    conditions = file.strings(name, "conditions") if "conditions" in table else earlier.conditions
    for condition in conditions:
        if condition not in CONDITIONS:
            raise file.error(unknown("condition", condition, CONDITIONS), name, "conditions")
    recipes = {**earlier.recipes, **{it: _read_recipe(file, name, it) for it in families if it in table}}
    if not recipes:
        raise file.error(f"no VM has this mode: add a table such as [{name}.hotspot] or [{name}.any]", name)
    for family, recipe in recipes.items():
        if not conditions and not recipe.options:
            raise file.error(f"with no conditions and no options, this is a second '{PLAIN}'", name, family)
    return Mode(name, file.optional(str, name, "summary") or earlier.summary, conditions, recipes)


def _read_recipe(file: TomlFile, *keys: str) -> Recipe:
    file.table(*keys, allowed=(*_LISTS, "releases"))
    lists = {key.replace("-", "_"): file.strings(*keys, key) for key in _LISTS}
    return Recipe(**lists, releases=read_span(file, *keys, "releases"))
