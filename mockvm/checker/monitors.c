// Raw monitors that are still held when the VM ends.
#include "checker/findings.h"
#include "checker/parts.h"
#include "jvmti/functions.h"

typedef struct {
    uint64_t entries;
    Site first_entry;
} Holding;

typedef struct {
    Symbol name;
    Holding holding;
} Watched;

static Bodies below;
// Of Watched. A destroyed one stays, as its id is never used again and a waiter may come back.
static Vector monitors;
static Map monitors_by_id;

static jvmtiError create(Env *env, const char *name, jrawMonitorID *id) {
    TRY(below.CreateRawMonitor(env, name, id));
    Watched *monitor = must_copy(&(Watched){.name = symbol(name)}, sizeof(Watched));
    vector_push(&monitors, monitor);
    map_put(&monitors_by_id, *id, monitor);
    return JVMTI_ERROR_NONE;
}

static Holding *holding_of(jrawMonitorID id) {
    return &((Watched *)map_get(&monitors_by_id, id))->holding;
}

static jvmtiError destroy(Env *env, jrawMonitorID id) {
    TRY(below.DestroyRawMonitor(env, id));
    holding_of(id)->entries = 0;
    return JVMTI_ERROR_NONE;
}

static jvmtiError enter(Env *env, jrawMonitorID id) {
    TRY(below.RawMonitorEnter(env, id));
    Holding *holding = holding_of(id);
    if (holding->entries++ == 0) holding->first_entry = site_here();
    return JVMTI_ERROR_NONE;
}

static jvmtiError leave(Env *env, jrawMonitorID id) {
    TRY(below.RawMonitorExit(env, id));
    holding_of(id)->entries--;
    return JVMTI_ERROR_NONE;
}

// A waiter holds nothing. A caller that is refused has not blocked, so nothing has changed.
static jvmtiError await(Env *env, jrawMonitorID id, jlong millis) {
    if (!id || !map_get(&monitors_by_id, id)) return below.RawMonitorWait(env, id, millis);
    Holding before = *holding_of(id);
    holding_of(id)->entries = 0;
    jvmtiError error = below.RawMonitorWait(env, id, millis);
    if (error != JVMTI_ERROR_INVALID_MONITOR) *holding_of(id) = before;
    return error;
}

void watch_monitors(void) {
    below = jvmti_bodies;
    jvmti_bodies.CreateRawMonitor = create;
    jvmti_bodies.DestroyRawMonitor = destroy;
    jvmti_bodies.RawMonitorEnter = enter;
    jvmti_bodies.RawMonitorExit = leave;
    jvmti_bodies.RawMonitorWait = await;
}

void report_held_monitors(void) {
    FOR_EACH(Watched, monitor, &monitors) {
        if (monitor->holding.entries)
            finding_at(&monitor->holding.first_entry, MONITOR_HELD,
                       "the raw monitor \"%s\" is still held at exit", monitor->name);
    }
}
