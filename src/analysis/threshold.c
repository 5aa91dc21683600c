#include "analysis/threshold.h"

#include "analysis/choose.h"
#include "analysis/plan.h"

/* The animals at an end that are looked at: a tenth of them, within these limits. */
static const cmx_interval end_animals = {30, 400};

/* So a sample needs 120 animals. With fewer, under a tenth of thresholds would be found. */
static const double most_looked_at = 0.25;

/* At a threshold the outer third of those take half the room of the others, or less. In a normal
 * tail they take more than the others do. */
static const double greatest_room = 0.85;

/* A few undersized animals may have been measured all the same: up to this share of the sample, if
 * they lie this much more thinly than those within. */
static const double most_stragglers = 0.03, straggler_density = 0.1;

/* BIC must fall by the price of this many parameters; and of more, where the edge has not cost the
 * fit any cohorts, since a steep but natural rise then does little harm. */
static const double edge_price = 2, price_of_same_count = 2;

/* One end of a sample, seen from outside. */
typedef struct {
    const cmx_sample *sample;
    bool upper;
    double total, looked_at; /* in counts */
} end_view;

static const cmx_class *class_at(const end_view *v, size_t depth)
{
    return &v->sample->classes[v->upper ? v->sample->n_classes - 1 - depth : depth];
}

static double outer_edge(const end_view *v, size_t depth)
{
    return v->upper ? class_at(v, depth)->upper : class_at(v, depth)->lower;
}

static double count_outside(const end_view *v, size_t depth)
{
    double count = 0;

    while (depth > 0)
        count += class_at(v, --depth)->count;
    return count;
}

/* How far in from a class's outer edge one must go to pass `count` animals. */
static double room_for(const end_view *v, size_t depth, double count)
{
    for (size_t i = depth; i < v->sample->n_classes; i++) {
        const cmx_class *c = class_at(v, i);

        if (count <= c->count)
            return fabs(outer_edge(v, i) - outer_edge(v, depth)) +
                   (c->upper - c->lower) * count / c->count;
        count -= c->count;
    }
    return INFINITY;
}

/* The class at which the animals begin most densely, with no more than stragglers before it. */
static size_t first_dense_class(const end_view *v)
{
    double least_room = room_for(v, 0, v->looked_at / 3), outside = 0;
    size_t best = 0;

    for (size_t depth = 1; depth < v->sample->n_classes && (double)depth < end_animals.upper;
         depth++) {
        outside += class_at(v, depth - 1)->count;
        if (outside > most_stragglers * v->total)
            break;

        double room = room_for(v, depth, v->looked_at / 3), near = 0;
        for (size_t i = depth;
             i > 0 && fabs(outer_edge(v, i - 1) - outer_edge(v, depth)) <= 3 * room; i--)
            near += class_at(v, i - 1)->count;
        if (room < least_room && near < straggler_density * v->looked_at &&
            class_at(v, depth - 1)->count < class_at(v, depth)->count / 2 + 1) {
            least_room = room;
            best = depth;
        }
    }
    return best;
}

/* Finds how many classes lie beyond an abrupt edge. False if the end thins out as a tail does. */
static bool find_edge(const end_view *v, double scale, size_t *beyond)
{
    cmx_interval reach = cmx_gear_reach(&v->sample->gear);

    if (v->looked_at > most_looked_at * v->total || cmx_class_is_open(class_at(v, 0)) ||
        isfinite(v->upper ? reach.upper : reach.lower))
        return false;

    size_t depth = first_dense_class(v);
    if (depth + 3 > v->sample->n_classes)
        return false;

    /* Sizes from exactly 10 up, rounded to whole numbers, fill only half of the class of 10. */
    double own = scale * class_at(v, depth)->count, next = scale * class_at(v, depth + 1)->count;
    double after = scale * class_at(v, depth + 2)->count;
    if (own < 0.75 * next && sqrt(next) - sqrt(own) > 1 && after < 1.25 * next + sqrt(next))
        depth++;

    double third = room_for(v, depth, v->looked_at / 3);
    *beyond = depth;
    return outer_edge(v, depth) > 0 &&
           third < greatest_room * (room_for(v, depth, v->looked_at) - third);
}

/* Cuts the sample off, as --range would. Returns the log-likelihood, in counts, of the split
 * between the animals kept and those left out, who are taken to lie evenly. */
static double cut_off(const end_view *v, size_t beyond, cmx_prepared *p)
{
    cmx_interval reach = cmx_gear_reach(&v->sample->gear);
    double edge = outer_edge(v, beyond), out = count_outside(v, beyond), share = out / v->total;
    size_t first = v->upper ? 0 : beyond;
    cmx_sample kept = cmx_sample_slice(v->sample, first, first + v->sample->n_classes - beyond);

    *(v->upper ? &reach.upper : &reach.lower) = edge;
    p->sample = cmx_sample_trim(&kept);
    p->sample.gear = cmx_gear_within(reach);
    p->left_out += out;
    if (out == 0)
        return 0;
    return out * log(share / fabs(edge - outer_edge(v, 0))) + (v->total - out) * log1p(-share);
}

