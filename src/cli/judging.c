#include "cli/judging.h"

#include "cli/save.h"
#include "cli/shell.h"
#include "languages/advice.h"
#include "runner/build_failure.h"
#include "runner/crash_reader.h"
#include "runner/pool.h"
#include "survey/survey.h"

#include <stdlib.h>

static void write_names(Judging *judging)
{
    const Cli *cli = judging->cli;
    const Solution *solution = &judging->solution;
    Buffer *repeat = &judging->repeat;
    buffer_printf(repeat, "slidestack judge %s", solution->problem->number);
    if (cli->seed != DEFAULT_SEED)
        buffer_printf(repeat, " --seed %llu", (unsigned long long)cli->seed);
    if (cli->reveals != SEEK_LINE)
        buffer_printf(repeat, " --reveal %s", goal_name(cli->reveals));
    if (cli->seconds >= 0)
        buffer_printf(repeat, " --time %g", cli->seconds);
    if (cli->time_limit > 0)
        buffer_printf(repeat, " --time-limit %g", cli->time_limit);
    if (cli->memory_limit > 0)
        buffer_printf(repeat, " --memory-limit %zu", cli->memory_limit / MIB);
    for (size_t i = 0; i < cli->input_count; i++) {
        buffer_puts(repeat, " --input");
        append_shell_word(repeat, cli->inputs[i]);
    }
    buffer_puts(repeat, cli->pypy ? " --pypy" : "");
    buffer_puts(repeat, cli->samsung ? " --samsung" : "");
    buffer_puts(repeat, cli->unconfined ? " --unconfined" : "");
    buffer_puts(repeat, solution->command || solution->path[0] == '-' ? " --" : "");
    if (!solution->command) {
        append_shell_word(repeat, solution->path);
        buffer_puts(&judging->name, solution->path);
    }
    for (char *const *word = solution->command; word && *word; word++) {
        append_shell_word(repeat, *word);
        append_shell_word(&judging->name, *word);
    }
}

static ExitCode fail_for_tool(const Cli *cli, const Toolchain *toolchain, const char *missing)
{
    Buffer message = {0};
    advise_on_missing_tool(toolchain, missing, THIS_SYSTEM, cli->language, &message);
    const ExitCode code = fail(EXIT_TROUBLE, "%s", buffer_text(&message));
    buffer_free(&message);
    return code;
}

static ExitCode adapt_source(Cli *cli, Solution *solution, const Buffer *bytes)
{
    if (!solution->toolchain)
        return fail(
            EXIT_USAGE,
            CLI_TEXT(cli, "%s does not end in .c, .cpp, .java, .js, .kt, .py or .rs; to judge any "
                          "other program, put its command after --"),
            solution->path);
    if (bytes->size > MAX_SOURCE_BYTES)
        return fail(EXIT_USAGE, CLI_TEXT(cli, "%s is larger than the limit of 1 MiB"),
                    solution->path);
    const char *missing = toolchain_locate(solution->toolchain, &solution->tool);
    if (missing)
        return fail_for_tool(cli, solution->toolchain, missing);
    solution_adapt(solution, bytes, cli->language);
    return EXIT_DONE;
}

static void take_problem(Judging *judging, const Problem *problem)
{
    const Cli *cli = judging->cli;
    Solution *solution = &judging->solution;
    solution->problem = problem;
    solution->reads_batches = cli->samsung;
    solution->limits = limits_for(problem, solution->toolchain->allowance);
    if (cli->time_limit > 0)
        solution->limits.seconds = cli->time_limit;
    if (cli->memory_limit > 0)
        solution->limits.memory = cli->memory_limit;
    write_names(judging);
}

ExitCode judging_load_source(Judging *judging, const Problem *problem, const char *path)
{
    Cli *cli = judging->cli;
    Solution *solution = &judging->solution;
    solution->path = path;
    solution->problem = problem;
    solution->may_write_anywhere = cli->unconfined;
    solution->may_use_servers = !getenv("SLIDESTACK_FRESH");
    solution->toolchain = toolchain_for(path, cli->pypy);
    Buffer bytes = {0};
    const OsError error = os_read_file(path, MAX_SOURCE_BYTES, &bytes);
    const ExitCode code =
        error ? fail_to_read(cli, path, error) : adapt_source(cli, solution, &bytes);
    buffer_free(&bytes);
    if (code == EXIT_DONE && problem)
        take_problem(judging, problem);
    return code;
}

