// What the VM does on its own account. Each job gets a daemon thread in the system group, which
// lasts as long as the job does.
#pragma once

#include "threads/thread.h"

// May be called from a timer. The job is dropped unless the VM is in the live phase.
void start_service(const char *thread_name, void (*job)(Thread *self, void *data), void *data);

// From now on, SIGQUIT prints the threads and sends DataDumpRequest.
void serve_quit_signal(void);
