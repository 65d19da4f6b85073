"""An instruction while it is being lowered, with what its actor has done earlier in the round."""

from dataclasses import dataclass, field, replace

from jvmti_gate.errors import unknown
from jvmti_gate.hunting.program import Instruction, Routine
from jvmti_gate.hunting.scenario import MAIN, TEMPORARY, Actor, Step, Target
from jvmti_gate.hunting.stances import RESHAPING, SELF_WORDS, Stance, Stances

# In these, a thread whose top frame is of the work class holds no lock of the VM or the class library.
_CALM_EVENTS = (
    *("Breakpoint", "SingleStep", "MethodEntry", "MethodExit", "FramePop"),
    *("FieldAccess", "FieldModification", "Exception", "ExceptionCatch"),
)


class IllegalStep(Exception):
    """A line that is malformed, or that might break a duty of an agent."""


@dataclass
class Course:
    """What an actor has left open so far in its round."""

    held: set[str] = field(default_factory=set)
    has_suspended_all: bool = False
    has_monitor: bool = False
    entered: list[str] = field(default_factory=list)
    has_temporary: bool = False
    used_in_temporary: set[str] = field(default_factory=set)
    has_reshaped_itself: bool = False

    def copy(self) -> "Course":
        return replace(
            self,
            held=set(self.held),
            entered=list(self.entered),
            used_in_temporary=set(self.used_in_temporary),
        )


@dataclass
class Draft:
    """`target` is None for a thread that is no named target. `stance` is None until a thread is picked."""

    stances: Stances
    number: int
    step: Step
    course: Course
    instruction: Instruction
    attendants: list[Routine] = field(default_factory=list)
    target: Target | None = None
    stance: Stance | None = None

    @property
    def actor(self) -> Actor:
        return self.stances.scenario.actors[self.number]

    def require(self, holds: object, cause: str) -> None:
        if not holds:
            raise IllegalStep(cause)

    def guard(self, uses: str) -> None:
        """`uses` are parted by a semicolon and a space."""
        self.instruction.guards += filter(None, map(str.strip, uses.split("; ")))

    def act(self, use: str) -> None:
        self.instruction.actions.append(use)

    def need(self, capability: str) -> None:
        """In the environment of the step."""
        if self.step.environment == TEMPORARY:
            self.course.used_in_temporary.add(capability)
            self.guard(f"add_capability ONLY({capability})")
        else:
            self.instruction.needs.add((self.step.environment, capability))

    def attend(self, place: str, subject: str, guards: str, action: str) -> None:
        """Add an attendant. That of an event listens in the environment of the step."""
        first = [] if self.step.environment == MAIN or place == "lap" else ["use_second"]
        uses = [*first, *map(str.strip, guards.split("; "))]
        instruction = Instruction(self.instruction.title, guards=uses, actions=[action])
        self.attendants.append(Routine(place, subject, [instruction], is_attendant=True))

    def named(self, word: str) -> Target:
        scenario = self.stances.scenario
        if (target := scenario.target(word)) is None:
            raise IllegalStep(unknown("thread", word, [*(it.name for it in scenario.targets), *SELF_WORDS]))
        return target

    def index(self, target: Target) -> int:
        return self.stances.scenario.targets.index(target)

    def pick_thread(self, word: str) -> None:
        actor = self.actor
        if word in SELF_WORDS or (actor.place == "in" and word == actor.subject):
            self.target = self.named(actor.subject) if actor.place == "in" else None
            self.stance = Stance.SELF
            self.guard("pick_self")
        elif word == "any":
            self.target, self.stance = None, Stance.UNSURE
            self.guard("pick_any_thread")
        else:
            self.target = self.named(word)
            self.stance = self.stances.of(self.number, self.target, word in self.course.held)
            if self.course.has_suspended_all and self.target.kind == "virtual" and self.may_end:
                self.stance = Stance.UNSURE
            self.guard(f"pick_thread {self.index(self.target)}")
            self.guard(
                "is_another" if actor.place == "on" else "is_held" if self.stance == Stance.HELD else ""
            )

    @property
    def may_end(self) -> bool:
        """Whether the picked thread may be found not alive. The caller may, in its first or last event."""
        if self.stance == Stance.SELF:
            return self.actor.place == "on"
        return self.target is None or self.stances.may_end(self.target)

    @property
    def is_still(self) -> bool:
        return self.stance in (Stance.SELF, Stance.HELD)

    def require_still(self) -> None:
        """For a step that goes by the frames of the picked thread."""
        self.require(
            self.is_still,
            "the thread must be the caller, or be suspended above this line by the only actor that suspends"
            " or resumes it, which no other can suspend",
        )
        is_carrier = self.target and self.target.kind == "carrier"
        self.require(not is_carrier, "a suspended carrier may go on until its virtual thread has left it")
        if self.stance == Stance.SELF:
            self.require(self.actor.place in ("in", "on"), "this caller has no frames of its own")
            self.keeps_own_frames()
        if any(step.family in RESHAPING for step in self.stances.scenario.steps):
            self.guard("is_settled")

    def keeps_own_frames(self) -> None:
        """A pop or a stop that is pending in a callback might hit the Java code that the callback calls."""
        reshaping = (it for it in self.stances.scenario.steps if it.family in RESHAPING)
        is_safe = self.actor.place != "on" or all(
            it.arguments[:1] in (("self",), ("null",)) for it in reshaping
        )
        self.require(is_safe, "another actor may pop or stop the caller's frames meanwhile")

    def may_wait(self) -> None:
        """For a step that takes locks which any thread may hold."""
        self.require(
            not self.course.held and not self.course.has_suspended_all,
            "it could wait for a thread that this actor has suspended",
        )
        self.runs_library_code()
        self.instruction.may_wait = True

    def runs_library_code(self) -> None:
        self.require(self.actor.place != "setup", "the main thread must not wait, since it ends the scenario")
        if self.actor.place == "on":
            self.require(self.actor.subject in _CALM_EVENTS, "this callback may run while locks are held")
            self.keeps_own_frames()
            self.instruction.guards.insert(0, "is_calm")
