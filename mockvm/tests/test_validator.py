"""`jvmti-gate validate` finds each mistake with its place, and nothing in an agent that nearly makes it.

It runs on the mock and on JAVA_HOME, or else on those in VALIDATED_JDKS: homes, and mock_java.
"""

import json
import os
import re
from pathlib import Path
from zipfile import ZipFile

import pytest
from mistakes import AGENTS, MISTAKES

from jvmti_gate import cli
from jvmti_gate.validating.kinds import duties

CHECKOUT = Path(__file__).parents[2]
HOMES = os.environ.get("VALIDATED_JDKS", "").split() or ["mock_java", "real_java"]
# Some of the mistakes crash a real VM, whose dumps take far longer than the test.
NO_DUMPS = (
    "-XX:+IgnoreUnrecognizedVMOptions -XX:+SuppressFatalErrorMessage -XX:-CreateCoredumpOnCrash -Xdump:none"
)


@pytest.fixture(params=HOMES)
def java(request):
    is_home = "/" in request.param
    return Path(request.param, "bin/java").absolute() if is_home else request.getfixturevalue(request.param)


@pytest.fixture
def validate(java, mock_java, classes, build, tmp_path, monkeypatch):
    """Gives the exit status and the findings of programs/misuse/Mistakes.java under these VM options."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("JVMTI_GATE_BUILD", str(build))
    monkeypatch.delenv("JAVA_TOOL_OPTIONS", raising=False)

    def run(*options, flags=()):
        quiet = [] if java == mock_java else NO_DUMPS.split()
        command = ["timeout", "120", java, *quiet, *options, "-cp", classes, "Mistakes"]
        status = cli.main(["validate", *flags, "--", *map(str, command)])
        return status, json.loads(Path("validate-out/findings.json").read_text())["findings"]

    return run


def summary(findings):
    return [(it["kind"], it["function"], it["library"], it["frames"][0]["function"]) for it in findings]


def expected(name):
    mistake = MISTAKES[name]
    return (mistake.kind, mistake.function, f"lib{mistake.agent}.so", mistake.place)


@pytest.mark.parametrize("name", MISTAKES)
def test_mistake_is_reported_once_with_its_place(name, java, mock_java, validate, agent_path):
    if name == "take_signal" and java == mock_java:
        pytest.skip("the mock has no handler of its own that could be replaced")
    status, findings = validate(f"-agentpath:{agent_path(MISTAKES[name].agent)}={name}")
    assert summary(findings) == [expected(name)]
    assert status == 1
    assert re.fullmatch(rf"{MISTAKES[name].place} \(.*mistakes\.[ch]:\d+\)", findings[0]["where"])


@pytest.mark.parametrize("agent", AGENTS)
def test_near_misses_are_not_reported(agent, validate, agent_path):
    assert validate(f"-agentpath:{agent_path(agent)}=nearly", flags=["--leaks=all"]) == (0, [])


def test_every_kind_and_every_mistake_has_a_test_and_a_line_in_the_manual():
    assert set(duties()) == {mistake.kind for mistake in MISTAKES.values()}
    sources = "".join((CHECKOUT / f"mockvm/tests/agents/{agent}.c").read_text() for agent in AGENTS)
    assert set(re.findall(r"^MISTAKE\((\w+)\)", sources, re.MULTILINE)) == set(MISTAKES)
    manual = (CHECKOUT / "docs/testing-an-agent.md").read_text("utf-8")
    assert set(duties()) <= set(re.findall(r"^\| `([a-z0-9-]+)` \|", manual, re.MULTILINE))


@pytest.mark.parametrize(
    ("way", "growing", "left"), [("table", 0, 2000), ("few", 0, 2), ("tags", 0, 5000), ("hoard", 5000, 5000)]
)
def test_a_leak_is_what_keeps_growing(way, growing, left, validate, agent_path):
    agent = f"-agentpath:{agent_path('keeper')}={way}"
    assert sum(finding["count"] for finding in validate(agent)[1]) == growing
    assert sum(finding["count"] for finding in validate(agent, flags=["--leaks=all"])[1]) == left


def test_a_finding_has_its_count_thread_event_and_second_place(validate, agent_path):
    _, [twice] = validate(f"-agentpath:{agent_path('memory_mistakes')}=deallocate_twice")
    assert (twice["count"], twice["thread"], twice["java_method"]) == (2, 'thread "main"', "Mistakes.commit")
    assert twice["related"]["frames"][0]["line"] == twice["frames"][0]["line"] - 3
    _, [forbidden] = validate(f"-agentpath:{agent_path('call_mistakes')}=call_in_collection")
    assert forbidden["event"] == "JVMTI_EVENT_GARBAGE_COLLECTION_FINISH"


def test_agents_are_found_however_they_are_named(validate, agent_path, monkeypatch):
    """Only the first can have the native method, so each way takes its turn."""
    path, found = agent_path("call_mistakes"), (1, [expected("ask_unable")])
    monkeypatch.setenv("LD_LIBRARY_PATH", str(path.parent))
    for options in (
        ["-agentlib:call_mistakes=ask_unable", f"-agentpath:{agent_path('frugal')}"],
        ["-Djdk.attach.allowAttachSelf=true", f"-Dattach={path}", "-Dmistake=ask_unable"],
    ):
        status, findings = validate(*options)
        assert (status, summary(findings)) == found
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", f"-agentpath:{path}=ask_unable")
    status, findings = validate()
    assert (status, summary(findings)) == found


def test_only_the_named_libraries_are_judged(validate, agent_path):
    agents = (f"-agentpath:{agent_path('call_mistakes')}=ask_unable", f"-agentpath:{agent_path('frugal')}")
    assert validate(*agents, flags=["--library=frugal"]) == (0, [])
    assert validate(*agents, flags=["--library=libcall_mistakes.so"])[0] == 1
    assert validate(*agents, flags=["--library=frugal", "--library=absent"]) == (2, [])


CPP_AGENT = """
#include <jvmti.h>

