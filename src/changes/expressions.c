/* Changes within an expression: a sign, a number, a condition, the order of a list. */
#include "changes/questions.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static long value_of(const ChangeBuilder *builder, const SyntaxNode *node)
{
    return strtol(builder->tree->text + node->start, NULL, 0);
}

static bool is_near_rule_number(const ChangeBuilder *builder, const SyntaxNode *node)
{
    const long value = node_is(node, NODE_NUMBER) ? value_of(builder, node) : 0;
    return value > 2 &&
           (labs(value - builder->numbers.limit) <= 1 || labs(value - builder->numbers.other) <= 1);
}

/* Signs */

static const char *other_strictness(const SyntaxNode *sign)
{
    static const char *const signs[] = {"<", "<=", ">", ">="};
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (node_has_type(sign, signs[i]))
            return signs[i ^ 1];
    return NULL;
}

static void change_sign(ChangeBuilder *builder, const SyntaxNode *sign)
{
    static const struct {
        const char *from, *to;
        double likelihood;
        bool needs_numbers;
    } swaps[] = {
        {"<", "<=", 1},         {"<=", "<", 1},         {">", ">=", 1},
        {">=", ">", 1},         {"==", ">=", .9, true}, {"===", ">=", .9, true},
        {"==", "!=", .3},       {"!=", "==", .3},       {"===", "!==", .3},
        {"!==", "===", .3},     {"==", "<=", .2, true}, {"<", ">", .25},
        {">", "<", .25},        {"&&", "||", .4},       {"||", "&&", .4},
        {"and", "or", .4},      {"or", "and", .4},      {"+", "-", .4, true},
        {"-", "+", .4, true},   {"+=", "-=", .4, true}, {"-=", "+=", .4, true},
        {"+=", "=", .3, true},  {"=", "+=", .15, true}, {"++", "--", .4, true},
        {"--", "++", .4, true},
    };
    const SyntaxNode *whole = sign->parent;
    const bool is_of_numbers = is_number(builder, node_named_child(whole, 0)) ||
                               node_is(node_last_child(whole), NODE_NUMBER) ||
                               (is_comparison(whole) && is_number(builder, node_last_child(whole)));
    if ((node_has_type(sign, "=") && !node_is(whole + 1, NODE_SUBSCRIPT)) ||
        (is_sum(whole) &&
         (node_is(whole + 1, NODE_STRING) || node_is(node_last_child(whole), NODE_STRING))))
        return;
    const double share =
        is_comparison(whole) && !is_near_rule_number(builder, node_last_child(whole)) ? .7 : 1;
    for (size_t i = 0; i < COUNT_OF(swaps); i++)
        if (node_has_type(sign, swaps[i].from) && (is_of_numbers || !swaps[i].needs_numbers))
            offer(builder, swaps[i].likelihood * share, sign, swaps[i].to);
}

/* A test of the edges that counts from 0 on a board that counts from 1, or the other way. */
static void shift_bounds(ChangeBuilder *builder, const SyntaxNode *whole)
{
    size_t count = 0;
    change_begin(builder, CHANGE_REPLACES, 1);
    FOR_EACH_NODE (sign, whole)
        if (is_comparison(sign->parent) && other_strictness(sign)) {
            change_replace(builder, sign, other_strictness(sign));
            count++;
        }
    builder->is_spoiled |= count < 2;
    change_end(builder);
}

static void change_binary(ChangeBuilder *builder, const SyntaxNode *node)
{
    const SyntaxNode *left = node + 1, *sign = operator_of(node), *right = node_last_child(node);
    if (is_logical(node)) {
        offer(builder, .7, node, fill(builder, "$1", left, NULL));
        if (!is_logical(left))
            offer(builder, .7, node, fill(builder, "$1", right, NULL));
    }
    if ((is_logical(node) || node_named_count(node) > 2) && !is_logical(node->parent))
        shift_bounds(builder, node);
    if (is_sum(node) && node_is(right, NODE_NUMBER) && is_number(builder, left))
        offer(builder, .6, node, fill(builder, "$1", left, NULL));
    if (builder->templates->same_value && node_has_any_type(sign, "== !=") &&
        (node_is(left, NODE_CALL) || node_is(right, NODE_CALL)) && !node_is(right, NODE_NUMBER)) {
        Buffer test = {0};
        buffer_printf(&test, "%s%s", node_has_type(sign, "!=") ? "!" : "",
                      fill(builder, builder->templates->same_value, left, right));
        offer(builder, .8, node, buffer_text(&test));
        buffer_free(&test);
    }
    if (builder->templates->repeated && node_has_type(sign, "*") && node_is(left, NODE_LIST) &&
        node_named_count(left) == 1 && !node_is(node_named_child(left, 0), NODE_NUMBER))
        offer(builder, .9, node,
              fill(builder, builder->templates->repeated, node_named_child(left, 0), right));
    /* Opposite directions are neighbours in one order of them, and two apart in another. */
    const SyntaxNode *inner = node_named_child(left, 0);
    if (node_has_type(sign, "%") && is_sum(inner) && node_is(right, NODE_NUMBER) &&
        !node_is(node->parent, NODE_BINARY)) {
        offer(builder, .9, node, fill(builder, "$1 ^ 1", inner + 1, NULL));
        offer(builder, .7, node, fill(builder, "(($1 - 1) ^ 1) + 1", inner + 1, NULL));
    }
}

