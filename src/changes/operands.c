/* Changes to what an expression works on: a variable, a cell, an argument, a missing copy. */
#include "changes/questions.h"

#include <string.h>

/* Names */

enum { MAX_STAND_INS = 6 };

/* Steps outward from a node through its function, three times as far back as forward. Start with a
 * `step` of 0. */
static const SyntaxNode *next_nearby(const ChangeBuilder *builder, const SyntaxNode *node,
                                     size_t *step)
{
    enum { REACH = 600 };
    const SyntaxNode *function = node_above(node, NODE_FUNCTION);
    const SyntaxNode *around = function ? function : builder->tree->nodes;
    while (++*step < REACH) {
        const bool is_back = *step % 4 != 0;
        const size_t distance = is_back ? *step - *step / 4 : *step / 4;
        if (is_back ? distance <= (size_t)(node - around)
                    : distance < (size_t)(around + around->size - node))
            return is_back ? node - distance : node + distance;
    }
    return NULL;
}

/* Where types are not declared, a list that is only handed on has no shape that can be seen. */
static bool may_stand_in(const ChangeBuilder *builder, const DeclaredVariable *other,
                         const DeclaredVariable *own, ValueType type)
{
    if (builder->templates->declares_types || !own || own->is_counted_with ||
        other->is_counted_with)
        return types_agree(type, other->type);
    return type.dimensions == other->type.dimensions || type.dimensions == 0 ||
           other->type.dimensions == 0;
}

/* Where a place names it more than once, and this is the first. */
static void replace_throughout(ChangeBuilder *builder, double likelihood, const SyntaxNode *node,
                               const SyntaxNode *other)
{
    const DeclaredVariable *variable = variable_named_by(&builder->variables, node);
    change_begin(builder, CHANGE_REPLACES, likelihood);
    FOR_EACH_NODE (each, variable ? place_of(builder, node).node : NULL)
        if (variable_named_by(&builder->variables, each) == variable) {
            builder->is_spoiled |= each < node || is_assigned(each);
            change_replace(builder, each, fill(builder, "$1", other, NULL));
        }
    builder->is_spoiled |= builder->change.edit_count < 2;
    change_end(builder);
}

/* Puts in the variables of the same type that are used nearest to it. */
static void change_variable(ChangeBuilder *builder, const SyntaxNode *node)
{
    const Variables *variables = &builder->variables;
    const ValueType type = type_of(variables, node);
    const DeclaredVariable *tried[MAX_STAND_INS + 1] = {variable_named_by(variables, node)};
    const bool is_constant = tried[0] && tried[0]->is_constant;
    size_t count = 1, step = 0;
    if (node_is(node, NODE_VARIABLE) || place_of(builder, node).kind == PLACE_STEP ||
        (node_is(node->parent, NODE_CALL) && type.base == BASE_OBJECT &&
         !builder->templates->declares_types))
        return;
    /* There are few variables of any other type, so each is a likelier slip. */
    double likelihood = node_is(node, NODE_NUMBER) ? .22 : is_number_type(type) ? .3 : .55;
    for (const SyntaxNode *other;
         count < COUNT_OF(tried) && (other = next_nearby(builder, node, &step));) {
        const DeclaredVariable *variable = variable_named_by(variables, other);
        size_t earlier = 0;
        while (earlier < count && tried[earlier] != variable)
            earlier++;
        if (!variable || earlier < count || !may_stand_in(builder, variable, tried[0], type) ||
            (variable->is_constant && !is_constant &&
             (is_assigned(node) || !is_number_type(type))) ||
            !can_stand_at(builder, other, node))
            continue;
        /* In Python, to assign to a global would make it a local. */
        if (builder->templates->indents && is_assigned(node) && tried[0] &&
            variable->scope != tried[0]->scope)
            continue;
        tried[count++] = variable;
        offer(builder, likelihood, node, fill(builder, "$1", other, NULL));
        replace_throughout(builder, likelihood * .7, node, other);
        likelihood *= .8;
    }
}

/* A 0 or a 1 that is stored or handed on, where it should be what was counted. */
static void use_variable_for_number(ChangeBuilder *builder, const SyntaxNode *number)
{
    const bool is_stored =
        node_is(number->parent, NODE_ASSIGNMENT) || node_is(number->parent, NODE_ARGUMENTS) ||
        node_is(number, NODE_INDEX) ||
        (node_is(number, NODE_INITIALIZER) && node_is(number->parent->parent->parent, NODE_LOOP));
    if (is_stored && !may_need_variable(builder, number) &&
        (node_spells(builder->tree, number, "0") || node_spells(builder->tree, number, "1")))
        change_variable(builder, number);
}

