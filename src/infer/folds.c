#include "infer/folds.h"

#include "base/parallel.h"
#include "base/vector.h"

#include <math.h>

typedef struct {
    const cmx_validated *sample;
    cmx_confusion tables[CMX_FOLDS];
    bool lacked_memory[CMX_FOLDS];
} folds;

/* Of `animals` in a row, how many fall in this fold when they are dealt out in turn. */
static double dealt_to(double animals, size_t fold)
{
    return floor(animals / CMX_FOLDS) + cmx_clamp(fmod(animals, CMX_FOLDS) - (double)fold, 0, 1);
}

/* Dealing by group and size makes the folds alike, however the rows were ordered or tallied. */
static void deal(const cmx_validated *sample, size_t fold, double *hidden)
{
    double dealt = 0;

    for (int label = 1; label <= sample->n_groups; label++)
        for (size_t i = 0; i < sample->n_cells; i++)
            if (sample->labels[i] == label) {
                hidden[i] = dealt_to(dealt + sample->animals[i], fold) - dealt_to(dealt, fold);
                dealt += sample->animals[i];
            }
}

static void score_fold(void *context, size_t fold)
{
    folds *f = context;
    const cmx_validated *sample = f->sample;
    cmx_pool scratch = {0};
    double *hidden = cmx_pool_alloc(&scratch, sample->n_cells, sizeof *hidden);
    int *assigned = cmx_pool_alloc(&scratch, sample->n_cells, sizeof *assigned);

    if (hidden && assigned) {
        deal(sample, fold, hidden);
        sample->assign(sample->context, hidden, &scratch, assigned);
        for (size_t i = 0; i < sample->n_cells; i++)
            f->tables[fold].of[sample->labels[i]][assigned[i]] += hidden[i];
    }
    f->lacked_memory[fold] = scratch.failed;
    cmx_pool_free(&scratch);
}

bool cmx_fill_confusion(const cmx_validated *sample, cmx_confusion *confusion)
{
    folds f = {.sample = sample};
    bool done = true;

    cmx_parallel(CMX_FOLDS, score_fold, &f);
    *confusion = (cmx_confusion){0};
    for (int fold = 0; fold < CMX_FOLDS; fold++) {
        done &= !f.lacked_memory[fold];
        for (int label = 1; label <= sample->n_groups; label++)
            for (int given = 0; given <= sample->n_groups; given++)
                confusion->of[label][given] += f.tables[fold].of[label][given];
    }
    return done;
}

double cmx_share_right(const cmx_confusion *confusion)
{
    double right = 0, known = 0;

    for (int label = 1; label <= CMX_MAX_COHORTS; label++) {
        right += confusion->of[label][label];
        for (int given = 0; given <= CMX_MAX_COHORTS; given++)
            known += confusion->of[label][given];
    }
    return right / known;
}
