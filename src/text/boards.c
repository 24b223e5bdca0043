#include "text/boards.h"

#include <inttypes.h>

const Bounds slide_limits = {
    .least_side = 1, .most_side = SLIDE_MAX_SIDE, .least_tile = 1, .most_tile = 1 << 30};
const Bounds stack_limits = {.least_side = 1,
                             .most_side = STACK_MAX_SIDE,
                             .least_pieces = 1,
                             .most_pieces = STACK_MAX_PIECES};

static Level read_tile(Reader *reader, const Bounds *bounds)
{
    const Token token = reader_next(reader);
    if (token.value == 0)
        return 0;
    if (token.value >= bounds->least_tile && token.value <= bounds->most_tile &&
        (token.value & (token.value - 1)) == 0)
        return (Level)(__builtin_ctzll((uint64_t)token.value) + 1);
    reader_expected(reader, token, READER_TEXT(reader, "0 or a power of two from %lld to %lld"),
                    (long long)bounds->least_tile, (long long)bounds->most_tile);
    return 1;
}

void slide_read(Reader *reader, const Bounds *bounds, SlideBoard *board)
{
    const Scanner start = reader->scanner;
    Shape shape = {.header = 1};
    if (!reader_header(reader, bounds, &slide_limits, &shape) ||
        !reader_check_shape(reader, start, shape))
        return;
    board->side = shape.side;
    for (int at = 0; at < shape.side * shape.side; at++)
        board->cell[at] = read_tile(reader, bounds);
    if (bounds->needs_a_tile && slide_largest(board) == 0)
        reader_error(reader, start.place, "%s",
                     READER_TEXT(reader, "expected at least one tile, found none"));
}

/* Returns -1, after an error, for a number out of range. `what` may print the two ends. */
static int read_between(Reader *reader, int least, int most, const char *what)
{
    const Token token = reader_next(reader);
    if (token.value >= least && token.value <= most)
        return (int)token.value;
    reader_expected(reader, token, READER_TEXT(reader, what), least, most);
    return -1;
}

static void read_piece(Reader *reader, StackSetup *setup, int index)
{
    const Place place = reader_next(&(Reader){.scanner = reader->scanner}).place;
    const int row = read_between(reader, 1, setup->side, N_("a row from %d to %d"));
    const int column = read_between(reader, 1, setup->side, N_("a column from %d to %d"));
    const int facing = read_between(reader, FACING_RIGHT, FACING_DOWN,
                                    N_("a direction (1 right, 2 left, 3 up, 4 down)"));
    Piece *piece = &setup->piece[index];
    *piece = (Piece){(uint8_t)(row - 1), (uint8_t)(column - 1), (uint8_t)facing, 0};
    for (int other = 0; other < index && row > 0 && column > 0; other++)
        if (setup->piece[other].row == piece->row && setup->piece[other].column == piece->column) {
            reader_error(reader, place,
                         READER_TEXT(reader, "expected a free cell for piece %d, found piece %d on "
                                             "row %d, column %d"),
                         index + 1, other + 1, row, column);
            break;
        }
}

void stack_read(Reader *reader, const Bounds *bounds, StackSetup *setup)
{
    const Scanner start = reader->scanner;
    Shape shape = {.header = 2};
    if (!reader_header(reader, bounds, &stack_limits, &shape) ||
        !reader_check_shape(reader, start, shape))
        return;
    setup->side = shape.side;
    setup->piece_count = shape.piece_count;
    for (int at = 0; at < shape.side * shape.side; at++)
        setup->color[at] =
            (uint8_t)read_between(reader, WHITE, BLUE, N_("a colour (0 white, 1 red, 2 blue)"));
    for (int piece = 0; piece < shape.piece_count; piece++)
        read_piece(reader, setup, piece);
}

static char after_cell(int at, int side)
{
    return (at + 1) % side ? ' ' : '\n';
}

void slide_write(const SlideBoard *board, Buffer *out)
{
    buffer_printf(out, "%d\n", board->side);
    slide_write_rows(board, out);
}

void slide_write_rows(const SlideBoard *board, Buffer *out)
{
    for (int at = 0; at < board->side * board->side; at++)
        buffer_printf(out, "%" PRId64 "%c", tile_value(board->cell[at]),
                      after_cell(at, board->side));
}

void stack_write(const StackSetup *setup, Buffer *out)
{
    buffer_printf(out, "%d %d\n", setup->side, setup->piece_count);
    for (int at = 0; at < setup->side * setup->side; at++)
        buffer_printf(out, "%d%c", setup->color[at], after_cell(at, setup->side));
    for (const Piece *piece = setup->piece; piece < setup->piece + setup->piece_count; piece++)
        buffer_printf(out, "%d %d %d\n", piece->row + 1, piece->column + 1, piece->facing);
}
