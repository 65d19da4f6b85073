// `java --fork-server ARGUMENT...` runs one command line many times, and pays once for exec and for
// dynamic linking. Each run is a fork from before the VM exists, so it behaves as a launch does.
//
// Standard input is a socket. A line on it asks for a run, and holds options, parted by spaces,
// that go before the arguments. The answer is a line with the run's status as waitpid gives it.
#pragma once

#define FORK_SERVER_OPTION "--fork-server"

// Returns only in a fork, with its own command line in `count` and `words`.
void serve_forks(int *count, char ***words);
