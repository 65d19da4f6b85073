"""A scenario: what the targets do, and who makes which calls on them. docs/hunting.md describes the text."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from jvmti_gate.hunting import workloads
from jvmti_gate.suite.ids import PLAIN

FORMAT = 1
SUFFIX = ".scenario"
MAX_TARGETS = 8
MAX_ACTORS = 16
MAX_STEPS = 100
MAIN, SECOND, TEMPORARY = ENVIRONMENTS = ("main", "second", "temporary")
SHORT_LIVED = "short-lived"


@dataclass(frozen=True)
class Target:
    """`kind` is platform, virtual or carrier. `plan` is some wrappers and then a workload."""

    name: str
    kind: str
    plan: tuple[str, ...] = ()
    is_short_lived: bool = False

    @property
    def workload(self) -> str:
        return self.plan[-1] if self.plan else ""

    @property
    def life(self) -> str:
        """As cases/hunt/Hunt.java takes it."""
        if self.kind == "carrier":
            return "carrier"
        if self.workload in workloads.LIFELESS:
            return self.workload
        return (
            SHORT_LIVED
            if self.is_short_lived
            else "resting"
            if self.workload in workloads.RESTS
            else "lasting"
        )

    def __str__(self) -> str:
        return " ".join(["thread", self.name, self.kind, *[SHORT_LIVED] * self.is_short_lived, *self.plan])


@dataclass(frozen=True)
class Step:
    """One line of an actor. `name` is a function, or "check" or "do" with its second word."""

    name: str
    arguments: tuple[str, ...] = ()
    environment: str = MAIN
    line: int = field(default=0, compare=False)

    @property
    def family(self) -> str:
        return family(self.name)

    def __str__(self) -> str:
        return " ".join([self.name, *self.arguments, *[f"@{self.environment}"] * (self.environment != MAIN)])


@dataclass(frozen=True)
class Actor:
    """`place` is setup, agent, in or on. `subject` is the target that it is in, or its event."""

    place: str
    subject: str = ""
    steps: tuple[Step, ...] = ()

    @property
    def heading(self) -> str:
        return f"{self.place} {self.subject}".strip()


@dataclass(frozen=True)
class Scenario:
    """`options` are by family of VM. `shows` is the signature of the finding that it was shrunk for."""

    targets: tuple[Target, ...] = ()
    actors: tuple[Actor, ...] = ()
    seed: int = 1
    millis: int = 300
    rounds: int = 2000
    mode: str = PLAIN
    carriers: int = 2
    options: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    capabilities: tuple[str, ...] = ()
    shows: str = ""

    @property
    def steps(self) -> list[Step]:
        return [step for actor in self.actors for step in actor.steps]

    def target(self, name: str) -> Target | None:
        return next((target for target in self.targets if target.name == name), None)

    def without(self, places: "set[tuple[int, int]]") -> "Scenario":
        """A place is the number of an actor, and that of one of its steps. An empty actor goes too."""
        actors = (
            replace(actor, steps=tuple(it for at, it in enumerate(actor.steps) if (number, at) not in places))
            for number, actor in enumerate(self.actors)
        )
        return replace(self, actors=tuple(actor for actor in actors if actor.steps))

    def text(self) -> str:
        return "".join(f"{line}\n" for line in self._lines())

    def _lines(self) -> Iterator[str]:
        yield f"format {FORMAT}"
        if self.shows:
            yield f"shows {self.shows}"
        yield from (f"seed {self.seed}", f"millis {self.millis}", f"rounds {self.rounds}")
        if self.mode != PLAIN:
            yield f"mode {self.mode}"
        yield from (" ".join(["options", vms, *options]) for vms, options in self.options.items() if options)
        if self.capabilities:
            yield " ".join(["capabilities", *self.capabilities])
        if any(target.kind == "virtual" for target in self.targets):
            yield f"carriers {self.carriers}"
        yield from ("", *map(str, self.targets))
        for actor in self.actors:
            yield from ("", f"{actor.heading}:", *(f"    {step}" for step in actor.steps))


def family(name: str) -> str:
    """One name for the functions that differ only in the type of a value, as GetLocal."""
    return re.sub(r"^([GS]etLocal|ForceEarlyReturn)(Object|Int|Long|Float|Double|Void)$", r"\1", name)
