#include "locate/line_evidence.h"

#include <stdio.h>

Buffer *suspect_add(const Tree *tree, Finding *finding, uint32_t line, uint32_t last_line)
{
    for (size_t i = 0; i < finding->suspect_count; i++)
        if (line <= finding->suspects[i].last_line && finding->suspects[i].line <= last_line)
            return NULL;
    if (finding->suspect_count == MAX_SUSPECTS)
        return NULL;
    if (finding->suspect_count == 0) {
        const SyntaxNode *name = function_name(tree_function_at(tree, line));
        if (name)
            snprintf(finding->function, sizeof finding->function, "%.*s", NODE_TEXT(tree, name));
        else if (finding->line != line) /* a crash has its function already, and no tree */
            finding->function[0] = '\0';
        finding->line = line;
    }
    Suspect *suspect = &finding->suspects[finding->suspect_count++];
    *suspect = (Suspect){line, last_line};
    return &suspect->why;
}

void widen_to_branch(const Tree *tree, uint32_t *line, uint32_t *last_line)
{
    const SyntaxNode *head = NULL;
    FOR_EACH_NODE (node, tree->nodes) {
        const bool is_head =
            node_is(node, NODE_IF) || node_is(node, NODE_LOOP) ||
            node_has_type(node, "elif_clause") ||
            (node_is(node->parent, NODE_IF) && node == node_field(node->parent, "alternative"));
        if (is_head && node->line <= *line && *line <= node->last_line &&
            node->line + MAX_CHANGE_LINES > *last_line && (!head || node_is(head, NODE_LOOP)))
            head = node;
    }
    if (head) {
        *line = head->line;
        *last_line = MAX(*last_line, MIN(head->last_line, head->line + MAX_CHANGE_LINES - 1));
    }
}

void suspect_crash(const LineEvidence *evidence, Finding *finding, uint32_t line)
{
    Buffer *why = line > 0 ? suspect_add(evidence->tree, finding, line, line) : NULL;
    if (why)
        buffer_puts(why, tr(evidence->language, "The error happened here."));
}
