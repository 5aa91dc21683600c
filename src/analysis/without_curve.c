/* Follows cohorts without a curve. Each sample is fitted alone, then again from its neighbours'
 * cohorts; the candidates are then chosen together, so that ones which link up are preferred. */
#include "analysis/advice.h"
#include "analysis/series.h"
#include "analysis/stages.h"
#include "track/link.h"

#include <math.h>

/* A candidate further behind than this, in its criterion, cannot be rescued by its neighbours. */
static const double furthest_behind = 25;
static const double telling_sample = 15;

typedef struct {
    cmx_analysis *analysis;
    cmx_workspace *workspace;
    cmx_mixture alone; /* its choice before the neighbours had a say */
    double *cost;      /* per candidate: of the cheapest path that ends in it */
    size_t *came_from; /* and that path's candidate at the stop before */
    bool telling;
} stop;

typedef struct {
    stop *stops;
    cmx_sightings *seen;
    int n;
    cmx_drift drift;
} route;

static cmx_sightings sightings_of(const stop *s, size_t candidate)
{
    const cmx_mixture *mixture = &s->workspace->search.fits[candidate].mixture;
    cmx_sightings seen = {.n = mixture->k};

    for (int j = 0; j < mixture->k; j++) {
        const cmx_cohort *c = &mixture->cohorts[j];

        seen.at[j] = (cmx_sighting){s->analysis->task.entry->date,
                                    c->mean,
                                    c->sd,
                                    c->weight * s->workspace->search.selection.n_effective,
                                    c->weight,
                                    0};
    }
    return seen;
}

static void find_drift(route *r)
{
    for (int i = 0; i < r->n; i++)
        r->seen[i] = sightings_of(&r->stops[i], r->stops[i].workspace->search.selection.best);
    r->drift = cmx_best_drift(r->seen, r->n);
}

static void search_from_neighbours(void *context, size_t index)
{
    const route *r = context;
    const stop *own = &r->stops[index];
    cmx_mixture hints[4];
    size_t n = 0;

    for (int i = (int)index - 2; i <= (int)index + 2; i++) {
        if (i < 0 || i >= r->n || i == (int)index)
            continue;

        double years = own->analysis->task.entry->date - r->stops[i].analysis->task.entry->date;
        hints[n] = r->stops[i].alone;
        /* After most of a year, the same sizes are likelier to be there again. */
        for (int j = 0; fabs(years) < 0.75 && j < hints[n].k; j++)
            hints[n].cohorts[j].mean = cmx_drifted(&r->drift, hints[n].cohorts[j].mean, years);
        n++;
    }

    cmx_analysis *a = own->analysis;
    if (cmx_fit_candidates(&a->prepared, &a->plan, (cmx_hints){hints, n}, &a->log, own->workspace))
        cmx_allow_for_scatter(a->task.settings->dispersion, &a->prepared, &a->plan, &a->log,
                              own->workspace);
}

static bool is_eligible(const stop *s, size_t candidate)
{
    const cmx_selection *selection = &s->workspace->search.selection;
    const cmx_candidate *c = &selection->candidates[candidate];

    return candidate == selection->best ||
           (c->flaw == CMX_SOUND && cmx_distance(selection, c) < furthest_behind);
}

static void extend_paths(const route *r, const stop *before, stop *s)
{
    const cmx_selection *selection = &s->workspace->search.selection;

    for (size_t c = 0; c < selection->n; c++) {
        cmx_sightings here = sightings_of(s, c);

        s->cost[c] = before || !is_eligible(s, c) ? INFINITY : 0;
        for (size_t b = 0; before && is_eligible(s, c) && b < before->workspace->search.selection.n;
             b++) {
            if (isinf(before->cost[b]))
                continue;

            cmx_sightings there = sightings_of(before, b);
            double cost = before->cost[b] + cmx_align(&r->drift, &there, &here, NULL);
            if (cost < s->cost[c]) {
                s->cost[c] = cost;
                s->came_from[c] = b;
            }
        }
        s->cost[c] += cmx_distance(selection, &selection->candidates[c]) / 2;
    }
}

