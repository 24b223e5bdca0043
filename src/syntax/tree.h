/* A syntax tree for any source. tree-sitter parses; a language's query then says what each node is
 * for, so that the code that reads a tree needs to know no language. */
#pragma once

#include "base/common.h"

/* Each is a capture in a language's query: NODE_FUNCTION_NAME is @function.name. */
typedef enum {
    /* Functions. The parts lie below their function, and below no other. */
    NODE_FUNCTION,
    NODE_FUNCTION_NAME,
    NODE_FUNCTION_BODY,
    NODE_CLASS,

    /* Statements. Each but a block is also a NODE_STATEMENT. */
    NODE_BLOCK, /* statements in a row, with or without braces */
    NODE_STATEMENT,
    NODE_SIMPLE, /* an expression, evaluated for its effect */
    NODE_DECLARATION,
    NODE_IF,
    NODE_LOOP,
    NODE_SWITCH,
    NODE_RETURN,
    NODE_BREAK,
    NODE_CONTINUE,
    NODE_BODY,      /* of a loop or a branch; it may be a block */
    NODE_CONDITION, /* of an if or a loop, without the statement's own parentheses */

    /* Variables. */
    NODE_PARAMETERS,  /* the whole list */
    NODE_VARIABLE,    /* a name where it is declared, or in Python assigned; parameters too */
    NODE_INITIALIZER, /* the value that a declaration gives */

    /* Expressions. */
    NODE_NAME, /* of a variable or a function, but not of a member */
    NODE_NUMBER,
    NODE_BOOLEAN,
    NODE_STRING,
    NODE_LIST, /* a literal: its named children are its items */
    NODE_ASSIGNMENT,
    NODE_INCREMENT,
    NODE_BINARY, /* its children are an operand, the operator and an operand */
    NODE_NOT,
    NODE_SUBSCRIPT, /* its first child is what is indexed */
    NODE_INDEX,
    NODE_MEMBER, /* its first child is the object, and its last the member's name */
    NODE_CALL,
    NODE_ARGUMENTS,
    NODE_CONSTANT, /* a place that no variable may stand in, such as a case's label */

    /* What matters to code that adds to a program. */
    NODE_LABELLED, /* a statement: its first child is the label, and its last what is labelled */
    NODE_FIELD,    /* the declaration of a class's variables */
    NODE_GLOBAL,   /* a name that a function declares to be global */
    NODE_PREAMBLE, /* it has to stay first in its function or script */
    NODE_OPAQUE,   /* unless it is a statement, nothing may be added inside it */
    NODE_ROLE_COUNT
} NodeRole;

/* Nodes lie in one array, each followed by those below it. Comments are left out. */
typedef struct SyntaxNode {
    const char *type;  /* the grammar's name for it; a keyword or a sign is its own type */
    const char *field; /* the grammar's name for its place in its parent, or "" */
    const struct SyntaxNode *parent;
    uint64_t roles;
    uint32_t start, end;      /* in the text */
    uint32_t line, last_line; /* from 1 */
    uint32_t size;            /* in nodes, itself included */
    bool is_named;            /* not a keyword or a sign */
    bool has_error;           /* it, or something below it, did not parse */
} SyntaxNode;

typedef struct Tree Tree;

typedef struct {
    const struct TSLanguage *(*language)(void);
    const char *outline[2]; /* the assets that hold its query; the second may be NULL */
    /* May be NULL. Given a first tree, it overwrites in `text` what the compiler will not see as
     * the parser does, and returns whether it did. The text is then parsed again. */
    bool (*mask)(const Tree *tree, char *text);

    /* For tokens.h. */
    const char *strings[3]; /* the types of its nodes for strings and characters */
    const char *macro_body; /* the type of a leaf that holds unparsed code; may be NULL */
    bool (*mask_left_out)(const Tree *tree, char *text); /* as `mask`, but it hides no live code */
} Grammar;

struct Tree {
    const Grammar *grammar;
    const char *text;
    SyntaxNode *nodes; /* the first is the root */
    size_t count;
    uint32_t depth; /* of the deepest node */
};

typedef enum { WITHOUT_ROLES, WITH_ROLES } TreeDetail;

/* `text` is UTF-8, and must outlive the tree. Roles cost more than the parse itself. Returns false,
 * and leaves a tree of no nodes, if memory ran out or the text is too large or tangled to parse. */
bool tree_parse(Tree *tree, const Grammar *grammar, const char *text, TreeDetail detail);
void tree_free(Tree *tree);

/* Each of these takes NULL for a node, and then gives NULL or false. */

static inline bool node_is(const SyntaxNode *node, NodeRole role)
{
    return node && (node->roles >> role & 1);
}

bool node_has_type(const SyntaxNode *node, const char *type);
bool node_spells(const Tree *tree, const SyntaxNode *node, const char *text);
bool nodes_spell_alike(const Tree *tree, const SyntaxNode *a, const SyntaxNode *b);
bool node_contains(const SyntaxNode *outer, const SyntaxNode *inner); /* or is it */

const SyntaxNode *node_first_child(const SyntaxNode *node);
const SyntaxNode *node_last_child(const SyntaxNode *node);
const SyntaxNode *node_next(const SyntaxNode *node); /* its next sibling */
const SyntaxNode *node_field(const SyntaxNode *node, const char *field);
/* The named children alone, counted from 0. */
const SyntaxNode *node_named_child(const SyntaxNode *node, size_t index);
size_t node_named_count(const SyntaxNode *node);

/* The nearest node with the role: above it, or else the first below it that is in no other
 * function. Neither gives the node itself. */
const SyntaxNode *node_above(const SyntaxNode *node, NodeRole role);
const SyntaxNode *node_below(const SyntaxNode *node, NodeRole role);

/* Its own, or that of the variable that it is the first value of; NULL if it has neither. */
const SyntaxNode *function_name(const SyntaxNode *function);
/* The innermost function that holds this line, or NULL. */
const SyntaxNode *tree_function_at(const Tree *tree, uint32_t line);

/* The index of the first node that starts at this byte or later. */
size_t tree_first_from(const Tree *tree, uint32_t start);

/* NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name to declare */
#define FOR_EACH_CHILD(child, node)                                                                \
    for (const SyntaxNode *child = node_first_child(node); child; child = node_next(child))
/* The node itself comes first. */
#define FOR_EACH_NODE(each, node)                                                                  \
    for (const SyntaxNode *each = (node), *each##_end = each ? each + each->size : NULL;           \
         each != each##_end; each++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* The arguments for "%.*s". */
#define NODE_TEXT(tree, node) (int)((node)->end - (node)->start), (tree)->text + (node)->start
