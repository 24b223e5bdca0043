/* Values that a program keeps in two places, or should: a saved element, a result that is out of
 * date, and the best tile. */
#include "changes/questions.h"

/* Appends the element or field that a variable was read from. Returns its node, or NULL. */
static const SyntaxNode *write_origin(const ChangeBuilder *builder, const SyntaxNode *name,
                                      Buffer *out)
{
    const SyntaxNode *list = name->parent, *value = node_last_child(name->parent);
    size_t index = 0;
    const bool is_unpacked =
        node_has_any_type(list, "pattern_list tuple_pattern list_pattern array_pattern");
    if (is_unpacked) {
        while (node_named_child(list, index) != name)
            index++;
        value = node_last_child(list->parent);
    }
    const bool is_paired = is_unpacked && node_has_type(value, "expression_list");
    value = is_paired ? node_named_child(value, index) : value;
    if (!node_is(value, NODE_SUBSCRIPT) && !node_is(value, NODE_MEMBER) &&
        !(is_unpacked && node_is(value, NODE_NAME)))
        return NULL;
    buffer_printf(out, "%.*s", NODE_TEXT(builder->tree, value));
    if (is_unpacked && !is_paired)
        buffer_printf(out, "[%zu]", index);
    return value;
}

/* A value that is read into a variable and worked on there, but never put back. */
static void add_stores(ChangeBuilder *builder, const SyntaxNode *name)
{
    const Variables *variables = &builder->variables;
    const DeclaredVariable *variable = variable_named_by(variables, name);
    Buffer code = {0};
    const SyntaxNode *origin =
        variable && is_number_type(variable->type) ? write_origin(builder, name, &code) : NULL;
    const size_t origin_size = code.size;
    const SyntaxNode *last_block = NULL;
    FOR_EACH_NODE (write, origin ? variable->scope : NULL) {
        const DeclaredVariable *target = variable_named_by(variables, write);
        const bool is_written =
            node_is(write, NODE_VARIABLE) ||
            (node_is(write->parent, NODE_ASSIGNMENT) && write == write->parent + 1);
        const SyntaxNode *statement = node_above(write, NODE_STATEMENT);
        if (write <= name || !target || !is_written || !is_number_type(target->type) ||
            (target != variable &&
             (!mentions(builder, statement, variable, 0) || node_below(statement, NODE_BINARY))))
            continue;
        buffer_truncate(&code, origin_size);
        buffer_printf(&code, " = %.*s%s", NODE_TEXT(builder->tree, write),
                      builder->templates->terminator);
        /* The write may be one branch of several, so the store is also tried after them all. */
        for (int level = 0; level < 3 && statement && node_contains(variable->scope, statement) &&
                            !node_contains(statement, name);
             statement = node_above(statement, NODE_STATEMENT)) {
            if (!node_is(statement->parent, NODE_BLOCK) || statement == last_block ||
                !fits_at(builder, origin, after(statement)) ||
                !fits_at(builder, write, after(statement)))
                continue;
            offer_insertion(builder, level++ == 0 ? .65 : .6, after(statement), buffer_text(&code));
            last_block = statement;
        }
    }
    buffer_free(&code);
}

/* An element is saved in a variable, and the wrong one of the two is read after one has changed. */
static void read_the_other(ChangeBuilder *builder, const SyntaxNode *name)
{
    const DeclaredVariable *variable = variable_named_by(&builder->variables, name);
    Buffer element = {0};
    const SyntaxNode *origin =
        variable && is_number_type(variable->type) ? write_origin(builder, name, &element) : NULL;
    const SyntaxNode *block = origin ? node_above(name, NODE_BLOCK) : NULL;
    bool is_outdated = false;
    FOR_EACH_NODE (node, block) {
        if (node <= origin + origin->size - 1 || !can_stand_at(builder, name, node))
            continue;
        const bool is_element =
            node->is_named && node_spells(builder->tree, node, buffer_text(&element));
        if (is_element && !is_assigned(node))
            offer(builder, .5, node, fill(builder, "$1", name, NULL));
        else if (is_outdated && variable_named_by(&builder->variables, node) == variable &&
                 !is_assigned(node))
            offer(builder, .5, node, buffer_text(&element));
        is_outdated |= is_element && is_assigned(node);
    }
    buffer_free(&element);
}

