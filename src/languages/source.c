#include "languages/source.h"

#include "base/decode.h"
#include "base/unicode.h"

#include <string.h>

static void write_warning(const Source *source, const char *format, const char *text, Buffer *line)
{
    Buffer printable = {0};
    append_printable(&printable, text, strlen(text), ESCAPE_NEWLINES);
    buffer_printf(line, tr(source->language, format), buffer_text(&printable));
    buffer_puts(line, "\n");
    buffer_free(&printable);
}

void source_warn(Source *source, const char *format, const char *text)
{
    Buffer line = {0};
    write_warning(source, format, text, &line);
    if (!strstr(buffer_text(&source->warnings), buffer_text(&line)))
        buffer_puts(&source->warnings, buffer_text(&line));
    buffer_free(&line);
}

static void withdraw_warning(Source *source, const char *format, const char *text)
{
    Buffer line = {0}, *warnings = &source->warnings;
    write_warning(source, format, text, &line);
    char *found = warnings->size ? strstr(warnings->bytes, buffer_text(&line)) : NULL;
    if (found) {
        memmove(found, found + line.size, strlen(found + line.size));
        buffer_truncate(warnings, warnings->size - line.size);
    }
    buffer_free(&line);
}

/* NULL if there is nothing to say. */
static const char *warning_of(const NamedFile *file)
{
    if (file->use == FILE_ANSWERED)
        return N_("the source names %s for output; standard output was used instead");
    if (file->use == FILE_WRITTEN && file->is_moved)
        return N_("the source writes to %s; a temporary file was used instead");
    return file->use == FILE_OFFERED
               ? N_("the source names the file %s; each case was put there too")
               : NULL;
}

/* All are written again, so that their order does not depend on which run ended first. */
void source_note_use(Source *source, NamedFile *file, FileUse use)
{
    const NamedFile *const end = source->files + source->file_count;
    if (use <= file->use)
        return;
    for (const NamedFile *each = source->files; each < end; each++)
        if (warning_of(each))
            withdraw_warning(source, warning_of(each), each->name);
    file->use = use;
    for (const NamedFile *each = source->files; each < end; each++)
        if (warning_of(each))
            source_warn(source, warning_of(each), each->name);
}

/* Code copied from a blog is often indented with no-break spaces, which no compiler takes. */
static void copy_with_plain_spacing(Source *source, const Buffer *utf8)
{
    Buffer *out = &source->text;
    bool respaced = false;
    for (const char *at = buffer_text(utf8), *end = at + utf8->size; at < end;) {
        const uint32_t character = utf8_next(&at, end);
        if (is_unusual_space(character) || is_zero_width_space(character)) {
            buffer_puts(out, is_unusual_space(character) ? " " : "");
            respaced = true;
        } else if (character == '\r') {
            buffer_puts(out, *at == '\n' ? "" : "\n");
        } else {
            utf8_append(out, character < UNICODE_STRAY_BYTE ? character : '?');
        }
    }
    if (respaced)
        source_warn(source,
                    N_("the file has no-break or other unusual spaces; the copy has plain ones"),
                    "");
}

static void read_tokens(Source *source)
{
    tokens_free(&source->tokens);
    tree_free(&source->tree);
    tokens_read(&source->tokens, source->grammar, buffer_text(&source->text));
    source->text.failed |= source->tokens.list.failed;
    if (source->tokens.is_unread)
        source_warn(source,
                    N_("the source is too large or tangled to read, so it was built as it is"), "");
}

void source_decode(Source *source, const Buffer *bytes)
{
    Buffer utf8 = {0};
    const Encoding encoding = decode_text(bytes->bytes, bytes->size, &utf8);
    if (encoding == ENCODING_UTF8_WITH_MARK)
        source_warn(source, N_("the byte-order mark was left out of the copy"), "");
    else if (encoding != ENCODING_UTF8)
        source_warn(source, N_("the file is in %s; a copy in UTF-8 was used"),
                    encoding == ENCODING_UTF16 ? "UTF-16" : "CP949");
    copy_with_plain_spacing(source, &utf8);
    buffer_append(&source->file_bytes, buffer_text(bytes), bytes->size);
    buffer_append(&source->file_text, buffer_text(&source->text), source->text.size);
    source->text.failed |= utf8.failed || source->file_bytes.failed || source->file_text.failed;
    buffer_free(&utf8);
    read_tokens(source);
}

bool source_add_option(Source *source, const char *option, const char *value)
{
    Buffer *options = &source->options;
    for (size_t at = 0; at < options->size; at += strlen(options->bytes + at) + 1)
        if (strcmp(options->bytes + at, value) == 0)
            return false;
    buffer_append(options, option, strlen(option) + 1);
    buffer_append(options, value, strlen(value) + 1);
    return true;
}

const char *line_start(const char *text, size_t number)
{
    for (; number > 1 && *text; number--) {
        text += strcspn(text, "\n");
        text += *text != '\0';
    }
    return text;
}

bool source_uses(const Source *source, Words names)
{
    FOR_EACH_TOKEN (token, &source->tokens)
        for (Words name = names; *name; name++)
            if (token_spells(token, *name))
                return true;
    return false;
}

bool source_mentions(const Source *source, Words words)
{
    Buffer code = {0};
    FOR_EACH_TOKEN (token, &source->tokens)
        buffer_printf(&code, "%.*s ", TOKEN_TEXT(token));
    bool found = code.failed || source->tokens.is_unread;
    const char *text = buffer_text(&code);
    for (; *words && !found; words++)
        found = contains_word(text, *words);
    buffer_free(&code);
    return found;
}

const Tree *source_tree(const Source *source)
{
    Tree *kept = (Tree *)&source->tree;
    if (kept->count == 0 && !source->tokens.is_unread)
        tree_parse(kept, source->grammar, buffer_text(&source->text), WITH_ROLES);
    return kept;
}

bool source_edit(Source *source, Edits *edits)
{
    source->text.failed |= edits->places.failed;
    if (edits_are_empty(edits)) {
        edits_free(edits);
        return false;
    }
    Buffer edited = {.failed = source->text.failed};
    edits_apply(edits, buffer_text(&source->text), &edited);
    buffer_free(&source->text);
    source->text = edited;
    read_tokens(source);
    return true;
}

void source_respell(Source *source, const char *name, const char *text)
{
    Edits edits = {0};
    FOR_EACH_TOKEN (token, &source->tokens)
        if (token_spells(token, name) && !token_spells(token - 1, "."))
            buffer_puts(edits_replace_tokens(&edits, token, token), text);
    source_edit(source, &edits);
}

void source_free(Source *source)
{
    tokens_free(&source->tokens);
    tree_free(&source->tree);
    buffer_free(&source->text);
    buffer_free(&source->file_bytes);
    buffer_free(&source->file_text);
    buffer_free(&source->warnings);
    buffer_free(&source->options);
}
