/* Follows year classes along one growth curve. */
#include "analysis/advice.h"
#include "analysis/habits.h"
#include "analysis/plan.h"
#include "analysis/stock_values.h"
#include "base/vector.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double least_animals = 30, longest_years = 200, nudge = 1e-3;

/* A year class is listed on a date if so many of it should be in the catch. */
static const double least_listed = 0.5;

/* The curve's size zero mostly falls before the true birth, so that is dated from this part of L∞.
 */
static const double size_at_birth = 0.08;

/* The slots that one date lists, by rising mean, and the variances of its targets. */
typedef struct {
    cmx_analysis *analysis;
    int ages[CMX_MAX_COHORTS]; /* of its known groups */
    int k, slots[CMX_MOST_AGES];
    double variances[CMX_MAX_TARGETS];
} listing;

static cmx_mixture mixture_at(const cmx_stock *stock, const double *x, size_t date,
                              const listing *listed)
{
    cmx_curve curve = cmx_curve_at(x, stock->spread);
    cmx_mixture mixture = {.family = stock->family, .k = listed->k};
    double weights[CMX_MOST_AGES] = {0};

    for (int j = 0; j < listed->k; j++) {
        cmx_year_class own = {-INFINITY, NAN, NAN};

        cmx_slot_class(stock, &curve, x, date, listed->slots[j], &own);
        weights[j] = own.log_number;
        mixture.cohorts[j] = (cmx_cohort){0, own.mean, own.sd, 0};
    }
    cmx_softmax(weights, listed->k);
    for (int j = 0; j < listed->k; j++)
        mixture.cohorts[j].weight = weights[j];
    return mixture;
}

static void list_slots(const cmx_series *series, const cmx_stock *stock, size_t date,
                       listing *listed)
{
    listing all = {0};
    cmx_year_class own;
    cmx_density density;
    double shares[CMX_MAX_COHORTS] = {0}, animals = stock->catches->of[date].animals;

    for (int slot = 0; slot < stock->ages; slot++)
        if (cmx_slot_class(stock, &series->curve, stock->x, date, slot, &own))
            all.slots[all.k++] = slot;
    cmx_mixture mixture = mixture_at(stock, stock->x, date, &all);
    if (cmx_density_init(&density, &mixture))
        cmx_shares_caught(&density, &listed->analysis->prepared.sample.gear, shares);

    int fullest = cmx_largest(shares, all.k);
    for (int j = 0; j < all.k; j++) {
        int place = listed->k;
        if (j != fullest && !(shares[j] * animals >= least_listed))
            continue;

        for (listed->k++;
             place > 0 && mixture.cohorts[listed->slots[place - 1] - all.slots[0]].mean >
                              mixture.cohorts[j].mean;
             place--)
            listed->slots[place] = listed->slots[place - 1];
        listed->slots[place] = all.slots[j];
    }
}

/* The curve gives a sample its means and SDs, so only its shares count as its own parameters. */
static void record_model(cmx_analysis *a, const cmx_problem *problem, const cmx_stock *stock)
{
    cmx_candidate *candidate = cmx_pool_alloc(&a->log.pool, 1, sizeof *candidate);
    int k = a->choice.mixture.k;
    if (!candidate)
        return;

    a->choice.model =
        (cmx_model){stock->family, CMX_UNEQUAL, CMX_FREE, k, .limits = problem->limits};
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
    bool possible = isfinite(cmx_loglik_score(grid, &a->choice.mixture, CMX_GRADIENT, &score));

    for (int j = 0; j < a->choice.mixture.k; j++) {
        const cmx_component *c = &score.density.components[j];
        double sd;

        a->followed.observed_mean[j] = NAN;
        if (possible)
            c->family->refit(c, score.expected[j], &a->followed.observed_mean[j], &sd);
    }
}

