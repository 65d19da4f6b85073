"""One case's expected file: how to launch the case, and what each check may observe."""

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from jvmti_gate.errors import unknown
from jvmti_gate.files import read_text
from jvmti_gate.layout import Folder
from jvmti_gate.suite import ids, spec
from jvmti_gate.suite.modes import PLAIN_MODE, Mode, unknown_mode
from jvmti_gate.suite.rules import Rule
from jvmti_gate.toml_file import TomlFile

USUAL_TIMEOUT = 60
_CLASS_VERSION_OF_RELEASE_0 = 44
_LAUNCH_KEYS = (
    "summary",
    "function",
    "carriers",
    "debug-info",
    "vm-options",
    "optional",
    "agent-options",
    "later-options",
    "arguments",
    "timeout",
    "not-in",
    "depends-on",
    "release",
)
_WELL_FORMED_ID = re.compile(r"[^/\t\r\n]+(/[^/\t\r\n]+)*")


@dataclass(frozen=True)
class Launch:
    """How to start one VM process. `name` is empty when the case does not name its launches.

    `not_in` has the reason for each mode that the launch is left out of. `release` is the oldest Java that
    can run it, if the case says so.
    """

    name: str = ""
    function: str = ""
    carriers: int | None = None
    debug_info: bool = True
    vm_options: tuple[str, ...] = ()
    optional: bool = False
    agent_options: str = ""
    later_options: tuple[str, ...] = ()
    arguments: tuple[str, ...] = ()
    timeout: float = USUAL_TIMEOUT
    not_in: Mapping[str, str] = field(default_factory=dict)
    depends_on: str = ""
    release: int = 0
    mode: Mode = PLAIN_MODE


class Expectation(NamedTuple):
    rule: Rule
    permitted: tuple[str, ...]
    grade: str

    @classmethod
    def under(cls, rule: Rule, permitted: tuple[str, ...]) -> "Expectation":
        optional = rule.grade == "required" and spec.OPTIONAL_ERRORS.issuperset(permitted)
        return cls(rule, permitted, "recommended" if optional else rule.grade)


class Check(NamedTuple):
    """`expectations` holds one for each range of versions."""

    function: str
    expectations: list[Expectation]


def launch_id(stem: str, launch: str) -> str:
    return f"{stem}/{launch}" if launch else stem


def read_sets(file: TomlFile, *keys: str) -> ids.Sets:
    return {name: file.strings(*keys, name) for name in file.table(*keys)}


def read_expectations(
    file: TomlFile, rules: Mapping[str, Rule], sets: ids.Sets, header: str = ""
) -> Iterator[tuple[str, Expectation, tuple[str, str]]]:
    """Each id of each rule's table, with its expectation and the keys that locate it in the file."""
    for rule_id in file.data:
        if rule_id == header:
            continue
        if rule_id not in rules:
            raise file.error(unknown("rule", rule_id, rules), rule_id)
        for pattern in file.table(rule_id):
            keys = (rule_id, pattern)
            expectation = Expectation.under(rules[rule_id], file.strings(*keys))
            if not expectation.permitted:
                raise file.error(f"'{pattern}' permits nothing", *keys)
            try:
                check_ids = ids.expand(pattern, sets)
            except ValueError as error:
                raise file.error(str(error), *keys) from error
            if not check_ids:
                raise file.error(f"'{pattern}' stands for no check", *keys)
            for check_id in check_ids:
                if not _WELL_FORMED_ID.fullmatch(check_id):
                    raise file.error(f"{check_id!r} has an empty segment, a tab or a line end", *keys)
                yield check_id, expectation, keys


