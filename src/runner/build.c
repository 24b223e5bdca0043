#include "runner/build.h"

#include "base/assets.h"
#include "base/hash.h"
#include "runner/build_failure.h"
#include "runner/environment.h"
#include "runner/folder.h"
#include "runner/java_version.h"
#include "runner/named_files.h"
#include "runner/words.h"

#include <assert.h>
#include <string.h>

static const Limits BUILD_LIMITS = {.seconds = BUILD_SECONDS, .memory = BUILD_MIB * MIB};
static const double TRIAL_SECONDS = 5;

/* What Visual Studio's own precompiled header gives. */
static const char STAND_IN[] = "#include <stdio.h>\n";

static const RunVariant *variant_of(const Solution *solution, RunMode mode)
{
    static const RunVariant plain;
    return mode == RUN_PLAIN ? &plain : solution->toolchain->variants[mode];
}

RawRun build_not_run(const Build *build)
{
    return (RawRun){.ending = NOT_RUN,
                    .exit_code = build->compiler.exit_code,
                    .errors = build->compiler.errors};
}

/* A script may look for its files beside itself, in the folder that all its runs share. */
static void link_to_run(const char *folder, const char *name)
{
    Path path;
    if (make_room_for(folder, name, &path) == OS_OK)
        os_link_to_job_folder(path.text);
}

OsError build_write_support(const char *folder, const SupportFile *files)
{
    OsError error = OS_OK;
    for (const SupportFile *file = files; file && file->asset && !error; file++) {
        const char *text = asset_text(file->asset);
        error = create_in(folder, file->name, text, strlen(text));
    }
    return error;
}

static OsError write_folder(const Solution *solution, const Build *build, const Buffer *text)
{
    const Source *source = &solution->source;
    const char *folder = build->folder.text;
    OsError error = text->failed ? OS_NO_MEMORY : os_make_folder(folder);
    if (!error)
        error = create_in(folder, source->file_name, text->bytes, text->size);
    if (!error)
        error = build_write_support(folder, solution->toolchain->files);
    if (!error)
        error = build_write_support(folder, variant_of(solution, build->mode)->files);
    for (size_t i = 0; i < source->stand_in_count && !error; i++)
        error = create_in(folder, source->stand_ins[i], STAND_IN, strlen(STAND_IN));
    link_to_run(folder, INPUT_NAME);
    for (size_t i = 0; i < source->file_count; i++)
        link_to_run(folder, source->files[i].own_name);
    return error;
}

static OsError lay_out(Solution *solution, Build *build, const char *folder)
{
    const RunVariant *variant = variant_of(solution, build->mode);
    const Buffer *original = build->is_of_copy ? &solution->copy.text : &solution->source.text;
    const uint32_t number = build->is_of_copy ? solution->copy.number : 0;
    if (!path_format(&build->folder, "%s/build-%d-%u", folder, (int)build->mode, (unsigned)number))
        return OS_NAME_TOO_LONG;
    os_remove_tree(build->folder.text); /* of an earlier attempt */
    if (!variant->probes)
        return write_folder(solution, build, original);
    Buffer text = {0};
    if (solution->source.text.size > MAX_PROBED_BYTES ||
        !probes_insert(variant->probes, buffer_text(original), &text))
        build->state = UNUSABLE;
    const OsError error = write_folder(solution, build, &text);
    buffer_free(&text);
    return error;
}

static OsError find_program(Build *build, bool is_optional)
{
    const OsError error = words_find_program(&build->words);
    if (error && is_optional)
        build->state = UNUSABLE;
    return is_optional ? OS_OK : error;
}

