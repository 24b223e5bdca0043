/* Turns a source file as a learner keeps it into a copy that builds and runs here. */
#pragma once

#include "base/buffer.h"
#include "base/translate.h"
#include "runner/supervise.h"
#include "runner/toolchain.h"

enum { MAX_NAME_BYTES = 256 };

typedef struct {
    Buffer text; /* UTF-8, with the same line numbers */
    char file_name[MAX_NAME_BYTES];
    char main_class[2 * MAX_NAME_BYTES];
    char input_names[MAX_INPUT_NAMES][MAX_NAME_BYTES];
    size_t input_name_count;
} Source;

/* Adds a line to `warnings` for each way in which the file needed adapting. */
void source_adapt(Source *source, const Buffer *bytes, const Toolchain *toolchain,
                  Language language, Buffer *warnings);
