/* Gets ready for experiments: a copy with switches that runs as the program does, and small inputs
 * that it gets right and wrong. Where a switch can make it play a shorter game, most of those are
 * of that game, which costs a fraction. */
#include "game/grid.h"
#include "judge/locating.h"
#include "judge/suite.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_NODES = 16000, /* some 1,000 lines; finding changes takes more than linear time */
    MAX_BUILDS = 4,    /* of the switched copy, when the compiler refuses some of its changes */

    MAX_FAILING = 20,
    MAX_PASSING = 36,
    MAX_DRAWN = 200,
    LEAST_TESTS = 8,
    GATHERING_WORK = 900 * WORK_MILLISECOND,
    TESTS_WORK = 700 * WORK_MILLISECOND, /* for one change to go through those of the whole game */

    MAX_SHORTENERS = 6,
    SHORT_TRIALS = 4,
    SURE_POINTS = 3 * SHORT_TRIALS - 2,
};

typedef enum { TRYING_COPY, SHORTENING, DRAWING_SHORT, DRAWING, DONE } GatheringStage;

typedef struct {
    GatheringStage stage;
    size_t proposed; /* in this stage */
    size_t builds, cursor;
    size_t shorteners[MAX_SHORTENERS], shortener_count;
    int points[MAX_SHORTENERS];
    size_t counts[2]; /* of tests that fail, and that pass */
    Work drawn_work, tests_work;
    Random random;
    uint64_t hashes[MAX_TESTS];
} Gathering;

static void enter(Gathering *gathering, GatheringStage stage)
{
    gathering->stage = stage;
    gathering->proposed = 0;
    gathering->drawn_work = 0;
    /* How far the last stage's draws had run ahead must not decide these. */
    gathering->random = (Random){DEFAULT_SEED};
    gathering->cursor = 0;
}

/* The copy */

static void take_switched_text(Locating *locating)
{
    locating->switched_copy =
        (ProgramCopy){++locating->copies_made, locating->switched.text, .has_switches = true};
}

static bool make_switched_copy(Gathering *gathering, Inquiry *inquiry)
{
    Locating *locating = inquiry->locating;
    const CaseKit *cases = inquiry->kit->cases;
    const RuleNumbers numbers = {inquiry->settings.problem->limit, cases->rule_number,
                                 cases->short_limit, cases->seeks_largest_cell};
    if (locating->tree.count > MAX_NODES ||
        !changes_find(&locating->changes, &locating->tree, inquiry->settings.program.templates,
                      numbers))
        return false;
    const size_t count = changes_count(&locating->changes);
    size_t *order = calloc(count + 1, sizeof *order);
    const bool is_made = order && order_changes(&locating->changes, &locating->spectrum, order) &&
                         switched_copy_make(&locating->switched, &locating->changes, order, count);
    for (size_t i = 0; is_made && i < count && gathering->shortener_count < MAX_SHORTENERS; i++)
        if (changes_at(&locating->changes, order[i])->kind == CHANGE_SHORTENS &&
            locating->switched.is_held[order[i]])
            gathering->shorteners[gathering->shortener_count++] = order[i];
    free(order);
    take_switched_text(locating);
    return is_made && count > 0;
}

static Sequel accept_copy(Gathering *gathering, Inquiry *inquiry, const Probe *probe)
{
    Locating *locating = inquiry->locating;
    const RawRun *run = &probe->trial.run;
    /* With no switch on, it must fail as the program did. */
    const Verdict verdict = probe->trial.verdict;
    Buffer messages = {0};
    excerpt_write(&run->errors, &messages);
    const bool is_refused = run->ending == NOT_RUN || strstr(buffer_text(&messages), "SyntaxError");
    if (!is_refused && (verdict == inquiry->judgement.verdict || verdict == WA ||
                        run->exit_code == OUT_OF_ROUNDS)) {
        buffer_free(&messages);
        enter(gathering, SHORTENING);
        return KEEP_LATER_PROBES;
    }
    const bool tries_again = is_refused && ++gathering->builds < MAX_BUILDS &&
                             switched_copy_drop_refused(&locating->switched, buffer_text(&messages),
                                                        gathering->builds > 1);
    buffer_free(&messages);
    take_switched_text(locating);
    enter(gathering, tries_again ? TRYING_COPY : DONE);
    return KEEP_LATER_PROBES;
}

/* A shorter game */

