#include "assign/verdict.h"

#include <math.h>

#include "base/vector.h"

enum { DIGITS = 6, CELL = DIGITS + 3 };

size_t cmx_verdict_room(const cmx_saved *saved)
{
    return ((size_t)saved->n_columns + 1) * CELL;
}

/* As "%.6f" would, in a tenth of the time. */
static char *put_probability(char *at, double probability)
{
    long digits = lrint(probability * 1e6);

    for (int place = DIGITS + 1; place > 1; place--, digits /= 10)
        at[place] = (char)('0' + digits % 10);
    at[0] = (char)('0' + digits);
    at[1] = '.';
    return at + DIGITS + 2;
}

static cmx_verdict finish(const cmx_saved *saved, const cmx_saved_sample *fit, cmx_verdict verdict,
                          char *cells)
{
    int likeliest = verdict.k ? cmx_largest(verdict.membership, verdict.k) : 0;

    verdict.cells = cells;
    verdict.turn = -1;
    verdict.likeliest = verdict.k && !(verdict.membership[likeliest] < saved->min_probability)
                            ? fit->names[likeliest]
                            : "";
    for (int column = 0; column < saved->n_columns; column++) {
        for (int j = 0; j < verdict.k; j++)
            if (fit->columns[j] == column) {
                cells = put_probability(cells, verdict.membership[j]);
                break;
            }
        *cells++ = ',';
    }
    *(isnan(verdict.typicality) ? cells : put_probability(cells, verdict.typicality)) = '\0';
    return verdict;
}

cmx_verdict cmx_judge_class(const cmx_saved *saved, const cmx_saved_sample *fit,
                            cmx_interval limits, double *membership, char *cells)
{
    cmx_verdict verdict = {0, membership, .typicality = fit ? 0 : NAN};

    if (fit && cmx_saved_membership(fit, limits.lower, limits.upper, membership)) {
        verdict.k = fit->k;
        verdict.typicality =
            cmx_saved_typicality(fit, cmx_largest(membership, fit->k), limits.lower, limits.upper);
    }
    return finish(saved, fit, verdict, cells);
}

cmx_verdict cmx_judge_traits(const cmx_saved *saved, const cmx_saved_sample *fit,
                             const double *traits, double *membership, char *cells)
{
    cmx_verdict verdict = {0, membership, .typicality = 0};

    if (cmx_group_membership(fit->groups, traits, membership)) {
        verdict.k = fit->k;
        verdict.typicality =
            cmx_group_typicality(fit->groups, cmx_largest(membership, fit->k), traits);
    }
    return finish(saved, fit, verdict, cells);
}

void cmx_deal(cmx_verdict *verdict, double animals, const gsl_rng *rng, double *counts)
{
    /* Steps of the golden ratio fill the circle more evenly than any other. */
    const double golden = 0.61803398874989485;
    double turn = verdict->turn < 0 ? gsl_rng_uniform(rng) : verdict->turn, below = 0, dealt = 0;

    verdict->turn = fmod(turn + golden, 1);
    for (int j = 0; j < verdict->k; j++) {
        below = j + 1 < verdict->k ? cmx_min(below + verdict->membership[j], 1) : 1;
        counts[j] =
            (animals == floor(animals) ? floor(turn + animals * below) : animals * below) - dealt;
        dealt += counts[j];
    }
}
