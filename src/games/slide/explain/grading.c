#include "games/slide/explain/grading.h"

#include <stdlib.h>

/* Without this many, a search that never goes back might only have been cut short. */
enum { MIN_MOVES_PER_LIMIT = 4 };

/* A search that tries all four directions from each board tries them in one order. Sets the bits of
 * those that may be meant at each place in it. */
static void learn_order(const SlideRun *run, unsigned order[MOVE_COUNT])
{
    size_t moves[MOVE_COUNT] = {0}, voters[MOVE_COUNT] = {0}, votes[MOVE_COUNT][MOVE_COUNT] = {0};
    for (const SeenMove *move = run->moves; move < run->end; move++) {
        moves[move->place]++;
        if (move->outcome != MOVED_RIGHTLY)
            continue;
        const unsigned ways = moves_between(run->table, move->from->board, move->to->board);
        voters[move->place]++;
        for (int way = 0; way < MOVE_COUNT; way++)
            votes[move->place][way] += ways >> way & 1;
    }
    unsigned taken = 0, shared = 0;
    for (int place = 0; place < MOVE_COUNT; place++) {
        order[place] = 0;
        for (int way = 0; way < MOVE_COUNT; way++)
            order[place] |= (unsigned)(10 * votes[place][way] > 9 * voters[place]) << way;
        shared |= taken & order[place];
        taken |= order[place];
    }
    for (int place = 0; place < MOVE_COUNT; place++)
        if (!order[place] || (order[place] & shared) || 20 * moves[MOVE_COUNT - 1] <= 19 * moves[0])
            order[place] = ALL_MOVES;
}

static MoveGrade grade_idle_move(const SlideRun *run, const SeenMove *move, bool has_wrong_move)
{
    const BoardId board = move->from->board;
    if (!run->shows_idle_moves)
        return GRADE_UNKNOWN;
    const bool misses = board_misses_a_successor(run->table, board);
    if (!(moves_between(run->table, board, board) & move->meant))
        return misses || has_wrong_move ? GRADE_WRONG_RESULT : GRADE_UNKNOWN;
    return move->meant != ALL_MOVES || !misses ? GRADE_RIGHT : GRADE_UNKNOWN;
}

/* Between two rounds of a loop, a search may jump to a board that it made earlier. */
static bool may_be_jump(const SlideRun *run, const SeenMove *move)
{
    const KnownBoard *shape = &run->table->boards[board_shape(run->table, move->to->board)];
    return move->outcome == MOVED_WRONGLY && run->sites.moves.from->kind != SITE_ENTRY &&
           shape->nearest != NO_ID && shape->first_held <= move->from->event;
}

/* Whether more than one move in sixteen is of this sort. */
static bool is_habit(const SlideRun *run, bool (*is_such)(const SlideRun *, const SeenMove *))
{
    ptrdiff_t count = 0;
    for (const SeenMove *move = run->moves; move < run->end; move++)
        count += is_such(run, move);
    return 16 * count > run->end - run->moves;
}

static void grade_results(const SlideAnalysis *analysis, SlideRun *run)
{
    const SlideRun *control = analysis->control;
    const bool has_wrong_move = analysis->failure->has_wrong_move || control->has_wrong_move;
    const bool is_turned =
        control->is_upright && (analysis->failure->turns_one_move || control->turns_one_move);
    /* Otherwise a board that is no move of the last may be a right move, half finished. */
    const bool are_finished = has_wrong_move || control->makes_every_move ||
                              (run->sites.moves.to && run->sites.moves.to->kind == SITE_ENTRY);
    const bool jumps = is_habit(control, may_be_jump);
    unsigned order[MOVE_COUNT];
    learn_order(control, order);
    for (SeenMove *move = run->moves; move < run->end; move++) {
        move->meant = control->has_one_move ? 1U << control->only_move : order[move->place];
        if (move->to->has_short_row && !move->from->has_short_row)
            move->grade = GRADE_SHORT_ROW;
        else if (move->outcome == MOVED_RIGHTLY)
            move->grade = is_turned && !move->directions ? GRADE_WRONG_RESULT : GRADE_RIGHT;
        else if (move->outcome == MOVED_NOTHING)
            move->grade = grade_idle_move(run, move, has_wrong_move);
        else if (move->outcome == MOVED_WRONGLY && are_finished &&
                 !(jumps && may_be_jump(run, move)))
            move->grade = GRADE_WRONG_RESULT;
    }
}

