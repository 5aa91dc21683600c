#include "groups/prior.h"

#include <math.h>
#include <string.h>

const char *const cmx_group_kind_names[CMX_N_GROUP_KINDS] = {"ages", "sexes", "species", "instars"};

/* Old ages hide in a tail, so more are likely than show. Instars stand apart, so a further one must
 * be seen; and larvae of other species are often mistaken for them. */
const cmx_group_habit cmx_group_habits[CMX_N_GROUP_KINDS] = {
    [CMX_AGES] = {9, 1.5, 0.002},
    [CMX_SEXES] = {2, 1, 0.002},
    [CMX_SPECIES] = {6, 0.6, 0.002},
    [CMX_INSTARS] = {9, 0.2, 0.01},
};

/* A function of the difference between two coordinates, with its derivatives in that difference.
 * Here the coordinates are the logs of the weights, the means and the SDs. */
typedef struct {
    double value, first, second;
    int plus, minus;
} contrast;

/* Entry j compares cohort j with the next. */
typedef struct {
    int k, gaps; /* a rule for the means leaves only the first gap free */
    contrast gap[CMX_MAX_COHORTS], log_gap[CMX_MAX_COHORTS], share[CMX_MAX_COHORTS];
    contrast cv[CMX_MAX_COHORTS];
    double log_means;
} contrasts;

/* One of the two readings of the sizes, and its log density so far. */
typedef struct {
    double power, log_power;   /* of a length */
    double density, precision; /* the product of its terms' 1/SD */
    double weight;             /* of its derivatives */
    double gradient[CMX_MAX_COORDINATES];
    cmx_cohort_derivatives *sum; /* or NULL */
} reading;

typedef struct {
    double factor;
    const contrast *of;
} part;

static bool find_contrasts(const cmx_model *model, const cmx_mixture *mixture, contrasts *c)
{
    const cmx_cohort *cohorts = mixture->cohorts;
    double logs[CMX_MAX_COORDINATES];
    int k = mixture->k;
    if (k < 1)
        return false;

    for (int j = 0; j < k; j++) {
        if (!(cohorts[j].mean > (j > 0 ? cohorts[j - 1].mean : 0)) || !(cohorts[j].weight > 0))
            return false;
        for (cmx_quantity q = 0; q < CMX_N_QUANTITIES; q++)
            logs[3 * j + (int)q] = cmx_cohort_value(&cohorts[j], q);
    }
    cmx_log_each(logs, 3 * (size_t)k);
    c->k = k;
    c->gaps = cmx_model_is_spaced(model) ? 1 : k - 1;
    c->log_means = 0;
    for (int j = 0, at = 0; j < k; j++, at += 3) {
        c->cv[j] = (contrast){logs[at + CMX_LOG_SD] - logs[at + CMX_MEAN], 1, 0, at + CMX_LOG_SD,
                              at + CMX_MEAN};
        if (c->gaps == k - 1 || j == 0 || j == k - 1)
            c->log_means += logs[at + CMX_MEAN];
        if (j == k - 1)
            break;

        double r = logs[at + 3 + CMX_MEAN] - logs[at + CMX_MEAN];
        c->gap[j] = (contrast){r, 1, 0, at + 3 + CMX_MEAN, at + CMX_MEAN};
        c->log_gap[j] = (contrast){log(r), 1 / r, -1 / (r * r), at + 3 + CMX_MEAN, at + CMX_MEAN};
        c->share[j] = (contrast){logs[at + 3] - logs[at], 1, 0, at + 3, at};
    }
    return true;
}

/* Adds `amount` times the outer product of two contrasts' differences. */
static void add_cross(const contrast *a, const contrast *b, double amount,
                      cmx_cohort_derivatives *sum)
{
    sum->hessian[a->plus][b->plus] += amount;
    sum->hessian[a->minus][b->minus] += amount;
    sum->hessian[a->plus][b->minus] -= amount;
    sum->hessian[a->minus][b->plus] -= amount;
}

/* Adds the log density of a normal residual: the sum of the parts, less `centre`. */
static void add_normal(reading *r, const part *parts, int n, double centre, double sd)
{
    double residual = -centre, precision = 1 / (sd * sd);

    for (int i = 0; i < n; i++)
        residual += parts[i].factor * parts[i].of->value;
    r->density -= precision * residual * residual / 2 + CMX_LOG_ROOT_TWO_PI;
    r->precision /= sd;
    for (int i = 0; r->sum && i < n; i++) {
        const contrast *own = parts[i].of;
        double slope = parts[i].factor * own->first,
               stiffness = r->weight * precision * slope * slope;

        r->gradient[own->plus] -= precision * residual * slope;
        r->gradient[own->minus] += precision * residual * slope;
        r->sum->stiffness[own->plus] += stiffness;
        r->sum->stiffness[own->minus] += stiffness;
        add_cross(own, own, -r->weight * precision * residual * parts[i].factor * own->second,
                  r->sum);
        for (int other = 0; other < n; other++)
            add_cross(own, parts[other].of,
                      -r->weight * precision * slope * parts[other].factor * parts[other].of->first,
                      r->sum);
    }
}

/* y on x, where both are `shift` higher than they would be for lengths. */
static void add_regression(reading *r, const contrast *y, const contrast *x, cmx_regression line,
                           double shift)
{
    add_normal(r, (part[]){{1, y}, {-line.slope, x}}, x ? 2 : 1,
               line.intercept + (1 - line.slope) * shift, line.sd);
}

