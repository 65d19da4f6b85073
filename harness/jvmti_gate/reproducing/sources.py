"""The source files that one case needs, found by the names that each of them uses."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache
from pathlib import Path

from jvmti_gate import layout
from jvmti_gate.errors import SetupError
from jvmti_gate.files import read_text
from jvmti_gate.layout import Folder
from jvmti_gate.source_items import blanked
from jvmti_gate.suite.case import Case

# It only includes the library's other headers.
UMBRELLA = "support/gate.h"
_CONDITION = "support/condition_"
_AUDIT = "support/audit.c"
# What Gate.run does only in a mode, which would bring in most of the Java library.
_ONLY_IF_ATTACHED = re.compile(r" +String lateAgent = .*\n +if \(lateAgent != null\) \{\n.*\n +\}\n")
_ONLY_WITH_CONDITIONS = re.compile(r" +if \(beginConditions\(\)\) \{\n.*\n +\}\n")
INCLUDE = re.compile(r'^#include "(.+)"\n', re.MULTILINE)
_DECLARED = re.compile(
    r"^#define (\w+)"
    r"|^(?:extern|typedef) [^(\n]*?(?:\(\*)?(\w+)[;\[()]"
    r"|\} (\w+);"
    r"|^(?:PRINTF_LIKE\S+ )?\w[\w *]*?(\w+)\(",
    re.MULTILINE,
)

# Each file by its name in the export.
Files = dict[str, Path]


def fixture_files(case: Case, folders: Sequence[Folder], conditions: Collection[str]) -> Files:
    """The fixture, and the classes that it reaches. Files are named by package."""
    fixture = _existing(case.folder.fixture_sources / case.area / f"{case.stem}.java")
    # The same sources that the build compiles it with.
    paths = (*folders[0].java_sources("support"), *case.folder.java_sources())
    classes = {_class_file(path): path for path in paths}

    def used_by(name: str) -> Iterable[str]:
        code = blanked(fixture_text(classes[name], conditions))
        unqualified = set(re.findall(r"(?<![\w.])\w+", code))
        for other in map(Path, classes):
            package = ".".join(other.parent.parts)
            is_in_reach = other.parent == Path(name).parent or f"import {package}.*" in code
            is_named = package and re.search(rf"\b{package}\.{other.stem}\b", code)
            if is_named or (is_in_reach and other.stem in unqualified):
                yield str(other)

    # A class that has other versions is loaded by its name, which no code need mention.
    versioned = {_class_file(path) for path in version_files(case).values()} & classes.keys()
    return {name: classes[name] for name in _closure([_class_file(fixture), *versioned], used_by)}


def fixture_text(path: Path, conditions: Collection[str]) -> str:
    text = read_text(path)
    text = text if "attached" in conditions else _ONLY_IF_ATTACHED.sub("", text)
    return text if conditions else _ONLY_WITH_CONDITIONS.sub("", text)


def version_files(case: Case) -> Files:
    """Other versions of classes, named VERSION/PACKAGE/CLASS.java."""
    root = case.folder.fixture_sources / case.area / f"{case.stem}.versions"
    return {str(path.relative_to(root)): path for path in sorted(root.rglob("[!.]*.java"))}


def agent_files(
    case: Case,
    folders: Sequence[Folder],
    fixtures: Iterable[str],
    conditions: Iterable[str],
    is_audited: bool,
) -> Files:
    """The agent, with what it and the fixtures' native methods need. Files are named as in an #include."""
    agent = _existing(case.folder.agent_sources / case.area / f"{case.stem}.c")
    roots = (folders[0].agent_sources, case.folder.agent_sources)
    files = {str(path.relative_to(root)): path for root in roots for path in root.rglob("[!.]*.[ch]")}
    files |= {f"model/{path.name}": path for path in layout.MODEL.iterdir()}
    library = [name for name in files if name.startswith("support/")]
    offered = {name: _declared(files[name]) for name in INCLUDE.findall(read_text(files[UMBRELLA]))}

    def used_by(name: str) -> Iterable[str]:
        if name == UMBRELLA:
            return
        words = _words(_code(files[name]))
        yield from (header for header, names in offered.items() if names & words)
        for header in INCLUDE.findall(read_text(files[name])):
            yield from (it for it in (str(Path(name).parent / header), header) if it in files)
        if (body := name.removesuffix(".h") + ".c") in library:
            yield body

    natives = [f"{name.removesuffix('.java').replace('/', '_')}_" for name in fixtures]
    serving = [name for name in library if any(f" {start}" in _code(files[name]) for start in natives)]
    # Nothing refers to the file of a condition, or to the audit, which add themselves.
    serving = [name for name in serving if not name.startswith(_CONDITION)]
    serving += filter(files.__contains__, (f"{_CONDITION}{name}.c" for name in conditions))
    serving += [_AUDIT] * is_audited
    start = [str(agent.relative_to(case.folder.agent_sources)), *serving]
    return {name: files[name] for name in _closure(start, used_by)}


def _existing(path: Path) -> Path:
    if not path.is_file():
        raise SetupError(f"cannot export without the source {path}")
    return path


def _closure(start: Iterable[str], used_by: Callable[[str], Iterable[str]]) -> list[str]:
    found = list(dict.fromkeys(start))
    for name in found:
        found += sorted(set(used_by(name)).difference(found))
    return found


@cache
def _code(path: Path) -> str:
    return blanked(read_text(path))


def _words(code: str) -> set[str]:
    return set(re.findall(r"\w+", code))


def _class_file(path: Path) -> str:
    package = re.search(r"^package ([\w.]+);", _code(path), re.MULTILINE)
    return f"{package[1].replace('.', '/')}/{path.name}" if package else path.name


def _declared(header: Path) -> set[str]:
    code = _code(header)
    constants = (name for body in re.findall(r"enum \{(.*?)\}", code, re.DOTALL) for name in _words(body))
    return {"".join(groups) for groups in _DECLARED.findall(code)} | set(filter(str.isidentifier, constants))
