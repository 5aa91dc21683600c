#include "track/curve_search.h"

#include "base/vector.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    K_VALUES = 9,
    LINF_VALUES = 2,
    BIRTHS = 10,
    STARTS = 2 * K_VALUES * LINF_VALUES,
    RUNNERS = 20,
    FINALISTS = CMX_MOST_RIVAL_CURVES + 1
};

const int cmx_held_parameters[CMX_N_HELD_VALUES] = {CMX_LOG_LINF, CMX_LOG_K, CMX_BIRTH, CMX_LOG_Z,
                                                    CMX_LOG_L50};
const char *const cmx_held_names[CMX_N_HELD_VALUES] = {"linf", "k", "t0", "z", "l50"};

/* A longer series is searched on its fullest run of so many dates. */
enum { DATES_SEARCHED = 30 };

/* A date weighs as at most so many animals: while curves are roughly compared, and in the end. */
static const double trusted_at_first = 300, trusted_at_last = 2000;

/* In log evidence: what a seasonal curve, or a family after the first, must gain. */
static const double price_of_more = 2;

static const double season_sd = 0.5, least_k = 0.11, k_stride = 0.42;

typedef struct {
    cmx_stock stock;
    cmx_pool pool;
} runner;

typedef struct {
    const cmx_curve_question *question;
    cmx_stock blank;
    runner *runners;
    double least_log_k; /* of the starts */
    int n_starts, steps;
    bool rescale;
} race;

/* Z/K follows Beverton and Holt's invariants, and L∞ is near the largest sizes (Froese and Binohlan
 * 2000). */
static void set_beliefs(const cmx_curve_question *q, cmx_stock *s)
{
    double season = q->known->growth == CMX_SEASONAL_CURVE ? season_sd : 0,
           free_sd = s->spread == CMX_UNEQUAL;
    const cmx_belief beliefs[CMX_CURVE_PARAMETERS] = {
        [CMX_LOG_LINF] = {log(q->catches->large), q->catches->is_cut_short ? 0.4 : 0.15, 0, 0},
        [CMX_LOG_K] = {log(0.5), 1, 0, 0},
        [CMX_BIRTH] = {0.5, 10, 0, 0},
        [CMX_SEASON_COS] = {0, season, 0, 0},
        [CMX_SEASON_SIN] = {0, season, 0, 0},
        [CMX_LOG_Z] = {log(2.2), 0.6, CMX_LOG_K, 1},
        [CMX_SPARED] = {0.3, 0.2, 0, 0},
        [CMX_LOG_ENTRY] = {log(0.06), 1, CMX_LOG_K, -1},
        [CMX_LOG_EXIT] = {log(1e6), 0, 0, 0},
        [CMX_LOG_OLD_SD] = {log(0.075), free_sd > 0 ? 0.3 : 1, 0, 0},
        [CMX_LOG_MIDDLE_SD] = {log(0.014), free_sd, 0, 0},
        [CMX_LOG_YOUNG_SD] = {log(0.015), free_sd, 0, 0},
        [CMX_LOG_L50] = {log(q->catches->small), 0.4, 0, 0},
        [CMX_LOG_RAMP] = {log(0.25), 0.5, 0, 0},
    };

    memcpy(s->beliefs, beliefs, sizeof beliefs);
    for (int p = 0; p < CMX_CURVE_PARAMETERS; p++)
        if (q->known->held[p])
            s->beliefs[p] = (cmx_belief){
                p == CMX_BIRTH ? q->known->value[p] : log(q->known->value[p]), 0, 0, 0};
}

static void choose_dates(cmx_stock *s)
{
    const cmx_catches *c = s->catches;
    double best = 0;

    s->n = c->n < DATES_SEARCHED ? c->n : DATES_SEARCHED;
    for (size_t first = 0; first + s->n <= c->n; first++) {
        double animals = 0;

        for (size_t i = first; i < first + s->n; i++)
            animals += cmx_min(c->of[i].animals, trusted_at_first);
        if (animals > best) {
            best = animals;
            s->first = first;
        }
    }
}

/* The usual values for this L∞, K and birthday, but for those that are held. */
static void start_at(const cmx_stock *s, const double first[3], double *theta)
{
    for (int p = 0; p < CMX_CURVE_PARAMETERS; p++) {
        const cmx_belief *b = &s->beliefs[p];

        theta[p] = p <= CMX_BIRTH && b->sd > 0
                       ? first[p]
                       : b->centre + (b->factor != 0 ? b->factor * theta[b->other] : 0);
    }
}

/* The curve's size zero may be a year or two from the birth that known ages count from. Returns the
 * height. */
