/* The search for changes that mend a program's answers. Each is first tried on a few failing tests.
 * Those that mend one go on to the others, until they spoil too many. If the best mends only some,
 * it is kept, and the search starts again for the fault behind it.
 *
 * Experiments are planned in rounds, so the order in which they end decides nothing. */
#pragma once

#include "changes/switches.h"
#include "locate/spectrum.h"

enum {
    MAX_TESTS = 64,
    MAX_CHANGES_AT_ONCE = 4,
    MAX_LEADS = 3,
    MAX_FIRST_TESTS = 4,
    MAX_ROUND = 96
};

/* A bit for each test. */
typedef uint64_t TestSet;

typedef struct {
    size_t changes[MAX_CHANGES_AT_ONCE], change_count;
    size_t test;
    bool is_promising; /* the last change has passed several tests, so it may run for longer */
} Experiment;

/* A change, and what it did to the tests when made together with those kept before it. */
typedef struct {
    size_t change;
    size_t failing, mended, spoiled, tests;
    bool mends_failure; /* the one that the learner is shown */
} Lead;

typedef enum { TEST_PASSED, TEST_FAILED, TEST_CRASHED } TestResult;

typedef struct {
    TestSet tried, right;
    bool has_new_crash; /* on a test on which the program itself gives an answer */
} Outcomes;

/* A failing test that the changes go through in their order. */
typedef struct {
    size_t test, next_in_order;
    uint64_t spent;
} FirstTest;

typedef struct {
    const SwitchedCopy *copy;
    const Spectrum *spectrum;

    uint64_t costs[MAX_TESTS];
    size_t rejections[MAX_TESTS]; /* how many changes each test has found out */
    size_t test_count;
    TestSet passing, passed_at_first; /* with the kept changes, and without */
    TestSet crashed_at_first;
    TestSet short_tests; /* of a shorter game, which `shortener` makes it play */
    size_t shortener;

    Lead kept[MAX_CHANGES_AT_ONCE]; /* each mends some of the tests that those before it left */
    size_t kept_count;
    Lead runner_up;           /* to the first of them, on other lines */
    Lead complete[MAX_LEADS]; /* each mends all that are left, the likeliest first */
    size_t complete_count;

    uint64_t spent, budget, limit_for_fault, spent_on_builds;
    size_t *order;
    FirstTest first_tests[MAX_FIRST_TESTS];
    size_t first_test_count;
    Outcomes *outcomes; /* for each change */
    size_t needed;      /* how many of the kept changes a complete lead is known to need */
    Outcomes without;   /* the next of them */
    Experiment round[MAX_ROUND];
    size_t round_size;
} Experiments;

/* Fills `order` with every change, the most promising first. Returns false if memory ran out. */
bool order_changes(const ChangeSet *set, const Spectrum *spectrum, size_t *order);

/* Tests are added first, to a search that is all zeros; the first must fail. */
void experiments_add_test(Experiments *search, TestResult result, bool is_short, uint64_t cost);
/* Returns false if memory ran out. Call experiments_free either way. */
bool experiments_start(Experiments *search, const SwitchedCopy *copy, const Spectrum *spectrum,
                       uint64_t budget);
void experiments_free(Experiments *search);

/* Fills `round`, once all of the last has been reported. It stays empty when the search is over. A
 * round whose changes need a build of their own is about no others. */
void experiments_plan(Experiments *search);
void experiments_report(Experiments *search, const Experiment *experiment, TestResult result);

/* For a search that is over, and is to go on. The first adds a test that the first complete lead
 * got wrong. */
void experiments_refute(Experiments *search, uint64_t cost);
void experiments_discard(Experiments *search, size_t change);
void experiments_spend_more(Experiments *search, uint64_t more);

/* The kept changes, and this one. */
Experiment experiments_with(const Experiments *search, size_t change);
/* What is known of any change so far. */
Lead experiments_lead(const Experiments *search, size_t change);

static inline size_t tests_in(TestSet tests)
{
    return (size_t)__builtin_popcountll(tests);
}

/* MAX_TESTS stands for no test. */
static inline TestSet only_test(size_t test)
{
    return test < MAX_TESTS ? (TestSet)1 << test : 0;
}
