/* A user's solution, from a source file or a command line to something that a pool can launch. */
#pragma once

#include "runner/files.h"
#include "runner/source.h"

typedef struct {
    const Problem *problem;
    const Toolchain *toolchain;
    const char *path;     /* of the source, or */
    char *const *command; /* the words of a command */
    Buffer bytes;         /* the source, as it was read */
    Buffer warnings;      /* a line each */

    Source source;
    Run build; /* its verdict is CE if the source does not compile */
    Launch launch;
    Buffer words; /* what `argv` points into */
    char **argv;
} Solution;

/* Returns the name of a program that the toolchain needs and PATH lacks, or NULL. */
const char *toolchain_missing(const Toolchain *toolchain);

/* Builds in `folder`, and completes `launch`, whose limits are already set. Returns false, with
 * errno, if that could not even be tried. */
bool solution_prepare(Solution *solution, const char *folder, Language language);
void solution_free(Solution *solution);
