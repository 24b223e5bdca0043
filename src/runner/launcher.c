#include "runner/launcher.h"

#include "base/platform.h"
#include "runner/files.h"
#include "runner/interrupt.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* A request is a size and that many bytes of input, or this size alone. */
#define CANCEL SIZE_MAX

enum { MAX_CASE_BYTES = 8192, INTERRUPT_CHECK_MILLISECONDS = 50 };

typedef struct {
    int cause; /* an errno, if there was no run */
    Run run;
} Reply;

static bool place_input(const char *folder, const char *name, const char *input, size_t size)
{
    Path path;
    return make_room_for(folder, name, &path) && file_create(path.text, input, size);
}

/* Standard input is a real file, because programs open /dev/stdin and ask for its size. */
static int open_case(const Launch *launch, const char *folder, const char *input, size_t size)
{
    Path path;
    if (mkdir(folder, S_IRWXU) != 0 || !place_input(folder, "input.txt", input, size) ||
        !path_format(&path, "%s/input.txt", folder))
        return -1;
    /* A name that cannot be a file here was never the program's input. */
    for (const char *const *name = launch->input_names; *name; name++)
        place_input(folder, *name, input, size);
    return open(path.text, O_RDONLY | O_CLOEXEC);
}

static void serve(const Launch *launch, const char *folder, int socket)
{
    char input[MAX_CASE_BYTES];
    for (size_t size; read_exactly(socket, &size, sizeof size);) {
        if (size == CANCEL)
            continue;
        if (size > sizeof input || !read_exactly(socket, input, size))
            return;
        Reply reply = {0};
        const int file = launch->is_compiler ? open("/dev/null", O_RDONLY | O_CLOEXEC)
                                             : open_case(launch, folder, input, size);
        reply.cause = file < 0 ? errno : supervise(launch, folder, file, socket, &reply.run);
        if (file >= 0)
            close(file);
        if (!launch->is_compiler)
            remove_tree(folder);
        if (!write_exactly(socket, &reply, sizeof reply))
            return;
    }
}

bool launcher_start(Launcher *launcher, const Launch *launch, const char *folder)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        return false;
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    *launcher = (Launcher){fork(), ends[0]};
    if (launcher->process == 0) {
        close(ends[0]);
        setpgid(0, 0); /* signals from the terminal are for the judge to act on */
        signal(SIGCHLD, SIG_DFL);
        platform_adopt_orphans();
        serve(launch, folder, ends[1]);
        _exit(EXIT_SUCCESS);
    }
    const int cause = errno;
    close(ends[1]);
    if (launcher->process < 0)
        close(ends[0]);
    errno = cause;
    return launcher->process > 0;
}

/* One write, because more bytes during a run mean that it is cancelled. */
bool launcher_send(const Launcher *launcher, const Buffer *input)
{
    char request[sizeof(size_t) + MAX_CASE_BYTES];
    errno = ENOMEM;
    if (input->failed || input->size > MAX_CASE_BYTES)
        return false;
    memcpy(request, &input->size, sizeof(size_t));
    memcpy(request + sizeof(size_t), buffer_text(input), input->size);
    return write_exactly(launcher->socket, request, sizeof(size_t) + input->size);
}

void launcher_cancel(const Launcher *launcher)
{
    write_exactly(launcher->socket, &(size_t){CANCEL}, sizeof(size_t));
}

bool launcher_receive(const Launcher *launcher, Run *run)
{
    Reply reply;
    if (!read_exactly(launcher->socket, &reply, sizeof reply))
        return false;
    *run = reply.run;
    errno = reply.cause;
    return reply.cause == 0;
}

void launcher_stop(const Launcher *launcher)
{
    shutdown(launcher->socket, SHUT_RDWR);
    close(launcher->socket);
    while (waitpid(launcher->process, NULL, 0) < 0 && errno == EINTR)
        continue;
}

int launcher_wait(const Launcher *launchers, size_t count)
{
    struct pollfd sockets[MAX_LAUNCHERS];
    for (size_t i = 0; i < count; i++)
        sockets[i] = (struct pollfd){.fd = launchers[i].socket, .events = POLLIN};
    while (!interrupted())
        if (poll(sockets, (nfds_t)count, INTERRUPT_CHECK_MILLISECONDS) > 0)
            for (size_t i = 0; i < count; i++)
                if (sockets[i].revents)
                    return (int)i;
    errno = EINTR;
    return -1;
}
