#include "track/stock.h"

#include "base/matrix.h"
#include "base/vector.h"
#include "track/shares.h"

#include <math.h>
#include <string.h>

enum { P = CMX_CURVE_PARAMETERS };

/* Ages whose means are closer than this, in SDs, cannot be told apart; the oldest stands for all.
 */
static const double least_spacing = 0.3;

static const cmx_grid *grid_of(const cmx_stock *stock, const cmx_visit *visit)
{
    const cmx_problem *problem = visit->problem;

    return stock->fine && problem->fine.n_tiles <= CMX_MOST_SHARE_TILES ? &problem->fine
                                                                        : &problem->coarse;
}

static void populate(const cmx_curve *curve, double oldest, cmx_visit *visit)
{
    cmx_interval span = cmx_sample_span(&visit->problem->coarse_sample);
    double previous = -INFINITY;

    visit->youngest = (int)floor(visit->date - curve->theta[CMX_BIRTH]);
    visit->k = 0;
    for (int year = visit->youngest; visit->k < CMX_MAX_COHORTS; year--) {
        double mean = cmx_curve_mean(curve, year, visit->date), sd = cmx_curve_sd(curve, mean);
        bool too_old = visit->date - year - curve->theta[CMX_BIRTH] > oldest ||
                       mean - previous < least_spacing * sd;

        if (visit->k > 0 && (too_old || mean - 3 * sd > span.upper))
            break;
        previous = mean;
        /* The largest of those below the sample is kept, in case none comes nearer. */
        if (!(mean > 0) || mean + 3 * sd < span.lower) {
            visit->youngest = year;
            visit->k = 0;
        }
        visit->used[visit->k] = true;
        visit->share[visit->k++] = 1;
        if (too_old && mean > 0)
            break;
    }
}

void cmx_stock_populate(cmx_stock *stock, double oldest)
{
    for (size_t i = 0; i < stock->n; i++)
        populate(&stock->curve, oldest, &stock->visits[i]);
}

/* The cohorts of one sample under the present curve. */
typedef struct {
    cmx_mixture mixture;
    int slot[CMX_MAX_COHORTS]; /* each one's place in the visit */
    bool used[CMX_MAX_COHORTS];
    double share[CMX_MAX_COHORTS];
} lineup;

static void line_up(const cmx_stock *stock, const cmx_visit *visit, bool only_present, lineup *l)
{
    cmx_interval range = cmx_gear_reach(&visit->problem->sample.gear);

    l->mixture.family = stock->family;
    l->mixture.k = 0;
    for (int slot = 0; slot < visit->k; slot++) {
        if (!visit->used[slot] || (only_present && visit->share[slot] == 0))
            continue;

        double mean = cmx_curve_mean(&stock->curve, visit->youngest - slot, visit->date);
        double sd = cmx_curve_sd(&stock->curve, mean);
        /* The far tail of a cohort outside the range could mimic any edge effect. */
        if (!(mean > 0.3 * sd) || mean + 3 * sd < range.lower || mean - 3 * sd > range.upper)
            continue;

        int j = l->mixture.k++;
        l->mixture.cohorts[j] = (cmx_cohort){1, mean, sd, 0};
        l->slot[j] = slot;
        l->used[j] = true;
        l->share[j] = visit->share[slot];
    }
}

static void keep_shares(const lineup *l, cmx_visit *visit)
{
    memset(visit->share, 0, sizeof visit->share);
    for (int j = 0; j < l->mixture.k; j++) {
        visit->share[l->slot[j]] = l->share[j];
        visit->used[l->slot[j]] = l->used[j];
    }
}

static cmx_mixture weighted(const cmx_visit *visit, lineup *l)
{
    cmx_interval range = cmx_gear_reach(&visit->problem->sample.gear);
    cmx_density density;
    double sum = 0;

    cmx_density_init(&density, &l->mixture);
    for (int j = 0; j < l->mixture.k; j++)
        sum += l->mixture.cohorts[j].weight =
            l->share[j] / cmx_density_share(&density, j, range.lower, range.upper);
    for (int j = 0; j < l->mixture.k; j++)
        l->mixture.cohorts[j].weight /= sum;
    return l->mixture;
}

cmx_mixture cmx_stock_mixture(const cmx_stock *stock, const cmx_visit *visit, int *years)
{
    lineup l;

    line_up(stock, visit, true, &l);
    for (int j = 0; j < l.mixture.k; j++)
        years[j] = visit->youngest - l.slot[j];
    return weighted(visit, &l);
}

double cmx_stock_glance(cmx_stock *stock)
{
    double score = 0;

    for (cmx_visit *visit = stock->visits; visit < stock->visits + stock->n; visit++) {
        cmx_share_problem problem;
        lineup l;

        line_up(stock, visit, false, &l);
        if (!cmx_share_problem_init(&problem, grid_of(stock, visit), &l.mixture))
            return -INFINITY;

        double animals = visit->trusted;
        score += animals / problem.total * cmx_shares_roughly(&problem, l.used, 3, l.share);
        for (int j = 0; j < l.mixture.k; j++)
            score -= cmx_min(animals * l.share[j], 1);
    }
    return score;
}

/* The weights adjust to any change of curve, which flattens the likelihood by a Schur complement.
 */
