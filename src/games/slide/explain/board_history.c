#include "games/slide/explain/board_history.h"

#include "base/hash.h"
#include "games/slide/game.h"
#include "recording/walk.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_SERIES = 2048,
    SERIES_SLOTS = 2 * MAX_SERIES,
    MAX_SAMPLES = 6144, /* of one series: enough for all 1,024 sequences of five moves */
    MAX_SAMPLES_IN_ALL = 384 * 1024,
    MAX_HOLDERS = 64, /* variables that hold boards */
    MAX_PARTS = 8,    /* boards followed in one of them */
    MAX_NESTING = 4,
    MAX_TUPLE = 4,
    MAX_FIELDS = 16,
    MAX_CYCLE = 3,   /* functions through which a recursion may pass */
    LAYOUT_DEPTH = 2 /* moves to look for when guessing the layout */
};

/* What a value is, besides the id of a board. */
#define NOT_READ NO_ID
#define HAS_BOARDS (NO_ID - 1)
#define HAS_NO_BOARD (NO_ID - 2)

typedef struct {
    uint64_t key;
    BoardId board;
    uint32_t since;
    bool has_short_row;
} TrackedBoard;

/* A variable that has held a board, as it was last seen. */
typedef struct {
    VariableId variable;
    ValueId value;
    CallId call;
    uint32_t recursion;
    size_t part_count;
    TrackedBoard parts[MAX_PARTS];
} BoardHolder;

typedef struct {
    BoardHistory *history;
    Walk walk;
    BoardId *contents;    /* for each value */
    uint64_t *site_keys;  /* for each site */
    uint32_t *recursions; /* for each call: how many recursive calls led to it */
    BoardHolder holders[MAX_HOLDERS];
    size_t holder_count, sample_count;
    BoardSeries *slots[SERIES_SLOTS];
} BoardTracker;

static uint64_t combine(uint64_t a, uint64_t b)
{
    const uint64_t both[] = {a, b};
    return hash_bytes((const uint8_t *)both, sizeof both);
}

/* A function's returns share a key. */
static void make_site_keys(BoardTracker *tracker)
{
    const Recording *recording = tracker->history->recording;
    for (size_t id = 0; id < recording->site_count; id++) {
        const Site *site = &recording->sites[id];
        const bool is_loop = site->kind == SITE_LOOP_ROUND || site->kind == SITE_LOOP_END;
        tracker->site_keys[id] = combine(is_loop ? id : site->function, site->kind);
    }
}

static void count_recursions(BoardTracker *tracker)
{
    const Recording *recording = tracker->history->recording;
    for (size_t id = 0; id < recording->call_count; id++) {
        const Call *call = &recording->calls[id];
        bool recurs = false;
        CallId outer = call->caller;
        for (int step = 0; step < MAX_CYCLE && outer != NO_ID; step++) {
            recurs |= recording->calls[outer].function == call->function;
            outer = recording->calls[outer].caller;
        }
        tracker->history->is_recursive[call->function] |= recurs;
        if (call->caller != NO_ID)
            tracker->recursions[id] = tracker->recursions[call->caller] + recurs;
    }
}

static BoardId hold(BoardTracker *tracker, const Level *cells)
{
    BoardTable *table = &tracker->history->table;
    const BoardId board = board_table_add(table, cells);
    if (board == NO_ID) {
        tracker->history->is_whole = false;
        return HAS_NO_BOARD;
    }
    table->boards[board].is_held = true;
    if (!board_was_held(table, board))
        table->boards[board_shape(table, board)].first_held = (uint32_t)tracker->walk.event;
    return board;
}

