/* Jumps and tests that learners leave out. */
#include "changes/questions.h"

enum { MAX_JUMPS = 3 };

static bool may_return_nothing(const ChangeBuilder *builder, const SyntaxNode *statement)
{
    const SyntaxNode *function = function_of(statement);
    return function && (!builder->templates->declares_types ||
                        node_spells(builder->tree, node_field(function, "type"), "void"));
}

/* A loop that Java knows to be endless must stay so, as nothing may follow it. */
static size_t list_jumps(const ChangeBuilder *builder, const SyntaxNode *statement,
                         const char **words)
{
    const SyntaxNode *loop = loop_of(statement);
    size_t count = 0;
    if ((loop && (!builder->templates->declares_types || can_complete(loop))) ||
        (!builder->templates->indents &&
         node_contains(function_of(statement), node_above(statement, NODE_SWITCH))))
        words[count++] = "break";
    if (loop)
        words[count++] = "continue";
    if (may_return_nothing(builder, statement))
        words[count++] = "return";
    return count;
}

static bool falls_through(const SyntaxNode *block)
{
    return node_has_any_type(block, "case_statement switch_case switch_block_statement_group") &&
           node_next(block) && node_next(block)->is_named;
}

static void add_jumps(ChangeBuilder *builder, const SyntaxNode *statement)
{
    const SyntaxNode *block = is_bare_body(statement) ? statement : statement->parent;
    const bool ends_block = !next_statement(statement) && !node_is(block, NODE_FUNCTION_BODY);
    const char *words[MAX_JUMPS];
    Buffer code = {0};
    for (size_t i = list_jumps(builder, statement, words); i-- > 0;) {
        buffer_truncate(&code, 0);
        buffer_printf(&code, "%s%s", words[i], builder->templates->terminator);
        const bool is_idle = words[i][0] == 'c' && node_is(block->parent, NODE_LOOP);
        const bool is_far = words[i][0] == 'r' && loop_of(statement);
        if (node_is(statement, NODE_BREAK) || node_is(statement, NODE_CONTINUE)) {
            if (!node_has_type(statement + 1, words[i]))
                offer(builder, .5, statement, buffer_text(&code));
        } else if (ends_block && !is_idle) {
            const bool ends_case = words[i][0] == 'b' && falls_through(block);
            offer_insertion(builder,
                            ends_case ? 1
                            : is_far  ? .2
                                      : .55,
                            after(statement), buffer_text(&code));
        }
    }
    buffer_free(&code);
}

/* The statement if it is a loop, or else the last loop of the function that it calls; or NULL. */
static const SyntaxNode *loop_run_by(const ChangeBuilder *builder, const SyntaxNode *statement)
{
    const SyntaxNode *call =
        node_is(statement, NODE_SIMPLE) ? node_below(statement, NODE_CALL) : NULL;
    if (call)
        statement = last_statement(
            node_below(definition_called_by(builder->tree, call), NODE_FUNCTION_BODY));
    while (call && statement && !node_is(statement, NODE_LOOP))
        statement = previous_statement(statement);
    return node_is(statement, NODE_LOOP) ? statement : NULL;
}

static bool ends_loop(const ChangeBuilder *builder, const SyntaxNode *body)
{
    const SyntaxNode *last = last_in_body(body);
    FOR_EACH_NODE (word, node_is(last, NODE_SIMPLE) ? last : NULL)
        if (node_spells_any(builder->tree, word, "exit quit"))
            return true;
    return node_is(last, NODE_BREAK) || node_is(last, NODE_RETURN);
}

/* A test that ends a loop is made once in each round, though an inner loop may undo what it seeks.
 * Leaving that one as soon as the test holds lets it be seen. */
