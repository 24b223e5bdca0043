#include "cli/cli.h"

#include "base/platform.h"
#include "base/unicode.h"
#include "cli/save.h"
#include "runner/interrupt.h"
#include "runner/pool.h"
#include "runner/solution.h"
#include "view/report.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SOURCE_BYTES = 1 << 20, TRIALS_PER_JOB = 8, MAX_TRIALS = 256 };

/* One solution, from its file to its report. */
typedef struct {
    Cli *cli;
    Solution solution;
    Pool pool;
    Judgement judgement;
    Buffer name, repeat;
    Path saved;
} Entry;

/* Spells a word so that a shell gives it back, and a terminal shows it harmlessly. */
static void append_shell_word(Buffer *out, const char *word)
{
    Buffer printable = {0};
    append_printable(&printable, word, strlen(word), ESCAPE_NEWLINES);
    const bool has_controls = printable.size != strlen(word);
    buffer_free(&printable);
    buffer_puts(out, out->size ? " " : "");
    if (*word && !has_controls && !strpbrk(word, " !\"#$&'()*;<>?[\\]^`{|}~")) {
        buffer_puts(out, word);
        return;
    }
    buffer_puts(out, has_controls ? "$'" : "'");
    for (const char *at = word; *at; at++)
        if (has_controls && (*at < ' ' || *at > '~' || *at == '\'' || *at == '\\'))
            buffer_printf(out, "\\x%02x", (unsigned char)*at);
        else
            buffer_append(out, *at == '\'' ? "'\\''" : at, *at == '\'' ? 4 : 1);
    buffer_puts(out, "'");
}

static void name_entry(Entry *entry)
{
    const Cli *cli = entry->cli;
    const Solution *solution = &entry->solution;
    Buffer *repeat = &entry->repeat;
    buffer_printf(repeat, "slidestack judge %s", cli->problem->number);
    if (cli->seed != DEFAULT_SEED)
        buffer_printf(repeat, " --seed %llu", (unsigned long long)cli->seed);
    if (cli->seconds >= 0)
        buffer_printf(repeat, " --time %g", cli->seconds);
    if (cli->time_limit > 0)
        buffer_printf(repeat, " --time-limit %g", cli->time_limit);
    if (cli->memory_limit > 0)
        buffer_printf(repeat, " --memory-limit %zu", cli->memory_limit / MIB);
    buffer_puts(repeat, cli->pypy ? " --pypy" : "");
    buffer_puts(repeat, solution->command || solution->path[0] == '-' ? " --" : "");
    if (!solution->command) {
        append_shell_word(repeat, solution->path);
        buffer_puts(&entry->name, solution->path);
    }
    for (char *const *word = solution->command; word && *word; word++) {
        append_shell_word(repeat, *word);
        append_shell_word(&entry->name, *word);
    }
}

static ExitCode load_source(Cli *cli, Solution *solution, const char *path)
{
    solution->path = path;
    solution->toolchain = toolchain_for(path, cli->pypy);
    if (!file_read(path, MAX_SOURCE_BYTES, &solution->bytes))
        return fail_to_read(cli, path);
    if (!solution->toolchain)
        return fail(EXIT_USAGE,
                    CLI_TEXT(cli, "%s does not end in .c, .cpp, .java, .py or .js; to judge any "
                                  "other program, put its command after --"),
                    path);
    if (solution->bytes.size > MAX_SOURCE_BYTES)
        return fail(EXIT_USAGE, CLI_TEXT(cli, "%s is larger than the limit of 1 MiB"), path);
    const char *missing = toolchain_missing(solution->toolchain);
    if (missing)
        return fail(EXIT_TROUBLE,
                    CLI_TEXT(cli, "%s needs %s, which is not installed; on Debian or Ubuntu, run: "
                                  "sudo apt install %s"),
                    solution->toolchain->name, missing, solution->toolchain->package);
    return EXIT_DONE;
}

/* After "--" comes a command, unless the dashes only shield a source whose name starts with one. */
static bool judges_a_command(const Cli *cli)
{
    const char *first = cli->operands[cli->before_dashes];
    Path program;
    return first && !(toolchain_for(first, false) && !program_find(first, &program));
}

static ExitCode load_entries(Cli *cli, Entry *entries, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        Solution *solution = &entries[i].solution;
        entries[i].cli = cli;
        solution->problem = cli->problem;
        if (i == cli->before_dashes && judges_a_command(cli)) {
            Path program;
            solution->command = cli->operands + i;
            solution->toolchain = &any_command;
            if (!program_find(solution->command[0], &program))
                return fail(EXIT_USAGE, CLI_TEXT(cli, "cannot run %s: %s"), solution->command[0],
                            cause_in_words(cli));
        } else {
            const ExitCode code = load_source(cli, solution, cli->operands[i]);
            if (code != EXIT_DONE)
                return code;
        }
        const Toolchain *tools = solution->toolchain;
        const double seconds = cli->problem->seconds * tools->time_factor + tools->extra_seconds;
        const int mib = cli->problem->memory_mib * tools->memory_factor + tools->extra_mib;
        solution->launch.seconds = cli->time_limit > 0 ? cli->time_limit : seconds;
        solution->launch.memory = cli->memory_limit ? cli->memory_limit : (size_t)mib * MIB;
        name_entry(&entries[i]);
    }
    return EXIT_DONE;
}

