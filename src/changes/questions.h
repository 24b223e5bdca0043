/* What the finders of changes ask about a piece of code. */
#pragma once

#include "changes/builder.h"

bool is_number(const ChangeBuilder *builder, const SyntaxNode *node);
bool is_assigned(const SyntaxNode *node);
bool is_sum(const SyntaxNode *node);
bool is_jump(const SyntaxNode *node);
bool is_range_argument(const ChangeBuilder *builder, const SyntaxNode *node);
/* Whether it ends a comparison or a range. */
bool is_limit(const ChangeBuilder *builder, const SyntaxNode *node);
/* Whether C or C++ may want a variable or a pointer there, and not just any number. */
bool may_need_variable(const ChangeBuilder *builder, const SyntaxNode *node);
bool is_fresh_value(const ChangeBuilder *builder, const SyntaxNode *value);

/* Each gives NULL if there is none. */
const SyntaxNode *index_of(const SyntaxNode *subscript);
const SyntaxNode *function_of(const SyntaxNode *node);
const SyntaxNode *loop_of(const SyntaxNode *node); /* in the same function */
const SyntaxNode *step_of(const SyntaxNode *loop);
const SyntaxNode *receiver_of(const SyntaxNode *call); /* the object whose method is called */
const SyntaxNode *assignment_in(const SyntaxNode *statement);

bool mentions(const ChangeBuilder *builder, const SyntaxNode *code,
              const DeclaredVariable *variable, int calls_to_follow);
bool assigns_what_is_read(const ChangeBuilder *builder, const SyntaxNode *code,
                          const SyntaxNode *reader);

/* Whether the name would mean the same variable there. */
bool can_stand_at(const ChangeBuilder *builder, const SyntaxNode *name, const SyntaxNode *place);
bool fits_at(const ChangeBuilder *builder, const SyntaxNode *code, ChangePlace gap);
/* Inserts a copy of the code, if it fits. */
void offer_copy(ChangeBuilder *builder, double likelihood, const SyntaxNode *code, ChangePlace gap);
