/* A program's variables, with as much of their types as tells which may stand in for which. Where a
 * language declares none, a variable's uses give its shape. */
#pragma once

#include "base/buffer.h"
#include "syntax/tree.h"

/* Any other base is the hash of a type's spelling. */
enum { BASE_UNKNOWN, BASE_NUMBER, BASE_BOOLEAN, BASE_OBJECT };

typedef struct {
    uint64_t base;
    int dimensions; /* below 0 for the items of a type that is known by its name alone */
    int vectors;    /* the dimensions that are C++'s vectors, and no arrays */
} ValueType;

typedef struct {
    const SyntaxNode *name, *scope;
    ValueType type;
    bool is_constant;
    bool is_counted_with; /* where no type is declared: it is seen to be a number */
    bool is_field;        /* of an object, and so out of reach of a static method */
} DeclaredVariable;

typedef struct {
    const Tree *tree;
    bool declares_types;
    Buffer list;                      /* of DeclaredVariable, in the order of the source */
    const DeclaredVariable **by_node; /* for each node that names one */
    Buffer globals;                   /* of the names in `global` statements */
} Variables;

/* Returns false if memory ran out. Call variables_free either way. */
bool variables_read(Variables *variables, const Tree *tree, bool declares_types,
                    bool scopes_blocks);
void variables_free(Variables *variables);

/* NULL if the node is no variable's name. */
const DeclaredVariable *variable_named_by(const Variables *variables, const SyntaxNode *node);
/* What the name would mean if it stood at `place`. */
const DeclaredVariable *variable_found_at(const Variables *variables, const SyntaxNode *name,
                                          const SyntaxNode *place);

ValueType type_of(const Variables *variables, const SyntaxNode *expression);

static inline bool types_agree(ValueType a, ValueType b)
{
    return a.base != BASE_UNKNOWN && a.base == b.base && a.dimensions == b.dimensions &&
           a.vectors == b.vectors;
}

static inline bool is_number_type(ValueType type)
{
    return types_agree(type, (ValueType){BASE_NUMBER, 0});
}

/* `name` is a function's, or NULL. */
bool is_called_by(const Tree *tree, const SyntaxNode *name, const SyntaxNode *call);
/* The name in the program's first declaration of what is called, or NULL. */
const SyntaxNode *function_called_by(const Tree *tree, const SyntaxNode *call);
/* The whole function, or NULL. */
const SyntaxNode *definition_called_by(const Tree *tree, const SyntaxNode *call);

bool is_recursive_call(const Tree *tree, const SyntaxNode *node);
bool holds_recursive_call(const Tree *tree, const SyntaxNode *code);
/* To standard output, by a function of the library. */
bool prints_to_output(const Tree *tree, const SyntaxNode *statement);

bool node_is_narrow_type(const Tree *tree, const SyntaxNode *type);
bool is_comparison(const SyntaxNode *node);
bool is_logical(const SyntaxNode *node);
/* Whether the node's type is one of these, which spaces separate. */
bool node_has_any_type(const SyntaxNode *node, const char *types);
bool node_spells_any(const Tree *tree, const SyntaxNode *node, const char *words);

static inline const SyntaxNode *operator_of(const SyntaxNode *binary)
{
    return node_next(node_first_child(binary));
}
