/* How statements lie in their blocks and on their lines. */
#pragma once

#include "base/buffer.h"
#include "syntax/tree.h"

typedef struct {
    const char *text;
    size_t size;
} Indent;

/* Of the line on which the node starts. */
Indent indent_of(const Tree *tree, const SyntaxNode *node);
bool starts_its_line(const Tree *tree, const SyntaxNode *node);
/* A comment may follow it. */
bool ends_its_line(const Tree *tree, const SyntaxNode *node);
/* Puts the indent after each line end in `code`. */
void append_indented(Buffer *out, const char *code, Indent indent);

/* Among a block's children; NULL if there is none. */
const SyntaxNode *first_statement(const SyntaxNode *block);
const SyntaxNode *last_statement(const SyntaxNode *block);
const SyntaxNode *next_statement(const SyntaxNode *statement);
const SyntaxNode *previous_statement(const SyntaxNode *statement);

/* Whether it is all of a loop's or a branch's body, without braces, and no `else if`. */
bool is_bare_body(const SyntaxNode *statement);
/* Of a body with braces or without. */
const SyntaxNode *first_in_body(const SyntaxNode *body);
const SyntaxNode *last_in_body(const SyntaxNode *body);

/* A child with the role, or the condition inside its parentheses. */
const SyntaxNode *part_of(const SyntaxNode *statement, NodeRole role);
/* Whether what follows it can be reached, as Java's compiler sees it. */
bool can_complete(const SyntaxNode *statement);
/* Whether it has no condition, or one that is a constant. */
bool loops_until_left(const SyntaxNode *loop);
/* What a for-each loop goes through, or NULL. */
const SyntaxNode *sequence_of(const SyntaxNode *loop);
/* A macro that heads a loop is parsed as a keyword that is not in the text. */
bool is_written_out(const Tree *tree, const SyntaxNode *statement);
