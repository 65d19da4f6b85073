"""What a hunt tells the terminal: its progress, and at the end its findings and what it has reached."""

import shlex
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from tqdm import tqdm

from jvmti_gate.hunting import lowering, reach, store
from jvmti_gate.hunting.signatures import KINDS
from jvmti_gate.hunting.store import Finding, Hunt
from jvmti_gate.suite.rules import Rule
from jvmti_gate.text import BOLD, GREEN, RED, YELLOW, excerpt, paint, plural, printable, wrapped
from jvmti_gate.verdicts.records import newer_vm_notes

_LOG_LINE_SECONDS = 20
_SHOWN_FUNCTIONS = 8
_SHOWN_LINES = 8


class Progress:
    """A bar on a terminal, and a line now and then in a CI log."""

    def __init__(self, hunt: Hunt, seconds: float) -> None:
        self._hunt, self._seconds = hunt, seconds
        self._bar = tqdm(
            total=seconds,
            bar_format="{percentage:3.0f}% |{bar:20}| {desc}",
            leave=False,
            disable=not sys.stderr.isatty(),
        )
        self._last_line = time.monotonic() - _LOG_LINE_SECONDS + 2

    def show(self, left: float) -> None:
        hunt = self._hunt
        counts = (
            plural(hunt.scenarios, "scenario"),
            plural(hunt.calls, "call"),
            plural(len(hunt.unlisted), "finding"),
        )
        line = f"{tqdm.format_interval(left)} left: {', '.join(counts)}"
        self._bar.set_description_str(line, refresh=False)
        self._bar.update(self._seconds - left - self._bar.n)
        if self._bar.disable and time.monotonic() - self._last_line >= _LOG_LINE_SECONDS:
            self._last_line = time.monotonic()
            print(line, file=sys.stderr)

    def announce(self, finding: Finding) -> None:
        if not finding.baseline:
            news = finding.signature if finding.state == "found" else standing(finding)
            self._bar.write(printable(f"{finding.state:<6} {finding.name}: {news}"), file=sys.stderr)

    def close(self) -> None:
        self._bar.close()


def standing(finding: Finding) -> str:
    rate = f"shown in {finding.shown} of {plural(finding.tries, 'launch')}"
    state = {"found": ", not yet fully shrunk", "rare": ", too rare to shrink"}.get(finding.state, "")
    return f"{plural(finding.steps, 'step')}{state}; {rate}"


def in_order(findings: Sequence[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda it: (bool(it.baseline or it.known_as), KINDS.index(it.kind), it.name))


def text(
    hunt: Hunt, rules: Mapping[str, Rule], folder: Path, replay: Sequence[str], is_updating: bool
) -> str:
    """`replay` is the command that replays a scenario, without its file."""
    lines = [
        line for it in in_order(hunt.unlisted) for line in _finding(it, rules.get(it.rule), folder, replay)
    ]
    lines += [*_known(hunt), *_reach(hunt), "", _conclusion(hunt, is_updating)]
    return "\n".join(
        [*lines, printable(f"Report: {folder / store.PAGE_NAME}, with {store.FILE_NAME} beside it")]
    )


def _finding(finding: Finding, rule: Rule | None, folder: Path, replay: Sequence[str]) -> Iterator[str]:
    yield paint(f"{finding.kind.upper()} {finding.name}", YELLOW if finding.known_as else RED)
    yield from (printable(f"  {it}") for it in finding.signatures)
    if rule and finding.kind == "violation":
        yield wrapped(rule.statement)
    yield wrapped(
        f"{standing(finding).capitalize()}. It calls {', '.join(finding.functions) or 'no function'}."
    )
    if finding.known_as:
        yield printable(f"  The shipped baseline of this VM lists it as {finding.known_as}.")
    yield printable(f"  replay: {shlex.join([*replay, str(folder / finding.scenario)])}\n")


def known_counts(hunt: Hunt) -> dict[str, int]:
    counts = dict(hunt.known)
    for finding in (it for it in hunt.findings if it.baseline):
        counts[finding.baseline] = counts.get(finding.baseline, 0) + finding.seen
    return dict(sorted(counts.items()))


def _known(hunt: Hunt) -> Iterator[str]:
    yield from (printable(f"known {count:>8,}  {name}") for name, count in known_counts(hunt).items())
    if hunt.earlier:
        names = ", ".join(finding.name for finding in hunt.earlier)
        yield wrapped(f"Found by an earlier hunt on another VM, and not seen on this one: {names}.", "")


def reach_counts(hunt: Hunt) -> tuple[int, int]:
    """The pairs of a function and a situation that were reached, and all that can be."""
    total = sum(len(list(reach.possible(function))) for function in lowering.FUNCTIONS.values())
    return total - sum(map(len, hunt.reach.missed().values())), total


def _reach(hunt: Hunt) -> Iterator[str]:
    never = [name for name in lowering.FUNCTIONS if name not in hunt.reach.functions]
    reached, total = reach_counts(hunt)
    functions = (
        f"{len(lowering.FUNCTIONS) - len(never)} of the {len(lowering.FUNCTIONS)} functions of the live phase"
    )
    yield paint(
        f"Reached {functions}, and {reached:,} of {total:,} pairs of a function and a situation.", BOLD
    )
    if never:
        more = f" and {len(never) - _SHOWN_FUNCTIONS} more" if len(never) > _SHOWN_FUNCTIONS else ""
        yield wrapped(
            f"Not called: {', '.join(never[:_SHOWN_FUNCTIONS])}{more}. The report has the whole table."
        )
    yield wrapped(
        "Modes: " + (", ".join(f"{name} {count:,}" for name, count in hunt.reach.modes.items()) or "none")
    )
    yield from (wrapped(f"Left out {mode}: {reason}") for mode, reason in hunt.left_out.items())
    yield from map(wrapped, newer_vm_notes(hunt.vm))
    if hunt.not_played:
        yield wrapped(
            f"In {plural(hunt.not_played, 'scenario')} the VM did not get through the calls. The last:"
        )
        yield from excerpt(hunt.last_failure, _SHOWN_LINES)


def totals(hunt: Hunt) -> str:
    duration = tqdm.format_interval(hunt.seconds)
    return f"{plural(hunt.scenarios, 'scenario')} and {plural(hunt.calls, 'call')} in {duration}"


def _conclusion(hunt: Hunt, is_updating: bool) -> str:
    found = plural(len(hunt.unlisted), "finding") if hunt.unlisted else "no finding"
    if hunt.baseline:
        found += (
            f", now listed in {hunt.baseline}"
            if is_updating and hunt.unlisted
            else f" that {hunt.baseline} does not list"
        )
    colour = RED if hunt.unlisted and not is_updating else GREEN
    return paint(f"{hunt.vm['label']}, seed {hunt.seed}: {totals(hunt)}; {found}.", colour)
