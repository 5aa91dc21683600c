#include "report/methods.h"

#include "base/text.h"
#include "report/json.h"
#include "report/page.h"
#include "report/prior_text.h"
#include "report/wording.h"

#include <math.h>
#include <string.h>

typedef enum {
    AKAIKE,
    BIERNACKI,
    BURNHAM,
    DEMPSTER,
    EFRON,
    FOURNIER,
    KISH,
    MACDONALD,
    MCLACHLAN,
    SCHWARZ,
    SOMERS,
    VEHTARI,
    N_SOURCES
} source;

static const struct {
    const char *citation, *reference;
} sources[N_SOURCES] = {
    {"Akaike 1974", "Akaike H (1974) A new look at the statistical model identification. IEEE "
                    "Transactions on Automatic Control 19:716-723."},
    {"Biernacki et al. 2000",
     "Biernacki C, Celeux G, Govaert G (2000) Assessing a mixture model for clustering with the "
     "integrated completed likelihood. IEEE Transactions on Pattern Analysis and Machine "
     "Intelligence 22:719-725."},
    {"Burnham and Anderson 2002", "Burnham KP, Anderson DR (2002) Model Selection and Multimodel "
                                  "Inference, 2nd edition. Springer, New York."},
    {"Dempster et al. 1977",
     "Dempster AP, Laird NM, Rubin DB (1977) Maximum likelihood from incomplete data via the EM "
     "algorithm. Journal of the Royal Statistical Society B 39:1-38."},
    {"Efron and Tibshirani 1993",
     "Efron B, Tibshirani RJ (1993) An Introduction to the Bootstrap. Chapman and Hall, New York."},
    {"Fournier et al. 1990",
     "Fournier DA, Sibert JR, Majkowski J, Hampton J (1990) MULTIFAN a likelihood-based method for "
     "estimating growth parameters and age composition from multiple length frequency data sets "
     "illustrated using data for southern bluefin tuna (Thunnus maccoyii). Canadian Journal of "
     "Fisheries and Aquatic Sciences 47:301-317."},
    {"Kish 1965", "Kish L (1965) Survey Sampling. Wiley, New York."},
    {"Macdonald and Pitcher 1979",
     "Macdonald PDM, Pitcher TJ (1979) Age-groups from size-frequency data: a versatile and "
     "efficient method of analysing distribution mixtures. Journal of the Fisheries Research Board "
     "of Canada 36:987-1001."},
    {"McLachlan 1987",
     "McLachlan GJ (1987) On bootstrapping the likelihood ratio test statistic for the number of "
     "components in a normal mixture. Applied Statistics 36:318-324."},

    {"Schwarz 1978",
     "Schwarz G (1978) Estimating the dimension of a model. Annals of Statistics 6:461-464."},
    {"Somers 1988",
     "Somers IF (1988) On a seasonally oscillating growth function. Fishbyte 6(1):8-11."},
    {"Vehtari et al. 2021", "Vehtari A, Gelman A, Simpson D, Carpenter B, Bürkner P-C (2021) "
                            "Rank-normalization, folding, and localization: an improved R-hat for "
                            "assessing convergence of MCMC. Bayesian Analysis 16:667-718."},
};

typedef struct {
    cmx_page page;
    const cmx_results *results;
    const json_t *settings;
    json_t *first;        /* the first fitted sample */
    const json_t *growth; /* the first curve, or NULL */
    size_t fitted;
    const char *text;
    bool cited[N_SOURCES];
} prose;

#define say(p, ...)                                                                                \
    ((p)->text = cmx_text_join(&(p)->page.pool, (p)->text, " ", cmx_text(&(p)->page, __VA_ARGS__)))

static const char *cite(prose *p, source which)
{
    p->cited[which] = true;
    return sources[which].citation;
}

static prose start_prose(FILE *out, const cmx_results *results)
{
    prose p = {.page = {.out = out},
               .results = results,
               .settings = cmx_result(results, "settings"),
               .text = ""};
    json_t *item;

    CMX_EACH_SAMPLE (item, results)
        if (json_object_get(item, "model") && p.fitted++ == 0)
            p.first = json_incref(cmx_chooser_of(results, item));
    CMX_EACH (item, results->head, "series")
        if (!p.growth && json_is_object(json_object_get(item, "growth")))
            p.growth = json_object_get(item, "growth");
    return p;
}

