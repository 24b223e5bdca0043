#include "cli/cli.h"

#include "cli/case_files.h"
#include "judge/cases.h"
#include "runner/files.h"
#include "runner/interrupt.h"
#include "view/json.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <unistd.h>

enum { SAMPLE_COUNT = 2 };

typedef struct {
    const Problem *problem;
    const char *folder;
    bool is_kattis;
    size_t written;
} Export;

static const char *answer_extension(const Export *export)
{
    return export->is_kattis ? "ans" : "out";
}

static bool stem_for(const Export *export, size_t number, const char *name, Path *stem)
{
    const char *within = !export->is_kattis       ? ""
                         : number <= SAMPLE_COUNT ? "data/sample/"
                                                  : "data/secret/";
    return path_format(stem, "%s/%s%03zu-%s", export->folder, within, number, name);
}

static bool write_kattis_frame(const Export *export)
{
    const Problem *problem = export->problem;
    Buffer yaml = {0};
    buffer_printf(&yaml, "name: \"%s\"\nsource: slidestack\nlimits:\n  memory: %d\n",
                  problem->title, problem->memory_mib);
    Path path;
    const bool written =
        !yaml.failed && path_format(&path, "%s/data/sample", export->folder) &&
        folder_make(path.text) && path_format(&path, "%s/data/secret", export->folder) &&
        folder_make(path.text) && path_format(&path, "%s/problem.yaml", export->folder) &&
        file_create(path.text, yaml.bytes, yaml.size);
    buffer_free(&yaml);
    return written;
}

static bool write_cases(Export *export)
{
    Suite suite = {.problem = export->problem};
    Puzzle puzzle;
    for (const char *name; (name = suite_next(&suite, &puzzle)); export->written++) {
        Path stem;
        int64_t answer;
        if (interrupted() || !case_answer(&puzzle, SLIDESTACK_CONTEST_LIMIT, &answer) ||
            !stem_for(export, suite.number, name, &stem) ||
            !case_files_create(stem.text, answer_extension(export), &puzzle, answer))
            return false;
    }
    return true;
}

static void take_back(const Export *export)
{
    static const char *const frame[] = {"problem.yaml", "data/sample", "data/secret", "data"};
    Suite suite = {.problem = export->problem};
    Path path;
    for (const char *name; suite.number < export->written && (name = suite_next(&suite, NULL));)
        if (stem_for(export, suite.number, name, &path))
            case_files_remove(path.text, answer_extension(export));
    for (size_t i = 0; export->is_kattis && i < COUNT_OF(frame); i++)
        if (path_format(&path, "%s/%s", export->folder, frame[i]) && unlink(path.text) != 0)
            rmdir(path.text);
}

static bool is_empty_folder(const char *path)
{
    DIR *folder = opendir(path);
    if (!folder)
        return false;
    const struct dirent *entry;
    do
        entry = readdir(folder);
    while (entry && (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0));
    closedir(folder);
    return entry == NULL;
}

ExitCode run_export(Cli *cli)
{
    if (!cli->format)
        return fail(EXIT_USAGE, "%s", CLI_TEXT(cli, "export needs --format oj or --format kattis"));
    Export export = {cli->problem, cli->operands[0], strcmp(cli->format, "kattis") == 0, 0};
    const bool existed = access(export.folder, F_OK) == 0;
    if (existed && !is_empty_folder(export.folder))
        return fail(EXIT_USAGE, CLI_TEXT(cli, "%s is not an empty folder"), export.folder);

    interrupt_catch();
    const bool done = folder_make(export.folder) &&
                      (!export.is_kattis || write_kattis_frame(&export)) && write_cases(&export);
    const int cause = errno;
    if (!done)
        take_back(&export);
    if (!done && !existed)
        rmdir(export.folder);
    interrupt_release();
    errno = cause;
    if (!done)
        return fail_to_write(cli, export.folder);
    if (cli->json)
        print_json_line(cli, json_pack("{ss ss so sI}", "problem", cli->problem->number, "format",
                                       cli->format, "folder", json_from_text(export.folder),
                                       "cases", (json_int_t) export.written));
    else
        buffer_printf(&cli->out.text, CLI_TEXT(cli, "Wrote %zu cases.\n"), export.written);
    return EXIT_DONE;
}
