"""A damaged transcript gives verdicts and readable reports, and never a traceback or a false pass.

FUZZ_SEEDS=FIRST:COUNT gives a longer run.
"""

import os
import random
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest
from toy import CONFORMING, gate, read_results

from jvmti_gate.running import process, transcript
from jvmti_gate.running.transcript import Transcript

FIRST, COUNT = map(int, os.environ.get("FUZZ_SEEDS", "0:200").split(":"))
ANSWERS = {
    name.partition("/")[2]: answer for name, answer in CONFORMING.items() if name.startswith("Locals/")
}
RECORDS = [
    "transcript\t1\t25",
    *(
        f"{kind}\t{name}\t{answer}" if kind == "result" else f"{kind}\t{name}"
        for name, answer in ANSWERS.items()
        for kind in ("begin", "result")
    ),
    "scope\tother",
    "blocked\tother/a\twhy",
    "unsupported\tother/b\twhy",
    "end",
]
WHOLE = "".join(f"{record}\n" for record in RECORDS).encode()
PIECES = [
    b"\t",
    b"\n",
    b"\r",
    b"\0",
    b"\x1b[2J",
    b"\xff",
    b"\xed\xa0\x80",
    b"\xef\xbf\xbf",
    b"/",
    b"../",
    b"</script>",
    b"]]>",
    b"9" * 5000,
]


def damaged(seed):
    chance = random.Random(seed)
    content = bytearray(WHOLE)
    for _ in range(chance.randint(1, 4)):
        place = chance.randrange(len(content) + 1)
        lines = bytes(content).splitlines(keepends=True) or [b""]
        match chance.randrange(6):
            case 0:
                del content[place:]
            case 1:
                del content[place : place + chance.randint(1, 30)]
            case 2:
                content[place : place + 1] = chance.randbytes(1)
            case 3:
                lines.insert(chance.randint(1, len(lines)), chance.choice(lines))
                content[:] = b"".join(lines)
            case _:
                content[place:place] = chance.choice(PIECES)
    return bytes(content)


def holds(content, name, answer):
    return f"\nresult\t{name}\t{answer}\n".encode() in content + b"\n"


def test_reader_takes_only_results_that_are_there():
    kept = 0
    for seed in range(FIRST, FIRST + 25 * COUNT):
        content = damaged(seed)
        results = Transcript.parse(content).results
        assert all(holds(content, name, answer) for name, answer in ANSWERS.items() & results.items()), seed
        kept += results == ANSWERS
    assert 0 < kept < 25 * COUNT


def test_every_cut_transcript_is_unfinished():
    for length in range(len(WHOLE)):
        cut = Transcript.parse(WHOLE[:length])
        assert not cut.ended
        assert cut.results.items() <= ANSWERS.items()
    assert Transcript.parse(WHOLE).ended


@pytest.fixture
def run_on(toy, monkeypatch):
    """Runs the driver with a VM that leaves this transcript, and takes no process to do it."""
    vm = toy.vm()

    def run(content):
        @contextmanager
        def leave_transcript(command, directory, *_, **__):
            if "-version" not in command:
                (directory / transcript.FILE_NAME).write_bytes(content)
            yield SimpleNamespace(
                wait=lambda limit, *_: process.Exit(0, "", 'openjdk version "25.0.1"', limit)
            )

        monkeypatch.setattr(process, "running", leave_transcript)
        return gate("run", "--vm", vm, "-k", "Locals", "-n", 1)

    return run


def test_a_transcript_of_a_newer_format_is_refused(run_on):
    done = run_on(WHOLE.replace(b"transcript\t1", b"transcript\t2"))
    assert done.status == 2
    assert "Locals: format 2 is not supported; this release reads 1, so upgrade jvmti-gate" in done.output


def test_driver_judges_and_reports_any_transcript(run_on):
    assert run_on(WHOLE).status == 0
    statuses = set()
    for seed in range(FIRST, FIRST + COUNT // 4):
        content = damaged(seed)
        done = run_on(content)
        statuses.add(done.status)
        assert "\x1b" not in done.output, seed
        if done.status == 2:
            assert "began no transcript" in done.output or "is not supported" in done.output, seed
            continue
        for check in read_results()["runs"][0]["checks"]:
            name = check["id"].partition("/")[2]
            assert check["verdict"] != "pass" or holds(content, name, ANSWERS[name]), seed
        ElementTree.parse("gate-out/junit.xml")
        page = Path("gate-out/report.html").read_text(encoding="utf-8")
        assert page.count("</script>") == page.count("<script"), seed
    assert {1, 2} <= statuses