static bool is_repeat(const SlideRun *run, const SeenMove *move)
{
    int count = 1;
    for (const SeenMove *other = move; other->place > 0; other = other->sibling)
        count += boards_alike(run->table, other->sibling->to->board, move->to->board);
    return count >
           __builtin_popcount(moves_between(run->table, move->from->board, move->to->board));
}

static bool replaces_another(const SlideRun *run, const SeenMove *move)
{
    return move->outcome == MOVED_RIGHTLY && is_repeat(run, move) &&
           board_misses_a_successor(run->table, move->from->board);
}

static bool differs_from_sibling(const SlideRun *run, const SeenMove *move)
{
    return move->place > 0 && !boards_alike(run->table, move->sibling->to->board, move->to->board);
}

/* A call that makes one move may hand its result to several others, which is no repeat. */
static bool repeats_moves(const SlideRun *run)
{
    return is_habit(run, replaces_another) &&
           (move_site_is_call(run->sites.moves) || is_habit(run, differs_from_sibling));
}

static void mark_wrong_start(SeenMove *move, MoveGrade grade)
{
    if (move->grade == GRADE_RIGHT || move->grade == GRADE_UNKNOWN)
        move->grade = grade;
}

/* What follows from a wrong board by right moves is not wrong again. */
static bool grade_strays(SlideRun *run)
{
    const BoardTable *table = run->table;
    /* Between two rounds of a loop, a right move may also be part of a larger one. */
    if (!run->sites.moves.to || run->sites.moves.from->kind != SITE_ENTRY)
        return true;
    bool *is_result = calloc(table->count, sizeof *is_result);
    if (!is_result)
        return false;
    for (SeenMove *move = run->moves; move < run->end; move++) {
        const BoardId from = move->from->board;
        if (!board_is_legal(table, from) && !is_result[board_shape(table, from)])
            mark_wrong_start(move, GRADE_STRAY);
        is_result[board_shape(table, move->to->board)] |= move->outcome != MOVED_NOTHING;
    }
    free(is_result);
    return true;
}

/* Whether the run has many moves, and each starts where the last one ended. */
static bool never_restarts(const SlideRun *run)
{
    BoardId last = START_BOARD;
    int changes = 0;
    for (const SeenMove *move = run->moves; move < run->end; last = move++->to->board) {
        if (move->outcome > MOVED_NOTHING || !boards_alike(run->table, move->from->board, last))
            return false;
        changes += move->outcome == MOVED_RIGHTLY;
    }
    const int limit = run->history->limit;
    return changes > limit && run->end - run->moves >= (ptrdiff_t)MIN_MOVES_PER_LIMIT * limit;
}

static bool follows_on(const SlideRun *run, const SeenMove *move)
{
    return move > run->moves && move[-1].outcome <= MOVED_NOTHING &&
           boards_alike(run->table, move->from->board, move[-1].to->board);
}

/* A search with a queue makes several moves from one board. If the board is moved in place, it
 * never does: each move starts where the last one ended, until the next board is taken. One that
 * plays whole sequences looks the same, except that it always goes back to the start. */
static bool moves_in_place(const SlideRun *run)
{
    size_t chained = 0, restarts = 0, jumps = 0;
    for (const SeenMove *move = run->moves; move < run->end; move++) {
        if (move->outcome == MOVED_WRONGLY && !may_be_jump(run, move))
            return false;
        jumps += move->outcome == MOVED_WRONGLY;
        restarts += move->outcome == MOVED_TO_START;
        if (move == run->moves || move[-1].outcome != MOVED_RIGHTLY)
            continue;
        if (follows_on(run, move))
            chained++;
        else if (boards_alike(run->table, move->from->board, START_BOARD))
            restarts++;
        else
            jumps++;
    }
    return !run->sites.recursion.to && jumps > restarts + MOVE_COUNT &&
           chained > 2 * (jumps + restarts);
}

static void grade_starts(const SlideRun *control, SlideRun *run)
{
    const bool is_recursive = run->has_wrong_call || control->has_wrong_call;
    const bool is_endless = never_restarts(control), is_in_place = moves_in_place(control);
    const bool is_stuck = never_moves_on(control);
    int chain = 0; /* moves in a row that follow on from each other */
    for (SeenMove *move = run->moves; move < run->end; move++) {
        const ptrdiff_t index = move - run->moves;
        MoveGrade grade = GRADE_NOT_RESTORED;
        chain = follows_on(run, move) ? chain + 1 : 0;
        move->right_start = move->from->board;
        if (is_recursive && move->sibling) {
            move->right_start = move->sibling->right_start;
        } else if (!is_recursive && is_endless && index % run->history->limit == 0) {
            move->right_start = START_BOARD;
            grade = GRADE_NOT_RESTARTED;
        } else if (is_in_place && chain % MOVE_COUNT != 0) {
            move->right_start = move[-1].right_start;
        } else if (is_stuck && index >= MOVE_COUNT) {
            mark_wrong_start(move, GRADE_NOT_PASSED_ON);
        }
        if (!boards_alike(run->table, move->right_start, move->from->board))
            mark_wrong_start(move, grade);
    }
}

