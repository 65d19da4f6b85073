"""Whatever the user can mend exits with 2 and says where; it is never a verdict on the VM."""

from pathlib import Path

import pytest
from toy import LOCALS, PLATFORM, RULES, gate, write

from jvmti_gate.reports import terminal


def assert_refused(done, *texts):
    assert done.status == 2, done.output
    assert all(text in done.output for text in texts), done.output
    assert not Path("gate-out/results.json").exists()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["-k", "Locls"], "did you mean 'Locals'?"),
        (["-k", "States or Locls"], "did you mean 'Locals'?"),
        (["-k", "not (Locls)"], "did you mean 'Locals'?"),
        (["-k", "States or Locls", "--only", "States"], "did you mean 'Locals'?"),
        (["-k", "States or toy/Locls"], "did you mean 'toy/Locals'?"),
        (["-k", "Locals and States"], "nothing is selected by -k Locals and States"),
        (["-k", "Locals States"], "malformed -k expression"),
        (["-k", "Locals or (States"], "malformed -k expression"),
        (["-k", "Locals or ()"], "malformed -k expression"),
        (["-k", "Locals and"], "malformed -k expression"),
        (["--function", "GetLocalIt"], "did you mean 'GetLocalInt'?"),
        (["--function", "GetTag"], "nothing is selected by --function GetTag"),
        (["--only", "Locals/platfrom"], "did you mean 'platform'?"),
        (["--shard", "3/3"], "shard 3/3 is empty"),
        (["--shard", "0/2"], "is not I/N"),
        (["-n", "many"], "neither a number of workers nor auto"),
        (["--timeout-scale", "0"], "is not a number above 0"),
        (["--stict"], "did you mean '--strict'?"),
        (["Locals"], "a case -k or --only"),
        (["--repeat", "2"], "needs --baseline"),
        (["--update-baseline"], "needs --baseline"),
        (["--baseline", "nowhere.toml"], "unknown baseline 'nowhere.toml'"),
        (["--baseline", "data"], "Is a directory"),
        (["--suite", "nowhere"], "is no suite folder"),
        (["--out", "data/expected/rules/toy.toml"], "cannot write to"),
        (["--vm-arg", "-XX:+Nonsense"], "Unrecognized VM option 'Nonsense'"),
        (["--vm-wrapper", "./nowhere"], "cannot start"),
    ],
)
def test_wrong_usage(toy, words, message):
    assert_refused(toy.run({}, *words), message)


def test_a_mistyped_command_gets_the_nearest():
    assert "did you mean 'explain'?" in gate("explian").output


def test_no_command_gets_the_list_of_them(folder):
    assert_refused(gate(), "explain", "explore")


def test_a_bug_in_the_driver_is_no_verdict(toy, monkeypatch):
    monkeypatch.setattr(terminal, "findings", None)
    assert_refused(toy.run({}, "--out", "other"), "TypeError", "this is a bug in jvmti-gate")


def test_a_path_that_is_no_vm(toy):
    assert_refused(gate("run", "--vm", "no/such/jdk"), "no/such/jdk: no such file or folder")
    assert_refused(gate("run", "--vm", "mokc"), "did you mean 'mock'?")
    assert_refused(gate("run", "--vm", toy.data), "it has no bin/java")
    script = write(toy.root / "script", "#!/bin/sh\necho hello\n")
    assert_refused(gate("run", "--vm", script), "Permission denied")
    script.chmod(0o755)
    assert_refused(gate("run", "--vm", script), "is no Java VM", "hello")


def test_a_missing_path_is_not_taken_for_a_shipped_name(toy):
    write(toy.data / "mockvm/lib/profiles/hotspot-21.flags", "")
    write(toy.data / "expected/baselines/hotspot-21.toml", "format = 1\n")
    assert_refused(toy.run({}, "--baseline", "hotspot21"), "did you mean 'hotspot-21'?")
    assert_refused(toy.run({}, "--baseline", "ci/hotspot-21.toml"), "baseline 'ci/hotspot-21.toml'\n")
    assert_refused(gate("run", "--vm", "jdks/hotspot-21"), "jdks/hotspot-21: no such file or folder\n")


def test_the_mock_and_its_profiles(toy):
    assert_refused(gate("run"), "the mock VM is not built")
    write(toy.data / "mockvm/bin/java", "")
    write(toy.data / "mockvm/lib/profiles/hotspot-21.flags", "")
    assert_refused(gate("run", "--vm", "mock:hotspot21"), "did you mean 'hotspot-21'?")


@pytest.mark.parametrize("workers", [1, 2])
def test_a_vm_that_cannot_load_the_agent(toy, workers):
    done = gate("run", "--vm", toy.scripted_vm({"Locals": []}), "-n", workers)
    assert_refused(done, "does not start States", "Could not find agent library")


def test_a_case_that_is_not_built(toy):
    (toy.data / "suite/agents/libStates.so").unlink()
    assert_refused(toy.run(), "States is not built")


