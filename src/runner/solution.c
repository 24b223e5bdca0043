#include "runner/solution.h"

#include <stdio.h>

void solution_adapt(Solution *solution, const Buffer *bytes, Language language)
{
    const Toolchain *toolchain = solution->toolchain;
    Source *source = &solution->source;
    *source = (Source){.path = solution->path,
                       .grammar = toolchain->grammar,
                       .language = language,
                       .may_write_anywhere = solution->may_write_anywhere};
    snprintf(source->file_name, sizeof source->file_name, "%s", toolchain->file_name);
    source_decode(source, bytes);
    for (Adaptation *const *adaptation = toolchain->adaptations; *adaptation; adaptation++)
        (*adaptation)(source);
    solution->shares_memory = source_uses(
        source, WORDS("multiprocessing", "ProcessPoolExecutor", "sem_open", "shm_open"));
}

Hashing solution_hashing(const Solution *solution)
{
    const Toolchain *toolchain = solution->toolchain;
    if (!toolchain->hash_seed_variable)
        return HASHES_ARE_FIXED;
    return toolchain->may_show_hashes(&solution->source) ? HASHES_MAY_SHOW : HASHES_VARY;
}

Program solution_program(const Solution *solution)
{
    const Toolchain *toolchain = solution->toolchain;
    return (Program){toolchain->changes ? buffer_text(&solution->source.text) : NULL,
                     toolchain->grammar, toolchain->changes};
}

Build *solution_build(Solution *solution, RunMode mode, const ProgramCopy *copy)
{
    if (copy && copy->number != solution->copy.number) {
        buffer_free(&solution->copy.text);
        solution->copy = (ProgramCopy){copy->number, .has_switches = copy->has_switches};
        buffer_append(&solution->copy.text, copy->text.bytes, copy->text.size);
        for (Build *build = solution->copy_builds; build < solution->copy_builds + RUN_MODE_COUNT;
             build++)
            *build = (Build){.words = build->words, .environment = build->environment};
    }
    Build *build = copy ? &solution->copy_builds[mode] : &solution->builds[mode];
    build->mode = mode;
    build->is_of_copy = copy != NULL;
    return build;
}

void solution_free(Solution *solution)
{
    source_free(&solution->source);
    recipe_free(&solution->recipe);
    buffer_free(&solution->errors);
    buffer_free(&solution->trouble);
    for (size_t mode = 0; mode < RUN_MODE_COUNT; mode++) {
        buffer_free(&solution->builds[mode].words);
        buffer_free(&solution->builds[mode].environment);
        buffer_free(&solution->copy_builds[mode].words);
        buffer_free(&solution->copy_builds[mode].environment);
    }
    buffer_free(&solution->harness.words);
    buffer_free(&solution->harness.environment);
    buffer_free(&solution->copy.text);
}