static void add_terms(const cmx_group_shape *shape, const contrasts *c, reading *r)
{
    cmx_regression cv = shape->first_cv;

    /* A lone group has no gap, so that is averaged out. */
    if (c->k == 1)
        cv = (cmx_regression){cv.intercept + cv.slope * shape->first_gap.intercept, 0,
                              hypot(cv.sd, cv.slope * shape->first_gap.sd)};
    r->density = 0;
    r->precision = 1;
    add_regression(r, c->cv, c->k > 1 ? c->log_gap : NULL, cv, r->log_power);
    for (int j = 0; j + 1 < c->k; j++) {
        if (j == 0) {
            add_regression(r, c->log_gap, NULL, shape->first_gap, r->log_power);
            add_regression(r, c->share, NULL, shape->first_share, 0);
        } else {
            add_regression(r, &c->share[j], &c->share[j - 1], shape->next_share, 0);
        }
        if (j > 0 && j < c->gaps)
            add_regression(r, &c->log_gap[j], &c->log_gap[j - 1], shape->next_gap, r->log_power);
        add_normal(r,
                   (part[]){{1, &c->cv[j + 1]},
                            {-shape->cv_persistence, &c->cv[j]},
                            {-shape->next_cv.slope / r->power, &c->gap[j]}},
                   3, shape->next_cv.intercept + (1 - shape->cv_persistence) * r->log_power,
                   shape->next_cv.sd);
    }
}

/* The Hessian of a mixture of densities is their average, plus the covariance of their gradients.
 */
static void add_derivatives(const cmx_group_shape *shape, const contrasts *c, reading readings[2],
                            cmx_cohort_derivatives *sum)
{
    int n = 3 * c->k;

    sum->k = c->k;
    for (int a = 0; a < n; a++) {
        sum->stiffness[a] = readings[0].gradient[a] = readings[1].gradient[a] = 0;
        memset(sum->hessian[a], 0, (size_t)n * sizeof(double));
    }
    for (int i = 0; i < 2; i++) {
        readings[i].sum = sum;
        add_terms(shape, c, &readings[i]);
    }
    for (int a = 0; a < n; a++) {
        double apart = readings[1].gradient[a] - readings[0].gradient[a];

        sum->gradient[a] = readings[0].gradient[a] + readings[1].weight * apart;
        for (int b = 0; b < n; b++)
            sum->hessian[a][b] += readings[0].weight * readings[1].weight * apart *
                                  (readings[1].gradient[b] - readings[0].gradient[b]);
    }
}

/* The log of the Jacobian from θ, which holds the means themselves, to the prior's logs. */
static double log_jacobian(const contrasts *c, cmx_cohort_derivatives *sum)
{
    double value = -c->log_means - (c->gaps < c->k - 1 ? log(c->k - 1) : 0);

    for (int j = 0; sum && j < c->k; j++)
        if (c->gaps == c->k - 1 || j == 0 || j == c->k - 1)
            sum->gradient[3 * j + CMX_MEAN] -= 1;
    for (const contrast *gap = c->log_gap; gap < c->log_gap + c->gaps; gap++) {
        value -= gap->value;
        if (sum) {
            sum->gradient[gap->plus] -= gap->first;
            sum->gradient[gap->minus] += gap->first;
            add_cross(gap, gap, -gap->second, sum);
        }
    }
    return value;
}

/* From derivatives in the logs of the means to those in the means. */
static void unlog_means(const cmx_mixture *mixture, cmx_cohort_derivatives *d)
{
    for (int j = 0; j < mixture->k; j++) {
        int own = 3 * j + CMX_MEAN;
        double per_mean = 1 / mixture->cohorts[j].mean;

        d->hessian[own][own] -= d->gradient[own];
        d->gradient[own] *= per_mean;
        d->stiffness[own] *= per_mean * per_mean;
        for (int c = 0; c < 3 * mixture->k; c++) {
            d->hessian[own][c] *= per_mean;
            d->hessian[c][own] *= per_mean;
        }
    }
}

static double log_density(const cmx_group_shape *shape, bool of_theta, const cmx_map *map,
                          const double *theta, const cmx_mixture *mixture, cmx_derivatives *sum)
{
    contrasts c;
    reading readings[2];
    cmx_cohort_derivatives by_cohort;
    double chances[2];

    if (!find_contrasts(&map->model, mixture, &c))
        return -INFINITY;
    for (int masses = 0; masses < 2; masses++) {
        reading *r = &readings[masses];

        r->power = masses ? 3 : 1;
        r->log_power = masses ? log(3) : 0;
        r->sum = NULL;
        add_terms(shape, &c, r);
        chances[masses] =
            r->density + log(masses ? CMX_CHANCE_OF_MASSES : 1 - CMX_CHANCE_OF_MASSES);
    }

    double density = cmx_softmax(chances, 2) + log(readings->precision);
    readings[0].weight = chances[0];
    readings[1].weight = chances[1];
    if (sum)
        add_derivatives(shape, &c, readings, &by_cohort);
    if (of_theta)
        density += log_jacobian(&c, sum ? &by_cohort : NULL);
    if (sum) {
        unlog_means(mixture, &by_cohort);
        cmx_map_chain(map, theta, mixture, &by_cohort, sum);
    }
    return density;
}

static double in_theta(const void *shape, const cmx_map *map, const double *theta,
                       const cmx_mixture *mixture, cmx_derivatives *sum)
{
    return log_density(shape, true, map, theta, mixture, sum);
}

static double in_logs(const void *shape, const cmx_map *map, const double *theta,
                      const cmx_mixture *mixture, cmx_derivatives *sum)
{
    return log_density(shape, false, map, theta, mixture, sum);
}

cmx_prior cmx_group_prior(cmx_group_kind kind)
{
    return (cmx_prior){in_theta, &cmx_group_shapes[kind]};
}

cmx_prior cmx_group_prior_in_logs(cmx_group_kind kind)
{
    return (cmx_prior){in_logs, &cmx_group_shapes[kind]};
}
