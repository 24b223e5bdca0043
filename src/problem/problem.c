#include "problem/problem.h"

#include "slide/solve.h"
#include "stack/solve.h"

#include <string.h>

static void read_slide(Reader *reader, const Bounds *bounds, Puzzle *puzzle)
{
    slide_read(reader, bounds, &puzzle->slide);
}

static void write_slide(const Puzzle *puzzle, Buffer *out)
{
    slide_write(&puzzle->slide, out);
}

static slidestack_status solve_slide(const Puzzle *puzzle, const slidestack_options *options,
                                     slidestack_result *result)
{
    return slide_solve(&puzzle->slide, options, result);
}

static void read_stack(Reader *reader, const Bounds *bounds, Puzzle *puzzle)
{
    stack_read(reader, bounds, &puzzle->stack);
}

static void write_stack(const Puzzle *puzzle, Buffer *out)
{
    stack_write(&puzzle->stack, out);
}

static slidestack_status solve_stack(const Puzzle *puzzle, const slidestack_options *options,
                                     slidestack_result *result)
{
    return stack_solve(&puzzle->stack, puzzle->problem->movers, options, result);
}

static const Game games[GAME_COUNT] = {
    {GAME_SLIDE, &slide_limits,
     N_("expected a board of stacking pieces, found one of sliding tiles; try 12100 or 12094"),
     read_slide, write_slide, solve_slide},
    {GAME_STACK, &stack_limits,
     N_("expected a board of sliding tiles, found one of stacking pieces; try 17780 or 17837"),
     read_stack, write_stack, solve_stack},
};

static const Bounds slide_bounds = {
    .least_side = 1, .most_side = 20, .least_tile = 2, .most_tile = 1024, .needs_a_tile = true};
static const Bounds stack_bounds = {
    .least_side = 4, .most_side = 12, .least_pieces = 4, .most_pieces = 10};

const Problem problems[PROBLEM_COUNT] = {
    {"12100", "2048-easy", N_("2048 (Easy)"), N_("The largest tile within 5 moves"),
     &games[GAME_SLIDE], &slide_bounds, .limit = 5, .seconds = 1, .memory_mib = 512},
    {"12094", "2048-hard", N_("2048 (Hard)"), N_("The largest tile within 10 moves"),
     &games[GAME_SLIDE], &slide_bounds, .limit = 10, .seconds = 1, .memory_mib = 512},
    {"17780", "new-game", N_("New Game"), N_("The last turn, when only bottom pieces move"),
     &games[GAME_STACK], &stack_bounds, .limit = 1000, .movers = BOTTOM_PIECES_ACT, .seconds = 0.5,
     .memory_mib = 512},
    {"17837", "new-game-2", N_("New Game 2"), N_("The last turn, when every piece moves"),
     &games[GAME_STACK], &stack_bounds, .limit = 1000, .movers = ALL_PIECES_ACT, .seconds = 0.5,
     .memory_mib = 512},
};

const Problem *problem_find(const char *word)
{
    for (const Problem *problem = problems; word && problem < problems + PROBLEM_COUNT; problem++)
        if (strcmp(word, problem->number) == 0 || strcmp(word, problem->name) == 0)
            return problem;
    return NULL;
}

/* Tries a reading without telling anyone of it. */
static bool reads_as(const Game *game, const Reader *reader, Puzzle *puzzle)
{
    const slidestack_options silent = SLIDESTACK_OPTIONS_INIT;
    Reader trial = {.options = &silent, .top = reader->top, .scanner = reader->scanner};
    game->read(&trial, game->limits, puzzle);
    return trial.errors == 0;
}

static void keep_errors_only(void *context, const slidestack_note *note)
{
    const slidestack_options *options = context;
    if (note->is_error && options->on_note)
        options->on_note(options->context, note);
}

static void read_board(Reader *reader, Puzzle *puzzle)
{
    const Game *game = puzzle->problem->game;
    const slidestack_options *options = reader->options;
    slidestack_options copy = *options, filtered = *options;
    if (!reads_as(game, reader, puzzle)) {
        for (const Game *other = games; other < games + GAME_COUNT; other++)
            if (other != game && reads_as(other, reader, puzzle)) {
                reader_error(reader, reader_next(reader).place, "%s",
                             READER_TEXT(reader, other->belongs_elsewhere));
                return;
            }
        /* Warnings about a board that is refused would only hide the error. */
        filtered.on_note = keep_errors_only;
        filtered.context = &copy;
        reader->options = &filtered;
    }
    game->read(reader, reader->strict ? puzzle->problem->bounds : game->limits, puzzle);
    reader->options = options;
}

slidestack_status puzzle_read(Puzzle *puzzle, const void *text, size_t size, Reading reading,
                              const slidestack_options *options)
{
    Reader reader = {.options = options, .strict = reading == READ_STRICTLY};
    if (size > MAX_INPUT_BYTES) {
        reader_error(&reader, (Place){1, 1}, "%s",
                     READER_TEXT(&reader, "the input is larger than the limit of 1 MiB"));
        return SLIDESTACK_BAD_INPUT;
    }
    Buffer storage = {0};
    reader.top = reader.scanner = scanner_open(text, size, &storage);
    const bool out_of_memory = storage.failed;
    if (!out_of_memory && reader_find_start(&reader))
        read_board(&reader, puzzle);
    if (reader.strict && size > 0)
        reader_check_plain_form(&reader, text, size);
    buffer_free(&storage);
    return out_of_memory   ? SLIDESTACK_NO_MEMORY
           : reader.errors ? SLIDESTACK_BAD_INPUT
                           : SLIDESTACK_OK;
}
