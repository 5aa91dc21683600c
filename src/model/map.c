#include "model/map.h"

#include "base/vector.h"

#include <math.h>

/* A cohort this far below the heaviest, in logs, is empty for every purpose. */
static const double log_weight_reach = 25;
static const cmx_interval growth_limits = {1e-3, 4};

bool cmx_map_holds(const cmx_map *map, int parameter)
{
    return map->lower[parameter] == map->upper[parameter];
}

void cmx_map_hold(cmx_map *map, int parameter, double value)
{
    map->lower[parameter] = map->upper[parameter] = value;
}

void cmx_map_identify(cmx_map *map, const double *theta)
{
    if (map->model.spread == CMX_UNEQUAL)
        cmx_map_hold(map, map->spread_at, theta[map->spread_at]);
    for (int p = map->spread_at; p < map->n; p++)
        if (!cmx_map_holds(map, p)) {
            map->lower[p] = -INFINITY;
            map->upper[p] = INFINITY;
        }
}

void cmx_map_hold_limited(cmx_map *map, const cmx_mixture *mixture, const double *theta)
{
    for (int j = 0; j < mixture->k; j++) {
        int p = map->spread_at + (map->model.spread == CMX_UNEQUAL ? 1 + j : 0);

        if (cmx_sd_at_limit(&map->model, mixture, j))
            cmx_map_hold(map, p, theta[p]);
    }
}

/* Appends a parameter, moved within its limits, and returns its value. */
static double append(cmx_map *map, double *theta, double value, double lower, double upper)
{
    map->lower[map->n] = lower;
    map->upper[map->n] = upper;
    return theta[map->n++] = cmx_clamp(value, lower, upper);
}

static double append_held(cmx_map *map, double *theta, double value)
{
    return append(map, theta, value, value, value);
}

static void pack_weights(cmx_map *map, const cmx_mixture *mixture, double *theta)
{
    const cmx_model *model = &map->model;
    int heaviest = -1;

    map->fixed_weight = 0;
    for (int j = 0; j < model->k; j++) {
        if (cmx_model_holds(model, CMX_WEIGHTS, j))
            map->fixed_weight += model->fixed->value[CMX_WEIGHTS][j];
        else if (heaviest < 0 || mixture->cohorts[j].weight > mixture->cohorts[heaviest].weight)
            heaviest = j;
    }
    for (int j = 0; j < model->k; j++) {
        if (j == heaviest || cmx_model_holds(model, CMX_WEIGHTS, j))
            append_held(map, theta, 0);
        else
            append(map, theta,
                   log((mixture->cohorts[j].weight + 1e-300) / mixture->cohorts[heaviest].weight),
                   -log_weight_reach, log_weight_reach);
    }
}

static void append_mean(cmx_map *map, double *theta, int j, double mean)
{
    const cmx_model *model = &map->model;
    cmx_interval limits = model->limits.mean;

    if (cmx_model_needs_positive_means(model))
        limits.lower = cmx_max(limits.lower, model->limits.sd.lower / 10);
    if (cmx_model_holds(model, CMX_MEANS, j))
        append_held(map, theta, model->fixed->value[CMX_MEANS][j]);
    else
        append(map, theta, mean, limits.lower, limits.upper);
}

/* Fixed means must be anchors; otherwise the first and last cohorts are. */
static void choose_anchors(cmx_map *map)
{
    int last = cmx_model_spaced_cohorts(&map->model) - 1, held[2] = {0}, n_held = 0;

    for (int j = 0; j <= last && n_held < 2; j++)
        if (cmx_model_holds(&map->model, CMX_MEANS, j))
            held[n_held++] = j;
    if (n_held < 2)
        held[1] = 2 * held[0] > last ? 0 : last;
    map->anchor[0] = cmx_min_int(held[0], held[1]);
    map->anchor[1] = cmx_max_int(held[0], held[1]);
}