static void record_sample(cmx_series *series, const cmx_stock *stock, size_t date, listing *listed,
                          cmx_workspace *workspace)
{
    cmx_analysis *a = listed->analysis;
    int to_birth =
        stock->catches->has_ages
            ? stock->to_birth
            : (int)floor(cmx_curve_reaches(&series->curve, size_at_birth * series->curve.linf));

    /* Known ages have done their work, and may be of year classes that are not listed. */
    a->prepared.sample.known = NULL;
    a->prepared.sample.gear.net = series->curve.net;
    list_slots(series, stock, date, listed);
    a->choice.mixture = mixture_at(stock, stock->x, date, listed);
    a->choice.dispersion = cmx_max(stock->dispersion, a->prepared.design_effect);
    if (cmx_set_up_workspace(&a->prepared, &a->log, workspace))
        record_model(a, &workspace->problem, stock);
    if (!cmx_check_memory(&a->log, NULL))
        return;

    cmx_describe_mixture(a->task.settings, &a->prepared.sample, &a->choice, &a->findings);
    record_observed_means(a, &workspace->problem.fine);
    for (int j = 0; j < listed->k; j++) {
        int year = cmx_slot_year(stock, date, listed->slots[j]);

        a->followed.track[j] = year - series->first_year;
        a->followed.ids[j] = cmx_pool_format(&a->log.pool, "%d", year + to_birth);
        a->followed.age[j] = cmx_max_int((int)floor(a->task.entry->date) - year - to_birth, 0);
        series->n_tracks = cmx_max_int(series->n_tracks, a->followed.track[j] + 1);
    }
    series->loglik += cmx_chosen(a)->loglik;
    cmx_advise_on_strays(a, &a->log);
}

static void add_variances(const cmx_stock *stock, const double *x, size_t date, listing *listed)
{
    const cmx_findings *findings = &listed->analysis->findings;
    cmx_mixture moved = mixture_at(stock, x, date, listed);
    double values[CMX_MAX_TARGETS];

    cmx_targets_evaluate(&findings->targets, &moved, values);
    for (int t = 0; t < findings->targets.n; t++)
        listed->variances[t] += cmx_square((values[t] - findings->estimates[t].value) / nudge);
}

static void record_errors(cmx_curve_fit *found, listing *listings)
{
    const cmx_stock *stock = &found->best;

    for (int direction = 0; direction < cmx_n_directions(stock); direction++) {
        const double *x = cmx_stock_moved(stock, &found->scoring, direction, nudge);

        for (size_t date = 0; date < stock->n; date++)
            if (cmx_is_fitted(listings[date].analysis))
                add_variances(stock, x, date, &listings[date]);
    }
    for (const listing *listed = listings; listed < listings + stock->n; listed++) {
        cmx_analysis *a = listed->analysis;
        cmx_estimate *e = a->findings.estimates;

        for (int t = 0; t < a->findings.targets.n; t++)
            e[t] = cmx_wald_estimate(e[t].value, sqrt(listed->variances[t]),
                                     t < listed->k ? CMX_LOGIT : CMX_LOG, a->task.settings->level);
        if (cmx_is_fitted(a))
            cmx_rate_cohorts(&a->choice, &a->findings);
    }
}

static void record_series(cmx_series *series, cmx_curve_fit *found, listing *listings,
                          cmx_workspace *workspaces)
{
    const cmx_stock *stock = &found->best;

    series->followed = true;
    series->growth = cmx_is_seasonal(stock) ? CMX_SEASONAL_CURVE : CMX_PLAIN_CURVE;
    series->curve = cmx_curve_at(stock->x, stock->spread);
    series->family = stock->family;
    series->has_ages = stock->catches->has_ages;
    series->converged = stock->converged;
    series->dispersion = stock->dispersion;
    memcpy(series->departure, stock->departure, sizeof series->departure);
    series->first_year = stock->first_year;
    series->recruit_size = INFINITY;
    for (size_t date = 0; date < stock->n; date++) {
        series->recruit_size =
            cmx_min(series->recruit_size, stock->catches->of[date].sample->classes->value);
        record_sample(series, stock, date, &listings[date],
                      &workspaces[listings[date].analysis - series->analyses]);
    }
    record_errors(found, listings);
    cmx_estimate_growth(series, found);
    cmx_advise_on_growth(series, found);
}

