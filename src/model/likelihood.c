/* The log-likelihood and its derivatives.
 *
 * Cohort j has weight w_j and density f_j. A class c with n_c animals has the probability
 * P_c = Σ_j w_j ∫_c f_j, the gear catches the share M = Σ_j w_j ∫ s f_j of all animals, and
 *
 *     loglik = Σ_c n_c log P_c - n log M.
 *
 * So the catch is one more class, with a count of -n. If the gear takes every size, M is the sum of
 * the weights, and that class serves to scale them. A background, if the grid has one, is
 * a constant in each P_c and in M.
 *
 * Known animals that were chosen by their group have a catch each, of their own cohort alone. Their
 * weights then cancel, and the w_j are the shares among the other animals.
 *
 * Differentiate in three parameters of each cohort: log w_j, its location and its log spread.
 * Write z = (1, A, B) for the derivatives of log(w_j f_j), Z for its second derivatives, r_cj for
 * the chance that an animal of class c is of cohort j, and <.> for an average over those animals.
 * Then log P_c has (Louis 1982)
 *
 *     gradient    g_cj = r_cj <z>
 *     Hessian     H_cjl = [j = l] r_cj <z z' + Z> - g_cj g_cl'.
 *
 * The kernel gives r <z> and r <z z'> for each class. add_tile() sums them, and the outer products,
 * over the classes. The family gives the sum of Z from those of z, in add_own_block().
 *
 * Last, with J the Jacobian of (location, log spread) in (mean, log SD), the gradient becomes J'g,
 * and the Hessian J'HJ plus the two scores times their parameters' own second derivatives. */
#include "model/likelihood.h"

#include "base/vector.h"

#include <math.h>
#include <string.h>

typedef struct {
    int k;
    cmx_order order;
    double moment[CMX_MAX_COHORTS][CMX_N_MOMENTS]; /* summed over animals */
    /* The Hessian's lower triangle holds minus the outer products, in (1, A, B), until the end. */
    cmx_score *score;
} totals;

/* Subtracts the nine dot products of three rows with three others. */
CMX_INLINE void subtract_block(const double *left, const double *right, int n, double *corner)
{
    cmx_lanes sums[3][3] = {{{0}}};

    for (int i = 0; i < n; i += CMX_LANES) {
#pragma GCC unroll 9
        for (int m = 0; m < 9; m++)
            sums[m / 3][m % 3] +=
                CMX_FROM(left + m / 3 * CMX_TILE + i) * CMX_FROM(right + m % 3 * CMX_TILE + i);
    }
#pragma GCC unroll 9
    for (int m = 0; m < 9; m++)
        corner[m / 3 * CMX_MAX_COORDINATES + m % 3] -= CMX_SUM(sums[m / 3][m % 3]);
}

/* `moments` is a constant once inlined. */
CMX_INLINE void add_moments(const double *rows, const double *per_density, int n, int moments,
                            double *to)
{
    cmx_lanes sums[CMX_N_MOMENTS] = {{0}};

    for (int i = 0; i < n; i += CMX_LANES) {
#pragma GCC unroll 6
        for (int m = 0; m < moments; m++)
            sums[m] += CMX_FROM(rows + m * CMX_TILE + i) * CMX_FROM(per_density + i);
    }
#pragma GCC unroll 6
    for (int m = 0; m < moments; m++)
        to[m] += CMX_SUM(sums[m]);
}

