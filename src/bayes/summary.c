#include "bayes/summary.h"

#include "base/parallel.h"
#include "base/vector.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

int cmx_n_parameters(const cmx_targets *targets)
{
    return targets->n + 2 * (targets->k - 1) + 1;
}

void cmx_record_draw(const cmx_targets *targets, const cmx_mixture *mixture, double loglik,
                     double *values, size_t stride)
{
    double row[CMX_MAX_TARGETS + 2 * CMX_MAX_COHORTS];
    cmx_mixture sorted;
    int n = targets->n;

    /* A labelled cohort is identified by its animals, and keeps its place. */
    bool in_order = true, labelled = mixture->cohorts->label;
    for (int j = 1; j < mixture->k; j++) {
        in_order &= mixture->cohorts[j].mean >= mixture->cohorts[j - 1].mean;
        labelled |= mixture->cohorts[j].label;
    }
    if (!in_order && !labelled) {
        sorted = *mixture;
        cmx_mixture_sort(&sorted);
        mixture = &sorted;
    }

    const cmx_cohort *c = mixture->cohorts;
    cmx_targets_evaluate(targets, mixture, row);
    for (int j = 1; j < targets->k; j++)
        row[n++] = c[j].mean - c[j - 1].mean;
    for (int j = 1; j < targets->k; j++)
        row[n++] = cmx_square(c[j].sd) - cmx_square(c[j - 1].sd);
    row[n++] = -2 * loglik;
    for (int p = 0; p < n; p++)
        values[(size_t)p * stride] = row[p];
}

static cmx_parameter *name_run(cmx_parameter *next, const char *stem, int first, int last)
{
    for (int number = first; number <= last; number++, next++)
        snprintf(next->name, sizeof next->name, number ? "%s%d" : "%s", stem, number);
    return next;
}

static void name_parameters(const cmx_targets *targets, cmx_parameter *next)
{
    for (int quantity = 0; quantity < CMX_N_QUANTITIES; quantity++)
        next = name_run(next, cmx_quantity_names[quantity], 1, targets->k);
    next = name_run(next, "cutoff", 1, targets->n_cutoffs);
    for (int i = 0; i < targets->n_growth; i++)
        next = name_run(next, cmx_growth_target_name(targets, i), 0, 0);
    next = name_run(next, "delta_mean", 2, targets->k);
    next = name_run(next, "delta_var", 2, targets->k);
    name_run(next, "deviance", 0, 0);
}

typedef struct {
    cmx_chain_layout layout;
    cmx_parameter *parameters;
    double level;
    bool failed[CMX_MAX_TARGETS + 2 * CMX_MAX_COHORTS];
} summarising;

static void summarise_one(void *context, size_t p)
{
    summarising *s = context;

    s->failed[p] =
        !cmx_summarise(&s->layout, s->parameters[p].draws, s->level, &s->parameters[p].summary);
}

static void judge(const cmx_targets *targets, cmx_posterior *posterior)
{
    bool any_moves = false;

    posterior->worst_rhat = 1;
    posterior->least_ess = INFINITY;
    for (int p = 0; p < posterior->n_parameters; p++) {
        const cmx_summary *s = &posterior->parameters[p].summary;

        /* A cut-off or L∞ is a ratio with wild tails, which says little about the chains. */
        if (p >= cmx_target_of_cutoff(targets, 0) && p < targets->n)
            continue;
        any_moves |= s->sd > 0;
        posterior->worst_rhat = fmax(posterior->worst_rhat, s->rhat);
        posterior->least_ess = fmin(posterior->least_ess, fmin(s->ess_bulk, s->ess_tail));
    }
    posterior->converged = any_moves && posterior->worst_rhat < CMX_WANTED_RHAT &&
                           posterior->least_ess > CMX_WANTED_ESS;
}

bool cmx_summarise_posterior(const cmx_targets *targets, const double *values, double level,
                             cmx_posterior *posterior)
{
    cmx_pool scratch = {0};
    size_t chains = (size_t)posterior->chains, n = (size_t)posterior->n_parameters;
    summarising s = {.parameters = posterior->parameters, .level = level};
    bool done = cmx_chain_layout_init(&s.layout, chains, posterior->length, &scratch);

    name_parameters(targets, posterior->parameters);
    for (size_t p = 0; p < n; p++)
        posterior->parameters[p].draws = values + p * chains * posterior->length;
    if (done) {
        cmx_parallel(n, summarise_one, &s);
        judge(targets, posterior);
    }
    cmx_pool_free(&scratch);
    return done && !memchr(s.failed, true, n);
}

bool cmx_thinned_mixtures(const cmx_posterior *posterior, const cmx_targets *targets,
                          const cmx_mixture *fit, cmx_pool *pool, cmx_draws *draws)
{
    size_t all = (size_t)posterior->chains * posterior->length;

    draws->n = all < CMX_MOST_DRAWS_KEPT ? all : CMX_MOST_DRAWS_KEPT;
    draws->mixtures = cmx_pool_alloc(pool, draws->n, sizeof *draws->mixtures);
    for (size_t i = 0; draws->mixtures && i < draws->n; i++) {
        size_t at = i * all / draws->n;

        draws->mixtures[i] = *fit;
        for (int j = 0; j < targets->k; j++) {
            cmx_cohort *c = &draws->mixtures[i].cohorts[j];

            c->weight = posterior->parameters[cmx_target_of(targets, CMX_WEIGHTS, j)].draws[at];
            c->mean = posterior->parameters[cmx_target_of(targets, CMX_MEANS, j)].draws[at];
            c->sd = posterior->parameters[cmx_target_of(targets, CMX_SDS, j)].draws[at];
        }
    }
    return draws->mixtures != NULL;
}
