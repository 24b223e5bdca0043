/* Each runtime's server does what a fresh process does, whatever the program's habits. */
#include "in_tree.h"
#include "os/os.h"
#include "runner/folder.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef const char *const *Words;

typedef enum { PYTHON = 1, NODE = 2, JAVA = 4, ALL = 7 } Runtimes;

typedef struct {
    const char *name;
    bool is_right;
    Runtimes has_it, stays_up;
} Habit;

static const Habit habits[] = {
    {"keeps state", true, ALL, ALL},
    {"exits", true, ALL, ALL},
    {"exits past a handler", true, ALL, ALL},
    {"exits in a thread", true, ALL, ALL},
    {"closes its streams", true, ALL, ALL},
    {"replaces its streams", true, ALL, ALL},
    {"reads descriptor 0", true, ALL, ALL},
    {"opens /dev/stdin", true, ALL, ALL},
    {"prints from a thread", true, ALL, ALL},
    {"prints at exit", true, PYTHON | NODE, ALL},
    {"recurses deeply", true, ALL, ALL},
    {"counts on an earlier case", false, ALL, ALL},
    {"never flushes", false, ALL, ALL},
    {"prints after exit", false, ALL, ALL},
    {"exits with an error", false, ALL, ALL},
    {"throws", false, ALL, ALL},
    {"closes its descriptors", true, ALL, PYTHON},
    {"leaves work behind", true, ALL, 0},
    {"changes the runtime", true, PYTHON | NODE, 0},
    {"halts", true, ALL, 0},
};

typedef struct {
    Path top, folder, server;
    OsWorker *fresh, *warm;
    int setting; /* of one variable in the environment */
} Bench;

static int set_up(void **state)
{
    Bench *bench = *state = calloc(1, sizeof(Bench));
    return !bench || os_make_temporary_folder(&bench->top) ||
           !path_format(&bench->folder, "%s/run", bench->top.text) ||
           !path_format(&bench->server, "%s/server", bench->top.text) ||
           os_make_folder(bench->folder.text) || os_worker_start(&bench->fresh) ||
           os_worker_start(&bench->warm);
}

static int tear_down(void **state)
{
    Bench *bench = *state;
    os_worker_stop(bench->warm);
    os_worker_stop(bench->fresh);
    os_remove_tree(bench->top.text);
    free(bench);
    return 0;
}

static Path put(const Bench *bench, const char *name, const char *text)
{
    Path path;
    assert_int_equal(make_room_for(bench->folder.text, name, &path), OS_OK);
    assert_int_equal(os_replace_file(path.text, text, strlen(text)), OS_OK);
    return path;
}

static void begin(const Bench *bench, OsWorker *worker, Words command, const char *input)
{
    Buffer words = {0}, environment = {0};
    Path program;
    assert_int_equal(os_find_program(command[0], &program), OS_OK);
    for (size_t i = 0; command[i]; i++)
        buffer_printf(&words, "%s%c", i ? command[i] : program.text, '\0');
    os_list_environment(&environment);
    buffer_printf(&environment, "PYTHONUNBUFFERED=%cFORCE_COLOR=0%c", '\0', '\0');
    buffer_printf(&environment, "SETTING=%d%c", bench->setting, '\0');
    const Path path = put(bench, "input", input);
    const OsJob job = {.words = &words,
                       .environment = &environment,
                       .folder = bench->folder.text,
                       .input = path.text,
                       .limits = {30, 1024 * MIB},
                       .server = worker == bench->warm ? bench->server.text : NULL};
    assert_int_equal(os_worker_begin(worker, &job), OS_OK);
    buffer_free(&words);
    buffer_free(&environment);
}

static RawRun run(const Bench *bench, OsWorker *worker, Words command, const char *input)
{
    RawRun result;
    begin(bench, worker, command, input);
    assert_int_equal(os_worker_finish(worker, &result), OS_OK);
    return result;
}

/* Each program echoes its input, after printing its process's number as an error. */
static long check(const Bench *bench, OsWorker *worker, Words command, const Habit *habit,
                  const char *input)
{
    put(bench, "habit", habit->name);
    const RawRun result = run(bench, worker, command, input);
    if (result.ending != ENDED_BY_ITSELF ||
        habit->is_right !=
            (run_ended_well(&result) && output_is(&result.output, strtol(input, NULL, 10))))
        fail_msg("%s, %s: ending %d, code %d, output \"%.99s\", errors \"%.999s\"", habit->name,
                 worker == bench->warm ? "warm" : "fresh", result.ending, result.exit_code,
                 result.output.head, result.errors.head);
    return strtol(result.errors.head, NULL, 10);
}

static bool is_thorough(void)
{
    return getenv("SLIDESTACK_THOROUGH") != NULL;
}

