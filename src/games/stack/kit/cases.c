/* Stacking pieces: the families of test games, and the steps that shrink one. */
#include "games/stack/kit/kit.h"

#include "game/grid.h"

#include <string.h>

enum { MAX_TRIES = 4000, SHORT_GAME = 40, EASY_GAME = 10, SMALL_PIECE_COUNT = 5 };

/* What happened in a game. Most random games never end, and a wrong program prints -1 for them as
 * well, so a family tries games until it has one that ends and shows its event. */
typedef enum {
    ENDS = 1 << 0,
    OUTLASTS_LIMIT = 1 << 1,
    IS_LONG = 1 << 2,
    PILE_OF_FIVE = 1 << 3,
    PILE_OF_SIX = 1 << 4,
    THREE_ONTO_RED = 1 << 5,
    ENDS_OFF_BLUE = 1 << 6,
    ENDS_OFF_EDGE = 1 << 7,
    PIECE_BLOCKED = 1 << 8,
} Highlight;

static unsigned events_of_last(StackStep step, int turn)
{
    return ENDS | (turn > SHORT_GAME ? IS_LONG : 0U) | (step.pile == 5 ? PILE_OF_FIVE : 0U) |
           (step.pile == 6 ? PILE_OF_SIX : 0U) | (step.bounce == OFF_BLUE ? ENDS_OFF_BLUE : 0U) |
           (step.bounce == OFF_EDGE ? ENDS_OFF_EDGE : 0U);
}

static unsigned play(const Puzzle *puzzle, int turns)
{
    StackGame game;
    stack_start_puzzle(&game, puzzle);
    unsigned events = 0;
    for (int turn = 1; turn <= turns; turn++)
        for (int piece = 0; piece < stack_setup(puzzle)->piece_count; piece++) {
            const StackStep step = stack_step(&game, piece);
            if (step.pile >= ENDING_HEIGHT)
                return events | events_of_last(step, turn);
            events |= step.landing == BLOCKED ? PIECE_BLOCKED : 0U;
            events |= step.landing == ONTO_RED && step.carried == 3 ? THREE_ONTO_RED : 0U;
        }
    return events | OUTLASTS_LIMIT;
}

typedef struct {
    int red, blue; /* percent of the cells; 0 for any */
    int pieces;    /* at least */
    bool on_edges;
    unsigned events;
    int most_pieces, most_turns; /* 0 for the usual */
} GameRecipe;

static void place_piece(StackSetup *setup, Random *random, bool on_edge)
{
    Piece piece = {.facing = (uint8_t)random_between(random, FACING_RIGHT, FACING_DOWN)};
    do {
        int row = on_edge ? 0 : random_between(random, 0, setup->side - 1);
        int column = random_between(random, 0, setup->side - 1);
        mirror_cell(random_between(random, 0, SYMMETRY_COUNT - 1), setup->side, &row, &column);
        piece.row = (uint8_t)row;
        piece.column = (uint8_t)column;
    } while (!stack_setup_add(setup, piece));
}

static void make(Puzzle *puzzle, Random *random, int side, GameRecipe recipe)
{
    const int usual_turns =
        recipe.events & (OUTLASTS_LIMIT | IS_LONG) ? puzzle->problem->limit : 4 * SHORT_GAME;
    const int turns = recipe.most_turns ? recipe.most_turns : usual_turns;
    const int pieces =
        random_between(random, MAX(recipe.pieces, CONTEST_LEAST_PIECES),
                       recipe.most_pieces ? recipe.most_pieces : CONTEST_MOST_PIECES);
    StackSetup *setup = stack_setup_to_change(puzzle);
    setup->side = side;
    for (int tries = 0; tries < MAX_TRIES; tries++) {
        const int red = recipe.red ? recipe.red : random_between(random, 10, 50);
        const int blue = recipe.blue ? recipe.blue : random_between(random, 0, 20);
        for (int at = 0; at < side * side; at++) {
            const int draw = random_between(random, 0, 99);
            setup->color[at] = draw < red ? RED : draw < red + blue ? BLUE : WHITE;
        }
        for (setup->piece_count = 0; setup->piece_count < pieces;)
            place_piece(setup, random, recipe.on_edges);
        if (!recipe.events || (play(puzzle, turns) & recipe.events) == recipe.events)
            return;
    }
}

#define FAMILY(function, ...)                                                                      \
    static void function(Puzzle *puzzle, Random *random, int side)                                 \
    {                                                                                              \
        make(puzzle, random, side, (GameRecipe){__VA_ARGS__});                                     \
    }

