"""Crashes that the exit status does not show, and telling a known crash from a new one."""

import shutil
import tomllib
from pathlib import Path

import pytest
from toy import BAD_SLOT, PLATFORM, gate, spawn, write

from jvmti_gate import layout
from jvmti_gate.running import crash_sites
from jvmti_gate.suite.catalog import Catalog
from jvmti_gate.verdicts import baseline_file

FILE = Path("known.toml")
AGAINST = ("--baseline", FILE)
UPDATE = (*AGAINST, "--update-baseline")
PIPED = ("--vm-wrapper", """sh -c '"$@" | cat' sh""")
KNOWN_CRASH = "CRASH read_slot get_local dispatch"
HOTSPOT_LOG = """\
# Problematic frame:
# C  [libc.so.6+0x167ad8]

Native frames: (J=compiled Java code, j=interpreted, Vv=VM code, C=native code)
C  [libc.so.6+0x167ad8]  __strlen_evex+0x18
V  [libjvm.so+0x12]  report_vm_error(char const*, int)+0x2  (debug.cpp:10)
V  [libjvm.so+0x34]  void Table<(Kind)1, List<int> >::add<true>(char*) [clone .part.0]+0x1c  (table.hpp:7)
V  [libjvm.so+0x56]  (anonymous namespace)::helper(Thread*) const+0x2b
V  [libjvm.so+0x78]  entry.isra.0+0xf7
V  [libjvm.so+0x9a]  deeper+0x1

"""
OPENJ9_OUTPUT = """\
Unhandled exception
Type=Segmentation error vmState=0x00000000
----------- Stack Backtrace -----------
_ZN6Walker4stepEP5Frame.cold+0x14 (0x00007F0000000014 [libj9vm29.so+0x8a014])
 (0x00007F0000000020 [libj9vm29.so+0x8b020])
entry+0x71 (0x00007F0000000071 [libj9jvmti29.so+0x1c071])
probe+0x9 (0x00007F0000000009 [libOurs.so+0x3009])
---------------------------------------
"""
JAVACORE = """\
1TISIGINFO     Dump Event "traceassert" (00080000) received
1XMCURTHDINFO  Current thread
4XESTACKTRACE                at Ours.probe(Native Method)
4XENATIVESTACK               protectedBacktrace+0xf (0x00007F0000000001 [libj9prt29.so+0x1])
4XENATIVESTACK               runDumpAgent+0x161 (0x00007F0000000002 [libj9dmp29.so+0x2])
4XENATIVESTACK               javaTrace+0x9c (0x00007F0000000003 [libj9trc29.so+0x3])
4XENATIVESTACK               _ZL4copyP8J9Object+0x389 (0x00007F0000000004 [libj9vm29.so+0x4])
4XENATIVESTACK               entry+0x15d (0x00007F0000000005 [libj9jvmti29.so+0x5])
1XMTHDINFO     Thread Details
4XENATIVESTACK               wait+0x1 (0x00007F0000000006 [libj9thr29.so+0x6])
"""


def listed():
    (finding,) = tomllib.loads(FILE.read_text())["findings"].values()
    return {kind: table for kind, table in finding.items() if isinstance(table, dict)}


def after_the_end(toy, *steps):
    """A VM that passes its one check, ends its transcript, does these things and exits with 0."""
    return toy.scripted_vm({"Locals": [["check", "platform/GetLocalInt", "7"], ["end"], *steps, ["exit", 0]]})


def test_a_crash_at_exit_shows_through_a_wrapper_that_pipes_the_output(toy):
    done = gate("run", "--vm", after_the_end(toy, ["do", "CRASH"]), "--only", PLATFORM, *PIPED)
    assert (done.status, done.deviations) == (1, {"Locals/(vm)/1": "crash"})
    assert "exited with status 0, and wrote a crash log" in done.output


