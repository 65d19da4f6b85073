"""Finding and reading a baseline's TOML file. `baseline_text` writes it."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache
from pathlib import Path

from jvmti_gate import layout
from jvmti_gate.errors import SetupError, unknown
from jvmti_gate.suite import ids
from jvmti_gate.suite.catalog import Catalog
from jvmti_gate.suite.modes import unknown_mode
from jvmti_gate.toml_file import TomlFile
from jvmti_gate.verdicts import entries
from jvmti_gate.verdicts.answers import NOT_RUN, Answer
from jvmti_gate.verdicts.baseline import Baseline, Hunted
from jvmti_gate.verdicts.entries import FIXED, KINDS, STEADY_KINDS, Entry
from jvmti_gate.verdicts.records import NATURES, Note

# Format 2 adds modes, extends, natures, sites of crashes and the hunt's signatures. Format 1 reads the same.
FORMAT = 2
HUNT = "hunt"
NOTE_KEYS = ("nature", "reason", "link")
_BY_PREFIX = (*NOT_RUN, FIXED)


def locate(name: str, for_update: bool = False) -> Path:
    """The file that --baseline names: a file, a shipped one, or one that an update will create."""
    shipped = layout.shipped()
    path = layout.user_path(name)
    if not path.is_file() and name in shipped.baselines():
        path = shipped.baselines()[name]
        if for_update and shipped.is_installed:
            raise SetupError(f"'{name}' is part of the package: update a copy of {path}")
    if not path.exists() and not for_update:
        known = [str(neighbour) for neighbour in Path(name).parent.glob("*.toml")]
        if "/" not in name:
            known += shipped.baselines()
        raise SetupError(f"{unknown('baseline', name, known)}\nTo create the file, add --update-baseline.")
    return path


def read(path: Path, catalog: Catalog, stems: Collection[str], extending: Sequence[Path] = ()) -> Baseline:
    """With the entries of the cases `stems`, and those of cases that the catalog lacks.

    `extending` are the files that have led to this one.
    """
    file = TomlFile(path, newest=FORMAT)
    file.table(allowed=("vm", "extends", "modes", "findings"))
    baseline = Baseline(path, file.text, file.optional(str, "vm") or "")
    if (extends := file.optional(str, "extends")) is not None:
        chain = [*extending, path]
        baseline.extends, baseline.base = (
            extends,
            read(_extended(file, extends, chain), catalog, stems, chain),
        )
    baseline.modes = _modes(file, catalog) or (baseline.base.modes if baseline.base else (ids.PLAIN,))
    spared = catalog.cases.keys() - stems
    checks_named = resolver(catalog)
    for name in file.table("findings"):
        baseline.findings[name] = _note(file, name)
        if not any(file.table("findings", name, kind) for kind in (*KINDS, HUNT)):
            baseline.notes_only.add(name)
        _read_signatures(file, name, baseline.signatures)
        for written, mode, entry, keys in _written_entries(file, name, catalog):
            stem = written.partition("/")[0]
            if stem in spared:
                continue
            check_ids = checks_named(written)
            if not check_ids:
                baseline.stale[written] = f"{file.place(*keys)}: {catalog.unknown_id(written)}"
            listed = baseline.entries if stem in catalog.cases else baseline.foreign
            for key in (entries.key(check_id, mode) for check_id in check_ids):
                if other := listed.get(key):
                    raise file.error(f"'{key}' is already listed under '{other.finding}'", *keys)
                listed[key] = entry
    return baseline


def _extended(file: TomlFile, name: str, chain: Sequence[Path]) -> Path:
    """A path starts at the folder of the file that has it."""
    shipped = layout.shipped().baselines()
    path = layout.user_path(name) if name.startswith("~") else file.path.parent / name
    if not path.is_file():
        if name not in shipped:
            known = [*shipped, *(it.name for it in file.path.parent.glob("*.toml") if it != file.path)]
            message = f"it extends the {unknown('baseline', name, known)}"
            raise file.error(f"{message}\nThat is no shipped one, and there is no file {path}", "extends")
        path = shipped[name]
    if path.resolve() in map(Path.resolve, chain):
        circle = " extends ".join(each.name for each in (*chain, path))
        raise file.error(f"'extends' is circular: {circle}", "extends")
    return path


def _modes(file: TomlFile, catalog: Catalog) -> tuple[str, ...]:
    modes = file.strings("modes")
    if "modes" in file.data and not modes:
        raise file.error("'modes' must name at least one", "modes")
    for mode in modes:
        _require_mode(mode, catalog, file, "modes")
    return tuple(name for name in catalog.modes if name in modes)


def _require_mode(mode: str, catalog: Catalog, file: TomlFile, *keys: str) -> None:
    if mode not in catalog.modes:
        raise file.error(f"{unknown_mode(mode, catalog.modes)}\nA mode of your own needs its --suite.", *keys)


def resolver(catalog: Catalog) -> Callable[[str], list[str]]:
    """Gives the checks of an id, or of a prefix that ends in "/". A foreign one stands for itself."""

    @cache
    def checks_below(stem: str) -> dict[str, list[str]]:
        below = defaultdict(list)
        for check_id, _ in catalog.checks_by_id(catalog.cases[stem]):
            for prefix in ids.prefixes(check_id.rpartition("/")[0]):
                below[f"{prefix}/"].append(check_id)
        return below

    def checks_named(written: str) -> list[str]:
        stem = written.partition("/")[0]
        if stem not in catalog.cases:
            return [written]
        if written.endswith("/"):
            return checks_below(stem).get(written, [])
        return [written] if catalog.find(written) else []

    return checks_named


def names_in(pattern: str) -> list[str]:
    return ids.expand(pattern, {}) if "{" in pattern or "}" in pattern else [pattern]


def _note(file: TomlFile, finding: str) -> Note:
    file.table("findings", finding, allowed=(*NOTE_KEYS, *KINDS, HUNT))
    nature, reason, link = (file.optional(str, "findings", finding, key) or "" for key in NOTE_KEYS)
    if nature and nature not in NATURES:
        message = f"{unknown('nature', nature, NATURES)} (there are {', '.join(NATURES)})"
        raise file.error(message, "findings", finding, "nature")
    return {"reason": reason, "link": link, "nature": nature} if nature else {"reason": reason, "link": link}


def _read_signatures(file: TomlFile, finding: str, signatures: dict[str, Hunted]) -> None:
    for signature, value in file.table("findings", finding, HUNT).items():
        keys = ("findings", finding, HUNT, signature)
        if not re.match(r"(crash at|hang|violation of) \S", signature):
            raise file.error("a signature starts with 'crash at', 'hang' or 'violation of'", *keys)
        if other := signatures.get(signature):
            raise file.error(f"this signature is already listed under '{other.finding}'", *keys)
        signatures[signature] = Hunted(finding, None if value is False else file.strings(*keys))


def _written_entries(
    file: TomlFile, finding: str, catalog: Catalog
) -> Iterator[tuple[str, str, Entry, tuple[str, ...]]]:
    """Each id or prefix with the mode that it names, if any, its entry, and its place in the file."""
    for kind in KINDS:
        for pattern in file.table("findings", finding, kind):
            keys = ("findings", finding, kind, pattern)
            entry = _entry(file, keys)
            try:
                names = names_in(pattern)
            except ValueError as error:
                raise file.error(str(error), *keys) from error
            for name, mode in map(catalog.split_mode, names):
                if mode:
                    _require_mode(mode, catalog, file, *keys)
                if name.endswith("/") and kind not in _BY_PREFIX:
                    raise file.error(f"only an entry under {' or '.join(_BY_PREFIX)} can end in '/'", *keys)
                yield name, mode, entry, keys


def _entry(file: TomlFile, keys: tuple[str, str, str, str]) -> Entry:
    _, finding, kind, _ = keys
    if kind == FIXED:
        if file.required(bool, *keys) is not True or "extends" not in file.data:
            raise file.error(f"an entry under '{FIXED}' is true, in a file that extends another", *keys)
        return Entry.fixing(finding)
    values = file.strings(*keys) if kind in ("flaky", "crash") else (file.required(str, *keys),)
    listed = [Answer.parse(it) if kind == "flaky" else Answer.under(kind, it) for it in values]
    if not all(answer.verdict in STEADY_KINDS for answer in listed):
        raise file.error('a flaky result starts with its verdict, as in "violation: NONE"', *keys)
    return Entry(finding, kind, tuple(sorted(listed, key=str)))
