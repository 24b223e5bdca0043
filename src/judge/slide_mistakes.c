#include "judge/mistakes.h"

#include "base/hash.h"
#include "judge/cases.h"
#include "slide/node.h"

#include <stdlib.h>

typedef enum {
    DOUBLE_MERGE,
    MERGE_FROM_FAR_END,
    NO_MERGE_ACROSS_GAP,
    ONE_MERGE_PER_LINE,
    BOXED_COMPARE, /* the last mistake in the move itself; the rest are in the search */
    STUCK_BOARD_UNSCORED,
    START_IGNORED,
    NO_REPEATED_DIRECTION,
    MISSING_DIRECTION,
    ONE_MOVE_SHORT,
    ONE_MOVE_EXTRA,
    OTHER_GAMES_LIMIT,
    BOARD_NOT_RESTORED,
} SlideMistake;

/* What an unrestored board leads to depends on the order of the directions and on three habits. */
typedef enum { COPY_PER_CALL, ONE_BOARD, WHOLE_SEQUENCES } Sharing;
typedef enum { SKIPS_NOTHING, SKIPS_IF_NOTHING_MOVED, SKIPS_IF_AS_ON_ENTRY } Skipping;
typedef enum { PRUNES_NOTHING, PRUNES_ON_ENTRY, PRUNES_BEFORE_EACH_MOVE } Pruning;

/* A program that lists whole sequences first neither skips nor prunes. */
enum { ORDER_COUNT = 24, HABIT_COUNT = 2 * 3 * 3 + 1 };

static const Mistake mistakes[] = {
    {"double-merge",
     N_("A tile made by a merge merges again in the same move, so 2 2 4 becomes 8 instead of 4 4. "
        "Mark a merged tile, or step past it."),
     2},
    {"merge-from-far-end",
     N_("Tiles pair up from the wrong end, so 2 2 2 moved left becomes 2 4 instead of 4 2. Start "
        "from the edge that the tiles move toward."),
     1},
    {"no-merge-across-gap",
     N_("Only tiles that were already side by side merge, so 2 0 2 becomes 2 2 instead of 4. Close "
        "the gaps before you compare."),
     1},
    {"one-merge-per-line",
     N_("A line stops merging after its first pair, so 2 2 4 4 becomes 4 4 4 instead of 4 8. Look "
        "for a break, or a flag that is never cleared."),
     1},
    {"boxed-compare",
     N_("Tiles above 127 never merge. In Java, == on two Integer objects compares references; use "
        "equals() or int."),
     1},
    {"stuck-board-unscored",
     N_("Moves that change nothing are skipped, but only boards at full depth are scored, so a "
        "stuck board is never counted. Score every board that you visit."),
     1},
    {"start-ignored",
     N_("The starting board's tiles are not counted, so the answer is too low when no move "
        "beats them. Start the best from the largest tile in the input."),
     2},
    {"no-repeated-direction",
     N_("The same direction is never tried twice running, but a second move can merge again: "
        "2 2 4 needs two moves left. Skip a move only if it changes nothing."),
     1},
    {"missing-direction",
     N_("One of the four directions is never tried. Check the bounds of the loop over directions, "
        "and that no two cases make the same move."),
     MOVE_COUNT},
    {"one-move-short",
     N_("The search stops one move early. Check where the depth starts and where it ends, and "
        "that the board after the last move is scored."),
     1},
    {"one-move-extra",
     N_("The search makes one move too many. Check whether the test of the depth needs == or >= "
        "instead of >."),
     1},
    {"other-games-limit",
     N_("The search uses the other problem's number of moves. 12100 allows 5, and 12094 allows "
        "10."),
     1},
    {"board-not-restored",
     N_("The next direction is tried on the board that the last one left. Copy the board, every "
        "row of it, before each move, or restore it after each."),
     (ORDER_COUNT * HABIT_COUNT)},
    {0},
};

enum { SMALLEST_BOXED_LEVEL = 8 }; /* 128 */

static bool may_merge(int mistake, Level level, bool adjacent, int merges_so_far)
{
    return !(mistake == NO_MERGE_ACROSS_GAP && !adjacent) &&
           !(mistake == ONE_MERGE_PER_LINE && merges_so_far > 0) &&
           !(mistake == BOXED_COMPARE && level >= SMALLEST_BOXED_LEVEL);
}

