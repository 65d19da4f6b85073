"""Builds the suite and the mock, and puts them in the wheel under jvmti_gate/data/."""

import os
import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# `make wheel` names a platform. Without one, as in `pip install`, the wheel is for this machine alone.
PLATFORM = os.environ.get("JVMTI_GATE_PLATFORM", "")
BUILD = f"build/wheel/{PLATFORM or 'native'}"
# Each folder under jvmti_gate/data/, and where it comes from.
DATA = {
    "suite": f"{BUILD}/suite",
    "validator": f"{BUILD}/validator",
    "mockvm": f"{BUILD}/mockvm",
    "expected": "expected",
    # `build` compiles against the support libraries, and `repro --export` copies a case's sources.
    "agents": "agents",
    "cases": "cases",
    "model": "model",
    "recipe": "recipe",
}


def build_native_parts(root: Path) -> None:
    # An outer make's job slots do not reach through pip.
    environment = {
        name: value for name, value in os.environ.items() if name not in {"MAKEFLAGS", "MAKELEVEL"}
    }
    command = [
        "make",
        "suite",
        "validator",
        "mock",
        f"BUILD={BUILD}",
        f"PLATFORM={PLATFORM}",
        "CFLAGS=-O2 -g0",
        f"PROFILE_PYTHON={sys.executable}",
    ]
    try:
        subprocess.run(command, cwd=root, env=environment, check=True)
    except FileNotFoundError:
        sys.exit("jvmti-gate: building from source needs make and a C compiler; a wheel needs neither")
    except subprocess.CalledProcessError:
        sys.exit("jvmti-gate: the native build failed, for the reason above")


def name_musl_as_alpine_does(root: Path) -> None:
    """zig calls it libc.so. musl's loader takes either name, but the musllinux tag allows only this one."""
    name = f"libc.musl-{PLATFORM.partition('-')[0]}.so.1"
    files = [*(root / BUILD).rglob("*.so"), root / BUILD / "mockvm/bin/java"]
    subprocess.run(
        [root / ".tools/venv/bin/patchelf", "--replace-needed", "libc.so", name, *files], check=True
    )


def platform_tag() -> str:
    processor, _, c_library = PLATFORM.partition("-linux-")
    if c_library == "gnu":
        glibc = os.environ["JVMTI_GATE_GLIBC"]
        older_name = f"manylinux2014_{processor}." if glibc == "2.17" else ""
        return f"{older_name}manylinux_{glibc.replace('.', '_')}_{processor}"
    return f"musllinux_1_2_{processor}" if c_library else sysconfig.get_platform().replace("-", "_")


class NativeParts(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return  # It uses the checkout's own build, and make is what installs it.
        root = Path(self.root)
        build_native_parts(root)
        if PLATFORM.endswith("-musl"):
            name_musl_as_alpine_does(root)
        for name, source in DATA.items():
            for path in (root / source).rglob("[!.]*"):
                if path.is_file():
                    inside = path.relative_to(root / source)
                    build_data["force_include"][str(path)] = f"jvmti_gate/data/{name}/{inside}"
        build_data["pure_python"] = False
        build_data["tag"] = f"py3-none-{platform_tag()}"
