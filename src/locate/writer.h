/* Follows a wrong value back to the statement that made it. */
#pragma once

#include "recording/steps.h"
#include "syntax/tree.h"

typedef enum {
    NO_WRITER,
    WROTE_IT,
    /* With these, nothing in the step changed the value. */
    WROTE_ITS_NEIGHBOUR,
    WROTE_ITS_LIKE,
    STORED_LAST,
} WriterKind;

typedef struct {
    WriterKind kind;
    uint32_t line; /* 0 if unknown */
    /* The same, or the call further out of a function that only stores what it is told to. */
    uint32_t cause_line;
} ValueWriter;

/* `detail` is the run of `recording` again, with the shown step in its window. */
ValueWriter writer_of_wrong_value(const Tree *tree, const Recording *detail,
                                  const Recording *recording, const CheckedSteps *steps);
