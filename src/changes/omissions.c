/* Resets and repeats that learners leave out. */
#include "changes/questions.h"

#include <string.h>

/* Pasted code shows what is missing: what follows a statement of this shape elsewhere. */
static void add_from_siblings(ChangeBuilder *builder, const SyntaxNode *statement,
                              const uint64_t *shapes)
{
    enum { MOST = 4 };
    const SyntaxNode *nodes = builder->tree->nodes, *next = next_statement(statement);
    const SyntaxNode *offered[MOST];
    size_t count = 0;
    FOR_EACH_NODE (other, nodes) {
        const bool is_alike =
            other != statement && shapes[other - nodes] == shapes[statement - nodes];
        const SyntaxNode *follower = is_alike ? next_statement(other) : NULL;
        bool is_new = follower && !(next && shapes[next - nodes] == shapes[follower - nodes]) &&
                      fits_at(builder, follower, after(statement));
        for (size_t i = 0; i < count && is_new; i++)
            is_new = !nodes_spell_alike(builder->tree, follower, offered[i]);
        if (is_new && count < MOST) {
            offered[count++] = follower;
            offer_copy(builder, next ? .45 : .8, follower, after(statement));
        }
    }
}

/* A count or a flag that one branch forgets, as another statement of the function keeps it. */
static void add_bookkeeping(ChangeBuilder *builder, const SyntaxNode *statement)
{
    enum { MOST = 6 };
    const SyntaxNode *around = function_of(statement), *offered[MOST];
    size_t count = 0;
    if (next_statement(statement) || node_is(statement->parent->parent, NODE_FUNCTION))
        return;
    FOR_EACH_NODE (other, around ? around : node_above(statement, NODE_LOOP)) {
        const SyntaxNode *assignment = assignment_in(other), *value = node_last_child(assignment);
        bool is_new = (node_is(value, NODE_NUMBER) || node_is(value, NODE_BOOLEAN) ||
                       (node_is(other, NODE_SIMPLE) && node_is(other + 1, NODE_INCREMENT))) &&
                      other->parent != statement->parent &&
                      fits_at(builder, other, after(statement));
        for (size_t i = 0; i < count && is_new; i++)
            is_new = !nodes_spell_alike(builder->tree, other, offered[i]);
        if (is_new && count < MOST) {
            offered[count++] = other;
            offer_copy(builder, .28, other, after(statement));
        }
    }
}

static size_t loop_depth(const SyntaxNode *node)
{
    return loop_of(node) ? 1 + loop_depth(loop_of(node)) : 0;
}

/* Does again, at the start of a loop's round or of a function, what is done only once. */
static void offer_reset(ChangeBuilder *builder, const SyntaxNode *original, const SyntaxNode *name,
                        const char *code)
{
    const DeclaredVariable *variable = variable_named_by(&builder->variables, name);
    FOR_EACH_NODE (body, variable && !variable->is_constant ? variable->scope : NULL) {
        const bool is_round = node_is(body, NODE_BODY) && node_is(body->parent, NODE_LOOP);
        const ChangePlace gap = start_of(body);
        if ((is_round || node_is(body, NODE_FUNCTION_BODY)) && gap.node &&
            !node_contains(body, original) && loop_depth(body) <= loop_depth(original) + 2 &&
            mentions(builder, body, variable, 1) &&
            variable_found_at(&builder->variables, name, gap.node) == variable &&
            fits_at(builder, original, gap)) {
            /* What is set just before a loop often belongs just inside it. */
            const bool is_next = next_statement(node_above(name, NODE_STATEMENT)) == body->parent;
            change_begin(builder, CHANGE_ADDS,
                         !is_number_type(variable->type) ? 1
                         : is_next                       ? .7
                                                         : .35);
            change_insert(builder, gap, code);
            change_note_lines(builder, original->line, original->last_line);
            change_end(builder);
        }
    }
}

static void add_resets(ChangeBuilder *builder, const SyntaxNode *statement)
{
    const SyntaxNode *assignment = assignment_in(statement), *call = statement + 1;
    Buffer code = {0};
    if (assignment && node_has_type(operator_of(assignment), "=") &&
        is_fresh_value(builder, node_last_child(assignment))) {
        buffer_puts(&code, unindented(builder, statement));
        offer_reset(builder, statement, assignment + 1, buffer_text(&code));
    } else if (node_is(call, NODE_CALL) &&
               (node_spells(builder->tree, node_last_child(call) - 1, "memset") ||
                node_spells(builder->tree, node_last_child(call) - 1, "fill"))) {
        buffer_puts(&code, unindented(builder, statement));
        offer_reset(builder, statement, node_below(node_last_child(call), NODE_NAME),
                    buffer_text(&code));
    }
    buffer_free(&code);
}

