#include "runner/pool.h"

#include "changes/switches.h"
#include "runner/build.h"
#include "runner/confinement.h"
#include "runner/environment.h"
#include "runner/folder.h"
#include "runner/harness.h"
#include "runner/run_folder.h"

#include <assert.h>
#include <stdlib.h>

#define MAX_RECORDING_BYTES (17 * MIB)

typedef enum { IDLE, COMPILING, TRYING_SANITIZER, RUNNING, CANCELLING } Occupation;

/* A place for one job at a time, and what it is doing. */
typedef struct {
    Occupation occupation;
    Build *build;     /* that it is making or running */
    bool has_request; /* it may be waiting for its build */
    Request request;
    Build *wanted; /* by the request */
    Buffer input, switches;
    const char *folder;     /* that its run is in */
    OsWorker *fresh, *warm; /* the second keeps a server, and is NULL if there can be none */
    Path fresh_folder, server_folder, warm_folder;
} Slot;

struct Pool {
    Solution *solution;
    const char *folder;
    size_t size;
    OsWorker *workers[OS_MAX_WORKERS]; /* the one that each slot used last */
    Slot slots[];
};

static OsError start_slot(Pool *pool, size_t index)
{
    Slot *slot = &pool->slots[index];
    if (!path_format(&slot->fresh_folder, "%s/run-%zu", pool->folder, index) ||
        !path_format(&slot->warm_folder, "%s/warm-%zu", pool->folder, index) ||
        !path_format(&slot->server_folder, "%s/server-%zu", pool->folder, index))
        return OS_NAME_TOO_LONG;
    const OsError error = os_worker_start(&slot->fresh);
    pool->workers[index] = slot->fresh;
    const Toolchain *toolchain = pool->solution->toolchain;
    const bool has_servers = toolchain->variants[RUN_WARM] || toolchain->switched_copy_serves;
    return error || !has_servers ? error : os_worker_start(&slot->warm);
}

OsError pool_start(Pool **pool, Solution *solution, const char *folder, size_t jobs)
{
    jobs = MIN(jobs, (size_t)OS_MAX_WORKERS);
    Pool *made = *pool = calloc(1, sizeof *made + jobs * sizeof(Slot));
    if (!made)
        return OS_NO_MEMORY;
    made->solution = solution;
    made->folder = folder;
    OsError error = OS_OK;
    for (; made->size < jobs && !error; made->size++)
        error = start_slot(made, made->size);
    return error;
}

void pool_stop(Pool *pool)
{
    for (size_t i = pool ? pool->size : 0; i-- > 0;) {
        os_worker_stop(pool->slots[i].warm);
        os_worker_stop(pool->slots[i].fresh);
        buffer_free(&pool->slots[i].input);
        buffer_free(&pool->slots[i].switches);
    }
    free(pool);
}

static OsWorker *worker_of(const Pool *pool, const Slot *slot)
{
    return pool->workers[slot - pool->slots];
}

static OsError begin_job(Pool *pool, Slot *slot, const OsJob *job)
{
    pool->workers[slot - pool->slots] = job->server ? slot->warm : slot->fresh;
    return os_worker_begin(worker_of(pool, slot), job);
}

static BuildState state_of(const Pool *pool, RunMode mode)
{
    return pool->solution->builds[mode].state;
}

/* The build itself, or the harness while it must wait for that. */
static Build *next_to_make(Solution *solution, Build *build)
{
    const RunVariant *variant = solution->toolchain->variants[build->mode];
    const bool waits = variant && variant->needs_harness && solution->harness.state < READY;
    return waits ? &solution->harness : build;
}

/* A plain run stands in for a warm one until the server has been built. */
static Build *build_to_run(const Pool *pool, const Slot *slot)
{
    Build *wanted = slot->wanted;
    const bool stands_in = wanted->mode == RUN_WARM && !wanted->is_of_copy &&
                           next_to_make(pool->solution, wanted)->state == BUILDING;
    return stands_in ? &pool->solution->builds[RUN_PLAIN] : wanted;
}