static void test_in_inner_loop(ChangeBuilder *builder, const SyntaxNode *statement)
{
    const bool is_loop = node_is(statement, NODE_LOOP);
    const SyntaxNode *condition = part_of(statement, NODE_CONDITION),
                     *body = part_of(statement, NODE_BODY);
    const SyntaxNode *round = is_loop ? body : statement->parent;
    if (!condition || !round || !node_is(round->parent, NODE_LOOP) ||
        !(is_loop ? node_is(condition, NODE_CALL) || node_below(condition, NODE_CALL)
                  : ends_loop(builder, body)))
        return;
    Buffer test = {0}, jump = {0}, code = {0};
    buffer_puts(&test, fill(builder,
                            !is_loop || node_is(condition, NODE_NOT) ? "$1"
                            : builder->templates->indents            ? "not ($1)"
                                                                     : "!($1)",
                            is_loop && node_is(condition, NODE_NOT) ? node_last_child(condition)
                                                                    : condition,
                            NULL));
    buffer_printf(&jump, "break%s", builder->templates->terminator);
    template_write(&code, builder->templates->guard, buffer_text(&test), buffer_text(&jump));
    for (const SyntaxNode *other = first_statement(round); other; other = next_statement(other)) {
        const ChangePlace gap = end_of(part_of(loop_run_by(builder, other), NODE_BODY));
        if (fits_at(builder, condition, gap)) {
            change_begin(builder, CHANGE_ADDS, .75);
            change_insert(builder, gap, buffer_text(&code));
            change_note_lines(builder, condition->line, condition->last_line);
            change_end(builder);
        }
    }
    buffer_free(&test);
    buffer_free(&jump);
    buffer_free(&code);
}

/* A branch that changes what its condition read, and does not test it again. */
static void test_again(ChangeBuilder *builder, const SyntaxNode *branch)
{
    const SyntaxNode *condition = part_of(branch, NODE_CONDITION),
                     *body = part_of(branch, NODE_BODY), *last = NULL;
    const char *words[MAX_JUMPS];
    for (const SyntaxNode *each = first_in_body(body); each; each = next_statement(each))
        last = assigns_what_is_read(builder, each, condition) ? each : last;
    Buffer jump = {0}, code = {0};
    for (size_t i = last ? list_jumps(builder, branch, words) : 0; i-- > 0;) {
        buffer_truncate(&jump, 0);
        buffer_truncate(&code, 0);
        buffer_printf(&jump, "%s%s", words[i], builder->templates->terminator);
        template_write(&code, builder->templates->guard, unindented(builder, condition),
                       buffer_text(&jump));
        offer_insertion(builder, words[i][0] == 'b' ? .2 : .7, after(last), buffer_text(&code));
    }
    buffer_free(&jump);
    buffer_free(&code);
}

static const SyntaxNode *past_else(const SyntaxNode *node)
{
    return node && node_has_type(node, "else_clause") ? node_last_child(node) : node;
}

static const SyntaxNode *next_branch(const SyntaxNode *branch)
{
    const SyntaxNode *alternative = node_field(branch, "alternative");
    return past_else(alternative ? alternative : node_next(branch));
}

/* In place of what `code` held. */
static void write_branch(ChangeBuilder *builder, const SyntaxNode *condition,
                         const SyntaxNode *statement, Buffer *code)
{
    Buffer test = {0};
    buffer_puts(&test, unindented(builder, condition));
    buffer_truncate(code, 0);
    template_write(code, builder->templates->guard, buffer_text(&test),
                   unindented(builder, statement));
    buffer_free(&test);
}

/* Puts a statement under an `else` of the branch that `code` holds. */
static void offer_with_else(ChangeBuilder *builder, double likelihood, Buffer *code,
                            const SyntaxNode *statement)
{
    buffer_printf(code, "%selse%s %s", builder->templates->indents ? "\n" : " ",
                  builder->templates->indents ? ":" : "", unindented(builder, statement));
    change_begin(builder, CHANGE_ADDS, likelihood);
    change_insert(builder, (ChangePlace){statement, PLACE_BEFORE}, buffer_text(code));
    change_remove(builder, statement);
    change_end(builder);
}