/* Gives a variable its first value again. A grid that was only another's name gets a copy. */
static void reset_declared(ChangeBuilder *builder, const SyntaxNode *value)
{
    const SyntaxNode *name = value->parent + 1;
    const ValueType type = type_of(&builder->variables, name);
    const bool is_grid = type.base == BASE_NUMBER && type.dimensions == 2 && function_of(value);
    if (!node_is(name, NODE_VARIABLE) || node_is(value->parent->parent->parent, NODE_LOOP) ||
        !(is_fresh_value(builder, value) ||
          (is_grid && !node_is(value, NODE_LIST) && !node_is(value, NODE_ARGUMENTS))))
        return;
    const bool is_shared = (node_is(value, NODE_NAME) || node_is(value, NODE_MEMBER)) &&
                           builder->templates->copied_grid;
    Buffer code = {0};
    buffer_puts(&code, fill(builder, "$1 = ", name, NULL));
    buffer_printf(&code, "%s%s",
                  fill(builder, is_shared ? builder->templates->copied_grid : "$1", value, NULL),
                  builder->templates->terminator);
    offer_reset(builder, value, name, buffer_text(&code));
    buffer_free(&code);
}

/* A list that outlives the function that fills it, and is never emptied. */
static void clear_list(ChangeBuilder *builder, const SyntaxNode *name)
{
    const Tree *tree = builder->tree;
    const DeclaredVariable *variable = variable_named_by(&builder->variables, name);
    const SyntaxNode *filler = NULL;
    FOR_EACH_NODE (call, builder->templates->cleared && variable && variable->name == name
                             ? variable->scope
                             : NULL) {
        if (variable_named_by(&builder->variables, receiver_of(call)) != variable)
            continue;
        if (node_spells(tree, node_last_child(call) - 1, "clear"))
            return;
        if (!filler && loop_of(call) &&
            node_spells_any(
                tree, node_last_child(call) - 1,
                "add addFirst addLast offer push push_back push_front append appendleft unshift"))
            filler = loop_of(call);
    }
    if (filler &&
        (function_of(filler) != function_of(name) || (loop_of(filler) && loop_of(filler) > name)))
        offer_insertion(builder, .85, (ChangePlace){filler, PLACE_BEFORE},
                        fill(builder, builder->templates->cleared, name, NULL));
}

/* A loop carries the items of a cell elsewhere, and leaves them there too. */
static void empty_source(ChangeBuilder *builder, const SyntaxNode *loop)
{
    const ChangeTemplates *templates = builder->templates;
    const SyntaxNode *test = part_of(loop, NODE_CONDITION),
                     *start = node_below(loop, NODE_INITIALIZER);
    const SyntaxNode *end = is_comparison(test) ? node_last_child(test) : NULL;
    const SyntaxNode *list = node_is(end, NODE_CALL) ? receiver_of(end)
                             : node_is(end, NODE_MEMBER) && !templates->declares_types
                                 ? end + 1
                                 : sequence_of(loop);
    if (index_of(list) && index_of(list + 1)) {
        const ValueType type = type_of(&builder->variables, list);
        if (templates->cleared && (!templates->declares_types || type.dimensions <= type.vectors))
            offer_insertion(builder, .7, after(loop),
                            fill(builder, templates->cleared, list, NULL));
    } else if (index_of(end) && start && start < test) {
        Buffer code = {0};
        buffer_printf(&code, "%s%s", fill(builder, "$1 = $2", end, start), templates->terminator);
        offer_insertion(builder, .7, after(loop), buffer_text(&code));
        buffer_free(&code);
    }
}

static bool calls_helper(const ChangeBuilder *builder, const SyntaxNode *statement)
{
    const SyntaxNode *call =
        node_is(statement, NODE_SIMPLE) ? node_below(statement, NODE_CALL) : NULL;
    return call && function_called_by(builder->tree, call) &&
           !is_recursive_call(builder->tree, call);
}

/* Such as closing gaps and merging, of which the first is needed on both sides of the second. */
static bool are_stages(const ChangeBuilder *builder, const SyntaxNode *a, const SyntaxNode *b)
{
    return calls_helper(builder, a) && calls_helper(builder, b);
}

/* As a search for a pile that ends the game does. */
static bool returns_from_loop(const SyntaxNode *statement)
{
    return node_is(statement, NODE_LOOP) && node_below(statement, NODE_RETURN);
}

