"""What a hunt has reached: functions by situations, and what they gave."""

from collections.abc import Iterable, Iterator

import msgspec

from jvmti_gate.hunting import lowering
from jvmti_gate.hunting.program import Program
from jvmti_gate.suite.spec import Function

CALLERS = ("by an agent thread", "by a platform thread", "by a virtual thread", "in a callback")
_STATES = ("running", "resting", "short-lived", "suspended", "not alive")
AIMS = (
    "on itself",
    *(f"{kind}, {state}" for kind in ("platform", "virtual") for state in _STATES),
    *("carrier, running", "carrier, suspended"),
)
SITUATIONS = (*CALLERS, *AIMS)


class Reach(msgspec.Struct):
    """`functions` has the errors that each gave in each situation. The rest count scenarios."""

    functions: dict[str, dict[str, list[str]]] = {}
    modes: dict[str, int] = {}
    options: dict[str, int] = {}
    workloads: dict[str, int] = {}

    def add(self, program: Program, reached: Iterable[tuple[str, str, str]]) -> bool:
        """Gives whether a function has given a result that is new in its situation."""
        scenario, is_new = program.scenario, False
        options = {option for own in scenario.options.values() for option in own}
        plans = {part for target in scenario.targets for part in target.plan}
        for counts, names in (
            (self.modes, [scenario.mode]),
            (self.options, options),
            (self.workloads, plans),
        ):
            counts.update({name: counts.get(name, 0) + 1 for name in names})
        for function, situation, error in reached:
            errors = self.functions.setdefault(function, {}).setdefault(situation, [])
            if error not in errors:
                is_new |= bool(errors)
                errors.append(error)
        return is_new

    def missed(self) -> dict[str, list[str]]:
        """For each function, the situations that the hunt can put it in and has not."""
        missed = {
            name: [it for it in possible(function) if it not in self.functions.get(name, ())]
            for name, function in lowering.FUNCTIONS.items()
        }
        return {name: situations for name, situations in missed.items() if situations}


def possible(function: Function) -> Iterator[str]:
    yield from CALLERS
    if not any(it.kind in ("THREAD", "THREAD_OR_SELF", "THREAD_OR_ALL") for it in function.parameters):
        return
    for aim in AIMS:
        # A carrier runs no code of ours, so none of its frames is changed and it has no table of locals.
        changes_it = function.name.startswith(("Pop", "Force", "Stop", "Interrupt", "SetLocal", "GetLocal"))
        if aim.startswith("carrier") and changes_it:
            continue
        is_unsafe = (
            function.name == "StopThread"
            and aim.startswith("platform")
            and aim not in ("platform, suspended", "platform, not alive")
        )
        if not is_unsafe and (function.name, aim) != ("ResumeThread", "on itself"):
            yield aim
