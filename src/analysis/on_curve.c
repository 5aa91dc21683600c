/* Follows year classes along one growth curve. */
#include "analysis/advice.h"
#include "analysis/conclude.h"
#include "analysis/habits.h"
#include "analysis/plan.h"
#include "analysis/series.h"
#include "base/vector.h"
#include "infer/standard_errors.h"
#include "track/curve_search.h"

#include <limits.h>
#include <math.h>

static const double close_rival = 10, loose_error = 0.2, least_animals = 30;

#define warn(series, ...) cmx_note(&(series)->warnings, &(series)->pool, __VA_ARGS__)

/* The fitted curve's derivatives, kept so that each sample's errors need no new pass over all. */
typedef struct {
    cmx_objective objective;
    cmx_derivatives derivatives;
    cmx_curve curve;
    double inflation, level;
} uncertainty;

static double kept_derivatives(void *context, const double *theta, cmx_derivatives *derivatives)
{
    (void)theta;
    *derivatives = ((const uncertainty *)context)->derivatives;
    return 0;
}

static bool estimate(const uncertainty *u, cmx_derived derived, const cmx_scale *scales,
                     cmx_estimate *estimates)
{
    double values[CMX_MAX_TARGETS], errors[CMX_MAX_TARGETS];
    bool found = cmx_delta_errors(&u->objective, u->curve.theta, &derived, errors);

    derived.evaluate(derived.context, u->curve.theta, values);
    for (int i = 0; i < derived.n; i++)
        estimates[i] = cmx_wald_estimate(values[i], found ? u->inflation * errors[i] : NAN,
                                         scales ? scales[i] : CMX_LOG, u->level);
    return found;
}

static void growth_values(const void *context, const double *theta, double *values)
{
    const cmx_series *series = context;
    const double *fitted = series->curve.theta;
    cmx_curve curve = cmx_curve_at(&series->curve, theta);
    double fitted_phase = atan2(fitted[CMX_SEASON_SIN], fitted[CMX_SEASON_COS]) / (2 * CMX_PI);

    values[CMX_LINF] = exp(theta[CMX_LOG_LINF]);
    values[CMX_K] = exp(theta[CMX_LOG_K]);
    values[CMX_PHI_PRIME] = (theta[CMX_LOG_K] + 2 * theta[CMX_LOG_LINF]) / log(10);
    /* Times wrap around the year where the fit does, so that they stay smooth near it. */
    values[CMX_T0] = theta[CMX_BIRTH] - floor(fitted[CMX_BIRTH]);
    values[CMX_RECRUITMENT] = cmx_curve_reaches(&curve, series->recruit_size) -
                              floor(cmx_curve_reaches(&series->curve, series->recruit_size));
    values[CMX_AMPLITUDE] = hypot(theta[CMX_SEASON_COS], theta[CMX_SEASON_SIN]);
    values[CMX_PHASE] =
        fitted_phase - floor(fitted_phase) +
        remainder(atan2(theta[CMX_SEASON_SIN], theta[CMX_SEASON_COS]) / (2 * CMX_PI) - fitted_phase,
                  1);
}

typedef struct {
    const cmx_curve *curve;
    double date;
    int k, years[CMX_MAX_COHORTS];
} year_classes;

static void means_and_sds(const void *context, const double *theta, double *values)
{
    const year_classes *classes = context;
    cmx_curve curve = cmx_curve_at(classes->curve, theta);

    for (int j = 0; j < classes->k; j++) {
        values[j] = cmx_curve_mean(&curve, classes->years[j], classes->date);
        values[classes->k + j] = cmx_curve_sd(&curve, values[j]);
    }
}

/* A sample's own free values are its shares; the curve gives it the rest. */
static void record_model(cmx_analysis *a, const cmx_problem *problem, const cmx_stock *stock)
{
    cmx_fixed *fixed = cmx_pool_alloc(&a->log.pool, 1, sizeof *fixed);
    cmx_candidate *candidate = cmx_pool_alloc(&a->log.pool, 1, sizeof *candidate);
    int k = a->choice.mixture.k;
    if (!fixed || !candidate)
        return;

    for (int j = 0; j < k; j++)
        for (cmx_quantity quantity = CMX_MEANS; quantity <= CMX_SDS; quantity++) {
            fixed->held[quantity][j] = true;
            fixed->value[quantity][j] = cmx_cohort_value(&a->choice.mixture.cohorts[j], quantity);
        }
    a->choice.model =
        (cmx_model){stock->family, CMX_UNEQUAL, CMX_FREE, k, fixed, .limits = problem->limits};
    *candidate =
        (cmx_candidate){stock->family,
                        stock->spread,
                        k,
                        k - 1,
                        cmx_loglik(&problem->exact, &a->choice.mixture) / a->prepared.scale,
                        cmx_log_certainty(&problem->exact, &a->choice.mixture) / a->prepared.scale,
                        .least_share = INFINITY,
                        .least_separation = INFINITY,
                        .converged = stock->converged};
    a->choice.selection =
        (cmx_selection){candidate, 1, problem->exact.total / a->prepared.scale,
                        .n_effective = problem->exact.total / a->choice.dispersion};
    cmx_rank(&a->choice.selection, &a->plan);
    a->log.pool.failed |= !cmx_goodness_of(&a->prepared.sample, a->prepared.scale,
                                           &a->choice.mixture, k - 1, &a->choice.goodness);
}

