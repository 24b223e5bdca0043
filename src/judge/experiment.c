/* Runs the experiments that the search plans, and reckons what each costs. */
#include "judge/locating.h"

#include <string.h>

enum {
    EXPERIMENTS_WORK = 10 * WORK_SECOND,
    RUNAWAY_WORK = 300 * WORK_MILLISECOND, /* a run that met a limit, and a new runtime after it */
};

/* Statements that this program runs for each unit of effort, going by its recordings. */
static double statements_per_effort(const Inquiry *inquiry)
{
    static const double LEAST = 8, IF_UNKNOWN = 50;
    const RecordedRuns *recorded = &inquiry->locating->recorded;
    const CaseKit *cases = inquiry->kit->cases;
    double statements = 0, effort = 0;
    for (const RecordedRun *run = recorded->runs; run < recorded->runs + recorded->count; run++) {
        if (!run->answered || !run->recording->complete || !run->recording->trace_is_whole)
            continue;
        statements += (double)run->recording->trace_count;
        effort += (double)cases->solving_effort(run->puzzle,
                                                MIN(run->printed, run->puzzle->problem->limit));
    }
    return effort > 0 ? MAX(statements / effort, LEAST) : IF_UNKNOWN;
}

Work work_of_experiment(const Inquiry *inquiry, const Trial *trial)
{
    const ChangeTemplates *templates = inquiry->settings.program.templates;
    const Effort effort = inquiry->kit->cases->solving_effort(&trial->puzzle, trial->expected);
    /* A change to a long search often takes away a cut. */
    const double statements = statements_per_effort(inquiry) * (double)effort *
                              (trial->puzzle.problem->runs_long ? 4 : 1);
    return (Work)(templates->run_cost + templates->statement_cost * statements);
}

/* Several times what a mended program needs, since rounds of loops are fewer than statements. One
 * that stops too soon will run more once it is mended. */
static uint64_t most_rounds(const Inquiry *inquiry, const Puzzle *puzzle, bool is_promising)
{
    enum { LEAST = 200, START_UP_IF_UNKNOWN = 2000 };
    static const double USUAL = 25;
    /* A program that plays each sequence from the start is shortened far less. */
    const bool is_short = puzzle->problem == &inquiry->locating->short_problem;
    int64_t answer = 0;
    puzzle_answer(puzzle, SLIDESTACK_CONTEST_LIMIT, &answer);
    const size_t start_up = inquiry->locating->spectrum.start_up,
                 side = (size_t)puzzle_side(puzzle);
    const size_t fixed = LEAST + 4 * side * side + (start_up ? start_up : START_UP_IF_UNKNOWN);
    const double effort = (double)inquiry->kit->cases->solving_effort(puzzle, answer);
    return (uint64_t)(((double)fixed + MAX(statements_per_effort(inquiry), USUAL) * effort) *
                      (is_short       ? 16
                       : is_promising ? 8
                                      : 1.5));
}

ProgramCopy copy_with(Locating *locating, const Experiment *experiment)
{
    ProgramCopy copy = {.number = ++locating->copies_made};
    changes_apply(&locating->changes, experiment->changes, experiment->change_count, &copy.text);
    return copy;
}

/* Rounds do not bound a change that doubles a list in each, and that would use the whole limit. */
static double most_seconds(const Inquiry *inquiry, Work cost)
{
    static const double LEAST = 1, SLOWNESS = 40;
    return MIN(LEAST + SLOWNESS * (double)cost / WORK_SECOND, inquiry->settings.limits.seconds);
}

static void set_caps(const Inquiry *inquiry, Probe *probe)
{
    const size_t usual = inquiry->settings.program.templates->memory_mib * MIB;
    probe->time_cap = inquiry->settings.limits.seconds;
    probe->memory_cap = inquiry->judgement.peak.memory < usual / 2 ? usual : 0;
}

