#include "locate/step_suspects.h"

#include "changes/layout.h"
#include "changes/variables.h"
#include "locate/deciding_test.h"

static uint32_t distance_to(uint32_t from, uint32_t line, uint32_t last_line)
{
    return from < line ? line - from : from > last_line ? from - last_line : 0;
}

/* The statements that best tell the wrong steps from the right ones, and that lie together. */
typedef struct {
    const SiteCount *site; /* the last of them, or NULL if there are none */
    uint32_t line, last_line;
} LineSpan;

/* Against its share of the wrong ones. */
static double share_in_right_steps(const Spectrum *spectrum, const SiteCount *site)
{
    return (double)site->right / spectrum->right / ((double)site->wrong / spectrum->wrong);
}

static bool tells_steps_apart(const Spectrum *spectrum, const SiteCount *site)
{
    const double share_of_wrong = (double)site->wrong / spectrum->wrong;
    /* A few of the wrong steps have much in common by chance. */
    return site->ran_in_shown_step && (share_of_wrong >= .75 || site->wrong >= 10) &&
           spectrum->right > 0 && share_in_right_steps(spectrum, site) < .6;
}

static double best_score(const Spectrum *spectrum)
{
    double best = 0;
    for (size_t at = 0; at < spectrum->site_count; at++)
        if (tells_steps_apart(spectrum, &spectrum->sites[at]))
            best = MAX(best, spectrum_score(spectrum, &spectrum->sites[at]));
    return best;
}

/* Whether a statement between the lines runs in more right steps, and so in other code. */
static bool is_interrupted(const LineEvidence *evidence, const SiteCount *last,
                           const SiteCount *next)
{
    const Spectrum *spectrum = evidence->spectrum;
    bool has_other_code = tree_function_at(evidence->tree, last->line) !=
                          tree_function_at(evidence->tree, next->line);
    for (const SiteCount *site = spectrum->sites; site != spectrum_end(spectrum); site++)
        has_other_code |=
            site->line > last->line && site->line < next->line && site->right > last->right;
    return has_other_code;
}

/* The first that starts after this line. */
static LineSpan next_span(const LineEvidence *evidence, double best, uint32_t after)
{
    const Spectrum *spectrum = evidence->spectrum;
    for (LineSpan span = {0};; after = span.last_line) {
        const SiteCount *next = NULL;
        for (const SiteCount *site = spectrum->sites; site != spectrum_end(spectrum); site++)
            if (site->line > after && (!next || site->line < next->line) &&
                tells_steps_apart(spectrum, site) && spectrum_score(spectrum, site) > .95 * best)
                next = site;
        if (!next || (span.site && is_interrupted(evidence, span.site, next)))
            return span;
        span = (LineSpan){next, span.site ? span.line : next->line, next->last_line};
    }
}

/* Of the changes in these lines that mended several tests, the line of the best; or 0. */
static uint32_t line_of_best_change(const Experiments *search, uint32_t line, uint32_t last_line)
{
    double most = 1.25;
    uint32_t best = 0;
    for (size_t i = 0;
         search->outcomes && i < search->kept_count + changes_count(search->copy->set); i++) {
        const Lead lead = i < search->kept_count ? search->kept[i]
                                                 : experiments_lead(search, i - search->kept_count);
        const SourceChange *change = changes_at(search->copy->set, lead.change);
        const double help =
            (double)lead.mended - (double)lead.spoiled / 3 - (change->copies ? .1 : 0);
        if (distance_to(change->line, line, last_line) <= 1 && help > most) {
            most = help;
            best = change->line;
        }
    }
    return best;
}

static void write_writer(const LineEvidence *evidence, Buffer *why)
{
    static const char *const words[] = {
        [WROTE_IT] = N_("Line %u wrote the value that is wrong."),
        [WROTE_ITS_NEIGHBOUR] = N_(
            "The value that is wrong is as it was before that step. Line %u changed the nearest one in its line."),
        [WROTE_ITS_LIKE] = N_(
            "Nothing in that step changed the value that is wrong. Line %u changed one of its kind."),
        [STORED_LAST] = N_(
            "Nothing in that step changed the value that is wrong. Line %u made its last change to a list or an object.")};
    buffer_printf(why, tr(evidence->language, words[evidence->writer.kind]),
                  (unsigned)evidence->writer.line);
}

