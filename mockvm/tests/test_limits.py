"""Each limit of docs/limits.md is met with a clear answer, under a cap on memory and processor time."""

import re
import struct
import zipfile

import pytest

CPU_SECONDS = 20


@pytest.fixture
def capped(run, mock_java):
    def launch(*arguments, mebibytes=300, stack_kibibytes=8192):
        caps = f"ulimit -t {CPU_SECONDS} && ulimit -d {mebibytes << 10} && ulimit -s {stack_kibibytes}"
        return run("sh", "-c", f'{caps} && exec "$@"', "sh", mock_java, *arguments)

    return launch


@pytest.fixture
def exhaust(capped, classes, agent_path):
    def launch(*way, heap="4m", options=(), **caps):
        options = [*options, f"-Xmx{heap}"] if heap else options
        return capped(
            *options, f"-agentpath:{agent_path('limits')}", "-cp", classes, "limits.Limits", *way, **caps
        )

    return launch


def ending(result):
    assert (result.returncode, result.stderr) == (0, "")
    error, count = result.stdout.split()
    return error, int(count)


@pytest.mark.parametrize("thread", [[], ["virtual"]])
@pytest.mark.parametrize("way", ["recursion", "callBack", "reflection"])
def test_endless_recursion_goes_as_deep_as_on_hotspot(
    exhaust, run, real_java, classes, agent_path, way, thread
):
    # Compiled code goes deeper by a factor that depends on timing, and is about 2 for plain calls.
    agent = f"-agentpath:{agent_path('limits')}"
    real = run(real_java, "-Xint", "-Xss1m", agent, "-cp", classes, "limits.Limits", way, *thread)
    interpreted = int(real.stdout.split()[1])
    error, depth = ending(exhaust(way, *thread, heap="64m"))
    assert error == "StackOverflowError"
    assert (2.5 if way == "recursion" else 1) * interpreted < depth < 5 * interpreted


@pytest.mark.parametrize(
    ("words", "options", "times"),
    [
        (["recursion"], ["-Xss256k"], 0.25),
        (["recursion"], ["-Xss0"], 1),
        (["recursion", "virtual"], ["-Xss4m"], 4),
        (["recursionWithEightMegabytes"], ["-Xss256k"], 8),
    ],
)
def test_depth_follows_the_stack_size(exhaust, words, options, times):
    _, usual = ending(exhaust("recursion"))
    assert ending(exhaust(*words, options=options)) == (
        "StackOverflowError",
        pytest.approx(usual * times, rel=0.01),
    )


@pytest.mark.parametrize("thread", [[], ["virtual"]])
@pytest.mark.parametrize("way", ["callBack", "reflection"])
def test_c_stack_that_ends_before_the_stack_size(exhaust, way, thread):
    error, depth = ending(exhaust(way, *thread, heap="64m", options=["-Xss1g"], stack_kibibytes=1024))
    assert error == "StackOverflowError"
    assert depth > 100


def test_endless_recursion_through_linked_call_sites(exhaust):
    assert ending(exhaust("cyclicText"))[0] == "StackOverflowError"


@pytest.mark.parametrize(
    "way", ["smallObjects", "mostlyGarbage", "hugeArray", "exceptions", "internedStrings", "virtualThreads"]
)
def test_full_heap(exhaust, way):
    assert ending(exhaust(way))[0] == "OutOfMemoryError"


def test_default_heap(exhaust):
    assert ending(exhaust("megabytes", heap=None, mebibytes=700)) == ("OutOfMemoryError", 511)


def test_heap_too_full_to_print_the_error(exhaust):
    result = exhaust("neverReleased")
    assert result.returncode == 1
    assert "OutOfMemoryError" in result.stderr


def test_platform_threads(exhaust):
    result = exhaust("platformThreads", heap="16m", mebibytes=1500, stack_kibibytes=256)
    assert ending(result) == ("OutOfMemoryError", 4096 - 1)


def test_bound_virtual_threads_share_that_limit(exhaust):
    bound = ["-XX:Choice=virtual-threads-bound=yes"]
    result = exhaust("virtualThreads", heap="16m", options=bound, mebibytes=1500, stack_kibibytes=256)
    assert ending(result) == ("OutOfMemoryError", 4096 - 1)


def test_host_that_runs_out_of_threads_first(exhaust):
    error, count = ending(exhaust("platformThreads", stack_kibibytes=65536))
    assert error == "OutOfMemoryError"
    assert 0 < count < 5