static double align_ages(cmx_stock *s)
{
    enum { FURTHEST = 2 };
    double heights[2 * FURTHEST + 1];
    for (int i = 0; i <= 2 * FURTHEST; i++) {
        s->to_birth = i - FURTHEST + 1;
        heights[i] = cmx_stock_height(s, s->x);
    }
    int best = cmx_largest(heights, 2 * FURTHEST + 1);
    s->to_birth = best - FURTHEST + 1;
    return heights[best];
}

/* For one L∞ and K, starts from the best birthday, and from the best that is far from that. */
static void find_starts(void *context, size_t index)
{
    const race *r = context;
    runner *own = &r->runners[2 * index];
    double heights[BIRTHS], theta[CMX_CURVE_PARAMETERS];
    double first[3] = {log(r->blank.catches->large * (index % LINF_VALUES ? 1.15 : 0.9)),
                       r->least_log_k + k_stride * floor((double)index / LINF_VALUES)};
    cmx_pool scratch = {0};

    for (int b = 0; b < BIRTHS; b++) {
        cmx_stock s = r->blank;

        first[CMX_BIRTH] = (double)b / BIRTHS;
        start_at(&s, first, theta);
        heights[b] = -INFINITY;
        if (cmx_stock_lay_out(&s, theta, &scratch))
            heights[b] = s.catches->has_ages ? align_ages(&s) : cmx_stock_height(&s, s.x);
    }
    own->pool.failed = scratch.failed;
    cmx_pool_free(&scratch);
    for (int i = 0; i < 2; i++) {
        int best = cmx_largest(heights, BIRTHS);

        first[CMX_BIRTH] = (double)best / BIRTHS;
        own[i].stock = r->blank;
        start_at(&r->blank, first, theta);
        cmx_stock_lay_out(&own[i].stock, theta, &own[i].pool);
        for (int b = best - 2; b <= best + 2; b++)
            heights[(b + BIRTHS) % BIRTHS] = -INFINITY;
    }
}

static bool needs_new_slots(const cmx_stock *s, cmx_pool *pool, cmx_stock *fresh)
{
    *fresh = *s;
    return cmx_stock_lay_out(fresh, s->x, pool) &&
           (abs(fresh->ages - s->ages) > 1 || fabs(s->x[CMX_BIRTH] - s->slot_birth) > 0.2);
}

static void climb(const race *r, runner *own, cmx_scoring *scoring, cmx_pool *pool)
{
    cmx_stock *s = &own->stock, fresh;

    if (own->pool.failed || !s->x)
        return;
    if (needs_new_slots(s, &own->pool, &fresh))
        *s = fresh;
    if (!cmx_scoring_init(scoring, s, pool))
        return;
    if (s->catches->has_ages)
        align_ages(s);
    cmx_stock_climb(s, scoring, r->steps, r->rescale ? 0.02 : 0.1);
    for (int round = 0; r->rescale && round < 4 && isfinite(s->evidence); round++) {
        cmx_stock_rescale(s, scoring, r->question->dispersion == 0);
        cmx_stock_climb(s, scoring, round < 3 ? 3 : 2 * r->steps, 0.02);
    }
}

static void run(void *context, size_t index)
{
    const race *r = context;
    cmx_pool scratch = {0};
    cmx_scoring scoring;

    climb(r, &r->runners[index], &scoring, &scratch);
    r->runners[index].pool.failed |= scratch.failed;
    cmx_pool_free(&scratch);
}

static bool has_last_age(const cmx_stock *s)
{
    return s->beliefs[CMX_LOG_EXIT].sd > 0;
}

static bool are_alike(const cmx_stock *a, const cmx_stock *b)
{
    return cmx_is_seasonal(a) == cmx_is_seasonal(b) && has_last_age(a) == has_last_age(b) &&
           fabs(a->x[CMX_LOG_K] - b->x[CMX_LOG_K]) < 0.12 &&
           fabs(a->x[CMX_LOG_LINF] - b->x[CMX_LOG_LINF]) < 0.06 &&
           fabs(remainder(a->x[CMX_BIRTH] - b->x[CMX_BIRTH], 1)) < 0.12;
}

static double score_of(const runner *own)
{
    return own->pool.failed || !own->stock.x
               ? -INFINITY
               : own->stock.evidence - price_of_more * cmx_is_seasonal(&own->stock);
}

/* Brings the best that differ, and are within reach of the first, to the front. Returns how many.
 */
