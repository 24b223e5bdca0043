#include "runner/toolchain.h"

#include "runner/files.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

/* Checks the syntax, and prints the real interpreter: a version manager's wrapper can take ten
 * times as long to start. */
#define PYTHON_BUILD                                                                               \
    "-c",                                                                                          \
        "import sys; sys.tracebacklimit = 0; "                                                     \
        "compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec'); print(sys.executable)",     \
        "{source}"

/* clang-format off */
static const Toolchain toolchains[] = {
    {"C", ".c ", "main.c", SYNTAX_C, "gcc",
     {"cc", "-O2", "-std=gnu11", "-w", "-DONLINE_JUDGE", "-DBOJ", "-iquote", "{origin}",
      "-o", "main", "{source}", "-lm"},
     {"{program}"}, 1, 0, 1, 0, 3},
    {"C++", ".cpp .cc .cxx .c++ ", "main.cpp", SYNTAX_C, "g++",
     {"c++", "-O2", "-std=gnu++20", "-w", "-DONLINE_JUDGE", "-DBOJ", "-iquote", "{origin}",
      "-I", ".", "-o", "main", "{source}"},
     {"{program}"}, 1, 0, 1, 0, 3},
    {"Java", ".java ", "Main.java", SYNTAX_JAVA, "default-jdk-headless",
     {"javac", "-J-XX:-UsePerfData", "-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "-nowarn",
      "-cp", ".", "-d", ".", "{source}"},
     {"java", "-XX:-UsePerfData", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel={tier}",
      "-Xss256m", "-Xmx{heap}", "-Dfile.encoding=UTF-8", "-DONLINE_JUDGE=1", "-DBOJ=1",
      "-cp", "{folder}", "{class}"},
     2, 1, 2, 16, 10},
    {"JavaScript", ".js .cjs .mjs ", "main.cjs", SYNTAX_JAVASCRIPT, "nodejs",
     {"node", "--check", "{source}"},
     {"node", "--stack-size={stack}", "{script}"}, 3, 2, 2, 0, 10},
    {"Python", ".py ", "main.py", SYNTAX_PYTHON, "python3",
     {"python3", PYTHON_BUILD}, {"{printed}", "{script}"}, 3, 2, 2, 32, 10},
    {"PyPy", ".py ", "main.py", SYNTAX_PYTHON, "pypy3",
     {"pypy3", PYTHON_BUILD}, {"{printed}", "{script}"}, 3, 2, 2, 128, 10},
};
/* clang-format on */

const Toolchain any_command = {.time_factor = 1, .memory_factor = 1, .search_seconds = 3};

const Toolchain *toolchain_for(const char *path, bool use_pypy)
{
    const char *dot = strrchr(path_last_part(path), '.');
    char extension[8];
    if (!dot || snprintf(extension, sizeof extension, "%s ", dot) >= (int)sizeof extension)
        return NULL;
    for (char *letter = extension; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    const Toolchain *found = NULL;
    for (size_t i = 0; i < COUNT_OF(toolchains) && (!found || use_pypy); i++)
        if (strstr(toolchains[i].extensions, extension))
            found = &toolchains[i];
    return found;
}
