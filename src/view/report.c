#include "view/report.h"

#include "base/unicode.h"
#include "view/draw.h"
#include "view/json.h"

#include <inttypes.h>
#include <signal.h>
#include <string.h>

enum { INDENT = 2, SHOWN_OUTPUT_LINES = 8 };

static const struct {
    const char *code, *words;
} verdicts[] = {
    [AC] = {"AC", N_("Passed")},
    [WA] = {"WA", N_("Wrong answer")},
    [TLE] = {"TLE", N_("Time limit exceeded")},
    [MLE] = {"MLE", N_("Memory limit exceeded")},
    [OLE] = {"OLE", N_("Output limit exceeded")},
    [RE] = {"RE", N_("Runtime error")},
    [CE] = {"CE", N_("Compile error")},
};

static bool has_failing_input(const Judgement *judgement)
{
    return judgement->verdict != AC && judgement->verdict != CE;
}

/* About the form of a wrong output, or NULL. */
static const char *output_hint(const Judgement *judgement, Language language)
{
    const Output *output = &judgement->failure.run.output;
    int64_t last;
    if (judgement->verdict != WA)
        return NULL;
    if (output->tokens == 0)
        return tr(language, "The program printed nothing. It must print the answer on standard "
                            "output.");
    if (output_last_number(output, &last) && last == judgement->failure.expected)
        return tr(language, "The last token is right, but something comes before it. Remove "
                            "debugging output and prompts.");
    return NULL;
}

static const char *signal_words(int signal)
{
    switch (signal) {
    case SIGSEGV:
        return N_("segmentation fault: an index out of range, a bad pointer or endless recursion");
    case SIGBUS:
        return N_("bus error: a bad memory access");
    case SIGABRT:
        return N_("aborted: a failed assertion, an uncaught exception or damaged memory");
    case SIGFPE:
        return N_("arithmetic error: a division by zero");
    case SIGILL:
    case SIGTRAP:
        return N_("illegal instruction: often a function that ends without returning its value");
    default:
        return N_("killed");
    }
}

/* Why a run that is not merely wrong has failed. */
static void describe_failure(const Report *report, Language language, Buffer *out)
{
    const Run *run = &report->judgement->failure.run;
    const Verdict verdict = report->judgement->verdict;
    if (verdict == TLE && run->asleep)
        buffer_puts(out, tr(language, "The program did not end, and was hardly using the CPU. It "
                                      "may be sleeping or waiting for something."));
    else if (verdict == TLE)
        buffer_printf(out, tr(language, "The program ran for longer than the limit of %g s."),
                      report->time_limit);
    else if (verdict == MLE)
        buffer_printf(out, tr(language, "The program ran out of memory; the limit is %zu MiB."),
                      report->memory_limit / MIB);
    else if (verdict == OLE)
        buffer_puts(out, tr(language, "The program wrote far more than an answer. Look for output "
                                      "inside a loop."));
    else if (verdict == RE && run->signal)
        buffer_printf(out, tr(language, "The program died of signal %d (%s)."), run->signal,
                      tr(language, signal_words(run->signal)));
    else if (verdict == RE)
        buffer_printf(out, tr(language, "The program exited with code %d instead of 0."),
                      run->exit_code);
}

/* The start of the output, without the white space around it, and its last token if it is cut. */
static void shown_output(const Output *output, Buffer *out)
{
    const char *start = output->head, *end = start + MIN(output->size, (uint64_t)KEPT_OUTPUT);
    while (start < end && *start && strchr(" \t\r\n", *start))
        start++;
    while (end > start && end[-1] && strchr(" \t\r\n", end[-1]))
        end--;
    const char *cut = start;
    for (int lines = 0; cut < end && (lines += *cut == '\n') < SHOWN_OUTPUT_LINES;)
        cut++;
    buffer_append(out, start, (size_t)(cut - start));
    if (cut < end || (output->size > KEPT_OUTPUT && output->tokens > 1))
        buffer_printf(out, "\n...\n%s", output->last_token);
}

static void draw_title(Screen *screen, const char *title)
{
    buffer_puts(&screen->text, "\n");
    screen_paint(screen, STYLE_BOLD, "%s", title);
    buffer_puts(&screen->text, "\n");
}

static void draw_failing_input(Screen *screen, const Judgement *judgement)
{
    const Trial *failure = &judgement->failure;
    Screen panels[] = {screen_like(screen), screen_like(screen), screen_like(screen)};
    screen_paint(&panels[0], STYLE_BOLD, "%s",
                 judgement->minimal ? SCREEN_TEXT(screen, "Input (no smaller input found)")
                                    : SCREEN_TEXT(screen, "Input"));
    buffer_puts(&panels[0].text, "\n");
    puzzle_write(&failure->puzzle, &panels[0].text);
    screen_paint(&panels[1], STYLE_BOLD, "%s", SCREEN_TEXT(screen, "Expected"));
    buffer_printf(&panels[1].text, "\n%" PRId64 "\n", failure->expected);
    screen_paint(&panels[2], STYLE_BOLD, "%s", SCREEN_TEXT(screen, "Got"));
    buffer_puts(&panels[2].text, "\n");
    Buffer got = {0};
    shown_output(&failure->run.output, &got);
    if (got.size == 0)
        buffer_puts(&got, SCREEN_TEXT(screen, "(nothing)"));
    screen_quote(&panels[2], 0, buffer_text(&got), got.size);
    buffer_free(&got);
    buffer_puts(&screen->text, "\n");
    screen_panels(screen, 0, panels, COUNT_OF(panels));
}

