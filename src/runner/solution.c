#include "runner/solution.h"

#include "runner/launcher.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BUILD_SECONDS = 40 };
#define BUILD_MEMORY (2048 * MIB)
#define UMBRELLA_HEADER "bits/stdc++.h"

const char *toolchain_missing(const Toolchain *toolchain)
{
    const char *const needed[] = {toolchain->build[0], toolchain->run[0]};
    Path path;
    for (size_t i = 0; i < COUNT_OF(needed); i++)
        if (needed[i] && needed[i][0] != '{' && !program_find(needed[i], &path))
            return needed[i];
    return NULL;
}

static void append_absolute(Buffer *out, const char *path, size_t size)
{
    Path here;
    if (path[0] != '/' && getcwd(here.text, sizeof here.text))
        buffer_printf(out, "%s/", here.text);
    buffer_append(out, path, size);
}

static void fill_in(Solution *solution, const char *blank, const char *folder)
{
    Buffer *out = &solution->words;
    const Output *printed = &solution->build.output;
    const size_t memory = solution->launch.memory;
    if (strcmp(blank, "{source}") == 0)
        buffer_puts(out, solution->source.file_name);
    else if (strcmp(blank, "{script}") == 0)
        buffer_printf(out, "%s/%s", folder, solution->source.file_name);
    else if (strcmp(blank, "{folder}") == 0)
        buffer_puts(out, folder);
    else if (strcmp(blank, "{program}") == 0)
        buffer_printf(out, "%s/main", folder);
    else if (strcmp(blank, "{origin}") == 0)
        append_absolute(out, solution->path,
                        (size_t)(path_last_part(solution->path) - solution->path));
    else if (strcmp(blank, "{class}") == 0)
        buffer_puts(out, solution->source.main_class);
    else if (strcmp(blank, "{heap}") == 0)
        buffer_printf(out, "%zum", MAX(memory / 2 / MIB, (size_t)8));
    else if (strcmp(blank, "{stack}") == 0)
        buffer_printf(out, "%zu", MIN(memory / 4, 64 * MIB) / KIB);
    else if (strcmp(blank, "{tier}") == 0) /* the optimising one only slows a short run */
        buffer_puts(out, is_deep(solution->problem) ? "4" : "1");
    else if (printed->size > 1 && printed->size <= KEPT_OUTPUT && printed->head[0] == '/')
        buffer_append(out, printed->head, (size_t)printed->size - 1);
    else
        buffer_puts(out, solution->toolchain->build[0]);
}

/* `words` holds `count` strings. The first is looked up in PATH. */
static bool index_words(Solution *solution, size_t count)
{
    Buffer *words = &solution->words;
    Path program;
    if (!program_find(buffer_text(words), &program))
        return false;
    const size_t program_at = words->size;
    buffer_puts(words, program.text);
    free(solution->argv);
    solution->argv = calloc(count + 1, sizeof(char *));
    errno = ENOMEM;
    if (words->failed || !solution->argv)
        return false;
    char *word = words->bytes;
    for (size_t i = 0; i < count; i++, word += strlen(word) + 1)
        solution->argv[i] = i == 0 ? words->bytes + program_at : word;
    return true;
}

static bool take_pattern(Solution *solution, const char *const *pattern, const char *folder)
{
    buffer_truncate(&solution->words, 0);
    size_t count = 0;
    for (; pattern[count]; count++) {
        const size_t literal = strcspn(pattern[count], "{");
        buffer_append(&solution->words, pattern[count], literal);
        if (pattern[count][literal])
            fill_in(solution, pattern[count] + literal, folder);
        buffer_append(&solution->words, "", 1);
    }
    return index_words(solution, count);
}

/* The command runs in a fresh folder, so words that name files here must say where they are. */
static bool take_command(Solution *solution)
{
    size_t count = 0;
    for (; solution->command[count]; count++) {
        const char *word = solution->command[count];
        const bool is_module = count > 0 && strcmp(solution->command[count - 1], "-m") == 0;
        if (count > 0 && !is_module && access(word, F_OK) == 0)
            append_absolute(&solution->words, word, strlen(word));
        else
            buffer_puts(&solution->words, word);
        buffer_append(&solution->words, "", 1);
    }
    return index_words(solution, count);
}