static void add_lines_of_span(const LineEvidence *evidence, Finding *finding, uint32_t line,
                              uint32_t last_line)
{
    const uint32_t writer = evidence->writer.line;
    const Spectrum *spectrum = evidence->spectrum;
    const SiteCount *best = NULL;
    for (const SiteCount *site = spectrum->sites; site != spectrum_end(spectrum); site++)
        if (distance_to(site->line, line, last_line) == 0 && tells_steps_apart(spectrum, site) &&
            (!best || spectrum_score(spectrum, site) > spectrum_score(spectrum, best) ||
             (spectrum_score(spectrum, site) == spectrum_score(spectrum, best) &&
              site->kind < best->kind)))
            best = site;
    Buffer *why = best ? suspect_add(evidence->tree, finding, line, last_line) : NULL;
    if (!why)
        return;
    static const char *const words[] = {
        [SITE_STATEMENT] = N_("Line %u ran in %u of %u wrong steps, and in %u of %u right ones."),
        [SITE_TRUE] =
            N_("The test on line %u held in %u of %u wrong steps, and in %u of %u right ones."),
        [SITE_FALSE] =
            N_("The test on line %u failed in %u of %u wrong steps, and in %u of %u right ones.")};
    buffer_printf(why, tr(evidence->language, words[best->kind]), (unsigned)best->line,
                  (unsigned)best->wrong, (unsigned)spectrum->wrong, (unsigned)best->right,
                  (unsigned)spectrum->right);
    if (distance_to(writer, line, last_line) == 0) {
        buffer_puts(why, " ");
        write_writer(evidence, why);
    }
}

/* The line that decides the game's action, if that goes with the wrong steps; or 0. */
static uint32_t deciding_line(const LineEvidence *evidence)
{
    const SiteCount *site = deciding_test(evidence->tree, evidence->spectrum);
    return site && (evidence->steps->action_words || site->wrong == evidence->spectrum->wrong)
               ? site->line
               : 0;
}

/* Of a long one, the part comes first in which a change helped, the action is decided or the wrong
 * value was written, and then its start. */
static void add_span(const LineEvidence *evidence, Finding *finding, LineSpan span)
{
    uint32_t line = span.line, last_line = span.last_line;
    if (last_line - line < MAX_CHANGE_LINES) {
        widen_to_branch(evidence->tree, &line, &last_line);
        add_lines_of_span(evidence, finding, line, last_line);
        return;
    }
    /* The head of a loop runs in right steps too, but decides what its body does. */
    FOR_EACH_NODE (node, evidence->tree->nodes)
        if (node_is(node, NODE_LOOP) && node->line + 1 == span.line && node->last_line >= span.line)
            line = node->line;
    const uint32_t writer = evidence->writer.line,
                   changed = line_of_best_change(evidence->search, line, last_line);
    const uint32_t deciding = deciding_line(evidence);
    const uint32_t anchor = changed                                       ? changed
                            : distance_to(deciding, line, last_line) == 0 ? deciding + 2
                            : distance_to(writer, line, last_line) == 0   ? writer
                                                                          : line;
    const uint32_t first = MIN(MAX(anchor, line + 3) - 3, last_line + 1 - MAX_CHANGE_LINES);
    add_lines_of_span(evidence, finding, first, first + MAX_CHANGE_LINES - 1);
    if (first > line)
        add_lines_of_span(evidence, finding, line, MIN(first, line + MAX_CHANGE_LINES) - 1);
}

/* One that holds the writer comes first, and then one in which a change helped. A very short one
 * comes last: it is mostly a helper that a longer one calls. */
static int rank_of(const LineEvidence *evidence, LineSpan span)
{
    if (distance_to(evidence->writer.cause_line, span.line, span.last_line) == 0)
        return 0;
    if (line_of_best_change(evidence->search, span.line, span.last_line))
        return 1;
    return span.last_line > span.line + 1 ? 2 : 3;
}

/* Those that few right steps ran are sharp. */
static void add_spans(const LineEvidence *evidence, Finding *finding, bool are_sharp)
{
    const double best = best_score(evidence->spectrum);
    const size_t most = MIN(finding->suspect_count + 2, (size_t)MAX_SUSPECTS);
    for (int rank = 0; rank < 4; rank++)
        for (LineSpan span = {0}; finding->suspect_count < most &&
                                  (span = next_span(evidence, best, span.last_line)).site;)
            if (rank == rank_of(evidence, span) &&
                are_sharp == (share_in_right_steps(evidence->spectrum, span.site) < .3))
                add_span(evidence, finding, span);
}

static void add_writer(const LineEvidence *evidence, Finding *finding)
{
    const ValueWriter writer = evidence->writer;
    uint32_t line = evidence->writer.cause_line, last_line = line;
    widen_to_branch(evidence->tree, &line, &last_line);
    Buffer *why = line > 0 ? suspect_add(evidence->tree, finding, line, last_line) : NULL;
    if (!why)
        return;
    write_writer(evidence, why);
    if (evidence->writer.cause_line != writer.line) {
        buffer_puts(why, " ");
        buffer_printf(why, tr(evidence->language, "It was reached from the call on line %u."),
                      (unsigned)writer.cause_line);
    }
}

/* Where the test held too seldom, what the loop is given to go through is as much in doubt. */
static uint32_t first_line_of_loop(const SyntaxNode *loop, const CheckedSteps *steps)
{
    const SyntaxNode *before = previous_statement(loop);
    return steps->own_actions < steps->right_actions && before && before->line + 1 == loop->line
               ? before->line
               : loop->line;
}

