/* Every mistake starts as a suspect, and is cleared when none of its variants predicts all that the
 * program has printed. A wrong name is worse than none, so the last suspect must also predict many
 * wrong answers, and many right ones on inputs that catch its neighbours. */
#include "judge/judge.h"

#include "base/platform.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_SUSPECTS = 16,
    MAX_OBSERVATIONS = 512,
    LEAST_EVIDENCE = 12,     /* wrong answers predicted exactly, without which there is no name */
    STORED_EVIDENCE = 42,    /* sought among the stored cases and their mirror images */
    GENERATED_EVIDENCE = 24, /* sought among fresh cases */
    GENERATED_CONTROLS = 24,
    MAX_GENERATED = 200,
    CONTROL_RANKS = 2,
};

typedef struct {
    Puzzle puzzle;
    int64_t printed;
    bool is_wrong;
} Observation;

typedef struct {
    Model model; /* the first variant that fits */
    size_t evidence;
} Suspect;

typedef struct {
    Bench *bench;
    const Problem *problem;
    const MistakeKit *kit;
    Suspect suspects[MAX_SUSPECTS];
    Observation *observations; /* the first is the failure that the user is shown */
    size_t suspect_count, observation_count;
    double deadline;
} Inquiry;

static bool fits(const Inquiry *inquiry, Suspect *suspect, size_t index)
{
    const Observation *observation = &inquiry->observations[index];
    int64_t predicted;
    if (!inquiry->kit->answer(&observation->puzzle, suspect->model, &predicted))
        return index > 0;
    suspect->evidence += observation->is_wrong;
    return predicted == observation->printed;
}

/* Tries the later variants, newest observation first: it has just refuted their like. */
static bool another_variant_fits(const Inquiry *inquiry, Suspect *suspect)
{
    while (++suspect->model.variant < inquiry->kit->mistakes[suspect->model.mistake].variants) {
        suspect->evidence = 0;
        size_t unchecked = inquiry->observation_count;
        while (unchecked > 0 && fits(inquiry, suspect, unchecked - 1))
            unchecked--;
        if (unchecked == 0)
            return true;
    }
    return false;
}

static void observe(Inquiry *inquiry, const Trial *trial)
{
    int64_t printed;
    if ((trial->run.verdict != AC && trial->run.verdict != WA) ||
        !output_last_number(&trial->run.output, &printed))
        inquiry->suspect_count = 0;
    if (inquiry->suspect_count == 0 || inquiry->observation_count == MAX_OBSERVATIONS)
        return;
    const size_t index = inquiry->observation_count++;
    inquiry->observations[index] =
        (Observation){trial->puzzle, printed, printed != trial->expected};
    size_t kept = 0;
    for (size_t i = 0; i < inquiry->suspect_count; i++) {
        Suspect suspect = inquiry->suspects[i];
        if (fits(inquiry, &suspect, index) || another_variant_fits(inquiry, &suspect))
            inquiry->suspects[kept++] = suspect;
    }
    inquiry->suspect_count = kept;
}

