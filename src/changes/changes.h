/* Small changes to a program, of the kinds that mend learners' mistakes. Each can be made in the
 * text, or switched on in one copy that holds them all and so is compiled once. */
#pragma once

#include "base/buffer.h"
#include "changes/templates.h"
#include "syntax/tree.h"

typedef enum {
    CHANGE_REPLACES,
    CHANGE_REMOVES,
    CHANGE_ADDS,
    CHANGE_MOVES,
    CHANGE_SHORTENS, /* it mends nothing, but may make the program play a shorter game */
} ChangeKind;

/* How a copy with switches can vary a node. */
typedef enum {
    PLACE_BEFORE, /* the gap before a statement */
    PLACE_STATEMENT,
    PLACE_CONDITION,
    PLACE_VALUE,
    PLACE_STEP, /* a loop's ++ or -- */
    PLACE_AFTER,
} PlaceKind;

typedef struct {
    const SyntaxNode *node;
    PlaceKind kind;
} ChangePlace;

/* What a change puts in one place. Texts are offsets into the set's own, and end with a NUL. */
typedef struct {
    ChangePlace place;
    size_t code;
} Alternative;

typedef struct {
    uint32_t start, end;
    size_t text;
} TextEdit;

enum { MAX_CHANGE_LINES = 5 };

typedef struct {
    ChangeKind kind;
    double likelihood; /* that a change of this sort is the one needed; 1 at most */
    uint32_t line, last_line;
    uint32_t own_line;    /* among those, of its first part */
    uint32_t copies;      /* of pasted code in which it is made at once; otherwise 0 */
    bool needs_own_build; /* no switch can turn it on */
    size_t first_edit, edit_count;
    size_t first_alternative, alternative_count;
    uint64_t pattern; /* the same for the same change to a pasted copy of the code */
} SourceChange;

typedef struct {
    const Tree *tree;
    const ChangeTemplates *templates;
    Buffer changes, alternatives, edits, texts;
} ChangeSet;

/* Those of the problem's statement. Any but the first may be 0. */
typedef struct {
    int limit, other;
    int short_limit;         /* with which a game is much quicker, and still shows most mistakes */
    bool seeks_largest_cell; /* as its answer */
} RuleNumbers;

/* Names play no part in what is found, or in its order. Returns false if memory ran out. Call
 * changes_free either way. */
bool changes_find(ChangeSet *set, const Tree *tree, const ChangeTemplates *templates,
                  RuleNumbers numbers);
void changes_free(ChangeSet *set);

static inline size_t changes_count(const ChangeSet *set)
{
    return BUFFER_COUNT(SourceChange, &set->changes);
}

static inline const SourceChange *changes_at(const ChangeSet *set, size_t index)
{
    return &BUFFER_ITEMS(SourceChange, &set->changes)[index];
}

static inline const Alternative *changes_alternatives(const ChangeSet *set, size_t index)
{
    return &BUFFER_ITEMS(Alternative,
                         &set->alternatives)[changes_at(set, index)->first_alternative];
}

/* Whether both can be made at once. */
bool changes_go_together(const ChangeSet *set, size_t a, size_t b);

/* Appends the program with these changes made. */
void changes_apply(const ChangeSet *set, const size_t *chosen, size_t count, Buffer *out);
