#include "cover.h"

#include <stdlib.h>

enum { CANDIDATES = 100000 };

static int count_new(const Exposure *exposure, const Exposure *covered)
{
    int count = 0;
    for (size_t i = 0; i < EXPOSURE_WORDS; i++)
        count += __builtin_popcountll(exposure->word[i] & ~covered->word[i]);
    return count;
}

/* Greedy set cover: takes the candidate that exposes the most, until none adds anything. */
bool cover_slips(const Problem *problem, void (*keep)(const Puzzle *puzzle))
{
    const CoverKit *kit = is_slide(problem) ? &slide_cover : &stack_cover;
    Exposure *exposures = malloc(CANDIDATES * sizeof *exposures), covered = {0};
    if (!exposures)
        return false;
    Puzzle puzzle;
    for (size_t i = 0; i < CANDIDATES; i++) {
        kit->make_candidate(&puzzle, problem, i);
        exposures[i] = kit->exposure_of(&puzzle);
    }
    for (;;) {
        size_t best = 0;
        int most = 0;
        for (size_t i = 0; i < CANDIDATES; i++) {
            const int count = count_new(&exposures[i], &covered);
            if (count > most) {
                most = count;
                best = i;
            }
        }
        if (most == 0)
            break;
        for (size_t i = 0; i < EXPOSURE_WORDS; i++)
            covered.word[i] |= exposures[best].word[i];
        kit->make_candidate(&puzzle, problem, best);
        keep(&puzzle);
    }
    free(exposures);
    return true;
}
