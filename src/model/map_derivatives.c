/* The map's Jacobian J, and its curvature: the Hessian in θ is J'HJ plus each coordinate's own
 * second derivatives times its gradient. */
#include "model/map.h"

#include "base/vector.h"

#include <math.h>

typedef struct {
    const cmx_map *map;
    const double *theta;
    const cmx_cohort *cohorts;
    const double *gradient; /* in the coordinates */
    double *hessian;        /* in θ */
    cmx_jacobian jacobian;
} chain;

/* How one cohort's mean moves with θ. */
typedef struct {
    int n, parameter[3];
    double first[3];
    double second[3][3];
} mean_derivatives;

static void add_link(chain *ch, int j, int coordinate, int parameter, double value)
{
    if (!cmx_map_holds(ch->map, parameter))
        cmx_jacobian_add(&ch->jacobian, j, coordinate, parameter, value);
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
            add_link(ch, j, CMX_LOG_WEIGHT, j, 1);
            continue;
        }
        /* To keep its share, a fixed weight follows the sum of the free ones. */
        pull += ch->gradient[3 * j + CMX_LOG_WEIGHT];
        for (int other = 0; other < model->k; other++)
            add_link(ch, j, CMX_LOG_WEIGHT, other, ch->cohorts[other].weight / free_weight);
    }
    for (int a = 0; pull != 0 && a < model->k; a++)
        for (int b = 0; b < model->k; b++)
            if (!cmx_map_holds(ch->map, a) && !cmx_map_holds(ch->map, b))
                *hessian_at(ch, a, b) += pull * ch->cohorts[a].weight / free_weight *
                                         ((a == b) - ch->cohorts[b].weight / free_weight);
}

/* The mean is a^(1 - p) b^p, for the anchors a and b. */
static mean_derivatives of_geometric_mean(const chain *ch, int j)
{
    int at = ch->map->means_at;
    double a = ch->theta[at], b = ch->theta[at + 1], p = cmx_map_position(ch->map, j, 0);
    double mean = ch->cohorts[j].mean, bend = p * (1 - p) * mean;

    return (mean_derivatives){
        .n = 2,
        .parameter = {at, at + 1},
        .first = {(1 - p) * mean / a, p * mean / b},
        .second = {{-bend / (a * a), bend / (a * b)}, {bend / (a * b), -bend / (b * b)}}};
}

static mean_derivatives derivatives_of_mean(const chain *ch, int j)
{
    int at = ch->map->means_at;
    if (!cmx_model_is_spaced(&ch->map->model))
        return (mean_derivatives){.n = 1, .parameter = {at + j}, .first = {1}};

    if (j == cmx_model_spaced_cohorts(&ch->map->model))
        return (mean_derivatives){.n = 1, .parameter = {at + 3}, .first = {1}};
    if (ch->map->model.spacing == CMX_GEOMETRIC)
        return of_geometric_mean(ch, j);

    const double step = 1e-4;
    double growth = ch->theta[at + 2], span = ch->theta[at + 1] - ch->theta[at];
    double here = cmx_map_position(ch->map, j, growth);
    double above = cmx_map_position(ch->map, j, growth + step);
    double below = cmx_map_position(ch->map, j, growth - step);
    double first = (above - below) / (2 * step), second = (above - 2 * here + below) / step / step;
    return (mean_derivatives){
        .n = 3,
        .parameter = {at, at + 1, at + 2},
        .first = {1 - here, here, span * first},
        .second = {{0, 0, -first}, {0, 0, first}, {-first, first, span * second}}};
}

/* Adds the curvature of a function of one mean, given its two derivatives in that mean. */
static void add_mean_curvature(chain *ch, const mean_derivatives *m, double first, double second)
{
    for (int a = 0; a < m->n; a++)
        for (int b = 0; b < m->n; b++)
            *hessian_at(ch, m->parameter[a], m->parameter[b]) +=
                first * m->second[a][b] + second * m->first[a] * m->first[b];
}

/* Records that cohort j's log SD contains `power` times the log of the mean of cohort `of`. */
static void tie_sd(chain *ch, int j, int of, double power)
{
    mean_derivatives m = derivatives_of_mean(ch, of);
    double mean = ch->cohorts[of].mean, pull = ch->gradient[3 * j + CMX_LOG_SD] * power / mean;

    for (int a = 0; a < m.n; a++)
        add_link(ch, j, CMX_LOG_SD, m.parameter[a], power / mean * m.first[a]);
    add_mean_curvature(ch, &m, pull, -pull / mean);
}

static void chain_cohort(chain *ch, int j)
{
    const cmx_map *map = ch->map;
    mean_derivatives m = derivatives_of_mean(ch, j);
    double power = cmx_spread_power(map->model.spread);

    for (int a = 0; a < m.n; a++)
        add_link(ch, j, CMX_MEAN, m.parameter[a], m.first[a]);
    if (m.n > 1)
        add_mean_curvature(ch, &m, ch->gradient[3 * j + CMX_MEAN], 0);
    add_link(ch, j, CMX_LOG_SD, map->spread_at, 1);
    if (map->model.spread == CMX_UNEQUAL)
        add_link(ch, j, CMX_LOG_SD, map->spread_at + 1 + j, 1);
    if (power > 0 && j != map->reference) {
        tie_sd(ch, j, j, power);
        tie_sd(ch, j, map->reference, -power);
    }
}

void cmx_map_chain(const cmx_map *map, const double *theta, const cmx_mixture *mixture,
                   const cmx_cohort_derivatives *by_cohort, cmx_derivatives *sum)
{
    chain ch; /* an initialiser would clear the whole list of links */

    ch.map = map;
    ch.theta = theta;
    ch.cohorts = mixture->cohorts;
    ch.gradient = by_cohort->gradient;
    ch.hessian = sum->hessian;
    ch.jacobian.n = map->n;
    ch.jacobian.n_links = 0;
    chain_weights(&ch);
    for (int j = 0; j < mixture->k; j++)
        chain_cohort(&ch, j);
    cmx_chain(&ch.jacobian, by_cohort, sum);
}
