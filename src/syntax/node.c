/* Ways through a tree. */
#include "syntax/tree.h"

#include <string.h>

bool node_has_type(const SyntaxNode *node, const char *type)
{
    return node && strcmp(node->type, type) == 0;
}

static bool spells(const Tree *tree, const SyntaxNode *node, const char *text, size_t size)
{
    return node && node->end - node->start == size &&
           memcmp(tree->text + node->start, text, size) == 0;
}

bool node_spells(const Tree *tree, const SyntaxNode *node, const char *text)
{
    return spells(tree, node, text, strlen(text));
}

/* Spaces and comments between their words do not count. */
bool nodes_spell_alike(const Tree *tree, const SyntaxNode *a, const SyntaxNode *b)
{
    if (!a || !b || a->size != b->size)
        return false;
    for (uint32_t i = 0; i < a->size; i++)
        if (a[i].size != b[i].size ||
            (a[i].size == 1 &&
             !spells(tree, &a[i], tree->text + b[i].start, b[i].end - b[i].start)))
            return false;
    return true;
}

bool node_contains(const SyntaxNode *outer, const SyntaxNode *inner)
{
    return outer && inner && outer <= inner && inner < outer + outer->size;
}

const SyntaxNode *node_first_child(const SyntaxNode *node)
{
    return node && node->size > 1 ? node + 1 : NULL;
}

const SyntaxNode *node_last_child(const SyntaxNode *node)
{
    const SyntaxNode *last = NULL;
    FOR_EACH_CHILD (child, node)
        last = child;
    return last;
}

const SyntaxNode *node_next(const SyntaxNode *node)
{
    return node && node_contains(node->parent, node + node->size) ? node + node->size : NULL;
}

const SyntaxNode *node_field(const SyntaxNode *node, const char *field)
{
    FOR_EACH_CHILD (child, node)
        if (strcmp(child->field, field) == 0)
            return child;
    return NULL;
}

const SyntaxNode *node_named_child(const SyntaxNode *node, size_t index)
{
    FOR_EACH_CHILD (child, node)
        if (child->is_named && index-- == 0)
            return child;
    return NULL;
}

size_t node_named_count(const SyntaxNode *node)
{
    size_t count = 0;
    FOR_EACH_CHILD (child, node)
        count += child->is_named;
    return count;
}

const SyntaxNode *node_above(const SyntaxNode *node, NodeRole role)
{
    do
        node = node ? node->parent : NULL;
    while (node && !node_is(node, role));
    return node;
}

const SyntaxNode *node_below(const SyntaxNode *node, NodeRole role)
{
    for (const SyntaxNode *each = node_first_child(node); node_contains(node, each);
         each += node_is(each, NODE_FUNCTION) ? each->size : 1)
        if (node_is(each, role))
            return each;
    return NULL;
}

const SyntaxNode *function_name(const SyntaxNode *function)
{
    if (node_is(function, NODE_INITIALIZER) && node_is(function->parent + 1, NODE_VARIABLE))
        return function->parent + 1;
    return node_below(function, NODE_FUNCTION_NAME);
}

const SyntaxNode *tree_function_at(const Tree *tree, uint32_t line)
{
    const SyntaxNode *innermost = NULL;
    FOR_EACH_NODE (node, tree->nodes)
        if (node_is(node, NODE_FUNCTION) && node->line <= line && line <= node->last_line &&
            function_name(node))
            innermost = node;
    return innermost;
}
