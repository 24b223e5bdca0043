#include "view/page_report.h"

#include "base/json.h"
#include "base/path.h"
#include "kits.h"
#include "view/html.h"
#include "view/replay_json.h"
#include "view/stepper_json.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { CONTEXT_LINES = 3, TAB_WIDTH = 4 };

static void write_verdict(const Report *report, Language language, Buffer *out)
{
    const Verdict verdict = report->judgement->verdict;
    buffer_printf(out, "<p class=verdict><b>%s</b> ", verdict_code(verdict));
    html_element(out, "span", verdict_words(verdict, language));
    buffer_puts(out, "</p>\n");
    Buffer text = {0};
    report_write_cause(report, language, &text);
    html_element_taking(out, "p", &text);
    report_write_remarks(report, language, &text);
    html_element_taking(out, report_shows_input(report) ? "p data-step=input" : "p", &text);
    html_element(out, "p class=faint", report->warnings);
}

static void write_labelled(const char *label, const char *opening, Buffer *text, Buffer *out)
{
    buffer_puts(out, "<div>");
    html_element(out, "h3", label);
    html_element_taking(out, opening, text);
    buffer_puts(out, "</div>\n");
}

static void write_trial(const Report *report, Language language, Buffer *out)
{
    const Judgement *judgement = report->judgement;
    const Trial *failure = &judgement->failure;
    Buffer text = {0};
    buffer_puts(out, "<div class=trial>\n");
    report_write_input(report, &text);
    write_labelled(judgement->minimal ? tr(language, "Input (no smaller input found)")
                                      : tr(language, "Input"),
                   "pre id=input tabindex=0", &text, out);
    report_write_expected(report, &text);
    write_labelled(tr(language, "Expected"), "pre id=expected", &text, out);
    report_write_output(&failure->run.output, &text);
    if (text.size == 0)
        buffer_puts(&text, tr(language, "(nothing)"));
    write_labelled(tr(language, "Got"), "pre id=got", &text, out);
    buffer_puts(out, "</div>\n");
}

static void write_mistake(const MistakeKit *kit, const Fault *fault, Language language, Buffer *out)
{
    const Mistake *mistake = &kit->mistakes[fault->kind];
    Buffer title = {0};
    const char *name = tr(language, mistake->name);
    buffer_printf(&title, tr(language, "Mistake: %s"), name);
    if (strcmp(name, mistake->name) != 0)
        buffer_printf(&title, " · %s", mistake->name);
    if (fault_where(kit, fault)) {
        buffer_puts(&title, " (");
        fault_write_where(kit, fault, language, &title);
        buffer_puts(&title, ")");
    }
    buffer_puts(out, "<div class='note mistake'>");
    html_element_taking(out, "strong", &title);
    html_element(out, "p", tr(language, mistake->advice));
    buffer_puts(out, "</div>");
}

static void write_panel(const Panel *panel, Language language, Buffer *out)
{
    static const char *const tones[] = {
        [PANEL_NEUTRAL] = "neutral", [PANEL_RIGHT] = "right", [PANEL_WRONG] = "wrong"};
    buffer_printf(out, "<figure class=%s>", tones[panel->tone]);
    html_element(out, "figcaption", tr(language, panel->title));
    html_scene_as_text(out, &panel->scene, language);
    Buffer json = {0};
    json_write(&json, scene_json(&panel->scene));
    html_data(out, "picture", &json);
    if (panel->remark)
        html_element(out, "p", tr(language, panel->remark));
    buffer_puts(out, "</figure>\n");
}

static void write_panels(const Finding *finding, Language language, Buffer *out)
{
    html_element(out, "h2", buffer_text(&finding->title));
    buffer_puts(out, "<div class=panels>\n");
    for (size_t i = 0; i < finding->panel_count; i++)
        write_panel(&finding->panels[i], language, out);
    buffer_puts(out, "</div>\n");
}

/* Counts grow fourfold with each move, so a bar's length goes by their logarithm. */
static void write_bar(uint64_t count, uint64_t most, const char *kind, Buffer *out)
{
    const int percent = (int)(100 * log1p((double)count) / log1p((double)most));
    buffer_printf(out, "<td><span class='length %s' style='width:%d%%'></span>%s</td>", kind,
                  percent, grouped(count).text);
}

static void write_chart(const SearchCount *search, Language language, Buffer *out)
{
    uint64_t most = 1;
    for (size_t depth = 0; depth < search->depths; depth++)
        most = MAX(most, MAX(search->own.at_depth[depth], search->pruned.at_depth[depth]));
    buffer_puts(out, "<table class=chart id=chart>");
    html_element(out, "caption", tr(language, "Boards by depth, on a logarithmic scale"));
    buffer_puts(out, "<tr>");
    html_element(out, "th scope=col", tr(language, "Depth"));
    html_element(out, "th scope=col",
                 tr(language, search->is_exact ? N_("Your search") : N_("A search like yours")));
    html_element(out, "th scope=col", tr(language, "Well pruned"));
    for (size_t depth = 1; depth < search->depths; depth++) {
        buffer_printf(out, "<tr><th scope=row>%zu</th>", depth);
        write_bar(search->own.at_depth[depth], most, "own", out);
        write_bar(search->pruned.at_depth[depth], most, "pruned", out);
    }
    buffer_puts(out, "</table>\n");
}

static void write_source_line(const char *line, size_t size, Buffer *out)
{
    for (const char *end = line + size; line < end;) {
        const char *tab = memchr(line, '\t', (size_t)(end - line));
        html_text(out, line, (size_t)((tab ? tab : end) - line));
        buffer_repeat(out, ' ', tab ? TAB_WIDTH : 0);
        line = tab ? tab + 1 : end;
    }
}