/* Each switch that may shorten the game gets the same few boards, on which the limit matters. */
static bool propose_shortener(Gathering *gathering, Inquiry *inquiry, Probe *probe)
{
    Locating *locating = inquiry->locating;
    const size_t index = gathering->proposed / SHORT_TRIALS;
    if (index == gathering->shortener_count)
        return false;
    Random random = {gathering->proposed++ % SHORT_TRIALS};
    case_quick(&probe->trial.puzzle, inquiry->settings.problem, &random, 3);
    probe->trial.puzzle.problem = &locating->short_problem;
    probe->label = index;
    locating->search.shortener = gathering->shorteners[index];
    if (!locating->switched.is_held[locating->search.shortener])
        return propose_shortener(gathering, inquiry, probe);
    switch_on(inquiry, &(Experiment){0}, probe);
    return true;
}

/* A run that crashes, or meets its limit of rounds, gets no point. */
static Sequel accept_shortener(Gathering *gathering, const Probe *probe)
{
    int *points = &gathering->points[probe->label];
    *points += probe->trial.verdict == AC ? 3 : probe->trial.verdict == WA;
    if (*points < SURE_POINTS)
        return KEEP_LATER_PROBES;
    gathering->proposed = gathering->shortener_count * SHORT_TRIALS;
    return DROP_LATER_PROBES;
}

/* A program that is often wrong gets few points under any, and then the likeliest is the best. */
static bool choose_shortener(const Gathering *gathering, Experiments *search)
{
    size_t best = 0;
    for (size_t i = 0; i < gathering->shortener_count; i++)
        best = gathering->points[i] >= SURE_POINTS ? i : best;
    search->shortener = gathering->shorteners[best];
    return gathering->points[best] >= SHORT_TRIALS;
}

/* Tests */

/* Some room is left for tests of the whole game. */
static bool has_room(const Gathering *gathering, bool passes)
{
    const size_t most = passes ? MAX_PASSING : MAX_FAILING;
    return gathering->counts[passes] < (gathering->stage == DRAWING_SHORT ? most / 4 * 3 : most);
}

static void add_test(Gathering *gathering, Inquiry *inquiry, const Trial *trial)
{
    Locating *locating = inquiry->locating;
    Experiments *search = &locating->search;
    const size_t count = search->test_count;
    const bool passes = trial->verdict == AC, is_short = gathering->stage == DRAWING_SHORT;
    const uint64_t hash = case_hash(&trial->puzzle);
    const Work work = work_of_experiment(inquiry, trial);
    bool is_new = true;
    for (size_t i = 0; i < count; i++)
        is_new &= gathering->hashes[i] != hash;
    /* Those that fail are too rare to leave out for their cost. */
    if (!is_new || !has_room(gathering, passes) ||
        (count >= LEAST_TESTS && gathering->tests_work + work > TESTS_WORK && !is_short &&
         (passes || gathering->counts[0] >= LEAST_TESTS)))
        return;
    gathering->counts[passes]++;
    gathering->tests_work += is_short ? 0 : work;
    gathering->hashes[count] = hash;
    locating->tests[count] = trial->puzzle;
    experiments_add_test(search, result_of(trial), is_short, work);
}

/* The stored cases were each made to show a mistake, and so also find out a wrong change. */
static bool next_stored_case(Gathering *gathering, const Inquiry *inquiry, Puzzle *puzzle)
{
    for (StoredCase stored; stored_case_next(&gathering->cursor, &stored);) {
        if (stored.problem != puzzle->problem || !(stored.role & (ROLE_FIRST | ROLE_CONTROL)))
            continue;
        stored_case_load(&stored, stored.problem, puzzle);
        if (inquiry->kit->cases->is_small(puzzle))
            return true;
    }
    return false;
}

/* A rare mistake shows only on inputs like the failure. */
static void make_relative(Gathering *gathering, const Inquiry *inquiry, Puzzle *puzzle)
{
    const CaseKit *cases = inquiry->kit->cases;
    const Puzzle *failure = &inquiry->judgement.failure.puzzle,
                 *first = &inquiry->first_failure.puzzle;
    const Problem *problem = puzzle->problem;
    *puzzle =
        gathering->proposed > SYMMETRY_COUNT && cases->is_small(first) && gathering->proposed % 2
            ? *first
            : *failure;
    puzzle->problem = problem;
    const int steps = gathering->proposed > SYMMETRY_COUNT ? (int)cases->shrink_steps(puzzle) : 0;
    Puzzle changed = *puzzle;
    if (steps > 0 &&
        cases->shrink(&changed, (size_t)random_between(&gathering->random, steps / 2, steps - 1)))
        *puzzle = changed;
    cases->mirror(puzzle, (int)(gathering->proposed * 3 % SYMMETRY_COUNT));
}

