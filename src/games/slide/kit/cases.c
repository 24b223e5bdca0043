/* Sliding tiles: the families of test boards, and the steps that shrink one. */
#include "games/slide/kit/kit.h"

#include "game/grid.h"
#include "games/slide/kit/quick.h"

#include <string.h>

enum { LEVEL_2 = 2, LEVEL_8 = 4, LEVEL_256 = 9, LEVEL_1024 = 11, MAX_TRIES = 60 };

static void clear(SlideBoard *board, int side)
{
    board->side = side;
    memset(board->cell, 0, (size_t)side * (size_t)side);
}

static void scatter(SlideBoard *board, Random *random, int side, int percent, int least, int most)
{
    clear(board, side);
    for (int at = 0; at < side * side; at++)
        if (random_percent(random, percent))
            board->cell[at] = (Level)random_between(random, least, most);
    if (slide_largest(board) == 0)
        board->cell[random_between(random, 0, side * side - 1)] = (Level)least;
}

static void make_wide(Puzzle *puzzle, Random *random, int side)
{
    scatter(slide_board_to_change(puzzle), random, side, 100, LEVEL_2, LEVEL_1024);
}

static void make_low(Puzzle *puzzle, Random *random, int side)
{
    scatter(slide_board_to_change(puzzle), random, side, 100, LEVEL_2, LEVEL_8);
}

static void make_high(Puzzle *puzzle, Random *random, int side)
{
    scatter(slide_board_to_change(puzzle), random, side, 100, LEVEL_256, LEVEL_1024);
}

static void make_half(Puzzle *puzzle, Random *random, int side)
{
    scatter(slide_board_to_change(puzzle), random, side, 50, LEVEL_2, LEVEL_1024);
}

static void make_sparse(Puzzle *puzzle, Random *random, int side)
{
    scatter(slide_board_to_change(puzzle), random, side, 10, LEVEL_2, LEVEL_1024);
}

static void make_largest(Puzzle *puzzle, Random *random, int side)
{
    scatter(slide_board_to_change(puzzle), random, side, 100, LEVEL_1024, LEVEL_1024);
}

static void make_random(Puzzle *puzzle, Random *random, int side)
{
    const int percent = MIN(random_between(random, 30, 130), 100);
    const int spread = random_between(random, 1, 6);
    const int least = random_between(random, LEVEL_2, LEVEL_1024 - spread);
    scatter(slide_board_to_change(puzzle), random, side, percent, least, least + spread);
}

/* Mostly the first or the last, because that is where loops go wrong. */
static int edgy_line(Random *random, int side)
{
    const int choice = random_between(random, 0, 4);
    return choice < 2 ? 0 : choice < 4 ? side - 1 : random_between(random, 0, side - 1);
}

static int edgy_cell(Random *random, int side)
{
    const int row = edgy_line(random, side);
    return row * side + edgy_line(random, side);
}

static void make_single(Puzzle *puzzle, Random *random, int side)
{
    clear(slide_board_to_change(puzzle), side);
    const int at = edgy_cell(random, side);
    slide_board_to_change(puzzle)->cell[at] = (Level)random_between(random, LEVEL_2, LEVEL_1024);
}

/* Odd and even levels alternate like a chessboard, and one tile is larger than the rest. */
static void make_stuck(Puzzle *puzzle, Random *random, int side)
{
    clear(slide_board_to_change(puzzle), side);
    for (int at = 0; at < side * side; at++)
        slide_board_to_change(puzzle)->cell[at] =
            (Level)(LEVEL_2 + 2 * random_between(random, 0, 3) + (at / side + at % side) % 2);
    const int at = edgy_cell(random, side);
    slide_board_to_change(puzzle)->cell[at] =
        (Level)random_between(random, LEVEL_1024 - 1, LEVEL_1024);
}

/* 2 2 4 8 ... from one end of a line, so that each move makes one merge there. */
static void make_lane(Puzzle *puzzle, Random *random, int side)
{
    clear(slide_board_to_change(puzzle), side);
    const Move move = (Move)random_between(random, 0, MOVE_COUNT - 1);
    const int line = edgy_line(random, side);
    const int tiles = MIN(side, puzzle->problem->limit + 1);
    const int least = random_between(random, LEVEL_2, LEVEL_1024 - MAX(tiles - 2, 0));
    for (int place = 0; place < tiles; place++)
        slide_board_to_change(puzzle)->cell[slide_cell_at(side, move, line, place)] =
            (Level)(least + MAX(place - 1, 0));
}

