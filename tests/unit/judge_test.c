/* The test set, the shrinker and the diagnosis, with functions in place of programs. */
#include "support.h"

#include "judge/judge.h"

#include <stdio.h>

static void assert_legal(const Puzzle *puzzle)
{
    Buffer text = {0};
    puzzle_write(puzzle, &text);
    assert_int_equal(slidestack_validate(puzzle->problem->number, text.bytes, text.size, NULL),
                     SLIDESTACK_OK);
    buffer_free(&text);
    const StackSetup *setup = &puzzle->stack;
    for (int piece = 0; !is_slide(puzzle->problem) && piece < setup->piece_count; piece++)
        assert_true(setup->color[stack_cell(setup, setup->piece[piece])] != BLUE);
}

static int64_t answer_within(const Puzzle *puzzle, uint64_t limit)
{
    int64_t answer;
    assert_true(case_answer(puzzle, limit, &answer));
    return answer;
}

static int side_of(const Puzzle *puzzle)
{
    return is_slide(puzzle->problem) ? puzzle->slide.side : puzzle->stack.side;
}

TEST(every_family_is_legal_at_every_size)
{
    Puzzle puzzle;
    uint64_t seed = 0;
    for (const Problem *problem = problems; problem < problems + PROBLEM_COUNT; problem++)
        for (const Family *family = case_kit(problem)->families; family->name; family++)
            for (int side = problem->bounds->least_side; side <= problem->bounds->most_side;
                 side++) {
                case_generate(&puzzle, problem, seed++, family, side);
                assert_int_equal(side_of(&puzzle), side);
                assert_legal(&puzzle);
            }
}

TEST(the_fixed_cases_cover_every_size_and_the_limits)
{
    for (const Problem *problem = problems; problem < problems + PROBLEM_COUNT; problem++) {
        enum { LAST_TURN = 1002 };
        bool has_side[SLIDE_MAX_SIDE + 1] = {0}, ends_on[LAST_TURN + 1] = {0};
        bool ends_in_hundred[LAST_TURN / 100 + 1] = {0};
        int needing_every_move = 0;
        Puzzle puzzle;
        for (Suite suite = {.problem = problem}; suite_next(&suite, &puzzle);) {
            assert_legal(&puzzle);
            has_side[side_of(&puzzle)] = true;
            if (is_slide(problem)) {
                needing_every_move += answer_within(&puzzle, (uint64_t)problem->limit - 1) <
                                      answer_within(&puzzle, (uint64_t)problem->limit);
                continue;
            }
            const int64_t turn = answer_within(&puzzle, LAST_TURN);
            ends_on[MAX(turn, 0)] = ends_in_hundred[MAX(turn, 0) / 100] = true;
        }
        for (int side = problem->bounds->least_side; side <= problem->bounds->most_side; side++)
            assert_true(has_side[side]);
        if (is_slide(problem)) {
            assert_true(needing_every_move >= 30);
            continue;
        }
        assert_true(ends_on[0] && ends_on[1] && ends_on[999] && ends_on[1000] && ends_on[1001] &&
                    ends_on[1002]);
        for (size_t hundred = 0; hundred < COUNT_OF(ends_in_hundred); hundred++)
            assert_true(ends_in_hundred[hundred]);
    }
}

TEST(mirror_images_have_the_same_answer)
{
    Random random = {5};
    Puzzle puzzle;
    for (int round = 0; round < 160; round++) {
        const Problem *problem = &problems[round % PROBLEM_COUNT];
        case_small(&puzzle, problem, &random);
        const int64_t answer = answer_within(&puzzle, SLIDESTACK_CONTEST_LIMIT);
        case_kit(problem)->mirror(&puzzle, round / PROBLEM_COUNT % SYMMETRY_COUNT);
        assert_int_equal(answer_within(&puzzle, SLIDESTACK_CONTEST_LIMIT), answer);
    }
}

