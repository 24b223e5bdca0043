/* Runs the judge's trials on several launchers at once. */
#pragma once

#include "runner/launcher.h"

typedef struct {
    Launcher launchers[MAX_LAUNCHERS];
    size_t size;
    double time_limit;
    int cause; /* the errno that broke the pool */
} Pool;

/* Call pool_stop whatever this returns. */
bool pool_start(Pool *pool, const Launch *launch, const char *folder, size_t jobs);
void pool_stop(Pool *pool);

/* As `Program.run`. */
size_t pool_run(Pool *pool, Trial *trials, size_t count, unsigned stop_on);
