#include "infer/targets.h"

#include <math.h>

static void count_targets(cmx_targets *targets, const cmx_model *model)
{
    targets->k = model->k;
    targets->n_growth = model->spacing == CMX_GROWTH && cmx_model_is_spaced(model) ? 2 : 0;
    targets->n = CMX_N_QUANTITIES * targets->k + targets->n_cutoffs + targets->n_growth;
    if (model->spacing == CMX_GEOMETRIC)
        cmx_targets_add_ratio(targets);
}

void cmx_targets_add_ratio(cmx_targets *targets)
{
    if (targets->n_growth == 0 && targets->k > 1) {
        targets->n_growth = 1;
        targets->n++;
    }
}

const char *cmx_growth_target_name(const cmx_targets *targets, int i)
{
    static const char *const of_curve[] = {"linf", "k"};

    return targets->n_growth == 1 ? "ratio" : of_curve[i];
}

void cmx_targets_init(cmx_targets *targets, const cmx_model *model, const cmx_mixture *mixture,
                      cmx_interval span)
{
    cmx_density density;

    targets->n_cutoffs = cmx_density_init(&density, mixture)
                             ? cmx_find_cutoffs(&density, span, targets->cutoffs)
                             : 0;
    count_targets(targets, model);
}

void cmx_targets_move(cmx_targets *targets, const cmx_model *model, const int *place)
{
    for (cmx_cutoff *cut = targets->cutoffs; cut < targets->cutoffs + targets->n_cutoffs; cut++) {
        cut->below = place[cut->below];
        cut->above = place[cut->above];
    }
    count_targets(targets, model);
}

void cmx_targets_evaluate(const cmx_targets *targets, const cmx_mixture *mixture, double *values)
{
    const cmx_cohort *c = mixture->cohorts;
    cmx_density density;
    bool valid = targets->n_cutoffs > 0 && cmx_density_init(&density, mixture);

    for (cmx_quantity quantity = 0; quantity < CMX_N_QUANTITIES; quantity++)
        for (int j = 0; j < targets->k; j++)
            *values++ = cmx_cohort_value(&c[j], quantity);
    for (const cmx_cutoff *cut = targets->cutoffs; cut < targets->cutoffs + targets->n_cutoffs;
         cut++)
        *values++ = valid ? cmx_overtaking_size(&density, cut->below, cut->above) : NAN;
    if (targets->n_growth == 1)
        values[0] = pow(c[targets->k - 1].mean / c[0].mean, 1.0 / (targets->k - 1));
    if (targets->n_growth == 2) {
        /* On a von Bertalanffy curve each increment is exp(-K) times the one before. */
        double increment = c[1].mean - c[0].mean, ratio = (c[2].mean - c[1].mean) / increment;

        values[0] = c[0].mean + increment / (1 - ratio);
        values[1] = -log(ratio);
    }
}
