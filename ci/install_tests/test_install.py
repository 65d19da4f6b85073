"""Both ways of installing, used as a vendor would. `make test-install` builds the wheel and runs these."""

import json
import os
import subprocess
import sys
import venv
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parents[2]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=900, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def the_wheel():
    (wheel,) = (CHECKOUT / "dist").glob(f"jvmti_gate-*-py3-none-manylinux2014_{os.uname().machine}.*.whl")
    return wheel


def installed(source, parent):
    """A new virtual environment with the package in it."""
    folder = parent / "the vendor's café"
    venv.create(folder)
    run(sys.executable, "-m", "pip", "--python", folder / "bin/python", "install", "--no-cache-dir", source)
    return folder


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    return installed(the_wheel(), tmp_path_factory.mktemp("wheel"))


@pytest.fixture
def data(prefix):
    (folder,) = prefix.glob("lib/*/site-packages/jvmti_gate/data")
    return folder


def gate(prefix, folder, *options):
    """The checks of a run in the folder, with no compiler or other tool on PATH."""
    command = [prefix / "bin/jvmti-gate", "run", "--out", "out", *options]
    run(*command, cwd=folder, env={"PATH": str(prefix / "bin")})
    (result,) = json.loads((folder / "out/results.json").read_text())["runs"]
    return result["checks"]


def test_the_wheel_keeps_the_promise_of_its_tag():
    audit = json.loads(run(sys.executable, "-m", "auditwheel", "show", "--json", the_wheel()))
    assert audit["overall_tag"] == f"manylinux_2_17_{os.uname().machine}"


def test_the_last_commit_can_be_installed_by_its_git_url(tmp_path, data):
    prefix = installed(f"git+{CHECKOUT.as_uri()}", tmp_path)
    (built_here,) = prefix.glob("lib/*/site-packages/jvmti_gate/data")
    assert {it.relative_to(built_here) for it in built_here.rglob("*.so")} == {
        it.relative_to(data) for it in data.rglob("*.so")
    }
    assert "pass" in {check["verdict"] for check in gate(prefix, tmp_path, "--strict", "-k", "GetLocalVars")}
    test_no_library_comes_from_the_checkout(built_here)


def test_every_case_passes_on_the_packaged_mock(prefix, tmp_path):
    checks = gate(prefix, tmp_path, "--strict", "--mode", "plain")
    agents = {
        path.stem
        for path in CHECKOUT.glob("agents/*/*.c")
        if path.parent.name not in ("support", "hunt", "validator")
    }
    assert {check["case"] for check in checks} == agents
    assert (tmp_path / "out/report.html").is_file()
    assert "no difference" in run(prefix / "bin/jvmti-gate", "diff", "out", "out", cwd=tmp_path)


def test_a_real_jdk_can_be_gated(prefix, tmp_path):
    checks = gate(prefix, tmp_path, "--vm", os.environ["JAVA_HOME"], "-k", "GetLocalVars")
    assert "pass" in {check["verdict"] for check in checks}


def test_what_a_team_needs_for_its_own_cases_is_there(data):
    for folder in ["agents/support", "cases/support"]:
        assert {p.name for p in (data / folder).iterdir()} == {p.name for p in (CHECKOUT / folder).iterdir()}


def test_a_team_can_build_and_run_a_case_of_its_own(prefix, tmp_path):
    for name in ["agents/frames/Ours.c", "cases/frames/Ours.java", "expected/frames/Ours.toml"]:
        model = (CHECKOUT / name.replace("Ours", "GetLocalVars")).read_text()
        (tmp_path / "ours" / name).parent.mkdir(parents=True)
        (tmp_path / "ours" / name).write_text(model.replace("GetLocalVars", "Ours"))
    run(prefix / "bin/jvmti-gate", "build", "ours", cwd=tmp_path)
    checks = gate(prefix, tmp_path, "--suite", "ours", "--only", "Ours", "--strict")
    assert {(check["case"], check["verdict"]) for check in checks} == {("Ours", "pass")}


def test_a_report_can_be_reproduced_explored_and_exported(prefix, tmp_path):
    command, bare = prefix / "bin/jvmti-gate", {"cwd": tmp_path, "env": {"PATH": str(prefix / "bin")}}
    assert "22 checks, 11 wrong" in run(command, "repro", "get-local-vars", "--export", "made", **bare)
    assert "10 runs" in run(command, "explore", "SuspendResumeAll", "--seeds", "10", **bare)
    assert "22 right, 0 wrong" in run("sh", "made/run.sh", os.environ["JAVA_HOME"], cwd=tmp_path)


def test_a_hunt_needs_no_compiler_and_its_scenarios_can_be_exported(prefix, tmp_path):
    command, bare = prefix / "bin/jvmti-gate", {"cwd": tmp_path, "env": {"PATH": str(prefix / "bin")}}
    assert "no finding" in run(command, "hunt", "--seed", "1", "--time", "10", **bare)
    (tmp_path / "mine.scenario").write_text("format 1\nthread t1 virtual yield\nagent:\nGetFrameCount t1\n")
    assert "did nothing wrong" in run(
        command, "repro", "mine.scenario", "--repeat=1", "--export=made", **bare
    )
    assert "It passed" in run("sh", "made/run.sh", os.environ["JAVA_HOME"], cwd=tmp_path)


def test_an_agent_can_be_validated(prefix, tmp_path):
    java = Path(os.environ["JAVA_HOME"], "bin/java")
    agent = "-agentlib:jdwp=transport=dt_socket,server=y,suspend=n,address=127.0.0.1:0"
    (tmp_path / "known.toml").write_text('format = 1\n[suppress.tags]\nkind = "weak-reference"\n')
    command = ["validate", "--suppressions=known.toml", "--", java, agent, "-version"]
    run(prefix / "bin/jvmti-gate", *command, cwd=tmp_path)
    [library] = json.loads((tmp_path / "validate-out/findings.json").read_text())["libraries"]
    assert library.endswith("/libjdwp.so")


def test_no_library_comes_from_the_checkout(data):
    libraries = run("ldd", data / "mockvm/bin/java", *data.rglob("*.so"))
    assert str(data / "mockvm") in libraries
    assert str(CHECKOUT) not in libraries
    assert "not found" not in libraries


def test_the_mock_finds_its_own_libjvm_and_exports_no_library_that_it_holds(data):
    decoy = {"LD_LIBRARY_PATH": os.environ["JAVA_HOME"] + "/lib/server"}
    assert str(data / "mockvm") in run("ldd", data / "mockvm/bin/java", env=os.environ | decoy)
    exported = run("nm", "--dynamic", "--defined-only", "-j", data / "mockvm/lib/server/libjvm.so").split()
    others = {name for name in exported if not name.startswith(("JNI_", "JVM_", "pthread_", "SUNW"))}
    assert others == {"clock_nanosleep", "nanosleep", "sched_yield", "sleep", "usleep"}
