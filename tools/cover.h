/* Picks a few cases that between them expose many narrow slips, which random cases seldom do. */
#pragma once

#include "judge/cases.h"

enum { EXPOSURE_WORDS = 32 };

/* A bit for each slip that changes a case's answer. */
typedef struct {
    uint64_t word[EXPOSURE_WORDS];
} Exposure;

typedef struct {
    void (*make_candidate)(Puzzle *puzzle, const Problem *problem, size_t index);
    Exposure (*exposure_of)(const Puzzle *puzzle);
} CoverKit;

extern const CoverKit slide_cover, stack_cover;

/* Passes each chosen case to `keep`. Returns false if memory ran out. */
bool cover_slips(const Problem *problem, void (*keep)(const Puzzle *puzzle));
