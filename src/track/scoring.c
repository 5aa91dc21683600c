#include "track/scoring.h"

#include "base/matrix.h"
#include "base/vector.h"

#include <math.h>
#include <string.h>

const double cmx_usual_departures[CMX_N_DEPARTURES] = {0.5, 0.012, 0.25, 0.006};

/* Past these, a slow curve of many ages could copy any shape, by passing it from class to class. */
static const double greatest_departures[CMX_N_DEPARTURES] = {1, 0.08, 0.5, 0.08};

/* Those scales weigh as this many well measured departures. */
static const double weight_of_usual = 2;

enum { HALVINGS = 8 };

/* With L the factor of the information on a date's own departures: L⁻¹ times their gradient, and
 * times their information shared with each of the date's slopes. */
struct cmx_date_block {
    double *factor, *pull, *links;
};

bool cmx_scoring_init(cmx_scoring *c, const cmx_stock *s, cmx_pool *pool)
{
    size_t shared = (size_t)cmx_stock_shared(s), own = 2 * (size_t)s->ages,
           length = cmx_stock_length(s);
    size_t per_date = own * (2 * own + CMX_CURVE_PARAMETERS + 1);
    double *room =
        cmx_pool_alloc(pool, s->n * per_date + shared * (shared + 1) + 3 * length, sizeof *room);

    *c = (cmx_scoring){cmx_pool_alloc(pool, s->n, sizeof *c->dates),
                       .linear = cmx_pool_alloc(pool, 1, sizeof *c->linear)};
    if (!room || !c->dates || !c->linear)
        return false;
    for (size_t d = 0; d < s->n; d++, room += per_date)
        c->dates[d] = (struct cmx_date_block){room, room + own * own, room + own * (own + 1)};
    c->factor = room;
    c->gradient = c->factor + shared * shared;
    c->step = c->gradient + shared;
    c->trial = c->step + length;
    c->variances = c->trial + length;
    return true;
}

/* The shared value that a date's slope r belongs to. */
static int place_of(const cmx_stock *s, size_t date, int r)
{
    return r < 2 * s->ages ? cmx_class_place(s, date, 0) - r / 2 * 2 + r % 2 : r - 2 * s->ages;
}

CMX_INLINE void subtract(double *restrict from, double factor, const double *restrict row, int n)
{
    int i = 0;

    for (; i + CMX_LANES <= n; i += CMX_LANES)
        CMX_AT(from + i) -= factor * CMX_FROM(row + i);
    for (; i < n; i++)
        from[i] -= factor * row[i];
}

/* Returns the log of the Occam factor of the date's departures; NaN if there is none. */
CMX_VECTORISED static double eliminate(const cmx_stock *s, size_t date, cmx_scoring *c)
{
    const struct cmx_date_block *b = &c->dates[date];
    int own = 2 * s->ages, all = own + CMX_CURVE_PARAMETERS, bins = s->catches->bins.n,
        shared = cmx_stock_shared(s);
    double information[CMX_MOST_SLOPES][CMX_MOST_SLOPES], gradient[CMX_MOST_SLOPES], occam = 0;
    int places[CMX_MOST_SLOPES];

    for (int r = 0; r < all; r++) {
        places[r] = place_of(s, date, r);
        gradient[r] =
            cmx_dot(c->linear->slopes[r], c->linear->residuals, bins) + c->linear->aged_gradient[r];
        for (int q = 0; q <= r; q++)
            information[r][q] = information[q][r] =
                cmx_dot(c->linear->slopes[r], c->linear->slopes[q], bins) +
                c->linear->aged_information[r][q];
    }
    for (int r = 0; r < own; r++) {
        cmx_prior_term prior = cmx_stock_prior(s, s->x, cmx_date_place(s, date, 0) + (size_t)r);

        memcpy(b->factor + r * own, information[r], (size_t)own * sizeof(double));
        b->factor[r * own + r] += prior.precision;
        b->pull[r] = gradient[r] + prior.slope;
        occam += log(prior.precision) / 2;
    }
    if (!cmx_cholesky(b->factor, own))
        return NAN;
    cmx_solve_lower(b->factor, own, b->pull);
    /* Forward substitution on whole rows, each of which is then taken out of the information. */
    for (int m = 0; m < own; m++) {
        double *link = memcpy(b->links + m * all, information[m], (size_t)all * sizeof(double));
        double inverse = 1 / b->factor[m * own + m];

        for (int before = 0; before < m; before++)
            subtract(link, b->factor[m * own + before], b->links + before * all, all);
        for (int r = 0; r < all; r++)
            link[r] *= inverse;
    }
    for (int r = 0; r < all; r++) {
        for (int m = 0; m < own; m++) {
            gradient[r] -= b->links[m * all + r] * b->pull[m];
            subtract(information[r], b->links[m * all + r], b->links + m * all, r + 1);
        }
        c->gradient[places[r]] += gradient[r];
        for (int q = 0; q <= r; q++)
            c->factor[cmx_max_int(places[r], places[q]) * shared +
                      cmx_min_int(places[r], places[q])] += information[r][q];
    }
    return occam - cmx_log_diagonal(b->factor, own);
}

