/* Test inputs: generated families, stored cases, and the order in which the judge runs them. */
#pragma once

#include "base/random.h"
#include "problem/problem.h"

/* The seed of the fixed cases, and of the random ones unless the user picks another. */
enum { DEFAULT_SEED = 1 };

/* A case is small if a person can follow it on paper. */
enum { SMALL_SIDE = 5, SMALL_PIECE_COUNT = 5 };

enum { SYMMETRY_COUNT = 8 };

typedef struct {
    const char *name, *description;
    /* Fills a puzzle whose `problem` is set. Every result is a legal contest input. */
    void (*make)(Puzzle *puzzle, Random *random, int side);
} Family;

/* `count` cases of a family, whose sides run from `least` to `most` and round again. Without a
 * family: the stored cases that come `least` to `most` within their tags, counted from 0. */
typedef struct {
    const char *family;
    int least, most, count;
} PlanRow;

typedef struct {
    const Family *families; /* ends with a NULL name */
    /* The rows end with a count of 0. */
    const PlanRow *(*plan)(const Problem *problem);
    /* The family and the side of a case for the judge's random phase. */
    const Family *(*pick)(const Problem *problem, Random *random, int *side);
    void (*mirror)(Puzzle *puzzle, int symmetry);
    bool (*is_small)(const Puzzle *puzzle);
    /* Steps are numbered from 0. A step that applies gives a legal input that is simpler. */
    size_t (*shrink_steps)(const Puzzle *puzzle);
    bool (*shrink)(Puzzle *puzzle, size_t step);
} CaseKit;

extern const CaseKit slide_cases, stack_cases;

const CaseKit *case_kit(const Problem *problem);
const Family *family_find(const Problem *problem, const char *name);

/* A NULL family and a side of 0 are chosen from the seed. */
void case_generate(Puzzle *puzzle, const Problem *problem, uint64_t seed, const Family *family,
                   int side);

/* The judge's random cases, and small ones from the same families. */
void case_random(Puzzle *puzzle, const Problem *problem, Random *random);
void case_small(Puzzle *puzzle, const Problem *problem, Random *random);

/* The exact answer within `limit`. Returns false if memory ran out. */
bool case_answer(const Puzzle *puzzle, uint64_t limit, int64_t *answer);

/* Found by tools/find_cases.c. A tag is a mistake that the case shows, or what else it is for. */
typedef struct {
    const char *problem, *tag;
    int rank; /* within its problem and tag */
    const char *input;
} StoredCase;

#define SLOWEST_TAG "slowest"

/* NULL past the last. */
const StoredCase *stored_case(size_t index);

/* Reads the case for any problem of its game. */
void stored_case_load(const StoredCase *stored, const Problem *problem, Puzzle *puzzle);

/* A walk through a problem's fixed cases, the most telling first. Start it as {problem}. */
typedef struct {
    const Problem *problem;
    size_t row, within, number;
} Suite;

/* Returns the case's family or tag, or NULL after the last case. */
const char *suite_next(Suite *suite, Puzzle *puzzle);
size_t suite_size(const Problem *problem);

/* Where a symmetry takes the cell at a row and a column. */
void mirror_cell(int symmetry, int side, int *row, int *column);

/* Which row and column the crop numbered `step` removes: the four corners' first, then any. */
enum { CORNER_CROPS = 4 };
void crop_lines(size_t step, int side, int *row, int *column);

/* Removes one row and one column from a square of cells, in place. */
void crop_cells(uint8_t *cells, int side, int row, int column);
void mirror_cells(uint8_t *cells, int side, int symmetry);
