/* A row of tiles is often made in a list of its own, and only then copied to the board. */
#pragma once

#include "recording/steps.h"

/* If a list that changed at the event holds the wrong row, the position of the statement that gave
 * it the followed value; otherwise NO_POSITION. */
size_t row_maker_at(const Recording *detail, const WrongRow *row, size_t event);
