/* A move may pass through several variables, so the board to show is the last one that changed. */
#include "games/slide/explain/follow.h"

#include "games/slide/explain/analysed_run.h"
#include "games/slide/explain/drawing.h"
#include "recording/questions.h"

#include <stdlib.h>

enum { MAX_NESTING = 3 };

/* An array of flags or of indexes has a board's shape too. */
static bool has_tiles(const BoardTable *table, const Level *cells)
{
    size_t tiles = 0, others = 0;
    for (size_t at = 0; at < table->cell_count; at++) {
        tiles += cells[at] > 1 && cells[at] < ODD_LEVEL;
        others += cells[at] == 1 || cells[at] >= ODD_LEVEL;
    }
    return tiles > others;
}

/* Reads a board from the part of a value that differs from `old`, which may be NO_ID. */
static bool read_changed_board(BoardHistory *history, const Recording *detail, ValueId id,
                               ValueId old, int nesting, Level *cells)
{
    const Value *value = &detail->values[id], *before = old == NO_ID ? NULL : &detail->values[old];
    if (id == old || value->kind <= VALUE_NUMBER || nesting > MAX_NESTING)
        return false;
    if (board_layout_read(&history->layout, detail, id, &history->table, cells))
        return has_tiles(&history->table, cells);
    for (size_t at = 0; at < value->stored; at++)
        if (read_changed_board(history, detail, value->items[at],
                               before && at < before->length ? value_item(before, at) : NO_ID,
                               nesting + 1, cells))
            return true;
    return false;
}

static BoardId board_before(const SlideRun *run, CheckedStep step)
{
    for (const SeenMove *move = run->moves; move < run->end; move++)
        if (move->to->event == step.last_event || move->from->event == step.first_event)
            return move->from->board;
    return NO_ID;
}

static void follow(const SlideRun *run, const DetailedStep *step, ValueId *values, Scene *scene,
                   BoardListener *listen, void *context)
{
    const Recording *detail = step->detail;
    const BoardId first = board_before(run, step->step);
    if (first != NO_ID) {
        draw_tiles(run->table, board_cells(run->table, first), scene);
        listen(context, 0, scene, "");
    }
    bool has_begun = false;
    for (size_t at = 0; at < detail->event_count; at++) {
        const Event *event = &detail->events[at];
        for (const Change *change = event->changes; change < event->changes + event->change_count;
             change++) {
            Level cells[SLIDE_MAX_CELLS];
            if (has_begun && read_changed_board(run->history, detail, change->value,
                                                values[change->variable], 0, cells)) {
                draw_tiles(run->table, cells, scene);
                const Variable *variable = &detail->variables[change->variable];
                /* A parameter is not yet among the variables of the statement that calls. */
                const bool is_passed = variable->scope == SCOPE_RESULT ||
                                       detail->sites[event->site].kind == SITE_ENTRY;
                listen(context, at, scene, is_passed ? "" : variable->name);
            }
            values[change->variable] = change->value;
        }
        has_begun |= detail->sites[event->site].kind >= SITE_STATEMENT;
    }
}

void slide_follow_step(const DetailedStep *step, BoardListener *listen, void *context)
{
    SlideRun runs[MAX_RECORDED_RUNS] = {0};
    const size_t count = step->detail->variable_count;
    ValueId *values = malloc((count + 1) * sizeof *values);
    Scene *scene = malloc(sizeof *scene);
    for (size_t at = 0; values && at < count; at++)
        values[at] = NO_ID;
    if (values && scene && slide_runs_analyse(step->runs, step->run_count, runs))
        follow(&runs[step->step.run], step, values, scene, listen, context);
    slide_runs_free(runs, step->run_count);
    free(values);
    free(scene);
}
