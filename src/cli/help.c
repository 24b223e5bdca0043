/* Help pages, and the nearest right word for a mistyped one. */
#include "cli/cli.h"

#include "judge/cases.h"

#include <ctype.h>
#include <string.h>

enum { COMPARED_BYTES = 32, TEXT_AT = 19 };

/* Edits to turn one word into the other, where swapping two neighbours is one edit. */
static size_t distance(const char *a, const char *b)
{
    const size_t rows = strnlen(a, COMPARED_BYTES), columns = strnlen(b, COMPARED_BYTES);
    size_t edits[COMPARED_BYTES + 1][COMPARED_BYTES + 1] = {{0}};
    for (size_t i = 0; i <= COMPARED_BYTES; i++)
        edits[i][0] = edits[0][i] = i;
    for (size_t i = 1; i <= rows; i++)
        for (size_t j = 1; j <= columns; j++) {
            const size_t replaced =
                edits[i - 1][j - 1] + (tolower((unsigned char)a[i - 1]) != b[j - 1]);
            edits[i][j] = MIN(MIN(edits[i - 1][j], edits[i][j - 1]) + 1, replaced);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                edits[i][j] = MIN(edits[i][j], edits[i - 2][j - 2] + 1);
        }
    return edits[rows][columns];
}

ExitCode refuse_word(Cli *cli, const char *format, const char *word, const char *const *choices)
{
    char typed[COMPARED_BYTES + 1] = "";
    memcpy(typed, word, MIN(strcspn(word, "="), (size_t)COMPARED_BYTES));
    Buffer refusal = {0}, all = {0};
    const char *nearest = NULL;
    size_t least = strlen(typed) / 2 + 1;
    for (const char *const *choice = choices; *choice; choice++) {
        const bool abbreviates = strlen(typed) > 2 && strncmp(*choice, typed, strlen(typed)) == 0;
        const size_t edits = abbreviates ? 1 : distance(typed, *choice);
        if (edits < least) {
            least = edits;
            nearest = *choice;
        }
        buffer_printf(&all, "%s%s", all.size ? ", " : "", *choice);
    }
    buffer_printf(&refusal, format, word);
    if (nearest)
        say(CLI_TEXT(cli, "%s; did you mean '%s'?"), buffer_text(&refusal), nearest);
    else
        say(CLI_TEXT(cli, "%s; choose from %s"), buffer_text(&refusal), buffer_text(&all));
    buffer_free(&refusal);
    buffer_free(&all);
    return EXIT_USAGE;
}

static void draw_section(Screen *screen, const char *title)
{
    buffer_puts(&screen->text, "\n");
    screen_paint(screen, STYLE_BOLD, "%s", title);
    buffer_puts(&screen->text, "\n");
}

static void draw_entry(Screen *screen, const char *name, const char *english)
{
    buffer_printf(&screen->text, "  %s ", name);
    screen_wrap(screen, TEXT_AT, SCREEN_TEXT(screen, english));
}

static void draw_families(Screen *screen, const char *title, const CaseKit *kit)
{
    draw_section(screen, title);
    for (const Family *family = kit->families; family->name; family++)
        draw_entry(screen, family->name, family->description);
}

static void draw_overview(Screen *screen)
{
    draw_section(screen, SCREEN_TEXT(screen, "Commands"));
    for (const Command *command = commands; command < commands + COMMAND_COUNT; command++)
        draw_entry(screen, command->name, command->summary);
    draw_section(screen, SCREEN_TEXT(screen, "Problems"));
    for (const Problem *problem = problems; problem < problems + PROBLEM_COUNT; problem++) {
        buffer_printf(&screen->text, "  %s %s ", problem->number, problem->name);
        screen_wrap(screen, TEXT_AT, SCREEN_TEXT(screen, problem->question));
    }
    draw_section(screen, SCREEN_TEXT(screen, "Exit codes"));
    screen_wrap(screen, 2,
                SCREEN_TEXT(screen,
                            "0 done; 1 a solution failed, or an input is not legal; 2 wrong "
                            "usage or unreadable input; 3 out of time before the answer "
                            "was proved; 4 slidestack could not do its job"));
}

void draw_help(Cli *cli)
{
    Screen *screen = &cli->out;
    const Command *command = cli->command;
    screen_wrap(screen, 0,
                command ? SCREEN_TEXT(screen, command->summary)
                        : SCREEN_TEXT(screen, "Solve, judge and trace 2048 and the piece-stacking "
                                              "New Game. Each command has its own --help."));
    draw_section(screen, SCREEN_TEXT(screen, "Usage"));
    buffer_printf(&screen->text, "  slidestack %s %s\n", command ? command->name : "COMMAND",
                  command ? command->operands : "PROBLEM ...");
    if (!command)
        draw_overview(screen);
    if (command && command->notes) {
        buffer_puts(&screen->text, "\n");
        screen_wrap(screen, 2, SCREEN_TEXT(screen, command->notes));
    }
    draw_section(screen, SCREEN_TEXT(screen, "Flags"));
    draw_flags(screen, command);
    if (command == &commands[GEN]) {
        draw_families(screen, SCREEN_TEXT(screen, "Families of sliding tiles"), &slide_cases);
        draw_families(screen, SCREEN_TEXT(screen, "Families of stacking pieces"), &stack_cases);
    }
    draw_section(screen, SCREEN_TEXT(screen, "Example"));
    buffer_printf(&screen->text, "  %s\n", (command ? command : &commands[JUDGE])->example);
}