def test_jni_references(exhaust):
    result = exhaust("localReferences", mebibytes=1000)
    assert (result.returncode, result.stderr) == (
        1,
        "mockvm: native code holds 16777216 JNI references, which is the limit\n",
    )


def test_host_that_runs_out_of_memory_first(exhaust):
    result = exhaust("megabytes", heap="1g")
    assert (result.returncode, result.stderr) == (1, "mockvm: the host has no memory left\n")


@pytest.mark.parametrize(
    ("way", "obstacle"),
    [
        ("monitors", r"is blocked at a limits.Limits\$Link"),
        ("locks", r"is parked on a java.util.concurrent.locks.ReentrantLock\S*"),
        ("initializers", r"awaits the initialization of limits.Limits\$(Hen|Egg)"),
        ("rawMonitors", 'is blocked at the raw monitor "(first|second)"'),
    ],
)
def test_deadlock_says_who_waits_for_whom(exhaust, way, obstacle):
    result = exhaust(way)
    assert result.returncode == 3
    assert re.search(rf'"left" {obstacle} held by #\d+ "right"\n', result.stderr)
    assert re.search(rf'"right" {obstacle} held by virtual #\d+ "left"\n', result.stderr)


def class_file(name, parent="java/lang/Object", code=b"\xb1", slots=1, version=(0, 52)):
    """A class whose main method has that code. Constant 9 is that method."""

    def text(value):
        return struct.pack(">BH", 1, len(value)) + value.encode()

    pool = [text(name), b"\7\0\1", text(parent), b"\7\0\3", text("main"), text("([Ljava/lang/String;)V")]
    pool += [text("Code"), b"\x0c\0\5\0\6", b"\x0a\0\2\0\x08"]
    body = struct.pack(">HHI", 1, slots, len(code)) + code + bytes(4)
    method = struct.pack(">5HI", 9, 5, 6, 1, 7, len(body)) + body
    head = struct.pack(">IHHH", 0xCAFEBABE, *version, len(pool) + 1)
    return head + b"".join(pool) + struct.pack(">6H", 1, 2, 4, 0, 0, 1) + method + bytes(2)


@pytest.mark.parametrize(
    ("traits", "message"),
    [
        ({"code": b"\x2a\xb8\0\x09\xb1", "slots": 65535}, "StackOverflowError"),
        ({"code": b"\xa8\0\3\xb1", "version": (0, 49)}, "VerifyError: .*does not run jsr and ret"),
        ({"code": bytes(2000) + b"\xb1", "slots": 65535}, "VerifyError: .*too large for this VM"),
        ({"version": (65535, 69)}, "UnsupportedClassVersionError: .*without previews"),
        ({"version": (0, 70)}, "UnsupportedClassVersionError: .*45 to 69"),
    ],
)
def test_class_past_a_limit(capped, tmp_path, traits, message):
    (tmp_path / "Main.class").write_bytes(class_file("Main", **traits))
    result = capped("-cp", tmp_path, "Main")
    assert result.returncode == 1
    assert re.search(message, result.stderr)


def test_depth_of_a_hierarchy(capped, tmp_path):
    for level in range(1, 202):
        parent = f"C{level - 1}" if level > 1 else "java/lang/Object"
        (tmp_path / f"C{level}.class").write_bytes(class_file(f"C{level}", parent))
    assert capped("-cp", tmp_path, "C200").returncode == 0
    assert "StackOverflowError" in capped("-cp", tmp_path, "C201").stderr


def test_jar_in_zip64_form(capped, tmp_path, monkeypatch):
    monkeypatch.setattr(zipfile, "ZIP_FILECOUNT_LIMIT", 0)
    with zipfile.ZipFile(tmp_path / "large.jar", "w") as jar:
        jar.writestr("Main.class", class_file("Main"))
    result = capped("-cp", f"{tmp_path}/absent.jar:{tmp_path}/large.jar", "Main")
    assert result.returncode == 1
    assert re.match("mockvm: .*large.jar is left off the class path: .*ZIP64", result.stderr)


def test_jar_entry_that_cannot_be_unpacked(capped, tmp_path):
    with zipfile.ZipFile(tmp_path / "odd.jar", "w") as jar:
        jar.writestr("Main.class", class_file("Main"))
    content = bytearray((tmp_path / "odd.jar").read_bytes())
    content[content.index(b"PK\1\2") + 10] = zipfile.ZIP_DEFLATED
    (tmp_path / "odd.jar").write_bytes(content)
    assert capped("-cp", tmp_path / "odd.jar", "Main").stderr.startswith("mockvm: cannot unpack Main.class")
