"""What an agent's author meets first gets a JVM's answer, or a message that says what the mock lacks."""

import re

import pytest


@pytest.fixture
def answers(launch, agent_path):
    def of(*options, suffix=""):
        result = launch(*options, f"-agentpath:{agent_path('newcomer')}{suffix}", "Launched", "arguments")
        assert result.returncode == 0, result.stderr
        printed = dict(re.findall(r"^(.+): (.+)$", result.stdout, re.MULTILINE))
        return printed, result.stderr.splitlines()

    return of


def test_answers_follow_the_specifications(answers):
    assert answers() == (
        {
            "options": "a string",
            "storing in the early start phase": "0",
            "reading it at once": "0, kept",
            "reading it in the live phase": "kept",
            "primitive array classes": "8",
            "a descriptor": "not found",
        },
        [],
    )


@pytest.mark.parametrize("suffix", ["", "="])
@pytest.mark.parametrize("profile", ["hotspot-21", "hotspot-25"])
def test_hotspots_liberties_are_in_its_profiles(answers, run, real_java, agent_path, profile, suffix):
    real = run(real_java, f"-agentpath:{agent_path('newcomer')}{suffix}", "-version").stdout
    printed, _ = answers(f"-XX:Profile={profile}", suffix=suffix)
    for question in ("options", "a descriptor"):
        assert f"{question}: {printed[question]}\n" in real


def test_gaps_of_the_library_are_named_once(answers):
    printed, messages = answers(suffix="=gaps")
    assert set(printed.values()) == {"not found"}
    assert [line.removeprefix("mockvm: note: ").partition("; ")[0] for line in messages] == [
        "FindClass: the mock's class library lacks the class java/sql/Date",
        "GetMethodID: the mock's class library lacks the method java/lang/Thread.exit()V",
        "GetFieldID: the mock's class library lacks the field java/lang/Thread.eetop J",
        "RegisterNatives: the mock's class library lacks the native method "
        "java/lang/Thread.setNativeName(Ljava/lang/String;)V",
    ]


def test_hooks_that_found_nothing_are_named(answers):
    _, messages = answers(suffix="=idle")
    hooks = [
        re.fullmatch(r"mockvm: note: an agent enabled (\w+) .* may lack it", line)[1] for line in messages
    ]
    assert hooks == ["ClassFileLoadHook", "NativeMethodBind", "Breakpoint"]