static OsError make_ready(Solution *solution, Build *build)
{
    const RunVariant *variant = variant_of(solution, build->mode);
    build->state = READY;
    buffer_truncate(&build->words, 0);
    if (solution->command)
        words_add_command(&build->words, solution->command);
    words_add_pattern(&build->words,
                      variant->runtime ? variant->runtime : solution->toolchain->runtime, solution,
                      build);
    if (build->is_of_copy && solution->copy.has_switches)
        words_add_pattern(&build->words, solution->toolchain->switched_options, solution, build);
    words_add_pattern(&build->words, variant->options, solution, build);
    words_add_pattern(&build->words,
                      variant->operands ? variant->operands : solution->toolchain->operands,
                      solution, build);
    buffer_truncate(&build->environment, 0);
    environment_inherit(&build->environment, solution, FOR_RUNNING);
    words_add_pattern(&build->environment, variant->environment, solution, build);
    /* A confined linker may have been refused this. */
    if (solution->confinement && path_starts_with(buffer_text(&build->words), build->folder.text))
        os_make_executable(build->words.bytes);
    return find_program(build, variant->runtime != NULL);
}

/* A runtime that cannot start on this machine would fail every case, as if the program had. */
bool solution_awaits_trial(const Solution *solution)
{
    return solution->toolchain->trial && !solution->runtime_starts;
}

static void prepare_trial(const Solution *solution, Build *build, OsJob *job)
{
    words_add_pattern(&build->words, solution->toolchain->runtime, solution, build);
    words_add_pattern(&build->words, solution->toolchain->trial, solution, build);
    environment_inherit(&build->environment, solution, FOR_RUNNING);
    job->limits = (Limits){TRIAL_SECONDS, solution->limits.memory};
    job->is_compiler = false;
}

static void add_compiler_words(const Solution *solution, Build *build)
{
    const RunMode mode = build->mode;
    const Toolchain *toolchain = solution->toolchain;
    const Standard *standard = recipe_standard(&solution->recipe, toolchain);
    const Buffer *options = &solution->source.options;
    words_add_pattern(&build->words, toolchain->compile, solution, build);
    if (solution->has_archive)
        words_add_pattern(&build->words, toolchain->with_archive, solution, build);
    words_add_pattern(&build->words, standard ? standard->options : NULL, solution, build);
    buffer_append(&build->words, buffer_text(options), options->size);
    build->words.failed |= options->failed;
    words_add_pattern(&build->words,
                      mode == RUN_PLAIN ? toolchain->plain_build
                                        : variant_of(solution, mode)->more_build,
                      solution, build);
    if (build->is_of_copy && solution->copy.has_switches)
        words_add_pattern(&build->words, toolchain->switched_build, solution, build);
    if (mode == RUN_SANITIZED && solution->lacks_address_checks)
        words_add_pattern(&build->words, WORDS("-fno-sanitize=address"), solution, build);
}

void build_prepare_job(const Solution *solution, Build *build, OsJob *job)
{
    build->state = BUILDING;
    buffer_truncate(&build->words, 0);
    buffer_truncate(&build->environment, 0);
    *job = (OsJob){.words = &build->words,
                   .environment = &build->environment,
                   .folder = build->folder.text,
                   .limits = BUILD_LIMITS,
                   .is_compiler = true,
                   .is_confined = solution->confinement != OS_CONFINES_NOTHING};
}

static void prepare_compiler(const Solution *solution, Build *build, OsJob *job)
{
    const Toolchain *toolchain = solution->toolchain;
    add_compiler_words(solution, build);
    environment_inherit(&build->environment, solution, FOR_BUILDING);
    words_add_pattern(&build->environment, toolchain->build_environment, solution, build);
    job->limits.seconds *= 1 + toolchain->build_patience;
}