static void check_habits(const Bench *bench, Runtimes runtime, Words fresh, Words warm)
{
    static const Habit plain = {"plain", true, ALL, ALL};
    for (const Habit *habit = habits; habit < habits + COUNT_OF(habits); habit++) {
        if (!(habit->has_it & runtime))
            continue;
        if (is_thorough()) /* this checks the table */
            check(bench, bench->fresh, fresh, habit, "7\n");
        const long first = check(bench, bench->warm, warm, habit, "123456\n");
        if (habit->stays_up & runtime)
            check(bench, bench->warm, warm, habit, "89\n");
        const long last = check(bench, bench->warm, warm, &plain, "5\n");
        if ((first == last) != ((habit->stays_up & runtime) != 0))
            fail_msg("%s: the server %s", habit->name, first == last ? "stayed up" : "ended");
    }
}

/* A version manager's wrapper would take longer than all the rest. */
static void check_python(const Bench *bench, const char *name)
{
    const RawRun found =
        run(bench, bench->fresh, WORDS(name, "-c", "import sys; print(end=sys.executable)"), "");
    const char *python = found.output.head;
    const Path program = in_tree("tests/programs/habits/habits.py");
    const Path server = in_tree("src/languages/python/harness/warm.py");
    check_habits(bench, PYTHON, WORDS(python, program.text),
                 WORDS(python, server.text, program.text));
}

static void cpython_survives_each_habit(void **state)
{
    check_python(*state, "python3");
}

static void pypy_survives_each_habit(void **state)
{
    if (!is_thorough() || os_find_program("pypy3", &(Path){0}) != OS_OK)
        skip();
    check_python(*state, "pypy3");
}

static void node_survives_each_habit(void **state)
{
    const Path program = in_tree("tests/programs/habits/habits.cjs");
    const Path server = in_tree("src/languages/javascript/harness/warm.cjs");
    check_habits(*state, NODE, WORDS("node", "--stack-size=65536", program.text),
                 WORDS("node", "--stack-size=65536", server.text, program.text));
}

static void java_survives_each_habit(void **state)
{
    const Bench *bench = *state;
    const Path program = in_tree("tests/programs/habits/Habits.java");
    const Path server = in_tree("src/languages/java/harness/SlidestackWarm.java");
    const RawRun built =
        run(bench, bench->fresh,
            WORDS("javac", "-J-XX:TieredStopAtLevel=1", "-d", ".", program.text, server.text), "");
    assert_true(run_ended_well(&built));
#define JVM "java", "-XX:-UsePerfData", "-XX:TieredStopAtLevel=1", "-Xss256m", "-cp", "."
    check_habits(bench, JAVA, WORDS(JVM, "Habits"),
                 WORDS(JVM, "slidestack.SlidestackWarm", "Habits"));
}

static void a_server_that_keeps_dying_is_given_up(void **state)
{
    const Bench *bench = *state;
    for (int i = 0; i < 4; i++)
        assert_int_equal(run(bench, bench->warm, WORDS("sh", "-c", "exit 3"), "").exit_code, 3);
    assert_int_equal(run(bench, bench->warm, WORDS("sh", "-c", "exit 3"), "").ending, NOT_RUN);
}

static void a_cancel_ends_a_case_that_would_not_end(void **state)
{
    const Bench *bench = *state;
    const Words server = WORDS("sh", "-c",
                               "while read order <&3; do read line && eval \"$line\"; echo 0 >&4; "
                               "done 3<\"$SLIDESTACK_ORDERS\" 4>\"$SLIDESTACK_REPORTS\"");
    RawRun result;
    begin(bench, bench->warm, server, "while :; do :; done\n");
    os_worker_cancel(bench->warm);
    assert_int_equal(os_worker_finish(bench->warm, &result), OS_OK);
    assert_int_equal(result.crash, CRASH_KILLED);
    result = run(bench, bench->warm, server, "echo 42\n");
    assert_true(run_ended_well(&result) && output_is(&result.output, 42));
}

static void each_environment_gets_its_own_server(void **state)
{
    Bench *bench = *state;
    const Words server = WORDS("sh", "-c",
                               "while read order <&3; do echo $SETTING; echo 0 >&4; "
                               "done 3<\"$SLIDESTACK_ORDERS\" 4>\"$SLIDESTACK_REPORTS\"");
    for (bench->setting = 0; bench->setting < 8; bench->setting++) {
        const RawRun result = run(bench, bench->warm, server, "");
        assert_true(run_ended_well(&result) && output_is(&result.output, bench->setting));
    }
}

int main(void)
{
#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
    const struct CMUnitTest tests[] = {
        TEST(cpython_survives_each_habit),
        TEST(pypy_survives_each_habit),
        TEST(node_survives_each_habit),
        TEST(java_survives_each_habit),
        TEST(a_server_that_keeps_dying_is_given_up),
        TEST(each_environment_gets_its_own_server),
        TEST(a_cancel_ends_a_case_that_would_not_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