/* What is done after a loop or a call may be needed in each round too, or also before. */
static void repeat_earlier(ChangeBuilder *builder, const SyntaxNode *statement)
{
    const SyntaxNode *previous = previous_statement(statement);
    if (!previous || is_jump(statement))
        return;
    if (node_is(previous, NODE_LOOP))
        offer_copy(builder, node_is(statement, NODE_IF) || returns_from_loop(statement) ? .8 : .3,
                   statement, end_of(part_of(previous, NODE_BODY)));
    if (are_stages(builder, previous, statement))
        offer_copy(builder, .9, statement, (ChangePlace){previous, PLACE_BEFORE});
    else if (!node_is(statement, NODE_IF) &&
             (node_is(previous, NODE_LOOP) || node_is(previous + 1, NODE_CALL)))
        offer_copy(builder, node_is(statement + 1, NODE_CALL) ? .55 : .35, statement,
                   (ChangePlace){previous, PLACE_BEFORE});
}

/* A test that goes through the same items as the loop before it may be needed in that loop. */
static void repeat_in_like_loop(ChangeBuilder *builder, const SyntaxNode *loop)
{
    const SyntaxNode *previous = previous_statement(loop), *body = part_of(loop, NODE_BODY);
    const SyntaxNode *test = last_in_body(body), *head = loop + 1,
                     *other = node_first_child(previous);
    while (head != body && nodes_spell_alike(builder->tree, head, other)) {
        head = node_next(head);
        other = node_next(other);
    }
    if (head == body && node_is(test, NODE_IF))
        offer_copy(builder, .8, test, end_of(other));
}

/* What is done before a loop or a call may be needed after it too. */
static void repeat_later(ChangeBuilder *builder, const SyntaxNode *statement)
{
    const SyntaxNode *next = next_statement(statement);
    if (are_stages(builder, statement, next))
        offer_copy(builder, .9, statement, after(next));
    else if (node_is(next, NODE_LOOP) &&
             (node_is(statement, NODE_LOOP) || node_below(statement, NODE_CALL)))
        offer_copy(builder, .4, statement, after(next));
}

/* A branch that uses up two items, and steps past only one. */
static void step_again(ChangeBuilder *builder, const SyntaxNode *branch)
{
    const SyntaxNode *loop = loop_of(branch), *last = last_in_body(part_of(branch, NODE_BODY));
    const SyntaxNode *step = step_of(loop);
    if (!node_is(step, NODE_INCREMENT) || !last)
        return;
    Buffer code = {0};
    buffer_printf(&code, "%.*s%s", NODE_TEXT(builder->tree, step), builder->templates->terminator);
    offer_insertion(builder, .5, after(last), buffer_text(&code));
    buffer_free(&code);
}

/* A statement that works out a value, such as a reversed list, and keeps nothing. */
static void keep_value(ChangeBuilder *builder, const SyntaxNode *value)
{
    const bool is_call =
        node_is(value, NODE_CALL) && node_spells_any(builder->tree, value + 1, "reversed sorted");
    if (node_is(value, NODE_SUBSCRIPT) && node_is(value + 1, NODE_NAME))
        offer(builder, 1, value, fill(builder, "$1 = $2", value + 1, value));
    else if (is_call && node_named_count(node_last_child(value)) == 1)
        offer(builder, 1, value,
              fill(builder, "$1 = list($2)", node_named_child(node_last_child(value), 0), value));
}

void find_omissions(ChangeBuilder *builder)
{
    const SyntaxNode *nodes = builder->tree->nodes;
    Buffer shapes = {0};
    FOR_EACH_NODE (node, nodes) {
        const uint64_t shape = node_is(node, NODE_STATEMENT) ? shape_of(node) : 0;
        buffer_append(&shapes, &shape, sizeof shape);
    }
    FOR_EACH_NODE (node, shapes.failed || !shapes.bytes ? NULL : nodes) {
        if (node_is(node, NODE_INITIALIZER))
            reset_declared(builder, node);
        if (node_is(node, NODE_VARIABLE))
            clear_list(builder, node);
        if (!node_is(node, NODE_STATEMENT) || node->has_error)
            continue;
        add_from_siblings(builder, node, BUFFER_ITEMS(uint64_t, &shapes));
        add_bookkeeping(builder, node);
        add_resets(builder, node);
        repeat_earlier(builder, node);
        repeat_later(builder, node);
        if (node_is(node, NODE_LOOP)) {
            repeat_in_like_loop(builder, node);
            empty_source(builder, node);
        }
        if (node_is(node, NODE_IF))
            step_again(builder, node);
        if (node_is(node, NODE_SIMPLE))
            keep_value(builder, node + 1);
    }
    builder->set->changes.failed |= shapes.failed;
    buffer_free(&shapes);
}
