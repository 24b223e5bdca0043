#include "locate/experiments.h"

#include <stdlib.h>
#include <string.h>

enum {
    FIRST_TRIES_IN_ROUND = 16,
    QUALIFYING_TESTS = 10, /* all that a change gets at first, once it has left one unmended */
    FINALISTS = 4,

    BUILDS_SHARE = 4, /* of the budget */
};

static TestSet all_tests(const Experiments *search)
{
    return search->test_count == MAX_TESTS ? ~(TestSet)0 : only_test(search->test_count) - 1;
}

static size_t change_count(const Experiments *search)
{
    return changes_count(search->copy->set);
}

static const SourceChange *change_at(const Experiments *search, size_t change)
{
    return changes_at(search->copy->set, change);
}

/* Order */

typedef struct {
    double promise;
    size_t change;
} Ranked;

static int compare_ranked(const void *first, const void *second)
{
    const Ranked *a = first, *b = second;
    if (a->promise != b->promise)
        return a->promise > b->promise ? -1 : 1;
    return a->change < b->change ? -1 : 1;
}

/* What is known of the steps is about the first fault, and counts for less after it. A second
 * change is often next to the `last` that was kept. */
static bool order_after(const ChangeSet *set, const Spectrum *spectrum, const SourceChange *last,
                        size_t *order)
{
    const size_t count = changes_count(set);
    Ranked *ranked = calloc(count + 1, sizeof *ranked);
    if (!ranked)
        return false;
    for (size_t i = 0; i < count; i++) {
        const SourceChange *change = changes_at(set, i);
        double weight = spectrum_suspicion(spectrum, change->line, change->last_line);
        if (last)
            weight = change->pattern == last->pattern ? 4
                     : change->line <= last->last_line + 1 && last->line <= change->last_line + 1
                         ? 2
                         : 1 + weight / 4;
        weight = change->kind == CHANGE_SHORTENS ? 10 : weight;
        /* A limit may be tested within a step that is right. */
        if (spectrum->wrong == 0 && change->likelihood >= 1)
            weight = MAX(weight, .9);
        ranked[i] = (Ranked){change->likelihood * weight * (change->copies ? .9 : 1), i};
    }
    qsort(ranked, count, sizeof *ranked, compare_ranked);
    for (size_t i = 0; i < count; i++)
        order[i] = ranked[i].change;
    free(ranked);
    return true;
}

bool order_changes(const ChangeSet *set, const Spectrum *spectrum, size_t *order)
{
    return order_after(set, spectrum, NULL, order);
}

/* Weighing a change */

Lead experiments_lead(const Experiments *search, size_t change)
{
    const Outcomes *outcomes = &search->outcomes[change];
    return (Lead){.change = change,
                  .failing = tests_in(outcomes->tried & ~search->passing),
                  .mended = tests_in(outcomes->right & ~search->passing),
                  .spoiled = tests_in(outcomes->tried & ~outcomes->right & search->passing),
                  .tests = tests_in(outcomes->tried),
                  .mends_failure = outcomes->right & ~search->passing & 1};
}

/* A change to the limit itself cannot be tried on a shorter game. */
static TestSet tests_for(const Experiments *search, size_t change)
{
    const Experiment experiment = experiments_with(search, change);
    bool may_be_short = search->short_tests && !change_at(search, change)->needs_own_build;
    for (size_t i = 0; i < experiment.change_count && may_be_short; i++)
        may_be_short =
            changes_go_together(search->copy->set, experiment.changes[i], search->shortener);
    return all_tests(search) & ~(may_be_short ? 0 : search->short_tests);
}

static bool has_had(const Experiments *search, size_t change, size_t count)
{
    return tests_in(search->outcomes[change].tried) >=
           MIN(tests_in(tests_for(search, change)), count);
}

/* A program with two faults passes some tests because they cancel, so a right change may spoil
 * several. But a move more or less makes up for many a fault, and its tests cost the most. */
static bool is_alive(const Experiments *search, size_t change)
{
    const size_t failing = tests_in(all_tests(search) & ~search->passing);
    const Lead lead = experiments_lead(search, change);
    if (lead.mended == 0 || lead.spoiled == 0)
        return lead.mended > 0;
    if (search->short_tests && !changes_go_together(search->copy->set, change, search->shortener))
        return lead.spoiled <= lead.mended / 6;
    return lead.spoiled <= MIN(failing * 2 / 3, (2 * lead.mended + 2) / 3);
}

