#include "games/slide/explain/move_site.h"

#include <stdlib.h>

enum {
    MAX_TARGETS = 64, /* series tried as the end of a site */
    MAX_SOURCES = 160,
    SAMPLED_MOVES = 200,
    MIN_RIGHT_MOVES = 3,
    MAX_WRONG_PER_RIGHT = 4,
};

static MoveOutcome classify(const BoardTable *table, BoardId from, BoardId to)
{
    if (boards_alike(table, from, to))
        return MOVED_NOTHING;
    if (moves_between(table, board_shape(table, from), to))
        return MOVED_RIGHTLY;
    return boards_alike(table, to, START_BOARD) ? MOVED_TO_START : MOVED_WRONGLY;
}

/* The last sample at the site's first series in a call that is still open, or NULL. */
static const BoardSample *source_of(MoveCursor *cursor, const BoardSample *to)
{
    const BoardSeries *series = cursor->site.from;
    const uint32_t end = to->event + (series != cursor->site.to);
    while (cursor->next_from < series->count && series->samples[cursor->next_from].event < end)
        cursor->next_from++;
    /* A series that was no longer followed would pair its last board with all later ones. */
    if (cursor->next_from == 0 || (cursor->next_from == series->count && series->is_cut))
        return NULL;
    const Call *calls = cursor->history->recording->calls;
    for (uint32_t at = (uint32_t)cursor->next_from - 1; at != NO_ID; at = series->samples[at].outer)
        if (calls[sample_call(cursor->history, &series->samples[at])].last_event >= to->event)
            return &series->samples[at];
    return NULL;
}

bool move_cursor_next(MoveCursor *cursor, BoardChange *move)
{
    const MoveSite site = cursor->site;
    while (site.to && cursor->next_to < site.to->count) {
        const BoardSample *to = &site.to->samples[cursor->next_to++];
        const BoardSample *from = source_of(cursor, to);
        /* A variable may still hold what was made from an earlier board. */
        if (!from || (site.from->holder != site.to->holder && to->since < from->since))
            continue;
        /* A search's call that returns at once leaves the board for its move unfilled. */
        if (site.to->kind == SITE_RETURN && cursor->history->is_recursive[site.to->function] &&
            board_largest(&cursor->history->table, to->board) == 0)
            continue;
        *move = (BoardChange){from, to, classify(&cursor->history->table, from->board, to->board)};
        return true;
    }
    return false;
}

/* Each different move counts once, so that a busy loop gains nothing. */
typedef struct {
    size_t right, wrong, idle;
} MoveTally;

typedef struct {
    uint32_t round;
    uint8_t counted; /* a bit for each successor, and one for being the end of a wrong move */
} ShapeMark;

typedef struct {
    const BoardHistory *history;
    ShapeMark *marks; /* for each shape */
    uint32_t round;
} MoveCounter;

static bool counter_start(MoveCounter *counter, const BoardHistory *history)
{
    *counter =
        (MoveCounter){.history = history, .marks = calloc(history->table.count, sizeof(ShapeMark))};
    return counter->marks != NULL;
}

static bool count_once(MoveCounter *counter, BoardId board, int bit)
{
    ShapeMark *mark = &counter->marks[board_shape(&counter->history->table, board)];
    if (mark->round != counter->round)
        *mark = (ShapeMark){.round = counter->round};
    const bool is_new = !(mark->counted >> bit & 1);
    mark->counted |= (uint8_t)(1U << bit);
    return is_new;
}

static MoveTally tally(MoveCounter *counter, MoveSite site, size_t most)
{
    const BoardTable *table = &counter->history->table;
    MoveTally tally = {0};
    MoveCursor cursor = move_cursor(counter->history, site);
    counter->round++;
    for (BoardChange move; cursor.next_to < most && move_cursor_next(&cursor, &move);) {
        if (move.outcome == MOVED_RIGHTLY) {
            const int way = successor_index(table, move.from->board, move.to->board);
            tally.right += count_once(counter, move.from->board, way);
        } else if (move.outcome == MOVED_WRONGLY) {
            tally.wrong += count_once(counter, move.to->board, MOVE_COUNT);
        } else {
            tally.idle++;
        }
    }
    return tally;
}

typedef struct {
    MoveSite site;
    MoveTally tally;
} RatedSite;

/* Sites are compared by their right moves times the share that those are of all. Between equals a
 * whole call wins, and then the one with fewer idle moves. */
static bool fits_better(RatedSite a, RatedSite b)
{
    const MoveTally x = a.tally, y = b.tally;
    if (x.right == 0 || y.right == 0)
        return x.right > 0;
    const uint64_t fit = (uint64_t)x.right * x.right * (y.right + y.wrong);
    const uint64_t other = (uint64_t)y.right * y.right * (x.right + x.wrong);
    if (fit != other)
        return fit > other;
    if (move_site_is_call(a.site) != move_site_is_call(b.site))
        return move_site_is_call(a.site);
    return x.idle < y.idle;
}

