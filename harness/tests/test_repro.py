"""`jvmti-gate repro`, on the real mock, and its exported reproducers on the JDK of the build."""

import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from toy import gate, is_running, spawn, wait_until, write

from jvmti_gate import layout, mock_tables
from jvmti_gate.reproducing import export, lookup
from jvmti_gate.suite.catalog import Catalog
from jvmti_gate.suite.modes import CONDITIONS

BUILD = layout.shipped().built
MOCK = BUILD / "mockvm"

pytestmark = pytest.mark.usefixtures("folder")


def reproduce(jdk, folder, *arguments, **variables):
    """With nothing of ours in the environment."""
    environment = {"PATH": os.environ["PATH"], "JAVA_HOME": str(jdk), **variables}
    return spawn("sh", Path(folder, "run.sh"), *arguments, env=environment)


def test_get_local_vars_shows_22_calls_and_11_wrong_answers():
    done = gate("repro", "get-local-vars")
    rows = re.findall(r"^  \w+/GetLocal.*", done.output, re.MULTILINE)
    assert (done.status, len(rows), sum("* NONE" in row for row in rows)) == (0, 22, 11)
    assert "int/GetLocalObject TYPE_MISMATCH TYPE_MISMATCH * NONE" in [" ".join(row.split()) for row in rows]
    for part in (
        "local-type-mismatch",
        "jvmti.html#GetLocalInt",
        "openj9/issues/15920",
        "22 checks, 0 wrong",
    ):
        assert part in done.output


@pytest.mark.parametrize(
    "name", ["OpenJ9#15920", "15920", "https://github.com/eclipse-openj9/openj9/issues/15920"]
)
def test_a_report_has_several_names(name):
    assert [fault.name for fault in lookup.find(name, Catalog()).faults] == ["get-local-vars"]


def test_a_report_may_have_two_faults():
    done = gate("repro", "openj9#17712", "--export", "both")
    assert (done.status, "signal 11" in done.output) == (0, True)
    assert {path.parent.name for path in Path("both").glob("*/run.sh")} == {
        "ownerless-stack-crash",
        "ownerless-stack-id-zero",
    }


def test_a_race_is_shown_with_its_seed():
    done = gate("repro", "state-query-deadlock", "--vm", "mock", "--vm-arg=-XX:Fault=state-query-deadlock")
    assert done.status == 1
    for part in ("* deadlock in", "The race shows at seed", "mock has this bug"):
        assert part in done.output


@pytest.mark.parametrize(
    ("name", "fault", "status", "sentence"),
    [
        ("get-local-vars", "get-local-vars", 1, "has this bug: it gives 11 of the fault's 11 wrong answers"),
        ("get-local-vars", "carrier-looks-new", 0, "does not have this bug"),
        ("any-object-has-state", "carrier-looks-new", 0, "does not have this bug"),
        ("ownerless-stack-id-zero", "ownerless-stack-crash", 1, "is wrong in another way"),
    ],
)
def test_whether_a_vm_has_the_bug(name, fault, status, sentence):
    done = gate("repro", name, "--vm", "mock", "--vm-arg", f"-XX:Fault={fault}")
    assert (done.status, sentence in done.output) == (status, True), done.output


@pytest.mark.parametrize(
    ("words", "status", "sentence"),
    [
        ([], 0, "mock:hotspot-25 shows this finding: it answers 2 of 2 checks as listed."),
        (["--vm", "mock:hotspot-21"], 1, "mock:hotspot-21 shows this finding"),
        (["--vm", "mock"], 0, "mock does not have this bug"),
    ],
)
def test_a_finding_is_shown_by_its_name(words, status, sentence):
    done = gate("repro", "huge-slot-crash", *words)
    assert (done.status, sentence in done.output) == (status, True), done.output
    assert "huge-slot-crash (a defect): a finding of hotspot-" in done.output


def test_so_is_one_of_a_baseline_of_ones_own():
    entry = '"GetLocalVars/without-g/platform/int/GetLocalObject" = "NONE"'
    write(Path("ours.toml"), f'format = 2\n[findings.ours]\nreason = "Our words."\nadvisory.{entry}')
    faulty = ("--vm", "mock", "--vm-arg=-XX:Fault=get-local-vars")
    done = gate("repro", "ours", "--baseline", "ours.toml", *faulty, "--export", "made")
    assert (done.status, "shows this finding" in done.output) == (1, True), done.output
    assert "Our words." in Path("made/README.md").read_text()


