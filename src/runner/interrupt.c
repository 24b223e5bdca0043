#include "runner/interrupt.h"

#include "base/common.h"

#include <signal.h>
#include <stdatomic.h>

static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
static struct sigaction former[COUNT_OF(signals)];
static atomic_int caught;

static void remember(int signal_number)
{
    caught = signal_number;
}

void interrupt_catch(void)
{
    const struct sigaction action = {.sa_handler = remember};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        sigaction(signals[i], NULL, &former[i]);
        if (signals[i] != SIGHUP || former[i].sa_handler != SIG_IGN) /* nohup */
            sigaction(signals[i], &action, NULL);
    }
}

bool interrupted(void)
{
    return caught != 0;
}

void interrupt_forget(void)
{
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        sigaction(signals[i], &former[i], NULL);
    caught = 0;
}

void interrupt_release(void)
{
    const int signal_number = caught;
    interrupt_forget();
    if (signal_number) {
        signal(signal_number, SIG_DFL);
        raise(signal_number);
    }
}
