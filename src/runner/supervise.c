#include "runner/supervise.h"

#include "base/platform.h"
#include "runner/files.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define OUTPUT_LIMIT (8 * MIB)
#define ERRORS_LIMIT (256 * MIB)
#define FILE_LIMIT (64 * MIB)

enum { SAMPLE_MILLISECONDS = 25, READ_END = 0, WRITE_END = 1 };
enum { OUTPUT, ERRORS, CANCEL, EXIT, WATCHED_COUNT };

typedef struct {
    const Launch *launch;
    Run *run;
    pid_t process;
    struct pollfd watched[WATCHED_COUNT];
    double started, last_sample;
    uint64_t errors_total;
} Watch;

static void set_limit(int resource, rlim_t wanted, rlim_t grace)
{
    struct rlimit limit;
    getrlimit(resource, &limit);
    limit.rlim_cur = MIN(wanted, limit.rlim_max);
    limit.rlim_max = MIN(wanted + grace, limit.rlim_max);
    setrlimit(resource, &limit);
}

static void become(const Launch *launch, const char *folder, const int streams[3])
{
    setsid();
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
    set_limit(RLIMIT_CORE, 0, 0);
    set_limit(RLIMIT_CPU, (rlim_t)(launch->seconds * OVERTIME_FACTOR) + 1, 1);
    if (!launch->is_compiler) {
        set_limit(RLIMIT_FSIZE, FILE_LIMIT, 0);
        /* Half, so that endless recursion is a crash and not a memory verdict. */
        set_limit(RLIMIT_STACK, MAX(launch->memory / 2, 8 * MIB), launch->memory);
    }
    for (int i = 0; i < 3; i++)
        if (dup2(streams[i], i) < 0)
            return;
    /* Java needs a UTF-8 locale for Hangul in class names, and Python for Hangul in its output. */
    setenv("LC_ALL", "C.UTF-8", 1);
    /* Whatever it leaves in its temporary folder goes when the run's folder does. */
    if (chdir(folder) == 0 && setenv("TMPDIR", folder, 1) == 0 && setenv("PWD", folder, 1) == 0)
        execv(launch->argv[0], launch->argv);
}

static void keep_errors(Watch *watch, const char *bytes, size_t size)
{
    Run *run = watch->run;
    watch->errors_total += size;
    const size_t taken =
        MIN(size, KEPT_ERRORS - (watch->launch->is_compiler ? run->errors_size : 0));
    const size_t kept = MIN(run->errors_size, KEPT_ERRORS - taken);
    memmove(run->errors, run->errors + run->errors_size - kept, kept);
    memcpy(run->errors + kept, watch->launch->is_compiler ? bytes : bytes + size - taken, taken);
    run->errors_size = kept + taken;
}

/* Returns whether there may be more to read now. */
static bool collect(Watch *watch, int stream)
{
    char bytes[32 * KIB];
    struct pollfd *watched = &watch->watched[stream];
    const ssize_t size = watched->fd < 0 ? -1 : read(watched->fd, bytes, sizeof bytes);
    if (size == 0)
        watched->fd = -1;
    if (size <= 0)
        return false;
    if (stream == OUTPUT)
        output_add(&watch->run->output, bytes, (size_t)size);
    else
        keep_errors(watch, bytes, (size_t)size);
    if (watch->run->output.size > OUTPUT_LIMIT || watch->errors_total > ERRORS_LIMIT)
        watch->run->verdict = OLE;
    return watch->run->verdict == AC;
}

static void sample(Watch *watch)
{
    const double now = platform_now(), wall = now - watch->started;
    if (now - watch->last_sample < SAMPLE_MILLISECONDS / 1000.0)
        return;
    watch->last_sample = now;
    Run *run = watch->run;
    const SessionUsage usage = platform_session_usage(watch->process);
    run->memory = MAX(run->memory, usage.resident_bytes);
    run->seconds = MAX(run->seconds, usage.cpu_seconds);
    /* On a busy machine a program waits for the CPU through no fault of its own. */
    const bool working = usage.runnable || run->seconds > wall / 20;
    const double wall_limit = (2 * watch->launch->seconds + 1) * (working ? 5 : 1);
    if (run->memory > watch->launch->memory) {
        run->verdict = MLE;
    } else if (run->seconds >= watch->launch->seconds * OVERTIME_FACTOR || wall > wall_limit) {
        run->verdict = TLE;
        run->asleep = !working;
    }
}

static bool has_ended(pid_t process)
{
    /* WNOWAIT keeps its number taken until its group has been killed. */
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)process, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid;
}

