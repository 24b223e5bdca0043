#include "cli/save.h"

#include "base/unicode.h"
#include "cli/case_files.h"
#include "view/page.h"

#include <errno.h>
#include <string.h>

static void write_note(const Cli *cli, const Judgement *judgement, Buffer *note)
{
    const Output *output = &judgement->failure.run.output;
    Buffer got = {0};
    size_t size = (size_t)MIN(output->size, (uint64_t)KEPT_OUTPUT);
    while (size > 0 && (output->head[size - 1] == '\n' || output->head[size - 1] == '\r'))
        size--;
    append_printable(&got, output->head, size, KEEP_NEWLINES);
    buffer_printf(note, CLI_TEXT(cli, "Expected %lld, and the program printed: %s"),
                  (long long)judgement->failure.expected,
                  output->tokens ? buffer_text(&got) : CLI_TEXT(cli, "(nothing)"));
    if (judgement->mistake)
        buffer_printf(note, "\n%s: %s", judgement->mistake->name,
                      CLI_TEXT(cli, judgement->mistake->advice));
    buffer_free(&got);
}

static void write_replay(const Cli *cli, const char *solution, const Judgement *judgement,
                         Buffer *html)
{
    const Puzzle *puzzle = &judgement->failure.puzzle;
    slidestack_options options = SLIDESTACK_OPTIONS_INIT;
    options.shortest = true;
    slidestack_result *result;
    if (slidestack_solve(puzzle, &options, &result) != SLIDESTACK_OK) {
        html->failed = true;
        return;
    }
    const char *moves = judgement->parting.slide.moves;
    const bool has_own_moves =
        judgement->has_parting && is_slide(puzzle->problem) && strcmp(moves, result->moves) != 0;
    const Replay replay = replay_make(puzzle, result, options.limit, has_own_moves ? moves : NULL);
    Buffer note = {0};
    write_note(cli, judgement, &note);
    page_write(&(Page){&replay, solution, buffer_text(&note), judgement->has_parting,
                       judgement->parting.frame},
               cli->language, html);
    buffer_free(&note);
    slidestack_result_free(result);
}

static bool create_all(const char *stem, const Trial *failure, const Buffer *html)
{
    Path page;
    if (!path_format(&page, "%s.html", stem) ||
        !case_files_create(stem, "out", &failure->puzzle, failure->expected))
        return false;
    if (file_create(page.text, html->bytes, html->size))
        return true;
    case_files_remove(stem, "out");
    return false;
}

ExitCode save_failure(Cli *cli, const char *solution, const Judgement *judgement, Path *stem)
{
    Buffer html = {0};
    write_replay(cli, solution, judgement, &html);
    const bool is_command = cli->before_dashes == 0 && strchr(solution, ' ');
    const char *name = is_command ? "command" : path_last_part(solution);
    const char *dot = strrchr(name, '.');
    const int size = (int)(dot && dot > name ? (size_t)(dot - name) : strlen(name));
    bool saved = false;
    errno = html.failed ? ENOMEM : EEXIST;
    for (int copy = 1; !saved && errno == EEXIST; copy++)
        saved = (copy == 1 ? path_format(stem, "%s/%.*s", cli->save, size, name)
                           : path_format(stem, "%s/%.*s-%d", cli->save, size, name, copy)) &&
                create_all(stem->text, &judgement->failure, &html);
    const ExitCode code = saved ? EXIT_DONE : fail_to_write(cli, cli->save);
    buffer_free(&html);
    return code;
}
