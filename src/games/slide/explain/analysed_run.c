#include "games/slide/explain/analysed_run.h"

#include "games/slide/explain/branching_site.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_CALLERS = 8 };

static unsigned exact_directions(const BoardTable *table, BoardId from, BoardId to)
{
    unsigned directions = 0;
    for (Move move = 0; move < (Move)MOVE_COUNT; move++) {
        SlideBoard moved;
        board_move(table, from, move, &moved);
        if (memcmp(moved.cell, board_cells(table, to), table->cell_count) == 0)
            directions |= 1U << move;
    }
    return directions;
}

static int by_start(const void *first, const void *second)
{
    const SeenMove *a = first, *b = second;
    return (a->from > b->from) - (a->from < b->from);
}

static void list_moves(SlideRun *run)
{
    const BoardTable *table = run->table;
    MoveCursor cursor = move_cursor(run->history, run->sites.moves);
    for (BoardChange change; move_cursor_next(&cursor, &change);) {
        const BoardId from = change.from->board, to = change.to->board;
        SeenMove *move = run->end++;
        *move = (SeenMove){change.from, change.to, change.outcome};
        BoardUse *use = &run->uses[board_shape(table, from)];
        use->moves++;
        use->idle_moves += move->outcome == MOVED_NOTHING;
        if (move->outcome == MOVED_RIGHTLY)
            use->successors |= (uint8_t)(1U << successor_index(table, from, to));
        if (move->outcome != MOVED_WRONGLY)
            move->directions = exact_directions(table, from, to);
        run->uses[from].directions |= (uint8_t)move->directions;
    }
    /* A recursive call returns after the calls that follow from its move. */
    if (run->end > run->moves && move_site_is_call(run->sites.moves))
        qsort(run->moves, (size_t)(run->end - run->moves), sizeof *run->moves, by_start);
}

/* The nearest recursive call from `call` outward, or NO_ID. */
static CallId search_call(const BoardHistory *history, CallId call)
{
    const Call *calls = history->recording->calls;
    for (int step = 0; step < MAX_CALLERS && call != NO_ID; step++, call = calls[call].caller)
        if (history->is_recursive[calls[call].function])
            return call;
    return NO_ID;
}

/* `last` has room for each call, and one more. Returns whether any move has a sibling. */
static bool link_siblings(SlideRun *run, const SeenMove **last, bool by_caller)
{
    const Recording *recording = run->history->recording;
    bool has_siblings = false;
    memset(last, 0, (recording->call_count + 1) * sizeof(const SeenMove *));
    for (SeenMove *move = run->moves; move < run->end; move++) {
        CallId call = move->search =
            search_call(run->history, sample_call(run->history, move->from));
        if (by_caller && call != NO_ID)
            call = recording->calls[call].caller;
        const SeenMove **slot = &last[call == NO_ID ? recording->call_count : call];
        move->sibling = *slot;
        if (*slot && boards_alike(run->table, (*slot)->from->board, move->from->board))
            move->place = ((*slot)->place + 1) % MOVE_COUNT;
        has_siblings |= *slot != NULL;
        *slot = move;
    }
    return has_siblings;
}

static bool merges_too_much(const BoardTable *table, const SeenMove *seen)
{
    const int left = board_count_tiles(table, board_cells(table, seen->to->board));
    for (Move move = 0; move < (Move)MOVE_COUNT; move++) {
        SlideBoard moved;
        board_move(table, seen->from->board, move, &moved);
        if (board_count_tiles(table, moved.cell) <= left)
            return false;
    }
    return true;
}

/* A right move that is seen half finished still leads to its result, never merges too much, and is
 * not moved on in three ways. A board of the rules may be one that the search jumped to, unless a
 * move function returned it. */
static bool is_surely_wrong(const SlideRun *run, const SeenMove *move)
{
    const BoardTable *table = run->table;
    const MoveSite site = run->sites.moves;
    if (move->outcome != MOVED_WRONGLY || !board_is_legal(table, move->from->board))
        return false;
    if (site.to && site.from == site.to && site.to->kind == SITE_ENTRY &&
        move->to == move->from + 1)
        return true; /* a search's first call from a board */
    if (board_is_legal(table, move->to->board))
        return move_site_is_call(site) && !run->history->is_recursive[site.to->function] &&
               merges_too_much(table, move);
    return board_misses_a_successor(table, move->from->board) || merges_too_much(table, move) ||
           __builtin_popcount(shape_use(run, move->to->board)->successors) >= 3;
}

/* A move that mixes up rows and columns gives another move's result, turned. That is harmless in
 * itself, and wrong only if the other three moves lie upright and this one's result never comes. */
static bool is_other_move_turned(const SlideRun *run, const SeenMove *move)
{
    const unsigned missing = ALL_MOVES & ~(unsigned)run->uses[move->from->board].directions;
    if (move->outcome != MOVED_RIGHTLY || move->directions || __builtin_popcount(missing) != 1)
        return false;
    return !board_was_held(run->table,
                           board_successors(run->table, move->from->board)[__builtin_ctz(missing)]);
}

/* Whether the rows or the columns keep their sums only if the board was turned. */
static bool looks_turned(const SlideRun *run, const SeenMove *move)
{
    const BoardId from = move->from->board, to = move->to->board;
    for (int symmetry = 0; symmetry < SYMMETRY_COUNT; symmetry++)
        if (board_keeps_lines(run->table, from, symmetry, MOVE_LEFT, to) ||
            board_keeps_lines(run->table, from, symmetry, MOVE_UP, to))
            return symmetry > 0;
    return false;
}

