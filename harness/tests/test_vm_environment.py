"""What reaches the VM from outside the command line, and paths that a JVM cannot take."""

import shlex
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest
from toy import DRIVER, PLATFORM, gate, spawn, write

from jvmti_gate.running.vm import OPTION_VARIABLES

OPTIONS = "-Xint -Dname='<a b>'"


def vm_that_tells(toy, variable):
    """Its answer to one check is the variable's value."""
    return toy.vm({PLATFORM: None}, Locals=[["variable", "platform/GetLocalInt", variable]])


@pytest.mark.parametrize("variable", OPTION_VARIABLES)
def test_options_from_the_environment_are_in_every_report(toy, monkeypatch, variable):
    monkeypatch.setenv(variable, OPTIONS)
    done = gate("run", "--vm", vm_that_tells(toy, variable))
    assert done.run["vm"]["environment"] == {variable: OPTIONS}
    assert done.checks[PLATFORM]["observed"] == OPTIONS
    assert f"The VM took options from the environment: {variable}={shlex.quote(OPTIONS)}" in done.output
    _, shown = ElementTree.parse("gate-out/junit.xml").iter("property")
    assert shown.attrib == {"name": variable, "value": OPTIONS}
    assert f"{variable}=&#39;-Xint -Dname=" in Path("gate-out/report.html").read_text()


def test_the_rerun_command_sets_them_again(toy, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("JAVA_TOOL_OPTIONS", OPTIONS)
        rerun = gate("run", "--vm", vm_that_tells(toy, "JAVA_TOOL_OPTIONS")).checks[PLATFORM]["rerun"]
    assert f"observed  {OPTIONS}" in spawn("sh", "-c", rerun).output


def test_a_worker_does_not_add_options_of_its_own(toy):
    done = gate("run", "--vm", vm_that_tells(toy, "_JAVA_OPTIONS"), "--tx", "popen//env:_JAVA_OPTIONS=-Xint")
    assert (done.checks[PLATFORM]["observed"], done.run["vm"]["environment"]) == ("unset", {})


def test_shards_with_other_options_are_not_one_run(toy, monkeypatch):
    toy.run({}, "--shard", "1/2", "--out", "1")
    monkeypatch.setenv("JDK_JAVA_OPTIONS", "-Xint")
    toy.run({}, "--shard", "2/2", "--out", "2")
    assert gate("merge", "1", "2").status == 2
    assert "B ran with JDK_JAVA_OPTIONS=-Xint" in gate("diff", "1", "2").output


@pytest.mark.parametrize("sign", ":=")
def test_a_suite_at_a_path_that_a_jvm_cannot_take_is_refused(toy, monkeypatch, sign):
    moved = shutil.copytree(toy.data, toy.root / f"job{sign}1")
    monkeypatch.setenv("JVMTI_GATE_DATA", str(moved))
    done = toy.run()
    assert (done.status, f"its path has a '{sign}'" in done.output) == (2, True)
    Path("link").symlink_to(moved)
    monkeypatch.setenv("JVMTI_GATE_DATA", "link")
    assert toy.run().status == 0


def test_a_vm_that_finds_no_main_class_gets_no_verdict(toy):
    done = toy.run(Locals=[["print", "Error: Could not find or load main class Locals"], ["exit", 1]])
    assert (done.status, "does not find the classes of Locals" in done.output) == (2, True)


@pytest.mark.parametrize("is_real", [False, True], ids=["mock", "JDK"])
def test_a_colon_in_any_other_path_works(folder, jdk, monkeypatch, is_real):
    (folder / "a:b").mkdir()
    monkeypatch.setenv("TMPDIR", str(folder / "a:b"))
    profile = write(folder / "a:b/profile.toml", "format = 1")
    words = [
        "--vm",
        jdk if is_real else f"mock:{profile}",
        "-k",
        "LoaderSearch",
        "--mode=plain",
        "--out",
        "a:b/out",
    ]
    done = spawn(*DRIVER, "run", *words, "--baseline", "a:b/known.toml", "--update-baseline")
    assert (done.status, "findings" in Path("a:b/known.toml").read_text()) == (0, False), done.output