static Screen open_panel(const Screen *screen, const char *style, const char *title)
{
    Screen panel = screen_like(screen);
    screen_paint(&panel, style, "%s", title);
    buffer_puts(&panel.text, "\n");
    return panel;
}

static void draw_course(Screen *panel, Course course, Course other)
{
    static const char *const words[] = {N_("(plays on)"), N_("(the game ends)"),
                                        N_("(does not make this move)")};
    if (course != other)
        buffer_printf(&panel->text, "%s\n", SCREEN_TEXT(panel, words[course]));
}

static void draw_parting(Screen *screen, const Problem *problem, const Parting *parting)
{
    Screen panels[] = {open_panel(screen, STYLE_FAINT, SCREEN_TEXT(screen, "Before")),
                       open_panel(screen, STYLE_GOOD, SCREEN_TEXT(screen, "By the rules")),
                       open_panel(screen, STYLE_BAD, SCREEN_TEXT(screen, "With the mistake"))};
    Buffer title = {0};
    const bool shows_before = is_slide(problem) && parting->slide.move;
    if (!is_slide(problem)) {
        buffer_printf(&title, SCREEN_TEXT(screen, "The games part in turn %d, at piece %d"),
                      parting->stack.turn, parting->stack.piece + 1);
        if (parting->right_course != MAKES_NO_MOVE)
            buffer_printf(&title, " (%s)",
                          step_phrase(step_kind(parting->stack.step), screen->language));
        draw_stack(&panels[1], &parting->stack.right);
        draw_stack(&panels[2], &parting->stack.wrong);
    } else {
        if (shows_before)
            buffer_printf(&title, SCREEN_TEXT(screen, "The games part at move %d (%s)"),
                          parting->slide.number,
                          move_phrase(parting->slide.move, screen->language));
        else
            buffer_puts(&title, SCREEN_TEXT(screen, "The games part before the first move"));
        draw_slide(&panels[0], &parting->slide.before, NULL);
        draw_slide(&panels[1], &parting->slide.right, NULL);
        draw_slide(&panels[2], &parting->slide.wrong, NULL);
        if (!shows_before) {
            buffer_printf(&panels[1].text, "%s\n", SCREEN_TEXT(screen, "(counts this board)"));
            buffer_printf(&panels[2].text, "%s\n", SCREEN_TEXT(screen, "(does not count it)"));
        }
    }
    draw_course(&panels[1], parting->right_course, parting->wrong_course);
    draw_course(&panels[2], parting->wrong_course, parting->right_course);
    draw_title(screen, buffer_text(&title));
    if (!shows_before)
        buffer_free(&panels[0].text);
    screen_panels(screen, 0, panels + !shows_before, COUNT_OF(panels) - !shows_before);
    if (!is_slide(problem))
        draw_legend(screen, problem);
    buffer_free(&title);
}

static void draw_explanation(Screen *screen, const Report *report)
{
    const Judgement *judgement = report->judgement;
    const char *hint = output_hint(judgement, screen->language);
    Buffer cause = {0};
    describe_failure(report, screen->language, &cause);
    buffer_puts(&screen->text, "\n");
    if (judgement->mistake) {
        screen_paint(screen, STYLE_NOTE, SCREEN_TEXT(screen, "Mistake: %s"),
                     judgement->mistake->name);
        buffer_puts(&screen->text, "\n");
        screen_wrap(screen, 0, SCREEN_TEXT(screen, judgement->mistake->advice));
    } else if (hint || cause.size > 0) {
        screen_wrap(screen, 0, hint ? hint : buffer_text(&cause));
    } else {
        screen_wrap(screen, 0,
                    SCREEN_TEXT(screen, "No known mistake explains the program's answers. Give "
                                        "this input to 'slidestack trace' to see the right game."));
    }
    if (judgement->has_parting)
        draw_parting(screen, report->problem, &judgement->parting);
    buffer_free(&cause);
}

static void draw_name(Screen *screen, const char *name)
{
    append_printable(&screen->text, name, strlen(name), ESCAPE_NEWLINES);
}

static void draw_verdict(Screen *screen, Verdict verdict)
{
    screen_paint(screen, verdict == AC ? STYLE_GOOD : STYLE_BAD, "%s", verdicts[verdict].code);
}

