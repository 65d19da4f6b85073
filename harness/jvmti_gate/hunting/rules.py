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
FRAME_IS_SERVED = Rule(
    "hunt-frame-is-served",
    "GetLocal serves every frame of a Java method, and SetLocal every such frame of a platform thread.",
    "required",
    f"{spec.URL}#local",
    "-25",
    range(26),
)
_OTHERS = (
    Rule(
        "hunt-local-holds-value",
        "A read of a local that succeeds gives its current value. A write that succeeds is what the frame"
        " sees from then on, and leaves the other locals alone.",
        "required",
        f"{spec.URL}#local",
    ),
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
OWN = {rule.id: rule for rule in (SURVIVES, ERROR_APPLIES, FRAME_IS_SERVED, *_OTHERS)}


def with_the_suites(catalog: Catalog) -> Mapping[str, Rule]:
    return {**catalog.rules, **OWN}
