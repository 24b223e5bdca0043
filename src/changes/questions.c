#include "changes/questions.h"

#include "changes/layout.h"

bool is_number(const ChangeBuilder *builder, const SyntaxNode *node)
{
    return is_number_type(type_of(&builder->variables, node));
}

bool is_assigned(const SyntaxNode *node)
{
    return node_is(node, NODE_VARIABLE) || node_is(node->parent, NODE_INCREMENT) ||
           (node_is(node->parent, NODE_ASSIGNMENT) && node == node->parent + 1);
}

bool is_sum(const SyntaxNode *node)
{
    return node_is(node, NODE_BINARY) && node_has_any_type(operator_of(node), "+ -");
}

bool is_range_argument(const ChangeBuilder *builder, const SyntaxNode *node)
{
    return node_is(node->parent, NODE_ARGUMENTS) &&
           node_spells(builder->tree, node->parent - 1, "range");
}

bool is_limit(const ChangeBuilder *builder, const SyntaxNode *node)
{
    return node == node_last_child(node->parent) ? is_comparison(node->parent)
                                                 : is_range_argument(builder, node);
}

bool may_need_variable(const ChangeBuilder *builder, const SyntaxNode *node)
{
    const SyntaxNode *parent = node->parent, *declared = parent;
    if (!builder->templates->declares_before_use)
        return false;
    if (node_is(parent, NODE_ARGUMENTS)) {
        const SyntaxNode *defined = function_called_by(builder->tree, parent->parent);
        if (!defined)
            return node_spells(builder->tree, node, "0") ||
                   node_spells(builder->tree, parent - 1, "tie") ||
                   node_spells(builder->tree, parent - 1, "swap");
        declared = node_named_child(node_below(defined->parent, NODE_PARAMETERS), 0);
        for (size_t i = 0; node_named_child(parent, i) != node; i++)
            declared = node_named_child(declared ? declared->parent : NULL, i + 1);
    } else if (node_is(parent, NODE_RETURN)) {
        declared = node_above(node, NODE_FUNCTION);
    }
    return node_has_type(node_field(declared, "declarator"), "reference_declarator");
}

bool can_stand_at(const ChangeBuilder *builder, const SyntaxNode *name, const SyntaxNode *place)
{
    const DeclaredVariable *variable = variable_named_by(&builder->variables, name);
    return variable && variable == variable_found_at(&builder->variables, name, place);
}

const SyntaxNode *index_of(const SyntaxNode *subscript)
{
    const SyntaxNode *index = NULL;
    for (const SyntaxNode *part = node_next(node_first_child(subscript));
         node_is(subscript, NODE_SUBSCRIPT) && node_contains(subscript, part) && !index; part++)
        index = node_is(part, NODE_INDEX) ? part : NULL;
    return index;
}

const SyntaxNode *function_of(const SyntaxNode *node)
{
    return node_above(node, NODE_FUNCTION);
}

const SyntaxNode *loop_of(const SyntaxNode *node)
{
    const SyntaxNode *loop = node_above(node, NODE_LOOP);
    /* Python's `else` comes after its loop. */
    if (node_contains(node_field(loop, "alternative"), node))
        return loop_of(loop);
    return function_of(loop) == function_of(node) ? loop : NULL;
}

const SyntaxNode *step_of(const SyntaxNode *loop)
{
    return node_field(loop, "update") ? node_field(loop, "update") : node_field(loop, "increment");
}

/* Java's grammar has no node for the member. */
const SyntaxNode *receiver_of(const SyntaxNode *call)
{
    if (!node_is(call, NODE_CALL) || !node_has_type(node_last_child(call) - 2, "."))
        return NULL;
    return node_field(call, "object") ? call + 1 : call + 2;
}

bool is_jump(const SyntaxNode *node)
{
    return node_is(node, NODE_BREAK) || node_is(node, NODE_CONTINUE) || node_is(node, NODE_RETURN);
}

