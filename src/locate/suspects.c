#include "locate/suspects.h"

#include "changes/variables.h"
#include "locate/change_suspects.h"
#include "locate/step_suspects.h"

/* The answer is printed once. */
static void add_stray_print(const LineEvidence *evidence, Finding *finding)
{
    const Spectrum *spectrum = evidence->spectrum;
    FOR_EACH_NODE (node, evidence->tree->nodes)
        for (const SiteCount *site = spectrum->sites;
             node_is(node, NODE_SIMPLE) && site != spectrum_end(spectrum); site++) {
            if (site->line != node->line || site->kind != SITE_STATEMENT ||
                site->times_in_failure < 2 || !prints_to_output(evidence->tree, node))
                continue;
            Buffer *why = suspect_add(evidence->tree, finding, site->line, site->line);
            if (why)
                buffer_printf(
                    why,
                    tr(evidence->language,
                       "Line %u prints, and it ran more than once. Only the answer may be printed."),
                    (unsigned)site->line);
            return;
        }
}

void suspects_name(const LineEvidence *evidence, Finding *finding)
{
    const Experiments *search = evidence->search;
    const uint32_t crash_line = finding->line;
    if (search->complete_count > 0) {
        suspect_complete_leads(evidence, finding);
    } else {
        /* What happens on every input is seldom the late effect of a wrong step. */
        if (search->passed_at_first == 0 && !evidence->spectrum->ran_on_after_shown_step)
            suspect_crash(evidence, finding, crash_line);
        suspect_partial_leads(evidence, finding);
        suspect_steps(evidence, finding, crash_line);
    }
    suspect_crash(evidence, finding, crash_line);
    if (evidence->has_extra_output)
        add_stray_print(evidence, finding);
}
