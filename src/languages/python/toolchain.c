#include "languages/python/python.h"

#include <string.h>

/* The copy is UTF-8, so Python must not find a line that says otherwise. */
static void hide_coding_line(Source *source)
{
    char *line = source->text.bytes;
    for (int number = 1; line && number <= 2; number++) {
        char *end = strchr(line, '\n'), *word = strstr(line, "coding");
        if (line[0] == '#' && word && (!end || word < end))
            word[0] = 'C';
        line = end ? end + 1 : NULL;
    }
}

/* Only Linux has a link into the run's folder to put beside a script, so the script's own idea of
 * its place moves there. */
static void move_script_to_input(Source *source)
{
    if (ON_WINDOWS || ON_MACOS)
        source_respell(source, "__file__", "'./m.py'");
}

static Adaptation *const adaptations[] = {hide_coding_line, redirect_files, move_script_to_input,
                                          NULL};

/* A dictionary keeps its order, but an operator makes a set of its keys or items. */
static bool may_show_hashes(const Source *source)
{
    if (source_mentions(source,
                        WORDS("set", "frozenset", "keys", "items", "hash", "__hash__", "id")))
        return true;
    const Tree *tree = source_tree(source);
    FOR_EACH_NODE (node, tree->nodes)
        if (node_has_type(node, "set") || node_has_type(node, "set_comprehension"))
            return true;
    return tree->count == 0;
}

/* Checks the syntax, and prints the real interpreter: a version manager's wrapper can take ten
 * times as long to start. */
static const char CHECK[] =
    "import sys; sys.tracebacklimit = 0; "
    "compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec'); print(sys.executable)";

static const char *const compile[] = {"{tool}", "-c", CHECK, "{source}", NULL};

/* The browser has its own way to start a script. */
#ifdef __wasm__
#define RUNTIME .runtime = WORDS("{printed}")
#else
#define RUNTIME                                                                                    \
    .runtime = WORDS("{printed}", "{folder}/slidestack_start.py"), .files = (const SupportFile[])  \
    {                                                                                              \
        HARNESS_FILE("python", "slidestack_start.py"),                                             \
        {                                                                                          \
            0                                                                                      \
        }                                                                                          \
    }
#endif

static const RunVariant warm = {
    .ruled_out_by =
        WORDS("fork", "forkpty", "system", "popen", "posix_spawn", "environ", "putenv", "umask",
              "settrace", "setprofile", "addaudithook", "set_int_max_str_digits", "__import__",
              "modules", "seterr", "set_printoptions"),
    .files = (const SupportFile[]){HARNESS_FILE("python", "warm.py"), {0}},
    .options = WORDS("{folder}/warm.py"),
};

static const RunVariant under_pypy = {.runtime = WORDS("pypy3", "{folder}/slidestack_start.py")};

#define ANY_PYTHON                                                                                 \
    .extensions = WORDS(".py"), .file_name = "main.py", .read_traceback = python_traceback,        \
    .pace = PACE_INTERPRETED, .hash_seed_variable = "PYTHONHASHSEED",                              \
    .may_show_hashes = may_show_hashes, .grammar = &python_grammar, .changes = &python_changes,    \
    .adaptations = adaptations, .compile = compile, .out_of_memory_signs = WORDS("MemoryError"),   \
    RUNTIME, .operands = WORDS("{folder}/{source}")

static const Toolchain pypy_toolchain = {
    ANY_PYTHON,
    .name = "PyPy",
    .variants = {[RUN_WARM] = &warm, [RUN_RECORDED] = &python_recorded},
    .tools = WORDS("pypy3"),
    .package = "pypy3",
    .on_macos = {"brew install pypy3", "https://pypy.org/"},
    .on_windows = {NULL, "https://pypy.org/"},
    .allowance = {.time_factor = 3, .extra_seconds = 2, .memory_factor = 2, .extra_mib = 128},
};

const Toolchain python_toolchain = {
    ANY_PYTHON,
    .name = "Python",
    .variants =
        {[RUN_WARM] = &warm, [RUN_RECORDED] = &python_recorded, [RUN_UNDER_PYPY] = &under_pypy},
    .tools = WORDS("python3"),
    .package = "python3",
    .on_macos = {"xcode-select --install", "https://www.python.org/downloads/"},
    .on_windows = {"winget install Python.Python.3.13", "https://www.python.org/downloads/"},
    .allowance = {.time_factor = 3, .extra_seconds = 2, .memory_factor = 2, .extra_mib = 32},
    .with_pypy = &pypy_toolchain,
};
