/* JSON values for results and frames. Each returns NULL if memory runs out. */
#pragma once

#include "view/replay.h"

#include <jansson.h>

/* Bytes that are not UTF-8 become U+FFFD. */
json_t *json_from_bytes(const char *bytes, size_t size);
json_t *json_from_text(const char *text);

/* Takes the item. On any failure the whole array becomes NULL, so one check at the end is enough.
 */
void json_push(json_t **array, json_t *item);

/* Writes the value on one line, and releases it. NULL makes the buffer fail. */
void json_write(Buffer *out, json_t *value);

json_t *result_json(const Problem *problem, const slidestack_result *result);

/* The trace's object without its frames, which can be too many to hold. */
json_t *replay_head_json(const Replay *replay);
json_t *frame_json(const Replay *replay, const Frame *frame);
