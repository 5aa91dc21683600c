/* The likelihood has many maxima: halving K and leaving every other cohort empty fits about as
 * well. So a wide grid is glanced at, the best for each K are fitted to a few dates, the best of
 * those to all dates, and they are compared by BIC with a charge for every cohort in use. */
#include "track/hunt.h"

#include "base/parallel.h"
#include "base/vector.h"
#include "model/goodness.h"

#include <math.h>
#include <stdlib.h>

enum { RATES = 20, LENGTHS = 5, BIRTHS = 10, SCOUTED_DATES = 16, FINALISTS = 6 };

static const cmx_interval rates_tried = {0.07, 3.5}, rates_allowed = {0.01, 12};
static const double scouting_cv = 0.1, oldest_age = 60;
/* Counts that scatter less than this much beyond chance are taken as they are. */
static const double least_dispersion = 1.3;

typedef struct {
    cmx_stock stock;
    double charge; /* the log of the sample size for each free share */
    int shares;
    double bic;
} contender;

typedef struct {
    contender *contenders;
    cmx_interval sizes; /* of nearly all the animals */
    double animals, dispersion, oldest;
} field;

static bool copy_stock(cmx_stock *copy, const cmx_stock *stock, cmx_pool *pool)
{
    *copy = *stock;
    copy->visits = cmx_pool_copy(pool, stock->visits, stock->n, sizeof *stock->visits);
    return copy->visits != NULL;
}

static void set_spread(cmx_stock *stock, cmx_spread spread)
{
    stock->spread = spread;
    stock->lower[CMX_POWER] = spread == CMX_UNEQUAL ? -0.5 : cmx_spread_power(spread);
    stock->upper[CMX_POWER] = spread == CMX_UNEQUAL ? 2 : cmx_spread_power(spread);
    stock->curve.theta[CMX_POWER] =
        cmx_clamp(stock->curve.theta[CMX_POWER], stock->lower[CMX_POWER], stock->upper[CMX_POWER]);
}

static cmx_stock blank_stock(const cmx_visit *visits, size_t n, const cmx_plan *plan, bool seasonal,
                             field *f)
{
    cmx_stock stock = {.family = plan->families[0], .n = n};
    double least_sd = 0, sum = 0;

    f->sizes = (cmx_interval){INFINITY, 0};
    for (const cmx_visit *v = visits; v < visits + n; v++) {
        f->sizes.lower = cmx_min(f->sizes.lower, cmx_sample_quantile(&v->problem->sample, 0.01));
        f->sizes.upper = cmx_max(f->sizes.upper, cmx_sample_quantile(&v->problem->sample, 0.99));
        f->animals += v->problem->exact.total;
        sum += v->problem->exact.total * cmx_sample_mean(&v->problem->sample);
        least_sd = cmx_max(least_sd, v->problem->limits.sd.lower);
    }
    double typical = sum / f->animals, largest = f->sizes.upper;
    stock.curve = (cmx_curve){
        {[CMX_LOG_SPREAD] = log(scouting_cv * typical), [CMX_POWER] = 0.75}, typical, least_sd};

    const cmx_interval limits[CMX_CURVE_PARAMETERS] = {
        [CMX_LOG_LINF] = {log(largest / 2), log(largest * 10)},
        [CMX_LOG_K] = {log(rates_allowed.lower), log(rates_allowed.upper)},
        [CMX_BIRTH] = {-3, 3},
        [CMX_SEASON_COS] = {-seasonal, seasonal},
        [CMX_SEASON_SIN] = {-seasonal, seasonal},
        [CMX_LOG_SPREAD] = {log(typical / 1000), log(typical / 2)}};
    for (int p = 0; p < CMX_CURVE_PARAMETERS; p++) {
        stock.lower[p] = limits[p].lower;
        stock.upper[p] = limits[p].upper;
    }
    /* The loosest spread on offer leads the search. */
    cmx_spread loosest = plan->spreads[0];
    for (int s = 1; s < plan->n_spreads; s++)
        loosest = plan->spreads[s] > loosest ? plan->spreads[s] : loosest;
    set_spread(&stock, loosest);
    return stock;
}

static void count_shares(contender *c, double dispersion)
{
    c->charge = c->shares = 0;
    for (const cmx_visit *v = c->stock.visits; v < c->stock.visits + c->stock.n; v++) {
        int present = 0;

        for (int slot = 0; slot < v->k; slot++)
            present += v->share[slot] > 0;
        c->shares += present - 1;
        c->charge += (present - 1) * log(1 + v->problem->exact.total / dispersion);
    }
}

