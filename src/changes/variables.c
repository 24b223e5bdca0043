#include "changes/variables.h"

#include "base/hash.h"

#include <stdlib.h>
#include <string.h>

static bool is_among(const char *text, size_t size, const char *words)
{
    for (size_t length; *words; words += length + (words[length] == ' ')) {
        length = strcspn(words, " ");
        if (length == size && memcmp(words, text, size) == 0)
            return true;
    }
    return false;
}

bool node_has_any_type(const SyntaxNode *node, const char *types)
{
    return node && is_among(node->type, strlen(node->type), types);
}

bool node_spells_any(const Tree *tree, const SyntaxNode *node, const char *words)
{
    return node && is_among(tree->text + node->start, node->end - node->start, words);
}

bool is_comparison(const SyntaxNode *node)
{
    return node_is(node, NODE_BINARY) &&
           node_has_any_type(operator_of(node), "< <= > >= == != === !==");
}

bool is_logical(const SyntaxNode *node)
{
    return node_is(node, NODE_BINARY) && node_has_any_type(operator_of(node), "&& || and or");
}

/* Declared types */

bool node_is_narrow_type(const Tree *tree, const SyntaxNode *type)
{
    bool is_narrow = false;
    FOR_EACH_NODE (word, type) {
        if (node_is(word, NODE_CLASS) || node_has_type(word, "<"))
            return false;
        is_narrow |= node_spells_any(
            tree, word, "short char byte unsigned size_t int8_t uint8_t int16_t uint16_t");
    }
    return is_narrow;
}

static ValueType read_type(const Tree *tree, const SyntaxNode *spelled)
{
    ValueType type = {0};
    bool is_number = true, is_boolean = true;
    FOR_EACH_NODE (word, spelled) {
        if (word->size > 1 || node_spells_any(tree, word, "] < > :: std"))
            continue;
        if (node_spells_any(tree, word, "[ vector")) {
            type.dimensions++;
            type.vectors += word->is_named;
            continue;
        }
        if (node_spells_any(tree, word, "auto var"))
            return (ValueType){0};
        is_number &= node_spells_any(tree, word, "int long unsigned size_t");
        is_boolean &= node_spells_any(tree, word, "bool boolean");
        type.base = hash_more(type.base, tree->text + word->start, word->end - word->start);
    }
    if (spelled && (is_number || is_boolean))
        type.base = is_number ? BASE_NUMBER : BASE_BOOLEAN;
    return type;
}

/* `name` is a variable's or a function's. */
static ValueType declared_type(const Tree *tree, const SyntaxNode *name, bool *is_constant,
                               bool *is_static)
{
    int dimensions = 0;
    const SyntaxNode *declaration = name->parent;
    for (; declaration && !node_is(declaration, NODE_BLOCK); declaration = declaration->parent) {
        dimensions += node_has_any_type(declaration, "array_declarator pointer_declarator");
        const SyntaxNode *brackets = node_field(declaration, "dimensions");
        dimensions += brackets ? (int)brackets->size / 2 : 0;
        if (node_field(declaration, "type") || node_is(declaration, NODE_FUNCTION))
            break;
    }
    const SyntaxNode *spelled = node_field(declaration, "type");
    for (const SyntaxNode *word = declaration; spelled && word < spelled; word++) {
        *is_constant |= node_has_any_type(word, "const constexpr final");
        *is_static |= node_has_type(word, "static");
    }
    ValueType type = read_type(tree, spelled);
    type.dimensions += dimensions;
    return type;
}

/* Scopes */

static const SyntaxNode *scope_of(const SyntaxNode *name, bool scopes_blocks)
{
    const SyntaxNode *scope = name->parent;
    while (scope->parent && !node_is(scope, NODE_FUNCTION) && !node_is(scope, NODE_CLASS) &&
           !(scopes_blocks && (node_is(scope, NODE_BLOCK) || node_is(scope, NODE_LOOP))))
        scope = scope->parent;
    /* A prototype's parameters are of no use anywhere. */
    const SyntaxNode *parameters = node_above(name, NODE_PARAMETERS);
    if (node_contains(scope, parameters) && !node_is(scope, NODE_FUNCTION))
        return parameters;
    return scope;
}

static bool is_in_static_method(const SyntaxNode *place)
{
    const SyntaxNode *method = node_above(place, NODE_FUNCTION);
    while (method && !node_below(method, NODE_FUNCTION_NAME))
        method = node_above(method, NODE_FUNCTION);
    FOR_EACH_CHILD (word, node_first_child(method))
        if (node_has_type(word, "static"))
            return true;
    return false;
}

/* Python's `global x` makes an assignment declare nothing, and x may not be named before it. */
static const SyntaxNode *global_statement_for(const Variables *variables, const SyntaxNode *name,
                                              const SyntaxNode *function)
{
    const SyntaxNode *const *names = BUFFER_ITEMS(const SyntaxNode *, &variables->globals);
    for (size_t i = 0; i < BUFFER_COUNT(const SyntaxNode *, &variables->globals); i++)
        if (nodes_spell_alike(variables->tree, names[i], name) &&
            node_above(names[i], NODE_FUNCTION) == function)
            return names[i]->parent;
    return NULL;
}

