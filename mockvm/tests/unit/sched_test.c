#include "sched/sched.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <time.h>
#include <unistd.h>

#include "check.h"
#include "util/memory.h"

enum { STUCK = 3, OUT_OF_STEPS = 4, WORKERS = 3, LAPS = 400, TIMERS = 1000000 };
#define SECOND (1000 * NANOS_PER_MILLI)
#define HOUR (3600 * SECOND)

static void exit_stuck(void) {
    exit(STUCK);
}

static void exit_out_of_steps(void) {
    exit(OUT_OF_STEPS);
}

static SchedOptions options = {
    .seed = 1, .grace_nanos = HOUR, .on_stuck = exit_stuck, .on_step_limit = exit_out_of_steps};
static Task *first;
static int finished;

static void start(void) {
    sched_start(&options);
    first = sched_current();
}

static void step(void) {
    if (--sched_steps_left <= 0) sched_preempt();
}

static void finish(void) {
    finished++;
    sched_wake(first);
}

static void await_finished(int count) {
    while (finished < count)
        sched_block(FOREVER);
}

// Schedules

typedef struct {
    char order[WORKERS * LAPS];
    int length;
} Trace;

static Trace *trace;

static void leave_marks(void *mark) {
    for (int lap = 0; lap < LAPS; lap++) {
        trace->order[trace->length++] = *(char *)mark;
        sched_switch_point();
    }
    finish();
}

static void record_schedule(void) {
    start();
    for (int i = 0; i < WORKERS; i++)
        sched_spawn(leave_marks, &"abc"[i]);
    await_finished(WORKERS);
    sched_stop();
}

static Trace schedule_of(uint64_t seed) {
    options.seed = seed;
    *trace = (Trace){0};
    SCENARIO(record_schedule, 0);
    CHECK(trace->length == WORKERS * LAPS);
    return *trace;
}

static void the_seed_decides_the_schedule(void) {
    trace = shared_memory(sizeof *trace);
    Trace one = schedule_of(1);
    int others = 0;
    for (uint64_t seed = 2; seed <= 6; seed++) {
        Trace once = schedule_of(seed), again = schedule_of(seed);
        CHECK(memcmp(&once, &again, sizeof once) == 0);
        others += memcmp(&once, &one, sizeof one) != 0;
    }
    CHECK(others >= 4);
}

static int turn;

static void spin_for_turns(void *parity) {
    for (int own = *(int *)parity; own < 20; own += 2) {
        while (turn != own)
            step();
        turn++;
    }
    finish();
}

static void spinners_do_not_starve_each_other(void) {
    static int parities[] = {0, 1};
    options.step_limit = 5000000;
    start();
    sched_spawn(spin_for_turns, &parities[0]);
    sched_spawn(spin_for_turns, &parities[1]);
    await_finished(2);
    sched_stop();
}

static void just_finish(UNUSED void *argument) {
    finish();
}

static void giving_way_runs_another_task(void) {
    start();
    for (int i = 1; i <= 20; i++) {
        sched_spawn(just_finish, NULL);
        sched_give_way();
        CHECK(finished == i);
    }
    sched_stop();
}

// Time

static void time_passes_by_steps_and_jumps(void) {
    start();
    for (int i = 0; i < 100000; i++)
        step();
    CHECK(clock_now() == 100000 * NANOS_PER_STEP);
    CHECK(task_cpu_nanos(first) == clock_now());
    CHECK(!sched_block(HOUR));
    CHECK(clock_now() == HOUR);
    CHECK(task_cpu_nanos(first) < SECOND);
    CHECK(clock_after(FOREVER - 1) == FOREVER);
    CHECK(millis_to_nanos(INT64_MAX / 1000) == FOREVER);

    sched_spawn(just_finish, NULL);
    CHECK(sched_block(2 * HOUR));
    CHECK(!sched_block(3 * HOUR));
    CHECK(clock_now() == 3 * HOUR);
    sched_stop();
}

typedef struct {
    Timer timer;
    int64_t deadline;
} Alarm;

static Alarm *alarms, *last_alarm;

static void ring(Timer *timer) {
    Alarm *alarm = (Alarm *)timer;
    CHECK((alarm - alarms) % 3 != 0);
    CHECK(clock_now() == alarm->deadline);
    CHECK(!last_alarm || last_alarm->deadline < alarm->deadline || last_alarm < alarm);
    last_alarm = alarm;
    finished++;
}

static void a_million_timers_expire_in_order(void) {
    start();
    alarms = NEW_ARRAY(Alarm, TIMERS);
    for (Alarm *alarm = alarms; alarm < alarms + TIMERS; alarm++) {
        alarm->deadline = (1 + sched_random(50000)) * NANOS_PER_MILLI;
        timer_set(&alarm->timer, alarm->deadline, ring);
    }
    int left = TIMERS;
    for (int i = 0; i < TIMERS; i += 3, left--)
        timer_cancel(&alarms[i].timer);
    timer_cancel(&alarms[0].timer);
    sched_block(HOUR);
    CHECK(finished == left);
    sched_stop();
}

