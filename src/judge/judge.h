/* Finds an input on which a program fails, makes it small, and names the mistake. */
#pragma once

#include "judge/mistakes.h"
#include "judge/program.h"

typedef struct {
    Verdict verdict;
    size_t cases;   /* run up to the first failure, or in all */
    double slowest; /* seconds, among those that passed */
    Trial failure;  /* unless the verdict is AC or CE */
    bool minimal;   /* no single shrinking step still fails */
    const Mistake *mistake;
    Model model;
    bool has_parting;
    Parting parting; /* points into `failure`, so a judgement must not be copied */
} Judgement;

/* Runs every fixed case, then random ones until platform_now() reaches `deadline`. Returns false
 * if the program could not be run to a verdict. */
bool judge_program(const Problem *problem, const Program *program, uint64_t seed, double deadline,
                   Judgement *judgement);

/* Replaces the failure with ever simpler ones of the same verdict. Returns whether it is minimal.
 */
bool shrink_failure(Bench *bench, Trial *failure);

/* Returns true if one mistake, and no other, explains all that the program prints. */
bool diagnose(Bench *bench, const Trial *first_failure, const Trial *shrunk, Model *model);
