/* Runs the failure again: one that comes and goes cannot be shrunk or modelled. */
#include "judge/phase.h"

enum { REPEATS = 2, CHEAP_REPEATS = 8, CHEAP_WORK = 30 * WORK_MILLISECOND };

typedef struct {
    size_t fresh, warm; /* runs that are left */
    size_t spared;      /* fresh ones, unless a warm one disagrees */
} Repeats;

static bool begin(void *state, Inquiry *inquiry)
{
    const Trial *failure = &inquiry->judgement.failure;
    if (inquiry->judgement.verdict != WA && inquiry->judgement.verdict != RE)
        return false;
    const Work work = work_of_run(inquiry->settings.pace, &failure->puzzle, failure->expected);
    /* A fresh start of a virtual machine costs far more than its usual run. */
    const bool is_cheap = work < CHEAP_WORK && inquiry->settings.pace != PACE_JIT;
    const size_t count = is_cheap ? CHEAP_REPEATS : REPEATS;
    /* The failure was seen in a fresh process. If the script cannot see its hashes and addresses,
     * any chance in it shows in a warm runtime too. */
    const size_t spared =
        inquiry->uses_warm_runs && inquiry->settings.hashing == HASHES_VARY ? count : 0;
    *(Repeats *)state = (Repeats){count - spared, inquiry->uses_warm_runs + spared, spared};
    return true;
}

static bool propose(void *state, Inquiry *inquiry, bool pending, Probe *probe)
{
    (void)pending;
    Repeats *repeats = state;
    probe->trial.puzzle = inquiry->judgement.failure.puzzle;
    probe->mode = repeats->fresh > 0 ? RUN_PLAIN : RUN_WARM;
    size_t *left = repeats->fresh > 0 ? &repeats->fresh : &repeats->warm;
    if (*left == 0)
        return false;
    --*left;
    return true;
}

static Sequel accept(void *state, Inquiry *inquiry, const Probe *probe)
{
    Repeats *repeats = state;
    Judgement *judgement = &inquiry->judgement;
    if (trials_agree(&probe->trial, &judgement->failure))
        return KEEP_LATER_PROBES;
    if (probe->mode == RUN_WARM) {
        inquiry->uses_warm_runs = false;
        *repeats = (Repeats){repeats->spared};
        return DROP_LATER_PROBES;
    }
    judgement->repeats = false;
    inquiry->fails_by_chance |= probe->trial.verdict != judgement->verdict;
    return KEEP_LATER_PROBES;
}

const Phase repeat_phase = {CHECKING, sizeof(Repeats), begin, propose, accept, NULL};
