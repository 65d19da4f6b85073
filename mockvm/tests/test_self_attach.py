"""A program loads agents into its own VM. The same class files must print the same on a real JDK."""

import pytest

ALLOWED = "-Djdk.attach.allowAttachSelf=true"
ON_LISTENER = "daemon Attach Listener in system, 0 frames"


@pytest.fixture(params=["mock_java", "real_java"])
def play(request, run, classes, agent_path):
    java = request.getfixturevalue(request.param)
    folder = agent_path("visitor").parent

    def play_scene(scene, *options):
        result = run(
            java, *options, "-cp", classes, "SelfAttach", scene, folder, env={"LD_LIBRARY_PATH": str(folder)}
        )
        assert result.returncode == 0, result.stderr
        return result.stdout.splitlines()

    return play_scene


def test_agents_start_on_the_listener_while_the_caller_waits(play):
    assert play("load", ALLOWED) == [
        "same id: true",
        f"Agent_OnAttach 'a=b,c': {ON_LISTENER}",
        "by path: done",
        f"Agent_OnAttach '': {ON_LISTENER}",
        "by name: done",
        f"Agent_OnAttach 'throw': {ON_LISTENER}",
        "exception left pending: done",
        f"Agent_OnAttach '': {ON_LISTENER}",
        "from an interrupted virtual thread: done",
        "visits: 4",
        "listeners: 1",
        *["Agent_OnUnload"] * 4,
    ]


def test_each_failure_has_its_exception(play):
    assert play("fail", ALLOWED) == [
        "other process: IOException",
        "no number: AttachNotSupportedException",
        "no id: NullPointerException",
        "no path: NullPointerException",
        "no file: AgentLoadException",
        "no entry point: AgentLoadException",
        f"Agent_OnAttach '42': {ON_LISTENER}",
        "refusal: AgentInitializationException 42",
        "second detach: done",
        "after detach: IOException",
    ]


@pytest.mark.parametrize(
    ("options", "outcome"),
    [
        ((), "IOException"),
        (("-Djdk.attach.allowAttachSelf=false",), "IOException"),
        (("-Djdk.attach.allowAttachSelf",), "done"),
        (
            (ALLOWED, "-XX:+StartAttachListener", "--add-modules=jdk.attach", "--add-modules", "java.base"),
            "done",
        ),
    ],
)
def test_only_the_command_line_gives_permission(options, outcome, play):
    assert play("permission", *options) == [f"attach: {outcome}"]


def test_pid_is_the_same_in_every_run_and_names_no_real_process(launch):
    assert launch("SelfAttach", "pid").stdout == f"{2**22}\n"
