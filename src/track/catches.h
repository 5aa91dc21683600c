/* Dated samples on one set of size classes, which reaches from zero to well past the largest. */
#ifndef CMX_TRACK_CATCHES_H
#define CMX_TRACK_CATCHES_H

#include "base/pool.h"
#include "model/sample.h"

enum { CMX_MOST_BINS = 96 };

typedef struct {
    int n;
    double edge[CMX_MOST_BINS + 1], middle[CMX_MOST_BINS], log_middle[CMX_MOST_BINS];
} cmx_bins;

typedef struct {
    int age, bin; /* the age is in whole years, with birthdays on 1 January */
    double animals;
} cmx_aged;

typedef struct {
    const cmx_sample *sample;
    const int *ages;      /* of the sample's known groups */
    double scale, date;   /* the scale is in animals per unit of count */
    double design_effect; /* or 0 */
                          /* Set by cmx_catches_init. */
    double animals, count[CMX_MOST_BINS];
    int first, end;      /* the bins that the gear reaches */
    int lowest, highest; /* those beyond these count as part of them, where classes are open */
    cmx_aged *aged;
    size_t n_aged;
} cmx_catch;

typedef struct {
    cmx_bins bins;
    cmx_catch *of; /* by date */
    size_t n;
    bool has_ages;
    bool is_cut_short; /* by an open class or a range, so the largest sizes are not known */
    double small,
        large; /* sizes with a twentieth of the animals below, and a two-hundredth above */
} cmx_catches;

/* Each catch needs its sample, of positive sizes, its scale and its date. False without memory. */
bool cmx_catches_init(cmx_catches *catches, cmx_catch *of, size_t n, cmx_pool *pool);

/* The bin that holds a size, or the nearest. */
int cmx_bin_of(const cmx_bins *bins, double size);

/* Applies the catch's range and open classes to a value for each bin. */
void cmx_catch_gather(const cmx_catch *own, int n_bins, double *values);

#endif
