#include "judge/work.h"

#include "kits.h"

Work work_of_run(Pace pace, const Puzzle *puzzle, int64_t answer)
{
    enum { EFFORT_PER_WORK = 100 };
    static const struct {
        Work start;
        unsigned slowness;
    } paces[] = {[PACE_NATIVE] = {2000, 1},
                 [PACE_JIT] = {5000, 2},
                 [PACE_INTERPRETED] = {2000, 60},
                 [PACE_UNKNOWN] = {5000, 1}};
    const Effort effort = kit_of(puzzle->problem)->cases->solving_effort(puzzle, answer);
    return paces[pace].start + effort * paces[pace].slowness / EFFORT_PER_WORK;
}

Work work_of_time_out(double limit_seconds)
{
    return (Work)(limit_seconds * WORK_SECOND);
}

Work work_of_drawing(const Problem *problem)
{
    return (Work)kit_of(problem)->cases->drawing(problem).milliseconds * WORK_MILLISECOND;
}
