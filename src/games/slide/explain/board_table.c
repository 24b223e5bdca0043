#include "games/slide/explain/board_table.h"

#include "base/hash.h"

#include <stdlib.h>
#include <string.h>

enum {
    TABLE_BYTES = 8 * 1024 * 1024,
    MAX_BREADTH = 24000,     /* boards to explore that the program may never have held */
    MAX_ODD_NUMBER = 1 << 20 /* anything larger comes from memory that was never set */
};

static BoardId *find_slot(const BoardTable *table, const Level *cells)
{
    size_t at = (size_t)(hash_bytes(cells, table->cell_count) % table->slot_count);
    while (table->slots[at] != NO_ID &&
           memcmp(board_cells(table, table->slots[at]), cells, table->cell_count) != 0)
        at = (at + 1) % table->slot_count;
    return &table->slots[at];
}

void board_mirror(const BoardTable *table, const Level *cells, int symmetry, Level *out)
{
    for (size_t at = 0; at < table->cell_count; at++)
        out[at] = cells[table->mirrored[symmetry][at]];
}

bool board_keeps_lines(const BoardTable *table, BoardId from, int symmetry, Move move, BoardId to)
{
    const Level *before = board_cells(table, from), *after = board_cells(table, to);
    for (int line = 0; line < table->side; line++) {
        uint64_t change = 0;
        for (int place = 0; place < table->side; place++) {
            const int at = slide_cell_at(table->side, move, line, place);
            change += (uint64_t)board_table_number(table, after[at]);
            change -= (uint64_t)board_table_number(table, before[table->mirrored[symmetry][at]]);
        }
        if (change != 0)
            return false;
    }
    return true;
}

int board_count_tiles(const BoardTable *table, const Level *cells)
{
    int tiles = 0;
    for (size_t at = 0; at < table->cell_count; at++)
        tiles += cells[at] != 0;
    return tiles;
}

static void first_of_shape(const BoardTable *table, const Level *cells, Level *first)
{
    memcpy(first, cells, table->cell_count);
    for (int symmetry = 1; symmetry < SYMMETRY_COUNT; symmetry++) {
        const uint16_t *from = table->mirrored[symmetry];
        size_t at = 0;
        while (at < table->cell_count && cells[from[at]] == first[at])
            at++;
        if (at < table->cell_count && cells[from[at]] < first[at])
            board_mirror(table, cells, symmetry, first);
    }
}

/* Adds the board and its shape, unless that might take the table above `room` boards. */
static BoardId add_within(BoardTable *table, const Level *cells, size_t room)
{
    BoardId *slot = find_slot(table, cells);
    if (*slot != NO_ID || table->count + 2 > room)
        return *slot;
    const BoardId board = *slot = (BoardId)table->count++;
    memcpy(table->cells + board * table->cell_count, cells, table->cell_count);
    KnownBoard *known = &table->boards[board];
    *known = (KnownBoard){.depth = UNREACHED, .nearest = NO_ID, .first_held = NO_ID};
    for (size_t at = 0; at < table->cell_count; at++) {
        known->has_garbage |= cells[at] == GARBAGE_LEVEL;
        if (cells[at] < ODD_LEVEL)
            known->largest = MAX(known->largest, cells[at]);
    }
    Level first[SLIDE_MAX_CELLS];
    first_of_shape(table, cells, first);
    known->shape = add_within(table, first, room + 1);
    return board;
}

BoardId board_table_add(BoardTable *table, const Level *cells)
{
    return add_within(table, cells, table->capacity / 2);
}

BoardId board_table_find_shape(const BoardTable *table, const Level *cells)
{
    Level first[SLIDE_MAX_CELLS];
    first_of_shape(table, cells, first);
    return *find_slot(table, first);
}

bool board_table_start(BoardTable *table, const SlideBoard *start)
{
    const int side = start->side;
    *table = (BoardTable){.side = side, .cell_count = (size_t)side * (size_t)side};
    for (int symmetry = 0; symmetry < SYMMETRY_COUNT; symmetry++)
        for (int at = 0; at < side * side; at++) {
            int row = at / side, column = at % side;
            mirror_cell(symmetry, side, &row, &column);
            table->mirrored[symmetry][row * side + column] = (uint16_t)at;
        }
    table->capacity = TABLE_BYTES / (sizeof(KnownBoard) + table->cell_count + 2 * sizeof(BoardId));
    table->slot_count = 2 * table->capacity;
    table->boards = calloc(table->capacity, sizeof *table->boards);
    table->cells = calloc(table->capacity, table->cell_count);
    table->slots = malloc(table->slot_count * sizeof *table->slots);
    if (!table->boards || !table->cells || !table->slots)
        return false;
    for (size_t at = 0; at < table->slot_count; at++)
        table->slots[at] = NO_ID;
    return board_table_add(table, start->cell) == START_BOARD;
}

