/* Runs one process within limits, and leaves nothing of it alive. */
#pragma once

#include "judge/program.h"

enum { MAX_INPUT_NAMES = 8 };

typedef struct {
    char *const *argv; /* argv[0] is an absolute path */
    double seconds;    /* of CPU time */
    size_t memory;     /* resident bytes */
    bool is_compiler;  /* keep the start of its errors, not the end, and leave its stack alone */
    const char *input_names[MAX_INPUT_NAMES + 1]; /* besides input.txt; ends with NULL */
} Launch;

/* A run is stopped at this many times its limit, so that a near miss can be told from a spin. */
#define OVERTIME_FACTOR 1.5

/* The verdict is AC if the process ended well, whatever it printed. It stops early when `cancel`
 * becomes readable. Returns 0, or the errno that kept the process from starting.
 * This waits for every child of the caller, which must have no others. */
int supervise(const Launch *launch, const char *folder, int input, int cancel, Run *run);
