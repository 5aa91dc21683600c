/* Cross-validation: each fold hides the labels of its share of the known animals. */
#ifndef CMX_INFER_FOLDS_H
#define CMX_INFER_FOLDS_H

#include "base/pool.h"
#include "model/mixture.h"

enum { CMX_FOLDS = 10 };

/* Known animals as cells, in each of which all have one label and one size. */
typedef struct {
    size_t n_cells; /* in order of size */
    const double *animals;
    const int *labels; /* from 1 to n_groups; 0 where there are no known animals */
    int n_groups;
    /* Fits with `hidden` animals of each cell unlabelled, and for the cells that have any writes
     * the label that the fit gives them. Threads call it at once; `scratch` is theirs alone. */
    void (*assign)(const void *context, const double *hidden, cmx_pool *scratch, int *assigned);
    const void *context;
} cmx_validated;

/* Animals by their label, and then by the label that they are given, which is 0 for a cohort
 * without one. */
typedef struct {
    double of[CMX_MAX_COHORTS + 1][CMX_MAX_COHORTS + 1];
} cmx_confusion;

/* False when memory runs out. */
bool cmx_fill_confusion(const cmx_validated *sample, cmx_confusion *confusion);

/* The share of the animals that are given their own label. */
double cmx_share_right(const cmx_confusion *confusion);

#endif
