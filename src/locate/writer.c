#include "locate/writer.h"

#include "changes/questions.h"
#include "locate/row_maker.h"
#include "recording/questions.h"

#include <string.h>

/* A statement that calls a function only hands on what that made, or what it is given. */
static uint32_t line_at(const Recording *detail, size_t position)
{
    if (position == NO_POSITION)
        return 0;
    const Site *site = &detail->sites[detail->trace[position]];
    const size_t event = recording_event_at(detail, position + 1);
    const bool calls =
        event != NO_EVENT && detail->events[event].call != NO_ID &&
        detail->events[detail->calls[detail->events[event].call].first_event].trace_at ==
            position + 1;
    return calls ? 0 : site->line;
}

/* A value that was handed on was made in a variable that held the same board or row, by a statement
 * before the position `end`. */
static size_t find_maker(const Recording *detail, ValuePath path, size_t event, size_t first_event,
                         size_t end)
{
    const ValueId whole = recording_value_at(detail, path.variable, event);
    for (uint32_t level = 0; level < path.depth; level++) {
        ValuePath start = path;
        start.depth = level;
        const ValueId part = recording_part(detail, whole, &start);
        ValuePath rest = {.depth = path.depth - level};
        memcpy(rest.indexes, path.indexes + level, rest.depth * sizeof *rest.indexes);
        for (size_t at = event; at > first_event; at--)
            for (uint32_t i = 0; i < detail->events[at].change_count; i++) {
                const Change *change = &detail->events[at].changes[i];
                rest.variable = change->variable;
                const size_t position =
                    change->value == part ? recording_last_write_at(detail, rest, at) : NO_POSITION;
                if (line_at(detail, position) && position >= detail->events[first_event].trace_at &&
                    position < end)
                    return position;
            }
    }
    return NO_POSITION;
}

/* The statement that last changed any list or object. */
static size_t find_last_store(const Recording *detail, size_t event, size_t first_event)
{
    for (size_t at = event; at > first_event; at--)
        for (uint32_t i = 0; i < detail->events[at].change_count; i++) {
            const Change *change = &detail->events[at].changes[i];
            const Variable *variable = &detail->variables[change->variable];
            if (detail->values[change->value].kind < VALUE_SEQUENCE ||
                variable->scope == SCOPE_RESULT)
                continue;
            const size_t position =
                recording_last_write_at(detail, (ValuePath){change->variable}, at);
            if (line_at(detail, position))
                return position;
        }
    return NO_POSITION;
}

/* 0 if unknown. */
static uint32_t calling_line(const Recording *detail, CallId call)
{
    const CallId caller = detail->calls[call].caller;
    for (size_t at = caller == NO_ID ? 0 : detail->calls[call].first_event; at-- > 0;)
        if (detail->events[at].call == caller &&
            detail->sites[detail->events[at].site].kind == SITE_STATEMENT)
            return detail->sites[detail->events[at].site].line;
    return 0;
}

static bool decides_anything(const SyntaxNode *function)
{
    FOR_EACH_NODE (node, function)
        if (node_is(node, NODE_IF) || node_is(node, NODE_LOOP) || node_is(node, NODE_SWITCH))
            return true;
    return !function;
}

/* Whether the line's last name is a parameter that its function never sets, tests or reckons with.
 */
static bool hands_on_parameter(const Tree *tree, uint32_t line)
{
    const SyntaxNode *function = tree_function_at(tree, line), *last = NULL;
    const SyntaxNode *parameters = node_below(function, NODE_PARAMETERS);
    FOR_EACH_NODE (node, function)
        last = node->line == line && node_is(node, NODE_NAME) ? node : last;
    bool is_parameter = false;
    FOR_EACH_NODE (use, last ? function : NULL) {
        if (use->size > 1 || !nodes_spell_alike(tree, use, last))
            continue;
        if (node_contains(parameters, use))
            is_parameter = true;
        else if (node_is(use->parent, NODE_BINARY) || node_above(use, NODE_CONDITION) ||
                 is_assigned(use))
            return false;
    }
    return is_parameter && !node_is(last, NODE_INDEX);
}

/* A function with no branch or loop only stores what it is told to. One that has them may still be
 * told where a piece is to go. */
static uint32_t find_cause(const Tree *tree, const Recording *detail, size_t position,
                           bool has_wrong_target)
{
    uint32_t line = line_at(detail, position);
    const CallId first = line ? detail->events[recording_event_at(detail, position)].call : NO_ID;
    for (CallId call = first; call != NO_ID; call = detail->calls[call].caller) {
        const bool is_told = (call == first && !decides_anything(tree_function_at(tree, line))) ||
                             (has_wrong_target && hands_on_parameter(tree, line));
        const uint32_t outer = is_told ? calling_line(detail, call) : 0;
        if (outer == 0)
            break;
        line = outer;
    }
    return line;
}

/* Returns the position of the statement, or NO_POSITION. */
static size_t find_writer(const Recording *detail, ValuePath path, size_t first, size_t event,
                          WriterKind *kind)
{
    size_t position = recording_last_write_at(detail, path, event);
    *kind = WROTE_IT;
    if (position != NO_POSITION)
        return line_at(detail, position) ? position
                                         : find_maker(detail, path, event, first, NO_POSITION);
    /* A store that is missing belongs where the same is stored for another piece or row. */
    const ValueId whole = recording_value_at(detail, path.variable, event);
    const uint32_t count = whole == NO_ID || path.depth == 0 ? 0 : detail->values[whole].stored;
    for (path.indexes[0] = 0; path.indexes[0] < count && position == NO_POSITION; path.indexes[0]++)
        position = recording_last_write_at(detail, path, event);
    *kind = position != NO_POSITION ? WROTE_ITS_LIKE : STORED_LAST;
    return position != NO_POSITION ? position : find_last_store(detail, event, first);
}

/* The statement at `position` may only copy a row or a board that was made elsewhere. */
static size_t past_copies(const Recording *detail, const CheckedSteps *steps, size_t first,
                          size_t event, size_t position)
{
    for (size_t at = first + 1; at <= event; at++) {
        const size_t maker = row_maker_at(detail, &steps->wrong_row, at);
        if (line_at(detail, maker) && maker >= detail->events[first].trace_at && maker < position)
            return maker;
    }
    return MIN(position, find_maker(detail, steps->wrong_value, event, first, position));
}

ValueWriter writer_of_wrong_value(const Tree *tree, const Recording *detail,
                                  const Recording *recording, const CheckedSteps *steps)
{
    const size_t event = recording_same_event(detail, recording, steps->shown_step.last_event);
    const size_t first =
        recording_event_at(detail, recording->events[steps->shown_step.first_event].trace_at);
    if (event == NO_EVENT || first == NO_EVENT)
        return (ValueWriter){0};
    WriterKind kind;
    size_t position = find_writer(detail, steps->wrong_value, first, event, &kind);
    if (kind == WROTE_IT && steps->wrong_row.length > 0)
        position = past_copies(detail, steps, first, event, position);
    if (steps->wrong_row.follows_neighbour && kind != WROTE_IT)
        return (ValueWriter){0};
    kind = steps->wrong_row.follows_neighbour ? WROTE_ITS_NEIGHBOUR : kind;
    return (ValueWriter){
        kind, line_at(detail, position),
        find_cause(tree, detail, position, steps->has_wrong_target && kind == WROTE_IT)};
}
