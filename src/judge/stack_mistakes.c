#include "judge/mistakes.h"

typedef enum {
    EXACTLY_FOUR,
    NEEDS_EVERY_PIECE,
    OTHER_GAMES_MOVER,
    FLIP_NOT_SAVED,
    RIDERS_FLIP_TOO,
    BOUNCE_WITHOUT_MOVING,
    FLIP_BACK_WHEN_STUCK,
    RED_IGNORED_AFTER_BOUNCE,
    RED_REVERSES_WHOLE_PILE,
    END_CHECKED_AFTER_TURN,
    TURN_1001_COUNTED,
    TURN_1000_MISSED,
} StackMistake;

static const Mistake mistakes[] = {
    {"exactly-four",
     N_("The game ends only on a pile of exactly four, but two piles can meet as five or six. "
        "Test for >= 4."),
     2},
    {"needs-every-piece",
     N_("The game ends only when all K pieces are in one pile. Any pile of four or more ends it."),
     1},
    {"other-games-mover",
     N_("The wrong pieces act. In 17780 only the bottom piece of a pile acts; in 17837 every piece "
        "does, and carries those above it."),
     1},
    {"flip-not-saved",
     N_("A piece bounces but keeps its old direction. Write the reversed direction back to the "
        "piece, not only to a local copy."),
     2},
    {"riders-flip-too",
     N_("A bounce also reverses the directions of the carried pieces. Only the acting piece "
        "reverses."),
     2},
    {"bounce-without-moving",
     N_("A piece that meets blue or the edge reverses but stays. It must also move one cell the "
        "new way, in the same step, unless that is blocked too."),
     1},
    {"flip-back-when-stuck",
     N_("A piece that is blocked on both sides gets its old direction back. It reverses once, "
        "stays, and keeps the new direction."),
     1},
    {"red-ignored-after-bounce",
     N_("After a bounce, a red cell is treated as white. The carried pieces turn over on red "
        "however they come to it."),
     1},
    {"red-reverses-whole-pile",
     N_("The pieces that were already on a red cell turn over too. Reverse only the carried "
        "pieces, then put them on top."),
     3},
    {"end-checked-after-turn",
     N_("Piles are counted only when the turn is over, and by then a pile of four may have split. "
        "Check after every piece's step."),
     1},
    {"turn-1001-counted",
     N_("Turn 1001 is played, and printed if the game ends on it. The answer is -1 for any turn "
        "above 1000."),
     1},
    {"turn-1000-missed",
     N_("A game that ends on turn 1000 gives -1. Turn 1000 still counts: check the loop's bound, "
        "and the test before you print."),
     1},
    {0},
};

static bool is(Model model, StackMistake mistake)
{
    return model.mistake == (int)mistake;
}

static void reverse(Piece *piece)
{
    piece->facing = facing_reversed(piece->facing);
}

static void land_on_red(StackGame *game, int piece, Model model)
{
    const int from = stack_cell(game->setup, game->piece[piece]);
    const int carried = stack_pile_height(game, from) - game->piece[piece].height;
    const bool whole = is(model, RED_REVERSES_WHOLE_PILE);
    /* Its variants: pile up, then turn all over; turn the carried pieces over first as well; turn
     * both piles over, each on its own. */
    stack_carry(game, piece, !whole || model.variant == 1);
    if (!whole)
        return;
    const int to = stack_cell(game->setup, game->piece[piece]);
    const int pile = stack_pile_height(game, to);
    stack_turn_over(game, to, pile);
    if (model.variant == 2 && pile > carried) {
        stack_turn_over(game, to, pile - carried);
        stack_turn_over(game, to, pile);
        stack_turn_over(game, to, carried);
    }
}