static bool is_flawless(const Experiments *search, size_t change)
{
    const Outcomes *outcomes = &search->outcomes[change];
    return outcomes->tried && outcomes->tried == outcomes->right;
}

static bool is_part_of(const Experiments *search, size_t part, size_t whole)
{
    return change_at(search, whole)->copies && !change_at(search, part)->copies &&
           change_at(search, part)->pattern == change_at(search, whole)->pattern;
}

/* A change to pasted code says nothing of the other copies if it does as well in one of them. */
static bool has_part_as_good(const Experiments *search, size_t change)
{
    for (size_t part = 0; change_at(search, change)->copies && part < change_count(search);
         part++) {
        const Outcomes *outcomes = &search->outcomes[part];
        if (is_part_of(search, part, change) && is_alive(search, part) &&
            !(search->outcomes[change].right & outcomes->tried & ~outcomes->right) &&
            (is_flawless(search, part) || !is_flawless(search, change)))
            return true;
    }
    return false;
}

/* An unlikely change that does as well as a likely one mostly imitates it. */
static double merit_of(const Experiments *search, size_t change)
{
    const SourceChange *made = change_at(search, change);
    const Lead lead = experiments_lead(search, change);
    const double share = ((double)lead.mended - .7 * (double)lead.spoiled) / (double)lead.failing +
                         (lead.mends_failure && lead.spoiled == 0 ? .3 : 0);
    const double suspicion = spectrum_suspicion(search->spectrum, made->line, made->last_line);
    /* One or two wrong steps have run much by chance. */
    const double trust = search->spectrum->wrong == 0 ? .4 : .08 * MIN(search->spectrum->wrong, 5U);
    return share * (.3 + .7 * made->likelihood) * (1 - trust * (1 - suspicion)) *
           (made->copies ? .99 : 1);
}

/* Planning */

Experiment experiments_with(const Experiments *search, size_t change)
{
    Experiment experiment = {.change_count = search->kept_count + 1};
    for (size_t i = 0; i < search->kept_count; i++)
        experiment.changes[i] = search->kept[i].change;
    experiment.changes[search->kept_count] = change;
    return experiment;
}

static void plan(Experiments *search, Experiment experiment, size_t test)
{
    experiment.test = test;
    search->round[search->round_size++] = experiment;
    search->spent += search->costs[test];
}

/* Of these, the one that has found out the most changes for its cost; MAX_TESTS if there is none.
 */
static size_t most_telling(const Experiments *search, TestSet tests)
{
    size_t best = MAX_TESTS;
    for (size_t test = 0; test < search->test_count; test++)
        if ((tests & only_test(test)) &&
            (best == MAX_TESTS || (4 + search->rejections[test]) * search->costs[best] >
                                      (4 + search->rejections[best]) * search->costs[test]))
            best = test;
    return best;
}

/* Twice as many as it has had, up to `most` in all, and those that pass by turns with the others.
 */
static void plan_more_tests(Experiments *search, size_t change, size_t most)
{
    const TestSet tried = search->outcomes[change].tried;
    TestSet left = tests_for(search, change) & ~tried;
    size_t count = tests_in(tried);
    Experiment experiment = experiments_with(search, change);
    experiment.is_promising = count >= 4;
    for (most = MIN(most, 2 * count); left && count < most && search->round_size < MAX_ROUND;
         count++) {
        const TestSet wanted =
            left & (count % 2 || count == 2 ? search->passing : ~search->passing);
        const size_t test = most_telling(search, wanted ? wanted : left);
        left &= ~only_test(test);
        plan(search, experiment, test);
    }
}

/* Of equals, the last. */
static size_t cheapest_failing(const Experiments *search, TestSet tests)
{
    size_t cheapest = MAX_TESTS;
    for (size_t test = 0; test < search->test_count; test++)
        if ((tests & ~search->passing & only_test(test)) &&
            (cheapest == MAX_TESTS || search->costs[test] <= search->costs[cheapest]))
            cheapest = test;
    return cheapest;
}

static bool plan_first_try(Experiments *search, size_t change, size_t wanted)
{
    const TestSet tests = tests_for(search, change);
    const size_t test = tests & only_test(wanted) ? wanted : cheapest_failing(search, tests);
    bool goes = test < MAX_TESTS && change_at(search, change)->kind != CHANGE_SHORTENS &&
                !(search->outcomes[change].tried & only_test(test));
    for (size_t i = 0; i < search->kept_count && goes; i++)
        goes = changes_go_together(search->copy->set, search->kept[i].change, change);
    if (goes)
        plan(search, experiments_with(search, change), test);
    return goes;
}

/* A test that shows two faults is mended by no one change, so the likelier changes get several. The
 * second has half the work of the first, the third a third, and so on. NULL when all are through.
 */
static FirstTest *next_first_test(Experiments *search)
{
    FirstTest *next = NULL;
    uint64_t least = UINT64_MAX;
    for (size_t i = 0; i < search->first_test_count; i++) {
        FirstTest *first = &search->first_tests[i];
        const uint64_t due = (first->spent + search->costs[first->test]) * (i + 1);
        if (first->next_in_order < change_count(search) && due < least) {
            least = due;
            next = first;
        }
    }
    return next;
}

static bool is_in_round(const Experiments *search, size_t change)
{
    for (const Experiment *each = search->round; each < search->round + search->round_size; each++)
        if (each->changes[each->change_count - 1] == change)
            return true;
    return false;
}

/* A change that made the program crash is seldom right, and gets no other failing test. */
static void plan_first_tries(Experiments *search)
{
    const size_t end = MIN(search->round_size + FIRST_TRIES_IN_ROUND, (size_t)MAX_ROUND);
    for (FirstTest *first; search->round_size < end && (first = next_first_test(search));) {
        const size_t change = search->order[first->next_in_order++];
        const bool is_planned =
            is_in_round(search, change) && !(tests_for(search, change) & only_test(first->test));
        if (search->copy->is_held[change] && !is_planned &&
            !search->outcomes[change].has_new_crash && plan_first_try(search, change, first->test))
            first->spent += search->costs[first->test];
    }
}

/* Each copy by itself gets a test that they mended together. */
static void plan_parts(Experiments *search, size_t change)
{
    const TestSet mended = search->outcomes[change].right & ~search->passing;
    for (size_t part = 0; change_at(search, change)->copies && part < change_count(search) &&
                          search->round_size < MAX_ROUND;
         part++)
        if (is_part_of(search, part, change) && search->copy->is_held[part] &&
            !(search->outcomes[part].tried & mended) && !is_in_round(search, part) &&
            (tests_for(search, part) & mended))
            plan_first_try(search, part,
                           cheapest_failing(search, mended & tests_for(search, part)));
}

/* One at a time. Only one that mends everything counts. */
static void plan_own_build(Experiments *search, double least_likelihood)
{
    const uint64_t cost = (uint64_t)search->copy->set->templates->build_cost;
    for (size_t i = 0; i < change_count(search) && search->round_size == 0 &&
                       search->spent_on_builds + cost <= search->budget / BUILDS_SHARE;
         i++) {
        const size_t change = search->order[i];
        if (change_at(search, change)->needs_own_build &&
            change_at(search, change)->likelihood >= least_likelihood &&
            !search->outcomes[change].tried &&
            plan_first_try(search, change, search->first_tests[0].test))
            search->spent_on_builds += cost;
    }
}

static bool shares_a_line(const Experiments *search, size_t change, const size_t *others,
                          size_t count)
{
    const SourceChange *a = change_at(search, change);
    for (size_t i = 0; i < count; i++)
        if (a->line <= change_at(search, others[i])->last_line &&
            change_at(search, others[i])->line <= a->last_line)
            return true;
    return false;
}

/* An unlikely change that mends two or three tests may do so by chance, and cannot be put to the
 * others if those are of the shorter game. So may a move more or less, which mends no wrong step.
 */
static bool can_be_proved(const Experiments *search, size_t change)
{
    enum { LEAST_FAILING = 4 };
    const TestSet failing = all_tests(search) & ~search->passing,
                  own = tests_for(search, change) & failing;
    if (own == failing)
        return true;
    if (search->kept_count == 0 && search->spectrum->has_shown_step &&
        search->spectrum->wrong > 0 &&
        !changes_go_together(search->copy->set, change, search->shortener))
        return false;
    return tests_in(own) >= LEAST_FAILING || change_at(search, change)->likelihood >= .7;
}

/* Only the likeliest few go through all the tests, as that costs the most. Returns whether any
 * has got far. */
static bool follow_up(Experiments *search)
{
    size_t far[MAX_LEADS], far_count = 0;
    search->complete_count = 0;
    for (size_t i = 0; i < change_count(search) && far_count < MAX_LEADS; i++) {
        const size_t change = search->order[i];
        if (!is_flawless(search, change) || has_part_as_good(search, change) ||
            !can_be_proved(search, change) || shares_a_line(search, change, far, far_count) ||
            (!has_had(search, change, QUALIFYING_TESTS) &&
             !change_at(search, change)->needs_own_build))
            continue;
        far[far_count++] = change;
        if (has_had(search, change, MAX_TESTS))
            search->complete[search->complete_count++] = experiments_lead(search, change);
        else
            plan_more_tests(search, change, MAX_TESTS);
    }
    for (size_t i = 0; i < change_count(search) && far_count == 0 && search->spent < search->budget;
         i++)
        if (is_alive(search, search->order[i]) && search->copy->is_held[search->order[i]]) {
            plan_more_tests(search, search->order[i], QUALIFYING_TESTS);
            plan_parts(search, search->order[i]);
        }
    return far_count > 0;
}

/* A change that was kept for the tests that it mended may be of no use beside the complete lead. */
static void plan_without_kept(Experiments *search)
{
    while (search->needed < search->kept_count && search->round_size == 0) {
        const size_t change = search->complete[0].change;
        const TestSet left = tests_for(search, change) & ~search->without.tried;
        Experiment experiment = experiments_with(search, change);
        const size_t later = --experiment.change_count - search->needed;
        memmove(&experiment.changes[search->needed], &experiment.changes[search->needed + 1],
                later * sizeof(size_t));
        experiment.is_promising = true;
        if (search->without.tried != search->without.right) {
            search->needed++;
            search->without = (Outcomes){0};
        } else if (left) {
            const TestSet first =
                left & ~search->passed_at_first ? left & ~search->passed_at_first : left;
            for (size_t test = 0; test < search->test_count && search->round_size < 8; test++)
                if (first & only_test(test))
                    plan(search, experiment, test);
        } else {
            memmove(&search->kept[search->needed], &search->kept[search->needed + 1],
                    later * sizeof(Lead));
            search->kept_count--;
            search->without = (Outcomes){0};
            const Outcomes outcomes = search->outcomes[change];
            memset(search->outcomes, 0, change_count(search) * sizeof outcomes);
            search->outcomes[change] = outcomes;
            search->passing = search->kept_count == 0 ? search->passed_at_first : search->passing;
            search->complete[0] = experiments_lead(search, change);
            search->complete_count = 1;
        }
    }
}

/* The best of those that mend only some tests, on other lines than these; SIZE_MAX if none. */
static size_t best_partial(const Experiments *search, const size_t *others, size_t count)
{
    size_t best = SIZE_MAX;
    for (size_t i = 0; i < change_count(search); i++) {
        const size_t change = search->order[i];
        if (is_alive(search, change) && search->copy->is_held[change] &&
            can_be_proved(search, change) && has_had(search, change, QUALIFYING_TESTS) &&
            !has_part_as_good(search, change) && !shares_a_line(search, change, others, count) &&
            merit_of(search, change) > (best == SIZE_MAX ? 0 : merit_of(search, best)))
            best = change;
    }
    return best;
}

/* Gives the best few the rest of the tests. Past the budget, only the very best is finished. */
static size_t plan_final(Experiments *search)
{
    size_t best[FINALISTS];
    for (size_t i = 0; i < FINALISTS && (i == 0 || search->spent < search->budget); i++) {
        best[i] = best_partial(search, best, i);
        if (best[i] == SIZE_MAX)
            break;
        plan_more_tests(search, best[i], MAX_TESTS);
    }
    return best[0];
}

/* The shrunk failure is the likeliest to show one fault alone, so it comes first unless another
 * test is far cheaper. Returns false if none fails. */
static bool take_first_tests(Experiments *search)
{
    TestSet left = all_tests(search) & ~search->passing;
    for (size_t i = 0; i < search->kept_count; i++)
        left &= tests_for(search, search->kept[i].change);
    for (search->first_test_count = 0; left && search->first_test_count < MAX_FIRST_TESTS;) {
        /* A crash and a wrong answer are likely to show different faults. */
        const TestSet crashing = left & search->crashed_at_first;
        size_t test =
            cheapest_failing(search, search->first_test_count == 2 && crashing ? crashing : left);
        if ((left & 1) &&
            (search->first_test_count > 0 || search->costs[0] < 2 * search->costs[test]))
            test = 0;
        search->first_tests[search->first_test_count++] = (FirstTest){test};
        left &= ~only_test(test);
    }
    return search->first_test_count > 0;
}

/* Beside a second fault that most tests meet, the right change mends only a few. */
static bool is_good_lead(const Experiments *search, size_t change)
{
    const SourceChange *made = change_at(search, change);
    const Lead lead = experiments_lead(search, change);
    return merit_of(search, change) > .2 ||
           (made->likelihood >= .9 && made->kind != CHANGE_REPLACES &&
            lead.mended > 2 * lead.spoiled && lead.mended > 1);
}

