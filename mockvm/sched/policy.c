// The random policy gives each slice to any runnable task. PCT (probabilistic concurrency testing)
// runs the task of highest priority, and now and then drops it below all others: that finds races
// in which one thread must get far ahead of another.
#include "sched/internal.h"
#include "util/vector.h"

enum {
    SHORTEST_SLICE_LOG = 2,
    LONGEST_SLICE_LOG = 14,
    RAREST_CHANGE_LOG = 10,
    // Java code spins on volatiles, so no priority may last for ever.
    STARVATION_STEPS = 100000,
};

static Policy policy;
static Vector runnable;
static int64_t lowest_priority;
// The length of a run is not known, so the seed picks how often priorities change.
static uint32_t slices_per_change;

void policy_start(Policy chosen) {
    policy = chosen;
    if (policy == POLICY_PCT) slices_per_change = 4U << sched_random(RAREST_CHANGE_LOG - 1);
}

void policy_stop(void) {
    vector_clear(&runnable);
}

void policy_greet(Task *task) {
    if (policy != POLICY_PCT) return;
    // Demoted tasks are below zero. A new one must be able to rank below them too.
    task->priority = sched_random(2) ? 1 + sched_random(INT32_MAX) : --lowest_priority;
}

void policy_add(Task *task) {
    vector_push(&runnable, task);
}

static uint32_t index_of_highest_priority(void) {
    Task **tasks = (Task **)runnable.items;
    uint32_t best = 0;
    for (uint32_t i = 1; i < runnable.count; i++) {
        if (tasks[i]->priority > tasks[best]->priority) best = i;
    }
    return best;
}

Task *policy_take(void) {
    if (!runnable.count) return NULL;
    uint32_t index =
        policy == POLICY_PCT ? index_of_highest_priority() : sched_random(runnable.count);
    Task *task = runnable.items[index];
    runnable.items[index] = runnable.items[--runnable.count];
    return task;
}

// Every order of magnitude is as likely: short slices split operations, long ones let a task lead.
int32_t policy_slice(void) {
    uint32_t least = 1U << SHORTEST_SLICE_LOG;
    least <<= sched_random(LONGEST_SLICE_LOG - SHORTEST_SLICE_LOG + 1);
    return (int32_t)(least + sched_random(least));
}

void policy_charge(Task *task, int64_t steps) {
    if (policy != POLICY_PCT || !runnable.count) return;
    task->steps_at_priority += steps;
    if (task->steps_at_priority > STARVATION_STEPS || sched_random(slices_per_change) == 0) {
        policy_demote(task);
    }
}

void policy_demote(Task *task) {
    task->priority = --lowest_priority;
    task->steps_at_priority = 0;
}
