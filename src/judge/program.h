/* The program under test, as the judge sees it: inputs go in, and outputs come back. */
#pragma once

#include "judge/cases.h"

typedef enum { AC, WA, TLE, MLE, OLE, RE, CE } Verdict;

#define VERDICT_BIT(verdict) (1U << (verdict))
#define ANY_FAILURE (~VERDICT_BIT(AC))

enum { KEPT_OUTPUT = 512, KEPT_ERRORS = 1024, KEPT_TOKEN = 32 };

/* What a program printed, in constant memory. */
typedef struct {
    char head[KEPT_OUTPUT];
    uint64_t size, tokens;
    char last_token[KEPT_TOKEN]; /* ends in NUL; a longer token is cut, and is no number */
    uint8_t last_size;
    bool in_token;
} Output;

void output_add(Output *output, const char *bytes, size_t size);

/* Whether the last token is a number, spelled as the contest spells it. */
bool output_last_number(const Output *output, int64_t *number);

/* Whether the output is this number and nothing else. */
bool output_is(const Output *output, int64_t number);

typedef struct {
    Verdict verdict;
    Output output;
    char errors[KEPT_ERRORS]; /* the end of standard error */
    size_t errors_size;
    int signal, exit_code;
    double seconds;
    size_t memory;
    bool asleep; /* it ran out of wall time while waiting for something */
} Run;

typedef struct {
    Puzzle puzzle;
    int64_t expected;
    Run run;
} Trial;

typedef enum { FIXED_CASES, RANDOM_CASES, SHRINKING, DIAGNOSING } Phase;

typedef struct {
    /* Runs the trials in order, as many at once as it can, and stops after the first whose verdict
     * is in `stop_on`. Returns how many it has finished from the front, or 0 if it cannot go on. */
    size_t (*run)(void *context, Trial *trials, size_t count, unsigned stop_on);
    void (*on_progress)(void *context, Phase phase, size_t cases); /* may be NULL */
    void *context;
    size_t batch;      /* how many trials it likes to get at once */
    double time_limit; /* of one run */
    double patience;   /* the seconds that shrinking may take, and then naming the mistake */
} Program;

/* A queue of trials in front of a program. */
typedef struct {
    const Program *program;
    Trial *trials;
    size_t queued;
    bool broken; /* the program cannot be run, or memory ran out */
} Bench;

/* The puzzle that bench_queue will take. */
static inline Puzzle *bench_slot(Bench *bench)
{
    return &bench->trials[bench->queued].puzzle;
}

static inline bool bench_has_room(const Bench *bench)
{
    return bench->queued < bench->program->batch && !bench->broken;
}

void bench_queue(Bench *bench);

/* Empties the queue, and returns how many of `trials` have run. */
size_t bench_run(Bench *bench, unsigned stop_on);

void bench_tell(const Bench *bench, Phase phase, size_t cases);
