/* A fit as model.json stores it, checked and ready to assign animals with. */
#ifndef CMX_ASSIGN_SAVED_H
#define CMX_ASSIGN_SAVED_H

#include "infer/simulate.h"
#include "read/options.h"
#include "report/results.h"
#include "traits/groups.h"

#include <jansson.h>

typedef struct {
    const char *name;
    int k;                              /* 0 if the sample was not fitted */
    const char *names[CMX_MAX_COHORTS]; /* each cohort's id, label or number */
    int columns[CMX_MAX_COHORTS];       /* and its place among the columns of probabilities */
    double width;
    json_t *key; /* the age-length key, where that assigns in place of the fit; or NULL */
    cmx_population population; /* for one trait, as is the spread */
    cmx_spread spread;
    cmx_density *densities; /* for one trait: the fit, or draws from its posterior */
    size_t n_densities;
    cmx_groups *groups; /* for several */
} cmx_saved_sample;

/* It points into the document that it was loaded from. */
typedef struct {
    const json_t *reading;
    cmx_saved_sample *samples;
    size_t n;
    cmx_saved_sample *together; /* serves the samples that have no fit of their own; or NULL */
    json_t *index;              /* from a sample's name to its place */
    const char **columns;       /* of probabilities: "p1", or with known animals "p_female" */
    int n_columns, n_traits;
    double min_probability;
    cmx_spacing spacing;
    const char *noun;
    cmx_pool pool;
} cmx_saved;

/* `file` is for messages. Free it even after a failure. */
cmx_status cmx_saved_load(cmx_saved *saved, const cmx_results *results, const char *file,
                          cmx_error *err);
void cmx_saved_free(cmx_saved *saved);

/* Makes the columns, width and class mark of the fit the defaults for reading other animals. */
void cmx_saved_defaults(cmx_saved *saved, cmx_read_options *options);

/* The fit for a sample of this name; a lone fit of all animals serves any. NULL if there is none.
 */
const cmx_saved_sample *cmx_saved_find(const cmx_saved *saved, const char *name);

/* Each cohort's probability for an animal in a class. False if no cohort can have that size. */
bool cmx_saved_membership(const cmx_saved_sample *sample, double lower, double upper,
                          double *membership);

/* The share of cohort j that lies further out, in either tail, than that class. */
double cmx_saved_typicality(const cmx_saved_sample *sample, int j, double lower, double upper);

#endif
