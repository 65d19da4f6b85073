#include "sched/sched.h"

#include <errno.h>
#include <sched.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "sched/internal.h"
#include "util/random.h"
#include "util/report.h"

enum { GIVE_WAY_NANOS = 50000 };
// At first, one switch point in twelve ends the time slice. Passing the baton costs as much as
// hundreds of steps, so that gets rarer with each "era" of 65,536 switch points. A long run has had
// thousands of switches by then.
enum { FIRST_SWITCH_ODDS = 12, SWITCH_POINTS_PER_ERA = 1 << 16, LAST_ERA = 64 };

void (*sched_witness)(Task *next);

static SchedOptions options;
static Random generator;
static List tasks;
static _Thread_local Task *current;
static _Thread_local bool was_adopted;
static pthread_key_t ending_key;

// NULL while the watchdog has the baton.
static Task *holder;
static uint64_t steps_taken, stays;
static uint32_t tasks_away;
static bool reproducible = true;
static atomic_bool stopped;

// A "stay" is one stretch of native code, and each has a number. During a stay the watchdog may
// take the baton from the holder. Whichever of the two first swaps this number for 0 has the baton.
static _Atomic uint64_t open_stay;
static _Atomic pid_t staying_tid;

Task *sched_current(void) {
    return current;
}

bool sched_caller_has_baton(void) {
    return stopped ||
           (holder == current && (!current || !current->in_native || current->in_stand_in));
}

void **task_data(Task *task) {
    return &task->data;
}

int64_t task_cpu_nanos(const Task *task) {
    return task->cpu_nanos + (task == holder ? clock_slice_steps() * NANOS_PER_STEP : 0);
}

bool task_is_in_native(const Task *task) {
    return task->in_native;
}

uint32_t sched_random(uint32_t bound) {
    return random_below(&generator, bound);
}

bool sched_is_reproducible(void) {
    return reproducible;
}

static void give_up_reproducibility(const char *reason) {
    if (!reproducible) return;
    reproducible = false;
    clock_follow_real_time();
    report("%s, so this run is not reproducible; its clock now follows real time", reason);
}

// Handing over

static void signal_turn(Task *task) {
    NOTE_GIVING();
    sem_post(&task->turn);
}

static void await_turn(Task *task) {
    int saved = errno, cancel_state;
    // A task must not be cancelled while it has no baton.
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
    while (sem_wait(&task->turn) != 0)
        continue;
    pthread_setcancelstate(cancel_state, NULL);
    NOTE_TAKING();
    errno = saved;
}

static void end_slice(void) {
    int64_t steps = clock_end_slice();
    holder->cpu_nanos += steps * NANOS_PER_STEP;
    policy_charge(holder, steps);
    steps_taken += (uint64_t)steps;
    if (options.step_limit && steps_taken >= options.step_limit && !stopped) {
        options.step_limit = 0;
        options.on_step_limit();
    }
}

static void (*_Atomic requested_call)(void);

void sched_call_soon(void (*function)(void)) {
    requested_call = function;
}

static void gather_runnable(void) {
    if (requested_call) atomic_exchange(&requested_call, NULL)();
    for (Task *task; (task = watchdog_take_arrival());) {
        if (task->listed) {
            tasks_away--;
            policy_add(task);
        } else {
            give_up_reproducibility("a thread that the VM did not see start has called it");
            task_admit(task);
        }
    }
    address_review_waits();
    UNDISTURBED(timers_expire());
}

// NULL if no task can run until real time has passed, or until native code has come back.
static Task *choose_next(void) {
    for (;;) {
        gather_runnable();
        Task *next = policy_take();
        if (!next && sched_witness) sched_witness(NULL);
        if (next || !reproducible || timers_next_deadline() == FOREVER) return next;
        clock_skip(timers_next_deadline() - clock_now());
    }
}

static void begin_slice(Task *task) {
    if (sched_witness) sched_witness(task);
    holder = task;
    clock_begin_slice(policy_slice(task));
}

static void pass_baton(Task *next) {
    if (next) {
        begin_slice(next);
        signal_turn(next);
    } else {
        holder = NULL;
        watchdog_take_baton();
    }
}

// Its callers must touch no shared state afterwards: if the scheduler stops meanwhile, it may let
// the task go on without the baton.
static void switch_to(Task *next) {
    Task *self = holder;
    if (next == self) {
        begin_slice(self);
        return;
    }
    pass_baton(next);
    await_turn(self);
}

