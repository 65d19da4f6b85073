#include "tests/unit/scenario.h"

#include <stdio.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TIME_LIMIT_SECONDS = 60 };

void expect_that(bool holds, const char *condition, const char *file, int line) {
    if (holds) return;
    fprintf(stderr, "%s:%d: expected %s\n", file, line, condition);
    exit(EXIT_FAILURE);
}

void run_scenario(void (*body)(void), const char *name, int status) {
    pid_t child = fork();
    EXPECT(child >= 0);
    if (child == 0) {
        alarm(TIME_LIMIT_SECONDS);
        body();
        exit(EXIT_SUCCESS);
    }
    int ending = 0;
    EXPECT(waitpid(child, &ending, 0) == child);
    if (WIFEXITED(ending) && WEXITSTATUS(ending) == status) return;
    fprintf(stderr, "%s: expected status %d, and got %s %d\n", name, status,
            WIFEXITED(ending) ? "status" : "signal",
            WIFEXITED(ending) ? WEXITSTATUS(ending) : WTERMSIG(ending));
    exit(EXIT_FAILURE);
}

void *shared_memory(size_t size) {
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    EXPECT(memory != MAP_FAILED);
    return memory;
}
