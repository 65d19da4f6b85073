#include "c_library.h"

#include <dlfcn.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../caller.h"
#include "imports.h"
#include "vm_files.h"

static void checked_free(void *memory) {
    if (validator_may_free("free", CALLING_PLACE, memory)) free(memory);
}

// C++'s operators have several forms, and a program may replace each. So each goes on to the one
// that the first library to import it would have called.
#define OPERATOR(function, title)                                                            \
    static void (*real_##function)(void *, size_t);                                          \
    static void checked_##function(void *memory, size_t size) {                              \
        if (validator_may_free(title, CALLING_PLACE, memory)) real_##function(memory, size); \
    }
OPERATOR(_ZdlPv, "delete")
OPERATOR(_ZdlPvm, "delete")
OPERATOR(_ZdaPv, "delete[]")
OPERATOR(_ZdaPvm, "delete[]")

static void *handler_of(int number) {
    struct sigaction action = {0};
    sigaction(number, NULL, &action);
    return (void *)action.sa_handler;
}

// With libjsig the VM's handler stays in place, and calls the new one.
static void check_handler(const char *function, const void *place, int number, const void *before) {
    if (!is_in_vm(before) || handler_of(number) == before) return;
    char message[TITLE_SIZE];
    (void)snprintf(message, sizeof message,
                   "the VM's handler of signal %d (%s) is replaced; chain handlers with libjsig",
                   number, strsignal(number));
    validator_report(function, place, SIGNAL_HANDLER, message);
}

// The signals that a VM cannot run without. It leaves those that end a process to anyone.
static bool is_vital(int number) {
    return number == SIGSEGV || number == SIGBUS || number == SIGFPE || number == SIGILL ||
           number == SIGUSR2;
}

static int checked_sigaction(int number, const struct sigaction *action, struct sigaction *old) {
    const void *before = action && is_vital(number) ? handler_of(number) : NULL;
    int result = sigaction(number, action, old);
    if (before) check_handler("sigaction", CALLING_PLACE, number, before);
    return result;
}

static sighandler_t checked_signal(int number, sighandler_t handler) {
    const void *before = is_vital(number) ? handler_of(number) : NULL;
    sighandler_t result = signal(number, handler);
    if (before) check_handler("signal", CALLING_PLACE, number, before);
    return result;
}

static jint JNICALL checked_get_created_vms(JavaVM **vms, jsize room, jsize *count) {
    jint (*real)(JavaVM **, jsize, jsize *) = dlsym(RTLD_DEFAULT, "JNI_GetCreatedJavaVMs");
    jsize found = 0;
    jint result = real ? real(vms, room, &found) : JNI_ERR;
    if (result == JNI_OK && found > 0 && room > 0) vms[0] = validator_java_vm(vms[0]);
    if (count) *count = found;
    return result;
}

static bool has_path(const char *path, const void *wanted) {
    return strcmp(path, wanted) == 0;
}

static void watch_operator(void *library, const char *path, const char *name,
                           void (**real)(void *, size_t), void (*checked)(void *, size_t)) {
    void *found = dlsym(RTLD_DEFAULT, name);
    if (!found) found = dlsym(library, name);
    if (!*real) *real = found;
    if (found && found == *real)
        redirect_imports(has_path, path, (Redirection[]){{name, checked}, {0}});
}

void watch_c_library(const char *path) {
    static const Redirection functions[] = {{"free", checked_free},
                                            {"sigaction", checked_sigaction},
                                            {"signal", checked_signal},
                                            {"JNI_GetCreatedJavaVMs", checked_get_created_vms},
                                            {0}};
    void *library = dlopen(path, RTLD_LAZY | RTLD_NOLOAD);
    if (!library) return;
    redirect_imports(has_path, path, functions);
#define WATCH(function) \
    watch_operator(library, path, #function, &real_##function, checked_##function)
    WATCH(_ZdlPv);
    WATCH(_ZdlPvm);
    WATCH(_ZdaPv);
    WATCH(_ZdaPvm);
    dlclose(library);
}
