// The scheduler. A "task" is a pthread that it knows. The "baton" is the right to run: one task
// holds it at a time, and the others wait on a semaphore each. Only the holder touches the VM's
// state, which therefore needs no locks. The holder passes the baton on when it blocks or its time
// slice ends, and the seed decides who gets it, so a seed repeats a run. Nothing here knows about
// Java.
#pragma once

#include "sched/clock.h"
#include "util/invariant.h"

typedef struct Task Task;

typedef enum { POLICY_RANDOM, POLICY_PCT } Policy;

typedef struct {
    uint64_t seed;
    Policy policy;
    uint64_t step_limit; // 0 for none
    int64_t grace_nanos; // real time for which native code may keep the baton out of the VM's sight
    // Both run with the baton and must not return: no task can ever run again; the limit is
    // reached.
    void (*on_stuck)(void);
    void (*on_step_limit)(void);
} SchedOptions;

// The caller becomes the first task: it holds the baton, and is inside the VM.
void sched_start(const SchedOptions *given);
// The caller keeps the baton for good, so no other task runs again. What can be freed is freed.
void sched_stop(void);

// A new runnable task, which starts inside the VM. It is freed when its body returns.
Task *sched_spawn(void (*body)(void *argument), void *argument);
// The same, but NULL, with errno set, if the host cannot start a thread.
Task *sched_try_spawn(void (*body)(void *argument), void *argument);
// NULL on a pthread that is no task. Needs no baton.
Task *sched_current(void);
// One pointer for the layers above. Needs no baton on the current task.
void **task_data(Task *task);
// The virtual time that the task has spent holding the baton.
int64_t task_cpu_nanos(const Task *task);

// For invariants. It is also true of the watchdog while no task can run, and of every caller before
// the scheduler starts and after it stops.
bool sched_caller_has_baton(void);

#define ASSERT_BATON() \
    INVARIANT(sched_caller_has_baton(), "only the holder of the baton touches the VM's state")
// At a place where another thread may run, or a collection may come.
#define ASSERT_MAY_PAUSE() \
    (ASSERT_BATON(),       \
     INVARIANT(!undisturbed_sections, "undisturbed code does not block, collect or call out"))

// What is left of the current time slice, in steps. The interpreter counts it down itself, and
// calls sched_preempt when it is used up.
extern int32_t sched_steps_left;

// Ends the time slice: timers expire, and the policy picks any runnable task, maybe the caller.
void sched_preempt(void);
// A place where a switch is likely to matter: inside a mount, at a call into the VM. Costs a step,
// and ends the time slice far more often than a step does.
void sched_switch_point(void);
// The caller is waiting by spinning: another runnable task goes first under every policy, and
// enough time passes that a sleeper's turn comes soon.
void sched_give_way(void);

// Passes the baton on until sched_wake or the deadline, and is false after the deadline. A wake
// of a task that is not blocked is lost, and a wake may be for another reason, so loop on a
// condition.
bool sched_block(int64_t deadline);
void sched_wake(Task *task);

// For a signal handler, and needs no baton. The function runs as a timer's does, once for any
// number of requests, at the end of the current time slice.
void sched_call_soon(void (*function)(void));

// If set, is told who has the next time slice: NULL while every task waits.
extern void (*sched_witness)(Task *next);

// The seeded source of every decision.
uint32_t sched_random(uint32_t bound);

// Native code runs between sched_leave_vm and sched_enter_vm. It keeps the baton for the grace
// time; if it has lost it, entering queues for it. A pthread that is no task becomes one by
// entering, and stops being one when it ends. Entering is false, and does nothing, if the caller is
// inside already.
bool sched_enter_vm(void);
void sched_leave_vm(void);
bool task_is_in_native(const Task *task);
// False once native code has lost the baton, from when the clock follows real time.
bool sched_is_reproducible(void);

// ThreadSanitizer's pthread_create waits for the new thread, which could not start without the
// baton. So under it, a pthread of native code becomes a task only when it enters the VM.
#if defined(__SANITIZE_THREAD__)
#define THREAD_SANITIZER true
#elif defined(__has_feature)
#define THREAD_SANITIZER __has_feature(thread_sanitizer)
#else
#define THREAD_SANITIZER false
#endif
