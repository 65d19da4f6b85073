"""Profiles of the mock. `python -m jvmti_gate.profiles IN OUT` makes the file that -XX:Profile reads."""

import argparse
import sys
from collections.abc import Collection
from pathlib import Path

from jvmti_gate import layout, mock_tables
from jvmti_gate.errors import EXIT_HOLDS, EXIT_SETUP, SetupError, unknown
from jvmti_gate.files import FORMAT, read_text, write_whole
from jvmti_gate.toml_file import TomlFile

SPEC_VERSIONS = range(19, 26)
_KEYS = ("summary", "base", "spec-version", "choices", "faults", "fixed")


def is_path(profile: str) -> bool:
    """Whether the text after `mock:` names a file, and not a shipped profile."""
    return "/" in profile or profile.lower().endswith(".toml")


def options(path: Path) -> list[str]:
    """The mock's options for a profile file."""
    return _options(TomlFile(path))


def summary(name: str) -> str:
    """What a shipped profile says of itself."""
    return next((line[2:] for line in _shipped_lines(name) if line.startswith("# ")), "")


def _shipped_lines(name: str) -> list[str]:
    return read_text(layout.shipped().mock_home / "lib" / "profiles" / f"{name}.flags").splitlines()


def _options(file: TomlFile) -> list[str]:
    file.table(allowed=_KEYS)
    file.optional(str, "summary")
    faults = mock_tables.faults()
    added = [faults[name].option for name in _fault_names(file, "faults", faults)]
    return [*_inherited(file), *_version(file), *_choices(file), *added]


def _fault_names(file: TomlFile, key: str, known: Collection[str]) -> tuple[str, ...]:
    for name in file.strings(key):
        if name not in known:
            raise file.error(f"{unknown('fault', name, known)} (`jvmti-gate list faults` has all)", key)
    return file.strings(key)


def _inherited(file: TomlFile) -> list[str]:
    base, shipped = file.optional(str, "base"), layout.shipped().profiles()
    if base is not None and base not in shipped:
        raise file.error(unknown("shipped profile", base, shipped), "base")
    inherited = [line for line in _shipped_lines(base) if line.startswith("-")] if base else []
    faults = mock_tables.faults()
    for name in dict.fromkeys(_fault_names(file, "fixed", faults)):
        if name in file.strings("faults"):
            raise file.error(f"'{name}' stands under both 'faults' and 'fixed'", "fixed")
        if faults[name].option not in inherited:
            raise file.error(f"'{name}' cannot be fixed: it is no fault of the 'base' profile", "fixed")
        inherited.remove(faults[name].option)
    return inherited


def _version(file: TomlFile) -> list[str]:
    version = file.optional(int, "spec-version")
    if version is None:
        return []
    if version not in SPEC_VERSIONS:
        message = f"'spec-version' must be from {SPEC_VERSIONS[0]} to {SPEC_VERSIONS[-1]}"
        raise file.error(message, "spec-version")
    return [f"-XX:SpecVersion={version}"]


def _choices(file: TomlFile) -> list[str]:
    known = mock_tables.choices()
    picks = file.table("choices")
    for name, value in picks.items():
        if name in _KEYS:
            raise file.error(f"'{name}' must stand above the line [choices]", "choices", name)
        if name not in known:
            message = f"{unknown('choice', name, known)} (`jvmti-gate list choices` has all)"
            raise file.error(message, "choices", name)
        if value not in known[name].values:
            values = ", ".join(f'"{each}"' for each in known[name].values)
            raise file.error(f"'{name}' must be one of {values}", "choices", name)
    return [f"-XX:Choice={name}={value}" for name, value in picks.items()]


def _compile(source: Path, target: Path) -> None:
    file = TomlFile(source)
    flags = _options(file)
    comment = " ".join((file.optional(str, "summary") or "").split())
    write_whole({target: "".join(f"{line}\n" for line in (f"format={FORMAT}", f"# {comment}", *flags))})


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m jvmti_gate.profiles", description=__doc__)
    parser.add_argument("source", metavar="IN", type=Path, help="a profile, in TOML")
    parser.add_argument("target", metavar="OUT", type=Path, help="the .flags file to write")
    given = parser.parse_args()
    if given.source.resolve() == given.target.resolve():
        parser.error("OUT would overwrite IN")
    try:
        _compile(given.source, given.target)
    except SetupError as error:
        print(f"jvmti-gate: {error}", file=sys.stderr)
        return EXIT_SETUP
    return EXIT_HOLDS


if __name__ == "__main__":
    sys.exit(main())
