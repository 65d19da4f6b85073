#include "monitors.h"

#include <stdio.h>

#include "findings.h"
#include "jvmti_functions.h"
#include "ledger.h"

enum { MOST_LATER = 32, LONGEST_CYCLE = 4, NAME_SIZE = 64 };

// That a thread has entered `later` while it held the monitor that has this record. A cycle of
// orders can deadlock, unless one further monitor was held at every step of it: `guards` has a bit
// for each monitor that was held every time.
typedef struct {
    RawMonitor *_Atomic later;
    _Atomic uint64_t later_serial, guards;
    Spot *_Atomic spot;
} Order;

// A record serves again when the VM gives out the same id again. Only the owner writes it.
struct RawMonitor {
    Registered registered;
    _Atomic uint64_t serial; // 0 once it is destroyed
    char name[NAME_SIZE];
    Caller *_Atomic owner;
    _Atomic uint32_t entries;
    Spot *entered_at, *destroyed_at;
    Order *_Atomic orders; // MOST_LATER of them, or NULL
};

static Registry monitors;

static uint64_t guard_bit(const RawMonitor *monitor) {
    return UINT64_C(1) << monitor->serial % 64;
}

static bool is_current(const Order *order) {
    const RawMonitor *later = order->later;
    return later && later->serial == order->later_serial;
}

// The last order of an unguarded chain from one monitor to the other, or NULL.
static const Order *find_chain(const RawMonitor *from, const RawMonitor *to, uint64_t guards,
                               int length) {
    const Order *orders = from->orders;
    for (int i = 0; orders && i < MOST_LATER; i++) {
        if (!is_current(&orders[i])) continue;
        const RawMonitor *later = orders[i].later;
        uint64_t shared = guards & orders[i].guards;
        const Order *last = later == to  ? (shared ? NULL : &orders[i])
                            : length > 1 ? find_chain(later, to, shared, length - 1)
                                         : NULL;
        if (last) return last;
    }
    return NULL;
}

static Order *order_between(RawMonitor *earlier, RawMonitor *later) {
    if (!earlier->orders) earlier->orders = new_record(MOST_LATER * sizeof(Order));
    Order *vacant = NULL;
    for (Order *order = earlier->orders; order < earlier->orders + MOST_LATER; order++) {
        if (is_current(order) && order->later == later) return order;
        if (!vacant && !is_current(order)) vacant = order;
    }
    if (!vacant) return NULL;
    vacant->later = NULL;
    vacant->spot = NULL;
    vacant->guards = UINT64_MAX;
    vacant->later_serial = later->serial;
    vacant->later = later;
    return vacant;
}

// Before the thread may block, so that a deadlock is reported before it happens.
static void check_order(AgentCall *call, RawMonitor *later) {
    const Caller *caller = call->caller;
    uint64_t held = 0;
    for (uint32_t i = 0; i < caller->held_count; i++)
        if (caller->held[i] != later && caller->held[i]->owner == caller)
            held |= guard_bit(caller->held[i]);
    for (uint32_t i = 0; i < caller->held_count; i++) {
        RawMonitor *earlier = caller->held[i];
        Order *order =
            earlier != later && earlier->owner == caller ? order_between(earlier, later) : NULL;
        uint64_t guards = order ? order->guards & held & ~guard_bit(earlier) : 0;
        if (!order || guards == order->guards) continue;
        order->spot = spot_of(call);
        order->guards = guards;
        const Order *reverse = find_chain(later, earlier, guards, LONGEST_CYCLE - 1);
        if (reverse)
            related_finding(
                call, MONITOR_ORDER, reverse->spot, "the other way round",
                "\"%s\" is entered while \"%s\" is held, and elsewhere it is held first",
                later->name, earlier->name);
    }
}

static RawMonitor *check_monitor(AgentCall *call, jrawMonitorID id) {
    RawMonitor *monitor = registry_find(&monitors, id);
    if (monitor && monitor->serial) return monitor;
    if (monitor)
        related_finding(call, STALE_MONITOR, monitor->destroyed_at, "destroyed",
                        "the raw monitor \"%s\" has been destroyed", monitor->name);
    else if (id)
        finding(call, STALE_MONITOR, "this is no raw monitor");
    return NULL;
}

static void let_go(Caller *caller, RawMonitor *monitor) {
    monitor->owner = NULL;
    monitor->entries = 0;
    for (uint32_t i = 0; i < caller->held_count; i++)
        if (caller->held[i] == monitor) caller->held[i] = caller->held[--caller->held_count];
}

static void hold(Caller *caller, RawMonitor *monitor, uint32_t entries, Spot *entered_at) {
    let_go(caller, monitor);
    monitor->entered_at = entered_at;
    monitor->entries = entries;
    monitor->owner = caller;
    if (caller->held_count < MOST_HELD) caller->held[caller->held_count++] = monitor;
}

