"""The VM under test: finding it, asking what it is, and the command that launches a case on it."""

import os
import re
import shlex
import shutil
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from jvmti_gate import layout, profiles
from jvmti_gate.errors import SetupError, unknown
from jvmti_gate.running import process
from jvmti_gate.suite.case import Case, Launch

_START_SECONDS = 30
_MOCK_BANNER = "jvmti-gate mock VM"
_VERSION = re.compile(r'^\S.* version "(?:1\.)?(\d+)', re.MULTILINE)
# After a crash, OpenJ9 waits five seconds for a core file that the limit forbids. Only its javacore is kept.
_OPENJ9_DUMPS_OFF = ("-Xdump:system:none", "-Xdump:snap:none", "-Xdump:jit:none")


@dataclass(frozen=True)
class Vm:
    """`name` is what --vm takes: "mock", "mock:PROFILE" or an absolute path. `banner` is its -version."""

    name: str
    arguments: Sequence[str] = ()
    wrapper: str = ""
    timeout_scale: float = 1
    banner: str = ""

    @classmethod
    def start(cls, name: str, arguments: Sequence[str], wrapper: str, timeout_scale: float) -> "Vm":
        """Find a VM and prove that it starts with these arguments."""
        vm = cls(_canonical(name), arguments, wrapper, timeout_scale)
        with process.private_directory() as directory:
            ended = process.run(
                [*vm.command(), "-version"], directory, _START_SECONDS * max(timeout_scale, 1)
            )
        if not ended.is_clean:
            raise SetupError(f"the VM {name} does not start: it {ended}\n{ended.output.rstrip()}")
        if not _VERSION.search(ended.output) and _MOCK_BANNER not in ended.output:
            raise SetupError(f"{name} is no Java VM: -version printed no version\n{ended.output.rstrip()}")
        lines = [line for line in ended.output.splitlines() if re.search(r' version "| VM\b|\(build ', line)]
        return replace(vm, banner="\n".join(lines))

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
    def seed(self) -> int | None:
        if self.family != "mock":
            return None
        options = " ".join([os.environ.get("JAVA_TOOL_OPTIONS", ""), *self.arguments])
        seeds = re.findall(r"-XX:Seed=(\d+)", options)
        return int(seeds[-1]) if seeds else 1

    def with_arguments(self, more: Iterable[str]) -> "Vm":
        return replace(self, arguments=[*self.arguments, *more])

    def flags(self) -> list[str]:
        """The flags of `jvmti-gate run` that name this VM again."""
        flags = ["--vm", self.name, *(f"--vm-arg={argument}" for argument in self.arguments)]
        if self.wrapper:
            flags.append(f"--vm-wrapper={shlex.join(self._wrapper_words())}")
        if self.timeout_scale != 1:
            flags.append(f"--timeout-scale={self.timeout_scale:g}")
        return flags

    def launch_command(self, case: Case, launch: Launch) -> list[str]:
        command = [*self.command(), *carrier_options(launch)]
        agent = f"-agentpath:{case.folder.agent(case.stem)}"
        command += [*launch.vm_options, f"{agent}={launch.agent_options}" if launch.agent_options else agent]
        return [*command, "-cp", str(case.folder.classes(launch.debug_info)), case.stem, *launch.arguments]

    def command(self) -> list[str]:
        java = _mock_command(self.name) if _is_mock(self.name) else [str(_java_binary(self.name))]
        dumps = _OPENJ9_DUMPS_OFF if self.family == "openj9" else ()
        return [*self._wrapper_words(), *java, *dumps, *self.arguments]

    def _wrapper_words(self) -> list[str]:
        try:
            words = shlex.split(self.wrapper)
        except ValueError as error:
            raise SetupError(f"malformed --vm-wrapper '{self.wrapper}': {error}") from error
        if words and "/" in words[0]:
            words[0] = str(layout.user_path(words[0]))
        return words


def carrier_options(launch: Launch) -> list[str]:
    limits = ("parallelism", "maxPoolSize") if launch.carriers else ()
    return [f"-Djdk.virtualThreadScheduler.{limit}={launch.carriers}" for limit in limits]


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