/* Puts every board in the value into the table. */
static BoardId read_value(BoardTracker *tracker, ValueId id, int nesting)
{
    BoardHistory *history = tracker->history;
    if (tracker->contents[id] != NOT_READ)
        return tracker->contents[id];
    const Value *value = &history->recording->values[id];
    if (value->kind == VALUE_NOTHING || value->kind == VALUE_NUMBER || nesting > MAX_NESTING)
        return HAS_NO_BOARD;
    Level cells[SLIDE_MAX_CELLS];
    if (board_layout_read(&history->layout, history->recording, id, &history->table, cells))
        return tracker->contents[id] = hold(tracker, cells);
    BoardId content = HAS_NO_BOARD;
    for (size_t at = 0; at < value->stored; at++)
        if (read_value(tracker, value->items[at], nesting + 1) != HAS_NO_BOARD)
            content = HAS_BOARDS;
    return tracker->contents[id] = content;
}

static void find_parts(const BoardTracker *tracker, BoardHolder *holder, ValueId id, uint64_t key,
                       int nesting)
{
    const BoardHistory *history = tracker->history;
    const BoardId content = tracker->contents[id];
    if (content == NOT_READ || content == HAS_NO_BOARD || holder->part_count == MAX_PARTS)
        return;
    if (content != HAS_BOARDS) {
        holder->parts[holder->part_count++] =
            (TrackedBoard){.key = key,
                           .board = content,
                           .has_short_row = board_layout_is_short(
                               &history->layout, history->recording, id, history->table.side)};
        return;
    }
    const Value *value = &history->recording->values[id];
    if (value->kind == VALUE_MAP || nesting == MAX_NESTING)
        return;
    size_t first = 0, count = MAX_FIELDS;
    if (value->kind == VALUE_SEQUENCE && value->length > MAX_TUPLE) {
        /* In an array with a board for each depth, follow those about the search's own. */
        first = holder->recursion;
        count = MAX_TUPLE - 1;
    }
    for (size_t at = 0; at < count && first + at < value->length; at++)
        find_parts(tracker, holder, value_item(value, first + at), combine(key, at), nesting + 1);
}

static void update_holder(const BoardTracker *tracker, BoardHolder *holder, ValueId value,
                          CallId call)
{
    const Variable *variable = &tracker->history->recording->variables[holder->variable];
    const bool is_fresh = variable->scope != SCOPE_GLOBAL && call > holder->call;
    if (!is_fresh && value == holder->value && tracker->recursions[call] == holder->recursion)
        return;
    const BoardHolder old = *holder;
    holder->value = value;
    holder->call = call;
    holder->recursion = tracker->recursions[call];
    holder->part_count = 0;
    find_parts(tracker, holder, value, combine(holder->variable, 0), 0);
    for (size_t at = 0; at < holder->part_count; at++) {
        TrackedBoard *part = &holder->parts[at];
        const bool stays = !is_fresh && at < old.part_count && old.parts[at].board == part->board;
        part->since = stays ? old.parts[at].since : (uint32_t)tracker->walk.event;
    }
}

static void note_change(BoardTracker *tracker, Change change)
{
    if (read_value(tracker, change.value, 0) == HAS_NO_BOARD ||
        tracker->holder_count == MAX_HOLDERS)
        return;
    for (size_t at = 0; at < tracker->holder_count; at++)
        if (tracker->holders[at].variable == change.variable)
            return;
    tracker->holders[tracker->holder_count++] =
        (BoardHolder){.variable = change.variable, .value = NO_ID};
}

/* NULL if there are too many. */
static BoardSeries *series_for(BoardTracker *tracker, const BoardHolder *holder,
                               const TrackedBoard *part)
{
    BoardHistory *history = tracker->history;
    const SiteId site_id = history->recording->events[tracker->walk.event].site;
    const Site *site = &history->recording->sites[site_id];
    const uint64_t key = combine(tracker->site_keys[site_id], part->key);
    size_t at = (size_t)(key % SERIES_SLOTS);
    while (tracker->slots[at] && tracker->slots[at]->key != key)
        at = (at + 1) % SERIES_SLOTS;
    if (!tracker->slots[at] && history->series_count < MAX_SERIES) {
        tracker->slots[at] = &history->series[history->series_count++];
        *tracker->slots[at] = (BoardSeries){.key = key,
                                            .holder = part->key,
                                            .function = site->function,
                                            .kind = site->kind,
                                            .variable = holder->variable,
                                            .is_muted = site->muted_from != SIZE_MAX};
    }
    return tracker->slots[at];
}