static OsError begin_build(Pool *pool, Slot *slot, Build *build)
{
    OsJob job;
    Solution *solution = pool->solution;
    const OsError error = build == &solution->harness
                              ? harness_begin_build(solution, pool->folder, &job)
                              : solution_begin_build(solution, build, pool->folder, &job);
    if (error || build->state != BUILDING)
        return error;
    slot->occupation = COMPILING;
    slot->build = build;
    return begin_job(pool, slot, &job);
}

/* On macOS 26.4, AddressSanitizer can spin before main. A file of suppressions is the last thing
 * that it opens as it starts, so one that is missing ends a sound program there. */
static OsError begin_sanitizer_trial(Pool *pool, Slot *slot)
{
    static const double SECONDS = 1;
    Build *build = &pool->solution->builds[RUN_SANITIZED];
    Buffer environment = {0};
    buffer_append(&environment, build->environment.bytes, build->environment.size);
    buffer_printf(&environment, "ASAN_OPTIONS=suppressions=/no/such/file%c", '\0');
    build->state = BUILDING;
    slot->occupation = TRYING_SANITIZER;
    const OsError error = begin_job(pool, slot,
                                    &(OsJob){.words = &build->words,
                                             .environment = &environment,
                                             .folder = build->folder.text,
                                             .limits = {SECONDS, SIZE_MAX / 4},
                                             .is_confined = pool->solution->confinement,
                                             .is_new = true});
    buffer_free(&environment);
    return error;
}

static void end_sanitizer_trial(Solution *solution, const RawRun *run)
{
    solution->lacks_address_checks = run->ending == STOPPED_FOR_TIME;
    solution->builds[RUN_SANITIZED].state = solution->lacks_address_checks ? UNBUILT : READY;
}

static OsError end_build(Pool *pool, Slot *slot, const RawRun *run)
{
    if (slot->build == &pool->solution->harness) {
        harness_end_build(pool->solution, run);
        return OS_OK;
    }
    const OsError error = solution_end_build(pool->solution, slot->build, run);
    const bool needs_trial = slot->build->mode == RUN_SANITIZED &&
                             state_of(pool, RUN_SANITIZED) == READY &&
                             !pool->solution->lacks_address_checks;
    return !error && needs_trial ? begin_sanitizer_trial(pool, slot) : error;
}

static bool is_new_program(const Solution *solution, const Build *build)
{
    return !solution->command && !build->has_run &&
           path_starts_with(build->words.bytes, build->folder.text);
}

static bool runs_as_server(const Solution *solution, const Build *build)
{
    return build->mode == RUN_WARM ||
           (build->is_of_copy && solution->copy.has_switches && solution->may_use_servers &&
            solution->toolchain->switched_copy_serves);
}

static OsError begin_run(Pool *pool, Slot *slot)
{
    const Request *request = &slot->request;
    const Build *build = slot->build = build_to_run(pool, slot);
    const bool is_server = runs_as_server(pool->solution, build);
    const char *folder = is_server ? slot->warm_folder.text : slot->fresh_folder.text;
    Path input;
    OsError error = run_folder_fill(folder, &pool->solution->source, &slot->input, &input);
    if (!error && slot->switches.size > 0)
        error = create_in(folder, SWITCHES_FILE, slot->switches.bytes, slot->switches.size);
    if (error)
        return error;
    Buffer environment = {0};
    buffer_append(&environment, build->environment.bytes, build->environment.size);
    environment_add_request(&environment, pool->solution, request, folder);
    slot->occupation = RUNNING;
    slot->folder = folder;
    error = begin_job(pool, slot,
                      &(OsJob){.words = &build->words,
                               .environment = &environment,
                               .folder = folder,
                               .input = input.text,
                               .limits = request->limits,
                               .is_confined = confines_runs_of(pool->solution, build),
                               .shares_memory = pool->solution->shares_memory,
                               .is_new = is_new_program(pool->solution, build),
                               .server = is_server ? slot->server_folder.text : NULL});
    buffer_free(&environment);
    return error;
}

