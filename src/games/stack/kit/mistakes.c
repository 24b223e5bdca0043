/* The stacking game's mistakes: their names, and the ways in which they are made. */
#include "games/stack/explain/refute.h"
#include "games/stack/kit/faults.h"
#include "games/stack/kit/kit.h"

/* Sets of branches, as stack_branch numbers them. */
#define AFTER(bounce) (((1U << LANDING_COUNT) - 1) << (bounce)*LANDING_COUNT)
#define LANDS(landing) ((1U | 1U << LANDING_COUNT | 1U << 2 * LANDING_COUNT) << (landing))

static const FaultSite sites[] = {
    {"R", N_("only when moving right"), .directions = 1U << 0},
    {"L", N_("only when moving left"), .directions = 1U << 1},
    {"U", N_("only when moving up"), .directions = 1U << 2},
    {"D", N_("only when moving down"), .directions = 1U << 3},
    {"blue", N_("only at a blue cell"), .branches = AFTER(OFF_BLUE)},
    {"edge", N_("only at the edge"), .branches = AFTER(OFF_EDGE)},
    {"white", N_("only when moving onto white"), .branches = LANDS(ONTO_WHITE)},
    {"red", N_("only when moving onto red"), .branches = LANDS(ONTO_RED)},
    {"blocked", N_("only when blocked on both sides"), .branches = LANDS(BLOCKED)},
};

/* Sets of the sites above. */
enum { ANY_DIRECTION = 0xf, ANY_OBSTACLE = 3 << 4, ANY_COLOR = 3 << 6, WHEN_BLOCKED = 1 << 8 };

