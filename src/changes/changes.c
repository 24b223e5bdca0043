#include "changes/builder.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_COPIES = 8 };

static const TextEdit *edits_of(const ChangeSet *set, size_t index)
{
    return BUFFER_ITEMS(TextEdit, &set->edits) + changes_at(set, index)->first_edit;
}

bool changes_go_together(const ChangeSet *set, size_t a, size_t b)
{
    const Alternative *first = changes_alternatives(set, a), *second = changes_alternatives(set, b);
    for (size_t i = 0; i < changes_at(set, a)->alternative_count; i++)
        for (size_t j = 0; j < changes_at(set, b)->alternative_count; j++)
            if (first[i].place.node == second[j].place.node &&
                first[i].place.kind == second[j].place.kind)
                return false;
    for (size_t i = 0; i < changes_at(set, a)->edit_count; i++)
        for (size_t j = 0; j < changes_at(set, b)->edit_count; j++)
            if (edits_of(set, a)[i].start < edits_of(set, b)[j].end &&
                edits_of(set, b)[j].start < edits_of(set, a)[i].end)
                return false;
    return true;
}

void changes_apply(const ChangeSet *set, const size_t *chosen, size_t count, Buffer *out)
{
    Buffer edits = {0};
    for (size_t i = 0; i < count; i++)
        buffer_append(&edits, edits_of(set, chosen[i]),
                      changes_at(set, chosen[i])->edit_count * sizeof(TextEdit));
    changes_write_span(set, BUFFER_ITEMS(TextEdit, &edits), BUFFER_COUNT(TextEdit, &edits), 0,
                       (uint32_t)strlen(set->tree->text), out);
    out->failed |= edits.failed;
    buffer_free(&edits);
}

static void add_joined(ChangeSet *set, const size_t *parts, size_t count)
{
    SourceChange joined = *changes_at(set, parts[0]);
    Buffer edits = {0}, alternatives = {0};
    for (size_t i = 0; i < count; i++) {
        const SourceChange *part = changes_at(set, parts[i]);
        buffer_append(&edits, edits_of(set, parts[i]), part->edit_count * sizeof(TextEdit));
        buffer_append(&alternatives, changes_alternatives(set, parts[i]),
                      part->alternative_count * sizeof(Alternative));
        if (part->last_line > joined.last_line && part->last_line < joined.line + MAX_CHANGE_LINES)
            joined.last_line = part->last_line;
    }
    joined.copies = (uint32_t)count;
    joined.first_edit = BUFFER_COUNT(TextEdit, &set->edits);
    joined.edit_count = BUFFER_COUNT(TextEdit, &edits);
    joined.first_alternative = BUFFER_COUNT(Alternative, &set->alternatives);
    joined.alternative_count = BUFFER_COUNT(Alternative, &alternatives);
    buffer_append(&set->edits, edits.bytes, edits.size);
    buffer_append(&set->alternatives, alternatives.bytes, alternatives.size);
    buffer_append(&set->changes, &joined, sizeof joined);
    set->changes.failed |= edits.failed || alternatives.failed;
    buffer_free(&edits);
    buffer_free(&alternatives);
}

static bool has_failed(const ChangeSet *set)
{
    return set->changes.failed || set->alternatives.failed || set->edits.failed ||
           set->texts.failed;
}

/* A mistake that was pasted must be mended in each copy at once, or the answers stay wrong. */
static void join_copies(ChangeSet *set)
{
    const size_t count = changes_count(set);
    bool *is_joined = calloc(count + 1, sizeof *is_joined);
    set->changes.failed |= !is_joined;
    for (size_t first = 0; first < count && !has_failed(set); first++) {
        size_t parts[MAX_COPIES] = {first}, found = 1;
        for (size_t other = first + 1; other < count && !is_joined[first] && found < MAX_COPIES;
             other++)
            if (!is_joined[other] &&
                changes_at(set, other)->pattern == changes_at(set, first)->pattern &&
                changes_go_together(set, parts[found - 1], other)) {
                parts[found++] = other;
                is_joined[other] = true;
            }
        if (found > 1)
            add_joined(set, parts, found);
        /* Or only in a pair, such as that for a row and a column. */
        for (size_t i = 1; i < found && found > 2 && !has_failed(set); i++)
            if (changes_at(set, parts[i])->line <= changes_at(set, parts[i - 1])->line + 1)
                add_joined(set, &parts[i - 1], 2);
    }
    free(is_joined);
}

bool changes_find(ChangeSet *set, const Tree *tree, const ChangeTemplates *templates,
                  RuleNumbers numbers)
{
    *set = (ChangeSet){tree, templates};
    ChangeBuilder builder = {set, tree, templates, numbers};
    if (variables_read(&builder.variables, tree, templates->declares_types, !templates->indents)) {
        find_expression_changes(&builder);
        find_operand_changes(&builder);
        find_table_changes(&builder);
        find_statement_changes(&builder);
        find_store_changes(&builder);
        find_omissions(&builder);
        find_branch_changes(&builder);
        find_rewrites(&builder);
        join_copies(set);
    }
    const bool worked = builder.variables.by_node && !builder.text.failed && !has_failed(set);
    variables_free(&builder.variables);
    buffer_free(&builder.text);
    return worked;
}

void changes_free(ChangeSet *set)
{
    buffer_free(&set->changes);
    buffer_free(&set->alternatives);
    buffer_free(&set->edits);
    buffer_free(&set->texts);
}
