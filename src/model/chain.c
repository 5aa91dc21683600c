/* With J the Jacobian of the coordinates, the Hessian in θ is J'HJ plus each coordinate's own
 * curvature times its gradient. J has a few entries per row, so it is kept as a list. */
#include "model/chain.h"

#include "base/vector.h"

#include <math.h>
#include <string.h>

typedef struct {
    int coordinate, parameter;
    double value;
} entry;

typedef struct {
    const cmx_map *map;
    const double *theta;
    const cmx_cohort *cohorts;
    const double *gradient; /* in the coordinates */
    double *hessian;        /* in θ */
    int n_entries;
    entry entries[CMX_MAX_COHORTS * (CMX_MAX_COHORTS / 4 + 12)];
} chain;

/* How one cohort's mean moves with θ. */
typedef struct {
    int n, parameter[3];
    double first[3];
    double with_growth[3]; /* second derivatives; all involve K, the last of three parameters */
} mean_derivatives;

static void add_entry(chain *ch, int j, int coordinate, int parameter, double value)
{
    if (!cmx_map_holds(ch->map, parameter))
        ch->entries[ch->n_entries++] = (entry){3 * j + coordinate, parameter, value};
}

static double *hessian_at(const chain *ch, int row, int column)
{
    return &ch->hessian[row * ch->map->n + column];
}

static void chain_weights(chain *ch)
{
    const cmx_model *model = &ch->map->model;
    double pull = 0, free_weight = 1 - ch->map->fixed_weight;

    for (int j = 0; j < model->k; j++) {
        if (!cmx_model_holds(model, CMX_WEIGHTS, j)) {
            add_entry(ch, j, CMX_LOG_WEIGHT, j, 1);
            continue;
        }
        /* To keep its share, a fixed weight follows the sum of the free ones. */
        pull += ch->gradient[3 * j + CMX_LOG_WEIGHT];
        for (int other = 0; other < model->k; other++)
            add_entry(ch, j, CMX_LOG_WEIGHT, other, ch->cohorts[other].weight / free_weight);
    }
    for (int a = 0; pull != 0 && a < model->k; a++)
        for (int b = 0; b < model->k; b++)
            if (!cmx_map_holds(ch->map, a) && !cmx_map_holds(ch->map, b))
                *hessian_at(ch, a, b) += pull * ch->cohorts[a].weight / free_weight *
                                         ((a == b) - ch->cohorts[b].weight / free_weight);
}

static mean_derivatives derivatives_of_mean(const chain *ch, int j)
{
    int at = ch->map->means_at;
    if (!cmx_model_is_spaced(&ch->map->model))
        return (mean_derivatives){.n = 1, .parameter = {at + j}, .first = {1}};

    const double step = 1e-4;
    double growth = ch->theta[at + 2], span = ch->theta[at + 1] - ch->theta[at];
    double here = cmx_map_position(ch->map, j, growth);
    double above = cmx_map_position(ch->map, j, growth + step);
    double below = cmx_map_position(ch->map, j, growth - step);
    double first = (above - below) / (2 * step), second = (above - 2 * here + below) / step / step;
    return (mean_derivatives){.n = 3,
                              .parameter = {at, at + 1, at + 2},
                              .first = {1 - here, here, span * first},
                              .with_growth = {-first, first, span * second}};
}

/* Adds the curvature of a function of one mean, given its two derivatives in that mean. */
static void add_mean_curvature(chain *ch, const mean_derivatives *m, double first, double second)
{
    for (int a = 0; a < m->n; a++)
        for (int b = 0; b < m->n; b++) {
            double own = b == 2 ? m->with_growth[a] : a == 2 ? m->with_growth[b] : 0;

            *hessian_at(ch, m->parameter[a], m->parameter[b]) +=
                first * own + second * m->first[a] * m->first[b];
        }
}

/* Records that cohort j's log SD contains `power` times the log of the mean of cohort `of`. */
static void tie_sd(chain *ch, int j, int of, double power)
{
    mean_derivatives m = derivatives_of_mean(ch, of);
    double mean = ch->cohorts[of].mean, pull = ch->gradient[3 * j + CMX_LOG_SD] * power / mean;

    for (int a = 0; a < m.n; a++)
        add_entry(ch, j, CMX_LOG_SD, m.parameter[a], power / mean * m.first[a]);
    add_mean_curvature(ch, &m, pull, -pull / mean);
}

