// Thread dumps, and the report of a deadlock.
#include <inttypes.h>
#include <stdio.h>

#include "runtime/library.h"
#include "runtime/members.h"
#include "threads/life.h"
#include "threads/monitor.h"
#include "util/report.h"

#define DEADLOCK_STATUS 3
#define MAX_PRINTED_THREADS 200
#define MAX_PRINTED_FRAMES 12

static void print_title(const Thread *thread) {
    char *name = thread_name(thread);
    fprintf(stderr, "%s#%" PRId64 " \"%s\"", thread->is_virtual ? "virtual " : "",
            thread_id(thread), name);
    free(name);
}

static void print_holder(const Thread *holder) {
    if (!holder) return;
    fputs(" held by ", stderr);
    print_title(holder);
}

static void print_monitor(const char *verb, const Object *object) {
    fprintf(stderr, "%s a %s", verb, class_java_name(object->class));
    if (object->monitor) print_holder(object->monitor->owner);
}

static Object *reference_field(Object *object, const char *name, const char *descriptor) {
    const Field *field =
        object ? find_field(object->class, symbol(name), symbol(descriptor)) : NULL;
    return field ? field_value(field, object)->ref : NULL;
}

// A lock of the class library names its holder in the queue on which threads park.
static void print_parking(const Thread *thread) {
    fputs(thread->is_carrier ? "is idle" : "is parked", stderr);
    Object *blocker = reference_field(thread->object, "parkBlocker", OBJECT_TYPE);
    if (!blocker) return;
    fprintf(stderr, " on a %s", class_java_name(blocker->class));
    Object *holder = reference_field(blocker, "holder", "Ljava/lang/Thread;");
    if (holder) print_holder(thread_of(holder));
}

// The owner may have ended, so it is only compared.
static void print_owner_among(const List *list, const void *owner) {
    FOR_EACH_THREAD(thread, list) {
        if (thread == owner || thread->task == owner) print_holder(thread);
    }
}

static void print_obstacle(const Obstacle *obstacle) {
    fprintf(stderr, "%s %s", obstacle->verb, obstacle->name);
    if (!obstacle->owner) return;
    print_owner_among(&platform_threads, obstacle->owner);
    print_owner_among(&virtual_threads, obstacle->owner);
}

static void print_activity(const Thread *thread) {
    const Wait *wait = &thread->wait;
    switch (wait->activity) {
    case ACTIVITY_SLEEPING: fputs("sleeps", stderr); break;
    case ACTIVITY_PARKED: print_parking(thread); break;
    case ACTIVITY_WAITING: print_monitor("waits on", wait->object); break;
    case ACTIVITY_REENTERING:
    case ACTIVITY_ENTERING: print_monitor("is blocked at", wait->object); break;
    case ACTIVITY_JOINING:
    case ACTIVITY_CARRYING:
        fputs(thread->passenger ? "carries " : "joins ", stderr);
        print_title(thread->passenger ? thread->passenger : thread_of(wait->object));
        break;
    default:
        fputs(thread_task(thread) ? "is in native code or in the VM" : "needs a carrier", stderr);
    }
}

static void print_frame(const Frame *frame) {
    const Method *method = frame->method;
    int line = method->code ? code_line_at(method->code, frame->pc) : -1;
    fprintf(stderr, "      at %s.%s", class_java_name(method->class), method->name);
    if (line >= 0) fprintf(stderr, ":%d", line);
    fputc('\n', stderr);
}

static void print_list(const List *list) {
    int printed = 0;
    FOR_EACH_THREAD(thread, list) {
        if (printed++ == MAX_PRINTED_THREADS) {
            fprintf(stderr, "  and %zu more\n", list_length(list) - MAX_PRINTED_THREADS);
            return;
        }
        fputs("  ", stderr);
        print_title(thread);
        fputs(thread->suspended ? " (suspended) " : " ", stderr);
        if (thread->obstacle)
            print_obstacle(thread->obstacle);
        else
            print_activity(thread);
        fputc('\n', stderr);
        const Frame *frame = thread->is_carrier ? NULL : thread->context.top;
        for (int i = 0; frame && i < MAX_PRINTED_FRAMES; i++, frame = frame->caller)
            print_frame(frame);
    }
}

void print_threads(void) {
    print_list(&platform_threads);
    print_list(&virtual_threads);
}

void report_deadlock(void) {
    report("deadlock: no thread can ever run again");
    print_threads();
    exit_at_once(DEADLOCK_STATUS);
}
