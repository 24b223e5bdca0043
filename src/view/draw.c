#include "view/draw.h"

#include <inttypes.h>
#include <stdio.h>

enum { LABEL_BYTES = 24 };

static int label_tile(char *label, Level level, bool brief)
{
    const int thousands = brief && level > 0 ? (level - 1) / 10 : 0;
    if (level == 0)
        return snprintf(label, LABEL_BYTES, ".");
    return snprintf(label, LABEL_BYTES, "%" PRId64 "%.*s", tile_value(level) >> 10 * thousands,
                    thousands > 0, &" KMGT"[thousands]);
}

static int widest_tile(const SlideBoard *board, bool brief)
{
    char label[LABEL_BYTES];
    int widest = 1;
    for (int at = 0; at < board->side * board->side; at++) {
        const int width = label_tile(label, board->cell[at], brief);
        widest = MAX(widest, width);
    }
    return widest;
}

static const char *tile_style(Level level, bool marked)
{
    static const char *const hues[] = {"36", "32", "33", "31", "35", "34"};
    return marked ? "1;7" : level == 0 ? STYLE_FAINT : hues[level % COUNT_OF(hues)];
}

void draw_slide(Screen *screen, const SlideBoard *board, const bool *marked)
{
    const int side = board->side;
    const bool brief = (size_t)side * (size_t)(widest_tile(board, false) + 1) > screen->width;
    const int tight = widest_tile(board, brief);
    const int width = tight + ((size_t)side * (size_t)(tight + 2) <= screen->width);
    for (int at = 0; at < side * side; at++) {
        char label[LABEL_BYTES];
        const bool is_marked = marked && marked[at], ends_row = (at + 1) % side == 0;
        buffer_repeat(&screen->text, ' ',
                      (size_t)(width - label_tile(label, board->cell[at], brief)));
        screen_paint(screen, tile_style(board->cell[at], is_marked), "%s", label);
        buffer_puts(&screen->text, is_marked ? "*" : ends_row ? "" : " ");
        buffer_puts(&screen->text, ends_row ? "\n" : "");
    }
}

static char arrow(Piece piece)
{
    return " ><^v"[piece.facing];
}

static void append_pile(Buffer *out, const StackGame *game, int piece)
{
    if (game->below[piece] != NO_PIECE) {
        append_pile(out, game, game->below[piece]);
        buffer_puts(out, " ");
    }
    buffer_printf(out, "%d%c", piece + 1, arrow(game->piece[piece]));
}

static int digits(int number)
{
    return snprintf(NULL, 0, "%d", number);
}

static void draw_cell(Screen *screen, const StackGame *game, int cell, int width)
{
    static const char *const styles[] = {"30;47", "97;41", "97;44"};
    const Color color = game->setup->color[cell];
    char label[LABEL_BYTES] = "";
    int bottom = game->top[cell];
    while (bottom != NO_PIECE && game->below[bottom] != NO_PIECE)
        bottom = game->below[bottom];
    if (bottom != NO_PIECE)
        snprintf(label, sizeof label, "%d%c%s", bottom + 1, arrow(game->piece[bottom]),
                 bottom == game->top[cell] ? "" : "+");
    screen_paint(screen, styles[color], "%c%-*s", ".r#"[color], width - 1, label);
}

void draw_stack(Screen *screen, const StackGame *game)
{
    const int side = game->setup->side, width = digits(game->setup->piece_count) + 4;
    buffer_repeat(&screen->text, ' ', (size_t)digits(side) + 1);
    for (int column = 1; column <= side; column++)
        screen_paint(screen, STYLE_FAINT, "%-*d", column < side ? width : 0, column);
    for (int cell = 0; cell < side * side; cell++) {
        if (cell % side == 0) {
            buffer_puts(&screen->text, "\n");
            screen_paint(screen, STYLE_FAINT, "%*d ", digits(side), cell / side + 1);
        }
        draw_cell(screen, game, cell, (cell + 1) % side || screen->color ? width : 1);
    }
    buffer_puts(&screen->text, "\n");
    for (int cell = 0; cell < side * side; cell++)
        if (stack_pile_height(game, cell) > 1) {
            buffer_printf(&screen->text, "(%d,%d) ", cell / side + 1, cell % side + 1);
            append_pile(&screen->text, game, game->top[cell]);
            buffer_puts(&screen->text, "\n");
        }
}