static int curve_parameters(const cmx_stock *stock)
{
    int n = 0;

    for (int p = 0; p < CMX_CURVE_PARAMETERS; p++)
        n += stock->lower[p] < stock->upper[p];
    return n;
}

static void score(contender *c, const field *f)
{
    count_shares(c, f->dispersion);
    c->bic = -2 * c->stock.loglik / f->dispersion + c->charge +
             curve_parameters(&c->stock) * log(f->animals / f->dispersion);
    if (isnan(c->bic))
        c->bic = INFINITY;
}

static void refit(cmx_stock *stock, double oldest, cmx_effort effort)
{
    cmx_stock_populate(stock, oldest);
    cmx_stock_fit(stock, effort);
}

static void scout(void *context, size_t index)
{
    const field *f = context;
    cmx_stock *stock = &f->contenders[index].stock;
    cmx_curve best = stock->curve;
    double best_score = -INFINITY, *theta = stock->curve.theta;

    theta[CMX_LOG_K] = log(rates_tried.lower) +
                       log(rates_tried.upper / rates_tried.lower) * (double)index / (RATES - 1);
    for (int length = 0; length < LENGTHS; length++)
        for (int birth = 0; birth < BIRTHS; birth++) {
            theta[CMX_LOG_LINF] = log(0.8 * f->sizes.upper) + 0.17 * length;
            theta[CMX_BIRTH] = (birth + 0.5 * (length % 2)) / BIRTHS;
            cmx_stock_populate(stock, oldest_age);

            double glance = cmx_stock_glance(stock);
            if (glance > best_score) {
                best_score = glance;
                best = stock->curve;
            }
        }
    stock->curve = best;
    refit(stock, oldest_age, (cmx_effort){6, 0.1});
    refit(stock, oldest_age, (cmx_effort){12, 0.05});
}

static void fit_all_dates(void *context, size_t index)
{
    const field *f = context;

    refit(&f->contenders[index].stock, oldest_age, (cmx_effort){20, 0.01});
}

static void prune_and_score(void *context, size_t index)
{
    const field *f = context;
    contender *c = &f->contenders[index];

    cmx_stock_prune(&c->stock, f->dispersion / 2);
    score(c, f);
}

static void fit_final(void *context, size_t index)
{
    const field *f = context;
    contender *c = &f->contenders[index];

    c->stock.fine = true;
    refit(&c->stock, f->oldest, (cmx_effort){60, 1e-4});
    cmx_stock_prune(&c->stock, 0);
    score(c, f);
}

/* The deviance per degree of freedom, under the curve of highest likelihood. No curve fits
 * real animals exactly, and without this, large samples would buy needless cohorts to patch it. */
static double dispersion_of(const contender *contenders, size_t n, cmx_pool *pool)
{
    const cmx_stock *best = &contenders->stock;
    double deviance = 0, df = 0;

    for (size_t i = 1; i < n; i++)
        if (contenders[i].stock.loglik > best->loglik)
            best = &contenders[i].stock;
    for (const cmx_visit *v = best->visits; isfinite(best->loglik) && v < best->visits + best->n;
         v++) {
        int years[CMX_MAX_COHORTS];
        cmx_mixture mixture = cmx_stock_mixture(best, v, years);
        cmx_goodness goodness;

        pool->failed |= !cmx_goodness_of(&v->problem->sample, v->problem->scale, &mixture,
                                         mixture.k - 1, &goodness);
        if (goodness.pooled_df > 0) {
            deviance += goodness.pooled_g2;
            df += goodness.pooled_df;
        }
    }
    return deviance > least_dispersion * df && deviance > df + 3 * sqrt(2 * df) ? deviance / df : 1;
}

static int by_bic(const void *left, const void *right)
{
    const contender *a = left, *b = right;

    return (a->bic > b->bic) - (a->bic < b->bic);
}

static void rank(field *f, size_t n, double given_dispersion, cmx_pool *pool)
{
    f->dispersion = given_dispersion > 0 ? given_dispersion : dispersion_of(f->contenders, n, pool);
    cmx_parallel(n, prune_and_score, f);
    qsort(f->contenders, n, sizeof *f->contenders, by_bic);
}

