"""A lowered scenario: plain instructions that the executor interprets, and that an export prints as C.

agents/hunt/round.h defines the terms. A *use* of a helper or a function is its name and its operands, with
spaces between them. Each operand is the C text of operands.def, a number, a character or a string.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from jvmti_gate.hunting.scenario import MAIN, SECOND, Scenario, Step
from jvmti_gate.suite import spec

FILE_NAME = "program"
# In the order of the executor's enum. The last runs at the end of every lap of every target.
PLACES = ("setup", "agent", "in", "lap", "on")


@dataclass
class Instruction:
    """`step` is None for what lowering has added. `title` names it in a signature.

    `needs` are capabilities, each with its environment. `wrong_errors` has, for each error that its call must
    not give, the rule that says so; "" stands for a number that is no error.
    """

    title: str
    step: Step | None = None
    guards: list[str] = field(default_factory=list)
    call: str = ""
    actions: list[str] = field(default_factory=list)
    needs: set[tuple[str, str]] = field(default_factory=set)
    since: int = 0
    may_wait: bool = False
    target_kind: str = ""
    situations: tuple[str, ...] = ()
    wrong_errors: Mapping[str, str] = field(default_factory=dict)

    @property
    def function(self) -> str:
        return self.call.partition(" ")[0]

    @property
    def uses(self) -> list[str]:
        return [*self.guards, *filter(None, [self.call]), *self.actions]


@dataclass
class Routine:
    """An actor's instructions. An *attendant* is no actor of the scenario, but serves one of its checks."""

    place: str
    subject: str = ""
    instructions: list[Instruction] = field(default_factory=list)
    is_attendant: bool = False
    is_trusted: bool = False


@dataclass
class Program:
    """`refusals` has the cause for each illegal step, by its place. Only a program with none may be run."""

    scenario: Scenario
    routines: list[Routine]
    refusals: dict[tuple[int, int], str]
    suspends: bool
    redefines: bool

    @property
    def instructions(self) -> list[Instruction]:
        return [instruction for routine in self.routines for instruction in routine.instructions]

    @property
    def has_second(self) -> bool:
        return any(step.environment == SECOND for step in self.scenario.steps)

    def capabilities(self, environment: str) -> list[str]:
        needed = {name for it in self.instructions for owner, name in it.needs if owner == environment}
        if environment == MAIN:
            needed.update(self.scenario.capabilities)
            # To resume, at the end, a virtual thread that has suspended itself and left its slot.
            if self.suspends and any(
                it.kind == "virtual" and it.is_short_lived for it in self.scenario.targets
            ):
                needed.add("can_support_virtual_threads")
        return sorted(needed)

    def index_of(self, target: str) -> int:
        return [each.name for each in self.scenario.targets].index(target)

    def text(self, patience: int) -> str:
        """`patience` is how many milliseconds the executor waits for a call that does not return."""
        return "".join(f"{line}\n" for line in self._lines(patience))

    def _lines(self, patience: int) -> Iterator[str]:
        scenario = self.scenario
        yield f"scenario {scenario.seed} {scenario.millis} {patience} {self.suspends:d} {self.redefines:d}"
        # The main environment comes first for the capabilities that only one can have.
        yield from (f"takes 0 ONLY({name})" for name in self.capabilities(MAIN))
        if self.has_second:
            yield "takes 1"
        for routine in self.routines:
            subject = self._subject(routine)
            flags = f"{routine.is_attendant:d} {routine.is_trusted:d}"
            yield f"actor {PLACES.index(routine.place)} {subject} {scenario.rounds} {flags}"
            for instruction in routine.instructions:
                yield f"instruction {instruction.since}"
                yield from (
                    f"needs {owner == SECOND:d} ONLY({it})" for owner, it in sorted(instruction.needs)
                )
                yield from instruction.uses

    def _subject(self, routine: Routine) -> object:
        if routine.place == "on":
            return spec.EVENTS[routine.subject].constant
        return self.index_of(routine.subject) if routine.place == "in" else 0
