"""Making a finding's scenario small, and measuring how often it shows.

The shrinker is a coroutine, so that the hunt can run its trials between others and stop at any point: it
yields an order, and is sent the outcome. Its `scenario` is always the smallest that has shown the finding.
"""

from collections.abc import Callable, Generator, Iterator
from dataclasses import replace

from jvmti_gate.hunting import lowering, workloads
from jvmti_gate.hunting.scenario import MAIN, Scenario, Target
from jvmti_gate.hunting.signatures import Signature
from jvmti_gate.hunting.trial import Order, Outcome, Sighting
from jvmti_gate.suite.ids import PLAIN

_MOST_TRIES = 6
_FIRST_TRIES = 8
_FINAL_TRIES = {"hang": 3, "crash": 8, "violation": 8}
_LONGEST_MILLIS = 5000
_LONGER = 4

Trials = Generator[Order, Outcome, bool]
Change = Callable[[Scenario], Scenario | None]


class Shrinker:
    """`shown` of `tries` is the rate of the present scenario. `evidence` is of the last trial that showed
    the finding and was not hasty.
    """

    def __init__(self, scenario: Scenario, sighting: Sighting, evidence: Outcome) -> None:
        self.scenario, self.sighting, self.evidence = scenario, sighting, evidence
        self.shown = self.tries = 1
        self.has_shown_again = False
        self._signature: Signature = sighting.signature
        self._next_seed = scenario.seed

    def trials(self) -> Trials:
        """Gives whether the finding has shown often enough to be shrunk."""
        yield from self._measure(_FIRST_TRIES, enough=2)
        while self.shown * 3 < self.tries or self.shown < 2:
            if not (yield from self._lengthen()):
                break
        if self.shown < 2:
            return False
        whole = dict(vars(self))
        patience = min(_MOST_TRIES, round(2 * self.tries / self.shown))
        while (yield from self._one_pass(patience)):
            pass
        self.shown = self.tries = 0
        yield from self._measure(_FINAL_TRIES[self._signature.kind], is_hasty=False)
        if self.shown * 2 < self.tries:
            yield from self._lengthen(is_hasty=False)
        # Then a lucky trial has let a step go that was needed.
        if not self.shown:
            vars(self).update(whole)
        return True

    def is_after(self, sighting: Sighting) -> bool:
        return self._signature.is_like(sighting.signature)

    def _show(self, scenario: Scenario, tries: int, is_hasty: bool) -> Trials:
        """Try it under new seeds until it shows, and then make it the present one."""
        for _ in range(tries):
            self._next_seed = self._next_seed % (1 << 30) + 1
            tried = replace(scenario, seed=self._next_seed)
            order = Order(tried, is_hasty and self._signature.kind == "hang")
            outcome = yield order
            if seen := next(filter(self.is_after, outcome.sightings), None):
                self.scenario, self.sighting = tried, seen
                if not order.is_hasty:
                    self.evidence, self.has_shown_again = outcome, True
                return True
        return False

    def _measure(
        self, tries: int, enough: int = 1 << 30, is_hasty: bool = True
    ) -> Generator[Order, Outcome, None]:
        for _ in range(tries):
            shows = yield from self._show(self.scenario, 1, is_hasty)
            self.shown, self.tries = self.shown + shows, self.tries + 1
            if self.shown > enough:
                return

    def _lengthen(self, is_hasty: bool = True) -> Trials:
        """Keep a longer run of the scenario if that shows more often."""
        short = dict(vars(self))
        if self.scenario.millis * _LONGER > _LONGEST_MILLIS:
            return False
        self.scenario = replace(
            self.scenario, millis=self.scenario.millis * _LONGER, rounds=self.scenario.rounds * _LONGER
        )
        self.shown = self.tries = 0
        yield from self._measure(_MOST_TRIES, 2, is_hasty)
        if self.shown and self.shown * short["tries"] >= (short["shown"] - 1) * self.tries:
            self.shown, self.tries = self.shown + (self.shown == 1), self.tries + (self.shown == 1)
            return True
        vars(self).update(short | {"_next_seed": self._next_seed})
        return False

    def _one_pass(self, patience: int) -> Trials:
        """Gives whether another pass is worth its time."""
        steps, refused = len(self.scenario.steps), set()
        for kind_of_change in (_of_conditions, _of_actors, _of_steps, _of_targets):
            for change in list(kind_of_change(self.scenario)):
                changed = change(self.scenario)
                candidate = lowering.legal_part(changed).scenario if changed else self.scenario
                text = replace(candidate, seed=0).text()
                if candidate == self.scenario or text in refused or not self._could_show(candidate):
                    continue
                if (yield from self._show(candidate, patience, is_hasty=True)):
                    self.shown = self.tries = 1
                else:
                    refused.add(text)
        return steps > len(self.scenario.steps) > 3

    def _could_show(self, candidate: Scenario) -> bool:
        if self._signature.kind != "violation":
            return bool(candidate.steps)
        titles = (instruction.title for instruction in lowering.lower(candidate).instructions)
        return bool(candidate.steps) and self._signature.complaint[0] in titles