static void pack_means(cmx_map *map, const cmx_mixture *mixture, double *theta)
{
    const cmx_cohort *c = mixture->cohorts;
    int k = map->model.k, last = cmx_model_spaced_cohorts(&map->model) - 1;

    map->means_at = map->n;
    if (!cmx_model_is_spaced(&map->model)) {
        for (int j = 0; j < k; j++)
            append_mean(map, theta, j, c[j].mean);
        return;
    }

    choose_anchors(map);
    cmx_cohort_ages(map->model.ages, mixture, map->age);
    for (int i = 0; i < 2; i++)
        append_mean(map, theta, map->anchor[i], c[map->anchor[i]].mean);
    const double *age = map->age;
    double slowing = (c[1].mean - c[0].mean) / (age[1] - age[0]) * (age[last] - age[last - 1]) /
                     (c[last].mean - c[last - 1].mean);

    if (map->model.spacing == CMX_GROWTH)
        append(map, theta,
               slowing > 0 ? 2 * log(slowing) / (age[last] + age[last - 1] - age[1] - age[0]) : 0,
               growth_limits.lower, growth_limits.upper);
    else
        append_held(map, theta, 0);
    if (last + 1 < k)
        append_mean(map, theta, k - 1, c[k - 1].mean);
}

double cmx_map_position(const cmx_map *map, int j, double growth)
{
    double first = map->age[map->anchor[0]], steps = map->age[j] - first,
           span = map->age[map->anchor[1]] - first;

    return growth == 0 ? steps / span : expm1(-growth * steps) / expm1(-growth * span);
}

static double mean_of(const cmx_map *map, const double *theta, int j)
{
    const double *means = theta + map->means_at;

    if (!cmx_model_is_spaced(&map->model))
        return means[j];
    if (j == cmx_model_spaced_cohorts(&map->model))
        return means[3];
    if (map->model.spacing == CMX_GEOMETRIC)
        return means[0] * pow(means[1] / means[0], cmx_map_position(map, j, 0));
    return means[0] + (means[1] - means[0]) * cmx_map_position(map, j, means[2]);
}

static double tie(cmx_spread spread, double ratio_of_means)
{
    if (spread == CMX_CV)
        return ratio_of_means;
    if (spread == CMX_PROPORTIONAL)
        return sqrt(ratio_of_means);
    return 1;
}

/* A cohort's variance about the mean that the model gives it. */
static double variance_of(const cmx_map *map, const double *theta, const cmx_cohort *cohorts, int j)
{
    return cmx_square(cohorts[j].sd) + cmx_square(cohorts[j].mean - mean_of(map, theta, j));
}

static void pack_tied_spread(cmx_map *map, const cmx_mixture *mixture, double *theta)
{
    const cmx_model *model = &map->model;
    double pooled = 0, weight = 0, first_mean = mean_of(map, theta, 0);

    for (int j = 0; j < model->k; j++) {
        if (cmx_model_holds(model, CMX_SDS, j)) {
            map->reference = j;
            append_held(map, theta, log(model->fixed->value[CMX_SDS][j]));
            return;
        }
        pooled += mixture->cohorts[j].weight * variance_of(map, theta, mixture->cohorts, j) /
                  cmx_square(tie(model->spread, mean_of(map, theta, j) / first_mean));
        weight += mixture->cohorts[j].weight;
    }
    append(map, theta, log(pooled / weight) / 2, log(model->limits.sd.lower),
           log(model->limits.sd.upper));
}

