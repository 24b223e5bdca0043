/* How the judge builds and runs a programming language. Each has one descriptor, in
 * NAME/toolchain.c.
 */
#pragma once

#include "base/path.h"
#include "base/runtime.h"
#include "changes/templates.h"
#include "languages/diagnostic.h"
#include "languages/source.h"
#include "languages/traceback.h"
#include "languages/variant.h"

/* In a command, each of these is filled in:
 *   {tool}     the first of `tools` that is installed
 *   {source}   the name of the copy          {folder}   where it is built
 *   {origin}   the folder of the user's file {class}    Java's main class
 *   {heap}     the heap, as "512m"           {stack}    a safe stack, in KiB
 *   {printed}  the path that the build printed, or else the tool
 *   {mib}      the memory limit, in MiB      {young}    the JVM's young generation, as "64m"
 *   {tier}     the JVM's highest compiler    {java}     the JVM that goes with javac
 *   {javac}    Java's compiler               {harness}  the folder of the harness
 *   {prefix}   the folder above the tool's
 *   {stack_bytes}  the stack of a compiled program, for a linker that sets it
 */

/* A version of a language that the contest offered. */
typedef struct {
    const char *name;
    Words options;
    Adaptation *adapt; /* may be NULL */
    bool is_rare;      /* not worth trying for a name that clashes */
} Standard;

/* Changes the copy, or its options, if that may cure this error. Returns whether it did. */
typedef bool Remedy(Source *source, const Diagnostic *error);

/* Where to get a compiler or a runtime. */
typedef struct {
    const char *command, *site;
    const char *folder; /* in which the judge finds it, for what has no installer */
} Offer;

typedef struct Toolchain {
    const char *name;
    Words extensions;
    const char *file_name; /* of the copy, unless an adaptation changes it */
    const Grammar *grammar;
    const ChangeTemplates *changes;
    Adaptation *const *adaptations; /* ends with NULL */

    Words tools;         /* candidates, the best first */
    Words also_needs;    /* other programs; may be NULL */
    const char *package; /* Debian's */
    Offer on_macos, on_windows;
    const char *on_linux; /* a command, where Debian has no fit package of the tool; may be NULL */
    Words compile;
    Words build_environment;   /* may be NULL */
    int build_patience;        /* for a slow compiler: how many times the usual time it gets more */
    Words plain_build;         /* last words that no variant gets; may be NULL */
    Words switched_build;      /* after those, for a copy with switches; may be NULL */
    Words switched_options;    /* for its runtime; may be NULL */
    bool switched_copy_serves; /* that build can be a server, though no other can */
    const SupportFile *files;  /* for every build; ends with zeros; may be NULL */
    Words runtime, operands;   /* together, the plain command */
    const RunVariant
        *variants[RUN_MODE_COUNT]; /* NULL for a mode that it lacks, and for RUN_PLAIN */

    const Harness *harness; /* may be NULL */
    Words with_archive;     /* added to `compile` once the harness has its archive; may be NULL */

    Words trial; /* operands with which the runtime only starts; may be NULL */

    /* For a build that fails. Any of these may be NULL; recipe.c uses them. */
    Remedy *const *remedies;   /* ends with NULL */
    const Standard *standards; /* the usual one first; ends with zeros */
    bool (*hangs_on_standard)(const Source *source, const Diagnostic *error);
    bool (*is_clash)(const Diagnostic *error); /* of the source's name with the library's */
    Remedy *rename;                            /* for a clash that no standard avoids */
    void (*hint)(const Source *source, const char *errors, Buffer *sentences);

    const char *end_of_errors; /* where the messages stop being about the source; may be NULL */

    const char *smallest_program; /* that builds; NULL for an empty one */
    TracebackReader *read_traceback;
    const char *hash_seed_variable; /* of a runtime that draws a seed at each start, or NULL */
    bool (*may_show_hashes)(const Source *source); /* given with that variable */
    Pace pace;
    Allowance allowance;
    Words out_of_memory_signs;
    const struct Toolchain *with_pypy; /* what --pypy takes instead; may be NULL */
} Toolchain;

extern const Toolchain c_toolchain, cpp_toolchain, java_toolchain, javascript_toolchain,
    kotlin_toolchain, python_toolchain, rust_toolchain;

/* For `judge -- COMMAND`: no build, and no allowance. */
extern const Toolchain any_command;

/* By a file's extension; NULL if none fits. */
const Toolchain *toolchain_for(const char *path, bool use_pypy);

/* Finds {tool}. Returns the name of a program that is missing, or NULL. */
const char *toolchain_locate(const Toolchain *toolchain, Path *tool);
