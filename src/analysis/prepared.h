/* The animals that will be fitted, and what was found out about them on the way. */
#ifndef CMX_ANALYSIS_PREPARED_H
#define CMX_ANALYSIS_PREPARED_H

#include "model/partition.h"

typedef struct {
    uint32_t line;
    double size, count;
} cmx_stray;

/* How the sizes were found to have been recorded. Each pair is for the lower end and the upper. */
typedef struct {
    double unit;    /* in which they were read before a conversion; or 0 */
    double heaping; /* the coarser step on which some are heaped; or 0 */
    double guessed; /* the counts that were left out of lone heaps */
    bool piled[2];  /* the end class holds all sizes beyond it */
    bool threshold[2];
} cmx_habits;

typedef struct {
    cmx_sample sample;
    double step;    /* in which the sizes were recorded */
    double scale;   /* animals per unit of count */
    bool n_unknown; /* the counts are not whole and there is no sample size: `scale` is arbitrary */
    bool keeps_ties;      /* --width keeps heaps or ties as they are, so they are not scatter */
    double design_effect; /* of the clusters; 0 without them */
    cmx_habits habits;
    double left_out;          /* by the range */
    cmx_interval usual_sizes; /* none of these is a stray */
    cmx_stray *strays;
    size_t n_strays;
    const char *labels[CMX_MAX_COHORTS + 1]; /* the user's name for each cohort label */
    int label_of[CMX_MAX_COHORTS + 1];       /* the cohort label of each of the file's groups */
    cmx_partition hauls;                     /* with --cluster */
    cmx_partition parts;                     /* the samples, where this is their pool */
} cmx_prepared;

enum { CMX_LEAST_ANIMALS = 5 };

#endif
