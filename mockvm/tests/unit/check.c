#include "check.h"

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TIME_LIMIT_SECONDS = 60 };

void run_scenario(void (*body)(void), const char *name, int status) {
    pid_t child = fork();
    CHECK(child >= 0);
    if (child == 0) {
        alarm(TIME_LIMIT_SECONDS);
        body();
        exit(EXIT_SUCCESS);
    }
    int ending = 0;
    CHECK(waitpid(child, &ending, 0) == child);
    CHECK_THAT(WIFEXITED(ending), "%s ended by signal %d", name, WTERMSIG(ending));
    CHECK_THAT(WEXITSTATUS(ending) == status, "%s ended with status %d, not %d", name,
               WEXITSTATUS(ending), status);
}

void *shared_memory(size_t size) {
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    CHECK(memory != MAP_FAILED);
    return memory;
}
