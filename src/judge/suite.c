#include "judge/suite.h"

#include "base/assets.h"
#include "base/hash.h"
#include "kits.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

enum { SEEDS_PER_ROW = 1000 };

static const CaseKit *cases_of(const Problem *problem)
{
    return kit_of(problem)->cases;
}

const Family *family_find(const Problem *problem, const char *name)
{
    for (const Family *family = cases_of(problem)->families; family->name; family++)
        if (strcmp(family->name, name) == 0)
            return family;
    return NULL;
}

void case_generate(Puzzle *puzzle, const Problem *problem, uint64_t seed, const Family *family,
                   int side)
{
    Random random = {seed};
    int unused;
    const Family *picked = cases_of(problem)->pick(problem, &random, &unused);
    const int any_side = random_between(&random, problem->sides.least, problem->sides.most);
    puzzle->problem = problem;
    (family ? family : picked)->make(puzzle, &random, side ? side : any_side);
}

void case_random(Puzzle *puzzle, const Problem *problem, Random *random)
{
    int side;
    const Family *family = cases_of(problem)->pick(problem, random, &side);
    puzzle->problem = problem;
    family->make(puzzle, random, side);
}

void case_small(Puzzle *puzzle, const Problem *problem, Random *random)
{
    const CaseKit *kit = cases_of(problem);
    puzzle->problem = problem;
    do {
        int side;
        const Family *family = kit->pick(problem, random, &side);
        side = random_between(random, MAX(problem->sides.least, 3), SMALL_SIDE);
        family->make(puzzle, random, side);
    } while (!kit->is_small(puzzle));
}

void case_quick(Puzzle *puzzle, const Problem *problem, Random *random, int side)
{
    puzzle->problem = problem;
    if (cases_of(problem)->make_quick)
        cases_of(problem)->make_quick(puzzle, random, side);
    else
        case_small(puzzle, problem, random);
}

void case_drawn(Puzzle *puzzle, const Problem *problem, Random *random, size_t number,
                bool may_be_large)
{
    const Drawing drawing = cases_of(problem)->drawing(problem);
    if (number % drawing.period != drawing.period - 1)
        case_quick(puzzle, problem, random, 0);
    else if (may_be_large || drawing.may_be_large)
        case_random(puzzle, problem, random);
    else
        case_small(puzzle, problem, random);
}

uint64_t case_hash(const Puzzle *puzzle)
{
    Buffer input = {0};
    puzzle_write(puzzle, &input);
    const uint64_t hash = hash_bytes((const uint8_t *)buffer_text(&input), input.size);
    buffer_free(&input);
    return hash;
}

const char *role_name(Role role)
{
    switch (role) {
    case ROLE_FIRST:
        return "first";
    case ROLE_CONTROL:
        return "control";
    case ROLE_FIXED:
        return "fixed";
    case ROLE_SPARE:
        return "spare";
    case ROLE_SLOWEST:
        return "slowest";
    }
    return NULL;
}

bool stored_case_next(size_t *cursor, StoredCase *stored)
{
    for (const Asset *asset; (asset = &assets[*cursor])->path;) {
        char number[MAX_TAG_BYTES], role[MAX_TAG_BYTES];
        ++*cursor;
        if (sscanf(asset->path, "data/cases/%63[^/]/%*[0-9]-%63[^/]/%*[0-9]-%63[a-z]", number,
                   stored->tag, role) != 3)
            continue;
        stored->problem = problem_find(number);
        stored->input = asset->text;
        stored->role = ROLE_FIRST;
        while (role_name(stored->role) && strcmp(role_name(stored->role), role) != 0)
            stored->role = (Role)(stored->role << 1);
        assert(stored->problem && role_name(stored->role));
        return true;
    }
    return false;
}

void stored_case_load(const StoredCase *stored, const Problem *problem, Puzzle *puzzle)
{
    const slidestack_options options = SLIDESTACK_OPTIONS_INIT;
    assert(stored->problem->game == problem->game);
    puzzle->problem = problem;
    const slidestack_status status =
        puzzle_read(puzzle, stored->input, strlen(stored->input), READ_TOLERANTLY, &options);
    assert(status == SLIDESTACK_OK);
}

static const char *next_generated(Suite *suite, const PlanRow *row, Puzzle *puzzle)
{
    if (suite->within == (size_t)row->count)
        return NULL;
    const int side =
        row->sides.least + (int)suite->within++ % (row->sides.most - row->sides.least + 1);
    const uint64_t seed = 1 + SEEDS_PER_ROW * (uint64_t)row->seed + suite->within;
    if (puzzle)
        case_generate(puzzle, suite->problem, seed, family_find(suite->problem, row->family), side);
    return row->family;
}

static const char *next_stored(Suite *suite, const PlanRow *row, Puzzle *puzzle)
{
    StoredCase *stored = &suite->stored;
    while (stored_case_next(&suite->within, stored))
        if (stored->problem == suite->problem && (stored->role & row->roles)) {
            if (puzzle)
                stored_case_load(stored, suite->problem, puzzle);
            return stored->tag;
        }
    return NULL;
}

const char *suite_next(Suite *suite, Puzzle *puzzle)
{
    const PlanRow *plan = cases_of(suite->problem)->plan(suite->problem);
    for (const PlanRow *row; (row = &plan[suite->row])->family || row->roles;
         suite->row++, suite->within = 0) {
        if (row->is_extra && suite->is_brief)
            continue;
        const char *name = (row->family ? next_generated : next_stored)(suite, row, puzzle);
        if (name) {
            suite->number++;
            return name;
        }
    }
    return NULL;
}
