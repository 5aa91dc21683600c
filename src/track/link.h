/* Links the cohorts of separately fitted samples by size and date. */
#ifndef CMX_TRACK_LINK_H
#define CMX_TRACK_LINK_H

#include "model/mixture.h"

/* A cohort as one sample shows it. */
typedef struct {
    double date, mean, sd, count, share;
    int track;
} cmx_sighting;

typedef struct {
    int n;
    cmx_sighting at[2 * CMX_MAX_COHORTS]; /* by rising size */
} cmx_sightings;

/* Where a cohort is expected next: part of the way to a ceiling. It is a loose guide that tells
 * growth from replacement by younger animals, and constrains no estimate. */
typedef struct {
    double rate, ceiling;
    double span; /* of all sizes */
} cmx_drift;

double cmx_drifted(const cmx_drift *drift, double size, double years);

/* The cheapest matching that keeps the order of sizes, as minus a log probability. `source`, if
 * given, receives for each later cohort the earlier one that it continues, or -1. */
double cmx_align(const cmx_drift *drift, const cmx_sightings *earlier, const cmx_sightings *later,
                 int *source);

/* Numbers the tracks through n samples in date order; a cohort may skip a few. Returns the cost. */
double cmx_link(const cmx_drift *drift, cmx_sightings *samples, int n, int *n_tracks);

/* The drift under which the samples link most cheaply. */
cmx_drift cmx_best_drift(cmx_sightings *samples, int n);

#endif
