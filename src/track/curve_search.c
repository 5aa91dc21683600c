/* The likelihood has many maxima: halving K and leaving every other cohort empty fits about as
 * well. So a wide grid is glanced at, the best for each K are fitted to a few dates, the best of
 * those to all dates, and they are compared by BIC with a charge for every cohort in use. */
#include "track/curve_search.h"

#include "base/parallel.h"
#include "base/vector.h"
#include "model/goodness.h"
#include "rules/dispersion.h"

#include <math.h>
#include <stdlib.h>

enum { RATES = 20, LENGTHS = 5, BIRTHS = 10, SCOUTED_DATES = 26, FINALISTS = 6 };

static const cmx_interval rates_tried = {0.07, 3.5}, rates_allowed = {0.01, 12};
static const double scouting_cv = 0.1, oldest_age = 60;

/* Real year classes stray a little from any curve. Taken at face value, large samples would prefer
 * a slow curve with dozens of ages, which can copy any shape. So when curves are compared, no
 * sample counts as more than this many animals, as is usual in stock assessment. */
static const double most_trusted = 150;
/* A strong year class stays strong. Under a wrong curve, a mode is passed from class to class. */
static const double turnover_charge = 25;
/* Between curves that fit alike, one with K nearer this is the likelier; log K has a unit SD. */
static const double usual_rate = 0.6;

typedef struct {
    cmx_stock stock;
    double score; /* like BIC, on the trusted animals */
} contender;

typedef struct {
    contender *contenders;
    cmx_interval sizes; /* of nearly all the animals */
    double animals, oldest;
} field;

