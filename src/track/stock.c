#include "track/stock.h"

#include <math.h>

/* A sample with more tiles than this is fitted on its merged classes. */
enum { MOST_TILES = 17 };

/* Ages whose means are closer than this, in SDs, cannot be told apart; the oldest stands for all.
 */
static const double least_spacing = 0.3;

/* A cohort reaches this many SDs from its mean, and is born once its mean is this many above 0. */
static const double reach = 3, least_mean = 0.3;

/* A cohort that adds less than this to the log-likelihood is empty. */
static const double empty_charge = 0.05;

static const cmx_grid *grid_of(const cmx_problem *problem, bool fine)
{
    return fine && problem->fine.n_tiles <= MOST_TILES ? &problem->fine : &problem->coarse;
}

bool cmx_stock_take_visits(cmx_stock *stock, const cmx_visit *visits, size_t n, cmx_pool *pool)
{
    size_t tiles = 1;

    for (size_t i = 0; i < n; i++)
        if (grid_of(visits[i].problem, true)->n_tiles > tiles)
            tiles = grid_of(visits[i].problem, true)->n_tiles;
    stock->visits = cmx_pool_copy(pool, visits, n, sizeof *visits);
    stock->parts = cmx_pool_alloc(pool, n, sizeof *stock->parts);
    stock->n = n;
    stock->workspace = cmx_share_problem_new(tiles, pool);
    return stock->visits && stock->parts && stock->workspace;
}

static void populate(const cmx_curve *curve, double oldest, cmx_visit *visit, cmx_part *part)
{
    cmx_interval span = cmx_sample_span(&visit->problem->coarse_sample);
    double previous = -INFINITY;

    visit->youngest = (int)floor(visit->date - curve->theta[CMX_BIRTH]);
    part->k = 0;
    for (int year = visit->youngest; part->k < CMX_MAX_COHORTS; year--) {
        double mean = cmx_curve_mean(curve, year, visit->date), sd = cmx_curve_sd(curve, mean);
        bool too_old = visit->date - year - curve->theta[CMX_BIRTH] > oldest ||
                       mean - previous < least_spacing * sd;

        if (part->k > 0 && (too_old || mean - reach * sd > span.upper))
            break;
        previous = mean;

        /* The largest of those below the sample is kept, in case none comes nearer. */
        if (!(mean > 0) || mean + reach * sd < span.lower) {
            visit->youngest = year;
            part->k = 0;
        }
        part->used[part->k] = true;
        part->share[part->k++] = 1;
        if (too_old && mean > 0)
            break;
    }
}

void cmx_stock_populate(cmx_stock *stock, double oldest)
{
    for (size_t i = 0; i < stock->n; i++) {
        stock->parts[i].grid = grid_of(stock->visits[i].problem, stock->fine);
        populate(&stock->curve, oldest, &stock->visits[i], &stock->parts[i]);
    }
}

static bool cohort_at(const void *context, const double *theta, size_t sample, int slot,
                      cmx_cohort *cohort)
{
    const cmx_stock *stock = context;
    const cmx_visit *visit = &stock->visits[sample];
    cmx_curve curve = cmx_curve_at(&stock->curve, theta);
    cmx_interval caught = cmx_gear_reach(&visit->problem->sample.gear);
    double mean = cmx_curve_mean(&curve, visit->youngest - slot, visit->date);
    double sd = cmx_curve_sd(&curve, mean);

    *cohort = (cmx_cohort){.mean = mean, .sd = sd};

    /* The far tail of a cohort that the gear misses could mimic any edge effect. */
    return mean > least_mean * sd && mean + reach * sd >= caught.lower &&
           mean - reach * sd <= caught.upper;
}

static void derivatives_at(const void *context, const double *theta, size_t sample, int slot,
                           double *of_mean, double *of_log_sd)
{
    const cmx_stock *stock = context;
    const cmx_visit *visit = &stock->visits[sample];
    cmx_curve curve = cmx_curve_at(&stock->curve, theta);

    cmx_curve_derivatives(&curve, visit->youngest - slot, visit->date, of_mean, of_log_sd);
}

cmx_joint cmx_stock_joint(const cmx_stock *stock)
{
    cmx_joint_map map = {stock->family, CMX_CURVE_PARAMETERS, stock->lower, stock->upper,
                         cohort_at,     derivatives_at,       stock};

    return (cmx_joint){map, stock->parts, stock->n, stock->workspace};
}

cmx_mixture cmx_stock_mixture(const cmx_stock *stock, size_t visit, int *years)
{
    cmx_joint joint = cmx_stock_joint(stock);
    int slots[CMX_MAX_COHORTS];
    cmx_mixture mixture = cmx_joint_mixture(&joint, stock->curve.theta, visit, slots);

    for (int j = 0; j < mixture.k; j++)
        years[j] = stock->visits[visit].youngest - slots[j];
    return mixture;
}

/* The log-likelihood of the trusted animals, less up to 1 for each cohort in use. */
double cmx_stock_glance(cmx_stock *stock)
{
    cmx_joint joint = cmx_stock_joint(stock);
    double score = 0;

    for (size_t i = 0; i < stock->n && isfinite(score); i++) {
        const cmx_part *part = &stock->parts[i];
        double animals = stock->visits[i].trusted;

        score += animals / part->grid->total * cmx_joint_glance(&joint, stock->curve.theta, i);
        for (int slot = 0; slot < part->k; slot++)
            score -= cmx_min(animals * part->share[slot], 1);
    }
    return score;
}

void cmx_stock_fit(cmx_stock *stock, cmx_effort effort)
{
    cmx_joint joint = cmx_stock_joint(stock);
    cmx_objective objective = cmx_joint_objective(&joint);
    double *theta = stock->curve.theta;

    for (int p = 0; p < CMX_CURVE_PARAMETERS; p++)
        theta[p] = cmx_clamp(theta[p], stock->lower[p], stock->upper[p]);
    stock->converged = cmx_maximise(&objective, theta, 0.01, effort).converged;

    /* The last curve that was evaluated may have been turned down. */
    stock->loglik = 0;
    for (size_t i = 0; i < stock->n; i++)
        stock->loglik += cmx_joint_solve(&joint, theta, i);
}

void cmx_stock_prune(cmx_stock *stock, bool strictly)
{
    cmx_joint joint = cmx_stock_joint(stock);

    stock->loglik = 0;
    for (size_t i = 0; i < stock->n; i++) {
        double trusted = stock->visits[i].trusted, charge = empty_charge;

        if (strictly)
            charge = stock->parts[i].grid->total / trusted * log1p(trusted) / 2;
        stock->loglik += cmx_joint_prune(&joint, stock->curve.theta, i, charge);
    }
}
