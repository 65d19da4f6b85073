"""A reproducer that stands alone: one case's sources, the expected answers, and a script."""

import math
import shlex
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import jinja2

from jvmti_gate import recipe
from jvmti_gate.errors import SetupError
from jvmti_gate.files import explained, read_text
from jvmti_gate.reproducing import jtreg, sources, trimming
from jvmti_gate.reproducing.report import ROWS
from jvmti_gate.reproducing.showing import Probe, Showing
from jvmti_gate.running import workplace
from jvmti_gate.running.vm import OPENJ9_CORE_OFF, OPENJ9_DUMPS_OFF, OPTION_VARIABLES, carrier_options
from jvmti_gate.suite import ids
from jvmti_gate.suite.case import USUAL_TIMEOUT, Case, Launch
from jvmti_gate.suite.catalog import Catalog
from jvmti_gate.suite.rules import DRIVER_RULES
from jvmti_gate.text import printable
from jvmti_gate.verdicts.judge import BREACH

SCRIPT = "run.sh"
_LIBRARY = """\
// The agent as one file, which is what jtreg's build wants.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "{stem}.c"
#include "{body}"
"""
_TEMPLATES = Path(__file__).with_name("templates")


@dataclass(frozen=True)
class Subject:
    """The fault or the finding that a reproducer shows. All is empty for plain checks."""

    title: str = ""
    account: str = ""
    link: str = ""


@dataclass(frozen=True)
class Reproducer:
    """`files` has the text of each. `checks` are the ids that its script judges."""

    launch: str
    checks: Sequence[str]
    files: Mapping[str, str]


def require_free(folder: Path) -> None:
    with explained(f"export to {folder}"):
        if folder.exists() and any(folder.iterdir()):
            raise SetupError(f"cannot export to {folder}: it is not empty")


def write(files: Mapping[str, str], folder: Path) -> None:
    """Write aside, so that a failure leaves nothing."""
    with explained(f"export to {folder}"):
        home = folder if folder.is_dir() else folder.parent
        home.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=home, prefix=".export-") as scratch:
            draft = Path(scratch, "draft")
            for name, text in files.items():
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                (draft / name).write_text(text, encoding="utf-8")
            # The folder may be someone's working directory, so it is filled and not replaced.
            folder.mkdir(exist_ok=True)
            for entry in list(draft.iterdir()):
                entry.rename(folder / entry.name)


def make(probe: Probe, showing: Showing, subject: Subject, tries: int) -> Reproducer:
    """Of the launch in which most went wrong. A script that `tries` more than once is after a race."""
    catalog = probe.catalog
    name = max(showing.seen, key=lambda launch: len(showing.of_launch(launch).keys() & showing.wrong))
    case, launch = catalog.launch(name)
    of_launch = showing.of_launch(name)
    checks = [it for it, check in of_launch.items() if check["rule"] not in DRIVER_RULES]
    wrong = [it for it in checks if it in showing.wrong]
    checks = sorted(wrong if wrong and len(checks) > ROWS else checks)
    skip = _needless(probe, showing, name, checks, narrow=tries == 1)

    rules = catalog.rules_with_the_drivers
    failures = [check for it, check in of_launch.items() if it in showing.wrong]
    cited = sorted({check["rule"] for check in failures or map(of_launch.__getitem__, checks)})
    is_audited = any(BREACH.match(check["observed"]) for check in failures)
    files = case_files(catalog, case, launch.mode.conditions, is_audited)
    # What showed on the mock is taken to a real VM, most likely a HotSpot.
    family = "hotspot" if showing.vm.family == "mock" else showing.vm.family
    given = showing.vm.arguments if showing.vm.family != "mock" else ()
    options = [*launch.mode.options(family, case.stem), *given, *carrier_options(launch), *launch.vm_options]
    usual_limit = math.ceil(max(launch.timeout, USUAL_TIMEOUT) * showing.vm.timeout_scale)
    facts = {
        "name": name,
        "stem": case.stem,
        "launch": launch,
        "release": case.compiled_for(launch),
        "options": options,
        "unspoken": jtreg.unspeakable(options),
        "environment": showing.vm.environment if showing.vm.family != "mock" else {},
        "option_variables": OPTION_VARIABLES,
        "openj9_options": [*OPENJ9_DUMPS_OFF, OPENJ9_CORE_OFF],
        "time_limit": math.ceil(launch.timeout * showing.vm.timeout_scale),
        "usual_limit": usual_limit,
        "tries": tries,
        "summary": case.summary,
        **asdict(subject),
        "vm": showing.vm,
        "failures": failures,
        "rows": ROWS,
        "rules": [rules[each] for each in cited],
    }
    files |= {file: template(file).render(facts) for file in (SCRIPT, "README.md")}
    files[f"{case.stem}.java"] = (
        _jtreg_header(case, launch, files, options, usual_limit) + files[f"{case.stem}.java"]
    )
    files[jtreg.ROOT_FILE] = jtreg.ROOT_TEXT
    if launch.mode.conditions:
        files[workplace.CONDITIONS_FILE] = workplace.as_lines(launch.mode.conditions)
    files["expected.tsv"] = "".join(_expected_lines(probe, name, checks))
    files[workplace.SKIP_FILE] = workplace.as_lines(skip)
    return Reproducer(name, checks, files)


