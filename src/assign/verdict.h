/* What a saved fit says of one animal, or of one class of sizes. */
#ifndef CMX_ASSIGN_VERDICT_H
#define CMX_ASSIGN_VERDICT_H

#include <gsl/gsl_rng.h>

#include "assign/saved.h"

typedef struct {
    int k; /* 0 if it says nothing */
    double *membership, typicality;
    const char *likeliest; /* "" if it is not sure enough */
    const char *cells;     /* of the probabilities and the typicality, with their commas */
    double turn;           /* where the next random draw begins; negative before the first */
} cmx_verdict;

/* The room that `cells` needs. */
size_t cmx_verdict_room(const cmx_saved *saved);

/* Each fills a verdict that points to `membership` and `cells`. `fit` may be NULL. */
cmx_verdict cmx_judge_class(const cmx_saved *saved, const cmx_saved_sample *fit,
                            cmx_interval limits, double *membership, char *cells);
cmx_verdict cmx_judge_traits(const cmx_saved *saved, const cmx_saved_sample *fit,
                             const double *traits, double *membership, char *cells);

/* Shares animals among the cohorts at random. Draws on one verdict are spread evenly, so that its
 * animals come out close to its probabilities (Isermann and Knight 2005). */
void cmx_deal(cmx_verdict *verdict, double animals, const gsl_rng *rng, double *counts);

#endif