/* The variable in which the function has saved this element by then, or NULL. */
static const SyntaxNode *saved_copy_of(const ChangeBuilder *builder, const SyntaxNode *element)
{
    const SyntaxNode *saved = NULL;
    Buffer origin = {0};
    FOR_EACH_NODE (name, function_of(element)) {
        buffer_truncate(&origin, 0);
        if (node_is(name, NODE_VARIABLE) && name->line < element->line &&
            write_origin(builder, name, &origin) &&
            node_spells(builder->tree, element, buffer_text(&origin)) &&
            can_stand_at(builder, name, element))
            saved = name;
    }
    buffer_free(&origin);
    return saved;
}

/* A row and a column that were saved are both read where they have changed since. */
static void read_both_saved(ChangeBuilder *builder, const SyntaxNode *statement)
{
    const SyntaxNode *code =
        node_is(statement, NODE_SIMPLE) ? statement : part_of(statement, NODE_CONDITION);
    change_begin(builder, CHANGE_REPLACES, .6);
    FOR_EACH_NODE (node, code) {
        const bool is_read = (node_is(node, NODE_SUBSCRIPT) || node_is(node, NODE_MEMBER)) &&
                             is_number(builder, node) && !is_assigned(node);
        const SyntaxNode *saved = is_read ? saved_copy_of(builder, node) : NULL;
        if (saved) {
            change_replace(builder, node, fill(builder, "$1", saved, NULL));
            node += node->size - 1;
        }
    }
    builder->is_spoiled |= builder->change.edit_count < 2;
    change_end(builder);
}

/* Whether the statement gives this value to a variable that may be set again, or unpacks it. */
static bool is_kept_by(const ChangeBuilder *builder, const SyntaxNode *statement,
                       const SyntaxNode *value)
{
    const SyntaxNode *whole = value->parent, *target = whole + 1;
    const DeclaredVariable *variable = variable_named_by(&builder->variables, target);
    const bool is_assignment = whole == assignment_in(statement) &&
                               value == node_last_child(whole) &&
                               node_has_type(operator_of(whole), "=");
    return (is_assignment || (node_is(value, NODE_INITIALIZER) && whole->parent == statement)) &&
           (variable ? !variable->is_constant : node_has_type(target, "pattern_list"));
}

/* Appends the statement's assignments that the body makes out of date and does not repeat. Returns
 * the last statement of the body that does so, or NULL. */
static const SyntaxNode *write_outdated(const ChangeBuilder *builder, const SyntaxNode *statement,
                                        const SyntaxNode *body, Buffer *out)
{
    const SyntaxNode *latest = NULL;
    FOR_EACH_NODE (value, statement) {
        const SyntaxNode *target = value->parent + 1, *last = NULL;
        if (!is_kept_by(builder, statement, value) || assigns_what_is_read(builder, body, target))
            continue;
        for (const SyntaxNode *each = first_in_body(body); each; each = next_statement(each))
            last = assigns_what_is_read(builder, each, value) ? each : last;
        if (!last)
            continue;
        latest = latest && latest > last ? latest : last;
        buffer_printf(out, "%s%.*s = %.*s%s", out->size > 0 ? "\n" : "",
                      NODE_TEXT(builder->tree, target), NODE_TEXT(builder->tree, value),
                      builder->templates->terminator);
    }
    return latest;
}

/* A branch changes what a value was worked out from, as a bounce does for the cell ahead and its
 * colour, and the old value is used after it. */
