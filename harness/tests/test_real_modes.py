"""The shipped modes on real VMs: each one holds, and none can pass once its condition is gone."""

from pathlib import Path

import pytest
from toy import gate, spawn, write

CASE = "OlderThreads"
MODES = ("compiled", "collecting", "attached", "shared", "no-continuations")
# Loaded first, it keeps the events of starting threads from every environment.
DEAF = """
#include <jvmti.h>
static struct jvmtiInterface_1_ table;
static jvmtiError (*enable)(jvmtiEnv *, jvmtiEventMode, jvmtiEvent, jthread, ...);
static jvmtiError deaf(jvmtiEnv *env, jvmtiEventMode mode, jvmtiEvent event, jthread thread, ...) {
    return event == JVMTI_EVENT_THREAD_START || event == JVMTI_EVENT_VIRTUAL_THREAD_START
        ? JVMTI_ERROR_NONE : enable(env, mode, event, thread);
}
static struct JNIInvokeInterface_ invocation;
static jint (*get_env)(JavaVM *, void **, jint);
static jint get_deaf_env(JavaVM *vm, void **env, jint version) {
    jint status = get_env(vm, env, version);
    if (status == JNI_OK && (version & JVMTI_VERSION_MASK_INTERFACE_TYPE) == JVMTI_VERSION_INTERFACE_JVMTI) {
        table = ***(jvmtiEnv **)env;
        enable = table.SetEventNotificationMode;
        table.SetEventNotificationMode = deaf;
        **(jvmtiEnv **)env = &table;
    }
    return status;
}
jint Agent_OnLoad(JavaVM *vm, char *options, void *reserved) {
    invocation = **vm;
    get_env = invocation.GetEnv;
    invocation.GetEnv = get_deaf_env;
    *vm = &invocation;
    return 0;
}
"""


@pytest.mark.parametrize("is_real", [False, True], ids=["mock", "JDK"])
def test_each_mode_holds(folder, jdk, is_real):
    done = gate("run", "--vm", jdk if is_real else "mock", "--only", f"{CASE}/platform", "--strict")
    modes = {check["mode"] for check in done.checks.values() if check["verdict"] == "pass"}
    assert (done.status, modes) == (0, {"plain", *MODES[not is_real :]}), done.output


def sabotage(mode, folder, jdk):
    """Options in the place of the mode's own, with which the VM starts and the condition does not hold."""
    if mode == "shared":
        headers = (f"-I{jdk}/include", f"-I{jdk}/include/linux")
        assert (
            spawn("cc", "-shared", "-fPIC", *headers, write(Path("deaf.c"), DEAF), "-o", "deaf.so").status
            == 0
        )
        return [f"-agentpath:{folder}/deaf.so"]
    return {
        "compiled": ["-Xcomp", "-XX:CompileCommand=quiet", "-XX:CompileCommand=compileonly,Other::*"],
        "collecting": ["-XX:+UnlockExperimentalVMOptions", "-XX:+UseEpsilonGC"],
        "no-continuations": ["-XX:+UnlockExperimentalVMOptions"],
        "attached": ["-Djdk.attach.allowAttachSelf=true"],
    }[mode]


@pytest.mark.parametrize("mode", MODES)
def test_a_sabotaged_mode_fails_its_proof(folder, jdk, mode):
    options = ", ".join(f'"{option}"' for option in sabotage(mode, folder, jdk))
    write(Path("ours/expected/modes.toml"), f"format = 1\n[{mode}.hotspot]\noptions = [{options}]\n")
    # This wrapper loads a late agent at the start as well, so that the attach finds it there.
    early = "for word; do case $word in -Dgate.attach.library=*) agent=-agentpath:${word#*=};; esac; done"
    write(
        Path("wrapper"), f'#!/bin/sh\n{early}\njava=$1 && shift\nexec "$java" ${{agent:+"$agent"}} "$@"\n'
    ).chmod(0o755)
    done = gate("run", "--vm", jdk, "--suite=ours", "--vm-wrapper=./wrapper", f"--only=ObjectTags@{mode}")
    assert (done.status, f"has no proof of the condition '{mode}'" in done.output) == (2, True), done.output


@pytest.mark.parametrize("mode", MODES)
def test_a_check_is_exported_with_its_mode(folder, jdk, mode):
    check = f"{CASE}/platform/parked/GetThreadState@{mode}"
    assert gate("repro", check, "--vm", jdk, "--export", "bug").status == 0
    done = spawn("sh", "bug/run.sh", jdk)
    assert (done.status, f"proof\t{mode}\t" in Path("bug/out/transcript").read_text()) == (0, True), (
        done.output
    )
    if mode == "no-continuations":
        done = spawn("sh", "bug/run.sh", jdk, "-XX:+VMContinuations")
        assert (done.status, "does not hold on this VM" in done.output) == (2, True)


def test_the_mock_explores_and_draws_a_case_in_a_mode(folder):
    assert gate("explore", f"{CASE}@attached", f"{CASE}@shared", "--seeds=20", "--strict").status == 0
    assert gate("timeline", f"{CASE}@collecting", "--out", "lanes").status == 0
    assert "collector" in Path("lanes/timeline.html").read_text()
    done = gate("explore", f"{CASE}@compiled")
    assert (done.status, "lack this mode" in done.output) == (2, True)
