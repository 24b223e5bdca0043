#include "changes/switches.h"

#include "base/assets.h"
#include "changes/builder.h"
#include "changes/layout.h"
#include "syntax/edits.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A Java method may have 64 KiB of code, and a longer function slows any compiler. The runtimes'
 * tables have MAX_PLACES entries. */
enum { MAX_BYTES_IN_FUNCTION = 36000, MAX_BYTES = 90000, MAX_AT_PLACE = 48, MAX_PLACES = 4096 };

/* One alternative in the copy. Changes that put the same code in the same place share it. */
typedef struct {
    ChangePlace place;
    const char *code;
    uint32_t place_number;
} Choice;

/* Stands before each choice's code, so that a compiler's line tells which it refused. */
#define MARK "slidestack_choice_"

static int compare_places(ChangePlace a, ChangePlace b)
{
    return a.node != b.node ? (a.node < b.node ? -1 : 1) : (int)a.kind - (int)b.kind;
}

static int compare_choices(const void *first, const void *second)
{
    const Choice *a = first, *b = second;
    const int order = compare_places(a->place, b->place);
    return order ? order : strcmp(a->code, b->code);
}

static const Choice *choices_of(const SwitchedCopy *copy)
{
    return BUFFER_ITEMS(Choice, &copy->choices);
}

static size_t choice_count(const SwitchedCopy *copy)
{
    return BUFFER_COUNT(Choice, &copy->choices);
}

static const Choice *find_choice(const SwitchedCopy *copy, const Alternative *alternative)
{
    const Choice key = {alternative->place, copy->set->texts.bytes + alternative->code};
    return bsearch(&key, choices_of(copy), choice_count(copy), sizeof key, compare_choices);
}

static void list_choices(SwitchedCopy *copy)
{
    const ChangeSet *set = copy->set;
    buffer_truncate(&copy->choices, 0);
    for (size_t i = 0; i < changes_count(set); i++)
        for (size_t j = 0; copy->is_held[i] && j < changes_at(set, i)->alternative_count; j++) {
            const Alternative *alternative = &changes_alternatives(set, i)[j];
            const Choice choice = {alternative->place, set->texts.bytes + alternative->code};
            buffer_append(&copy->choices, &choice, sizeof choice);
        }
    Choice *choices = BUFFER_ITEMS(Choice, &copy->choices);
    size_t kept = 0;
    if (choices)
        qsort(choices, choice_count(copy), sizeof *choices, compare_choices);
    for (size_t i = 0; i < choice_count(copy); i++) {
        const Choice *last = kept > 0 ? &choices[kept - 1] : NULL;
        if (last && compare_choices(last, &choices[i]) == 0)
            continue;
        choices[i].place_number =
            last ? last->place_number + (compare_places(last->place, choices[i].place) != 0) : 0;
        choices[kept++] = choices[i];
    }
    buffer_truncate(&copy->choices, kept * sizeof *choices);
}

/* Writing */

typedef struct {
    const SwitchedCopy *copy;
    const Tree *tree;
    const ChangeTemplates *templates;
    const Choice *next; /* the first that has not been written */
    Edits edits;
    Buffer indent;             /* Python's, of the statement being written */
    const SyntaxNode *counted; /* the only statement that is, or NULL */
} Writer;

/* The choices at one place. */
typedef struct {
    const Choice *first, *end;
} Choices;

static Choices take_choices(Writer *writer, const SyntaxNode *node, PlaceKind kind)
{
    const Choice *first = writer->next,
                 *last = choices_of(writer->copy) + choice_count(writer->copy);
    while (writer->next < last &&
           compare_places(writer->next->place, (ChangePlace){node, kind}) == 0)
        writer->next++;
    return (Choices){first, writer->next};
}

typedef struct {
    char text[96];
} Test;

/* Whether this choice is on, or with `any` some choice at its place. Choices count from 1. */
static Test test_for(const Writer *writer, const Choice *choice, bool any)
{
    Test test;
    snprintf(test.text, sizeof test.text, "%s[%" PRIu32 "] %s %td", writer->templates->table,
             choice->place_number,
             any ? "!=" : "==", any ? 0 : choice - choices_of(writer->copy) + 1);
    return test;
}

