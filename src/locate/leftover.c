#include "locate/leftover.h"

#include "locate/profile.h"
#include "locate/suspects.h"
#include "recording/value_text.h"

#include <stdlib.h>
#include <string.h>

/* A case is read, and its variables are set, within its first statements. */
enum { MAX_WATCHED = 4000, LOOKS = 24, SHOWN_BYTES = 60 };

static size_t count_runs(const Recording *recording, SiteId site, uint32_t *last)
{
    size_t runs = 0;
    for (uint32_t at = 0; at < recording->trace_count; at++)
        if (recording->trace[at] == site) {
            runs++;
            *last = at;
        }
    return runs;
}

/* The first loop to start that has one round for each case. */
CaseStart case_start_find(const Recording recordings[2], const Tree *tree, size_t earlier_cases)
{
    CaseStart best = {0};
    for (SiteId id = 0; id < recordings->site_count; id++) {
        const Site *site = &recordings->sites[id];
        CaseStart start = {statement_at(tree, site->start), site->function};
        if (site->kind == SITE_TRUE && node_is(start.loop, NODE_LOOP) &&
            count_runs(&recordings[0], id, &start.positions[0]) == earlier_cases + 1 &&
            count_runs(&recordings[1], id, &start.positions[1]) == 1 &&
            (!best.loop || start.positions[1] < best.positions[1]))
            best = start;
    }
    for (; best.loop; best.alike++) {
        const size_t after = best.positions[0] + best.alike, alone = best.positions[1] + best.alike;
        if (after >= recordings[0].trace_count || alone >= recordings[1].trace_count ||
            recordings[0].trace[after] != recordings[1].trace[alone])
            break;
    }
    best.watched = MIN(best.alike - 1, (uint32_t)MAX_WATCHED);
    return best;
}

static bool values_differ(const Recording details[2], ValueId first, ValueId second)
{
    if (first == NO_ID || second == NO_ID)
        return first != second;
    const Value *a = &details[0].values[first], *b = &details[1].values[second];
    if (a->kind != b->kind || a->length != b->length ||
        (a->kind == VALUE_NUMBER && a->number != b->number))
        return true;
    for (size_t at = 0; a->kind > VALUE_NUMBER && at < MAX(a->stored, b->stored); at++)
        if (values_differ(details, value_item(a, at), value_item(b, at)))
            return true;
    return false;
}

typedef struct {
    const CaseStart *start;
    const Recording *recordings, *details;
    const Tree *tree;
    uint32_t last_look;
} RunPair;

static ValueId value_in(const RunPair *pair, size_t way, VariableId variable, uint32_t look)
{
    const uint32_t offset = pair->start->watched * look / LOOKS;
    return recording_value_before(&pair->details[way], variable,
                                  pair->start->positions[way] + offset);
}

static bool differs_at(const RunPair *pair, VariableId variable, uint32_t look)
{
    return values_differ(pair->details, value_in(pair, 0, variable, look),
                         value_in(pair, 1, variable, look));
}

static bool always_differs(const RunPair *pair, VariableId variable)
{
    for (uint32_t look = 0; look <= pair->last_look; look++)
        if (!differs_at(pair, variable, look))
            return false;
    return true;
}

/* The last look before a list that was the same in both runs stops being so. */
static uint32_t look_before_spreading(const RunPair *pair)
{
    for (uint32_t look = 1; look <= LOOKS; look++)
        for (VariableId id = 0; id < pair->recordings->variable_count; id++) {
            const ValueId value = value_in(pair, 0, id, look);
            if (value != NO_ID && pair->details->values[value].kind > VALUE_NUMBER &&
                !differs_at(pair, id, look - 1) && differs_at(pair, id, look))
                return look - 1;
        }
    return LOOKS;
}

/* Outside the statements that it holds. */
static bool head_names(const Tree *tree, const SyntaxNode *statement, const char *name)
{
    FOR_EACH_NODE (node, statement)
        if (node_is(node, NODE_BODY) && node != statement)
            node += node->size - 1;
        else if (node->size == 1 && node_spells(tree, node, name))
            return true;
    return false;
}

typedef struct {
    VariableId variable;
    const SyntaxNode *use; /* the last statement to name it before the runs part, or NULL */
    size_t used_at;
    bool is_in_answer; /* a statement names it beside a # */
    int rank;
} Leftover;