typedef struct {
    const Model *model;
    bool (*crashes)(const Puzzle *puzzle);
    bool slips_on_large_boards;
} Pretence;

static void pretend(const Pretence *pretence, Trial *trial)
{
    assert_legal(&trial->puzzle);
    int64_t printed = trial->expected;
    if (pretence->model)
        assert_true(
            mistake_kit(trial->puzzle.problem)->answer(&trial->puzzle, *pretence->model, &printed));
    printed += pretence->slips_on_large_boards && side_of(&trial->puzzle) > 6;
    char text[KEPT_TOKEN];
    trial->run = (Run){.verdict = printed == trial->expected ? AC : WA};
    output_add(&trial->run.output, text,
               (size_t)snprintf(text, sizeof text, "%lld\n", (long long)printed));
    if (pretence->crashes && pretence->crashes(&trial->puzzle))
        trial->run.verdict = RE;
}

static size_t run_pretence(void *context, Trial *trials, size_t count, unsigned stop_on)
{
    for (size_t i = 0; i < count; i++) {
        pretend(context, &trials[i]);
        if (VERDICT_BIT(trials[i].run.verdict) & stop_on)
            return i + 1;
    }
    return count;
}

static const Judgement *judge(const char *problem, Pretence pretence)
{
    static Judgement judgement;
    const Program program = {run_pretence, NULL, &pretence, 8, .time_limit = 1, .patience = 1000};
    assert_true(judge_program(problem_find(problem), &program, DEFAULT_SEED, 0, &judgement));
    return &judgement;
}

TEST(a_right_program_passes_every_fixed_case)
{
    const Judgement *judgement = judge("12100", (Pretence){0});
    assert_int_equal(judgement->verdict, AC);
    assert_int_equal(judgement->cases, suite_size(problem_find("12100")));
}

static bool has_a_32_on_a_wide_board(const Puzzle *puzzle)
{
    return puzzle->slide.side >= 7 && tile_value(slide_largest(&puzzle->slide)) >= 32;
}

TEST(a_crash_shrinks_to_its_cause)
{
    const Judgement *judgement = judge("12100", (Pretence){.crashes = has_a_32_on_a_wide_board});
    const SlideBoard *board = &judgement->failure.puzzle.slide;
    assert_int_equal(judgement->verdict, RE);
    assert_true(judgement->minimal);
    assert_int_equal(board->side, 7);
    int64_t total = 0;
    for (int at = 0; at < 7 * 7; at++)
        total += tile_value(board->cell[at]);
    assert_int_equal(total, 32);
}

TEST(each_model_is_named_and_shown_where_it_parts)
{
    static const char *const numbers[] = {"12100", "17837"};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        const Mistake *mistakes = mistake_kit(problem_find(numbers[i]))->mistakes;
        for (Model model = {0}; mistakes[model.mistake].name; model.mistake++) {
            const Judgement *judgement = judge(numbers[i], (Pretence){.model = &model});
            assert_true(judgement->mistake == &mistakes[model.mistake]);
            assert_true(judgement->has_parting);
        }
    }
}

TEST(a_model_that_explains_only_some_answers_is_not_named)
{
    const Judgement *judgement =
        judge("17837", (Pretence){.model = &(Model){0}, .slips_on_large_boards = true});
    assert_int_equal(judgement->verdict, WA);
    assert_null(judgement->mistake);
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_family_is_legal_at_every_size),
        cmocka_unit_test(the_fixed_cases_cover_every_size_and_the_limits),
        cmocka_unit_test(mirror_images_have_the_same_answer),
        cmocka_unit_test(a_right_program_passes_every_fixed_case),
        cmocka_unit_test(a_crash_shrinks_to_its_cause),
        cmocka_unit_test(each_model_is_named_and_shown_where_it_parts),
        cmocka_unit_test(a_model_that_explains_only_some_answers_is_not_named),
        cmocka_unit_test(output_is_compared_by_tokens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
