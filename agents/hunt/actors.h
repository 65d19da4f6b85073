// Running the actors of the program.
#ifndef HUNT_ACTORS_H
#define HUNT_ACTORS_H

#include "hunt/program.h"

// How many rounds are under way: of all actors, and of the trusted ones.
extern atomic_int rounds_under_way, trusted_rounds_under_way;

// One round of each actor that has this trigger and subject. `event` and `lap` may be NULL.
void run_actors(Trigger trigger, int subject, JNIEnv *jni, const Event *event, const Lap *lap);
void JNICALL run_agent_thread(jvmtiEnv *env, JNIEnv *jni, void *actor);
// Sets `callbacks` to ones that run the actors.
void prepare_callbacks(void);

#endif
