"""Holds the C folders to one direction of dependence, by their #include lines."""

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

# A folder of the mock may use only the rows below its own.
MOCK_ROWS = [
    ["launcher"],
    ["libjvm"],
    ["faults", "checker", "recorder"],
    ["jvmti"],
    ["jni"],
    ["threads"],
    ["runtime"],
    ["verifier"],
    ["sched", "classfile"],
    ["util"],
]
DEPTH = {f"mockvm/{name}": depth for depth, row in enumerate(MOCK_ROWS) for name in row}
TREES = ["agents", "mockvm"]
INCLUDE = re.compile(r'\s*#\s*include\s*(["<])([^">]+)')


def folder_of(path: Path) -> str:
    """The unit that the rules speak of: `mockvm/jni`, `agents/support`, `mockvm/tests/unit`."""
    parts = path.parent.parts
    return "/".join(parts[:3] if parts[:2] == ("mockvm", "tests") else parts[:2])


def may_use(user: str, used: str) -> bool:
    if used in (user, "model"):
        return True
    if (user, used) == ("mockvm/checker", "agents/validator"):
        return True
    if user in DEPTH:
        return DEPTH.get(used, -1) > DEPTH[user]
    if user == "mockvm/tests/unit":
        return used in DEPTH
    return used == "agents/support" and user != "agents/validator"


def project_includes(root: Path, source: Path) -> Iterator[tuple[int, Path]]:
    """The line number and the file of each #include that leads into the project."""
    for number, line in enumerate((root / source).read_text(errors="replace").splitlines(), 1):
        if match := INCLUDE.match(line):
            beside = [str(source.parent)] if match[1] == '"' else []
            for folder in [*beside, source.parts[0], *TREES, "."]:
                if (candidate := root / folder / match[2]).is_file():
                    yield number, Path(os.path.relpath(candidate, root))
                    break


def violations(root: Path) -> Iterator[str]:
    found = (path for tree in TREES for path in (root / tree).rglob("*"))
    for source in sorted(path.relative_to(root) for path in found if path.suffix in {".c", ".h", ".def"}):
        user = folder_of(source)
        if user not in DEPTH and not user.startswith(("agents/", "mockvm/tests/")):
            yield f"{source}: {user}/ is in no row of ci/check_layers.py"
            continue
        for number, header in project_includes(root, source):
            if not may_use(user, folder_of(header)):
                yield f"{source}:{number}: {user}/ may not use {header}"


if __name__ == "__main__":
    sys.exit("\n".join(violations(Path.cwd())) or None)
