"""The VM under test: finding it, asking what it is, and the command that launches a case on it."""

import os
import re
import shlex
import shutil
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from jvmti_gate import layout, profiles
from jvmti_gate.errors import SetupError, unknown
from jvmti_gate.running import platforms, process
from jvmti_gate.suite.case import Case, Launch

_START_SECONDS = 30
_MOCK_BANNER = "jvmti-gate mock VM"
_VERSION = re.compile(r'^\S.* version "(?:1\.)?(\d+)', re.MULTILINE)
_BANNER_LINE = re.compile(r'^(?!.*Picked up ).*(?: version "| VM\b|\(build ).*', re.MULTILINE)
# Of OpenJ9's dumps only the javacore is kept. A case that exhausts the heap would get a heap dump too.
OPENJ9_DUMPS_OFF = ("-Xdump:heap:none", "-Xdump:snap:none", "-Xdump:jit:none")
# After a crash, OpenJ9 would wait five seconds for a core file that the limit forbids.
OPENJ9_CORE_OFF = "-Xdump:system:none"
_OPENJ9_CORE_ON_CRASH = "-Xdump:system:events=gpf+abort+traceassert"
# The launcher, HotSpot and OpenJ9 take more options from these.
OPTION_VARIABLES = (
    "JAVA_TOOL_OPTIONS",
    "JDK_JAVA_OPTIONS",
    "_JAVA_OPTIONS",
    "OPENJ9_JAVA_OPTIONS",
    "IBM_JAVA_OPTIONS",
    "TR_Options",
)
# By default Valgrind exits with the program's status, whatever errors it has found.
_VALGRIND_FAILS = "--error-exitcode=99"


@dataclass(frozen=True)
class Vm:
    """`name` is what --vm takes: "mock", "mock:PROFILE" or an absolute path. `banner` is its -version.

    `environment` has those of the OPTION_VARIABLES that the VM gets. `cores` is the folder for core files.
    `platform` is that of its launcher, if the file tells.
    """

    name: str
    arguments: Sequence[str] = ()
    wrapper: str = ""
    timeout_scale: float = 1
    banner: str = ""
    environment: Mapping[str, str] = field(default_factory=dict)
    cores: str = ""
    platform: str = ""

    @classmethod
    def start(
        cls,
        name: str,
        arguments: Sequence[str],
        wrapper: str,
        timeout_scale: float,
        environment: Mapping[str, str] = os.environ,
        cores: str = "",
    ) -> "Vm":
        """Find a VM and prove that it starts with these arguments."""
        options = {
            variable: environment[variable] for variable in OPTION_VARIABLES if environment.get(variable)
        }
        vm = cls(_canonical(name), arguments, wrapper, timeout_scale, environment=options, cores=cores)
        if not _is_mock(vm.name):
            vm = replace(vm, platform=platforms.of_file(_java_binary(vm.name)))
        try:
            ended = vm.try_options((), vm.start_limit)
        except SetupError as error:
            raise SetupError(f"{error}{'' if wrapper else platforms.emulator_advice(vm.platform)}") from error
        if not ended.is_clean:
            raise SetupError(f"the VM {name} does not start: it {ended}\n{ended.output.rstrip()}")
        if not _VERSION.search(ended.output) and _MOCK_BANNER not in ended.output:
            raise SetupError(f"{name} is no Java VM: -version printed no version\n{ended.output.rstrip()}")
        return replace(vm, banner="\n".join(_BANNER_LINE.findall(ended.output)))

    def try_options(self, options: Sequence[str], time_limit: float) -> process.Exit:
        """Start the VM with no agent and no program."""
        with process.private_directory() as directory:
            command = [*self.command(), *options, "-version"]
            return process.run(command, directory, time_limit, self.process_environment(), bool(self.cores))

    @property
    def start_limit(self) -> float:
        return _START_SECONDS * max(self.timeout_scale, 1)

    @property
    def family(self) -> str:
        if _MOCK_BANNER in self.banner:
            return "mock"
        if "OpenJ9" in self.banner:
            return "openj9"
        return "hotspot" if re.search(r"HotSpot|(Server|Client|Zero) VM", self.banner) else "other"

    @property
    def release(self) -> int | None:
        found = _VERSION.search(self.banner)
        return int(found[1]) if found else None

    @property
    def label(self) -> str:
        """A short name for headings, such as "hotspot 21.0.10"."""
        if self.family == "mock":
            return re.sub(r":.*/", ":", self.name) if _is_mock(self.name) else "mock"
        version = re.search(r'version "([\d.]+)', self.banner)
        return f"{self.family} {version[1] if version else ''}".strip()

    @property
    def baseline_name(self) -> str:
        return baseline_name(self.name, self.family, self.release)

    @property
    def seed(self) -> int | None:
        if self.family != "mock":
            return None
        options = " ".join([self.environment.get("JAVA_TOOL_OPTIONS", ""), *self.arguments])
        seeds = re.findall(r"-XX:Seed=(\d+)", options)
        return int(seeds[-1]) if seeds else 1

    def with_arguments(self, more: Iterable[str]) -> "Vm":
        return replace(self, arguments=[*self.arguments, *more])

    def with_defaults(self, options: Iterable[str]) -> "Vm":
        """Of two options that conflict a VM takes the later, so the user's own come last."""
        return replace(self, arguments=[*options, *self.arguments])

    def given_options(self) -> list[str]:
        return [*(word for value in self.environment.values() for word in value.split()), *self.arguments]

    def flags(self) -> list[str]:
        """The flags of `jvmti-gate run` that name this VM again."""
        flags = ["--vm", self.name, *(f"--vm-arg={argument}" for argument in self.arguments)]
        if self.wrapper:
            flags.append(f"--vm-wrapper={shlex.join(self._wrapper_words())}")
        if self.timeout_scale != 1:
            flags.append(f"--timeout-scale={self.timeout_scale:g}")
        return flags

    def process_environment(self) -> dict[str, str]:
        """The options in it are this record's, also on a worker whose own environment has others."""
        inherited = {name: value for name, value in process.INHERITED.items() if name not in OPTION_VARIABLES}
        return inherited | dict(self.environment)

    def launch_environment(self) -> dict[str, str]:
        environment = self.process_environment()
        environment["VALGRIND_OPTS"] = f"{_VALGRIND_FAILS} {environment.get('VALGRIND_OPTS', '')}"
        return environment

    def agents(self, folder: layout.Folder) -> layout.Folder:
        """The build of a folder to take this VM's agents from."""
        return platforms.fitting(folder, self.platform)

    def launch_command(self, case: Case, launch: Launch) -> list[str]:
        command = self.with_defaults(launch.mode.options(self.family, case.stem)).command()
        command += [*carrier_options(launch), *launch.vm_options]
        command += agent_options(launch, str(self.agents(case.folder).agent(case.stem)))
        command += launch.later_options
        return [*command, "-cp", str(case.folder.classes(launch.debug_info)), case.stem, *launch.arguments]

    def command(self) -> list[str]:
        java = _mock_command(self.name) if _is_mock(self.name) else [str(_java_binary(self.name))]
        core = [OPENJ9_CORE_OFF, _OPENJ9_CORE_ON_CRASH] if self.cores else [OPENJ9_CORE_OFF]
        dumps = [*OPENJ9_DUMPS_OFF, *core] if self.family == "openj9" else []
        return [*self._wrapper_words(), *java, *dumps, *self.arguments]

    def _wrapper_words(self) -> list[str]:
        try:
            words = shlex.split(self.wrapper)
        except ValueError as error:
            raise SetupError(f"malformed --vm-wrapper '{self.wrapper}': {error}") from error
        if words and "/" in words[0]:
            words[0] = str(layout.user_path(words[0]))
        return words


