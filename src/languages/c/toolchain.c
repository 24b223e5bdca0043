/* C and C++. */
#include "languages/c/c.h"
#include "languages/c/habits.h"

#include <string.h>

/* A Mac allows more than 64 MiB of stack only to a program that was linked with it. */
#ifdef __APPLE__
#define LARGE_STACK "-Wl,-stack_size,0x10000000",
#else
#define LARGE_STACK
#endif

/* On Windows the linker sets the stack, the compiler's own libraries may not be on PATH, and there
 * is no libm. These words suit both MinGW and a Clang that targets MSVC. */
#ifdef _WIN32
#define LINK                                                                                       \
    "-static", "-Wl,--stack={stack_bytes}", "-DSLIDESTACK_STACK={stack_bytes}", "-include",        \
        "slidestack_stack.h", "-o", "main.exe"
#define MATH_LIBRARY
#define WINDOWS_ONLY(...) __VA_ARGS__,
#else
#define LINK LARGE_STACK "-o", "main"
#define MATH_LIBRARY "-lm",
#define WINDOWS_ONLY(...)
#endif

/* Where there is fork, a copy with switches starts only once. */
#if defined(_WIN32) || defined(__wasm__)
#define SWITCHED_COPY(language) .switched_build = WORDS("-O0")
#else
#define SWITCHED_COPY(language)                                                                    \
    .switched_build = WORDS("-O0", "-DSLIDESTACK_SERVES", "-x", language, "slidestack_server.c"),  \
    .switched_copy_serves = true
#endif

#define C_FILES                                                                                    \
    WINDOWS_ONLY(HARNESS_FILE("c", "slidestack_stack.h"))                                          \
    HARNESS_FILE("c", "slidestack_windows.h"), HARNESS_FILE("c", "slidestack_server.c")

/* A plain char is signed at the contest, and unsigned on Arm. */
#define COMPILE                                                                                    \
    "{tool}", "-O2", "-fsigned-char", "-DONLINE_JUDGE", "-DBOJ", "-iquote", "{origin}", "-I", ".", \
        LINK, "{source}"

/* The contest's GCC only warned of these. GCC 14 and Clang 16 made them errors. For a warning that
 * it does not know, GCC 4.9 takes -Wno- but refuses -Wno-error=. */
#define TAKE_OLD_C                                                                                 \
    "-fpermissive", "-Wno-error=implicit-function-declaration", "-Wno-error=implicit-int",         \
        "-Wno-int-conversion", "-Wno-incompatible-pointer-types", "-Wno-error=return-type"

/* winget would put MinGW in the user's profile, where a space or Hangul in the path breaks it. */
#define OFFERS                                                                                     \
    .on_macos = {"xcode-select --install", "https://developer.apple.com/xcode/"},                  \
    .on_windows = {NULL, "https://winlibs.com/", "C:\\mingw64"}

#define VISUAL_STUDIO_ADAPTATIONS                                                                  \
    warn_of_narrow_long, adapt_void_main, drop_console_commands, respell_long_formats

static void warn_of_narrow_long(Source *source)
{
    if (ON_WINDOWS && uses_plain_long(source))
        source_warn(source,
                    N_("%s has 32 bits on Windows and had 64 at the contest; long long has 64 on "
                       "both"),
                    "long");
}

static bool c_hangs_on_standard(const Source *source, const Diagnostic *error)
{
    (void)source;
    return !diagnostic_is_from_linker(error) && !strstr(error->text, "fatal error");
}

static void hint_at_cpp(const Source *source, const char *errors, Buffer *sentences)
{
    (void)errors;
    if (source_uses(source, WORDS("namespace", "cout")) ||
        includes_any(source, WORDS("iostream", "cstdio", "bits")))
        buffer_puts(sentences,
                    tr(source->language, "This looks like C++, but a .c file is built as "
                                         "C. Give the file a name that ends in .cpp.\n"));
}

