"""What an actor can be sure of about a thread, given all that the other actors of its scenario do.

The actors do not wait for each other, since that would hide races. So a call that is only legal on a
suspended thread is allowed where the text of the scenario proves that the thread is still suspended: one
actor alone suspends and resumes it, and nobody can suspend that actor. Such an actor is *trusted*.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from enum import Enum

from jvmti_gate.hunting.scenario import Actor, Scenario, Step, Target

BULK = ("SuspendAllVirtualThreads", "ResumeAllVirtualThreads")
SUSPENSION = ("SuspendThread", "ResumeThread", "SuspendThreadList", "ResumeThreadList", *BULK)
RESHAPING = ("PopFrame", "ForceEarlyReturn", "StopThread")
SELF_WORDS = ("self", "null")


class Stance(Enum):
    SELF = "the caller"
    HELD = "suspended by this actor"
    FREE = "not suspended"
    UNSURE = "perhaps suspended"
    LIFELESS = "not alive"


class Stances:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self._suspenders: dict[str, set[int]] = defaultdict(set)
        self._self_suspending: set[str] = set()
        self._stopped: set[str] = set()
        for number, actor in enumerate(scenario.actors):
            for step in actor.steps:
                if step.name == "StopThread":
                    self._stopped.update(name for name, _ in self._aims(actor, step))
                elif step.name in SUSPENSION:
                    self._note_suspension(number, actor, step)

    def _note_suspension(self, number: int, actor: Actor, step: Step) -> None:
        for name, is_self in self._aims(actor, step):
            if is_self:
                self._self_suspending.add(name)
            else:
                self._suspenders[name].add(number)

    def _aims(self, actor: Actor, step: Step) -> Iterator[tuple[str, bool]]:
        """The targets that a step may act on, each with whether it is then the caller."""
        targets = self.scenario.targets
        own = actor.subject if actor.place == "in" else ""
        if step.name in BULK:
            # The caller is among them: if another actor suspends it meanwhile, it resumes itself.
            yield from ((it.name, False) for it in targets if it.kind == "virtual")
            return
        for word in step.arguments[0].split(",") if step.arguments else ():
            if word not in (*SELF_WORDS, own):
                yield word, False
            elif actor.place == "on":
                yield from ((target.name, True) for target in targets)
            else:
                yield own, True

    def _sharing_a_carrier(self, target: Target) -> set[int]:
        """The specification does not say how the suspensions of a carrier and its passenger interact."""
        other = {"virtual": "carrier", "carrier": "virtual"}.get(target.kind)
        others = [it.name for it in self.scenario.targets if it.kind == other]
        by_itself = {-1} if self._self_suspending.intersection(others) and other == "virtual" else set()
        return by_itself.union(*(self._suspenders[name] for name in others))

    def is_trusted(self, number: int) -> bool:
        actor = self.scenario.actors[number]
        if actor.place != "in":
            return actor.place != "on"
        home = self.scenario.target(actor.subject)
        return home is not None and self.of(-2, home, is_held=False) == Stance.FREE

    def of(self, actor: int, target: Target, is_held: bool) -> Stance:
        """`is_held` if the actor has suspended the target earlier in its round, and not yet resumed it."""
        if target.life in ("new", "ended"):
            return Stance.LIFELESS
        suspenders, near = self._suspenders[target.name], self._sharing_a_carrier(target)
        if (suspenders | near) - {actor} or (suspenders and not self.is_trusted(actor)):
            return Stance.UNSURE
        if is_held:
            return Stance.HELD
        return Stance.UNSURE if near or target.name in self._self_suspending else Stance.FREE

    def may_end(self, target: Target) -> bool:
        """A stop can arrive late, outside the handler. An idle carrier ends of itself."""
        return target.is_short_lived or target.kind == "carrier" or target.name in self._stopped

    def others(self, step: Step, matches: Callable[[Step], bool]) -> list[Step]:
        """The scenario's other steps that match."""
        return [other for other in self.scenario.steps if other is not step and matches(other)]

    def in_other_actors(self, actor: int, matches: Callable[[Step], bool]) -> list[Step]:
        actors = (each for number, each in enumerate(self.scenario.actors) if number != actor)
        return [step for each in actors for step in each.steps if matches(step)]