@pytest.mark.parametrize(
    ("content", "line", "message"),
    [
        ("", 1, "must begin with 'format = 2'"),
        ("format = '1'", 1, "'format' must be a whole number"),
        ("\nformat = 3", 2, "format 3 is not supported; this release reads 1 and 2, so upgrade"),
        ("format = 2\n[findings.a]\nnature = 'defekt'", 3, "did you mean 'defect'?"),
        ("format = 1\n\n[findings.a\n", 3, "malformed TOML"),
        ("format = 1\n<<<<<<< HEAD\n", 2, "malformed TOML"),
        ("format = 1\nvm =\xa0''\n", 2, r"vm =\xa0"),
        ("format = 1\n# caf\udce9\n", 2, "not UTF-8"),
        ("format = 1\n[findings.a]\nreasn = ''", 3, "did you mean 'reason'?"),
        ("format = 1\n[findings.a]\nlink = 7", 3, "'link' must be a string"),
        ("format = 1\n[findings.a.violaton]", 2, "did you mean 'violation'?"),
        ("format = 1\n[findings.a.violation]\n'Locals/{platform' = ''", 3, "never closed"),
        (
            "format = 1\n[findings.a.violation]\n'Locals/platform/' = ''",
            3,
            "only an entry under blocked or unsupported",
        ),
        (f"format = 1\n[findings.a.violation]\n'{PLATFORM}' = 8", 3, "must be a string"),
        (f"format = 1\n[findings.a.flaky]\n'{PLATFORM}' = ['8']", 3, "starts with its verdict"),
        (
            f"format = 1\n[findings.a.crash]\n'{PLATFORM}' = ''\n[findings.b.blocked]\n'Locals/' = ''",
            5,
            "under 'a'",
        ),
    ],
)
def test_a_bad_baseline(toy, content, line, message):
    Path("known.toml").write_bytes(content.encode(errors="surrogateescape"))
    assert_refused(toy.run({}, "--baseline", "known.toml"), f"known.toml:{line}: ", message)


def test_a_malformed_baseline_is_not_overwritten(toy):
    path = write(Path("known.toml"), "format = 1\n[findings.a]\nreason = 'half")
    assert_refused(toy.run({}, "--baseline", path, "--update-baseline"), "malformed TOML")
    assert path.read_text().endswith("'half")


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("summary", "sumary", 4, "did you mean 'summary'?"),
        ('summary = "Reads of locals."', "timeout = -1", 4, "above 0"),
        ("[reads-value]", "[read-value]", 6, "did you mean 'reads-value'?"),
        ("{platform,virtual}", "{$kinds}", 7, "unknown set 'kinds'"),
        ("{platform,virtual}", "{platform,}", 7, "empty segment"),
        ('"7"', "[]", 7, "permits nothing"),
        ('"7"', "7", 7, "must be a string"),
        ("bad-slot/GetLocalInt", "bad-slot", 8, "names no function"),
        ("bad-slot", "virtual", 8, "already stands under 'reads-value'"),
    ],
)
def test_a_bad_expected_file(toy, old, new, line, message):
    toy.add_case("Locals", LOCALS.replace(old, new))
    assert_refused(toy.run(), f"Locals.toml:{line}: ", message)


@pytest.mark.parametrize(
    ("name", "content", "line", "message"),
    [
        ("rules/toy", RULES.replace('"convention"', '"conventional"'), 21, "did you mean 'convention'?"),
        ("rules/toy", RULES.replace('"21-"', '"21+"'), 16, "versions must be like"),
        ("rules/twin", RULES, 3, "also defined in"),
        ("unprovoked/toy", "format = 1\n[GetLocalIt]", 2, "did you mean 'GetLocalInt'?"),
        (
            "unprovoked/toy",
            "format = 1\n[GetLocalInt]\nINVALID_SLOTS = ''",
            3,
            "did you mean 'INVALID_SLOT'?",
        ),
        ("coverage", "format = 1\nevents = ['VMInnit']", 2, "did you mean 'VMInit'?"),
    ],
)
def test_another_bad_file_of_the_suite(toy, name, content, line, message):
    write(toy.expected / f"{name}.toml", content)
    assert_refused(toy.run(), f"{name}.toml:{line}: ", message)


@pytest.mark.parametrize("name", ["reading.toml", "toy/deeper/Lost.toml", "rules/deeper/ours.toml"])
def test_a_file_that_would_never_be_read(toy, name):
    write(toy.expected / name, "format = 1")
    assert_refused(toy.run(), f"{name}: no file is read from here")


def test_hidden_files_are_not_read(toy):
    for name in ("._sets.toml", "rules/._toy.toml", "toy/.#Locals.toml", ".history/toy/Locals.toml"):
        write(toy.expected / name, "\0")
    assert toy.run().status == 0


def test_an_expected_file_saved_on_windows_reads_as_a_clean_one(toy):
    (toy.expected / "toy/Locals.toml").write_bytes(LOCALS.replace("\n", "\r\n").encode("utf-8-sig"))
    assert toy.run({}, "--strict").status == 0


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"verdict": "pass"}', '"verdict": ', "results.json:2: malformed JSON"),
        ('"format": 1', '"format": 2', "format 2 is not supported"),
        ('"format": 1', '"other": 1', "no results of jvmti-gate"),
        ('"observed": "7"', '"observed": 7', "got `int` - at `$.runs[0].checks[1].observed`"),
        ('"case": "Locals", ', "", "field `case` - at `$.runs[0].checks[0]`"),
        ('"verdict": "pass"', '"verdict": "ok"', "unknown verdict 'ok'"),
        ('"rule": "reads-value"', '"rule": "other"', "not among the rules"),
    ],
)
def test_bad_results(toy, old, new, message):
    toy.run({}, "--out", "damaged")
    path = Path("damaged/results.json")
    path.write_text(path.read_text().replace(old, new, 1))
    for command in (["merge", path], ["diff", path, path], ["coverage", path]):
        assert_refused(gate(*command), message)