static void pack_unequal_spread(cmx_map *map, const cmx_mixture *mixture, double *theta)
{
    const cmx_model *model = &map->model;
    double log_sd[CMX_MAX_COHORTS], least = INFINITY, most = -INFINITY, typical = 0;
    double floor = log(model->limits.sd.lower), reach = log(model->limits.sd_ratio);
    double first_fixed = NAN;

    for (int j = 0; j < model->k; j++) {
        log_sd[j] = log(variance_of(map, theta, mixture->cohorts, j)) / 2;
        if (cmx_model_holds(model, CMX_SDS, j)) {
            log_sd[j] = log(model->fixed->value[CMX_SDS][j]);
            first_fixed = isnan(first_fixed) ? log_sd[j] : first_fixed;
        }
        least = cmx_min(least, log_sd[j]);
        most = cmx_max(most, log_sd[j]);
        typical += mixture->cohorts[j].weight * log_sd[j];
    }

    double base;
    if (!isnan(first_fixed)) {
        base = append_held(map, theta, cmx_max(floor, first_fixed - reach));
        reach *= 2;
    } else {
        /* SDs that fit the window are centred in it; otherwise the heavy cohorts keep theirs. */
        base = most - least <= reach ? (least + most - reach) / 2
                                     : cmx_clamp(typical - reach / 2, least, most - reach);
        base = append(map, theta, base, floor, log(model->limits.sd.upper));
    }
    for (int j = 0; j < model->k; j++) {
        if (cmx_model_holds(model, CMX_SDS, j))
            append_held(map, theta, log_sd[j] - base);
        else
            append(map, theta, log_sd[j] - base, 0, reach);
    }
}

void cmx_map_pack(cmx_map *map, const cmx_model *model, const cmx_mixture *mixture, double *theta)
{
    map->model = *model;
    map->n = map->reference = 0;
    map->ordered = cmx_model_is_ordered(model);
    for (int j = 0; j < model->k; j++)
        map->label[j] = mixture->cohorts[j].label;
    pack_weights(map, mixture, theta);
    pack_means(map, mixture, theta);
    map->spread_at = map->n;
    if (model->spread == CMX_UNEQUAL)
        pack_unequal_spread(map, mixture, theta);
    else
        pack_tied_spread(map, mixture, theta);
}

static void unpack_weights(const cmx_map *map, const double *theta, cmx_cohort *cohorts)
{
    const cmx_model *model = &map->model;
    double sum = 0;

    for (int j = 0; j < model->k; j++)
        if (!cmx_model_holds(model, CMX_WEIGHTS, j))
            sum += cohorts[j].weight = theta[j] == 0 ? 1 : exp(theta[j]);
    for (int j = 0; j < model->k; j++)
        cohorts[j].weight = cmx_model_holds(model, CMX_WEIGHTS, j)
                                ? model->fixed->value[CMX_WEIGHTS][j]
                                : cohorts[j].weight * (1 - map->fixed_weight) / sum;
}

bool cmx_map_unpack(const cmx_map *map, const double *theta, cmx_mixture *mixture)
{
    const cmx_model *model = &map->model;
    const double *spread = theta + map->spread_at;
    cmx_cohort *c = mixture->cohorts;
    bool allowed = true, positive = cmx_model_needs_positive_means(model);

    mixture->family = model->family;
    mixture->k = model->k;
    unpack_weights(map, theta, c);
    for (int j = 0; j < model->k; j++) {
        c[j].label = map->label[j];
        c[j].mean = mean_of(map, theta, j);
        bool in_order = j == 0 || c[j].mean >= c[j - 1].mean ||
                        (model->labels_may_cross && c[j].label && c[j - 1].label);
        if ((positive && !(c[j].mean > 0)) || (map->ordered && !in_order))
            allowed = false;
    }

    double tied_sd = model->spread == CMX_UNEQUAL ? 0 : exp(spread[0]);
    for (int j = 0; j < model->k; j++) {
        if (cmx_model_holds(model, CMX_SDS, j))
            c[j].sd = model->fixed->value[CMX_SDS][j];
        else if (model->spread == CMX_UNEQUAL)
            c[j].sd = exp(spread[0] + spread[1 + j]);
        else
            c[j].sd = tied_sd * tie(model->spread, c[j].mean / c[map->reference].mean);
    }
    return allowed;
}

bool cmx_sd_at_limit(const cmx_model *model, const cmx_mixture *mixture, int j)
{
    double least = model->limits.sd.lower;

    for (int other = 0; model->spread == CMX_UNEQUAL && other < mixture->k; other++)
        least = cmx_max(least, mixture->cohorts[other].sd / model->limits.sd_ratio);
    return !cmx_model_holds(model, CMX_SDS, j) && mixture->cohorts[j].sd < least * 1.001;
}