def vm_that_writes(*records):
    transcript = write(Path("vm/transcript"), "\n".join(["transcript\t1\t21", *records, "end\n"]))
    script = f"#!/bin/sh\necho 'openjdk version \"21\"'\ncp {shlex.quote(str(transcript.absolute()))} .\n"
    write(Path("vm/bin/java"), script).chmod(0o755)
    return "vm"


def test_a_vm_that_cannot_run_the_checks_is_not_cleared():
    vm = vm_that_writes("unsupported\t\tneeds can_access_local_variables")
    done = gate("repro", "get-local-vars", "--vm", vm)
    assert (done.status, "cannot run the checks that show this bug: needs can_" in done.output) == (2, True)


def test_a_vm_that_passes_some_checks_and_never_gets_to_the_others_is_not_cleared(jdk):
    vm = vm_that_writes("result\tplatform/int/GetLocalObject\tTYPE_MISMATCH", "blocked\t\tno breakpoint")
    done = gate("repro", "get-local-vars", "--vm", vm, "--export", "made")
    assert (done.status, "cannot run the checks that show this bug: no breakpoint" in done.output) == (
        2,
        True,
    )
    judged = reproduce(jdk, "made", vm)
    assert (judged.status, "1 right, 0 wrong" in judged.output) == (2, True), judged.output


def test_a_long_list_shows_the_wrong_checks():
    short, full = (gate("repro", "any-object-has-state", *flag).output for flag in ([], ["-v"]))
    assert "0 of them wrong; -v shows all" in short
    assert short.count("* ") == full.count("* ") > 0
    assert len(full.splitlines()) > 100 > len(short.splitlines())


def test_an_export_runs_on_a_real_jdk_and_shows_the_fault_on_the_mock(jdk):
    done = gate("repro", "get-local-vars", "--vm", jdk, "--export", "made")
    assert (done.status, "does not have this bug" in done.output) == (0, True)
    folder = shutil.move("made", "it's moved")
    texts = [path.read_text() for path in Path(folder).rglob("*") if path.is_file()]
    assert not any(str(layout.shipped().root) in text for text in texts)
    assert not Path(folder, "support/java/gate/Situations.java").exists()
    real = reproduce(jdk, folder)
    assert (real.status, "22 right, 0 wrong" in real.output) == (0, True), real.output
    assert "virtual" not in Path(folder, "out/transcript").read_text()
    faulty = reproduce(jdk, folder, MOCK, "-XX:Fault=get-local-vars")
    assert (faulty.status, "11 right, 11 wrong" in faulty.output) == (1, True), faulty.output
    assert reproduce(jdk, folder, "absent").status == 2


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    folder = tmp_path_factory.mktemp("export") / "a:b"
    assert gate("repro", "ThreadGroups", "--export", folder).status == 0
    return folder


def mock_followed_by(commands):
    script = f'#!/bin/sh\n{shlex.quote(str(MOCK / "bin/java"))} "$@"\n{commands}\n'
    write(Path("vm/bin/java"), script).chmod(0o755)
    return "vm"


def test_a_reproducer_deletes_only_what_it_wrote(jdk, exported):
    folder = Path(shutil.copytree(exported, "a:b"))
    mine = write(folder / "out/classes/Mine.class", "mine")
    before = set(folder.rglob("*"))
    done = reproduce(jdk, folder, MOCK, JAVA_TOOL_OPTIONS="-Dours=1")
    assert (done.status, "The VM gets JAVA_TOOL_OPTIONS=-Dours=1" in done.output) == (0, True), done.output
    assert (set(folder.rglob("*")) - before, mine.read_text()) == ({folder / "out/transcript"}, "mine")
    assert reproduce(jdk, folder, MOCK, "-XX:+Nonsense").status == 2
    assert set(folder.rglob("*")) == before


