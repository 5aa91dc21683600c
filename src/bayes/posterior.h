/* What a run of the sampler found. */
#ifndef CMX_BAYES_POSTERIOR_H
#define CMX_BAYES_POSTERIOR_H

#include "bayes/allocation.h"
#include "bayes/diagnostics.h"

/* The chains have converged when every parameter passes both. */
enum { CMX_WANTED_ESS = 1000 };
#define CMX_WANTED_RHAT 1.01

typedef struct {
    char name[24];
    const double *draws; /* one chain after another */
    cmx_summary summary;
} cmx_parameter;

typedef struct {
    long long chains, iterations, burn_in, thin; /* as they were run */
    size_t length;                               /* draws kept per chain */
    bool informed; /* the model brought a prior of its own, in place of the next */
    cmx_conjugate prior;
    cmx_allocation allocation;
    bool converged;
    double worst_rhat, least_ess;
    /* The targets in their order; then delta_mean and delta_var from cohort 2 on; the deviance. */
    cmx_parameter *parameters;
    int n_parameters;
} cmx_posterior;

#endif