/* Numbers */

static void offer_number(ChangeBuilder *builder, double likelihood, const SyntaxNode *node,
                         long value)
{
    char text[24];
    snprintf(text, sizeof text, "%ld", value);
    if (!node_spells(builder->tree, node, text))
        offer(builder, likelihood, node, text);
}

static bool is_in_table(const SyntaxNode *number)
{
    const SyntaxNode *list = node_above(number, NODE_LIST);
    return list && !node_below(list, NODE_NAME);
}

static void change_number(ChangeBuilder *builder, const SyntaxNode *node)
{
    const long value = value_of(builder, node);
    const bool is_bound = is_limit(builder, node) || is_range_argument(builder, node);
    /* Such as the depth at which a search starts. */
    const bool is_handed_on =
        node_is(node->parent, NODE_LIST) ||
        (node_is(node->parent, NODE_ARGUMENTS) && !loop_of(node) && !is_bound);
    const double likelihood = is_near_rule_number(builder, node) || is_handed_on ? 1
                              : is_bound                                         ? .6
                                                                                 : .35;
    if (value > INT32_MAX - 1 || is_in_table(node) || may_need_variable(builder, node))
        return;
    offer_number(builder, likelihood, node, value + 1);
    if (value > 1 || (value == 1 && !is_sum(node->parent)))
        offer_number(builder, likelihood, node, value - 1);
    else if (value == 0 && (is_bound || node_is(node, NODE_INITIALIZER)))
        offer_number(builder, likelihood, node, -1);
    if (node_has_any_type(node->parent, "unary_expression unary_operator") &&
        node_has_type(node - 1, "-"))
        offer(builder, .3, node->parent, fill(builder, "$1", node, NULL));
}

/* Digits are taken off with % and / in one base. */
static void use_same_base(ChangeBuilder *builder, const SyntaxNode *number)
{
    static const char divisions[] = "% / // /= //=";
    FOR_EACH_NODE (other, node_has_any_type(number - 1, divisions) ? loop_of(number) : NULL)
        if (node_is(other, NODE_NUMBER) && node_has_any_type(other - 1, divisions))
            offer_number(builder, .8, number, value_of(builder, other));
}

/* A limit that is not the statement's, such as one left from testing. */
static void use_rule_numbers(ChangeBuilder *builder, const SyntaxNode *node)
{
    const int numbers[] = {builder->numbers.limit, builder->numbers.other, 0};
    const bool is_literal = node_is(node, NODE_NUMBER);
    const long value = value_of(builder, node);
    if (is_literal && value < 2)
        return;
    /* A loop around the whole program, for several tests. */
    if (is_literal && value > 2 && node_is(node_above(node, NODE_STATEMENT), NODE_LOOP) &&
        !loop_of(loop_of(node)))
        offer_number(builder, .25, node, 1);
    for (const int *number = numbers; *number; number++) {
        if (labs(value - *number) <= 1)
            continue;
        offer_number(builder, is_literal ? .5 : .2, node, *number);
        if (is_literal && is_range_argument(builder, node))
            offer_number(builder, .4, node, *number + 1);
        if (node_is(node, NODE_NAME) && node_has_any_type(node - 1, "== ===")) {
            char text[24];
            snprintf(text, sizeof text, "$1 >= %d", *number);
            offer(builder, .5, node->parent, fill(builder, text, node->parent + 1, NULL));
        }
    }
}

/* Lowers the numbers in `code` that are this far from the limit. */
static void shorten_game(ChangeBuilder *builder, const SyntaxNode *code, long distance,
                         double likelihood)
{
    const RuleNumbers numbers = builder->numbers;
    char text[24];
    snprintf(text, sizeof text, "%ld", numbers.short_limit + distance);
    change_begin(builder, CHANGE_SHORTENS, likelihood);
    FOR_EACH_NODE (node, numbers.short_limit ? code : NULL)
        if (node_is(node, NODE_NUMBER) && value_of(builder, node) == numbers.limit + distance &&
            place_of(builder, node).node && (distance == 0 || is_limit(builder, node)))
            change_replace(builder, node, text);
    builder->is_spoiled |= code->size > 1 && builder->change.edit_count < 2;
    change_end(builder);
}