/* One EM step frees each mean from the curve, and shows how far its own animals lie from it. */
static void record_observed_means(cmx_analysis *a, const cmx_grid *grid)
{
    cmx_score score;

    cmx_loglik_score(grid, &a->choice.mixture, CMX_GRADIENT, &score);
    for (int j = 0; j < a->choice.mixture.k; j++) {
        const cmx_score_sums *e = &score.expected[j];
        const cmx_component *c = &score.density.components[j];
        double sd;

        c->family->refit(c, *e, &a->followed.observed_mean[j], &sd);
    }
}

static void record_sample(cmx_series *series, const cmx_stock *stock, const cmx_visit *visit,
                          const uncertainty *u, cmx_analysis *a)
{
    year_classes classes = {.curve = &series->curve, .date = visit->date};

    a->choice.mixture = cmx_stock_mixture(stock, (size_t)(visit - stock->visits), classes.years);
    a->choice.dispersion = series->dispersion;
    classes.k = a->choice.mixture.k;
    record_model(a, visit->problem, stock);
    if (!cmx_check_memory(&a->log, NULL))
        return;

    cmx_describe_mixture(a->task.settings, &a->prepared.sample, &a->choice, &a->findings);
    record_observed_means(a, &visit->problem->fine);
    cmx_wald_estimates(&visit->problem->fine, &a->choice.model, &a->choice.mixture,
                       &a->findings.targets, a->choice.dispersion, u->level, a->findings.estimates);
    estimate(u, (cmx_derived){2 * classes.k, means_and_sds, &classes}, NULL,
             &a->findings.estimates[cmx_target_of(&a->findings.targets, CMX_MEANS, 0)]);
    cmx_rate_cohorts(&a->choice, &a->findings);
    for (int j = 0; j < classes.k; j++) {
        a->followed.track[j] = classes.years[j] - series->first_year;
        a->followed.ids[j] = cmx_pool_format(
            &a->log.pool, "%.0f", floor(classes.years[j] + series->curve.theta[CMX_BIRTH]));
        if (a->followed.track[j] >= series->n_tracks)
            series->n_tracks = a->followed.track[j] + 1;
    }
    cmx_advise_on_strays(a, &a->log);
}

static void advise(cmx_series *series, const cmx_curve_fit *found, bool has_errors, double largest)
{
    const cmx_estimate *linf = &series->values[CMX_LINF], *k = &series->values[CMX_K];
    const char *noun = series->analyses->log.noun;
    bool at_limit = false;

    for (int p = CMX_LOG_LINF; p <= CMX_LOG_K; p++)
        at_limit |= series->curve.theta[p] <= found->best.lower[p] ||
                    series->curve.theta[p] >= found->best.upper[p];
    if (!has_errors || at_limit || k->se > loose_error * k->value ||
        linf->se > loose_error * linf->value)
        warn(series,
             "The data do not pin the curve down%s. More dates or more large %s would "
             "help; --growth none needs no curve.",
             has_errors ? "" : ", so it has no standard errors", noun);
    else if (linf->value > 1.5 * largest)
        warn(series,
             "Linf is far beyond the largest %s (%g), so it and K rest on extrapolation. "
             "Phi-prime is safer to compare.",
             noun, largest);
    if (found->rival_distance < close_rival)
        warn(series,
             "Another curve fits almost as well (BIC %.1f higher): Linf %.4g, K %.3g. Use "
             "what you know of their ages, and compare with --growth none.",
             found->rival_distance, exp(found->rival.theta[CMX_LOG_LINF]),
             exp(found->rival.theta[CMX_LOG_K]));
    if (series->dispersion > 1 && series->analyses->task.settings->dispersion == 0)
        warn(
            series,
            "The counts stray from the curve %.3g times as much as chance allows, and the "
            "errors were widened to match. Check --plot FILE.pdf; %s--growth none may suit better.",
            series->dispersion, series->growth == CMX_PLAIN_CURVE ? "--growth seasonal or " : "");
    if (!series->converged)
        warn(series,
             "The fit of the curve did not converge. Try a simpler --spread, or --growth none.");
}

