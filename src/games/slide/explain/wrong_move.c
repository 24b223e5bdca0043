/* A finished board that is no move of the one before it. */
#include "games/slide/explain/drawing.h"
#include "games/slide/explain/findings.h"
#include "games/slide/move_phrase.h"
#include "recording/questions.h"

#include <assert.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_EXAMPLES = 300 };

/* The move that the program most likely meant. */
typedef struct {
    const SeenMove *seen;
    int symmetry;          /* turns the board before to lie as the program's result does */
    Move move;             /* on the board before, as it was held */
    int distance;          /* from the result by the rules */
    bool is_clear;         /* no move with another result is as likely */
    bool has_clear_merges; /* those that are leave as many tiles */
    int tiles;
} MeantMove;

/* Even a wrong move tends to fill the cells that the right one fills. */
static int distance_between(const Level *a, const Level *b, size_t count)
{
    int distance = 0;
    for (size_t at = 0; at < count; at++)
        distance += (a[at] != b[at]) + (!a[at] != !b[at]);
    return distance;
}

/* Four moves have four results at most, unless one move leaves something behind for the next. */
static bool has_memory_at(const SlideRun *run, BoardId board)
{
    BoardId results[MOVE_COUNT];
    size_t count = 0;
    for (const SeenMove *move = run->moves; move < run->end; move++) {
        bool is_new = move->from->board == board && move->outcome != MOVED_TO_START;
        for (size_t at = 0; at < count && is_new; at++)
            is_new = results[at] != move->to->board;
        if (is_new && count == MOVE_COUNT)
            return true;
        if (is_new)
            results[count++] = move->to->board;
    }
    return false;
}

static Move mirror_move(int symmetry, Move move)
{
    /* On a 3 by 3 board, each move has the middle of an edge to itself. */
    const int edge = slide_cell_at(3, move, 1, 0);
    int row = edge / 3, column = edge % 3;
    mirror_cell(symmetry, 3, &row, &column);
    Move mirrored = 0;
    while (slide_cell_at(3, mirrored, 1, 0) != 3 * row + column)
        mirrored++;
    return mirrored;
}

/* Two things speak against a direction more than any distance: that tiles have left its lines, and
 * less so that the program made it rightly from the same board. */
static MeantMove guess_move(const SlideRun *control, const SlideRun *run, const SeenMove *seen)
{
    const BoardTable *table = run->table;
    const BoardId before = seen->from->board;
    const bool is_steady = control->is_upright && !has_memory_at(run, before);
    const unsigned made = is_steady ? run->uses[before].directions : 0;
    MeantMove best = {.seen = seen, .distance = INT_MAX};
    int best_cost = INT_MAX;
    for (Move move = 0; move < (Move)MOVE_COUNT; move++) {
        SlideBoard moved;
        board_move(table, before, move, &moved);
        if (!(seen->meant >> move & 1) ||
            (seen->outcome == MOVED_NOTHING &&
             board_was_held(table, board_successors(table, before)[move])))
            continue;
        const int tiles = board_count_tiles(table, moved.cell);
        for (int symmetry = 0; symmetry < (control->is_upright ? 1 : SYMMETRY_COUNT); symmetry++) {
            const bool leaves_lines =
                seen->outcome == MOVED_WRONGLY &&
                !board_keeps_lines(table, before, symmetry, mirror_move(symmetry, move),
                                   seen->to->board);
            const int against =
                (2 * leaves_lines + (int)(made >> move & 1)) * 4 * (int)table->cell_count;
            Level turned[SLIDE_MAX_CELLS];
            board_mirror(table, moved.cell, symmetry, turned);
            const int distance =
                distance_between(turned, board_cells(table, seen->to->board), table->cell_count);
            if (distance + against < best_cost) {
                best = (MeantMove){seen, symmetry, move, distance, true, true, tiles};
            } else if (distance + against == best_cost && move != best.move) {
                best.is_clear = false;
                best.has_clear_merges &= tiles == best.tiles;
            }
            best_cost = MIN(best_cost, distance + against);
        }
    }
    return best;
}