void board_table_free(BoardTable *table)
{
    free(table->boards);
    free(table->cells);
    free(table->slots);
}

Level board_table_level(BoardTable *table, int64_t number)
{
    if (number == 0)
        return 0;
    if (number > 0 && number <= tile_value(SLIDE_MAX_LEVEL) && (number & (number - 1)) == 0)
        return (Level)(__builtin_ctzll((uint64_t)number) + 1);
    if (number < -MAX_ODD_NUMBER || number > MAX_ODD_NUMBER)
        return GARBAGE_LEVEL;
    size_t at = 0;
    while (at < table->odd_count && table->odd_numbers[at] != number)
        at++;
    if (at == COUNT_OF(table->odd_numbers))
        return GARBAGE_LEVEL;
    if (at == table->odd_count)
        table->odd_numbers[table->odd_count++] = number;
    return (Level)(ODD_LEVEL + at);
}

int64_t board_table_number(const BoardTable *table, Level level)
{
    if (level < ODD_LEVEL)
        return tile_value(level);
    return level == GARBAGE_LEVEL ? -1 : table->odd_numbers[level - ODD_LEVEL];
}

void board_move(const BoardTable *table, BoardId board, Move move, SlideBoard *moved)
{
    moved->side = table->side;
    memcpy(moved->cell, board_cells(table, board), table->cell_count);
    slide_move(moved, move, NULL);
}

/* A search in order of depth. Each board enters the queue once. */
typedef struct {
    BoardId *boards;
    size_t count;
} BoardQueue;

static void reach(BoardTable *table, BoardQueue *queue, BoardId board, int depth)
{
    table->boards[board].depth = (uint16_t)depth;
    if (!board_is_legal(table, board))
        table->boards[board_shape(table, board)].nearest = board;
    queue->boards[queue->count++] = board;
}

static void expand(BoardTable *table, BoardQueue *queue, BoardId parent)
{
    for (Move move = 0; move < (Move)MOVE_COUNT; move++) {
        SlideBoard moved;
        board_move(table, parent, move, &moved);
        const BoardId child = add_within(table, moved.cell, table->capacity - 1);
        if (child == NO_ID) {
            table->has_all_reachable = false;
        } else if (table->boards[child].depth == UNREACHED) {
            table->boards[child].parent = parent;
            table->boards[child].last_move = (uint8_t)move;
            reach(table, queue, child, MIN(table->boards[parent].depth + 1, UNREACHED - 1));
        }
    }
}

bool board_table_explore(BoardTable *table, int limit)
{
    BoardQueue queue = {.boards = malloc(table->capacity * sizeof *queue.boards)};
    if (!queue.boards)
        return false;
    for (size_t board = 0; board < table->count; board++) {
        table->boards[board].depth = UNREACHED;
        table->boards[board].nearest = NO_ID;
    }
    const size_t breadth = MIN((size_t)MAX_BREADTH, table->capacity / 8);
    table->has_all_reachable = true;
    reach(table, &queue, START_BOARD, 0);
    for (size_t next = 0; next < queue.count; next++) {
        const BoardId board = queue.boards[next];
        const bool is_nearest = board_nearest(table, board) == board;
        const bool is_near = table->boards[board].depth < limit;
        if ((is_near && queue.count < breadth) || (is_nearest && board_was_held(table, board)))
            expand(table, &queue, board);
        else if (is_near && is_nearest)
            table->has_all_reachable = false;
    }
    free(queue.boards);
    return true;
}

const BoardId *board_successors(const BoardTable *table, BoardId board)
{
    KnownBoard *known = &table->boards[board];
    for (Move move = 0; move < (Move)MOVE_COUNT && !known->knows_successors; move++) {
        SlideBoard moved;
        board_move(table, board, move, &moved);
        known->successors[move] = board_table_find_shape(table, moved.cell);
    }
    known->knows_successors = true;
    return known->successors;
}

bool board_misses_a_successor(const BoardTable *table, BoardId board)
{
    const BoardId *successors = board_successors(table, board);
    for (int at = 0; at < MOVE_COUNT; at++)
        if (!board_was_held(table, successors[at]))
            return true;
    return false;
}

BoardId board_held_with(const BoardTable *table, int64_t largest)
{
    BoardId found = NO_ID;
    int least = INT32_MAX;
    for (BoardId board = 0; board < table->count; board++) {
        const int depth = board_depth(table, board);
        const int cost =
            2 * depth + (table->boards[board].depth != depth); /* upright if possible */
        if (table->boards[board].is_held && board_largest(table, board) == largest &&
            cost < least) {
            least = cost;
            found = board;
        }
    }
    return found;
}