static void find_last_use(const RunPair *pair, const size_t *ends, Leftover *leftover)
{
    const Recording *recording = pair->recordings;
    const Variable *variable = &recording->variables[leftover->variable];
    for (SiteId site = 0; site < recording->site_count; site++) {
        const SyntaxNode *statement = statement_at(pair->tree, recording->sites[site].start);
        if (!ends[site] ||
            (variable->function != NO_ID &&
             variable->function != recording->sites[site].function) ||
            !head_names(pair->tree, statement, variable->name))
            continue;
        leftover->is_in_answer |=
            node_is(statement, NODE_SIMPLE) &&
            memchr(pair->tree->text + statement->start, '#', statement->end - statement->start);
        if (ends[site] > leftover->used_at) {
            leftover->use = statement;
            leftover->used_at = ends[site];
        }
    }
}

/* What the runs part on comes first. Then comes a number, since an array may only hold rubbish that
 * is never read. The number of the case does not count, nor does the text that gathers the answers.
 */
static int rank_of(const RunPair *pair, const Leftover *leftover)
{
    const ValueId after = value_in(pair, 0, leftover->variable, 0),
                  alone = value_in(pair, 1, leftover->variable, 0);
    if (!leftover->use || after == NO_ID || alone == NO_ID)
        return 0;
    const Value *a = &pair->details[0].values[after], *b = &pair->details[1].values[alone];
    const bool is_number = a->kind == VALUE_NUMBER && b->kind == VALUE_NUMBER;
    if (leftover->is_in_answer && (!is_number || a->number == b->number + 1))
        return 0;
    const bool is_at_parting = leftover->used_at == pair->start->positions[0] + pair->start->alike;
    return 1 + is_number + 2 * is_at_parting;
}

static Leftover find_leftover(const RunPair *pair)
{
    const CaseStart *start = pair->start;
    const Recording *recording = pair->recordings;
    Leftover best = {0};
    size_t *ends = calloc(recording->site_count + 1, sizeof *ends);
    for (size_t at = start->positions[0]; ends && at < start->positions[0] + start->alike; at++)
        ends[recording->trace[at]] = at + 1;
    for (VariableId id = 0; ends && id < recording->variable_count; id++) {
        const Variable *variable = &recording->variables[id];
        if ((variable->function != NO_ID && variable->function != start->function) ||
            head_names(pair->tree, start->loop, variable->name) || !always_differs(pair, id))
            continue;
        Leftover leftover = {id};
        find_last_use(pair, ends, &leftover);
        leftover.rank = rank_of(pair, &leftover);
        if (leftover.rank > best.rank ||
            (leftover.rank == best.rank && leftover.used_at > best.used_at))
            best = leftover;
    }
    free(ends);
    return best;
}

void blame_leftover(const CaseStart *start, const Recording recordings[2],
                    const Recording details[2], const Tree *tree, Language language,
                    Finding *finding)
{
    RunPair pair = {start, recordings, details, tree, LOOKS};
    Leftover leftover = find_leftover(&pair);
    if (leftover.rank == 0) {
        /* What was left may have been moved out into another variable before the runs part. */
        pair.last_look = look_before_spreading(&pair);
        leftover = find_leftover(&pair);
    }
    if (leftover.rank == 0)
        return;
    const char *name = recordings->variables[leftover.variable].name;
    Buffer values[2] = {0};
    for (size_t way = 0; way < 2; way++)
        value_write(&details[way], value_in(&pair, way, leftover.variable, 0), SHOWN_BYTES,
                    &values[way]);
    finding_say(finding, tr(language, "The variable %s is left over."), name);
    if (strcmp(buffer_text(&values[0]), buffer_text(&values[1])) != 0)
        finding_say(finding,
                    tr(language, "It is %s when that case starts, and %s when a first case does."),
                    buffer_text(&values[0]), buffer_text(&values[1]));
    buffer_free(&values[0]);
    buffer_free(&values[1]);
    Buffer *why = suspect_add(tree, finding, start->loop->line,
                              MIN(start->loop->line + 2, start->loop->last_line));
    if (why)
        buffer_printf(why, tr(language, "Each case starts here, with %s as the last one left it."),
                      name);
    why = suspect_add(tree, finding, leftover.use->line, leftover.use->line);
    if (why)
        buffer_printf(why, tr(language, "%s is used here."), name);
}
