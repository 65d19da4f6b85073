#include "launcher/fork_server.h"

#include <err.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LONGEST_REQUEST = 4096 };

static char request[LONGEST_REQUEST];
static char **command_line;

// Not through stdio, whose buffer a fork would inherit. The client awaits each answer before it
// asks again, so nothing follows the line. The server ends when the client has gone.
static void await_request(void) {
    size_t length = 0;
    while (!length || request[length - 1] != '\n') {
        if (length == sizeof request) errx(EXIT_FAILURE, "a request is over %zu bytes", length);
        ssize_t got = read(STDIN_FILENO, request + length, sizeof request - length);
        if (got <= 0) exit(got ? EXIT_FAILURE : EXIT_SUCCESS);
        length += got;
    }
    request[length - 1] = '\0';
}

static void become_run(int *count, char ***words) {
    close(STDIN_FILENO);
    if (open("/dev/null", O_RDONLY) != STDIN_FILENO) err(EXIT_FAILURE, "cannot open /dev/null");
    command_line = calloc(strlen(request) + *count, sizeof(char *));
    if (!command_line) err(EXIT_FAILURE, "cannot start a run");
    int length = 0;
    command_line[length++] = (*words)[0];
    char *rest;
    for (char *word = strtok_r(request, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        command_line[length++] = word;
    for (int i = 2; i < *count; i++)
        command_line[length++] = (*words)[i];
    *count = length;
    *words = command_line;
}

void serve_forks(int *count, char ***words) {
    for (;;) {
        await_request();
        pid_t run = fork();
        if (run == 0) break;
        int status = 0;
        if (run < 0 || waitpid(run, &status, 0) < 0) err(EXIT_FAILURE, "cannot start a run");
        if (dprintf(STDIN_FILENO, "%d\n", status) < 0) err(EXIT_FAILURE, "cannot answer");
    }
    become_run(count, words);
}
