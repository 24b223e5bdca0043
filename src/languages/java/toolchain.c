#include "languages/java/java.h"
#include "languages/java/jvm.h"
#include "os/workspace.h"

#include <stdio.h>
#include <string.h>

static bool declares_main(const Tree *tree, const SyntaxNode *body)
{
    FOR_EACH_CHILD (member, body)
        if ((node_spells(tree, node_field(member, "name"), "main") &&
             node_has_type(node_field(member, "type"), "void_type")) ||
            (node_has_type(member, "enum_body_declarations") && declares_main(tree, member)))
            return true;
    return false;
}

static bool is_public(const SyntaxNode *declaration)
{
    FOR_EACH_CHILD (modifier, node_first_child(declaration))
        if (node_has_type(modifier, "public"))
            return true;
    return false;
}

static void write_package(const Tree *tree, const SyntaxNode *declaration, Buffer *out)
{
    FOR_EACH_NODE (part, node_named_child(declaration, node_named_count(declaration) - 1))
        if (node_has_type(part, "identifier"))
            buffer_printf(out, "%.*s.", NODE_TEXT(tree, part));
}

/* Java wants the file named after the public class, and is started by the class that has main. */
static void find_java_names(Source *source)
{
    Tree tree;
    tree_parse(&tree, source->grammar, buffer_text(&source->text), WITHOUT_ROLES);
    /* Java 25 wraps a file whose main is in no class in one, and names that after the file. */
    const bool is_compact = declares_main(&tree, tree.nodes);
    Buffer package = {0};
    char public_class[MAX_NAME_BYTES] = "Main", main_class[MAX_NAME_BYTES] = "";
    FOR_EACH_CHILD (top, is_compact ? NULL : tree.nodes) {
        const SyntaxNode *name = node_field(top, "name");
        if (node_has_type(top, "package_declaration"))
            write_package(&tree, top, &package);
        if (name && is_public(top))
            snprintf(public_class, sizeof public_class, "%.*s", NODE_TEXT(&tree, name));
        if (name && declares_main(&tree, node_field(top, "body")) &&
            (!main_class[0] || is_public(top)))
            snprintf(main_class, sizeof main_class, "%.*s", NODE_TEXT(&tree, name));
    }
    tree_free(&tree);
    snprintf(source->file_name, sizeof source->file_name, "%.250s.java", public_class);
    snprintf(source->main_class, sizeof source->main_class, "%.250s%s", buffer_text(&package),
             main_class[0] ? main_class : public_class);
    if (strcmp(source->main_class, "Main") != 0)
        source_warn(source, N_("ran the class %s; the contest wanted Main, without a package"),
                    source->main_class);
    buffer_free(&package);
}

static bool uses_a_newer_keyword(const Source *source, const Diagnostic *error)
{
    (void)error;
    return source_uses(source, WORDS("_", "var", "yield", "record", "sealed", "permits"));
}

/* Editors import classes from inside their own JDK by accident, and other JDKs lack or hide them.
 */
static bool drop_stray_import(Source *source, const Diagnostic *error)
{
    const SyntaxToken *first = tokens_first(&source->tokens);
    while (first->size > 0 && first->line < error->line)
        first++;
    if (error->line == 0 || !token_spells(first, "import") ||
        !tokens_match(first + 1 + token_spells(first + 1, "static"),
                      "com|sun|jdk|javax|javafx|org"))
        return false;
    const SyntaxToken *last = token_past_brackets(first) - 1;
    char name[MAX_NAME_BYTES];
    snprintf(name, sizeof name, "%.*s", TOKEN_TEXT(last - 1));
    for (const SyntaxToken *later = last; later->size > 0; later++)
        if (token_is_name(later) && token_spells(later, name))
            return false;
    source_warn(source, N_("this JDK cannot import %s, which is not used; the copy leaves it out"),
                name);
    Edits edits = {0};
    edits_replace_tokens(&edits, first, last);
    return source_edit(source, &edits);
}

static bool has_sibling(const Source *source, const char *class_name)
{
    Path path;
    OsFileInfo info;
    return path_format(&path, "%.*s%s.java", (int)(path_last_part(source->path) - source->path),
                       source->path, class_name) &&
           os_file_info(path.text, &info) == OS_OK;
}

static void hint_at_missing_class(const Source *source, const char *errors, Buffer *sentences)
{
    const char *rest = strstr(errors, "  symbol:");
    char kind[16], name[MAX_NAME_BYTES];
    if (!rest || sscanf(rest, " symbol: %15s %255[^ (<\r\n]", kind, name) != 2)
        return;
    if (has_sibling(source, name))
        buffer_printf(sentences,
                      tr(source->language,
                         "The class %s is in a second file, but a solution is one "
                         "file. Move the class into this one, without public.\n"),
                      name);
    else if (strcmp(kind, "class") == 0)
        buffer_printf(sentences,
                      tr(source->language,
                         "The class %s is not in this file. Import it if it is "
                         "Java's own; if it is in a second file, move it here.\n"),
                      name);
}

static const RunVariant warm = {
    .ruled_out_by = jvm_state_words,
    .needs_harness = true,
    .runs_plain_build = true,
    .operands = WORDS("-cp", (WITH_HARNESS("{folder}")), "slidestack.SlidestackWarm", "{class}"),
};

const Toolchain java_toolchain = {
    .name = "Java",
    .extensions = WORDS(".java"),
    .file_name = "Main.java",
    .grammar = &java_grammar,
    .changes = &java_changes,
    .adaptations = (Adaptation *const[]){find_java_names, redirect_files, NULL},
    .tools = WORDS("javac"),
    .also_needs = WORDS("java"),
    .package = "default-jdk-headless",
    .on_macos = {"brew install --cask temurin", "https://adoptium.net/"},
    .on_windows = {"winget install EclipseAdoptium.Temurin.21.JDK", "https://adoptium.net/"},
    .compile = WORDS("{tool}", JAVAC_OPTIONS, "{source}"),
    /* Its methods are large and are loaded anew for each case, so few are worth compiling. */
    .switched_options =
        WORDS("-XX:Tier3InvocationThreshold=10000", "-XX:Tier3MinInvocationThreshold=5000",
              "-XX:Tier3CompileThreshold=100000", "-XX:Tier3BackEdgeThreshold=200000"),
    .standards =
        (const Standard[]){
            {"Java"}, {"Java 8", WORDS("-source", "8", "-target", "8", "-Xlint:-options")}, {0}},
    .hangs_on_standard = uses_a_newer_keyword,
    .remedies = (Remedy *const[]){drop_stray_import, NULL},
    .hint = hint_at_missing_class,
    .runtime = jvm_runtime,
    .operands = WORDS("-cp", "{folder}", "{class}"),
    .harness = &jvm_harness,
    .with_archive = WORDS("-J-Xlog:disable", ("-J-XX:SharedArchiveFile={harness}/" JAVAC_ARCHIVE)),
    .trial = WORDS("-version"),
    .variants = {[RUN_WARM] = &warm, [RUN_RECORDED] = &java_recorded},
    .smallest_program = "class Main {}\n",
    .read_traceback = java_traceback,
    .pace = PACE_JIT,
    .allowance = JVM_ALLOWANCE,
    .out_of_memory_signs = WORDS("OutOfMemoryError"),
};
