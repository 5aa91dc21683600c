#include "infer/key.h"

#include <math.h>

#include "base/vector.h"
#include "fit/climb.h"
#include "model/regroup.h"

enum { MOST_CLASSES = 200 };

/* These did best on real samples; see docs/performance.md. In the refit all sizes weigh as at most
 * so many animals. Ages count as near within so many SDs. */
static const double most_trusted = 50, near_sds = 0.5;

/* The worth of a mixture that was refitted, and of one that could not be. */
static const double refitted_worth = 4, plain_worth = 1.5;

typedef double by_cohort[CMX_MAX_COHORTS];

typedef struct {
    const cmx_sample *classes;
    int k;
    by_cohort *fitted, *aged; /* the fit's chances, and the aged animals, in each class */
    double *all_aged, *reach;
} evidence;

/* The aged animals around one class, weighed by their nearness. */
typedef struct {
    by_cohort observed, expected;
    double total;
} neighbourhood;

static double nearness(const evidence *e, size_t c, size_t other)
{
    return exp(-cmx_square((e->classes->classes[other].value - e->classes->classes[c].value) /
                           e->reach[c]) /
               2);
}

static neighbourhood around(const evidence *e, size_t c)
{
    neighbourhood near = {0};

    for (size_t other = 0; other < e->classes->n_classes; other++) {
        double weight = e->all_aged[other] > 0 ? nearness(e, c, other) : 0;

        near.total += weight * e->all_aged[other];
        for (int j = 0; weight > 0 && j < e->k; j++) {
            near.observed[j] += weight * e->aged[other][j];
            near.expected[j] += weight * e->all_aged[other] * e->fitted[other][j];
        }
    }
    return near;
}

static void correct(const double *fitted, const neighbourhood *near, int k, double worth,
                    double *chances)
{
    double sum = 0;

    for (int j = 0; j < k; j++)
        sum += chances[j] =
            cmx_max(fitted[j] + (near->observed[j] - near->expected[j]) / (near->total + worth), 0);
    for (int j = 0; j < k; j++)
        chances[j] /= sum;
}

static void gather(evidence *e, double scale, const cmx_mixture *fit)
{
    const cmx_sample *classes = e->classes;
    cmx_density density;

    cmx_density_init(&density, fit);
    for (size_t c = 0; c < classes->n_classes; c++) {
        cmx_density_at(&density, classes->classes[c].lower, classes->classes[c].upper,
                       e->fitted[c]);
        for (int j = 0; j < fit->k; j++) {
            int label = fit->cohorts[j].label;

            e->aged[c][j] =
                label ? scale * classes->known[c * (size_t)classes->n_groups + (size_t)label - 1]
                      : 0;
            e->all_aged[c] += e->aged[c][j];
            e->reach[c] += near_sds * e->fitted[c][j] * fit->cohorts[j].sd;
        }
        e->reach[c] = cmx_max(e->reach[c], 1e-100);
    }
}

/* The variance is that of sampling in two phases: of all the animals, and then of the aged ones,
 * each of which speaks for some that were not aged. */
static void count_shares(const evidence *e, double scale, double *speaks_for, cmx_age_key *key)
{
    const cmx_sample *classes = e->classes;
    double n = scale * cmx_sample_total(classes);
    by_cohort variance = {0};

    for (size_t c = 0; c < classes->n_classes; c++) {
        neighbourhood near = around(e, c);
        double *chances = key->chances + c * (size_t)e->k;
        double others = cmx_max(scale * classes->classes[c].count - e->all_aged[c], 0);

        correct(e->fitted[c], &near, e->k, key->worth, chances);
        for (int j = 0; j < e->k; j++)
            key->share[j] += (e->aged[c][j] + others * chances[j]) / n;
        for (size_t other = 0; other < classes->n_classes; other++)
            speaks_for[other] +=
                e->all_aged[other] > 0 ? others * nearness(e, c, other) / (near.total + 1) : 0;
    }
    for (size_t c = 0; c < classes->n_classes; c++)
        for (int j = 0; j < e->k; j++) {
            double chance = key->chances[c * (size_t)e->k + (size_t)j];

            variance[j] +=
                e->all_aged[c] * speaks_for[c] * (speaks_for[c] + 1) * chance * (1 - chance);
        }
    for (int j = 0; j < e->k; j++)
        key->share_se[j] = sqrt(variance[j] + n * key->share[j] * (1 - key->share[j])) / n;
}

/* Taking the aged animals' sizes out of the likelihood again leaves their ages given their sizes.
 * Spreads are tied, as few animals are left to settle them. False if some cohort has none. */
static bool refit_to_ages(const cmx_sample *classes, double scale, cmx_model model,
                          cmx_pool *scratch, cmx_mixture *mixture)
{
    cmx_fit fit = {*mixture, .damping = 0.1};
    cmx_sample tempered = *classes;
    cmx_grid grid;

    for (int g = 0; g < classes->n_groups; g++)
        if (cmx_sample_known(classes, g) == 0)
            return false;
    tempered.classes =
        cmx_pool_copy(scratch, classes->classes, classes->n_classes, sizeof(cmx_class));
    for (size_t c = 0; tempered.classes && c < classes->n_classes; c++)
        tempered.classes[c].count /= 1 + scale * cmx_sample_total(classes) / most_trusted;
    if (!tempered.classes || !cmx_grid_init(&grid, &tempered, scale, scratch))
        return false;
    if (!model.prior && !model.fixed)
        model.spread = CMX_PROPORTIONAL;
    cmx_newton(&grid, &model, &fit, (cmx_effort){100, 1e-4});
    for (int j = 0; j < mixture->k; j++)
        if (!isfinite(fit.height.loglik) ||
            fit.mixture.cohorts[j].label != mixture->cohorts[j].label ||
            !fit.mixture.cohorts[j].label)
            return false;
    *mixture = fit.mixture;
    return true;
}

bool cmx_make_key(const cmx_sample *sample, double scale, const cmx_model *model,
                  const cmx_mixture *fit, bool trusted, cmx_pool *pool, cmx_age_key *key)
{
    *key = (cmx_age_key){*sample, .chances = NULL};
    if (sample->n_classes > MOST_CLASSES && !cmx_merge(sample, MOST_CLASSES, pool, &key->classes))
        return false;

    size_t n = key->classes.n_classes;
    cmx_pool scratch = {0};
    evidence e = {&key->classes,
                  fit->k,
                  cmx_pool_alloc(&scratch, n, sizeof(by_cohort)),
                  cmx_pool_alloc(&scratch, n, sizeof(by_cohort)),
                  cmx_pool_alloc(&scratch, n, sizeof(double)),
                  cmx_pool_alloc(&scratch, n, sizeof(double))};
    double *speaks_for = cmx_pool_alloc(&scratch, n, sizeof *speaks_for);

    key->chances = cmx_pool_alloc(pool, n, (size_t)fit->k * sizeof *key->chances);

    cmx_mixture base = *fit;
    if (trusted || cmx_all_known(sample) == 0)
        key->worth = INFINITY;
    else
        key->worth = refit_to_ages(&key->classes, scale, *model, &scratch, &base) ? refitted_worth
                                                                                  : plain_worth;

    bool done = key->chances && !scratch.failed;

    if (done) {
        gather(&e, scale, &base);
        count_shares(&e, scale, speaks_for, key);
    }
    cmx_pool_free(&scratch);
    return done;
}
