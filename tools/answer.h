#pragma once

#include "judge/cases.h"

#include <stdlib.h>

/* A tool can do nothing without memory, so it exits if that runs out. */
static inline int64_t answer_within(const Puzzle *puzzle, uint64_t limit)
{
    int64_t answer;
    if (!case_answer(puzzle, limit, &answer))
        exit(EXIT_FAILURE);
    return answer;
}