static double add_shared_priors(const cmx_stock *s, cmx_scoring *c)
{
    int shared = cmx_stock_shared(s);
    double occam = 0;

    for (int i = 0; i < shared; i++) {
        cmx_prior_term prior = cmx_stock_prior(s, s->x, (size_t)i);
        const cmx_belief *b = i < CMX_CURVE_PARAMETERS ? &s->beliefs[i] : NULL;

        c->gradient[i] += prior.slope;
        c->factor[i * shared + i] += prior.precision;
        occam += log(prior.precision) / 2;
        if (b && b->sd > 0 && b->factor != 0 && s->beliefs[b->other].sd > 0) {
            c->gradient[b->other] -= b->factor * prior.slope;
            c->factor[b->other * shared + b->other] += b->factor * b->factor * prior.precision;
            c->factor[i * shared + b->other] -= b->factor * prior.precision;
        }
    }
    return occam;
}

/* Sets the approximation at x, and the evidence. */
static bool approximate(cmx_stock *s, cmx_scoring *c)
{
    int shared = cmx_stock_shared(s);
    cmx_curves curves;

    memset(c->factor, 0, (size_t)shared * (size_t)(shared + 1) * sizeof(double));
    c->pearson = c->cells = 0;
    s->evidence = s->height + add_shared_priors(s, c);
    cmx_curves_init(&curves, s, s->x, true);
    for (size_t date = 0; date < s->n && isfinite(s->evidence); date++) {
        cmx_date_loglik(s, &curves, s->x, date, c->linear);
        c->pearson += c->linear->pearson;
        c->cells += cmx_max(c->linear->cells - 1, 0);
        s->evidence += eliminate(s, date, c);
    }
    if (!isfinite(s->evidence) || !cmx_cholesky(c->factor, shared)) {
        s->evidence = -INFINITY;
        return false;
    }
    s->evidence -= cmx_log_diagonal(c->factor, shared);
    return true;
}

/* Completes a step whose entries are on the scale of the factors, where all are independent. */
static void unwhiten(const cmx_stock *s, cmx_scoring *c)
{
    int own = 2 * s->ages, all = own + CMX_CURVE_PARAMETERS;

    cmx_solve_upper(c->factor, cmx_stock_shared(s), c->step);
    for (int p = 0; p < CMX_CURVE_PARAMETERS; p++)
        c->step[p] = s->beliefs[p].sd > 0 ? c->step[p] : 0;
    for (size_t date = 0; date < s->n; date++) {
        double *step = c->step + cmx_date_place(s, date, 0);
        double moved[CMX_MOST_SLOPES];

        for (int r = 0; r < all; r++)
            moved[r] = c->step[place_of(s, date, r)];
        for (int m = 0; m < own; m++)
            step[m] -= cmx_dot(moved, c->dates[date].links + m * all, all);
        cmx_solve_upper(c->dates[date].factor, own, step);
    }
}

static const double *along_step(const cmx_stock *s, cmx_scoring *c, double length)
{
    for (size_t i = 0; i < cmx_stock_length(s); i++)
        c->trial[i] = s->x[i] + length * c->step[i];
    return c->trial;
}

