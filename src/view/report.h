/* What the judge found, for people and for scripts. */
#pragma once

#include "judge/judge.h"
#include "view/terminal.h"

#include <jansson.h>

typedef struct {
    const Problem *problem;
    const char *solution;
    const char *repeat;   /* the command that gives this verdict again */
    const char *warnings; /* a line each */
    const char *saved;    /* the saved files' path without an extension, or NULL */
    double time_limit;
    size_t memory_limit;
    const Judgement *judgement; /* for CE, `failure.run` is the compiler's */
} Report;

void report_draw(Screen *screen, const Report *report);
void report_draw_table(Screen *screen, const Report *reports, size_t count);
json_t *report_json(const Report *report, Language language);