@pytest.mark.parametrize(
    ("step", "status"),
    [
        (["file", "hs_err_pid1.log", ""], 1),
        (["file", "javacore.1.txt", '1TISIGINFO     Dump Event "abort" (00020000) received'], 1),
        (["file", "javacore.1.txt", '1TISIGINFO     Dump Event "user" (00004000) received'], 0),
        (["print", "# A fatal error has been detected by the Java Runtime Environment:"], 1),
        (["print", OPENJ9_OUTPUT], 1),
        (["print", "==7== Invalid read of size 4\n==7==    at 0x10: f (a.c:1)"], 1),
        (["print", "==7== Memcheck, a memory error detector\n==7== Warning: client switching stacks?"], 0),
        (
            ["print", "==7== 8 bytes in 1 blocks are still reachable in loss record 1 of 1\n==7==    at 0x1"],
            0,
        ),
        (["print", "mockvm: check: memory-leak: Allocate: 1 block"], 1),
        (["print", "SUMMARY: AddressSanitizer: heap-use-after-free a.c:1 in f"], 1),
        (["print", "a.cpp:1:5: runtime error: signed integer overflow"], 1),
    ],
)
def test_signs_of_a_crash_with_the_status_0(toy, step, status):
    assert gate("run", "--vm", after_the_end(toy, step), "--only", PLATFORM).status == status


@pytest.mark.skipif(not shutil.which("valgrind"), reason="needs Valgrind")
@pytest.mark.parametrize(
    "wrapper",
    ["valgrind --quiet", "valgrind --log-file=log", """sh -c 'valgrind --quiet "$@" 2>&1 | cat' sh"""],
)
def test_an_error_that_valgrind_finds_fails_the_gate(folder, wrapper):
    source = "#include <stdlib.h>\nint Agent_OnLoad(void) { volatile char *p = malloc(1); return p[1] = 0; }"
    assert spawn("cc", "-shared", "-fPIC", "-o", "bad.so", write(Path("bad.c"), source)).status == 0
    # Only the launch of the case loads the agent, so that the VM's start is clean.
    script = """#!/bin/sh\ncase $* in *-version) exec "$1" -version ;; esac\njava=$1 && shift\n"""
    script += f"""exec {wrapper} "$java" "-agentpath:{folder}/bad.so" "$@"\n"""
    write(Path("wrapper"), script).chmod(0o755)
    words = ("--vm-wrapper", "./wrapper", "--timeout-scale", 10, "--vm-arg=-XX:NativeGraceMillis=600000")
    done = gate("run", "--only", "ThreadGroups@plain", *words)
    assert (done.status, done.deviations) == (1, {"ThreadGroups/(vm)/1": "crash"}), done.output


def test_a_site_has_nothing_that_differs_between_builds():
    assert crash_sites.find("", {"hs_err": HOTSPOT_LOG}) == "Table::add < helper < entry"
    assert crash_sites.find(OPENJ9_OUTPUT, {}) == "Walker::step < entry"
    assert crash_sites.find("", {"javacore": JAVACORE}) == "copy < entry"
    other_thread = JAVACORE[: JAVACORE.index("4XENATIVE")] + JAVACORE[JAVACORE.index("1XMTHDINFO") :]
    assert crash_sites.find("", {"javacore": other_thread}) == crash_sites.UNKNOWN


def test_a_routine_without_a_name_is_no_sign_of_a_build_without_symbols():
    unnamed = OPENJ9_OUTPUT.replace("_ZN6Walker4stepEP5Frame.cold+0x14", "")
    assert crash_sites.find(unnamed, {}) == "libj9vm29.so < entry"


@pytest.mark.parametrize(
    ("log", "site"),
    [
        ("# Problematic frame:\n# V  [libjvm.so+0x1]  f(int)+0x1\n#\n", "f"),
        (
            "Native frames:\nV  [libjvm.so+0x1]\nV  [libjvm.so+0x2]\nC  [libOurs.so+0x1]  probe+0x1\n",
            "an unnamed function",
        ),
        (
            "Native frames:\nJ 12 c2 Main.run()V (9 bytes) @ 0x1\nV  [libjvm.so+0x2]  f+0x1\n",
            "generated code",
        ),
        ("an error occurred during error reporting", "an unknown place"),
    ],
)
def test_a_log_with_few_names(log, site):
    assert crash_sites.find("", {"hs_err": log}) == site