static void block_for_ever(UNUSED void *argument) {
    sched_block(FOREVER);
}

static void all_tasks_block(void) {
    options.grace_nanos = 50 * NANOS_PER_MILLI;
    start();
    sched_spawn(block_for_ever, NULL);
    block_for_ever(NULL);
}

static void the_steps_run_out(void) {
    options.step_limit = 100000;
    start();
    for (int i = 0; i < 200000; i++)
        step();
}

// Native code

static void *nap(void *argument) {
    struct timespec second = {.tv_sec = 1};
    CHECK(sleep(3600) == 0);
    CHECK(usleep(1000000) == 0);
    CHECK(nanosleep(&second, NULL) == 0);
    CHECK(clock_nanosleep(CLOCK_MONOTONIC, 0, &second, NULL) == 0);
    struct timespec then;
    clock_gettime(CLOCK_REALTIME, &then);
    then.tv_sec += 3600;
    CHECK(clock_nanosleep(CLOCK_REALTIME, TIMER_ABSTIME, &then, NULL) == 0);
    CHECK(sched_yield() == 0);
    CHECK(nanosleep(&(struct timespec){.tv_nsec = -1}, NULL) == -1 && errno == EINVAL);
    pthread_exit(argument);
}

static void native_threads_sleep_in_virtual_time(void) {
    start();
    sched_leave_vm();
    pthread_t pthreads[2];
    for (int i = 0; i < 2; i++)
        CHECK(pthread_create(&pthreads[i], NULL, nap, &finished) == 0);
    for (int i = 0; i < 2; i++) {
        void *result = NULL;
        CHECK(pthread_join(pthreads[i], &result) == 0 && result == &finished);
    }
    CHECK(task_is_in_native(first));
    CHECK(sched_enter_vm());
    CHECK(!sched_enter_vm());
    CHECK(clock_now() > 2 * HOUR + 2 * SECOND && clock_now() < 2 * HOUR + 4 * SECOND);
    CHECK(sched_is_reproducible());
    sched_stop();
}

static atomic_bool may_end;

static void *poll_until_told(void *argument) {
    while (!may_end)
        usleep(1000);
    return argument;
}

static void native_threads_outlive_the_scheduler(void) {
    start();
    sched_leave_vm();
    pthread_t sleeping, unstarted;
    CHECK(pthread_create(&sleeping, NULL, poll_until_told, NULL) == 0);
    sleep(1);
    CHECK(pthread_create(&unstarted, NULL, poll_until_told, NULL) == 0);
    sched_enter_vm();
    sched_stop();
    sched_leave_vm();
    may_end = true;
    CHECK(pthread_join(sleeping, NULL) == 0);
    CHECK(pthread_join(unstarted, NULL) == 0);
}

static sem_t out_of_sight;

static void wait_out_of_sight(UNUSED void *argument) {
    sched_leave_vm();
    sem_wait(&out_of_sight);
    sched_enter_vm();
    finish();
}

static void blocked_native_code_loses_the_baton(void) {
    options.grace_nanos = 20 * NANOS_PER_MILLI;
    sem_init(&out_of_sight, 0, 0);
    start();
    for (int round = 1; round <= 20; round++) {
        sched_spawn(wait_out_of_sight, NULL);
        sched_give_way();
        CHECK(!sched_is_reproducible());
        CHECK(!sched_block(clock_after(NANOS_PER_MILLI)));
        sem_post(&out_of_sight);
        await_finished(round);
    }
    sched_stop();
}

static void stuck_once_no_task_is_away(void) {
    options.grace_nanos = 20 * NANOS_PER_MILLI;
    sem_init(&out_of_sight, 0, 0);
    start();
    sched_spawn(wait_out_of_sight, NULL);
    sched_give_way();
    sem_post(&out_of_sight);
    await_finished(1);
    block_for_ever(NULL);
}

static void *arrive(void *argument) {
    CHECK(!sched_current());
    usleep(20000);
    CHECK(sched_enter_vm());
    finish();
    sched_leave_vm();
    return argument;
}

static void a_stranger_ends_what_looked_like_a_deadlock(void) {
    start();
    // From inside the VM, pthread_create makes no task.
    pthread_t stranger;
    CHECK(pthread_create(&stranger, NULL, arrive, NULL) == 0);
    await_finished(1);
    CHECK(!sched_is_reproducible());
    sched_leave_vm();
    CHECK(pthread_join(stranger, NULL) == 0);
    sched_enter_vm();
    sched_stop();
}