/* A branch that changes what the later tests of its chain read, and so must make them itself. */
static void repeat_later_branch(ChangeBuilder *builder, const SyntaxNode *branch)
{
    const SyntaxNode *body = part_of(branch, NODE_BODY),
                     *inner = past_else(node_field(branch, "alternative"));
    const SyntaxNode *last = last_in_body(body);
    Buffer code = {0};
    for (; inner && last; inner = next_branch(inner)) {
        const SyntaxNode *condition = part_of(inner, NODE_CONDITION),
                         *its_body = part_of(inner, NODE_BODY);
        if (!condition || !node_contains(branch, inner))
            break;
        const SyntaxNode *first = first_in_body(its_body);
        if (!node_is(first, NODE_SIMPLE) || !assigns_what_is_read(builder, body, condition))
            continue;
        write_branch(builder, condition, first, &code);
        for (const SyntaxNode *each = last; each && !assigns_what_is_read(builder, each, condition);
             each = previous_statement(each))
            if (fits_at(builder, first, (ChangePlace){each, PLACE_BEFORE}))
                offer_insertion(builder, .8, (ChangePlace){each, PLACE_BEFORE}, buffer_text(&code));
        if (node_is(last, NODE_SIMPLE) && fits_at(builder, first, after(last)))
            offer_with_else(builder, .8, &code, last);
    }
    buffer_free(&code);
}

/* The only statement of a branch, or NULL. */
static const SyntaxNode *lone_statement(const SyntaxNode *branch)
{
    const SyntaxNode *body = part_of(branch, NODE_BODY);
    return first_in_body(body) == last_in_body(body) ? first_in_body(body) : NULL;
}

/* One call stands where another part of the program chooses between it and a second. */
static void borrow_choice(ChangeBuilder *builder, const SyntaxNode *statement)
{
    const Tree *tree = builder->tree;
    const SyntaxNode *callee =
        node_is(statement + 1, NODE_CALL) ? function_called_by(tree, statement + 1) : NULL;
    const ChangePlace gap = {statement, PLACE_BEFORE};
    Buffer code = {0};
    FOR_EACH_NODE (branch, callee ? tree->nodes : NULL) {
        const SyntaxNode *condition =
            node_contains(branch, statement) ? NULL : part_of(branch, NODE_CONDITION);
        const SyntaxNode *call =
            condition && !node_is(branch, NODE_LOOP) ? lone_statement(branch) : NULL;
        if (!node_is(call, NODE_SIMPLE) || shape_of(call) != shape_of(statement) ||
            function_called_by(tree, call + 1) == callee || !fits_at(builder, condition, gap) ||
            !fits_at(builder, call, gap))
            continue;
        write_branch(builder, condition, call, &code);
        offer_with_else(builder, .7, &code, statement);
    }
    buffer_free(&code);
}

/* A break that leaves only the inner of two loops, after it has noted that the game is over. */
static void leave_outer_loop(ChangeBuilder *builder, const SyntaxNode *jump)
{
    const SyntaxNode *inner = loop_of(jump), *note = assignment_in(previous_statement(jump));
    if (!loop_of(inner) || !note || !node_has_type(operator_of(note), "=") ||
        !fits_at(builder, note, after(inner)))
        return;
    Buffer test = {0}, code = {0};
    buffer_puts(&test, fill(builder, "$1 == $2", note + 1, node_last_child(note)));
    template_write(&code, builder->templates->guard, buffer_text(&test), unindented(builder, jump));
    offer_insertion(builder, .8, after(inner), buffer_text(&code));
    buffer_free(&test);
    buffer_free(&code);
}

/* Elsewhere the same function is asked, and a branch acts on its answer. */
static void act_on_result(ChangeBuilder *builder, const SyntaxNode *statement)
{
    const Tree *tree = builder->tree;
    const SyntaxNode *call = statement + 1;
    Buffer code = {0};
    FOR_EACH_NODE (branch, function_of(statement)) {
        const SyntaxNode *test = node_is(branch, NODE_IF) ? part_of(branch, NODE_CONDITION) : NULL;
        const SyntaxNode *act = test ? lone_statement(branch) : NULL;
        if (!node_is(test, NODE_CALL) || !node_is(act, NODE_RETURN) ||
            !function_called_by(tree, test) || code.size > 0 ||
            !fits_at(builder, act, (ChangePlace){statement, PLACE_BEFORE}))
            continue;
        write_branch(builder, call, act, &code);
        /* Braces keep an `else` that follows with its own branch. */
        Buffer whole = {0};
        buffer_printf(&whole, node_is(statement, NODE_BODY) ? "{ %s }" : "%s", buffer_text(&code));
        offer(builder, .9, statement, buffer_text(&whole));
        buffer_free(&whole);
    }
    buffer_free(&code);
}

