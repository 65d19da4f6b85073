"""Check how agents use JVMTI and JNI, on any VM: jvmti-gate validate -- java -agentpath:libmine.so ...

Exit status: 0 no finding; 1 a finding; 2 no agent was checked, or the program failed with no finding.
"""

import argparse
import shutil
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from jvmti_gate import ending, layout
from jvmti_gate.errors import EXIT_FAILS, EXIT_HOLDS, EXIT_INTERRUPTED, EXIT_SETUP, SetupError
from jvmti_gate.files import explained, require_writable, write_whole
from jvmti_gate.text import printable
from jvmti_gate.validating import journal, launch, outcome, sarif, suppressions, symbols
from jvmti_gate.validating.journal import Journal
from jvmti_gate.validating.outcome import Outcome

TAKES_REST = True
_DEFAULT_OUT = "validate-out"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [OPTION]... -- JAVA [ARGUMENT]..."
    add = parser.add_argument
    add(
        "--out",
        type=layout.user_path,
        default=_DEFAULT_OUT,
        metavar="DIR",
        help=f"where findings.json and findings.sarif go (default: {_DEFAULT_OUT})",
    )
    add(
        "--library",
        action="append",
        default=[],
        type=_file_name,
        metavar="NAME",
        help="check only this agent or JNI library: libmine.so, or mine; repeatable (default: every agent)",
    )
    add(
        "--leaks",
        choices=("growing", "all"),
        default="growing",
        help="report what keeps growing (the default), or all that is not given back by the end",
    )
    add(
        "--suppressions",
        action="append",
        default=[],
        type=layout.user_path,
        metavar="FILE",
        help="the findings that this file covers do not fail the run; repeatable",
    )
    add(
        "--write-suppressions",
        type=layout.user_path,
        metavar="FILE",
        help="add this run's findings to the file, which need not exist",
    )
    add(
        "--journals",
        type=layout.user_path,
        metavar="DIR",
        help="run nothing, and report the journals of VMs that were given the validator by hand",
    )
    add("--print-library", action="store_true", help="print the path of the validator, to give it by hand")


def _file_name(text: str) -> str:
    name = Path(text).name
    if not name or "," in name:
        raise argparse.ArgumentTypeError(f"'{text}' is no name of a library, or has a comma")
    return name


def after_wrong_usage(words: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--out", nargs="?", default=_DEFAULT_OUT)
    out = parser.parse_known_args(words[: words.index("--")] if "--" in words else words)[0].out
    if out and layout.user_path(out).is_dir():
        with suppress(SetupError):
            outcome.clear(layout.user_path(out))


def main(options: argparse.Namespace) -> int:
    if options.print_library:
        print(launch.library())
        return EXIT_HOLDS
    outcome.clear(options.out)
    if bool(options.rest) == bool(options.journals):
        raise SetupError(
            "give a command after --, as in: jvmti-gate validate -- java -agentpath:./libmine.so Main"
        )
    symbols.require_tools()
    known = [suppression for path in options.suppressions for suppression in suppressions.read(path)]
    if options.write_suppressions:
        suppressions.extended(options.write_suppressions, [])
        require_writable(options.write_suppressions.parent)
    if options.journals:
        journals = journal.read_all(options.journals)
        return _conclude(options, Outcome.of(journals, known, _gap(journals, options.library, "")), False)

    with explained(f"write to {options.out}"):
        folder = Path(tempfile.mkdtemp(prefix="journals-", dir=options.out))
    settings = [f"library={name}" for name in options.library] + ["leaks=all"] * (options.leaks == "all")
    try:
        ended = launch.run(options.rest, settings, folder)
    except SetupError:
        folder.rmdir()
        raise
    journals = journal.read_all(folder)
    result = Outcome.of(journals, known, _gap(journals, options.library, ended.failure))
    status = _conclude(options, result, ended.was_interrupted)
    # Until here the journals are the only record, and --journals can still read them.
    shutil.rmtree(folder, ignore_errors=True)
    return status


def _gap(journals: Sequence[Journal], names: Sequence[str], failure: str) -> str:
    checked = [journal for journal in journals if journal.libraries]
    files = {Path(library).name for journal in checked for library in journal.libraries}
    missed = [name for name in names if name not in files and f"lib{name}.so" not in files]
    also = f"; {failure}" if failure else ""
    if not journals:
        return f"no agent was checked: no VM has loaded the validator{also}"
    if missed:
        return f"{', '.join(missed)} was not checked: the VM has loaded no such agent or JNI library{also}"
    if early := sorted(
        {path for it in journals for path in it.earlier if path not in it.libraries and not names}
    ):
        return f"{', '.join(early)} was not checked: it was loaded before the validator"
    if not checked:
        return f"no agent was checked: the VM has started none{also}"
    if not failure and not any(journal.is_whole for journal in checked):
        return "the VM has not ended in order, so it was not searched for leaks"
    return failure


def _conclude(options: argparse.Namespace, result: Outcome, was_interrupted: bool) -> int:
    no_verdict = EXIT_INTERRUPTED if was_interrupted else EXIT_SETUP
    status = EXIT_FAILS if result.findings else no_verdict if result.gap else EXIT_HOLDS
    files: dict[Path, str | bytes] = {
        options.out / outcome.FINDINGS_FILE: result.as_json(),
        options.out / outcome.SARIF_FILE: sarif.text(result.findings, status != no_verdict),
    }
    if options.write_suppressions:
        files[options.write_suppressions] = suppressions.extended(options.write_suppressions, result.findings)
    write_whole(files, moving=ending.settling(status))
    # The standard output is the program's.
    print(*result.lines(options.out), sep="\n", file=sys.stderr)
    if result.gap:
        print(
            printable(f"jvmti-gate: {'' if result.findings else 'no verdict: '}{result.gap}"), file=sys.stderr
        )
    return status
