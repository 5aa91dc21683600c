#include "cli/products.h"

unsigned cmx_product_features(const cmx_products *products)
{
    cmx_study models = cmx_study_of_models(products->study);
    unsigned features = cmx_request_features(products->request);

    for (size_t i = 0; i < products->study->n; i++)
        if (products->study->analyses[i].findings.key)
            features |= CMX_KNOWN_AGES;
    for (size_t i = 0; i < models.n; i++)
        if (models.analyses[i].choice.selection.n > 1)
            features |= CMX_RIVALS;
    if (cmx_study_most_cohorts(products->study) > 1)
        features |= CMX_SPLIT_SAMPLE;
    return features;
}