/* `node` is a whole sum, and not a term of one. */
static void change_by_one(ChangeBuilder *builder, const SyntaxNode *node)
{
    const SyntaxNode *parent = node->parent;
    const bool is_answer = node_is(parent, NODE_RETURN) || node_is(parent, NODE_ARGUMENTS);
    const bool is_whole = node_is(node, NODE_INDEX) || node_is(node, NODE_INITIALIZER) ||
                          is_answer || is_limit(builder, node) ||
                          (node_is(parent, NODE_ASSIGNMENT) && !is_assigned(node));
    if (!is_whole || node_is(node, NODE_NUMBER) || !is_number(builder, node) ||
        may_need_variable(builder, node) ||
        (is_sum(node) && node_is(node_last_child(node), NODE_NUMBER)))
        return;
    const double likelihood = is_limit(builder, node) || node_is(parent, NODE_RETURN) ? .35
                              : node_is(node, NODE_INDEX)                             ? .1
                                                                                      : .22;
    offer(builder, likelihood, node, fill(builder, "$1 + 1", node, NULL));
    offer(builder, likelihood, node, fill(builder, "$1 - 1", node, NULL));
}

/* Conditions and lists */

static void change_truth(ChangeBuilder *builder, const SyntaxNode *node)
{
    const ChangeTemplates *templates = builder->templates;
    if (node_is(node, NODE_BOOLEAN))
        offer(builder, .5, node,
              node_spells(builder->tree, node, templates->true_word) ? templates->false_word
                                                                     : templates->true_word);
    else if (node_is(node, NODE_NOT))
        offer(builder, .4, node, fill(builder, "$1", node_last_child(node), NULL));
    else if (node_is(node, NODE_CONDITION) && !node_is(node, NODE_BINARY))
        offer(builder, .3, node, fill(builder, templates->negated, node, NULL));
}

/* A condition that is tested nearby, and above all one that says the same and more. */
static void borrow_condition(ChangeBuilder *builder, const SyntaxNode *condition)
{
    enum { MOST = 3, REACH_IN_LINES = 40 };
    const SyntaxNode *statement = node_above(condition, NODE_STATEMENT), *offered[MOST];
    size_t count = 0;
    FOR_EACH_NODE (other, node_is(statement, NODE_IF) ? builder->tree->nodes : NULL) {
        if (!node_is(other, NODE_CONDITION) ||
            labs((long)other->line - (long)condition->line) > REACH_IN_LINES || !is_logical(other))
            continue;
        bool says_more = false;
        const SyntaxNode *last_test =
            is_logical(condition) ? node_last_child(condition) : condition;
        FOR_EACH_NODE (part, other->size > condition->size ? other : NULL)
            says_more |= nodes_spell_alike(builder->tree, part, last_test) ||
                         nodes_spell_alike(builder->tree, part,
                                           is_logical(condition) ? condition + 1 : condition);
        for (size_t i = 0; i < count; i++)
            says_more &= !nodes_spell_alike(builder->tree, other, offered[i]);
        if (says_more && count < MOST &&
            fits_at(builder, other, (ChangePlace){statement, PLACE_BEFORE})) {
            offered[count++] = other;
            offer(builder, .85, condition, fill(builder, "$1", other, NULL));
        }
    }
}