CMX_VECTORISED static void add_tile(const cmx_tile *tile, const cmx_integrals *in, totals *sum)
{
    _Alignas(32) double per_density[CMX_TILE], weighted[3 * CMX_TILE];

    for (int i = 0; i < tile->padded; i += CMX_LANES)
        CMX_AT(per_density + i) = CMX_FROM(tile->count + i) * CMX_FROM(in->inverse + i);
    for (int j = 0; j < sum->k; j++) {
        const double *rows = (const double *)in->moment[j];
        cmx_stretch own = in->stretch[j];
        if (sum->order < CMX_HESSIAN) {
            add_moments(rows + own.first, per_density + own.first, own.end - own.first, CMX_AA,
                        sum->moment[j]);
            continue;
        }

        add_moments(rows + own.first, per_density + own.first, own.end - own.first, CMX_N_MOMENTS,
                    sum->moment[j]);
        for (int i = own.first; i < own.end; i += CMX_LANES) {
            cmx_lanes scale = CMX_FROM(in->inverse + i) * CMX_FROM(per_density + i);

#pragma GCC unroll 3
            for (int m = 0; m < 3; m++)
                CMX_AT(weighted + m * CMX_TILE + i) = CMX_FROM(rows + m * CMX_TILE + i) * scale;
        }
        for (int other = 0; other <= j; other++) {
            int first = cmx_max_int(own.first, in->stretch[other].first);
            int end = cmx_min_int(own.end, in->stretch[other].end);
            if (first < end)
                subtract_block(weighted + first, (const double *)in->moment[other] + first,
                               end - first, &sum->score->derivatives.hessian[3 * j][3 * other]);
        }
    }
}

/* The moments of a cohort over all sizes. The scores average zero there, and so does z z' + Z. */
static void whole_moments(const cmx_component *c, double moments[CMX_N_MOMENTS])
{
    double second[3];

    c->family->curvature(c, (cmx_score_sums){.count = 1}, second);
    moments[CMX_ONE] = 1;
    moments[CMX_A] = moments[CMX_B] = 0;
    for (int i = 0; i < 3; i++)
        moments[CMX_AA + i] = -second[i];
}

/* Adds the catch as a class of `count` animals, and returns log M. */
static double add_catch(const cmx_grid *grid, double count, totals *sum)
{
    const cmx_gear *gear = &grid->gear;
    const cmx_density *density = &sum->score->density;
    double moments[CMX_MAX_COHORTS][CMX_N_MOMENTS], share[CMX_MAX_COHORTS], mass = grid->background;
    bool selects = cmx_gear_selects(gear);

    for (int j = 0; j < sum->k; j++) {
        share[j] = density->weight[j];
        if (selects)
            share[j] *= cmx_gear_catches(gear, &density->components[j], moments[j]);
        else
            whole_moments(&density->components[j], moments[j]);
        mass += share[j];
    }
    for (int j = 0; j < sum->k; j++)
        for (int m = 0; m < CMX_N_MOMENTS; m++) {
            moments[j][m] *= share[j] / mass;
            sum->moment[j][m] += count * moments[j][m];
        }

    /* Over all sizes, only the weights have outer products. */
    int stride = selects ? 1 : 3;
    for (int row = 0; sum->order == CMX_HESSIAN && row < 3 * sum->k; row += stride)
        for (int column = 0; column < row / 3 * 3 + 3; column += stride)
            sum->score->derivatives.hessian[row][column] -=
                count * moments[row / 3][row % 3] * moments[column / 3][column % 3];
    return log(mass);
}

/* Adds the catches of animals that were chosen by their group. Takes them from `others`, writes
 * how many each cohort's stand for, and returns the sum of their log M. */
static double add_chosen(const cmx_grid *grid, double *others, double *chosen, totals *sum)
{
    const cmx_density *density = &sum->score->density;
    double log_mass = 0;

    for (int j = 0; j < sum->k; j++) {
        double moments[CMX_N_MOMENTS], share = density->weight[j];

        for (const cmx_tile *tile = grid->tiles;
             density->label[j] && tile < grid->tiles + grid->n_tiles; tile++)
            chosen[j] += tile->label == density->label[j] ? cmx_tile_total(tile) : 0;
        if (chosen[j] == 0)
            continue;
        if (cmx_gear_selects(&grid->gear))
            share *= cmx_gear_catches(&grid->gear, &density->components[j], moments);
        else
            whole_moments(&density->components[j], moments);
        log_mass += chosen[j] * log(share);
        for (int m = 0; m < CMX_N_MOMENTS; m++)
            sum->moment[j][m] -= chosen[j] * moments[m];
        for (int m = 0; sum->order == CMX_HESSIAN && m < 9; m++)
            sum->score->derivatives.hessian[3 * j + m / 3][3 * j + m % 3] +=
                chosen[j] * moments[m / 3] * moments[m % 3];
        *others -= chosen[j];
        chosen[j] *= density->weight[j] / share;
    }
    return log_mass;
}