static bool is_place_to_insert(const ChangeBuilder *builder, const SyntaxNode *call)
{
    return node_is(call->parent, NODE_ARGUMENTS) && call == node_named_child(call->parent, 0) &&
           node_spells_any(builder->tree, call->parent - 1, "insert splice");
}

static void change_library_name(ChangeBuilder *builder, const SyntaxNode *name)
{
    const char *const *names = builder->templates->confused_names;
    const bool is_of_vector = node_is(name->parent, NODE_MEMBER) &&
                              type_of(&builder->variables, name->parent + 1).vectors > 0;
    for (size_t i = 0; names[i] && !function_called_by(builder->tree, name[1].parent); i++)
        /* A vector cannot be added to at its front, and a range needs both its ends. */
        if (node_spells(builder->tree, name, names[i]) &&
            !(is_of_vector && strchr(names[i], '_')) &&
            (!node_spells_any(builder->tree, name, "begin end") ||
             is_place_to_insert(builder, name[1].parent)))
            offer(builder, .6, name, names[i ^ 1]);
}

static bool is_field_of_data(const SyntaxNode *member)
{
    return node_is(member, NODE_MEMBER) &&
           !(node_is(member->parent, NODE_CALL) && member == member->parent + 1);
}

/* Puts in the other fields that are used nearby on the same object, as y for x. */
static void change_field(ChangeBuilder *builder, const SyntaxNode *member)
{
    const Tree *tree = builder->tree;
    const SyntaxNode *tried[3] = {member};
    size_t count = 1, step = 0;
    for (const SyntaxNode *other;
         count < COUNT_OF(tried) && (other = next_nearby(builder, member, &step));) {
        bool is_new = is_field_of_data(other) && nodes_spell_alike(tree, other + 1, member + 1) &&
                      is_number(builder, other);
        for (size_t i = 0; i < count && is_new; i++)
            is_new = !nodes_spell_alike(tree, other, tried[i]);
        if (is_new) {
            tried[count++] = other;
            offer(builder, .3, node_last_child(member),
                  fill(builder, "$1", node_last_child(other), NULL));
        }
    }
}

static bool take_the_same(const Tree *tree, const SyntaxNode *a, const SyntaxNode *b)
{
    const SyntaxNode *first = node_below(a, NODE_PARAMETERS),
                     *second = node_below(b, NODE_PARAMETERS);
    bool are_alike = first && node_named_count(first) == node_named_count(second) &&
                     (!node_field(a, "type") ||
                      nodes_spell_alike(tree, node_field(a, "type"), node_field(b, "type")));
    for (size_t i = 0; are_alike && i < node_named_count(first); i++) {
        const SyntaxNode *one = node_named_child(first, i), *other = node_named_child(second, i);
        are_alike = !node_field(one, "type") ||
                    (shape_of(one) == shape_of(other) &&
                     nodes_spell_alike(tree, node_field(one, "type"), node_field(other, "type")));
    }
    return are_alike;
}

/* Calls, in its place, the function before or after it that takes the same arguments. */
static void change_callee(ChangeBuilder *builder, const SyntaxNode *call)
{
    enum { MOST = 3 };
    const SyntaxNode *own = definition_called_by(builder->tree, call);
    size_t count = 0;
    FOR_EACH_CHILD (other, own && node_is(call + 1, NODE_NAME) ? own->parent : NULL) {
        const SyntaxNode *name =
            node_is(other, NODE_FUNCTION) ? node_below(other, NODE_FUNCTION_NAME) : NULL;
        /* C knows only those that came before. */
        if (name && other != own && !node_contains(other, call) && !node_contains(own, call) &&
            (other < call || !builder->templates->declares_before_use) &&
            take_the_same(builder->tree, own, other) && count++ < MOST)
            offer(builder, .45, call + 1, fill(builder, "$1", name, NULL));
    }
}

/* Indexes */

/* Whether it is `grid[row][column]`, and no more of a longer chain. */
static bool is_cell(const SyntaxNode *node)
{
    return index_of(node) && index_of(node + 1) && !node_is(node + 2, NODE_SUBSCRIPT);
}