const Toolchain c_toolchain = {
    .name = "C",
    .extensions = WORDS(".c"),
    .file_name = "main.c",
    .grammar = &c_grammar,
    .changes = &c_changes,
    .adaptations = (Adaptation *const[]){redirect_files, VISUAL_STUDIO_ADAPTATIONS, NULL},
    .tools = WORDS("cc", "gcc", "clang"),
    .package = "gcc",
    OFFERS,
    /* Under the newer rules, a plain `inline` function links only if it happens to be inlined. */
    .compile = WORDS(COMPILE, TAKE_OLD_C, MATH_LIBRARY "-fgnu89-inline"),
    .plain_build = WORDS("-w"),
    SWITCHED_COPY("c"),
    .standards = (const Standard[]){{"C11", WORDS("-std=gnu11")},
                                    {"C99", WORDS("-std=gnu99")},
                                    {"C90", WORDS("-std=gnu90"), .adapt = end_main_with_zero},
                                    {"C2x", WORDS("-std=gnu2x")},
                                    {0}},
    .hangs_on_standard = c_hangs_on_standard,
    .remedies = (Remedy *const[]){stand_in_for_windows_header, define_windows_name,
                                  define_min_and_max, drop_target_pragmas, NULL},
    .is_clash = clashes_with_library,
    .rename = rename_clashing_name,
    .hint = hint_at_cpp,
    .files = (const SupportFile[]){C_FILES, {0}},
    .runtime = WORDS("{folder}/main"),
    .variants = {[RUN_RECORDED] = &c_recorded, [RUN_SANITIZED] = &c_sanitized},
    .smallest_program = "int main() { return 0; }\n",
    .read_traceback = c_traceback,
    .pace = PACE_NATIVE,
    .allowance = {.time_factor = 1, .memory_factor = 1},
    .out_of_memory_signs = (const char *const[]){NULL},
};

/* Each try takes up to a second, so the commonest slips get no second one. */
static bool cpp_hangs_on_standard(const Source *source, const Diagnostic *error)
{
    if (!c_hangs_on_standard(source, error))
        return false;
    /* Words that a later standard reserved, and names that one removed. */
    if (source_uses(source,
                    WORDS("concept", "requires", "char8_t", "consteval", "constinit", "co_await",
                          "co_return", "co_yield", "gets", "random_shuffle", "auto_ptr", "bind1st",
                          "bind2nd", "ptr_fun", "mem_fun", "mem_fun_ref", "not1", "not2",
                          "unary_function", "binary_function", "result_of")))
        return true;
    /* To Clang, a variable with the name of a newer template, as in size < n, opens its arguments.
     */
    if (strstr(error->text, "expected '>'"))
        return true;
    return !diagnostic_misses_a_name(error) &&
           !contains_any(error->text, WORDS("error: expected", "stray '", "missing terminating"));
}

const Toolchain cpp_toolchain = {
    .name = "C++",
    .extensions = WORDS(".cpp", ".cc", ".cxx", ".c++"),
    .file_name = "main.cpp",
    .grammar = &cpp_grammar,
    .changes = &cpp_changes,
    .adaptations =
        (Adaptation *const[]){redirect_files, VISUAL_STUDIO_ADAPTATIONS, offer_gnu_functions, NULL},
    .tools = WORDS("c++", "g++", "clang++"),
    .package = "g++",
    OFFERS,
    /* GCC only warns of narrowing and of `register`, which Clang refuses. A long chain of templates
     * would push the first error out of what is kept. */
    .compile = WORDS(COMPILE, "-Wno-narrowing", "-Wno-register", "-ftemplate-backtrace-limit=2"),
    .plain_build = WORDS("-w"),
    SWITCHED_COPY("c++"),
    .standards = (const Standard[]){{"C++20", WORDS("-std=gnu++20")},
                                    {"C++17", WORDS("-std=gnu++17")},
                                    {"C++14", WORDS("-std=gnu++14")},
                                    {"C++11", WORDS("-std=gnu++11"), .is_rare = true},
                                    {"C++98", WORDS("-std=gnu++98"), .is_rare = true},
                                    {0}},
    .hangs_on_standard = cpp_hangs_on_standard,
    .remedies = (Remedy *const[]){stand_in_for_windows_header, define_windows_name,
                                  give_main_a_type, add_missing_header, add_whole_library,
                                  clear_variable_array, drop_target_pragmas, NULL},
    .is_clash = clashes_with_library,
    .rename = rename_clashing_name,
    .files = (const SupportFile[]){{"src/languages/c/harness/umbrella.hpp", UMBRELLA_HEADER},
                                   HARNESS_FILE("c", "slidestack_gnu.hpp"),
                                   C_FILES,
                                   {0}},
    .runtime = WORDS("{folder}/main"),
    .variants = {[RUN_RECORDED] = &cpp_recorded, [RUN_SANITIZED] = &cpp_sanitized},
    .smallest_program = "int main() { return 0; }\n",
    .read_traceback = c_traceback,
    .pace = PACE_NATIVE,
    .allowance = {.time_factor = 1, .memory_factor = 1},
    .out_of_memory_signs = WORDS("std::bad_alloc"),
};