void sched_preempt(void) {
    ASSERT_MAY_PAUSE();
    end_slice();
    if (!stopped) policy_add(holder);
    switch_to(stopped ? holder : choose_next());
}

void sched_switch_point(void) {
    static uint32_t passed;
    ASSERT_MAY_PAUSE();
    uint32_t era = 1 + passed / SWITCH_POINTS_PER_ERA;
    passed += era < LAST_ERA;
    if (--sched_steps_left <= 0 || sched_random(era * FIRST_SWITCH_ODDS) == 0) sched_preempt();
}

void sched_give_way(void) {
    ASSERT_MAY_PAUSE();
    sched_steps_left -= GIVE_WAY_NANOS / NANOS_PER_STEP;
    end_slice();
    Task *other = NULL;
    if (!stopped) {
        policy_demote(holder);
        gather_runnable();
        other = policy_take();
    }
    if (other) policy_add(holder);
    // The task that the caller waits for may be away, and needs this core.
    if (!other && tasks_away) sched_yield();
    switch_to(other ? other : holder);
}

static void time_out(Timer *timer) {
    Task *task = CONTAINER_OF(timer, Task, timeout);
    task->timed_out = true;
    sched_wake(task);
}

static bool block_alone(int64_t deadline) {
    if (deadline == FOREVER) options.on_stuck();
    clock_skip(deadline - clock_now());
    return false;
}

bool sched_block(int64_t deadline) {
    ASSERT_MAY_PAUSE();
    if (stopped) return block_alone(deadline);
    Task *self = holder;
    // Costs a step, so that tasks that only wake each other still reach timers and the step limit.
    sched_steps_left--;
    end_slice();
    self->blocked = true;
    self->timed_out = false;
    timer_set(&self->timeout, deadline, time_out);
    switch_to(choose_next());
    return !self->timed_out;
}

void sched_wake(Task *task) {
    ASSERT_BATON();
    if (!task->blocked || stopped) return;
    task->blocked = false;
    timer_cancel(&task->timeout);
    policy_add(task);
}

// Tasks

Task *task_new(void) {
    Task *task = NEW(Task);
    sem_init(&task->turn, 0, 0);
    return task;
}

static void enlist(Task *task) {
    task->listed = true;
    list_append(&tasks, &task->link);
    policy_greet(task);
}

void task_admit(Task *task) {
    enlist(task);
    if (!stopped) policy_add(task);
}

void task_free(Task *task) {
    if (task->listed) list_remove(&tasks, &task->link);
    sem_destroy(&task->turn);
    free(task);
}

static void adopt(Task *task) {
    current = task;
    was_adopted = true;
    task->tid = (pid_t)syscall(SYS_gettid);
    pthread_setspecific(ending_key, task);
}

bool sched_knows_caller(void) {
    return was_adopted;
}

void task_begin(Task *task) {
    adopt(task);
    await_turn(task);
}

Task *task_of_pthread(pthread_t pthread) {
    FOR_EACH_LINK(link, &tasks) {
        Task *task = CONTAINER_OF(link, Task, link);
        if (!task->ended && pthread_equal(task->pthread, pthread)) return task;
    }
    return NULL;
}

bool task_holds(const Task *task, const void *mutex) {
    for (int i = 0; i < MOST_HELD_MUTEXES; i++)
        if (task->held_mutexes[i] == mutex) return true;
    return false;
}

bool is_held_by_task(const void *mutex) {
    FOR_EACH_LINK(link, &tasks) {
        const Task *task = CONTAINER_OF(link, Task, link);
        if (!task->ended && task_holds(task, mutex)) return true;
    }
    return false;
}

// The destructor of a thread-specific value, so that it also follows pthread_exit.
static void end_task(void *value) {
    Task *task = value;
    if (task->ending++ < 2) {
        // Waits a round for the other destructors, which may detach the thread, and a second one
        // for the validator's, which looks whether they have.
        pthread_setspecific(ending_key, task);
        return;
    }
    if (stopped) return;
    sched_enter_vm();
    if (stopped) return; // released while it queued
    current = NULL;
    end_slice();
    holder = NULL;
    task->ended = true;
    if (task->joiner) sched_wake(task->joiner);
    // A thread that ends while it is attached is still known to the layers above.
    if (!task->data) task_free(task);
    pass_baton(choose_next());
}

static void *run_spawned(void *argument) {
    Task *task = argument;
    task_begin(task);
    task->body(task->argument);
    task->data = NULL;
    sched_leave_vm();
    return NULL;
}

