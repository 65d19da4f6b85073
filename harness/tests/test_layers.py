"""The driver's modules and packages depend on each other in one direction."""

import ast
from pathlib import Path

import jvmti_gate

PACKAGE = Path(jvmti_gate.__file__).parent
# Each may use only the rows below its own.
ROWS = [
    ["__main__"],
    ["cli", "plugin"],
    ["commands"],
    ["driver", "reproducing", "timeline"],
    ["exploring", "hunting", "validating"],
    ["reports"],
    ["verdicts", "settings"],
    ["running"],
    ["profiles"],
    ["mock_tables"],
    ["suite"],
    ["toml_file", "toml_comments", "source_items"],
    ["files", "layout", "text"],
    ["errors", "ending", "words", "__init__"],
]
DEPTH = {name: depth for depth, row in enumerate(ROWS) for name in row}


def parts_used_by(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            start = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            names = (f"{start}{alias.name}".split(".") for alias in node.names)
            yield from (name[1] for name in names if name[0] == "jvmti_gate")


def test_no_part_uses_one_above_or_beside_it():
    uses = {
        (path.relative_to(PACKAGE).parts[0].removesuffix(".py"), used)
        for path in PACKAGE.rglob("*.py")
        for used in parts_used_by(path)
    }
    assert ("verdicts", "running") in uses
    assert {(user, used) for user, used in uses if user != used and DEPTH[user] >= DEPTH[used]} == set()