static void record_series(cmx_series *series, cmx_curve_fit *found, const cmx_analysis **owners)
{
    static const cmx_scale scales[CMX_N_GROWTH_VALUES] = {
        [CMX_LINF] = CMX_LOG, [CMX_K] = CMX_LOG, [CMX_AMPLITUDE] = CMX_LOG};
    cmx_stock *stock = &found->best;
    cmx_joint joint = cmx_stock_joint(stock);
    uncertainty u = {cmx_joint_objective(&joint), .curve = stock->curve,
                     .inflation = sqrt(found->dispersion),
                     .level = series->analyses->task.settings->level};
    double largest = 0;

    u.objective.evaluate(&joint, u.curve.theta, &u.derivatives);
    u.objective.evaluate = kept_derivatives;
    u.objective.context = &u;
    series->followed = true;
    series->curve = stock->curve;
    series->family = stock->family;
    series->spread = stock->spread;
    series->converged = stock->converged;
    series->df = found->df;
    series->bic = found->bic;
    series->dispersion = found->dispersion;
    series->first_year = INT_MAX;
    series->recruit_size = INFINITY;
    for (const cmx_visit *v = stock->visits; v < stock->visits + stock->n; v++) {
        int oldest = v->youngest - stock->parts[v - stock->visits].k + 1;

        series->first_year = cmx_min_int(series->first_year, oldest);
        series->recruit_size = cmx_min(series->recruit_size, v->problem->sample.classes->value);
        largest = cmx_max(largest, cmx_sample_span(&v->problem->sample).upper);
    }
    for (size_t i = 0; i < stock->n; i++) {
        cmx_analysis *a = &series->analyses[owners[i] - series->analyses];

        record_sample(series, stock, &stock->visits[i], &u, a);
        series->loglik += cmx_is_fitted(a) ? cmx_chosen(a)->loglik : 0;
    }
    advise(series, found,
           estimate(&u, (cmx_derived){CMX_N_GROWTH_VALUES, growth_values, series}, scales,
                    series->values),
           largest);
}

static bool make_ready(cmx_analysis *a, cmx_workspace *workspace)
{
    if (a->prepared.sample.classes->upper <= 0)
        return cmx_give_up(&a->log, CMX_REFUSED,
                           "line %u has the size %g, but a growth curve needs sizes above zero.",
                           a->prepared.sample.classes->line, a->prepared.sample.classes->value);
    return cmx_allow_for_heaps(&a->task, &a->log, &a->prepared) &&
           cmx_complete_plan(&a->task, true, 0, &a->log, &a->plan) &&
           cmx_set_up_workspace(&a->prepared, &a->log, workspace);
}

static void give_up_all(cmx_series *series, const char *reason)
{
    for (cmx_analysis *a = series->analyses; a < series->analyses + series->n; a++)
        if (cmx_is_fitted(a) && cmx_check_memory(&a->log, &series->pool))
            cmx_give_up(&a->log, CMX_THIN, "%s", reason);
}

void cmx_follow_on_curve(cmx_series *series, cmx_workspace *workspaces)
{
    cmx_visit *visits = cmx_pool_alloc(&series->pool, series->n, sizeof *visits);
    const cmx_analysis **owners = cmx_pool_alloc(&series->pool, series->n, sizeof(cmx_analysis *));
    size_t n = 0;
    double animals = 0;
    bool sizes_vary = false;

    for (size_t i = 0; visits && owners && i < series->n; i++) {
        cmx_analysis *a = &series->analyses[i];

        if (cmx_is_fitted(a) && make_ready(a, &workspaces[i])) {
            animals += workspaces[i].problem.exact.total;
            sizes_vary |= cmx_sample_occupied(&a->prepared.sample) > 1;
            owners[n] = a;
            visits[n++] =
                (cmx_visit){.problem = &workspaces[i].problem, .date = a->task.entry->date};
        }
    }

    cmx_curve_fit found;
    if (n < 2 || animals < least_animals)
        give_up_all(series,
                    "a growth curve needs at least two dates and 30 sizes. Try --growth none.");
    else if (!sizes_vary)
        give_up_all(series, "all sizes of a date are the same. Is this the right column?");
    else if (!cmx_search_curves(visits, n, &owners[0]->plan, series->growth == CMX_SEASONAL_CURVE,
                                owners[0]->task.settings->dispersion, &series->pool, &found) ||
             !isfinite(found.best.loglik))
        give_up_all(series, "no growth curve could account for these sizes. Try --growth none.");
    else
        record_series(series, &found, owners);
}