def baseline_name(name: str, family: str, release: int | None) -> str:
    """The name that a shipped baseline of this VM has, if there is one."""
    return name.partition("mock:")[2] if family == "mock" else f"{family}-{release}"


def assignments(environment: Mapping[str, str]) -> list[str]:
    """Variables as a shell takes them before a command."""
    return [f"{name}={shlex.quote(value)}" for name, value in environment.items()]


def carrier_options(launch: Launch) -> list[str]:
    limits = ("parallelism", "maxPoolSize") if launch.carriers else ()
    return [f"-Djdk.virtualThreadScheduler.{limit}={launch.carriers}" for limit in limits]


def agent_options(launch: Launch, library: str) -> list[str]:
    """The VM loads the agent as it starts, or else the fixture's library attaches it."""
    if "attached" in launch.mode.conditions:
        return [f"-Dgate.attach.library={library}", f"-Dgate.attach.options={launch.agent_options}"]
    return [
        f"-agentpath:{library}={launch.agent_options}" if launch.agent_options else f"-agentpath:{library}"
    ]


def _is_mock(name: str) -> bool:
    return name.partition(":")[0] == "mock"


def _canonical(name: str) -> str:
    if _is_mock(name):
        profile = name.partition(":")[2]
        return f"mock:{layout.user_path(profile)}" if profiles.is_path(profile) else name
    path = layout.user_path(name)
    if name and path.exists():
        return str(path)
    if found := shutil.which(name):
        return str(Path(found).absolute())
    mocks = ["mock", *(f"mock:{profile}" for profile in layout.shipped().profiles())]
    # Who typed a path wants that VM, and not the mock of a similar name.
    cause = f"there is no VM at {path}: no such file or folder" if "/" in name else unknown("VM", name, mocks)
    raise SetupError(f"{cause}\n--vm takes a JDK home, a java binary, mock or mock:PROFILE")


def _java_binary(name: str) -> Path:
    path = Path(name)
    java = path / "bin" / "java" if path.is_dir() else path
    if not java.is_file():
        raise SetupError(f"{name} is no JDK home: it has no bin/java")
    return java


def _mock_command(name: str) -> list[str]:
    shipped = layout.shipped()
    java = shipped.mock_home / "bin" / "java"
    if not java.is_file():
        raise SetupError(f"the mock VM is not built: there is no {java}; run make")
    _, has_profile, profile = name.partition(":")
    if not has_profile:
        return [str(java)]
    if profiles.is_path(profile):
        return [str(java), *profiles.options(Path(profile))]
    if profile not in shipped.profiles():
        raise SetupError(unknown("profile", profile, shipped.profiles()))
    return [str(java), f"-XX:Profile={profile}"]
