/* Changes that no switch can turn on, as they are to declarations, imports or the shape of a
 * branch. Each costs a build, so each is offered only where the code gives a reason. */
#include "changes/questions.h"

static void offer_rewrite(ChangeBuilder *builder, double likelihood, const SyntaxNode *node,
                          const char *text)
{
    change_begin(builder, CHANGE_REPLACES, likelihood);
    change_rewrite(builder, node, node->start, node->end, text);
    change_end(builder);
}

/* A type that cannot hold every answer, tile or -1. */
static void widen_type(ChangeBuilder *builder, const SyntaxNode *type)
{
    const bool is_counter = node_is(type->parent->parent, NODE_LOOP);
    if (!is_counter && node_is_narrow_type(builder->tree, type))
        offer_rewrite(builder, .8, type, "int");
}

/* An array with no room for a border or for an end mark. */
static void enlarge_array(ChangeBuilder *builder, const SyntaxNode *name)
{
    change_begin(builder, CHANGE_REPLACES, .1);
    for (const SyntaxNode *array = name->parent; node_has_type(array, "array_declarator");
         array = array->parent) {
        const SyntaxNode *size = node_field(array, "size");
        builder->is_spoiled |= !size || node_has_type(array->parent, "parameter_declaration");
        if (size)
            change_rewrite(builder, size, size->start, size->end,
                           fill(builder, "$1 + 2", size, NULL));
    }
    change_end(builder);
}

/* Whether a part of the variable is assigned, or a method of it is called for its effect. */
static bool is_changed_within(const ChangeBuilder *builder, const DeclaredVariable *variable)
{
    FOR_EACH_NODE (use, variable->scope) {
        const SyntaxNode *part =
            variable_named_by(&builder->variables, use) == variable ? use : NULL;
        while (part && part == part->parent + 1 &&
               (node_is(part->parent, NODE_MEMBER) || node_is(part->parent, NODE_SUBSCRIPT)))
            part = part->parent;
        if (part && part != use &&
            (is_assigned(part) ||
             (node_is(part->parent, NODE_CALL) && node_is(part->parent->parent, NODE_SIMPLE))))
            return true;
    }
    return false;
}

/* A copy that is changed where the original was meant, or an original where a copy was. */
static void change_reference(ChangeBuilder *builder, const SyntaxNode *name)
{
    const DeclaredVariable *variable = variable_named_by(&builder->variables, name);
    const bool is_reference = node_has_type(name->parent, "reference_declarator");
    const SyntaxNode *holder = is_reference ? name->parent->parent : name->parent;
    const bool has_original = node_has_any_type(holder, "parameter_declaration for_range_loop") ||
                              (node_has_type(holder, "init_declarator") &&
                               node_is(node_last_child(holder), NODE_SUBSCRIPT));
    if (!variable || !has_original || !function_of(name) || !is_changed_within(builder, variable))
        return;
    /* A search that takes its board by value means to. */
    const bool is_parameter = node_has_type(holder, "parameter_declaration");
    if (is_reference)
        offer_rewrite(builder, is_parameter ? .4 : .2, name - 1, " ");
    else
        offer_rewrite(builder, is_parameter ? .5 : .8, name, fill(builder, "&$1", name, NULL));
}

/* The value that the variable is first given in one piece, or NULL. */
static const SyntaxNode *first_value(const ChangeBuilder *builder, const DeclaredVariable *variable)
{
    FOR_EACH_NODE (node, variable->scope)
        if (variable_named_by(&builder->variables, node) == variable && node == node->parent + 1 &&
            (node_is(node->parent, NODE_ASSIGNMENT) ||
             node_is(node_last_child(node->parent), NODE_INITIALIZER)))
            return node_last_child(node->parent);
    return NULL;
}

/* Appends a statement that makes a local variable like this one. */
static void write_local(ChangeBuilder *builder, const DeclaredVariable *variable, Buffer *out)
{
    const SyntaxNode *name = variable->name, *declarator = name,
                     *value = first_value(builder, variable);
    while (declarator->parent->parent && !node_field(declarator->parent, "type") &&
           builder->templates->declares_types)
        declarator = declarator->parent;
    const SyntaxNode *type = node_field(declarator->parent, "type");
    if (type)
        buffer_puts(out, fill(builder, "$1 $2", type, declarator));
    else
        buffer_printf(out, "%s%.*s", builder->templates->indents ? "" : "let ",
                      NODE_TEXT(builder->tree, name));
    if (value && !node_contains(declarator, value) && is_fresh_value(builder, value))
        buffer_puts(out, fill(builder, " = $1", value, NULL));
    else if (builder->templates->indents)
        buffer_puts(out, " = None");
    buffer_puts(out, builder->templates->terminator);
}

static void drop_from_global_statement(ChangeBuilder *builder, const SyntaxNode *function,
                                       const SyntaxNode *name)
{
    FOR_EACH_NODE (node, function) {
        const SyntaxNode *list = node->parent;
        if (!node_has_type(list, "global_statement") ||
            !nodes_spell_alike(builder->tree, node, name))
            continue;
        if (node_named_count(list) == 1)
            change_rewrite(builder, node, list->start, list->end, "pass");
        else if (node_next(node))
            change_rewrite(builder, node, node->start, node[2].start, "");
        else
            change_rewrite(builder, node, node[-1].start, node->end, "");
    }
}

