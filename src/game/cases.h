/* A game's test inputs: generated families, the plan of its fixed cases, and ways to shrink one. */
#pragma once

#include "base/random.h"
#include "game/finding.h"
#include "game/game.h"
#include "game/traits.h"

typedef struct {
    const char *name, *description;
    /* Fills a puzzle whose `problem` is set. Every result is a legal contest input. */
    void (*make)(Puzzle *puzzle, Random *random, int side);
} Family;

/* What a stored case is for. Its file's name ends in this: 01-first.in. */
typedef enum {
    ROLE_FIRST = 1 << 0,   /* the likeliest to fail; it also tells the models apart */
    ROLE_CONTROL = 1 << 1, /* a fixed case that also tells the models apart */
    ROLE_FIXED = 1 << 2,
    ROLE_SPARE = 1 << 3, /* only evidence for naming a mistake */
    ROLE_SLOWEST = 1 << 4,
} Role;

/* Either `count` cases of a family, whose sides run through `sides` and round again, or the stored
 * cases that have one of `roles`. A row's cases depend on its own `seed` alone. */
typedef struct {
    const char *family;
    Range sides;
    int count, seed;
    unsigned roles;
    bool is_extra; /* costly, so only for a native program */
    bool is_long;  /* a search that takes too long under the sanitizers */
} PlanRow;

/* A case is small if a person can follow it on paper. */
enum { SMALL_SIDE = 5 };

/* The judge's random cases by default. Quick ones catch the most for their cost. */
typedef struct {
    unsigned milliseconds; /* of work */
    size_t period;         /* all but one case in so many are quick ones */
    bool may_be_large;     /* those others */
} Drawing;

typedef struct {
    const Family *families; /* ends with a NULL name */
    const char *showpiece;  /* the family that makes a good example */
    /* The fixed cases, the most telling first. They end with a row of zeros. */
    const PlanRow *(*plan)(const Problem *problem);
    /* The family and the side of a case for the judge's random phase. */
    const Family *(*pick)(const Problem *problem, Random *random, int *side);
    Drawing (*drawing)(const Problem *problem);
    /* Applies one of grid.h's symmetries, which keeps the answer. */
    void (*mirror)(Puzzle *puzzle, int symmetry);
    bool (*is_small)(const Puzzle *puzzle);
    /* What an ordinary solution in C spends on the puzzle, which has this answer. */
    Effort (*solving_effort)(const Puzzle *puzzle, int64_t answer);
    /* Steps are numbered from 0. A step that applies gives a legal input that is simpler. */
    size_t (*shrink_steps)(const Puzzle *puzzle);
    bool (*shrink)(Puzzle *puzzle, size_t step);

    /* The rest may be NULL. */

    int rule_number; /* one that the rules name, besides the limit; or 0 */
    int short_limit; /* with which a game is much quicker, and still shows most mistakes; or 0 */
    bool seeks_largest_cell; /* as the answer */

    /* Makes a case that is cheap to make, to run and to follow, and that a rare mistake is likely
     * to get wrong. It is small if `side` is 0. */
    void (*make_quick)(Puzzle *puzzle, Random *random, int side);
    /* Makes a case in which so little happens that it seldom shows two mistakes at once. */
    void (*make_brief)(Puzzle *puzzle, Random *random);
    /* Where the answer is a game's length: whether a person can follow a game that has it. */
    bool (*is_short)(int64_t answer);
    /* Where a game may go on for ever but for the limit: says so if this one does. */
    bool (*tell_of_limit)(const Puzzle *puzzle, Language language, Finding *finding);
} CaseKit;
