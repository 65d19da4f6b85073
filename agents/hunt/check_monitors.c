// Oracles of monitors. A suspended thread may still be given a monitor that it waits for, or give
// one up to wait, so its list counts only if it is the same before and after the other view.
#include "hunt/helpers.h"

static int count_of(Round *r, jobject object, const jobject *objects, jint count) {
    int found = 0;
    for (int i = 0; i < count; i++)
        found += JNI(IsSameObject, object, objects[i]);
    return found;
}

// How often the thread's list has the object. With NULL, the length of the list. -1 on an error.
static int times_owned(Round *r, jobject object) {
    jobject *owned = NULL;
    jint count = 0;
    if (JVMTI(GetOwnedMonitorInfo, r->thread, &count, &owned)) return -1;
    int found = object ? count_of(r, object, owned, count) : count;
    FREE(owned);
    return found;
}

// A synchronized method of the work class that has called the next one has locked its receiver.
static bool must_own_work(Round *r) {
    enum { ACC_SYNCHRONIZED = 0x20 };
    jint size = read_stack(r), modifiers = 0;
    bool callee_is_work = false;
    for (int depth = 0; depth < size; depth++) {
        r->frame = r->frames[depth];
        bool is_work = is_in_work(r);
        if (is_work && callee_is_work && !JVMTI(GetMethodModifiers, r->frame.method, &modifiers) &&
            (modifiers & ACC_SYNCHRONIZED))
            return true;
        callee_is_work = is_work;
    }
    return false;
}

void check_owned(Round *r) {
    jvmtiMonitorStackDepthInfo *depths = NULL;
    jint before = times_owned(r, NULL), count = 0, distinct = 0;
    if (before < 0 || JVMTI(GetOwnedMonitorStackDepthInfo, r->thread, &count, &depths)) return;
    bool owns_work = false, are_listed = true;
    for (int i = 0; i < count; i++) {
        int first = 0;
        while (!JNI(IsSameObject, depths[first].monitor, depths[i].monitor))
            first++;
        distinct += first == i;
        owns_work |= depths[i].monitor && JNI(IsInstanceOf, depths[i].monitor, work_class);
        are_listed &= depths[i].monitor && times_owned(r, depths[i].monitor) == 1;
    }
    FREE(depths);
    EXPECT(owns_work || !must_own_work(r), "owned-monitors-listed",
           "the monitor of a synchronized method is missing");
    EXPECT((distinct == before && are_listed) || times_owned(r, NULL) != before,
           "owned-monitors-listed", "the two lists of owned monitors differ");
}

// The monitor's view of the picked lock, if the platform thread says that it owns it.
void check_owner(Round *r) {
    jvmtiMonitorUsage usage;
    if (times_owned(r, r->object) != 1 || JVMTI(GetObjectMonitorUsage, r->object, &usage)) return;
    FREE(usage.waiters), FREE(usage.notify_waiters);
    EXPECT((JNI(IsSameObject, usage.owner, r->thread) && usage.entry_count == 1) ||
               times_owned(r, r->object) != 1,
           "monitor-usage-owner", "the monitor does not name the thread that owns it");
}

// For a resting thread. `lock` is the field of the monitor that it waits at or on, or "".
void check_contended(Round *r, const char *lock) {
    jobject monitor = NULL;
    jint before = r->state;
    if (JVMTI(GetCurrentContendedMonitor, r->thread, &monitor) || !read_state(r)) return;
    if (r->state != before || (before & STATE(RUNNABLE))) return;
    bool is_its_lock = *lock && pick_lock(r, lock) && JNI(IsSameObject, monitor, r->object);
    EXPECT(is_its_lock || (!monitor && !(before & STATE(BLOCKED_ON_MONITOR_ENTER))),
           "contended-monitor-reported", "the contended monitor is the wrong one");
    EXPECT(!monitor || !(before & STATE(IN_OBJECT_WAIT)), "contended-monitor-in-wait-null",
           "a thread that nothing has woken contends for its monitor");
}

// For a platform thread that rests at or on the picked lock.
void check_waiter(Round *r) {
    jvmtiMonitorUsage usage;
    jint before = r->state;
    if (JVMTI(GetObjectMonitorUsage, r->object, &usage)) return;
    int entering = count_of(r, r->thread, usage.waiters, usage.waiter_count);
    int waiting = count_of(r, r->thread, usage.notify_waiters, usage.notify_waiter_count);
    FREE(usage.waiters), FREE(usage.notify_waiters);
    // A thread shows its state a moment before it has joined the monitor's list.
    if (!read_state(r) || r->state != before || !(entering || waiting)) return;
    EXPECT(entering == !(before & STATE(WAITING)), "monitor-usage-waiters",
           "a thread is in the wrong list of waiters");
    EXPECT(entering + waiting == 1, "monitor-usage-notify-waiters", "a waiter is listed twice");
}

// For the caller, and an object that only it knows.
void check_jni_monitor(Round *r) {
    if (JNI(MonitorEnter, r->object) != JNI_OK) return;
    int times = times_owned(r, r->object);
    JNI(MonitorExit, r->object);
    EXPECT(times == 1 || times < 0, "owned-monitors-listed", "a monitor of JNI is missing");
    EXPECT(times_owned(r, r->object) <= 0, "owned-monitors-listed", "a released monitor is listed");
}
