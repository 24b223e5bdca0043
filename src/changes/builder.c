#include "changes/builder.h"

#include "base/hash.h"

#include <stdlib.h>
#include <string.h>

/* Each alternative repeats its place's code, so a long one would swell the copy. */
enum { MAX_PLACE_BYTES = 400 };

/* Texts */

void template_write(Buffer *out, const char *template, const char *first, const char *second)
{
    for (const char *at = template; *at; at++)
        if (at[0] == '$' && (at[1] == '1' || at[1] == '2'))
            buffer_puts(out, *++at == '1' ? first : second);
        else
            buffer_append(out, at, 1);
}

static bool binds_loosely(const SyntaxNode *node)
{
    return (node_is(node, NODE_BINARY) && !node_has_any_type(operator_of(node), "+ - * / // %")) ||
           node_is(node, NODE_ASSIGNMENT) ||
           node_has_any_type(node, "conditional_expression ternary_expression");
}

const char *fill(ChangeBuilder *builder, const char *template, const SyntaxNode *first,
                 const SyntaxNode *second)
{
    Buffer *out = &builder->text;
    buffer_truncate(out, 0);
    for (const char *at = template; *at; at++) {
        if (at[0] != '$') {
            buffer_append(out, at, 1);
            continue;
        }
        const SyntaxNode *node = *++at == '1' ? first : second;
        buffer_printf(out, at[1] == ' ' && binds_loosely(node) ? "(%.*s)" : "%.*s",
                      NODE_TEXT(builder->tree, node));
    }
    return buffer_text(out);
}

static void append_unindented(Buffer *out, const char *at, const char *end, size_t indent)
{
    while (at < end) {
        buffer_append(out, at, 1);
        if (*at++ == '\n')
            at += MIN(strspn(at, " \t"), indent);
    }
}

const char *unindented(ChangeBuilder *builder, const SyntaxNode *node)
{
    const Tree *tree = builder->tree;
    buffer_truncate(&builder->text, 0);
    append_unindented(&builder->text, tree->text + node->start, tree->text + node->end,
                      indent_of(tree, node).size);
    return buffer_text(&builder->text);
}

uint64_t shape_of(const SyntaxNode *node)
{
    uint64_t shape = 0;
    FOR_EACH_NODE (each, node)
        if (each->is_named)
            shape = hash_more(shape, each->type, strlen(each->type));
    return shape;
}

static size_t keep_text(ChangeBuilder *builder, const char *text)
{
    const size_t at = builder->set->texts.size;
    buffer_append(&builder->set->texts, text, strlen(text) + 1);
    return at;
}

void changes_write_span(const ChangeSet *set, const TextEdit *edits, size_t count, uint32_t start,
                        uint32_t end, Buffer *out)
{
    for (const TextEdit *last = NULL, *next;; last = next) {
        next = NULL;
        for (const TextEdit *edit = edits; edit < edits + count; edit++)
            if (edit->start >= start && edit->end <= end &&
                (!last || edit->end > last->end || (edit->end == last->end && edit > last)) &&
                (!next || edit->end < next->end))
                next = edit;
        buffer_append(out, set->tree->text + start, (next ? next->start : end) - start);
        if (!next)
            return;
        buffer_puts(out, set->texts.bytes + next->text);
        start = next->end;
    }
}

/* Places */

static bool is_in_loop_head(const SyntaxNode *node)
{
    return node_is(node->parent, NODE_LOOP) && !node_is(node, NODE_BODY);
}

static bool may_be_chosen_late(const ChangeBuilder *builder, const SyntaxNode *initializer)
{
    const SyntaxNode *declaration = initializer->parent->parent;
    bool is_fixed = !node_above(initializer, NODE_FUNCTION), is_literal = true;
    for (const SyntaxNode *word = declaration; word < initializer; word++)
        is_fixed |= node_has_any_type(word, "static const constexpr final");
    FOR_EACH_NODE (part, initializer)
        is_literal &= !variable_named_by(&builder->variables, part) ||
                      variable_named_by(&builder->variables, part)->is_constant;
    /* A named limit is worth the risk that the compiler needs it to be a constant. */
    const bool is_named_limit =
        node_is(initializer, NODE_NUMBER) && !builder->templates->needs_constant_tables &&
        labs(strtol(builder->tree->text + initializer->start, NULL, 0) - builder->numbers.limit) <=
            1 &&
        !node_has_type(declaration + 2, "constexpr") && !node_has_type(declaration + 2, "const");
    return !builder->templates->declares_types || !is_fixed || is_named_limit ||
           (!is_literal && node_above(initializer, NODE_FUNCTION));
}

