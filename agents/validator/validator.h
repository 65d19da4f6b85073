// The validator stands between native code and a VM, and checks each JVMTI and JNI call.
//
// Its rules know no VM. A *host* puts them in place and receives what they find: standalone/ is the
// host for any VM, and mockvm/checker/ the one that is built into the mock. This header is all that
// a host sees.
#pragma once

#include <jvmti.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum {
#define KIND(constant, name, duty) constant,
#include "kinds.def"
#undef KIND
    MISTAKE_KINDS
} MistakeKind;

extern const char *const mistake_names[MISTAKE_KINDS];

enum { SITE_DEPTH = 12, TITLE_SIZE = 160 };

// A call of one function from one place in native code. The thread, the event and the Java method
// are those of the first such call.
typedef struct {
    const char *function;
    const void *frames[SITE_DEPTH]; // innermost first, up to a NULL
    const char *event;              // NULL outside callbacks
    char thread[TITLE_SIZE], java_method[TITLE_SIZE];
} CallSite;

typedef struct {
    MistakeKind kind;
    const CallSite *site;
    const char *message;
    const CallSite *related; // NULL, or a second place that explains the first
    const char *relation;    // what was done there, as in "first deallocated"
    uint64_t count;
} Finding;

typedef struct {
    // The first time that a site makes a kind of mistake, before the VM gets the call.
    void (*report)(const Finding *finding);
    // These may be NULL. How often it has happened since: now and then, and at the end.
    void (*recount)(const CallSite *site, MistakeKind kind, uint64_t count);
    // Asking the VM about a made-up reference or id can crash it. So the finding that a crash
    // would prove is announced before such a question, and withdrawn after it.
    void (*suspect)(const Finding *finding);
    void (*acquit)(const Finding *finding);
    // Fills in the thread and the Java method. By default the validator asks JVMTI.
    void (*describe_thread)(CallSite *site);

    bool judges_all_code;       // and not only the libraries given to validator_judge
    bool reports_all_leftovers; // and not only those that keep growing
    bool has_unique_handles;    // the VM never uses the value of a reference again
} Host;

extern Host validator_host;

// The JavaVM that native code gets in place of the VM's own.
JavaVM *validator_java_vm(JavaVM *real);
// The function to call in place of a library's entry point, such as Agent_OnLoad or JNI_OnLoad.
void *validator_wrap_entry(const char *name, void *entry, void (*after)(void));
// Has the calls of the library that holds the address judged. False if they are already.
bool validator_judge(const void *address);
bool validator_judges(const void *address);
// For a thread that the VM has attached without a call of the JavaVM, as JNI_CreateJavaVM does.
void validator_thread_attached(JavaVM *real);

// For a host that sees calls of the C library. Before `function`, such as free, is given the
// memory: false if that would be a mistake, which has been reported.
bool validator_may_free(const char *function, const void *place, const void *memory);
void validator_report(const char *function, const void *place, MistakeKind kind,
                      const char *message);

// Once the agents are unloaded: reports what they have left behind.
void validator_finish(void);
// Tells the host the counts so far.
void validator_recount(void);

// Whether the environment is the one through which the validator asks its own questions.
bool validator_owns(const void *env);
// Fills in the frames of the native code that has called into the validator's library.
void validator_trace(CallSite *site);
