#include "cli/case_files.h"

#include "runner/files.h"

#include <errno.h>
#include <inttypes.h>
#include <unistd.h>

bool case_files_create(const char *stem, const char *extension, const Puzzle *puzzle,
                       int64_t answer)
{
    Buffer input = {0}, output = {0};
    puzzle_write(puzzle, &input);
    buffer_printf(&output, "%" PRId64 "\n", answer);
    Path input_path, output_path;
    errno = ENOMEM;
    const bool begun = !input.failed && !output.failed && path_format(&input_path, "%s.in", stem) &&
                       path_format(&output_path, "%s.%s", stem, extension) &&
                       file_create(input_path.text, input.bytes, input.size);
    const bool done = begun && file_create(output_path.text, output.bytes, output.size);
    const int cause = errno;
    if (begun && !done)
        unlink(input_path.text);
    buffer_free(&input);
    buffer_free(&output);
    errno = cause;
    return done;
}

void case_files_remove(const char *stem, const char *extension)
{
    const int cause = errno;
    Path path;
    if (path_format(&path, "%s.in", stem))
        unlink(path.text);
    if (path_format(&path, "%s.%s", stem, extension))
        unlink(path.text);
    errno = cause;
}
