/* The sliding game's explainer, on recordings of a search that is played here with one fault. */
#include "support.h"

#include "games/slide/explain/explain.h"
#include "games/slide/game.h"
#include "games/slide/kit/faults.h"
#include "games/slide/kit/kit.h"
#include "recording/walk.h"

typedef enum {
    NO_FAULT,
    DOWN_SLIDES_TWICE,
    DOWN_GOES_LEFT,
    DOWN_IS_NOT_UNDONE,
    TURNS_AND_SLIDES_TWICE,
    LEAVES_SHORT_ROWS,
    ONE_MOVE_TOO_MANY,
    ONE_BOARD_FOR_A_QUEUE,
    KEEPS_THE_LAST_SCORE,
    MISREADS_A_CELL,
    LOSES_A_CELL_AFTER_READING,
    LEAVES_TILES_BEHIND,
} PlayedFault;

/* Each direction has a return of its own, by which a step's direction can be told. */
enum {
    MAIN_ENTRY,
    SEARCH_ENTRY,
    SEARCH_RETURN,
    MOVE_ENTRY,
    MOVE_RETURN,
    ROUND = MOVE_RETURN + MOVE_COUNT,
    LOOP_END
};
#define DECLARATIONS                                                                               \
    "slidestack-recording 1\nF 1 40 \nF 20 30 search\nF 2 15 move\n"                               \
    "S 0 1 c\nS 1 20 c\nS 1 30 r\nS 2 2 c\nS 2 10 r\nS 2 11 r\nS 2 12 r\nS 2 13 r\nS 0 35 l\nS 0 35 e\nN g - board\n"

enum { LIMIT = 5, RUN_COUNT = 2 };

typedef struct {
    PlayedFault fault;
    SlideBoard board;
    Buffer text;
    int value_count;
    int64_t best;
} PlayedSearch;

/* Values 0 to SLIDE_MAX_LEVEL are the tiles of those levels. */
static void record(PlayedSearch *search, int site, bool drops_gaps)
{
    const int side = search->board.side, first_row = search->value_count;
    for (int row = 0; row < side; row++) {
        const Level *cells = &search->board.cell[row * side];
        const int length = side - (drops_gaps && !cells[side - 1]);
        buffer_printf(&search->text, "V q %d", length);
        for (int at = 0; at < length; at++)
            buffer_printf(&search->text, " %d", cells[at]);
        buffer_puts(&search->text, "\n");
    }
    buffer_printf(&search->text, "V q %d", side);
    for (int row = 0; row < side; row++)
        buffer_printf(&search->text, " %d", first_row + row);
    buffer_printf(&search->text, "\nE %d 0=%d\n", site, first_row + side);
    search->value_count += side + 1;
}

static void play_move(PlayedSearch *search, Move move)
{
    const PlayedFault fault = search->fault;
    SlideBoard *board = &search->board;
    const SlideBoard before = *board;
    record(search, MOVE_ENTRY, false);
    slide_move(board, fault == DOWN_GOES_LEFT && move == MOVE_DOWN ? MOVE_LEFT : move, NULL);
    if (move == MOVE_DOWN && (fault == DOWN_SLIDES_TWICE || fault == TURNS_AND_SLIDES_TWICE))
        slide_move(board, move, NULL);
    for (int at = 0; fault == LEAVES_TILES_BEHIND && at < board->side * board->side; at++)
        board->cell[at] = board->cell[at] ? board->cell[at] : before.cell[at];
    const SlideBoard moved = *board;
    for (int at = 0; fault == TURNS_AND_SLIDES_TWICE && at < board->side * board->side; at++)
        board->cell[at] = moved.cell[board->side * board->side - 1 - at];
    record(search, MOVE_RETURN + (int)move, fault == LEAVES_SHORT_ROWS && move == MOVE_LEFT);
    const int64_t largest = tile_value(slide_largest(board));
    search->best = fault == KEEPS_THE_LAST_SCORE ? largest : MAX(search->best, largest);
}