static bool is_value_place(const ChangeBuilder *builder, const SyntaxNode *node)
{
    const SyntaxNode *parent = node->parent;
    if (node_is(node, NODE_INITIALIZER))
        return may_be_chosen_late(builder, node);
    if (node_is(parent, NODE_ASSIGNMENT) && is_in_loop_head(parent))
        return node == node_last_child(parent);
    if (node_is(parent, NODE_LOOP))
        return node == sequence_of(parent) && !builder->templates->declares_types;
    return node_is(parent, NODE_RETURN) && node->is_named;
}

/* The numbers of a table that is no expression, and so is varied item by item. */
static bool is_table_item(const ChangeBuilder *builder, const SyntaxNode *node)
{
    if (!builder->templates->declares_types || !node_is(node->parent, NODE_LIST) ||
        !node->is_named || node_is(node, NODE_LIST))
        return false;
    const SyntaxNode *declaration = node->parent;
    while (node_is(declaration, NODE_LIST))
        declaration = declaration->parent;
    if (!node_is(node_last_child(declaration), NODE_INITIALIZER))
        return false;
    bool is_static = !node_above(node, NODE_FUNCTION);
    for (const SyntaxNode *word = declaration->parent; word < node; word++) {
        if (node_has_type(word, "constexpr"))
            return false;
        is_static |= node_has_type(word, "static");
    }
    return !is_static || !builder->templates->needs_constant_tables;
}

static ChangePlace condition_place(const ChangeBuilder *builder, const SyntaxNode *node)
{
    const SyntaxNode *statement = node_above(node, NODE_STATEMENT);
    const bool is_free = is_written_out(builder->tree, statement) &&
                         !node_has_type(statement + 2, "constexpr") &&
                         !(node_is(statement, NODE_LOOP) && loops_until_left(statement));
    return (ChangePlace){is_free ? node : NULL, PLACE_CONDITION};
}

static ChangePlace value_place(const ChangeBuilder *builder, const SyntaxNode *node)
{
    const bool is_expression = !builder->templates->declares_types ||
                               !(node_is(node, NODE_LIST) || node_is(node, NODE_ARGUMENTS));
    return (ChangePlace){is_expression ? node : NULL, PLACE_VALUE};
}

static ChangePlace place_around(const ChangeBuilder *builder, const SyntaxNode *node)
{
    for (; node->parent && !node_is(node, NODE_CONSTANT); node = node->parent) {
        if (node_is(node, NODE_CONDITION))
            return condition_place(builder, node);
        if (node_is(node, NODE_INCREMENT) && is_in_loop_head(node))
            return (ChangePlace){is_number_type(type_of(&builder->variables, node)) ? node : NULL,
                                 PLACE_STEP};
        if (is_value_place(builder, node) || is_table_item(builder, node))
            return value_place(builder, node);
        if (node_is(node, NODE_SIMPLE) && node_has_type(node + 1, ";"))
            break; /* it may follow a function, where no statement can */
        if (node_is(node, NODE_SIMPLE) || node_is(node, NODE_BREAK) || node_is(node, NODE_CONTINUE))
            return (ChangePlace){is_in_loop_head(node) ? NULL : node, PLACE_STATEMENT};
        if (node_is(node, NODE_STATEMENT) || node_is(node, NODE_BLOCK))
            break;
    }
    return (ChangePlace){0};
}