static const Mistake mistakes[] = {
    [EXACTLY_FOUR] =
        {.name = N_("exactly-four"),
         .advice = N_(
             "The game ends only on a pile of exactly four, but two piles can meet as five or six. "
             "Test for >= 4."),
         .shows_as = FINDING_WRONG_END,
         .sites = ANY_COLOR,
         .choices = {2}},
    [NEEDS_EVERY_PIECE] =
        {.name = N_("needs-every-piece"),
         .advice = N_(
             "The game ends only when all K pieces are in one pile. Any pile of four or more ends it."),
         .shows_as = FINDING_WRONG_END},
    [OTHER_GAMES_MOVER] =
        {.name = N_("other-games-mover"),
         .advice = N_(
             "The wrong pieces act. In 17780 only the bottom piece of a pile acts; in 17837 every piece "
             "does, and carries those above it."),
         .shows_as = FINDING_WRONG_STEP},
    [FLIP_NOT_SAVED] =
        {.name = N_("flip-not-saved"),
         .advice = N_(
             "A piece bounces but keeps its old direction. Write the reversed direction back to the "
             "piece, not only to a local copy."),
         .shows_as = FINDING_WRONG_STEP,
         .sites = ANY_DIRECTION | ANY_OBSTACLE | ANY_COLOR,
         .choices = {2}},
    [RIDERS_FLIP_TOO] =
        {.name = N_("riders-flip-too"),
         .advice = N_(
             "A bounce also reverses the directions of the carried pieces. Only the acting piece "
             "reverses."),
         .shows_as = FINDING_WRONG_STEP,
         .sites = ANY_DIRECTION | ANY_OBSTACLE | WHEN_BLOCKED,
         .choices = {2}},
    [BOUNCE_WITHOUT_MOVING] =
        {.name = N_("bounce-without-moving"),
         .advice = N_(
             "A piece that meets blue or the edge reverses but stays. It must also move one cell the "
             "new way, in the same step, unless that is blocked too."),
         .shows_as = FINDING_WRONG_STEP,
         .sites = ANY_DIRECTION | ANY_OBSTACLE},
    [FLIP_BACK_WHEN_STUCK] =
        {.name = N_("flip-back-when-stuck"),
         .advice = N_(
             "A piece that is blocked on both sides ends with its old direction. It should reverse once, "
             "stay, and keep the new direction."),
         .shows_as = FINDING_WRONG_STEP,
         .sites = ANY_DIRECTION | ANY_OBSTACLE},
    [RED_IGNORED_AFTER_BOUNCE] =
        {.name = N_("red-ignored-after-bounce"),
         .advice = N_(
             "After a bounce, a red cell is treated as white. The carried pieces turn over on red "
             "however they come to it."),
         .shows_as = FINDING_WRONG_STEP,
         .sites = ANY_DIRECTION | ANY_OBSTACLE},
    [RED_REVERSES_WHOLE_PILE] =
        {.name = N_("red-reverses-whole-pile"),
         .advice = N_(
             "The pieces that were already on a red cell turn over too. Reverse only the carried "
             "pieces, then put them on top."),
         .shows_as = FINDING_WRONG_STEP,
         .sites = ANY_DIRECTION | ANY_OBSTACLE,
         .choices = {3}},
    [END_CHECKED_AFTER_TURN] =
        {.name = N_("end-checked-after-turn"),
         .advice = N_(
             "Piles are counted only when the turn is over, and by then a pile of four may have split. "
             "Check after every piece's step."),
         .shows_as = FINDING_WRONG_END},
    [TURN_1001_COUNTED] =
        {.name = N_("turn-1001-counted"),
         .advice = N_(
             "Turn 1001 is played, and printed if the game ends on it. The answer is -1 for any turn "
             "above 1000."),
         .shows_as = FINDING_WRONG_END},
    [TURN_1000_MISSED] =
        {.name = N_("turn-1000-missed"),
         .advice = N_(
             "A game that ends on turn 1000 gives -1. Turn 1000 still counts: check the loop's bound, "
             "and the test before you print."),
         .shows_as = FINDING_WRONG_END},
    [TURNS_FROM_ZERO] =
        {.name = N_("turns-from-zero"),
         .advice = N_(
             "Turns are counted from 0, so the answer is one too small. The first turn is turn 1."),
         .shows_as = FINDING_WRONG_END,
         .choices = {2}},
    [REVERSE_BY_ADDING_TWO] =
        {.name = N_("reverse-by-adding-two"),
         .advice = N_(
             "A bounce turns the piece sideways. In the order right, left, up, down, the opposite "
             "is the direction next to it, not the one two further on."),
         .shows_as = FINDING_WRONG_STEP},
    [WRONG_DIRECTION_TABLE] =
        {.name = N_("wrong-direction-table"),
         .advice = N_(
             "The directions are mixed up. 1 is right (column + 1), 2 is left, 3 is up (row - 1) "
             "and 4 is down."),
         .shows_as = FINDING_WRONG_STEP,
         .choices = {7}},
    [ROW_AND_COLUMN_SWAPPED] =
        {.name = N_("row-and-column-swapped"),
         .advice =
             N_("The pieces start with row and column exchanged. Each piece's line gives the row "
                "first, then the column."),
         .shows_as = FINDING_WRONG_STEP},
    [RED_IGNORED] =
        {.name = N_("red-ignored"),
         .advice =
             N_("A red cell is treated as white. The pieces that move onto red must be put down in "
                "the opposite order."),
         .shows_as = FINDING_WRONG_STEP,
         .choices = {2},
         .sites = ANY_DIRECTION},
    [END_COUNTS_CARRIED] =
        {.name = N_("end-counts-carried"),
         .advice = N_(
             "The test for the end counts only the pieces that moved. Count the whole pile in which "
             "they land."),
         .shows_as = FINDING_WRONG_END},
};

static bool answer(const Puzzle *puzzle, const Model *model, int64_t *printed)
{
    return stack_model_answer(puzzle, model, &(Effort){0}, printed);
}

static bool is_refuted(const Model *model, const RecordedRun *runs, size_t count)
{
    return stack_runs_refute(runs, count,
                             &(ModelPlayer){model, stack_faulty_start, stack_faulty_step});
}

const MistakeKit stack_mistakes = {
    .mistakes = mistakes,
    .mistake_count = COUNT_OF(mistakes),
    .sites = sites,
    .site_count = COUNT_OF(sites),
    .answer = answer,
    .predict = stack_model_answer,
    .illustrate = stack_illustrate,
    .is_refuted = is_refuted,
    .traits = &stack_traits,
};
