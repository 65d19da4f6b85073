"""Telling findings apart.

A *signature* is what the VM did wrong, in words that stay the same from run to run:

    crash at frame::sender < vframe::sender < vframe::java_sender
    hang in GetStackTrace after PopFrame, suspension
    violation of stack-views-agree: check stack: GetFrameCount differs from GetStackTrace (virtual)

A hang, a crash with no function to name, and a workload's wrong result say too little of their cause. These
*vague* signatures also name the steps that were needed, and stand only for scenarios that have all of those.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from jvmti_gate.hunting.lowering import RESULT_TITLE
from jvmti_gate.hunting.rules import SURVIVES
from jvmti_gate.hunting.scenario import Actor, Scenario, Step
from jvmti_gate.hunting.stances import BULK, SELF_WORDS, SUSPENSION
from jvmti_gate.running import crash_sites
from jvmti_gate.suite.ids import PLAIN

WELL_FORMED = re.compile(r"(crash at|hang|violation of \S+: [^:]+:) \S.*")
_SUSPENDING = "suspension"
_AFTER = " after "
_STUCK_IN = "in "
_STARTS = {"crash": "crash at ", "hang": "hang ", "violation": "violation of "}
KINDS = tuple(_STARTS)


@dataclass(frozen=True)
class Signature:
    """`kind` is crash, hang or violation."""

    kind: str
    what: str
    steps: frozenset[str] = frozenset()

    @classmethod
    def parse(cls, text: str) -> "Signature":
        kind = text.partition(" ")[0]
        whole = cls(kind, text.removeprefix(_STARTS[kind]))
        what, has_steps, steps = whole.what.partition(_AFTER)
        is_vague = has_steps and cls(kind, what).is_vague
        return cls(kind, what, frozenset(steps.split(", "))) if is_vague else whole

    @classmethod
    def of_stuck(cls, titles: Iterable[str]) -> "Signature":
        return cls(
            "hang", _STUCK_IN + ", ".join(sorted({_SUSPENDING if it in SUSPENSION else it for it in titles}))
        )

    def __str__(self) -> str:
        steps = _AFTER + ", ".join(sorted(self.steps)) if self.steps and self.is_vague else ""
        return f"{_STARTS[self.kind]}{self.what}{steps}"

    @property
    def is_vague(self) -> bool:
        if self.kind == "violation":
            return f": {RESULT_TITLE}: " in self.what
        # A function's name has no space and no dot, unlike "generated code" or a library's.
        return self.kind == "hang" or bool(re.match(r"\S*(\.| [^<])", self.what))

    @property
    def rule(self) -> str:
        return self.what.partition(":")[0] if self.kind == "violation" else SURVIVES.id

    @property
    def complaint(self) -> tuple[str, str]:
        """Of a violation: the title of its instruction, and what is wrong, without the kind of thread."""
        if self.kind != "violation":
            return "", ""
        _, title, what = self.what.split(": ", 2)
        return title, re.sub(r" \((platform|virtual|carrier)\)$", "", what)

    def in_scenario(self, scenario: Scenario) -> "Signature":
        """The set-up only enables events and the like, which another scenario may do in other ways."""
        gists = [(actor.place, _gist(step, actor)) for actor in scenario.actors for step in actor.steps]
        steps = {gist for place, gist in gists if gist and place != "setup"} or {
            gist for _, gist in gists if gist
        }
        return replace(self, steps=frozenset(steps or {step.family for step in scenario.steps}))

    def is_like(self, seen: "Signature") -> bool:
        """Whether a smaller scenario has gone wrong in the same way. A hang may then have fewer victims."""
        if self.kind != seen.kind:
            return False
        if self.kind == "hang" and self._stuck and seen._stuck:
            return seen._stuck <= self._stuck or self._stuck <= seen._stuck
        if self.kind == "crash" and not (self.is_vague or seen.is_vague):
            return crash_sites.is_same(self.what, seen.what)
        return self.what == seen.what

    def covers(self, seen: "Signature") -> bool:
        """Whether this, as a list has it, stands for what was seen."""
        if not self.is_vague:
            return self.is_like(seen)
        is_same = (
            self._stuck <= seen._stuck if self._stuck else (self.kind, self.what) == (seen.kind, seen.what)
        )
        return is_same and self.steps <= seen.steps

    @property
    def _stuck(self) -> frozenset[str]:
        is_stuck = self.kind == "hang" and self.what.startswith(_STUCK_IN)
        return frozenset(self.what.removeprefix(_STUCK_IN).split(", ") if is_stuck else ())

    def slug(self) -> str:
        """A start for the name of its finding."""
        first = re.split(r" < |, |: ", self.what)[0]
        words = re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z0-9]+", first)
        return "-".join([*[self.kind] * (self.kind != "violation"), *words]).lower()[:60].rstrip("-")


def features(scenario: Scenario) -> frozenset[str]:
    """What a scenario is made of. One with all the features of a shrunk one may go wrong as that does."""
    found = {f"on {actor.subject}" for actor in scenario.actors if actor.place == "on"}
    found |= {target.kind for target in scenario.targets if target.kind != "platform"}
    found |= {f"mode {scenario.mode}"} - {f"mode {PLAIN}"}
    found |= {"short-lived" for target in scenario.targets if target.is_short_lived}
    for actor, step in [(each, step) for each in scenario.actors for step in each.steps]:
        if step.name == "SetEventNotificationMode":
            found.add(" ".join(step.arguments[:2]))
        elif step.name == "GetStackTrace" and step.arguments[1].startswith("-"):
            found.add("GetStackTrace from the bottom")
        else:
            found.add(_gist(step, actor))
    return frozenset(found - {""})


def _gist(step: Step, actor: Actor) -> str:
    """The ways of suspending are mostly alike, and what resumes or pauses is no cause of its own."""
    if step.name.startswith("Suspend"):
        is_of_self = step.name not in BULK and not {*SELF_WORDS, actor.subject}.isdisjoint(
            step.arguments[0].split(",")
        )
        return f"{step.name} self" if is_of_self else _SUSPENDING
    return "" if step.name.startswith(("Resume", "do pause")) else step.family
