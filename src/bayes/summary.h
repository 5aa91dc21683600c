/* From the chains' mixtures to named parameters and their summaries. */
#ifndef CMX_BAYES_SUMMARY_H
#define CMX_BAYES_SUMMARY_H

#include "bayes/posterior.h"
#include "infer/targets.h"

int cmx_n_parameters(const cmx_targets *targets);

/* Writes one draw's parameters, `stride` apart. The cohorts are first ordered by mean. */
void cmx_record_draw(const cmx_targets *targets, const cmx_mixture *mixture, double loglik,
                     double *values, size_t stride);

/* `values` holds each parameter's draws in turn. Fills in the parameters and the verdict on
 * convergence. False when memory runs out. */
bool cmx_summarise_posterior(const cmx_targets *targets, const double *values, double level,
                             cmx_posterior *posterior);

/* Some of the draws as mixtures like `fit`, evenly spread over the chains. */
bool cmx_thinned_mixtures(const cmx_posterior *posterior, const cmx_targets *targets,
                          const cmx_mixture *fit, cmx_pool *pool, cmx_draws *draws);

#endif
