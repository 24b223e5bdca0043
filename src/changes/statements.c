/* Changes to whole statements: one too many, one in the wrong place, a loop that runs backwards or
 * too far. */
#include "changes/questions.h"

static void move_to(ChangeBuilder *builder, double likelihood, const SyntaxNode *code,
                    ChangePlace gap)
{
    change_begin(builder, CHANGE_MOVES, likelihood);
    change_remove(builder, code);
    change_insert(builder, gap, unindented(builder, code));
    change_end(builder);
}

static void offer_move(ChangeBuilder *builder, double likelihood, const SyntaxNode *code,
                       ChangePlace gap)
{
    if (fits_at(builder, code, gap) && !is_jump(code))
        move_to(builder, likelihood, code, gap);
}

/* One too many */

static void remove_statement(ChangeBuilder *builder, const SyntaxNode *statement)
{
    const SyntaxNode *body = part_of(statement, NODE_BODY);
    const bool is_branch = node_is(statement, NODE_IF) && !node_field(statement, "alternative");
    const bool is_cut = is_branch && is_jump(last_in_body(body));
    /* The only statement of a branch goes with the branch. */
    const SyntaxNode *holder = node_is(statement, NODE_BODY) ? statement : statement->parent;
    const bool is_whole_branch = node_is(holder->parent, NODE_IF) &&
                                 !node_field(holder->parent, "alternative") &&
                                 first_statement(holder) == last_statement(holder);
    if (is_branch || (place_of(builder, statement).node == statement && !is_whole_branch)) {
        change_begin(builder, CHANGE_REMOVES, is_cut ? .95 : .6);
        change_remove(builder, statement);
        change_end(builder);
    }
    if (is_branch && !is_cut) {
        /* One around a search's call of itself is a cut too. */
        change_begin(builder, CHANGE_REPLACES,
                     holds_recursive_call(builder->tree, body) ? .95 : .5);
        change_unwrap(builder, statement);
        change_end(builder);
    }
}

/* Such as the two that move one piece, which a loop then moves again. */
static void remove_pair(ChangeBuilder *builder, const SyntaxNode *statement)
{
    const SyntaxNode *next = next_statement(statement);
    if (!node_is(statement, NODE_SIMPLE) || !node_is(next, NODE_SIMPLE) ||
        (!previous_statement(statement) && !next_statement(next)))
        return;
    change_begin(builder, CHANGE_REMOVES, .25);
    change_remove(builder, statement);
    change_remove(builder, next);
    change_end(builder);
}

/* In the wrong place */

/* What ends a loop's body may belong after the loop, or after one further out. */
static void move_out_of_loops(ChangeBuilder *builder, const SyntaxNode *statement)
{
    const bool is_return = node_is(statement, NODE_RETURN);
    const SyntaxNode *last = statement;
    for (int depth = 1; previous_statement(statement) && !next_statement(last) &&
                        node_is(last->parent->parent, NODE_LOOP);
         depth++) {
        last = last->parent->parent;
        if ((is_return || (depth > 1 && node_is(statement, NODE_SIMPLE))) &&
            fits_at(builder, statement, after(last)))
            move_to(builder, is_return ? .95 : .3, statement, after(last));
    }
}

/* The order of two simple statements seldom matters, unless one sets what the other reads. */
static double likelihood_of_swap(const ChangeBuilder *builder, const SyntaxNode *first,
                                 const SyntaxNode *second)
{
    if (!node_is(first, NODE_SIMPLE) || !node_is(second, NODE_SIMPLE))
        return .4;
    if (assigns_what_is_read(builder, first, second) ||
        assigns_what_is_read(builder, second, first))
        return .45;
    return node_below(first, NODE_CALL) || node_below(second, NODE_CALL) ? .2 : .1;
}

static void move_statement(ChangeBuilder *builder, const SyntaxNode *statement)
{
    const SyntaxNode *next = next_statement(statement), *previous = previous_statement(statement);
    const SyntaxNode *holder =
        node_is(statement->parent, NODE_BODY) ? node_above(statement, NODE_STATEMENT) : NULL;
    if (!node_is(statement, NODE_SIMPLE) && !node_is(statement, NODE_IF) &&
        !node_is(statement, NODE_LOOP))
        return;
    if (next && !node_is(next, NODE_DECLARATION))
        offer_move(builder, likelihood_of_swap(builder, statement, next), statement, after(next));
    /* No switch takes a branch with an `else` away, so what follows it goes before it. */
    if (node_is(previous, NODE_SWITCH) ||
        (node_is(previous, NODE_IF) && node_field(previous, "alternative")))
        offer_move(builder, .4, statement, (ChangePlace){previous, PLACE_BEFORE});
    if (node_is(next, NODE_LOOP))
        offer_move(builder, .45, statement, start_of(part_of(next, NODE_BODY)));
    if (node_is(previous, NODE_LOOP))
        offer_move(builder, .55, statement, end_of(part_of(previous, NODE_BODY)));
    if (next && next_statement(next) && !node_is(next, NODE_LOOP))
        offer_move(builder, .15, statement, after(next_statement(next)));
    if (previous && previous_statement(previous) && !node_is(statement, NODE_LOOP))
        offer_move(builder, .15, statement,
                   (ChangePlace){previous_statement(previous), PLACE_BEFORE});
    if (holder && previous && !next)
        offer_move(builder, .35, statement, after(holder));
    if (holder && next && !previous)
        offer_move(builder, node_is(holder, NODE_IF) ? .55 : .3, statement,
                   (ChangePlace){holder, PLACE_BEFORE});
}

