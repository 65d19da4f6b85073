"""All cases and rules: the shipped ones, and those of a team's own folders."""

import hashlib
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from jvmti_gate import layout
from jvmti_gate.errors import SetupError, unknown
from jvmti_gate.files import read_text
from jvmti_gate.suite import freshness, ids, modes
from jvmti_gate.suite.case import Case, Check, Launch, launch_id, read_expectations, read_sets
from jvmti_gate.suite.rules import DRIVER_RULES, Rule, load_rules
from jvmti_gate.toml_file import TomlFile


class Retired(NamedTuple):
    """The checks, and the function/error pairs, that only earlier releases had."""

    checks: Sequence[str] = ()
    errors: Sequence[str] = ()


class Catalog:
    """A later folder's rule or set replaces an earlier one of the same name."""

    def __init__(self, own_folders: Sequence[str] = ()) -> None:
        self.shipped = layout.shipped()
        self.folders = [self.shipped, *(layout.Folder.of_sources(Path(root)) for root in own_folders)]
        self.modes = modes.load_modes(folder.expected for folder in self.folders)
        self.cases: dict[str, Case] = {}
        self._checks: dict[str, dict[str, dict[str, Check]]] = {}
        self._fit_to_run: set[layout.Folder] = set()
        for folder in self.folders:
            self._find_cases(folder)
        for folder in self.folders:
            if (readings := folder.expected / "readings.toml").exists():
                self._apply_readings(TomlFile(readings))

    def _find_cases(self, folder: layout.Folder) -> None:
        if not folder.expected.is_dir():
            raise SetupError(f"{folder.root} is no suite folder: it has no expected/")
        for path in _toml_files(folder):
            match path.relative_to(folder.expected).parts:
                case ["sets.toml" | "readings.toml" | "coverage.toml" | "retired.toml" | "modes.toml"] | [
                    "rules" | "unprovoked",
                    _,
                ]:
                    continue
                case [_] | [_, _, _, *_]:
                    raise SetupError(
                        f"{path}: no file is read from here; a case is expected/AREA/{path.name},"
                        " and the others are rules/*.toml, readings.toml, sets.toml and modes.toml"
                    )
            if path.stem in self.cases:
                raise SetupError(f"{path}: {self.cases[path.stem].path} has the same name")
            self.cases[path.stem] = Case(path, folder, self.modes)

    @cached_property
    def rules(self) -> dict[str, Rule]:
        return {name: rule for folder in self.folders for name, rule in load_rules(folder.expected).items()}

    @cached_property
    def rules_with_the_drivers(self) -> dict[str, Rule]:
        """All that a result can cite. No expected file may cite the driver's own."""
        return self.rules | DRIVER_RULES

    @cached_property
    def digest(self) -> str:
        """Two machines expect the same of a VM if this is the same. Baselines are no part of it."""
        digest = hashlib.sha256()
        for folder in self.folders:
            for path in _toml_files(folder):
                digest.update(f"{path.relative_to(folder.expected)}\0{read_text(path)}\0".encode())
        return digest.hexdigest()[:16]

    @cached_property
    def retired(self) -> Retired:
        if not (path := self.shipped.expected / "retired.toml").exists():
            return Retired()
        file = TomlFile(path)
        file.table(allowed=Retired._fields)
        return Retired(*map(file.strings, Retired._fields))

    @cached_property
    def _sets(self) -> ids.Sets:
        sets: dict[str, Sequence[str]] = {}
        for folder in self.folders:
            if (path := folder.expected / "sets.toml").exists():
                file = TomlFile(path)
                file.table(allowed=("sets",))
                sets.update(read_sets(file, "sets"))
        return sets

    def launch(self, full_name: str) -> tuple[Case, Launch]:
        """The name may end in a mode."""
        plain_name, mode = ids.split_launch(full_name)
        stem, _, name = plain_name.partition("/")
        if stem not in self.cases or name not in self.cases[stem].launches:
            raise SetupError(unknown("launch", plain_name, self.cases))
        return self.cases[stem], replace(self.cases[stem].launches[name], mode=self.mode(mode))

    def mode(self, name: str) -> modes.Mode:
        if name not in self.modes:
            raise SetupError(modes.unknown_mode(name, self.modes))
        return self.modes[name]

    def split_mode(self, text: str) -> tuple[str, str]:
        """An id or a prefix, and the mode that it ends in. That may be empty, or unknown."""
        name, at, mode = text.rpartition("@")
        is_mode = at and modes.NAME.fullmatch(mode) and (mode in self.modes or not self.find(text))
        return (name, mode) if is_mode else (text, "")

    def launch_of(self, check_id: str) -> Launch:
        stem, _, rest = check_id.partition("/")
        launches = self.cases[stem].launches
        return launches.get("") or launches[rest.partition("/")[0]]

    def built_launch(self, full_name: str) -> tuple[Case, Launch]:
        """A launch that is about to run."""
        case, launch = self.launch(full_name)
        fixture = case.folder.classes(launch.debug_info) / f"{case.stem}.class"
        self.require_built(case.stem, case.folder, (case.folder.agent(case.stem), fixture))
        return case, launch

    def require_built(self, name: str, folder: layout.Folder, parts: Sequence[Path]) -> None:
        for path in parts:
            if not path.is_file():
                raise SetupError(f"{name} is not built: there is no {path}; run {self._build(folder)}")
        if folder not in self._fit_to_run:
            folder.require_plain_path()
            if staleness := freshness.staleness(folder):
                raise SetupError(f"{staleness}; run {self._build(folder)}")
            self._fit_to_run.add(folder)

    def _build(self, folder: layout.Folder) -> str:
        return (
            "make" if folder == self.shipped else shlex.join([*layout.program(), "build", str(folder.root)])
        )

    def checks(self, case: Case) -> dict[str, dict[str, Check]]:
        """The checks of each launch of a case, by the ids that its agent prints."""
        if case.stem not in self._checks:
            self._checks[case.stem] = case.read_checks(self.rules, self._sets)
        return self._checks[case.stem]

    def checks_of_launch(self, full_name: str) -> dict[str, Check]:
        case, launch = self.launch(full_name)
        return self.checks(case)[launch.name]

    def checks_by_id(self, *cases: Case) -> Iterator[tuple[str, Check]]:
        """Checks by their ids in results."""
        for case in cases:
            for name, checks in self.checks(case).items():
                prefix = launch_id(case.stem, name)
                for check_id, check in checks.items():
                    yield f"{prefix}/{check_id}", check

    def find(self, full_id: str) -> Check | None:
        stem, _, check_id = full_id.partition("/")
        if stem not in self.cases:
            return None
        launches = self.checks(self.cases[stem])
        name, _, check_id = ("", "", check_id) if "" in launches else check_id.partition("/")
        return launches.get(name, {}).get(check_id)

    def unknown_id(self, full_id: str) -> str:
        """Name the first segment of an id that leads nowhere, with the nearest one that does."""
        stem = full_id.partition("/")[0]
        if stem not in self.cases:
            return unknown("case", stem, self.cases)
        known = {part for name, _ in self.checks_by_id(self.cases[stem]) for part in ids.prefixes(name)}
        parent = next(prefix for prefix in ids.prefixes(full_id) if prefix in known)
        if full_id.endswith("/") and parent == full_id[:-1]:
            return f"there are no checks below '{full_id}'"
        if parent == full_id:
            return f"'{full_id}' is the start of several checks' ids, not a check"
        segment = full_id[len(parent) + 1 :].partition("/")[0]
        siblings = (name.rpartition("/")[2] for name in known if name.rpartition("/")[0] == parent)
        return f"unknown check '{full_id}': after '{parent}/' comes the {unknown('name', segment, siblings)}"

    def _apply_readings(self, file: TomlFile) -> None:
        """A reading replaces the results that a check permits under one rule."""
        for full_id, reading, keys in read_expectations(file, self.rules, self._sets):
            check = self.find(full_id)
            if check is None and full_id in self.retired.checks:
                continue
            if check is None:
                raise file.error(self.unknown_id(full_id), *keys)
            cited = [expectation.rule.id for expectation in check.expectations]
            if reading.rule.id not in cited:
                raise file.error(f"'{full_id}' stands under {', '.join(cited)}, not under this rule", *keys)
            check.expectations[cited.index(reading.rule.id)] = reading


def _toml_files(folder: layout.Folder) -> list[Path]:
    """All of expected/ but baselines, and the hidden files that editors and archives leave."""
    # The second pattern follows an area that is a symbolic link, which ** alone does not.
    paths = (*folder.expected.glob("*.toml"), *folder.expected.glob("*/**/*.toml"))
    names = (path.relative_to(folder.expected) for path in paths)
    return [
        folder.expected / name
        for name in sorted(names)
        if name.parts[0] != "baselines" and not any(part.startswith(".") for part in name.parts)
    ]