@pytest.mark.parametrize(
    ("commands", "status", "line"),
    [
        ("touch hs_err_pid1.log", 1, "CRASH    the VM wrote a crash log"),
        (
            """echo '1TISIGINFO     Dump Event "gpf"' >javacore.1.txt""",
            1,
            "CRASH    the VM wrote a crash log",
        ),
        ("""echo '1TISIGINFO     Dump Event "user"' >javacore.1.txt""", 0, " 0 wrong"),
        ("sed -i '0,/^result.*/s//&x\\n&/' transcript", 1, "x, and then "),
        ("echo 'jvmti-gate agent: cannot write the transcript'; exit 1", 2, "is the disk full?"),
        ("rm -r ../out", 2, "cp: "),
    ],
)
def test_a_reproducer_judges_as_the_driver_does(jdk, exported, commands, status, line):
    folder = Path(shutil.copytree(exported, "copy"))
    expected = (folder / "expected.tsv").read_text().splitlines()[1].partition("\t")[0]
    done = reproduce(
        jdk, folder, mock_followed_by(commands.replace("result.*", f"result.{expected}.*".replace("/", ".")))
    )
    assert (done.status, line in done.output) == (status, True), done.output


def test_a_reproducer_that_cannot_say_why_it_failed_still_exits_with_2(exported):
    assert spawn("sh", "-c", 'sh "$1/run.sh" absent 2>/dev/full', "sh", exported).status == 2


def test_a_reproducer_asks_a_vm_that_hangs_for_its_threads(jdk, exported):
    folder = Path(shutil.copytree(exported, "copy"))
    script = folder / "run.sh"
    script.write_text(script.read_text().replace("limit=60", "limit=3"))
    hanging = "printf 'transcript\\t1\\t25\\n' >transcript\ntrap 'echo dump' QUIT\nwhile :; do sleep 1; done"
    write(Path("vm/bin/java"), f"#!/bin/sh\n{hanging}\n").chmod(0o755)
    done = reproduce(jdk, folder, "vm")
    assert (done.status, "dump\n" in done.output, "HANG " in done.output) == (1, True, True), done.output


@pytest.mark.parametrize("is_stopped", [False, True], ids=["at the limit", "SIGTERM"])
def test_a_reproducer_leaves_no_vm_behind_a_script(jdk, exported, is_stopped):
    script = Path(shutil.copytree(exported, "copy"), "run.sh")
    script.write_text(script.read_text().replace("limit=60", f"limit={600 if is_stopped else 3}"))
    pid = Path("pid").absolute()
    vm = """sh -c 'trap "" QUIT; echo $$ >"$PID.new"; mv "$PID.new" "$PID"; exec sleep 600'"""
    write(Path("vm/bin/java"), f"#!/bin/sh\necho transcript >transcript\n{vm}\nexit\n").chmod(0o755)
    environment = os.environ | {"JAVA_HOME": str(jdk), "PID": str(pid)}
    with subprocess.Popen(["sh", script, "vm"], env=environment) as running:
        wait_until(pid.exists)
        if is_stopped:
            running.terminate()
        assert running.wait(60) == (130 if is_stopped else 1)
    wait_until(lambda: not is_running(int(pid.read_text())))


def test_a_vm_that_crashes_outside_the_checks_is_not_cleared_of_a_fault():
    done = gate("repro", "get-local-vars", "--vm", mock_followed_by("case $* in *-cp*) exit 9 ;; esac"))
    assert (done.status, "is wrong in another way" in done.output) == (1, True), done.output


def test_an_export_of_one_check_skips_the_crashes_before_it(jdk):
    crashing = ("--vm", "mock", "--vm-arg=-XX:Fault=stack-from-bottom-crash")
    scope = "StackFromBottom/virtual/parked-suspended"
    assert gate("repro", f"{scope}/windows", *crashing, "--export", "one").status == 1
    done = reproduce(jdk, "one", MOCK, "-XX:Fault=stack-from-bottom-crash")
    assert done.status == 1
    assert re.search(r"^CRASH .* in virtual/parked-suspended/windows$", done.output, re.MULTILINE), (
        done.output
    )


