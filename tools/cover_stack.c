/* Learners write each branch of a piece's step apart. The slips here are the modelled mistakes,
 * each made for only one kind of bounce, landing and direction. */
#include "cover.h"

#include "judge/mistakes.h"

enum {
    BOUNCES = OFF_EDGE + 1,
    LANDINGS = BLOCKED + 1,
    FACINGS = FACING_DOWN,
    BRANCHES = BOUNCES * LANDINGS * FACINGS,
    LONGEST_GAME = 40,
};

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

/* A word for each model, and in it a bit for each branch. */
static Exposure exposure_of(const Puzzle *puzzle)
{
    Exposure exposure = {0};
    const int end = end_with_slip(puzzle, (Model){0}, BRANCHES, LONGEST_GAME);
    const Mistake *mistakes = stack_mistakes.mistakes;
    uint64_t *branches = exposure.word;
    for (Model model = {0}; end > 0 && mistakes[model.mistake].name; model.mistake++)
        for (model.variant = 0; model.variant < mistakes[model.mistake].variants;
             model.variant++, branches++)
            for (int branch = 0; branch < BRANCHES; branch++)
                *branches |= (uint64_t)(end_with_slip(puzzle, model, branch, end) != end) << branch;
    return exposure;
}

static void make_candidate(Puzzle *puzzle, const Problem *problem, size_t index)
{
    static const char *const families[] = {"pile-of-five", "blocked", "blue-bounce"};
    const Family *family = family_find(problem, families[index % COUNT_OF(families)]);
    case_generate(puzzle, problem, index, family, problem->bounds->least_side + (int)(index % 2));
}

const CoverKit stack_cover = {make_candidate, exposure_of};