static bool propose_test(Gathering *gathering, Inquiry *inquiry, Probe *probe)
{
    const bool is_short = gathering->stage == DRAWING_SHORT;
    Puzzle *puzzle = &probe->trial.puzzle;
    const size_t number = gathering->proposed++;
    if (number >= MAX_DRAWN || (gathering->drawn_work > GATHERING_WORK && number >= LEAST_TESTS))
        return false;
    puzzle->problem = is_short ? &inquiry->locating->short_problem : inquiry->settings.problem;
    const bool is_small = inquiry->kit->cases->is_small(&inquiry->judgement.failure.puzzle);
    if (number % 3 == 0 && (number < 12 || (is_small && !is_short)))
        make_relative(gathering, inquiry, puzzle);
    else if (number % 3 == 2 && inquiry->kit->cases->make_brief)
        inquiry->kit->cases->make_brief(puzzle, &gathering->random);
    else if (number % 3 == 2 || !next_stored_case(gathering, inquiry, puzzle))
        case_quick(puzzle, puzzle->problem, &gathering->random,
                   is_short ? 3 + (int)(number % 2) : 0);
    Trial trial = {.puzzle = *puzzle};
    puzzle_answer(puzzle, SLIDESTACK_CONTEST_LIMIT, &trial.expected);
    gathering->drawn_work += work_of_experiment(inquiry, &trial);
    switch_on(inquiry, &(Experiment){.is_promising = true}, probe);
    return true;
}

static Sequel accept_test(Gathering *gathering, Inquiry *inquiry, const Probe *probe)
{
    const Verdict verdict = probe->trial.verdict;
    if (verdict == AC || verdict == WA || verdict == RE)
        add_test(gathering, inquiry, &probe->trial);
    if (has_room(gathering, false) || has_room(gathering, true))
        return KEEP_LATER_PROBES;

    gathering->proposed = MAX_DRAWN;
    return DROP_LATER_PROBES;
}

/* The phase */

static bool begin(void *state, Inquiry *inquiry)
{
    Gathering *gathering = state;
    Locating *locating = inquiry->locating;
    if (!is_worth_locating(inquiry) || !locating)
        return false;
    locating->spectrum.crash_line = inquiry->judgement.finding.line;
    if (locating->tree.count == 0 || !make_switched_copy(gathering, inquiry))
        return false;
    locating->short_problem = *inquiry->settings.problem;
    locating->short_problem.limit = inquiry->kit->cases->short_limit;
    locating->short_problem.runs_long = false;
    add_test(gathering, inquiry, &inquiry->judgement.failure);
    return true;
}

static bool propose_in_stage(Gathering *gathering, Inquiry *inquiry, Probe *probe)
{
    if (gathering->stage == SHORTENING)
        return propose_shortener(gathering, inquiry, probe);
    if (gathering->stage != TRYING_COPY)
        return gathering->stage != DONE && propose_test(gathering, inquiry, probe);
    if (gathering->proposed++ > 0)
        return false;
    probe->trial.puzzle = inquiry->judgement.failure.puzzle;
    switch_on(inquiry, &(Experiment){.is_promising = true}, probe);
    return true;
}

static bool propose(void *state, Inquiry *inquiry, bool pending, Probe *probe)
{
    Gathering *gathering = state;
    Locating *locating = inquiry->locating;
    while (!propose_in_stage(gathering, inquiry, probe)) {
        if (pending || gathering->stage == DONE)
            return false;
        locating->is_searching = gathering->stage == DRAWING;
        const bool is_long =
            gathering->stage == SHORTENING && !choose_shortener(gathering, &locating->search);
        enter(gathering, is_long ? DRAWING : gathering->stage + 1);
    }
    return true;
}

static Sequel accept(void *state, Inquiry *inquiry, const Probe *probe)
{
    Gathering *gathering = state;
    return gathering->stage == TRYING_COPY  ? accept_copy(gathering, inquiry, probe)
           : gathering->stage == SHORTENING ? accept_shortener(gathering, probe)
                                            : accept_test(gathering, inquiry, probe);
}

const Phase gather_phase = {EXPERIMENTING, sizeof(Gathering), begin, propose, accept, NULL};
