#include "infer/folds.h"

#include "base/parallel.h"

typedef struct {
    cmx_fold_score (*score)(const void *context, size_t fold);
    const void *context;
    cmx_fold_score scores[CMX_FOLDS];
} folds;

static void score_fold(void *context, size_t fold)
{
    folds *f = context;

    f->scores[fold] = f->score(f->context, fold);
}

double cmx_share_right(cmx_fold_score (*score)(const void *context, size_t fold),
                       const void *context)
{
    folds f = {.score = score, .context = context};
    cmx_fold_score sum = {0};

    cmx_parallel(CMX_FOLDS, score_fold, &f);
    for (int fold = 0; fold < CMX_FOLDS; fold++) {
        sum.hidden += f.scores[fold].hidden;
        sum.right += f.scores[fold].right;
    }
    return sum.right / sum.hidden;
}
