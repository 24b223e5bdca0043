#include "judge/judge.h"

#include "base/platform.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Bench bench;
    Judgement *judgement;
    const Problem *problem;
    double seconds_used; /* by the program, on the cases that passed */
} Hunt;

static bool hunt_goes_on(const Hunt *hunt)
{
    return hunt->judgement->verdict == AC && !hunt->bench.broken;
}

static void run_queue(Hunt *hunt, Phase phase)
{
    Judgement *judgement = hunt->judgement;
    const size_t done = bench_run(&hunt->bench, ANY_FAILURE);
    for (const Trial *trial = hunt->bench.trials; trial < hunt->bench.trials + done; trial++) {
        judgement->cases++;
        judgement->verdict = trial->run.verdict;
        if (trial->run.verdict != AC) {
            judgement->failure = *trial;
            return;
        }
        judgement->slowest = MAX(judgement->slowest, trial->run.seconds);
        hunt->seconds_used += trial->run.seconds;
    }
    bench_tell(&hunt->bench, phase, judgement->cases);
}

static void run_slowest_case(Hunt *hunt)
{
    const StoredCase *stored;
    for (size_t i = 0; (stored = stored_case(i)); i++)
        if (strcmp(stored->problem, hunt->problem->number) == 0 &&
            strcmp(stored->tag, SLOWEST_TAG) == 0)
            break;
    if (stored) {
        stored_case_load(stored, hunt->problem, bench_slot(&hunt->bench));
        bench_queue(&hunt->bench);
        run_queue(hunt, FIXED_CASES);
    }
}

static void run_fixed_cases(Hunt *hunt)
{
    const double limit = hunt->bench.program->time_limit;
    Suite suite = {.problem = hunt->problem};
    bool more = true, tried_slowest = false;
    /* Batches start small, so that a slow program is noticed after its first case. */
    for (size_t batch = 1; more && hunt_goes_on(hunt); batch = MIN(2 * batch, (size_t)INT16_MAX)) {
        while (hunt->bench.queued < batch && bench_has_room(&hunt->bench) &&
               (more = suite_next(&suite, bench_slot(&hunt->bench)) != NULL))
            bench_queue(&hunt->bench);
        run_queue(hunt, FIXED_CASES);
        /* One that labours on small boards will fail on the slowest, so spare the user the wait. */
        if (hunt_goes_on(hunt) && !tried_slowest &&
            (hunt->judgement->slowest > limit / 4 || hunt->seconds_used > 2 * limit)) {
            tried_slowest = true;
            run_slowest_case(hunt);
        }
    }
}

static void run_random_cases(Hunt *hunt, uint64_t seed, double deadline)
{
    Random random = {seed};
    while (hunt_goes_on(hunt) && platform_now() < deadline) {
        while (bench_has_room(&hunt->bench)) {
            case_random(bench_slot(&hunt->bench), hunt->problem, &random);
            bench_queue(&hunt->bench);
        }
        run_queue(hunt, RANDOM_CASES);
    }
}

static void explain(Bench *bench, Judgement *judgement)
{
    const Trial first_failure = judgement->failure;
    const MistakeKit *kit = mistake_kit(first_failure.puzzle.problem);
    judgement->minimal = shrink_failure(bench, &judgement->failure);
    if (judgement->verdict != WA ||
        !diagnose(bench, &first_failure, &judgement->failure, &judgement->model))
        return;
    judgement->mistake = &kit->mistakes[judgement->model.mistake];
    judgement->has_parting =
        kit->part(&judgement->failure.puzzle, judgement->model, &judgement->parting);
}

bool judge_program(const Problem *problem, const Program *program, uint64_t seed, double deadline,
                   Judgement *judgement)
{
    memset(judgement, 0, sizeof *judgement);
    Hunt hunt = {{program, calloc(program->batch, sizeof(Trial)), 0, false}, judgement, problem, 0};
    if (!hunt.bench.trials)
        return false;
    run_fixed_cases(&hunt);
    run_random_cases(&hunt, seed, deadline);
    /* Each step of shrinking a time-out would cost the whole time limit. */
    if (!hunt.bench.broken && judgement->verdict != AC && judgement->verdict != TLE)
        explain(&hunt.bench, judgement);
    free(hunt.bench.trials);
    return !hunt.bench.broken;
}