static void poll_in_short_waits(UNUSED void *argument) {
    while (!may_end) {
        sched_leave_vm();
        poll(NULL, 0, 2);
        sched_enter_vm();
        sched_switch_point();
    }
    finish();
}

static void short_waits_out_of_sight_lose_the_baton_too(void) {
    options.grace_nanos = 80 * NANOS_PER_MILLI;
    start();
    sched_spawn(poll_in_short_waits, NULL);
    // By steps alone, this would take over an hour.
    CHECK(!sched_block(clock_after(SECOND / 4)));
    CHECK(!sched_is_reproducible());
    may_end = true;
    await_finished(1);
    sched_stop();
}

// Mutexes and condition variables

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static int turns;

static void call_the_vm(void) {
    sched_enter_vm();
    sched_switch_point();
    sched_leave_vm();
}

static void *count_under_the_mutex(void *argument) {
    for (int lap = 0; lap < LAPS; lap++) {
        CHECK(pthread_mutex_lock(&mutex) == 0);
        int seen = turns;
        call_the_vm();
        turns = seen + 1;
        CHECK(pthread_mutex_unlock(&mutex) == 0);
    }
    return argument;
}

static void *take_turns(void *place) {
    pthread_mutex_lock(&mutex);
    for (int lap = 0; lap < LAPS; lap++) {
        while (turns % WORKERS != *(int *)place)
            CHECK(pthread_cond_wait(&changed, &mutex) == 0);
        turns++;
        pthread_cond_broadcast(&changed);
    }
    pthread_mutex_unlock(&mutex);
    return NULL;
}

static void run_workers(void *(*body)(void *)) {
    start();
    sched_leave_vm();
    pthread_t pthreads[WORKERS];
    int places[WORKERS];
    for (int i = 0; i < WORKERS; i++) {
        places[i] = i;
        CHECK(pthread_create(&pthreads[i], NULL, body, &places[i]) == 0);
    }
    for (int i = 0; i < WORKERS; i++)
        CHECK(pthread_join(pthreads[i], NULL) == 0);
    sched_enter_vm();
    CHECK(turns == WORKERS * LAPS && sched_is_reproducible());
    sched_stop();
}

static void a_mutex_passes_the_baton(void) {
    run_workers(count_under_the_mutex);
}

static void a_condition_passes_the_baton(void) {
    run_workers(take_turns);
}

static void wait_an_hour_by(clockid_t clock) {
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, clock);
    pthread_cond_t condition;
    pthread_cond_init(&condition, &attributes);
    struct timespec then;
    clock_gettime(clock, &then);
    then.tv_sec += 3600;
    CHECK(pthread_cond_timedwait(&condition, &mutex, &then) == ETIMEDOUT);
    CHECK(pthread_mutex_trylock(&mutex) == EBUSY);
}

static void a_condition_times_out_in_virtual_time(void) {
    start();
    sched_leave_vm();
    pthread_mutex_lock(&mutex);
    wait_an_hour_by(CLOCK_REALTIME);
    wait_an_hour_by(CLOCK_MONOTONIC);
    sched_enter_vm();
    CHECK(clock_now() > 2 * HOUR - 2 * SECOND && clock_now() < 2 * HOUR + SECOND);
    sched_stop();
}

static void a_condition_of_several_processes_waits_in_libc(void) {
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setpshared(&attributes, PTHREAD_PROCESS_SHARED);
    pthread_cond_init(&changed, &attributes);
    start();
    sched_leave_vm();
    pthread_mutex_lock(&mutex);
    CHECK(pthread_cond_timedwait(&changed, &mutex, &(struct timespec){.tv_sec = time(NULL) + 1}) ==
          ETIMEDOUT);
    sched_enter_vm();
    CHECK(clock_now() == 0);
    sched_stop();
}

static void the_owner_of_a_mutex_gets_its_errors(void) {
    pthread_mutex_t checked = PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP;
    start();
    sched_leave_vm();
    CHECK(pthread_cond_wait(&changed, &checked) == EPERM);
    CHECK(pthread_mutex_lock(&checked) == 0);
    CHECK(pthread_mutex_lock(&checked) == EDEADLK);
    sched_enter_vm();
    sched_stop();
}

static void *wait_until_told(void *argument) {
    pthread_mutex_lock(&mutex);
    while (!may_end)
        pthread_cond_wait(&changed, &mutex);
    pthread_mutex_unlock(&mutex);
    return argument;
}

// Leaves the caller in native code.
static pthread_t start_with_a_waiter(void *(*body)(void *)) {
    start();
    sched_leave_vm();
    pthread_t waiter;
    CHECK(pthread_create(&waiter, NULL, body, NULL) == 0);
    sleep(1);
    return waiter;
}