static void flawed_line(SlideBoard *board, Move move, int line, Model model)
{
    const int side = board->side;
    const bool from_far_end = model.mistake == MERGE_FROM_FAR_END;
    Level laid[SLIDE_MAX_SIDE];
    int count = 0, merges = 0, last_place = 0;
    bool just_made = false;
    for (int place = 0; place < side; place++) {
        const Level tile =
            board
                ->cell[slide_cell_at(side, from_far_end ? move_opposite(move) : move, line, place)];
        if (!tile)
            continue;
        just_made = count > 0 && laid[count - 1] == tile &&
                    (!just_made || model.mistake == DOUBLE_MERGE) &&
                    may_merge(model.mistake, tile, place == last_place + 1, merges);
        if (just_made)
            laid[count - 1]++;
        else
            laid[count++] = tile;
        /* The second way to merge twice also merges the new tile with the one before it. */
        while (model.mistake == DOUBLE_MERGE && model.variant == 1 && count > 1 &&
               laid[count - 1] == laid[count - 2])
            laid[--count - 1]++;
        merges += just_made;
        last_place = place;
    }
    for (int place = 0; place < side; place++)
        board->cell[slide_cell_at(side, move, line, place)] =
            place >= count ? 0 : laid[from_far_end ? count - 1 - place : place];
}

static bool model_move(SlideBoard *board, Move move, Model model)
{
    if (model.mistake > BOXED_COMPARE)
        return slide_move(board, move, NULL);
    const SlideBoard before = *board;
    for (int line = 0; line < board->side; line++)
        flawed_line(board, move, line, model);
    return !slide_same_board(board, &before);
}

static int model_limit(const Problem *problem, Model model)
{
    if (model.mistake == OTHER_GAMES_LIMIT)
        return problem->limit == 5 ? 10 : 5;
    return problem->limit + (model.mistake == ONE_MOVE_EXTRA) - (model.mistake == ONE_MOVE_SHORT);
}

static bool is_forbidden(Model model, const char *path, int depth, Move move)
{
    return (model.mistake == MISSING_DIRECTION && (int)move == model.variant) ||
           (model.mistake == NO_REPEATED_DIRECTION && depth > 0 &&
            path[depth - 1] == MOVE_LETTERS[move]);
}

/* Ten moves are too many to try in full, so boards up to MEMO_SIDE are remembered. */
enum { MEMO_SIDE = 6, MEMO_SLOTS = 1 << 12, MAX_MOVES_TRIED = 200000, MAX_IDLE_MOVES = 2000 };

typedef struct {
    Level cell[MEMO_SIDE * MEMO_SIDE];
    uint8_t moves_left, last_letter;
} Memo;

typedef struct {
    const Puzzle *puzzle;
    Model model;
    int limit;
    Sharing sharing;
    Skipping skipping;
    Pruning pruning;
    Move order[MOVE_COUNT];
    char path[MAX_MODEL_MOVES + 1], best_path[MAX_MODEL_MOVES + 1];
    Level best, ceiling;
    long moves_tried, last_gain;
    Memo *memo;
    Parting *parting; /* if set, the search stops at the first board that was not restored */
    bool stopped;
} Explorer;

static bool was_explored(Explorer *explorer, const SlideBoard *board, int depth)
{
    if (!explorer->memo)
        return false;
    Memo key = {.moves_left = (uint8_t)(explorer->limit - depth)};
    memcpy(key.cell, board->cell, (size_t)board->side * (size_t)board->side);
    if (explorer->model.mistake == NO_REPEATED_DIRECTION && depth > 0)
        key.last_letter = (uint8_t)explorer->path[depth - 1];
    Memo *slot = &explorer->memo[hash_bytes((const uint8_t *)&key, sizeof key) % MEMO_SLOTS];
    const bool known = memcmp(slot, &key, sizeof key) == 0;
    *slot = key;
    return known;
}

static void score(Explorer *explorer, Level level, int depth)
{
    if (level <= explorer->best)
        return;
    explorer->best = level;
    explorer->last_gain = explorer->moves_tried;
    memcpy(explorer->best_path, explorer->path, (size_t)depth);
    explorer->best_path[depth] = '\0';
}

/* The second way to ignore the start counts only the tiles that merges make. */
static bool scores_merges_only(Model model)
{
    return model.mistake == START_IGNORED && model.variant == 1;
}

static Level largest_merged(const SlideBoard *before, Move move)
{
    SlideBoard board = *before;
    SlideMotion motion;
    slide_move(&board, move, &motion);
    Level largest = 0;
    for (int at = 0; at < board.side * board.side; at++)
        largest = motion.merged[at] ? MAX(largest, board.cell[at]) : largest;
    return largest;
}