ChangePlace place_of(const ChangeBuilder *builder, const SyntaxNode *node)
{
    /* A function may need its other returns, to compile. */
    if (node_is(node, NODE_RETURN) && node_is(node->parent->parent, NODE_LOOP) &&
        !loops_until_left(node->parent->parent))
        return (ChangePlace){node, PLACE_STATEMENT};
    const ChangePlace place = node ? place_around(builder, node) : (ChangePlace){0};
    if (!place.node || place.node->has_error ||
        place.node->end - place.node->start > MAX_PLACE_BYTES)
        return (ChangePlace){0};
    /* Two lambdas have two types, and a block holds places of its own. */
    FOR_EACH_NODE (part, place.node)
        if (node_is(part, NODE_BLOCK) ||
            (node_is(part, NODE_FUNCTION) && builder->templates->declares_types))
            return (ChangePlace){0};
    return place;
}

/* Parts of a change */

static void add_edit(ChangeBuilder *builder, uint32_t start, uint32_t end, const char *text)
{
    const TextEdit edit = {start, end, keep_text(builder, text)};
    buffer_append(&builder->set->edits, &edit, sizeof edit);
    builder->change.edit_count++;
}

static void add_alternative(ChangeBuilder *builder, ChangePlace place, const char *code)
{
    const Alternative alternative = {place, keep_text(builder, code)};
    builder->is_spoiled |= !place.node;
    buffer_append(&builder->set->alternatives, &alternative, sizeof alternative);
    builder->change.alternative_count++;
}

void change_note_lines(ChangeBuilder *builder, uint32_t line, uint32_t last_line)
{
    SourceChange *change = &builder->change;
    if (change->line == 0) {
        change->line = change->own_line = line;
        change->last_line = MIN(last_line, line + MAX_CHANGE_LINES - 1);
    } else if (MAX(last_line, change->last_line) - MIN(line, change->line) < MAX_CHANGE_LINES) {
        change->line = MIN(line, change->line);
        change->last_line = MAX(last_line, change->last_line);
    }
}

/* A gap is shown by the lines on both sides of it. */
static void note_gap(ChangeBuilder *builder, ChangePlace gap)
{
    const SyntaxNode *beside = gap.node, *end = builder->tree->nodes + builder->tree->count;
    const bool is_after = gap.kind == PLACE_AFTER;
    const uint32_t line = is_after ? beside->last_line : beside->line;
    const SyntaxNode *other = is_after ? beside + beside->size : beside - 1;
    while (!is_after && other->parent && other->size > 1)
        other--;
    change_note_lines(builder, line, line);
    if (other < end)
        change_note_lines(builder, other->line, other->line);
}

static void note_pattern(ChangeBuilder *builder, const SyntaxNode *code, size_t detail)
{
    const uint64_t parts[] = {shape_of(code), detail};
    builder->change.pattern = hash_more(builder->change.pattern, parts, sizeof parts);
}

void change_begin(ChangeBuilder *builder, ChangeKind kind, double likelihood)
{
    const ChangeSet *set = builder->set;
    builder->is_spoiled = false;
    builder->change =
        (SourceChange){.kind = kind,
                       .likelihood = likelihood,
                       .first_edit = BUFFER_COUNT(TextEdit, &set->edits),
                       .first_alternative = BUFFER_COUNT(Alternative, &set->alternatives),
                       .pattern = hash_more(kind, &likelihood, sizeof likelihood)};
}

/* Its code is the place's with all the change's edits so far, as several may lie in one place. */
static void vary_place(ChangeBuilder *builder, ChangePlace place)
{
    ChangeSet *set = builder->set;
    const SourceChange *change = &builder->change;
    if (set->edits.failed || set->alternatives.failed || set->texts.failed)
        return;
    Buffer code = {0};
    changes_write_span(set, BUFFER_ITEMS(TextEdit, &set->edits) + change->first_edit,
                       change->edit_count, place.node->start, place.node->end, &code);
    Alternative *earlier = BUFFER_ITEMS(Alternative, &set->alternatives);
    size_t at = change->first_alternative;
    const size_t end = at + change->alternative_count;
    while (at < end && earlier[at].place.node != place.node)
        at++;
    if (at < end)
        earlier[at].code = keep_text(builder, buffer_text(&code));
    else
        add_alternative(builder, place, buffer_text(&code));
    set->texts.failed |= code.failed;
    buffer_free(&code);
}

