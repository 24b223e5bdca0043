/* Files and folders. A function that returns false leaves the cause in errno. */
#pragma once

#include "base/buffer.h"

#include <limits.h>

typedef struct {
    char text[PATH_MAX];
} Path;

bool path_format(Path *path, const char *format, ...) PRINTF_LIKE(2, 3);
const char *path_last_part(const char *path);

bool read_exactly(int file, void *bytes, size_t size);
bool write_exactly(int file, const void *bytes, size_t size);

/* Reads at most `limit` + 1 bytes, so that the caller can tell a file that is too large. */
bool read_up_to(int file, size_t limit, Buffer *out);
bool file_read(const char *path, size_t limit, Buffer *out);

/* Fails if the file exists, and leaves no part of a file behind. */
bool file_create(const char *path, const void *bytes, size_t size);

/* Replaces a file whole, or not at all. */
bool file_replace(const char *path, const void *bytes, size_t size);

/* Makes a folder and those above it, unless they exist. */
bool folder_make(const char *path);
bool folder_make_temporary(Path *path);

/* Joins a folder and a relative name into `path`, and makes the folders that the name has. */
bool make_room_for(const char *folder, const char *name, Path *path);

/* Follows no link. */
void remove_tree(const char *path);

/* Searches PATH as a shell would. */
bool program_find(const char *name, Path *path);