/* Starts a line, with a comment that names the choice on it. */
static void mark(const Writer *writer, const Choice *choice, Buffer *out)
{
    if (!writer->templates->indents)
        buffer_printf(out, "\n/*" MARK "%td*/", choice - choices_of(writer->copy));
}

static void write_value(const Writer *writer, const char *code, bool is_condition, Buffer *out)
{
    buffer_printf(out, "%s(%s)", is_condition ? writer->templates->as_boolean : "", code);
}

/* The original comes last, where the text already has it. */
static void write_expression_choices(Writer *writer, Choices choices, bool is_condition)
{
    const ChangeTemplates *templates = writer->templates;
    const SyntaxNode *node = choices.first->place.node;
    Buffer all = {0}, one = {0};
    for (const Choice *choice = choices.first; choice < choices.end; choice++) {
        mark(writer, choice, &all);
        buffer_truncate(&one, 0);
        write_value(writer, choice->code, is_condition, &one);
        if (choice + 1 < choices.end)
            template_write(&all, templates->choice, test_for(writer, choice, false).text,
                           buffer_text(&one));
        else
            buffer_puts(&all, buffer_text(&one));
    }
    buffer_repeat(&all, ')', (size_t)(choices.end - choices.first - 1));
    buffer_puts(&all, templates->indents ? "" : "\n");
    Buffer *out = edits_insert(&writer->edits, node->start);
    template_write(out, templates->choice, test_for(writer, choices.first, true).text,
                   buffer_text(&all));
    buffer_printf(out, "%s(", is_condition ? templates->as_boolean : "");
    out->failed |= all.failed || one.failed;
    buffer_free(&all);
    buffer_free(&one);
}

/* Java has no statement that chooses between i++ and i--. */
static void write_step_choices(Writer *writer, Choices choices)
{
    const SyntaxNode *step = choices.first->place.node;
    Buffer *out = edits_replace(&writer->edits, step->start, step->end);
    buffer_printf(out, "%.*s += ", NODE_TEXT(writer->tree, node_named_child(step, 0)));
    for (const Choice *choice = choices.first; choice < choices.end; choice++)
        buffer_printf(out, "%s ? %d : ", test_for(writer, choice, false).text,
                      strstr(choice->code, "++")   ? 1
                      : strstr(choice->code, "--") ? -1
                                                   : 0);
    buffer_puts(out, node_has_type(step + 1, "++") || node_has_type(node_last_child(step), "++")
                         ? "1"
                         : "-1");
}

static void new_line(const Writer *writer, size_t depth, Buffer *out)
{
    buffer_printf(out, "\n%s", buffer_text(&writer->indent));
    buffer_repeat(out, ' ', depth);
}

/* A mark would end the comment. */
static bool is_in_comment(const char *code, const char *place)
{
    bool is_open = false;
    for (const char *at = code; at < place; at++)
        if (strncmp(at, is_open ? "*/" : "/*", 2) == 0) {
            is_open = !is_open;
            at++;
        }
    return is_open;
}

/* Writes an `if` that runs the choice which is on, and that an `else` may follow. */
static void write_statement_choices(const Writer *writer, Choices choices, Buffer *out)
{
    const bool indents = writer->templates->indents;
    buffer_printf(out, indents ? "if %s:" : "if (%s) {",
                  test_for(writer, choices.first, true).text);
    for (const Choice *choice = choices.first; choice < choices.end; choice++) {
        mark(writer, choice, out);
        if (indents)
            new_line(writer, 1, out);
        buffer_printf(out, indents ? "if %s:" : "if (%s) {", test_for(writer, choice, false).text);
        for (const char *line = choice->code, *end;; line = end + 1) {
            end = line + strcspn(line, "\n");
            if (indents)
                new_line(writer, 2, out);
            else if (is_in_comment(choice->code, line))
                buffer_puts(out, "\n");
            else if (line > choice->code)
                mark(writer, choice, out);
            buffer_append(out, line, (size_t)(end - line));
            if (!*end)
                break;
        }
        buffer_puts(out, !indents ? " }" : choice->code[0] ? "" : "pass");
    }
    if (indents)
        new_line(writer, 0, out);
    else
        buffer_puts(out, "\n}");
}