OsError solution_begin_build(Solution *solution, Build *build, const char *folder, OsJob *job)
{
    const RunMode mode = build->mode;
    const RunVariant *variant = variant_of(solution, mode);
    assert(build->state == UNBUILT);
    if (solution->command && mode == RUN_PLAIN)
        return make_ready(solution, build);
    if (!variant || (variant->needs_harness && solution->harness.state != READY) ||
        (variant->ruled_out_by && source_mentions(&solution->source, variant->ruled_out_by))) {
        build->state = UNUSABLE;
        return OS_OK;
    }
    if (variant->runs_plain_build && !build->is_of_copy) {
        build->folder = solution->builds[RUN_PLAIN].folder;
        return make_ready(solution, build);
    }
    const OsError error = lay_out(solution, build, folder);
    if (error || build->state == UNUSABLE)
        return error;
    if (mode != RUN_PLAIN && !variant->more_build && !variant->runs_plain_build)
        return make_ready(solution, build);

    build_prepare_job(solution, build, job);
    if (solution_awaits_trial(solution))
        prepare_trial(solution, build, job);
    else
        prepare_compiler(solution, build, job);
    return find_program(build, false);
}

/* Returns whether the plain build is worth another attempt. */
static bool learn_from_failure(Solution *solution, const RawRun *run, const char *messages)
{
    const Toolchain *toolchain = solution->toolchain;
    Source *source = &solution->source;
    const char *rest = messages;
    Diagnostic first;
    if (build_hit_a_limit(solution, run, messages)) {
        buffer_truncate(&solution->errors, 0);
        solution->compiler = (RawRun){.ending = run->ending};
        return false;
    }
    const bool is_trial = solution_awaits_trial(solution);
    const bool blames_source = !is_trial && build_blames_source(solution, run, messages);
    const bool is_too_new = !is_trial && diagnostic_next(&rest, source->file_name, &first) &&
                            lacks_the_standard(&first);
    if (blames_source)
        build_note_errors(solution, run, messages);
    if ((blames_source || is_too_new) &&
        recipe_revise(&solution->recipe, toolchain, source, messages))
        return true;
    if (!blames_source)
        build_note_trouble(solution, solution->builds[RUN_PLAIN].words.bytes, run, messages);
    return false;
}

static uint64_t hash_of_errors(const RawRun *run)
{
    Buffer errors = {0};
    excerpt_write(&run->errors, &errors);
    const uint64_t hash = hash_more(0, buffer_text(&errors), errors.size);
    buffer_free(&errors);
    return hash;
}

static OsError end_plain_build(Solution *solution, const RawRun *run)
{
    Build *build = &solution->builds[RUN_PLAIN];
    /* A memory limit too small for the runtime is the user's choice, and gets its verdict. */
    if (solution_awaits_trial(solution) &&
        (run_ended_well(run) || run->ending == STOPPED_FOR_MEMORY)) {
        solution->runtime_starts = true;
        solution->runtime_hash = hash_of_errors(run);
        solution->java_version = java_version_in(run);
        build->state = UNBUILT;
        return OS_OK;
    }
    if (run_ended_well(run) && java_is_too_old(solution)) {
        build->state = UNUSABLE;
        return OS_OK;
    }
    if (run_ended_well(run)) {
        solution->compiler = *run;
        recipe_conclude(&solution->recipe, solution->toolchain, &solution->source);
        return make_ready(solution, build);
    }
    Buffer messages = {0};
    build_write_messages(run, &messages);
    build->state = learn_from_failure(solution, run, buffer_text(&messages)) ? UNBUILT : UNUSABLE;
    /* They tell how the copy ran, and it never did. */
    if (build->state == UNUSABLE && solution->trouble.size == 0)
        buffer_truncate(&solution->source.warnings, 0);
    const bool failed = messages.failed || solution->errors.failed || solution->trouble.failed;
    buffer_free(&messages);
    return failed ? OS_NO_MEMORY : OS_OK;
}

OsError solution_end_build(Solution *solution, Build *build, const RawRun *run)
{
    assert(build->state == BUILDING);
    build->compiler = *run;
    if (build == &solution->builds[RUN_PLAIN])
        return end_plain_build(solution, run);
    build->state = UNUSABLE;
    return run_ended_well(run) ? make_ready(solution, build) : OS_OK;
}