void switch_on(Inquiry *inquiry, const Experiment *experiment, Probe *probe)
{
    Locating *locating = inquiry->locating;
    size_t changes[MAX_CHANGES_AT_ONCE + 1], count = experiment->change_count;
    memcpy(changes, experiment->changes, sizeof experiment->changes);
    if (probe->trial.puzzle.problem == &locating->short_problem)
        changes[count++] = locating->search.shortener;
    probe->copy = &locating->switched_copy;
    set_caps(inquiry, probe);
    switched_copy_write_switches(
        &locating->switched, changes, count,
        most_rounds(inquiry, &probe->trial.puzzle, experiment->is_promising), probe->switches);
}

static void use_own_copy(Inquiry *inquiry, const Experiment *experiment, Probe *probe)
{
    Locating *locating = inquiry->locating;
    const Experiment *built = &locating->in_own_copy;
    if (built->change_count != experiment->change_count ||
        memcmp(built->changes, experiment->changes, built->change_count * sizeof(size_t)) != 0) {
        buffer_free(&locating->own_copy.text);
        locating->own_copy = copy_with(locating, experiment);
        locating->in_own_copy = *experiment;
    }
    probe->copy = &locating->own_copy;
    set_caps(inquiry, probe);
}

bool propose_experiment(Inquiry *inquiry, bool pending, Probe *probe)
{
    Locating *locating = inquiry->locating;
    Experiments *search = &locating->search;
    if (locating->is_searching && locating->proposed == search->round_size && !pending) {
        search->round_size = locating->proposed = 0;
        if (has_work_left(inquiry, UINT64_MAX))
            experiments_plan(search);
        locating->is_searching = search->round_size > 0;
    }
    if (!locating->is_searching || locating->proposed == search->round_size)
        return false;
    const Experiment *experiment = &search->round[probe->label = locating->proposed++];
    probe->trial.puzzle = locating->tests[experiment->test];
    if (changes_at(&locating->changes, experiment->changes[experiment->change_count - 1])
            ->needs_own_build)
        use_own_copy(inquiry, experiment, probe);
    else
        switch_on(inquiry, experiment, probe);
    if (!experiment->is_promising)
        probe->time_cap = most_seconds(inquiry, search->costs[experiment->test]);
    return true;
}

TestResult result_of(const Trial *trial)
{
    if (trial->run.ending == NOT_RUN)
        return TEST_FAILED;
    if (trial->verdict == RE && trial->run.exit_code != OUT_OF_ROUNDS)
        return TEST_CRASHED;
    return trial->verdict == AC ? TEST_PASSED : TEST_FAILED;
}

/* A change that makes a program crash mostly does so early. */
static Work spared_by_crash(const Inquiry *inquiry, Work cost)
{
    return (cost - (Work)inquiry->settings.program.templates->run_cost) / 4 * 3;
}

void accept_experiment(Inquiry *inquiry, const Probe *probe)
{
    Experiments *search = &inquiry->locating->search;
    const Ending ending = probe->trial.run.ending;
    if (ending == STOPPED_FOR_TIME || ending == STOPPED_FOR_MEMORY || probe->trial.verdict == MLE)
        search->spent += RUNAWAY_WORK;
    else if (result_of(&probe->trial) == TEST_CRASHED)
        search->spent -= spared_by_crash(inquiry, search->costs[search->round[probe->label].test]);
    experiments_report(search, &search->round[probe->label], result_of(&probe->trial));
}

static bool begin(void *state, Inquiry *inquiry)
{
    (void)state;
    Locating *locating = inquiry->locating;
    if (locating && locating->is_searching)
        locating->is_searching = experiments_start(&locating->search, &locating->switched,
                                                   &locating->spectrum, EXPERIMENTS_WORK);
    return locating && locating->is_searching;
}

static bool propose(void *state, Inquiry *inquiry, bool pending, Probe *probe)
{
    (void)state;
    return propose_experiment(inquiry, pending, probe);
}

static Sequel accept(void *state, Inquiry *inquiry, const Probe *probe)
{
    (void)state;
    accept_experiment(inquiry, probe);
    return KEEP_LATER_PROBES;
}

const Phase experiment_phase = {EXPERIMENTING, 1, begin, propose, accept, NULL};
