"""A VM gets the agents that were built for its processor and its C library."""

import os
import struct
from pathlib import Path

import pytest
from toy import gate, write

from jvmti_gate.errors import SetupError
from jvmti_gate.layout import Folder
from jvmti_gate.running import platforms
from jvmti_gate.suite import freshness

# The ELF machine, the byte order and the C library's file.
KINDS = {
    "x86_64-linux-gnu": (62, "<", "libc.so.6"),
    "x86_64-linux-musl": (62, "<", "libc.musl-x86_64.so.1"),
    "aarch64-linux-gnu": (183, "<", "libc.so.6"),
    "aarch64-linux-musl": (183, "<", "libc.so"),
    "ppc64le-linux-gnu": (21, "<", "libc.so.6"),
    "ppc64-linux-gnu": (21, ">", "libc.so.6"),
    "s390x-linux-gnu": (22, ">", "libc.so.6"),
    "riscv64-linux-gnu": (243, "<", "libc.so.6"),
}
OWN, OTHER = "x86_64-linux-gnu", "s390x-linux-gnu"


def write_elf(path, platform):
    """The least that names a machine and its needed libraries: two segments and no code."""
    machine, order, c_library = KINDS[platform]
    names = f"\0libcrypt.so.1\0{c_library}\0".encode()
    dynamic = struct.pack(f"{order}8Q", 1, 1, 1, 15, 5, 240, 0, 0)
    size = 240 + len(names)
    identity = b"\x7fELF\2" + (b"\1" if order == "<" else b"\2") + b"\1"
    header = struct.pack(f"{order}16sHHIQQQI6H", identity, 3, machine, 1, 0, 64, 0, 0, 64, 56, 2, 64, 0, 0)
    segments = (
        struct.pack(f"{order}II6Q", kind, 4, start, start, start, length, length, 8)
        for kind, start, length in [(1, 0, size), (2, 176, 64)]
    )
    write(path, "").write_bytes(header + b"".join(segments) + dynamic + names)
    path.chmod(0o755)
    return path


def foreign_vm(toy, platform):
    """Options for a conforming VM of a platform, with an emulator that notes what it is to run."""
    java = write_elf(toy.root / "foreign/bin/java", platform)
    script = '#!/bin/sh\nshift\necho "$@" >>"${0%/*}/launches"\nexec "${0%/*}"/jdk*/bin/java "$@"\n'
    write(toy.root / "emulator", script).chmod(0o755)
    toy.vm()
    return ["--vm", java.parents[1], "--vm-wrapper", "./emulator"]


def build_agents(built, platform):
    for stem in ["Locals", "States"]:
        write_elf(built / f"suite/agents/lib{stem}.so", platform)


@pytest.mark.parametrize("platform", KINDS)
def test_a_file_tells_its_platform(folder, platform):
    assert platforms.of_file(write_elf(folder / "java", platform)) == platform


def test_a_real_jdk_is_for_this_machine(jdk):
    assert platforms.of_file(jdk / "bin/java").startswith(f"{os.uname().machine}-linux-")


@pytest.mark.parametrize("text", ["", "#!/bin/sh\n", "\x7fELF\2\1\1"])
def test_a_script_or_a_damaged_file_tells_nothing(folder, text):
    assert platforms.of_file(write(folder / "java", text)) == ""


@pytest.mark.parametrize("platform", [OWN, OTHER, "x86_64-linux-musl"])
def test_a_vm_gets_the_agents_that_fit(toy, platform):
    build_agents(toy.data, OWN)
    for other in [OTHER, "x86_64-linux-musl"]:
        build_agents(toy.data / other, other)
    done = gate("run", *foreign_vm(toy, platform))
    assert done.status == 0, done.output
    built = toy.data if platform == OWN else toy.data / platform
    assert f"-agentpath:{built}/suite/agents/libLocals.so" in Path("launches").read_text()


@pytest.mark.parametrize(
    ("platform", "advice"),
    [(OTHER, f"make suite PLATFORM={OTHER}"), ("riscv64-linux-gnu", "built for x86_64, aarch64, ppc64le")],
)
def test_a_vm_that_no_agents_fit_gets_no_verdict(toy, platform, advice):
    build_agents(toy.data, OWN)
    done = gate("run", *foreign_vm(toy, platform))
    assert done.status == 2
    assert f"there are no agents for this VM: it is for {platform}" in done.output
    assert advice in done.output
    assert "-agentpath" not in Path("launches").read_text()


def test_a_vm_for_another_processor_is_told_of_emulators(toy):
    done = gate("run", "--vm", write_elf(toy.root / "java", "riscv64-linux-gnu"))
    assert done.status == 2
    assert "--vm-wrapper 'qemu-riscv64" in done.output


def test_agents_of_another_platform_must_be_as_new_as_their_sources(folder):
    suite = Folder.of_sources(folder)
    source = write(suite.agent_sources / "toy/Locals.c", "int old;")
    build_agents(suite.built, OWN)
    build_agents(suite.built / OTHER, OTHER)
    write(suite.built / OTHER / "suite/sources.sha256", freshness.record(suite))
    source.write_text("int new;")
    with pytest.raises(SetupError, match=f"Locals.c has changed since the last build for {OTHER}"):
        platforms.fitting(suite, OTHER)
