"""The shipped suite's files, and a team's own case on the JDK of the build, where the crash is a real one."""

import os
import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest
from toy import gate, write

from jvmti_gate.running import hangs
from jvmti_gate.suite import freshness
from jvmti_gate.suite.catalog import Catalog
from jvmti_gate.verdicts import baseline_file, coverage, listings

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
        baseline = baseline_file.read(path, catalog, catalog.cases)
        assert not baseline.stale and not baseline.foreign
    assert checks.keys().isdisjoint(catalog.retired.checks)


def test_each_shipped_finding_has_a_reason_and_a_nature():
    catalog = Catalog()
    for name, path in catalog.shipped.baselines().items():
        baseline = baseline_file.read(path, catalog, stems=())
        assert all(note["reason"] and note["nature"] for note in baseline.findings.values()), name


@pytest.mark.parametrize(
    "finding",
    [
        "class-load-twice",
        "events-refused-for-one-thread",
        "exception-located-in-native",
        "extension-callback-does-not-enable",
        "no-catch-event-in-native",
        "step-enabled-in-method-entry",
    ],
)
def test_what_a_vm_does_on_purpose_is_not_called_a_defect(finding):
    assert {each.note["nature"] for each in listings.named(finding, Catalog())} == {"disagreement"}


@pytest.mark.parametrize(
    ("report", "finding"),
    [
        ("JDK-8387718", "huge-slot-crash"),
        ("JDK-8325187", "raw-wait-keeps-interrupt"),
        ("JDK-7124710", "retransform-from-stale-bytes"),
    ],
)
def test_a_finding_that_upstream_knows_goes_by_its_report(report, finding):
    assert {each.finding for each in listings.named(report, Catalog())} == {finding}


def test_a_teams_case_is_built_and_survives_a_real_crash(folder, jdk, monkeypatch):
    write_ours()
    run = ("run", "--vm", jdk, "--suite", "our suite", "--only", "Ours@plain")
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
    assert "GetPhase" in done.checks["Ours/wild"]["site"]


def test_a_build_that_is_older_than_its_sources_is_not_run(folder, jdk):
    write_ours()
    assert gate("build", "our suite", "--jdk", jdk).status == 0
    suite = ("--suite", "our suite")
    commands = [
        ("run", "--only", "Ours/before@plain", *suite),
        ("explore", "Ours", *suite),
        ("repro", "Ours", *suite),
    ]
    for name in ("agents/ours/Ours.c", "cases/ours/Ours.versions/next/Ours.java", "agents/support/new.h"):
        source = write(Path("our suite", name), f"{OURS.get(name, '')}// changed")
        os.utime(source, (0, 0))
        for done in (gate(*command) for command in commands):
            assert (done.status, f"{source} has changed since the last build; run " in done.output) == (
                2,
                True,
            )
        source.unlink()
        assert gate(*commands[0]).status == (2 if name in OURS else 0)
        write_ours()
    shutil.rmtree("our suite/agents")
    shutil.rmtree("our suite/cases")
    assert gate(*commands[0]).status == 0


def test_the_checkouts_own_build_is_held_to_its_sources_too():
    shipped = Catalog().shipped
    assert sorted(shipped.source_digests.read_text().splitlines()) == sorted(
        freshness.record(shipped).splitlines()
    )


def test_a_real_hang_leaves_a_thread_dump_through_a_wrapper(folder, jdk, monkeypatch):
    write_ours()
    hanging = 'CHECK_ERROR("wild", (creat("hung", 0600), sleep(600), sleep(600)));'
    agent = OURS["agents/ours/Ours.c"].replace('CHECK_ERROR("wild", JVMTI(GetPhase, unmapped));', hanging)
    write(Path("our suite/agents/ours/Ours.c"), f"#include <fcntl.h>\n#include <unistd.h>\n{agent}")
    assert gate("build", "our suite", "--jdk", jdk).status == 0

    def is_too_long(silence):
        return (silence._place.directory / "hung").exists()

    monkeypatch.setattr(hangs._Silence, "is_too_long", is_too_long)
    piped = """sh -c '"$@" | cat' sh"""
    done = gate(
        "run",
        "--vm",
        jdk,
        "--suite",
        "our suite",
        "--only",
        "Ours@plain",
        "--vm-wrapper",
        piped,
        "--timeout-scale",
        9,
    )
    assert done.deviations == {"Ours/wild": "timeout"}
    assert (
        "at Ours.probe(Native Method)"
        in Path("gate-out", done.checks["Ours/wild"]["log"], "output.txt").read_text()
    )


def test_building_refuses_a_path_with_a_colon(folder, jdk):
    write_ours()
    Path("our suite").rename("our:suite")
    done = gate("build", "our:suite", "--jdk", jdk)
    assert (done.status, "its path has a ':'" in done.output) == (2, True)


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