void change_replace(ChangeBuilder *builder, const SyntaxNode *node, const char *text)
{
    const ChangePlace place = place_of(builder, node);
    builder->is_spoiled |= !place.node;
    if (!place.node)
        return;
    add_edit(builder, node->start, node->end, text);
    vary_place(builder, place);
    change_note_lines(builder, node->line, node->last_line);
    note_pattern(builder, place.node, (size_t)(node - place.node));
    if (node->size == 1)
        builder->change.pattern = hash_more(builder->change.pattern, text, strlen(text));
}

static void remove_text(ChangeBuilder *builder, const SyntaxNode *statement)
{
    const Tree *tree = builder->tree;
    const bool is_alone = !previous_statement(statement) && !next_statement(statement);
    const char *rest = strchr(tree->text + statement->end, '\n');
    if (node_is(statement, NODE_BODY) || (is_alone && builder->templates->indents))
        add_edit(builder, statement->start, statement->end,
                 builder->templates->indents ? "pass" : "{}");
    else if (rest && starts_its_line(tree, statement) && ends_its_line(tree, statement))
        add_edit(builder, (uint32_t)(indent_of(tree, statement).text - tree->text),
                 (uint32_t)(rest + 1 - tree->text), "");
    else
        add_edit(builder, statement->start, statement->end,
                 builder->templates->indents ? "pass" : "");
}

void change_remove(ChangeBuilder *builder, const SyntaxNode *statement)
{
    const ChangeTemplates *templates = builder->templates;
    const SyntaxNode *condition = part_of(statement, NODE_CONDITION);
    remove_text(builder, statement);
    change_note_lines(builder, statement->line, statement->last_line);
    note_pattern(builder, condition ? condition : statement, 0);
    builder->is_spoiled |= node_field(statement, "alternative") != NULL;
    if (condition)
        add_alternative(builder, place_of(builder, condition), templates->false_word);
    else if (!node_is(statement, NODE_LOOP))
        add_alternative(builder, place_of(builder, statement), "");
    else if (templates->empty_list)
        add_alternative(builder, place_of(builder, sequence_of(statement)), templates->empty_list);
    else /* It stays, and runs twice where it was moved; the mended text is tested by itself. */
        builder->is_spoiled |= builder->change.kind != CHANGE_MOVES;
}

void change_unwrap(ChangeBuilder *builder, const SyntaxNode *branch)
{
    const Tree *tree = builder->tree;
    const SyntaxNode *condition = part_of(branch, NODE_CONDITION),
                     *body = part_of(branch, NODE_BODY);
    const SyntaxNode *first = first_in_body(body), *last = last_in_body(body);
    add_alternative(builder, place_of(builder, condition), builder->templates->true_word);
    builder->is_spoiled |= !first || (node_is(branch, NODE_BODY) && first != last);
    if (builder->is_spoiled)
        return;
    Buffer code = {0}, text = {0};
    append_unindented(&code, tree->text + first->start, tree->text + last->end,
                      indent_of(tree, first).size);
    append_indented(&text, buffer_text(&code), indent_of(tree, branch));
    add_edit(builder, branch->start, branch->end, buffer_text(&text));
    change_note_lines(builder, condition->line, condition->last_line);
    note_pattern(builder, condition, 1);
    buffer_free(&code);
    buffer_free(&text);
}

/* Where a statement that follows it is written: past any comment on a line of its own. */
static uint32_t end_with_comment(const Tree *tree, const SyntaxNode *statement)
{
    const bool has_own_line = starts_its_line(tree, statement) && ends_its_line(tree, statement);
    return statement->end +
           (has_own_line ? (uint32_t)strcspn(tree->text + statement->end, "\n") : 0);
}

static void close_brace(ChangeBuilder *builder, const SyntaxNode *body)
{
    const Tree *tree = builder->tree;
    const uint32_t end = end_with_comment(tree, body);
    Buffer closing = {0};
    append_indented(&closing,
                    starts_its_line(tree, body) && ends_its_line(tree, body) ? "\n}" : " }",
                    indent_of(tree, body->parent));
    add_edit(builder, end, end, buffer_text(&closing));
    buffer_free(&closing);
}

