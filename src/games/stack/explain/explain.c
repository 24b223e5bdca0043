#include "games/stack/explain/explain.h"

#include "games/stack/explain/controls.h"
#include "games/stack/explain/describe.h"
#include "games/stack/explain/draw.h"

#include <stdlib.h>

static CheckedStep add_step(CheckedSteps *steps, size_t run, size_t first, size_t last,
                            bool is_right)
{
    const CheckedStep step = {(uint32_t)run, (uint32_t)first, (uint32_t)last, is_right};
    steps_add(steps, step);
    return step;
}

static void show_value(CheckedSteps *steps, ValuePath value)
{
    steps->has_wrong_value = value.variable != NO_ID;
    steps->wrong_value = value;
}

/* A step that leaves a new flaw, which never comes to matter, is neither right nor wrong. */
static void add_right_steps(CheckedSteps *steps, size_t run, const StackComparison *comparison,
                            size_t last_event)
{
    size_t before = comparison->event_after[0];
    uint64_t old_flaws = 0;
    for (size_t step = 1; step <= comparison->steps; step++) {
        const size_t after = comparison->event_after[step];
        if (after == NO_EVENT)
            continue;
        if (after > last_event)
            break;
        const uint64_t flaws = flaws_after(comparison, step);
        if (after > before && !(flaws & ~old_flaws))
            add_step(steps, run, before, after, true);
        before = after;
        old_flaws = flaws;
    }
}

/* With piles, no field holds a piece's level, and the wrong value is its pile. */
static PieceFact wrong_fact(const ReferenceGame *reference, const StackDivergence *divergence)
{
    const BoardPlace right = place_of(reference->after[divergence->step].piece[divergence->piece]);
    const BoardPlace stored = divergence->held.stored[divergence->piece];
    if (divergence->kind == FACING_DIFFERS)
        return FACT_FACING;
    if ((divergence->kind != CELL_DIFFERS && divergence->kind != STORED_PLACE_DIFFERS) ||
        same_place(stored, right))
        return FACT_HEIGHT;
    return stored.row != right.row ? FACT_ROW : FACT_COLUMN;
}

/* If a recording stops before its run does, whatever is wrong may come later. */
static bool is_last_step_known(const RecordedRun *run, const StackDivergence *divergence)
{
    if (is_wrong_position(divergence) || run_is_right(run))
        return true;
    return run_is_wrong(run) &&
           !(divergence->kind == FAILS_UNSEEN && run->answered && !run->recording->complete);
}

static void explain_play(const StackComparisons *comparisons, Language language, Finding *finding,
                         CheckedSteps *steps)
{
    StackDivergence divergences[MAX_RECORDED_RUNS] = {0};
    for (size_t run = 0; run < comparisons->count; run++) {
        const StackComparison *comparison = &comparisons->comparison[run];
        StackDivergence *divergence = &divergences[run];
        stack_divergence_find(comparisons, run, divergence);
        add_right_steps(steps, run, comparison, divergence->first_event);
        if (!is_last_step_known(comparison->reader.run->recorded, divergence))
            continue;
        const CheckedStep last =
            add_step(steps, run, divergence->first_event, divergence->last_event,
                     divergence->kind == NO_DIVERGENCE);
        if (run == 0 && !last.is_right)
            steps_show(steps, last);
        if (run == 0 && divergence->kind == CELL_DIFFERS)
            steps->has_wrong_target =
                divergence->piece == reference_actor(reference_of(comparison), divergence->step);
        /* What moved another piece says nothing of a move that is missing. */
        if (run == 0 && divergence->is_left_out)
            steps->has_wrong_result = true;
        else if (run == 0 && is_wrong_position(divergence))
            show_value(steps, reader_locate(&comparison->reader, divergence->last_event,
                                            wrong_fact(reference_of(comparison), divergence),
                                            divergence->step, divergence->piece));
    }
    describe_divergence(comparisons, divergences, language, finding);
}

static void explain_start(const StackRuns *runs, const StartFault *fault, Language language,
                          Finding *finding, CheckedSteps *steps)
{
    steps_show(steps, add_step(steps, 0, 0, fault->last_event[0], false));
    show_value(steps, fault->wrong_value);
    for (size_t run = 1; run < runs->count; run++)
        add_step(steps, run, 0, fault->last_event[run], false);
    describe_wrong_start(&runs->run[0].reference, fault->kind, language, finding);
}

/* Returns false if the program's positions cannot be read. */
static bool explain_runs(StackRuns *runs, Language language, Finding *finding, CheckedSteps *steps)
{
    StartFault fault = {0};
    if (find_shared_piles(runs, &fault)) {
        explain_start(runs, &fault, language, finding, steps);
        return true;
    }
    StackComparisons comparisons;
    const bool is_read = compare_runs(&comparisons, runs);
    if (is_read && find_misread_start(runs, &comparisons, &fault))
        explain_start(runs, &fault, language, finding, steps);
    else if (is_read)
        explain_play(&comparisons, language, finding, steps);
    comparisons_free(&comparisons);
    return is_read;
}

static void explain(const RecordedRun *recorded, size_t count, Language language, Finding *finding,
                    CheckedSteps *steps)
{
    StackRuns *runs = stack_runs_open(recorded, count);
    const bool is_read = runs && explain_runs(runs, language, finding, steps);
    if (!stack_runs_close(runs) || !is_read || finding->text.failed || finding->title.failed) {
        finding_clear(finding);
        steps_of_whole_runs(steps, recorded, count);
    }
}

static void follow_positions(const StackComparisons *comparisons, const DetailedStep *step,
                             BoardListener *listen, void *context)
{
    RecordedRun detailed = step->runs[step->step.run];
    detailed.recording = step->detail;
    StackDivergence divergence = {0};
    stack_divergence_find(comparisons, step->step.run, &divergence);
    StackRuns *runs = calloc(1, sizeof *runs);
    Scene *scene = malloc(sizeof *scene);
    if (runs && scene &&
        stack_run_open(&runs->run[runs->count++], &detailed, stack_setup(detailed.puzzle))) {
        runs->run->is_detailed = true;
        const PositionReader reader = reader_on(&comparisons->encoding, runs->run);
        for (size_t event = reader_next_change(&reader, 0); event != NO_EVENT;
             event = reader_next_change(&reader, event + 1)) {
            HeldPosition held;
            if (!reader_read(&reader, event, &held))
                continue;
            draw_held_position(&runs->run->reference, &divergence, &held, scene);
            listen(context, event, scene, "");
        }
    }
    stack_runs_close(runs);
    free(scene);
}

static void follow_step(const DetailedStep *step, BoardListener *listen, void *context)
{
    StackRuns *runs = stack_runs_open(step->runs, step->run_count);
    StackComparisons comparisons = {0};
    if (runs && compare_runs(&comparisons, runs) && !comparisons.encoding.piles.by_identity)
        follow_positions(&comparisons, step, listen, context);
    comparisons_free(&comparisons);
    stack_runs_close(runs);
}

const Explainer stack_explainer = {
    .make_control = stack_make_control, .explain = explain, .follow_step = follow_step};