def test_the_export_of_a_race_launches_until_it_shows(jdk):
    assert gate("repro", "runs-while-suspended", "--repeat", 3, "--export", "race").status == 0
    Path("vm/bin").mkdir(parents=True)
    Path("vm/bin/java").write_text(
        '#!/bin/sh\n[ -e tried ] && set -- $FAULTY "$@"\ntouch tried\nexec "$MOCK/bin/java" "$@"\n'
    )
    Path("vm/bin/java").chmod(0o755)
    (options,) = re.findall(r"seed \d+: (.*)", gate("repro", "runs-while-suspended").output)
    done = reproduce(jdk, "race", "vm", FAULTY=options, MOCK=str(MOCK))
    assert (done.status, re.findall(r"Launch (\d)", done.output)) == (1, ["1", "2"]), done.output


def test_an_export_builds_other_versions_of_classes(jdk):
    assert gate("repro", "LoaderSearch/system", "--export", ".").status == 0
    done = reproduce(jdk, ".")
    assert (done.status, " 0 wrong" in done.output) == (0, True), done.output


@pytest.mark.parametrize("conditions", [(), CONDITIONS], ids=["plain", "every condition"])
def test_every_export_has_all_that_its_case_uses(jdk, conditions):
    """It compiles, and has the C of each native method and the Java of each name that the C looks up."""
    catalog = Catalog()
    cases = list(catalog.cases.values())[:: 8 if conditions else 1]
    for case in cases:
        files = export.case_files(catalog, case, conditions)
        export.write(files, Path(case.stem))
        java = "".join(text for name, text in files.items() if name.endswith(".java"))
        c = "".join(text for name, text in files.items() if name.endswith((".c", ".h")))
        for name, text in files.items():
            for method in re.findall(r" native \S+ (\w+)\(", text if "support/java/gate/" in name else ""):
                assert f"gate_{Path(name).stem}_{method}" in c, (case.stem, name)
        for method in re.findall(r'Get(?:Static)?MethodID, [^;"]*"(\w+)"', files["support/library.c"]):
            assert re.search(rf"\b{method}\(", java), (case.stem, method)
    headers = (f"-I{jdk}/include", f"-I{jdk}/include/linux")
    flags = ("-std=c11", "-fsyntax-only", "-Werror=implicit-function-declaration")
    built = spawn("cc", *flags, *headers, *(f"{it.stem}/lib{it.stem}.c" for it in cases))
    assert (built.status, built.output) == (0, "")
    each = Path(__file__).with_name("CompileEach.java")
    built = spawn(jdk / "bin/java", "-XX:TieredStopAtLevel=1", each, *(it.stem for it in cases))
    assert (built.status, built.output) == (0, "")


def test_the_export_of_a_breach_has_the_audit(jdk):
    assert gate("repro", "no-waiters-not-null", "--export", ".").status == 0
    faulty = reproduce(jdk, ".", MOCK, "-XX:Fault=no-waiters-not-null")
    assert (faulty.status, "breaks empty-list-is-null" in faulty.output) == (1, True), faulty.output
    assert reproduce(jdk, ".").status == 0


def test_an_export_has_little_of_the_library():
    files = export.case_files(Catalog(), Catalog().cases["GetLocalVars"], ())
    assert len(files) <= 10
    assert "monitorsPin" not in files["support/java/gate/Threads.java"]
    assert "state_names" not in files["support/library.c"]
    assert "POISON" not in files["support/library.c"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["get-local-var"], "did you mean 'get-local-vars'"),
        (["JDK-8310585"], "did you mean 'JDK-8310584'"),
        ([""], "unknown fault, report, finding or case"),
        (["GetLocalVars/without-g/platfrom"], "did you mean 'platform'"),
        (["get-local-vars", "--vm-arg=-Xint"], "needs --vm"),
        (["get-local-vars", "--export", "full"], "not empty"),
        (["get-local-vars", "--export", "full/notes"], "Not a directory"),
        (["get-local-vars", "--export", "full/notes/below"], "cannot export"),
    ],
)
def test_wrong_usage_changes_nothing(words, message):
    Path("full").mkdir()
    Path("full/notes").write_text("mine")
    done = gate("repro", *words)
    assert (done.status, message in done.output) == (2, True), done.output
    assert (list(map(str, Path().rglob("*"))), Path("full/notes").read_text()) == (
        ["full", "full/notes"],
        "mine",
    )


def test_no_fault_has_the_name_of_a_case_or_another_report():
    catalog = Catalog()
    for fault in mock_tables.faults().values():
        assert lookup.find(fault.name, catalog).faults == [fault]
