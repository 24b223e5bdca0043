/* The step at which a run left the reference game, and what was wrong after it. */
#pragma once

#include "games/stack/explain/step_site.h"

typedef enum {
    NO_DIVERGENCE,

    /* The position is wrong. */
    PIECE_LOST,
    PIECE_DOUBLED,
    CELL_DIFFERS,
    ORDER_DIFFERS,
    FACING_DIFFERS,
    STORED_PLACE_DIFFERS, /* the piles are right, but the table has a piece elsewhere */

    /* Every move that was seen is right, and the answer is not. */
    PLAYS_ON, /* after the end, or after the turn limit */
    STOPS_EARLY,
    PRINTS_WRONGLY,
    FAILS_UNSEEN, /* it crashed, or went on for longer than it could be followed */
} StackDivergenceKind;

typedef struct {
    size_t step;
    size_t first_event, last_event; /* that enclose the step */
    StackDivergenceKind kind;

    /* For a wrong position: */
    int piece;
    size_t shows_at;   /* the step at which it first had an effect */
    HeldPosition held; /* after the step */
    bool is_left_out;  /* the piece did not move, and the events may enclose other pieces' moves */
} StackDivergence;

static inline bool is_wrong_position(const StackDivergence *divergence)
{
    return divergence->kind >= PIECE_LOST && divergence->kind <= STORED_PLACE_DIFFERS;
}

/* For a run that is right, it gives the last step. */
void stack_divergence_find(const StackComparisons *comparisons, size_t run,
                           StackDivergence *divergence);

/* A bit for each piece's order, direction and stored place that is wrong after a step that was
 * seen. */
uint64_t flaws_after(const StackComparison *comparison, size_t step);
