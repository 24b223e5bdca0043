#include "games/slide/explain/branching_site.h"

#include <stdlib.h>
#include <string.h>

/* The other shapes that came of one shape. */
typedef struct {
    BoardId shapes[MOVE_COUNT];
    size_t count; /* one more than there are moves, if there were more */
} Results;

typedef struct {
    size_t forks;        /* shapes with several results */
    bool has_wrong_move; /* from a board of the rules */
} Branching;

static void add_result(Results *results, BoardId shape)
{
    for (size_t at = 0; at < MIN(results->count, (size_t)MOVE_COUNT); at++)
        if (results->shapes[at] == shape)
            return;
    if (results->count < MOVE_COUNT)
        results->shapes[results->count] = shape;
    results->count += results->count <= MOVE_COUNT;
}

static bool is_fork(const Results *results)
{
    return results->count > 1 && results->count <= MOVE_COUNT;
}

/* `results` has room for each board. There are no forks unless they begin at the start. */
static Branching branching_at(const BoardHistory *history, MoveSite site, Results *results)
{
    const BoardTable *table = &history->table;
    Branching branching = {0};
    memset(results, 0, table->count * sizeof *results);
    MoveCursor cursor = move_cursor(history, site);
    for (BoardChange move; move_cursor_next(&cursor, &move);) {
        if (move.outcome == MOVED_RIGHTLY || move.outcome == MOVED_WRONGLY)
            add_result(&results[board_shape(table, move.from->board)],
                       board_shape(table, move.to->board));
        /* A search's later calls are also wrong if it only fails to put the board back. */
        branching.has_wrong_move |= move.outcome == MOVED_WRONGLY &&
                                    board_is_legal(table, move.from->board) &&
                                    (site.to->kind != SITE_ENTRY || move.to == move.from + 1);
    }
    const Results *first = &results[board_shape(table, START_BOARD)];
    size_t going_on = 0;
    for (size_t at = 0; is_fork(first) && at < first->count; at++)
        going_on += is_fork(&results[first->shapes[at]]);
    for (size_t at = 0; first->count > 2 && going_on > 1 && at < table->count; at++)
        branching.forks += is_fork(&results[at]);
    return branching;
}

/* As a function is that copies one board to another. */
static bool is_given_its_result(const BoardHistory *history, MoveSite site)
{
    MoveCursor cursor = move_cursor(history, site);
    for (BoardChange move; move_cursor_next(&cursor, &move);)
        if (move.outcome != MOVED_NOTHING)
            return board_history_holds(history, move.from->event, move.to->board);
    return false;
}

/* A call and its return, two calls of a search, or two rounds of a loop; the first is the surest.
 * 0 for any other pair. */
static int rank_of(const BoardHistory *history, MoveSite site)
{
    if (site.from == site.to)
        return site.to->kind == SITE_ENTRY ? 2 : site.to->kind == SITE_LOOP_ROUND;
    return site.from->function == site.to->function && move_site_is_call(site) &&
                   !history->is_recursive[site.to->function] && !is_given_its_result(history, site)
               ? 3
               : 0;
}

static MoveSite find_branching_site(const BoardHistory *history, Results *results)
{
    const BoardSeries *end = history->series + history->series_count;
    MoveSite best = {0};
    size_t most = 0;
    int best_rank = 1;
    for (const BoardSeries *to = history->series; to < end; to++)
        for (const BoardSeries *from = history->series; from < end; from++) {
            const MoveSite site = {from, to};
            const int rank = rank_of(history, site);
            const Branching branching =
                rank >= best_rank ? branching_at(history, site, results) : (Branching){0};
            if (branching.has_wrong_move && branching.forks > (rank > best_rank ? 0 : most)) {
                best = site;
                best_rank = rank;
                most = branching.forks;
            }
        }
    return best;
}

bool prefer_branching_site(const BoardHistory *history, MoveSite *site)
{
    Results *results = calloc(history->table.count, sizeof *results);
    if (!results)
        return false;
    if (branching_at(history, *site, results).forks == 0) {
        const MoveSite other = find_branching_site(history, results);
        *site = other.to ? other : *site;
    }
    free(results);
    return true;
}
