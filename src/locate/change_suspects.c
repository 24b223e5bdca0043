#include "locate/change_suspects.h"

#include "changes/variables.h"
#include "locate/step_suspects.h"

#include <string.h>

static const SourceChange *change_of(const LineEvidence *evidence, const Lead *lead)
{
    return changes_at(evidence->search->copy->set, lead->change);
}

/* Returns where to write what came of the change, or NULL. One that mends only some tests shows no
 * more than the branch in which the fault lies. */
static Buffer *add_change(const LineEvidence *evidence, Finding *finding, const Lead *lead,
                          bool is_partial)
{
    static const char *const words[] = {
        [CHANGE_REPLACES] = N_("A copy was run with a small change to line %u."),
        [CHANGE_REMOVES] = N_("A copy was run without the statement on line %u."),
        [CHANGE_ADDS] = N_("A copy was run with one more statement next to line %u."),
        [CHANGE_MOVES] = N_("A copy was run with a statement moved, at line %u."),
    };
    const Language language = evidence->language;
    const SourceChange *change = change_of(evidence, lead);
    uint32_t line = change->line, last_line = change->last_line;
    widen_to_branch(evidence->tree, &line, &last_line);
    /* What is added at the start of a loop or a branch often makes up for its head. */
    if (!is_partial && (change->kind != CHANGE_ADDS || line + 1 != change->line)) {
        line = change->line;
        last_line = change->last_line;
    }
    Buffer *why = suspect_add(evidence->tree, finding, line, last_line);
    if (!why)
        return NULL;
    buffer_printf(why, tr(language, words[change->kind]), (unsigned)change->own_line);
    buffer_puts(why, " ");
    if (change->copies > 1) {
        buffer_printf(why, tr(language, "The same was done in all %u places that look alike."),
                      (unsigned)change->copies);
        buffer_puts(why, " ");
    }
    return why;
}

/* Names the lines of those of the chain's leads that are not `own`. */
static void write_other_changes(const LineEvidence *evidence, const Lead *chain, size_t count,
                                const Lead *own, Buffer *why)
{
    Buffer lines = {0};
    for (const Lead *lead = chain; lead < chain + count; lead++)
        if (lead != own)
            buffer_printf(&lines, "%s%u", lines.size > 0 ? ", " : "",
                          (unsigned)change_of(evidence, lead)->own_line);
    if (lines.size > 0) {
        buffer_printf(why, tr(evidence->language, "It had other changes too, at these lines: %s."),
                      buffer_text(&lines));
        buffer_puts(why, " ");
    }
    buffer_free(&lines);
}

static void add_complete_lead(const LineEvidence *evidence, Finding *finding, const Lead *chain,
                              size_t count, const Lead *lead)
{
    const Experiments *search = evidence->search;
    const TestSet tried = search->outcomes[chain[count - 1].change].tried;
    Buffer *why = add_change(evidence, finding, lead, false);
    if (!why)
        return;
    write_other_changes(evidence, chain, count, lead, why);
    buffer_printf(why,
                  tr(evidence->language, "It passed all %zu tests, of which %zu failed before."),
                  tests_in(tried), tests_in(tried & ~search->passed_at_first));
}

static double suspicion_of(const LineEvidence *evidence, const Lead *lead)
{
    const SourceChange *change = change_of(evidence, lead);
    return evidence->spectrum->has_shown_step
               ? spectrum_suspicion(evidence->spectrum, change->line, change->last_line)
               : 0;
}

/* Of changes that are needed together, the one that goes with the step shown comes first. */
void suspect_complete_leads(const LineEvidence *evidence, Finding *finding)
{
    const Experiments *search = evidence->search;
    const size_t count = search->kept_count + 1;
    Lead chain[MAX_CHANGES_AT_ONCE];
    memcpy(chain, search->kept, sizeof chain);
    chain[count - 1] = search->complete[0];
    const Lead *first = chain;
    for (const Lead *lead = chain; lead < chain + count; lead++)
        first = lead->mends_failure ? lead : first;
    for (const Lead *lead = chain; lead < chain + count; lead++)
        first = suspicion_of(evidence, lead) > 1.5 * suspicion_of(evidence, first) ? lead : first;
    add_complete_lead(evidence, finding, chain, count, first);
    for (const Lead *lead = chain; lead < chain + count; lead++)
        add_complete_lead(evidence, finding, chain, count, lead);
    finding->hides_more = finding->suspect_count > 1;
    for (size_t i = 1; i < search->complete_count && count == 1; i++)
        add_complete_lead(evidence, finding, &search->complete[i], 1, &search->complete[i]);
}

