"""The words of a command line, before argparse has them."""

from collections.abc import Sequence


def join_vm_arguments(words: Sequence[str]) -> list[str]:
    """Spell `--vm-arg -Xint` with an equals sign, since argparse takes -Xint for a flag."""
    joined: list[str] = []
    for word in words:
        if joined[-1:] == ["--vm-arg"]:
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined
