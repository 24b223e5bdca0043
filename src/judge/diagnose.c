/* Every model starts as a suspect, and one output that it fails to predict clears it. A wrong name
 * is worse than none, so the last suspect must also predict many wrong answers, and many right
 * ones on inputs that catch its neighbours. */
#include "judge/judge.h"

#include "base/platform.h"

#include <string.h>

enum {
    MAX_SUSPECTS = 256,
    LEAST_EVIDENCE = 12,     /* wrong answers predicted exactly, without which there is no name */
    STORED_EVIDENCE = 40,    /* sought among the stored cases and their mirror images */
    GENERATED_EVIDENCE = 24, /* sought among fresh cases */
    GENERATED_CONTROLS = 24,
    MAX_GENERATED = 400,
    CONTROL_RANKS = 2,
};

typedef struct {
    Bench *bench;
    const Problem *problem;
    const MistakeKit *kit;
    Model suspects[MAX_SUSPECTS];
    size_t suspect_count, evidence, runs;
    double deadline;
} Inquiry;

static void observe(Inquiry *inquiry, const Trial *trial, bool must_predict)
{
    int64_t printed, predicted;
    const bool answered = (trial->run.verdict == AC || trial->run.verdict == WA) &&
                          output_last_number(&trial->run.output, &printed);
    size_t kept = 0;
    bool all_known = true;
    for (size_t i = 0; i < inquiry->suspect_count && answered; i++) {
        const bool known = inquiry->kit->answer(&trial->puzzle, inquiry->suspects[i], &predicted);
        if (known ? predicted == printed : !must_predict)
            inquiry->suspects[kept++] = inquiry->suspects[i];
        all_known &= known;
    }
    inquiry->suspect_count = kept;
    inquiry->evidence += answered && all_known && printed != trial->expected;
}

static void flush(Inquiry *inquiry)
{
    Bench *bench = inquiry->bench;
    const size_t done = bench_run(bench, ANY_FAILURE & ~VERDICT_BIT(WA));
    for (size_t i = 0; i < done; i++)
        observe(inquiry, &bench->trials[i], false);
    bench_tell(bench, DIAGNOSING, inquiry->runs += done);
}

static bool is_open(const Inquiry *inquiry)
{
    return inquiry->suspect_count > 0 && !inquiry->bench->broken &&
           platform_now() < inquiry->deadline;
}

static void probe(Inquiry *inquiry)
{
    bench_queue(inquiry->bench);
    if (!bench_has_room(inquiry->bench))
        flush(inquiry);
}

/* Whether a suspect would get the puzzle in the bench's slot wrong. */
static bool would_show(const Inquiry *inquiry)
{
    const Puzzle *puzzle = bench_slot(inquiry->bench);
    int64_t right, predicted;
    if (!case_answer(puzzle, SLIDESTACK_CONTEST_LIMIT, &right))
        return false;
    for (size_t i = 0; i < inquiry->suspect_count; i++) {
        /* The first and the last variant speak for a mistake that has many. */
        const int mistake = inquiry->suspects[i].mistake;
        const bool inner = i > 0 && i + 1 < inquiry->suspect_count &&
                           inquiry->suspects[i - 1].mistake == mistake &&
                           inquiry->suspects[i + 1].mistake == mistake;
        if (!inner && inquiry->kit->answer(puzzle, inquiry->suspects[i], &predicted) &&
            predicted != right)
            return true;
    }
    return false;
}

/* The other problem's cases are controls too: they tell 9 moves from 10, for one. */
static bool load_stored(Inquiry *inquiry, const StoredCase *stored)
{
    if (problem_find(stored->problem)->game != inquiry->problem->game ||
        strcmp(stored->tag, SLOWEST_TAG) == 0)
        return false;
    stored_case_load(stored, inquiry->problem, bench_slot(inquiry->bench));
    return true;
}

static void probe_stored_controls(Inquiry *inquiry)
{
    const StoredCase *stored;
    for (size_t i = 0; is_open(inquiry) && (stored = stored_case(i)); i++)
        if (stored->rank < CONTROL_RANKS && load_stored(inquiry, stored))
            probe(inquiry);
    flush(inquiry);
}

/* Mirror images expose a slip that is made in one direction only. */
static void probe_stored_evidence(Inquiry *inquiry)
{
    size_t found = 0;
    const StoredCase *stored;
    for (int symmetry = 1; symmetry < SYMMETRY_COUNT; symmetry++) {
        const size_t quota = (size_t)symmetry * STORED_EVIDENCE / (SYMMETRY_COUNT - 1);
        for (size_t i = 0; found < quota && is_open(inquiry) && (stored = stored_case(i)); i++) {
            if (strcmp(stored->problem, inquiry->problem->number) != 0 ||
                !load_stored(inquiry, stored))
                continue;
            case_kit(inquiry->problem)->mirror(bench_slot(inquiry->bench), symmetry);
            if (would_show(inquiry)) {
                found++;
                probe(inquiry);
            }
        }
    }
    flush(inquiry);
}

static void probe_generated(Inquiry *inquiry)
{
    Random random = {DEFAULT_SEED};
    size_t found = 0;
    for (size_t made = 0; made < MAX_GENERATED && found < GENERATED_EVIDENCE && is_open(inquiry);
         made++) {
        (is_slide(inquiry->problem) && inquiry->problem->limit > 5 ? case_small : case_random)(
            bench_slot(inquiry->bench), inquiry->problem, &random);
        const bool shows = made >= GENERATED_CONTROLS && would_show(inquiry);
        found += shows;
        if (shows || made < GENERATED_CONTROLS)
            probe(inquiry);
    }
    flush(inquiry);
}

bool diagnose(Bench *bench, const Trial *first_failure, const Trial *shrunk, Model *model)
{
    const Problem *problem = shrunk->puzzle.problem;
    Inquiry inquiry = {.bench = bench,
                       .problem = problem,
                       .kit = mistake_kit(problem),
                       .deadline = platform_now() + 4 * bench->program->patience};
    for (int mistake = 0; inquiry.kit->mistakes[mistake].name; mistake++)
        for (int variant = 0; variant < inquiry.kit->mistakes[mistake].variants; variant++)
            inquiry.suspects[inquiry.suspect_count++] = (Model){mistake, variant};

    /* The name must explain the failure that the user is shown. */
    int64_t printed;
    if (!output_last_number(&shrunk->run.output, &printed) || printed == shrunk->expected)
        return false;
    observe(&inquiry, shrunk, true);
    observe(&inquiry, first_failure, false);
    probe_stored_controls(&inquiry);
    probe_stored_evidence(&inquiry);
    if (!is_open(&inquiry))
        return false;
    probe_generated(&inquiry);
    if (bench->broken || inquiry.suspect_count == 0 || inquiry.evidence < LEAST_EVIDENCE)
        return false;
    *model = inquiry.suspects[0];
    return inquiry.suspects[inquiry.suspect_count - 1].mistake == model->mistake;
}
