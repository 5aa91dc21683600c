/* Samples drawn from a mixture, as counts in classes. Their cost does not grow with their size. */
#ifndef CMX_INFER_SIMULATE_H
#define CMX_INFER_SIMULATE_H

#include "fit/search.h"

/* A population, and how it is sampled and measured. */
typedef struct {
    cmx_mixture mixture;
    cmx_gear gear;
    double step, edge;   /* the classes' width, or 0 for exact sizes; and one of their limits */
    cmx_interval pooled; /* all sizes beyond each finite end are in one class */
} cmx_population;

typedef struct {
    cmx_sample classes; /* their counts are their chances */
    double *chances, step;
} cmx_simulator;

/* The mixture, sampled and measured as `like` was. */
cmx_population cmx_population_like(const cmx_mixture *mixture, const cmx_sample *like);

/* False without memory. */
bool cmx_simulator_init(cmx_simulator *simulator, const cmx_population *population, cmx_pool *pool);

/* Draws sample number `stream`, and fits the plan to it. False if nothing fits, or without memory.
 */
bool cmx_simulate_and_fit(const cmx_simulator *simulator, double animals, uint32_t stream,
                          const cmx_plan *plan, cmx_pool *pool, cmx_problem *problem,
                          cmx_search *search);

#endif
