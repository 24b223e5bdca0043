#include "branch_cover.h"

#include "judge/cases.h"
#include "judge/mistakes.h"

#include <stdlib.h>

enum {
    BOUNCES = OFF_EDGE + 1,
    LANDINGS = BLOCKED + 1,
    FACINGS = FACING_DOWN,
    BRANCHES = BOUNCES * LANDINGS * FACINGS,
    MAX_MODELS = 32,
    CANDIDATES = 100000,
    LONGEST_GAME = 40,
};

/* For each model, a bit for each branch in which the mistake changes the answer. */
typedef struct {
    uint64_t branches[MAX_MODELS];
} Exposure;

/* The branch that the piece would take if it acted now. */
static int branch_ahead(StackGame *game, int piece)
{
    uint8_t *facing = &game->piece[piece].facing;
    const uint8_t before = *facing;
    const Bounce bounce = stack_obstacle(game, piece);
    if (bounce != NO_BOUNCE)
        *facing = facing_reversed(before);
    const Landing landing = stack_obstacle(game, piece) != NO_BOUNCE ? BLOCKED
                            : stack_color_ahead(game, piece) == RED  ? ONTO_RED
                                                                     : ONTO_WHITE;
    *facing = before;
    return ((int)bounce * LANDINGS + (int)landing) * FACINGS + before - FACING_RIGHT;
}

/* The end turn with the mistake made in one branch, or 0 if it comes after `turns`. */
static int end_with_slip(const Puzzle *puzzle, Model model, int branch, int turns)
{
    StackGame game;
    stack_start(&game, &puzzle->stack, puzzle->problem->movers);
    for (int turn = 1; turn <= turns; turn++)
        for (int piece = 0; piece < puzzle->stack.piece_count; piece++)
            if (branch_ahead(&game, piece) == branch
                    ? stack_mistaken_step(&game, piece, model)
                    : stack_step(&game, piece).pile >= ENDING_HEIGHT)
                return turn;
    return 0;
}

static Exposure exposure_of(const Puzzle *puzzle)
{
    Exposure exposure = {0};
    const int end = end_with_slip(puzzle, (Model){0}, BRANCHES, LONGEST_GAME);
    const Mistake *mistakes = stack_mistakes.mistakes;
    uint64_t *branches = exposure.branches;
    for (Model model = {0}; end > 0 && mistakes[model.mistake].name; model.mistake++)
        for (model.variant = 0; model.variant < mistakes[model.mistake].variants;
             model.variant++, branches++)
            for (int branch = 0; branch < BRANCHES; branch++)
                *branches |= (uint64_t)(end_with_slip(puzzle, model, branch, end) != end) << branch;
    return exposure;
}

static int count_new(const Exposure *exposure, const Exposure *covered)
{
    int count = 0;
    for (size_t model = 0; model < MAX_MODELS; model++)
        count += __builtin_popcountll(exposure->branches[model] & ~covered->branches[model]);
    return count;
}

static void make_candidate(Puzzle *puzzle, const Problem *problem, size_t index)
{
    static const char *const families[] = {"pile-of-five", "blocked", "blue-bounce"};
    const Family *family = family_find(problem, families[index % COUNT_OF(families)]);
    case_generate(puzzle, problem, index, family, problem->bounds->least_side + (int)(index % 2));
}

/* Greedy set cover: takes the candidate that exposes the most, until none adds anything. */
bool cover_branches(const Problem *problem, void (*keep)(const Puzzle *puzzle))
{
    Exposure *exposures = malloc(CANDIDATES * sizeof *exposures), covered = {0};
    if (!exposures)
        return false;
    Puzzle puzzle;
    for (size_t i = 0; i < CANDIDATES; i++) {
        make_candidate(&puzzle, problem, i);
        exposures[i] = exposure_of(&puzzle);
    }
    for (;;) {
        size_t best = 0;
        for (size_t i = 1; i < CANDIDATES; i++)
            if (count_new(&exposures[i], &covered) > count_new(&exposures[best], &covered))
                best = i;
        if (count_new(&exposures[best], &covered) == 0)
            break;
        for (size_t model = 0; model < MAX_MODELS; model++)
            covered.branches[model] |= exposures[best].branches[model];
        make_candidate(&puzzle, problem, best);
        keep(&puzzle);
    }
    free(exposures);
    return true;
}
