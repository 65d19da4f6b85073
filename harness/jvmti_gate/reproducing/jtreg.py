"""What makes an export a test for jtreg, the harness of OpenJDK's own tests."""

import re
from collections.abc import Sequence

ROOT_FILE = "TEST.ROOT"
ROOT_TEXT = """\
# Makes this folder a suite of its own. Leave it out when you copy the test into another.
allowSmartActionArgs=true
"""
# jtreg has no quoting, and the tags stand in a Java comment.
_SPEAKABLE = re.compile(r"(?!.*\*/)(?!.*\$\{(?!test\.nativepath\}))[-+][\w.,:=+*/|${}<>()\[\]-]*", re.ASCII)


def unspeakable(options: Sequence[str]) -> list[str]:
    """Those that a tag cannot hold, and that must be given to jtreg itself."""
    return [option for option in options if not _SPEAKABLE.fullmatch(option)]


def header(summary: str, compiling: Sequence[str], runs: Sequence[str]) -> str:
    """`compiling` are the arguments of javac, and `runs` the actions that follow."""
    tags = (
        "@summary " + re.sub(r"[^\w ,.:;<()'-]", "_", summary, flags=re.ASCII),
        " ".join(["@compile", *compiling]),
        *(f"@run {action}" for action in runs),
    )
    return "/* @test\n" + "".join(f" * {tag}\n" for tag in tags) + " */\n"


def native_run(options: Sequence[str], program: Sequence[str], seconds: int) -> str:
    words = [
        *filter(_SPEAKABLE.fullmatch, options),
        *(re.sub(r"[^\w,.=-]", "_", it, flags=re.ASCII) for it in program),
    ]
    return " ".join([f"main/othervm/native/timeout={seconds}", *words])