static bool run_build(Solution *solution, const char *folder)
{
    const Launch launch = {solution->argv, BUILD_SECONDS, BUILD_MEMORY, .is_compiler = true};
    Launcher launcher;
    if (!launcher_start(&launcher, &launch, folder))
        return false;
    const bool ran = launcher_send(&launcher, &(Buffer){0}) && launcher_wait(&launcher, 1) == 0 &&
                     launcher_receive(&launcher, &solution->build);
    const int cause = errno;
    launcher_stop(&launcher);
    if (solution->build.verdict != AC)
        solution->build.verdict = CE;
    errno = cause;
    return ran;
}

static bool write_umbrella_header(const char *folder, bool whole)
{
    static const char *const common[] = {
        "algorithm",     "array",         "bitset", "cassert", "cctype",  "climits",
        "cmath",         "cstdint",       "cstdio", "cstdlib", "cstring", "deque",
        "functional",    "iostream",      "list",   "map",     "numeric", "queue",
        "set",           "stack",         "string", "tuple",   "utility", "vector",
        "unordered_map", "unordered_set",
    };
    Buffer text = {0};
    for (size_t i = 0; i < COUNT_OF(common); i++)
        buffer_printf(&text, "#include <%s>\n", common[i]);
    if (whole)
        buffer_puts(&text, "#if __has_include_next(<" UMBRELLA_HEADER ">)\n"
                           "#include_next <" UMBRELLA_HEADER ">\n#endif\n");
    Path path;
    errno = ENOMEM;
    const bool written = !text.failed && make_room_for(folder, UMBRELLA_HEADER, &path) &&
                         file_replace(path.text, text.bytes, text.size);
    buffer_free(&text);
    return written;
}

/* The umbrella header takes most of a C++ build's time, and only GCC has it. So the headers that
 * solutions commonly need stand in for it, and the real one is added if those are not enough. */
static bool compile(Solution *solution, const char *folder)
{
    if (!strstr(buffer_text(&solution->source.text), UMBRELLA_HEADER))
        return run_build(solution, folder);
    return write_umbrella_header(folder, false) && run_build(solution, folder) &&
           (solution->build.verdict != CE ||
            (write_umbrella_header(folder, true) && run_build(solution, folder)));
}

/* A script may look for its input beside itself, in the folder that all its runs share. */
static void link_to_standard_input(const char *folder, const char *name)
{
    Path path;
    if (make_room_for(folder, name, &path))
        (void)!symlink("/dev/stdin", path.text);
}

static bool build_source(Solution *solution, const char *folder, Language language)
{
    Source *source = &solution->source;
    source_adapt(source, &solution->bytes, solution->toolchain, language, &solution->warnings);
    Path copy;
    errno = ENOMEM;
    if (source->text.failed || !path_format(&copy, "%s/%s", folder, source->file_name) ||
        !file_create(copy.text, source->text.bytes, source->text.size) ||
        !take_pattern(solution, solution->toolchain->build, folder) || !compile(solution, folder))
        return false;
    link_to_standard_input(folder, "input.txt");
    for (size_t i = 0; i < source->input_name_count; i++) {
        solution->launch.input_names[i] = source->input_names[i];
        link_to_standard_input(folder, source->input_names[i]);
    }
    return solution->build.verdict == CE ||
           take_pattern(solution, solution->toolchain->run, folder);
}

bool solution_prepare(Solution *solution, const char *folder, Language language)
{
    const bool ready =
        solution->command ? take_command(solution) : build_source(solution, folder, language);
    solution->launch.argv = solution->argv;
    return ready;
}

void solution_free(Solution *solution)
{
    buffer_free(&solution->bytes);
    buffer_free(&solution->warnings);
    buffer_free(&solution->source.text);
    buffer_free(&solution->words);
    free(solution->argv);
    solution->argv = NULL;
}
