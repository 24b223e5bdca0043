/* Learners write each branch of a piece's step apart, and so can slip in only one of them. */
#pragma once

#include "problem/problem.h"

/* Passes to `keep` a few stacking games that between them expose each modelled mistake when it is
 * made for only one kind of bounce, landing and direction. Returns false if memory ran out. */
bool cover_branches(const Problem *problem, void (*keep)(const Puzzle *puzzle));
