#include "judge/phase.h"

/* Far more than any budget needs. CPU time changes little with the load, so it stops a very slow
 * program first. The wall clock is for one that sleeps. */
static const double GUARD_CPU_SECONDS = 120, GUARD_WALL_SECONDS = 900;

void warn_of_clock(Inquiry *inquiry)
{
    if (inquiry->spent.was_cut_short)
        return;
    inquiry->spent.was_cut_short = true;
    const Language language = inquiry->settings.language;
    Buffer *warnings = &inquiry->judgement.warnings;
    buffer_printf(warnings,
                  tr(language, "the clock cut a step short (%s), so another try may give another "
                               "report"),
                  tr(language, activity_words(inquiry->progress.activity)));
    buffer_puts(warnings, "\n");
    inquiry->out_of_memory |= warnings->failed;
}

/* The explanation of a program that is far slower than reckoned, such as a search with no cut,
 * would take minutes. A verdict and a fix are worth that. */
static double cpu_guard(const Inquiry *inquiry)
{
    static const double LEAST_SECONDS = 20, SLOWNESS = 10;
    const Activity activity = inquiry->progress.activity;
    const double reckoned = (double)inquiry->spent.work / WORK_SECOND;
    return activity < SHRINKING || activity == TIMING || activity == FIXING
               ? GUARD_CPU_SECONDS
               : MIN(LEAST_SECONDS + SLOWNESS * reckoned, GUARD_CPU_SECONDS);
}

bool has_work_left(Inquiry *inquiry, Work budget)
{
    const Spending *spent = &inquiry->spent;
    const double asked = 2 * inquiry->settings.search_seconds;
    if (spent->work >= budget)
        return false;
    if (spent->cpu_seconds < MAX(cpu_guard(inquiry), asked * (double)inquiry->settings.jobs) &&
        inquiry->now - spent->started < MAX(GUARD_WALL_SECONDS, asked))
        return true;
    warn_of_clock(inquiry);
    return false;
}
