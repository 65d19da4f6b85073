#include "threads/fault_points.h"

static void suspension_changed(Thread *thread UNUSED) {
}

static bool mounts_while_suspended(const Thread *thread UNUSED) {
    return false;
}

static void monitor_freed(const Object *object UNUSED) {
}

static bool loses_event(const Thread *thread UNUSED, int event UNUSED) {
    return false;
}

static void describes_exit(const Thread *thread UNUSED, bool *by_exception UNUSED,
                           Value *result UNUSED) {
}

static bool skips_verification(const Class *class UNUSED) {
    return false;
}

static void class_file_rebuilt(const Class *class UNUSED, Bytes *bytes UNUSED) {
}

static bool skips_guard(const char *function UNUSED, int error UNUSED) {
    return false;
}

static void reads_string(Object *string UNUSED) {
}

static bool stores_before_event(const Field *field UNUSED) {
    return false;
}

static void locates_field_use(const Frame *frame UNUSED, const Field *field UNUSED,
                              int64_t *location UNUSED) {
}

FaultPoints fault_points = {
    suspension_changed, mounts_while_suspended, monitor_freed,      loses_event,
    describes_exit,     skips_verification,     class_file_rebuilt, skips_guard,
    reads_string,       stores_before_event,    locates_field_use};
