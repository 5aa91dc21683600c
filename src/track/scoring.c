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

bool cmx_scoring_init(cmx_scoring *scoring, const cmx_stock *stock, cmx_pool *pool)
{
    size_t shared = (size_t)cmx_stock_shared(stock), own = 2 * (size_t)stock->ages,
           length = cmx_stock_length(stock);
    size_t per_date = own * (2 * own + CMX_CURVE_PARAMETERS + 1);
    double *room = cmx_pool_alloc(pool, stock->n * per_date + shared * (shared + 1) + 3 * length,
                                  sizeof *room);

    *scoring = (cmx_scoring){cmx_pool_alloc(pool, stock->n, sizeof *scoring->dates),
                             .linear = cmx_pool_alloc(pool, 1, sizeof *scoring->linear)};
    if (!room || !scoring->dates || !scoring->linear)
        return false;
    for (size_t d = 0; d < stock->n; d++, room += per_date)
        scoring->dates[d] = (struct cmx_date_block){room, room + own * own, room + own * (own + 1)};
    scoring->factor = room;
    scoring->gradient = scoring->factor + shared * shared;
    scoring->step = scoring->gradient + shared;
    scoring->trial = scoring->step + length;
    scoring->variances = scoring->trial + length;
    return true;
}

/* The shared value that a date's slope r belongs to. */
static int place_of(const cmx_stock *stock, size_t date, int r)
{
    return r < 2 * stock->ages ? cmx_class_place(stock, date, 0) - r / 2 * 2 + r % 2
                               : r - 2 * stock->ages;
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
CMX_VECTORISED static double eliminate(const cmx_stock *stock, size_t date, cmx_scoring *scoring)
{
    const struct cmx_date_block *b = &scoring->dates[date];
    int own = 2 * stock->ages, all = own + CMX_CURVE_PARAMETERS, bins = stock->catches->bins.n,
        shared = cmx_stock_shared(stock);
    double information[CMX_MOST_SLOPES][CMX_MOST_SLOPES], gradient[CMX_MOST_SLOPES] = {0},
                                                          occam = 0;
    int places[CMX_MOST_SLOPES];

    for (int r = 0; r < all; r++) {
        places[r] = place_of(stock, date, r);
        gradient[r] = cmx_dot(scoring->linear->slopes[r], scoring->linear->residuals, bins) +
                      scoring->linear->aged_gradient[r];
        for (int q = 0; q <= r; q++)
            information[r][q] = information[q][r] =
                cmx_dot(scoring->linear->slopes[r], scoring->linear->slopes[q], bins) +
                scoring->linear->aged_information[r][q];
    }
    for (int r = 0; r < own; r++) {
        cmx_prior_term prior =
            cmx_stock_prior(stock, stock->x, cmx_date_place(stock, date, 0) + (size_t)r);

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
        scoring->gradient[places[r]] += gradient[r];
        for (int q = 0; q <= r; q++)
            scoring->factor[cmx_max_int(places[r], places[q]) * shared +
                            cmx_min_int(places[r], places[q])] += information[r][q];
    }
    return occam - cmx_log_diagonal(b->factor, own);
}

static double add_shared_priors(const cmx_stock *stock, cmx_scoring *scoring)
{
    int shared = cmx_stock_shared(stock);
    double occam = 0;

    for (int i = 0; i < shared; i++) {
        cmx_prior_term prior = cmx_stock_prior(stock, stock->x, (size_t)i);
        const cmx_belief *b = i < CMX_CURVE_PARAMETERS ? &stock->beliefs[i] : NULL;

        scoring->gradient[i] += prior.slope;
        scoring->factor[i * shared + i] += prior.precision;
        occam += log(prior.precision) / 2;
        if (b && b->sd > 0 && b->factor != 0 && stock->beliefs[b->other].sd > 0) {
            scoring->gradient[b->other] -= b->factor * prior.slope;
            scoring->factor[b->other * shared + b->other] +=
                b->factor * b->factor * prior.precision;
            scoring->factor[i * shared + b->other] -= b->factor * prior.precision;
        }
    }
    return occam;
}

/* Sets the approximation at x, and the evidence. */
static bool approximate(cmx_stock *stock, cmx_scoring *scoring)
{
    int shared = cmx_stock_shared(stock);
    cmx_curves curves;

    memset(scoring->factor, 0, (size_t)shared * (size_t)(shared + 1) * sizeof(double));
    scoring->pearson = scoring->cells = 0;
    stock->evidence = stock->height + add_shared_priors(stock, scoring);
    cmx_curves_init(&curves, stock, stock->x, true);
    for (size_t date = 0; date < stock->n && isfinite(stock->evidence); date++) {
        cmx_date_loglik(stock, &curves, stock->x, date, scoring->linear);
        scoring->pearson += scoring->linear->pearson;
        scoring->cells += cmx_max(scoring->linear->cells - 1, 0);
        stock->evidence += eliminate(stock, date, scoring);
    }
    if (!isfinite(stock->evidence) || !cmx_cholesky(scoring->factor, shared)) {
        stock->evidence = -INFINITY;
        return false;
    }
    stock->evidence -= cmx_log_diagonal(scoring->factor, shared);
    return true;
}

/* Completes a step whose entries are on the scale of the factors, where all are independent. */
static void unwhiten(const cmx_stock *stock, cmx_scoring *scoring)
{
    int own = 2 * stock->ages, all = own + CMX_CURVE_PARAMETERS;

    cmx_solve_upper(scoring->factor, cmx_stock_shared(stock), scoring->step);
    for (int p = 0; p < CMX_CURVE_PARAMETERS; p++)
        scoring->step[p] = stock->beliefs[p].sd > 0 ? scoring->step[p] : 0;
    for (size_t date = 0; date < stock->n; date++) {
        double *step = scoring->step + cmx_date_place(stock, date, 0);
        double moved[CMX_MOST_SLOPES];

        for (int r = 0; r < all; r++)
            moved[r] = scoring->step[place_of(stock, date, r)];
        for (int m = 0; m < own; m++)
            step[m] -= cmx_dot(moved, scoring->dates[date].links + m * all, all);
        cmx_solve_upper(scoring->dates[date].factor, own, step);
    }
}

static const double *along_step(const cmx_stock *stock, cmx_scoring *scoring, double length)
{
    for (size_t i = 0; i < cmx_stock_length(stock); i++)
        scoring->trial[i] = stock->x[i] + length * scoring->step[i];
    return scoring->trial;
}

/* Returns the gain that the step should bring. */
static double find_step(const cmx_stock *stock, cmx_scoring *scoring)
{
    int shared = cmx_stock_shared(stock);

    memcpy(scoring->step, scoring->gradient, (size_t)shared * sizeof(double));
    cmx_solve_lower(scoring->factor, shared, scoring->step);
    for (size_t date = 0; date < stock->n; date++)
        memcpy(scoring->step + cmx_date_place(stock, date, 0), scoring->dates[date].pull,
               2 * (size_t)stock->ages * sizeof(double));

    double gain = cmx_dot(scoring->step, scoring->step, (int)cmx_stock_length(stock)) / 2;
    unwhiten(stock, scoring);
    return gain;
}

static bool take_step(cmx_stock *stock, cmx_scoring *scoring)
{
    double longest = 1;

    /* No parameter moves by more than a factor of e, where the approximation would mean nothing. */
    for (int p = 0; p < CMX_CURVE_PARAMETERS; p++)
        longest = cmx_max(longest, fabs(scoring->step[p]));
    for (int halving = 0; halving < HALVINGS; halving++) {
        double height =
            cmx_stock_height(stock, along_step(stock, scoring, ldexp(1 / longest, -halving)));

        if (height > stock->height) {
            stock->height = height;
            memcpy(stock->x, scoring->trial, cmx_stock_length(stock) * sizeof(double));
            return true;
        }
    }
    return false;
}

void cmx_stock_climb(cmx_stock *stock, cmx_scoring *scoring, int steps, double tolerance)
{
    stock->height = cmx_stock_height(stock, stock->x);
    stock->converged = false;
    for (int step = 0; approximate(stock, scoring) && !stock->converged && step < steps; step++) {
        double before = stock->height;

        if (find_step(stock, scoring) < tolerance || !take_step(stock, scoring)) {
            stock->converged = true;
            return;
        }
        stock->converged = stock->height - before < tolerance;
    }
}

int cmx_n_directions(const cmx_stock *stock)
{
    return cmx_stock_shared(stock) + 2 * stock->ages;
}

const double *cmx_stock_moved(const cmx_stock *stock, cmx_scoring *scoring, int direction,
                              double length)
{
    int past = direction - cmx_stock_shared(stock);

    memset(scoring->step, 0, cmx_stock_length(stock) * sizeof(double));
    if (past < 0)
        scoring->step[direction] = 1;
    for (size_t date = 0; past >= 0 && date < stock->n; date++)
        scoring->step[cmx_date_place(stock, date, 0) + (size_t)past] = 1;
    unwhiten(stock, scoring);
    return along_step(stock, scoring, length);
}

/* MacKay's (1992) update: the squares, over the number of departures that the data measure well. */
void cmx_stock_rescale(cmx_stock *stock, cmx_scoring *scoring, bool with_dispersion)
{
    double squares[CMX_N_DEPARTURES] = {0}, measured[CMX_N_DEPARTURES] = {0},
           used = CMX_CURVE_PARAMETERS / 2.0;
    size_t length = cmx_stock_length(stock);

    memset(scoring->variances, 0, length * sizeof(double));
    for (int direction = 0; direction < cmx_n_directions(stock); direction++) {
        cmx_stock_moved(stock, scoring, direction, 0);
        for (size_t i = 0; i < length; i++)
            scoring->variances[i] += cmx_square(scoring->step[i]);
    }
    for (size_t i = CMX_CURVE_PARAMETERS; i < length; i++) {
        int kind = cmx_departure_kind(stock, i);
        double precision = cmx_stock_prior(stock, stock->x, i).precision;

        squares[kind] += precision * cmx_square(stock->departure[kind] * stock->x[i]);
        measured[kind] += 1 - precision * scoring->variances[i];
    }
    for (int kind = 0; kind < CMX_N_DEPARTURES; kind++) {
        stock->departure[kind] =
            sqrt((squares[kind] + weight_of_usual * cmx_square(cmx_usual_departures[kind])) /
                 (measured[kind] + weight_of_usual));
        stock->departure[kind] = cmx_min(stock->departure[kind], greatest_departures[kind]);
        used += measured[kind];
    }
    if (with_dispersion)
        stock->dispersion = cmx_max(
            scoring->pearson / cmx_max(scoring->cells - used, cmx_max(scoring->cells / 2, 1)), 1);
}
