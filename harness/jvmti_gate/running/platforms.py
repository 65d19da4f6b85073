"""The processor and the C library that a VM was built for, and the agents that it can load."""

import os
from functools import cache
from pathlib import Path

from jvmti_gate import layout, recipe
from jvmti_gate.errors import SetupError
from jvmti_gate.files import explained
from jvmti_gate.layout import Folder
from jvmti_gate.suite import freshness

# By an ELF file's machine and whether it is little-endian, where `uname -m` has another word.
_PROCESSORS = {
    ("EM_PPC64", True): "ppc64le",
    ("EM_S390", False): "s390x",
    ("EM_RISCV", True): "riscv64",
    ("EM_386", True): "i386",
}


def of_file(path: Path) -> str:
    """Such as "aarch64-linux-gnu". Empty for a file that does not tell, as a script or a static program."""
    # Slow to import, and a run on the mock never gets here.
    from elftools.common.exceptions import ELFError
    from elftools.elf.dynamic import DynamicSegment
    from elftools.elf.elffile import ELFFile

    with explained(f"read {path}"), path.open("rb") as file:
        try:
            elf = ELFFile(file)
            segments = (it for it in elf.iter_segments() if isinstance(it, DynamicSegment))
            needed = [tag.needed for it in segments for tag in it.iter_tags("DT_NEEDED")]  # type: ignore[attr-defined]
        except ELFError:
            return ""
    c_library = next((name for name in needed if name.startswith("libc.")), "")
    machine = str(elf["e_machine"])
    processor = _PROCESSORS.get((machine, elf.little_endian), machine.removeprefix("EM_").lower())
    return c_library and f"{processor}-linux-{'gnu' if c_library == 'libc.so.6' else 'musl'}"


@cache
def fitting(folder: Folder, platform: str) -> Folder:
    """The build of a folder whose agents a VM of this platform can load."""
    own = _of_agents(folder) if platform else ""
    if not own or own == platform:
        return folder
    other = Folder(folder.root, folder.built / platform)
    if _of_agents(other) != platform:
        raise SetupError(
            f"there are no agents for this VM: it is for {platform}, and those in {folder.built} are for"
            f" {own}\n{_advice(folder, platform)}"
        )
    if staleness := freshness.staleness(other):
        raise SetupError(f"{staleness} for {platform}\n{_advice(folder, platform)}")
    return other


def emulator_advice(platform: str) -> str:
    """A line to add when a VM does not start. Empty if it is for this machine's processor."""
    processor = platform.partition("-")[0]
    if processor in ("", os.uname().machine):
        return ""
    return f"\nIt is for {processor}. To emulate that, give --vm-wrapper 'qemu-{processor} -L ITS_ROOT'"


def _of_agents(folder: Folder) -> str:
    return next((of_file(path) for path in folder.agent("").parent.glob("lib*.so")), "")


def _advice(folder: Folder, platform: str) -> str:
    if folder != layout.shipped():
        return f"Build {folder.root} again, with a compiler for {platform} in CC."
    processors = recipe.flags()["PROCESSORS"]
    if platform.partition("-")[0] not in processors:
        return f"The agents are built for {', '.join(processors)}."
    if folder.is_installed:
        return f"Install jvmti-gate on the VM's own system, or in a checkout: make suite PLATFORM={platform}"
    return f"Run: make suite PLATFORM={platform}"
