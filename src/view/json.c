#include "view/json.h"

#include "base/unicode.h"

#include <string.h>

json_t *json_from_bytes(const char *bytes, size_t size)
{
    Buffer valid = {0};
    for (const char *end = bytes + size; bytes < end;) {
        const uint32_t character = utf8_next(&bytes, end);
        utf8_append(&valid, character < UNICODE_STRAY_BYTE ? character : 0xfffd);
    }
    json_t *string = valid.failed ? NULL : json_stringn(buffer_text(&valid), valid.size);
    buffer_free(&valid);
    return string;
}

json_t *json_from_text(const char *text)
{
    return json_from_bytes(text, strlen(text));
}

void json_push(json_t **array, json_t *item)
{
    if (json_array_append_new(*array, item) != 0) {
        json_decref(*array);
        *array = NULL;
    }
}

static int append_piece_of_text(const char *text, size_t size, void *out)
{
    buffer_append(out, text, size);
    return 0;
}

void json_write(Buffer *out, json_t *value)
{
    out->failed |=
        !value || json_dump_callback(value, append_piece_of_text, out, JSON_COMPACT) != 0;
    json_decref(value);
}

static json_t *integer_if(bool present, uint64_t value)
{
    return present ? json_integer((json_int_t)value) : NULL;
}

json_t *result_json(const Problem *problem, const slidestack_result *result)
{
    static const char *const outcomes[] = {"undecided", "ends", "never"};
    const json_int_t answer = result->answer;
    if (is_slide(problem))
        return json_pack("{ss sI sb ss sI ss so*}", "problem", problem->number, "answer", answer,
                         "exact", result->exact, "moves", result->moves, "nodes",
                         (json_int_t)result->work, "backend", result->backend, "upper_bound",
                         integer_if(!result->exact, (uint64_t)result->upper_bound));
    const bool never = result->outcome == SLIDESTACK_NEVER;
    return json_pack("{ss sI ss so* so* so* so* so*}", "problem", problem->number, "answer", answer,
                     "outcome", outcomes[result->outcome], "turn",
                     integer_if(result->outcome == SLIDESTACK_ENDS, (uint64_t)answer),
                     "cycle_start", integer_if(never, result->cycle_start), "period",
                     integer_if(never, result->period), "exact",
                     result->exact ? NULL : json_false(), "turns_played",
                     integer_if(!result->exact, result->work));
}

static json_t *grid_json(const uint8_t *cells, int side, bool as_tiles)
{
    json_t *rows = json_array();
    for (int row = 0; row < side; row++) {
        json_t *values = json_array();
        for (int column = 0; column < side; column++, cells++)
            json_push(&values, json_integer(as_tiles ? tile_value(*cells) : *cells));
        json_push(&rows, values);
    }
    return rows;
}

json_t *replay_head_json(const Replay *replay)
{
    const Puzzle *puzzle = replay->puzzle;
    const json_int_t answer = replay->result->answer;
    if (is_slide(puzzle->problem))
        return json_pack(
            "{ss sI so*}", "problem", puzzle->problem->number, "answer", answer, "reached",
            integer_if(replay->moves != replay->result->moves, (uint64_t)replay_answer(replay)));
    return json_pack("{ss sI so}", "problem", puzzle->problem->number, "answer", answer, "colors",
                     grid_json(puzzle->stack.color, puzzle->stack.side, false));
}

json_t *frame_json(const Replay *replay, const Frame *frame)
{
    if (is_slide(replay->puzzle->problem))
        return json_pack("{so so}", "move",
                         frame->round ? json_stringn(&frame->slide.move, 1) : json_null(), "board",
                         grid_json(frame->slide.board.cell, frame->slide.board.side, true));
    const StackGame *game = &frame->stack.game;
    json_t *pieces = json_array();
    for (const Piece *piece = game->piece; piece < game->piece + game->setup->piece_count; piece++)
        json_push(&pieces,
                  json_pack("{si si si si}", "row", piece->row + 1, "col", piece->column + 1, "dir",
                            piece->facing, "height", piece->height));
    return json_pack("{sI so so}", "turn", (json_int_t)frame->round, "piece",
                     frame->round ? json_integer(frame->stack.piece + 1) : json_null(), "pieces",
                     pieces);
}
