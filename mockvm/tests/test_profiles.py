"""The shipped profiles, and those that users write. `make test-hotspot` compares two with their VMs."""

import sys

import pytest
from suite_runs import checks_on, deviations, transcript_on

from jvmti_gate import mock_tables, profiles
from jvmti_gate.errors import SetupError

# The reads of OpenJ9's issue 15920, in a class compiled without -g: what HotSpot and OpenJ9 answer.
GET_LOCAL_VARS = """\
byte/GetLocalInt            NONE           NONE
byte/GetLocalLong           INVALID_SLOT   NONE
byte/GetLocalFloat          NONE           NONE
byte/GetLocalDouble         INVALID_SLOT   NONE
byte/GetLocalObject         TYPE_MISMATCH  NONE
object/GetLocalInt          TYPE_MISMATCH  NONE
object/GetLocalLong         TYPE_MISMATCH  NONE
object/GetLocalFloat        TYPE_MISMATCH  NONE
object/GetLocalDouble       TYPE_MISMATCH  NONE
object/GetLocalObject       NONE           NONE
double/GetLocalInt          NONE           NONE
double/GetLocalLong         NONE           NONE
double/GetLocalFloat        NONE           NONE
double/GetLocalDouble       NONE           NONE
double/GetLocalObject       TYPE_MISMATCH  NONE
int/GetLocalInt             NONE           NONE
int/GetLocalFloat           NONE           NONE
int/GetLocalObject          TYPE_MISMATCH  NONE
unassigned/GetLocalInt      INVALID_SLOT   NONE
unassigned/GetLocalLong     INVALID_SLOT   INVALID_SLOT
unassigned/GetLocalFloat    INVALID_SLOT   NONE
unassigned/GetLocalDouble   INVALID_SLOT   INVALID_SLOT
"""
OWN_PROFILE = """\
format = 1
summary = "HotSpot 21 with one fix, one more defect and another choice."
base = "hotspot-21"
fixed = ["suspended-also-runnable"]
faults = ["ended-virtual-looks-new"]

[choices]
virtual-sleep-parks = "no"
"""


def observed(vm, *names):
    checks = checks_on(vm, names)
    return [checks[name]["observed"] for name in names]


@pytest.mark.parametrize(("profile", "column", "wrong"), [("hotspot-25", 1, 0), ("openj9-21", 2, 11)])
def test_get_local_vars_answers_as_reported(profile, column, wrong):
    launch = "GetLocalVars/without-g/platform"
    reported = {f"{launch}/{row[0]}": row[column] for row in map(str.split, GET_LOCAL_VARS.splitlines())}
    checks = checks_on(f"mock:{profile}", [launch])
    # A read of the right type prints its value in place of NONE.
    answers = {
        name: check["observed"] if check["observed"].isupper() else "NONE" for name, check in checks.items()
    }
    assert len(answers) == 22
    assert answers == reported
    assert len(deviations(checks)) == wrong


@pytest.mark.parametrize(
    ("case", "call", "mounted", "unmounted"),
    [
        ("StopThread", "StopThread", "UNSUPPORTED_OPERATION", "UNSUPPORTED_OPERATION"),
        ("ThreadCpuTime", "GetThreadCpuTime", "UNSUPPORTED_OPERATION", "UNSUPPORTED_OPERATION"),
        ("PopFrame", "PopFrame", "NONE", "OPAQUE_FRAME"),
        ("ForceEarlyReturn", "topVoid/ForceEarlyReturnVoid", "NONE", "OPAQUE_FRAME"),
        ("LocalWrites", "inner/SetLocalInt", "NONE, reads back", "OPAQUE_FRAME"),
    ],
)
def test_loom_19_keeps_the_early_rules(case, call, mounted, unmounted):
    # Only at a monitor does a thread unmount with a Java frame on top, which could be changed.
    seen = transcript_on("mock:loom-19", case, "-XX:Choice=monitors-pin=no")
    assert seen[f"virtual/running-suspended/{call}"] == mounted
    assert seen[f"virtual/blocked-suspended/{call}"] == unmounted
    assert not deviations(checks_on("mock:loom-19", [case]))


