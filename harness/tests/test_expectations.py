"""The shipped expectations accuse no VM of what the specification allows, and grade as it does."""

from functools import cache
from pathlib import Path

import pytest
from toy import gate

from jvmti_gate.suite import spec
from jvmti_gate.suite.catalog import Catalog

CHECKOUT = Path(__file__).parents[2]
# The specification's "Function Specific Required Errors", the same in versions 17, 21 and 25.
REQUIRED_ERRORS = {
    "ABSENT_INFORMATION", "CLASS_LOADER_UNSUPPORTED", "CLASS_NOT_PREPARED", "DUPLICATE", "INTERRUPT",
    "INVALID_EVENT_TYPE", "INVALID_PRIORITY", "NATIVE_METHOD", "NOT_AVAILABLE", "NOT_FOUND",
    "NOT_MONITOR_OWNER", "NO_MORE_FRAMES", "OPAQUE_FRAME", "THREAD_NOT_ALIVE", "THREAD_NOT_SUSPENDED",
    "THREAD_SUSPENDED", "UNMODIFIABLE_CLASS", "UNMODIFIABLE_MODULE",
}  # fmt: skip
# Besides one for each function, event and error, the published page has these anchors. Look for
# id="NAME" in the page before you add one: they are case-sensitive, and differ from those of jvmti.xml.
SECTION_ANCHORS = {
    "FollowReferences.klass", "ForceEarlyReturn", "Heap", "bcimodules", "capability", "environments",
    "eventorder", "jmethodID", "jvmtiCapabilities.can_retransform_classes",
    "jvmtiCapabilities.can_support_virtual_threads", "jvmtiEnvAccess", "jvmtiHeapFilter",
    "jvmtiHeapReferenceCallback", "jvmtiHeapReferenceInfoStackLocal", "jvmtiHeapReferenceKind",
    "jvmtiHeapVisitControl", "jvmtiIterationControl", "jvmtiObjectReferenceCallback", "jvmtiStackInfo",
    "local", "obsoleteMethods", "stack", "threadCategory", "EventSection", "FunctionSection", "entryPoint",
    "functionReturn", "functionsExceptions", "heapCallbacks", "onattach", "onload", "onunload", "starting",
}  # fmt: skip
FRAME_CASES = ("ChangesAtEvents", "ForceEarlyReturn", "PopFrame", "StopThread")
STEP_CASES = ("SingleSteps", "EventOrder", "ExecutionEventControl")

catalog = cache(Catalog)


def expectations():
    for name, check in catalog().checks_by_id(*catalog().cases.values()):
        for expectation in check.expectations:
            yield name, check.function, expectation


def expectation_of(name):
    (expectation,) = (it for it in catalog().find(name).expectations if 25 in it.rule.span)
    return expectation


def run(starts, *options):
    """The checks below these starts of ids, by id. The VM is the mock unless an option names another."""
    done = gate("run", "--mode=plain", *(f"--only={start}" for start in starts), *options)
    return {check["id"]: check for check in done.run["checks"]}


def choices(*settings):
    return [f"--vm-arg=-XX:Choice={setting}" for setting in settings]


def accused(checks):
    return {name for name, check in checks.items() if check["verdict"] not in ("pass", "unsupported")}


@pytest.mark.parametrize(
    ("name", "legal", "illegal"),
    [
        ("HeapEvents/virtual/SampledObjectAlloc/every", "most", "none"),
        ("HeapRoots/roots/weak/FollowReferences", "reported", "with det"),
        ("OldHeapWalks/IterateOverInstancesOfClass/interface", "none", "leaf of Base, root of Node"),
        ("FlightRecording/platform/sleeper", "no sleep", "a sleep of a virtual thread"),
        ("FlightRecording/pinned/sleeper", "no sleep", "a sleep of a platform thread"),
        ("SingleSteps/platform/hot", "some of the instructions, in order", "none"),
        ("FieldWatches/bad/ClearFieldAccessWatch/not-a-class", "NOT_FOUND", "NONE"),
        ("FieldWatches/bad/ClearFieldModificationWatch/null-field", "NOT_FOUND", "NONE"),
        ("FieldWatches/bad/SetFieldAccessWatch/not-a-class", "INVALID_CLASS", "NOT_FOUND"),
        # A refusal goes only with the effect of a frame that was left alone.
        ("PopFrame/platform/own-event/receiver/effect", "OPAQUE_FRAME: 1007", "1007"),
        ("PopFrame/platform/own-event/receiver/effect", "1014", "OPAQUE_FRAME: 1014"),
        # Up to version 25, SetLocal and NotifyFramePop have no clause for a VM that is unable.
        ("ChangesAtEvents/virtual/held-at-event/step/SetLocalInt/answer", "NONE", "OPAQUE_FRAME"),
        ("FramePop/virtual/parked-suspended/kept/NotifyFramePop/inner", "NONE", "OPAQUE_FRAME"),
        # StopThread has one for virtual threads only.
        ("StopThread/platform/at-event-suspended/StopThread", "NONE", "OPAQUE_FRAME"),
    ],
)
def test_a_check_permits_what_is_legal_and_can_still_fail(name, legal, illegal):
    permitted = expectation_of(name).permitted
    assert legal in permitted
    assert illegal not in permitted