/* Also where the same cell is named again on its line. */
static void move_cell(ChangeBuilder *builder, double likelihood, const SyntaxNode *cell,
                      const SyntaxNode *row, const SyntaxNode *column)
{
    const SyntaxNode *end = builder->tree->nodes + builder->tree->count;
    for (size_t most = 1; most <= 3; most += 2) {
        size_t count = 0;
        change_begin(builder, CHANGE_REPLACES, likelihood);
        for (const SyntaxNode *each = cell; each < end && each->line == cell->line && count < most;
             each++)
            if (nodes_spell_alike(builder->tree, each, cell)) {
                change_replace(builder, index_of(each + 1), fill(builder, "$1", row, NULL));
                change_replace(builder, index_of(each), fill(builder, "$1", column, NULL));
                count++;
            }
        builder->is_spoiled |= most > 1 && count == 1;
        change_end(builder);
    }
}

static void change_cell(ChangeBuilder *builder, const SyntaxNode *cell)
{
    const Tree *tree = builder->tree;
    const SyntaxNode *tried[3] = {cell};
    if (!nodes_spell_alike(tree, index_of(cell), index_of(cell + 1)) &&
        !node_is(index_of(cell), NODE_NUMBER) && !node_has_type(index_of(cell), "slice"))
        move_cell(builder, .6, cell, index_of(cell), index_of(cell + 1));
    size_t count = 1, step = 0;
    for (const SyntaxNode *other;
         count < COUNT_OF(tried) && (other = next_nearby(builder, cell, &step));) {
        bool is_new = is_cell(other) && can_stand_at(builder, index_of(other), cell) &&
                      can_stand_at(builder, index_of(other + 1), cell);
        for (size_t i = 0; i < count && is_new; i++)
            is_new = !nodes_spell_alike(tree, index_of(other), index_of(tried[i])) &&
                     !nodes_spell_alike(tree, index_of(other + 1), index_of(tried[i] + 1));
        if (is_new) {
            tried[count++] = other;
            move_cell(builder, .45, cell, index_of(other + 1), index_of(other));
        }
    }
}

static const SyntaxNode *last_variable_in(const ChangeBuilder *builder, const SyntaxNode *code)
{
    const SyntaxNode *last = NULL;
    FOR_EACH_NODE (node, code)
        last = variable_named_by(&builder->variables, node) ? node : last;
    return is_number(builder, last) ? last : NULL;
}

/* Makes a[n - i][j] into a[n - j][i]. */
static void exchange_counters(ChangeBuilder *builder, const SyntaxNode *cell)
{
    const SyntaxNode *row = index_of(cell + 1), *column = index_of(cell);
    const SyntaxNode *a = last_variable_in(builder, row), *b = last_variable_in(builder, column);
    if (!a || !b || (a == row && b == column) || nodes_spell_alike(builder->tree, a, b))
        return;
    change_begin(builder, CHANGE_REPLACES, .6);
    change_replace(builder, a, fill(builder, "$1", b, NULL));
    change_replace(builder, b, fill(builder, "$1", a, NULL));
    change_end(builder);
}

/* The variable that is named most often in loops' heads, and is no loop's own. */
static const SyntaxNode *side_of_board(const ChangeBuilder *builder)
{
    const Variables *variables = &builder->variables;
    const DeclaredVariable *list = BUFFER_ITEMS(DeclaredVariable, &variables->list);
    const SyntaxNode *best = NULL;
    size_t most = 0;
    for (size_t i = 0; i < BUFFER_COUNT(DeclaredVariable, &variables->list); i++) {
        size_t count = 0;
        FOR_EACH_NODE (node, is_number_type(list[i].type) ? list[i].scope : NULL)
            if (variable_named_by(variables, node) == &list[i])
                count += is_limit(builder, node);
        const bool is_global = !node_above(list[i].name, NODE_FUNCTION);
        if (count > most || (!best && is_global && is_number_type(list[i].type))) {
            best = list[i].name;
            most = count;
        }
    }
    return best;
}

static void mirror_index(ChangeBuilder *builder, const SyntaxNode *index, const SyntaxNode *side)
{
    if (node_is(index, NODE_NAME) && can_stand_at(builder, side, index))
        offer(builder, .2, index, fill(builder, "$1 - 1 - $2", side, index));
    if (is_sum(index) && is_sum(index + 1))
        offer(builder, .3, index, fill(builder, "$1", node_last_child(index), NULL));
}