/* Adds the sum of z z' + Z for cohort j. */
static void add_own_block(const totals *sum, int j)
{
    const double *m = sum->moment[j];
    const cmx_component *c = &sum->score->density.components[j];
    double second[3];

    c->family->curvature(c, (cmx_score_sums){m[CMX_ONE], m[CMX_A], m[CMX_B]}, second);
    const double block[3][3] = {{m[CMX_ONE], m[CMX_A], m[CMX_B]},
                                {m[CMX_A], m[CMX_AA] + second[0], m[CMX_AB] + second[1]},
                                {m[CMX_B], m[CMX_AB] + second[1], m[CMX_BB] + second[2]}};

    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            sum->score->derivatives.hessian[3 * j + row][3 * j + column] += block[row][column];
}

/* Turns a pair of derivatives in location and spread into ones in mean and log SD. */
static inline void to_mean_and_sd(const cmx_family_jacobian *jacobian, double *location,
                                  double *spread)
{
    double by_location = *location, by_spread = *spread;

    *location = by_location * jacobian->first[0][0] + by_spread * jacobian->first[1][0];
    *spread = by_location * jacobian->first[0][1] + by_spread * jacobian->first[1][1];
}

static void finish_hessian(const totals *sum, const cmx_family_jacobian *jacobian)
{
    double(*h)[CMX_MAX_COORDINATES] = sum->score->derivatives.hessian;

    for (int j = 0; j < sum->k; j++) {
        int own = 3 * j;

        add_own_block(sum, j);
        for (int other = 0; other <= own; other += 3) {
            for (int i = 0; i < 3; i++)
                to_mean_and_sd(&jacobian[j], &h[own + 1][other + i], &h[own + 2][other + i]);
            for (int i = 0; i < 3; i++)
                to_mean_and_sd(&jacobian[other / 3], &h[own + i][other + 1],
                               &h[own + i][other + 2]);
        }
        for (int row = 1; row < 3; row++)
            for (int column = 1; column < 3; column++)
                h[own + row][own + column] +=
                    sum->moment[j][CMX_A] * jacobian[j].second[0][row + column - 2] +
                    sum->moment[j][CMX_B] * jacobian[j].second[1][row + column - 2];
        for (int row = own; row < own + 3; row++)
            for (int column = 0; column < own; column++)
                h[column][row] = h[row][column];
    }
}

/* The information about each coordinate that the animals would give if their cohorts were known. */
static void set_stiffness(cmx_score *score)
{
    for (int j = 0; j < score->density.k; j++) {
        /* The extra share of an animal keeps steps short for a cohort that is nearly empty. */
        double count = cmx_max(score->expected[j].count, 0) + 0.01;
        double *stiffness = &score->derivatives.stiffness[3 * j];

        stiffness[CMX_LOG_WEIGHT] = count;
        stiffness[CMX_MEAN] = count / cmx_square(score->density.components[j].sd);
        stiffness[CMX_LOG_SD] = 2 * count;
    }
}

/* The background does not grow with the weights, so it matters that they are scaled to sum to 1:
 * each log weight is really its own less the log of their sum. */
static void rescale_weights(cmx_score *score, cmx_order order)
{
    cmx_cohort_derivatives *d = &score->derivatives;
    const double *w = score->density.weight;
    double pull = 0, by_all[CMX_MAX_COORDINATES] = {0}, by_all_twice = 0;
    int n = order == CMX_HESSIAN ? 3 * d->k : 0;

    for (int j = 0; j < d->k; j++) {
        pull += d->gradient[3 * j];
        for (int c = 0; c < n; c++)
            by_all[c] += d->hessian[3 * j][c];
    }
    for (int c = 0; c < n; c += 3)
        by_all_twice += by_all[c];
    for (int j = 0; j < d->k; j++) {
        d->gradient[3 * j] -= pull * w[j];
        for (int c = 0; c < n; c++) {
            d->hessian[3 * j][c] -= w[j] * by_all[c];
            d->hessian[c][3 * j] -= w[j] * by_all[c];
        }
        for (int c = 0; c < n; c += 3)
            d->hessian[3 * j][c] += w[j] * (w[c / 3] * (by_all_twice + pull) - (c == 3 * j) * pull);
    }
}