@pytest.mark.usefixtures("folder")
def test_a_vm_may_have_fewer_locations_than_instructions():
    checks = run(STEP_CASES, *choices("int-loads-unstepped=yes"))
    assert accused(checks) == set()
    assert checks["SingleSteps/virtual/hot"]["observed"] == "some of the instructions, in order"
    assert checks["SingleSteps/virtual/straight"]["verdict"] == "unsupported"


@pytest.mark.usefixtures("folder")
def test_hotspot_is_held_to_each_instruction_in_fresh_code_only(jdk):
    checks = run(["SingleSteps"], "--vm", jdk)
    assert {check["verdict"] for check in checks.values()} == {"pass"}


@pytest.mark.usefixtures("folder")
def test_a_vm_may_ignore_a_signal_that_closely_follows_another():
    checks = run(["EventControl/signal"], *choices("quit-signals-throttled=yes"))
    assert [check["verdict"] for check in checks.values()] == ["pass", "pass"]


@pytest.mark.usefixtures("folder")
def test_only_the_old_walks_may_number_an_inherited_field_as_its_declaring_class_does():
    checks = run(["OldHeapWalks", "HeapWalks"], *choices("old-walk-indexes-by-declarer=yes"))
    assert accused(checks) == set()
    for function in ("IterateOverObjectsReachableFromObject", "IterateOverReachableObjects"):
        assert "field 3 text" in checks[f"OldHeapWalks/{function}/references/root"]["observed"]


@pytest.mark.usefixtures("folder")
def test_a_frame_pop_for_every_environment_breaks_only_the_stories_about_environments():
    checks = run(["FramePop"], "--vm-arg=-XX:Fault=frame-pop-for-all")
    assert {name.split("/")[2] for name in accused(checks)} == {"environments"}


@pytest.mark.usefixtures("folder")
def test_a_transformed_class_of_a_named_module_calls_the_application_on_hotspot(jdk):
    (check,) = run(["Modules/instrumented"], "--vm", jdk).values()
    assert check["verdict"] == "pass"


def test_any_frame_that_may_be_left_may_also_be_declined():
    strict = [
        name
        for name, function, expectation in expectations()
        if function.startswith(("PopFrame", "ForceEarlyReturn"))
        and {"NONE", "TYPE_MISMATCH"} & set(expectation.permitted)
        and "OPAQUE_FRAME" not in expectation.permitted
    ]
    assert strict == []


@pytest.mark.usefixtures("folder")
def test_a_vm_may_decline_to_leave_every_frame():
    checks = run(FRAME_CASES[:3], *choices("all-frames-opaque=yes"))
    assert accused(checks) == set()
    assert checks["PopFrame/platform/own-event/receiver/effect"]["observed"] == "OPAQUE_FRAME: 1007"


@pytest.mark.usefixtures("folder")
def test_declining_all_virtual_threads_and_no_others_breaks_one_check_for_each_function():
    never = choices("virtual-pop-frame=never", "virtual-early-return=never", "virtual-stop=never")
    assert accused(run(FRAME_CASES, *never)) == {
        f"ChangesAtEvents/virtual/any-event/{function}"
        for function in ("PopFrame", "ForceEarlyReturnInt", "StopThread")
    }


def test_each_error_is_either_required_or_optional():
    listed = {error for function in spec.FUNCTIONS.values() for error in function.errors}
    assert listed - spec.OPTIONAL_ERRORS == REQUIRED_ERRORS


def test_a_check_for_a_required_error_is_never_only_recommended():
    # A convention may expect one: it is the situation that the specification leaves open.
    too_low = [
        name
        for name, _, expectation in expectations()
        if expectation.grade == "recommended" and REQUIRED_ERRORS.issuperset(expectation.permitted)
    ]
    assert too_low == []


def test_a_rule_is_required_only_if_one_of_its_checks_is():
    # A check that expects only optional errors is recommended, whatever its rule says.
    rules = {each.rule.id for _, _, each in expectations() if each.rule.grade == "required"}
    binding = {each.rule.id for _, _, each in expectations() if each.grade == "required"}
    assert rules - binding == set()


@pytest.mark.usefixtures("folder")
def test_a_vm_that_accepts_a_new_method_violates_nothing(jdk):
    lenient = "--vm-arg=-XX:+AllowRedefinitionToAddDeleteMethods"
    start = "RedefinitionErrors/RedefineClasses/private-method-added"
    checks = run([start], "--vm", jdk, lenient)
    assert {name: check["verdict"] for name, check in checks.items()} == {
        f"{start}/call": "advisory",
        f"{start}/label": "unsupported",
    }


def test_every_rule_links_to_an_anchor_of_the_published_page():
    errors = {f"JVMTI_ERROR_{error}" for error in REQUIRED_ERRORS | spec.OPTIONAL_ERRORS}
    anchors = spec.FUNCTIONS_AND_EVENTS | errors | SECTION_ANCHORS
    pages = {spec.URL.replace("/25/", f"/{version}/") for version in (21, 25, 26, 28)}
    links = {rule.id: rule.link.partition("#") for rule in catalog().rules.values()}
    assert [name for name, (page, _, at) in links.items() if page not in pages or at not in anchors] == []