static uint32_t outer_sample(const BoardHistory *history, const BoardSeries *series, CallId call,
                             size_t event)
{
    uint32_t at = series->count ? (uint32_t)series->count - 1 : NO_ID;
    for (; at != NO_ID; at = series->samples[at].outer) {
        const CallId other = sample_call(history, &series->samples[at]);
        if (other != call && history->recording->calls[other].last_event >= event)
            break;
    }
    return at;
}

/* Most rounds of a loop leave a board as it was. */
static bool repeats_last(const BoardHistory *history, const BoardSeries *series,
                         const TrackedBoard *part, CallId call)
{
    const BoardSample *last = series->count ? &series->samples[series->count - 1] : NULL;
    return last && last->board == part->board && last->since == part->since &&
           series->kind != SITE_RETURN && sample_call(history, last) == call;
}

/* Returns false if memory ran out. */
static bool add_sample(BoardTracker *tracker, BoardSeries *series, const TrackedBoard *part,
                       CallId call)
{
    const bool is_full =
        series->count == MAX_SAMPLES || tracker->sample_count == MAX_SAMPLES_IN_ALL;
    series->is_cut = series->is_muted || is_full;
    if (is_full || repeats_last(tracker->history, series, part, call))
        return true;
    const size_t event = tracker->walk.event;
    const uint32_t outer = outer_sample(tracker->history, series, call, event);
    if (series->count == series->capacity) {
        const size_t capacity = MIN(series->capacity * 3 / 2 + 16, (size_t)MAX_SAMPLES);
        BoardSample *samples = realloc(series->samples, capacity * sizeof *samples);
        if (!samples)
            return false;
        series->samples = samples;
        series->capacity = capacity;
    }
    series->samples[series->count++] =
        (BoardSample){(uint32_t)event, part->board, part->since, outer, part->has_short_row};
    tracker->sample_count++;
    return true;
}

static bool is_sampled(SiteKind kind)
{
    return kind == SITE_ENTRY || kind == SITE_RETURN || kind == SITE_LOOP_ROUND ||
           kind == SITE_LOOP_END || kind == SITE_EXIT;
}

static bool track_event(BoardTracker *tracker)
{
    const Event *event = &tracker->history->recording->events[tracker->walk.event];
    for (size_t at = 0; at < event->change_count; at++)
        note_change(tracker, event->changes[at]);
    if (event->call == NO_ID || !is_sampled(tracker->history->recording->sites[event->site].kind))
        return true;
    for (size_t at = 0; at < tracker->holder_count; at++) {
        BoardHolder *holder = &tracker->holders[at];
        const ValueId value = walk_value(&tracker->walk, holder->variable);
        if (value == NO_ID)
            continue;
        update_holder(tracker, holder, value, event->call);
        for (size_t part = 0; part < holder->part_count; part++) {
            BoardSeries *series = series_for(tracker, holder, &holder->parts[part]);
            if (series && !add_sample(tracker, series, &holder->parts[part], event->call))
                return false;
        }
    }
    return true;
}

static bool track_events(BoardTracker *tracker)
{
    const Recording *recording = tracker->history->recording;
    for (size_t value = 0; value < recording->value_count; value++)
        tracker->contents[value] = NOT_READ;
    make_site_keys(tracker);
    count_recursions(tracker);
    for (size_t event = 0; event < recording->event_count; event++)
        if (!walk_next(&tracker->walk) || !track_event(tracker))
            return false;
    return true;
}

static bool track(BoardHistory *history)
{
    const Recording *recording = history->recording;
    BoardTracker *tracker = calloc(1, sizeof *tracker);
    if (!tracker)
        return false;
    tracker->history = history;
    tracker->contents = calloc(recording->value_count + 1, sizeof *tracker->contents);
    tracker->site_keys = calloc(recording->site_count + 1, sizeof *tracker->site_keys);
    tracker->recursions = calloc(recording->call_count + 1, sizeof *tracker->recursions);
    const bool tracked = tracker->contents && tracker->site_keys && tracker->recursions &&
                         walk_start(&tracker->walk, recording) && track_events(tracker);
    walk_free(&tracker->walk);
    free(tracker->contents);
    free(tracker->site_keys);
    free(tracker->recursions);
    free(tracker);
    return tracked;
}