/* Loops */

static void reverse_loop(ChangeBuilder *builder, const SyntaxNode *loop)
{
    const SyntaxNode *sequence = sequence_of(loop), *test = part_of(loop, NODE_CONDITION);
    const SyntaxNode *step = step_of(loop), *start = node_below(loop, NODE_INITIALIZER);
    if (sequence && builder->templates->reversed)
        offer(builder, .3, sequence, fill(builder, builder->templates->reversed, sequence, NULL));
    if (!node_is(step, NODE_INCREMENT) || !is_comparison(test) || !start || start > test ||
        !is_number_type(type_of(&builder->variables, step)))
        return;
    const SyntaxNode *counter = node_named_child(step, 0), *sign = operator_of(test);
    if (!nodes_spell_alike(builder->tree, counter, test + 1))
        return;
    const bool rises = node_has_any_type(sign, "< <="), is_strict = node_has_any_type(sign, "< >");
    change_begin(builder, CHANGE_REPLACES, .3);
    change_replace(builder, start,
                   fill(builder,
                        !is_strict ? "$1"
                        : rises    ? "$1 - 1"
                                   : "$1 + 1",
                        node_last_child(test), NULL));
    change_replace(builder, test, fill(builder, rises ? "$1 >= $2" : "$1 <= $2", counter, start));
    change_replace(builder, step, fill(builder, rises ? "$1--" : "$1++", counter, NULL));
    change_end(builder);
}

static bool calls_method_of(const ChangeBuilder *builder, const SyntaxNode *code,
                            const SyntaxNode *list)
{
    FOR_EACH_NODE (node, list ? code : NULL)
        if (receiver_of(node) && nodes_spell_alike(builder->tree, receiver_of(node), list))
            return true;
    return false;
}

/* A loop that takes items out of the list that it goes through skips every second one. */
static void keep_place_in_list(ChangeBuilder *builder, const SyntaxNode *loop)
{
    const SyntaxNode *body = part_of(loop, NODE_BODY), *sequence = sequence_of(loop),
                     *step = step_of(loop);
    const SyntaxNode *size = node_last_child(part_of(loop, NODE_CONDITION));
    const SyntaxNode *measured = node_is(size, NODE_MEMBER) ? size + 1 : receiver_of(size);
    if (builder->templates->copied_row && !builder->templates->declares_types &&
        calls_method_of(builder, body, sequence))
        offer(builder, .8, sequence, fill(builder, builder->templates->copied_row, sequence, NULL));
    if (node_is(step, NODE_INCREMENT) && calls_method_of(builder, body, measured))
        offer(builder, .8, step, "");
}

/* A loop that exchanges items from both ends goes past the middle, and exchanges them back. */
static void stop_at_middle(ChangeBuilder *builder, const SyntaxNode *loop)
{
    const SyntaxNode *sequence = sequence_of(loop), *test = part_of(loop, NODE_CONDITION);
    const SyntaxNode *length = is_comparison(test) ? node_last_child(test)
                               : node_is(sequence, NODE_CALL)
                                   ? node_named_child(node_last_child(sequence), 0)
                                   : NULL;
    bool counts_back = false;
    FOR_EACH_NODE (node, length ? part_of(loop, NODE_BODY) : NULL)
        counts_back |= node_is(node, NODE_INDEX) && is_sum(node) && is_sum(node + 1) &&
                       nodes_spell_alike(builder->tree, node + 2, length);
    if (counts_back && !node_below(part_of(loop, NODE_BODY), NODE_LOOP))
        offer(builder, .6, length,
              fill(builder, builder->templates->indents ? "$1 // 2" : "$1 / 2", length, NULL));
}

void find_statement_changes(ChangeBuilder *builder)
{
    FOR_EACH_NODE (node, builder->tree->nodes) {
        if (!node_is(node, NODE_STATEMENT) || node->has_error)
            continue;
        remove_statement(builder, node);
        remove_pair(builder, node);
        move_statement(builder, node);
        move_out_of_loops(builder, node);
        if (node_is(node, NODE_LOOP)) {
            reverse_loop(builder, node);
            keep_place_in_list(builder, node);
            stop_at_middle(builder, node);
        }
    }
}