/* Whole values */

/* scanf is given addresses. */
static ValueType type_of_item(const ChangeBuilder *builder, const SyntaxNode *item)
{
    const bool is_address = node_has_type(node_first_child(item), "&");
    return type_of(&builder->variables, is_address ? node_last_child(item) : item);
}

static void swap_items(ChangeBuilder *builder, const SyntaxNode *a, const SyntaxNode *b)
{
    const ValueType type = type_of_item(builder, a);
    if (!types_agree(type, type_of_item(builder, b)) || nodes_spell_alike(builder->tree, a, b) ||
        node_has_type(node_first_child(a), "&") != node_has_type(node_first_child(b), "&"))
        return;
    if ((may_need_variable(builder, a) || may_need_variable(builder, b)) &&
        shape_of(a) != shape_of(b))
        return;
    /* A row and a column are written alike. */
    change_begin(builder, CHANGE_REPLACES,
                 !is_number_type(type)        ? .5
                 : shape_of(a) == shape_of(b) ? .3
                                              : .2);
    change_replace(builder, a, fill(builder, "$1", b, NULL));
    change_replace(builder, b, fill(builder, "$1", a, NULL));
    change_end(builder);
}

static bool is_read_from_stream(const SyntaxNode *node)
{
    return node_is(node, NODE_BINARY) && node_has_type(operator_of(node), ">>");
}

/* Among arguments, the items of a record, or variables that are read or unpacked together. */
static void swap_neighbours(ChangeBuilder *builder, const SyntaxNode *list)
{
    if (is_read_from_stream(list) && is_read_from_stream(list + 1))
        swap_items(builder, node_last_child(list + 1), node_last_child(list));
    const bool is_list = node_is(list, NODE_ARGUMENTS) || node_has_type(list, "pattern_list") ||
                         (node_is(list, NODE_LIST) && node_below(list, NODE_NAME));
    for (size_t i = 1; is_list && node_named_child(list, i); i++)
        swap_items(builder, node_named_child(list, i - 1), node_named_child(list, i));
}

static void keep_the_larger(ChangeBuilder *builder, const SyntaxNode *assignment)
{
    const SyntaxNode *target = assignment + 1, *value = node_last_child(assignment);
    const DeclaredVariable *variable = variable_named_by(&builder->variables, target);
    if (!variable || variable->name == target || !is_number_type(variable->type) ||
        node_is(value, NODE_NUMBER) || node_is(value, NODE_BOOLEAN) || is_sum(value) ||
        !node_is(assignment->parent, NODE_SIMPLE))
        return;
    Buffer text = {0};
    buffer_printf(&text, "%.*s = %s", NODE_TEXT(builder->tree, target),
                  fill(builder, builder->templates->larger, target, value));
    offer(builder,
          node_is(variable->scope, NODE_FUNCTION) ? .5
          : function_of(variable->scope)          ? .35
                                                  : .8,
          assignment, buffer_text(&text));
    buffer_free(&text);
}

/* The expression that copies the list but not what it holds, or NULL. */
static const SyntaxNode *shallow_copy_of(const SyntaxNode *name)
{
    const SyntaxNode *parent = name->parent, *copy = NULL;
    if (node_has_type(index_of(parent), "slice") ||
        (node_is(parent, NODE_CALL) && name == parent + 1))
        copy = parent;
    else if ((node_is(parent, NODE_MEMBER) && node_is(parent->parent, NODE_CALL)) ||
             node_has_type(parent, "spread_element"))
        copy = parent->parent;
    return node_is(copy, NODE_CALL) && node_named_count(node_last_child(copy)) > 0 ? NULL : copy;
}

/* A grid that is handed on as it is, or as a copy that shares its rows. */
static void copy_grid(ChangeBuilder *builder, const SyntaxNode *name)
{
    const SyntaxNode *use = shallow_copy_of(name) ? shallow_copy_of(name) : name;
    const bool is_handed_on = node_is(use->parent, NODE_ARGUMENTS) ||
                              node_is(use, NODE_INITIALIZER) ||
                              (node_is(use->parent, NODE_ASSIGNMENT) && !is_assigned(use));
    if (is_handed_on)
        offer(builder, .8, use, fill(builder, builder->templates->copied_grid, name, NULL));
}

