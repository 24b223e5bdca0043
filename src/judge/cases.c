#include "judge/cases.h"

#include <stdlib.h>
#include <string.h>

static const StoredCase stored_cases[] = {
#include "judge/stored_cases.inc"
};

const CaseKit *case_kit(const Problem *problem)
{
    static const CaseKit *const kits[GAME_COUNT] = {&slide_cases, &stack_cases};
    return kits[problem->game->id];
}

const Family *family_find(const Problem *problem, const char *name)
{
    for (const Family *family = case_kit(problem)->families; family->name; family++)
        if (strcmp(family->name, name) == 0)
            return family;
    return NULL;
}

void case_generate(Puzzle *puzzle, const Problem *problem, uint64_t seed, const Family *family,
                   int side)
{
    Random random = {seed};
    int unused;
    const Family *picked = case_kit(problem)->pick(problem, &random, &unused);
    const Bounds *bounds = problem->bounds;
    const int any_side = random_between(&random, bounds->least_side, bounds->most_side);
    puzzle->problem = problem;
    (family ? family : picked)->make(puzzle, &random, side ? side : any_side);
}

void case_random(Puzzle *puzzle, const Problem *problem, Random *random)
{
    int side;
    const Family *family = case_kit(problem)->pick(problem, random, &side);
    puzzle->problem = problem;
    family->make(puzzle, random, side);
}

void case_small(Puzzle *puzzle, const Problem *problem, Random *random)
{
    const CaseKit *kit = case_kit(problem);
    puzzle->problem = problem;
    do {
        int side;
        const Family *family = kit->pick(problem, random, &side);
        side = random_between(random, MAX(problem->bounds->least_side, 3), SMALL_SIDE);
        family->make(puzzle, random, side);
    } while (!kit->is_small(puzzle));
}

bool case_answer(const Puzzle *puzzle, uint64_t limit, int64_t *answer)
{
    slidestack_options options = SLIDESTACK_OPTIONS_INIT;
    options.limit = problem_limit(puzzle->problem, limit);
    options.threads = 1;
    options.memory = MIB;
    slidestack_result result = {0};
    const slidestack_status status = puzzle->problem->game->solve(puzzle, &options, &result);
    free((void *)result.moves);
    *answer = result.answer;
    return status == SLIDESTACK_OK;
}

const StoredCase *stored_case(size_t index)
{
    return index < COUNT_OF(stored_cases) ? &stored_cases[index] : NULL;
}

void stored_case_load(const StoredCase *stored, const Problem *problem, Puzzle *puzzle)
{
    const slidestack_options options = SLIDESTACK_OPTIONS_INIT;
    puzzle->problem = problem;
    puzzle_read(puzzle, stored->input, strlen(stored->input), READ_TOLERANTLY, &options);
}

static bool row_takes(const PlanRow *row, const Problem *problem, const StoredCase *stored)
{
    /* The slowest cases wait for the row that is open at the top. */
    const int rank = strcmp(stored->tag, SLOWEST_TAG) == 0 ? INT32_MAX : stored->rank;
    return strcmp(stored->problem, problem->number) == 0 && rank >= row->least && rank <= row->most;
}

/* Without a puzzle to fill, it only counts. */
static const char *next_in_row(Suite *suite, const PlanRow *row, Puzzle *puzzle)
{
    if (row->family) {
        if (suite->within == (size_t)row->count)
            return NULL;
        const int side = row->least + (int)suite->within++ % (row->most - row->least + 1);
        if (puzzle)
            case_generate(puzzle, suite->problem, DEFAULT_SEED + 1000 * suite->row + suite->within,
                          family_find(suite->problem, row->family), side);
        return row->family;
    }
    for (const StoredCase *stored; (stored = stored_case(suite->within++));) {
        if (!row_takes(row, suite->problem, stored))
            continue;
        if (puzzle)
            stored_case_load(stored, suite->problem, puzzle);
        return stored->tag;
    }
    return NULL;
}

const char *suite_next(Suite *suite, Puzzle *puzzle)
{
    const PlanRow *plan = case_kit(suite->problem)->plan(suite->problem);
    for (; plan[suite->row].count > 0; suite->row++, suite->within = 0) {
        const char *name = next_in_row(suite, &plan[suite->row], puzzle);
        if (name) {
            suite->number++;
            return name;
        }
    }
    return NULL;
}

size_t suite_size(const Problem *problem)
{
    Suite suite = {.problem = problem};
    while (suite_next(&suite, NULL))
        continue;
    return suite.number;
}