static bool is_visible(const Variables *variables, const DeclaredVariable *variable,
                       const SyntaxNode *place)
{
    if (!node_contains(variable->scope, place))
        return false;
    const SyntaxNode *global =
        global_statement_for(variables, variable->name, node_above(place, NODE_FUNCTION));
    if (global && place < global && place != variable->scope)
        return false;
    if (node_is(variable->scope, NODE_CLASS))
        return !variable->is_field || !is_in_static_method(place);
    const SyntaxNode *declaration = variable->name->parent;
    return !variables->declares_types || place == variable->name ||
           (variable->name < place &&
            (!node_contains(declaration, place) || node_is(declaration, NODE_LOOP) ||
             node_is(declaration, NODE_FUNCTION)));
}

const DeclaredVariable *variable_found_at(const Variables *variables, const SyntaxNode *name,
                                          const SyntaxNode *place)
{
    const DeclaredVariable *list = BUFFER_ITEMS(DeclaredVariable, &variables->list), *found = NULL;
    for (size_t i = 0; i < BUFFER_COUNT(DeclaredVariable, &variables->list); i++)
        if (node_contains(list[i].scope, place) && (!found || list[i].scope > found->scope) &&
            nodes_spell_alike(variables->tree, list[i].name, name) &&
            is_visible(variables, &list[i], place))
            found = &list[i];
    return found;
}

const DeclaredVariable *variable_named_by(const Variables *variables, const SyntaxNode *node)
{
    return node ? variables->by_node[node - variables->tree->nodes] : NULL;
}

static void declare(Variables *variables, const SyntaxNode *name, bool scopes_blocks)
{
    const Tree *tree = variables->tree;
    DeclaredVariable variable = {name, scope_of(name, scopes_blocks), {BASE_NUMBER, 0}};
    if (variables->declares_types) {
        bool is_static = false;
        variable.type = declared_type(tree, name, &variable.is_constant, &is_static);
        variable.is_field = node_is(variable.scope, NODE_CLASS) && !is_static;
    } else {
        if (global_statement_for(variables, name, variable.scope))
            variable.scope = tree->nodes;
        const DeclaredVariable *earlier = variable_found_at(variables, name, variable.scope);
        if (earlier && earlier->scope == variable.scope)
            return;
    }
    buffer_append(&variables->list, &variable, sizeof variable);
}

/* Shapes, from uses */

static void learn_from_use(DeclaredVariable *variable, const SyntaxNode *use)
{
    int dimensions = 0;
    for (; node_is(use->parent, NODE_SUBSCRIPT) && use == use->parent + 1; use = use->parent)
        dimensions++;
    const SyntaxNode *around = use->parent;
    const bool is_gone_through =
        strcmp(use->field, "right") == 0 &&
        (node_is(around, NODE_LOOP) || node_has_type(around, "for_in_clause"));
    variable->type.dimensions = MAX(variable->type.dimensions, dimensions + is_gone_through);
    if (dimensions == 0 && (node_is(around, NODE_MEMBER) || node_is(around, NODE_CALL)) &&
        variable->type.dimensions == 0)
        variable->type.base = BASE_OBJECT;
    if (variable->type.dimensions > 0)
        variable->type.base = BASE_NUMBER;
    variable->is_counted_with |=
        dimensions == 0 &&
        (node_is(use, NODE_INDEX) || node_is(around, NODE_INCREMENT) ||
         ((node_is(around, NODE_BINARY) || node_is(around, NODE_ASSIGNMENT)) &&
          node_is(node_last_child(around), NODE_NUMBER)) ||
         (is_comparison(around) && !node_has_any_type(operator_of(around), "== !=")));
}

bool variables_read(Variables *variables, const Tree *tree, bool declares_types, bool scopes_blocks)
{
    *variables = (Variables){tree, declares_types};
    FOR_EACH_NODE (node, tree->nodes)
        if (node->is_named &&
            node_has_any_type(node->parent, "global_statement nonlocal_statement"))
            buffer_append(&variables->globals, (const void *)&node, sizeof(const SyntaxNode *));
    FOR_EACH_NODE (node, tree->nodes)
        if (node_is(node, NODE_VARIABLE) ||
            (node_has_type(node, "field_identifier") && strcmp(node->field, "declarator") == 0 &&
             !node_is(node, NODE_FUNCTION_NAME)))
            declare(variables, node, scopes_blocks);
    variables->by_node = calloc(tree->count, sizeof(const DeclaredVariable *));
    if (!variables->by_node || variables->list.failed)
        return false;
    FOR_EACH_NODE (node, tree->nodes) {
        if (!node_is(node, NODE_NAME) && !node_is(node, NODE_VARIABLE))
            continue;
        const DeclaredVariable *variable = variable_found_at(variables, node, node);
        variables->by_node[node - tree->nodes] = variable;
        if (variable && !declares_types)
            learn_from_use((DeclaredVariable *)variable, node);
    }
    return true;
}