/* JavaScript's reverse gives the list back, and so is taken to leave it as it was. */
static void reverse_a_copy(ChangeBuilder *builder, const SyntaxNode *call)
{
    const SyntaxNode *list = receiver_of(call);
    if (builder->templates->copied_row && !builder->templates->declares_types &&
        (node_is(list, NODE_NAME) || node_is(list, NODE_SUBSCRIPT)) &&
        !node_is(call->parent, NODE_SIMPLE) &&
        node_spells(builder->tree, node_last_child(call) - 1, "reverse"))
        offer(builder, .8, list, fill(builder, builder->templates->copied_row, list, NULL));
}

/* One function merges the lines of all four moves, and two of those should start at the far end. */
static void work_from_other_end(ChangeBuilder *builder, const SyntaxNode *call)
{
    const SyntaxNode *called = definition_called_by(builder->tree, call),
                     *arguments = node_last_child(call);
    if (builder->templates->from_other_end && builder->numbers.seeks_largest_cell &&
        node_below(called, NODE_LOOP) && node_named_count(arguments) == 1 &&
        !node_is(call->parent, NODE_SIMPLE))
        offer(builder, .7, call,
              fill(builder, builder->templates->from_other_end, call + 1,
                   node_named_child(arguments, 0)));
}

static void copy_row(ChangeBuilder *builder, const SyntaxNode *row)
{
    const DeclaredVariable *grid = variable_named_by(&builder->variables, row + 1);
    const bool is_stored = node_is(row->parent, NODE_ARGUMENTS) ||
                           (node_is(row->parent, NODE_ASSIGNMENT) && !is_assigned(row));
    if (builder->templates->copied_row && is_stored && grid && grid->type.base == BASE_NUMBER &&
        (builder->templates->declares_types ? grid->type.dimensions == 2
                                            : node_is(index_of(row), NODE_NAME)))
        offer(builder, grid->type.dimensions == 2 ? .7 : .3, row,
              fill(builder, builder->templates->copied_row, row, NULL));
}

/* Where types are not declared, a grid that is only handed on looks like a number, and one that is
 * only copied like an object. */
static bool may_be_grid(const ChangeBuilder *builder, const SyntaxNode *node)
{
    const ValueType type = type_of(&builder->variables, node);
    if (builder->templates->declares_types)
        return type.base == BASE_NUMBER && type.dimensions == 2;
    if (type.base != BASE_NUMBER)
        return shallow_copy_of(node) &&
               node_spells_any(builder->tree, node_last_child(node->parent), "slice copy");
    return type.dimensions > 0 || shallow_copy_of(node) ||
           (node_is(node->parent, NODE_ARGUMENTS) && node == node->parent + 2);
}

static void change_name(ChangeBuilder *builder, const SyntaxNode *node)
{
    const DeclaredVariable *variable = variable_named_by(&builder->variables, node);
    if (node_is(node, NODE_MEMBER) ? !node_is(node->parent, NODE_CALL) && !is_number(builder, node)
                                   : variable != NULL)
        change_variable(builder, node);
    if (builder->templates->copied_grid && may_be_grid(builder, node) &&
        !(variable && variable->is_counted_with) && !is_range_argument(builder, node))
        copy_grid(builder, node);
}

void find_operand_changes(ChangeBuilder *builder)
{
    const SyntaxNode *side = side_of_board(builder);
    FOR_EACH_NODE (node, builder->tree->nodes) {
        if (!node->is_named || !place_of(builder, node).node)
            continue;
        if (node_is(node, NODE_NAME) || node_is(node, NODE_MEMBER))
            change_name(builder, node);
        if (is_field_of_data(node) && is_number(builder, node))
            change_field(builder, node);
        if (node_is(node, NODE_CALL)) {
            change_callee(builder, node);
            reverse_a_copy(builder, node);
            work_from_other_end(builder, node);
        }
        if (node_is(node, NODE_NUMBER))
            use_variable_for_number(builder, node);
        if (node_is(node, NODE_ARGUMENTS) && node_is(node->parent, NODE_CALL))
            change_library_name(builder, node - 1);
        if (is_cell(node)) {
            change_cell(builder, node);
            exchange_counters(builder, node);
            mirror_index(builder, index_of(node), side);
            mirror_index(builder, index_of(node + 1), side);
        }
        swap_neighbours(builder, node);
        if (node_is(node, NODE_ASSIGNMENT))
            keep_the_larger(builder, node);
        if (node_is(node, NODE_SUBSCRIPT))
            copy_row(builder, node);
    }
}
