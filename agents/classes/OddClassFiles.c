#include "classes/class_set.h"

NATIVE(jboolean, OddClassFiles_setBreakpoints, jclass type) {
    jint count = 0;
    jmethodID *methods = NULL;
    if (!HOLDS("", .can_generate_breakpoint_events = 1)) return false;
    bool are_set = REQUIRE(JVMTI(GetClassMethods, type, &count, &methods));
    for (jint i = 0; are_set && i < count; i++)
        are_set = REQUIRE(JVMTI(SetBreakpoint, methods[i], 0));
    deallocate((void *)methods);
    return are_set;
}

ON_LOAD {
    use_class_sets();
    WANT(.can_generate_breakpoint_events = 1);
}