namespace profiler {
struct Names {
    __attribute__((noinline)) static void forget(jvmtiEnv *jvmti, jclass type) {
        char *signature;
        jvmti->GetClassSignature(type, &signature, nullptr);
        delete[] signature; // the mistake
        delete[] new char[8];
    }
};
}

static jvmtiEnv *jvmti;

extern "C" JNIEXPORT jobject JNICALL Java_Mistakes_commit(JNIEnv *jni, jclass own) {
    profiler::Names::forget(jvmti, own);
    jni->NewStringUTF("\\xFF");
    return nullptr;
}

extern "C" JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM *vm, char *, void *) {
    return vm->GetEnv(reinterpret_cast<void **>(&jvmti), JVMTI_VERSION_1_2);
}
"""


def test_a_cpp_agent_has_its_own_demangled_frames(validate, real_java, run, tmp_path):
    (tmp_path / "names.cpp").write_text(CPP_AGENT)
    headers = [f"-I{real_java.parents[1] / folder}" for folder in ("include", "include/linux")]
    compiled = run("c++", "-g", "-shared", "-fPIC", *headers, "names.cpp", "-o", "libnames.so", cwd=tmp_path)
    assert compiled.returncode == 0, compiled.stderr
    _, [deleted, text] = validate(f"-agentpath:{tmp_path}/libnames.so")
    line = next(at for at, text in enumerate(CPP_AGENT.split("\n"), 1) if "the mistake" in text)
    place = f"profiler::Names::forget(_jvmtiEnv*, _jclass*) ({tmp_path}/names.cpp:{line})"
    assert (deleted["kind"], deleted["function"], deleted["where"]) == (
        "wrong-deallocator",
        "delete[]",
        place,
    )
    assert [frame["function"] for frame in text["frames"]] == ["Java_Mistakes_commit"]


JAVA_AGENT = """
import java.lang.instrument.*;

public class Counter implements ClassFileTransformer {
    static int seen;

    public byte[] transform(ClassLoader loader, String name, Class<?> old,
                            java.security.ProtectionDomain domain, byte[] bytes) {
        if (!"java/lang/String".equals(name)) return null;
        seen++;
        return bytes.clone();
    }

    public static void premain(String options, Instrumentation tool) throws Exception {
        tool.addTransformer(new Counter(), true);
        for (int i = 0; i < 20; i++) tool.retransformClasses(String.class);
        System.out.println(seen + " " + tool.getObjectSize(new long[9]));
        System.out.println(tool.getAllLoadedClasses().length > 99);
    }

    public static void main(String[] args) {}
}
"""


def test_a_java_agent_works_as_it_does_alone(real_java, run, build, tmp_path):
    (tmp_path / "Counter.java").write_text(JAVA_AGENT)
    with ZipFile(tmp_path / "counter.jar", "w") as jar:
        jar.writestr("META-INF/MANIFEST.MF", "Premain-Class: Counter\nCan-Retransform-Classes: true\n")
    assert run(real_java.with_name("javac"), "Counter.java", cwd=tmp_path).returncode == 0
    command = (real_java, "-javaagent:counter.jar", "-cp", ".", "Counter")
    validated = run(build / "bin/jvmti-gate", "validate", "--", *command, cwd=tmp_path)
    assert validated.stdout == run(*command, cwd=tmp_path).stdout
    assert validated.stdout.startswith("20 ")
    report = json.loads((tmp_path / "validate-out/findings.json").read_text())
    assert ([Path(path).name for path in report["libraries"]], report["incomplete"]) == (
        ["libinstrument.so"],
        "",
    )