double cmx_loglik_score(const cmx_grid *grid, const cmx_mixture *mixture, cmx_order order,
                        cmx_score *score)
{
    if (!cmx_density_init(&score->density, mixture))
        return -INFINITY;

    totals sum;
    sum.k = mixture->k;
    sum.order = order;
    sum.score = score;
    memset(sum.moment, 0, (size_t)sum.k * sizeof *sum.moment);
    for (int row = 0; order == CMX_HESSIAN && row < 3 * sum.k; row++)
        memset(score->derivatives.hessian[row], 0, (size_t)(row / 3 + 1) * 3 * sizeof(double));

    cmx_integrals integrals;
    double loglik = 0;
    for (size_t t = 0; t < grid->n_tiles; t++) {
        loglik +=
            cmx_integrate_tile(&grid->tiles[t], &score->density, grid->rough, order, &integrals);
        if (order > CMX_VALUE)
            add_tile(&grid->tiles[t], &integrals, &sum);
    }
    double chosen[CMX_MAX_COHORTS], others = grid->total;

    memset(chosen, 0, (size_t)sum.k * sizeof *chosen);
    if (grid->known_by_group)
        loglik -= add_chosen(grid, &others, chosen, &sum);
    if (order == CMX_VALUE && !cmx_gear_selects(&grid->gear))
        return loglik - others * log1p(grid->background);

    double log_mass = add_catch(grid, -others, &sum);

    loglik += grid->total * grid->log_kept - others * log_mass;
    if (!isfinite(loglik))
        return -INFINITY;
    if (order == CMX_VALUE)
        return loglik;

    cmx_family_jacobian jacobian[CMX_MAX_COHORTS];
    double population = others * exp(-log_mass);
    for (int j = 0; j < sum.k; j++) {
        const double *m = sum.moment[j];
        double *gradient = &score->derivatives.gradient[3 * j];

        score->expected[j] = (cmx_score_sums){
            m[CMX_ONE] + chosen[j] + population * score->density.weight[j], m[CMX_A], m[CMX_B]};
        mixture->family->jacobian(&score->density.components[j], &jacobian[j]);
        memcpy(gradient, m, 3 * sizeof *gradient);
        to_mean_and_sd(&jacobian[j], &gradient[CMX_MEAN], &gradient[CMX_LOG_SD]);
    }
    score->derivatives.k = sum.k;
    if (order == CMX_HESSIAN) {
        finish_hessian(&sum, jacobian);
        set_stiffness(score);
    }
    if (grid->background > 0)
        rescale_weights(score, order);
    return loglik;
}

double cmx_loglik(const cmx_grid *grid, const cmx_mixture *mixture)
{
    cmx_score unused;

    return cmx_loglik_score(grid, mixture, CMX_VALUE, &unused);
}

double cmx_log_certainty(const cmx_grid *grid, const cmx_mixture *mixture)
{
    cmx_density density;
    cmx_integrals in;
    double sum = 0;

    if (!cmx_density_init(&density, mixture))
        return -INFINITY;
    for (const cmx_tile *tile = grid->tiles; tile < grid->tiles + grid->n_tiles; tile++) {
        double largest[CMX_TILE];

        cmx_tile_memberships(tile, &density, grid->rough, &in);
        for (int i = 0; i < tile->padded; i++) {
            largest[i] = 1e-300;
            for (int j = 0; j < density.k; j++)
                largest[i] = cmx_max(largest[i], cmx_membership(&in, j, i));
        }
        cmx_log_each(largest, (size_t)tile->padded);
        sum += cmx_dot(tile->count, largest, tile->padded);
    }
    return sum;
}

double cmx_shares_caught(const cmx_density *density, const cmx_gear *gear, double *shares)
{
    double mass = 0;

    for (int j = 0; j < density->k; j++) {
        shares[j] = density->weight[j] * cmx_gear_catches(gear, &density->components[j], NULL);
        mass += shares[j];
    }
    for (int j = 0; j < density->k; j++)
        shares[j] /= mass;
    return mass;
}