ExitCode judging_load_command(Judging *judging, const Problem *problem, char *const *command)
{
    const Cli *cli = judging->cli;
    Solution *solution = &judging->solution;
    solution->command = command;
    solution->toolchain = &any_command;
    solution->source.language = cli->language;
    take_problem(judging, problem);
    const OsError error = os_find_program(command[0], &solution->tool);
    return error ? fail(EXIT_USAGE, CLI_TEXT(cli, "cannot run %s: %s"), command[0],
                        os_error_words(error, cli->language))
                 : EXIT_DONE;
}

static void show_progress(const Judging *judging, Progress progress)
{
    progress_show("%s %zu  %s", CLI_TEXT(judging->cli, activity_words(progress.activity)),
                  progress.runs, buffer_text(&judging->name));
}

static size_t jobs_of(const Cli *cli)
{
    return cli->jobs ? cli->jobs : os_cores();
}

static JudgeSettings settings_for(const Judging *judging)
{
    const Cli *cli = judging->cli;
    const Solution *solution = &judging->solution;
    return (JudgeSettings){
        .problem = solution->problem,
        .language = cli->language,
        .file_name = solution->path ? path_last_part(solution->path) : "",
        .program = solution_program(solution),
        .seeks = cli->reveals,
        .keeps_wrong_step = cli->save != NULL,
        .limits = solution->limits,
        .out_of_memory_signs = solution->toolchain->out_of_memory_signs,
        .crash_reader = crash_reader_for(solution),
        .seed = cli->seed,
        .inputs = judging->inputs,
        .input_count = judging->input_count,
        .only_inputs = cli->input_count > 0,
        .counts_cases = solution->reads_batches,
        .may_run_warm = solution->toolchain->variants[RUN_WARM] && solution->may_use_servers,
        .may_run_under_pypy = solution->toolchain->variants[RUN_UNDER_PYPY],
        .pace = solution->toolchain->pace,
        .hashing = solution_hashing(solution),
        .search_seconds = cli->seconds >= 0 ? cli->seconds : SEARCH_BY_WORK,
        .jobs = jobs_of(cli),
    };
}

static Report report_on(const Judging *judging, const Judgement *judgement)
{
    const Solution *solution = &judging->solution;
    return (Report){
        .problem = solution->problem,
        .solution = buffer_text(&judging->name),
        .source = solution->path ? buffer_text(&solution->source.file_text) : NULL,
        .repeat = buffer_text(&judging->repeat),
        .warnings = buffer_text(&solution->source.warnings),
        .hints = "",
        .unread_language = solution->path && !solution->toolchain->variants[RUN_RECORDED]
                               ? solution->toolchain->name
                               : NULL,
        .error_line =
            judgement->verdict != CE || solution->error_line == SIZE_MAX ? 0 : solution->error_line,
        .reveals = judging->cli->reveals,
        .limits = solution->limits,
        .is_confined = solution->is_confined,
        .judgement = judgement};
}

static bool draws_report(const Judging *judging)
{
    return !prints_for_programs(judging->cli) && !judging->is_brief;
}

static void show_verdict(Judging *judging, const Judgement *judgement)
{
    if (!draws_report(judging) || judging->has_shown_verdict)
        return;
    const Report report = report_on(judging, judgement);
    report_draw_verdict(&judging->cli->out, &report);
    console_flush(judging->cli);
    judging->has_shown_verdict = true;
}

static void show_explanation(Judging *judging, const Judgement *judgement)
{
    if (!draws_report(judging) || judging->has_shown_explanation)
        return;
    show_verdict(judging, judgement);
    const Report report = report_on(judging, judgement);
    report_draw_explanation(&judging->cli->out, &report);
    console_flush(judging->cli);
    judging->has_shown_explanation = true;
}

/* Leaves no judge if the source does not compile. */
static OsError build_and_judge(Judging *judging, Pool *pool)
{
    progress_show("%s  %s", CLI_TEXT(judging->cli, "compiling"), buffer_text(&judging->name));
    OsError error = pool_build(pool);
    if (error || judging->solution.builds[RUN_PLAIN].state != READY)
        return error;
    const JudgeSettings settings = settings_for(judging);
    Judge *judge = judging->judge = judge_create(&settings, os_now());
    Activity shown = FINISHED;
    for (Progress progress;
         judge && !error && (progress = judge_progress(judge)).activity != FINISHED;) {
        if (judge_has_failure(judge))
            show_verdict(judging, judge_judgement(judge));
        if (progress.activity == FIXING)
            show_explanation(judging, judge_judgement(judge));
        if (progress.activity != shown)
            progress_clear();
        shown = progress.activity;
        show_progress(judging, progress);
        judging->is_abandoned = judging->on_progress && !judging->on_progress(judging, progress);
        if (judging->is_abandoned)
            break;
        error = pool_serve(pool, judge);
    }
    return error || (judge && judge_judgement(judge)) ? error : OS_NO_MEMORY;
}