/* Whether it lies in a function that makes moves: one with a loop, that runs within the steps and
 * is no search. */
static bool is_in_move(const LineEvidence *evidence, const SourceChange *change)
{
    const Spectrum *spectrum = evidence->spectrum;
    const SyntaxNode *function = tree_function_at(evidence->tree, change->own_line);
    bool repeats = false;
    for (const SiteCount *site = spectrum->sites; function && site != spectrum_end(spectrum);
         site++) {
        if (site->line <= function->line || site->line > function->last_line)
            continue;
        if (site->ran && site->right == 0)
            return false;
        repeats |= site->repeats_in_a_step;
    }
    return repeats && !holds_recursive_call(evidence->tree, function);
}

/* Any change that makes answers larger mends some that are too small. So one that mends only some
 * must also spare right answers, and be of a likely sort or lie where the wrong steps point. A move
 * more or less makes up for many a fault, and is believed only if it spoils nothing. */
static bool is_convincing(const LineEvidence *evidence, const Finding *finding, const Lead *lead)
{
    if (lead->mended == 0)
        return false;
    const SourceChange *change = change_of(evidence, lead);
    /* Another direction or order for moves that are right only makes up for a search that skips
     * some. */
    if (finding->kind == FINDING_SKIPPED_MOVE && change->kind == CHANGE_REPLACES &&
        is_in_move(evidence, change))
        return false;
    const size_t others = lead->tests - lead->failing;
    const bool is_pointed_at = steps_point_at(evidence, change->own_line);
    const bool is_likeliest =
        change->likelihood >= .9 && (change->kind != CHANGE_REPLACES || lead->spoiled == 0);
    /* A program that passes few tests has few to spare, and must have most of the others mended. */
    const bool has_support = (others >= 20 && (is_pointed_at || is_likeliest)) ||
                             (lead->mended >= 12 && change->likelihood >= .6);
    if (lead->mends_failure && lead->spoiled == 0 && has_support)
        return true;
    if (lead->spoiled > 0 && change->kind == CHANGE_REPLACES && !is_pointed_at &&
        (change->likelihood >= 1 || others < 20))
        return false;
    return lead->mended >= 4 + (is_likeliest ? 2 : 4) * lead->spoiled &&
           3 * lead->mended >= lead->failing &&
           (is_likeliest || (others >= 8 && (change->likelihood >= .6 || is_pointed_at)));
}

static void add_partial_lead(const LineEvidence *evidence, Finding *finding, const Lead *lead,
                             size_t builds_on)
{
    Buffer *why = add_change(evidence, finding, lead, true);
    finding->hides_more = true;
    if (!why)
        return;
    write_other_changes(evidence, evidence->search->kept, builds_on, NULL, why);
    buffer_printf(why,
                  tr(evidence->language,
                     "That mended %zu of %zu failing tests, and broke %zu of %zu others."),
                  lead->mended, lead->failing, lead->spoiled, lead->tests - lead->failing);
}

void suspect_partial_leads(const LineEvidence *evidence, Finding *finding)
{
    const Experiments *search = evidence->search;
    const Lead *second =
        is_convincing(evidence, finding, &search->runner_up) ? &search->runner_up : NULL;
    if (second && change_of(evidence, second)->likelihood >
                      change_of(evidence, search->kept)->likelihood + .25)
        add_partial_lead(evidence, finding, second, 0);
    /* The one that mends the failure shown goes with the finding. */
    for (size_t i = 1; i < search->kept_count; i++)
        if (search->kept[i].mends_failure && search->kept[i].spoiled == 0 &&
            is_convincing(evidence, finding, &search->kept[i]))
            add_partial_lead(evidence, finding, &search->kept[i], i);
    for (size_t i = 0; i < search->kept_count && is_convincing(evidence, finding, &search->kept[i]);
         i++)
        add_partial_lead(evidence, finding, &search->kept[i], i);
    if (second && finding->suspect_count < 2)
        add_partial_lead(evidence, finding, second, 0);
}
