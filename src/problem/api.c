/* The public functions: they check their arguments, and leave the work to the layers below. */
#include "problem/problem.h"

#include <stdlib.h>
#include <string.h>

/* Where the options ended in the first release. */
#define FIRST_OPTIONS_SIZE (offsetof(slidestack_options, context) + sizeof(void *))

/* Fields that the caller's older header lacks keep their defaults. */
static bool take_options(slidestack_options *options, const slidestack_options *given)
{
    *options = (slidestack_options)SLIDESTACK_OPTIONS_INIT;
    if (!given)
        return true;
    if (given->size < FIRST_OPTIONS_SIZE)
        return false;
    memcpy(options, given, MIN(given->size, sizeof *options));
    return options->seconds >= 0;
}

const char *slidestack_version(void)
{
    return SLIDESTACK_VERSION;
}

static slidestack_status read_new(const char *name, const void *text, size_t size, Reading reading,
                                  const slidestack_options *given, Puzzle **out)
{
    slidestack_options options;
    const Problem *problem = problem_find(name);
    if (!problem || (!text && size > 0) || !take_options(&options, given))
        return SLIDESTACK_BAD_ARGUMENT;
    Puzzle *puzzle = malloc(sizeof *puzzle);
    if (!puzzle)
        return SLIDESTACK_NO_MEMORY;
    puzzle->problem = problem;
    const slidestack_status status = puzzle_read(puzzle, text, size, reading, &options);
    if (status == SLIDESTACK_OK && out)
        *out = puzzle;
    else
        free(puzzle);
    return status;
}

slidestack_status slidestack_read(const char *problem, const void *text, size_t size,
                                  const slidestack_options *options, slidestack_puzzle **puzzle)
{
    if (!puzzle)
        return SLIDESTACK_BAD_ARGUMENT;
    *puzzle = NULL;
    return read_new(problem, text, size, READ_TOLERANTLY, options, puzzle);
}

slidestack_status slidestack_validate(const char *problem, const void *text, size_t size,
                                      const slidestack_options *options)
{
    return read_new(problem, text, size, READ_STRICTLY, options, NULL);
}

slidestack_status slidestack_solve(const slidestack_puzzle *puzzle,
                                   const slidestack_options *options, slidestack_result **result)
{
    if (!result)
        return SLIDESTACK_BAD_ARGUMENT;
    *result = NULL;
    slidestack_options taken;
    if (!puzzle || !take_options(&taken, options))
        return SLIDESTACK_BAD_ARGUMENT;
    slidestack_result *found = calloc(1, sizeof *found);
    if (!found)
        return SLIDESTACK_NO_MEMORY;
    taken.limit = problem_limit(puzzle->problem, taken.limit);
    const slidestack_status status = puzzle->problem->game->solve(puzzle, &taken, found);
    if (status == SLIDESTACK_OK || status == SLIDESTACK_STOPPED)
        *result = found;
    else
        free(found);
    return status;
}

void slidestack_puzzle_free(slidestack_puzzle *puzzle)
{
    free(puzzle);
}

void slidestack_result_free(slidestack_result *result)
{
    if (result)
        free((void *)result->moves);
    free(result);
}