void report_draw(Screen *screen, const Report *report)
{
    const Judgement *judgement = report->judgement;
    const Run *run = &judgement->failure.run;
    draw_verdict(screen, judgement->verdict);
    buffer_printf(&screen->text, "  %s: ", SCREEN_TEXT(screen, verdicts[judgement->verdict].words));
    draw_name(screen, report->solution);
    if (has_failing_input(judgement))
        buffer_printf(&screen->text, SCREEN_TEXT(screen, " (case %zu)"), judgement->cases);
    buffer_puts(&screen->text, "\n");
    for (const char *line = report->warnings; *line; line += strcspn(line, "\n") + 1) {
        screen_paint(screen, STYLE_NOTE, "%s", SCREEN_TEXT(screen, "warning"));
        buffer_printf(&screen->text, ": %.*s\n", (int)strcspn(line, "\n"), line);
    }
    if (judgement->verdict == AC) {
        buffer_printf(&screen->text,
                      SCREEN_TEXT(screen, "%zu cases ran, the slowest in %.2f s of %g s. A pass is "
                                          "not a proof.\n"),
                      judgement->cases, judgement->slowest, report->time_limit);
        return;
    }
    if (has_failing_input(judgement)) {
        draw_failing_input(screen, judgement);
        draw_explanation(screen, report);
    }
    if (run->errors_size > 0) {
        draw_title(screen, judgement->verdict == CE
                               ? SCREEN_TEXT(screen, "The compiler's first messages")
                               : SCREEN_TEXT(screen, "The end of standard error"));
        screen_quote(screen, INDENT, run->errors, run->errors_size);
    }
    buffer_printf(&screen->text, "\n%s %s\n", SCREEN_TEXT(screen, "Repeat:"), report->repeat);
    if (report->saved) {
        buffer_printf(&screen->text, "%s ", SCREEN_TEXT(screen, "Saved:"));
        draw_name(screen, report->saved);
        buffer_puts(&screen->text, ".{in,out,html}\n");
    }
}

void report_draw_table(Screen *screen, const Report *reports, size_t count)
{
    enum { CASES_AT = 9, MISTAKE_AT = 17, SOLUTION_AT = 43 };
    screen_paint(screen, STYLE_BOLD, "%s", SCREEN_TEXT(screen, "Verdict"));
    screen_pad_to(screen, CASES_AT);
    screen_paint(screen, STYLE_BOLD, "%s", SCREEN_TEXT(screen, "Cases"));
    screen_pad_to(screen, MISTAKE_AT);
    screen_paint(screen, STYLE_BOLD, "%s", SCREEN_TEXT(screen, "Mistake"));
    screen_pad_to(screen, SOLUTION_AT);
    screen_paint(screen, STYLE_BOLD, "%s", SCREEN_TEXT(screen, "Solution"));
    buffer_puts(&screen->text, "\n");
    for (const Report *report = reports; report < reports + count; report++) {
        const Judgement *judgement = report->judgement;
        draw_verdict(screen, judgement->verdict);
        screen_pad_to(screen, CASES_AT);
        buffer_printf(&screen->text, "%zu", judgement->cases);
        screen_pad_to(screen, MISTAKE_AT);
        buffer_puts(&screen->text, judgement->mistake ? judgement->mistake->name : "-");
        screen_pad_to(screen, SOLUTION_AT);
        draw_name(screen, report->solution);
        buffer_puts(&screen->text, "\n");
    }
}

static json_t *json_taken(Buffer *buffer, bool present)
{
    json_t *value = buffer->failed ? NULL
                    : present      ? json_from_bytes(buffer_text(buffer), buffer->size)
                                   : json_null();
    buffer_free(buffer);
    return value;
}

json_t *report_json(const Report *report, Language language)
{
    const Judgement *judgement = report->judgement;
    const Run *run = &judgement->failure.run;
    const bool failed = has_failing_input(judgement);
    Buffer input = {0}, expected = {0}, got = {0}, explanation = {0};
    if (failed) {
        puzzle_write(&judgement->failure.puzzle, &input);
        buffer_printf(&expected, "%" PRId64, judgement->failure.expected);
        shown_output(&run->output, &got);
    }
    describe_failure(report, language, &explanation);
    if (judgement->mistake)
        buffer_puts(&explanation, tr(language, judgement->mistake->advice));

    json_t *warnings = json_array();
    for (const char *line = report->warnings; *line; line += strcspn(line, "\n") + 1)
        json_push(&warnings, json_from_bytes(line, strcspn(line, "\n")));
    if (output_hint(judgement, language))
        json_push(&warnings, json_string(output_hint(judgement, language)));

    return json_pack("{ss so ss sI so so so sb ss? so so so}", "problem", report->problem->number,
                     "solution", json_from_text(report->solution), "verdict",
                     verdicts[judgement->verdict].code, "cases", (json_int_t)judgement->cases,
                     "input", json_taken(&input, failed), "expected", json_taken(&expected, failed),
                     "got", json_taken(&got, failed), "minimal", judgement->minimal, "mistake",
                     judgement->mistake ? judgement->mistake->name : NULL, "warnings", warnings,
                     "explanation", json_taken(&explanation, explanation.size > 0), "stderr",
                     json_from_bytes(run->errors, run->errors_size));
}
