/* Every board of one run, stored once: those that the program held, and those of the rules.
 * Programs turn their boards, so most questions are about a board's shape, which it shares with
 * its rotations and mirror images. */
#pragma once

#include "game/grid.h"
#include "games/slide/rules.h"
#include "recording/recording.h"

/* A shape's id is that of its first board in dictionary order. */
typedef uint32_t BoardId;

/* Levels from ODD_LEVEL stand for numbers that are no tile, which only a wrong move leaves. */
enum { ODD_LEVEL = 64, GARBAGE_LEVEL = UINT8_MAX };
enum { START_BOARD = 0, UNREACHED = UINT16_MAX };

typedef struct {
    BoardId shape;
    Level largest; /* of its tiles */
    bool has_garbage;
    bool is_held; /* by the program, lying just this way */

    /* The shortest known way to it from the start. */
    uint8_t last_move;
    uint16_t depth;
    BoardId parent;

    bool knows_successors;
    BoardId successors[MOVE_COUNT];

    /* Of a shape only. */
    BoardId nearest;     /* the nearest board of this shape that the rules reach, or NO_ID */
    uint32_t first_held; /* the event at which the program first held one, or NO_ID */
} KnownBoard;

typedef struct {
    int side;
    size_t cell_count;
    uint16_t mirrored[SYMMETRY_COUNT][SLIDE_MAX_CELLS]; /* the cell that each cell comes from */
    int64_t odd_numbers[GARBAGE_LEVEL - ODD_LEVEL];
    size_t odd_count;

    KnownBoard *boards;
    Level *cells;
    size_t count, capacity;
    BoardId *slots; /* a hash table of ids */
    size_t slot_count;
    bool has_all_reachable; /* exploring was not cut short */
} BoardTable;

/* Returns false if memory ran out. Call board_table_free either way. */
bool board_table_start(BoardTable *table, const SlideBoard *start);
void board_table_free(BoardTable *table);

Level board_table_level(BoardTable *table, int64_t number);
int64_t board_table_number(const BoardTable *table, Level level);

/* Returns NO_ID once the room for a program's boards is used up. */
BoardId board_table_add(BoardTable *table, const Level *cells);

/* NO_ID if the table has no board of that shape. */
BoardId board_table_find_shape(const BoardTable *table, const Level *cells);

/* Finds what `limit` moves reach, and follows the rules further from the boards that were held.
 * Returns false if memory ran out. */
bool board_table_explore(BoardTable *table, int limit);

/* The shapes that a board's four moves give; NO_ID for those not in the table.
 * Ask only when every board has been added. */
const BoardId *board_successors(const BoardTable *table, BoardId board);

/* Whether the program never held the result of one of the board's moves. */
bool board_misses_a_successor(const BoardTable *table, BoardId board);

/* Of the boards that were held with this largest tile, one that takes the fewest moves; or NO_ID.
 */
BoardId board_held_with(const BoardTable *table, int64_t largest);

void board_move(const BoardTable *table, BoardId board, Move move, SlideBoard *moved);
int board_count_tiles(const BoardTable *table, const Level *cells);
void board_mirror(const BoardTable *table, const Level *cells, int symmetry, Level *out);

/* Whether each line along the move adds up in `to` as it does in `from`, once that is mirrored. */
bool board_keeps_lines(const BoardTable *table, BoardId from, int symmetry, Move move, BoardId to);

static inline const Level *board_cells(const BoardTable *table, BoardId board)
{
    return table->cells + board * table->cell_count;
}

static inline BoardId board_shape(const BoardTable *table, BoardId board)
{
    return table->boards[board].shape;
}

static inline bool boards_alike(const BoardTable *table, BoardId a, BoardId b)
{
    return board_shape(table, a) == board_shape(table, b);
}

static inline BoardId board_nearest(const BoardTable *table, BoardId board)
{
    return table->boards[board_shape(table, board)].nearest;
}

/* The fewest moves that give the board's shape, or UNREACHED. */
static inline int board_depth(const BoardTable *table, BoardId board)
{
    const BoardId nearest = board_nearest(table, board);
    return nearest == NO_ID ? UNREACHED : table->boards[nearest].depth;
}

static inline bool board_is_legal(const BoardTable *table, BoardId board)
{
    return board_nearest(table, board) != NO_ID;
}

/* `board` may be NO_ID. */
static inline bool board_was_held(const BoardTable *table, BoardId board)
{
    return board != NO_ID && table->boards[board_shape(table, board)].first_held != NO_ID;
}

static inline int64_t board_largest(const BoardTable *table, BoardId board)
{
    return tile_value(table->boards[board].largest);
}

/* A bit for each move that gives a board of this shape. */
static inline unsigned moves_between(const BoardTable *table, BoardId from, BoardId to)
{
    const BoardId *successors = board_successors(table, from);
    unsigned moves = 0;
    for (int move = 0; move < MOVE_COUNT; move++)
        moves |= (unsigned)(successors[move] == board_shape(table, to)) << move;
    return moves;
}

/* Numbers the shapes that are one move on from a shape, below MOVE_COUNT. `to` is one of them. */
static inline int successor_index(const BoardTable *table, BoardId from, BoardId to)
{
    return __builtin_ctz(moves_between(table, board_shape(table, from), to));
}
