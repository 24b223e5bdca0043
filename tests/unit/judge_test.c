/* The judge, with functions in place of programs. */
#include "pretence.h"

#include "games/stack/kit/faults.h"
#include "judge/suite.h"

#define QUIRK(name)                                                                                \
    static void name(                                                                              \
        const Puzzle *puzzle __attribute__((unused)), size_t company __attribute__((unused)),      \
        int64_t *printed __attribute__((unused)), RawRun *run __attribute__((unused)))

TEST(a_right_program_passes_every_fixed_case)
{
    const Judgement *judgement = judge_pretence("12100", (Pretence){0});
    assert_int_equal(judgement->verdict, AC);
    Suite suite = {.problem = problem_find("12100")};
    while (suite_next(&suite, NULL))
        continue;
    assert_int_equal(judgement->cases, suite.number);
}

QUIRK(crashes_on_a_32_on_a_wide_board)
{
    if (slide_board(puzzle)->side >= 7 && tile_value(slide_largest(slide_board(puzzle))) >= 32)
        run->crash = CRASH_ABORT;
}

TEST(a_crash_shrinks_to_its_cause)
{
    const Judgement *judgement =
        judge_pretence("12100", (Pretence){.quirk = crashes_on_a_32_on_a_wide_board});
    const SlideBoard *board = slide_board(&judgement->failure.puzzle);
    assert_int_equal(judgement->verdict, RE);
    assert_true(judgement->minimal);
    assert_int_equal(board->side, 7);
    int64_t total = 0;
    for (int at = 0; at < 7 * 7; at++)
        total += tile_value(board->cell[at]);
    assert_int_equal(total, 32);
}

static void summarise(const Judgement *judgement, Buffer *out)
{
    buffer_printf(out, "%d %zu %d %s\n%s\n%s\n%s", (int)judgement->verdict, judgement->cases,
                  judgement->minimal, judgement->mistake ? judgement->mistake->name : "-",
                  buffer_text(&judgement->finding.text), buffer_text(&judgement->contrast),
                  buffer_text(&judgement->warnings));
    if (judgement->verdict != AC)
        puzzle_write(&judgement->failure.puzzle, out);
}

/* One job on a machine where no time passes, and then many on a slow and busy one. */
static const Judgement *judge_on_every_machine(const char *number, Pretence pretence)
{
    static const struct {
        size_t jobs;
        double run_seconds, wall_seconds;
    } machines[] = {{1, 0, 0}, {7, 0.035, 0.2}};
    const Judgement *judgement = NULL;
    Buffer summaries[COUNT_OF(machines)] = {0};
    for (size_t i = 0; i < COUNT_OF(machines); i++) {
        pretence.order = pretence.jobs = machines[i].jobs;
        pretence.run_seconds = machines[i].run_seconds;
        pretence.wall_seconds = machines[i].wall_seconds;
        judgement = judge_pretence(number, pretence);
        summarise(judgement, &summaries[i]);
        assert_string_equal(buffer_text(&summaries[i]), buffer_text(&summaries[0]));
    }
    for (size_t i = 0; i < COUNT_OF(machines); i++)
        buffer_free(&summaries[i]);
    return judgement;
}

static Model some_model(const char *number, int kind)
{
    return model_of(kit_of(problem_find(number))->mistakes, kind, 0);
}

TEST(the_machine_changes_nothing_about_a_mistake)
{
    const Model slide = some_model("12100", 3), stack = some_model("17837", 3);
    const Pretence slow = {&slide, .pace = PACE_INTERPRETED};
    assert_non_null(judge_on_every_machine("12100", slow)->mistake);
    assert_non_null(judge_on_every_machine("17837", (Pretence){.model = &stack})->mistake);
}

TEST(the_machine_changes_nothing_about_a_pass)
{
    const size_t fixed = judge_pretence("17837", (Pretence){0})->cases;
    const Pretence pretence = {.pace = PACE_JIT, .search_seconds = SEARCH_BY_WORK};
    assert_true(judge_on_every_machine("17837", pretence)->cases > fixed + 50);
}

QUIRK(slips_on_a_merge_on_a_wide_board)
{
    const SlideBoard *board = slide_board(puzzle);
    *printed += board->side >= 18 && *printed >= 8 * tile_value(slide_largest(board));
}

QUIRK(slips_on_some_games)
{
    *printed += *printed > 10 || case_hash(puzzle) % 64 == 0;
}

TEST(the_machine_changes_nothing_about_a_long_shrink)
{
    Pretence pretence = {.quirk = slips_on_a_merge_on_a_wide_board, .pace = PACE_INTERPRETED};
    assert_int_equal(judge_on_every_machine("12100", pretence)->verdict, WA);
    pretence = (Pretence){.quirk = slips_on_some_games, .pace = PACE_JIT};
    assert_int_equal(judge_on_every_machine("17837", pretence)->verdict, WA);
}

