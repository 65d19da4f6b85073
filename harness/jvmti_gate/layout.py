"""Where the suite's files are: in a checkout, in an installed wheel, or in a team's own folder."""

import os
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from jvmti_gate.errors import SetupError

# A folder laid out as a wheel's data, to use in place of the shipped suite.
DATA_VARIABLE = "JVMTI_GATE_DATA"
# In a checkout, the build to use; build/bin/jvmti-gate sets it.
BUILD_VARIABLE = "JVMTI_GATE_BUILD"
DEFAULT_OUT = "gate-out"
_PACKAGE = Path(__file__).resolve().parent
_CHECKOUT = _PACKAGE.parents[1]
# The tables of the interface. They are part of the driver, so DATA_VARIABLE does not replace them.
_OWN_DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _CHECKOUT
MODEL = _OWN_DATA / "model"
VALIDATOR_KINDS = _OWN_DATA / "agents" / "validator" / "kinds.def"


@dataclass(frozen=True)
class Folder:
    """A tree of cases. `root` holds expected/, agents/ and cases/; `built` holds what is made of them."""

    root: Path
    built: Path

    @classmethod
    def of_sources(cls, root: Path) -> "Folder":
        return cls(root, root / "build")

    @property
    def is_installed(self) -> bool:
        return self.root == self.built

    @property
    def expected(self) -> Path:
        return self.root / "expected"

    @property
    def agent_sources(self) -> Path:
        return self.root / "agents"

    @property
    def fixture_sources(self) -> Path:
        return self.root / "cases"

    @property
    def coverage_file(self) -> Path:
        return self.expected / "coverage.toml"

    @property
    def source_digests(self) -> Path:
        return self.built / "suite" / "sources.sha256"

    @property
    def mock_home(self) -> Path:
        return self.built / "mockvm"

    @property
    def validator(self) -> Path:
        return self.built / "validator" / "libvalidator.so"

    @property
    def predates_modes(self) -> bool:
        """Whether an earlier release has built it, whose support library knows no conditions."""
        return not self.is_installed and not (self.classes(True) / "gate" / "Conditions.class").exists()

    def java_sources(self, area: str = "") -> list[Path]:
        """Without the other versions of classes, which a case loads for itself."""
        paths = (self.fixture_sources / area).rglob("[!.]*.java")
        return sorted(it for it in paths if ".versions/" not in str(it.relative_to(self.fixture_sources)))

    def agent(self, stem: str) -> Path:
        return self.built / "suite" / "agents" / f"lib{stem}.so"

    @property
    def hunt_agent(self) -> Path:
        return self.built / "suite" / "hunt" / "libHunt.so"

    def classes(self, debug_info: bool) -> Path:
        return self.built / "suite" / "classes" / ("debug" if debug_info else "plain")

    def require_plain_path(self) -> None:
        """A class path has no way to quote a colon, and -agentpath none to quote an equals sign."""
        for sign in ":=":
            if sign in str(self.built):
                raise SetupError(
                    f"a JVM cannot load classes and agents from {self.built}: its path has a '{sign}'\n"
                    "Move the folder, or name it by a symbolic link whose path has none."
                )

    def baselines(self) -> dict[str, Path]:
        return {path.stem: path for path in sorted(self.expected.glob("baselines/[!.]*.toml"))}

    def profiles(self) -> list[str]:
        return sorted(path.stem for path in self.mock_home.glob("lib/profiles/*.flags"))


def user_path(text: str) -> Path:
    return Path(os.path.expanduser(text)).absolute()  # noqa: PTH111 (Path.expanduser raises on an unknown user)


def shipped() -> Folder:
    """The suite that comes with the driver."""
    data = Path(os.environ.get(DATA_VARIABLE) or _PACKAGE / "data").absolute()
    if os.environ.get(DATA_VARIABLE) or data.is_dir():
        return Folder(data, data)
    return Folder(_CHECKOUT, Path(os.environ.get(BUILD_VARIABLE) or _CHECKOUT / "build").absolute())


def program() -> list[str]:
    """The shortest way to start this very installation from any directory."""
    for folder in (shipped().built / "bin", Path(sys.argv[0]).absolute().parent):
        if (script := folder / "jvmti-gate").is_file():
            on_path = shutil.which(script.name)
            return [script.name if on_path and script.samefile(on_path) else str(script)]
    return [sys.executable, "-m", "jvmti_gate"]
