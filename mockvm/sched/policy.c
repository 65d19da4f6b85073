// The random policy gives each slice to any runnable task. PCT (probabilistic concurrency testing)
// always runs the task of highest priority, and now and then drops it below all others: that finds
// races in which one thread must get far ahead of another.
//
// PCT as published spreads its changes of priority over a run of known length. Here the length is
// unknown and Java code may spin, so each priority lasts for a random number of steps, its lead.
#include "sched/internal.h"
#include "util/vector.h"

enum { SHORTEST_LOG = 2, LONGEST_SLICE_LOG = 14, RAREST_CHANGE_LOG = 10 };
static const uint32_t longest_lead_logs[] = {11, 14, 17, 20};

static Policy policy;
static Vector runnable;
static int64_t lowest_priority, running_priority;
static bool lead_counts; // in the current slice
// The seed picks both, so that some runs change priorities often and others hardly ever.
static uint32_t longest_lead_log, slices_per_change;

// Every order of magnitude is as likely: few steps split an operation, many let a task get ahead.
static int32_t random_steps(uint32_t longest_log) {
    uint32_t least = 1U << (SHORTEST_LOG + sched_random(longest_log - SHORTEST_LOG + 1));
    return (int32_t)(least + sched_random(least));
}

void policy_start(Policy chosen) {
    policy = chosen;
    if (policy != POLICY_PCT) return;
    longest_lead_log = longest_lead_logs[sched_random(COUNT_OF(longest_lead_logs))];
    slices_per_change = 4U << sched_random(RAREST_CHANGE_LOG - 1);
}

void policy_stop(void) {
    vector_clear(&runnable);
}

void policy_greet(Task *task) {
    if (policy != POLICY_PCT) return;
    policy_demote(task);
    // Demoted tasks are below zero. A new one may rank below them all, or anywhere above them.
    if (sched_random(2)) task->priority = 1 + sched_random(INT32_MAX);
}

void policy_add(Task *task) {
    // The running task has been outranked, or has a rival against which its lead begins to count.
    if (policy == POLICY_PCT && (task->priority > running_priority || !runnable.count))
        clock_cut_slice();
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

int32_t policy_slice(const Task *task) {
    running_priority = task->priority;
    lead_counts = policy == POLICY_PCT && runnable.count;
    return lead_counts ? (int32_t)task->lead : random_steps(LONGEST_SLICE_LOG);
}

void policy_charge(Task *task, int64_t steps) {
    if (policy != POLICY_PCT || !runnable.count) return;
    if (lead_counts) task->lead -= steps;
    // A slice that ends before the lead does has ended at a wait, a wake-up or a switch point.
    if (task->lead <= 0 || sched_random(slices_per_change) == 0) policy_demote(task);
}

void policy_demote(Task *task) {
    if (policy != POLICY_PCT) return;
    task->priority = --lowest_priority;
    task->lead = random_steps(longest_lead_log);
}