static int keep_best(runner *runners, int n, int most, double reach)
{
    int kept = 0;

    for (int place = 0; place < n && kept < most; place++) {
        int best = place;
        bool is_new = true;

        for (int i = place; i < n; i++)
            best = score_of(&runners[i]) > score_of(&runners[best]) ? i : best;
        runner found = runners[best];
        if (!(score_of(&found) > (kept ? score_of(runners) - reach : -INFINITY)))
            break;
        for (int i = 0; i < kept; i++)
            is_new &= !are_alike(&found.stock, &runners[i].stock);
        runners[best] = runners[place];
        runners[place] = runners[is_new ? kept : place];
        runners[is_new ? kept++ : place] = found;
    }
    return kept;
}

static int heat(race *r, int n, int steps, int most, double reach)
{
    r->steps = steps;
    cmx_parallel_shown((size_t)n, run, r, r->question->progress, "Fitting curves");
    return keep_best(r->runners, n, most, reach);
}

static cmx_stock *copy_to(runner *to, const cmx_stock *from)
{
    double *x = cmx_pool_copy(&to->pool, from->x, cmx_stock_length(from), sizeof *x);

    to->stock = *from;
    to->stock.x = x;
    return &to->stock;
}

/* Dates that all fall in one part of the year cannot show seasons. */
static bool spans_seasons(const cmx_catches *c)
{
    double x = 0, y = 0;

    for (const cmx_catch *own = c->of; own < c->of + c->n; own++) {
        x += cos(2 * CMX_PI * own->date);
        y += sin(2 * CMX_PI * own->date);
    }
    return c->n > 3 && hypot(x, y) < 0.8 * (double)c->n;
}

/* Gives each start a seasonal twin, if the data are to choose. Returns how many there then are. */
static int add_seasons(race *r)
{
    if (r->question->known->growth != CMX_EITHER_CURVE || !spans_seasons(r->blank.catches))
        return r->n_starts;
    for (int i = 0; i < r->n_starts && !r->runners[i].pool.failed; i++) {
        cmx_stock *twin = copy_to(&r->runners[r->n_starts + i], &r->runners[i].stock);

        twin->beliefs[CMX_SEASON_COS].sd = twin->beliefs[CMX_SEASON_SIN].sd = season_sd;
    }
    return 2 * r->n_starts;
}

/* In some stocks animals come and go at set ages: they settle, or leave to spawn. Gives each of the
 * n a twin that does. */
static int add_last_ages(race *r, int n)
{
    for (int i = 0; i < n; i++) {
        cmx_stock *twin = copy_to(&r->runners[n + i], &r->runners[i].stock);

        twin->beliefs[CMX_LOG_EXIT] = (cmx_belief){log(3.7), 0.4, CMX_LOG_Z, -1};
        twin->beliefs[CMX_LOG_ENTRY].centre = log(0.16);
        if (twin->x) {
            twin->x[CMX_LOG_EXIT] = twin->beliefs[CMX_LOG_EXIT].centre - twin->x[CMX_LOG_Z];
            twin->x[CMX_LOG_ENTRY] = twin->beliefs[CMX_LOG_ENTRY].centre - twin->x[CMX_LOG_K];
        }
    }
    return 2 * n;
}

/* Curves are compared under one weighting of the data, and one scale of departures: the leader's.
 */
static void share_scales(race *r, int n)
{
    r->runners->stock.most_trusted = trusted_at_last;
    r->rescale = true;
    r->steps = 6;
    run(r, 0);
    r->rescale = false;
    for (cmx_stock *leader = &r->runners->stock; n-- > 1;) {
        cmx_stock *s = &r->runners[n].stock;

        memcpy(s->departure, leader->departure, sizeof s->departure);
        s->dispersion = leader->dispersion;
        s->most_trusted = leader->most_trusted;
    }
}

/* Tries the leader in the plan's other families and spreads. */
static void try_models(race *r)
{
    const cmx_plan *plan = r->question->plan;
    int n = 1, spreads = plan->n_spreads == CMX_N_SPREADS ? 1 : plan->n_spreads;

    for (int i = 1; i < plan->n_families * spreads; i++) {
        cmx_stock *s = copy_to(&r->runners[n++], &r->runners->stock);

        s->family = plan->families[i / spreads];
        s->spread = spreads > 1 ? plan->spreads[i % spreads] : s->spread;
        s->beliefs[CMX_LOG_MIDDLE_SD].sd = s->beliefs[CMX_LOG_YOUNG_SD].sd =
            s->spread == CMX_UNEQUAL;
    }
    r->runners->stock.evidence += price_of_more;
    r->steps = 8;
    r->runners++;
    cmx_parallel((size_t)n - 1, run, r);
    r->runners--;
    keep_best(r->runners, n, 1, 0);
}