/* Returns the gain that the step should bring. */
static double find_step(const cmx_stock *s, cmx_scoring *c)
{
    int shared = cmx_stock_shared(s);

    memcpy(c->step, c->gradient, (size_t)shared * sizeof(double));
    cmx_solve_lower(c->factor, shared, c->step);
    for (size_t date = 0; date < s->n; date++)
        memcpy(c->step + cmx_date_place(s, date, 0), c->dates[date].pull,
               2 * (size_t)s->ages * sizeof(double));

    double gain = cmx_dot(c->step, c->step, (int)cmx_stock_length(s)) / 2;
    unwhiten(s, c);
    return gain;
}

static bool take_step(cmx_stock *s, cmx_scoring *c)
{
    double longest = 1;

    /* No parameter moves by more than a factor of e, where the approximation would mean nothing. */
    for (int p = 0; p < CMX_CURVE_PARAMETERS; p++)
        longest = cmx_max(longest, fabs(c->step[p]));
    for (int halving = 0; halving < HALVINGS; halving++) {
        double height = cmx_stock_height(s, along_step(s, c, ldexp(1 / longest, -halving)));

        if (height > s->height) {
            s->height = height;
            memcpy(s->x, c->trial, cmx_stock_length(s) * sizeof(double));
            return true;
        }
    }
    return false;
}

void cmx_stock_climb(cmx_stock *s, cmx_scoring *c, int steps, double tolerance)
{
    s->height = cmx_stock_height(s, s->x);
    s->converged = false;
    for (int step = 0; approximate(s, c) && !s->converged && step < steps; step++) {
        double before = s->height;

        if (find_step(s, c) < tolerance || !take_step(s, c)) {
            s->converged = true;
            return;
        }
        s->converged = s->height - before < tolerance;
    }
}

int cmx_n_directions(const cmx_stock *s)
{
    return cmx_stock_shared(s) + 2 * s->ages;
}

const double *cmx_stock_moved(const cmx_stock *s, cmx_scoring *c, int direction, double length)
{
    int past = direction - cmx_stock_shared(s);

    memset(c->step, 0, cmx_stock_length(s) * sizeof(double));
    if (past < 0)
        c->step[direction] = 1;
    for (size_t date = 0; past >= 0 && date < s->n; date++)
        c->step[cmx_date_place(s, date, 0) + (size_t)past] = 1;
    unwhiten(s, c);
    return along_step(s, c, length);
}

/* MacKay's (1992) update: the squares, over the number of departures that the data measure well. */
void cmx_stock_rescale(cmx_stock *s, cmx_scoring *c, bool with_dispersion)
{
    double squares[CMX_N_DEPARTURES] = {0}, measured[CMX_N_DEPARTURES] = {0},
           used = CMX_CURVE_PARAMETERS / 2.0;
    size_t length = cmx_stock_length(s);

    memset(c->variances, 0, length * sizeof(double));
    for (int direction = 0; direction < cmx_n_directions(s); direction++) {
        cmx_stock_moved(s, c, direction, 0);
        for (size_t i = 0; i < length; i++)
            c->variances[i] += cmx_square(c->step[i]);
    }
    for (size_t i = CMX_CURVE_PARAMETERS; i < length; i++) {
        int kind = cmx_departure_kind(s, i);
        double precision = cmx_stock_prior(s, s->x, i).precision;

        squares[kind] += precision * cmx_square(s->departure[kind] * s->x[i]);
        measured[kind] += 1 - precision * c->variances[i];
    }
    for (int kind = 0; kind < CMX_N_DEPARTURES; kind++) {
        s->departure[kind] =
            sqrt((squares[kind] + weight_of_usual * cmx_square(cmx_usual_departures[kind])) /
                 (measured[kind] + weight_of_usual));
        s->departure[kind] = cmx_min(s->departure[kind], greatest_departures[kind]);
        used += measured[kind];
    }
    if (with_dispersion)
        s->dispersion = cmx_max(c->pearson / cmx_max(c->cells - used, cmx_max(c->cells / 2, 1)), 1);
}
