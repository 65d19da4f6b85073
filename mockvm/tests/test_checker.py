"""-Xcheck:jvmti has the validator's rules, and the mock's own options, places and exit statuses."""

import itertools
import re

import pytest
from mistakes import AGENTS, MISTAKES

FOUND = 9
# The mock's checker does not see an agent's calls of the C library.
UNSEEN = {"free_signature", "take_signal"}


@pytest.fixture
def commit(launch, agent_path):
    def run(mistake, *options, arguments=(), agent="call_mistakes"):
        path = agent_path(MISTAKES[mistake].agent if mistake in MISTAKES else agent)
        return launch(*options, f"-agentpath:{path}={mistake}", "Mistakes", *arguments)

    return run


def findings(result):
    return re.findall(r"^mockvm: check: ([a-z0-9-]+: .*)", result.stderr, re.MULTILINE)


@pytest.mark.parametrize("name", sorted(set(MISTAKES) - UNSEEN))
def test_mistake_is_reported_with_its_site(name, commit):
    agent, kind, function, place = MISTAKES[name]
    result = commit(name, "-Xcheck:jvmti")
    frame = rf"{place} \(.*/lib{agent}.so\+0x[0-9a-f]+\)"
    # The compiler may have inlined the function into the mistake's own.
    frame = frame.replace(place, f"({place}|{name})")
    assert re.match(
        f"mockvm: check: {kind}: {function}: .*\n    called on .*\n    at {frame}\n", result.stderr
    )
    assert {finding.split(":")[0] for finding in findings(result)} == {kind}
    assert result.returncode == 1


def test_finding_names_the_thread_and_the_event(commit):
    assert re.search(r'called on virtual thread #\d+ "second"', commit("keep_local", "-Xcheck:jvmti").stderr)
    where = 'called on thread #1 "main", during JVMTI_EVENT_GARBAGE_COLLECTION_FINISH'
    assert where in commit("call_in_collection", "-Xcheck:jvmti").stderr


@pytest.mark.parametrize("agent", AGENTS)
def test_near_misses_are_clean(agent, commit):
    result = commit("nearly", f"-XX:CheckExitStatus={FOUND}", agent=agent)
    assert (result.returncode, result.stderr) == (0, "")


def test_even_a_few_leftovers_are_leaks(commit):
    result = commit("few", "-Xcheck:jvmti", agent="keeper")
    assert findings(result) == [
        "memory-leak: GetClassSignature: 2 blocks from here were never given to Deallocate"
    ]


def test_nothing_is_reported_without_the_option(commit, monkeypatch):
    # On a sanitized mock, LeakSanitizer would report it.
    monkeypatch.setenv("LSAN_OPTIONS", "detect_leaks=0")
    result = commit("leak_signature")
    assert (result.returncode, result.stderr) == (0, "")


def test_second_deallocation_shows_the_first(commit):
    first, second = re.findall(
        r"at deallocate_twice \((.*)\)", commit("deallocate_twice", "-Xcheck:jvmti").stderr
    )
    assert first != second


def test_fatal_jni_error_gets_its_place(commit):
    result = commit("pass_string_as_class", "-XX:CheckIgnore=wrong-type", "-Xcheck:jvmti")
    assert result.returncode == 1
    assert re.match(
        r"mockvm: JNI error in GetSuperclass.*\n.*main.*\n    at pass_string_as_class", result.stderr
    )


@pytest.mark.parametrize(
    ("mistake", "arguments", "status"),
    [("leak_global", [], FOUND), ("leak_global", ["5"], FOUND), ("none", ["5"], 5)],
)
def test_findings_set_the_exit_status(commit, mistake, arguments, status):
    result = commit(mistake, f"-XX:CheckExitStatus={FOUND}", arguments=arguments)
    assert result.returncode == status
    assert result.stderr.endswith("mockvm: check: 1 finding\n") == (status == FOUND)


@pytest.fixture
def end(run, build):
    """Runs embedders/endings.c, which ends in the given way and with the given status of its own."""
    return lambda way, status, *options: run(build / "tests/bin/endings", way, str(status), *options)


