#include "base/buffer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Adds `size` bytes for the caller to fill. Returns NULL when memory has run out. */
static char *extend(Buffer *buffer, size_t size)
{
    if (buffer->failed || size > SIZE_MAX / 4 - buffer->size) {
        buffer->failed = true;
        return NULL;
    }
    const size_t needed = buffer->size + size + 1;
    if (!buffer->bytes || needed > buffer->capacity) {
        char *bytes = realloc(buffer->bytes, 2 * needed);
        if (!bytes) {
            buffer->failed = true;
            return NULL;
        }
        buffer->bytes = bytes;
        buffer->capacity = 2 * needed;
    }
    char *space = buffer->bytes + buffer->size;
    buffer->size += size;
    space[size] = '\0';
    return space;
}

void buffer_append(Buffer *buffer, const void *bytes, size_t size)
{
    char *space = extend(buffer, size);
    if (space && size > 0)
        memcpy(space, bytes, size);
}

void buffer_puts(Buffer *buffer, const char *text)
{
    buffer_append(buffer, text, strlen(text));
}

void buffer_repeat(Buffer *buffer, char byte, size_t count)
{
    char *space = extend(buffer, count);
    if (space)
        memset(space, byte, count);
}

void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments)
{
    va_list measuring;
    va_copy(measuring, arguments);
    const int size = vsnprintf(NULL, 0, format, measuring);
    va_end(measuring);
    char *space = extend(buffer, size < 0 ? SIZE_MAX : (size_t)size);
    if (space)
        vsnprintf(space, (size_t)size + 1, format, arguments);
}

void buffer_printf(Buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

const char *buffer_text(const Buffer *buffer)
{
    return buffer->bytes ? buffer->bytes : "";
}

void buffer_truncate(Buffer *buffer, size_t size)
{
    if (size < buffer->size) {
        buffer->size = size;
        buffer->bytes[size] = '\0';
    }
}

void buffer_free(Buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (Buffer){0};
}
