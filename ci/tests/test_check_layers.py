"""The layering check refuses each kind of wrong include, and only those."""

import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[1] / "check_layers.py"
FOLDERS = ["mockvm/jni", "mockvm/sched", "mockvm/classfile", "mockvm/util", "agents/support", "agents/heap"]


def check(root, source, include):
    files = {f"{folder}/x.h": "" for folder in FOLDERS} | {source: f"// first line\n#include {include}\n"}
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return subprocess.run([sys.executable, SCRIPT], cwd=root, capture_output=True, text=True, check=False)


@pytest.mark.parametrize(
    ("source", "include"),
    [
        ("mockvm/jvmti/a.c", '"jni/x.h"'),
        ("mockvm/jni/deep/a.c", '"jni/x.h"'),
        ("mockvm/sched/a.c", '"util/x.h"'),
        ("mockvm/util/a.c", "<jni.h>"),
        ("mockvm/tests/unit/a_test.c", '"jni/x.h"'),
        ("agents/heap/A.c", '"x.h"'),
        ("agents/heap/A.c", '"support/x.h"'),
    ],
)
def test_an_include_that_points_down_passes(tmp_path, source, include):
    done = check(tmp_path, source, include)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    ("source", "include"),
    [
        ("mockvm/runtime/a.c", '"jni/x.h"'),
        ("mockvm/util/a.h", '"../jni/x.h"'),
        ("mockvm/util/a.def", "<sched/x.h>"),
        ("mockvm/sched/a.c", '"classfile/x.h"'),
        ("mockvm/jni/a.c", '"support/x.h"'),
        ("mockvm/tests/agents/a.c", '"../../util/x.h"'),
        ("agents/heap/A.c", '"../../mockvm/util/x.h"'),
        ("agents/heap/A.c", '"util/x.h"'),
        ("agents/support/a.c", '"heap/x.h"'),
    ],
)
def test_an_include_that_points_up_or_across_fails(tmp_path, source, include):
    done = check(tmp_path, source, include)
    assert done.returncode == 1
    assert done.stderr.startswith(f"{source}:2: ")


def test_a_folder_in_no_row_fails(tmp_path):
    done = check(tmp_path, "mockvm/misc/a.c", "<stdio.h>")
    assert done.returncode == 1
    assert "mockvm/misc/ is in no row" in done.stderr