static void work_out_again(ChangeBuilder *builder, const SyntaxNode *branch)
{
    enum { REACH = 4 };
    const SyntaxNode *body = part_of(branch, NODE_BODY), *earlier = previous_statement(branch);
    Buffer code = {0};
    for (int i = 0; earlier && i < REACH; i++, earlier = previous_statement(earlier)) {
        buffer_truncate(&code, 0);
        const SyntaxNode *last = write_outdated(builder, earlier, body, &code);
        if (!last)
            continue;
        /* A row and a column go together. */
        if (shape_of(next_statement(earlier)) == shape_of(earlier))
            write_outdated(builder, next_statement(earlier), body, &code);
        offer_insertion(builder, .8, after(last), buffer_text(&code));
    }
    buffer_free(&code);
}

/* Whether the statement reads a number of the input into this cell. */
static bool is_read_into(const ChangeBuilder *builder, const SyntaxNode *cell)
{
    const SyntaxNode *value = is_assigned(cell) ? node_last_child(cell->parent) : NULL;
    return node_has_any_type(cell - 1, ">> &") ||
           (node_is(value, NODE_CALL) && !function_called_by(builder->tree, value) &&
            node_spells_any(builder->tree, node_last_child(value) - 1,
                            "parseInt nextInt valueOf int Number"));
}

static bool is_grid_from_input(const ChangeBuilder *builder, const SyntaxNode *name)
{
    const SyntaxNode *value = node_last_child(name->parent);
    FOR_EACH_NODE (word, node_is(name, NODE_VARIABLE) && value != name ? value : NULL)
        if (node_spells(builder->tree, word, "split"))
            return node_has_type(value, "list_comprehension") || node_below(value, NODE_FUNCTION);
    return false;
}

/* The best tile is noted only where tiles merge or moves end, so those of the input never count. */
static void count_first_tiles(ChangeBuilder *builder, const SyntaxNode *best)
{
    const ChangeTemplates *templates = builder->templates;
    const DeclaredVariable *variable = variable_named_by(&builder->variables, best);
    Buffer code = {0}, largest = {0};
    FOR_EACH_NODE (node, builder->tree->nodes) {
        const bool is_cell = index_of(node) && index_of(node + 1) && is_read_into(builder, node);
        if (!is_cell && !(templates->largest_cell && is_grid_from_input(builder, node)))
            continue;
        const SyntaxNode *statement = node_above(node, NODE_STATEMENT);
        buffer_truncate(&largest, 0);
        buffer_puts(&largest, fill(builder, is_cell ? templates->larger : templates->largest_cell,
                                   is_cell ? best : node, node));
        const SyntaxNode *first_value = node_last_child(variable->name->parent);
        if (!is_cell && variable->name > node && node_is(first_value, NODE_NUMBER)) {
            if (can_stand_at(builder, node, first_value))
                offer(builder, .9, first_value, buffer_text(&largest));
        } else if (can_stand_at(builder, best, statement)) {
            buffer_truncate(&code, 0);
            buffer_printf(&code, "%.*s = %s%s", NODE_TEXT(builder->tree, best),
                          buffer_text(&largest), templates->terminator);
            offer_insertion(builder, .9, after(statement), buffer_text(&code));
        }
    }
    buffer_free(&code);
    buffer_free(&largest);
}

static bool is_printed_number(const ChangeBuilder *builder, const SyntaxNode *name)
{
    const SyntaxNode *statement = node_above(name, NODE_STATEMENT);
    return variable_named_by(&builder->variables, name) && is_number(builder, name) &&
           !node_is(name, NODE_INDEX) && node_is(statement, NODE_SIMPLE) && !loop_of(statement) &&
           prints_to_output(builder->tree, statement);
}

void find_store_changes(ChangeBuilder *builder)
{
    FOR_EACH_NODE (node, builder->tree->nodes) {
        if (node_is(node, NODE_STATEMENT))
            read_both_saved(builder, node);
        if (node_is(node, NODE_VARIABLE)) {
            add_stores(builder, node);
            read_the_other(builder, node);
        } else if (node_is(node, NODE_IF)) {
            work_out_again(builder, node);
        } else if (builder->numbers.seeks_largest_cell && is_printed_number(builder, node)) {
            count_first_tiles(builder, node);
        }
    }
}
