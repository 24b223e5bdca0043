/* What the phases that look for the faulty line hand on to each other. */
#pragma once

#include "judge/phase.h"
#include "locate/experiments.h"
#include "locate/spin.h"

/* Runs of one program with its probes: a failure, and then the controls. */
typedef struct {
    Puzzle puzzles[MAX_RECORDED_RUNS];
    Recording recordings[MAX_RECORDED_RUNS];
    RecordedRun runs[MAX_RECORDED_RUNS];
    size_t count;
    CheckedSteps steps;
} RecordedRuns;

struct Locating {
    RecordedRuns recorded;
    Spectrum spectrum;
    Recording detail; /* of the step that the finding shows */

    Tree tree; /* has no nodes if the source cannot be read */
    ChangeSet changes;
    SwitchedCopy switched;
    ProgramCopy switched_copy, own_copy; /* the first has the text of `switched` */
    Experiment in_own_copy;
    uint32_t copies_made;

    Problem short_problem;
    Puzzle tests[MAX_TESTS];
    Experiments search;
    size_t proposed; /* of the search's round */
    bool is_searching;

    /* Of a time-out, whose recording is the first of `recorded`. */
    Spin spin;
    SpinVerdict spin_verdict;
};

/* record.c */

/* Makes `inquiry->locating`. Returns false if memory ran out or the source cannot be read. */
bool locating_begin(Inquiry *inquiry);

/* Returns false if the probe left no recording. */
bool recorded_runs_add(RecordedRuns *recorded, const Probe *probe);
void recorded_runs_free(RecordedRuns *recorded);

/* Parses the probe's recording. Returns false, with nothing to free, if there is none. */
bool recorded_run_read(const Probe *probe, Recording *recording, RecordedRun *run);

/* experiment.c */

/* Makes the probe run the switched copy on its puzzle, with these changes on. */
void switch_on(Inquiry *inquiry, const Experiment *experiment, Probe *probe);
TestResult result_of(const Trial *trial);
Work work_of_experiment(const Inquiry *inquiry, const Trial *trial);

/* As a phase's own, for the search's experiments. */
bool propose_experiment(Inquiry *inquiry, bool pending, Probe *probe);
void accept_experiment(Inquiry *inquiry, const Probe *probe);

/* The program with these changes made in its text. The caller frees the text. */
ProgramCopy copy_with(Locating *locating, const Experiment *experiment);