static void explore(Explorer *explorer, const SlideBoard *board, int depth)
{
    const Model model = explorer->model;
    if (!scores_merges_only(model) &&
        (model.mistake != STUCK_BOARD_UNSCORED || depth == explorer->limit))
        score(explorer, slide_largest(board), depth);
    /* Only a tile that merges twice can outgrow the weight that is still in time. */
    const uint64_t moves_left =
        model.mistake == DOUBLE_MERGE ? SLIDESTACK_UNLIMITED : (uint64_t)(explorer->limit - depth);
    if (depth == explorer->limit || slide_ceiling(board, moves_left) <= explorer->best ||
        was_explored(explorer, board, depth))
        return;
    for (Move move = MOVE_DOWN; move <= MOVE_UP && !explorer->stopped; move++) {
        if (is_forbidden(model, explorer->path, depth, move))
            continue;
        explorer->stopped = ++explorer->moves_tried > MAX_MOVES_TRIED;
        explorer->path[depth] = MOVE_LETTERS[move];
        if (scores_merges_only(model))
            score(explorer, largest_merged(board, move), depth + 1);
        SlideBoard next = *board;
        /* A move that changes nothing matters only as a way round the ban on repeats. */
        if (model_move(&next, move, model) || model.mistake == NO_REPEATED_DIRECTION)
            explore(explorer, &next, depth + 1);
    }
}

/* Plays `count` moves by the right rules, and keeps the boards around the last. */
static void play_right(Parting *parting, const SlideBoard *start, const char *moves, int count)
{
    parting->slide.right = parting->slide.before = *start;
    for (int i = 0; i < count; i++) {
        parting->slide.before = parting->slide.right;
        slide_move(&parting->slide.right, move_from_letter(moves[i]), NULL);
    }
    parting->slide.move = (char)(count > 0 ? moves[count - 1] : '\0');
    parting->slide.number = count;
    parting->frame = (uint64_t)count;
}

static bool move_unrestored(Explorer *explorer, SlideBoard *board, int depth, Move move)
{
    const bool changed = slide_move(board, move, NULL);
    explorer->path[depth] = MOVE_LETTERS[move];
    explorer->moves_tried++;
    score(explorer, slide_largest(board), 0);
    /* On one board the search is a single walk of up to a million moves, and it soon settles. */
    if (explorer->sharing != COPY_PER_CALL)
        explorer->stopped |= explorer->moves_tried - explorer->last_gain > MAX_IDLE_MOVES &&
                             is_deep(explorer->puzzle->problem);
    else
        explorer->stopped |= explorer->moves_tried > MAX_MOVES_TRIED;
    Parting *parting = explorer->parting;
    if (parting) {
        play_right(parting, &explorer->puzzle->slide, explorer->path, depth + 1);
        parting->slide.wrong = *board;
        memset(parting->slide.moves, 0, sizeof parting->slide.moves);
        memcpy(parting->slide.moves, explorer->path, (size_t)depth + 1);
        explorer->stopped |= !slide_same_board(board, &parting->slide.right);
    } else {
        explorer->stopped |= explorer->best == explorer->ceiling;
    }
    return changed;
}

static bool cannot_improve(const Explorer *explorer, const SlideBoard *board, int depth)
{
    return slide_largest(board) + explorer->limit - depth <= explorer->best;
}

static void explore_unrestored(Explorer *explorer, SlideBoard *board, int depth)
{
    const bool copies = explorer->sharing == COPY_PER_CALL;
    if (depth == explorer->limit || (copies && was_explored(explorer, board, depth)) ||
        (explorer->pruning == PRUNES_ON_ENTRY && cannot_improve(explorer, board, depth)))
        return;
    const SlideBoard on_entry = *board;
    SlideBoard copy = *board;
    if (copies)
        board = &copy;
    for (int i = 0; i < MOVE_COUNT && !explorer->stopped; i++) {
        if (explorer->pruning == PRUNES_BEFORE_EACH_MOVE && cannot_improve(explorer, board, depth))
            return;
        const bool moved = move_unrestored(explorer, board, depth, explorer->order[i]);
        if ((explorer->skipping != SKIPS_IF_NOTHING_MOVED || moved) &&
            (explorer->skipping != SKIPS_IF_AS_ON_ENTRY || !slide_same_board(board, &on_entry)))
            explore_unrestored(explorer, board, depth + 1);
    }
}

static void play_whole_sequences(Explorer *explorer, SlideBoard *board)
{
    for (long sequence = 0; sequence < 1L << 2 * explorer->limit && !explorer->stopped; sequence++)
        for (int depth = 0; depth < explorer->limit && !explorer->stopped; depth++)
            move_unrestored(explorer, board, depth,
                            explorer->order[sequence >> 2 * (explorer->limit - 1 - depth) & 3]);
}