/* A list that is joined, turned over or added to at the wrong end. */
static void change_order(ChangeBuilder *builder, const SyntaxNode *node)
{
    const Tree *tree = builder->tree;
    const ChangeTemplates *templates = builder->templates;
    const SyntaxNode *arguments = node_is(node, NODE_CALL) ? node_last_child(node) : NULL;
    const SyntaxNode *first = node_named_child(arguments, 0),
                     *second = node_named_child(arguments, 1);
    const bool is_method =
        arguments && node_has_type(arguments - 2, ".") && !function_called_by(tree, node);
    if (node_has_type(index_of(node), "slice"))
        offer(builder, .5, node, fill(builder, "$1", node + 1, NULL));
    if (first && !second && !is_method && !templates->declares_types &&
        !node_is(node->parent, NODE_SIMPLE) && !is_range_argument(builder, first) &&
        (node_is(first, NODE_NAME) || node_is(first, NODE_SUBSCRIPT)))
        offer(builder, .15, node, fill(builder, "$1", first, NULL));
    if (is_method && node_spells(tree, first, "0") && second && node_named_count(arguments) == 2) {
        change_begin(builder, CHANGE_REPLACES, .7);
        if (node_spells(tree, arguments - 1, "insert"))
            change_replace(builder, arguments - 1, "append");
        change_replace(builder, arguments, fill(builder, "($1)", second, NULL));
        builder->is_spoiled |= !node_spells(tree, arguments - 1, "insert") &&
                               !node_spells(tree, arguments - 1, "add") &&
                               !node_spells(tree, arguments - 1, "addAll");
        change_end(builder);
    }
    if (node_is(node, NODE_BINARY) && node_has_type(operator_of(node), "+") &&
        !templates->declares_types &&
        (node_is(node + 1, NODE_SUBSCRIPT) || node_is(node_last_child(node), NODE_SUBSCRIPT) ||
         node_is(node + 1, NODE_LIST)) &&
        !node_is(node_last_child(node), NODE_NUMBER))
        offer(builder, .3, node, fill(builder, "$2 + $1", node + 1, node_last_child(node)));
    /* (a + b)[::-1] for a + b[::-1] */
    const SyntaxNode *sum =
        node_has_type(index_of(node), "slice") ? node_named_child(node + 1, 0) : NULL;
    if (node_has_type(node + 1, "parenthesized_expression") && is_sum(sum))
        offer(builder, .8, node, fill(builder, "$1[$2]", sum, index_of(node)));
}

/* max(max(grid)) takes the largest of the row that comes last in dictionary order. */
static void change_largest(ChangeBuilder *builder, const SyntaxNode *call)
{
    const SyntaxNode *inner = node_named_child(node_last_child(call), 0);
    if (builder->templates->largest_cell && node_spells(builder->tree, call + 1, "max") &&
        node_is(inner, NODE_CALL) && node_spells(builder->tree, inner + 1, "max") &&
        node_named_count(node_last_child(call)) == 1 &&
        node_named_count(node_last_child(inner)) == 1)
        offer(builder, 1, call,
              fill(builder, builder->templates->largest_cell,
                   node_named_child(node_last_child(inner), 0), NULL));
}

/* Array(n).fill(row) has one row n times, and sort() puts 1024 before 2. */
static void change_array_method(ChangeBuilder *builder, const SyntaxNode *call)
{
    const ChangeTemplates *templates = builder->templates;
    const SyntaxNode *array = receiver_of(call), *arguments = node_last_child(call),
                     *item = node_named_child(arguments, 0);
    if (!array || !templates->by_number)
        return;
    if (node_spells(builder->tree, arguments - 1, "sort") && !item)
        offer(builder, .9, arguments, templates->by_number);
    const SyntaxNode *length =
        node_is(array, NODE_CALL) ? node_named_child(node_last_child(array), 0) : NULL;
    if (node_spells(builder->tree, arguments - 1, "fill") && length &&
        (node_is(item, NODE_CALL) || node_is(item, NODE_LIST)))
        offer(builder, .9, call, fill(builder, templates->repeated, item, length));
}

void find_expression_changes(ChangeBuilder *builder)
{
    shorten_game(builder, builder->tree->nodes, 0, 1);
    FOR_EACH_NODE (node, builder->tree->nodes) {
        if (!place_of(builder, node).node)
            continue;
        if (!node->is_named &&
            (node_is(node->parent, NODE_BINARY) || node_is(node->parent, NODE_ASSIGNMENT) ||
             node_is(node->parent, NODE_INCREMENT)))
            change_sign(builder, node);
        if (!node->is_named)
            continue;
        if (node_is(node, NODE_BINARY))
            change_binary(builder, node);
        if (node_is(node, NODE_NUMBER)) {
            change_number(builder, node);
            use_same_base(builder, node);
        }
        /* A loop below the limit goes through the directions. */
        const bool ends_loop = node_has_type(node - 1, "<") || is_range_argument(builder, node);
        for (long distance = ends_loop ? 0 : -1; distance <= 1 && node_is(node, NODE_NUMBER);
             distance++)
            shorten_game(builder, node, distance, distance == 0 ? .9 : .5);
        if (is_limit(builder, node) && node->size == 1 && is_number(builder, node))
            use_rule_numbers(builder, node);
        if (node_is(node, NODE_CONDITION))
            borrow_condition(builder, node);
        if (node_is(node, NODE_CALL)) {
            change_largest(builder, node);
            change_array_method(builder, node);
        }
        if (node->size > 1)
            change_order(builder, node);
        change_by_one(builder, node);
        change_truth(builder, node);
    }
}
