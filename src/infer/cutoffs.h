/* Where one cohort gives way to another, and how well sizes tell them apart. */
#ifndef CMX_INFER_CUTOFFS_H
#define CMX_INFER_CUTOFFS_H

#include "model/mixture.h"
#include "model/sample.h"

/* Two curves cross at most twice, so the likeliest cohort changes fewer than 2k times. */
enum { CMX_MAX_CUTOFFS = 2 * CMX_MAX_COHORTS };

typedef struct {
    double size;
    int below, above; /* the likeliest cohort on either side */
} cmx_cutoff;

/* The one size at which cohort `above` overtakes cohort `below`; NaN if it never does. */
double cmx_overtaking_size(const cmx_density *density, int below, int above);

/* Writes every change of likeliest cohort within `span`, by rising size; returns how many. */
int cmx_find_cutoffs(const cmx_density *density, cmx_interval span, cmx_cutoff *cutoffs);

/* Writes the share of each cohort's catch that the cut-offs give to another. */
void cmx_misassigned(const cmx_density *density, const cmx_cutoff *cutoffs, int n,
                     cmx_interval span, const cmx_gear *gear, double *shares);

/* Writes the stretches of `span` where no cohort reaches `probability`; returns how many. */
int cmx_undecided_bands(const cmx_density *density, cmx_interval span, double probability,
                        cmx_interval bands[CMX_MAX_CUTOFFS]);

#endif
