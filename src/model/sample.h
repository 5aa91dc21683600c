/* The one representation of sizes: a sorted list of classes. A size measured to 0.1 mm is a class
 * 0.1 mm wide, and an exact size is a class of no width. */
#ifndef CMX_MODEL_SAMPLE_H
#define CMX_MODEL_SAMPLE_H

#include "model/ages.h"
#include "model/gear.h"

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    double lower, upper; /* infinite at an open end */
    double value;        /* as written; a label's midpoint */
    double count;
    uint32_t line, last_line; /* the first and last rows that added to it */
} cmx_class;

/* A view: it owns nothing, and copies may share their classes. */
typedef struct {
    cmx_class *classes; /* rising, not overlapping; a table's empty classes are kept */
    size_t n_classes;
    double width; /* the step; 0 for exact sizes, NaN when classes differ in width */
    cmx_gear gear;
    int n_groups;         /* labels among the animals of known age, sex or species */
    double *known;        /* per class, how many of its animals have each label; or NULL */
    const cmx_ages *ages; /* of those labels; or NULL */
    bool known_by_group;  /* they were chosen by their group, so they say nothing of the shares */
} cmx_sample;

static inline bool cmx_class_is_open(const cmx_class *c)
{
    return isinf(c->lower) || isinf(c->upper);
}

double cmx_sample_total(const cmx_sample *sample);

/* The known animals of group g, which is counted from 0. */
double cmx_sample_known(const cmx_sample *sample, int g);

double cmx_all_known(const cmx_sample *sample);

/* Those of class i, in all groups. */
double cmx_class_known(const cmx_sample *sample, size_t i);

/* Animals of class i with the label, or with label 0 those that have none. */
double cmx_count_with_label(const cmx_sample *sample, size_t i, int label);

/* The mean of the written values; NaN for an empty sample. */
double cmx_sample_mean(const cmx_sample *sample);

size_t cmx_sample_occupied(const cmx_sample *sample);
bool cmx_sample_is_whole(const cmx_sample *sample);

/* Classes `first` up to, but without, `end`. */
cmx_sample cmx_sample_slice(const cmx_sample *sample, size_t first, size_t end);

/* The sample without the empty classes at either end. */
cmx_sample cmx_sample_trim(const cmx_sample *sample);

/* The size below which a share of the animals lie, taking them as even within a class. */
double cmx_sample_quantile(const cmx_sample *sample, double share);

/* Finite limits for a class: an open one is given the width of its neighbour. */
cmx_interval cmx_class_span(const cmx_sample *sample, size_t index);

/* From the lower limit of the first class to the upper limit of the last, made finite likewise. */
cmx_interval cmx_sample_span(const cmx_sample *sample);

/* The width of the narrowest class. */
double cmx_sample_step(const cmx_sample *sample);

/* The first class that is not open below, if there is one. */
const cmx_class *cmx_first_closed(const cmx_sample *sample);

#endif