static bool finish_prose(prose *p)
{
    cmx_pool *pool = &p->page.pool;
    const char *heading = "\nReferences\n\n";

    fprintf(p->page.out, "%s\n", cmx_text_printable(pool, p->text));
    for (int i = 0; i < N_SOURCES; i++)
        if (p->cited[i]) {
            fprintf(p->page.out, "%s%s\n", heading, sources[i].reference);
            heading = "";
        }
    bool whole = !pool->failed;

    json_decref(p->first);
    cmx_pool_free(pool);
    return whole;
}

/* The different values that the candidates have for `key`, as a list. */
static const char *tried(prose *p, const char *key, bool as_spread)
{
    const char *list = "", *seen = "";
    const json_t *candidate;

    CMX_EACH (candidate, p->first, "candidates") {
        const char *value = cmx_get_text(candidate, key),
                   *marked = cmx_text(&p->page, "<%s>", value);
        if (strstr(seen, marked))
            continue;

        seen = cmx_text_join(&p->page.pool, seen, "", marked);
        list = cmx_text_join(&p->page.pool, list, as_spread ? "; " : ", ",
                             as_spread ? cmx_spread_phrase(value, p->results->is_multivariate)
                                       : value);
    }
    return list;
}

static void describe_fixed(prose *p)
{
    if (json_array_size(json_object_get(p->settings, "fixed")) > 0)
        say(p, "These values were held fixed: %s.",
            cmx_list_phrase(&p->page.pool, json_object_get(p->settings, "fixed")));
}

static void describe_choice(prose *p)
{
    const json_t *candidates = json_object_get(p->first, "candidates");
    const char *criterion = cmx_criterion_of(p->results), *means = cmx_spacing_phrase(p->results);
    bool multivariate = p->results->is_multivariate;

    if (multivariate)
        say(p,
            "%s were separated into groups by %s with multivariate mixtures in %s, fitted by "
            "the EM algorithm (%s) from many starts.",
            cmx_capital_noun(&p->page.pool, p->results),
            cmx_list_phrase(&p->page.pool,
                            json_object_get(cmx_result(p->results, "reading"), "columns")),
            cmx_get_text(p->results->head, "program"), cite(p, DEMPSTER));
    else if (*cmx_groups_of(p->results))
        say(p, "Sizes were separated into %s with Bayesian finite mixtures (%s) in %s. %s",
            cmx_groups_of(p->results), cite(p, MACDONALD),
            cmx_get_text(p->results->head, "program"),
            cmx_group_prior_text(&p->page.pool, p->results));
    else
        say(p,
            "Sizes were separated into cohorts with finite mixtures (%s) in %s, fitted by maximum "
            "likelihood with the EM algorithm (%s) and Newton steps.",
            cite(p, MACDONALD), cmx_get_text(p->results->head, "program"), cite(p, DEMPSTER));
    if (json_array_size(candidates) > 1 && !*cmx_groups_of(p->results))
        say(p, "Candidate distributions (%s) and spreads (%s) were compared by %s (%s)%s.",
            tried(p, "family", false), tried(p, "spread", true), criterion,
            cite(p, *criterion == 'B'   ? SCHWARZ
                    : *criterion == 'A' ? AKAIKE
                                        : BIERNACKI),
            json_is_true(json_object_get(p->settings, "keep_implausible"))
                ? ""
                : ", passing over fits whose components could not be taken for cohorts");
    if (p->fitted == 1)
        say(p, "The model used had %s.",
            cmx_model_phrase(&p->page.pool, json_object_get(p->first, "model"), multivariate));
    if (*means)
        say(p, "The means were constrained to lie %s.", means);
    describe_fixed(p);
    if (json_object_get(p->first, "count_tests"))
        say(p,
            "Each number of cohorts was tested against the next by the likelihood ratio, on %g "
            "samples simulated from the smaller model (%s).",
            cmx_get_number(p->settings, "test_count"), cite(p, MCLACHLAN));
    if (cmx_result(p->results, "series"))
        say(p, "The number of cohorts in each sample was informed by the dates around it, and "
               "cohorts were linked through time by size and date.");
}

