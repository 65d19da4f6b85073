"""How a suite is compiled, from the files in recipe/ that make uses too."""

import re
from functools import cache

from jvmti_gate import layout
from jvmti_gate.files import read_text

FIXTURE_COMPILER = layout.RECIPE / "CompileFixtures.java"


@cache
def flags() -> dict[str, list[str]]:
    lines = re.findall(r"^(\w+) := (.*)$", read_text(layout.RECIPE / "flags.mk"), re.MULTILINE)
    return {name: words.split() for name, words in lines}