static void *tell(void *argument) {
    pthread_mutex_lock(&mutex);
    may_end = true;
    pthread_cond_signal(&changed);
    pthread_mutex_unlock(&mutex);
    return argument;
}

static void nobody_signals(void) {
    pthread_join(start_with_a_waiter(wait_until_told), NULL);
}

static void a_waiter_outlives_the_scheduler(void) {
    pthread_t waiter = start_with_a_waiter(wait_until_told);
    sched_enter_vm();
    sched_stop();
    sched_leave_vm();
    tell(NULL);
    CHECK(pthread_join(waiter, NULL) == 0);
}

static void a_waiter_hears_a_task_that_has_lost_the_baton(void) {
    options.grace_nanos = 20 * NANOS_PER_MILLI;
    pthread_t waiter = start_with_a_waiter(wait_until_told);
    for (bool lost = false; !lost;) {
        poll(NULL, 0, 100);
        sched_enter_vm();
        lost = !sched_is_reproducible();
        sched_leave_vm();
    }
    tell(NULL);
    CHECK(pthread_join(waiter, NULL) == 0);
    sched_enter_vm();
    sched_stop();
}

static void a_waiter_hears_a_stranger(void) {
    pthread_t waiter = start_with_a_waiter(wait_until_told), stranger;
    sched_enter_vm();
    CHECK(pthread_create(&stranger, NULL, tell, NULL) == 0);
    sched_leave_vm();
    CHECK(pthread_join(waiter, NULL) == 0);
    CHECK(pthread_join(stranger, NULL) == 0);
    sched_enter_vm();
    sched_stop();
}

static void cancel_in(void *(*body)(void *)) {
    pthread_t waiter = start_with_a_waiter(body);
    void *result = NULL;
    CHECK(pthread_cancel(waiter) == 0);
    CHECK(pthread_join(waiter, &result) == 0 && result == PTHREAD_CANCELED);
    sched_enter_vm();
    CHECK(sched_is_reproducible());
    sched_stop();
}

static void a_waiter_is_cancelled(void) {
    cancel_in(wait_until_told);
}

static void a_sleeper_is_cancelled(void) {
    cancel_in(poll_until_told);
}

static int slices_ended_in(int switch_points) {
    int ended = 0;
    while (switch_points-- > 0) {
        int32_t left = sched_steps_left;
        sched_switch_point();
        ended += left > 1 && sched_steps_left != left - 1;
    }
    return ended;
}

static void a_long_run_switches_less_often_but_still_does(void) {
    start();
    int early = slices_ended_in(60000);
    CHECK(early > 60000 / 14 && early < 60000 / 11);
    slices_ended_in(5000000);
    int late = slices_ended_in(3000000);
    CHECK(late > 3000000 / 840 && late < 3000000 / 700);
    sched_stop();
}

int main(void) {
    for (options.policy = POLICY_RANDOM; options.policy <= POLICY_PCT; options.policy++) {
        the_seed_decides_the_schedule();
        SCENARIO(spinners_do_not_starve_each_other, 0);
        SCENARIO(giving_way_runs_another_task, 0);
    }
    options.policy = POLICY_RANDOM;
    SCENARIO(a_long_run_switches_less_often_but_still_does, 0);
    SCENARIO(time_passes_by_steps_and_jumps, 0);
    SCENARIO(a_million_timers_expire_in_order, 0);
    SCENARIO(all_tasks_block, STUCK);
    SCENARIO(the_steps_run_out, OUT_OF_STEPS);
    if (!THREAD_SANITIZER) SCENARIO(native_threads_sleep_in_virtual_time, 0);
    SCENARIO(native_threads_outlive_the_scheduler, 0);
    SCENARIO(blocked_native_code_loses_the_baton, 0);
    SCENARIO(stuck_once_no_task_is_away, STUCK);
    SCENARIO(a_stranger_ends_what_looked_like_a_deadlock, 0);
    SCENARIO(short_waits_out_of_sight_lose_the_baton_too, 0);
    if (THREAD_SANITIZER) return 0;
    SCENARIO(a_mutex_passes_the_baton, 0);
    SCENARIO(a_condition_passes_the_baton, 0);
    SCENARIO(a_condition_times_out_in_virtual_time, 0);
    SCENARIO(the_owner_of_a_mutex_gets_its_errors, 0);
    SCENARIO(a_condition_of_several_processes_waits_in_libc, 0);
    SCENARIO(nobody_signals, STUCK);
    SCENARIO(a_waiter_outlives_the_scheduler, 0);
    SCENARIO(a_waiter_hears_a_task_that_has_lost_the_baton, 0);
    SCENARIO(a_waiter_hears_a_stranger, 0);
    SCENARIO(a_waiter_is_cancelled, 0);
    SCENARIO(a_sleeper_is_cancelled, 0);
}
