#include "games/slide/explain/drawing.h"

#include "games/slide/explain/grading.h"

#include <string.h>

void draw_title(const SlideAnalysis *analysis, const SlideRun *run, FindingKind kind,
                const char *format, ...)
{
    Buffer *title = &analysis->finding->title;
    analysis->finding->kind = kind;
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(title, format, arguments);
    va_end(arguments);
    if (run != analysis->failure)
        buffer_printf(title, " %s", tr(analysis->language, "(seen on another input)"));
}

void draw_tiles(const BoardTable *table, const Level *cells, Scene *scene)
{
    const int side = table->side;
    scene_clear(scene, LOOK_TILES, side);
    for (int at = 0; at < side * side; at++)
        if (cells[at])
            scene_add(scene, board_table_number(table, cells[at]), at / side, at % side);
}

Panel *draw_cells(const SlideAnalysis *analysis, const SlideRun *run, const Level *cells,
                  const char *title, PanelTone tone)
{
    Panel *panel = finding_add_panel(analysis->finding, title, tone);
    draw_tiles(run->table, cells, &panel->scene);
    return panel;
}

void replay_way_to(const SlideAnalysis *analysis, const SlideRun *run, BoardId board)
{
    Finding *finding = analysis->finding;
    const KnownBoard *boards = run->table->boards;
    const size_t depth = boards[board].depth;
    if (run != analysis->failure || depth >= MAX_FINDING_MOVES)
        return;
    finding->moves[depth] = '\0';
    for (size_t at = depth; at > 0; at--, board = boards[board].parent)
        finding->moves[at - 1] = MOVE_LETTERS[boards[board].last_move];
    finding->step = depth;
    finding->has_moves = finding->has_step = true;
}

void replay_next_move(const SlideAnalysis *analysis, Move move)
{
    Finding *finding = analysis->finding;
    const size_t count = strlen(finding->moves);
    if (finding->has_moves && count < MAX_FINDING_MOVES) {
        finding->moves[count] = MOVE_LETTERS[move];
        finding->moves[count + 1] = '\0';
    }
}

void show_wrong_move(const SlideAnalysis *analysis, const SlideRun *run, const SeenMove *move,
                     size_t cell)
{
    CheckedSteps *steps = analysis->steps;
    const bool is_start = move->grade >= GRADE_STRAY;
    const BoardSeries *series = is_start ? run->sites.moves.from : run->sites.moves.to;
    const BoardSample *sample = is_start ? move->from : move->to;
    steps_show(steps, step_of_move(run, move));
    steps->has_wrong_result = move->grade == GRADE_WRONG_RESULT;
    steps->starts_wrongly = move->grade == GRADE_NOT_RESTORED || move->grade == GRADE_NOT_PASSED_ON;
    steps->has_wrong_value =
        cell < run->table->cell_count &&
        board_history_find_cell(run->history, series, steps->shown_step.last_event, sample->board,
                                cell, &steps->wrong_value);
}

void show_making_of(const SlideAnalysis *analysis, BoardId board)
{
    const SlideRun *run = analysis->failure;
    CheckedSteps *steps = analysis->steps;
    if (boards_alike(run->table, board, START_BOARD))
        return;
    for (const SeenMove *move = run->moves; move < run->end; move++)
        if (move->outcome == MOVED_RIGHTLY && boards_alike(run->table, move->to->board, board)) {
            steps_show(steps, step_of_move(run, move));
            return;
        }
    /* A board that the search drops never comes to the move site. */
    const Recording *recording = run->history->recording;
    const uint32_t event = run->table->boards[board_shape(run->table, board)].first_held;
    if (recording->events[event].call == NO_ID)
        return;
    const Call *call = &recording->calls[recording->events[event].call];
    steps->has_shown_step = call->caller != NO_ID && !run->history->is_recursive[call->function];
    steps->shown_step =
        (CheckedStep){run->index, (uint32_t)call->first_event, (uint32_t)call->last_event, true};
}
