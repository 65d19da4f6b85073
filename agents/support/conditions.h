// The conditions that a mode puts a case under, such as "collecting".
//
// The driver names them in the file `conditions`, one on a line. Each has a source file of its own,
// which sets it up and writes a proof into the transcript once it has seen the condition hold. A
// case knows nothing of all this.
#ifndef SUPPORT_CONDITIONS_H
#define SUPPORT_CONDITIONS_H

#include <jvmti.h>
#include <stdbool.h>

// Any of the functions may be NULL.
typedef struct Condition {
    const char *name;
    void (*load)(void);         // before the case's ON_LOAD
    void (*begin)(JNIEnv *jni); // on the main thread, before the fixture's body
    // Before each probe of a situation or a stop, and after it unless its thread has probed itself:
    // any call could then deliver what the probe has set going, such as an exception.
    void (*around_probe)(JNIEnv *jni);
    void (*end)(void); // on the main thread, after the fixture's body
    struct Condition *next;
} Condition;

// A condition adds itself as the library is loaded, so a reproducer can leave out the others.
// The function's name is numbered, since a reproducer has all its files in one.
#define CONDITION(...) NUMBERED_CONDITION(__COUNTER__, __VA_ARGS__)
#define NUMBERED_CONDITION(number, ...) ADD_CONDITION(number, __VA_ARGS__)
#define ADD_CONDITION(number, ...)                                          \
    __attribute__((constructor)) static void add_condition_##number(void) { \
        static Condition condition = {__VA_ARGS__};                         \
        conditions_add(&condition);                                         \
    }
void conditions_add(Condition *condition);

void conditions_load(void);
void conditions_around_probe(JNIEnv *jni);
void conditions_end(void);

// An environment for a condition's own use, with these callbacks. NULL if the VM gives none.
jvmtiEnv *condition_environment(const jvmtiEventCallbacks *callbacks);

#endif