static bool copy_stock(cmx_stock *copy, const cmx_stock *stock, cmx_pool *pool)
{
    *copy = *stock;
    return cmx_stock_take_visits(copy, stock->visits, stock->n, pool);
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

/* The ages from the youngest present to the oldest. Those between are charged for even if they are
 * empty, since year classes seldom fail. */
static int ages_spanned(const cmx_part *part)
{
    int first = 0, last = part->k - 1;

    while (first < last && part->share[first] == 0)
        first++;
    while (first < last && part->share[last] == 0)
        last--;
    return last - first + 1;
}

static int curve_parameters(const cmx_stock *stock)
{
    int n = 0;

    for (int p = 0; p < CMX_CURVE_PARAMETERS; p++)
        n += stock->lower[p] < stock->upper[p];
    return n;
}

/* From 0, when the year classes have the same shares on both dates, to 1, when none is on both.
 * The youngest may still be recruiting, so its rise counts for nothing. A year class is `shift`
 * slots on at the later date. */
static double turnover(const cmx_part *before, const cmx_part *after, int shift)
{
    int first = 0;
    double common = 0, earlier = 0, later = 0;

    while (first + 1 < before->k && before->share[first] == 0)
        first++;
    if (first + shift >= 0 && first + shift < after->k &&
        after->share[first + shift] > before->share[first])
        first++;
    for (int slot = first; slot < CMX_MAX_COHORTS; slot++) {
        double was = slot < before->k ? before->share[slot] : 0;
        double is = slot + shift >= 0 && slot + shift < after->k ? after->share[slot + shift] : 0;

        common += sqrt(was * is);
        earlier += was;
        later += is;
    }
    return later > 0 ? later * (1 - common / sqrt(earlier * later + 1e-12)) : 0;
}

static double score_of(const cmx_stock *stock)
{
    double score = cmx_square(stock->curve.theta[CMX_LOG_K] - log(usual_rate)), trusted = 0;

    for (size_t i = 0; i < stock->n; i++) {
        const cmx_visit *v = &stock->visits[i];
        const cmx_part *part = &stock->parts[i];

        score += -2 * part->loglik * v->trusted / v->problem->exact.total +
                 (ages_spanned(part) - 1) * log1p(v->trusted);
        trusted += v->trusted;
        if (v > stock->visits && v->date - v[-1].date < 1.2)
            score += turnover_charge * turnover(part - 1, part, v->youngest - v[-1].youngest) *
                     cmx_min(cmx_min(v->trusted, v[-1].trusted) / 20, 1);
    }
    return isnan(score) ? INFINITY : score + curve_parameters(stock) * log(trusted);
}

static void refit(cmx_stock *stock, double oldest, cmx_effort effort)
{
    cmx_stock_populate(stock, oldest);
    cmx_stock_fit(stock, effort);
}

static void prune_and_score(contender *c)
{
    cmx_stock_prune(&c->stock, true);
    c->score = score_of(&c->stock);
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
    prune_and_score(&f->contenders[index]);
}

static void fit_all_dates(void *context, size_t index)
{
    contender *c = &((const field *)context)->contenders[index];

    refit(&c->stock, oldest_age, (cmx_effort){20, 0.01});
    prune_and_score(c);
}

static void fit_final(void *context, size_t index)
{
    const field *f = context;
    contender *c = &f->contenders[index];

    c->stock.fine = true;
    refit(&c->stock, f->oldest, (cmx_effort){60, 1e-4});
    cmx_stock_prune(&c->stock, false);
    c->score = -2 * c->stock.loglik + curve_parameters(&c->stock) * log(f->animals);
}

/* Sets the deviance per degree of freedom, where that is clearly above 1, and the parameters. */
static void assess(cmx_curve_fit *found, cmx_pool *pool)
{
    const cmx_stock *best = &found->best;
    double deviance = 0, df = 0;

    found->df = curve_parameters(best);
    for (const cmx_visit *v = best->visits; isfinite(best->loglik) && v < best->visits + best->n;
         v++) {
        int years[CMX_MAX_COHORTS];
        cmx_mixture mixture = cmx_stock_mixture(best, (size_t)(v - best->visits), years);
        cmx_goodness goodness;

        found->df += mixture.k - 1;
        pool->failed |= !cmx_goodness_of(&v->problem->sample, v->problem->scale, &mixture,
                                         mixture.k - 1, &goodness);
        if (goodness.pooled_df > 0) {
            deviance += goodness.pooled_g2;
            df += goodness.pooled_df;
        }
    }
    found->dispersion = cmx_exceeds_chance(deviance / df, df) ? deviance / df : 1;
}

static int by_score(const void *left, const void *right)
{
    const contender *a = left, *b = right;

    return (a->score > b->score) - (a->score < b->score);
}

static void run_and_rank(field *f, size_t n, cmx_job *job)
{
    cmx_parallel(n, job, f);
    qsort(f->contenders, n, sizeof *f->contenders, by_score);
}

static bool differ(const cmx_curve *a, const cmx_curve *b, double by)
{
    return fabs(a->theta[CMX_LOG_K] - b->theta[CMX_LOG_K]) > by ||
           fabs(remainder(a->theta[CMX_BIRTH] - b->theta[CMX_BIRTH], 1)) > by;
}

/* A run of neighbouring dates shows growth best; this takes the run with most animals to trust. */
static size_t pick_dates(const cmx_visit *visits, size_t n, size_t *first)
{
    size_t length = n < SCOUTED_DATES ? n : SCOUTED_DATES;
    double trusted = 0, most = 0;

    *first = 0;
    for (size_t i = 0; i < n; i++) {
        trusted += visits[i].trusted - (i >= length ? visits[i - length].trusted : 0);
        if (i + 1 >= length && trusted > most + 1e-6) {
            most = trusted;
            *first = i + 1 - length;
        }
    }
    return length;
}

/* Moves the distinct leaders to the front, and gives them all the dates. */
static size_t pick_finalists(field *f, const cmx_visit *visits, size_t n, cmx_pool *pool)
{
    size_t kept = 0;

    for (size_t i = 0; i < RATES && kept < FINALISTS; i++) {
        bool distinct = true;

        for (size_t other = 0; other < kept; other++)
            distinct &=
                differ(&f->contenders[i].stock.curve, &f->contenders[other].stock.curve, 0.1);
        if (!distinct)
            continue;
        cmx_stock *stock = &f->contenders[kept++].stock;
        *stock = f->contenders[i].stock;
        cmx_stock_take_visits(stock, visits, n, pool);
    }
    return kept;
}

/* Older ages than any that earned a place would only soak up the tail of the last. */
static double oldest_in_use(cmx_stock *stock, double dispersion)
{
    double oldest = 0;

    for (cmx_visit *v = stock->visits; v < stock->visits + stock->n; v++)
        v->trusted = v->problem->exact.total / dispersion;
    cmx_stock_prune(stock, true);
    for (size_t i = 0; i < stock->n; i++) {
        const cmx_visit *v = &stock->visits[i];

        for (int slot = 0; slot < stock->parts[i].k; slot++)
            if (stock->parts[i].share[slot] > 0)
                oldest =
                    cmx_max(oldest, v->date - (v->youngest - slot) - stock->curve.theta[CMX_BIRTH]);
    }
    return oldest + 0.1;
}

static bool choose_model(field *f, const cmx_plan *plan, cmx_pool *pool, cmx_curve_fit *found)
{
    size_t n = 0;

    /* With the curve settled, every animal counts again. */
    found->best = f->contenders->stock;
    refit(&found->best, oldest_age, (cmx_effort){5, 0.01});
    assess(found, pool);
    f->oldest = oldest_in_use(&found->best, found->dispersion);
    for (int s = 0; s < plan->n_spreads; s++)
        for (int family = 0; family < plan->n_families; family++) {
            cmx_stock *stock = &f->contenders[n++].stock;

            if (!copy_stock(stock, &found->best, pool))
                return false;
            stock->family = plan->families[family];
            set_spread(stock, plan->spreads[s]);
        }
    run_and_rank(f, n, fit_final);
    found->best = f->contenders->stock;
    assess(found, pool);
    return true;
}

bool cmx_search_curves(cmx_visit *visits, size_t n, const cmx_plan *plan, bool seasonal,
                       double dispersion, cmx_pool *pool, cmx_curve_fit *found)
{
    contender contenders[RATES];
    field f = {.contenders = contenders};
    cmx_stock blank = blank_stock(visits, n, plan, seasonal, &f);

    for (cmx_visit *v = visits; v < visits + n; v++)
        v->trusted = cmx_min(v->problem->exact.total / cmx_max(dispersion, 1), most_trusted);
    size_t first;
    blank.n = pick_dates(visits, n, &first);
    blank.visits = visits + first;
    for (size_t i = 0; i < RATES; i++)
        if (!copy_stock(&contenders[i].stock, &blank, pool))
            return false;
    run_and_rank(&f, RATES, scout);

    size_t finalists = pick_finalists(&f, visits, n, pool);
    if (pool->failed)
        return false;
    run_and_rank(&f, finalists, fit_all_dates);

    found->rival_distance = INFINITY;
    for (size_t i = finalists - 1; i > 0; i--)
        if (differ(&contenders[i].stock.curve, &contenders->stock.curve, 0.2)) {
            found->rival = contenders[i].stock.curve;
            found->rival_distance = contenders[i].score - contenders->score;
        }
    if (!choose_model(&f, plan, pool, found))
        return false;
    if (dispersion > 0)
        found->dispersion = dispersion;
    found->bic = -2 * found->best.loglik / found->dispersion +
                 found->df * log(f.animals / found->dispersion);
    return !pool->failed;
}
