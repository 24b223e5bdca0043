/* Has all the evidence weighed. Unless a change mended the program, it first records a little more:
 * the wrong step in detail, to see which statement wrote its wrong value, and other failing tests,
 * if there are too few wrong steps to tell what they have in common. */
#include "judge/locating.h"
#include "locate/suspects.h"

#include <stdlib.h>

enum { ENOUGH_WRONG_STEPS = 12, MAX_MORE_RUNS = 6, RUNS_FOR_LARGE_INPUT = 3 };

typedef struct {
    bool wants_detail, wants_writer;
    size_t next_test, runs_left;
    ValueWriter writer;
} Suspecting;

static bool begin(void *state, Inquiry *inquiry)
{
    Suspecting *suspecting = state;
    const Locating *locating = inquiry->locating;
    if (locating && locating->spectrum.wrong > 0 && locating->search.complete_count == 0) {
        suspecting->wants_writer = locating->recorded.steps.has_wrong_value;
        suspecting->runs_left = locating->spectrum.wrong < ENOUGH_WRONG_STEPS ? MAX_MORE_RUNS : 0;
        suspecting->next_test = locating->search.test_count;
    }
    suspecting->wants_detail =
        suspecting->wants_writer ||
        (inquiry->settings.keeps_wrong_step && locating &&
         locating->recorded.steps.has_shown_step && inquiry->judgement.finding.panel_count > 0);
    return inquiry->settings.file_name[0] && inquiry->judgement.verdict != TLE;
}

static void conclude(const Suspecting *suspecting, Inquiry *inquiry)
{
    /* A memory error in a program that passed has a line, and no other evidence. */
    if (!inquiry->locating && !(inquiry->locating = calloc(1, sizeof *inquiry->locating)))
        return;
    const Locating *locating = inquiry->locating;
    suspects_name(&(LineEvidence){&locating->tree, &locating->spectrum, &locating->search,
                                  &locating->recorded.steps, suspecting->writer,
                                  inquiry->settings.language,
                                  inquiry->judgement.extra_output != NO_EXTRA_OUTPUT},
                  &inquiry->judgement.finding);
}

/* From the last, as the first are most like the failure. */
static bool next_failing_test(Suspecting *suspecting, const Inquiry *inquiry, Puzzle *puzzle)
{
    const Locating *locating = inquiry->locating;
    const TestSet unwanted = locating->search.passed_at_first | locating->search.short_tests;
    while (suspecting->runs_left > 0 && suspecting->next_test-- > 1)
        if (!(unwanted & only_test(suspecting->next_test))) {
            *puzzle = locating->tests[suspecting->next_test];
            const size_t runs = inquiry->kit->cases->is_small(puzzle) ? 1 : RUNS_FOR_LARGE_INPUT;
            suspecting->runs_left -= MIN(runs, suspecting->runs_left);
            return true;
        }
    suspecting->runs_left = 0;
    return false;
}

static bool propose(void *state, Inquiry *inquiry, bool pending, Probe *probe)
{
    Suspecting *suspecting = state;
    probe->mode = RUN_RECORDED;
    if (suspecting->wants_detail) {
        const RecordedRuns *recorded = &inquiry->locating->recorded;
        const CheckedStep *step = &recorded->steps.shown_step;
        const Event *events = recorded->recordings[step->run].events;
        suspecting->wants_detail = false;
        probe->trial.puzzle = recorded->puzzles[step->run];
        probe->detail = (TraceWindow){events[step->first_event].trace_at,
                                      events[step->last_event].trace_at + 1};
        return true;
    }
    if (suspecting->runs_left > 0 && next_failing_test(suspecting, inquiry, &probe->trial.puzzle))
        return true;
    if (!pending)
        conclude(suspecting, inquiry);
    return false;
}

/* The run takes the failure's place beside the controls. */
static void count_steps(Inquiry *inquiry, const RecordedRun *run)
{
    Locating *locating = inquiry->locating;
    RecordedRun runs[MAX_RECORDED_RUNS] = {*run};
    for (size_t i = 1; i < locating->recorded.count; i++)
        runs[i] = locating->recorded.runs[i];
    CheckedSteps steps = {0};
    Finding *unused = calloc(1, sizeof *unused);
    if (!unused)
        return;
    inquiry->kit->explainer->explain(runs, locating->recorded.count, inquiry->settings.language,
                                     unused, &steps);
    spectrum_add(&locating->spectrum, run->recording, &steps, 0);
    buffer_free(&steps.list);
    finding_clear(unused);
    free(unused);
}

static void keep_detail(Suspecting *suspecting, Inquiry *inquiry, const Recording *detail)
{
    Locating *locating = inquiry->locating;
    const RecordedRuns *recorded = &locating->recorded;
    const CheckedStep step = recorded->steps.shown_step;
    locating->detail = *detail;
    if (suspecting->wants_writer)
        suspecting->writer = writer_of_wrong_value(
            &locating->tree, detail, &recorded->recordings[step.run], &recorded->steps);
    inquiry->judgement.wrong_step =
        (DetailedStep){recorded->runs, recorded->count, step, &locating->detail};
}

static Sequel accept(void *state, Inquiry *inquiry, const Probe *probe)
{
    Recording recording;
    RecordedRun run;
    if (!recorded_run_read(probe, &recording, &run))
        return KEEP_LATER_PROBES;
    if (probe->detail.end > 0) {
        keep_detail(state, inquiry, &recording);
    } else {
        count_steps(inquiry, &run);
        recording_free(&recording);
    }
    return KEEP_LATER_PROBES;
}

const Phase suspect_phase = {EXPERIMENTING, sizeof(Suspecting), begin, propose, accept, NULL};
