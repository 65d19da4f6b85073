#include "hunt/actors.h"

#include "hunt/helpers.h"
#include "hunt/journal.h"
#include "model/items.h"

atomic_int rounds_under_way, trusted_rounds_under_way;

// A bit for each actor that this thread is in. A native frame pins a virtual thread to it.
static _Thread_local uint64_t running;

static void run_instruction(Round *r, const Instruction *instruction) {
    Entry *entry = &journal->entries[r->instruction];
    r->env = jvmti;
    r->index = OUTSIDER;
    r->error = JVMTI_ERROR_NONE;
    entry->in_flight++;
    bool is_made = true;
    for (const Use *use = instruction->uses;
         is_made && use < instruction->uses + instruction->use_count; use++) {
        jlong values[MAX_OPERANDS];
        for (int i = 0; i < use->operand_count; i++)
            values[i] = value_of(r, &use->operands[i]);
        is_made = use->run(r, values);
    }
    entry->made += is_made;
    if (is_made && instruction->has_call) note_error(r);
    entry->in_flight--;
    journal->progress++;
}

static void run_round(Actor *actor, JNIEnv *jni, const Event *event, const Lap *lap) {
    uint64_t bit = (uint64_t)1 << (actor - program.actors);
    if (!actor->is_attendant && ((running & bit) || actor->rounds_left <= 0)) return;
    // The main thread may be held up, in the callbacks of this very scenario.
    if (journal->is_told_to_stop) over = true;
    // Counted before begin_round looks at `over`, so that the main thread cannot miss a round.
    rounds_under_way++;
    trusted_rounds_under_way += actor->is_trusted;
    Round round = {.jni = jni, .event = event ? *event : (Event){0}, .lap = lap ? *lap : (Lap){0}};
    if (begin_round(&round)) {
        uint64_t outer = running;
        running |= bit;
        actor->rounds_left--;
        for (round.instruction = actor->first; round.instruction < actor->end; round.instruction++)
            if (program.instructions[round.instruction].is_possible && !is_rescued)
                run_instruction(&round, &program.instructions[round.instruction]);
        running = outer;
        end_round(&round);
    }
    trusted_rounds_under_way -= actor->is_trusted;
    rounds_under_way--;
}

void run_actors(Trigger trigger, int subject, JNIEnv *jni, const Event *event, const Lap *lap) {
    if (journal->phase != PLAYING) return;
    // This event has no JNI environment, but profilers do ask about its method.
    if (trigger == AT_EVENT && subject == JVMTI_EVENT_COMPILED_METHOD_LOAD &&
        (*java_vm)->GetEnv(java_vm, (void **)&jni, JNI_VERSION_1_8))
        return;
    for (Actor *it = program.actors; it < program.actors + program.actor_count && !over; it++)
        if (it->trigger == trigger && it->subject == subject) run_round(it, jni, event, lap);
}

void JNICALL run_agent_thread(jvmtiEnv *env UNUSED, JNIEnv *jni, void *actor) {
    while (!over && ((Actor *)actor)->rounds_left > 0) {
        run_round(actor, jni, NULL, NULL);
        usleep(below(100));
    }
}

// The arguments of a callback that an actor can use, by their kinds.
#define KEEP_ARG(type, name, kind) KEEP_##kind(name)
#define KEEP_JNI(name) jni = name;
#define KEEP_THREAD(name) event.thread = name;
#define KEEP_METHOD(name) event.method = name;
#define KEEP_LOCATION(name) event.location = name;
#define KEEP_OBJECT(name) event.object = name;
#define KEEP_OBJECT_OR_NULL KEEP_OBJECT
#define KEEP_CLASS(name) event.klass = name;
#define KEEP_CLASS_OR_NULL KEEP_CLASS
#define KEEP_CLASS_FILE(name) event.class_file = name;
#define KEEP_LENGTH(name) event.class_file_size = name;
#define KEEP_OUT_MEMORY(name) event.new_class_file = name;
#define KEEP_OUT(name) event.new_class_file_size = name;
#define KEEP_FIELD(name) (void)name;
#define KEEP_OPAQUE(name) (void)name;
#define KEEP_NOTHING

#define EVENT(constant, Name, phases, control, capability, calls, ...)     \
    static void JNICALL on_##Name(jvmtiEnv *env PARAMETERS(__VA_ARGS__)) { \
        Event event = {.number = constant, .env = env, .location = -1};    \
        JNIEnv *jni = NULL;                                                \
        EACH_ITEM(KEEP_, __VA_ARGS__)                                      \
        run_actors(AT_EVENT, constant, jni, &event, NULL);                 \
    }
#include "model/events.def"
#undef EVENT

void prepare_callbacks(void) {
#define EVENT(constant, Name, ...) callbacks.Name = on_##Name;
#include "model/events.def"
}