FAMILY(make_random, .events = 0)
FAMILY(make_ending, .events = ENDS)
FAMILY(make_long, .pieces = 7, .events = IS_LONG)
FAMILY(make_crowded, .pieces = 10, .events = ENDS)
FAMILY(make_red, .red = 70, .events = ENDS)
FAMILY(make_blue, .blue = 30, .pieces = 5, .events = ENDS)
FAMILY(make_edges, .on_edges = true, .events = ENDS)
FAMILY(make_five, .pieces = 5, .events = PILE_OF_FIVE)
FAMILY(make_six, .pieces = 9, .events = PILE_OF_SIX)
FAMILY(make_three_onto_red, .pieces = 5, .events = ENDS | THREE_ONTO_RED)
FAMILY(make_blue_bounce, .blue = 15, .events = ENDS_OFF_BLUE)
FAMILY(make_edge_bounce, .events = ENDS_OFF_EDGE)
FAMILY(make_blocked, .blue = 25, .pieces = 5, .events = ENDS | PIECE_BLOCKED)
FAMILY(make_endless, .events = OUTLASTS_LIMIT)

static const Family families[] = {
    {"random", N_("any game"), make_random},
    {"ending", N_("the game ends"), make_ending},
    {"long", N_("the game ends after more than 40 turns"), make_long},
    {"crowded", N_("ten pieces"), make_crowded},
    {"red", N_("mostly red cells"), make_red},
    {"blue", N_("many blue cells"), make_blue},
    {"edges", N_("every piece starts on an edge"), make_edges},
    {"pile-of-five", N_("the game ends on a pile of five"), make_five},
    {"pile-of-six", N_("the game ends on a pile of six"), make_six},
    {"three-onto-red", N_("three pieces turn over together"), make_three_onto_red},
    {"blue-bounce", N_("a bounce off blue ends the game"), make_blue_bounce},
    {"edge-bounce", N_("a bounce off an edge ends the game"), make_edge_bounce},
    {"blocked", N_("a piece is blocked on both sides"), make_blocked},
    {"endless", N_("no end within 1000 turns"), make_endless},
    {0},
};

/* The stored cases are chosen for the mistakes that they catch. These rows add the sizes, and one
 * of each way to end. */
static const PlanRow plan_rows[] = {
    {.roles = ROLE_FIRST},
    {"ending", {4, 5}, .count = 4, .seed = 1},
    {"endless", {4, 12}, .count = 3, .seed = 2},
    {"edge-bounce", {4, 6}, .count = 3, .seed = 3},
    {"blue-bounce", {4, 6}, .count = 3, .seed = 4},
    {"three-onto-red", {4, 7}, .count = 4, .seed = 5},
    {"blocked", {4, 7}, .count = 4, .seed = 6},
    {"pile-of-five", {4, 7}, .count = 2, .seed = 7},
    {"pile-of-six", {4, 5}, .count = 4, .seed = 8},
    {.roles = ROLE_CONTROL | ROLE_FIXED},
    {"long", {4, 12}, .count = 9, .seed = 14},
    {"edges", {12, 12}, .count = 4, .seed = 15},
    {"crowded", {12, 12}, .count = 3, .seed = 16},
    {0},
};

static const PlanRow *plan(const Problem *problem)
{
    (void)problem;
    return plan_rows;
}

static const Family *pick(const Problem *problem, Random *random, int *side)
{
    const int most = random_percent(random, 30) ? problem->sides.most : 7;
    *side = random_between(random, problem->sides.least, most);
    return &families[random_between(random, 0, (int)COUNT_OF(families) - 2)];
}

static void mirror(Puzzle *puzzle, int symmetry)
{
    StackSetup *setup = stack_setup_to_change(puzzle);
    mirror_cells(setup->color, setup->side, symmetry);
    for (Piece *piece = setup->piece; piece < setup->piece + setup->piece_count; piece++) {
        int row = piece->row, column = piece->column;
        mirror_cell(symmetry, setup->side, &row, &column);
        uint8_t facing = piece->facing;
        if (symmetry & (facing >= FACING_UP ? 1 : 2))
            facing = facing_reversed(facing);
        if (symmetry & 4) /* right and down change places, and so do left and up */
            facing = (uint8_t)(FACING_RIGHT + FACING_DOWN - facing);
        *piece = (Piece){(uint8_t)row, (uint8_t)column, facing, 0};
    }
}

/* Puts the game in one corner of a larger board. */
static void enlarge(Puzzle *puzzle, Random *random, int side)
{
    StackSetup *setup = stack_setup_to_change(puzzle);
    for (int at = side * side - 1; at >= 0; at--) {
        const int row = at / side, column = at % side;
        setup->color[at] =
            MAX(row, column) < setup->side ? setup->color[row * setup->side + column] : BLUE;
    }
    setup->side = side;
    mirror(puzzle, random_between(random, 0, SYMMETRY_COUNT - 1));
}

