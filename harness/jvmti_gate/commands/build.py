"""Compile the agents and fixtures of a folder of your own into its build/, against the suite's libraries."""

import argparse
import os
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from jvmti_gate import layout, recipe
from jvmti_gate.errors import EXIT_HOLDS, SetupError
from jvmti_gate.files import explained
from jvmti_gate.layout import Folder
from jvmti_gate.suite import freshness
from jvmti_gate.suite.case import Case
from jvmti_gate.suite.catalog import Catalog
from jvmti_gate.text import plural, printable

Command = Sequence[str | Path]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", type=layout.user_path, metavar="DIR", help="it holds agents/, cases/ and expected/"
    )
    parser.add_argument(
        "--jdk",
        type=layout.user_path,
        metavar="HOME",
        help="a JDK 21 or later, for javac and the headers (default: JAVA_HOME, else the javac on PATH)",
    )


def main(options: argparse.Namespace) -> int:
    catalog = Catalog([str(options.folder)])
    folder = catalog.folders[-1]
    cases = [case for case in catalog.cases.values() if case.folder == folder]
    for case in cases:
        catalog.checks(case)
        for source in (_agent_source(case), folder.fixture_sources / case.area / f"{case.stem}.java"):
            if not source.is_file():
                raise SetupError(f"{case.path} has no {source}")
    for fixture in sorted(folder.fixture_sources.glob("*/[!.]*.java")):
        area, stem = fixture.parent.name, fixture.stem
        has_agent = (folder.agent_sources / area / f"{stem}.c").is_file()
        if has_agent and area != "support" and stem not in {case.stem for case in cases}:
            raise SetupError(f"{fixture} would never run: it has no {folder.expected / area / stem}.toml")
    if cases:
        folder.require_plain_path()
        _build(cases, folder, catalog.shipped, _jdk(options.jdk))
    print(printable(f"Built {plural(len(cases), 'case')}. Run with --suite {shlex.quote(str(folder.root))}"))
    return EXIT_HOLDS


def _agent_source(case: Case) -> Path:
    return case.folder.agent_sources / case.area / f"{case.stem}.c"


def _jdk(given: Path | None) -> Path:
    javac = shutil.which("javac")
    home = given or os.environ.get("JAVA_HOME") or (javac and Path(javac).resolve().parents[1])
    if not home:
        raise SetupError("building needs a JDK 21 or later: give --jdk, or set JAVA_HOME")
    header = Path(home, "include", "jvmti.h")
    if not header.is_file() or b"can_support_virtual_threads" not in header.read_bytes():
        raise SetupError(f"{home} is no JDK 21 or later: give one with --jdk")
    return Path(home).absolute()


def _build(cases: Sequence[Case], folder: Folder, shipped: Folder, jdk: Path) -> None:
    """Build aside, so that a mistake in a source leaves the last build as it is."""
    with explained(f"build in {folder.built}"):
        folder.built.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.built) as scratch:
            draft = Folder(folder.root, Path(scratch))
            draft.agent("").parent.mkdir(parents=True)
            # Taken first, so that a source that is saved during the build counts as changed.
            draft.source_digests.write_text(freshness.record(folder), encoding="utf-8")
            compiler = _compiler(folder, shipped, jdk)
            support = [*_support_sources(shipped), *_support_sources(folder)]
            objects = [Path(scratch, f"{number}.o") for number in range(len(support))]
            steps = [[*compiler, "-c", it, "-o", made] for it, made in zip(support, objects, strict=True)]
            _run_all([_fixture_command(draft, shipped, jdk), *steps])
            link = [*compiler, "-shared", "-Wl,-z,defs", *objects]
            libraries = recipe.flags()["C_LIBRARIES"]
            _run_all([[*link, _agent_source(it), *libraries, "-o", draft.agent(it.stem)] for it in cases])
            shutil.rmtree(folder.built / "suite", ignore_errors=True)
            Path(scratch, "suite").rename(folder.built / "suite")


def _support_sources(folder: Folder) -> list[Path]:
    return sorted(folder.agent_sources.glob("support/**/[!.]*.c"))


def _compiler(folder: Folder, shipped: Folder, jdk: Path) -> Command:
    return [
        *shlex.split(os.environ.get("CC") or "cc"),
        *recipe.flags()["C_DIALECT"],
        *recipe.flags()["C_WARNINGS"],
        *shlex.split(os.environ.get("CFLAGS", "-O2 -g")),
        *(f"-I{each.agent_sources}" for each in (folder, shipped)),
        f"-I{layout.MODEL.parent}",
        *(f"-isystem{jdk / headers}" for headers in ("include", "include/linux")),
    ]


def _fixture_command(draft: Folder, shipped: Folder, jdk: Path) -> Command:
    flags, listing = recipe.flags(), draft.built / "fixtures.list"
    lines = [
        *flags["SHIPPED_RELEASE"],
        *shipped.java_sources("support"),
        *flags["USERS_RELEASE"],
        *sorted(draft.fixture_sources.rglob("[!.]*.java")),
    ]
    listing.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    java: Command = [jdk / "bin" / "java", *flags["SHORT_RUN"], recipe.FIXTURE_COMPILER]
    return [*java, listing, draft.classes(debug_info=True).parent, *flags["JAVA_DIALECT"]]


def _run_all(commands: Sequence[Command]) -> None:
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        warnings = dict.fromkeys(pool.map(_run, commands))
    print(printable("".join(warnings)), end="")


def _run(command: Command) -> str:
    # In the C locale, javac cannot open a file below a folder with an accent in its name.
    environment = os.environ | {"LC_ALL": "C.UTF-8"}
    with explained(f"start {command[0]}"):
        done = subprocess.run(command, env=environment, capture_output=True, check=False)
    output = (done.stdout + done.stderr).decode(errors="backslashreplace")
    if done.returncode:
        raise SetupError(f"{Path(command[0]).name} failed:\n{output}")
    return output