/* One saved board that every depth of a search shares. */
static void make_local(ChangeBuilder *builder, const DeclaredVariable *variable,
                       const SyntaxNode *function)
{
    const SyntaxNode *use = first_statement(node_below(function, NODE_FUNCTION_BODY));
    while (use && !mentions(builder, use, variable, 0))
        use = next_statement(use);
    if (!use || !starts_its_line(builder->tree, use))
        return;
    size_t other_users = 0;
    FOR_EACH_NODE (other, builder->tree->nodes)
        other_users += node_is(other, NODE_FUNCTION) && other != function &&
                       mentions(builder, other, variable, 0);
    const Indent indent = indent_of(builder->tree, use);
    Buffer text = {0};
    write_local(builder, variable, &text);
    buffer_printf(&text, "\n%.*s", (int)indent.size, indent.text);
    change_begin(builder, CHANGE_ADDS, other_users == 0 ? 1 : other_users == 1 ? .5 : .1);
    change_rewrite(builder, use, use->start, use->start, buffer_text(&text));
    drop_from_global_statement(builder, function, variable->name);
    change_end(builder);
    buffer_free(&text);
}

static void make_locals(ChangeBuilder *builder, const SyntaxNode *function)
{
    const Buffer *list = &builder->variables.list;
    for (size_t i = 0; i < BUFFER_COUNT(DeclaredVariable, list); i++) {
        const DeclaredVariable *variable = &BUFFER_ITEMS(DeclaredVariable, list)[i];
        if (!node_contains(function, variable->scope) && !variable->is_constant &&
            (variable->type.dimensions >= 2 ||
             (!builder->templates->declares_types && first_value(builder, variable) &&
              !node_is(first_value(builder, variable), NODE_NUMBER))))
            make_local(builder, variable, function);
    }
}

/* `branch` changes what the next test reads, so it matters whether that is under an `else`. */
static void change_else(ChangeBuilder *builder, const SyntaxNode *branch)
{
    const bool indents = builder->templates->indents;
    const SyntaxNode *other = node_field(branch, "alternative");
    const SyntaxNode *next = !other ? next_statement(branch)
                             : node_has_type(other, "else_clause") && !indents
                                 ? node_last_child(other)
                                 : other;
    if ((!node_is(next, NODE_IF) && !node_has_type(next, "elif_clause")) ||
        !assigns_what_is_read(builder, part_of(branch, NODE_BODY), part_of(next, NODE_CONDITION)))
        return;
    change_begin(builder, CHANGE_REPLACES, .7);
    if (!other) {
        for (const SyntaxNode *test = part_of(next, NODE_CONDITION);
             node_is(next, NODE_IF) && shape_of(part_of(next, NODE_CONDITION)) == shape_of(test);
             next = node_field(next, "alternative") ? NULL : next_statement(next))
            change_rewrite(builder, next, next->start, next->start, indents ? "el" : "else ");
    } else {
        change_rewrite(builder, next, indents ? next->start : next[-1].start,
                       indents ? next->start + 2 : next->start, "");
    }
    change_end(builder);
}

/* Moves may repeat and come in any order, and only `product` of Python's itertools gives all that.
 */
static void use_product(ChangeBuilder *builder, const SyntaxNode *call)
{
    const Tree *tree = builder->tree;
    const SyntaxNode *arguments = node_last_child(call), *length = node_named_child(arguments, 1);
    if (!builder->templates->indents || !length || node_has_type(length, "keyword_argument") ||
        function_called_by(tree, call) ||
        !node_spells_any(tree, arguments - 1,
                         "permutations combinations combinations_with_replacement"))
        return;
    change_begin(builder, CHANGE_REPLACES, 1);
    change_rewrite(builder, length, length->start, length->start, "repeat=");
    FOR_EACH_NODE (word, tree->nodes) /* its import too */
        if (word->size == 1 && nodes_spell_alike(tree, word, arguments - 1))
            change_rewrite(builder, length, word->start, word->end, "product");
    change_end(builder);
}

void find_rewrites(ChangeBuilder *builder)
{
    FOR_EACH_NODE (node, builder->tree->nodes) {
        if (node->has_error)
            continue;
        if (builder->templates->declares_types && node == node_field(node->parent, "type"))
            widen_type(builder, node_has_type(node, "array_type") ? node + 1 : node);
        if (node_is(node, NODE_VARIABLE))
            enlarge_array(builder, node);
        if (node_is(node, NODE_VARIABLE) && builder->templates->copies_values)
            change_reference(builder, node);
        if (node_is(node, NODE_FUNCTION) && holds_recursive_call(builder->tree, node))
            make_locals(builder, node);
        if (node_is(node, NODE_IF))
            change_else(builder, node);
        if (node_is(node, NODE_CALL))
            use_product(builder, node);
    }
}