/* Whether the pictures need no turning to be those of a real game. */
static bool lies_upright(const SlideRun *run, const MeantMove *meant)
{
    return meant->symmetry == 0 &&
           run->table->boards[meant->seen->from->board].depth < run->history->limit;
}

/* Examples are compared by these, the first that differs deciding. More is better. */
typedef struct {
    uint8_t is_clear, changes_board;
    uint8_t is_direct; /* a search may not have put the board back for its later moves */
    uint8_t is_graded_wrong;
    uint8_t is_traced;   /* its statements were recorded */
    uint8_t shows_cause; /* its largest tile is off in the same way as the answer */
    uint8_t is_upright, moves_left, likeness;
} ExampleRank;

static ExampleRank rank_of(const SlideRun *run, const MeantMove *meant)
{
    const SeenMove *seen = meant->seen;
    const RecordedRun *answer = run->history->run;
    SlideBoard moved;
    board_move(run->table, seen->from->board, meant->move, &moved);
    const int64_t right = tile_value(slide_largest(&moved));
    const int64_t own = board_largest(run->table, seen->to->board);
    return (ExampleRank){
        .is_clear = meant->is_clear,
        .changes_board = seen->outcome != MOVED_NOTHING,
        .is_direct =
            !run->has_wrong_call || seen == run->moves || seen[-1].to->event <= seen->from->event,
        .is_graded_wrong = seen->grade == GRADE_WRONG_RESULT,
        .is_traced =
            recording_ran_between(answer->recording, seen->from->event, seen->to->event).is_whole,
        .shows_cause = answer->printed > answer->expected ? own > right : own < right,
        .is_upright = lies_upright(run, meant),
        .moves_left = (uint8_t)(run->history->limit - board_depth(run->table, seen->from->board)),
        .likeness = (uint8_t)(UINT8_MAX - MIN(meant->distance, UINT8_MAX))};
}

static bool may_be_example(const SlideRun *run, const SeenMove *seen)
{
    const BoardId before = seen->from->board;
    if (board_depth(run->table, before) >= run->history->limit ||
        run->table->boards[seen->to->board].has_garbage)
        return false;
    /* It may be known that one of several moves should have changed the board, but not which. */
    if (seen->outcome == MOVED_NOTHING)
        return seen->grade != GRADE_RIGHT && run->shows_idle_moves &&
               run->sites.moves.to->kind == SITE_RETURN && run->history->is_whole &&
               idles_too_often(run, before);
    return seen->grade == GRADE_WRONG_RESULT;
}

static bool choose_example(const SlideRun *control, const SlideRun *run, MeantMove *best)
{
    const SeenMove *tried[MAX_EXAMPLES];
    size_t count = 0;
    ExampleRank most = {0};
    best->seen = NULL;
    for (const SeenMove *seen = run->moves; seen < run->end && count < MAX_EXAMPLES; seen++) {
        bool is_new = may_be_example(run, seen);
        for (size_t at = 0; at < count && is_new; at++)
            is_new = tried[at]->from->board != seen->from->board ||
                     tried[at]->to->board != seen->to->board;
        if (!is_new)
            continue;
        tried[count++] = seen;
        const MeantMove meant = guess_move(control, run, seen);
        const ExampleRank rank = rank_of(run, &meant);
        if (meant.distance > 0 && meant.distance < INT_MAX &&
            memcmp(&rank, &most, sizeof rank) > 0) {
            most = rank;
            *best = meant;
        }
    }
    return best->seen != NULL;
}

/* Replays the move as it lies in a real game, however the program had turned the board. Returns its
 * number. */
