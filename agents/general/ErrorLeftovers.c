// Each function that allocates its result is made to fail in a way that it must detect.
#include "support/gate.h"
#include "support/leftovers.h"

// Room for any result, which a call that fails leaves undefined.
static jint count;
static void *result;
#define RESULT ((void *)&result)

// A VM need not detect every bad argument, and then has allocated its result after all.
static jvmtiError tidied(jvmtiError error) {
    if (error == JVMTI_ERROR_NONE) deallocate(result);
    result = NULL;
    return error;
}

#define FAIL(function, ...) CHECK_LEFTOVERS(#function, tidied(JVMTI(function, __VA_ARGS__)))
#define FAIL_WITH(capability, function, ...) \
    if (HOLDS(#function, .capability = 1)) FAIL(function, __VA_ARGS__)

NATIVE(void, ErrorLeftovers_checkClasses, jclass unlinked, jclass array) {
    jmethodID native = find_method(klass, "checkClasses");
    jint status = 0, bytes = 0;
    if (!native || !REQUIRE(JVMTI(GetClassStatus, unlinked, &status))) return;
    if (!(status & JVMTI_CLASS_STATUS_PREPARED)) {
        FAIL(GetClassMethods, unlinked, &count, RESULT);
        FAIL(GetClassFields, unlinked, &count, RESULT);
        FAIL(GetImplementedInterfaces, unlinked, &count, RESULT);
    }
    FAIL_WITH(can_get_source_file_name, GetSourceFileName, array, RESULT);
    FAIL_WITH(can_get_source_debug_extension, GetSourceDebugExtension, klass, RESULT);
    FAIL_WITH(can_get_constant_pool, GetConstantPool, array, &count, &bytes, RESULT);
    FAIL_WITH(can_get_line_numbers, GetLineNumberTable, native, &count, RESULT);
    FAIL_WITH(can_access_local_variables, GetLocalVariableTable, native, &count, RESULT);
    FAIL_WITH(can_get_bytecodes, GetBytecodes, native, &count, RESULT);
    if (status & JVMTI_CLASS_STATUS_PREPARED)
        unsupported("", "needs a class that is not yet linked");
}

NATIVE(void, ErrorLeftovers_checkGeneral) {
    const jlong tags[] = {1, 0};
    FAIL(GetSystemProperty, "no.such.property", RESULT);
    FAIL(GetErrorName, (jvmtiError)(JVMTI_ERROR_MAX + 1), RESULT);
    FAIL(GetAllStackTraces, -1, RESULT, &count);
    if (REQUIRE(JVMTI(SetTag, klass, tags[0])))
        FAIL(GetObjectsWithTags, COUNT_OF(tags), tags, &count, RESULT, NULL);
}

NATIVE(void, ErrorLeftovers_checkThread, jthread ended) {
    FAIL(GetThreadListStackTraces, 1, &ended, -1, RESULT);
    FAIL_WITH(can_get_owned_monitor_info, GetOwnedMonitorInfo, ended, &count, RESULT);
    FAIL_WITH(can_get_owned_monitor_stack_depth_info, GetOwnedMonitorStackDepthInfo, ended, &count,
              RESULT);
    FAIL_WITH(can_get_current_contended_monitor, GetCurrentContendedMonitor, ended, RESULT);
}

ON_LOAD {
    NEED(.can_tag_objects = 1);
    WANT(.can_get_source_file_name = 1, .can_get_source_debug_extension = 1,
         .can_get_constant_pool = 1, .can_get_line_numbers = 1, .can_access_local_variables = 1,
         .can_get_bytecodes = 1, .can_get_owned_monitor_info = 1,
         .can_get_owned_monitor_stack_depth_info = 1, .can_get_current_contended_monitor = 1);
}