/* The only two largest tiles lie on edges, among small ones that must be got out of the way. */
static void make_pair(Puzzle *puzzle, Random *random, int side)
{
    scatter(slide_board_to_change(puzzle), random, side, MIN(400 / side, 80), LEVEL_2, LEVEL_8 + 1);
    for (int i = 0; i < 2; i++)
        slide_board_to_change(puzzle)->cell[edgy_cell(random, side)] = LEVEL_1024;
}

/* Takes the first board on which move number `moves` improves the answer. The least slip in any
 * move is then likely to change it. */
static void make_improving(Puzzle *puzzle, Random *random, int side, int moves)
{
    int64_t before = 0, after = 0;
    for (int tries = 0; tries < MAX_TRIES && before == after; tries++) {
        make_random(puzzle, random, side);
        if (!puzzle_answer(puzzle, (uint64_t)moves - 1, &before) ||
            !puzzle_answer(puzzle, (uint64_t)moves, &after))
            return;
    }
}

static void make_tight(Puzzle *puzzle, Random *random, int side)
{
    make_improving(puzzle, random, side, puzzle->problem->limit);
}

static void make_just_short(Puzzle *puzzle, Random *random, int side)
{
    make_improving(puzzle, random, side, puzzle->problem->limit + 1);
}

static const Family families[] = {
    {"random", N_("any density, a few neighbouring values"), make_random},
    {"tight", N_("the answer needs every move"), make_tight},
    {"just-short", N_("one more move would give a larger tile"), make_just_short},
    {"pair", N_("two large tiles on the edges must meet"), make_pair},
    {"lane", N_("a chain of merges in one line"), make_lane},
    {"stuck", N_("no move changes anything"), make_stuck},
    {"single", N_("one tile"), make_single},
    {"largest", N_("every tile is 1024"), make_largest},
    {"wide", N_("full, tiles from 2 to 1024"), make_wide},
    {"low", N_("full, tiles from 2 to 8"), make_low},
    {"high", N_("full, tiles from 256 to 1024"), make_high},
    {"half", N_("half full, tiles from 2 to 1024"), make_half},
    {"sparse", N_("a tenth full, tiles from 2 to 1024"), make_sparse},
    {0},
};

/* The stored cases are chosen for the mistakes that they catch, and these rows add the sizes. A
 * board of side 20 costs as much as 25 of side 4, so a slow language gets only one for each kind of
 * fault: the largest tiles, a last row or column that is left out, and a full line. */
static const PlanRow shallow_plan[] = {
    {.roles = ROLE_FIRST},
    {"single", {1, 3}, .count = 3, .seed = 1},
    {"stuck", {2, 4}, .count = 6, .seed = 2},
    {"random", {2, 3}, .count = 4, .seed = 3},
    {.roles = ROLE_CONTROL | ROLE_FIXED},
    {"tight", {6, 9}, .count = 4, .seed = 9},
    {"largest", {2, 2}, .count = 1, .seed = 11},
    {"largest", {20, 20}, .count = 1, .seed = 12},
    {"tight", {20, 20}, .count = 2, .seed = 13},
    {"lane", {20, 20}, .count = 1, .seed = 15},
    {"tight", {10, 20}, .count = 11, .seed = 17, .is_extra = true},
    {"just-short", {11, 11}, .count = 1, .seed = 10, .is_extra = true},
    {"stuck", {20, 20}, .count = 1, .seed = 14, .is_extra = true},
    {"lane", {20, 20}, .count = 3, .seed = 18, .is_extra = true},
    {"pair", {20, 20}, .count = 1, .seed = 16, .is_extra = true},
    {0},
};

/* The slowest come early: a program that fails them would labour over every other case too, and the
 * first of those that it failed would vary with the machine. */
static const PlanRow deep_plan[] = {
    {.roles = ROLE_FIRST},
    {.roles = ROLE_SLOWEST},
    {"single", {1, 3}, .count = 6, .seed = 1},
    {"stuck", {2, 4}, .count = 12, .seed = 2},
    {"random", {2, 4}, .count = 9, .seed = 3},
    {.roles = ROLE_CONTROL | ROLE_FIXED},
    {"lane", {2, 19}, .count = 18, .seed = 5},
    {"pair", {3, 6}, .count = 8, .seed = 6},
    {"tight", {5, 7}, .count = 12, .seed = 7, .is_long = true},
    {"just-short", {5, 7}, .count = 6, .seed = 8, .is_long = true},
    {"tight", {8, 10}, .count = 3, .seed = 9, .is_long = true},
    {"largest", {2, 2}, .count = 1, .seed = 10},
    {"largest", {20, 20}, .count = 1, .seed = 11, .is_long = true},
    {"tight", {20, 20}, .count = 1, .seed = 12, .is_extra = true},
    {"sparse", {20, 20}, .count = 1, .seed = 13, .is_extra = true},
    {"lane", {20, 20}, .count = 3, .seed = 14},
    {"stuck", {20, 20}, .count = 1, .seed = 15},
    {0},
};

