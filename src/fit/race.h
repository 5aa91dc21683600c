/* Many starts, run briefly; only the promising ones are finished. */
#ifndef CMX_FIT_RACE_H
#define CMX_FIT_RACE_H

#include "fit/climb.h"
#include "fit/problem.h"

enum { CMX_MOST_WAITING = 24, CMX_MOST_MAXIMA = 8 };

typedef struct {
    int em_steps; /* for ranking the runners and the reserves */
    int reserves;
    int runners;      /* starts that go on to Newton steps */
    int finishers;    /* maxima that are compared on the real classes */
    double tolerance; /* of a large sample's log-likelihood, until a fit is known to matter */
} cmx_pace;

typedef struct {
    const cmx_problem *problem;
    cmx_model model;
    cmx_pace pace;
    cmx_fit waiting[CMX_MOST_WAITING]; /* the best after EM, best first */
    cmx_fit maxima[CMX_MOST_MAXIMA];   /* distinct maxima on the coarse grid, best first */
    int n_waiting, n_maxima;
} cmx_race;

void cmx_race_init(cmx_race *race, const cmx_problem *problem, const cmx_model *model,
                   cmx_pace pace);

/* Runs EM briefly from `start`, which has the model's number of cohorts. */
void cmx_race_enter(cmx_race *race, const cmx_mixture *start);

/* Takes the waiting starts to their maxima. More may be entered afterwards. */
void cmx_race_run(cmx_race *race);

/* The best maximum on the fine grid; its loglik is -INFINITY if no start was allowed. It is taken
 * to full precision only if its log-likelihood is above `contending`. */
cmx_fit cmx_race_finish(const cmx_race *race, double contending);

/* Whether two fits of one model are surely on the same hill. */
bool cmx_are_alike(const cmx_mixture *a, const cmx_mixture *b);

#endif