void variables_free(Variables *variables)
{
    buffer_free(&variables->list);
    buffer_free(&variables->globals);
    free((void *)variables->by_node);
}

/* Expressions */

static ValueType type_of_member(const Variables *variables, const SyntaxNode *name)
{
    const DeclaredVariable *list = BUFFER_ITEMS(DeclaredVariable, &variables->list);
    for (size_t i = 0; i < BUFFER_COUNT(DeclaredVariable, &variables->list); i++)
        if (node_is(list[i].scope, NODE_CLASS) &&
            nodes_spell_alike(variables->tree, list[i].name, name))
            return list[i].type;
    const bool is_size = node_spells_any(variables->tree, name, "length");
    return (ValueType){is_size || !variables->declares_types ? BASE_NUMBER : BASE_UNKNOWN, 0};
}

static bool is_method(const SyntaxNode *name)
{
    return node_has_type(name->parent, "method_definition") ||
           (node_above(name, NODE_CLASS) && !is_in_static_method(name));
}

/* The program's own `push` is not that of its queue. */
bool is_called_by(const Tree *tree, const SyntaxNode *name, const SyntaxNode *call)
{
    const SyntaxNode *called = node_last_child(call) - 1;
    const bool has_object = called > call && node_has_type(called - 1, ".");
    return name && nodes_spell_alike(tree, name, called) && (!has_object || is_method(name));
}

const SyntaxNode *definition_called_by(const Tree *tree, const SyntaxNode *call)
{
    FOR_EACH_NODE (node, tree->nodes)
        if (node_is(node, NODE_FUNCTION) && is_called_by(tree, function_name(node), call))
            return node;
    return NULL;
}

const SyntaxNode *function_called_by(const Tree *tree, const SyntaxNode *call)
{
    FOR_EACH_NODE (node, tree->nodes)
        if (node_is(node, NODE_FUNCTION_NAME) && is_called_by(tree, node, call))
            return node;
    return function_name(definition_called_by(tree, call));
}

bool is_recursive_call(const Tree *tree, const SyntaxNode *node)
{
    const SyntaxNode *function = node_is(node, NODE_CALL) ? node_above(node, NODE_FUNCTION) : NULL;
    return function && definition_called_by(tree, node) == function;
}

bool holds_recursive_call(const Tree *tree, const SyntaxNode *code)
{
    FOR_EACH_NODE (node, code)
        if (is_recursive_call(tree, node))
            return true;
    return false;
}

bool prints_to_output(const Tree *tree, const SyntaxNode *statement)
{
    bool prints = false;
    FOR_EACH_NODE (word, statement) {
        if (node_spells_any(tree, word, "stderr err"))
            return false;
        prints |=
            node_spells_any(tree, word, "print pprint println printf puts putchar cout log") &&
            !(node_is(word->parent, NODE_CALL) && word == word->parent + 1 &&
              function_called_by(tree, word->parent));
    }
    return prints;
}

static ValueType type_of_call(const Variables *variables, const SyntaxNode *call)
{
    const Tree *tree = variables->tree;
    const SyntaxNode *defined = function_called_by(tree, call);
    if (!defined && node_spells_any(tree, node_last_child(call) - 1,
                                    "size length len max min indexOf index nextInt parseInt int"))
        return (ValueType){BASE_NUMBER, 0};
    bool ignored = false;
    return defined && variables->declares_types ? declared_type(tree, defined, &ignored, &ignored)
                                                : (ValueType){0};
}

ValueType type_of(const Variables *variables, const SyntaxNode *expression)
{
    const DeclaredVariable *variable = variable_named_by(variables, expression);
    if (variable)
        return variable->type;
    if (node_is(expression, NODE_NUMBER))
        return (ValueType){BASE_NUMBER, 0};
    if (node_is(expression, NODE_BOOLEAN) || node_is(expression, NODE_NOT) ||
        is_comparison(expression) || is_logical(expression))
        return (ValueType){BASE_BOOLEAN, 0};
    if (node_is(expression, NODE_SUBSCRIPT)) {
        ValueType type = type_of(variables, expression + 1);
        if (node_has_type(node_named_child(expression, 1), "slice"))
            return (ValueType){type.base, MAX(type.dimensions, 1)};
        type.dimensions -= type.dimensions > 0 || variables->declares_types;
        type.vectors = MAX(0, MIN(type.vectors, type.dimensions));
        return type;
    }
    if (node_is(expression, NODE_MEMBER))
        return type_of_member(variables, node_last_child(expression));
    if (node_is(expression, NODE_CALL))
        return type_of_call(variables, expression);
    if (node_is(expression, NODE_BINARY)) {
        const ValueType left = type_of(variables, expression + 1);
        return types_agree(left, type_of(variables, node_last_child(expression))) ? left
                                                                                  : (ValueType){0};
    }
    if (node_is(expression, NODE_INCREMENT) ||
        node_has_type(expression, "parenthesized_expression") ||
        node_has_type(node_first_child(expression), "-"))
        return type_of(variables, node_named_child(expression, 0));
    return (ValueType){0};
}
