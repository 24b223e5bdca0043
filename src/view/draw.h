/* Boards and steps for a terminal. All of it is ASCII, whose width no font can change, and none
 * of it needs colour. */
#pragma once

#include "view/replay.h"
#include "view/terminal.h"

/* `marked` may be NULL. Tiles are written as 1K, 2K... if the board is too wide otherwise. */
void draw_slide(Screen *screen, const SlideBoard *board, const bool *marked);

/* The board, then each pile of several pieces from bottom to top. */
void draw_stack(Screen *screen, const StackGame *game);

void draw_legend(Screen *screen, const Problem *problem);

/* A frame of the trace. The first one that is drawn shows a position, not a step. */
void draw_frame(Screen *screen, const Replay *replay, const Frame *frame, bool is_first);

/* The same in bare numbers, for `diff`. */
void draw_plain_frame(Buffer *out, const Replay *replay, const Frame *frame);
