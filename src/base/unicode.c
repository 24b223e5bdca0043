#include "base/unicode.h"

static bool within(uint32_t character, uint32_t first, uint32_t last)
{
    return character >= first && character <= last;
}

uint32_t utf8_next(const char **at, const char *end)
{
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)(*at)++;
    if (bytes[0] < 0x80)
        return bytes[0];
    const uint32_t stray = (uint32_t)UNICODE_STRAY_BYTE + bytes[0];
    const int more = bytes[0] >= 0xf0 ? 3 : bytes[0] >= 0xe0 ? 2 : 1;
    if (!within(bytes[0], 0xc2, 0xf4) || end - *at < more)
        return stray;
    uint32_t character = bytes[0] & (0x3fU >> more);
    for (int i = 1; i <= more; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return stray;
        character = character << 6 | (bytes[i] & 0x3fU);
    }
    if (!within(character, smallest[more], 0x10ffff) || within(character, 0xd800, 0xdfff))
        return stray;
    *at += more;
    return character;
}

void utf8_append(Buffer *out, uint32_t character)
{
    static const uint8_t lead[] = {0x00, 0xc0, 0xe0, 0xf0};
    const size_t more = character < 0x80 ? 0 : character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
    uint8_t bytes[4];
    for (size_t i = more; i > 0; i--, character >>= 6)
        bytes[i] = (uint8_t)(0x80 | (character & 0x3f));
    bytes[0] = (uint8_t)(lead[more] | character);
    buffer_append(out, bytes, more + 1);
}

bool utf8_is_valid(const char *text, size_t size)
{
    for (const char *end = text + size; text < end;)
        if (utf8_next(&text, end) >= UNICODE_STRAY_BYTE)
            return false;
    return true;
}

bool is_unusual_space(uint32_t character)
{
    const bool typographic = (character >= 0x2000 && character <= 0x200a) || character == 0x202f;
    return character == NO_BREAK_SPACE || character == IDEOGRAPHIC_SPACE || typographic;
}

bool is_zero_width_space(uint32_t character)
{
    return character == 0x200b || character == 0xfeff;
}

bool utf16_has_mark(const void *bytes, size_t size)
{
    const uint8_t *byte = bytes;
    return size >= 2 && MIN(byte[0], byte[1]) == 0xfe && MAX(byte[0], byte[1]) == 0xff;
}

static uint32_t utf16_unit(const uint8_t *text, size_t at)
{
    const size_t high = text[0] == 0xff ? 1 : 0;
    return (uint32_t)text[at + high] << 8 | text[at + 1 - high];
}

void utf16_to_utf8(Buffer *out, const void *bytes, size_t size)
{
    const uint32_t replacement = 0xfffd;
    for (size_t at = 2; at + 2 <= size; at += 2) {
        uint32_t character = utf16_unit(bytes, at);
        const uint32_t next = at + 4 <= size ? utf16_unit(bytes, at + 2) : 0;
        if (within(character, 0xd800, 0xdbff) && within(next, 0xdc00, 0xdfff)) {
            character = 0x10000 + ((character - 0xd800) << 10) + (next - 0xdc00);
            at += 2;
        }
        utf8_append(out, within(character, 0xd800, 0xdfff) ? replacement : character);
    }
    if (size % 2 != 0)
        utf8_append(out, replacement);
}

/* C1 controls, and the marks that hide or reorder text. */
static bool is_invisible(uint32_t character)
{
    return within(character, 0x80, 0x9f) || within(character, 0x200b, 0x200f) ||
           within(character, 0x2028, 0x202e) || within(character, 0x2066, 0x2069) ||
           character == 0xfeff;
}

void append_printable(Buffer *out, const char *text, size_t size, Newlines newlines)
{
    for (const char *end = text + size; text < end;) {
        const uint32_t character = utf8_next(&text, end);
        const bool layout = newlines == KEEP_NEWLINES && (character == '\n' || character == '\t');
        if (newlines == KEEP_NEWLINES && character == '\r' && text < end && *text == '\n')
            continue;
        if (character >= UNICODE_STRAY_BYTE || (character < ' ' && !layout) || character == 0x7f)
            buffer_printf(out, "\\x%02x", (unsigned)(character & 0xff));
        else if (is_invisible(character))
            buffer_printf(out, "\\u%04x", (unsigned)character);
        else
            utf8_append(out, character);
    }
}

static size_t character_width(uint32_t character)
{
    /* macOS spells Hangul file names as separate letters; only the first takes room. */
    if (within(character, 0x300, 0x36f) || within(character, 0x1160, 0x11ff))
        return 0;
    const bool wide = within(character, 0x1100, 0x115f) || within(character, 0x2e80, 0xa4cf) ||
                      within(character, 0xac00, 0xd7a3) || within(character, 0xf900, 0xfaff) ||
                      within(character, 0xff01, 0xff60) || within(character, 0x1f300, 0x1faff);
    return wide ? 2 : 1;
}

size_t display_width(const char *text, size_t size)
{
    size_t width = 0;
    bool in_sequence = false;
    for (const char *end = text + size; text < end;) {
        const uint32_t character = utf8_next(&text, end);
        if (in_sequence || character == 0x1b)
            in_sequence = character != 'm';
        else
            width += character_width(character);
    }
    return width;
}
