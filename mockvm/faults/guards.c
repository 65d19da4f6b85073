// Faults in the routine guards of a function.
#include "faults/fault.h"

static bool is_among(const char *function, const char *const *names) {
    while (*names && strcmp(*names, function) != 0)
        names++;
    return *names;
}

static bool forgets_attachment(const char *function, int error) {
    static const char *const need_the_thread[] = {"GetExtensionEvents",
                                                  "GetExtensionFunctions",
                                                  "GetJNIFunctionTable",
                                                  "GetPotentialCapabilities",
                                                  "RelinquishCapabilities",
                                                  "SetEventCallbacks",
                                                  NULL};
    if (error != JVMTI_ERROR_UNATTACHED_THREAD)
        return POINTS_BELOW(attachment_unchecked).skips_guard(function, error);
    if (is_among(function, need_the_thread)) fault_crash("the calling thread is not attached");
    return is_among(function, (const char *[]){"GenerateEvents", "GetSystemProperties",
                                               "GetSystemProperty", NULL});
}

INSTALL(attachment_unchecked) {
    fault_points.skips_guard = forgets_attachment;
}

static bool forgets_null(const char *function, int error) {
    if (error == JVMTI_ERROR_NULL_POINTER &&
        is_among(function, (const char *[]){"AddCapabilities", "GetClassFields", NULL}))
        fault_crash("a NULL argument is dereferenced");
    return POINTS_BELOW(null_pointer_unchecked).skips_guard(function, error);
}

INSTALL(null_pointer_unchecked) {
    fault_points.skips_guard = forgets_null;
}
