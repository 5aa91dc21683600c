#include "model/model.h"

#include "base/vector.h"

#include <math.h>

const char *const cmx_spread_names[CMX_N_SPREADS] = {"equal", "proportional", "cv", "unequal"};
const char *const cmx_spacing_names[CMX_N_SPACINGS] = {"free", "even", "growth", "geometric"};
const char *const cmx_quantity_names[CMX_N_QUANTITIES] = {"weight", "mean", "sd"};

double cmx_spread_power(cmx_spread spread)
{
    static const double powers[CMX_N_SPREADS] = {[CMX_PROPORTIONAL] = 0.5, [CMX_CV] = 1};

    return powers[spread];
}

cmx_limits cmx_limits_for(const cmx_sample *sample, double step)
{
    cmx_interval span = cmx_sample_span(sample);
    double length = span.upper - span.lower;
    double small = cmx_sample_quantile(sample, 0.02), large = cmx_sample_quantile(sample, 0.98);
    double finest = 1e-5 * (large > small ? large - small : length);

    /* Rounding alone spreads sizes by step / √12. The ratio (Hathaway 1985) is widened where a
     * constant CV would need more, as it does for masses. */
    return (cmx_limits){
        .mean = {span.lower - length, span.upper + length},
        .sd = {cmx_max(step / sqrt(12), small > 0 ? cmx_min(finest, small / 1e3) : finest),
               10 * length},
        .sd_ratio = small > 0 ? cmx_clamp(2 * large / small, 16, 1e4) : 16};
}

bool cmx_model_needs_positive_means(const cmx_model *model)
{
    return model->family->positive || cmx_spread_power(model->spread) > 0 ||
           model->spacing == CMX_GEOMETRIC;
}

bool cmx_model_holds(const cmx_model *model, cmx_quantity quantity, int j)
{
    return model->fixed && model->fixed->held[quantity][j];
}

int cmx_fixed_count(const cmx_fixed *fixed, cmx_quantity quantity)
{
    int count = 0;

    for (int j = 0; fixed && j < CMX_MAX_COHORTS; j++)
        count += fixed->held[quantity][j];
    return count;
}

int cmx_fixed_reach(const cmx_fixed *fixed)
{
    for (int j = CMX_MAX_COHORTS; fixed && j > 0; j--)
        for (int quantity = 0; quantity < CMX_N_QUANTITIES; quantity++)
            if (fixed->held[quantity][j - 1])
                return j;
    return 0;
}

int cmx_model_spaced_cohorts(const cmx_model *model)
{
    return model->k - (model->ages && model->ages->plus);
}

bool cmx_model_is_spaced(const cmx_model *model)
{
    return model->spacing != CMX_FREE && cmx_model_spaced_cohorts(model) > 2;
}

bool cmx_model_is_ordered(const cmx_model *model)
{
    return model->fixed || cmx_model_is_spaced(model);
}

static bool weights_can_sum_to_one(const cmx_model *model)
{
    double sum = 0;

    for (int j = 0; j < model->k; j++)
        if (cmx_model_holds(model, CMX_WEIGHTS, j))
            sum += model->fixed->value[CMX_WEIGHTS][j];
    return cmx_fixed_count(model->fixed, CMX_WEIGHTS) == model->k ? fabs(sum - 1) < 1e-6
                                                                  : sum < 1 - 1e-9;
}

int cmx_model_df(const cmx_model *model)
{
    int k = model->k, spaced = cmx_model_is_spaced(model);
    int weights = k - 1 - cmx_fixed_count(model->fixed, CMX_WEIGHTS);
    int means = (spaced ? 2 + k - cmx_model_spaced_cohorts(model) : k) -
                cmx_fixed_count(model->fixed, CMX_MEANS);
    int sds = (model->spread == CMX_UNEQUAL ? k : 1) - cmx_fixed_count(model->fixed, CMX_SDS);

    if (cmx_fixed_reach(model->fixed) > k || means < 0 || sds < 0 || !weights_can_sum_to_one(model))
        return -1;
    return (weights > 0 ? weights : 0) + means + (spaced && model->spacing == CMX_GROWTH) + sds;
}