static int replay_example(const SlideAnalysis *analysis, const SlideRun *run,
                          const MeantMove *meant)
{
    const BoardTable *table = run->table;
    const BoardId held = meant->seen->from->board;
    const BoardId before =
        table->boards[held].depth < run->history->limit ? held : board_nearest(table, held);
    int symmetry = 0;
    for (Level turned[SLIDE_MAX_CELLS];; symmetry++) {
        board_mirror(table, board_cells(table, held), symmetry, turned);
        if (memcmp(turned, board_cells(table, before), table->cell_count) == 0)
            break;
    }
    replay_way_to(analysis, run, before);
    replay_next_move(analysis, mirror_move(symmetry, meant->move));
    analysis->finding->step += analysis->finding->has_step;
    return table->boards[before].depth + 1;
}

typedef struct {
    int line, place;
} CellInLine;

/* A tile that only a wrong merge can have made, or else the wrong cell nearest to the edge that the
 * move goes toward: those behind it may only have shifted. */
static CellInLine faulty_cell(int side, Move move, const Level *before, const Level *right,
                              const Level *own)
{
    CellInLine first = {-1};
    for (int place = 0; place < side; place++)
        for (int line = 0; line < side; line++) {
            const int at = slide_cell_at(side, move, line, place);
            bool is_foreign = own[at] != 0;
            for (int other = 0; other < side; other++) {
                const int cell = slide_cell_at(side, move, line, other);
                is_foreign &= before[cell] != own[at] && right[cell] != own[at];
            }
            if (is_foreign)
                return (CellInLine){line, place};
            if (first.line < 0 && own[at] != right[at])
                first = (CellInLine){line, place};
        }
    assert(first.line >= 0);
    return first;
}

/* A wrong cell that is as it was has no writer, so the nearest that changed stands in for it. */
static void show_wrong_cell(const SlideAnalysis *analysis, const SlideRun *run,
                            const SeenMove *seen, Move move, const Level *before,
                            const Level *right)
{
    static_assert((int)SLIDE_MAX_SIDE <= (int)MAX_ROW_LENGTH, "a line must fit");
    const int side = run->table->side;
    const Level *own = board_cells(run->table, seen->to->board);
    const CellInLine wrong = faulty_cell(side, move, before, right, own);
    WrongRow *row = &analysis->steps->wrong_row;
    int followed = -1;
    for (int place = 0; place < side; place++) {
        const int at = slide_cell_at(side, move, wrong.line, place);
        row->own[place] = board_table_number(run->table, own[at]);
        row->right[place] = board_table_number(run->table, right[at]);
        if (own[at] != before[at] &&
            (followed < 0 || abs(place - wrong.place) < abs(followed - wrong.place)))
            followed = place;
    }
    /* A line that is as it was would only be followed to where it was read. */
    row->length = followed < 0 ? 0 : (size_t)side;
    followed = followed < 0 ? wrong.place : followed;
    row->followed = (size_t)followed;
    row->follows_neighbour = followed != wrong.place;
    show_wrong_move(analysis, run, seen, (size_t)slide_cell_at(side, move, wrong.line, followed));
}

/* The program's result is drawn just as it was held, and the other two are turned to match. */
static void draw_example(const SlideAnalysis *analysis, const SlideRun *run, const MeantMove *meant)
{
    const BoardTable *table = run->table;
    const SeenMove *seen = meant->seen;
    const Move move = mirror_move(meant->symmetry, meant->move);
    SlideBoard before = {.side = table->side};
    board_mirror(table, board_cells(table, seen->from->board), meant->symmetry, before.cell);
    SlideBoard right = before;
    slide_move(&right, move, NULL);
    const Level *own = board_cells(table, seen->to->board);

    draw_cells(analysis, run, before.cell, N_("Before"), PANEL_NEUTRAL);
    Panel *by_rules = draw_cells(analysis, run, right.cell, N_("By the rules"), PANEL_RIGHT);
    Panel *yours = draw_cells(analysis, run, own, N_("Yours"), PANEL_WRONG);
    scene_mark_differences(&by_rules->scene, &yours->scene);
    draw_title(analysis, run, FINDING_WRONG_STEP,
               lies_upright(run, meant) ? tr(analysis->language, "Move %d (%s)")
                                        : tr(analysis->language, "Move %d (%s), on a turned board"),
               replay_example(analysis, run, meant), move_phrase(move, analysis->language));
    if (seen->grade == GRADE_WRONG_RESULT)
        show_wrong_cell(analysis, run, seen, move, before.cell, right.cell);
}

