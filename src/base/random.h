/* SplitMix64. The generator is our own, so that a seed means the same on every platform. */
#pragma once

#include "base/common.h"

typedef struct {
    uint64_t state;
} Random;

static inline uint64_t random_next(Random *random)
{
    uint64_t bits = random->state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

/* Both ends are included. Never draw twice in one expression: C leaves the order open. */
static inline int random_between(Random *random, int low, int high)
{
    return low + (int)(((random_next(random) >> 32) * (uint64_t)(high - low + 1)) >> 32);
}

static inline bool random_percent(Random *random, int chance)
{
    return random_between(random, 0, 99) < chance;
}
