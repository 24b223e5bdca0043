#include <slidestack/slidestack.h>

#include <stdio.h>
#include <string.h>

static void print_note(void *context, const slidestack_note *note)
{
    fprintf((FILE *)context, "%u:%u: %s\n", note->line, note->column, note->message);
}

int main(void)
{
    const char *text = "3\n2 2 4\n0 0 8\n0 0 16\n";
    slidestack_options options = SLIDESTACK_OPTIONS_INIT;
    options.shortest = true;
    options.on_note = print_note;
    options.context = stderr;

    slidestack_puzzle *puzzle = NULL;
    slidestack_result *result = NULL;
    slidestack_status status = slidestack_read("12100", text, strlen(text), &options, &puzzle);
    if (status == SLIDESTACK_OK)
        status = slidestack_solve(puzzle, &options, &result);
    if (status == SLIDESTACK_OK)
        printf("%lld by %s\n", (long long)result->answer, result->moves);
    slidestack_result_free(result);
    slidestack_puzzle_free(puzzle);
    return status == SLIDESTACK_OK ? 0 : 1;
}
