/* Learners prune by rules of thumb, such as "never the same move three times". The slips here each
 * forbid one trait of a sequence. A board exposes one if every best sequence has that trait. */
#include "answer.h"
#include "cover.h"

typedef enum {
    LAST_TWO_MOVES,
    LAST_THREE_MOVES,
    MOVE_AT_DEPTH,
    MOVES_WITHOUT_MERGE, /* in a row */
    MOVES_WITHOUT_GAIN,  /* in a row, that leave the largest tile as it is */
    DOUBLINGS_TO_GO,     /* of the largest tile, with no move to spare */
    TRAIT_KINDS
} Trait;

typedef struct {
    Puzzle puzzle;
    Exposure traits;
    unsigned depth, recent_moves, without_merge, without_gain;
} Path;

static int count_tiles(const SlideBoard *board)
{
    int tiles = 0;
    for (int at = 0; at < board->side * board->side; at++)
        tiles += board->cell[at] != 0;
    return tiles;
}

static void mark(Path *path, Trait trait, unsigned which)
{
    path->traits.word[trait] |= (uint64_t)1 << which;
}

static Path extended(const Path *path, Move move)
{
    Path next = *path;
    const SlideBoard *before = &path->puzzle.slide, *after = &next.puzzle.slide;
    slide_move(&next.puzzle.slide, move, NULL);
    next.depth++;
    next.recent_moves = path->recent_moves * MOVE_COUNT + move;
    next.without_merge = count_tiles(after) < count_tiles(before) ? 0 : path->without_merge + 1;
    next.without_gain = slide_largest(after) > slide_largest(before) ? 0 : path->without_gain + 1;
    if (next.depth >= 2)
        mark(&next, LAST_TWO_MOVES, next.recent_moves % (MOVE_COUNT * MOVE_COUNT));
    if (next.depth >= 3)
        mark(&next, LAST_THREE_MOVES, next.recent_moves % (MOVE_COUNT * MOVE_COUNT * MOVE_COUNT));
    mark(&next, MOVE_AT_DEPTH, path->depth * MOVE_COUNT + move);
    mark(&next, MOVES_WITHOUT_MERGE, next.without_merge);
    mark(&next, MOVES_WITHOUT_GAIN, next.without_gain);
    return next;
}

/* Keeps in `shared` the traits that every best sequence from here has. */
static void narrow_down(Path *path, int64_t answer, Exposure *shared)
{
    const int64_t largest = tile_value(slide_largest(&path->puzzle.slide));
    const unsigned moves_left = (unsigned)path->puzzle.problem->limit - path->depth;
    if (largest << moves_left == answer)
        mark(path, DOUBLINGS_TO_GO, moves_left);
    bool may_narrow = false;
    for (int trait = 0; trait < TRAIT_KINDS; trait++) {
        if (largest == answer)
            shared->word[trait] &= path->traits.word[trait];
        may_narrow |= (shared->word[trait] & ~path->traits.word[trait]) != 0;
    }
    for (Move move = MOVE_DOWN; move <= MOVE_UP && may_narrow; move++) {
        Path next = extended(path, move);
        if (answer_within(&next.puzzle, moves_left - 1) == answer)
            narrow_down(&next, answer, shared);
    }
}

static Exposure exposure_of(const Puzzle *puzzle)
{
    Path start = {.puzzle = *puzzle};
    Exposure shared = {0};
    for (int trait = 0; trait < TRAIT_KINDS; trait++)
        shared.word[trait] = UINT64_MAX;
    narrow_down(&start, answer_within(puzzle, SLIDESTACK_CONTEST_LIMIT), &shared);
    return shared;
}

static void make_candidate(Puzzle *puzzle, const Problem *problem, size_t index)
{
    case_generate(puzzle, problem, index, family_find(problem, "tight"), 4 + (int)(index % 3));
}

const CoverKit slide_cover = {make_candidate, exposure_of};
