"""Exports under jtreg itself, by the commands that their READMEs give."""

import os
import re
import shutil
from pathlib import Path

import pytest
from toy import gate, spawn, write

from jvmti_gate import layout

LIAR = layout.shipped().built / "tests/agents/libliar.so"
SCENARIO = "format 1\nmillis 1\nsetup:\ncheck tags\n"

pytestmark = pytest.mark.skipif(not shutil.which("jtreg"), reason="needs jtreg")


def under_jtreg(jdk, option=""):
    """Gives its status and the test's log."""
    commands = re.findall(r"^    ((?:cc|jtreg) .*)", Path("made/README.md").read_text(), re.M)
    script = "\n".join(["set -e", "cd made", *commands]).replace("\njtreg ", f"\njtreg -noreport {option} ")
    done = spawn("sh", "-c", script, env={"PATH": os.environ["PATH"], "JDK": str(jdk)})
    return done.status, done.output + "".join(log.read_text() for log in Path("made/JTwork").glob("*.jtr"))


@pytest.mark.parametrize(
    ("subject", "complaint"),
    [
        ("mine.scenario", "has lost its tag"),
        ("ObjectTags/platform/GetTag/replaced", "WRONG    platform/GetTag/replaced"),
    ],
)
def test_an_export_passes_on_a_right_vm_and_fails_on_a_wrong_one(
    jdk, tmp_path, monkeypatch, subject, complaint
):
    # Not the usual folder, since jtreg cannot work in one with a space in its name.
    monkeypatch.chdir(tmp_path)
    write(Path("mine.scenario"), SCENARIO)
    assert gate("repro", subject, "--vm", jdk, "--repeat", 1, "--export", "made").status == 0
    status, log = under_jtreg(jdk)
    assert (status, "test result: Passed" in log) == (0, True), log
    status, log = under_jtreg(jdk, f"-javaoption:-agentpath:{LIAR}=cut_tag")
    assert (status, complaint in log) == (2, True), log
