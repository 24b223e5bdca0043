/* Turns a source file as a learner keeps it into a copy that builds and runs here. */
#pragma once

#include "base/buffer.h"
#include "base/translate.h"
#include "base/words.h"
#include "syntax/tokens.h"

enum { MAX_NAME_BYTES = 256, MAX_NAMED_FILES = 16, MAX_STAND_INS = 8 };

/* The most that is known of a file. Each outweighs those before it. */
typedef enum { FILE_UNUSED, FILE_OFFERED, FILE_WRITTEN, FILE_ANSWERED } FileUse;

typedef struct {
    char name[MAX_NAME_BYTES];     /* as the source spells it */
    char own_name[MAX_NAME_BYTES]; /* in the run's folder */
    bool is_moved;                 /* the copy has the second name in place of the first */
    bool gets_input;
    FileUse use;
} NamedFile;

typedef struct {
    const char *path; /* of the user's file */
    const Grammar *grammar;
    bool may_write_anywhere;
    Language language;   /* of the warnings */
    Buffer file_bytes;   /* as it is saved */
    Buffer file_text;    /* as UTF-8, before any adaptation */
    Buffer text;         /* UTF-8, with the same line numbers */
    SyntaxTokens tokens; /* of that text */
    Tree tree;           /* see source_tree */
    Buffer warnings;     /* a line for each way in which the file needed adapting */
    char file_name[MAX_NAME_BYTES];
    char main_class[2 * MAX_NAME_BYTES];
    NamedFile files[MAX_NAMED_FILES];
    size_t file_count;
    char input_names[MAX_NAMED_FILES][MAX_NAME_BYTES]; /* the own names of those that get input */
    size_t input_name_count;
    char stand_ins[MAX_STAND_INS][MAX_NAME_BYTES]; /* headers that this system lacks */
    size_t stand_in_count;
    Buffer options; /* that it needs from its compiler, with a NUL after each */
} Source;

typedef void Adaptation(Source *source);

/* Gives the source its text, as UTF-8 with plain spaces and line ends. */
void source_decode(Source *source, const Buffer *bytes);

/* `format` is untranslated, and may print one piece of the user's text. */
void source_warn(Source *source, const char *format, const char *text);

/* Keeps one warning for each file, which tells the most that is known of its use. */
void source_note_use(Source *source, NamedFile *file, FileUse use);

/* Adds an option that takes a value. Returns false if the source already has it. */
bool source_add_option(Source *source, const char *option, const char *value);

/* Lines count from 1. Past the last one, this is the end of the text. */
const char *line_start(const char *text, size_t number);

/* Whether a source that first fails on this line seems to be a whole web page. */
bool is_pasted_with_prose(const Source *source, size_t error_line);

/* Whether the code has one of these names, outside comments and strings. */
bool source_uses(const Source *source, Words names);

/* Whether one of them may be a whole word in the code or its strings. */
bool source_mentions(const Source *source, Words words);

/* With roles, which are dear: it is parsed when it is first asked for. It may have no nodes. */
const Tree *source_tree(const Source *source);

/* Makes the edits, and frees them. Returns whether there were any. */
bool source_edit(Source *source, Edits *edits);

/* Puts other text in place of a name, wherever that is not a member's. */
void source_respell(Source *source, const char *name, const char *text);

void source_free(Source *source);

/* Leftovers from testing at home: freopen("input.txt", ...) and its relatives. */
Adaptation redirect_files;
