#include "runner/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool path_format(Path *path, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int size = vsnprintf(path->text, sizeof path->text, format, arguments);
    va_end(arguments);
    if (size >= 0 && (size_t)size < sizeof path->text)
        return true;
    errno = ENAMETOOLONG;
    return false;
}

const char *path_last_part(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool read_exactly(int file, void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ssize_t got = read(file, (char *)bytes + done, size - done);
        if (got == 0)
            errno = EPIPE;
        if (got <= 0 && errno != EINTR)
            return false;
        done += (size_t)MAX(got, 0);
    }
    return true;
}

bool write_exactly(int file, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ssize_t written = write(file, (const char *)bytes + done, size - done);
        if (written < 0 && errno != EINTR)
            return false;
        done += (size_t)MAX(written, 0);
    }
    return true;
}

bool read_up_to(int file, size_t limit, Buffer *out)
{
    while (out->size <= limit && !out->failed) {
        char chunk[4096];
        const ssize_t got = read(file, chunk, MIN(sizeof chunk, limit + 1 - out->size));
        if (got == 0)
            break;
        if (got < 0 && errno != EINTR)
            return false;
        buffer_append(out, chunk, (size_t)MAX(got, 0));
    }
    errno = ENOMEM;
    return !out->failed;
}

/* Keeps the errno of whichever step failed first. */
static bool close_after(int file, bool succeeded)
{
    const int cause = errno;
    const bool closed = close(file) == 0;
    if (!succeeded)
        errno = cause;
    return succeeded && closed;
}

static bool unlink_unless(bool succeeded, const char *path)
{
    const int cause = errno;
    if (!succeeded)
        unlink(path);
    errno = cause;
    return succeeded;
}

bool file_read(const char *path, size_t limit, Buffer *out)
{
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    return file >= 0 && close_after(file, read_up_to(file, limit, out));
}

bool file_create(const char *path, const void *bytes, size_t size)
{
    const int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    return file >= 0 && unlink_unless(close_after(file, write_exactly(file, bytes, size)), path);
}

bool file_replace(const char *path, const void *bytes, size_t size)
{
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        const int file = open(path, O_WRONLY | O_CLOEXEC);
        return file >= 0 && close_after(file, write_exactly(file, bytes, size));
    }
    Path target, draft;
    if (exists && (access(path, W_OK) != 0 || !realpath(path, target.text)))
        return false;
    if (exists)
        path = target.text;
    const int folder_size = (int)(path_last_part(path) - path);
    if (!path_format(&draft, "%.*s.slidestack-%ld", folder_size, path, (long)getpid()) ||
        !file_create(draft.text, bytes, size))
        return false;
    if (exists)
        chmod(draft.text, old.st_mode & 0777);
    return unlink_unless(rename(draft.text, path) == 0, draft.text);
}

bool folder_make(const char *path)
{
    Path part;
    for (size_t size = 1; size <= strlen(path); size++)
        if ((path[size] == '/' || path[size] == '\0') &&
            (!path_format(&part, "%.*s", (int)size, path) ||
             (mkdir(part.text, 0777) != 0 && errno != EEXIST)))
            return false;
    struct stat made;
    if (stat(path, &made) != 0)
        return false;
    errno = ENOTDIR;
    return S_ISDIR(made.st_mode);
}

bool folder_make_temporary(Path *path)
{
    const char *base = getenv("TMPDIR");
    Path absolute;
    return realpath(base && *base ? base : "/tmp", absolute.text) &&
           path_format(path, "%s/slidestack-XXXXXX", absolute.text) && mkdtemp(path->text);
}

bool make_room_for(const char *folder, const char *name, Path *path)
{
    const int folders_size = (int)(path_last_part(name) - name);
    return (folders_size == 0 || (path_format(path, "%s/%.*s", folder, folders_size, name) &&
                                  folder_make(path->text))) &&
           path_format(path, "%s/%s", folder, name);
}

static void remove_at(int parent, const char *name)
{
    struct stat status;
    if (unlinkat(parent, name, 0) == 0 ||
        fstatat(parent, name, &status, AT_SYMLINK_NOFOLLOW) != 0 || !S_ISDIR(status.st_mode))
        return;
    if ((status.st_mode & S_IRWXU) != S_IRWXU)
        fchmodat(parent, name, S_IRWXU, 0);
    const int file = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    DIR *folder = file >= 0 ? fdopendir(file) : NULL;
    for (const struct dirent *entry; folder && (entry = readdir(folder));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            remove_at(file, entry->d_name);
    if (folder)
        closedir(folder);
    else if (file >= 0)
        close(file);
    unlinkat(parent, name, AT_REMOVEDIR);
}

void remove_tree(const char *path)
{
    remove_at(AT_FDCWD, path);
}

static bool is_program(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return false;
    errno = EISDIR;
    return !S_ISDIR(status.st_mode) && access(path, X_OK) == 0;
}

/* The result is absolute, because programs run in another folder. */
static bool try_program(Path *path, const char *folder, size_t folder_size, const char *name)
{
    Path here = {""};
    const bool relative = (folder_size > 0 ? folder[0] : name[0]) != '/';
    return (!relative || getcwd(here.text, sizeof here.text)) &&
           path_format(path, "%s%s%.*s%s%s", here.text, relative ? "/" : "", (int)folder_size,
                       folder, folder_size > 0 ? "/" : "", name) &&
           is_program(path->text);
}

bool program_find(const char *name, Path *path)
{
    if (strchr(name, '/'))
        return try_program(path, "", 0, name);
    const char *folders = getenv("PATH");
    for (const char *at = folders ? folders : "/usr/bin:/bin";; at++) {
        const size_t size = strcspn(at, ":");
        if (try_program(path, at, size, name))
            return true;
        errno = ENOENT;
        if (*(at += size) == '\0')
            return false;
    }
}
