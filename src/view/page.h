/* The replay as one HTML file. */
#pragma once

#include "view/replay.h"

/* More would make a page that is slow to open. */
enum { MAX_PAGE_STEPS = 200000, MAX_PAGE_MOVES = 2000 };

typedef struct {
    const Replay *replay;
    const char *name; /* of the input or the solution; any bytes */
    const char *note; /* shown above the board; any bytes, or NULL */
    bool has_mark;
    uint64_t mark; /* the frame at which the right game and a mistaken one part */
} Page;

/* The most rounds of this replay's game that a page takes. */
uint64_t page_capacity(const Replay *replay);

void page_write(const Page *page, Language language, Buffer *out);
