/* The changes that are offered for a piece of code. tests/cli/suspects.test.mjs runs them. */
#include "../support.h"
#include "in_tree.h"

#include "changes/changes.h"
#include "languages/toolchain.h"

#include <glob.h>
#include <string.h>

static void find_changes(const char *file_name, const char *source, Tree *tree, ChangeSet *set)
{
    const Toolchain *toolchain = toolchain_for(file_name, false);
    assert_true(tree_parse(tree, toolchain->grammar, source, WITH_ROLES));
    assert_true(changes_find(set, tree, toolchain->changes, (RuleNumbers){5, 0, 3, true}));
}

/* How many changes give a program that holds `wanted`. */
static size_t count_giving(const char *file_name, const char *source, const char *wanted)
{
    Tree tree;
    ChangeSet set;
    size_t count = 0;
    assert_null(strstr(source, wanted));
    find_changes(file_name, source, &tree, &set);
    for (size_t i = 0; i < changes_count(&set); i++) {
        Buffer text = {0};
        changes_apply(&set, &i, 1, &text);
        count += strstr(buffer_text(&text), wanted) != NULL;
        buffer_free(&text);
    }
    changes_free(&set);
    tree_free(&tree);
    return count;
}

TEST(mistakes_of_each_kind_have_a_change)
{
    static const struct {
        const char *file_name, *source, *mended;
    } cases[] = {
        {"a.c", "int r, c; void f(void) { scanf(\"%d %d\", &c, &r); }", "&r, &c)"},
        {"a.cpp", "int r, c; void f() { cin >> c >> r; }", "cin >> r >> c;"},
        {"a.py", "c, r = map(int, input().split())\n", "r, c = map"},
        {"a.c", "int x; void f(void) { for (;x;) if(x)x--; }", "if(x) {x--; break; }"},
        {"a.c", "void a(void) {} void b(void) {} void f(void) { a(); b(); }", "a(); b(); a();"},
        {"a.c", "int h[9]; void f(int i) { int low = h[i]; h[0] = 1 - h[i]; }", "1 - low;"},
        {"a.py", "d = way[0]\nway[0] = 1\nstep(d)\n", "step(way[0])"},
        {"a.py", "best = 0\na = [input().split() for _ in b]\nprint(best)\n",
         "b]\nbest = max(map(max, a))\n"},
        {"a.cpp", "int a[9][9], best; int main() { cin >> a[0][1]; cout << best; }",
         "best = a[0][1] > best ? a[0][1] : best;"},
        {"a.c", "int x, y; void f(void) { if (x) x = 1; else x = 2; y = x; }", "y = x; if (x)"},
        {"a.c", "int x; void f(void) { int c = g(x); if (c) { x = 0; } }", "x = 0; c = g(x);"},
        {"a.py", "y = f(d)\nx = g(d)\nif y:\n  d = 1\n", "1\n  y = f(d)\n  x = g(d)"},
        {"a.py", "from itertools import permutations\na = permutations(b, 5)\n",
         "import product\na = product(b, repeat=5)"},
        {"a.c", "int s, d; void f(void) { for (;;) { d = s % 4; s /= 2; } }", "s /= 4"},
        {"a.c", "int a[9], h; void f(int i) { for (; i < h;) g(a[i], a[h - 1 - i]); }",
         "i < h / 2;"},
        {"a.c", "int h[9]; void f(int y) { for (int i = y; i < h[y]; i++) { g(i); } }",
         "} h[y] = y;"},
        {"a.py", "for m in a[r][c]:\n  f(m)\n", "f(m)\na[r][c].clear()"},
        {"a.c", "int p[2]; void f(void) {\nint r = p[0], c = p[1];\ng(p[0], p[1]); }", "g(r, c)"},
        {"a.js", "const a = Array(n).fill([]);", "Array.from({ length: n }, () => [])"},
        {"a.py", "def f(b):\n  c = b + 1\nprint(f(1))\n", "b + 1\n  return c"},
        {"a.py", "d = [(1, 0), (2, 0), (3, 0), (4, 0)]\n", "[(4, 0), (3, 0), (1, 0), (2, 0)]"},
        {"a.c", "int r, c, a[2]; void f(void) {\nr = a[0];\nc = a[1]; }", "- 1;\nc = a[1] - 1"},
        {"a.js", "const g = (b) => { return 1; };\nfunction f(b) { g(b); }", "return g(b)"},
        {"a.c", "int g(int b); int f(int b) { g(b); } int g(int b) { return 1; }", "return g(b)"},
        {"a.js", "const a = b.sort();", "b.sort((a, b) => a - b)"},
        {"a.js", "const a = f(row.reverse());", "[...row].reverse()"},
        {"a.js", "for (const b of c) f(b.slice());", "b.map((row) => [...row])"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        if (count_giving(cases[i].file_name, cases[i].source, cases[i].mended) == 0)
            fail_msg("no change gives %s", cases[i].mended);
}

TEST(changes_that_would_not_compile_are_not_offered)
{
    assert_int_equal(count_giving("a.cpp", "void f(int n) { n++; cin.tie(0); }", "tie(n)"), 0);
    assert_int_equal(
        count_giving("A.java", "class A { void f(int n) { g(n + \" \"); } }", "n - \""), 0);
    assert_int_equal(
        count_giving("a.cpp", "int push(int n) { q.push(n); return n; }", "return q.push"), 0);
    assert_int_equal(count_giving("a.c",
                                  "int a[9]; void f(void) { for (int h = a[0]; h;) h--; g(a[0]); }",
                                  "g(h)"),
                     0);
}

TEST(a_change_that_has_two_reasons_is_offered_once)
{
    const char *source = "int way[9]; void f(int i) { int d = way[i]; "
                         "if (i) { d = 1; } else { d = 2; } g(d); }";
    assert_int_equal(count_giving("a.c", source, "} way[i] = d; g(d);"), 1);
}

/* Whole programs hold shapes of code that the pieces above lack, such as a class's fields. */
TEST(every_wrong_sample_has_changes)
{
    Path pattern;
    glob_t found;
    assert_true(path_format(&pattern, "%s/*/*.[cjp]*", in_tree("tests/programs/wrong").text));
    assert_int_equal(glob(pattern.text, 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        Buffer source = {0};
        assert_int_equal(os_read_file(found.gl_pathv[i], MIB, &source), OS_OK);
        Tree tree;
        ChangeSet set;
        find_changes(found.gl_pathv[i], buffer_text(&source), &tree, &set);
        assert_true(changes_count(&set) > 100);
        changes_free(&set);
        tree_free(&tree);
        buffer_free(&source);
    }
    globfree(&found);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mistakes_of_each_kind_have_a_change),
        cmocka_unit_test(changes_that_would_not_compile_are_not_offered),
        cmocka_unit_test(a_change_that_has_two_reasons_is_offered_once),
        cmocka_unit_test(every_wrong_sample_has_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
