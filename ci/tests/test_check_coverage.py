"""The coverage floors can fail."""

import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[1] / "check_coverage.py"


@pytest.mark.parametrize(
    ("folder", "floor", "status", "shown"),
    [
        ("mockvm/", 75, 0, "75.0% of      4 lines"),
        ("mockvm/", 76, 1, "75.0% of      4 lines"),
        ("mockvm/jvmti/", 75, 1, "50.0% of      2 lines"),
        ("agents/", 0, 1, "0.0% of      0 lines"),
    ],
)
def test_a_folder_is_held_to_its_floor(tmp_path, folder, floor, status, shown):
    (tmp_path / "trace").write_text(
        f"SF:{tmp_path}/mockvm/jvmti/a.c\nDA:1,7\nDA:2,0\nend_of_record\n"
        f"SF:{tmp_path}/mockvm/jni/b.c\nDA:1,1\nDA:2,1,checksum\nend_of_record\n"
    )
    (tmp_path / "floors").write_text(f'[floors]\n"{folder}" = {floor}\n')
    command = [sys.executable, SCRIPT, "trace", "floors"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == status
    assert shown in done.stdout
