"""The flags of a run, which `jvmti-gate run` and `pytest --vm` share."""

import argparse
import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from jvmti_gate.errors import SetupError
from jvmti_gate.layout import DEFAULT_OUT, user_path
from jvmti_gate.suite import ids
from jvmti_gate.suite.selection import Selection


@dataclass(frozen=True)
class Settings:
    vms: Sequence[str]
    names_vms: bool
    vm_arguments: Sequence[str]
    wrapper: str
    timeout_scale: float
    selection: Selection
    suites: Sequence[str]
    strict: bool
    baselines: Sequence[str]
    update_baseline: bool
    repeat: int
    out: Path
    cores: Path | None

    @classmethod
    def from_options(cls, options: argparse.Namespace, strict: bool) -> "Settings":
        only = tuple(map(ids.as_typed, options.only))
        return cls(
            vms=options.vm or ["mock"],
            names_vms=bool(options.vm),
            vm_arguments=options.vm_arg,
            wrapper=options.vm_wrapper,
            timeout_scale=options.timeout_scale,
            selection=Selection(
                options.keyword.strip(), tuple(options.function), only, options.shard, modes_in(options.mode)
            ),
            suites=options.suite,
            strict=strict,
            baselines=options.baseline,
            update_baseline=options.update_baseline,
            repeat=options.repeat,
            out=options.out,
            cores=options.keep_cores,
        )


def declare_suite(add: Callable[..., object]) -> None:
    add(
        "--suite",
        action="append",
        default=[],
        metavar="DIR",
        type=lambda text: str(user_path(text)),
        help="add the cases, rules and readings of a folder of your own",
    )


def declare_baselines_to_search(add: Callable[..., object]) -> None:
    add(
        "--baseline",
        action="append",
        default=[],
        metavar="FILE",
        help="take findings from this baseline, in place of the shipped ones; repeatable",
    )


def declare_timeout_scale(add: Callable[..., object]) -> None:
    add("--timeout-scale", default=1.0, type=_scale, metavar="X", help="multiply every time limit by X")


def declare_out(add: Callable[..., object]) -> None:
    add(
        "--out",
        default=DEFAULT_OUT,
        type=user_path,
        metavar="DIR",
        help=f"where the results go (default: {DEFAULT_OUT})",
    )


def declare(add: Callable[..., object]) -> None:
    """Declare the flags through argparse's or pytest's `add`. pytest has its own -k, -n and --strict."""

    def repeatable(flag: str, metavar: str, text: str) -> None:
        add(flag, action="append", default=[], metavar=metavar, help=f"{text}; repeatable")

    repeatable(
        "--vm", "VM", "a JDK home, a java binary, mock (the default) or mock:PROFILE, a name or a file"
    )
    repeatable("--vm-arg", "ARG", "an argument for every VM, such as -Xint or the mock's -XX:Seed=N")
    add("--vm-wrapper", default="", metavar="CMD", help="a command to run the VM under, such as valgrind")
    declare_timeout_scale(add)
    repeatable("--function", "NAME", "run the cases that check this function or event")
    repeatable("--only", "ID", "run exactly this case, launch or check, or the checks below this prefix")
    repeatable("--mode", "MODE", "run in this mode (default: those of the baseline, or else all)")
    add("--shard", type=_shard, metavar="I/N", help="run the I-th of N parts of the selection")
    declare_suite(add)
    repeatable("--baseline", "FILE", "known deviations: a file or a shipped name, one for each --vm")
    add("--update-baseline", action="store_true", help="record this run's deviations in the baseline")
    add(
        "--repeat",
        default=1,
        type=count,
        metavar="N",
        help="launch everything N times, to find flaky checks",
    )
    declare_out(add)
    add(
        "--keep-cores",
        type=user_path,
        metavar="DIR",
        help="keep a core file of each VM that crashes or hangs",
    )


def out_named_in(words: Sequence[str]) -> tuple[Path, list[str]]:
    """The --out of a command line that may be wrong in other ways, and its other words."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--out", nargs="?", const=DEFAULT_OUT, default=DEFAULT_OUT)
    options, others = parser.parse_known_args(words)
    return user_path(options.out), others


def modes_in(values: Sequence[str]) -> tuple[str, ...]:
    """One --mode may list several, with commas."""
    names = tuple(name.strip() for value in values for name in value.split(","))
    if "" in names:
        raise SetupError("--mode needs the name of a mode; `jvmti-gate list modes` shows them")
    return names


def count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number above 0")
    return int(text)


def _scale(text: str) -> float:
    if not re.fullmatch(r"\d*\.?\d+(e[+-]?\d+)?", text) or not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError(f"'{text}' is not a number above 0, such as 2.5")
    return float(text)


def _shard(text: str) -> tuple[int, int]:
    parts = re.fullmatch(r"\s*(\d+)\s*/\s*(\d+)\s*", text)
    if not parts or not 1 <= int(parts[1]) <= int(parts[2]):
        raise argparse.ArgumentTypeError(f"'{text}' is not I/N with I from 1 to N, such as 2/4")
    return int(parts[1]), int(parts[2])
