#ifdef __linux__
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#endif

#include "base/platform.h"

#include <time.h>
#include <unistd.h>

double platform_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

size_t platform_maxrss_unit(void)
{
#ifdef __APPLE__
    return 1;
#else
    return KIB;
#endif
}

static uint32_t online_cores(void)
{
    const long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (uint32_t)online : 1;
}

#if defined(__linux__) && !defined(SLIDESTACK_POSIX_ONLY)

#include <dirent.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

/* Columns of /proc/PID/stat, numbered as in proc(5). */
enum { PARENT = 4, FIRST_TIME = 14, LAST_TIME = 17, RESIDENT_PAGES = 24 };

enum { ANY_SESSION = 0 };

typedef struct {
    pid_t id;
    char state;
    long long column[RESIDENT_PAGES + 1];
} Process;

/* Within one session, unless that is ANY_SESSION. To ask for it is far cheaper than to read. */
static bool next_process(DIR *all, pid_t session, Process *process)
{
    for (const struct dirent *entry; all && (entry = readdir(all));) {
        char text[512];
        process->id = (pid_t)strtol(entry->d_name, NULL, 10);
        if (process->id <= 0 || (session != ANY_SESSION && getsid(process->id) != session))
            continue;
        snprintf(text, sizeof text, "%d/stat", process->id);
        const int file = openat(dirfd(all), text, O_RDONLY | O_CLOEXEC);
        if (file < 0)
            continue;
        const ssize_t size = read(file, text, sizeof text - 1);
        close(file);
        text[MAX(size, 0)] = '\0';
        char *at = strrchr(text, ')');
        if (!at || strlen(at) < 3)
            continue;
        process->state = at[2];
        at += 3;
        for (int i = PARENT; i <= RESIDENT_PAGES; i++)
            process->column[i] = strtoll(at, &at, 10);
        return true;
    }
    if (all)
        closedir(all);
    return false;
}

uint32_t platform_cores(void)
{
    cpu_set_t allowed;
    const bool known = sched_getaffinity(0, sizeof allowed, &allowed) == 0;
    return known ? (uint32_t)CPU_COUNT(&allowed) : online_cores();
}

void platform_adopt_orphans(void)
{
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}

bool platform_kill_children(void)
{
    bool found = false;
    Process process;
    for (DIR *all = opendir("/proc"); next_process(all, ANY_SESSION, &process);)
        if (process.column[PARENT] == getpid())
            found |= kill(process.id, SIGKILL) == 0;
    return found;
}

int platform_watch_exit(int32_t process)
{
    return (int)syscall(SYS_pidfd_open, process, 0);
}

SessionUsage platform_session_usage(int32_t session)
{
    SessionUsage usage = {0};
    Process process;
    for (DIR *all = opendir("/proc"); next_process(all, session, &process);) {
        usage.resident_bytes += (size_t)(process.column[RESIDENT_PAGES] * sysconf(_SC_PAGESIZE));
        for (int i = FIRST_TIME; i <= LAST_TIME; i++)
            usage.cpu_seconds += (double)process.column[i] / (double)sysconf(_SC_CLK_TCK);
        usage.runnable |= process.state == 'R' || process.state == 'D';
    }
    return usage;
}

#else

uint32_t platform_cores(void)
{
    return online_cores();
}

void platform_adopt_orphans(void)
{
}

bool platform_kill_children(void)
{
    return false;
}

int platform_watch_exit(int32_t process)
{
    (void)process;
    return -1;
}

SessionUsage platform_session_usage(int32_t session)
{
    (void)session;
    return (SessionUsage){0};
}

#endif