static bool read_ages(cmx_analysis *a, int *ages)
{
    for (int g = 0; a->prepared.sample.known && g < a->prepared.sample.n_groups; g++) {
        const char *label = a->prepared.labels[g + 1],
                   *digits = label + strcspn(label, "0123456789");
        char *end;
        double age = strtod(digits, &end);

        if (end == digits || age != floor(age) || age > longest_years || *label == '-')
            return cmx_give_up(&a->log, CMX_REFUSED,
                               "with track, --known needs ages in whole years, and not \"%.40s\".",
                               label);
        ages[g] = (int)age;
    }
    return true;
}

static bool make_ready(cmx_analysis *a)
{
    if (a->prepared.sample.classes->upper <= 0)
        return cmx_give_up(&a->log, CMX_REFUSED,
                           "line %u has the size %g, but a growth curve needs sizes above zero.",
                           a->prepared.sample.classes->line, a->prepared.sample.classes->value);
    return cmx_allow_for_heaps(&a->task, &a->log, &a->prepared) &&
           cmx_complete_plan(&a->task, true, (cmx_known_groups){0}, &a->log, &a->plan);
}

static void give_up_all(cmx_series *series, const char *reason)
{
    for (cmx_analysis *a = series->analyses; a < series->analyses + series->n; a++)
        if (cmx_is_fitted(a) && cmx_check_memory(&a->log, &series->pool))
            cmx_give_up(&a->log, CMX_THIN, "%s", reason);
}

/* NULL if there is none. */
static const char *objection_to(const cmx_catch *of, size_t n)
{
    double animals = 0;
    bool sizes_vary = false;

    for (const cmx_catch *own = of; own < of + n; own++) {
        animals += own->scale * cmx_sample_total(own->sample);
        sizes_vary |= cmx_sample_occupied(own->sample) > 1;
    }
    if (n < 2 || animals < least_animals)
        return "a growth curve needs at least two dates and 30 sizes. Try --growth none.";
    if (of[n - 1].date - of->date > longest_years)
        return "the dates span over 200 years. Look for a mistyped one.";
    return sizes_vary ? NULL : "all sizes of a date are the same. Is this the right column?";
}

void cmx_follow_on_curve(cmx_series *series, cmx_workspace *workspaces)
{
    const cmx_settings *settings = series->analyses->task.settings;
    cmx_catch *of = cmx_pool_alloc(&series->pool, series->n, sizeof *of);
    listing *listings = cmx_pool_alloc(&series->pool, series->n, sizeof *listings);
    size_t n = 0;
    if (!of || !listings)
        return;

    for (cmx_analysis *a = series->analyses; a < series->analyses + series->n; a++)
        if (cmx_is_fitted(a) && make_ready(a) && read_ages(a, listings[n].ages)) {
            listings[n].analysis = a;
            of[n] = (cmx_catch){.sample = &a->prepared.sample,
                                .ages = listings[n].ages,
                                .scale = a->prepared.scale,
                                .design_effect = a->prepared.design_effect,
                                .date = a->task.entry->date};
            n++;
        }
    if (objection_to(of, n)) {
        give_up_all(series, objection_to(of, n));
        return;
    }

    cmx_catches catches;
    cmx_curve_fit found;
    if (cmx_catches_init(&catches, of, n, &series->pool) &&
        cmx_search_curves(&(cmx_curve_question){&catches, &settings->stock,
                                                &listings->analysis->plan, settings->dispersion,
                                                series->progress},
                          &series->pool, &found))
        record_series(series, &found, listings, workspaces);
    else
        give_up_all(series, "no growth curve could account for these sizes. Try --growth none.");
}
