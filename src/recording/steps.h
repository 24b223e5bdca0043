/* Stretches of recorded runs that a game has found right or wrong: each is a test of the statements
 * that it ran. */
#pragma once

#include "base/buffer.h"
#include "recording/recording.h"

typedef struct {
    uint32_t run;
    uint32_t first_event, last_event;
    bool is_right;
    uint16_t actions; /* how often a right step did what CheckedSteps names; 0 if unknown */
} CheckedStep;

enum { MAX_PATH_DEPTH = 8 };

/* A part of a variable. Each index is one for value_item. */
typedef struct {
    VariableId variable;
    uint32_t depth;
    uint32_t indexes[MAX_PATH_DEPTH];
} ValuePath;

enum { MAX_ROW_LENGTH = 32 };

/* The row of numbers in which a wrong value lies, with 0 for a gap. Its length is 0 if there is
 * none. */
typedef struct {
    size_t length;
    size_t followed;        /* the place of the steps' `wrong_value` */
    bool follows_neighbour; /* of the value that is wrong, which did not change */
    int64_t own[MAX_ROW_LENGTH], right[MAX_ROW_LENGTH];
} WrongRow;

/* Starts as zeros. */
typedef struct {
    Buffer list; /* of CheckedStep, in the order of runs and then of events */
    /* The step that the finding shows, and a value that is wrong at its end. */
    bool has_shown_step, has_wrong_value;
    bool has_wrong_result; /* it was given the right thing, and what it leaves is wrong */
    bool starts_wrongly; /* it ends where a move begins, from a board that is not put back or passed
                            on */
    bool has_wrong_target; /* it does what it should, but in the wrong place */
    CheckedStep shown_step;
    ValuePath wrong_value;
    WrongRow wrong_row;
    /* Something that the rules do a number of times in a step, as tiles merge. If the shown step
     * has that number wrong, this says so: its blanks are for a line that decides it, the right
     * steps that show this, and then the two numbers. Otherwise it is NULL. */
    const char *action_words;
    uint16_t own_actions, right_actions;
} CheckedSteps;

static inline void steps_add(CheckedSteps *steps, CheckedStep step)
{
    buffer_append(&steps->list, &step, sizeof step);
}

static inline void steps_show(CheckedSteps *steps, CheckedStep step)
{
    steps->has_shown_step = true;
    steps->shown_step = step;
}
