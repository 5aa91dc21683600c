/* A sample made ready to fit, at three levels of detail. */
#ifndef CMX_FIT_PROBLEM_H
#define CMX_FIT_PROBLEM_H

#include "model/grid.h"
#include "model/model.h"

typedef struct {
    cmx_sample sample;
    cmx_sample coarse_sample; /* a few dozen merged classes */
    size_t occupied;          /* classes */
    double scale;             /* animals per unit of count; the grids hold animals */
    cmx_limits limits;
    cmx_grid coarse; /* to search on */
    cmx_grid fine;   /* to finish every candidate on: `exact`, or its likeness in fewer sizes */
    cmx_grid exact;  /* the classes themselves */
} cmx_problem;

/* `sample` has at least two classes, and its sizes were recorded in steps of `step`.
 * False when memory runs out. */
bool cmx_problem_init(cmx_problem *problem, const cmx_sample *sample, double scale, double step,
                      cmx_pool *pool);

#endif
