"""A place that cannot be written is a broken set-up: it gives a message, no verdict and no half a result."""

import itertools
import os
import resource
import subprocess
from pathlib import Path

import pytest
from toy import DRIVER, PLATFORM, gate, spawn

OUT = Path("gate-out")


def files():
    return {path: path.read_bytes() for path in OUT.rglob("*") if path.is_file()}


@pytest.fixture
def earlier(toy):
    """The files of an earlier run, with the logs of a crash."""
    assert toy.run({PLATFORM: "CRASH"}).status == 1
    return files()


def test_disk_that_fills_at_each_file_in_turn(toy, earlier, monkeypatch):
    sync = os.fsync
    for room in itertools.count():
        written = itertools.count()

        def fill(descriptor, room=room, written=written):
            if next(written) == room:
                raise OSError(28, "No space left on device")
            sync(descriptor)

        monkeypatch.setattr(os, "fsync", fill)
        done = toy.run({PLATFORM: "CRASH"}, version="25.0.2")
        if done.status != 2:
            break
        assert f"cannot write {OUT.absolute()}/" in done.output
        assert "No space left on device" in done.output
        assert files() == earlier
    assert room == len(earlier)
    assert files() != earlier


def test_write_that_stops_half_way(toy, earlier):
    half = len(earlier[OUT / "report.html"]) // 2
    done = spawn(
        *DRIVER,
        *("run", "--vm", toy.vm()),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (half, half)),
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
    )
    assert done.status == 2
    assert done.output.endswith(": File too large\n")
    assert files() == earlier


def test_folder_in_the_place_of_a_result(toy, earlier):
    (OUT / "report.html").unlink()
    (OUT / "report.html").mkdir()
    del earlier[OUT / "report.html"]
    done = toy.run()
    assert done.status == 2
    assert "gate-out/report.html: Is a directory" in done.output
    assert files() == earlier


def test_unwritable_folder_is_refused_before_the_run(toy):
    Path("file").touch()
    vm = toy.vm()
    done = gate("run", "--vm", vm, "--out", "file/out")
    assert done.status == 2
    assert "cannot write to" in done.output
    assert not list(vm.glob("*.history"))


@pytest.mark.usefixtures("toy")
def test_standard_output_on_a_full_disk():
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run(
            [*DRIVER, "list"], stdout=full, stderr=subprocess.PIPE, text=True, timeout=300, check=False
        )
    assert (done.returncode, done.stderr) == (
        2,
        "jvmti-gate: cannot write the output: No space left on device\n",
    )


@pytest.mark.usefixtures("folder")
def test_transcript_on_a_full_disk_is_no_crash_of_the_vm():
    room_for_one_block = """sh -c 'trap "" XFSZ; ulimit -f 1; exec "$@"' sh"""
    done = gate("run", "-k", "Breakpoints", "--vm-wrapper", room_for_one_block)
    assert done.status == 2
    assert "Breakpoints cannot write its transcript" in done.output
    assert not files()