static ExitCode judge_in_a_folder(Judging *judging)
{
    const Cli *cli = judging->cli;
    Path folder;
    Pool *pool = NULL;
    os_catch_interrupts();
    const OsError no_folder = os_make_temporary_folder(&folder);
    OsError error =
        no_folder ? no_folder : pool_start(&pool, &judging->solution, folder.text, jobs_of(cli));
    if (!error)
        error = build_and_judge(judging, pool);
    pool_stop(pool);
    if (!no_folder)
        os_remove_tree(folder.text);
    progress_clear();
    os_release_interrupts();
    if (no_folder)
        return fail_to_write(cli, CLI_TEXT(cli, "a temporary folder"), no_folder);
    if (error)
        return fail(EXIT_TROUBLE, CLI_TEXT(cli, "cannot run %s: %s"), buffer_text(&judging->name),
                    os_error_words(error, cli->language));
    if (judging->solution.trouble.size > 0)
        return fail(EXIT_TROUBLE, CLI_TEXT(cli, "cannot run %s: %s"), buffer_text(&judging->name),
                    buffer_text(&judging->solution.trouble));
    return EXIT_DONE;
}

/* A short input fits into the command itself. */
static void write_trace_command(const Report *report, Buffer *out)
{
    enum { LONGEST_PASTED_INPUT = 120 };
    Buffer input = {0};
    if (report->saved && !report->judgement->counts_cases) {
        buffer_printf(&input, "%s%s.in", report->saved[0] == '-' ? "./" : "", report->saved);
        buffer_printf(out, "slidestack trace %s", report->problem->number);
        append_shell_word(out, buffer_text(&input));
        buffer_free(&input);
        return;
    }
    puzzle_write(&report->judgement->failure.puzzle, &input);
    if (input.size <= LONGEST_PASTED_INPUT) {
        Buffer command = {0};
        buffer_printf(&command, "slidestack trace %s", report->problem->number);
        append_fed_command(out, buffer_text(&input), buffer_text(&command));
        buffer_free(&command);
    }
    buffer_free(&input);
}

static ExitCode report_judgement(Judging *judging, const Judgement *judgement, Row *row)
{
    Cli *cli = judging->cli;
    Buffer errors = {0}, hints = {0}, trace = {0};
    if (judgement->verdict == CE) {
        solution_write_compile_errors(&judging->solution, &errors);
        solution_write_compile_hints(&judging->solution, &hints);
    } else if (judgement->verdict != AC) {
        crash_write_errors(&judging->solution, &judgement->failure.run, &errors);
    }
    Report report = report_on(judging, judgement);
    report.errors = &errors;
    report.hints = buffer_text(&hints);
    report.fix = fix_make(&judging->solution.source, &judgement->mended);
    Path saved;
    const bool saves = cli->save && has_failing_input(judgement);
    const ExitCode code = saves ? save_failure(cli, &report, judging->owner, &saved) : EXIT_DONE;
    report.saved = saves && code == EXIT_DONE ? saved.text : NULL;
    if (judgement->verdict == WA && report_shows_input(&report))
        write_trace_command(&report, &trace);
    report.trace = trace.bytes;
    show_explanation(judging, judgement);
    if (cli->json)
        print_json_line(cli, report_json(&report, cli->language));
    else if (cli->format)
        report_write_for_editors(&report, cli->language, &cli->out.text);
    else if (!judging->is_brief)
        report_draw_ending(&cli->out, &report);
    if (row)
        row_fill(row, &report, cli->language);
    fix_free(&report.fix);
    buffer_free(&errors);
    buffer_free(&hints);
    buffer_free(&trace);
    return code;
}

ExitCode judging_run(Judging *judging, Row *row)
{
    const ExitCode code = judge_in_a_folder(judging);
    if (code != EXIT_DONE || judging->is_abandoned)
        return code;
    const Judgement not_compiled = {.verdict = CE, .repeats = true};
    return report_judgement(judging,
                            judging->judge ? judge_judgement(judging->judge) : &not_compiled, row);
}

void judging_free(Judging *judging)
{
    judge_destroy(judging->judge);
    solution_free(&judging->solution);
    buffer_free(&judging->name);
    buffer_free(&judging->repeat);
}