/* A search that tries only one direction makes very few different moves. */
static bool is_convincing(MoveTally tally)
{
    if (tally.right < MIN_RIGHT_MOVES)
        return tally.right > 1 && tally.wrong == 0;
    return tally.wrong <= MAX_WRONG_PER_RIGHT * tally.right;
}

/* A function that copies or compares two boards has both from the start, and makes no move. */
static bool only_hands_over(const BoardHistory *history, MoveSite site)
{
    if (site.from->kind != SITE_ENTRY || site.from == site.to)
        return false;
    size_t right = 0, given = 0;
    MoveCursor cursor = move_cursor(history, site);
    for (BoardChange move; cursor.next_to < SAMPLED_MOVES && move_cursor_next(&cursor, &move);)
        if (move.outcome == MOVED_RIGHTLY) {
            right++;
            given += board_history_holds(history, move.from->event, move.to->board);
        }
    return 4 * given > 3 * right;
}

/* A search's first call from each board is right whether or not it puts boards back. */
static bool first_calls_are_right(const BoardHistory *history, MoveSite site)
{
    size_t right = 0;
    MoveCursor cursor = move_cursor(history, site);
    for (BoardChange move; move_cursor_next(&cursor, &move);) {
        if (move.to != move.from + 1)
            continue;
        if (move.outcome == MOVED_WRONGLY)
            return false;
        right += move.outcome == MOVED_RIGHTLY;
    }
    return right > 0;
}

static void consider_recursion(MoveCounter *counter, const BoardSeries *entry, RatedSite *best)
{
    const MoveSite site = {entry, entry};
    const RatedSite rated = {site, tally(counter, site, SIZE_MAX)};
    if (fits_better(rated, *best) && first_calls_are_right(counter->history, site))
        *best = rated;
}

static void consider(MoveCounter *counter, MoveSite site, RatedSite *best)
{
    const RatedSite rated = {site, tally(counter, site, SIZE_MAX)};
    if (is_convincing(rated.tally) && fits_better(rated, *best) &&
        !only_hands_over(counter->history, site))
        *best = rated;
}

typedef struct {
    const BoardSeries *series;
    size_t legal_shapes;
} RankedSeries;

static int by_legal_shapes(const void *first, const void *second)
{
    const RankedSeries *a = first, *b = second;
    if (a->legal_shapes != b->legal_shapes)
        return a->legal_shapes > b->legal_shapes ? -1 : 1;
    return (a->series > b->series) - (a->series < b->series);
}

/* Returns how many series held any board of the rules. */
static size_t rank_series(MoveCounter *counter, RankedSeries *candidates)
{
    const BoardHistory *history = counter->history;
    size_t count = 0;
    for (const BoardSeries *series = history->series;
         series < history->series + history->series_count; series++) {
        size_t shapes = 0;
        counter->round++;
        for (size_t at = 0; at < series->count; at++) {
            const BoardId board = series->samples[at].board;
            shapes += board_is_legal(&history->table, board) && count_once(counter, board, 0);
        }
        if (shapes > 0)
            candidates[count++] = (RankedSeries){series, shapes};
    }
    qsort(candidates, count, sizeof *candidates, by_legal_shapes);
    return count;
}

/* There are too many pairs of loops to try in full, so the first moves pick the source. */
static void consider_target(MoveCounter *counter, const BoardSeries *to,
                            const RankedSeries *candidates, size_t count, RatedSite *best)
{
    RatedSite sampled = {0};
    for (size_t at = 0, tried = 0; at < count && tried < MAX_SOURCES; at++) {
        const MoveSite site = {candidates[at].series, to};
        if (site.from->function != to->function)
            continue;
        tried++;
        const RatedSite estimate = {site, tally(counter, site, SAMPLED_MOVES)};
        if (estimate.tally.right > 0 && (site.from == to || site.from->kind == SITE_ENTRY))
            consider(counter, site, best);
        else if (fits_better(estimate, sampled))
            sampled = estimate;
    }
    if (sampled.site.to)
        consider(counter, sampled.site, best);
}

bool move_sites_find(const BoardHistory *history, MoveSites *sites)
{
    MoveCounter counter;
    RankedSeries *candidates = calloc(history->series_count + 1, sizeof *candidates);
    const bool has_memory = counter_start(&counter, history) && candidates;
    const size_t count = has_memory ? rank_series(&counter, candidates) : 0;
    RatedSite moves = {0}, recursion = {0};
    for (size_t at = 0; at < count; at++) {
        const BoardSeries *series = candidates[at].series;
        if (at < MAX_TARGETS || series->kind == SITE_ENTRY || series->kind == SITE_RETURN)
            consider_target(&counter, series, candidates, count, &moves);
        if (series->kind == SITE_ENTRY && history->is_recursive[series->function])
            consider_recursion(&counter, series, &recursion);
    }
    *sites = (MoveSites){moves.site, recursion.site};
    free(counter.marks);
    free(candidates);
    return has_memory;
}

MoveSite move_site_in(const BoardHistory *history, MoveSite site)
{
    if (!site.to)
        return site;
    const MoveSite same = {board_history_series(history, site.from->key),
                           board_history_series(history, site.to->key)};
    return same.from && same.to ? same : (MoveSite){0};
}
