"""The source of the second agent, which plants the mutant that its option names."""

from collections.abc import Sequence

from catalogue import Mutant

from jvmti_gate.suite.spec import Event

_FUNCTION = """
static jvmtiError JNICALL mutant_{number}({parameters}) {{
    {before}
    jvmtiError outcome = truth.{subject}({arguments});
    if (outcome != JVMTI_ERROR_NONE) {{
        {failed}
        return outcome;
    }}
    {after}
    return outcome;
}}
"""
_EVENT = """
static void JNICALL mutant_{number}({parameters}) {{
    jvmtiEvent{subject} callback = (jvmtiEvent{subject})callback_of(env);
    {before}
    if (callback) callback({arguments});
    {after}
}}
"""


def source(mutants: Sequence[Mutant]) -> str:
    wrappers = "".join(_wrapper(number, mutant) for number, mutant in enumerate(mutants))
    rows = "".join(_row(number, mutant) for number, mutant in enumerate(mutants))
    return (
        f'#include "ci/mutants/planter.h"\n{wrappers}\nconst Mutant mutants[] = {{\n{rows}    {{0}},\n}};\n'
    )


def _wrapper(number: int, mutant: Mutant) -> str:
    subject, damage = mutant.subject, mutant.damage
    strike = f"if ({damage.guard or 'true'}) {{ note_strike(); {damage.statement} }}"
    return (_EVENT if isinstance(subject, Event) else _FUNCTION).format(
        number=number,
        subject=subject.name,
        parameters=", ".join(["jvmtiEnv *env", *(it.declaration for it in subject.parameters)]),
        arguments=", ".join(["env", *(it.name for it in subject.parameters)]),
        **{"before": "", "after": "", "failed": "", mutant.when: strike},
    )


def _row(number: int, mutant: Mutant) -> str:
    is_event = isinstance(mutant.subject, Event)
    table = "jvmtiEventCallbacks" if is_event else "struct jvmtiInterface_1_"
    place = f"offsetof({table}, {mutant.subject.name})"
    return f'    {{"{mutant.name}", {is_event:d}, {place}, (Entry)mutant_{number}}},\n'
