#include "groups/summary.h"

#include "infer/reliability.h"
#include "infer/rivals.h"

#include <math.h>
#include <stdlib.h>

/* A group with less of the sample than this is seldom what a study is about. */
static const double least_share = 0.04;

/* Between modes that agree about equally with the draws, the likelier count wins. */
static const double worth_of_chance = 0.1;

/* A cohort that adds less than this to the agreement only lengthens the table. */
static const double cost_of_cohort = 0.01;

/* Agreement on groups runs from 0 to 2, and so then does agreement on animals. */
static const double worth_of_animals = 2;

/* Errors are taken from the middle of the draws, since a few of another count would swamp an SD. */
static const double within_one_sd = 0.6827;

/* The partitions are compared on so many of the draws. */
enum { COMPARED = 100 };

static bool is_found(const cmx_cohort *cohort, const cmx_cohort *group)
{
    return fabs(cohort->mean - group->mean) < CMX_REAL_MEAN_WITHIN * group->sd &&
           cohort->weight < CMX_REAL_SHARE_WITHIN * group->weight &&
           group->weight < CMX_REAL_SHARE_WITHIN * cohort->weight;
}

static bool is_real(const cmx_cohort *cohort, const cmx_mixture *truth)
{
    for (int g = 0; g < truth->k; g++)
        if (is_found(cohort, &truth->cohorts[g]))
            return true;
    return false;
}

double cmx_chance_of_real(const cmx_cohort *cohort, const cmx_draws *draws)
{
    double real = 0;

    for (size_t i = 0; i < draws->n; i++)
        real += is_real(cohort, &draws->mixtures[i]);
    return real / (double)draws->n;
}

/* The share of the cohorts that are real plus that of the groups that are found, if `truth` is
 * true. */
static double agreement_in_groups(const cmx_mixture *fit, const cmx_mixture *truth)
{
    double cohorts = 0, groups = 0, real = 0;

    for (const cmx_cohort *c = fit->cohorts; c < fit->cohorts + fit->k; c++)
        if (c->weight >= least_share) {
            cohorts++;
            real += is_real(c, truth);
        }
    for (const cmx_cohort *g = truth->cohorts; g < truth->cohorts + truth->k; g++)
        groups += g->weight >= least_share;
    return real / cohorts + cmx_min(real / groups, 1);
}

/* Writes the chance of each cohort in each class of the grid, class by class. */
static void memberships(const cmx_grid *grid, const cmx_mixture *mixture, double *chances)
{
    cmx_density density;
    cmx_integrals in;

    cmx_density_init(&density, mixture);
    for (const cmx_tile *tile = grid->tiles; tile < grid->tiles + grid->n_tiles; tile++) {
        cmx_tile_memberships(tile, &density, true, &in);
        for (int i = 0; i < tile->size; i++)
            for (int j = 0; j < mixture->k; j++)
                *chances++ = cmx_membership(&in, j, i);
    }
}

/* The adjusted Rand index (Hubert and Arabie 1985), for many animals, between the cohort that each
 * class is `given` and the true groups. */
static double agreement_in_animals(const cmx_grid *grid, const int *given, int k,
                                   const double *truth, int groups)
{
    double table[CMX_MAX_COHORTS][CMX_MAX_COHORTS], columns[CMX_MAX_COHORTS] = {0};
    double both = 0, by_rows = 0, total = 0;

    for (int j = 0; j < k; j++)
        for (int g = 0; g < groups; g++)
            table[j][g] = 0;
    for (const cmx_tile *tile = grid->tiles; tile < grid->tiles + grid->n_tiles; tile++)
        for (int i = 0; i < tile->size; i++, given++)
            for (int g = 0; g < groups; g++)
                table[*given][g] += tile->count[i] * *truth++;
    for (int j = 0; j < k; j++) {
        double row = 0;

        for (int g = 0; g < groups; g++) {
            row += table[j][g];
            columns[g] += table[j][g];
            both += cmx_square(table[j][g]);
        }
        by_rows += row * row;
        total += row;
    }

    double by_columns = cmx_dot(columns, columns, groups),
           by_chance = by_rows * by_columns / (total * total);
    double most = (by_rows + by_columns) / 2 - by_chance;
    return most > 1e-9 * total * total ? (both - by_chance) / most : 1;
}

const cmx_mode *cmx_most_typical(const cmx_problem *problem, const cmx_modes *modes,
                                 const cmx_draws *draws)
{
    const cmx_grid *grid = &problem->coarse;
    size_t classes = grid->n_tiles * CMX_TILE;
    double scores[CMX_COUNT(modes->of)];
    cmx_pool pool = {0};
    double *chances = cmx_pool_alloc(&pool, classes, CMX_MAX_COHORTS * sizeof *chances);
    int *given = cmx_pool_alloc(&pool, (size_t)modes->n * classes, sizeof *given);

    for (int m = 0; !pool.failed && m < modes->n; m++) {
        const cmx_mixture *fit = &modes->of[m].fit.mixture;

        memberships(grid, fit, chances);
        for (size_t i = 0; i < classes; i++)
            given[(size_t)m * classes + i] = cmx_largest(chances + i * (size_t)fit->k, fit->k);
        scores[m] = modes->of[m].chance > 0
                        ? worth_of_chance * modes->of[m].chance - cost_of_cohort * fit->k
                        : -INFINITY;
        for (size_t d = 0; d < draws->n; d++)
            scores[m] += agreement_in_groups(fit, &draws->mixtures[d]) / (double)draws->n;
    }
    for (size_t d = 0; !pool.failed && d < COMPARED; d++) {
        const cmx_mixture *truth = &draws->mixtures[d * draws->n / COMPARED];

        memberships(grid, truth, chances);
        for (int m = 0; m < modes->n; m++)
            scores[m] += worth_of_animals *
                         agreement_in_animals(grid, given + (size_t)m * classes,
                                              modes->of[m].fit.mixture.k, chances, truth->k) /
                         COMPARED;
    }

    const cmx_mode *best = pool.failed ? NULL : &modes->of[cmx_largest(scores, modes->n)];
    cmx_pool_free(&pool);
    return best;
}

bool cmx_follow_cohorts(const cmx_mixture *mixture, const cmx_draws *draws,
                        const cmx_targets *targets, double level, cmx_estimate *estimates)
{
    size_t stride = (size_t)targets->n;
    double *values = malloc(draws->n * stride * sizeof *values);
    bool done = values != NULL;

    for (size_t i = 0; done && i < draws->n; i++) {
        const cmx_mixture *draw = &draws->mixtures[i];
        cmx_mixture followed = *mixture;

        for (int j = 0; j < mixture->k; j++)
            followed.cohorts[j] = draw->cohorts[cmx_counterpart(&mixture->cohorts[j], draw)];
        cmx_targets_evaluate(targets, &followed, values + i * stride);
    }
    for (size_t t = 0; done && t < stride; t++) {
        cmx_estimate *e = &estimates[t], middle = *e;

        done = cmx_percentile_estimate(values + t, draws->n, stride, level, e) &&
               cmx_percentile_estimate(values + t, draws->n, stride, within_one_sd, &middle);
        /* A small cohort may mostly follow its larger neighbour, but keeps its own value within. */
        e->se = (middle.upper - middle.lower) / 2;
        e->lower = e->lower > e->value ? e->value : e->lower;
        e->upper = e->upper < e->value ? e->value : e->upper;
    }
    free(values);
    return done;
}
