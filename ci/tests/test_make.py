"""The build's promises, on a toy suite in a folder with an awkward name."""

import ctypes
import os
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parents[2]
TOY_SUITE = {
    "agents/support/answer.h": "#define ANSWER 42\n",
    "agents/support/entry.c": "#include <jni.h>\nJNIEXPORT int unreferenced(void) { return 7; }\n",
    "agents/hunt/executor.c": "int executor;\n",
    "agents/toy/One.c": '#include "support/answer.h"\nint answer(void) { return ANSWER; }\n',
    "cases/toy/One.java": "public class One {}\n",
}
AGENT = "build/suite/agents/libOne.so"
# What make and the set-up scripts run. No JDK or conda tool is among them.
BASIC_TOOLS = "make nproc find sed sort readlink mkdir flock rm cat ln"


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)


@pytest.fixture
def root(tmp_path):
    folder = tmp_path / "Zoë's checkout"
    shutil.copytree(CHECKOUT / "ci", folder / "ci")
    shutil.copytree(CHECKOUT / "recipe", folder / "recipe")
    shutil.copy(CHECKOUT / "Makefile", folder)
    write(folder, TOY_SUITE)
    return folder


def make(root, *arguments, status=0, **variables):
    environment = {name: os.environ[name] for name in ["PATH", "JAVA_HOME"] if name in os.environ} | variables
    done = subprocess.run(
        ["make", *arguments], cwd=root, env=environment, capture_output=True, text=True, check=False
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


def test_an_agent_exports_the_entry_points_of_the_support_library(root):
    make(root, AGENT)
    assert ctypes.CDLL(str(root / AGENT)).unreferenced() == 7


def test_only_a_change_of_header_or_flags_rebuilds(root):
    make(root, AGENT)
    assert make(root, AGENT) == ""
    write(root, {"agents/support/answer.h": "#define ANSWER 43\n"})
    after_header = make(root, AGENT)
    assert "One.c" in after_header
    assert "entry.c" not in after_header
    assert "entry.c" in make(root, AGENT, "CFLAGS=-O0")


def test_a_renamed_or_deleted_source_leaves_nothing(root):
    make(root, "suite")
    (root / "agents/toy/One.c").rename(root / "agents/toy/Two.c")
    (root / "cases/toy/One.java").unlink()
    make(root, "suite")
    assert list(root.glob("build/**/*One*")) == []
    (root / "agents/support/entry.c").unlink()
    make(root, "suite")
    assert b"unreferenced" not in (root / "build/suite/agents/libTwo.so").read_bytes()


def test_another_version_of_a_class_is_compiled_apart(root):
    write(root, {"cases/toy/One.versions/grown/One.java": "public class One { int added; }\n"})
    make(root, "suite")
    for flavour in ["debug", "plain"]:
        classes = root / "build/suite/classes" / flavour
        original = (classes / "One.class").read_bytes()
        assert b"added" not in original
        assert (b"LocalVariableTable" in original) == (flavour == "debug")
        grown = (classes / "versions/One/grown/One.class").read_bytes()
        assert b"added" in grown
        assert zipfile.Path(classes / "versions/One/grown.jar", "One.class").read_bytes() == grown


def test_two_agents_of_one_name_are_refused(root):
    write(root, {"agents/other/One.c": "int other;\n"})
    assert "agents/other/One.c agents/toy/One.c" in make(root, AGENT, status=2)


def stand_in_jdk(home, version):
    write(home, {"release": f'JAVA_VERSION="{version}"\n', "include/jvmti.h": "", "bin/javac": ""})
    (home / "bin/javac").chmod(0o755)
    return home


@pytest.fixture
def only_java_17(tmp_path):
    """The environment of a machine whose one JDK is too old, and which has no conda tool."""
    home = stand_in_jdk(tmp_path / "jdks/old", "17.0.15")
    for name in BASIC_TOOLS.split():
        (home / "bin" / name).symlink_to(shutil.which(name))
    return {"PATH": str(home / "bin"), "JAVA_HOME": str(home), "JDK_FOLDERS": str(home.parent)}


def test_an_old_jdk_gives_way_to_the_newest_in_the_usual_folders(root, tmp_path, only_java_17):
    stand_in_jdk(tmp_path / "jdks/z", "21.0.9")
    newest = stand_in_jdk(tmp_path / "jdks/a jdk", "21.0.10")
    make(root, "build/state/jdk.id", **only_java_17)
    assert (root / "build/state/jdk").resolve() == newest.resolve()


def test_without_a_jdk_or_conda_one_message_says_what_to_install(root, only_java_17):
    lines = make(root, "suite", status=2, **only_java_17).splitlines()
    # Make adds a line of its own, and a second one if another job happens to be running.
    [message] = [line for line in lines if not line.startswith("make: ***")]
    assert "JDK 21 or later" in message
    assert "micromamba" in message