static void share_out_budget(Experiments *search)
{
    search->limit_for_fault =
        search->spent + (search->budget - MIN(search->spent, search->budget)) / 2;
}

static bool keep(Experiments *search, size_t change)
{
    const size_t second = search->kept_count == 0 ? best_partial(search, &change, 1) : SIZE_MAX;
    if (second != SIZE_MAX && has_had(search, second, MAX_TESTS))
        search->runner_up = experiments_lead(search, second);
    search->kept[search->kept_count++] = experiments_lead(search, change);
    search->passing = search->outcomes[change].right;

    memset(search->outcomes, 0, change_count(search) * sizeof *search->outcomes);
    share_out_budget(search);
    return order_after(search->copy->set, search->spectrum, change_at(search, change),
                       search->order) &&
           take_first_tests(search);
}

void experiments_plan(Experiments *search)
{
    search->round_size = 0;
    for (bool goes_on = true; goes_on && search->round_size == 0;) {
        if (follow_up(search)) {
            if (search->round_size == 0)
                plan_without_kept(search);
            return;
        }
        if (search->spent < search->limit_for_fault)
            plan_first_tries(search);
        /* The likeliest do not wait for the end, by when a wrong change may have been kept. */
        plan_own_build(search, .75);
        const size_t best = search->round_size == 0 ? plan_final(search) : SIZE_MAX;
        if (search->round_size > 0)
            return;
        if (best != SIZE_MAX && search->kept_count + 1 < MAX_CHANGES_AT_ONCE &&
            (is_good_lead(search, best) || search->spent >= search->budget ||
             !next_first_test(search))) {
            goes_on = keep(search, best);
        } else {
            /* With no good lead, the rest of the budget is for this fault too. */
            goes_on = search->spent < search->budget && next_first_test(search);
            search->limit_for_fault = search->budget;
        }
    }
    plan_own_build(search, 0);
}

void experiments_report(Experiments *search, const Experiment *experiment, TestResult result)
{
    const bool is_right = result == TEST_PASSED;
    const size_t change = experiment->changes[experiment->change_count - 1];
    Outcomes *outcomes = experiment->change_count > search->kept_count ? &search->outcomes[change]
                                                                       : &search->without;
    search->rejections[experiment->test] += !is_right && is_flawless(search, change);
    outcomes->tried |= only_test(experiment->test);
    outcomes->right |= is_right ? only_test(experiment->test) : 0;
    outcomes->has_new_crash |=
        result == TEST_CRASHED && !(search->crashed_at_first & only_test(experiment->test));
}

void experiments_add_test(Experiments *search, TestResult result, bool is_short, uint64_t cost)
{
    const TestSet test = only_test(search->test_count);
    search->passing |= result == TEST_PASSED ? test : 0;
    search->passed_at_first |= result == TEST_PASSED ? test : 0;
    search->crashed_at_first |= result == TEST_CRASHED ? test : 0;
    search->short_tests |= is_short ? test : 0;
    search->costs[search->test_count++] = cost;
}

bool experiments_start(Experiments *search, const SwitchedCopy *copy, const Spectrum *spectrum,
                       uint64_t budget)
{
    const size_t room = changes_count(copy->set) + 1;
    search->copy = copy;
    search->spectrum = spectrum;
    search->budget = budget;
    search->order = calloc(room, sizeof *search->order);
    search->outcomes = calloc(room, sizeof *search->outcomes);
    share_out_budget(search);
    return search->order && search->outcomes && order_changes(copy->set, spectrum, search->order) &&
           take_first_tests(search);
}

void experiments_refute(Experiments *search, uint64_t cost)
{
    const size_t test = search->test_count;
    experiments_add_test(search, TEST_FAILED, false, cost);
    search->rejections[test] = change_count(search);

    search->first_tests[0] = (FirstTest){test};
    search->outcomes[search->complete[0].change].tried |= only_test(test);
    search->needed = 0;
}

void experiments_discard(Experiments *search, size_t change)
{
    search->outcomes[change] = (Outcomes){.tried = all_tests(search)};
    search->needed = 0;
}

void experiments_spend_more(Experiments *search, uint64_t more)
{
    search->budget = MAX(search->budget, search->spent) + more;
    share_out_budget(search);
}

void experiments_free(Experiments *search)
{
    free(search->order);
    free(search->outcomes);
}
