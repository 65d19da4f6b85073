"""Reading a scenario that a person may have edited. Every refusal names its line."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from jvmti_gate.errors import SetupError, unknown
from jvmti_gate.files import explained, other_format, read_text
from jvmti_gate.hunting import lowering, scenario, signatures, workloads
from jvmti_gate.hunting.draft import IllegalStep
from jvmti_gate.hunting.scenario import Actor, Scenario, Step, Target
from jvmti_gate.suite import spec
from jvmti_gate.suite.modes import FAMILIES

_MAX_BYTES = 1 << 20
_RANGES = {
    "seed": range(1 << 31),
    "millis": range(1, 3_600_001),
    "rounds": range(1, 1 << 30),
    "carriers": range(1, 65),
}
_KEYWORDS = ("format", "shows", "mode", "options", "capabilities", "thread", *_RANGES)
_PLACES = ("setup", "agent", "in", "on")
_MAX_WRAPPERS = 4


def read(path: Path, modes: Collection[str]) -> Scenario:
    with explained(f"read {path}"):
        if path.stat().st_size > _MAX_BYTES:
            raise SetupError(f"{path} is no scenario: it is larger than {_MAX_BYTES >> 20} MiB")
    return parse(read_text(path), str(path), modes)


def parse(text: str, source: str, modes: Collection[str]) -> Scenario:
    reader = _Reader(modes)
    for number, line in enumerate(text.split("\n"), 1):
        try:
            if words := re.sub(r"(^|\s)#.*", "", line).split():
                reader.take(words, number)
        except IllegalStep as error:
            raise SetupError(f"{source}:{number}: {error}") from error
    if not reader.actors or not any(actor.steps for actor in reader.actors):
        raise SetupError(
            f"{source}:{number}: the scenario makes no call: it needs an actor, such as 'agent:'"
        )
    actors = tuple(actor for actor in reader.actors if actor.steps)
    result = Scenario(tuple(reader.targets), actors, options=reader.options, **reader.settings)
    for (actor, at), cause in lowering.lower(result).refusals.items():
        step = result.actors[actor].steps[at]
        raise SetupError(f"{source}:{step.line}: {step}: {cause}")
    return result


class _Reader:
    def __init__(self, modes: Collection[str]) -> None:
        self.settings: dict[str, Any] = {}
        self.options: dict[str, tuple[str, ...]] = {}
        self.targets: list[Target] = []
        self.actors: list[Actor] = []
        self._modes = modes
        self._has_format = False

    def take(self, words: Sequence[str], line: int) -> None:
        keyword, *rest = words
        if not self._has_format:
            self._format(words)
        elif keyword in _KEYWORDS:
            self._setting(keyword, rest)
        elif words[-1].endswith(":") or keyword in _PLACES:
            self._heading(" ".join(words).removesuffix(":").split() or [":"])
        elif self.actors:
            self._step(words, line)
        else:
            raise IllegalStep(f"{unknown('keyword', keyword, _KEYWORDS)} (a call belongs below 'agent:')")

    def _format(self, words: Sequence[str]) -> None:
        if len(words) != 2 or words[0] != "format":
            raise IllegalStep(f"a scenario must begin with 'format {scenario.FORMAT}'")
        if words[1] != str(scenario.FORMAT):
            raise IllegalStep(other_format(_number(words[1]) or words[1], scenario.FORMAT))
        self._has_format = True

    def _setting(self, keyword: str, words: Sequence[str]) -> None:
        if keyword in self.settings or keyword == "format":
            raise IllegalStep(f"'{keyword}' is given twice")
        if not words:
            raise IllegalStep(f"'{keyword}' needs a value")
        if keyword == "thread":
            self._target(words)
        elif keyword == "options":
            family = _one_of("family of VM", words[0], FAMILIES)
            if stray := next((word for word in words[1:] if not word.startswith("-") or "\0" in word), ""):
                raise IllegalStep(f"'{stray}' is no option of a VM")
            self.options[family] = (*self.options.get(family, ()), *words[1:])
        elif keyword == "capabilities":
            self.settings[keyword] = tuple(_one_of("capability", word, spec.CAPABILITIES) for word in words)
        elif keyword == "shows":
            if not signatures.WELL_FORMED.fullmatch(" ".join(words)):
                raise IllegalStep("this is no signature of a finding; without the line, any finding counts")
            self.settings[keyword] = " ".join(words)
        elif keyword == "mode":
            self.settings[keyword] = _one_of("mode", " ".join(words), self._modes)
        else:
            span, number = _RANGES[keyword], _number(" ".join(words))
            if number is None or number not in span:
                raise IllegalStep(f"'{keyword}' takes a whole number from {span[0]} to {span[-1]}")
            self.settings[keyword] = number

    def _target(self, words: Sequence[str]) -> None:
        name, kind, *plan = [*words, ""] if len(words) == 1 else words
        if not re.fullmatch(r"t[0-9]{1,3}", name) or any(it.name == name for it in self.targets):
            raise IllegalStep(f"a thread needs a name of its own such as t1, and not '{name}'")
        if len(self.targets) == scenario.MAX_TARGETS:
            raise IllegalStep(f"a scenario has at most {scenario.MAX_TARGETS} threads")
        _one_of("kind of thread", kind, ("platform", "virtual", "carrier"))
        is_short_lived = scenario.SHORT_LIVED in plan
        plan = [word for word in plan if word != scenario.SHORT_LIVED]
        if (kind == "carrier") != (not plan) or (kind == "carrier" and is_short_lived):
            raise IllegalStep("a platform or virtual thread needs a workload, and a carrier takes none")
        for wrapper in plan[:-1]:
            _one_of("wrapper", wrapper, workloads.WRAPPERS)
        if len(plan) > _MAX_WRAPPERS + 1:
            raise IllegalStep(f"a workload has at most {_MAX_WRAPPERS} wrappers")
        if plan:
            _one_of("workload", plan[-1], workloads.MOVING if is_short_lived else workloads.WORKLOADS)
        self.targets.append(Target(name, kind, tuple(plan), is_short_lived))

    def _heading(self, words: Sequence[str]) -> None:
        place, subject = _one_of("actor", words[0], _PLACES), " ".join(words[1:])
        if place == "on":
            _one_of("event for an actor", subject, lowering.TRIGGERS)
        elif place == "in":
            _one_of("thread", subject, [it.name for it in self.targets if it.kind != "carrier"])
        elif subject:
            raise IllegalStep(f"nothing but a colon follows '{place}'")
        if len(self.actors) == scenario.MAX_ACTORS:
            raise IllegalStep(f"a scenario has at most {scenario.MAX_ACTORS} actors")
        self.actors.append(Actor(place, subject))

    def _step(self, words: Sequence[str], line: int) -> None:
        environment = scenario.MAIN
        if words[-1].startswith("@") and len(words) > 1:
            environment, words = _one_of("environment", words[-1][1:], scenario.ENVIRONMENTS), words[:-1]
        size = 2 if words[0] in ("check", "do") else 1
        if sum(len(actor.steps) for actor in self.actors) == scenario.MAX_STEPS:
            raise IllegalStep(f"a scenario has at most {scenario.MAX_STEPS} steps")
        # A list of threads may have been typed with spaces after its commas.
        arguments = re.sub(" ?, ?", ",", " ".join(words[size:])).split()
        step = Step(" ".join(words[:size]), tuple(arguments), environment, line)
        self.actors[-1] = replace(self.actors[-1], steps=(*self.actors[-1].steps, step))


def _number(text: str) -> int | None:
    return int(text) if re.fullmatch(r"[0-9]{1,12}", text) else None


def _one_of(kind: str, word: str, known: Collection[str]) -> str:
    if word not in known:
        listing = f" (there are {', '.join(known)})" if 0 < len(known) < 8 else ""
        raise IllegalStep(unknown(kind, word, known) + listing)
    return word
