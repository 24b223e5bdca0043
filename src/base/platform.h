/* Every call that POSIX does not have. Each has a POSIX path beside the Linux one. */
#pragma once

#include "base/common.h"

/* Seconds on a clock that never steps back. */
double platform_now(void);

/* The cores that this process may use. */
uint32_t platform_cores(void);

/* Orphans of this process's children become its own children. POSIX: nothing happens. */
void platform_adopt_orphans(void);

/* Kills every child of this process; returns whether it found one. POSIX: finds none. */
bool platform_kill_children(void);

/* A descriptor that becomes readable when the process ends. POSIX: -1. */
int platform_watch_exit(int32_t process);

typedef struct {
    size_t resident_bytes;
    double cpu_seconds;
    bool runnable;
} SessionUsage;

/* What the live processes of a session use now. POSIX: all zero. */
SessionUsage platform_session_usage(int32_t session);

/* The bytes that one unit of getrusage's ru_maxrss stands for. */
size_t platform_maxrss_unit(void);
