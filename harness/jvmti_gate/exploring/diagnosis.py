"""What went wrong in a run, read from the mock's output, in a form that is the same under every schedule."""

import re
from dataclasses import dataclass

from jvmti_gate.running.process import Exit

NOT_REPRODUCIBLE = "so this run is not reproducible"
_NEVER_STARTED = re.compile(
    r"mockvm: (bad option|no main class|cannot (load the main class|open the agent|read )|-\S+ needs a "
    r"|the agent .* exports no|.* has no (void main|manifest))"
)
_REPORT = re.compile(r"mockvm: (?!check: |note: |\[)(.*)")  # no misuse, note or verbose output
_MISUSE = re.compile(r"mockvm: check: ([\w-]+: \S+): .*\n    called on .*(?:\n    at (\S+ \(.*\)))?")
# The checker's last words, after which the status is its own. A fatal error ends the VM without them.
_MISUSES_SUMMED_UP = re.compile(r"^mockvm: check: \d+ findings?$", re.MULTILINE)
_NUMBER = re.compile(r"0x[0-9a-f]+|(?<![\w:])\d+")
_UNCAUGHT = re.compile(r'Exception in thread ".*?" ([\w.$]+).*((?:\n(?!Exception in thread ).*)*)')
_THREAD = re.compile(
    r'^  (?:virtual )?#(\d+) ".*?" (?:\(suspended\) )?(.*)((?:\n      at .*)*)', re.MULTILINE
)
_AWAITED = re.compile(r"(?:is blocked at .* held by|joins) (?:virtual )?#(\d+)")
_FRAME = re.compile(r"^\s+at (?!java\.|jdk\.)(\S+)", re.MULTILINE)


@dataclass(frozen=True)
class Diagnosis:
    """`cause` is empty if the mock gave none, as after a signal in native code."""

    kind: str
    cause: str


def never_started(ended: Exit) -> bool:
    return ended.status == 1 and bool(_NEVER_STARTED.search(ended.output))


def of_bad_end(ending: str, output: str) -> Diagnosis:
    """`ending` says how the process ended, as an `Exit` does."""
    if "still running" in ending:
        return Diagnosis("timeout", "")
    reports = [line for line in _REPORT.findall(output) if NOT_REPRODUCIBLE not in line]
    *earlier, last = reports or [""]
    if last.startswith("the step limit"):
        return Diagnosis("step limit", "")
    if last.startswith("deadlock"):
        hangs = [line for line in earlier if line.startswith("a fault hangs")]
        return Diagnosis("deadlock", hangs[-1] if hangs else _stuck_places(output.rpartition(last)[2]))
    if "signal" in ending:
        return Diagnosis("crash", last if last.startswith("a fault crashes") else "")
    if _MISUSES_SUMMED_UP.search(output):
        return Diagnosis("failure", "")
    # The mock's own fatal errors have this status.
    return Diagnosis("failure", without_numbers(last) if ending.endswith("status 1") else "")


def uncaught_exceptions(output: str) -> list[Diagnosis]:
    """By class and place. The message often holds values, which differ from seed to seed."""
    causes = (f"{name} at {_place(trace)}" for name, trace in _UNCAUGHT.findall(output))
    return [Diagnosis("exception", cause) for cause in dict.fromkeys(causes)]


def misuses(output: str) -> list[Diagnosis]:
    """The findings of -Xcheck:jvmti, by kind, call and place."""
    causes = (f"{what} at {place}" if place else what for what, place in _MISUSE.findall(output))
    return [Diagnosis("misuse", cause) for cause in dict.fromkeys(causes)]


def without_numbers(text: str) -> str:
    return _NUMBER.sub("N", text)


def _place(trace: str) -> str:
    found = _FRAME.search(trace)
    return found[1] if found else "no frame of the program"


def _stuck_places(dump: str) -> str:
    """Where the threads of a cycle stand, without those that queue behind it. With no cycle, all threads."""
    threads = _THREAD.findall(dump)
    awaited = {number: found[1] for number, doing, _ in threads if (found := _AWAITED.match(doing))}
    while outside := [it for it in awaited if awaited[it] not in awaited or it not in awaited.values()]:
        awaited = {waiter: other for waiter, other in awaited.items() if waiter not in outside}
    places = {
        _place(frames)
        for number, doing, frames in threads
        if (number in awaited if awaited else _FRAME.search(frames) and not doing.startswith("joins"))
    }
    return f"threads are stuck at {', '.join(sorted(places))}" if places else ""