TEST(random_cases_follow_until_the_time_is_up)
{
    Pretence pretence = {.pace = PACE_JIT, .search_seconds = SEARCH_BY_WORK, .wall_seconds = 0.01};
    const size_t usual = judge_pretence("17837", pretence)->cases;
    pretence.search_seconds = 1;
    assert_int_equal(judge_pretence("17837", pretence)->cases, usual);
    pretence.search_seconds = 7;
    assert_in_range(judge_pretence("17837", pretence)->cases, 700, 710);
}

QUIRK(is_always_one_off)
{
    ++*printed;
}

TEST(the_clock_says_when_it_cuts_a_step_short)
{
    Pretence pretence = {.search_seconds = SEARCH_BY_WORK, .run_seconds = 0.4};
    assert_string_equal(buffer_text(&judge_pretence("17837", pretence)->warnings),
                        "the clock cut a step short (random cases), so another try may give "
                        "another report\n");
    pretence = (Pretence){.quirk = crashes_on_a_32_on_a_wide_board, .wall_seconds = 100};
    const Judgement *judgement = judge_pretence("12100", pretence);
    assert_false(judgement->minimal);
    assert_non_null(strstr(buffer_text(&judgement->warnings), "(shrinking the input)"));
    size_t runs = 0;
    pretence = (Pretence){.quirk = is_always_one_off, .run_seconds = 0.9, .runs = &runs};
    assert_non_null(
        strstr(buffer_text(&judge_pretence("12100", pretence)->warnings), "(naming the mistake)"));
    assert_in_range(runs, 20, 110);
}

QUIRK(crashes_on_the_widest_board)
{
    if (slide_board(puzzle)->side == 20)
        run->crash = CRASH_ABORT;
}

TEST(a_wide_board_shrinks_in_few_runs)
{
    size_t runs = 0;
    const Judgement *judgement = judge_pretence(
        "12100", (Pretence){.quirk = crashes_on_the_widest_board, .jobs = 1, .runs = &runs});
    assert_true(judgement->minimal);
    assert_in_range(runs - judgement->cases, 1, 450);
}

/* Returns the judgement on the failing input alone. */
static const Judgement *assert_input_gives_the_same_finding(const char *number, Pretence pretence)
{
    static Puzzle input;
    const Judgement *judgement = judge_pretence(number, pretence);
    assert_int_not_equal(judgement->finding.kind, FINDING_NONE);
    Buffer text = {0};
    buffer_puts(&text, buffer_text(&judgement->finding.text));
    input = judgement->failure.puzzle;
    pretence.input = &input;
    judgement = judge_pretence(number, pretence);
    assert_int_equal(judgement->cases, 1);
    assert_string_equal(buffer_text(&judgement->finding.text), buffer_text(&text));
    buffer_free(&text);
    return judgement;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): all quirks have one type */
QUIRK(has_no_turn_limit)
{
    if (*printed == -1)
        *run = (RawRun){.ending = STOPPED_FOR_TIME, .seconds = 9};
}

QUIRK(prints_a_prompt)
{
    output_add(&run->output, "answer: ", 8);
}

TEST(the_failing_input_alone_gives_the_same_finding)
{
    const Model model = some_model("12100", 0);
    assert_input_gives_the_same_finding("12100", (Pretence){.model = &model});
    assert_input_gives_the_same_finding("12100", (Pretence){&model, prints_a_prompt});
    assert_input_gives_the_same_finding("17837", (Pretence){.quirk = has_no_turn_limit});
}

QUIRK(never_ends)
{
    *run = (RawRun){.ending = STOPPED_FOR_TIME, .seconds = 9};
}

TEST(an_endless_game_does_not_explain_a_program_that_never_ends)
{
    static Puzzle endless;
    endless = judge_pretence("17837", (Pretence){.quirk = has_no_turn_limit})->failure.puzzle;
    const Judgement *judgement =
        judge_pretence("17837", (Pretence){.quirk = never_ends, .input = &endless});
    assert_int_equal(judgement->verdict, TLE);
    assert_int_equal(judgement->finding.kind, FINDING_NONE);
}

TEST(a_failure_keeps_its_hash_seed)
{
    const Model model = {1, {{RED_IGNORED}}};
    Pretence pretence = {&model, .pace = PACE_INTERPRETED, .search_seconds = SEARCH_BY_WORK,
                         .depends_on_hashes = true};
    for (; pretence.seed < 3; pretence.seed++) {
        const Judgement *judgement = judge_pretence("17837", pretence);
        assert_int_equal(judgement->verdict, WA);
        assert_true(judgement->repeats);
        assert_true(judgement->minimal);
        assert_non_null(judgement->mistake);
        assert_non_null(strstr(buffer_text(&judgement->warnings), "and passes with"));
        assert_input_gives_the_same_finding("17837", pretence);
    }
}

