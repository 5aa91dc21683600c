#include "track/stock.h"

#include "base/vector.h"

#include <math.h>
#include <string.h>

/* Departures follow Student's t, so that a year class may fail, or a date miss one. */
static const double tail_df = 4;

/* Ages that have made all but exp(-this) of their growth cannot be told apart. */
static const double growth_resolved = 3.2;

int cmx_slot_year(const cmx_stock *s, size_t date, int slot)
{
    /* The first slot may be up to a third of a year from its birth, which the fit can move. */
    return (int)floor(s->catches->of[s->first + date].date - s->slot_birth + 1.0 / 3) - slot;
}

int cmx_slot_of_age(const cmx_stock *s, size_t date, int age)
{
    int year = (int)floor(s->catches->of[s->first + date].date) - age - s->to_birth;

    return cmx_min_int(cmx_slot_year(s, date, 0) - year, s->ages - 1);
}

bool cmx_stock_lay_out(cmx_stock *s, const double *theta, cmx_pool *pool)
{
    s->ages = (int)cmx_clamp(ceil(growth_resolved / exp(theta[CMX_LOG_K])) + 2, 4, CMX_MOST_AGES);
    s->slot_birth = theta[CMX_BIRTH];
    s->first_year = cmx_slot_year(s, 0, s->ages - 1);
    s->n_years = cmx_slot_year(s, s->n - 1, 0) - s->first_year + 1;
    s->height = s->evidence = -INFINITY;
    s->x = cmx_pool_alloc(pool, cmx_stock_length(s), sizeof *s->x);
    if (s->x)
        memcpy(s->x, theta, CMX_CURVE_PARAMETERS * sizeof *theta);
    return s->x != NULL;
}

int cmx_class_place(const cmx_stock *s, size_t date, int slot)
{
    return CMX_CURVE_PARAMETERS + 2 * (cmx_slot_year(s, date, slot) - s->first_year);
}

bool cmx_slot_class(const cmx_stock *s, const cmx_curve *curve, const double *x, size_t date,
                    int slot, cmx_year_class *own)
{
    const double *for_life = x + cmx_class_place(s, date, slot),
                 *today = x + cmx_date_place(s, date, slot);
    if (!cmx_year_class_at(curve, cmx_slot_year(s, date, slot),
                           s->catches->of[s->first + date].date, slot == s->ages - 1, own))
        return false;

    own->log_number += for_life[0] + today[0];
    own->mean *= exp(for_life[1] + today[1]);
    return true;
}

int cmx_departure_kind(const cmx_stock *s, size_t i)
{
    return (i < (size_t)cmx_stock_shared(s) ? CMX_CLASS_NUMBER : CMX_DATE_NUMBER) +
           (int)((i - CMX_CURVE_PARAMETERS) % 2);
}

cmx_prior_term cmx_stock_prior(const cmx_stock *s, const double *x, size_t i)
{
    if (i < CMX_CURVE_PARAMETERS) {
        const cmx_belief *b = &s->beliefs[i];
        double excess = x[i] - b->factor * x[b->other] - b->centre,
               precision = 1 / cmx_square(b->sd);

        return b->sd > 0 ? (cmx_prior_term){-precision * excess * excess / 2, -precision * excess,
                                            precision}
                         : (cmx_prior_term){0, 0, 1};
    }

    double scale = tail_df * cmx_square(s->departure[cmx_departure_kind(s, i)]);
    double precision = (tail_df + 1) / (scale + x[i] * x[i]);
    return (cmx_prior_term){x[i] == 0 ? 0 : -(tail_df + 1) / 2 * log(1 + x[i] * x[i] / scale),
                            -precision * x[i], precision};
}