def _of_conditions(scenario: Scenario) -> Iterator[Change]:
    yield lambda it: replace(it, mode=PLAIN, options={}, capabilities=())
    yield lambda it: replace(it, mode=PLAIN)
    yield lambda it: replace(it, capabilities=())
    for option in (option for options in scenario.options.values() for option in options):
        yield _without_option(option)


def _without_option(option: str) -> Change:
    return lambda it: replace(
        it, options={vms: tuple(o for o in own if o != option) for vms, own in it.options.items()}
    )


def _of_actors(scenario: Scenario) -> Iterator[Change]:
    for actor in reversed(scenario.actors):
        yield _without_steps({id(step) for step in actor.steps})


def _of_steps(scenario: Scenario) -> Iterator[Change]:
    """Runs of steps, from long to short. The last go first, since an earlier one may make them legal."""
    for size in (6, 3, 1):
        for actor in scenario.actors:
            steps = actor.steps[::-1]
            for start in range(0, len(steps) if len(steps) > size else 0, size):
                yield _without_steps({id(step) for step in steps[start : start + size]})
    yield lambda it: replace(
        it,
        actors=tuple(
            replace(actor, steps=tuple(replace(step, environment=MAIN) for step in actor.steps))
            for actor in it.actors
        ),
    )


def _without_steps(identities: set[int]) -> Change:
    """By identity, since the places of steps shift as others go."""
    return lambda it: it.without(
        {
            (number, at)
            for number, actor in enumerate(it.actors)
            for at, step in enumerate(actor.steps)
            if id(step) in identities
        }
    )


def _of_targets(scenario: Scenario) -> Iterator[Change]:
    for name in (target.name for target in reversed(scenario.targets)):
        yield _with_target(name, lambda _: None)
    for name in (target.name for target in scenario.targets):
        yield _with_target(name, lambda it: replace(it, plan=it.plan[-1:]))
        yield _with_target(name, lambda it: replace(it, is_short_lived=False))
        yield _with_target(name, _with_plainest_work)
        yield _with_target(name, lambda it: replace(it, kind="platform") if it.kind == "virtual" else it)


def _with_plainest_work(target: Target) -> Target:
    return (
        replace(target, plan=(*target.plan[:-1], "yield")) if target.workload in workloads.MOVING else target
    )


def _with_target(name: str, change: Callable[[Target], Target | None]) -> Change:
    def changed(scenario: Scenario) -> Scenario | None:
        if not (old := scenario.target(name)):
            return None
        new = change(old)
        targets = tuple(filter(None, (new if it is old else it for it in scenario.targets)))
        if new:
            return replace(scenario, targets=targets)
        # A list goes on without the thread. Any other step that names it becomes illegal, and is dropped.
        actors = (
            replace(
                actor,
                steps=tuple(
                    replace(step, arguments=tuple(_without(name, it) for it in step.arguments))
                    for step in actor.steps
                ),
            )
            for actor in scenario.actors
            if actor.subject != name
        )
        return replace(scenario, targets=targets, actors=tuple(actors))

    return changed


def _without(name: str, word: str) -> str:
    return ",".join(it for it in word.split(",") if it != name) or word