static void start_unrestored(Explorer *explorer)
{
    int code = explorer->model.variant;
    for (int i = 0; i < MOVE_COUNT; i++) {
        const int other = code % (i + 1);
        code /= i + 1;
        explorer->order[i] = explorer->order[other];
        explorer->order[other] = (Move)i;
    }
    explorer->skipping = (Skipping)(code % 3);
    explorer->pruning = (Pruning)(code / 3 % 3);
    explorer->sharing = (Sharing)(code / 9);
    SlideBoard board = explorer->puzzle->slide;
    explorer->best = slide_largest(&board);
    explorer->ceiling = slide_ceiling(&board, SLIDESTACK_UNLIMITED);
    if (explorer->sharing == WHOLE_SEQUENCES)
        play_whole_sequences(explorer, &board);
    else
        explore_unrestored(explorer, &board, 0);
}

static bool run_model(Explorer *explorer, const Puzzle *puzzle, Model model)
{
    explorer->puzzle = puzzle;
    explorer->model = model;
    explorer->limit = puzzle->problem->limit;
    if (is_deep(puzzle->problem)) {
        explorer->memo = puzzle->slide.side <= MEMO_SIDE ? calloc(MEMO_SLOTS, sizeof(Memo)) : NULL;
        if (!explorer->memo)
            return false;
    }
    if (model.mistake == BOARD_NOT_RESTORED)
        start_unrestored(explorer);
    else
        explore(explorer, &explorer->puzzle->slide, 0);
    free(explorer->memo);
    return explorer->moves_tried <= MAX_MOVES_TRIED;
}

static bool changes_limit(Model model)
{
    return model.mistake >= ONE_MOVE_SHORT && model.mistake <= OTHER_GAMES_LIMIT;
}

static bool answer(const Puzzle *puzzle, Model model, int64_t *printed)
{
    const bool ignores_start = model.mistake == START_IGNORED && model.variant == 0;
    if (changes_limit(model) || ignores_start) {
        const bool known =
            case_answer(puzzle, (uint64_t)model_limit(puzzle->problem, model), printed);
        if (ignores_start && *printed == tile_value(slide_largest(&puzzle->slide)))
            *printed = 0;
        return known;
    }
    Explorer explorer = {0};
    const bool known = run_model(&explorer, puzzle, model);
    *printed = tile_value(explorer.best);
    return known;
}

/* The moves of whichever game gets further: the other cannot follow them to the end. */
static bool find_telling_moves(const Puzzle *puzzle, Model model, char *moves)
{
    slidestack_options options = SLIDESTACK_OPTIONS_INIT;
    options.limit = (uint64_t)MAX(puzzle->problem->limit, model_limit(puzzle->problem, model));
    options.shortest = true;
    options.memory = MIB;
    slidestack_result right;
    if (puzzle->problem->game->solve(puzzle, &options, &right) != SLIDESTACK_OK)
        return false;
    Explorer explorer = {0};
    const bool overshoots = model.mistake <= BOXED_COMPARE && run_model(&explorer, puzzle, model) &&
                            tile_value(explorer.best) > right.answer;
    const char *telling = overshoots ? explorer.best_path : right.moves;
    memcpy(moves, telling, strlen(telling) + 1);
    free((void *)right.moves);
    return true;
}

static bool part(const Puzzle *puzzle, Model model, Parting *parting)
{
    const int limit = puzzle->problem->limit;
    char *moves = parting->slide.moves;
    parting->right_course = parting->wrong_course = PLAYS_ON;
    if (model.mistake == BOARD_NOT_RESTORED)
        return run_model(&(Explorer){.parting = parting}, puzzle, model) &&
               !slide_same_board(&parting->slide.right, &parting->slide.wrong);
    if (!find_telling_moves(puzzle, model, moves))
        return false;
    if (model.mistake == STUCK_BOARD_UNSCORED || model.mistake == START_IGNORED) {
        play_right(parting, &puzzle->slide, moves, 0);
        parting->slide.wrong = puzzle->slide;
        return true;
    }
    for (int depth = 0; moves[depth]; depth++) {
        const Move move = move_from_letter(moves[depth]);
        play_right(parting, &puzzle->slide, moves, depth + 1);
        parting->slide.wrong = parting->slide.before;
        if (depth >= model_limit(puzzle->problem, model) || is_forbidden(model, moves, depth, move))
            parting->wrong_course = MAKES_NO_MOVE;
        else
            model_move(&parting->slide.wrong, move, model);
        if (depth == limit) {
            parting->right_course = MAKES_NO_MOVE;
            parting->slide.right = parting->slide.before;
            parting->frame = (uint64_t)limit;
            moves[limit] = '\0';
        }
        if (!slide_same_board(&parting->slide.right, &parting->slide.wrong))
            return true;
    }
    return false;
}

const MistakeKit slide_mistakes = {mistakes, answer, part};
