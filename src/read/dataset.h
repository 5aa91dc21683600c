/* A file as a list of samples. */
#ifndef CMX_READ_DATASET_H
#define CMX_READ_DATASET_H

#include "model/animals.h"
#include "model/clusters.h"
#include "model/sample.h"
#include "read/samples/records.h"

typedef struct {
    const char *name;
    const char **by;       /* its value in each column of --by */
    const char *series;    /* the name without its date */
    double date;           /* in years; NaN if it has none */
    size_t number;         /* as records number it */
    double missing;        /* animals without a size */
    bool in_percent;       /* the counts are percentages */
    double sample_size;    /* animals really measured; 0 if the counts say so themselves */
    cmx_sample sizes;      /* with one trait */
    cmx_animals animals;   /* with several */
    cmx_clusters clusters; /* with --cluster */
} cmx_entry;

typedef struct {
    cmx_records records; /* stays open, for a second walk; owns everything here */
    cmx_entry *entries;  /* in natural or date order */
    size_t n;
    int n_traits;
    const char *trait_names[CMX_MAX_TRAITS]; /* "" where the file gives none */
    bool counted;          /* rows are classes with counts, and not single animals */
    bool labelled_classes; /* the classes give their own limits */
} cmx_dataset;

#endif