SPECIAL(CreateRawMonitor, const char *name, jrawMonitorID *id) {
    static _Atomic uint64_t created;
    REAL_OR_RETURN(CreateRawMonitor, name, id);
    RawMonitor *known = registry_find(&monitors, *id),
               *monitor = known ? known : new_record(sizeof *monitor);
    (void)snprintf(monitor->name, sizeof monitor->name, "%s", name ? name : "");
    for (int i = 0; monitor->orders && i < MOST_LATER; i++)
        monitor->orders[i].later = NULL;
    monitor->serial = ++created;
    if (!known) registry_add(&monitors, &monitor->registered, *id);
    ledger_add(&monitor_ledger, call, *id, (Debt){.asset = A_RAW_MONITOR});
    return JVMTI_ERROR_NONE;
}

// The record ends first: once the VM has freed the monitor, another thread may get the same id.
SPECIAL(DestroyRawMonitor, jrawMonitorID id) {
    RawMonitor *monitor = check_monitor(call, id);
    if (!monitor || (monitor->entries && monitor->owner != call->caller))
        return REAL(DestroyRawMonitor, id);
    uint64_t serial = atomic_exchange(&monitor->serial, 0);
    monitor->destroyed_at = spot_of(call);
    let_go(call->caller, monitor);
    ledger_settle(&monitor_ledger, call, id);
    jvmtiError error = REAL(DestroyRawMonitor, id);
    if (error != JVMTI_ERROR_NONE) monitor->serial = serial;
    return error;
}

SPECIAL(RawMonitorEnter, jrawMonitorID id) {
    RawMonitor *monitor = check_monitor(call, id);
    bool is_held = monitor && monitor->owner == call->caller;
    if (monitor && !is_held) check_order(call, monitor);
    REAL_OR_RETURN(RawMonitorEnter, id);
    if (is_held)
        monitor->entries++;
    else if (monitor)
        hold(call->caller, monitor, 1, spot_of(call));
    return JVMTI_ERROR_NONE;
}

// The record changes first here too, since the next owner may write it as soon as the VM lets go.
SPECIAL(RawMonitorExit, jrawMonitorID id) {
    RawMonitor *monitor = check_monitor(call, id);
    bool is_held = monitor && monitor->owner == call->caller;
    if (is_held && --monitor->entries == 0) let_go(call->caller, monitor);
    REAL_OR_RETURN(RawMonitorExit, id);
    // The VM may count a virtual thread as the owner, whichever thread of the system carries it.
    if (!monitor || is_held || !monitor->entries) return JVMTI_ERROR_NONE;
    if (--monitor->entries == 0) monitor->owner = NULL;
    return JVMTI_ERROR_NONE;
}

// A waiter holds nothing, and enters the monitor anew when it wakes.
SPECIAL(RawMonitorWait, jrawMonitorID id, jlong millis) {
    RawMonitor *monitor = check_monitor(call, id);
    call->caller->occasion++;
    if (!monitor || monitor->owner != call->caller) return REAL(RawMonitorWait, id, millis);
    uint32_t entries = monitor->entries;
    Spot *entered_at = monitor->entered_at;
    check_order(call, monitor);
    let_go(call->caller, monitor);
    jvmtiError error = REAL(RawMonitorWait, id, millis);
    if (error != JVMTI_ERROR_INVALID_MONITOR) hold(call->caller, monitor, entries, entered_at);
    return error;
}

SPECIAL(RawMonitorNotify, jrawMonitorID id) {
    check_monitor(call, id);
    return REAL(RawMonitorNotify, id);
}

SPECIAL(RawMonitorNotifyAll, jrawMonitorID id) {
    check_monitor(call, id);
    return REAL(RawMonitorNotifyAll, id);
}

void enter_monitor_specials(void) {
    ENTER_SPECIAL(CreateRawMonitor);
    ENTER_SPECIAL(DestroyRawMonitor);
    ENTER_SPECIAL(RawMonitorEnter);
    ENTER_SPECIAL(RawMonitorExit);
    ENTER_SPECIAL(RawMonitorWait);
    ENTER_SPECIAL(RawMonitorNotify);
    ENTER_SPECIAL(RawMonitorNotifyAll);
}

void abandon_monitors(Caller *caller) {
    for (; caller->held_count; caller->held_count--) {
        Caller *owner = caller;
        atomic_compare_exchange_strong(&caller->held[caller->held_count - 1]->owner, &owner, NULL);
    }
}

// A daemon thread that is still at work may hold one for a moment, and that is no mistake.
void report_held_monitors(void) {
    FOR_EACH_REGISTERED(RawMonitor, monitor, &monitors) {
        const Caller *owner = monitor->owner;
        bool is_at_work =
            owner && owner->is_in_native_code && !validator_host.reports_all_leftovers;
        if (monitor->serial && monitor->entries && !is_at_work)
            finding_at(monitor->entered_at, MONITOR_HELD,
                       "the raw monitor \"%s\" is still held at exit", monitor->name);
    }
}
