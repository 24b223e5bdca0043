#include "runner/pool.h"

#include "runner/files.h"

#include <errno.h>

bool pool_start(Pool *pool, const Launch *launch, const char *folder, size_t jobs)
{
    *pool = (Pool){.time_limit = launch->seconds};
    for (Path own; pool->size < MIN(jobs, (size_t)MAX_LAUNCHERS); pool->size++)
        if (!path_format(&own, "%s/run-%zu", folder, pool->size) ||
            !launcher_start(&pool->launchers[pool->size], launch, own.text)) {
            pool->cause = errno;
            return false;
        }
    return true;
}

void pool_stop(Pool *pool)
{
    while (pool->size > 0)
        launcher_stop(&pool->launchers[--pool->size]);
}

static bool send_trial(const Launcher *launcher, const Trial *trial)
{
    Buffer input = {0};
    puzzle_write(&trial->puzzle, &input);
    const bool sent = launcher_send(launcher, &input);
    buffer_free(&input);
    return sent;
}

static bool stops(const Trial *trial, unsigned stop_on)
{
    return (VERDICT_BIT(trial->run.verdict) & stop_on) != 0;
}

static void cancel_after(Pool *pool, Trial *const *running, const Trial *last)
{
    for (size_t i = 0; i < pool->size; i++)
        if (running[i] && running[i] > last)
            launcher_cancel(&pool->launchers[i]);
}

/* The earliest trial that stops the batch wins, so the result does not depend on timing. */
static size_t run_together(Pool *pool, Trial *trials, size_t count, unsigned stop_on)
{
    Trial *running[MAX_LAUNCHERS] = {0};
    size_t next = 0, busy = 0;
    while (next < count || busy > 0) {
        for (size_t i = 0; i < pool->size && next < count; i++) {
            if (running[i])
                continue;
            running[i] = &trials[next++];
            busy++;
            if (!send_trial(&pool->launchers[i], running[i]))
                return 0;
        }
        const int ended = launcher_wait(pool->launchers, pool->size);
        Trial *trial = ended >= 0 ? running[ended] : NULL;
        if (!trial || !launcher_receive(&pool->launchers[ended], &trial->run))
            return 0;
        running[ended] = NULL;
        busy--;
        if (trial->run.verdict == AC && !output_is(&trial->run.output, trial->expected))
            trial->run.verdict = WA;
        if (trial >= trials + count || !stops(trial, stop_on))
            continue;
        count = (size_t)(trial - trials) + 1;
        cancel_after(pool, running, trial);
    }
    return count;
}

static bool is_near_miss(const Pool *pool, const Run *run)
{
    return run->verdict == TLE && !run->asleep && run->seconds < pool->time_limit * OVERTIME_FACTOR;
}

size_t pool_run(Pool *pool, Trial *trials, size_t count, unsigned stop_on)
{
    size_t done = 0;
    do {
        const size_t more = run_together(pool, trials + done, count - done, stop_on);
        done += more;
        /* Its neighbours may have slowed it, so it gets a second run with the machine to itself. */
        if (more == 0 || (is_near_miss(pool, &trials[done - 1].run) &&
                          run_together(pool, &trials[done - 1], 1, stop_on) == 0)) {
            pool->cause = errno;
            return 0;
        }
    } while (done < count && !stops(&trials[done - 1], stop_on));
    return done;
}
