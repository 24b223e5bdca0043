/* Common mistakes, each modelled as a variation of the rules. */
#pragma once

#include "problem/problem.h"

typedef struct {
    const char *name, *advice;
    int variants; /* people make one mistake in several ways */
} Mistake;

typedef struct {
    int mistake, variant; /* an index into the kit's mistakes, and one below its `variants` */
} Model;

enum { MAX_MODEL_MOVES = 11 };

typedef enum { PLAYS_ON, ENDS_HERE, MAKES_NO_MOVE } Course;

/* The first step after which the right game and the mistaken one differ. */
typedef struct {
    Course right_course, wrong_course;
    uint64_t frame; /* the replay's frame that shows the step, or else its last */
    union {
        struct {
            char moves[MAX_MODEL_MOVES + 1]; /* the right game's, up to the step and after it */
            char move;                       /* NUL if they differ from the start */
            int number;                      /* of the move, from 1 */
            SlideBoard before, right, wrong;
        } slide;
        struct {
            int turn, piece;
            StackStep step;
            StackGame right, wrong; /* they point into the puzzle */
        } stack;
    };
} Parting;

typedef struct {
    const Mistake *mistakes; /* ends with a NULL name */
    /* What a program with this mistake prints. False if that would take too long to work out. */
    bool (*answer)(const Puzzle *puzzle, Model model, int64_t *answer);
    /* False if the two games never differ. */
    bool (*part)(const Puzzle *puzzle, Model model, Parting *parting);
} MistakeKit;

extern const MistakeKit slide_mistakes, stack_mistakes;

/* Makes one piece's step, and returns whether the mistaken program thinks that the game is over. */
bool stack_mistaken_step(StackGame *game, int piece, Model model);

static inline const MistakeKit *mistake_kit(const Problem *problem)
{
    return is_slide(problem) ? &slide_mistakes : &stack_mistakes;
}
