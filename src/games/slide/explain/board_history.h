/* Where and when a program held its boards in one run. */
#pragma once

#include "game/explainer.h"
#include "games/slide/explain/board_layout.h"

typedef struct {
    uint32_t event;
    BoardId board;
    uint32_t since; /* the event at which the board was put there */
    uint32_t outer; /* the series' last sample in a call further out, or NO_ID */
    bool has_short_row;
} BoardSample;

/* One part of one variable, as seen at one site. A function's returns count as one site. */
typedef struct {
    uint64_t key;    /* the same in every run of the program */
    uint64_t holder; /* the same for that part of that variable at every site */
    FunctionId function;
    SiteKind kind;
    VariableId variable;
    bool is_muted;        /* the harness stopped reporting it */
    bool is_cut;          /* muted, or there was no room for later samples */
    BoardSample *samples; /* in order */
    size_t count, capacity;
} BoardSeries;

typedef struct {
    const RecordedRun *run;
    const Recording *recording;
    int limit;
    BoardLayout layout;
    BoardTable table;
    BoardSeries *series;
    size_t series_count;
    bool *is_recursive; /* for each function */
    bool is_whole;      /* the program ran to its end, and the table has all that was recorded */
} BoardHistory;

/* A NULL layout is guessed from this run. Returns NULL if memory ran out. */
BoardHistory *board_history_read(const RecordedRun *run, const BoardLayout *layout);
void board_history_free(BoardHistory *history);

/* NULL if this run never had a board there. */
const BoardSeries *board_history_series(const BoardHistory *history, uint64_t key);

/* Whether any variable was seen with a board of this shape at the event. */
bool board_history_holds(const BoardHistory *history, size_t event, BoardId board);

/* Finds a board's cell in the series' variable. Returns false if it lacks the board at the event.
 */
bool board_history_find_cell(BoardHistory *history, const BoardSeries *series, size_t event,
                             BoardId board, size_t cell, ValuePath *path);

static inline CallId sample_call(const BoardHistory *history, const BoardSample *sample)
{
    return history->recording->events[sample->event].call;
}
