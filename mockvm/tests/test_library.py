"""Every public member of the class library does what a real JDK's does, or says that the mock lacks it.

LIBRARY_SEED chooses other trials, and LIBRARY_MEMBERS, a regular expression, only some members.
"""

import os
import re
import shutil
import zipfile
from pathlib import Path

import pytest
from library_comparison import arguments, open_results, rules
from library_comparison.judging import Findings, compare
from library_comparison.members import PROTECTED, PUBLIC, ClassFile, Library
from library_comparison.trials import Catalogue, make_trials

SEED = os.environ.get("LIBRARY_SEED", "1")
CHOSEN = re.compile(os.environ.get("LIBRARY_MEMBERS", ""))
FIXTURES = ("Callbacks", "Samples", "Specimens", "Subclasses")
# A member whose calls all threw gets this many times its trials again, in each further round.
EFFORTS = (1, 12, 150)
# The mock needs about 6 s of one core for the trials, and far longer on a crowded machine.
TIME_LIMIT_SECONDS = 900
VM_OPTIONS = ("-Xmx128m", "-Duser.language=en", "-Duser.country=US")
JDK_OPTIONS = ("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Dsun.jnu.encoding=UTF-8")


@pytest.fixture(scope="module")
def library(mock_java):
    return Library(mock_java.parents[1] / "lib/classes.jar")


@pytest.fixture(scope="module")
def catalogue(library, classes):
    return Catalogue(
        library, [ClassFile((classes / f"comparison/{name}.class").read_bytes()) for name in FIXTURES]
    )