static void release_weights(const cmx_score *score, double (*moved)[CMX_MAX_COORDINATES],
                            double *hessian)
{
    int n = score->density.k - 1, heaviest = cmx_largest(score->density.weight, n + 1),
        row[CMX_MAX_COHORTS];
    double factor[CMX_MAX_COHORTS * CMX_MAX_COHORTS], cross[P][CMX_MAX_COHORTS];

    for (int a = 0; a < n; a++) {
        row[a] = 3 * (a + (a >= heaviest)) + CMX_LOG_WEIGHT;
        for (int b = 0; b <= a; b++)
            factor[a * n + b] =
                -score->hessian[row[a]][row[b]] * (a == b ? 1 + 1e-6 : 1) + (a == b) * 1e-6;
    }
    if (!cmx_cholesky(factor, n))
        return;
    for (int p = 0; p < P; p++) {
        for (int a = 0; a < n; a++)
            cross[p][a] = moved[p][row[a]];
        cmx_solve_lower(factor, n, cross[p]);
    }
    for (int i = 0; i < P * P; i++)
        hessian[i] += cmx_dot(cross[i / P], cross[i % P], n);
}

/* The curve's own second derivatives are left out: their terms have mean zero. */
static bool add_slope(const cmx_stock *stock, const cmx_visit *visit, cmx_derivatives *derivatives)
{
    int years[CMX_MAX_COHORTS];
    cmx_mixture mixture = cmx_stock_mixture(stock, visit, years);
    cmx_score score;
    if (!isfinite(cmx_loglik_score(grid_of(stock, visit), &mixture, CMX_HESSIAN, &score)))
        return false;

    int n = 3 * mixture.k;
    double jacobian[P][CMX_MAX_COORDINATES] = {{0}}, moved[P][CMX_MAX_COORDINATES],
           information[CMX_MAX_COORDINATES];
    for (int j = 0; j < mixture.k; j++) {
        double of_mean[P], of_log_sd[P];

        cmx_curve_derivatives(&stock->curve, years[j], visit->date, of_mean, of_log_sd);
        for (int p = 0; p < P; p++) {
            jacobian[p][3 * j + CMX_MEAN] = of_mean[p];
            jacobian[p][3 * j + CMX_LOG_SD] = of_log_sd[p];
        }
    }
    cmx_complete_information(&score, information);
    for (int p = 0; p < P; p++) {
        derivatives->gradient[p] += cmx_dot(jacobian[p], score.gradient, n);
        for (int c = 0; c < n; c++) {
            moved[p][c] = cmx_dot(jacobian[p], score.hessian[c], n);
            derivatives->stiffness[p] += cmx_square(jacobian[p][c]) * information[c];
        }
        for (int q = 0; q < P; q++)
            derivatives->hessian[p * P + q] += cmx_dot(moved[p], jacobian[q], n);
    }
    release_weights(&score, moved, derivatives->hessian);
    return true;
}

static double try_without(const cmx_share_problem *problem, double loglik, int j, double charge,
                          lineup *l)
{
    double shares[CMX_MAX_COHORTS];

    memcpy(shares, l->share, sizeof shares);
    l->used[j] = false;
    double without = cmx_shares_exactly(problem, l->used, shares);
    l->used[j] = !(loglik - without < charge);
    if (l->used[j])
        return loglik;
    memcpy(l->share, shares, sizeof shares);
    return without;
}

typedef enum { KEEP_ALL, DROP_EMPTY, DROP_WEAK } pruning;

/* Solves one sample's shares, and prunes from the oldest cohort down. */
static double solve(const cmx_stock *stock, cmx_visit *visit, pruning prune)
{
    cmx_share_problem problem;
    lineup l;

    line_up(stock, visit, false, &l);
    if (!cmx_share_problem_init(&problem, grid_of(stock, visit), &l.mixture))
        return -INFINITY;

    double loglik = cmx_shares_exactly(&problem, l.used, l.share);
    double charge =
        prune == DROP_WEAK ? problem.total / visit->trusted * log1p(visit->trusted) / 2 : 0.05;
    for (int j = problem.k - 1; prune != KEEP_ALL && j >= 0; j--)
        if (l.share[j] < 0.999)
            loglik = try_without(&problem, loglik, j, charge, &l);
    if (prune != KEEP_ALL)
        memset(visit->used, 0, sizeof visit->used);
    keep_shares(&l, visit);
    return loglik;
}

static double evaluate(void *context, const double *theta, cmx_derivatives *derivatives)
{
    cmx_stock *stock = context;
    double loglik = 0;

    memmove(stock->curve.theta, theta, sizeof stock->curve.theta);
    for (int p = 0; p < P; p++)
        derivatives->gradient[p] = derivatives->stiffness[p] = 0;
    memset(derivatives->hessian, 0, sizeof(double[P * P]));
    for (cmx_visit *visit = stock->visits; visit < stock->visits + stock->n; visit++) {
        loglik += solve(stock, visit, KEEP_ALL);
        if (!isfinite(loglik) || !add_slope(stock, visit, derivatives))
            return -INFINITY;
    }
    return loglik;
}

cmx_objective cmx_stock_objective(cmx_stock *stock)
{
    return (cmx_objective){P, stock->lower, stock->upper, evaluate, stock};
}

static void solve_all(cmx_stock *stock, pruning prune)
{
    stock->loglik = 0;
    for (size_t i = 0; i < stock->n; i++)
        stock->loglik += stock->visits[i].loglik = solve(stock, &stock->visits[i], prune);
}

void cmx_stock_fit(cmx_stock *stock, cmx_effort effort)
{
    cmx_objective objective = cmx_stock_objective(stock);
    double theta[P];

    for (int p = 0; p < P; p++)
        theta[p] = cmx_clamp(stock->curve.theta[p], stock->lower[p], stock->upper[p]);
    stock->converged = cmx_maximise(&objective, theta, 0.01, effort).converged;
    /* The last curve that was evaluated may have been turned down. */
    memcpy(stock->curve.theta, theta, sizeof theta);
    solve_all(stock, KEEP_ALL);
}

void cmx_stock_prune(cmx_stock *stock, bool strictly)
{
    solve_all(stock, strictly ? DROP_WEAK : DROP_EMPTY);
}