/* Gives a Python statement a line of its own, as what goes before it needs one. */
static void break_line(Writer *writer, const SyntaxNode *statement)
{
    const Indent indent = indent_of(writer->tree, statement);
    const SyntaxNode *first = first_statement(statement->parent);
    buffer_truncate(&writer->indent, 0);
    buffer_append(&writer->indent, indent.text, indent.size);
    buffer_repeat(&writer->indent, ' ', !starts_its_line(writer->tree, first));
    if (!starts_its_line(writer->tree, statement))
        new_line(writer, 0, edits_insert(&writer->edits, statement->start));
}

/* Every long run passes such a statement often. */
static bool is_counted(const SyntaxNode *statement)
{
    const SyntaxNode *block = statement->parent;
    const SyntaxNode *function = node_above(statement, NODE_FUNCTION);
    return first_statement(block) == statement &&
           !(function && node_has_type(function + 2, "constexpr")) &&
           (node_is(block, NODE_FUNCTION_BODY) ||
            (node_is(block, NODE_BODY) && node_is(block->parent, NODE_LOOP)));
}

static void write_node(Writer *writer, const SyntaxNode *node);

static void write_children(Writer *writer, const SyntaxNode *node)
{
    FOR_EACH_CHILD (child, node)
        write_node(writer, child);
}

static void write_statement(Writer *writer, const SyntaxNode *statement)
{
    const ChangeTemplates *templates = writer->templates;
    const Choices before = take_choices(writer, statement, PLACE_BEFORE),
                  instead = take_choices(writer, statement, PLACE_STATEMENT),
                  after = take_choices(writer, statement, PLACE_AFTER);
    if (templates->indents)
        break_line(writer, statement);
    Buffer *out = edits_insert(&writer->edits, statement->start), closing = {0};
    const bool needs_braces =
        is_bare_body(statement) && (before.first < before.end || after.first < after.end);
    buffer_puts(out, needs_braces ? "{" : "");
    if (writer->counted ? statement == writer->counted : is_counted(statement)) {
        buffer_printf(out, "%s;", templates->count);
        if (templates->indents)
            new_line(writer, 0, out);
    }
    if (before.first < before.end)
        write_statement_choices(writer, before, out);
    if (instead.first < instead.end) {
        buffer_puts(out, templates->indents ? "" : "{");
        write_statement_choices(writer, instead, out);
        buffer_puts(out, templates->indents ? "else: " : "else ");
        buffer_puts(&closing, templates->indents ? "" : "}");
    }
    if (after.first < after.end) {
        new_line(writer, 0, &closing);
        write_statement_choices(writer, after, &closing);
        /* A semicolon may follow, and needs a statement before it. */
        buffer_puts(&closing, templates->indents ? "pass" : "");
    }
    buffer_puts(&closing, needs_braces ? "}" : "");
    write_children(writer, statement);
    buffer_puts(edits_insert(&writer->edits, statement->end), buffer_text(&closing));
    buffer_free(&closing);
}

/* A loop whose body has no braces is counted in its condition. */
static bool is_counted_in_condition(const Writer *writer, const SyntaxNode *node)
{
    const SyntaxNode *loop =
        node_is(node, NODE_CONDITION) ? node_above(node, NODE_STATEMENT) : NULL;
    return loop && node_is(loop, NODE_LOOP) && !first_statement(part_of(loop, NODE_BODY)) &&
           !loops_until_left(loop) && node_spells(writer->tree, loop + 1, loop[1].type) &&
           !writer->templates->indents && !writer->counted;
}

static void write_node(Writer *writer, const SyntaxNode *node)
{
    if (node_is(node, NODE_STATEMENT) && (node_is(node->parent, NODE_BLOCK) ||
                                          node_is(node, NODE_BODY) || node_is(node, NODE_SIMPLE))) {
        write_statement(writer, node);
        return;
    }
    const Choices tests = take_choices(writer, node, PLACE_CONDITION),
                  values = take_choices(writer, node, PLACE_VALUE),
                  steps = take_choices(writer, node, PLACE_STEP);
    const bool counts = is_counted_in_condition(writer, node);
    if (counts)
        buffer_printf(edits_insert(&writer->edits, node->start), "%s && (",
                      writer->templates->count);
    if (tests.first < tests.end)
        write_expression_choices(writer, tests, true);
    if (values.first < values.end)
        write_expression_choices(writer, values, false);
    if (steps.first < steps.end)
        write_step_choices(writer, steps);
    write_children(writer, node);
    if (tests.first < tests.end || values.first < values.end)
        buffer_puts(edits_insert(&writer->edits, node->end), "))");
    if (counts)
        buffer_puts(edits_insert(&writer->edits, node->end), ")");
    if (writer->templates->write_first_value && node_is(node, NODE_VARIABLE))
        writer->templates->write_first_value(node, &writer->edits);
}