/* The same models decide whatever the user asks for, so that all fits of a sample agree. One alone
 * is enough to dismiss most false alarms. */
static cmx_plan trial_plan(const cmx_sample *sample, bool thorough)
{
    cmx_plan plan = {.k_least = 1};
    bool positive = sample->classes->upper > 0;

    if (!thorough)
        return (cmx_plan){{positive ? &cmx_gamma : &cmx_normal},
                          {positive ? CMX_CV : CMX_EQUAL},
                          1,
                          1,
                          .k_least = 1};
    cmx_add_default_models(positive, false, &plan);
    return plan;
}

typedef struct {
    double bic, dispersion, n_effective;
    int k, df;
    double end_sd[2]; /* of the first cohort and the last */
} verdict;

/* A `dispersion` of 0 is estimated. The BIC is NaN if there is no fit. */
static verdict judge(const cmx_prepared *p, cmx_plan plan, double dispersion, cmx_pool *pool)
{
    cmx_workspace workspace = {0};
    cmx_log log = {.noun = ""};
    verdict found = {.bic = NAN};

    if (cmx_check_size(p, &log) && cmx_fit_candidates(p, &plan, (cmx_hints){0}, &log, &workspace) &&
        cmx_allow_for_scatter(dispersion, p, &plan, &log, &workspace)) {
        const cmx_selection *s = &workspace.search.selection;
        const cmx_mixture *m = &workspace.search.fits[s->best].mixture;

        found = (verdict){cmx_best(s)->criteria[CMX_BIC],
                          workspace.dispersion,
                          s->n_effective,
                          m->k,
                          cmx_best(s)->df,
                          {m->cohorts[0].sd, m->cohorts[m->k - 1].sd}};
    }
    pool->failed |= log.status == CMX_ERR_SYSTEM;
    cmx_pool_free(&workspace.pool);
    cmx_pool_free(&log.pool);
    return found;
}

/* A stray or two beyond a natural end are no threshold: once they are gone, cutting gains nothing.
 */
static bool only_sheds_strays(const cmx_prepared *whole, const cmx_prepared *trial, cmx_plan plan,
                              verdict cut, cmx_pool *pool)
{
    cmx_prepared uncut = *trial;

    uncut.sample.gear = whole->sample.gear;
    return judge(&uncut, plan, cut.dispersion, pool).bic <
           cut.bic + edge_price * log(cut.n_effective);
}

static void try_threshold(const cmx_settings *settings, const end_view *v, size_t beyond,
                          cmx_log *out, cmx_prepared *p)
{
    bool upper = v->upper;
    cmx_prepared trial = *p;
    double of_split = p->scale * cut_off(v, beyond, &trial);

    for (int thorough = 0; thorough < 2; thorough++) {
        cmx_plan plan = trial_plan(&p->sample, thorough);
        verdict whole = judge(p, plan, settings->dispersion, &out->pool);
        if (isnan(whole.bic))
            return;

        /* With one model, more cohorts are more parameters, and could not win. */
        plan.k_most = thorough ? 0 : whole.k;
        verdict cut = judge(&trial, plan, whole.dispersion, &out->pool);
        double parameters = edge_price + (beyond > 0);

        if (thorough && cut.k >= whole.k)
            parameters += price_of_same_count;

        double price = parameters * log(whole.n_effective);

        if (!(cut.bic - 2 * of_split / whole.dispersion + price < whole.bic) || cut.df > whole.df)
            return;

        /* A cohort that lies within a class or two begins abruptly by nature. */
        if (thorough && cut.end_sd[upper] < p->sample.width)
            return;
        if (thorough && beyond > 0 && only_sheds_strays(p, &trial, plan, cut, &out->pool))
            return;
    }

    cmx_interval reach = cmx_gear_reach(&trial.sample.gear);
    *p = trial;
    p->habits.threshold[upper] = true;
    cmx_warn(out, "threshold",
             "The sizes %s abruptly at %g, as they do when %s ones are not measured, so the fit is "
             "cut off there and its values are for the whole population. Give the true limit with "
             "--range, or add --keep-ends if there was none.",
             upper ? "end" : "begin", upper ? reach.upper : reach.lower,
             upper ? "larger" : "smaller");
}

bool cmx_allow_for_thresholds(const cmx_settings *settings, cmx_log *log, cmx_prepared *p)
{
    for (int upper = 0; upper < 2 && !settings->keep_ends && !p->n_unknown && !p->sample.known &&
                        !cmx_has_net(&p->sample.gear);
         upper++) {
        double total = cmx_sample_total(&p->sample);
        double animals = cmx_clamp(p->scale * total / 10, end_animals.lower, end_animals.upper);
        end_view view = {&p->sample, upper, total, animals / p->scale};
        size_t beyond;

        if (find_edge(&view, p->scale, &beyond))
            try_threshold(settings, &view, beyond, log, p);
    }
    return cmx_check_memory(log, NULL);
}
