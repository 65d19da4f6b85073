"""The launcher's side of `jvmti-gate explore`."""

import os
import socket
import subprocess

import pytest


@pytest.fixture
def server(mock_java, classes, tmp_path):
    ours, theirs = socket.socketpair()
    ours.settimeout(120)
    command = [mock_java, "--fork-server", "-cp", classes, "Launched", "race"]
    pipes = {"stdin": theirs, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=tmp_path, text=True, **pipes) as process, ours:
        theirs.close()
        yield process, ours


def test_a_fork_runs_as_a_launch_does(server, launch):
    process, control = server
    requests = [["-XX:Seed=2"], ["-XX:Absent"], [], ["-XX:Seed=3", "-XX:Schedule=pct"]]
    statuses = []
    for options in requests:
        control.sendall(f"{' '.join(options)}\n".encode())
        statuses.append(os.waitstatus_to_exitcode(int(control.recv(100))))
    control.close()
    output, _ = process.communicate(timeout=120)
    assert (statuses, process.returncode) == ([0, 1, 0, 0], 0)
    assert output == "".join(launch(*options, "Launched", "race").stdout for options in requests)


def test_an_endless_request_is_refused(server):
    process, control = server
    control.sendall(b"x" * 5000)
    _, complaint = process.communicate(timeout=120)
    assert (process.returncode, "a request is over 4096 bytes" in complaint) == (1, True)