static bool write_copy_counting(SwitchedCopy *copy, const SyntaxNode *counted)
{
    const ChangeTemplates *templates = copy->set->templates;
    const Tree *tree = copy->set->tree;
    list_choices(copy);
    buffer_puts(&copy->choices, ""); /* so that an empty list has an address */
    Writer writer = {copy, tree, templates, choices_of(copy), .counted = counted};
    write_node(&writer, tree->nodes);
    buffer_truncate(&copy->text, 0);
    buffer_puts(&copy->text, templates->runtime_comes_last ? "" : asset_text(templates->runtime));
    edits_apply(&writer.edits, tree->text, &copy->text);
    buffer_printf(&copy->text, "\n%s",
                  templates->runtime_comes_last ? asset_text(templates->runtime) : "");
    const bool worked = !copy->text.failed && !copy->choices.failed && !writer.indent.failed;
    buffer_free(&writer.indent);
    return worked;
}

static bool write_copy(SwitchedCopy *copy)
{
    return write_copy_counting(copy, NULL);
}

Buffer counting_copy(const Tree *tree, const ChangeTemplates *templates, const SyntaxNode *counted)
{
    SwitchedCopy copy = {.set = &(ChangeSet){tree, templates}};
    copy.text.failed |= !write_copy_counting(&copy, counted);
    buffer_free(&copy.choices);
    return copy.text;
}

/* Choosing */

typedef struct {
    uint32_t bytes; /* in the function that this node is, or at the root in all */
    uint32_t choices;
} Load;

typedef struct {
    Load *loads; /* for each node */
    bool *
        is_loaded; /* for each start of a text: a change to pasted code shares those of its parts */
    size_t places;
} Room;

static bool take_room_for(const ChangeSet *set, const Alternative *alternative, Room *room)
{
    const SyntaxNode *nodes = set->tree->nodes, *node = alternative->place.node,
                     *function = node_above(node, NODE_FUNCTION);
    const uint32_t bytes = 10 + (uint32_t)strlen(set->texts.bytes + alternative->code);
    Load *own = &room->loads[node - nodes],
         *around = function ? &room->loads[function - nodes] : NULL;
    if (room->is_loaded[alternative->code])
        return true;
    if (own->choices == MAX_AT_PLACE || room->loads->bytes + bytes > MAX_BYTES ||
        (around && around->bytes + bytes > MAX_BYTES_IN_FUNCTION) || room->places == MAX_PLACES)
        return false;
    own->choices++;
    room->loads->bytes += bytes;
    if (around)
        around->bytes += bytes;
    room->places++;
    return room->is_loaded[alternative->code] = true;
}

static bool take_room(const ChangeSet *set, size_t change, Room *room)
{
    bool has_room = !changes_at(set, change)->needs_own_build;
    for (size_t i = 0; i < changes_at(set, change)->alternative_count && has_room; i++)
        has_room = take_room_for(set, &changes_alternatives(set, change)[i], room);
    return has_room;
}

bool switched_copy_make(SwitchedCopy *copy, const ChangeSet *set, const size_t *wanted,
                        size_t count)
{
    *copy = (SwitchedCopy){set, calloc(changes_count(set) + 1, sizeof(bool))};
    Room room = {calloc(set->tree->count, sizeof(Load)), calloc(set->texts.size + 1, sizeof(bool))};
    const bool has_memory = room.loads && room.is_loaded && copy->is_held;
    for (size_t i = 0; i < count && has_memory; i++)
        copy->is_held[wanted[i]] = take_room(set, wanted[i], &room);
    free(room.loads);
    free(room.is_loaded);
    return has_memory && write_copy(copy);
}

void switched_copy_free(SwitchedCopy *copy)
{
    free(copy->is_held);
    buffer_free(&copy->choices);
    buffer_free(&copy->text);
}

