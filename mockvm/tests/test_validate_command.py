"""`jvmti-gate validate` around the validator: exit statuses, its files, suppressions, and use by hand."""

import json
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

from jvmti_gate import cli


@pytest.fixture(autouse=True)
def folder(tmp_path, build, monkeypatch):
    """The working directory. Its name has what paths and options tend to break on."""
    root = tmp_path / 'Zoë\'s "folder", 100%'
    root.mkdir()
    monkeypatch.chdir(root)
    monkeypatch.setenv("JVMTI_GATE_BUILD", str(build))
    monkeypatch.delenv("JAVA_TOOL_OPTIONS", raising=False)
    return root


@pytest.fixture
def program(mock_java, classes, agent_path):
    def command(mistake, *arguments, agent="call_mistakes"):
        return [
            mock_java,
            f"-agentpath:{agent_path(agent)}={mistake}",
            "-cp",
            classes,
            "Mistakes",
            *arguments,
        ]

    return command


@pytest.fixture
def validate(capfd):
    def run(*words):
        return cli.main(["validate", *map(str, words)]), capfd.readouterr().err

    return run


def written(name="findings.json"):
    return json.loads(Path("validate-out", name).read_text())


def test_a_finding_goes_to_the_terminal_and_both_files(validate, program):
    status, said = validate("--", *program("ask_unable"))
    [finding] = written()["findings"]
    assert (status, written()["format"]) == (1, 1)
    assert "missing-capability: GetOwnedMonitorInfo: it needs can_get_owned_monitor_info (2 times)" in said
    assert f"    at {finding['where']}\n" in said
    [run] = written("findings.sarif")["runs"]
    [result] = run["results"]
    place = result["locations"][0]["physicalLocation"]
    assert result["ruleId"] in {rule["id"] for rule in run["tool"]["driver"]["rules"]}
    assert place["artifactLocation"]["uri"].endswith("call_mistakes.c")
    assert place["region"]["startLine"] == finding["frames"][0]["line"]
    assert sorted(path.name for path in Path("validate-out").iterdir()) == ["findings.json", "findings.sarif"]


def test_no_verdict_has_its_cause(validate, program, mock_java):
    for command, cause in (
        ([mock_java, "-version"], "no agent was checked: the VM has started none"),
        (["true"], "no agent was checked: no VM has loaded the validator"),
        (["no-such-java"], "cannot start no-such-java"),
        (program("nearly", "3"), "the program exited with status 3"),
        ([], "give a command after --"),
    ):
        status, said = validate("--", *command)
        assert (status, cause in said) == (2, True), said


def test_the_last_findings_do_not_outlive_a_run_that_never_began(validate, program):
    assert validate("--", *program("nearly"))[0] == 0
    with pytest.raises(SystemExit):
        validate("--leaks=some", "--", *program("nearly"))
    assert not list(Path("validate-out").iterdir())


def test_the_findings_of_a_hunt_are_not_overwritten(validate, program):
    Path("findings.json").write_text(text := '{"format": 1, "findings": []}')
    status, said = validate("--out=.", "--", *program("nearly"))
    assert (status, "would be lost" in said, Path("findings.json").read_text()) == (2, True, text)


def test_suppressions_are_written_added_to_and_read(validate, program):
    file = Path("known.toml")
    assert validate("--write-suppressions", file, "--", *program("ask_unable"))[0] == 1
    file.write_text(first := f"# Ours.\n{file.read_text()}")
    flags = ("--suppressions", file, "--write-suppressions", file)
    assert validate(*flags, "--", *program("ask_unable"))[0] == 0
    assert (len(written()["suppressed"]), file.read_text()) == (1, first)
    status, said = validate(*flags, "--", *program("listen_unable"))
    assert (status, "known.toml:4: 'missing-capability-1' has suppressed nothing" in said) == (1, True)
    assert file.read_text().startswith(first)
    assert validate(*flags, "--", *program("listen_unable"))[0] == 0