void draw_legend(Screen *screen, const Problem *problem)
{
    screen_wrap(screen, 0,
                is_slide(problem)
                    ? SCREEN_TEXT(screen, "* marks a tile that a merge made. On a wide board, 1K "
                                          "stands for 1024.")
                    : SCREEN_TEXT(screen, "Cells: . white, r red, # blue. 3> is piece 3, facing "
                                          "right, and + means that it has others on top. Places "
                                          "are (row,column). Piles read from bottom to top."));
}

static void draw_heading(Screen *screen, const Frame *frame, const char *format)
{
    buffer_puts(&screen->text, "\n");
    screen_paint(screen, STYLE_BOLD, frame->round ? format : SCREEN_TEXT(screen, "Start"),
                 (unsigned long long)frame->round);
}

static void draw_step(Screen *screen, const Frame *frame)
{
    const StackGame *game = &frame->stack.game;
    const Piece from = frame->stack.before, to = game->piece[frame->stack.piece];
    const int number_width = digits(game->setup->piece_count);
    buffer_printf(&screen->text, "%*d%c (%d,%d)", number_width, frame->stack.piece + 1, arrow(from),
                  from.row + 1, from.column + 1);
    if (from.row != to.row || from.column != to.column)
        buffer_printf(&screen->text, "->(%d,%d)", to.row + 1, to.column + 1);
    screen_pad_to(screen, (size_t)number_width + 4 * (size_t)digits(game->setup->side) + 11);
    screen_paint(screen, frame->stack.step.landing == RESTED ? STYLE_FAINT : NULL, "%s",
                 step_phrase(step_kind(frame->stack.step), screen->language));
    if (frame->stack.step.pile > 1 && frame->stack.step.landing != RESTED) {
        buffer_puts(&screen->text, " [");
        append_pile(&screen->text, game, game->top[stack_cell(game->setup, to)]);
        buffer_puts(&screen->text, "]");
    }
    buffer_puts(&screen->text, "\n");
    if (frame->stack.step.pile >= ENDING_HEIGHT) {
        screen_paint(screen, STYLE_NOTE, SCREEN_TEXT(screen, "A pile of %d ends the game."),
                     frame->stack.step.pile);
        buffer_puts(&screen->text, "\n");
    }
}

void draw_frame(Screen *screen, const Replay *replay, const Frame *frame, bool is_first)
{
    if (is_slide(replay->puzzle->problem)) {
        draw_heading(screen, frame, SCREEN_TEXT(screen, "Move %llu"));
        if (frame->round > 0)
            buffer_printf(&screen->text, ": %s%s", move_phrase(frame->slide.move, screen->language),
                          frame->slide.changed ? "" : SCREEN_TEXT(screen, " (nothing changes)"));
        buffer_puts(&screen->text, "\n");
        draw_slide(screen, &frame->slide.board, frame->slide.motion.merged);
        return;
    }
    if (is_first || frame->stack.piece == 0) {
        draw_heading(screen, frame,
                     is_first ? SCREEN_TEXT(screen, "After turn %llu")
                              : SCREEN_TEXT(screen, "Turn %llu"));
        buffer_puts(&screen->text, "\n");
    }
    if (!is_first)
        draw_step(screen, frame);
    if (frame_ends_turn(frame)) {
        buffer_puts(&screen->text, is_first ? "" : "\n");
        draw_stack(screen, &frame->stack.game);
    }
}

void draw_plain_frame(Buffer *out, const Replay *replay, const Frame *frame)
{
    if (is_slide(replay->puzzle->problem)) {
        const SlideBoard *board = &frame->slide.board;
        buffer_printf(out, "%" PRIu64 " %c\n", frame->round,
                      frame->round ? frame->slide.move : '-');
        slide_write_rows(board, out);
        return;
    }
    const StackGame *game = &frame->stack.game;
    buffer_printf(out, "%" PRIu64 " %d:", frame->round, frame->stack.piece + 1);
    for (const Piece *piece = game->piece; piece < game->piece + game->setup->piece_count; piece++)
        buffer_printf(out, " %d,%d,%d,%d", piece->row + 1, piece->column + 1, piece->facing,
                      piece->height);
    buffer_puts(out, "\n");
}