QUIRK(is_slowed_by_company)
{
    run->seconds = company > 0 ? 1.2 : 0.9;
}

QUIRK(is_slow_even_alone)
{
    run->seconds = 1.2;
}

TEST(a_near_miss_is_run_again_alone)
{
    assert_int_equal(judge_pretence("17837", (Pretence){.quirk = is_slowed_by_company})->verdict,
                     AC);
    assert_int_equal(judge_pretence("17837", (Pretence){.quirk = is_slow_even_alone})->verdict,
                     TLE);
}

QUIRK(slips_once_in_fifty_runs)
{
    static int runs;
    *printed += ++runs % 50 == 0;
}

TEST(a_failure_that_comes_and_goes_is_neither_shrunk_nor_named)
{
    const Judgement *judgement =
        judge_pretence("12100", (Pretence){.quirk = slips_once_in_fifty_runs, .jobs = 1});
    assert_int_equal(judgement->verdict, WA);
    assert_false(judgement->repeats || judgement->minimal || judgement->mistake);
    assert_int_equal(judgement->finding.kind, FINDING_NONE);
}

TEST(a_stacking_failure_is_a_short_game)
{
    const MistakeKit *kit = kit_of(problem_find("17837"))->mistakes;
    for (int kind = 0; (size_t)kind < kit->mistake_count; kind++) {
        const Model model = model_of(kit, kind, 0);
        const Trial *failure = &judge_pretence("17837", (Pretence){.model = &model})->failure;
        int64_t printed;
        assert_true(output_last_number(&failure->run.output, &printed));
        assert_true(MIN((uint64_t)printed, (uint64_t)failure->expected) <= 10 ||
                    MAX(printed, failure->expected) >= 1000);
    }
}

QUIRK(runs_out_of_heap)
{
    run->exit_code = 1;
    excerpt_add(&run->errors, "no room\n", 8);
}

TEST(a_runtime_out_of_memory_is_over_the_limit)
{
    assert_int_equal(judge_pretence("12100", (Pretence){.quirk = runs_out_of_heap})->verdict, MLE);
}

TEST(output_is_compared_by_tokens)
{
    static const struct {
        const char *first, *second;
        bool is_16;
    } cases[] = {{"1", "6", true},      {" \r\n16", " \r\n\n", true}, {"1 ", "6", false},
                 {"16\n", "16", false}, {"0", "16", false},           {"16", ".0", false},
                 {"", "\n", false}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Output output = {0};
        output_add(&output, cases[i].first, strlen(cases[i].first));
        output_add(&output, cases[i].second, strlen(cases[i].second));
        assert_int_equal(output_is(&output, 16), cases[i].is_16);
    }
}

TEST(an_excerpt_keeps_whole_lines_from_both_ends)
{
    Excerpt excerpt = {0};
    for (int line = 1000; line <= 9999; line++) {
        char text[8];
        excerpt_add(&excerpt, text, (size_t)snprintf(text, sizeof text, "%d\n", line));
    }
    Buffer text = {0};
    excerpt_write(&excerpt, &text);
    assert_non_null(strstr(text.bytes, "1817\n1818\n...\n9181\n9182\n"));
    assert_int_equal(strncmp(text.bytes, "1000\n", 5), 0);
    assert_string_equal(text.bytes + text.size - 5, "9999\n");
    buffer_free(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_right_program_passes_every_fixed_case),
        cmocka_unit_test(a_crash_shrinks_to_its_cause),
        cmocka_unit_test(the_machine_changes_nothing_about_a_mistake),
        cmocka_unit_test(the_machine_changes_nothing_about_a_pass),
        cmocka_unit_test(the_machine_changes_nothing_about_a_long_shrink),
        cmocka_unit_test(random_cases_follow_until_the_time_is_up),
        cmocka_unit_test(the_clock_says_when_it_cuts_a_step_short),
        cmocka_unit_test(a_wide_board_shrinks_in_few_runs),
        cmocka_unit_test(the_failing_input_alone_gives_the_same_finding),
        cmocka_unit_test(an_endless_game_does_not_explain_a_program_that_never_ends),
        cmocka_unit_test(a_failure_keeps_its_hash_seed),
        cmocka_unit_test(a_near_miss_is_run_again_alone),
        cmocka_unit_test(a_runtime_out_of_memory_is_over_the_limit),
        cmocka_unit_test(a_failure_that_comes_and_goes_is_neither_shrunk_nor_named),
        cmocka_unit_test(a_stacking_failure_is_a_short_game),
        cmocka_unit_test(output_is_compared_by_tokens),
        cmocka_unit_test(an_excerpt_keeps_whole_lines_from_both_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