static void describe_curve(prose *p)
{
    bool seasonal = json_object_get(p->growth, "amplitude");

    say(p,
        "All dates were fitted together in %s, as mixtures of %s year classes whose means follow "
        "one %svon Bertalanffy curve (%s%s%s). "
        "Their numbers fell at a total mortality Z, and were thinned by logistic selection. Each "
        "year class could depart from this in number "
        "and in size, for life and on each date, under t priors whose scales were estimated. Weak "
        "priors held Linf near the largest sizes, "
        "K near 0.5 and Z/K near 2.2. Curves were compared by Laplace's approximation to their "
        "evidence.",
        cmx_get_text(p->results->head, "program"), cmx_get_text(p->growth, "family"),
        seasonal ? "seasonal " : "", cite(p, FOURNIER), seasonal ? "; " : "",
        seasonal ? cite(p, SOMERS) : "");
    if (json_is_true(json_object_get(p->growth, "known_ages")))
        say(p, "Known ages entered the likelihood given their sizes.");
    describe_fixed(p);
}

static void describe_data(prose *p)
{
    double strays = 0, guessed = 0, dispersion = 1;
    bool converted = false, piled = false, cut = false, widened = false, scaled = false,
         known = false, clustered = false;
    const json_t *sample, *stray;

    CMX_EACH_SAMPLE (sample, p->results) {
        CMX_EACH (stray, sample, "strays")
            strays += cmx_get_number(stray, "count");
        dispersion = fmax(dispersion, cmx_get_number(sample, "dispersion"));
        const json_t *habits = json_object_get(sample, "habits");
        converted |= cmx_get_number(habits, "unit") > 0;
        widened |= cmx_get_number(habits, "heaping") > 0;
        piled |= json_array_size(json_object_get(habits, "piled")) > 0;
        cut |= json_array_size(json_object_get(habits, "threshold")) > 0;
        guessed += fmax(cmx_get_number(habits, "guessed"), 0);
        scaled |= json_object_get(sample, "sample_size") != NULL;
        clustered |= json_object_get(sample, "design_effect") != NULL;
        known |= json_object_get(sample, "known") != NULL;
    }
    if (cmx_get_number(p->first, "width") > 0)
        say(p, "The likelihood treated each size as a class %g wide%s.",
            cmx_get_number(p->first, "width"),
            widened ? ", or wider where some sizes had been recorded more coarsely" : "");
    if (converted)
        say(p, "Sizes that lay on the steps of another unit were fitted in classes of that step.");
    if (piled)
        say(p,
            "An end class far fuller than its neighbours was taken to hold all sizes beyond it.");
    if (guessed > 0)
        say(p, "The excess of single heaped sizes (%g in all) was left out.", guessed);
    if (cut)
        say(p,
            "Where sizes began or ended abruptly, the likelihood was truncated at that threshold.");
    else if (json_object_get(p->first, "range"))
        say(p, "The likelihood was truncated to the sizes that could be caught.");
    if (!p->growth && json_object_get(p->first, "selectivity"))
        say(p,
            "The likelihood allowed for logistic selection by the gear, with known L50 and L95 "
            "(%s).",
            cmx_list_phrase(&p->page.pool, json_object_get(p->first, "selectivity")));
    if (known)
        say(p,
            "%s of known group entered the likelihood with their labels, and assignment was "
            "checked by ten-fold cross-validation.",
            cmx_capital_noun(&p->page.pool, p->results));
    if (strays > 0)
        say(p, "Isolated far-off sizes (%g in all) were left out.", strays);
    if (scaled)
        say(p, "Counts were scaled to the number of %s measured.", cmx_noun_of(p->results));
    if (clustered)
        say(p,
            "Sample sizes were reduced by the design effect of the clusters on the shares below "
            "the quartiles of size (%s).",
            cite(p, KISH));
    else if (dispersion > 1)
        say(p, "Criteria and errors allowed for overdispersion (c-hat %s%.3g; %s).",
            p->fitted > 1 ? "up to " : "", dispersion, cite(p, BURNHAM));
}

static bool has_lumped(const prose *p)
{
    const json_t *sample, *cohort;
    bool found = false;

    CMX_EACH_SAMPLE (sample, p->results)
        CMX_EACH (cohort, sample, "cohorts")
            found |=
                json_is_true(json_object_get(cohort, "lumped")) && !json_object_get(cohort, "id");
    return found;
}