/* Viterbi's algorithm, over the samples that are large enough to have a say. */
static void choose_together(route *r, cmx_pool *pool)
{
    const stop *last = NULL;

    for (stop *s = r->stops; s < r->stops + r->n; s++) {
        const cmx_selection *selection = &s->workspace->search.selection;

        s->cost = cmx_pool_alloc(pool, selection->n, sizeof *s->cost);
        s->came_from = cmx_pool_alloc(pool, selection->n, sizeof *s->came_from);
        if (pool->failed)
            return;
        s->telling = selection->n_effective >= telling_sample;
        if (s->telling) {
            extend_paths(r, last, s);
            last = s;
        }
    }

    size_t chosen = 0;
    for (size_t c = 1; last && c < last->workspace->search.selection.n; c++)
        if (last->cost[c] < last->cost[chosen])
            chosen = c;
    for (int i = r->n - 1; i >= 0; i--)
        if (r->stops[i].telling) {
            r->stops[i].workspace->search.selection.best = chosen;
            chosen = r->stops[i].came_from[chosen];
        }
}

static void conclude(void *context, size_t index)
{
    const stop *s = &((const route *)context)->stops[index];
    cmx_analysis *a = s->analysis;

    cmx_polish_choice(&s->workspace->problem, &a->plan, &s->workspace->search);
    if (!cmx_analyse_choice(a, s->workspace))
        return;
    if (a->choice.mixture.k != s->alone.k)
        cmx_warn(
            &a->log, "count_from_neighbours",
            "By itself this sample suggests %d cohorts; %d agree better with the dates around it.",
            s->alone.k, a->choice.mixture.k);
    cmx_advise(a, &a->log);
}

/* A, B, ... Z, AA, AB: letters, so that nobody takes an id for an age or a cohort's number. */
static const char *lettered(cmx_pool *pool, int track)
{
    const char *id = "";

    for (track++; track > 0; track = (track - 1) / 26)
        id = cmx_pool_format(pool, "%c%s", 'A' + (track - 1) % 26, id);
    return id;
}

static void name_tracks(cmx_series *series, route *r)
{
    find_drift(r);
    cmx_link(&r->drift, r->seen, r->n, &series->n_tracks);
    for (int i = 0; i < r->n; i++) {
        cmx_analysis *a = r->stops[i].analysis;

        for (int j = 0; j < r->seen[i].n; j++) {
            a->followed.track[j] = r->seen[i].at[j].track;
            a->followed.ids[j] = lettered(&a->log.pool, a->followed.track[j]);
        }
    }
    series->followed = true;
}

typedef struct {
    cmx_series *series;
    cmx_workspace *workspaces;
} first_pass;

static void fit_alone(void *context, size_t index)
{
    const first_pass *pass = context;
    cmx_analysis *a = &pass->series->analyses[index];

    if (cmx_is_fitted(a))
        cmx_analyse_candidates(a, &pass->workspaces[index]);
}

static void drop_failed(route *r)
{
    int kept = 0;

    for (int i = 0; i < r->n; i++)
        if (cmx_is_fitted(r->stops[i].analysis))
            r->stops[kept++] = r->stops[i];
    r->n = kept;
}

void cmx_follow_without_curve(cmx_series *series, cmx_workspace *workspaces)
{
    route r = {.stops = cmx_pool_alloc(&series->pool, series->n, sizeof *r.stops),
               .seen = cmx_pool_alloc(&series->pool, series->n, sizeof *r.seen)};
    if (!r.stops || !r.seen)
        return;

    cmx_parallel_shown(series->n, fit_alone, &(first_pass){series, workspaces},
                       series->analyses->task.settings->progress, "Fitting");
    for (size_t i = 0; i < series->n; i++)
        if (series->analyses[i].log.outcome == CMX_FITTED)
            r.stops[r.n++] = (stop){
                &series->analyses[i], &workspaces[i],
                .alone = workspaces[i].search.fits[workspaces[i].search.selection.best].mixture};
    if (r.n == 0)
        return;

    find_drift(&r);
    cmx_parallel((size_t)r.n, search_from_neighbours, &r);
    drop_failed(&r);
    choose_together(&r, &series->pool);
    cmx_parallel((size_t)r.n, conclude, &r);
    drop_failed(&r);
    if (r.n > 0)
        name_tracks(series, &r);
}
