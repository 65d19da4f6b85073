"""The C file of an exported scenario: a statement for each instruction, after the helpers that they use."""

import re
from collections.abc import Iterable, Iterator, Sequence

from jvmti_gate.hunting import helpers
from jvmti_gate.hunting.lowering import RESULT_TITLE
from jvmti_gate.hunting.program import Instruction, Program, Routine
from jvmti_gate.hunting.scenario import MAIN, SECOND
from jvmti_gate.hunting.signatures import Signature
from jvmti_gate.hunting.stances import SUSPENSION
from jvmti_gate.hunting.trial import NO_ERROR_NAME
from jvmti_gate.reproducing import borrowing, export
from jvmti_gate.reproducing.compacting import WIDTH
from jvmti_gate.suite import spec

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
    """Of the oracles, only that of `signature` gives a verdict, if that is of a violation."""

    def __init__(self, program: Program, signature: Signature | None) -> None:
        self._program = program
        self._title, self._complaint = signature.complaint if signature else ("", "")
        routines = [it for it in program.routines if not self._is_optional(it)]
        self._code = _code_of(routines, but_for="count_write")
        # What "settle" keeps up at the end of a lap.
        if re.search(r"\b(writes|reshaped|laps)\[", self._code):
            routines += (it for it in program.routines if it.instructions[0].actions == ["settle"])
        self._routines = dict(_named(routines))

    def _is_optional(self, routine: Routine) -> bool:
        title = routine.instructions[0].title
        return routine.place == "lap" and (not title or title == RESULT_TITLE != self._title)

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
        if not self._complaint:
            return _NO_ORACLE
        text = re.sub(r"[^\w ,.'-]", "_", self._complaint, flags=re.ASCII)
        can_reshape = any("may_reshape" in it.guards for it in self._program.instructions)
        condition = f'strcmp(what, "{text}") == 0' + " && !reshaped[r->index]" * can_reshape
        report = r'fprintf(stderr, "WRONG: %s (%s)\n", what, rule), _exit(1);'
        return _NO_ORACLE.replace("{ }", f"{{\n    if ({condition})\n        {report}\n}}")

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
        error = self._complaint.removeprefix("it gives ")
        is_number = error == NO_ERROR_NAME
        if (
            instruction.title == self._title
            and (error := "" if is_number else error) in instruction.wrong_errors
        ):
            verdict = f'violated(r, "{instruction.wrong_errors[error]}", "{self._complaint}")'
            effects.append(
                f"if ({_UNNAMED_ERROR if is_number else f'r->error == JVMTI_ERROR_{error}'}) {verdict}"
            )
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


def _code_of(routines: Iterable[Routine], but_for: str) -> str:
    """That of all the helpers that they use."""
    uses = {use.split()[0] for routine in routines for it in routine.instructions for use in it.uses}
    return "".join(item.code for item in helpers.index().needed_by(uses - {but_for}))


def _named(routines: Sequence[Routine]) -> Iterator[tuple[str, Routine]]:
    """The attendants of a lap become one function."""
    if laps := [it for routine in routines if routine.place == "lap" for it in routine.instructions]:
        yield "at_lap_end", Routine("lap", "", laps)
    for number, routine in enumerate((it for it in routines if it.place != "lap"), 1):
        yield "_".join(filter(None, [routine.place, routine.subject, str(number)])), routine