static void describe_uncertainty(prose *p)
{
    const json_t *posterior = json_object_get(p->first, "posterior");
    double resamples = cmx_get_number(p->settings, "bootstrap"),
           level = 100 * cmx_get_number(p->settings, "level");

    bool by_criterion = !*cmx_groups_of(p->results);

    if (p->growth)
        say(p,
            "Standard errors and %g%% intervals came from the curvature of the posterior, with an "
            "allowance for error in the model.%s",
            level,
            resamples > 0 ? cmx_text(&p->page,
                                     " They were widened to hold those from %g bootstrap resamples "
                                     "of the dates (%s).",
                                     resamples, cite(p, EFRON))
                          : "");
    else if (!by_criterion)
        say(p,
            "Standard errors and %g%% intervals came from posterior draws over all numbers of "
            "groups.",
            level);
    else if (resamples > 0)
        say(p,
            "Standard errors and %g%% percentile intervals came from %g bootstrap resamples (%s).",
            level, resamples, cite(p, EFRON));
    else if (!p->results->is_multivariate)
        say(p, "Standard errors and %g%% intervals came from the observed information.", level);
    if (by_criterion && !p->results->is_multivariate &&
        json_array_size(json_object_get(p->first, "candidates")) > 1)
        say(p, "They were widened to hold every value that a rival model allowed at the same level "
               "of likelihood.");
    if (has_lumped(p))
        say(p, "A broad last component, marked +, probably combines several older ages and was not "
               "interpreted as one cohort.");
    if (posterior)
        say(p,
            "The posterior was sampled in %g chains of %.0f iterations, of which the first %.0f "
            "were discarded (updates: %s). "
            "The priors were %s%s. Convergence was judged by rank-normalised R-hat and effective "
            "sample sizes (%s)%s.",
            cmx_get_number(posterior, "chains"), cmx_get_number(posterior, "iterations"),
            cmx_get_number(posterior, "burn_in"), cmx_get_text(posterior, "updates"),
            cmx_prior_phrase(&p->page.pool, json_object_get(posterior, "prior")),
            p->fitted > 1 ? " (run length and priors are those of the first sample)" : "",
            cite(p, VEHTARI),
            json_is_true(json_object_get(posterior, "converged")) ? "" : ", and was not reached");
}

bool cmx_write_methods(FILE *out, const cmx_results *results)
{
    prose p = start_prose(out, results);

    (p.growth ? describe_curve : describe_choice)(&p);
    describe_data(&p);
    describe_uncertainty(&p);
    return finish_prose(&p);
}

bool cmx_write_caption(FILE *out, const cmx_results *results)
{
    prose p = start_prose(out, results);
    bool multivariate = results->is_multivariate;
    double level = 100 * cmx_get_number(p.settings, "level");
    const char *model =
        p.fitted > 1 ? ""
                     : cmx_text(&p.page, " (%s)",
                                cmx_model_phrase(&p.page.pool, json_object_get(p.first, "model"),
                                                 multivariate));

    if (multivariate) {
        say(&p, "%s by their likeliest group%s. Each ellipse holds %g%% of a fitted group.",
            cmx_capital_noun(&p.page.pool, results), model, level);
        return finish_prose(&p);
    }
    say(&p,
        "Size frequencies (bars) and the fitted cohorts (curves)%s. Triangles mark the means, and "
        "the uppermost curve is the whole fit; n is the number of %s fitted.",
        model, cmx_noun_of(results));
    if (has_lumped(&p))
        say(&p, "A curve marked + probably combines several older ages.");
    if (cmx_result(results, "series"))
        say(&p, "Each cohort keeps its style from date to date%s.",
            p.growth ? ", and is labelled by its year of birth" : "");
    bool bayesian = json_object_get(p.first, "posterior") || json_object_get(p.first, "groups");
    if (bayesian || (cmx_get_number(p.settings, "bootstrap") > 0 && !p.growth))
        say(&p, "The band is a pointwise %g%% %s interval for the sum.", level,
            bayesian ? "credible" : "bootstrap");
    if (json_is_true(json_object_get(p.first, "open_ends")))
        say(&p, "A bar with a dashed outline holds all sizes beyond its inner edge.");
    return finish_prose(&p);
}
