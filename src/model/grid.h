/* A sample laid out for the kernel: tiles of classes, with their quadrature nodes worked out. */
#ifndef CMX_MODEL_GRID_H
#define CMX_MODEL_GRID_H

#include "base/pool.h"
#include "base/vector.h"
#include "model/sample.h"

enum { CMX_TILE = 64, CMX_N_RULES = 5, CMX_MOST_NODES = 6 };

/* A Gauss-Legendre rule on one class. */
typedef struct {
    int n, first_row; /* its nodes are rows first_row onward of a tile's tables */
    double at[CMX_MOST_NODES], weight[CMX_MOST_NODES];
    double reach[2]; /* the widest class it serves, in SDs: for a result, and for a search */
} cmx_rule;

extern const cmx_rule cmx_rules[CMX_N_RULES];

typedef struct {
    int size, padded; /* classes; and with empty copies of the last, a multiple of CMX_LANES */
    int label;        /* these animals are known to be of the cohort with this label; or 0 */
    int n_rules;      /* how many of cmx_rules have nodes here */
    uint64_t open;    /* a bit for each open class */
    uint64_t at_zero; /* and for each too near zero for a positive family's rule */
    double narrowest, widest; /* of those that are not open */
    double widest_of_lanes[CMX_TILE / CMX_LANES];
    double lower[CMX_TILE], upper[CMX_TILE], count[CMX_TILE];
    double background[CMX_TILE]; /* the density of animals that belong to no cohort */
    const double *x, *log_x;     /* a row of `padded` values per node */
} cmx_tile;

typedef struct {
    cmx_tile *tiles;
    size_t n_tiles;
    double total;
    cmx_gear gear;
    double log_kept;   /* the mean log chance that the net kept these animals */
    double background; /* such animals, for each one in the cohorts */
    bool rough;        /* accurate enough to search on, but not to report */
    bool known_by_group;

    /* For several samples that share their cohorts; see joint.h. */
    size_t n_parts;          /* 0 for one sample */
    const size_t *part_ends; /* each one's tiles end before this */
    double tilt_sd;
} cmx_grid;

/* Lays out the occupied classes, with every count multiplied by `scale`. False without memory. */
bool cmx_grid_init(cmx_grid *grid, const cmx_sample *sample, double scale, cmx_pool *pool);

/* A grid with the same nodes and counts of its own. */
bool cmx_grid_copy(cmx_grid *copy, const cmx_grid *grid, cmx_pool *pool);

/* Lets `share` more animals belong to no cohort, and lie evenly on the log scale of the positive
 * sizes in `span`. A few far-off animals then no longer pull a cohort to them. */
void cmx_grid_set_background(cmx_grid *grid, double share, cmx_interval span);

double cmx_tile_total(const cmx_tile *tile);

void cmx_grid_scale(cmx_grid *grid, double factor);

#endif