static void write_source(const Report *report, const Suspect *suspect, Buffer *out)
{
    const uint32_t first = suspect->line > CONTEXT_LINES ? suspect->line - CONTEXT_LINES : 1;
    const char *source = report_source_line(report, first);
    buffer_puts(out, "<pre class=source tabindex=0><code>");
    for (uint32_t number = first; *source && number <= suspect->last_line + CONTEXT_LINES;
         number++) {
        const size_t size = strcspn(source, "\n");
        const char *tag = number >= suspect->line && number <= suspect->last_line ? "mark" : "span";
        buffer_printf(out, "<%s data-line=%" PRIu32 ">", tag, number);
        write_source_line(source, size, out);
        buffer_printf(out, "\n</%s>", tag);
        source += size + (source[size] == '\n');
    }
    buffer_puts(out, "</code></pre>\n");
}

static void write_suspects(const Report *report, Language language, Buffer *out)
{
    const Finding *finding = &report->judgement->finding;
    const char *name = path_last_part(report->solution);
    html_element(out, "h2", tr(language, "Where to look"));
    for (size_t i = 0; i < finding->suspect_count; i++) {
        const Suspect *suspect = &finding->suspects[i];
        Buffer place = {0};
        if (i == 0)
            finding_write_place(finding, name, &place);
        else
            buffer_printf(&place, "%s:%" PRIu32, name, suspect->line);
        buffer_puts(out, "<div class=suspect>");
        html_element_taking(out, i == 0 ? "h3 id=place" : "h3", &place);
        write_source(report, suspect, out);
        html_element(out, "p", buffer_text(&suspect->why));
        buffer_puts(out, "</div>\n");
    }
    html_element(out, "p class=note id=more", report_words_on_more_faults(report, language));
}

static void write_stepper(const Report *report, Language language, Buffer *out)
{
    Buffer json = {0};
    stepper_json_write(report, &json);
    if (json.size > 0) {
        html_element(out, "h2", tr(language, "Step through your run"));
        html_data(out, "stepped", &json);
    }
    buffer_free(&json);
}

static void write_fix(const Report *report, Language language, Buffer *out)
{
    html_element(out, "h2", tr(language, "Fix"));
    html_element(out, "p", report_words_on_fix(report, language));
    const char *diff = buffer_text(&report->fix.readable);
    if (!*diff)
        return;
    buffer_puts(out, "<pre class=diff tabindex=0>");
    bool is_in_hunk = false;
    for (size_t size; *diff; diff += size) {
        size = strcspn(diff, "\n") + 1;
        const char *tag = !is_in_hunk    ? "span"
                          : *diff == '-' ? "del"
                          : *diff == '+' ? "ins"
                                         : "span";
        is_in_hunk |= *diff == '@';
        buffer_printf(out, "<%s>", tag);
        html_text(out, diff, size);
        buffer_printf(out, "</%s>", tag);
    }
    buffer_puts(out, "</pre>\n");
}

static void write_explanation(const Report *report, Language language, Buffer *out)
{
    const Judgement *judgement = report->judgement;
    const Finding *finding = &judgement->finding;
    Buffer timing = {0};
    report_write_timing(report, language, &timing);
    html_element_taking(out, "p id=timing", &timing);
    html_element(out, "p class=note id=finding", buffer_text(&finding->text));
    if (finding->search.depths > 0)
        write_chart(&finding->search, language, out);
    if (finding->panel_count > 0)
        write_panels(finding, language, out);
    if (finding->suspect_count > 0)
        write_suspects(report, language, out);
    const MistakeKit *kit = kit_of(report->problem)->mistakes;
    for (size_t i = 0; i < judgement->model.count; i++)
        write_mistake(kit, &judgement->model.faults[i], language, out);
    html_element(out, "p class=note id=contrast", buffer_text(&judgement->contrast));
    if (judgement->verdict == WA && !has_finding(finding) && judgement->contrast.size == 0 &&
        judgement->extra_output == NO_EXTRA_OUTPUT)
        html_element(out, "p id=advice",
                     tr(language, "Print your board after each step, and compare it with the "
                                  "replay below."));
    html_element(out, "p class=faint id=warnings", buffer_text(&judgement->warnings));
    if (report->errors->size > 0) {
        html_element(out, "h2", tr(language, "Standard error"));
        buffer_puts(out, "<pre id=errors tabindex=0>");
        html_text(out, report->errors->bytes, report->errors->size);
        buffer_puts(out, "</pre>\n");
    }
}

/* The page's buttons show and hide these. */
static void write_step(const Report *report, Goal step,
                       void (*write)(const Report *, Language, Buffer *), Language language,
                       Buffer *out)
{
    if (step > report->reveals)
        return;
    buffer_printf(out, "<div data-step=%s>\n", goal_name(step));
    write(report, language, out);
    buffer_puts(out, "</div>\n");
}

void page_report_write(const Report *report, Language language, Buffer *out)
{
    write_verdict(report, language, out);
    write_step(report, SEEK_INPUT, write_trial, language, out);
    /* It comes before the long explanation, in sight of the button that shows it. */
    write_step(report, SEEK_FIX, write_fix, language, out);
    write_step(report, SEEK_MISTAKE, write_explanation, language, out);
    write_step(report, SEEK_LINE, write_stepper, language, out);
    if (report->repeat) {
        html_element(out, "h3", tr(language, "Repeat:"));
        html_element(out, "pre id=repeat", report->repeat);
        html_element(out, "p class=faint id=next", report_words_on_next_step(report, language));
    }
}