static const char *line_at(const char *text, unsigned long number)
{
    for (; number > 1 && *text; number--)
        text += strcspn(text, "\n") + (strchr(text, '\n') != NULL);
    return text;
}

static void drop(SwitchedCopy *copy, size_t change, bool with_its_like)
{
    const SourceChange *refused = changes_at(copy->set, change);
    copy->is_held[change] = false;
    for (size_t i = 0; with_its_like && i < changes_count(copy->set); i++)
        copy->is_held[i] &= changes_at(copy->set, i)->kind != refused->kind ||
                            changes_at(copy->set, i)->likelihood != refused->likelihood;
}

/* A line that starts with no mark ends a place's choices, and blames them all. */
static bool drop_on_line(SwitchedCopy *copy, unsigned long number, bool with_its_like)
{
    static const char OPENING[] = "/*" MARK;
    const char *line = line_at(copy->text.bytes, number);
    const bool blames_all = strncmp(line, OPENING, strlen(OPENING)) != 0;
    if (blames_all)
        line = line_at(copy->text.bytes, number - 1);
    if (strncmp(line, OPENING, strlen(OPENING)) != 0)
        line = line_at(copy->text.bytes, number + 1);
    if (strncmp(line, OPENING, strlen(OPENING)) != 0)
        return false;
    const Choice *refused = choices_of(copy) + strtoul(line + strlen(OPENING), NULL, 10);
    bool has_dropped = false;
    for (size_t i = 0; i < changes_count(copy->set); i++)
        for (size_t j = 0; copy->is_held[i] && j < changes_at(copy->set, i)->alternative_count;
             j++) {
            const Choice *choice = find_choice(copy, &changes_alternatives(copy->set, i)[j]);
            if (blames_all ? choice->place_number == refused->place_number : choice == refused) {
                drop(copy, i, with_its_like);
                has_dropped = true;
            }
        }
    return has_dropped;
}

/* A runtime blames one line, and a script has no marks: the last switch that is named before the
 * end of that line stands for it. */
static bool drop_unparsed(SwitchedCopy *copy, const char *messages)
{
    const ChangeTemplates *templates = copy->set->templates;
    const char *number =
        strstr(messages, "SyntaxError") ? strstr(messages, templates->before_line) : NULL;
    if (!number)
        return false;
    const char *at =
        line_at(copy->text.bytes, strtoul(number + strlen(templates->before_line), NULL, 10) + 1);
    const size_t size = strlen(templates->table);
    while (at > copy->text.bytes && (strncmp(at, templates->table, size) != 0 || at[size] != '['))
        at--;
    const unsigned long place = strtoul(at + size + 1, NULL, 10);
    for (size_t i = 0; i < changes_count(copy->set); i++)
        for (size_t j = 0; copy->is_held[i] && j < changes_at(copy->set, i)->alternative_count; j++)
            copy->is_held[i] =
                find_choice(copy, &changes_alternatives(copy->set, i)[j])->place_number != place;
    return write_copy(copy);
}

/* GCC, Clang and javac all write FILE:LINE: on an error's line, or on that of a note after it. */
bool switched_copy_drop_refused(SwitchedCopy *copy, const char *messages, bool with_their_like)
{
    if (copy->set->templates->before_line)
        return drop_unparsed(copy, messages);
    bool has_dropped = false;
    for (const char *line = messages; *line; line = line_at(line, 2)) {
        const char *colon = line + strcspn(line, ": \n");
        char *end;
        const unsigned long number = *colon == ':' ? strtoul(colon + 1, &end, 10) : 0;
        if (number > 0 && *end == ':' && !memchr(line, '/', (size_t)(colon - line)))
            has_dropped |= drop_on_line(copy, number, with_their_like);
    }
    return has_dropped && write_copy(copy);
}

void switched_copy_write_switches(const SwitchedCopy *copy, const size_t *changes, size_t count,
                                  uint64_t most_rounds, Buffer *out)
{
    buffer_printf(out, "%" PRIu64, MIN(most_rounds, (uint64_t)INT32_MAX));
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < changes_at(copy->set, changes[i])->alternative_count; j++) {
            const Choice *choice =
                find_choice(copy, &changes_alternatives(copy->set, changes[i])[j]);
            buffer_printf(out, " %" PRIu32 " %td", choice->place_number,
                          choice - choices_of(copy) + 1);
        }
}