static void watch_until_end(Watch *watch)
{
    const int pause = watch->watched[EXIT].fd >= 0 ? SAMPLE_MILLISECONDS : 1;
    while (watch->run->verdict == AC && !watch->watched[CANCEL].revents &&
           !has_ended(watch->process)) {
        poll(watch->watched, WATCHED_COUNT, pause);
        for (int stream = OUTPUT; stream <= ERRORS; stream++)
            if (watch->watched[stream].revents)
                collect(watch, stream);
        if (watch->run->verdict == AC)
            sample(watch);
    }
}

static double to_seconds(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

static void reap(Watch *watch)
{
    Run *run = watch->run;
    kill(-watch->process, SIGKILL);
    int status = 0;
    struct rusage usage = {0};
    while (wait4(watch->process, &status, 0, &usage) < 0 && errno == EINTR)
        continue;
    /* Descendants that left the group have become our children. */
    for (pid_t ended; (ended = waitpid(-1, NULL, WNOHANG)) >= 0;)
        if (ended == 0 && (!platform_kill_children() || waitpid(-1, NULL, 0) < 0))
            break;
    run->seconds = MAX(run->seconds, to_seconds(usage.ru_utime) + to_seconds(usage.ru_stime));
    run->memory = MAX(run->memory, (size_t)usage.ru_maxrss * platform_maxrss_unit());
    run->signal = WIFSIGNALED(status) && run->verdict == AC ? WTERMSIG(status) : 0;
    run->exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
}

/* A runtime with a heap of its own dies of that limit before it reaches ours. */
static bool says_out_of_memory(const Run *run)
{
    static const char *const signs[] = {"OutOfMemoryError", "MemoryError", "std::bad_alloc",
                                        "heap out of memory"};
    char errors[KEPT_ERRORS + 1] = "";
    memcpy(errors, run->errors, run->errors_size);
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (strstr(errors, signs[i]))
            return true;
    return false;
}

static Verdict verdict_after_end(const Launch *launch, const Run *run)
{
    const bool failed = run->signal || run->exit_code;
    if (run->memory > launch->memory || (failed && says_out_of_memory(run)))
        return MLE;
    if (run->seconds > launch->seconds || run->signal == SIGXCPU)
        return TLE;
    return run->signal == SIGXFSZ ? OLE : failed ? RE : AC;
}

static bool open_pipe(int ends[2])
{
    return pipe(ends) == 0 && fcntl(ends[READ_END], F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(ends[WRITE_END], F_SETFD, FD_CLOEXEC) == 0;
}

static void close_if_open(int file)
{
    if (file >= 0)
        close(file);
}

static void follow(Watch *watch, int output, int errors, int cancel)
{
    const int exit_watch = platform_watch_exit(watch->process);
    const int files[WATCHED_COUNT] = {output, errors, cancel, exit_watch};
    for (int i = 0; i < WATCHED_COUNT; i++)
        watch->watched[i] = (struct pollfd){.fd = files[i], .events = POLLIN};
    fcntl(output, F_SETFL, O_NONBLOCK);
    fcntl(errors, F_SETFL, O_NONBLOCK);
    watch->started = watch->last_sample = platform_now();
    watch_until_end(watch);
    reap(watch);
    while (watch->run->verdict == AC && (collect(watch, OUTPUT) || collect(watch, ERRORS)))
        continue;
    if (watch->run->verdict == AC)
        watch->run->verdict = verdict_after_end(watch->launch, watch->run);
    close_if_open(exit_watch);
}

int supervise(const Launch *launch, const char *folder, int input, int cancel, Run *run)
{
    memset(run, 0, sizeof *run);
    int output[2] = {-1, -1}, errors[2] = {-1, -1}, report[2] = {-1, -1};
    const bool piped = open_pipe(output) && open_pipe(errors) && open_pipe(report);
    Watch watch = {.launch = launch, .run = run, .process = piped ? fork() : -1};
    if (watch.process == 0) {
        become(launch, folder, (int[]){input, output[WRITE_END], errors[WRITE_END]});
        const int cause = errno;
        write_exactly(report[WRITE_END], &cause, sizeof cause);
        _exit(EXIT_FAILURE);
    }
    int cause = watch.process < 0 ? errno : 0;
    close_if_open(output[WRITE_END]);
    close_if_open(errors[WRITE_END]);
    close_if_open(report[WRITE_END]);
    if (watch.process > 0) {
        read_exactly(report[READ_END], &cause, sizeof cause); /* empty once exec has succeeded */
        follow(&watch, output[READ_END], errors[READ_END], cancel);
    }
    close_if_open(output[READ_END]);
    close_if_open(errors[READ_END]);
    close_if_open(report[READ_END]);
    return cause;
}