static void answer(Slot *slot, Judge *judge, const RawRun *run, const Buffer *recording)
{
    slot->has_request = false;
    judge_submit(judge, slot->request.id, run, recording, os_now());
}

static void end_run(Pool *pool, Slot *slot, Judge *judge, RawRun *run, bool is_wanted)
{
    Solution *solution = pool->solution;
    Buffer recording = {0};
    const bool recorded =
        slot->request.mode == RUN_RECORDED &&
        run_folder_read(slot->folder, RECORDING_NAME, MAX_RECORDING_BYTES, &recording);
    if (is_wanted) {
        slot->build->has_run = true;
        run_folder_collect(slot->folder, solution, &slot->input, run);
        if (!slot->build->is_of_copy)
            confinement_explain(solution, run);
    }
    if (slot->folder == slot->warm_folder.text)
        run_folder_empty(slot->folder);
    else
        os_remove_tree(slot->folder);
    /* The judge knows of no server behind a plain run, so that is simply made again without. */
    if (run->ending == NOT_RUN && slot->request.mode == RUN_PLAIN)
        solution->may_use_servers = false;
    else
        answer(slot, judge, run, recorded ? &recording : NULL);
    buffer_free(&recording);
}

static OsError await_a_worker(Pool *pool, Judge *judge)
{
    size_t ended;
    RawRun run;
    OsError error = os_workers_wait(pool->workers, pool->size, &ended);
    if (!error)
        error = os_worker_finish(pool->workers[ended], &run);
    if (error)
        return error;
    Slot *slot = &pool->slots[ended];
    const Occupation was = slot->occupation;
    slot->occupation = IDLE;
    if (was == COMPILING)
        return end_build(pool, slot, &run);
    if (was == TRYING_SANITIZER)
        end_sanitizer_trial(pool->solution, &run);
    else
        end_run(pool, slot, judge, &run, was == RUNNING);
    return OS_OK;
}

/* The build that nearly every source needs besides the plain one, or NULL. */
static Build *second_build(Solution *solution)
{
    if (solution->toolchain->harness)
        return &solution->harness;
    return solution->toolchain->variants[RUN_SANITIZED]
               ? solution_build(solution, RUN_SANITIZED, NULL)
               : NULL;
}

/* It was begun with a recipe that has not worked. */
static OsError take_back_build(Pool *pool, Slot *slot, Build *build)
{
    RawRun unused;
    size_t ended;
    OsError error = OS_OK;
    if (slot->occupation != IDLE) {
        os_worker_cancel(worker_of(pool, slot));
        error = os_workers_wait(pool->workers, pool->size, &ended);
        error = error ? error : os_worker_finish(pool->workers[ended], &unused);
    }
    slot->occupation = IDLE;
    build->state = UNBUILT;
    return error;
}

/* Most sources build at the first attempt, so a second build may start beside it. */
static OsError build_plain(Pool *pool, Build *second)
{
    Build *plain = solution_build(pool->solution, RUN_PLAIN, NULL);
    OsError error = OS_OK;
    while (!error && plain->state == UNBUILT) {
        const bool begins_second =
            second && pool->size > 1 && !solution_awaits_trial(pool->solution);
        /* First, as a harness from the cache quickens the other. */
        if (begins_second)
            error = begin_build(pool, &pool->slots[1], second);
        if (!error)
            error = begin_build(pool, &pool->slots[0], plain);
        while (!error && plain->state == BUILDING)
            error = await_a_worker(pool, NULL);
        if (!error && begins_second && plain->state != READY && second != &pool->solution->harness)
            error = take_back_build(pool, &pool->slots[1], second);
        second = begins_second ? NULL : second;
    }
    return error;
}

