#include "fit/race.h"

#include "fit/starts.h"

#include <math.h>
#include <string.h>

enum { LAP = 5, LAPS = 8 }; /* Newton steps */

/* Merging classes can reorder maxima that are closer than this in log-likelihood. */
static const double merging_error = 3;
static const double fine_tolerance = 1e-4;

static double height_of(const cmx_fit *fit)
{
    return cmx_total(fit->height);
}

void cmx_race_init(cmx_race *race, const cmx_problem *problem, const cmx_model *model,
                   cmx_pace pace)
{
    race->problem = problem;
    race->model = *model;
    race->pace = pace;
    race->pace.tolerance = cmx_min(0.02 + 5e-5 * problem->coarse.total, pace.tolerance);
    race->n_waiting = race->n_maxima = 0;
}

bool cmx_are_alike(const cmx_mixture *a, const cmx_mixture *b)
{
    for (int j = 0; j < a->k; j++) {
        const cmx_cohort *x = &a->cohorts[j], *y = &b->cohorts[j];

        if (fabs(x->mean - y->mean) > 0.3 * x->sd || fabs(x->sd - y->sd) > 0.2 * x->sd)
            return false;
    }
    return true;
}

/* Keeps the best `most` fits, and of two alike only the better. */
static void insert(cmx_fit *fits, int *n, int most, const cmx_fit *fit)
{
    int at = 0;

    while (at < *n && !cmx_are_alike(&fits[at].mixture, &fit->mixture))
        at++;
    if (at == most && at > 0)
        at--;
    if (!isfinite(height_of(fit)) || (at < *n && height_of(&fits[at]) >= height_of(fit)))
        return;
    if (at == *n)
        ++*n;
    for (; at > 0 && height_of(&fits[at - 1]) < height_of(fit); at--)
        fits[at] = fits[at - 1];
    fits[at] = *fit;
}

static bool leads_to_known_maximum(const cmx_race *race, const cmx_fit *fit)
{
    for (int i = 0; i < race->n_maxima; i++)
        if (height_of(&race->maxima[i]) >= height_of(fit) &&
            cmx_are_alike(&race->maxima[i].mixture, &fit->mixture))
            return true;
    return false;
}

void cmx_race_enter(cmx_race *race, const cmx_mixture *start)
{
    cmx_mixture moved = *start;

    cmx_start_respect_fixed(&race->model, &moved);
    cmx_fit fit = cmx_em(&race->problem->coarse, &race->model, &moved, 1);
    if (!leads_to_known_maximum(race, &fit))
        insert(race->waiting, &race->n_waiting, race->pace.runners + race->pace.reserves, &fit);
}

/* One EM step weeds out most starts; a few more rank those that are left. */
static void pick_runners(cmx_race *race)
{
    cmx_fit picked[CMX_MOST_WAITING];
    int n = 0;

    for (int i = 0; i < race->n_waiting; i++) {
        cmx_fit fit = cmx_em(&race->problem->coarse, &race->model, &race->waiting[i].mixture,
                             race->pace.em_steps);

        insert(picked, &n, race->pace.runners, &fit);
    }
    memcpy(race->waiting, picked, (size_t)n * sizeof *picked);
    race->n_waiting = n;
}

void cmx_race_run(cmx_race *race)
{
    if (race->n_waiting > race->pace.runners)
        pick_runners(race);
    for (cmx_fit *fit = race->waiting; fit < race->waiting + race->n_waiting; fit++) {
        /* A runner goes on while its pace could still carry it past the leader. */
        for (int lap = 0; lap < LAPS; lap++) {
            double before = height_of(fit);
            bool leading = race->n_maxima == 0 || before > height_of(&race->maxima[0]);
            if (leads_to_known_maximum(race, fit))
                break;

            cmx_newton(&race->problem->coarse, &race->model, fit,
                       (cmx_effort){leading ? LAP * LAPS : LAP, race->pace.tolerance});
            if (leading || fit->converged ||
                height_of(fit) + race->pace.finishers * (height_of(fit) - before) <
                    height_of(&race->maxima[0]))
                break;
        }
        insert(race->maxima, &race->n_maxima, CMX_MOST_MAXIMA, fit);
    }
    race->n_waiting = 0;
}

cmx_fit cmx_race_finish(const cmx_race *race, double contending)
{
    cmx_fit best = {.height = {-INFINITY, 0}};

    for (int i = 0; i < race->n_maxima && i < race->pace.finishers; i++) {
        cmx_fit fit = race->maxima[i];
        if (height_of(&fit) < height_of(&race->maxima[0]) - merging_error)
            break;

        cmx_finish(&race->problem->fine, &race->model, &fit,
                   isinf(contending) ? fine_tolerance : race->pace.tolerance);
        if (isfinite(contending) && height_of(&fit) > contending)
            cmx_finish(&race->problem->fine, &race->model, &fit, fine_tolerance);
        if (height_of(&fit) > height_of(&best) + 1e-4)
            best = fit;
    }
    return best;
}
