"""The launcher's options and errors, agents' loading, and the invocation interface."""

import re
import shutil
import zipfile

import pytest

LIFE = ["OnLoad in onload", "VMStart in start", "VMInit in live", "VMDeath in live", "OnUnload in dead"]


def output(result):
    assert result.returncode == 0, result.stderr
    return result.stdout.removesuffix("\n")


@pytest.mark.parametrize(("options", "version"), [([], 25), (["-XX:SpecVersion=21"], 21)])
def test_version(run, mock_java, options, version):
    banner = f'mockvm version "{version}"\njvmti-gate mock VM (JVMTI {version})'
    assert run(mock_java, *options, "-version").stderr == banner + "\n"
    assert output(run(mock_java, *options, "--version")) == banner


def test_help_lists_options_and_choices(run, mock_java):
    text = output(run(mock_java, "-help"))
    assert re.search(r"-XX:Seed=N +the seed", text)
    assert "monitors-pin=no|yes" in text
    bare = run(mock_java)
    assert (bare.returncode, bare.stderr) == (1, text + "\n")


def test_arguments_after_the_class_are_the_programs(launch):
    assert output(launch("Launched", "arguments", "-cp", "", "é😀")) == "arguments|-cp||é😀"


@pytest.mark.parametrize("spelling", ["-cp {}", "-classpath {}", "--class-path {}", "--class-path={}"])
def test_class_path_option_wins_over_the_variable(run, mock_java, classes, spelling):
    words = [word.format(f"nowhere:{classes}") for word in spelling.split()]
    result = run(mock_java, *words, "Launched", "property", "java.class.path", env={"CLASSPATH": "other"})
    assert output(result) == f"nowhere:{classes}"


def test_class_path_defaults(run, mock_java, classes, monkeypatch):
    monkeypatch.delenv("CLASSPATH", raising=False)
    command = (mock_java, "Launched", "arguments")
    assert output(run(*command, env={"CLASSPATH": str(classes)})) == "arguments"
    assert output(run(*command, cwd=classes)) == "arguments"


@pytest.mark.parametrize(
    ("options", "value"), [([], "null"), (["-Dk"], ""), (["-Dk=a=b"], "a=b"), (["-Dk=1", "-Dk=2"], "2")]
)
def test_properties(launch, options, value):
    assert output(launch(*options, "Launched", "property", "k")) == value


def test_tool_options_come_first_and_may_be_quoted(launch):
    env = {"JAVA_TOOL_OPTIONS": """  -Da='x "y"'  "-Db=2" """}
    assert output(launch("Launched", "property", "a", env=env)) == 'x "y"'
    assert output(launch("-Db=3", "Launched", "property", "b", env=env)) == "3"
    unclosed = launch("-version", env={"JAVA_TOOL_OPTIONS": "-Da='x"})
    assert unclosed.returncode == 1
    assert "in JAVA_TOOL_OPTIONS: a quote is not closed" in unclosed.stderr


def test_assertions(launch):
    assert output(launch("Launched", "assert")) == ""
    enabled = launch("-ea", "Launched", "assert")
    assert enabled.returncode == 1
    assert "java.lang.AssertionError: asserted" in enabled.stderr


def test_heap_limit(launch):
    assert output(launch("-Xmx16M", "Launched", "allocate")) == str(8 << 20)
    assert "OutOfMemoryError" in launch("-Xmx4096k", "Launched", "allocate").stderr


@pytest.mark.parametrize(
    "options",
    [
        "-Xint --enable-native-access=ALL-UNNAMED",
        "--enable-native-access ALL-UNNAMED",
        "--add-opens java.base/java.lang=ALL-UNNAMED --add-exports=java.base/java.lang=ALL-UNNAMED",
        "-server -Xms8m -Xss1m -Xcheck:jni -XX:+EnableDynamicAgentLoading",
        "-XX:+Unknown -XX:+IgnoreUnrecognizedVMOptions -XX:Unknown=1 -Xunknown",
        "-XX:+CollectAlways -XX:+SpuriousWakeups -XX:Choice=virtual-stop=at-event",
    ],
)
def test_options_that_change_no_output(launch, options):
    assert output(launch(*options.split(), "Launched", "arguments")) == "arguments"


@pytest.mark.parametrize(
    ("option", "why"),
    [
        ("-javaagent:a.jar", "only native agents"),
        ("-verbose:all", "gc|class|jni"),
        ("-Xss1x", "expected a size"),
        ("-Xss2g", "at most 1g"),
        ("-Xintx", "no such option"),
        ("-D=1", "no name"),
        ("-agentpath:", "names no agent"),
        ("-Xmx", "expected a size"),
        ("-Xmx1mb", "expected a size"),
        ("-Xmx1k", "at least 1m"),
        ("-Xmx99999999999999g", "too large"),
        ("-XX:Seed=-1", "whole number"),
        ("-XX:Seed=1x", "whole number"),
        ("-XX:Seed=18446744073709551616", "whole number"),
        ("-XX:SpecVersion=17", "from 19 to 99"),
        ("-XX:Fault=nonesuch", "no such fault"),
        ("-XX:NativeGraceMillis=0", "from 1 to"),
        ("-XX:Schedule=", "random|pct"),
        ("-XX:Choice=monitors-pin=y", "no|yes"),
        ("-XX:Choice=colour=red", "-help lists"),
        ("-XX:Profile=nonesuch", "no such profile"),
        ("-XX:Profile=./nonesuch", "No such file"),
    ],
)
def test_bad_option_is_named(launch, option, why):
    result = launch(option, "Launched", "arguments")
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.startswith(f"mockvm: bad option '{option}': ")
    assert why in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-cp"], "-cp needs a class path"),
        (["-ea"], "no main class is given"),
        (["no.Such"], "cannot load the main class no.Such"),
        (["java.lang.Object"], "java.lang.Object has no void main(String[]) or void main()"),
        (["Main.java"], "compile it with javac first"),
        (["app.jar"], "put -jar before it"),
        (["-jar"], "-jar needs a JAR file"),
        (["-jar", "absent.jar"], "cannot read absent.jar"),
    ],
)
def test_nothing_to_run(launch, arguments, message):
    result = launch(*arguments)
    assert result.returncode == 1
    assert message in result.stderr