@pytest.mark.parametrize(
    ("entry", "status"),
    [
        ('kind = "missing-*"', 0),
        ('kind = ["bad-utf8", "missing-capability"]\nframe = "Java_Mistakes_*"', 0),
        ('kind = "missing-capability"\nlibrary = "libother.so"', 1),
        ('kind = "missing-capability"\nfunction = "GetOwned"', 1),
    ],
)
def test_a_suppression_covers_only_what_it_names(validate, program, entry, status):
    Path("known.toml").write_bytes(
        f"\ufeffformat = 1\n[suppress.ours]\n{entry}\n".replace("\n", "\r\n").encode()
    )
    assert validate("--suppressions=known.toml", "--", *program("ask_unable"))[0] == status


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("format = 1\n[suppress.a\n", "known.toml:2: malformed TOML"),
        ("format = 2", "upgrade jvmti-gate"),
        ('format = 1\n[suppress.a]\nlibrary = "x"', "needs a 'kind'"),
        ('format = 1\n[suppress.a]\nkind = "memory_leak"', "did you mean 'memory-leak'"),
        ('format = 1\n[suppress.a]\nkind = "*"\nframes = "x"', "known.toml:4: unknown key 'frames'"),
    ],
)
@pytest.mark.parametrize("flag", ["--suppressions", "--write-suppressions"])
def test_a_malformed_file_is_refused_before_the_run(validate, flag, text, cause):
    Path("known.toml").write_text(text)
    status, said = validate(flag, "known.toml", "--", "touch", "ran")
    assert (status, cause in said, Path("ran").exists()) == (2, True, False), said
    assert Path("known.toml").read_text() == text


def test_a_stripped_library_gets_no_wrong_name(validate, program, agent_path, tmp_path):
    stripped = shutil.copy(agent_path("call_mistakes"), tmp_path)
    subprocess.run(["strip", stripped], check=True)
    java, _, *rest = program("ask_unable")
    validate("--", java, f"-agentpath:{stripped}=ask_unable", *rest)
    assert [frame["function"] for frame in written()["findings"][0]["frames"]] == ["", "Java_Mistakes_commit"]


def test_a_stopped_program_keeps_its_findings(build, program):
    script = '"$@"; echo ran; exec sleep 600'
    command = [build / "bin/jvmti-gate", "validate", "--", "sh", "-c", script, "sh", *program("ask_unable")]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout.readline() == "ran\n"
        process.send_signal(signal.SIGTERM)
        assert process.wait(120) == 1
    assert [finding["kind"] for finding in written()["findings"]] == ["missing-capability"]


@pytest.fixture
def by_hand(run, capfd):
    cli.main(["validate", "--print-library"])
    library = capfd.readouterr().out.strip()
    return lambda options="": f"-agentpath:{library}={options}"


def test_by_hand_it_prints_and_keeps_a_journal(by_hand, validate, program, run, folder):
    java, *rest = program("ask_unable")
    done = run(java, by_hand(f"out={folder}"), *rest)
    assert done.returncode == 0
    assert done.stderr.startswith("jvmti-gate validator: missing-capability: GetOwnedMonitorInfo: it needs")
    assert validate("--journals", folder)[0] == 1

    [journal] = folder.glob("*.journal")
    journal.write_text(journal.read_text().replace("finding", "fouling"))
    status, said = validate("--journals", folder)
    assert (status, "the journal is damaged" in said) == (2, True)


def test_an_agent_before_the_validator_is_not_taken_for_clean(
    by_hand, validate, program, run, folder, agent_path
):
    java, agent, *rest = program("ask_unable")
    done = run(java, agent, by_hand(f"out={folder}"), f"-agentpath:{agent_path('frugal')}", *rest)
    assert "libcall_mistakes.so was loaded first" in done.stderr
    status, said = validate("--journals", folder)
    assert (status, "libcall_mistakes.so was not checked" in said) == (2, True)


@pytest.mark.parametrize(
    ("options", "cause"), [("loud", "unknown option 'loud'"), ("out=none", "cannot write to none")]
)
def test_by_hand_a_bad_option_stops_the_vm(by_hand, run, mock_java, options, cause):
    done = run(mock_java, by_hand(options), "-version")
    assert (done.returncode, cause in done.stderr) == (1, True)


def test_a_question_that_crashes_the_vm_is_a_finding(validate, folder):
    lines = [
        "jvmti-gate validator journal\t1",
        "library\t/no/libmine.so",
        "site\t1\tCallVoidMethod\tthread %22%ED%A0%BD%ED%B8%80%1B%22\t\t\t/no/libmine.so\t10",
        "suspicion\t1\twrong-id\t1\tthe VM crashed",
    ]
    (folder / "1.journal").write_text("\n".join([*lines, "acquittal\t1\twrong-id\t1", "end", ""]))
    assert validate("--journals", folder)[0] == 0
    (folder / "1.journal").write_text("\n".join([*lines, "acqui"]))
    status, said = validate("--journals", folder)
    assert (status, 'called on thread "😀\\x1b"' in said) == (1, True)