static bool builds_a_sample(Pool *pool, OsConfinement confinement)
{
    Solution *const solution = pool->solution, *sample = malloc(sizeof *sample);
    if (!sample)
        return false;
    confinement_make_sample(solution, sample);
    sample->confinement = confinement;
    pool->solution = sample;
    const bool builds = build_plain(pool, NULL) == OS_OK && state_of(pool, RUN_PLAIN) == READY;
    pool->solution = solution;
    solution_free(sample);
    free(sample);
    return builds;
}

/* The build itself proves that the toolchain runs confined. If it fails, a sample decides whether
 * confinement is the cause, so that no source can get itself set free by failing. */
OsError pool_build(Pool *pool)
{
    Solution *solution = pool->solution;
    OsError error = confinement_begin(solution, pool->folder);
    if (!error)
        error = build_plain(pool, second_build(solution));
    const bool stops_toolchain = !error && solution->confinement && solution->trouble.size > 0 &&
                                 !builds_a_sample(pool, solution->confinement) &&
                                 !os_interrupted() && builds_a_sample(pool, OS_CONFINES_NOTHING);
    if (stops_toolchain) {
        solution->confinement = OS_CONFINES_NOTHING;
        solution->can_be_confined = false;
        solution->builds[RUN_PLAIN].state = UNBUILT;
        buffer_truncate(&solution->trouble, 0);
        error = build_plain(pool, NULL);
    }
    confinement_conclude(solution, stops_toolchain);
    return error || !os_interrupted() ? error : OS_INTERRUPTED;
}

static OsError advance_build(Pool *pool, Slot *slot, Build *build)
{
    OsError error = OS_OK;
    for (Build *next; !error && slot->occupation == IDLE &&
                      (next = next_to_make(pool->solution, build))->state == UNBUILT;)
        error = begin_build(pool, slot, next);
    return error;
}

/* Gives an idle slot a build that will be needed, or else a request. */
static OsError find_work(Pool *pool, Slot *slot, Judge *judge)
{
    for (RunMode mode = 0; mode < RUN_MODE_COUNT; mode++) {
        Build *build =
            slot->has_request ? slot->wanted : solution_build(pool->solution, mode, NULL);
        const bool needed = slot->has_request || judge_foresees(judge, mode);
        const OsError error = needed ? advance_build(pool, slot, build) : OS_OK;
        if (error || slot->occupation != IDLE)
            return error;
    }
    if (slot->has_request)
        return build_to_run(pool, slot)->state == READY ? begin_run(pool, slot) : OS_OK;
    if (judge_next(judge, &slot->request, 1) == 0)
        return OS_OK;
    slot->has_request = true;
    buffer_truncate(&slot->input, 0);
    buffer_append(&slot->input, slot->request.input, slot->request.input_size);
    buffer_truncate(&slot->switches, 0);
    buffer_puts(&slot->switches, slot->request.switches);
    slot->wanted = solution_build(pool->solution, slot->request.mode, slot->request.copy);
    return find_work(pool, slot, judge);
}

OsError pool_serve(Pool *pool, Judge *judge)
{
    bool busy = false;
    for (Slot *slot = pool->slots; slot < pool->slots + pool->size; slot++) {
        if (slot->occupation == RUNNING && !judge_still_wants(judge, slot->request.id)) {
            slot->occupation = CANCELLING;
            os_worker_cancel(worker_of(pool, slot));
        }
        const OsError error = slot->occupation == IDLE ? find_work(pool, slot, judge) : OS_OK;
        if (error)
            return error;
        if (slot->occupation == IDLE && slot->has_request && slot->wanted->state == UNUSABLE) {
            const RawRun run = build_not_run(slot->wanted);
            answer(slot, judge, &run, NULL);
            return OS_OK;
        }
        busy |= slot->occupation != IDLE;
    }
    assert(busy || judge_progress(judge).activity == FINISHED);
    return busy ? await_a_worker(pool, judge) : OS_OK;
}
