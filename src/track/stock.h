/* A stock fitted to its catches. The curve gives each year class its size and number on each date.
 * Each year class may depart from that in both, for life and again on each date, under a prior. */
#ifndef CMX_TRACK_STOCK_H
#define CMX_TRACK_STOCK_H

#include "track/catches.h"
#include "track/curve.h"

enum { CMX_MOST_AGES = 16 };

/* The kinds of departure, each in logs. */
enum { CMX_CLASS_NUMBER, CMX_CLASS_SIZE, CMX_DATE_NUMBER, CMX_DATE_SIZE, CMX_N_DEPARTURES };

/* A normal prior on a parameter, or on its excess over `factor` times another. */
typedef struct {
    double centre, sd;
    int other;
    double factor;
} cmx_belief;

typedef struct {
    const cmx_catches *catches;
    size_t first, n; /* the catches in use */
    const cmx_family *family;
    cmx_spread spread;
    cmx_belief beliefs[CMX_CURVE_PARAMETERS]; /* an SD of 0 holds a parameter */
    double departure[CMX_N_DEPARTURES];       /* the scale of each kind */
    double dispersion, most_trusted; /* n animals weigh as n / (dispersion + n / most_trusted) */

    /* Set by cmx_stock_lay_out. Each date has a slot for each age; the last holds all older ones.
     */
    int ages, first_year, n_years;
    double slot_birth;
    int to_birth; /* from a year class to its year of birth, as known ages count it */
    /* The curve's parameters; each year's number and size; then each date's, slot by slot. */
    double *x;

    double height;   /* the log-likelihood and log prior */
    double evidence; /* the same with x integrated out, by Laplace's method */
    bool converged;
} cmx_stock;

/* Makes room for the ages that this curve needs, with no departures. False without memory. */
bool cmx_stock_lay_out(cmx_stock *stock, const double *theta, cmx_pool *pool);

/* The entries of x that all dates share, and all of them. */
static inline int cmx_stock_shared(const cmx_stock *s)
{
    return CMX_CURVE_PARAMETERS + 2 * s->n_years;
}

static inline size_t cmx_stock_length(const cmx_stock *s)
{
    return (size_t)cmx_stock_shared(s) + s->n * 2 * (size_t)s->ages;
}

/* Where in x the two departures of a date's slot begin: its year class's, and its own. */
int cmx_class_place(const cmx_stock *stock, size_t date, int slot);

static inline size_t cmx_date_place(const cmx_stock *s, size_t date, int slot)
{
    return (size_t)cmx_stock_shared(s) + 2 * (date * (size_t)s->ages + (size_t)slot);
}

/* The year class in a slot. The first is the youngest. */
int cmx_slot_year(const cmx_stock *stock, size_t date, int slot);

/* The slot of a known age; negative if there is none. */
int cmx_slot_of_age(const cmx_stock *stock, size_t date, int age);

/* The year class in a slot, with the departures in x. False if it has not yet appeared. */
bool cmx_slot_class(const cmx_stock *stock, const cmx_curve *curve, const double *x, size_t date,
                    int slot, cmx_year_class *own);

/* The log prior of entry i of x, its slope, and the curvature of a normal that touches it there. */
typedef struct {
    double value, slope, precision;
} cmx_prior_term;

cmx_prior_term cmx_stock_prior(const cmx_stock *stock, const double *x, size_t i);

/* Which kind of departure entry i is. */
int cmx_departure_kind(const cmx_stock *stock, size_t i);

#endif
