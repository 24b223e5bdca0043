/* A user's solution, which is a source file or a command line, and the state of its builds. */
#pragma once

#include "judge/judge.h"
#include "languages/recipe.h"
#include "os/os.h"

typedef enum { UNBUILT, BUILDING, READY, UNUSABLE } BuildState;

/* The solution, or a changed copy of it, as one mode runs it. */
typedef struct {
    RunMode mode;
    bool is_of_copy;
    BuildState state;
    Path folder;
    Buffer words, environment; /* of its build, and then of its runs */
    RawRun compiler;           /* its last run */
    bool has_run;
} Build;

typedef struct {
    const Problem *problem;
    const Toolchain *toolchain;
    const char *path;     /* of the source, or */
    char *const *command; /* the words of a command */
    Limits limits;
    bool may_write_anywhere; /* the user has turned confinement off */
    bool may_use_servers;    /* see docs/warm-runtimes.md */
    bool reads_batches;      /* it is judged in the form of judge/batch.h */
    bool is_confined;        /* its build and all its runs were */

    Source source;
    Path tool;
    OsConfinement confinement; /* of its jobs */
    bool can_be_confined;      /* whatever the user wishes */
    bool shares_memory;
    bool has_printed;          /* to standard output, in any run so far */
    bool lacks_address_checks; /* AddressSanitizer does not start on this computer */
    bool runtime_starts;
    uint64_t runtime_hash; /* of what it then said of its version */
    int java_version;      /* of the JVM, or 0 */
    Recipe recipe;         /* the one being tried, and then the one that worked */
    RawRun compiler;       /* the plain build that worked, or else the attempt that got furthest */
    Buffer errors;         /* of that attempt */
    size_t error_line;
    Buffer trouble; /* why the judge or the machine, and not the source, made the build fail */
    Build builds[RUN_MODE_COUNT];
    Build harness;
    uint64_t harness_key; /* in the cache */
    bool has_archive;
    bool cannot_make_archive;

    ProgramCopy copy; /* the last that the judge asked for */
    Build copy_builds[RUN_MODE_COUNT];
} Solution;

/* Makes the copy's text from the file's bytes. */
void solution_adapt(Solution *solution, const Buffer *bytes, Language language);

Program solution_program(const Solution *solution);

/* The build that runs this mode. A copy that is new takes the place of the last, with its builds.
 */
Build *solution_build(Solution *solution, RunMode mode, const ProgramCopy *copy);

/* The source decides only how many seeds are worth their cost, and never a verdict on a run. */
Hashing solution_hashing(const Solution *solution);

void solution_free(Solution *solution);
