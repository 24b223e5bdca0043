/* Finding the moves of a program that gets most of them wrong. They are known by how the boards
 * branch: the start has three or four results, and those have several of their own. A part of a
 * move, such as closing the gaps or sliding one row, does not go on from its own results so. */
#pragma once

#include "games/slide/explain/move_site.h"

/* Puts such a site with a wrong move in the place of `*site`, unless the boards branch there too.
 * Returns false if memory ran out. */
bool prefer_branching_site(const BoardHistory *history, MoveSite *site);