@pytest.mark.parametrize("is_flaky", [False, True])
@pytest.mark.parametrize(
    ("answer", "status"),
    [
        (KNOWN_CRASH, 0),
        pytest.param("CRASH read_slot dispatch run", 0, id="a caller is inlined"),
        pytest.param("CRASH read_slot helper get_local", 0, id="a caller is not inlined"),
        ("CRASH free_frame get_local dispatch", 1),
        ("CRASH read_slot set_local dispatch", 1),
        ("CRASH allocate read_slot get_local", 1),
        ("CRASH", 1),
    ],
)
def test_a_recorded_crash_is_accepted_only_at_its_site(toy, is_flaky, answer, status):
    assert toy.run({PLATFORM: [KNOWN_CRASH, "7"] if is_flaky else KNOWN_CRASH}, *UPDATE).status == 0
    site = "crash at read_slot < get_local < dispatch"
    assert listed() == ({"flaky": {PLATFORM: [site]}} if is_flaky else {"crash": {PLATFORM: site}})
    assert toy.run({PLATFORM: answer}, *AGAINST).status == status


def test_a_build_without_symbols_holds_against_the_sites_of_one_with_them():
    assert crash_sites.is_same(crash_sites.UNNAMED, "read_slot < get_local")
    assert not crash_sites.is_same(crash_sites.UNNAMED, crash_sites.UNKNOWN)
    assert not crash_sites.is_same("libOurs.so", "read_slot < get_local")


def test_a_crash_in_a_set_up_has_its_site_too(toy):
    def crashing(how):
        return {"Locals": [["scope", "platform"], ["do", how], ["scope", ""]]}

    toy.run({}, *UPDATE, **crashing("CRASH mount"))
    assert listed() == {"crash": {PLATFORM: "crash in the set-up of platform at mount"}}
    assert [toy.run({}, *AGAINST, **crashing(it)).status for it in ("CRASH mount", "CRASH park")] == [0, 1]


def test_a_check_that_always_crashes_at_one_of_several_sites_is_not_flaky(toy):
    toy.run({PLATFORM: ["CRASH one", "7", "CRASH two"]}, *UPDATE)
    assert listed() == {"crash": {PLATFORM: ["crash at one", "crash at two"]}}
    assert [toy.run({PLATFORM: it}, *AGAINST).status for it in ("CRASH two", "7", "CRASH three")] == [0, 1, 1]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('advisory."{}" = "crash"', {"crash": {BAD_SLOT: "crash at one"}}),
        ('crash."{}" = "crash"', {"crash": {BAD_SLOT: "crash at one"}}),
        ('flaky."{}" = ["advisory: crash", "timeout"]', {"flaky": {BAD_SLOT: ["crash at one", "timeout"]}}),
        ('flaky."{}" = ["crash"]', {"flaky": {BAD_SLOT: ["crash at one"]}}),
    ],
)
def test_an_entry_of_format_1_holds_and_an_update_gives_it_the_site(toy, old, new):
    write(FILE, f'format = 1\n[findings.a]\nnature = "defect"\nreason = "Why."\n{old.format(BAD_SLOT)}\n')
    assert toy.run({BAD_SLOT: "CRASH one"}, *AGAINST).status == 0
    assert toy.run({BAD_SLOT: "CRASH one"}, *UPDATE).status == 0
    assert (listed(), "Why." in FILE.read_text()) == (new, True)
    assert toy.run({BAD_SLOT: "CRASH two"}, *AGAINST).status == 1


def test_diff_sees_a_crash_move_within_a_release(toy):
    for out, site, version in (("a", "one", "25.0.1"), ("b", "two", "25.0.2"), ("c", "two", "21.0.1")):
        toy.run({PLATFORM: f"CRASH {site}"}, "--out", out, version=version)
    assert [gate("diff", "a", other).status for other in "abc"] == [0, 1, 0]


@pytest.mark.parametrize("name", layout.shipped().baselines())
def test_no_shipped_baseline_accepts_any_crash(name):
    catalog = Catalog()
    entries = baseline_file.read(catalog.shipped.baselines()[name], catalog, catalog.cases).entries
    listed = [answer for entry in entries.values() for answer in entry.listed]
    assert any(answer.site for answer in listed)
    # The crash logs of that build of JDK 8 name no function, so there is no better site to list.
    excused = {crash_sites.UNNAMED} if name == "hotspot-8" else set()
    assert {answer.site for answer in listed if answer.is_loose} == excused