/* With the loop that brings the test its operands, if that is near. */
static void add_deciding_test(const LineEvidence *evidence, Finding *finding)
{
    const CheckedSteps *steps = evidence->steps;
    const SiteCount *site =
        steps->action_words ? deciding_test(evidence->tree, evidence->spectrum) : NULL;
    if (!site)
        return;
    uint32_t line = site->line, last_line = site->last_line;
    FOR_EACH_NODE (node, evidence->tree->nodes) {
        if (node_is(node, NODE_IF) && node->line == site->line)
            last_line = MAX(last_line, node->last_line);
        if (node_is(node, NODE_LOOP) && node->line + 1 == site->line &&
            node->last_line >= site->line)
            line = first_line_of_loop(node, steps);
    }
    Buffer *why =
        suspect_add(evidence->tree, finding, line, MIN(last_line, line + MAX_CHANGE_LINES - 1));
    if (why)
        buffer_printf(why, tr(evidence->language, steps->action_words), (unsigned)site->line,
                      (unsigned)site->covers, (unsigned)steps->own_actions,
                      (unsigned)steps->right_actions);
}

bool steps_point_at(const LineEvidence *evidence, uint32_t line)
{
    const double best = best_score(evidence->spectrum);
    for (LineSpan span = {0}; (span = next_span(evidence, best, span.last_line)).site;)
        if (distance_to(line, span.line, span.last_line) <= 1)
            return true;
    return false;
}

/* With no step shown, any function may have. */
static bool ran_in_shown_step(const LineEvidence *evidence, const SyntaxNode *function)
{
    const Spectrum *spectrum = evidence->spectrum;
    for (const SiteCount *site = spectrum->sites; site != spectrum_end(spectrum); site++)
        if (site->ran_in_shown_step &&
            distance_to(site->line, function->line, function->last_line) == 0)
            return true;
    return !spectrum->has_shown_step;
}

/* Whatever puts a board back or hands it on does so beside the search's call of itself. */
static void add_recursive_call(const LineEvidence *evidence, Finding *finding)
{
    const Tree *tree = evidence->tree;
    const Spectrum *spectrum = evidence->spectrum;
    const SiteCount *busiest = NULL;
    FOR_EACH_NODE (node, tree->nodes)
        for (const SiteCount *site = spectrum->sites;
             is_recursive_call(tree, node) && site != spectrum_end(spectrum); site++)
            if (site->line == node->line &&
                ran_in_shown_step(evidence, node_above(node, NODE_FUNCTION)) &&
                site->times_in_failure > (busiest ? busiest->times_in_failure : 0))
                busiest = site;
    if (!busiest)
        return;
    uint32_t line = busiest->line, last_line = busiest->last_line;
    widen_to_branch(tree, &line, &last_line);
    Buffer *why = suspect_add(tree, finding, line, last_line);
    if (why)
        buffer_printf(
            why,
            tr(evidence->language,
               "The search calls itself on line %u, and a step near such a call started from the wrong board."),
            (unsigned)busiest->line);
}

static uint32_t line_of_best_change_anywhere(const LineEvidence *evidence)
{
    return line_of_best_change(evidence->search, 1, UINT32_MAX);
}

/* A wrong step may need two things to come together, of which the rarer is right code. Where a span
 * holds the writer, that says more. */
static bool is_best_change_near_writer(const LineEvidence *evidence)
{
    const uint32_t writer = evidence->writer.cause_line,
                   changed = line_of_best_change_anywhere(evidence);
    return writer > 0 && changed > 0 && distance_to(changed, writer, writer) < MAX_CHANGE_LINES &&
           !steps_point_at(evidence, writer);
}

/* From the surest evidence to the least sure. */
void suspect_steps(const LineEvidence *evidence, Finding *finding, uint32_t crash_line)
{
    const ValueWriter writer = evidence->writer;
    /* Where no position was seen to be wrong, what sets the last step apart is right code that
     * builds a pile. A step that leaves no wrong value may only have started from a wrong board. */
    const bool has_spans = finding->kind != FINDING_WRONG_END && finding->kind != FINDING_NONE &&
                           (finding->kind != FINDING_WRONG_STEP || writer.line > 0 ||
                            writer.kind >= WROTE_ITS_LIKE || evidence->steps->has_wrong_result);
    /* All the code between two moves runs only in such steps, so the counts say little of it. */
    if (evidence->steps->starts_wrongly && writer.line == 0 &&
        line_of_best_change_anywhere(evidence) == 0)
        add_recursive_call(evidence, finding);
    if (writer.kind == WROTE_IT && is_best_change_near_writer(evidence))
        add_writer(evidence, finding);
    if (has_spans || writer.kind == WROTE_IT)
        add_spans(evidence, finding, true);
    add_deciding_test(evidence, finding);
    if (has_spans && finding->suspect_count < 2 && crash_line == 0)
        add_spans(evidence, finding, false);
    if (writer.kind == WROTE_IT || finding->suspect_count == 0)
        add_writer(evidence, finding);
    suspect_crash(evidence, finding, crash_line);
    if (evidence->steps->starts_wrongly && finding->suspect_count == 0)
        add_recursive_call(evidence, finding);
}