static void make_quick(Puzzle *puzzle, Random *random, int side)
{
    const int most_pieces = random_percent(random, 70) ? SMALL_PIECE_COUNT : CONTEST_MOST_PIECES;
    const int own_side = random_percent(random, 70) ? puzzle->problem->sides.least : SMALL_SIDE;
    make(puzzle, random, side ? MIN(own_side, side) : own_side,
         (GameRecipe){.events = ENDS, .most_pieces = most_pieces, .most_turns = EASY_GAME});
    if (side > own_side)
        enlarge(puzzle, random, side);
}

static void make_brief(Puzzle *puzzle, Random *random)
{
    make(puzzle, random, puzzle->problem->sides.least,
         (GameRecipe){.events = ENDS, .most_pieces = SMALL_PIECE_COUNT, .most_turns = 2});
}

static bool is_short(int64_t answer)
{
    return answer >= 0 && answer <= EASY_GAME;
}

static bool tell_of_limit(const Puzzle *puzzle, Language language, Finding *finding)
{
    slidestack_options options = SLIDESTACK_OPTIONS_INIT;
    options.limit = 100 * (uint64_t)puzzle->problem->limit;
    slidestack_result result;
    if (stack_game.solve(puzzle, &options, &result) != SLIDESTACK_OK ||
        result.outcome != SLIDESTACK_NEVER)
        return false;
    finding_say(finding,
                tr(language, "This game never ends. The rules stop at turn %d and print -1, so "
                             "check that your loop over turns stops there too."),
                puzzle->problem->limit);
    return true;
}

static bool is_small(const Puzzle *puzzle)
{
    return stack_setup(puzzle)->side <= SMALL_SIDE &&
           stack_setup(puzzle)->piece_count <= SMALL_PIECE_COUNT;
}

static Effort solving_effort(const Puzzle *puzzle, int64_t answer)
{
    enum { EFFORT_PER_STEP = 2 };
    const Effort turns = (Effort)(answer > 0 ? answer : puzzle->problem->limit);
    return turns * (Effort)stack_setup(puzzle)->piece_count * EFFORT_PER_STEP;
}

static bool remove_piece(StackSetup *setup, int index)
{
    setup->piece_count--;
    memmove(&setup->piece[index], &setup->piece[index + 1],
            (size_t)(setup->piece_count - index) * sizeof(Piece));
    return true;
}

static bool crop(StackSetup *setup, size_t step)
{
    int row, column;
    crop_lines(step, setup->side, &row, &column);
    crop_cells(setup->color, setup->side--, row, column);
    for (int index = setup->piece_count - 1; index >= 0; index--) {
        Piece *piece = &setup->piece[index];
        if (piece->row == row || piece->column == column) {
            remove_piece(setup, index);
        } else {
            piece->row = (uint8_t)(piece->row - (piece->row > row));
            piece->column = (uint8_t)(piece->column - (piece->column > column));
        }
    }
    return true;
}

static bool whiten(StackSetup *setup, int first, int count)
{
    bool changed = false;
    for (int at = first; at < first + count; at++) {
        changed |= setup->color[at] != WHITE;
        setup->color[at] = WHITE;
    }
    return changed;
}

static size_t shrink_steps(const Puzzle *puzzle)
{
    const size_t side = (size_t)stack_setup(puzzle)->side;
    return CORNER_CROPS + (size_t)stack_setup(puzzle)->piece_count + side + 2 * side * side;
}

/* The boldest steps come first. */
static bool take_step(StackSetup *setup, int index)
{
    const int side = setup->side;
    if (index < CORNER_CROPS)
        return crop(setup, (size_t)index);
    if ((index -= CORNER_CROPS) < setup->piece_count)
        return remove_piece(setup, index);
    if ((index -= setup->piece_count) < side)
        return whiten(setup, index * side, side);
    if ((index -= side) < side * side)
        return crop(setup, CORNER_CROPS + (size_t)index);
    return whiten(setup, index - side * side, 1);
}

static bool shrink(Puzzle *puzzle, size_t step)
{
    StackSetup *setup = stack_setup_to_change(puzzle);
    return take_step(setup, (int)step) && setup->side >= puzzle->problem->sides.least &&
           setup->piece_count >= CONTEST_LEAST_PIECES;
}

/* A long game shows more, and costs little on any board. */
static Drawing drawing(const Problem *problem)
{
    (void)problem;
    return (Drawing){500, 2, .may_be_large = true};
}

const CaseKit stack_cases = {
    .families = families,
    .showpiece = "ending",
    .plan = plan,
    .pick = pick,
    .drawing = drawing,
    .mirror = mirror,
    .is_small = is_small,
    .solving_effort = solving_effort,
    .shrink_steps = shrink_steps,
    .shrink = shrink,
    .make_quick = make_quick,
    .make_brief = make_brief,
    .rule_number = 4,
    .is_short = is_short,
    .tell_of_limit = tell_of_limit,
};
