/* Each game's numbers: from a reader to a checked board, and back to the contest's plain form. */
#pragma once

#include "slide/rules.h"
#include "stack/rules.h"
#include "text/reader.h"

/* What `solve` accepts. */
extern const Bounds slide_limits, stack_limits;

/* The reader stands at the header. The board is good if the reader has counted no error. */
void slide_read(Reader *reader, const Bounds *bounds, SlideBoard *board);
void stack_read(Reader *reader, const Bounds *bounds, StackSetup *setup);

void slide_write(const SlideBoard *board, Buffer *out);
void slide_write_rows(const SlideBoard *board, Buffer *out);
void stack_write(const StackSetup *setup, Buffer *out);