const SyntaxNode *assignment_in(const SyntaxNode *statement)
{
    return node_is(statement, NODE_SIMPLE) && node_is(statement + 1, NODE_ASSIGNMENT)
               ? statement + 1
               : NULL;
}

/* Whether every name in the code would mean a variable of its type there, and every jump have a
 * place to go. */
bool fits_at(const ChangeBuilder *builder, const SyntaxNode *code, ChangePlace gap)
{
    const Variables *variables = &builder->variables;
    if (!gap.node || code->has_error || node_is(code, NODE_DECLARATION) ||
        node_contains(code, gap.node))
        return false;
    const SyntaxNode *place = gap.node + (gap.kind == PLACE_AFTER ? gap.node->size - 1 : 0);
    if (!node_is(gap.node, NODE_DECLARATION))
        place = gap.node;
    FOR_EACH_NODE (node, code) {
        const DeclaredVariable *here = variable_named_by(variables, node);
        if (here && !node_contains(code, here->scope)) {
            const DeclaredVariable *there = variable_found_at(variables, node, place);
            /* In Python, to assign to a global would make it a local. */
            const bool would_hide = node_is(node, NODE_VARIABLE) && there && function_of(place) &&
                                    function_of(place) != function_of(code) &&
                                    there->scope != function_of(place);
            if (!there || would_hide ||
                (builder->templates->declares_types && there != here &&
                 !types_agree(there->type, here->type)))
                return false;
        }
        if (builder->templates->declares_types && node_is(node, NODE_VARIABLE) && node != code &&
            variable_found_at(variables, node, place))
            return false;
        if (node_is(node, NODE_GLOBAL))
            return false;
        const SyntaxNode *loop = loop_of(node);
        if (node_has_type(node, "this") && function_of(node) != function_of(place))
            return false;
        /* A macro that heads a loop declares its counter unseen. */
        if (node_is(node, NODE_NAME) && !here && loop && !is_written_out(builder->tree, loop) &&
            !node_contains(code, loop) && !node_contains(loop, place))
            return false;
        if (is_jump(node) &&
            (function_of(node) != function_of(place) ||
             (!node_is(node, NODE_RETURN) && !node_contains(code, loop) && !loop_of(place))))
            return false;
    }
    return true;
}

bool mentions(const ChangeBuilder *builder, const SyntaxNode *code,
              const DeclaredVariable *variable, int calls_to_follow)
{
    FOR_EACH_NODE (node, code) {
        if (variable_named_by(&builder->variables, node) == variable)
            return true;
        if (node_is(node, NODE_CALL) && calls_to_follow > 0 &&
            mentions(builder, definition_called_by(builder->tree, node), variable,
                     calls_to_follow - 1))
            return true;
    }
    return false;
}

/* Whether it gives something a first value that depends on no other but a size. */
bool is_fresh_value(const ChangeBuilder *builder, const SyntaxNode *value)
{
    const bool is_made = node_is(value, NODE_NUMBER) || node_is(value, NODE_BOOLEAN) ||
                         node_has_any_type(value, "array_creation_expression list_comprehension") ||
                         node_is(value, NODE_LIST) || node_is(node_first_child(value), NODE_LIST);
    FOR_EACH_NODE (node, value)
        if (node_is(node, NODE_SUBSCRIPT) ||
            (node_is(node, NODE_CALL) && !node_spells(builder->tree, node + 1, "range")))
            return false;
    return is_made && !(builder->templates->declares_types && node_is(value, NODE_LIST));
}

bool assigns_what_is_read(const ChangeBuilder *builder, const SyntaxNode *code,
                          const SyntaxNode *reader)
{
    FOR_EACH_NODE (node, code) {
        if (!node->is_named || !is_assigned(node))
            continue;
        FOR_EACH_NODE (read, reader)
            if (nodes_spell_alike(builder->tree, node, read))
                return true;
    }
    return false;
}

void offer_copy(ChangeBuilder *builder, double likelihood, const SyntaxNode *code, ChangePlace gap)
{
    if (fits_at(builder, code, gap))
        offer_insertion(builder, likelihood, gap, unindented(builder, code));
}
