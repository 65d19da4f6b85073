"""A scenario while the generator draws it: its threads, its actors, and the places where a step can go."""

from dataclasses import dataclass, field
from random import Random

from jvmti_gate.hunting import workloads
from jvmti_gate.hunting.scenario import MAIN, Actor, Step, Target
from jvmti_gate.suite import spec

_MAX_TARGETS = 5
# The workloads that raise an event. Any moving one raises those that have none.
RAISED_BY: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("MethodEntry", "MethodExit", "SingleStep", "Breakpoint", "FramePop"), ()),
    **dict.fromkeys(("FieldAccess", "FieldModification", "CompiledMethodLoad"), ()),
    **dict.fromkeys(("Exception", "ExceptionCatch"), ("throw", "probe")),
    **dict.fromkeys(("MonitorContendedEnter", "MonitorContendedEntered"), ("contend",)),
    **dict.fromkeys(("MonitorWait", "MonitorWaited"), ("wait",)),
    **dict.fromkeys(("ClassLoad", "ClassPrepare", "ClassFileLoadHook"), ("load",)),
    **dict.fromkeys(("ThreadStart", "ThreadEnd", "VirtualThreadStart", "VirtualThreadEnd"), ()),
    **dict.fromkeys(("GarbageCollectionStart", "GarbageCollectionFinish", "ObjectFree"), ("allocate",)),
    "SampledObjectAlloc": ("allocate", "reflect"),
    "VMObjectAlloc": ("reflect",),
}


@dataclass
class Hold:
    """Steps between the suspension of a target and its resumption. `way` is the function that suspends."""

    target: Target
    way: str
    steps: list[Step] = field(default_factory=list)

    def flat(self) -> list[Step]:
        word = "none" if self.way == "SuspendAllVirtualThreads" else self.target.name
        return [Step(self.way, (word,)), *self.steps, Step(self.way.replace("Suspend", "Resume"), (word,))]


@dataclass
class Part:
    """An actor."""

    place: str
    subject: str = ""
    items: "list[Step | Hold]" = field(default_factory=list)

    def actor(self) -> Actor:
        steps = (step for it in self.items for step in (it.flat() if isinstance(it, Hold) else [it]))
        return Actor(self.place, self.subject, tuple(steps))


