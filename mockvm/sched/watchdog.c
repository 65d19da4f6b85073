// The one pthread of the VM that is no task. It takes the baton from native code that keeps it too
// long, and holds it while the tasks wait for real time or for native code.
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "sched/internal.h"
#include "util/report.h"

// The grace time is counted in looks, so that a process that was stopped does not use it up.
enum { LOOKS_PER_GRACE = 8 };
// Once reproducibility is lost there is nothing to wait for, and a debugger should answer promptly.
#define HASTY_LOOK_NANOS (NANOS_PER_MILLI / 2)
// A signal handler cannot wake the watchdog, so it looks for what sched_call_soon has asked.
#define LONGEST_IDLE_NANOS (100 * NANOS_PER_MILLI)
#define LONGEST_WAIT_NANOS (3600 * NANOS_PER_SECOND)

static pthread_t watchdog;
static int64_t grace_nanos;

// A stack, from which only the holder of the baton takes. The lock only serves the wake-up.
static Task *_Atomic arrivals;
static atomic_bool handed_baton, stopping;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed;

static void wake_watchdog(void) {
    // Once the lock has been free, the watchdog is waiting or has yet to look.
    pthread_mutex_lock(&lock);
    pthread_mutex_unlock(&lock);
    pthread_cond_signal(&changed);
}

void watchdog_take_baton(void) {
    NOTE_GIVING();
    handed_baton = true;
    wake_watchdog();
}

void watchdog_announce(Task *task) {
    Task *top = arrivals;
    do {
        task->next_arrival = top;
        NOTE_GIVING();
    } while (!atomic_compare_exchange_weak(&arrivals, &top, task));
    wake_watchdog();
}

Task *watchdog_take_arrival(void) {
    Task *task = arrivals;
    while (task) {
        NOTE_TAKING();
        if (atomic_compare_exchange_weak(&arrivals, &task, task->next_arrival)) break;
    }
    return task;
}

static struct timespec real_time_after(int64_t nanos) {
    if (nanos < 0) nanos = 0;
    int64_t time = real_nanos() + (nanos < LONGEST_WAIT_NANOS ? nanos : LONGEST_WAIT_NANOS);
    return (struct timespec){time / NANOS_PER_SECOND, time % NANOS_PER_SECOND};
}

static bool await_arrival(int64_t nanos) {
    struct timespec deadline = real_time_after(nanos);
    pthread_mutex_lock(&lock);
    while (!arrivals && pthread_cond_timedwait(&changed, &lock, &deadline) == 0)
        continue;
    pthread_mutex_unlock(&lock);
    return arrivals != NULL;
}

// A thread that the VM has not met may be about to attach, and so end a deadlock. But the pthread
// of a task that has just ended looks like one too for a moment, so they are counted again and
// again.
static bool await_stranger(void) {
    for (int64_t waited = 0; waited < grace_nanos; waited += HASTY_LOOK_NANOS) {
        if (!sched_has_strangers() || address_waits_must_end()) return false;
        if (await_arrival(HASTY_LOOK_NANOS)) return true;
    }
    // It may yet signal a condition variable.
    address_set_strangers(true);
    return false;
}

typedef enum { TIME_TO_LOOK, HANDED_BATON, STOPPING } Cue;

static Cue await_cue(int64_t nanos) {
    struct timespec deadline = real_time_after(nanos);
    pthread_mutex_lock(&lock);
    while (!handed_baton && !stopping) {
        if (pthread_cond_timedwait(&changed, &lock, &deadline) != 0) break;
    }
    pthread_mutex_unlock(&lock);
    if (stopping) return STOPPING;
    return atomic_exchange(&handed_baton, false) ? HANDED_BATON : TIME_TO_LOOK;
}

// Returns, once a task has the baton, whether the run is still reproducible.
static bool mind_baton(void) {
    NOTE_TAKING();
    for (;;) {
        bool reproducible = sched_is_reproducible() && !arrivals;
        if (baton_offer()) return reproducible;
        if (baton_is_stuck() && await_stranger()) continue;
        int64_t idle = baton_idle_nanos();
        await_arrival(idle < LONGEST_IDLE_NANOS ? idle : LONGEST_IDLE_NANOS);
    }
}

static bool is_asleep(pid_t tid) {
    char text[64];
    snprintf(text, sizeof text, "/proc/self/task/%d/stat", tid);
    int file = open(text, O_RDONLY | O_CLOEXEC);
    if (file < 0) return false;
    ssize_t length = read(file, text, sizeof text - 1);
    close(file);
    text[length > 0 ? length : 0] = '\0';
    // The state follows the thread's name, which is in parentheses.
    const char *name_end = strrchr(text, ')');
    return name_end && strncmp(name_end, ") S", strlen(") S")) == 0;
}

static void *watch(UNUSED void *argument) {
    bool patient = true;
    uint64_t watched = 0;
    int looks = 0;
    for (;;) {
        Cue cue = await_cue(patient ? grace_nanos / LOOKS_PER_GRACE : HASTY_LOOK_NANOS);
        if (cue == STOPPING) return NULL;
        uint64_t stay = baton_open_stay();
        // A loop of short waits, in poll say, holds up the virtual clock as one long wait does.
        bool holds_up = stay && (stay == watched || (patient && is_asleep(baton_staying_tid()) &&
                                                     baton_open_stay() == stay));
        looks = holds_up ? looks + 1 : 0;
        watched = stay;
        bool overdue = looks >= (patient ? LOOKS_PER_GRACE : 1);
        if (cue == HANDED_BATON || (overdue && baton_seize(stay))) patient = mind_baton();
    }
}

void watchdog_start(int64_t grace) {
    grace_nanos = grace;
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&changed, &attributes);
    pthread_condattr_destroy(&attributes);

    // An agent's signal handler must not run on a thread that it cannot know.
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int error = pthread_create(&watchdog, NULL, watch, NULL);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (error) fatal("the host cannot start another thread: %s", strerror(error));
}

void watchdog_stop(void) {
    stopping = true;
    wake_watchdog();
    if (!pthread_equal(watchdog, pthread_self())) pthread_join(watchdog, NULL);
}