static bool differ(const cmx_curve *a, const cmx_curve *b, double by)
{
    return fabs(a->theta[CMX_LOG_K] - b->theta[CMX_LOG_K]) > by ||
           fabs(remainder(a->theta[CMX_BIRTH] - b->theta[CMX_BIRTH], 1)) > by;
}

/* Golden-ratio picks cover all seasons, where every twelfth month would not. */
static size_t pick_dates(const cmx_visit *visits, size_t n, cmx_visit *picked)
{
    size_t wanted = n < SCOUTED_DATES ? n : SCOUTED_DATES, taken[SCOUTED_DATES], kept = 0;

    for (int i = 0; kept < wanted; i++) {
        size_t at = (size_t)(fmod(i * 0.6180339887498949, 1) * (double)n), seen = 0;

        while (seen < kept && taken[seen] != at)
            seen++;
        if (seen == kept)
            picked[kept++] = visits[taken[seen] = at];
    }
    return kept;
}

/* Moves the distinct leaders to the front, and gives them all the dates. */
static size_t pick_finalists(field *f, const cmx_visit *visits, size_t n, cmx_pool *pool)
{
    size_t kept = 0;

    for (size_t i = 0; i < RATES && kept < FINALISTS; i++) {
        bool distinct = true;

        for (size_t other = 0; other < kept; other++)
            distinct &=
                differ(&f->contenders[i].stock.curve, &f->contenders[other].stock.curve, 0.05);
        if (!distinct)
            continue;
        cmx_stock *stock = &f->contenders[kept++].stock;
        *stock = f->contenders[i].stock;
        stock->visits = cmx_pool_copy(pool, visits, n, sizeof *visits);
        stock->n = n;
    }
    return kept;
}

/* Older ages than any that earned a place would only soak up the tail of the last. */
static double oldest_in_use(const cmx_stock *stock)
{
    double oldest = 0;

    for (const cmx_visit *v = stock->visits; v < stock->visits + stock->n; v++)
        for (int slot = 0; slot < v->k; slot++)
            if (v->share[slot] > 0)
                oldest =
                    cmx_max(oldest, v->date - (v->youngest - slot) - stock->curve.theta[CMX_BIRTH]);
    return oldest + 0.1;
}

static bool choose_model(field *f, const cmx_plan *plan, cmx_pool *pool, cmx_hunt *hunt)
{
    const cmx_stock leader = f->contenders->stock;
    size_t n = 0;

    f->oldest = oldest_in_use(&leader);
    for (int s = 0; s < plan->n_spreads; s++)
        for (int family = 0; family < plan->n_families; family++) {
            cmx_stock *stock = &f->contenders[n++].stock;

            if (!copy_stock(stock, &leader, pool))
                return false;
            stock->family = plan->families[family];
            set_spread(stock, plan->spreads[s]);
        }
    cmx_parallel(n, fit_final, f);
    qsort(f->contenders, n, sizeof *f->contenders, by_bic);
    hunt->best = f->contenders->stock;
    hunt->dispersion = f->dispersion;
    hunt->bic = f->contenders->bic;
    hunt->df = f->contenders->shares + curve_parameters(&hunt->best);
    return true;
}

bool cmx_hunt_curve(const cmx_visit *visits, size_t n, const cmx_plan *plan, bool seasonal,
                    double dispersion, cmx_pool *pool, cmx_hunt *hunt)
{
    contender contenders[RATES];
    field f = {.contenders = contenders};
    cmx_visit picked[SCOUTED_DATES];
    cmx_stock blank = blank_stock(visits, n, plan, seasonal, &f);

    blank.visits = picked;
    blank.n = pick_dates(visits, n, picked);
    for (size_t i = 0; i < RATES; i++)
        if (!copy_stock(&contenders[i].stock, &blank, pool))
            return false;
    cmx_parallel(RATES, scout, &f);
    rank(&f, RATES, dispersion, pool);

    size_t finalists = pick_finalists(&f, visits, n, pool);
    if (pool->failed)
        return false;
    cmx_parallel(finalists, fit_all_dates, &f);
    rank(&f, finalists, dispersion, pool);

    hunt->rival_distance = INFINITY;
    for (size_t i = finalists - 1; i > 0; i--)
        if (differ(&contenders[i].stock.curve, &contenders->stock.curve, 0.2)) {
            hunt->rival = contenders[i].stock.curve;
            hunt->rival_distance = contenders[i].bic - contenders->bic;
        }
    return choose_model(&f, plan, pool, hunt) && !pool->failed;
}
