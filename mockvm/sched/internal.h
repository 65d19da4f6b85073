// What the files of this folder share. All of it needs the baton, unless it says otherwise.
#pragma once

#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>

#include "sched/sched.h"
#include "util/list.h"

#define NANOS_PER_SECOND INT64_C(1000000000)

enum { MOST_HELD_MUTEXES = 16 };

struct Task {
    Link link; // among all tasks
    Task *next_arrival;
    pthread_t pthread;
    _Atomic pid_t tid; // 0 until it has begun
    sem_t turn;
    void *data;
    void (*body)(void *argument);
    void *(*native_body)(void *argument);
    void *argument;
    Timer timeout;
    Task *joiner;
    const void *awaited; // a mutex or a condition variable of native code
    const void *_Atomic held_mutexes[MOST_HELD_MUTEXES]; // native code's; NULL for a free place
    int64_t cpu_nanos;
    uint64_t stay;          // the number of its latest stay in native code
    int64_t priority, lead; // the steps for which it keeps that priority among rivals
    bool listed, blocked, timed_out, in_native, ended;
    atomic_int ending; // the rounds of destructors that its pthread has begun
    bool in_stand_in;  // waits on behalf of native code, or has yet to start in it
    bool released;     // runs free, since the scheduler stopped while it was in a stand-in
};

// ThreadSanitizer calls a stand-in from its own interceptor, and overlooks locks and atomics in
// there. So it is told of each hand-over: before giving, and after taking.
#if !THREAD_SANITIZER
#define NOTE_GIVING() ((void)0)
#define NOTE_TAKING() ((void)0)
#else
#include <sanitizer/tsan_interface.h>
#define NOTE_GIVING() __tsan_release(&sched_steps_left)
#define NOTE_TAKING() __tsan_acquire(&sched_steps_left)
#endif

// sched.c

// Takes the baton back from the caller's own native code, unless it has been lost. Needs no baton.
// `stand_in_end` undoes it.
Task *stand_in_begin(void);
void stand_in_end(Task *task);
// A task whose pthread the caller is about to create. That pthread first calls `task_begin`, and
// the caller calls `task_admit` if there is one, and `task_free` if there is none.
Task *task_new(void);
void task_begin(Task *task);
void task_admit(Task *task);
void task_free(Task *task);
Task *task_of_pthread(pthread_t pthread);
bool task_holds(const Task *task, const void *mutex);
bool is_held_by_task(const void *mutex);
// Whether the calling pthread is a task or has been one. Needs no baton.
bool sched_knows_caller(void);
// The number of the stay in native code during which the baton can be taken, or 0. Needs no baton.
uint64_t baton_open_stay(void);
// The thread of the latest stay. Needs no baton.
pid_t baton_staying_tid(void);
// True if that stay still lasted, and then the caller has the baton.
bool baton_seize(uint64_t stay);
// Passes the baton from the watchdog to a task. False if none can run.
bool baton_offer(void);
// With no task runnable: whether nothing is left that could wake one.
bool baton_is_stuck(void);
// Ends the run if no task can ever run again. Otherwise, the real nanoseconds until a timer is due.
int64_t baton_idle_nanos(void);
// Whether the process has pthreads that are neither tasks nor the watchdog.
bool sched_has_strangers(void);

// address_waits.c

bool address_can_wait(const Task *task);
// False after the deadline. It may end for no reason.
bool address_wait(Task *task, const void *address, int64_t deadline);
void address_wake(const void *address, bool all);
// Whether there are waiters that can no longer wait here. A review wakes them.
bool address_waits_must_end(void);
void address_review_waits(void);
// Neither needs the baton. Strangers are pthreads that are no tasks.
bool address_has_waiters(void);
void address_set_strangers(bool present);

// watchdog.c

void watchdog_start(int64_t grace_nanos);
void watchdog_stop(void);
// No task can run: the watchdog keeps the baton until one can.
void watchdog_take_baton(void);
// Queues a task that has no baton and wants it. Needs no baton.
void watchdog_announce(Task *task);
// The next such task, or NULL.
Task *watchdog_take_arrival(void);

// policy.c: the runnable tasks, and who of them runs next.

void policy_start(Policy chosen);
void policy_stop(void);
void policy_greet(Task *task);
void policy_add(Task *task);
// Removes and returns a runnable task, or NULL.
Task *policy_take(void);
int32_t policy_slice(const Task *task);
void policy_charge(Task *task, int64_t steps);
void policy_demote(Task *task);

// clock.c

// Needs no baton.
int64_t real_nanos(void);
// Starts a time slice of at most that many steps.
void clock_begin_slice(int32_t steps);
// Leaves the slice no more steps.
void clock_cut_slice(void);
// Both give the steps that the slice has taken.
int64_t clock_slice_steps(void);
int64_t clock_end_slice(void);
void clock_skip(int64_t nanos);
void clock_follow_real_time(void);
// FOREVER if no timer is set.
int64_t timers_next_deadline(void);
void timers_expire(void);
