/* The one map from free parameters (θ) to cohorts. The optimiser, standard errors and the
 * Metropolis moves work on θ, and so respect spreads, spacing and fixed values.
 *
 * θ is k log weights, then the means, then the spread:
 *   - free means are themselves; spaced ones are two anchor means, the growth constant K, and
 *   the mean of any plus group;
 *   - a tied spread is one cohort's log SD; unequal ones are a base log SD and k offsets from it.
 * The offsets make the limit on the ratio of SDs a simple box, at the price of one redundant
 * parameter. A parameter whose two limits are equal is held. */
#ifndef CMX_MODEL_MAP_H
#define CMX_MODEL_MAP_H

#include "model/chain.h"
#include "model/model.h"

typedef struct {
    cmx_model model;
    int n;                   /* parameters, held ones included */
    int means_at, spread_at; /* where those parts of θ begin */
    int anchor[2];           /* the cohorts whose means set a spacing */
    int reference;           /* the cohort whose SD sets a tied spread */
    bool ordered;            /* see cmx_model_is_ordered */
    double fixed_weight;     /* the sum of the fixed weights */
    int label[CMX_MAX_COHORTS];
    double age[CMX_MAX_COHORTS]; /* of spaced cohorts */
    double lower[CMX_MAX_PARAMETERS], upper[CMX_MAX_PARAMETERS];
} cmx_map;

/* Sets up the map, and the θ of the member of `model` nearest to `mixture`. The cohorts must be
 * sorted, and cmx_model_df must accept the model. */
void cmx_map_pack(cmx_map *map, const cmx_model *model, const cmx_mixture *mixture, double *theta);

/* False if θ gives cohorts that the model does not allow. */
bool cmx_map_unpack(const cmx_map *map, const double *theta, cmx_mixture *mixture);

/* Adds a function's derivatives in θ to `sum`, given those by cohort. θ unpacks to `mixture`. */
void cmx_map_chain(const cmx_map *map, const double *theta, const cmx_mixture *mixture,
                   const cmx_cohort_derivatives *by_cohort, cmx_derivatives *sum);

bool cmx_map_holds(const cmx_map *map, int parameter);
void cmx_map_hold(cmx_map *map, int parameter, double value);

/* Holds the redundant parameter, so that those left free are identifiable, and lifts the limits
 * on the SDs. For work around a fit, where nothing is being maximised. */
void cmx_map_identify(cmx_map *map, const double *theta);

/* Holds the SDs that a limit has settled in `mixture`. */
void cmx_map_hold_limited(cmx_map *map, const cmx_mixture *mixture, const double *theta);

/* Where cohort j lies from the first anchor (0) to the second (1), for growth constant K. */
double cmx_map_position(const cmx_map *map, int j, double growth);

/* Whether a limit, and not the data, settled cohort j's SD. */
bool cmx_sd_at_limit(const cmx_model *model, const cmx_mixture *mixture, int j);

#endif