static const PlanRow *plan(const Problem *problem)
{
    return problem->runs_long ? deep_plan : shallow_plan;
}

static const Family *pick(const Problem *problem, Random *random, int *side)
{
    /* The first three families show the most, and are fair at any size. */
    const bool telling = random_percent(random, 80);
    const int family = random_between(random, 0, telling ? 2 : (int)COUNT_OF(families) - 2);
    const bool large = random_percent(random, problem->runs_long ? 4 : 25);
    const int most = large && (telling || !problem->runs_long) ? problem->sides.most : 7;
    *side = random_between(random, telling ? 3 : 1, most);
    return &families[family];
}

static void mirror(Puzzle *puzzle, int symmetry)
{
    mirror_cells(slide_board_to_change(puzzle)->cell, slide_board(puzzle)->side, symmetry);
}

static bool is_small(const Puzzle *puzzle)
{
    return slide_board(puzzle)->side <= SMALL_SIDE;
}

static Effort solving_effort(const Puzzle *puzzle, int64_t answer)
{
    /* A search of five moves makes 1365 boards, and a pruned one of ten some thirty times that. */
    enum { EFFORT_PER_CELL = 550, EFFORT_PER_CELL_IF_PRUNED = 16000 };
    (void)answer;
    const Effort side = (Effort)slide_board(puzzle)->side;
    const int spared_moves = MAX(5 - puzzle->problem->limit, 0);
    return side * side *
           (puzzle->problem->runs_long ? EFFORT_PER_CELL_IF_PRUNED
                                       : EFFORT_PER_CELL >> 2 * spared_moves);
}

static void crop(SlideBoard *board, size_t step)
{
    int row, column;
    crop_lines(step, board->side, &row, &column);
    crop_cells(board->cell, board->side--, row, column);
}

static void clear_line(SlideBoard *board, int line)
{
    const Move move = line < board->side ? MOVE_LEFT : MOVE_UP;
    for (int place = 0; place < board->side; place++)
        board->cell[slide_cell_at(board->side, move, line % board->side, place)] = 0;
}

static void halve_from(SlideBoard *board, int level)
{
    for (int at = 0; at < board->side * board->side; at++)
        if (board->cell[at] >= level)
            board->cell[at]--;
}

static size_t shrink_steps(const Puzzle *puzzle)
{
    const size_t side = (size_t)slide_board(puzzle)->side;
    return CORNER_CROPS + 2 * side + 3 * side * side + (LEVEL_1024 - LEVEL_2);
}

/* The boldest steps come first. */
static bool shrink(Puzzle *puzzle, size_t step)
{
    SlideBoard *board = slide_board_to_change(puzzle);
    const SlideBoard before = *board;
    const int cells = board->side * board->side;
    int index = (int)step;
    if (index < CORNER_CROPS)
        crop(board, step);
    else if ((index -= CORNER_CROPS) < 2 * board->side)
        clear_line(board, index);
    else if ((index -= 2 * board->side) < cells)
        crop(board, CORNER_CROPS + (size_t)index);
    else if ((index -= cells) < cells)
        board->cell[index] = 0;
    else if ((index -= cells) < LEVEL_1024 - LEVEL_2)
        halve_from(board, LEVEL_2 + 1 + index);
    else if (board->cell[index -= LEVEL_1024 - LEVEL_2] > LEVEL_2)
        board->cell[index]--;
    return slide_largest(board) > 0 && !slide_same_board(board, &before);
}

/* A search that must be pruned has many ways to be wrong on a few boards only. */
static Drawing drawing(const Problem *problem)
{
    return problem->runs_long ? (Drawing){2000, 32} : (Drawing){200, 4};
}

const CaseKit slide_cases = {
    .families = families,
    .showpiece = "tight",
    .plan = plan,
    .pick = pick,
    .drawing = drawing,
    .mirror = mirror,
    .is_small = is_small,
    .solving_effort = solving_effort,
    .shrink_steps = shrink_steps,
    .shrink = shrink,
    .short_limit = 3,
    .seeks_largest_cell = true,
    .make_quick = slide_make_quick,
};