def case_files(
    catalog: Catalog, case: Case, conditions: Sequence[str], is_audited: bool = False
) -> dict[str, str]:
    """The case's files and the harness are at the top, where jtreg looks. What they use is in support/."""
    folders = catalog.folders
    fixtures = sources.fixture_files(case, folders, conditions)
    agent = sources.agent_files(case, folders, fixtures, conditions, is_audited)
    java, c = trimming.trimmed(fixtures, agent, conditions)
    texts = {f"{case.stem}.java": java.pop(next(iter(java))), f"{case.stem}.c": c.pop(next(iter(c))), **c}
    texts[f"lib{case.stem}.c"] = _LIBRARY.format(stem=case.stem, body=trimming.BODY)
    texts |= {f"support/java/{name}": text for name, text in java.items()}
    texts["Harness.java"] = read_text(_TEMPLATES / "Harness.java")
    return texts | {
        f"support/versions/{it}": read_text(path) for it, path in sources.version_files(case).items()
    }


def _jtreg_header(
    case: Case, launch: Launch, files: Iterable[str], options: Sequence[str], limit: int
) -> str:
    java = [name for name in files if name.endswith(".java") and not name.startswith("support/versions/")]
    if "attached" in launch.mode.conditions:
        agent = [
            f"-Dgate.attach.library=${{test.nativepath}}/lib{case.stem}.so",
            f"-Dgate.attach.options={launch.agent_options}",
        ]
    else:
        agent = [f"-agentlib:{case.stem}={launch.agent_options}".removesuffix("=")]
    return jtreg.header(
        case.summary,
        [*["-g"] * launch.debug_info, *java],
        [
            f"main/othervm Harness prepare {case.stem}",
            jtreg.native_run(
                [*options, *agent, *launch.later_options], [case.stem, *launch.arguments], limit
            ),
            "main/othervm Harness judge 0 0",
        ],
    )


def _needless(probe: Probe, showing: Showing, launch: str, checks: Sequence[str], narrow: bool) -> list[str]:
    """What the agent is to skip: other checks that crash, and other scopes if the answers stay the same."""
    seen = showing.seen[launch]
    needed = {prefix for name in checks for prefix in ids.prefixes(_as_printed(name, launch))}
    crashes = {incident.check or incident.scope for incident in seen.incidents} - needed
    scopes = seen.merged.scopes - needed
    if narrow and scopes:
        skip = sorted(scopes | {it for it in crashes if scopes.isdisjoint(ids.prefixes(it))})
        again = probe.run(showing.vm, {launch: skip})
        same = (again.checks[name]["observed"] == showing.checks[name]["observed"] for name in checks)
        if all(same) and bool(again.wrong.keys() & showing.wrong.keys()) == bool(showing.wrong):
            return skip
    return sorted(crashes)


def _as_printed(check_id: str, launch: str) -> str:
    """The id that the agent prints."""
    name, mode = ids.split_launch(launch)
    return ids.without_mode(check_id, mode).removeprefix(f"{name}/")


def _expected_lines(probe: Probe, launch: str, checks: Sequence[str]) -> Iterator[str]:
    yield "# format 1: a check, the first and the last JVMTI version, and each answer that those permit\n"
    for name in checks:
        printed = _as_printed(name, launch)
        for rule, permitted, _ in probe.catalog.checks_of_launch(launch)[printed].expectations:
            fields = (printed, rule.span[0], rule.span[-1], *permitted)
            yield "\t".join(map(str, fields)) + "\n"


def template(name: str) -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_TEMPLATES),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals["recipe"] = recipe.flags()
    environment.filters |= {
        "quote": lambda word: shlex.quote(str(word)),
        "words": shlex.join,
        "printable": printable,
    }
    return environment.get_template(f"{name}.jinja")
