/* Replaces the failure with ever simpler ones of the same verdict. */
#include "changes/switches.h"
#include "judge/phase.h"
#include "judge/suite.h"

enum { SHORT_CASES = 3000, SHORT_AND_SMALL_CASES = 1000, SMALL_CASES = 300, PROOFS = 2 };
enum { SHRINKING_WORK = 20 * WORK_SECOND, REMEMBERED_STEPS = 4096 };

/* A spin is shrunk by counting rounds. Its recording then shows that it never ends, so its proof
 * need not wait for the whole time limit. */
enum { SHRINKING_WORK_IF_SPINNING = 5 * WORK_SECOND };
static const double SPIN_PROOF_SECONDS = 1;

typedef enum { SHORT_SEARCH, FIRST_STEPS, SMALL_SEARCH, LAST_STEPS, PROOF, DONE } Stage;

/* The percent of the budget by which each stage must end, so that none starves a later one. */
static const Work stage_ends[] = {
    [SHORT_SEARCH] = 40, [FIRST_STEPS] = 65, [SMALL_SEARCH] = 80, [LAST_STEPS] = 100};

typedef struct {
    Stage stage;
    Work work_before, budget;
    size_t step;  /* the next to try, or the next case of a search */
    bool changed; /* in this round of steps */
    bool unproved, disproved;
    /* On a sparse board many steps give one input, and it is run only once. */
    uint64_t tried[REMEMBERED_STEPS];
    size_t steps_proposed, steps_accepted;
} Shrinker;

static bool begin(void *state, Inquiry *inquiry)
{
    const Judgement *judgement = &inquiry->judgement;
    const Work asked = (Work)(2 * MAX(inquiry->settings.search_seconds, 0) * WORK_SECOND);
    const bool is_time_out = judgement->verdict == TLE;
    const Work usual = is_time_out ? SHRINKING_WORK_IF_SPINNING : SHRINKING_WORK;
    *(Shrinker *)state =
        (Shrinker){.work_before = inquiry->spent.work, .budget = MAX(usual, asked)};
    return judgement->verdict != AC && !inquiry->fails_by_chance &&
           !judgement->failed_on_given_input &&
           (!is_time_out || is_worth_shrinking_time_out(inquiry));
}

/* Whether a person can follow the game to its end, by the rules or by the program. */
static bool is_short(const CaseKit *kit, const Trial *trial)
{
    int64_t printed;
    return !kit->is_short || kit->is_short(trial->expected) ||
           (output_last_number(&trial->run.output, &printed) && kit->is_short(printed));
}

/* Whether it found the true end of a game that lasts one turn too long, which is no accident. */
static bool plays_past_limit(const CaseKit *kit, const Trial *trial)
{
    const int64_t past = trial->puzzle.problem->limit + 1;
    int64_t printed, answer;
    return kit->is_short && output_last_number(&trial->run.output, &printed) && printed == past &&
           puzzle_answer(&trial->puzzle, (uint64_t)past, &answer) && answer == past;
}

/* A game changes wholly with one cell, so steps seldom shorten it, and can stall while small
 * failures exist elsewhere. */
static bool propose_other_case(Shrinker *shrinker, const Inquiry *inquiry, Probe *probe)
{
    const CaseKit *kit = inquiry->kit->cases;
    const Trial *failure = &inquiry->judgement.failure;
    Puzzle *puzzle = &probe->trial.puzzle;
    const size_t tried = probe->label = shrinker->step++;
    if (plays_past_limit(kit, failure))
        return false;
    Random random = {(uint64_t)shrinker->stage * SHORT_CASES + tried};
    if (shrinker->stage == SHORT_SEARCH) {
        if (tried >= SHORT_CASES || is_short(kit, failure))
            return false;
        const bool keeps_side = tried >= SHORT_AND_SMALL_CASES && tried % 2;
        case_quick(puzzle, puzzle->problem, &random,
                   keeps_side ? puzzle_side(&failure->puzzle) : 0);
        return true;
    }
    if (tried >= SMALL_CASES * (kit->is_short ? 4U : 1U) || kit->is_small(&failure->puzzle))
        return false;
    do
        if (kit->is_short && is_short(kit, failure))
            case_quick(puzzle, puzzle->problem, &random, 0);
        else
            case_small(puzzle, puzzle->problem, &random);
    while (!kit->is_small(puzzle));
    return true;
}

static bool note_tried(Shrinker *shrinker, const Puzzle *puzzle)
{
    const uint64_t hash = case_hash(puzzle);
    for (size_t i = 0; i < MIN(shrinker->steps_proposed, (size_t)REMEMBERED_STEPS); i++)
        if (shrinker->tried[i] == hash)
            return false;
    if (shrinker->steps_proposed < REMEMBERED_STEPS)
        shrinker->tried[shrinker->steps_proposed] = hash;
    shrinker->steps_proposed++;
    return true;
}

