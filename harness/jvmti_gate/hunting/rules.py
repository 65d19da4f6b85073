"""The rules that only the hunt's oracles cite. The others are those of the suite."""

from collections.abc import Mapping

from jvmti_gate.suite import spec
from jvmti_gate.suite.catalog import Catalog
from jvmti_gate.suite.rules import Rule

SURVIVES = Rule(
    "hunt-vm-survives",
    "Whatever legal calls an agent makes, the VM does not crash, and the calls and the program end.",
    "required",
    spec.URL,
)
ERROR_APPLIES = Rule(
    "hunt-error-applies",
    "A function gives only an error that it lists or that is universal, and only where that error applies.",
    "required",
    f"{spec.URL}#functionErrors",
)
_OTHERS = (
    Rule(
        "hunt-watching-changes-nothing",
        "A program computes the same under an agent that changes none of its frames.",
        "required",
        spec.URL,
    ),
    Rule(
        "hunt-event-names-its-place",
        "An event is delivered on the thread that caused it, when it occurs, so its method and location are"
        " those of that thread's top frame.",
        "required",
        f"{spec.URL}#EventSection",
    ),
)
OWN = {rule.id: rule for rule in (SURVIVES, ERROR_APPLIES, *_OTHERS)}


def with_the_suites(catalog: Catalog) -> Mapping[str, Rule]:
    return {**catalog.rules, **OWN}
