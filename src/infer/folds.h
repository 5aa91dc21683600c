/* Cross-validation: each fold hides the labels of its share of the known animals. */
#ifndef CMX_INFER_FOLDS_H
#define CMX_INFER_FOLDS_H

#include <stddef.h>

enum { CMX_FOLDS = 10 };

/* Animals whose labels were hidden, and those of them assigned rightly. NaN without memory. */
typedef struct {
    double hidden, right;
} cmx_fold_score;

/* Scores all folds, on all cores, and returns the share assigned rightly. */
double cmx_share_right(cmx_fold_score (*score)(const void *context, size_t fold),
                       const void *context);

#endif
