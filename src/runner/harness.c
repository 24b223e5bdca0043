#include "runner/harness.h"

#include "base/assets.h"
#include "base/hash.h"
#include "runner/build.h"
#include "runner/cache.h"
#include "runner/environment.h"
#include "runner/words.h"

/* Of the harness's text, and of the compiler: its file, and the version that its runtime gave. */
static uint64_t key_of(const Solution *solution)
{
    OsFileInfo info = {0};
    os_file_info(solution->tool.text, &info);
    const uint64_t numbers[] = {info.device, info.number, solution->runtime_hash};
    uint64_t key = hash_more(0, numbers, sizeof numbers);
    for (const SupportFile *file = solution->toolchain->harness->files; file->asset; file++)
        key = hash_more(key, asset_text(file->asset), strlen(asset_text(file->asset)));
    return key;
}

static void become_ready(Solution *solution)
{
    Path path;
    OsFileInfo info;
    solution->harness.state = READY;
    solution->has_archive = path_format(&path, "%s/%s", solution->harness.folder.text,
                                        solution->toolchain->harness->archive) &&
                            os_file_info(path.text, &info) == OS_OK;
}

static OsError make_empty_folder(const Path *folder)
{
    os_remove_tree(folder->text);
    return os_make_folder(folder->text);
}

OsError harness_begin_build(Solution *solution, const char *folder, OsJob *job)
{
    const Harness *harness = solution->toolchain->harness;
    Build *build = &solution->harness;
    if (!path_format(&build->folder, "%s/harness", folder))
        return OS_NAME_TOO_LONG;
    OsError error = make_empty_folder(&build->folder);
    solution->harness_key = key_of(solution);
    if (!error && cache_restore(solution->harness_key, build->folder.text)) {
        become_ready(solution);
        return OS_OK;
    }
    if (error || (error = make_empty_folder(&build->folder)) ||
        (error = build_write_support(build->folder.text, harness->files)))
        return error;
    build_prepare_job(solution, build, job);
    words_add_pattern(&build->words, harness->build, solution, build);
    if (!solution->cannot_make_archive)
        words_add_pattern(&build->words, harness->makes_archive, solution, build);
    environment_inherit(&build->environment, solution, FOR_BUILDING);
    if (words_find_program(&build->words) != OS_OK)
        build->state = UNUSABLE;
    return OS_OK;
}

/* A runtime that cannot make the archive fails the first attempt, so the second does without. */
void harness_end_build(Solution *solution, const RawRun *run)
{
    Build *build = &solution->harness;
    if (run_ended_well(run)) {
        cache_store(solution->harness_key, build->folder.text);
        become_ready(solution);
    } else {
        build->state = solution->cannot_make_archive ? UNUSABLE : UNBUILT;
        solution->cannot_make_archive = true;
    }
}
