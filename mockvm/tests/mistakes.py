"""The mistakes of agents/*_mistakes.c, and the finding that each must give."""

from typing import NamedTuple


class Mistake(NamedTuple):
    agent: str
    kind: str
    function: str
    place: str


# For each agent and kind: the mistake, the function that it is found in, and the agent's function that
# makes the call if that is another.
_TABLE = {
    "memory": {
        "memory-leak": [
            "leak_signature GetClassSignature",
            "leak_inner_block GetExtensionEvents",
            "leak_characters GetStringUTFChars",
            "leak_committed_elements GetIntArrayElements",
        ],
        "double-deallocate": ["deallocate_twice Deallocate"],
        "foreign-deallocate": [
            "deallocate_malloced Deallocate",
            "release_other_elements ReleaseByteArrayElements",
            "hook_without_allocate the_result_of_ClassFileLoadHook on_class_file",
        ],
        "wrong-deallocator": ["free_signature free", "deallocate_characters Deallocate"],
        "buffer-overrun": ["overrun_signature Deallocate", "overrun_elements ReleaseLongArrayElements"],
        "use-after-deallocate": [
            "write_after_deallocate Deallocate",
            "pass_deallocated_text NewStringUTF",
            "read_deallocated_list GetObjectHashCode",
        ],
        "read-only-written": ["hook_in_place the_result_of_ClassFileLoadHook on_class_file"],
    },
    "reference": {
        "stale-local": [
            "keep_local GetStringLength",
            "keep_argument_of_event GetClassStatus use_earlier_class",
            "use_deleted_local GetObjectHashCode",
            "return_popped_local the_result_of_a_native_method Java_Mistakes_commit",
            "use_deleted_argument GetObjectClass Java_Mistakes_weigh",
            "pass_stale_argument CallStaticIntMethod",
        ],
        "foreign-local": ["share_local GetSuperclass use_kept"],
        "stale-global": ["use_deleted_global GetObjectHashCode"],
        "invalid-reference": ["pass_pointer_as_object GetObjectClass"],
        "wrong-delete": ["delete_local_as_global DeleteGlobalRef"],
        "weak-reference": ["tag_through_weak SetTag", "use_cleared_weak GetObjectClass"],
        "wrong-type": [
            "pass_string_as_class GetSuperclass",
            "pass_class_as_thread GetThreadState",
            "read_bytes_as_ints GetIntArrayRegion",
            "throw_a_string ThrowNew",
        ],
        "global-leak": ["leak_global NewGlobalRef", "leak_weak NewWeakGlobalRef"],
        "local-pileup": ["pile_up_threads GetAllThreads poll_threads", "pile_up_strings NewStringUTF"],
        "stale-id": ["call_unloaded_method GetMethodModifiers"],
        "wrong-id": [
            "call_static_as_instance CallIntMethod",
            "call_for_other_result CallStaticLongMethodA",
            "read_field_of_other_class GetIntField",
            "read_field_as_other_type GetShortField",
        ],
    },
    "call": {
        "wrong-phase": ["set_property_late SetSystemProperty"],
        "missing-capability": ["ask_unable GetOwnedMonitorInfo", "listen_unable SetEventNotificationMode"],
        "forbidden-in-callback": [
            "call_in_collection GetVersionNumber ask_in_collection",
            "jni_in_walk GetVersion ask_in_walk",
        ],
        "call-in-critical": ["call_in_critical GetArrayLength"],
        "exception-pending": ["ignore_exception GetSuperclass"],
        "exception-unchecked": ["skip_exception_check GetSuperclass"],
        "foreign-env": ["share_jni GetVersion use_kept_jni"],
        "disposed-env": ["use_disposed GetPhase"],
        "unattached-thread": ["call_unattached GetAllThreads count_threads"],
        "bad-utf8": ["pass_standard_utf8 NewStringUTF", "pass_latin1 GetSystemProperty"],
        "bad-argument": [
            "pass_negative_depth GetFrameLocation",
            "pass_null_object GetObjectClass",
            "find_by_descriptor FindClass",
        ],
        "critical-open": ["leave_critical_open GetPrimitiveArrayCritical"],
        "unbalanced-frame": ["leave_frame_open PushLocalFrame", "pop_frame_unpushed PopLocalFrame"],
        "thread-attached": ["end_attached AttachCurrentThread attach_and_end"],
        "signal-handler": ["take_signal sigaction"],
        "rounding-mode": ["change_rounding the_return_to_the_VM Java_Mistakes_commit"],
    },
    "monitor": {
        "monitor-held": ["keep_monitor RawMonitorEnter enter_for_good"],
        "monitor-not-owned": ["notify_unowned RawMonitorNotify"],
        "monitor-order": [
            "enter_in_both_orders RawMonitorEnter enter_both",
            "enter_in_a_ring RawMonitorEnter enter_both",
            "wait_on_outer RawMonitorWait",
        ],
        "stale-monitor": ["use_destroyed DestroyRawMonitor"],
        "monitor-leak": ["leak_monitors CreateRawMonitor create"],
    },
}

AGENTS = [f"{agent}_mistakes" for agent in _TABLE]
MISTAKES = {
    name: Mistake(f"{agent}_mistakes", kind, function.replace("_", " "), (*place, name)[0])
    for agent, kinds in _TABLE.items()
    for kind, rows in kinds.items()
    for name, function, *place in map(str.split, rows)
}
