/* What a language must tell those who change its programs. In a template, $1 and $2 are blanks. */
#pragma once

#include "syntax/edits.h"
#include "syntax/tree.h"

typedef struct {
    bool indents;               /* blocks are made by indentation, and not by braces */
    bool declares_types;        /* so a change of the wrong type would not compile */
    bool declares_before_use;   /* functions too */
    bool copies_values;         /* unless a declaration says &, as in C++ */
    bool needs_constant_tables; /* outside functions, as C does */

    /* For changes. Those after `guard` may be NULL. */
    const char *true_word, *false_word, *negated;
    const char *terminator; /* of a statement */
    const char *larger;     /* $1 and $2 are numbers */
    const char *guard;      /* $1 is a condition, and $2 a statement */
    const char *copied_grid, *copied_row;
    const char *same_value;     /* where == compares references */
    const char *reversed;       /* $1 is what a loop goes through */
    const char *from_other_end; /* calls $1 on the list $2 reversed, and reverses that */
    const char *repeated;       /* a list of $2 things, each made anew by $1 */
    const char *by_number;      /* the arguments of a sort that would otherwise compare text */
    const char *empty_list;
    const char *cleared;      /* a statement that empties the list $1 */
    const char *largest_cell; /* of the grid $1 */
    /* Pairs of the library's names that are easily mixed up; ends with NULL. */
    const char *const *confused_names;
    /* The library's functions that make a deep copy, alone or together; may be NULL. */
    const char *const *deep_copies;

    /* For a copy with switches. The runtime is an asset, which defines `table` and `count`. */
    const char *runtime;
    bool runtime_comes_last;
    const char *table;  /* an array with the number of what is on at each place, or 0 */
    const char *count;  /* an expression that is true, and ends a program that has run too long */
    const char *choice; /* opens "$2 if $1, or else", which a parenthesis closes */
    const char
        *before_line; /* in the message of a runtime that cannot parse it; NULL for a compiler */
    const char *as_boolean; /* so that all the choices for a condition have one type */
    /* Where a compiler would not see that a switched statement sets a variable; may be NULL. */
    void (*write_first_value)(const SyntaxNode *name, Edits *edits);

    /* Rough costs in microseconds, by which experiments are rationed without a clock. */
    double build_cost, run_cost, statement_cost;
    /* Enough for a small input, so that a change that makes it grow is stopped soon; may be 0. */
    size_t memory_mib;
} ChangeTemplates;
