/* What the finders of changes share: a change is begun, given its parts, and ended. */
#pragma once

#include "changes/changes.h"
#include "changes/layout.h"
#include "changes/variables.h"

typedef struct {
    ChangeSet *set;
    const Tree *tree;
    const ChangeTemplates *templates;
    RuleNumbers numbers;
    Variables variables;
    SourceChange change; /* the one being built */
    bool is_spoiled;     /* a part of it cannot be switched */
    Buffer text;         /* what `fill` last made */
} ChangeBuilder;

/* Fills a template's blanks with the nodes' text, in parentheses where a space follows the blank
 * and the node binds loosely. The result lasts until the next call. */
const char *fill(ChangeBuilder *builder, const char *template, const SyntaxNode *first,
                 const SyntaxNode *second);
void template_write(Buffer *out, const char *template, const char *first, const char *second);

/* The expression or statement around a node that a switch can vary; its node is NULL if none. */
ChangePlace place_of(const ChangeBuilder *builder, const SyntaxNode *node);

static inline ChangePlace after(const SyntaxNode *statement)
{
    return (ChangePlace){statement, PLACE_AFTER};
}

static inline ChangePlace start_of(const SyntaxNode *body)
{
    return (ChangePlace){first_in_body(body), PLACE_BEFORE};
}

static inline ChangePlace end_of(const SyntaxNode *body)
{
    return after(last_in_body(body));
}

void change_begin(ChangeBuilder *builder, ChangeKind kind, double likelihood);
void change_replace(ChangeBuilder *builder, const SyntaxNode *node, const char *text);
void change_remove(ChangeBuilder *builder, const SyntaxNode *statement);
/* Lets an `if` run its body always. */
void change_unwrap(ChangeBuilder *builder, const SyntaxNode *branch);
/* `code` is not indented. */
void change_insert(ChangeBuilder *builder, ChangePlace gap, const char *code);
/* For what no switch can vary, such as a type. `node` gives the line. */
void change_rewrite(ChangeBuilder *builder, const SyntaxNode *node, uint32_t start, uint32_t end,
                    const char *text);
/* The first part gives the change its lines, and others within reach widen them. */
void change_note_lines(ChangeBuilder *builder, uint32_t line, uint32_t last_line);
void change_end(ChangeBuilder *builder);

/* A whole change of one part. */
void offer(ChangeBuilder *builder, double likelihood, const SyntaxNode *node, const char *text);
void offer_insertion(ChangeBuilder *builder, double likelihood, ChangePlace gap, const char *code);

/* The node's text without the indentation of its line. It lasts as that of `fill` does. */
const char *unindented(ChangeBuilder *builder, const SyntaxNode *node);

/* Appends the text from `start` to `end`, with those of the edits that lie in it. */
void changes_write_span(const ChangeSet *set, const TextEdit *edits, size_t count, uint32_t start,
                        uint32_t end, Buffer *out);

/* Equal for code that differs only in its names, numbers and signs. */
uint64_t shape_of(const SyntaxNode *node);

/* The numbers that these give to `offer` are likelihoods, which only order the experiments. */
void find_expression_changes(ChangeBuilder *builder);
void find_operand_changes(ChangeBuilder *builder);
void find_table_changes(ChangeBuilder *builder);
void find_statement_changes(ChangeBuilder *builder);
void find_store_changes(ChangeBuilder *builder);
void find_omissions(ChangeBuilder *builder);
void find_branch_changes(ChangeBuilder *builder);
void find_rewrites(ChangeBuilder *builder);
