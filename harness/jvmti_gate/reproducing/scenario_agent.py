"""The C file of an exported scenario: a statement for each instruction, after the helpers that they use."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from jvmti_gate.hunting import helpers
from jvmti_gate.hunting.lowering import RESULT_TITLE
from jvmti_gate.hunting.program import Instruction, Program, Routine
from jvmti_gate.hunting.rules import ERROR_APPLIES
from jvmti_gate.hunting.scenario import MAIN, SECOND
from jvmti_gate.hunting.signatures import Signature
from jvmti_gate.hunting.stances import SUSPENSION
from jvmti_gate.hunting.trial import NO_ERROR_NAME
from jvmti_gate.reproducing import borrowing, export
from jvmti_gate.reproducing.compacting import WIDTH
from jvmti_gate.source_items import Item
from jvmti_gate.suite import spec
from jvmti_gate.suite.rules import EVERY_VERSION, Rule

_HEADERS = {
    "stdatomic.h": r"\batomic_",
    "stdbool.h": r"\bbool\b",
    "stdio.h": r"\bf(open|printf)\b",
    "stdlib.h": r"\b(random|malloc)\b",
    "string.h": r"\b(str|mem)[a-z]+\(",
    "unistd.h": r"\b(usleep|_exit)\b",
}
# The field of an Event for each kind of parameter, as in agents/hunt/actors.c.
_EVENT_FIELDS = {
    **{"THREAD": "thread", "METHOD": "method", "LOCATION": "location", "CLASS_FILE": "class_file"},
    **{"OBJECT": "object", "OBJECT_OR_NULL": "object", "CLASS": "klass", "CLASS_OR_NULL": "klass"},
    **{"LENGTH": "class_file_size", "OUT_MEMORY": "new_class_file", "OUT": "new_class_file_size"},
}
_TAKING_A_TARGET = ("pick_thread", "add_to_list_if_held", "note_held", "note_released")
_UNNAMED_ERROR = "JVMTI(GetErrorName, r->error, (char **)&r->memory) != JVMTI_ERROR_NONE"
_NO_ORACLE = "void violated(Round *r, const char *rule, const char *what) { }\n"


class AgentWriter:
    """With a `signature`, only its own oracle gives a verdict, and none if it is a crash or a hang."""

    def __init__(self, program: Program, signature: Signature | None, rules: Mapping[str, Rule]) -> None:
        self._program, self._signature, self._rules = program, signature, rules
        self._title, self._complaint = signature.complaint if signature else ("", "")
        routines = [it for it in program.routines if not self._is_optional(it)]
        self._code = "".join(item.code for item in _helpers_of(routines))
        # What "settle" keeps up at the end of a lap.
        if re.search(r"\b(writes|reshaped|laps)\[", self._code):
            routines += (it for it in program.routines if it.instructions[0].actions == ["settle"])
        self._routines = dict(_named(routines))

    def _is_optional(self, routine: Routine) -> bool:
        title = routine.instructions[0].title
        is_result_judged = not self._signature or self._title == RESULT_TITLE
        return routine.place == "lap" and (not title or (title == RESULT_TITLE and not is_result_judged))

    def text(self, is_attached: bool, millis: int) -> str:
        program = self._program
        words = {word for it in program.instructions for use in it.uses for word in use.split()}
        untrusted = (each for it in program.routines if not it.is_trusted for each in it.instructions)
        # An event that is enabled with no callback is not sent at all.
        events = [it for it in spec.EVENTS.values() if it.constant in words or self._of("on", it.name)]
        environments = {"jvmti": MAIN, **({"second": SECOND} if program.has_second else {})}
        own = export.template("scenario.c").render(
            program=program,
            statements={name: list(self._statements(routine)) for name, routine in self._routines.items()},
            routines=self._routines,
            of=self._of,
            events=[(event, self._event_fields(event)) for event in events],
            capabilities={variable: program.capabilities(it) for variable, it in environments.items()},
            code=self._code,
            words=words,
            is_pinned=any("pinned" in target.plan for target in program.scenario.targets),
            must_resume=any(instruction.function in SUSPENSION for instruction in untrusted),
            is_attached=is_attached,
            millis=millis,
        )
        body = f"{borrowing.helpers_for(own, self._violated())}\n{own}"
        headers = (header for header, pattern in _HEADERS.items() if re.search(pattern, body))
        includes = "".join(f"#include <{header}>\n" for header in ("jvmti.h", *headers))
        return "#define _GNU_SOURCE 1\n" * ("memmem" in body) + includes + body

    def _of(self, place: str, subject: str | None = None) -> list[str]:
        routines = self._routines.items()
        return [name for name, it in routines if it.place == place and subject in (None, it.subject)]

    def _event_fields(self, event: spec.Event) -> dict[str, str]:
        """The value of each that some helper reads."""
        values = {"number": event.constant, "env": "env", "location": "-1"}
        values |= {_EVENT_FIELDS[it.kind]: it.name for it in event.parameters if it.kind in _EVENT_FIELDS}
        return {field: it for field, it in values.items() if re.search(rf"event\.{field}\b", self._code)}

    def _violated(self) -> str:
        if self._signature and not self._complaint:
            return _NO_ORACLE
        text = re.sub(r"[^\w ,.'-]", "_", self._complaint, flags=re.ASCII)
        # Once the time is over, threads are resumed behind their actors' backs.
        conditions = [f'strcmp(what, "{text}") == 0' if self._signature else "!over"]
        if any("may_reshape" in it.guards for it in self._program.instructions):
            conditions.append("!reshaped[r->index]")
        lines = [
            *self._exempting_other_versions(),
            f"if ({' && '.join(conditions)})",
            r'    fprintf(stderr, "WRONG: %s (%s)\n", what, rule), _exit(1);',
        ]
        return _NO_ORACLE.replace("{ }", "".join(["{\n", *(f"    {line}\n" for line in lines), "}"]))

    def _exempting_other_versions(self) -> Iterator[str]:
        """The test may be run on a VM whose version of the specification lacks a rule."""
        cited = set(
            re.findall(r'"([a-z-]+)"', "".join(it.text for it in _helpers_of(self._routines.values())))
        )
        cited.update(rule for it in self._program.instructions for rule in it.wrong_errors.values())
        if self._signature:
            cited &= {self._signature.rule}
        bounded = [self._rules[it] for it in sorted(cited & self._rules.keys()) if self._rules[it].versions]
        if bounded:
            yield "jint version = 0;"
            yield "JVMTI(GetVersionNumber, &version);"
            yield "version = (version & JVMTI_VERSION_MASK_MAJOR) >> JVMTI_VERSION_SHIFT_MAJOR;"
        for rule in bounded:
            if rule.span.start > 1:
                yield f'if (version < {rule.span.start} && strcmp(rule, "{rule.id}") == 0) return;'
            if rule.span.stop < EVERY_VERSION.stop:
                yield f'if (version > {rule.span[-1]} && strcmp(rule, "{rule.id}") == 0) return;'

    def _judging_the_error(self, instruction: Instruction) -> Iterator[str]:
        wrong = instruction.wrong_errors
        if wrong and not self._signature:
            if "NONE" in wrong:
                yield f'if (!r->error) violated(r, "{wrong["NONE"]}", "{instruction.title} gives NONE")'
            apart = {it: rule for it, rule in wrong.items() if it != "NONE" and rule != ERROR_APPLIES.id}
            for name, cited in apart.items():
                complaint = f"{instruction.title} gives {name}"
                yield f'if (r->error == JVMTI_ERROR_{name}) violated(r, "{cited}", "{complaint}")'
            right = (it for it in spec.ERRORS if (it not in wrong or it in apart) and it != "NONE")
            is_wrong = " && ".join(["r->error", *(f"r->error != JVMTI_ERROR_{it}" for it in right)])
            complaint = f"{instruction.title} gives a wrong error"
            yield f'if ({is_wrong}) violated(r, "{ERROR_APPLIES.id}", "{complaint}")'
        elif instruction.title == self._title:
            error = self._complaint.removeprefix("it gives ")
            is_number = error == NO_ERROR_NAME
            if rule := wrong.get("" if is_number else error):
                is_wrong = _UNNAMED_ERROR if is_number else f"r->error == JVMTI_ERROR_{error}"
                yield f'if ({is_wrong}) violated(r, "{rule}", "{self._complaint}")'

    def _statements(self, routine: Routine) -> Iterator[str]:
        was_in_main = True
        for instruction in routine.instructions:
            is_in_main = not any(re.fullmatch("use_.*|has_temporary", use) for use in instruction.guards)
            if is_in_main and not was_in_main:
                yield "r->env = jvmti;"
            was_in_main = is_in_main
            yield from self._statement(instruction, "JVMTI" if is_in_main else "ENV")

    def _statement(self, instruction: Instruction, macro: str) -> list[str]:
        unused = () if "writes[" in self._code else ("count_write",)
        guards = [self._helper(use) for use in instruction.guards if use not in unused]
        effects = [self._helper(use) for use in instruction.actions]
        effects += self._judging_the_error(instruction)
        if instruction.call:
            effects.insert(
                0, f"{'r->error = ' * bool(effects)}{macro}({', '.join(instruction.call.split())})"
            )
        body = "; ".join(effects) + ";"
        if not guards:
            return [body]
        head, body = f"if ({' && '.join(guards)})", f"{{ {body} }}" if len(effects) > 1 else body
        return [f"{head} {body}"] if len(head + body) < WIDTH - 4 else [head, f"    {body}"]

    def _helper(self, use: str) -> str:
        name, *operands = use.split()
        if name in _TAKING_A_TARGET:
            operands = [self._program.scenario.targets[int(operands[0])].name]
        return f"{name}({', '.join(['r', *operands])})"


def _helpers_of(routines: Iterable[Routine]) -> Iterable[Item]:
    """Counting writes serves other helpers, so it does not count as a use of what it needs."""
    uses = {use.split()[0] for routine in routines for it in routine.instructions for use in it.uses}
    return helpers.index().needed_by(uses - {"count_write"})


def _named(routines: Sequence[Routine]) -> Iterator[tuple[str, Routine]]:
    """The attendants of a lap become one function."""
    if laps := [it for routine in routines if routine.place == "lap" for it in routine.instructions]:
        yield "at_lap_end", Routine("lap", "", laps)
    for number, routine in enumerate((it for it in routines if it.place != "lap"), 1):
        yield "_".join(filter(None, [routine.place, routine.subject, str(number)])), routine
