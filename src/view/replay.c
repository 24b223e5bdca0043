#include "view/replay.h"

#include <inttypes.h>
#include <string.h>

static uint64_t turns_worth_showing(const Puzzle *puzzle, const slidestack_result *result,
                                    uint64_t limit)
{
    if (result->outcome == SLIDESTACK_ENDS)
        return (uint64_t)result->answer;
    if (result->outcome == SLIDESTACK_UNDECIDED)
        return limit;
    const uint64_t once_round = result->cycle_start + result->period;
    return limit == SLIDESTACK_UNLIMITED
               ? once_round
               : MIN(limit, MAX(once_round, (uint64_t)puzzle->problem->limit));
}

Replay replay_make(const Puzzle *puzzle, const slidestack_result *result, uint64_t limit,
                   const char *moves)
{
    Replay replay = {puzzle, result, moves ? moves : result->moves,
                     problem_limit(puzzle->problem, limit), .first = 1};
    replay.rounds = replay.last = is_slide(puzzle->problem)
                                      ? strlen(replay.moves)
                                      : turns_worth_showing(puzzle, result, replay.limit);
    return replay;
}

bool frame_ends_turn(const Frame *frame)
{
    return frame->stack.piece == NO_PIECE || frame->stack.step.pile >= ENDING_HEIGHT ||
           frame->stack.piece == frame->stack.game.setup->piece_count - 1;
}

static bool advance(const Replay *replay, Frame *frame, uint64_t last)
{
    if (is_slide(replay->puzzle->problem)) {
        if (frame->round >= last)
            return false;
        frame->slide.move = replay->moves[frame->round++];
        frame->slide.before = frame->slide.board;
        frame->slide.changed = slide_move(&frame->slide.board, move_from_letter(frame->slide.move),
                                          &frame->slide.motion);
        return true;
    }
    if (frame_ends_turn(frame)) {
        if (frame->round >= last)
            return false;
        frame->round++;
        frame->stack.piece = NO_PIECE;
    }
    frame->stack.before = frame->stack.game.piece[++frame->stack.piece];
    frame->stack.step = stack_step(&frame->stack.game, frame->stack.piece);
    return true;
}

void replay_start(const Replay *replay, Frame *frame)
{
    const Puzzle *puzzle = replay->puzzle;
    memset(frame, 0, sizeof *frame);
    if (is_slide(puzzle->problem)) {
        frame->slide.board = puzzle->slide;
    } else {
        frame->stack.piece = NO_PIECE;
        stack_start(&frame->stack.game, &puzzle->stack, puzzle->problem->movers);
    }
    while (advance(replay, frame, replay->first - 1))
        continue;
}

bool replay_next(const Replay *replay, Frame *frame)
{
    return advance(replay, frame, replay->last);
}

int64_t replay_answer(const Replay *replay)
{
    if (!is_slide(replay->puzzle->problem))
        return replay->result->answer;
    SlideBoard board = replay->puzzle->slide;
    for (const char *letter = replay->moves; *letter; letter++)
        slide_move(&board, move_from_letter(*letter), NULL);
    return tile_value(slide_largest(&board));
}

static void summarise_slide(const Replay *replay, Language language, Buffer *out)
{
    const long long reached = replay_answer(replay), best = replay->result->answer;
    if (replay->moves != replay->result->moves)
        buffer_printf(out, tr(language, "These moves reach %lld. The answer is %lld."), reached,
                      best);
    else if (replay->rounds == 0)
        buffer_printf(out, tr(language, "The answer is %lld: no move makes a larger tile."), best);
    else
        buffer_printf(out, tr(language, "The answer is %lld, and the shortest way to it is %s."),
                      best, replay->moves);
}

void replay_summary(const Replay *replay, Language language, Buffer *out)
{
    const slidestack_result *result = replay->result;
    if (is_slide(replay->puzzle->problem))
        summarise_slide(replay, language, out);
    else if (result->outcome == SLIDESTACK_ENDS)
        buffer_printf(out, tr(language, "The game ends on turn %lld."), (long long)result->answer);
    else if (result->outcome == SLIDESTACK_NEVER)
        buffer_printf(out,
                      tr(language, "The answer is -1: the game never ends. The position after turn "
                                   "%llu comes again, with a period of %llu."),
                      (unsigned long long)result->cycle_start, (unsigned long long)result->period);
    else
        buffer_printf(out, tr(language, "The answer is -1: the game has not ended by turn %llu."),
                      (unsigned long long)replay->limit);
}

