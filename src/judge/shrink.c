#include "judge/judge.h"

#include "base/platform.h"

enum { FRESH_CASES = 300, MAX_BATCH = 256 };

typedef struct {
    Bench *bench;
    Trial *failure;
    double deadline;
    size_t runs;
} Shrinker;

static bool may_go_on(const Shrinker *shrinker)
{
    return !shrinker->bench->broken && platform_now() < shrinker->deadline;
}

/* Runs the queue, and adopts the first trial that fails in the same way. Returns how many ran. */
static size_t try_queue(Shrinker *shrinker, bool *adopted)
{
    const Verdict verdict = shrinker->failure->run.verdict;
    const size_t done = bench_run(shrinker->bench, VERDICT_BIT(verdict) | VERDICT_BIT(TLE));
    *adopted = done > 0 && shrinker->bench->trials[done - 1].run.verdict == verdict;
    if (*adopted)
        *shrinker->failure = shrinker->bench->trials[done - 1];
    bench_tell(shrinker->bench, SHRINKING, shrinker->runs += done);
    return done;
}

/* Returns true when a whole round of steps has changed nothing. */
static bool shrink_by_steps(Shrinker *shrinker)
{
    const Puzzle *puzzle = &shrinker->failure->puzzle;
    const CaseKit *kit = case_kit(puzzle->problem);
    Bench *bench = shrinker->bench;
    bool changed = false;
    for (size_t step = 0; may_go_on(shrinker);) {
        size_t step_of[MAX_BATCH] = {0};
        for (;
             step < kit->shrink_steps(puzzle) && bench_has_room(bench) && bench->queued < MAX_BATCH;
             step++) {
            *bench_slot(bench) = *puzzle;
            step_of[bench->queued] = step;
            if (kit->shrink(bench_slot(bench), step))
                bench_queue(bench);
        }
        bool adopted;
        const size_t done = try_queue(shrinker, &adopted);
        changed |= adopted;
        if (done > 0) {
            step = step_of[done - 1] + !adopted; /* a step that worked may work again */
        } else if (changed) {
            step = 0;
            changed = false;
        } else {
            return !bench->broken;
        }
    }
    return false;
}

/* A game changes wholly with one cell, so steps can stall while small failures exist elsewhere. */
static bool find_small_failure(Shrinker *shrinker)
{
    const Problem *problem = shrinker->failure->puzzle.problem;
    Random random = {DEFAULT_SEED};
    bool adopted = false;
    for (size_t tried = 0; tried < FRESH_CASES && !adopted && may_go_on(shrinker);) {
        for (; bench_has_room(shrinker->bench); tried++) {
            case_small(bench_slot(shrinker->bench), problem, &random);
            bench_queue(shrinker->bench);
        }
        try_queue(shrinker, &adopted);
    }
    return adopted;
}

bool shrink_failure(Bench *bench, Trial *failure)
{
    /* The first steps may not use up the time of the search that often does better. */
    const double start = platform_now(), patience = bench->program->patience;
    const CaseKit *kit = case_kit(failure->puzzle.problem);
    Shrinker shrinker = {bench, failure, start + patience / 2, 0};
    bool minimal = shrink_by_steps(&shrinker);
    shrinker.deadline = MIN(platform_now() + patience / 4, start + patience * 3 / 4);
    if (!kit->is_small(&failure->puzzle) && find_small_failure(&shrinker))
        minimal = false;
    shrinker.deadline = start + patience;
    return minimal || shrink_by_steps(&shrinker);
}