class Sketch:
    def __init__(self, random: Random, has_virtual_threads: bool) -> None:
        self.random = random
        self.has_virtual_threads = has_virtual_threads
        self.targets: list[Target] = []
        self.setup = Part("setup")
        self.parts = [self.setup]
        self._holds: dict[Target, Hold] = {}

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def add_target(self, workload: str = "", kind: str = "", is_short_lived: bool | None = None) -> Target:
        random = self.random
        kind = kind or ("virtual" if self.has_virtual_threads and self.chance(0.65) else "platform")
        if not workload:
            groups = (workloads.MOVING, tuple(workloads.RESTS), workloads.LIFELESS)
            workload = random.choice(random.choices(groups, (16, 3, 0.7))[0])
        wrappers = [
            it for it in workloads.WRAPPERS if self.chance(0.12) and workload not in workloads.LIFELESS
        ]
        random.shuffle(wrappers)
        if is_short_lived is None:
            is_short_lived = workload in workloads.MOVING and self.chance(0.2)
        plan = () if kind == "carrier" else (*wrappers, workload)
        self.targets.append(Target(f"t{len(self.targets) + 1}", kind, plan, is_short_lived and bool(plan)))
        # It takes two to contend.
        if workload in ("contend", "wait") and sum(it.workload == workload for it in self.targets) == 1:
            self.add_target(workload)
            return self.targets[-2]
        return self.targets[-1]

    def target(self, *fitting: str) -> Target:
        """One with one of those workloads, or else any. It is added if there is none."""
        found = [it for it in self.targets if not fitting or it.workload in fitting]
        if found or len(self.targets) >= _MAX_TARGETS:
            return self.random.choice(found or self.targets)
        return self.add_target(self.random.choice(fitting) if fitting else "")

    def moving_target(self) -> Target:
        return self.target(*workloads.MOVING)

    def agent(self) -> Part:
        agents = [part for part in self.parts if part.place == "agent"]
        if agents and (len(agents) == 3 or self.chance(0.45)):
            return self.random.choice(agents)
        return self._part("agent", "", is_new=True)

    def inside(self) -> Part:
        return self._part("in", self.moving_target().name)

    def callback(self, event: str = "") -> Part:
        existing = [part.subject for part in self.parts if part.place == "on"]
        if not event and existing and self.chance(0.6):
            event = self.random.choice(existing)
        event = event or self.event()
        if event not in existing:
            self.provoke(event)
            self.setup.items.append(
                Step("SetEventNotificationMode", ("enable", event, self.scope(event, 0.75)))
            )
        return self._part("on", event)

    def any_part(self) -> Part:
        return self.random.choices((self.agent, self.inside, self.callback), (6, 2, 2))[0]()

    def _part(self, place: str, subject: str, is_new: bool = False) -> Part:
        part = next((it for it in self.parts if (it.place, it.subject) == (place, subject)), None)
        if is_new or part is None:
            self.parts.append(part := Part(place, subject))
        return part

    def event(self) -> str:
        """Those of execution, which have the most to do with frames, come most often."""
        events = [it for it in RAISED_BY if self.has_virtual_threads or not it.startswith("Virtual")]
        weights = [
            3 if any(it.kind == "METHOD" for it in spec.EVENTS[name].parameters) else 1 for name in events
        ]
        return self.random.choices(events, weights)[0]

    def scope(self, event: str, for_all: float) -> str:
        return "all" if spec.EVENTS[event].is_global_only or self.chance(for_all) else self.target().name

    def provoke(self, event: str, environment: str = MAIN) -> None:
        """See to it that the event comes, once it is enabled."""
        if event.endswith(("ThreadStart", "ThreadEnd")):
            kind = "virtual" if event.startswith("Virtual") else "platform"
            if len(self.targets) <= _MAX_TARGETS:
                self.add_target(self.random.choice(workloads.MOVING), kind, is_short_lived=True)
            return
        self.target(*(RAISED_BY.get(event) or workloads.MOVING))
        if event == "Breakpoint":
            words = (self.random.choice(("outer", "next")), self.random.choice(("start", "line")))
            self.setup.items.append(Step("SetBreakpoint", words, environment))
        elif event.startswith("Field"):
            word = "edition" if event == "FieldModification" else "work"
            self.setup.items += [Step(f"Set{event}Watch", (word,), environment)] * (
                1 if word == "edition" else 5
            )
        elif event == "FramePop":
            self.inside().items.append(Step("NotifyFramePop", ("self", "work"), environment))
        elif event == "SampledObjectAlloc":
            self.setup.items.append(Step("SetHeapSamplingInterval", ("1024",), environment))
        elif event == "ObjectFree":
            self.agent().items += [Step("SetTag", ("new", "1"), environment), Step("do allocate")]

    def hold(self, target: Target) -> Hold:
        """One actor alone holds a target, so that it can rely on the suspension."""
        if target not in self._holds:
            holder = next((it for it in self.parts if any(isinstance(item, Hold) for item in it.items)), None)
            if holder is None or self.chance(0.5):
                holder = self.inside() if self.chance(0.15) else self.agent()
            if holder.subject == target.name:
                holder = self.agent()
            ways = ("SuspendThread", "SuspendThreadList", "SuspendAllVirtualThreads")
            way = self.random.choices(ways, (6, 1.5, 2 * (target.kind == "virtual")))[0]
            holder.items.append(self._holds.setdefault(target, Hold(target, way)))
        return self._holds[target]

    def anywhere(self) -> "list[Step] | list[Step | Hold]":
        """The steps of an actor, or those between a suspension and its resumption."""
        if self._holds and self.chance(0.25):
            return self.random.choice(list(self._holds.values())).steps
        return self.any_part().items

    def still(self, needs_own_code: bool = False) -> "tuple[list[Step] | list[Step | Hold], str]":
        """A place where a thread stands still, with the word for that thread."""
        way = self.random.choices(
            ("hold", "at event", "callback", "inside"), (5, 2, 2.5, 0 if needs_own_code else 1)
        )[0]
        if way == "callback":
            return self.callback().items, "self"
        if way == "inside":
            return self.inside().items, "self"
        target = self.moving_target() if needs_own_code or self.chance(0.5) else self.target()
        # As a debugger does it: the thread suspends itself in a callback, and another takes it over.
        if (
            way == "at event"
            and (stop := Step("SuspendThread", ("self",))) not in (part := self.callback()).items
        ):
            part.items.append(stop)
        return self.hold(target).steps, target.name