static void summarise(SlideRun *run)
{
    size_t right = 0, wrong = 0, upright = 0, turned = 0, incomplete = 0;
    unsigned always = ALL_MOVES;
    for (const SeenMove *move = run->moves; move < run->end; move++) {
        run->has_wrong_move = run->has_wrong_move || is_surely_wrong(run, move);
        run->turns_one_move = run->turns_one_move || is_other_move_turned(run, move);
        wrong += move->outcome == MOVED_WRONGLY;
        turned += move->outcome == MOVED_WRONGLY && looks_turned(run, move);
        if (move->outcome != MOVED_RIGHTLY)
            continue;
        right++;
        upright += move->directions != 0;
        incomplete += board_misses_a_successor(run->table, move->from->board);
        always &= move->directions;
    }
    /* A program that turns its board between moves has few upright results, and those by chance. */
    run->turns_one_move &= 2 * upright > right;
    run->has_wrong_move |= run->turns_one_move;
    run->is_upright =
        right == 0 ? 4 * turned <= wrong : 10 * upright >= 9 * right || run->turns_one_move;
    run->has_one_move = always != 0 && MOVE_COUNT * right >= wrong;
    run->only_move = always ? (Move)__builtin_ctz(always) : MOVE_LEFT;
    /* The last few boards of a recording that was cut short have lost their moves. */
    run->makes_every_move = wrong == 0 && 50 * incomplete < right;

    MoveCursor calls = move_cursor(run->history, run->sites.recursion);
    for (BoardChange call; move_cursor_next(&calls, &call);)
        run->has_wrong_call |= call.outcome == MOVED_WRONGLY;
}

/* Fills in the rest of a run that has its history and sites. Returns false if memory ran out. */
static bool analyse(SlideRun *run)
{
    const BoardSeries *results = run->sites.moves.to;
    run->table = &run->history->table;
    run->end = run->moves = calloc(results ? results->count + 1 : 1, sizeof *run->moves);
    run->shows_idle_moves =
        results &&
        (results->kind == SITE_ENTRY ||
         (results->kind == SITE_RETURN && !run->history->is_recursive[results->function]));
    run->uses = calloc(run->table->count, sizeof *run->uses);
    const SeenMove **last =
        calloc(run->history->recording->call_count + 1, sizeof(const SeenMove *));
    const bool has_memory = run->moves && run->uses && last;
    if (has_memory) {
        list_moves(run);
        /* In some searches each call is given a direction, and makes only that move. */
        if (!link_siblings(run, last, false))
            link_siblings(run, last, true);
        summarise(run);
    }
    free(last);
    return has_memory;
}

const SlideRun *slide_runs_analyse(const RecordedRun *recorded, size_t count, SlideRun *runs)
{
    const BoardLayout *layout = NULL;
    const SlideRun *control = NULL;
    for (size_t at = count; at-- > 0;) {
        SlideRun *run = &runs[at];
        run->index = (uint32_t)at;
        run->history = board_history_read(&recorded[at], layout);
        if (!run->history ||
            (!control && !(move_sites_find(run->history, &run->sites) &&
                           prefer_branching_site(run->history, &run->sites.moves))))
            return NULL;
        if (board_was_held(&run->history->table, START_BOARD))
            layout = &run->history->layout;
        if (run->sites.moves.to)
            control = run;
    }
    for (SlideRun *run = runs; control && run < runs + count; run++) {
        run->sites = (MoveSites){move_site_in(run->history, control->sites.moves),
                                 move_site_in(run->history, control->sites.recursion)};
        if (!analyse(run))
            return NULL;
    }
    return control;
}

void slide_runs_free(SlideRun *runs, size_t count)
{
    for (SlideRun *run = runs; run < runs + count; run++) {
        board_history_free(run->history);
        free(run->moves);
        free(run->uses);
    }
}

bool idles_too_often(const SlideRun *run, BoardId board)
{
    const BoardUse *use = shape_use(run, board);
    const uint32_t allowed = (uint32_t)__builtin_popcount(moves_between(run->table, board, board));
    return use->idle_moves > 0 && MOVE_COUNT * use->idle_moves >= (allowed + 1) * use->moves &&
           board_misses_a_successor(run->table, board);
}

bool never_moves_on(const SlideRun *run)
{
    const BoardUse *use = shape_use(run, START_BOARD);
    return use->moves == (size_t)(run->end - run->moves) &&
           use->moves - use->idle_moves > 2 * MOVE_COUNT;
}

bool keeps_to_rules(const SlideRun *run)
{
    /* Between rounds of a loop, a search may jump to another board of the rules. */
    for (const SeenMove *move = run->moves; move < run->end; move++)
        if (move->outcome == MOVED_WRONGLY && (run->sites.moves.from->kind == SITE_ENTRY ||
                                               !board_is_legal(run->table, move->to->board)))
            return false;
    return !run->has_wrong_call;
}

const SeenMove *first_move_graded(const SlideRun *run, MoveGrade grade)
{
    for (const SeenMove *move = run->moves; move < run->end; move++)
        if (move->grade == grade)
            return move;
    return NULL;
}