static int64_t sum_of(const Scene *scene)
{
    int64_t sum = 0;
    for (size_t at = 0; at < scene->token_count; at++)
        sum += scene->tokens[at].number;
    return sum;
}

static const char *describe_difference(const Scene *right, const Scene *own)
{
    if (sum_of(own) != sum_of(right))
        return N_("The tiles add up to a different total afterwards, so some were lost or copied.");
    if (own->token_count < right->token_count)
        return N_("It merged more tiles than the rules allow.");
    if (own->token_count > right->token_count)
        return N_("It left tiles apart that should have merged.");
    return N_("The marked cells show where its tiles ended up in the wrong places.");
}

/* With a tile lost or copied, the tiles that are left do not tell how many merged. */
static void note_merges(CheckedSteps *steps, const Panel *panels)
{
    const Scene *before = &panels[0].scene, *right = &panels[1].scene, *own = &panels[2].scene;
    if (sum_of(own) != sum_of(right) || own->token_count == right->token_count ||
        own->token_count > before->token_count)
        return;
    steps->action_words =
        N_("The test on line %u decides whether tiles merge: in %u right moves it went the same "
           "way for every merge. Merges in this move: %u in your program, and %u by the rules.");
    steps->own_actions = (uint16_t)(before->token_count - own->token_count);
    steps->right_actions = (uint16_t)(before->token_count - right->token_count);
}

bool find_wrong_move(const SlideAnalysis *analysis, const SlideRun *run)
{
    const SlideRun *control = analysis->control;
    MeantMove meant;
    if (!choose_example(control, run, &meant))
        return false;
    /* An idle move that may be any of several leads to no line, unless right moves stand beside it.
     * Without those, the control's example is worth more. */
    if (meant.seen->grade != GRADE_WRONG_RESULT && run != control &&
        !first_move_graded(control, GRADE_RIGHT) && first_move_graded(control, GRADE_WRONG_RESULT))
        return false;
    draw_example(analysis, run, &meant);
    const Language language = analysis->language;
    const Panel *panels = analysis->finding->panels;
    if (control->is_upright && !control->has_one_move && meant.is_clear)
        finding_say(analysis->finding, tr(language, "Your code went wrong moving %s."),
                    move_phrase(meant.move, language));
    else
        finding_say(analysis->finding, "%s",
                    tr(language, "Your code made a move that breaks the rules."));
    if (!meant.has_clear_merges)
        return true;
    note_merges(analysis->steps, panels);
    finding_say(analysis->finding, "%s",
                tr(language, describe_difference(&panels[1].scene, &panels[2].scene)));
    const BoardId before = meant.seen->from->board;
    if (control->is_upright && meant.is_clear && has_memory_at(run, before) &&
        run->uses[before].directions >> meant.move & 1)
        finding_say(
            analysis->finding, "%s",
            tr(language,
               "At another time it made this very move rightly, so look for something that an earlier move left behind."));
    return true;
}

bool find_short_row(const SlideAnalysis *analysis, const SlideRun *run)
{
    const SeenMove *move = first_move_graded(run, GRADE_SHORT_ROW);
    if (!move)
        return false;
    finding_say(
        analysis->finding,
        tr(analysis->language,
           "A move left a row with fewer than %d cells. Check that every row is filled up again after its tiles merge."),
        run->table->side);
    draw_title(analysis, run, FINDING_WRONG_STEP, "%s",
               tr(analysis->language, "A row is too short"));
    draw_known_board(analysis, run, move->from->board, N_("Before"), PANEL_NEUTRAL);
    show_wrong_move(analysis, run, move, SIZE_MAX);
    return true;
}
