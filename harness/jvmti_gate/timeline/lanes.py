"""From a recording's events to what is drawn: numbered steps, and a lane of bars for each thread."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from jvmti_gate.timeline.jfr import Record

FAILED = "failed check"
MESSAGE = "message of the VM"
MOUNTS_SUSPENDED = "mount of a suspended thread"
SUSPENDED_HALF_WAY = "suspension during a mount or unmount"
CALLED_HALF_WAY = "JVMTI call on a thread during its mount or unmount"
# The kinds of step that a reader is led to, the most telling first.
ALERTS = (MOUNTS_SUSPENDED, FAILED, MESSAGE)
MOMENTS = (*ALERTS, SUSPENDED_HALF_WAY, CALLED_HALF_WAY)

_HALF_WAY = ("mounting", "unmounting")
_ENDS_OF_WAITS = ("jdk.ThreadSleep", "jdk.ThreadPark", "jdk.JavaMonitorEnter", "jdk.JavaMonitorWait")
_WAITS_AT = {"waiting": "waits on", "blocked": "blocked at", "parked": "parked on"}


class Look(NamedTuple):
    style: str
    text: str = ""


class Bar(NamedTuple):
    """From one step to another. Each row of a lane has one bar at a time."""

    first: int
    last: int
    look: Look


@dataclass
class _Wait:
    look: Look
    is_over: bool = False


@dataclass(eq=False)
class Lane:
    """`kind` is platform, carrier or virtual; or vm, for what belongs to no Java thread."""

    java_id: int
    name: str
    kind: str
    rows: dict[str, list[Bar]] = field(default_factory=lambda: defaultdict(list))
    open_bars: dict[str, tuple[int, Look]] = field(default_factory=dict)
    is_alive: bool = False
    is_excluded: bool = False
    mount: str = "unmounted"
    # A virtual thread's carrier, or a carrier's passenger.
    partner: "Lane | None" = None
    # An agent's callback can wait in the middle of a wait, and call in the middle of a call.
    waits: list[_Wait] = field(default_factory=list)
    calls: list[str] = field(default_factory=list)

    @property
    def title(self) -> str:
        if not self.java_id:
            return self.name
        return f'"{self.name}" #{self.java_id}' if self.name else f"#{self.java_id}"

    def show(self, row: str, look: Look | None, step: int) -> None:
        first, shown = self.open_bars.get(row, (0, None))
        if look == shown:
            return
        if shown:
            self.rows[row].append(Bar(first, step, shown))
            del self.open_bars[row]
        if look:
            self.open_bars[row] = step, look

    def state(self) -> Look | None:
        wait = self.waits[-1] if self.waits and not self.waits[-1].is_over else None
        partner = self.partner.title if self.partner else ""
        if self.kind == "carrier" and self.partner:
            mount = self.partner.mount
            return Look("moving", f"{mount} {partner}") if mount in _HALF_WAY else Look("active", partner)
        if not self.is_alive:
            return None
        if self.is_excluded:
            return Look("unknown", "excluded")
        if self.mount in _HALF_WAY:
            return Look("moving", self.mount)
        if wait:
            is_idle = self.kind == "carrier" and wait.look.text == "parked"
            return Look("ready", "idle") if is_idle else wait.look
        if self.kind == "virtual":
            return Look("active", f"on {partner}") if self.partner else Look("ready", "needs a carrier")
        return Look("active")


class Step(NamedTuple):
    """`mark` is its symbol in the lane, if any. With `source`, it is an arrow from that lane."""

    time: int
    lane: Lane
    text: str
    mark: str
    source: Lane | None
    stack: str


class Timeline:
    """`failures` has a note for each line of the followed file that shows a failure."""

    def __init__(self, events: Iterable[Record], failures: Mapping[str, str]) -> None:
        self.steps: list[Step] = []
        self.moments: dict[str, list[int]] = {kind: [] for kind in MOMENTS}
        self.seed = ""
        self._vm = Lane(0, "the VM", "vm")
        self._lanes = {0: self._vm}
        self._failures = failures
        self._runner: Lane | None = None
        self._stacks: dict[int, str] = {}
        self._event: Record = {}
        handlers: dict[str, Callable[[Lane, Record], None]] = {
            "jdk.ThreadStart": self._start,
            "jdk.VirtualThreadStart": self._start,
            "jdk.ThreadEnd": self._end,
            "jdk.VirtualThreadEnd": self._end,
            "jdk.GarbageCollection": self._collection,
            "mockvm.Chunk": self._chunk,
            "mockvm.Switch": self._switch,
            "mockvm.Mount": self._mount,
            "mockvm.Suspension": self._suspension,
            "mockvm.WaitStart": self._wait,
            "mockvm.Wake": self._wake,
            "mockvm.Exclusion": self._exclusion,
            "mockvm.JvmtiCall": self._call,
            "mockvm.JvmtiReturn": self._return,
            "mockvm.JvmtiEvent": self._callback,
            "mockvm.Message": self._message,
            "mockvm.Line": self._line,
            **dict.fromkeys(_ENDS_OF_WAITS, self._end_of_wait),
        }
        for event in events:
            if handle := handlers.get(event["type"]):
                self._event = event
                lane, step = self._lane(event["eventThread"]) or self._vm, len(self.steps)
                handle(lane, event)
                for changed in filter(None, (lane, self._lane(event.get("carrierThread")))):
                    changed.show("state", changed.state(), step)
        for lane in self._lanes.values():
            for row in list(lane.open_bars):
                lane.show(row, None, len(self.steps))

    @property
    def lanes(self) -> list[Lane]:
        order = ("vm", "platform", "carrier", "virtual")
        return sorted(self._lanes.values(), key=lambda lane: (order.index(lane.kind), lane.java_id))

    def _lane(self, thread: Record | None) -> Lane | None:
        if not thread:
            return None
        java_id = thread["javaThreadId"]
        if java_id not in self._lanes:
            is_carrier = (thread["group"] or {}).get("name") == "CarrierThreads"
            kind = "virtual" if thread["virtual"] else "carrier" if is_carrier else "platform"
            self._lanes[java_id] = Lane(java_id, thread["javaName"], kind)
        return self._lanes[java_id]

    def _add(
        self, lane: Lane, text: str, mark: str = "", source: Lane | None = None, moment: str = ""
    ) -> None:
        if moment:
            self.moments[moment].append(len(self.steps))
        time = self._event["startTime"] + self._event.get("duration", 0)
        self.steps.append(Step(time, lane, text, mark, None if source is lane else source, self._stack()))

    def _show(self, lane: Lane, row: str, look: Look | None) -> None:
        """From the step that is added next."""
        lane.show(row, look, len(self.steps))

    def _stack(self) -> str:
        trace = self._event.get("stackTrace")
        if not trace:
            return ""
        if id(trace) not in self._stacks:
            self._stacks[id(trace)] = "\n".join(
                f"{_class_name(frame['method']['type'])}.{frame['method']['name']}"
                + (f":{frame['lineNumber']}" if frame["lineNumber"] >= 0 else "")
                for frame in trace["frames"]
                if not frame["method"]["hidden"]
            )
        return self._stacks[id(trace)]

    def _set_runner(self, lane: Lane | None) -> None:
        if self._runner and self._runner is not lane:
            self._show(self._runner, "turn", None)
        if lane:
            self._show(lane, "turn", Look("turn"))
        self._runner = lane

    def _chunk(self, lane: Lane, event: Record) -> None:
        self.seed = event["seed"]
        self._add(lane, f"chunk {event['epoch']} of the recording begins", "note")

    def _start(self, lane: Lane, event: Record) -> None:
        lane.is_alive = True
        parent = self._lane(event["parentThread"])
        self._add(lane, f"is started by {parent.title}" if parent else "starts", "start", parent)

    def _end(self, lane: Lane, event: Record) -> None:
        lane.is_alive = False
        for row in ("suspension", "call"):
            self._show(lane, row, None)
        self._add(lane, "ends")

    def _switch(self, lane: Lane, event: Record) -> None:
        runner = None if lane is self._vm else lane
        is_news = runner and runner is not self._runner
        self._set_runner(runner)
        if is_news:
            self._add(lane, "runs")

    def _mount(self, lane: Lane, event: Record) -> None:
        carrier = self._lane(event["carrierThread"]) or self._vm
        was, is_off = lane.mount, event["step"] == "unmounted"
        _seat(lane, carrier, event["step"])
        if lane.mount == "mounted" or is_off:
            self._set_runner(carrier if is_off else lane)
        if lane.mount == "mounted" and "suspension" in lane.open_bars:
            self._add(
                lane, f"is mounted on {carrier.title} while suspended", "alert", moment=MOUNTS_SUSPENDED
            )
        elif is_off and was == "mounting":
            self._add(lane, f"gives up mounting on {carrier.title}")
        else:
            self._add(
                lane, f"is {lane.mount} {'from' if lane.mount.startswith('un') else 'on'} {carrier.title}"
            )

    def _suspension(self, lane: Lane, event: Record) -> None:
        by = self._lane(event["by"])
        self._show(lane, "suspension", Look("suspended") if event["suspended"] else None)
        text = f"is {'suspended' if event['suspended'] else 'resumed'}{f' by {by.title}' if by else ''}"
        if event["suspended"] and lane.mount in _HALF_WAY:
            self._add(lane, f"{text} while {lane.mount}", "suspend", by, SUSPENDED_HALF_WAY)
        else:
            self._add(lane, text, "suspend" if event["suspended"] else "wake", by)

    def _wait(self, lane: Lane, event: Record) -> None:
        activity, awaited = event["activity"], self._lane(event["awaited"])
        text = activity
        if activity == "joining" and awaited:
            text = f"joins {awaited.title}"
        elif event["objectClass"]:
            monitor = f"{_class_name(event['objectClass'])}@{event['address']:x}"
            text = f"{_WAITS_AT[activity]} {monitor}{f', held by {awaited.title}' if awaited else ''}"
        if event["pinnedReason"]:
            text = f"pinned, {text}"
        style = "blocked" if activity == "blocked" else "waiting"
        lane.waits.append(_Wait(Look(style, text)))
        self._add(lane, text)

    def _wake(self, lane: Lane, event: Record) -> None:
        by, reason = self._lane(event["by"]), event["reason"]
        # A contender may lose the monitor again, and a sleeper sleeps on after a spurious wake-up.
        if lane.waits and lane.waits[-1].look.style != "blocked" and reason != "spurious":
            lane.waits[-1].is_over = True
        self._add(lane, f"is woken{f' by {by.title}' if by else ''} ({reason})", "wake", by)

    def _end_of_wait(self, lane: Lane, event: Record) -> None:
        del lane.waits[-1:]
        self._add(lane, "has the monitor" if event["type"] == "jdk.JavaMonitorEnter" else "ends its wait")

    def _exclusion(self, lane: Lane, event: Record) -> None:
        lane.is_alive, lane.is_excluded = True, event["excluded"]
        # What is under way may end unseen.
        lane.waits.clear()
        lane.calls.clear()
        self._show(lane, "call", None)
        self._show(
            lane, "suspension", Look("suspended") if event["suspended"] and not lane.is_excluded else None
        )
        if carrier := self._lane(event["carrierThread"]):
            _seat(lane, carrier, "unmounted" if lane.is_excluded else "mounted")
        self._add(lane, f"is {'excluded from' if lane.is_excluded else 'included in'} the recording", "note")

    def _call(self, lane: Lane, event: Record) -> None:
        target = self._lane(event["target"])
        lane.calls.append(event["function"])
        self._show(lane, "call", Look("call", event["function"]))
        if not target or target is lane:
            self._add(lane, f"calls {event['function']}")
            return
        is_half_way = target.mount in _HALF_WAY
        text = f"is the target of {event['function']}, called by {lane.title}"
        text += f" while it is {target.mount}" if is_half_way else ""
        self._add(target, text, "call", lane, CALLED_HALF_WAY if is_half_way else "")

    def _return(self, lane: Lane, event: Record) -> None:
        del lane.calls[-1:]
        self._show(lane, "call", Look("call", lane.calls[-1]) if lane.calls else None)
        self._add(lane, f"gets {event['result']} from {event['function']}")

    def _callback(self, lane: Lane, event: Record) -> None:
        self._add(lane, f"sends the event {event['event']}", "event")

    def _collection(self, lane: Lane, event: Record) -> None:
        self._add(lane, "collects garbage", "note")

    def _message(self, lane: Lane, event: Record) -> None:
        self._add(lane, event["text"], "alert", moment=MESSAGE)

    def _line(self, lane: Lane, event: Record) -> None:
        text = "writes: " + event["text"].replace("\t", " ")
        if note := self._failures.get(event["text"]):
            self._add(lane, f"{text} ({note})", "alert", moment=FAILED)
        else:
            self._add(lane, text, "note")


def _seat(passenger: Lane, carrier: Lane, mount: str) -> None:
    passenger.mount = mount
    passenger.partner, carrier.partner = (None, None) if mount == "unmounted" else (carrier, passenger)


def _class_name(described: Record) -> str:
    return str(described["name"]).replace("/", ".")
