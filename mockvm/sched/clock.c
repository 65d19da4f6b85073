#include "sched/clock.h"

#include <time.h>

#include "sched/internal.h"

typedef struct {
    int64_t deadline;
    uint64_t order;
    Timer *timer;
} Entry;

int32_t sched_steps_left;

static int64_t slice_start;
static int32_t slice_steps;
static bool follows_real_time;
static int64_t real_offset;

// A binary heap, earliest first.
static Entry *heap;
static uint32_t heap_count, heap_capacity;
static uint64_t timers_ever_set;

static int64_t add_saturating(int64_t time, int64_t nanos) {
    if (nanos <= 0) return time;
    return time > FOREVER - nanos ? FOREVER : time + nanos;
}

int64_t clock_slice_steps(void) {
    return (int64_t)slice_steps - sched_steps_left;
}

int64_t real_nanos(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * NANOS_PER_SECOND + now.tv_nsec;
}

int64_t clock_now(void) {
    if (follows_real_time) return real_nanos() + real_offset;
    return add_saturating(slice_start, clock_slice_steps() * NANOS_PER_STEP);
}

int64_t clock_after(int64_t nanos) {
    return add_saturating(clock_now(), nanos);
}

int64_t millis_to_nanos(int64_t millis) {
    if (millis <= 0) return 0;
    return millis > FOREVER / NANOS_PER_MILLI ? FOREVER : millis * NANOS_PER_MILLI;
}

void clock_begin_slice(int32_t steps) {
    int64_t until_timer = (timers_next_deadline() - clock_now()) / NANOS_PER_STEP;
    if (until_timer < steps) steps = until_timer > 0 ? (int32_t)until_timer + 1 : 1;
    slice_steps = sched_steps_left = steps;
}

void clock_cut_slice(void) {
    slice_steps -= sched_steps_left;
    sched_steps_left = 0;
}

int64_t clock_end_slice(void) {
    int64_t steps = clock_slice_steps();
    clock_skip(steps * NANOS_PER_STEP);
    slice_steps = sched_steps_left = 0;
    return steps;
}

void clock_skip(int64_t nanos) {
    slice_start = add_saturating(slice_start, nanos);
}

void clock_follow_real_time(void) {
    real_offset = clock_now() - real_nanos();
    follows_real_time = true;
}

static bool is_earlier(const Entry *a, const Entry *b) {
    return a->deadline != b->deadline ? a->deadline < b->deadline : a->order < b->order;
}

static void put(uint32_t index, Entry entry) {
    heap[index] = entry;
    entry.timer->place = index + 1;
}

// Fills a hole in the heap with the entry, after moving the hole to where the entry belongs.
static void settle(uint32_t hole, Entry entry) {
    while (hole > 0 && is_earlier(&entry, &heap[(hole - 1) / 2])) {
        put(hole, heap[(hole - 1) / 2]);
        hole = (hole - 1) / 2;
    }
    for (uint32_t child; (child = 2 * hole + 1) < heap_count; hole = child) {
        if (child + 1 < heap_count && is_earlier(&heap[child + 1], &heap[child])) child++;
        if (!is_earlier(&heap[child], &entry)) break;
        put(hole, heap[child]);
    }
    put(hole, entry);
}

void timer_set(Timer *timer, int64_t deadline, void (*expire)(Timer *timer)) {
    timer_cancel(timer);
    if (deadline == FOREVER) return;
    if (heap_count == heap_capacity) {
        heap_capacity = heap_capacity ? heap_capacity * 2 : 16;
        heap = must_realloc(heap, heap_capacity * sizeof(Entry));
    }
    timer->expire = expire;
    settle(heap_count++, (Entry){deadline, timers_ever_set++, timer});
}

void timer_cancel(Timer *timer) {
    if (!timer->place) return;
    uint32_t hole = timer->place - 1;
    timer->place = 0;
    if (hole != --heap_count) settle(hole, heap[heap_count]);
}

int64_t timers_next_deadline(void) {
    return heap_count ? heap[0].deadline : FOREVER;
}

void timers_expire(void) {
    while (heap_count && heap[0].deadline <= clock_now()) {
        Timer *timer = heap[0].timer;
        timer_cancel(timer);
        timer->expire(timer);
    }
}
