/* A small helper process that runs a program on request. It forks quickly, adds little to the
 * program's measured memory, adopts whatever the program leaves running, and cleans up even if
 * the judge is killed. */
#pragma once

#include "runner/supervise.h"

#include <sys/types.h>

typedef struct {
    pid_t process;
    int socket; /* readable when a run has ended */
} Launcher;

/* A compiler runs in `folder`. For anything else `folder` is made afresh for each run.
 * A function that returns false leaves the cause in errno. */
bool launcher_start(Launcher *launcher, const Launch *launch, const char *folder);
bool launcher_send(const Launcher *launcher, const Buffer *input);

/* A cancelled run must still be received. */
void launcher_cancel(const Launcher *launcher);
bool launcher_receive(const Launcher *launcher, Run *run);

/* Ends any run, and waits until nothing of it is left. */
void launcher_stop(const Launcher *launcher);

/* Returns the index of a launcher whose run has ended, or -1 after an interrupt. */
int launcher_wait(const Launcher *launchers, size_t count);

enum { MAX_LAUNCHERS = 128 };
