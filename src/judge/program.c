#include "judge/program.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void output_add(Output *output, const char *bytes, size_t size)
{
    if (output->size < KEPT_OUTPUT)
        memcpy(output->head + output->size, bytes, MIN(size, KEPT_OUTPUT - (size_t)output->size));
    output->size += size;
    for (const char *byte = bytes; byte < bytes + size; byte++) {
        const bool is_space = *byte == ' ' || (*byte >= '\t' && *byte <= '\r');
        if (!is_space && !output->in_token) {
            output->tokens++;
            output->last_size = 0;
        }
        output->in_token = !is_space;
        if (!is_space && output->last_size < KEPT_TOKEN - 1) {
            output->last_token[output->last_size++] = *byte;
            output->last_token[output->last_size] = '\0';
        }
    }
}

bool output_last_number(const Output *output, int64_t *number)
{
    char spelled[KEPT_TOKEN];
    *number = strtoll(output->last_token, NULL, 10);
    return snprintf(spelled, sizeof spelled, "%" PRId64, *number) == output->last_size &&
           memcmp(spelled, output->last_token, output->last_size) == 0;
}

bool output_is(const Output *output, int64_t number)
{
    int64_t last;
    return output->tokens == 1 && output_last_number(output, &last) && last == number;
}

void bench_queue(Bench *bench)
{
    Trial *trial = &bench->trials[bench->queued++];
    bench->broken |= !case_answer(&trial->puzzle, SLIDESTACK_CONTEST_LIMIT, &trial->expected);
}

size_t bench_run(Bench *bench, unsigned stop_on)
{
    const size_t count = bench->queued;
    bench->queued = 0;
    if (count == 0 || bench->broken)
        return 0;
    const size_t done = bench->program->run(bench->program->context, bench->trials, count, stop_on);
    bench->broken = done == 0;
    return done;
}

void bench_tell(const Bench *bench, Phase phase, size_t cases)
{
    if (bench->program->on_progress)
        bench->program->on_progress(bench->program->context, phase, cases);
}