static size_t run_trials(void *context, Trial *trials, size_t count, unsigned stop_on)
{
    return pool_run(&((Entry *)context)->pool, trials, count, stop_on);
}

static void show_phase(void *context, Phase phase, size_t cases)
{
    static const char *const phases[] = {N_("fixed cases"), N_("random cases"),
                                         N_("shrinking the input"), N_("naming the mistake")};
    const Entry *entry = context;
    progress_show("%s %zu  %s", CLI_TEXT(entry->cli, phases[phase]), cases,
                  buffer_text(&entry->name));
}

/* Returns false with errno. */
static bool build_and_judge(Entry *entry, const char *folder)
{
    const Cli *cli = entry->cli;
    Solution *solution = &entry->solution;
    const double search_seconds = solution->toolchain->search_seconds, start = platform_now();
    Path build;
    progress_show("%s  %s", CLI_TEXT(cli, "compiling"), buffer_text(&entry->name));
    if (!path_format(&build, "%s/build", folder) || !folder_make(build.text) ||
        !solution_prepare(solution, build.text, cli->language))
        return false;
    if (solution->build.verdict == CE) {
        entry->judgement.verdict = CE;
        entry->judgement.failure.run = solution->build;
        return true;
    }
    const size_t jobs = cli->jobs ? cli->jobs : platform_cores();
    const Program program = {run_trials,
                             show_phase,
                             entry,
                             MIN(TRIALS_PER_JOB * jobs, (size_t)MAX_TRIALS),
                             solution->launch.seconds,
                             .patience = 2 * MAX(search_seconds, cli->seconds)};
    const double deadline =
        cli->seconds >= 0 ? platform_now() + cli->seconds : start + search_seconds;
    const bool judged =
        pool_start(&entry->pool, &solution->launch, folder, jobs) &&
        judge_program(cli->problem, &program, cli->seed, deadline, &entry->judgement);
    pool_stop(&entry->pool);
    errno = entry->pool.cause ? entry->pool.cause : ENOMEM;
    return judged;
}

static ExitCode judge_entry(Entry *entry)
{
    Path folder;
    interrupt_catch();
    const bool made = folder_make_temporary(&folder);
    const bool judged = made && build_and_judge(entry, folder.text);
    const int cause = errno;
    if (made)
        remove_tree(folder.text);
    progress_clear();
    interrupt_release();
    errno = cause;
    if (!made)
        return fail_to_write(entry->cli, CLI_TEXT(entry->cli, "a temporary folder"));
    if (!judged)
        return fail(EXIT_TROUBLE, CLI_TEXT(entry->cli, "cannot run %s: %s"),
                    buffer_text(&entry->name), cause_in_words(entry->cli));
    return EXIT_DONE;
}

static ExitCode report_entry(Entry *entry, Report *report)
{
    Cli *cli = entry->cli;
    const Verdict verdict = entry->judgement.verdict;
    const bool saves = cli->save && verdict != AC && verdict != CE;
    const char *name = buffer_text(&entry->name);
    const ExitCode code =
        saves ? save_failure(cli, name, &entry->judgement, &entry->saved) : EXIT_DONE;
    *report = (Report){cli->problem,
                       name,
                       buffer_text(&entry->repeat),
                       buffer_text(&entry->solution.warnings),
                       saves && code == EXIT_DONE ? entry->saved.text : NULL,
                       entry->solution.launch.seconds,
                       entry->solution.launch.memory,
                       &entry->judgement};
    if (cli->json)
        print_json_line(cli, report_json(report, cli->language));
    else
        report_draw(&cli->out, report);
    return code;
}

static ExitCode judge_all(Cli *cli, Entry *entries, Report *reports, size_t count)
{
    ExitCode code = load_entries(cli, entries, count);
    if (code == EXIT_DONE && cli->save && !folder_make(cli->save))
        code = fail_to_write(cli, cli->save);
    bool all_passed = true;
    for (size_t i = 0; i < count && code == EXIT_DONE && console_flush(cli); i++) {
        code = judge_entry(&entries[i]);
        if (code == EXIT_DONE)
            code = report_entry(&entries[i], &reports[i]);
        all_passed &= entries[i].judgement.verdict == AC;
        buffer_puts(&cli->out.text, count > 1 && !cli->json ? "\n" : "");
    }
    if (code == EXIT_DONE && count > 1 && !cli->json && !cli->write_error)
        report_draw_table(&cli->out, reports, count);
    return code == EXIT_DONE && !all_passed ? EXIT_FINDING : code;
}

ExitCode run_judge(Cli *cli)
{
    const size_t count = judges_a_command(cli) ? cli->before_dashes + 1 : cli->operand_count;
    Entry *entries = calloc(count, sizeof *entries);
    Report *reports = calloc(count, sizeof *reports);
    const ExitCode code =
        entries && reports ? judge_all(cli, entries, reports, count) : fail_for_memory(cli);
    for (size_t i = 0; entries && i < count; i++) {
        solution_free(&entries[i].solution);
        buffer_free(&entries[i].name);
        buffer_free(&entries[i].repeat);
    }
    free(entries);
    free(reports);
    return code;
}