@pytest.fixture
def compare_members(catalogue, run, real_java, classes, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/abc").write_bytes(b"abc\xff")
    (tmp_path / "data/empty").touch()

    def launcher(*command):
        return lambda jar, *arguments: run(
            *command,
            *VM_OPTIONS,
            "-cp",
            f"{classes}:{jar}",
            *arguments,
            cwd=tmp_path,
            env={"LC_ALL": "C.UTF-8"},
            timeout=TIME_LIMIT_SECONDS,
        )

    def compare_on(mock_java, members, efforts=EFFORTS):
        findings = Findings()
        launchers = (launcher(real_java, *JDK_OPTIONS), launcher(mock_java))
        for effort in efforts:
            if members:
                trials = make_trials(catalogue, members, f"{SEED} {effort}", effort)
                compare(trials, catalogue.library, tmp_path, launchers, findings)
            members = [each for each in findings.fruitless(members) if each not in findings.differences]
        return findings

    return compare_on


def test_generated_calls_agree(compare_members, catalogue, mock_java):
    members = [member for member in catalogue.members if CHOSEN.match(str(member))]
    assert members
    findings = compare_members(mock_java, members)
    print(f"{findings.calls} calls for {len(members)} members")
    if findings.differences:
        pytest.fail(f"{len(findings.differences)} members differ:\n{findings.report()}", pytrace=False)
    fruitless = [str(member) for member in findings.fruitless(members)]
    assert not fruitless, f"no call of these gave a result: {fruitless}"


@pytest.fixture(scope="module")
def written_classes(classes):
    """The classes of the programs that test_programs.py compares on both VMs, and the fixtures."""
    names = [source.stem for source in (Path(__file__).parent / "programs").glob("*.java")]
    files = [
        file
        for name in names
        for file in classes.glob(f"{name}*.class")
        if file.stem.partition("$")[0] == name
    ]
    return [ClassFile(file.read_bytes()) for file in (*files, *classes.glob("comparison/*.class"))]


def members_used_by(files, library):
    """Each library member that the classes call or override, as its declarer, name and descriptor."""
    parents = {file.name: file.parents for file in files}

    def ancestry(name):
        return library.ancestry.get(name) or [
            each for parent in parents.get(name, ()) for each in ancestry(parent)
        ]

    uses = [reference for file in files for reference in file.references()]
    uses += [
        (file.name, each.name, each.descriptor)
        for file in files
        for each in file.members
        if each.has_receiver
    ]
    return {
        (declarer, name, descriptor)
        for owner, name, descriptor in uses
        for declarer in ([owner] if name == "<init>" else ancestry(owner))
    }


def test_every_other_member_has_a_written_comparison(library, catalogue, written_classes):
    """A trial cannot subclass, so this includes protected members and abstract classes' constructors."""
    used = members_used_by(written_classes, library)
    generated = {member for member in catalogue.members if not rules.BLOCKS.find(member)}
    missing = [
        str(member)
        for member in library.members(PUBLIC | PROTECTED)
        if member not in generated and not rules.EXEMPT.find(member)
        # What it inherits from another public class is compared there.
        if member.declarer == member.owner or member.declarer not in library.public
        if (member.declarer, member.name, member.descriptor) not in used
    ]
    assert not missing, f"use these in a program in programs/, or list them in rules.UNCOMPARED: {missing}"


def test_every_rule_has_a_member(library, catalogue):
    members = library.members(PUBLIC | PROTECTED) + catalogue.fixtures
    groups = [each for each in vars(rules).values() if isinstance(each, rules.Members)]
    groups += [rule[0] for rule in (*arguments.SPECIAL_ARGUMENTS, *rules.TRIAL_COUNTS, *open_results.ALL)]
    titles = {title for each in members for title in (str(each), each.title_on(each.declarer))}
    expressions = {expression for group in groups for expression in group.expressions}
    assert [each.pattern for each in expressions if not any(map(each.match, titles))] == []


def test_classes_have_the_supertypes_that_they_have_on_a_jdk(library, run, real_java, mock_java, classes):
    names = [name.replace("/", ".") for name in library.public if name != "java/lang/IO"]
    real, mock = (
        run(java, "-cp", classes, "comparison.Supertypes", *names) for java in (real_java, mock_java)
    )
    assert real.stdout.count("\n") == len(names), real.stderr
    differing = set(real.stdout.splitlines()) ^ set(mock.stdout.splitlines())
    assert sorted(each for each in differing if each.split()[0] not in rules.ONLY_NAMED) == [], mock.stderr


def test_service_providers_are_read_from_every_entry_of_the_class_path(
    run, real_java, mock_java, classes, tmp_path
):
    listed = {"a": "# none\r\n Providers$First # one\n\n", "b": "Providers$First\nProviders$Second\nMissing"}
    for folder, content in listed.items():
        (tmp_path / folder / "META-INF/services").mkdir(parents=True)
        (tmp_path / folder / "META-INF/services/Providers$Service").write_text(content)
    for java in (real_java, mock_java):
        result = run(java, "-cp", f"{classes}:a:b", "Providers", cwd=tmp_path)
        assert result.stdout == "loaded\nmaking the first\nfirst\nsecond\na provider is missing\n", (
            result.stderr
        )


def test_io_prints_as_java_25_documents(launch):
    assert launch("Console").stdout == "1\nnull\n"


# A class, a constant of it, another of the same length, and the member that must then differ.
PLANTED_BUGS = (
    ("java/util/LinkedHashMap", "removeEldestEntry", "removeEldestEntrY", "LinkedHashMap.put(Object,Object)"),
    ("java/util/Optional", "Optional.empty", "Optional.Empty", "Optional.toString()"),
    (
        "java/lang/Math",
        "java/lang/ArithmeticException",
        "java/lang/ArrayStoreException",
        "Math.toIntExact(long)",
    ),
    ("java/util/function/Predicate", "requireNonNull", "requireNonNulL", "Predicate.and(Predicate)"),
)


def test_planted_bugs_are_found(compare_members, catalogue, mock_java, tmp_path):
    home = shutil.copytree(
        mock_java.parents[1], tmp_path / "mock", ignore=shutil.ignore_patterns("classes.jar")
    )
    changes = {f"{name}.class": (old.encode(), new.encode()) for name, old, new, _ in PLANTED_BUGS}
    with (
        zipfile.ZipFile(mock_java.parents[1] / "lib/classes.jar") as sound,
        zipfile.ZipFile(home / "lib/classes.jar", "w") as faulty,
    ):
        for name in sound.namelist():
            faulty.writestr(name, sound.read(name).replace(*changes.get(name, (b"", b""))))
    members = [catalogue.named[title] for *_, title in PLANTED_BUGS]
    findings = compare_members(home / "bin/java", members, efforts=(20,))
    assert [str(member) for member in members if member not in findings.differences] == []
