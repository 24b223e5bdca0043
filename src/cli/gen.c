#include "cli/cli.h"

#include "judge/cases.h"

enum { MAX_FAMILIES = 32 };

static ExitCode refuse_family(Cli *cli)
{
    const char *names[MAX_FAMILIES + 1] = {0};
    const Family *families = case_kit(cli->problem)->families;
    for (size_t i = 0; i < MAX_FAMILIES && families[i].name; i++)
        names[i] = families[i].name;
    return refuse_word(cli, CLI_TEXT(cli, "this problem has no family '%s'"), cli->family, names);
}

ExitCode run_gen(Cli *cli)
{
    const Family *family = cli->family ? family_find(cli->problem, cli->family) : NULL;
    if (cli->family && !family)
        return refuse_family(cli);
    Puzzle puzzle;
    case_generate(&puzzle, cli->problem, cli->seed, family, cli->size);
    if (!cli->json) {
        puzzle_write(&puzzle, &cli->out.text);
        return EXIT_DONE;
    }
    Buffer input = {0};
    puzzle_write(&puzzle, &input);
    print_json_line(cli, json_pack("{ss ss}", "problem", cli->problem->number, "input",
                                   input.failed ? NULL : buffer_text(&input)));
    buffer_free(&input);
    return EXIT_DONE;
}