/* The end of the move before, or of the search that went on from it. */
static uint32_t end_of_previous(const SlideRun *run, const SeenMove *move, uint32_t before)
{
    if (move == run->moves)
        return 0;
    const Recording *recording = run->history->recording;
    const uint32_t end = move[-1].to->event <= before ? move[-1].to->event : move[-1].from->event;
    for (uint32_t event = before - 1; event > end && event < before; event--) {
        const CallId id = recording->events[event].call;
        if (id == NO_ID || recording->calls[id].last_event != event)
            continue;
        if (recording->calls[id].first_event <= end ||
            (move->search != NO_ID &&
             recording->calls[id].function == recording->calls[move->search].function))
            return event;
    }
    return end;
}

/* The event at which a call that makes a move goes on with the search, or else returns. */
static uint32_t end_of_own_work(const BoardHistory *history, const SeenMove *move)
{
    const Recording *recording = history->recording;
    for (size_t id = sample_call(history, move->from) + 1;
         id < recording->call_count && recording->calls[id].first_event < move->to->event; id++)
        if (history->is_recursive[recording->calls[id].function])
            return (uint32_t)recording->calls[id].first_event;
    return move->to->event;
}

CheckedStep step_of_move(const SlideRun *run, const SeenMove *move)
{
    const uint32_t from = move->from->event, to = move->to->event;
    CheckedStep step = {run->index, from, to, move->grade <= GRADE_RIGHT};
    if (move->grade == GRADE_RIGHT && move->outcome == MOVED_RIGHTLY)
        step.actions =
            (uint16_t)(board_count_tiles(run->table, board_cells(run->table, move->from->board)) -
                       board_count_tiles(run->table, board_cells(run->table, move->to->board)));
    /* The samples of a recursive search have its deeper moves between them. */
    if (!move_site_is_call(run->sites.moves))
        step.first_event = MAX(from, end_of_previous(run, move, to));
    else if (run->history->is_recursive[run->sites.moves.to->function])
        step.last_event = end_of_own_work(run->history, move);
    if (move->grade >= GRADE_STRAY && step.first_event == from)
        step.last_event = from;
    /* With one way to slide, the direction is chosen by turning the board beforehand. */
    if (move->grade >= GRADE_STRAY || (move->grade == GRADE_REPEATED && run->has_one_move))
        step.first_event = end_of_previous(run, move, step.first_event + 1);
    /* Between two rounds of a loop nothing runs, so the board should be put back within one. */
    if (step.first_event == step.last_event)
        step.last_event = to;
    return step;
}

/* What a run did between its last finished move and a crash is a wrong step. */
static void add_crash(CheckedSteps *steps, const SlideRun *run)
{
    const RecordedRun *recorded = run->history->run;
    if (recorded->answered || !run_is_wrong(recorded) || recorded->recording->event_count == 0)
        return;
    CheckedStep step = {run->index, 0, (uint32_t)recorded->recording->event_count - 1, false};
    for (const SeenMove *move = run->moves; move < run->end; move++)
        step.first_event = MAX(step.first_event, move->to->event);
    steps_add(steps, step);
}

void grade_moves(const SlideAnalysis *analysis, SlideRun *run)
{
    grade_results(analysis, run);
    analysis->steps->list.failed |= !grade_strays(run);
    grade_starts(analysis->control, run);
    const bool has_repeats = repeats_moves(analysis->control);
    for (SeenMove *move = run->moves; move < run->end; move++) {
        if (has_repeats && move->grade <= GRADE_RIGHT && move->outcome <= MOVED_NOTHING &&
            (move->meant == ALL_MOVES || run->has_one_move) && is_repeat(run, move))
            move->grade = GRADE_REPEATED;
        if (move->grade != GRADE_UNKNOWN)
            steps_add(analysis->steps, step_of_move(run, move));
    }
    add_crash(analysis->steps, run);
}