@pytest.mark.parametrize(
    ("form", "printed"), [("Instance", "instance a"), ("Bare", "bare"), ("StaticBare", "static bare")]
)
def test_forms_of_main(launch, form, printed):
    assert output(launch(f"Mains${form}", "a")) == printed


def test_console_class_of_java_25(launch):
    assert output(launch("Mains$Console")) == "1\n2"


@pytest.mark.parametrize(
    ("manifest", "runs"),
    [
        ("Main-Class: Launched\n", True),
        ("Manifest-Version: 1.0\r\nmain-class: Laun\r\n ched\r\n\r\n", True),
        ("Manifest-Version: 1.0\n\nName: a\nMain-Class: Launched\n", False),
        (None, False),
    ],
)
def test_jar(launch, classes, tmp_path, manifest, runs):
    with zipfile.ZipFile(tmp_path / "app.jar", "w") as jar:
        jar.write(classes / "Launched.class", "Launched.class")
        if manifest:
            jar.writestr("META-INF/MANIFEST.MF", manifest)
    result = launch("-jar", "app.jar", "property", "java.class.path", cwd=tmp_path)
    refusal = (1, "", "mockvm: app.jar has no manifest with a Main-Class\n")
    assert (result.returncode, result.stdout, result.stderr) == ((0, "app.jar\n", "") if runs else refusal)


def test_ignoring_unknown_options_excuses_no_bad_value(launch):
    lenient = "-XX:+IgnoreUnrecognizedVMOptions"
    assert "whole number" in launch(lenient, "-XX:Seed=x", "Launched").stderr
    assert "no such option" in launch(lenient, "-Xunknown", lenient.replace("+", "-"), "Launched").stderr


def test_appended_boot_class_path(run, mock_java, classes, tmp_path):
    appended = (f"-Xbootclasspath/a:{tmp_path}/absent:{classes}", f"-Xbootclasspath/a:{tmp_path}")
    assert output(run(mock_java, *appended, "Launched", "arguments")) == "arguments"


def test_verbose_option(launch):
    assert "[class] loaded Launched\n" in launch("-verbose:class", "Launched", "arguments").stderr


def test_profile_by_name_and_by_path(run, build, classes, tmp_path):
    home = shutil.copytree(build / "mockvm", tmp_path / "a home")
    profile = home / "lib/profiles/mine.flags"
    profile.parent.mkdir(exist_ok=True)
    profile.write_text("format=1\n# a comment\n\n-Dk=from the profile\n")
    java, program = home / "bin/java", ("-cp", classes, "Launched", "property", "k")
    assert output(run(java, "-XX:Profile=mine", *program)) == "from the profile"
    assert output(run(java, f"-XX:Profile={profile}", *program)) == "from the profile"
    assert output(run(java, "-XX:Profile=mine", "-Dk=later", *program)) == "later"
    assert " mine" in run(java, "-XX:Profile=yours", *program).stderr


@pytest.mark.parametrize(
    ("line", "why"), [("-Xbad", "no such option"), ("format=2", "format=1"), ("-XX:Profile=x", "another")]
)
def test_bad_line_of_a_profile(launch, tmp_path, line, why):
    profile = tmp_path / "bad.flags"
    profile.write_text(line)
    result = launch(f"-XX:Profile={profile}", "-version")
    assert result.returncode == 1
    assert f"'{line}' in {profile}: " in result.stderr
    assert why in result.stderr


@pytest.mark.parametrize(("behaviour", "status"), [("assert", 0), ("unknown", 1), ("halt", 7)])
def test_agent_sees_the_whole_life(launch, agent_path, behaviour, status):
    result = launch(f"-agentpath:{agent_path('lifecycle')}=a=1,b", "Launched", behaviour)
    assert (result.returncode, result.stdout.splitlines()) == (status, ["options [a=1,b]", *LIFE])


def test_agent_by_name(launch, agent_path):
    env = {"LD_LIBRARY_PATH": str(agent_path("lifecycle").parent)}
    assert output(launch("-agentlib:lifecycle", "-version", env=env)).splitlines() == ["options []", *LIFE]


def test_agents_that_do_not_load(launch, agent_path, build):
    for option, message in {
        "-agentlib:nonesuch": "cannot open the agent nonesuch",
        f"-agentpath:{build}/mockvm/lib/server/libjvm.so": "exports no Agent_OnLoad",
        f"-agentpath:{agent_path('lifecycle')}=fail": "failed with 5",
    }.items():
        result = launch(option, "Launched", "arguments")
        assert (result.returncode, result.stdout) == (1, "")
        assert message in result.stderr


def test_embedder(run, build):
    result = run(build / "tests/bin/invocation")
    assert (output(result), result.stderr) == ("done", "")