int step_kind(StackStep step)
{
    return (int)step.bounce * (BLOCKED + 1) + (int)step.landing;
}

const char *step_phrase(int kind, Language language)
{
    static const char *const phrases[STEP_KINDS] = {
        N_("not at the bottom: rests"),
        N_("white: moves on"),
        N_("red: moves on and turns over"),
        "",
        "",
        N_("blue: reverses, then moves onto white"),
        N_("blue: reverses, then turns over on red"),
        N_("blue: reverses, is blocked, and stays"),
        "",
        N_("edge: reverses, then moves onto white"),
        N_("edge: reverses, then turns over on red"),
        N_("edge: reverses, is blocked, and stays"),
    };
    return tr(language, phrases[kind]);
}

const char *move_phrase(char letter, Language language)
{
    static const char *const phrases[MOVE_COUNT] = {N_("down"), N_("left"), N_("right"), N_("up")};
    return tr(language, phrases[move_from_letter(letter)]);
}

uint64_t replay_capacity(const Replay *replay)
{
    enum { MAX_PAGE_STEPS = 200000, MAX_PAGE_MOVES = 2000 };
    const Puzzle *puzzle = replay->puzzle;
    return is_slide(puzzle->problem) ? MAX_PAGE_MOVES
                                     : MAX_PAGE_STEPS / (uint64_t)puzzle->stack.piece_count;
}

/* Ends a list whose items were each written with a comma after them. */
static void close_list(Buffer *out, const char *closer)
{
    if (out->size > 0 && out->bytes[out->size - 1] == ',')
        buffer_truncate(out, out->size - 1);
    buffer_puts(out, closer);
}

/* A step is its letter, then from, to and the new value for each tile that moves or merges. */
static void write_slide_data(const Replay *replay, Frame *frame, Buffer *out)
{
    const int side = frame->slide.board.side;
    buffer_printf(out, "\"game\":\"slide\",\"side\":%d,\"start\":[", side);
    for (int at = 0; at < side * side; at++)
        buffer_printf(out, "%" PRId64 ",", tile_value(frame->slide.board.cell[at]));
    close_list(out, "],\"steps\":[");
    while (replay_next(replay, frame)) {
        buffer_printf(out, "{\"move\":\"%c\",\"tiles\":[", frame->slide.move);
        for (int from = 0; from < side * side; from++) {
            const int to = frame->slide.motion.destination[from];
            if (frame->slide.before.cell[from] && (to != from || frame->slide.motion.merged[to]))
                buffer_printf(out, "%d,%d,%" PRId64 ",", from, to,
                              tile_value(frame->slide.board.cell[to]));
        }
        close_list(out, "]},");
    }
}

static void write_piece(const StackGame *game, int index, Buffer *out)
{
    const Piece piece = game->piece[index];
    buffer_printf(out, "%d,%d,%d,%d,", index, stack_cell(game->setup, piece), piece.facing,
                  piece.height);
}

/* A step is its kind, then number, cell, direction and height for each piece that it carried. */
static void write_stack_data(const Replay *replay, Frame *frame, Buffer *out)
{
    const StackGame *game = &frame->stack.game;
    const StackSetup *setup = game->setup;
    buffer_printf(out, "\"game\":\"stack\",\"side\":%d,\"colors\":[", setup->side);
    for (int at = 0; at < setup->side * setup->side; at++)
        buffer_printf(out, "%d,", setup->color[at]);
    close_list(out, "],\"start\":[");
    for (int piece = 0; piece < setup->piece_count; piece++)
        write_piece(game, piece, out);
    close_list(out, "],\"steps\":[");
    while (replay_next(replay, frame)) {
        buffer_printf(out, "[%d,", step_kind(frame->stack.step));
        int piece = game->top[stack_cell(setup, game->piece[frame->stack.piece])];
        for (int left = frame->stack.step.landing == RESTED ? 0 : frame->stack.step.carried;
             left > 0; left--, piece = game->below[piece])
            write_piece(game, piece, out);
        close_list(out, "],");
    }
}

void replay_write_data(const Replay *replay, Buffer *out)
{
    Frame frame;
    replay_start(replay, &frame);
    buffer_printf(out, "{\"first\":%" PRIu64 ",", replay->first);
    (is_slide(replay->puzzle->problem) ? write_slide_data : write_stack_data)(replay, &frame, out);
    close_list(out, "]}");
}
