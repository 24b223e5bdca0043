#include "changes/layout.h"

#include <string.h>

Indent indent_of(const Tree *tree, const SyntaxNode *node)
{
    const char *line = tree->text + node->start;
    while (line > tree->text && line[-1] != '\n')
        line--;
    return (Indent){line, strspn(line, " \t")};
}

bool starts_its_line(const Tree *tree, const SyntaxNode *node)
{
    const Indent indent = indent_of(tree, node);
    return indent.text + indent.size == tree->text + node->start;
}

bool ends_its_line(const Tree *tree, const SyntaxNode *node)
{
    const SyntaxNode *next = node + node->size;
    const char *rest = tree->text + node->end;
    return (next == tree->nodes + tree->count || next->line > node->last_line) &&
           strncmp(rest + strspn(rest, " \t"), "/*", 2) != 0;
}

void append_indented(Buffer *out, const char *code, Indent indent)
{
    for (; *code; code++) {
        buffer_append(out, code, 1);
        if (*code == '\n')
            buffer_append(out, indent.text, indent.size);
    }
}

static const SyntaxNode *statement_from(const SyntaxNode *node)
{
    while (node && !node_is(node, NODE_STATEMENT))
        node = node_next(node);
    return node;
}

const SyntaxNode *first_statement(const SyntaxNode *block)
{
    return node_is(block, NODE_BLOCK) ? statement_from(node_first_child(block)) : NULL;
}

const SyntaxNode *next_statement(const SyntaxNode *statement)
{
    return statement && node_is(statement->parent, NODE_BLOCK)
               ? statement_from(node_next(statement))
               : NULL;
}

static const SyntaxNode *last_before(const SyntaxNode *block, const SyntaxNode *end)
{
    const SyntaxNode *last = NULL;
    for (const SyntaxNode *each = first_statement(block); each && each != end;
         each = next_statement(each))
        last = each;
    return last;
}

const SyntaxNode *last_statement(const SyntaxNode *block)
{
    return last_before(block, NULL);
}

const SyntaxNode *previous_statement(const SyntaxNode *statement)
{
    return last_before(statement->parent, statement);
}

bool is_bare_body(const SyntaxNode *statement)
{
    if (!node_is(statement, NODE_BODY) || !node_is(statement, NODE_STATEMENT))
        return false;
    if (node_has_type(statement - 1, "else"))
        return !node_is(statement, NODE_IF);
    return node_is(statement->parent, NODE_IF) || node_is(statement->parent, NODE_LOOP);
}

const SyntaxNode *first_in_body(const SyntaxNode *body)
{
    return is_bare_body(body) ? body : first_statement(body);
}

const SyntaxNode *last_in_body(const SyntaxNode *body)
{
    return is_bare_body(body) ? body : last_statement(body);
}

const SyntaxNode *part_of(const SyntaxNode *statement, NodeRole role)
{
    FOR_EACH_CHILD (child, statement) {
        if (node_is(child, role))
            return child;
        if (role == NODE_CONDITION && strcmp(child->field, "condition") == 0)
            return node_below(child, role);
    }
    return NULL;
}

const SyntaxNode *sequence_of(const SyntaxNode *loop)
{
    const SyntaxNode *right = node_field(loop, "right");
    return right ? right : node_field(loop, "value");
}

bool loops_until_left(const SyntaxNode *loop)
{
    const SyntaxNode *condition = part_of(loop, NODE_CONDITION);
    return !sequence_of(loop) &&
           (!condition || node_is(condition, NODE_BOOLEAN) || node_is(condition, NODE_NUMBER));
}

static bool is_left_by_break(const SyntaxNode *statement)
{
    FOR_EACH_NODE (node, statement) {
        if (!node_is(node, NODE_BREAK))
            continue;
        const SyntaxNode *left = node->parent;
        while (left != statement && !node_is(left, NODE_LOOP) && !node_is(left, NODE_SWITCH))
            left = left->parent;
        if (left == statement && node_named_count(node) == 0)
            return true;
    }
    return false;
}

/* Where it cannot tell, it says no. */
bool can_complete(const SyntaxNode *statement)
{
    if (node_is(statement, NODE_BLOCK))
        return !last_statement(statement) || can_complete(last_statement(statement));
    if (node_is(statement, NODE_IF)) {
        const SyntaxNode *other = node_field(statement, "alternative");
        return !other || can_complete(part_of(statement, NODE_BODY)) ||
               !node_is(other, NODE_BODY) || can_complete(other);
    }
    if (node_is(statement, NODE_LOOP))
        return !loops_until_left(statement) || is_left_by_break(statement);
    if (node_is(statement, NODE_SWITCH))
        return is_left_by_break(statement);
    return node_is(statement, NODE_SIMPLE) || node_is(statement, NODE_DECLARATION);
}

bool is_written_out(const Tree *tree, const SyntaxNode *statement)
{
    return node_spells(tree, statement + 1, statement[1].type);
}
