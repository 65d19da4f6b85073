"""The shipped suite's files, and a team's own case on the JDK of the build, where the crash is a real one."""

import re
from pathlib import Path
from zipfile import ZipFile

from toy import gate, write

from jvmti_gate.suite.catalog import Catalog
from jvmti_gate.verdicts import baseline_file, coverage

OURS = {
    "cases/ours/Ours.java": """
        public class Ours {
            static native void probe();

            public static void main(String[] args) {
                gate.Gate.run(Ours::probe);
            }
        }
        """,
    "cases/ours/Ours.versions/next/Ours.java": "public class Ours {}",
    "agents/ours/Ours.c": """
        #include "support/gate.h"

        NATIVE(void, Ours_probe) {
            jvmtiPhase phase = 0;
            jvmtiPhase *volatile unmapped = (jvmtiPhase *)8;
            CHECK("before", JVMTI(GetPhase, &phase), "%d", phase);
            CHECK_ERROR("wild", JVMTI(GetPhase, unmapped));
            CHECK("after", JVMTI(GetPhase, &phase), "%d", phase);
        }

        ON_LOAD {}
        """,
    "expected/ours/Ours.toml": """
        format = 1
        [case]
        summary = "Our own."
        function = "GetPhase"
        [our-promise]
        "{before,after}" = "4"
        "wild" = "NONE"
        """,
    "expected/rules/ours.toml": """
        format = 1
        [our-promise]
        statement = "GetPhase answers."
        grade = "required"
        link = "https://example.org/promises"
        """,
}


def write_ours():
    for name, text in OURS.items():
        write(Path("our suite", name), text)


def test_the_shipped_files_agree_with_each_other():
    catalog = Catalog()
    checks = dict(catalog.checks_by_id(*catalog.cases.values()))
    assert {name.partition("/")[0] for name in checks} == catalog.cases.keys()
    assert all(case.summary for case in catalog.cases.values())
    assert all(coverage.read_unprovoked(catalog.folders).values())
    for path in catalog.shipped.baselines().values():
        assert baseline_file.read(path, catalog, catalog.cases).entries.keys() <= checks.keys()


def test_the_manual_lists_each_shipped_defect_with_a_check_that_shows_it():
    catalog = Catalog()
    manual = (Path(__file__).parents[2] / "docs/findings.md").read_text()
    rows = re.findall(r"^\| `([\w-]+)` \|.*\| `([\w-]+)` \| `(\S+)` \|$", manual, re.MULTILINE)
    assert all(rule in {each.rule.id for each in catalog.find(check).expectations} for _, rule, check in rows)
    listed = {(finding, check) for finding, _, check in rows}
    shown = set()
    for name, path in catalog.shipped.baselines().items():
        baseline = baseline_file.read(path, catalog, catalog.cases)
        reasons = {finding: note["reason"] for finding, note in baseline.findings.items()}
        assert all(reasons.values()), name
        held = listed & {(entry.finding, check) for check, entry in baseline.entries.items()}
        defects = {finding for finding, reason in reasons.items() if not reason.startswith("No defect")}
        assert {finding for finding, _ in held} == defects, name
        shown |= held
    assert shown == listed


def test_a_teams_case_is_built_and_survives_a_real_crash(folder, jdk, monkeypatch):
    write_ours()
    run = ("run", "--vm", jdk, "--suite", "our suite", "-k", "ours/")
    assert "build '" in gate(*run).output
    monkeypatch.setenv("CFLAGS", "-O0")
    monkeypatch.setenv("LC_ALL", "C")  # The folder's name has an accent.
    built = gate("build", "our suite", "--jdk", jdk)
    assert built.status == 0, built.output
    for classes in ("debug", "plain"):
        with ZipFile(f"our suite/build/suite/classes/{classes}/versions/Ours/next.jar") as jar:
            assert b"probe" not in jar.read("Ours.class")
    done = gate(*run)
    assert (done.status, len(done.checks), done.deviations) == (1, 3, {"Ours/wild": "crash"}), done.output
    (log,) = Path("gate-out", done.checks["Ours/wild"]["log"]).glob("hs_err_pid*.log")
    assert "SIGSEGV" in log.read_text()


def test_building_says_what_is_missing(folder):
    write_ours()
    assert "is no JDK 21 or later" in gate("build", "our suite", "--jdk", folder).output
    Path("our suite/agents/ours/Ours.c").unlink()
    done = gate("build", "our suite")
    assert (done.status, "Ours.c" in done.output) == (2, True)


def test_building_refuses_a_case_that_has_no_expected_file(folder):
    write_ours()
    Path("our suite/expected/ours/Ours.toml").rename("our suite/expected/ours/Ours.toml.txt")
    done = gate("build", "our suite")
    assert (done.status, "Ours.java would never run" in done.output) == (2, True)


def test_a_real_vm_that_does_not_start_speaks_for_itself(folder, jdk):
    done = gate("run", "--vm", jdk, "--vm-arg=-Xmx1", "-k", "GetLocalVars")
    assert (done.status, "heap" in done.output.lower()) == (2, True)
