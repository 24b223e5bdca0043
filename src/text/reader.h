/* Finds a board among titles and remarks, checks its shape, and hands out its numbers. */
#pragma once

#include "base/translate.h"
#include "text/scanner.h"

enum { MAX_INPUT_BYTES = 1 << 20 };

/* What the numbers may be: the contest's bounds for `validate`, and our own limits otherwise. */
typedef struct {
    int least_side, most_side;
    int least_pieces, most_pieces;
    int64_t least_tile, most_tile;
    bool needs_a_tile;
} Bounds;

typedef struct {
    const slidestack_options *options; /* for the language and the notes */
    bool strict;                       /* report every fault, and take untidiness as one */
    Scanner top;                       /* at the start of the text */
    Scanner scanner;                   /* before the next number */
    size_t errors;
} Reader;

/* After the header come `side` rows of `side` numbers, then `piece_count` rows of three. */
typedef struct {
    int header, side, piece_count;
} Shape;

#define READER_TEXT(reader, english) tr((reader)->options->language, english)

void reader_error(Reader *reader, Place place, const char *format, ...) PRINTF_LIKE(3, 4);

/* Says: expected `what`, found the token. `what` is a translated format. */
void reader_expected(Reader *reader, Token found, const char *what, ...) PRINTF_LIKE(3, 4);

/* Moves to the first row that holds only numbers. Returns false, after an error, if none does. */
bool reader_find_start(Reader *reader);

/* The next token, whatever rows end before it. */
Token reader_next(Reader *reader);

/* Reads the side, and the number of pieces if `header` is 2. Returns false, after an error, if
 * one is beyond `limits`; a value that is only outside `bounds` is an error that reading survives.
 */
bool reader_header(Reader *reader, const Bounds *bounds, const Bounds *limits, Shape *shape);

/* Checks the rows from `start`, where the header began, to the end of the text. If it returns
 * true, reader_next gives exactly the numbers that the shape needs. */
bool reader_check_shape(Reader *reader, Scanner start, Shape shape);

/* Reports each way in which the bytes are not ASCII lines with single spaces between numbers. */
void reader_check_plain_form(Reader *reader, const char *bytes, size_t size);
