/* The problems as rows of data, and the few operations that each game offers. */
#pragma once

#include "text/boards.h"

typedef struct slidestack_puzzle Puzzle;

typedef enum { GAME_SLIDE, GAME_STACK, GAME_COUNT } GameId;

typedef struct {
    GameId id;
    const Bounds *limits;
    const char *belongs_elsewhere; /* said of this game's board when another's was wanted */
    void (*read)(Reader *reader, const Bounds *bounds, Puzzle *puzzle);
    void (*write)(const Puzzle *puzzle, Buffer *out);
    slidestack_status (*solve)(const Puzzle *puzzle, const slidestack_options *options,
                               slidestack_result *result);
} Game;

typedef struct {
    const char *number, *name, *title, *question;
    const Game *game;
    const Bounds *bounds; /* the contest's */
    int limit;            /* moves or turns */
    Movers movers;
    double seconds;
    int memory_mib;
} Problem;

struct slidestack_puzzle {
    const Problem *problem;
    union {
        SlideBoard slide;
        StackSetup stack;
    };
};

enum { PROBLEM_COUNT = 4 };
extern const Problem problems[PROBLEM_COUNT];

/* By number or by name; NULL if there is none. */
const Problem *problem_find(const char *word);

typedef enum { READ_TOLERANTLY, READ_STRICTLY } Reading;

/* `puzzle->problem` says what to read. Errors and warnings go to the options' callback. */
slidestack_status puzzle_read(Puzzle *puzzle, const void *text, size_t size, Reading reading,
                              const slidestack_options *options);

static inline void puzzle_write(const Puzzle *puzzle, Buffer *out)
{
    puzzle->problem->game->write(puzzle, out);
}

static inline bool is_slide(const Problem *problem)
{
    return problem->game->id == GAME_SLIDE;
}

/* Whether an ordinary solution's search is long enough for its speed to matter. */
static inline bool is_deep(const Problem *problem)
{
    return is_slide(problem) && problem->limit > 5;
}

static inline uint64_t problem_limit(const Problem *problem, uint64_t asked)
{
    return asked == SLIDESTACK_CONTEST_LIMIT ? (uint64_t)problem->limit : asked;
}