static void play_search(PlayedSearch *search, int moves_left)
{
    static const Move order[] = {MOVE_LEFT, MOVE_RIGHT, MOVE_DOWN, MOVE_UP};
    record(search, SEARCH_ENTRY, false);
    const SlideBoard saved = search->board;
    for (int at = 0; at < MOVE_COUNT && moves_left > 0; at++) {
        play_move(search, order[at]);
        play_search(search, moves_left - 1);
        if (search->fault != DOWN_IS_NOT_UNDONE || order[at] != MOVE_DOWN)
            search->board = saved;
    }
    record(search, SEARCH_RETURN, false);
}

/* It has no functions, so its moves show only between the rounds of its loop. */
static void play_queue(PlayedSearch *search)
{
    enum { MOVED_BOARDS = 341 };
    static SlideBoard queue[1 + MOVE_COUNT * MOVED_BOARDS];
    size_t count = 0;
    queue[count++] = search->board;
    for (size_t next = 0; next < MOVED_BOARDS; next++) {
        search->board = queue[next];
        for (Move move = 0; move < (Move)MOVE_COUNT; move++) {
            record(search, ROUND, false);
            slide_move(&search->board, (Move)((move + 1) % MOVE_COUNT), NULL);
            search->best = MAX(search->best, tile_value(slide_largest(&search->board)));
            queue[count++] = search->board;
        }
        record(search, LOOP_END, false);
    }
}

static Puzzle puzzles[RUN_COUNT];
static Recording recordings[RUN_COUNT];
static RecordedRun runs[RUN_COUNT];
static Finding finding;
static CheckedSteps steps;

static RecordedRun play_run(PlayedFault fault, size_t index)
{
    PlayedSearch search = {fault, *slide_board(&puzzles[index]),
                           .value_count = SLIDE_MAX_LEVEL + 1};
    buffer_puts(&search.text, DECLARATIONS);
    for (int level = 0; level <= SLIDE_MAX_LEVEL; level++)
        buffer_printf(&search.text, "V i %lld\n", (long long)tile_value((Level)level));
    /* The control is left whole, to show where the moves are made. */
    if (fault == MISREADS_A_CELL && index == 0)
        search.board.cell[1] = 0;
    record(&search, MAIN_ENTRY, false);
    if (fault == LOSES_A_CELL_AFTER_READING && index == 0)
        search.board.cell[1] = 0;
    if (fault == ONE_BOARD_FOR_A_QUEUE)
        play_queue(&search);
    else
        play_search(&search, LIMIT + (fault == ONE_MOVE_TOO_MANY));
    buffer_puts(&search.text, "Z\n");
    recording_free(&recordings[index]);
    assert_true(recording_parse(&recordings[index], search.text.bytes, search.text.size));
    buffer_free(&search.text);
    RecordedRun run = {&puzzles[index], &recordings[index], .answered = fault != LEAVES_SHORT_ROWS,
                       .printed = search.best};
    assert_true(puzzle_answer(run.puzzle, LIMIT, &run.expected));
    return run;
}

/* `levels` has a digit for each cell of a 3 by 3 board. */
static void explain_fault(PlayedFault fault, const char *levels)
{
    puzzles[0] = (Puzzle){.problem = &slide_game.problems[0]};
    SlideBoard *board = slide_board_to_change(&puzzles[0]);
    board->side = 3;
    for (size_t at = 0; levels[at]; at++)
        board->cell[at] = (Level)(levels[at] - '0');
    assert_true(slide_explainer.make_control(&puzzles[0], 0, &puzzles[1]));
    for (size_t index = 0; index < RUN_COUNT; index++)
        runs[index] = play_run(fault, index);
    finding_clear(&finding);
    buffer_free(&steps.list);
    steps = (CheckedSteps){0};
    slide_explainer.explain(runs, RUN_COUNT, SLIDESTACK_ENGLISH, &finding, &steps);
}

static SiteId site_at(CheckedStep step, size_t event)
{
    return recordings[step.run].events[event].site;
}