class Case:
    """The file is read on first use, since a filtered run needs few of them."""

    def __init__(self, path: Path, folder: Folder, modes: Collection[str]) -> None:
        self._modes = modes
        self.path = path
        self.folder = folder
        self.stem = path.stem
        self.area = path.parent.name

    @cached_property
    def _file(self) -> TomlFile:
        file = TomlFile(self.path)
        file.table("case", allowed=(*_LAUNCH_KEYS, "launches", "sets"))
        return file

    @property
    def summary(self) -> str:
        return self._file.required(str, "case", "summary")

    def compiled_for(self, launch: Launch) -> int:
        """The release of the fixture's class file; 0 if it has not been built."""
        with (
            suppress(OSError),
            (self.folder.classes(launch.debug_info) / f"{self.stem}.class").open("rb") as file,
        ):
            return int.from_bytes(file.read(8)[6:]) - _CLASS_VERSION_OF_RELEASE_0
        return 0

    def oldest_release(self, launch: Launch) -> int:
        return max(launch.release, self.compiled_for(launch))

    def launch_names(self) -> list[str]:
        return list(self.launches) if "launches" in read_text(self.path) else [""]

    @cached_property
    def launches(self) -> dict[str, Launch]:
        common = self._read_launch(Launch(), "case")
        named = {}
        for name in self._file.table("case", "launches"):
            keys = ("case", "launches", name)
            if not re.fullmatch(r"\w[\w.+-]*", name):
                raise self._file.error(f"'{name}' cannot name a launch: use letters, digits and '-'", *keys)
            self._file.table(*keys, allowed=_LAUNCH_KEYS)
            named[name] = self._read_launch(replace(common, name=name), *keys)
        return named or {"": common}

    def _read_launch(self, defaults: Launch, *keys: str) -> Launch:
        file = self._file
        given: dict[str, Any] = {}
        for key, value in file.table(*keys).items():
            name = key.replace("-", "_")
            if key in ("vm-options", "later-options", "arguments"):
                given[name] = file.strings(*keys, key)
            elif key in ("function", "agent-options"):
                given[name] = file.required(str, *keys, key)
            elif key in ("debug-info", "optional"):
                given[name] = file.required(bool, *keys, key)
            elif key == "depends-on":
                given[name] = self._mode(file.required(str, *keys, key), *keys, key)
            elif key == "not-in":
                reasons = {it: file.required(str, *keys, key, it) for it in file.table(*keys, key)}
                given[name] = {
                    **defaults.not_in,
                    **{self._mode(it, *keys, key): reasons[it] for it in reasons},
                }
            elif key in ("carriers", "timeout", "release"):
                given[name] = value if key == "timeout" else file.required(int, *keys, key)
                if type(value) not in (int, float) or not value > 0:
                    raise file.error(f"'{key}' must be a number above 0", *keys, key)
        launch = replace(defaults, **given)
        if launch.function and launch.function not in spec.FUNCTIONS_AND_EVENTS:
            message = unknown("function or event", launch.function, spec.FUNCTIONS_AND_EVENTS)
            raise file.error(message, *keys, "function")
        return launch

    def _mode(self, name: str, *keys: str) -> str:
        if name not in self._modes:
            raise self._file.error(unknown_mode(name, self._modes), *keys)
        if name == ids.PLAIN:
            raise self._file.error(f"every VM and every case has the mode '{name}'", *keys)
        return name

    def read_checks(self, rules: Mapping[str, Rule], shared_sets: ids.Sets) -> dict[str, dict[str, Check]]:
        """The checks of each launch, by the ids that the agent prints."""
        file = self._file
        sets = {**shared_sets, **read_sets(file, "case", "sets")}
        checks: dict[str, dict[str, Check]] = {name: {} for name in self.launches}
        for written_id, expectation, keys in read_expectations(file, rules, sets, header="case"):
            name, _, check_id = ("", "", written_id) if "" in checks else written_id.partition("/")
            if name not in checks or not check_id:
                launches = ", ".join(checks)
                raise file.error(f"'{written_id}' must start with a launch's name: {launches}", *keys)
            check = checks[name].get(check_id)
            if check is None:
                function = _function_of(check_id) or self.launches[name].function
                if not function:
                    raise file.error(f"'{written_id}' names no function, and [case] gives none", *keys)
                check = checks[name][check_id] = Check(function, [])
            for other in check.expectations:
                if other.rule.overlaps(expectation.rule):
                    message = f"'{written_id}' already stands under '{other.rule.id}' for the same versions"
                    raise file.error(message, *keys)
            check.expectations.append(expectation)
        for name, of_launch in checks.items():
            if not of_launch:
                raise file.error(f"{launch_id(self.stem, name)} has no checks", "case")
        return checks


def _function_of(check_id: str) -> str:
    for segment in reversed(check_id.split("/")):
        if segment in spec.FUNCTIONS_AND_EVENTS:
            return segment
    return ""
