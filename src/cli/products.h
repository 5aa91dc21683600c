/* What a fit leaves for the files and figures to be made from. */
#ifndef CMX_CLI_PRODUCTS_H
#define CMX_CLI_PRODUCTS_H

#include "cli/request.h"
#include "report/results.h"

typedef struct {
    cmx_request *request;
    cmx_study *study;
    const cmx_tracking *tracking; /* or NULL */
    cmx_results *results;
} cmx_products;

/* The request's features, and those that only the results show. */
unsigned cmx_product_features(const cmx_products *products);

#endif
