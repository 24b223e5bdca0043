/* A game as a start and a run of frames. Every view reads these, and none knows a rule. */
#pragma once

#include "problem/problem.h"

/* "Round" stands for a move of the sliding game, or a turn of the stacking game. */
typedef struct {
    const Puzzle *puzzle;
    const slidestack_result *result;
    const char *moves; /* sliding tiles: the result's, or others that the user chose */
    uint64_t limit;
    uint64_t rounds;      /* in the whole game */
    uint64_t first, last; /* the rounds to show; the position before `first` is shown too */
} Replay;

typedef struct {
    uint64_t round; /* 0 at the start */
    union {
        struct {
            char move; /* NUL at the start */
            bool changed;
            SlideBoard before, board;
            SlideMotion motion;
        } slide;
        struct {
            int piece; /* NO_PIECE at the start */
            Piece before;
            StackStep step;
            StackGame game;
        } stack;
    };
} Frame;

/* Shows every round. `moves` is NULL for the result's own. */
Replay replay_make(const Puzzle *puzzle, const slidestack_result *result, uint64_t limit,
                   const char *moves);

/* The frame before the first round that is shown. */
void replay_start(const Replay *replay, Frame *frame);
bool replay_next(const Replay *replay, Frame *frame);

bool frame_ends_turn(const Frame *frame);

/* The largest tile after the replay's moves, or the stacking game's answer. */
int64_t replay_answer(const Replay *replay);

/* One sentence on how the game comes out. */
void replay_summary(const Replay *replay, Language language, Buffer *out);

/* Each kind of step has a number, and a phrase that names its rule. */
enum { STEP_KINDS = 12 };
int step_kind(StackStep step);
const char *step_phrase(int kind, Language language);
const char *move_phrase(char letter, Language language);

/* The most rounds of this game that a page shows. More would make it slow to open. */
uint64_t replay_capacity(const Replay *replay);

/* The frames as JSON for web/viewer.js. It holds only numbers and move letters. */
void replay_write_data(const Replay *replay, Buffer *out);
