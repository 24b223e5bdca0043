/* Lets a copy with switches start once, and fork for each case. See docs/warm-runtimes.md.
 * It is built with the program's own options, so it is valid in every standard of C and C++. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SIGNALLED = 128 };

#ifdef __APPLE__
enum { MAXRSS_PER_KIB = 1024 };
#else
enum { MAXRSS_PER_KIB = 1 };
#endif

static void await_order(FILE *orders)
{
    if (fgetc(orders) == EOF)
        _exit(EXIT_SUCCESS);
}

static void report(FILE *reports, int code, long kib)
{
    fprintf(reports, "%d %ld\n", code, kib);
    fflush(reports);
}

/* Returns in the child of each fork, and at once if the copy is not to be a server. */
void slidestack_serve(void)
{
    const char *orders_path = getenv("SLIDESTACK_ORDERS"),
               *reports_path = getenv("SLIDESTACK_REPORTS");
    FILE *orders = orders_path ? fopen(orders_path, "r") : NULL,
         *reports = reports_path ? fopen(reports_path, "w") : NULL;
    while (orders && reports) {
        struct rusage usage;
        int status;
        pid_t child;
        await_order(orders);
        child = fork();
        if (child == 0)
            return;
        if (child < 0 || wait4(child, &status, 0, &usage) < 0)
            _exit(EXIT_FAILURE);
        report(reports, WIFEXITED(status) ? WEXITSTATUS(status) : SIGNALLED + WTERMSIG(status),
               usage.ru_maxrss / MAXRSS_PER_KIB);
        await_order(orders);
        report(reports, 0, 0);
    }
}