@pytest.mark.parametrize("way", ["destroy", "abandon", "exit", "halt", "native-exit"])
@pytest.mark.parametrize(
    ("options", "own", "status"),
    [
        ("-Xcheck:jvmti", 0, 1),
        ("-Xcheck:jni", 0, 1),
        ("-Xcheck:jvmti", 5, 5),
        ("-Xcheck:jvmti", 256, 1),
        ("-Xcheck:jvmti -XX:CheckIgnore=missing-capability", 0, 0),
        ("-XX:CheckExitStatus=0 -Xcheck:jvmti", 0, 0),
        ("-XX:CheckExitStatus=0", 5, 5),
        (f"-XX:CheckExitStatus={FOUND} -Xcheck:jvmti", 0, FOUND),
    ],
)
def test_a_finding_fails_a_process_however_it_ends(end, way, options, own, status):
    result = end(way, own, *options.split())
    assert result.returncode == status
    assert len(findings(result)) == (0 if "Ignore" in options else 1)
    assert result.stdout == "buffered, and the exit handler ran"


def test_native_exit_keeps_a_failing_status_of_its_own(end):
    assert end("native-exit", 5, f"-XX:CheckExitStatus={FOUND}").returncode == 5


def test_a_forked_child_keeps_its_status(end):
    result = end("fork", 0, "-Xcheck:jvmti")
    assert result.returncode == 1
    assert "child 0" in result.stdout


@pytest.mark.parametrize(("arguments", "status"), [([], 1), (["0"], 1), (["5"], 5)])
def test_a_leak_fails_only_a_program_that_succeeds(commit, arguments, status):
    assert commit("leak_global", "-Xcheck:jvmti", arguments=arguments).returncode == status


@pytest.mark.parametrize(
    ("rule", "ignored"),
    [
        ("missing-capability", True),
        ("missing-capability,GetOwnedMonitorInfo,libcall_mistakes.so,ask_unable", True),
        ("missing-capability,ResumeThread,libcall_mistakes.so", False),
        ("missing-capability,libother.so", False),
        ("wrong-phase,GetOwnedMonitorInfo", False),
    ],
)
def test_rule_ignores_only_what_it_names(commit, rule, ignored):
    result = commit("ask_unable", f"-XX:CheckExitStatus={FOUND}", f"-XX:CheckIgnore={rule}")
    assert (result.returncode, len(findings(result))) == ((0, 0) if ignored else (FOUND, 1))


@pytest.mark.parametrize(
    ("option", "why"),
    [
        ("-XX:CheckIgnore=leak", "memory-leak"),
        ("-XX:CheckIgnore=wrong-phase,", "KIND[,NAME]"),
        ("-XX:CheckExitStatus=256", "from 0 to 255"),
        ("-XX:FailAllocation=0", "from 1 to"),
    ],
)
def test_bad_option_is_refused(commit, option, why):
    result = commit("none", option)
    assert result.returncode == 1
    assert why in result.stderr


@pytest.mark.parametrize("checking", [[], [f"-XX:CheckExitStatus={FOUND}"]])
def test_each_allocation_can_fail_and_loses_nothing(launch, agent_path, checking):
    failed = []
    for number in itertools.count(1):
        options = [*checking, f"-XX:FailAllocation={number}", f"-agentpath:{agent_path('frugal')}"]
        result = launch(*options, "-version")
        assert result.returncode == 0, result.stderr
        out_of_memory = re.findall(r"(\w+) 110$", result.stdout, re.MULTILINE)
        if f"no allocation failed: there were only {number - 1}\n" in result.stderr:
            break
        assert out_of_memory == re.findall(
            rf"allocation {number} fails, in (\w+)\n.*\n.*libfrugal", result.stderr
        )
        failed += out_of_memory or ["nothing"]
    assert out_of_memory == []
    assert set(failed) == set(result.stdout.split()[::2])
    assert failed.count("GetMethodName") == 2