static bool takes_steps(const Shrinker *shrinker)
{
    return shrinker->stage == FIRST_STEPS || shrinker->stage == LAST_STEPS;
}

/* The failure is minimal when a whole round of steps has changed nothing. */
static bool propose_step(Shrinker *shrinker, Inquiry *inquiry, bool pending, Probe *probe)
{
    const CaseKit *kit = inquiry->kit->cases;
    Judgement *judgement = &inquiry->judgement;
    while (!judgement->minimal) {
        while (shrinker->step < kit->shrink_steps(&judgement->failure.puzzle)) {
            probe->trial.puzzle = judgement->failure.puzzle;
            probe->label = shrinker->step++;
            if (kit->shrink(&probe->trial.puzzle, probe->label) &&
                note_tried(shrinker, &probe->trial.puzzle))
                return true;
        }
        if (pending)
            break;
        judgement->minimal = !shrinker->changed;
        shrinker->changed = false;
        shrinker->step = 0;
    }
    return false;
}

static bool propose_in_stage(Shrinker *shrinker, Inquiry *inquiry, bool pending, Probe *probe)
{
    const bool spins = inquiry->judgement.verdict == TLE;
    if (shrinker->stage == PROOF) {
        probe->trial.puzzle = inquiry->judgement.failure.puzzle;
        probe->mode = RUN_PLAIN;
        probe->time_cap = spins ? MIN(SPIN_PROOF_SECONDS, inquiry->settings.limits.seconds) : 0;
        return shrinker->unproved && !shrinker->disproved && shrinker->step++ < PROOFS;
    }
    const Work end = shrinker->work_before + shrinker->budget / 100 * stage_ends[shrinker->stage];
    probe->time_cap = inquiry->settings.limits.seconds;
    const bool has_input = has_work_left(inquiry, end) &&
                           (takes_steps(shrinker) ? propose_step(shrinker, inquiry, pending, probe)
                                                  : propose_other_case(shrinker, inquiry, probe));
    if (has_input && spins)
        count_rounds(inquiry, probe);
    return has_input;
}

/* A program that ran out of rounds may only be wasteful. Otherwise the warm runtime misled us, and
 * fresh processes must do it all again, or else chance did. */
static void take_back(Shrinker *shrinker, Inquiry *inquiry)
{
    inquiry->judgement.failure = inquiry->first_failure;
    inquiry->judgement.minimal = false;
    if (inquiry->judgement.verdict == TLE) {
        shrinker->stage = DONE;
    } else if (inquiry->uses_warm_runs) {
        inquiry->uses_warm_runs = false;
        begin(shrinker, inquiry);
    } else {
        inquiry->judgement.repeats = false;
        shrinker->stage = DONE;
    }
}

static bool propose(void *state, Inquiry *inquiry, bool pending, Probe *probe)
{
    Shrinker *shrinker = state;
    while (shrinker->stage != DONE) {
        if (propose_in_stage(shrinker, inquiry, pending, probe))
            return true;
        if (pending)
            break;
        shrinker->stage++;
        shrinker->step = 0;
        shrinker->changed = false;
        if (shrinker->disproved)
            take_back(shrinker, inquiry);
        probe->mode = usual_mode(inquiry);
    }
    return false;
}

static Sequel accept(void *state, Inquiry *inquiry, const Probe *probe)
{
    Shrinker *shrinker = state;
    Judgement *judgement = &inquiry->judgement;
    const CaseKit *kit = inquiry->kit->cases;
    const bool fails = probe->trial.verdict == judgement->verdict ||
                       (probe->copy && probe->trial.run.exit_code == OUT_OF_ROUNDS);
    if (shrinker->stage == PROOF) {
        shrinker->disproved |= !fails;
        judgement->failure = probe->trial;
        return fails ? KEEP_LATER_PROBES : DROP_LATER_PROBES;
    }
    shrinker->steps_accepted += takes_steps(shrinker);
    const bool is_better =
        fails && (!is_short(kit, &judgement->failure) || is_short(kit, &probe->trial));
    if (is_better) {
        judgement->failure = probe->trial;
        judgement->minimal = false;
        shrinker->changed = shrinker->unproved = true;
        /* A spin where no rounds are counted is stopped by the clock. */
        if (probe->trial.verdict == TLE)
            inquiry->spent.work += work_of_time_out(probe->time_cap);
    } else if (probe->trial.verdict == TLE) {
        inquiry->spent.work += work_of_time_out(probe->time_cap);
    } else {
        return KEEP_LATER_PROBES;
    }
    /* A step that worked may work again. */
    shrinker->step = probe->label + !(is_better && takes_steps(shrinker));
    shrinker->steps_proposed = shrinker->steps_accepted;
    return DROP_LATER_PROBES;
}

const Phase shrink_phase = {SHRINKING, sizeof(Shrinker), begin, propose, accept, NULL};
