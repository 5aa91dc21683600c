#include "cli/request.h"

const char *const cmx_command_names[CMX_N_COMMANDS] = {"fit", "read", "classify", "track", "plan"};

unsigned cmx_request_features(const cmx_request *request)
{
    unsigned features = request->read.n_columns > 1 ? CMX_MULTIVARIATE : CMX_ONE_TRAIT;

    features |= request->command == CMX_TRACK ? CMX_DATES : CMX_NO_DATES;
    features |= request->settings.together ? CMX_TOGETHER : CMX_APART;
    if (request->command != CMX_TRACK || request->settings.stock.growth == CMX_NO_CURVE)
        features |= CMX_CANDIDATES;
    else
        features |= CMX_CURVE;
    if (request->settings.gibbs)
        features |= CMX_CHAINS;
    return features;
}