static void flush(Inquiry *inquiry)
{
    Bench *bench = inquiry->bench;
    const size_t done = bench_run(bench, ANY_FAILURE & ~VERDICT_BIT(WA));
    for (size_t i = 0; i < done; i++)
        observe(inquiry, &bench->trials[i]);
    bench_tell(bench, DIAGNOSING, inquiry->observation_count);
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
    for (size_t i = 0; i < inquiry->suspect_count; i++)
        if (inquiry->kit->answer(puzzle, inquiry->suspects[i].model, &predicted) &&
            predicted != right)
            return true;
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

static bool is_tagged_with_suspect(const Inquiry *inquiry, const StoredCase *stored)
{
    for (size_t i = 0; i < inquiry->suspect_count; i++)
        if (strcmp(stored->tag, inquiry->kit->mistakes[inquiry->suspects[i].model.mistake].name) ==
            0)
            return true;
    return false;
}

typedef enum { FOUND_FOR_A_SUSPECT, FOUND_FOR_ANOTHER } Origin;

/* Mirror images expose a slip that is made in one direction only. Returns how many it queued. */
static size_t probe_mirror_images(Inquiry *inquiry, Origin origin, size_t wanted)
{
    size_t found = 0;
    const StoredCase *stored;
    for (int symmetry = 0; symmetry < SYMMETRY_COUNT; symmetry++)
        for (size_t i = 0; found < wanted && is_open(inquiry) && (stored = stored_case(i)); i++) {
            const bool was_a_control = symmetry == 0 && stored->rank < CONTROL_RANKS;
            if (strcmp(stored->problem, inquiry->problem->number) != 0 || was_a_control ||
                is_tagged_with_suspect(inquiry, stored) != (origin == FOUND_FOR_A_SUSPECT) ||
                !load_stored(inquiry, stored))
                continue;
            case_kit(inquiry->problem)->mirror(bench_slot(inquiry->bench), symmetry);
            if (would_show(inquiry)) {
                found++;
                probe(inquiry);
            }
        }
    return found;
}

/* The cases that were found for a suspect are the likeliest to show it, so the others are tried
 * only if those are too few. */
static void probe_stored_evidence(Inquiry *inquiry)
{
    const size_t enough = 2 * (size_t)LEAST_EVIDENCE;
    const size_t found = probe_mirror_images(inquiry, FOUND_FOR_A_SUSPECT, STORED_EVIDENCE);
    if (found < enough)
        probe_mirror_images(inquiry, FOUND_FOR_ANOTHER, enough - found);
    flush(inquiry);
}

static void probe_generated(Inquiry *inquiry)
{
    /* The models of a ten-move search are slow, and cannot follow it on a large board at all. */
    const bool deep = is_deep(inquiry->problem);
    const size_t most = deep ? 2 * GENERATED_CONTROLS : MAX_GENERATED;
    Random random = {DEFAULT_SEED};
    size_t found = 0;
    for (size_t made = 0; made < most && found < GENERATED_EVIDENCE && is_open(inquiry); made++) {
        (deep ? case_small : case_random)(bench_slot(inquiry->bench), inquiry->problem, &random);
        const bool shows = made >= GENERATED_CONTROLS && would_show(inquiry);
        found += shows;
        if (shows || made < GENERATED_CONTROLS)
            probe(inquiry);
    }
    flush(inquiry);
}

static bool inquire(Inquiry *inquiry, const Trial *first_failure, const Trial *shrunk)
{
    observe(inquiry, shrunk);
    if (inquiry->suspect_count == 0 || !inquiry->observations[0].is_wrong)
        return false;
    observe(inquiry, first_failure);
    probe_stored_controls(inquiry);
    probe_stored_evidence(inquiry);
    if (!is_open(inquiry))
        return false;
    probe_generated(inquiry);
    return !inquiry->bench->broken && inquiry->suspect_count == 1 &&
           inquiry->suspects[0].evidence >= LEAST_EVIDENCE;
}

bool diagnose(Bench *bench, const Trial *first_failure, const Trial *shrunk, Model *model)
{
    const Problem *problem = shrunk->puzzle.problem;
    Inquiry inquiry = {.bench = bench,
                       .problem = problem,
                       .kit = mistake_kit(problem),
                       .observations = malloc(MAX_OBSERVATIONS * sizeof(Observation)),
                       .deadline = platform_now() + 4 * bench->program->patience};
    for (int mistake = 0; inquiry.kit->mistakes[mistake].name; mistake++)
        inquiry.suspects[inquiry.suspect_count++].model.mistake = mistake;
    bench->broken |= !inquiry.observations;
    const bool named = inquiry.observations && inquire(&inquiry, first_failure, shrunk);
    *model = inquiry.suspects[0].model;
    free(inquiry.observations);
    return named;
}
