/* Changes to a table of the four directions. */
#include "changes/questions.h"

static const SyntaxNode *table_entry(const SyntaxNode *table, size_t index)
{
    const SyntaxNode *item = node_named_child(table, index);
    return node_has_type(item, "pair") ? node_last_child(item) : item;
}

static bool is_table(const SyntaxNode *node)
{
    bool has_numbers_only = node_is(node, NODE_LIST) && !node_is(node->parent, NODE_LIST);
    FOR_EACH_NODE (part, has_numbers_only ? node : NULL)
        has_numbers_only &= !node_is(part, NODE_NAME) && !node_is(part, NODE_STRING);
    return has_numbers_only && node_named_count(node) >= 4 && node_named_count(node) <= 5;
}

static void put_entry(ChangeBuilder *builder, const SyntaxNode *at, const SyntaxNode *entry)
{
    if (!node_is(at, NODE_LIST) && !node_is(entry, NODE_LIST)) {
        if (nodes_spell_alike(builder->tree, at, entry))
            return;
        if (place_of(builder, at).node)
            change_replace(builder, at, fill(builder, "$1", entry, NULL));
        else
            change_rewrite(builder, at, at->start, at->end, fill(builder, "$1", entry, NULL));
        return;
    }
    builder->is_spoiled |= node_named_count(at) != node_named_count(entry);
    for (size_t i = 0; !builder->is_spoiled && node_named_child(at, i); i++)
        put_entry(builder, node_named_child(at, i), node_named_child(entry, i));
}

/* `order` has two bits for each of the last four entries. Returns how many it moves, or 0 if it
 * names one twice. */
static size_t entries_moved_by(unsigned order)
{
    unsigned seen = 0;
    size_t moved = 0;
    for (unsigned at = 0; at < 4; at++, order >>= 2) {
        seen |= 1U << (order & 3);
        moved += (order & 3) != at;
    }
    return seen == 15 ? moved : 0;
}

static void reorder(ChangeBuilder *builder, const SyntaxNode *table, unsigned order)
{
    const size_t first = node_named_count(table) - 4;
    for (size_t at = first; at < first + 4; at++, order >>= 2)
        put_entry(builder, table_entry(table, at), table_entry(table, first + (order & 3)));
}

/* Exchanges two entries. Whole directions are also tried in every other order: those of a table of
 * pairs, or of this table and the next, for rows and columns. */
static void change_table(ChangeBuilder *builder, const SyntaxNode *table)
{
    const size_t count = node_named_count(table);
    const SyntaxNode *next = NULL, *end = builder->tree->nodes + builder->tree->count;
    for (const SyntaxNode *node = table + table->size;
         node < end && node->line <= table->last_line + 1 && !next; node++)
        next = is_table(node) && node_named_count(node) == count ? node : NULL;
    const bool has_pairs = node_is(table_entry(table, count - 1), NODE_LIST);
    for (unsigned order = 0; order < 256; order++) {
        const size_t moved = entries_moved_by(order);
        if (moved == 2 || (moved > 2 && has_pairs)) {
            change_begin(builder, CHANGE_REPLACES, moved == 2 ? .5 : .4);
            reorder(builder, table, order);
            change_end(builder);
        }
        if (moved > 0 && next) {
            change_begin(builder, CHANGE_REPLACES, moved == 2 ? .45 : .4);
            reorder(builder, table, order);
            reorder(builder, next, order);
            builder->is_spoiled |= builder->change.edit_count < 4;
            change_end(builder);
        }
    }
}

void find_table_changes(ChangeBuilder *builder)
{
    FOR_EACH_NODE (node, builder->tree->nodes)
        if (is_table(node))
            change_table(builder, node);
}