void change_insert(ChangeBuilder *builder, ChangePlace gap, const char *code)
{
    const Tree *tree = builder->tree;
    const SyntaxNode *beside = gap.node;
    builder->is_spoiled |=
        !beside || !(node_is(beside->parent, NODE_BLOCK) || is_bare_body(beside)) ||
        beside->has_error || (gap.kind == PLACE_AFTER && !can_complete(beside)) ||
        strlen(code) > MAX_PLACE_BYTES;
    if (builder->is_spoiled)
        return;
    const bool has_own_line = starts_its_line(tree, beside) && ends_its_line(tree, beside);
    const char *between = has_own_line ? "\n" : builder->templates->indents ? "; " : " ";
    Buffer lines = {0}, text = {0};
    buffer_printf(&lines, "%s%s", gap.kind == PLACE_AFTER ? between : code,
                  gap.kind == PLACE_AFTER ? code : between);
    append_indented(&text, buffer_text(&lines), indent_of(tree, beside));
    const uint32_t at = gap.kind == PLACE_AFTER ? end_with_comment(tree, beside) : beside->start;
    if (is_bare_body(beside))
        add_edit(builder, beside[-1].end, beside[-1].end, " {");
    add_edit(builder, at, at, buffer_text(&text));
    if (is_bare_body(beside))
        close_brace(builder, beside);
    add_alternative(builder, gap, code);
    note_gap(builder, gap);
    note_pattern(builder, beside, gap.kind);
    builder->change.pattern = hash_more(builder->change.pattern, code, strlen(code));
    buffer_free(&lines);
    buffer_free(&text);
}

void change_rewrite(ChangeBuilder *builder, const SyntaxNode *node, uint32_t start, uint32_t end,
                    const char *text)
{
    builder->change.needs_own_build = true;
    add_edit(builder, start, end, text);
    change_note_lines(builder, node->line, node->line);
    note_pattern(builder, node->parent, 0);
    builder->change.pattern = hash_more(builder->change.pattern, text, strlen(text));
}

static bool edit_alike(const ChangeSet *set, const SourceChange *a, const SourceChange *b)
{
    const TextEdit *edits = BUFFER_ITEMS(TextEdit, &set->edits);
    bool are_alike = a->edit_count == b->edit_count && a->kind == b->kind;
    for (size_t i = 0; i < a->edit_count && are_alike; i++) {
        const TextEdit *one = &edits[a->first_edit + i], *other = &edits[b->first_edit + i];
        are_alike = one->start == other->start && one->end == other->end &&
                    strcmp(set->texts.bytes + one->text, set->texts.bytes + other->text) == 0;
    }
    return are_alike;
}

/* Two finders may come to the same change, and the likelier reason then counts. */
static bool is_known(const ChangeSet *set, const SourceChange *change)
{
    for (size_t i = 0; i < changes_count(set); i++)
        if (changes_at(set, i)->likelihood >= change->likelihood &&
            edit_alike(set, changes_at(set, i), change))
            return true;
    return false;
}

void change_end(ChangeBuilder *builder)
{
    ChangeSet *set = builder->set;
    const SourceChange *change = &builder->change;
    if (!builder->is_spoiled && change->edit_count > 0 && !set->edits.failed &&
        !set->texts.failed && !is_known(set, change)) {
        buffer_append(&set->changes, change, sizeof *change);
        return;
    }
    buffer_truncate(&set->edits, change->first_edit * sizeof(TextEdit));
    buffer_truncate(&set->alternatives, change->first_alternative * sizeof(Alternative));
}

void offer(ChangeBuilder *builder, double likelihood, const SyntaxNode *node, const char *text)
{
    change_begin(builder, CHANGE_REPLACES, likelihood);
    change_replace(builder, node, text);
    change_end(builder);
}

void offer_insertion(ChangeBuilder *builder, double likelihood, ChangePlace gap, const char *code)
{
    change_begin(builder, CHANGE_ADDS, likelihood);
    change_insert(builder, gap, code);
    change_end(builder);
}