static size_t count_steps(bool is_right)
{
    size_t count = 0;
    for (size_t at = 0; at < BUFFER_COUNT(CheckedStep, &steps.list); at++)
        count += BUFFER_ITEMS(CheckedStep, &steps.list)[at].is_right == is_right;
    return count;
}

static void assert_wrong_steps_span(SiteId first, SiteId last)
{
    assert_true(count_steps(false) > 0);
    for (size_t at = 0; at < BUFFER_COUNT(CheckedStep, &steps.list); at++) {
        const CheckedStep step = BUFFER_ITEMS(CheckedStep, &steps.list)[at];
        assert_true(step.is_right || (site_at(step, step.first_event) == first &&
                                      site_at(step, step.last_event) == last));
    }
}

static bool says(const char *words)
{
    return strstr(buffer_text(&finding.text), words) != NULL;
}

TEST(each_move_of_a_right_program_is_a_right_step)
{
    explain_fault(NO_FAULT, "220340005");
    assert_int_equal(finding.kind, FINDING_NONE);
    assert_int_equal(count_steps(true), RUN_COUNT * (4 + 16 + 64 + 256 + 1024));
    assert_int_equal(count_steps(false), 0);
}

TEST(a_wrong_merge_is_the_wrong_value)
{
    explain_fault(DOWN_SLIDES_TWICE, "325522032");
    assert_true(says("went wrong moving down. It merged more tiles"));
    assert_wrong_steps_span(MOVE_ENTRY, MOVE_RETURN + MOVE_DOWN);
    assert_true(steps.has_shown_step && !steps.shown_step.is_right && steps.has_wrong_value);
    assert_int_equal(steps.wrong_value.depth, 2);
    const Recording *recording = &recordings[steps.shown_step.run];
    ValueId value =
        recording_value_at(recording, steps.wrong_value.variable, steps.shown_step.last_event);
    for (size_t at = 0; at < steps.wrong_value.depth; at++)
        value = value_item(&recording->values[value], steps.wrong_value.indexes[at]);
    assert_int_equal(recording->values[value].number, 8);
}

TEST(the_board_drawn_as_yours_is_the_one_that_was_held)
{
    explain_fault(TURNS_AND_SLIDES_TWICE, "325522032");
    assert_int_equal(finding.panel_count, 3);
    const Recording *recording = &recordings[steps.shown_step.run];
    const Value *board =
        &recording->values[recording_value_at(recording, 0, steps.shown_step.last_event)];
    const Scene *yours = &finding.panels[2].scene;
    assert_true(yours->token_count > 0);
    for (const SceneToken *tile = yours->tokens; tile < yours->tokens + yours->token_count;
         tile++) {
        const Value *row = &recording->values[value_item(board, (size_t)tile->row)];
        assert_int_equal(recording->values[value_item(row, (size_t)tile->column)].number,
                         tile->number);
    }
}

TEST(moves_that_are_all_wrong_are_known_by_how_they_branch)
{
    explain_fault(LEAVES_TILES_BEHIND, "220340005");
    assert_true(says("some were lost or copied"));
    assert_int_equal(site_at(steps.shown_step, steps.shown_step.first_event), MOVE_ENTRY);
    /* The tile that was left behind did not change, so the one beside it is followed. */
    const WrongRow *row = &steps.wrong_row;
    assert_true(steps.has_wrong_value && row->follows_neighbour);
    assert_int_equal(row->own[row->followed], row->right[row->followed]);
}

TEST(a_direction_that_is_never_made_is_named)
{
    explain_fault(DOWN_GOES_LEFT, "053335504");
    assert_true(says("None of its moves went down.") && !says("follow the rules"));
    assert_wrong_steps_span(MOVE_ENTRY, MOVE_RETURN + MOVE_DOWN);
}