static bool finish(race *r, cmx_pool *pool, cmx_curve_fit *found)
{
    runner *leader = r->runners;
    cmx_stock *s = &leader->stock;

    if (s->n < s->catches->n) {
        s->first = 0;
        s->n = s->catches->n;
        cmx_stock_lay_out(s, s->x, &leader->pool);
    }
    r->rescale = true;
    r->steps = 15;
    climb(r, leader, &found->scoring, pool);
    if (leader->pool.failed || pool->failed || !isfinite(s->evidence))
        return false;
    found->best = *s;
    found->best.x = cmx_pool_copy(pool, s->x, cmx_stock_length(s), sizeof *s->x);
    return !pool->failed;
}

static bool search(race *r, cmx_pool *pool, cmx_curve_fit *found)
{
    cmx_parallel((size_t)r->n_starts / 2, find_starts, r);

    int n = heat(r, add_seasons(r), 4, RUNNERS, INFINITY);
    n = heat(r, n, 12, FINALISTS, 100);
    if (n == 0)
        return false;

    share_scales(r, n);
    n = heat(r, add_last_ages(r, n), 20, FINALISTS, 10);
    for (found->n_rivals = 0; found->n_rivals < n - 1; found->n_rivals++) {
        const runner *rival = &r->runners[found->n_rivals + 1];

        memcpy(found->rivals[found->n_rivals].theta, rival->stock.x, sizeof found->rivals->theta);
        found->rivals[found->n_rivals].behind = score_of(r->runners) - score_of(rival);
    }
    if (n > 0)
        try_models(r);
    return n > 0 && finish(r, pool, found);
}

static bool find_curve(const cmx_curve_question *q, double least_log_k, int k_values,
                       cmx_pool *pool, cmx_curve_fit *found)
{
    const cmx_plan *plan = q->plan;
    race r = {q,
              {q->catches, .family = plan->families[0],
               .spread = plan->n_spreads == CMX_N_SPREADS ? CMX_UNEQUAL : plan->spreads[0],
               .dispersion = cmx_max(q->dispersion, 1), .most_trusted = trusted_at_first},
              cmx_pool_alloc(pool, 2L * STARTS, sizeof(runner)),
              least_log_k,
              2 * k_values * LINF_VALUES,
              0,
              false};
    if (!r.runners)
        return false;

    memcpy(r.blank.departure, cmx_usual_departures, sizeof r.blank.departure);
    set_beliefs(q, &r.blank);
    choose_dates(&r.blank);
    bool done = search(&r, pool, found);
    for (int i = 0; i < 2 * STARTS; i++) {
        pool->failed |= r.runners[i].pool.failed;
        cmx_pool_free(&r.runners[i].pool);
    }
    return done && !pool->failed;
}

static bool holds_any(const cmx_stock_knowledge *known)
{
    for (int p = 0; p < CMX_CURVE_PARAMETERS; p++)
        if (known->held[p])
            return true;
    return false;
}

/* Two broods a year are one brood a year on a calendar that runs twice as fast. Taken for one
 * brood, they give a K between the true one and half of it, so only those are searched. */
static void try_two_broods(const cmx_curve_question *q, cmx_pool *pool, cmx_curve_fit *found)
{
    cmx_pool scratch = {0};
    cmx_catches fast = *q->catches;
    cmx_stock_knowledge known = {.growth = CMX_PLAIN_CURVE};
    cmx_curve_fit other;

    fast.of = cmx_pool_copy(&scratch, fast.of, fast.n, sizeof *fast.of);
    for (size_t i = 0; fast.of && i < fast.n; i++)
        fast.of[i].date *= 2;
    if (fast.of && find_curve(&(cmx_curve_question){&fast, &known, q->plan, found->best.dispersion,
                                                    q->progress},
                              found->best.x[CMX_LOG_K] - 2 * k_stride, 3, &scratch, &other)) {
        found->two_broods_lead = other.best.evidence - found->best.evidence;
        found->two_broods_k = 2 * exp(other.best.x[CMX_LOG_K]);
    }
    pool->failed |= scratch.failed;
    cmx_pool_free(&scratch);
}

bool cmx_search_curves(const cmx_curve_question *q, cmx_pool *pool, cmx_curve_fit *found)
{
    if (!find_curve(q, log(least_k), K_VALUES, pool, found))
        return false;

    found->two_broods_lead = found->two_broods_k = NAN;
    if (spans_seasons(q->catches) && !q->catches->has_ages && !holds_any(q->known))
        try_two_broods(q, pool, found);
    return !pool->failed;
}