static void flawed_step(StackGame *game, int piece, Model model)
{
    Piece *actor = &game->piece[piece];
    if ((game->movers == BOTTOM_PIECES_ACT) != is(model, OTHER_GAMES_MOVER) && actor->height > 0)
        return;
    const bool bounces = stack_obstacle(game, piece) != NO_BOUNCE;
    if (bounces)
        reverse(actor);
    const bool blocked = stack_obstacle(game, piece) != NO_BOUNCE;
    /* The second variants of the mistakes about bounces get a blocked piece right. */
    const bool slips = bounces && !(blocked && model.variant == 1);

    if (slips && is(model, RIDERS_FLIP_TOO))
        for (int rider = game->top[stack_cell(game->setup, *actor)]; rider != piece;
             rider = game->below[rider])
            reverse(&game->piece[rider]);
    if (!blocked && !(bounces && is(model, BOUNCE_WITHOUT_MOVING))) {
        if (stack_color_ahead(game, piece) == RED &&
            !(bounces && is(model, RED_IGNORED_AFTER_BOUNCE)))
            land_on_red(game, piece, model);
        else
            stack_carry(game, piece, false);
    }
    if ((slips && is(model, FLIP_NOT_SAVED)) || (blocked && is(model, FLIP_BACK_WHEN_STUCK)))
        reverse(actor);
}

static bool pile_ends_game(const StackGame *game, int piece, Model model)
{
    const int pile = stack_pile_height(game, stack_cell(game->setup, game->piece[piece]));
    return is(model, EXACTLY_FOUR)        ? pile == ENDING_HEIGHT
           : is(model, NEEDS_EVERY_PIECE) ? pile == game->setup->piece_count
                                          : pile >= ENDING_HEIGHT;
}

bool stack_mistaken_step(StackGame *game, int piece, Model model)
{
    flawed_step(game, piece, model);
    const bool after_turn = is(model, END_CHECKED_AFTER_TURN);
    if (after_turn && piece < game->setup->piece_count - 1)
        return false;
    /* The second way to want exactly four looks at every cell, and so sees a pile that shrank. */
    if (!after_turn && !(is(model, EXACTLY_FOUR) && model.variant == 1))
        return pile_ends_game(game, piece, model);
    for (int any = 0; any < game->setup->piece_count; any++)
        if (pile_ends_game(game, any, model))
            return true;
    return false;
}

static int last_turn(const Puzzle *puzzle, Model model)
{
    return puzzle->problem->limit + is(model, TURN_1001_COUNTED) - is(model, TURN_1000_MISSED);
}

static bool answer(const Puzzle *puzzle, Model model, int64_t *printed)
{
    StackGame game;
    stack_start(&game, &puzzle->stack, puzzle->problem->movers);
    for (*printed = 1; *printed <= last_turn(puzzle, model); ++*printed)
        for (int piece = 0; piece < puzzle->stack.piece_count; piece++)
            if (stack_mistaken_step(&game, piece, model))
                return true;
    *printed = -1;
    return true;
}

static bool part(const Puzzle *puzzle, Model model, Parting *parting)
{
    StackGame *right = &parting->stack.right, *wrong = &parting->stack.wrong;
    stack_start(right, &puzzle->stack, puzzle->problem->movers);
    stack_start(wrong, &puzzle->stack, puzzle->problem->movers);
    parting->frame = 0;
    const int turns = MAX(puzzle->problem->limit, last_turn(puzzle, model));
    for (int turn = 1; turn <= turns; turn++)
        for (int piece = 0; piece < puzzle->stack.piece_count; piece++) {
            parting->stack.turn = turn;
            parting->stack.piece = piece;
            parting->right_course = parting->wrong_course = MAKES_NO_MOVE;
            if (turn <= puzzle->problem->limit) {
                parting->frame++;
                parting->stack.step = stack_step(right, piece);
                parting->right_course =
                    parting->stack.step.pile >= ENDING_HEIGHT ? ENDS_HERE : PLAYS_ON;
            }
            if (turn <= last_turn(puzzle, model))
                parting->wrong_course =
                    stack_mistaken_step(wrong, piece, model) ? ENDS_HERE : PLAYS_ON;
            if (parting->right_course != parting->wrong_course ||
                !stack_same_position(right, wrong))
                return true;
            if (parting->right_course == ENDS_HERE)
                return false;
        }
    return false;
}

const MistakeKit stack_mistakes = {mistakes, answer, part};