Task *sched_try_spawn(void (*body)(void *argument), void *argument) {
    Task *task = task_new();
    task->body = body;
    task->argument = argument;
    int error = pthread_create(&task->pthread, NULL, run_spawned, task);
    if (error) {
        task_free(task);
        errno = error;
        return NULL;
    }
    pthread_detach(task->pthread);
    task_admit(task);
    return task;
}

Task *sched_spawn(void (*body)(void *argument), void *argument) {
    Task *task = sched_try_spawn(body, argument);
    if (!task) fatal("the host cannot start another thread: %s", strerror(errno));
    return task;
}

// Native code

static bool close_stay(uint64_t stay) {
    if (!atomic_compare_exchange_strong(&open_stay, &stay, 0)) return false;
    NOTE_TAKING();
    return true;
}

static void open_new_stay(Task *task) {
    task->stay = ++stays;
    atomic_store_explicit(&staying_tid, task->tid, memory_order_relaxed);
    NOTE_GIVING();
    atomic_store_explicit(&open_stay, task->stay, memory_order_release);
}

bool sched_enter_vm(void) {
    Task *task = current;
    if (task && !task->in_native) return false;
    if (!task) {
        task = task_new();
        task->pthread = pthread_self();
        adopt(task);
    }
    if (!task->stay || !close_stay(task->stay)) {
        watchdog_announce(task);
        await_turn(task);
    }
    task->in_native = false;
    return true;
}

void sched_leave_vm(void) {
    ASSERT_MAY_PAUSE();
    Task *task = current;
    task->in_native = true;
    open_new_stay(task);
}

Task *stand_in_begin(void) {
    Task *task = current;
    if (!task || !task->in_native || task->in_stand_in || !close_stay(task->stay)) return NULL;
    if (stopped) {
        open_new_stay(task);
        return NULL;
    }
    task->in_stand_in = true;
    return task;
}

void stand_in_end(Task *task) {
    // A released task stays in its stand-in for good, so all later ones pass through.
    if (task->released) return;
    task->in_stand_in = false;
    open_new_stay(task);
}

uint64_t baton_open_stay(void) {
    return atomic_load_explicit(&open_stay, memory_order_relaxed);
}

pid_t baton_staying_tid(void) {
    return staying_tid;
}

bool baton_seize(uint64_t stay) {
    if (!close_stay(stay)) return false;
    end_slice();
    holder = NULL;
    tasks_away++;
    give_up_reproducibility("native code has blocked or spun out of the VM's sight");
    return true;
}

bool baton_offer(void) {
    Task *next = choose_next();
    if (next) pass_baton(next);
    return next != NULL;
}

bool baton_is_stuck(void) {
    return !tasks_away && timers_next_deadline() == FOREVER && !address_waits_must_end();
}

int64_t baton_idle_nanos(void) {
    if (baton_is_stuck()) options.on_stuck();
    return timers_next_deadline() - clock_now();
}

bool sched_has_strangers(void) {
    // The folder has two links, and one more for each thread. The last 1 is the watchdog.
    struct stat folder;
    return stat("/proc/self/task", &folder) == 0 && folder.st_nlink > 2 + list_length(&tasks) + 1;
}

// Start and stop

// A hand-over between cores takes ten times as long. New threads inherit the setting.
static void stay_on_this_core(void) {
    int core = sched_getcpu();
    if (core < 0 || core >= CPU_SETSIZE) return;
    cpu_set_t cores;
    CPU_ZERO(&cores);
    CPU_SET(core, &cores);
    sched_setaffinity(0, sizeof cores, &cores);
}

void sched_start(const SchedOptions *given) {
    options = *given;
    generator.state = options.seed;
    stay_on_this_core();
    if (pthread_key_create(&ending_key, end_task) != 0) fatal("the host has no thread key left");
    policy_start(options.policy);
    Task *first = task_new();
    first->pthread = pthread_self();
    adopt(first);
    enlist(first);
    begin_slice(first);
    watchdog_start(options.grace_nanos);
    address_set_strangers(sched_has_strangers());
}

void sched_stop(void) {
    if (stopped) return;
    stopped = true;
    watchdog_stop();
    policy_stop();
    // An embedder's own threads outlive the VM, and it may yet join them.
    FOR_EACH_LINK(link, &tasks) {
        Task *task = CONTAINER_OF(link, Task, link);
        bool is_unattached = !task->data && (task->in_stand_in || task->ending);
        // So may a library's destructor, after it has signalled a thread that is attached.
        if (task == holder || !(is_unattached || task->awaited)) continue;
        timer_cancel(&task->timeout);
        task->released = true;
        signal_turn(task);
    }
}