/* A call whose result is dropped. */
static void use_result(ChangeBuilder *builder, const SyntaxNode *statement)
{
    const SyntaxNode *call = statement + 1, *here = function_of(statement);
    const SyntaxNode *called =
        node_is(call, NODE_CALL) ? definition_called_by(builder->tree, call) : NULL;
    const SyntaxNode *first = node_named_child(node_last_child(call), 0),
                     *type = node_field(called, "type");
    bool gives_value = false;
    FOR_EACH_NODE (node, called)
        gives_value |= node_is(node, NODE_RETURN) && node_named_count(node) > 0;
    if (!gives_value)
        return;
    act_on_result(builder, statement);
    if (here && (!type || nodes_spell_alike(builder->tree, type, node_field(here, "type"))))
        offer(builder, .6, call, fill(builder, "return $1", call, NULL));
    if (node_is(first, NODE_NAME) && variable_named_by(&builder->variables, first) &&
        (type ? types_agree(type_of(&builder->variables, call), type_of(&builder->variables, first))
              : !here || node_contains(here, variable_named_by(&builder->variables, first)->scope)))
        offer(builder, .6, call, fill(builder, "$1 = $2", first, call));
}

static bool is_result_used(const ChangeBuilder *builder, const SyntaxNode *function)
{
    const SyntaxNode *name = function_name(function);
    FOR_EACH_NODE (call, builder->tree->nodes)
        if (node_is(call, NODE_CALL) && !node_is(call->parent, NODE_SIMPLE) &&
            is_called_by(builder->tree, name, call))
            return true;
    return false;
}

/* A function whose result is used runs off its end. It may have meant what it last worked on. */
static void add_return(ChangeBuilder *builder, const SyntaxNode *body)
{
    enum { MOST = 4 };
    const SyntaxNode *last = last_statement(body);
    if (!last || node_is(last, NODE_RETURN) || !is_result_used(builder, function_of(body)))
        return;
    const DeclaredVariable *tried[MOST];
    size_t count = 0;
    Buffer code = {0};
    for (const SyntaxNode *node = body + body->size - 1; node > body && count < MOST; node--) {
        const SyntaxNode *name = node_is(node, NODE_SIMPLE) ? node_below(node, NODE_NAME) : NULL;
        bool is_new = name && can_stand_at(builder, name, last);
        for (size_t i = 0; i < count && is_new; i++)
            is_new = tried[i] != variable_named_by(&builder->variables, name);
        if (!is_new)
            continue;
        tried[count++] = variable_named_by(&builder->variables, name);
        buffer_truncate(&code, 0);
        buffer_printf(&code, "%s%s", fill(builder, "return $1", name, NULL),
                      builder->templates->terminator);
        offer_insertion(builder, node_below(last, NODE_RETURN) ? .3 : .9, after(last),
                        buffer_text(&code));
    }
    buffer_free(&code);
}

void find_branch_changes(ChangeBuilder *builder)
{
    FOR_EACH_NODE (node, builder->tree->nodes) {
        if (node_is(node, NODE_FUNCTION_BODY) && !builder->templates->declares_types)
            add_return(builder, node);
        if (!node_is(node, NODE_STATEMENT) || node->has_error)
            continue;
        add_jumps(builder, node);
        test_in_inner_loop(builder, node);
        if (node_is(node, NODE_BREAK))
            leave_outer_loop(builder, node);
        if (node_is(node, NODE_IF)) {
            test_again(builder, node);
            repeat_later_branch(builder, node);
        }
        if (node_is(node, NODE_SIMPLE)) {
            use_result(builder, node);
            borrow_choice(builder, node);
        }
    }
}