@pytest.mark.parametrize(
    "encoded",
    [OWN_PROFILE.encode(), OWN_PROFILE.replace("\n", "\r\n").encode("utf-8-sig")],
    ids=["clean", "crlf-and-bom"],
)
def test_own_profile_changes_its_base(tmp_path, encoded):
    path = tmp_path / "my profile.toml"
    path.write_bytes(encoded)
    states = [f"GetThreadState/virtual/{state}/state" for state in ("sleeping-suspended", "terminated")]
    inherited = "MonitorUsage/one/before-notify/waiters"
    assert observed(f"mock:{path}", *states, inherited) == [
        "ALIVE WAITING WAITING_WITH_TIMEOUT SLEEPING SUSPENDED",
        "0",
        "w1",
    ]


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("format = 1", "format = 2", 1, "format 2 is not supported"),
        ("summary", "sumary", 2, "unknown key 'sumary'.*summary"),
        ('"hotspot-21"', '"hotspot21"', 3, "unknown shipped profile 'hotspot21'.*hotspot-21"),
        ('base = "hotspot-21"', "spec-version = 25", 4, "no fault of the 'base' profile"),
        ('summary = "', 'spec-version = 17 # "', 2, "must be from 19 to 25"),
        ("looks-new", "look-new", 5, "unknown fault 'ended-virtual-look-new'.*ended-virtual-looks-new"),
        ("ended-virtual-looks-new", "suspended-also-runnable", 4, "both 'faults' and 'fixed'"),
        ("sleep-parks", "sleep-park", 8, "unknown choice 'virtual-sleep-park'.*virtual-sleep-parks"),
        ('"no"', "false", 8, 'must be one of "no", "yes"'),
        ('virtual-sleep-parks = "no"', "spec-version = 21", 8, "must stand above the line"),
        ("[choices]", "[choices", 7, "malformed TOML"),
    ],
)
def test_flawed_profile_is_refused_at_its_line(tmp_path, old, new, line, message):
    path = tmp_path / "mine.toml"
    path.write_text(OWN_PROFILE.replace(old, new))
    with pytest.raises(SetupError, match=f"mine.toml:{line}: .*{message}"):
        profiles.options(path)


def test_driver_takes_a_profile_from_the_working_directory(run, build, tmp_path):
    (tmp_path / "mine.toml").write_text(OWN_PROFILE)
    command = (build / "bin/jvmti-gate", "run", "--only=GetThreadState/virtual/terminated@plain", "--vm")
    found, absent = (run(*command, vm, cwd=tmp_path) for vm in ("mock:mine.toml", "mock:yours.toml"))
    assert (found.returncode, absent.returncode) == (1, 2)
    assert "mock:mine.toml (seed 1): 1 violation" in found.stdout
    assert "yours.toml: No such file" in absent.stderr


def test_driver_does_not_advise_the_real_vms_baseline_for_a_profile(run, build, tmp_path):
    only = "--only=GetThreadState/virtual/parked-suspended@plain"
    done = run(build / "bin/jvmti-gate", "run", only, "--vm=mock:hotspot-21", cwd=tmp_path)
    assert (done.returncode, "--baseline" in done.stdout) == (1, False)


def test_java_takes_a_profile_once_it_is_converted(run, mock_java, tmp_path):
    source, flags = tmp_path / "mine.toml", tmp_path / "mine.flags"
    source.write_text(OWN_PROFILE)
    refused = run(mock_java, f"-XX:Profile={source}", "-version")
    assert refused.returncode == 1
    assert "python -m jvmti_gate.profiles" in refused.stderr
    assert run(sys.executable, "-m", "jvmti_gate.profiles", source, flags).returncode == 0
    flags.write_text(flags.read_text(), encoding="utf-8-sig", newline="\r\n")
    assert 'version "21' in run(mock_java, f"-XX:Profile={flags}", "-version").stderr


@pytest.mark.parametrize(
    ("choice", "check", "without", "with_it"),
    [
        ("blocked-frame-opaque", "PopFrame/platform/blocked-suspended/PopFrame", "NONE", "OPAQUE_FRAME"),
        (
            "variable-tables-by-class",
            "MethodQueries/bare/GetLocalVariableTable",
            "ABSENT_INFORMATION",
            "none",
        ),
        ("solo-capabilities", "ExecutionEventControl/second/SetBreakpoint", "NONE", "needs can_"),
        (
            "old-walk-skips-unmounted",
            "HeapRoots/virtual/parked/IterateOverReachableObjects",
            "its thread",
            "none",
        ),
    ],
)
def test_choice_picks_another_legal_result(choice, check, without, with_it):
    for value, start in zip(mock_tables.choices()[choice].values, (without, with_it), strict=True):
        checks = checks_on("mock", [check], f"-XX:Choice={choice}={value}")
        assert checks[check]["observed"].startswith(start)
        assert not deviations(checks)