TEST(a_board_that_is_not_put_back_is_wrong_from_the_end_of_the_last_call)
{
    explain_fault(DOWN_IS_NOT_UNDONE, "424423423");
    assert_true(says("not back as it was"));
    assert_wrong_steps_span(SEARCH_RETURN, MOVE_ENTRY);
    assert_true(steps.has_wrong_value);
}

TEST(only_a_search_that_puts_boards_back_is_told_its_depth)
{
    explain_fault(ONE_MOVE_TOO_MANY, "342252255");
    assert_int_equal(finding.kind, FINDING_WRONG_END);
    explain_fault(ONE_BOARD_FOR_A_QUEUE, "342252255");
    assert_true(says("not back as it was"));
}

TEST(a_short_row_explains_a_crash)
{
    explain_fault(LEAVES_SHORT_ROWS, "220340005");
    assert_true(says("fewer than 3 cells"));
    const CheckedStep shown = steps.shown_step;
    assert_int_equal(site_at(shown, shown.first_event), MOVE_ENTRY);
    assert_int_equal(site_at(shown, shown.last_event), MOVE_RETURN + MOVE_LEFT);
}

TEST(a_best_board_that_is_not_counted_shows_the_move_that_made_it)
{
    explain_fault(KEEPS_THE_LAST_SCORE, "220000000");
    assert_int_equal(finding.kind, FINDING_UNSCORED);
    assert_true(steps.has_shown_step && steps.shown_step.is_right);
    assert_int_equal(site_at(steps.shown_step, steps.shown_step.last_event),
                     MOVE_RETURN + MOVE_LEFT);
}

TEST(the_reading_is_blamed_only_if_the_input_was_never_held)
{
    explain_fault(LOSES_A_CELL_AFTER_READING, "220340005");
    assert_true(says("how the board is changed or copied"));
    explain_fault(MISREADS_A_CELL, "220340005");
    assert_true(says("how the board is read"));
}

TEST(a_crash_is_a_wrong_step_unless_the_run_was_cut_short)
{
    explain_fault(NO_FAULT, "220340005");
    runs[0].answered = runs[1].answered = false;
    runs[1].is_cut_short = true;
    slide_explainer.explain(runs, RUN_COUNT, SLIDESTACK_ENGLISH, &finding, &steps);
    assert_int_equal(count_steps(false), 1);
}

TEST(a_model_is_refuted_by_a_move_that_it_does_not_make)
{
    const Model merges_twice = model_of(&slide_mistakes, DOUBLE_MERGE, 0);
    const Model goes_on = model_of(&slide_mistakes, ONE_MOVE_EXTRA, 0);
    explain_fault(ONE_MOVE_TOO_MANY, "342252255");
    assert_true(slide_mistakes.is_refuted(&merges_twice, runs, RUN_COUNT));
    assert_false(slide_mistakes.is_refuted(&goes_on, runs, RUN_COUNT));
    explain_fault(DOWN_SLIDES_TWICE, "325522032");
    assert_true(slide_mistakes.is_refuted(&goes_on, runs, RUN_COUNT));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_move_of_a_right_program_is_a_right_step),
        cmocka_unit_test(a_wrong_merge_is_the_wrong_value),
        cmocka_unit_test(the_board_drawn_as_yours_is_the_one_that_was_held),
        cmocka_unit_test(moves_that_are_all_wrong_are_known_by_how_they_branch),
        cmocka_unit_test(a_direction_that_is_never_made_is_named),
        cmocka_unit_test(a_board_that_is_not_put_back_is_wrong_from_the_end_of_the_last_call),
        cmocka_unit_test(only_a_search_that_puts_boards_back_is_told_its_depth),
        cmocka_unit_test(a_short_row_explains_a_crash),
        cmocka_unit_test(a_best_board_that_is_not_counted_shows_the_move_that_made_it),
        cmocka_unit_test(the_reading_is_blamed_only_if_the_input_was_never_held),
        cmocka_unit_test(a_crash_is_a_wrong_step_unless_the_run_was_cut_short),
        cmocka_unit_test(a_model_is_refuted_by_a_move_that_it_does_not_make),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
