"""--out never shows a result that is not the last run's, and never loses a file of the user's."""

import subprocess
import sys
from pathlib import Path

import pytest
from toy import DRIVER, PLATFORM, gate, read_results, spawn, wait_until, write

OUT = Path("gate-out")


def published(out=OUT):
    """What a CI job finds, also one that searches the hidden folders."""
    return {path.name for path in out.rglob("*") if path.suffix in (".xml", ".json", ".html")}


@pytest.mark.parametrize(
    "words",
    [
        ["-k", "Locls"],
        ["--stict"],
        ["--timeout-scale", "0"],
        ["-n", "2", "--tx", "popen"],
        ["--vm", "nowhere"],
        ["--baseline", "nowhere.toml"],
    ],
)
@pytest.mark.parametrize("out", [[], ["--out", "other"], ["--out=other"]])
def test_a_run_with_no_verdict_leaves_no_earlier_result_to_publish(toy, words, out):
    folder = Path("other" if out else OUT)
    assert toy.run({}, *out).status == 0
    assert published(folder) == {"junit.xml", "results.json", "launch-times.json", "report.html"}
    assert toy.run({}, *words, *out).status == 2
    assert not published(folder)


@pytest.mark.parametrize("words", [["rnu"], ["--vm", "mock", "run"], ["--out", OUT, "run"], ["marge", "a"]])
def test_nor_does_a_command_that_is_mistyped_or_misplaced(toy, words):
    toy.run()
    assert (gate("explian", "Locals").status, len(published())) == (2, 4)
    assert (gate(*words).status, published()) == (2, set())


@pytest.mark.parametrize("words", [["-k", "Locls"], ["--no-such-flag"]])
def test_nor_does_plain_pytest(toy, words):
    toy.run()
    assert spawn(sys.executable, "-m", "pytest", "--vm", toy.vm(), *words).status in (2, 4)
    assert not published()


@pytest.mark.parametrize("words", [["nowhere"], ["a", "--verbos"]])
def test_nor_does_merge(toy, words):
    toy.run({}, "--out", "a")
    toy.run()
    assert (gate("merge", *words).status, published()) == (2, set())


@pytest.mark.parametrize("words", [["nowhere"], ["--verbos"]])
def test_a_merge_that_fails_keeps_the_results_that_it_was_to_read(toy, words):
    toy.run({PLATFORM: "CRASH"})
    assert (gate("merge", OUT, *words).status, published()) == (2, {"results.json", "launch-times.json"})
    assert gate("merge", OUT).status == 1
    assert list(OUT.glob("vm-logs/vm1/Locals/1/hs_err*"))


def test_a_merge_keeps_the_logs_of_a_copy_of_the_folders_results(toy):
    toy.run({PLATFORM: "CRASH"})
    assert gate("merge", write(OUT / "copy", (OUT / "results.json").read_text())).status == 1
    assert list(OUT.glob("vm-logs/vm1/Locals/1/hs_err*"))


def test_asking_for_help_leaves_the_results(toy):
    toy.run()
    assert gate("run", "--help").status == 0
    assert spawn(sys.executable, "-m", "pytest", "--vm", toy.vm(), "--collect-only").status == 0
    assert len(published()) == 4


def test_results_that_were_set_aside_can_be_had_back(toy):
    toy.run({PLATFORM: "CRASH"})
    earlier = read_results()
    assert [toy.run({}, "-k", "Locls").status for _ in range(2)] == [2, 2]
    assert gate("merge", OUT / ".jvmti-gate/previous/results.json.old").status == 1
    assert read_results() == earlier
    assert list(OUT.glob("vm-logs/vm1/Locals/1/hs_err*"))
    assert not (OUT / ".jvmti-gate/previous").exists()


@pytest.mark.parametrize("command", ["run", "merge"])
def test_only_the_files_that_a_run_wrote_are_deleted(toy, command):
    toy.run({}, "--out", "clean")
    toy.run({PLATFORM: "CRASH"})
    names = (
        "notes.txt",
        "vm-logs/hs_err_pid1.log",
        "vm-logs/mine/output.txt",
        "vm-logs/vm1/Locals/1/notes.txt",
    )
    mine = {write(OUT / name, "mine") for name in names}
    (OUT / "vm-logs/empty").mkdir()
    assert (toy.run() if command == "run" else gate("merge", "clean")).status == 0
    assert {path for path in OUT.glob("[!.]*/**/*") if path.is_file()} | {OUT / "notes.txt"} == mine
    assert {path.read_text() for path in mine} == {"mine"}
    assert (OUT / "vm-logs/empty").is_dir()


def test_results_cannot_point_at_files_elsewhere(toy):
    toy.run({PLATFORM: "CRASH"})
    mine = write(Path("mine/output.txt"), "mine")
    results = OUT / "results.json"
    results.write_text(results.read_text().replace("vm-logs/vm1/Locals/1", "vm-logs/../../mine"))
    toy.run()
    assert mine.exists()


def test_a_second_run_cannot_share_the_folder(toy):
    vm = toy.vm(Locals=[["await", "go"]])
    with subprocess.Popen([*DRIVER, "run", "--vm", vm], stderr=subprocess.DEVNULL) as first:
        try:
            wait_until((vm / "go.awaited").exists)
            second = toy.run({PLATFORM: "8"})
        finally:
            (vm / "go").touch()
    assert (second.status, "give each run its own --out" in second.output) == (2, True)
    assert (first.returncode, read_results()["runs"][0]["gate"]["holds"]) == (0, True)