static bool fill(BoardHistory *history, const BoardLayout *layout)
{
    history->series = calloc(MAX_SERIES, sizeof *history->series);
    history->is_recursive = calloc(history->recording->function_count + 1, sizeof(bool));
    if (!history->series || !history->is_recursive ||
        !board_table_start(&history->table, slide_board(history->run->puzzle)) ||
        !board_table_explore(&history->table, LAYOUT_DEPTH))
        return false;
    history->layout = layout ? *layout : board_layout_guess(history->recording, &history->table);
    /* Only a crash shows that short rows do harm. Otherwise they are boards in the making. */
    history->layout.rows.has_short_rows =
        !history->run->answered && history->layout.rows.margin == 0;
    return track(history) && board_table_explore(&history->table, history->limit);
}

BoardHistory *board_history_read(const RecordedRun *run, const BoardLayout *layout)
{
    BoardHistory *history = calloc(1, sizeof *history);
    if (!history)
        return NULL;
    history->run = run;
    history->recording = run->recording;
    history->limit = run->puzzle->problem->limit;
    history->is_whole = run->recording->complete;
    if (fill(history, layout))
        return history;
    board_history_free(history);
    return NULL;
}

void board_history_free(BoardHistory *history)
{
    if (!history)
        return;
    for (size_t at = 0; at < history->series_count; at++)
        free(history->series[at].samples);
    free(history->series);
    free(history->is_recursive);
    board_table_free(&history->table);
    free(history);
}

const BoardSeries *board_history_series(const BoardHistory *history, uint64_t key)
{
    for (size_t at = 0; at < history->series_count; at++)
        if (history->series[at].key == key)
            return &history->series[at];
    return NULL;
}

/* The index of the first sample that is not before `event`, or the count. */
static size_t series_seek(const BoardSeries *series, size_t event)
{
    size_t low = 0, high = series->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (series->samples[middle].event < event)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool board_history_holds(const BoardHistory *history, size_t event, BoardId board)
{
    const FunctionId function = recording_site_of(history->recording, event)->function;
    for (const BoardSeries *series = history->series;
         series < history->series + history->series_count; series++) {
        const size_t at = series->function == function ? series_seek(series, event) : series->count;
        if (at < series->count && series->samples[at].event == event &&
            boards_alike(&history->table, series->samples[at].board, board))
            return true;
    }
    return false;
}

/* Extends the path to the part of the value that is this board. Returns that part, or NO_ID. */
static ValueId find_board(BoardHistory *history, ValueId id, BoardId board, ValuePath *path)
{
    BoardTable *table = &history->table;
    Level cells[SLIDE_MAX_CELLS];
    if (board_layout_read(&history->layout, history->recording, id, table, cells))
        return memcmp(cells, board_cells(table, board), table->cell_count) == 0 ? id : NO_ID;
    const Value *value = &history->recording->values[id];
    for (uint32_t at = 0; at < value->stored && path->depth < MAX_NESTING; at++) {
        path->indexes[path->depth++] = at;
        const ValueId found = find_board(history, value->items[at], board, path);
        if (found != NO_ID)
            return found;
        path->depth--;
    }
    return NO_ID;
}

bool board_history_find_cell(BoardHistory *history, const BoardSeries *series, size_t event,
                             BoardId board, size_t cell, ValuePath *path)
{
    *path = (ValuePath){.variable = series->variable};
    ValueId value = recording_value_at(history->recording, series->variable, event);
    if (value != NO_ID)
        value = find_board(history, value, board, path);
    if (value != NO_ID)
        board_layout_find_cell(&history->layout, history->recording, value, &history->table, cell,
                               path);
    return value != NO_ID;
}