static void chain_cohort(chain *ch, int j)
{
    const cmx_map *map = ch->map;
    mean_derivatives m = derivatives_of_mean(ch, j);
    double power = cmx_spread_power(map->model.spread);

    for (int a = 0; a < m.n; a++)
        add_entry(ch, j, CMX_MEAN, m.parameter[a], m.first[a]);
    if (m.n > 1)
        add_mean_curvature(ch, &m, ch->gradient[3 * j + CMX_MEAN], 0);
    add_entry(ch, j, CMX_LOG_SD, map->spread_at, 1);
    if (map->model.spread == CMX_UNEQUAL)
        add_entry(ch, j, CMX_LOG_SD, map->spread_at + 1 + j, 1);
    if (power > 0 && j != map->reference) {
        tie_sd(ch, j, j, power);
        tie_sd(ch, j, map->reference, -power);
    }
}

void cmx_complete_information(const cmx_score *score, double *information)
{
    for (int j = 0; j < score->density.k; j++) {
        /* The extra share of an animal keeps steps short for a cohort that is nearly empty. */
        double count = cmx_max(score->expected[j].count, 0) + 0.01;

        information[3 * j + CMX_LOG_WEIGHT] = count;
        information[3 * j + CMX_MEAN] = count / cmx_square(score->density.components[j].sd);
        information[3 * j + CMX_LOG_SD] = 2 * count;
    }
}

CMX_INLINE void add_scaled(double *restrict to, double scale, const double *restrict from, int n)
{
#pragma omp simd
    for (int i = 0; i < n; i++)
        to[i] += scale * from[i];
}

CMX_VECTORISED static void add_sandwich(const chain *ch, const cmx_score *score)
{
    int n = ch->map->n, coordinates = 3 * score->density.k;
    double half[CMX_MAX_PARAMETERS * CMX_MAX_COORDINATES],
        turned[CMX_MAX_PARAMETERS * CMX_MAX_COORDINATES];
    const entry *end = ch->entries + ch->n_entries;

    memset(half, 0, (size_t)(n * coordinates) * sizeof *half);
    for (const entry *e = ch->entries; e < end; e++)
        add_scaled(half + e->parameter * coordinates, e->value, score->hessian[e->coordinate],
                   coordinates);
    for (int p = 0; p < n; p++)
        for (int c = 0; c < coordinates; c++)
            turned[c * n + p] = half[p * coordinates + c];
    for (const entry *e = ch->entries; e < end; e++)
        add_scaled(ch->hessian + e->parameter * n, e->value, turned + e->coordinate * n, n);
}

double cmx_loglik_derivatives(const cmx_grid *grid, const cmx_map *map, const double *theta,
                              cmx_derivatives *derivatives)
{
    cmx_mixture mixture;
    cmx_score score;
    if (!cmx_map_unpack(map, theta, &mixture))
        return -INFINITY;

    double loglik = cmx_loglik_score(grid, &mixture, CMX_HESSIAN, &score);
    if (isinf(loglik))
        return loglik;

    chain ch;
    ch.map = map;
    ch.theta = theta;
    ch.cohorts = mixture.cohorts;
    ch.gradient = score.gradient;
    ch.hessian = derivatives->hessian;
    ch.n_entries = 0;
    memset(derivatives->hessian, 0, (size_t)(map->n * map->n) * sizeof *derivatives->hessian);
    chain_weights(&ch);
    for (int j = 0; j < mixture.k; j++)
        chain_cohort(&ch, j);
    add_sandwich(&ch, &score);

    double information[CMX_MAX_COORDINATES];
    cmx_complete_information(&score, information);
    for (int p = 0; p < map->n; p++)
        derivatives->gradient[p] = derivatives->stiffness[p] = 0;
    for (const entry *e = ch.entries; e < ch.entries + ch.n_entries; e++) {
        derivatives->gradient[e->parameter] += e->value * score.gradient[e->coordinate];
        derivatives->stiffness[e->parameter] += e->value * e->value * information[e->coordinate];
    }
    return loglik;
}
