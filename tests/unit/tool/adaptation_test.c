/* What the copy of a source becomes, without building it. */
#include "../support.h"

#include "languages/c/habits.h"
#include "runner/solution.h"

/* It lasts until the next call. */
static Source *adapted(const char *path, const char *text)
{
    static Solution solution;
    solution_free(&solution);
    solution = (Solution){.toolchain = toolchain_for(path, false), .path = path};
    solution_adapt(&solution, &(Buffer){(char *)text, strlen(text)}, SLIDESTACK_ENGLISH);
    return &solution.source;
}

static void assert_copy(const char *path, const char *text, const char *expected)
{
    assert_string_equal(buffer_text(&adapted(path, text)->text), expected);
}

TEST(macros_are_adapted_and_comments_are_not)
{
    assert_copy("a.c",
                "#define IN freopen(\"a/in.txt\", \"r\", stdin) // \"b/in.txt\"\n"
                "# define SAY(x) printf(#x \\\n \"%I64d\", x)\n",
                "#define IN freopen(\"slidestack-file-1\", \"r\", stdin) // \"b/in.txt\"\n"
                "# define SAY(x) printf(#x \\\n \"%lld\", x)\n");
    assert_int_equal(adapted("a.py", "\"\"\" open('a/dev/stdin') \"\"\"\n# 'in.txt'\n")->file_count,
                     0);
    assert_int_equal(adapted("a.js", "s.split(/['\"]/); read(\"in.txt\");")->file_count, 1);
}

TEST(only_what_the_preprocessor_surely_leaves_out_is_passed_over)
{
    const Source *source = adapted("a.cpp", "#ifdef _WIN32\n#define HOME\n#endif\n"
                                            "#ifndef ONLINE_JUDGE\nFile a(\"dead.txt\");\n#endif\n"
                                            "#ifndef HOME\nFile b(\"live.txt\");\n#endif\n");
    assert_int_equal(source->file_count, 1);
    assert_string_equal(source->files[0].name, "live.txt");
}

TEST(main_is_mended_where_macros_spoil_its_tree)
{
#define SPOILER "#define BEGIN {\n#define END }\nvoid f() BEGIN return; END\n"
    assert_copy("a.cpp", SPOILER "void main() { ALL(i) ALL(j) return; g([] { return; }); }",
                SPOILER "int main() { ALL(i) ALL(j) return 0; g([] { return; }); return 0; }");
}

TEST(a_clashing_name_is_changed_in_macros_and_their_arguments)
{
#define PROGRAM(name)                                                                              \
    "#define FOR(i, n) for (int i = 0; i < n + " name "; i++)\nint " name ";\n"                    \
    "int main() { FOR(i, " name ") s.count(std::count(\"count\")); }"
    Source *source = adapted("a.cpp", PROGRAM("count"));
    assert_true(
        rename_clashing_name(source, &(Diagnostic){.text = "'std::array<int[2], 1> count [4]'"}));
    assert_string_equal(buffer_text(&source->text), PROGRAM("count_"));
}

TEST(java_is_started_by_the_class_that_has_main)
{
    static const char *const programs[][3] = {
        {"package a . b; class H { void main() {} } public final class S { void main() {} }",
         "S.java", "a.b.S"},
        {"public class S { class In { void main() {} } } enum E { A; void main() {} }", "S.java",
         "E"},
        {"public class S {} void main() {}", "Main.java", "Main"},
        {"public class S { void main() { int x = 1 } }", "S.java", "S"},
    };
    for (size_t i = 0; i < COUNT_OF(programs); i++) {
        const Source *source = adapted("a.java", programs[i][0]);
        assert_string_equal(source->file_name, programs[i][1]);
        assert_string_equal(source->main_class, programs[i][2]);
    }
}

TEST(a_source_that_is_too_large_to_parse_is_left_as_it_is)
{
    Buffer text = {0};
    buffer_puts(&text, "open('a/in.txt')\n");
    while (text.size < MIB)
        buffer_puts(&text, "a;");
    const Source *source = adapted("a.py", text.bytes);
    assert_string_equal(source->text.bytes, text.bytes);
    assert_non_null(strstr(buffer_text(&source->warnings), "too large"));
    assert_true(source_mentions(source, WORDS("fork")));
    buffer_free(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(macros_are_adapted_and_comments_are_not),
        cmocka_unit_test(only_what_the_preprocessor_surely_leaves_out_is_passed_over),
        cmocka_unit_test(main_is_mended_where_macros_spoil_its_tree),
        cmocka_unit_test(a_clashing_name_is_changed_in_macros_and_their_arguments),
        cmocka_unit_test(java_is_started_by_the_class_that_has_main),
        cmocka_unit_test(a_source_that_is_too_large_to_parse_is_left_as_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
