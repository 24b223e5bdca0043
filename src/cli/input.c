/* Reading a board and solving it within the budgets, for the commands that do so. */
#include "cli/cli.h"

#include "runner/files.h"
#include "runner/interrupt.h"
#include "slide/kernel.h"

#include <float.h>
#include <string.h>
#include <unistd.h>

static const double QUIET_SECONDS = 0.3;

static bool reads_standard_input(const Cli *cli)
{
    return cli->operand_count == 0 || strcmp(cli->operands[0], "-") == 0;
}

const char *input_name(const Cli *cli)
{
    return reads_standard_input(cli) ? "<stdin>" : cli->operands[0];
}

ExitCode read_input(Cli *cli, Buffer *bytes)
{
    if (reads_standard_input(cli) && isatty(STDIN_FILENO))
        say("%s", CLI_TEXT(cli, "paste the board, then press Enter and Ctrl-D"));
    const bool read = reads_standard_input(cli)
                          ? read_up_to(STDIN_FILENO, MAX_INPUT_BYTES, bytes)
                          : file_read(cli->operands[0], MAX_INPUT_BYTES, bytes);
    return read ? EXIT_DONE : fail_to_read(cli, input_name(cli));
}

static void print_note(void *context, const slidestack_note *note)
{
    const Cli *cli = context;
    say("%s:%u:%u: %s: %s", input_name(cli), note->line, note->column,
        note->is_error ? CLI_TEXT(cli, "error") : CLI_TEXT(cli, "warning"), note->message);
}

static bool show_progress(void *context, const slidestack_progress *progress)
{
    const Cli *cli = context;
    if (progress->seconds > QUIET_SECONDS && is_slide(cli->problem))
        progress_show(CLI_TEXT(cli, "%.0f s, %llu nodes: best %lld, at most %lld (Ctrl-C stops)"),
                      progress->seconds, (unsigned long long)progress->work,
                      (long long)progress->best, (long long)progress->upper_bound);
    else if (progress->seconds > QUIET_SECONDS)
        progress_show(CLI_TEXT(cli, "%.0f s, %llu turns (Ctrl-C stops)"), progress->seconds,
                      (unsigned long long)progress->work);
    return !interrupted();
}

static ExitCode refuse_backend(Cli *cli)
{
    const char *names[8] = {"auto"};
    for (size_t i = 0; kernel_at(i); i++)
        names[i + 1] = kernel_at(i)->name;
    return refuse_word(cli, CLI_TEXT(cli, "this CPU has no back end '%s'"), cli->solving.backend,
                       names);
}

static ExitCode report_stop(const Cli *cli, const slidestack_result *result)
{
    if (!is_slide(cli->problem))
        say(CLI_TEXT(cli, "stopped without an exact answer: the game has not ended by turn %llu"),
            (unsigned long long)result->work);
    else if (result->answer == result->upper_bound)
        say(CLI_TEXT(cli, "stopped before the shortest moves were found; the answer is %lld"),
            (long long)result->answer);
    else
        say(CLI_TEXT(cli, "stopped without an exact answer: the best tile found is %lld, and none "
                          "above %lld is possible"),
            (long long)result->answer, (long long)result->upper_bound);
    return EXIT_OUT_OF_BUDGET;
}

ExitCode solve_input(Cli *cli, Puzzle **puzzle, slidestack_result **result)
{
    slidestack_options options = cli->solving;
    options.language = cli->language;
    options.seconds = cli->seconds < 0 ? 0 : MAX(cli->seconds, DBL_MIN);
    options.on_note = print_note;
    options.on_progress = show_progress;
    options.context = cli;
    if (!kernel_find(options.backend))
        return refuse_backend(cli);

    Buffer bytes = {0};
    const ExitCode code = read_input(cli, &bytes);
    slidestack_status status =
        code == EXIT_DONE
            ? slidestack_read(cli->problem->number, bytes.bytes, bytes.size, &options, puzzle)
            : SLIDESTACK_BAD_INPUT;
    buffer_free(&bytes);
    if (status == SLIDESTACK_BAD_INPUT)
        return code == EXIT_DONE ? EXIT_USAGE : code;
    if (status == SLIDESTACK_OK) {
        interrupt_catch();
        status = slidestack_solve(*puzzle, &options, result);
        interrupt_forget();
        progress_clear();
    }
    if (status == SLIDESTACK_OK || status == SLIDESTACK_STOPPED)
        return status == SLIDESTACK_OK ? EXIT_DONE : report_stop(cli, *result);
    return fail_for_memory(cli);
}
