#include "report/methods.h"

#include "base/text.h"
#include "report/json.h"
#include "report/prior_text.h"
#include "report/prose.h"
#include "report/wording.h"
#include "system/system.h"

#include <math.h>
#include <string.h>

/* The different values that the candidates have for `key`, as a list. */
static const char *tried(cmx_prose *p, const char *key, bool as_spread)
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

static void describe_fixed(cmx_prose *p)
{
    if (json_array_size(json_object_get(p->settings, "fixed")) > 0)
        cmx_say(p, "These values were held fixed: %s.",
                cmx_list_phrase(&p->page.pool, json_object_get(p->settings, "fixed")));
}

static const char *counts_tried(cmx_prose *p)
{
    double least = INFINITY, most = 0;
    json_t *sample;
    const json_t *candidate;

    CMX_EACH_SAMPLE (sample, p->results)
        CMX_EACH (candidate, cmx_chooser_of(p->results, sample), "candidates") {
            least = fmin(least, cmx_get_number(candidate, "k"));
            most = fmax(most, cmx_get_number(candidate, "k"));
        }
    return least < most ? cmx_text(&p->page, "%g to %g components", least, most)
                        : cmx_text(&p->page, "%g component%s", most, most == 1 ? "" : "s");
}

/* The rules are those of rules/plausible.c. */
static void describe_comparing(cmx_prose *p)
{
    const char *criterion = cmx_criterion_of(p->results);

    cmx_say(p, "Models of %s were compared by %s (%s), over distributions (%s) and spreads (%s).",
            counts_tried(p), criterion,
            cmx_cite(p, *criterion == 'B'   ? CMX_SCHWARZ
                        : *criterion == 'A' ? CMX_AKAIKE
                                            : CMX_BIERNACKI),
            tried(p, "family", false), tried(p, "spread", true));
    if (json_is_true(json_object_get(p->settings, "keep_implausible")))
        return;
    if (p->results->is_multivariate) {
        cmx_say(p, "A fit was passed over if a group's covariance had collapsed.");
        return;
    }
    cmx_say(p,
            "A fit was passed over if a component had fewer than 3 %s, was a spike, or lay over "
            "90%% outside the sampled sizes; if two neighbouring means differed by less than their "
            "mean SD, or than 1.96 times the difference in their SDs; if a component only served "
            "to escape a tie between the SDs; or if a CV exceeded 0.3 while a fit within 6 units "
            "of the criterion had CVs under half of that.",
            cmx_noun_of(p->results));
}

static void describe_sample(cmx_prose *p)
{
    double total = 0, least = INFINITY, most = 0;
    const json_t *sample;

    CMX_EACH_SAMPLE (sample, p->results) {
        double n = json_object_get(sample, "model") ? cmx_get_number(sample, "n_fitted") : NAN;

        total += isnan(n) ? 0 : n;
        least = fmin(least, n);
        most = fmax(most, n);
    }
    if (p->fitted == 1)
        cmx_say(p, "The analysis used %.0f %s.", total, cmx_noun_of(p->results));
    else
        cmx_say(p, "The analysis used %.0f %s in %zu samples, of %.0f to %.0f each.", total,
                cmx_noun_of(p->results), p->fitted, least, most);
}

static void describe_choice(cmx_prose *p)
{
    const json_t *candidates = json_object_get(p->first, "candidates");
    const char *means = cmx_spacing_phrase(p->results);
    bool multivariate = p->results->is_multivariate;

    if (multivariate)
        cmx_say(p,
                "%s were separated into groups by %s with multivariate mixtures in %s, fitted by "
                "the EM algorithm (%s) from many starts.",
                cmx_capital_noun(&p->page.pool, p->results),
                cmx_list_phrase(&p->page.pool,
                                json_object_get(cmx_result(p->results, "reading"), "columns")),
                cmx_get_text(p->results->head, "program"), cmx_cite(p, CMX_DEMPSTER));
    else if (*cmx_groups_of(p->results))
        cmx_say(p, "Sizes were separated into %s with Bayesian finite mixtures (%s) in %s. %s",
                cmx_groups_of(p->results), cmx_cite(p, CMX_MACDONALD),
                cmx_get_text(p->results->head, "program"),
                cmx_group_prior_text(&p->page.pool, p->results));
    else
        cmx_say(
            p,
            "Sizes were separated into cohorts with finite mixtures (%s) in %s, fitted by maximum "
            "likelihood with the EM algorithm (%s) and Newton steps.",
            cmx_cite(p, CMX_MACDONALD), cmx_get_text(p->results->head, "program"),
            cmx_cite(p, CMX_DEMPSTER));
    if (json_array_size(candidates) > 1 && *cmx_groups_of(p->results))
        cmx_say(p, "Models of %s were weighed.", counts_tried(p));
    else if (json_array_size(candidates) > 1)
        describe_comparing(p);
    if (p->fitted == 1)
        cmx_say(p, "The model used had %s.",
                cmx_model_phrase(&p->page.pool, json_object_get(p->first, "model"), multivariate));
    if (*means)
        cmx_say(p, "The means were constrained to lie %s.", means);
    describe_fixed(p);
    if (json_object_get(p->first, "count_tests"))
        cmx_say(p,
                "Each number of cohorts was tested against the next by the likelihood ratio, on %g "
                "samples simulated from the smaller model (%s).",
                cmx_get_number(p->settings, "test_count"), cmx_cite(p, CMX_MCLACHLAN));
    if (cmx_result(p->results, "series"))
        cmx_say(p, "The number of cohorts in each sample was informed by the dates around it, and "
                   "cohorts were linked through time by size and date.");
}

static void describe_curve(cmx_prose *p)
{
    bool seasonal = json_object_get(p->growth, "amplitude");

    cmx_say(
        p,
        "All dates were fitted together in %s, as mixtures of %s year classes whose means follow "
        "one %svon Bertalanffy curve (%s%s%s). "
        "Their numbers fell at a total mortality Z, and were thinned by logistic selection. Each "
        "year class could depart from this in number "
        "and in size, for life and on each date, under t priors whose scales were estimated. Weak "
        "priors held Linf near the largest sizes, "
        "K near 0.5 and Z/K near 2.2. Curves were compared by Laplace's approximation to their "
        "evidence.",
        cmx_get_text(p->results->head, "program"), cmx_get_text(p->growth, "family"),
        seasonal ? "seasonal " : "", cmx_cite(p, CMX_FOURNIER), seasonal ? "; " : "",
        seasonal ? cmx_cite(p, CMX_SOMERS) : "");
    if (json_is_true(json_object_get(p->growth, "known_ages")))
        cmx_say(p, "Known ages entered the likelihood given their sizes.");
    describe_fixed(p);
}

static void describe_range(cmx_prose *p, bool is_found)
{
    const json_t *range = json_object_get(p->first, "range");
    double lower = cmx_number_of(json_array_get(range, 0)),
           upper = cmx_number_of(json_array_get(range, 1));
    double half = fmax(cmx_get_number(p->first, "width"), 0) / 2;
    const char *limits = isfinite(lower) ? cmx_text(&p->page, "at least %g", lower + half) : "";

    if (isfinite(upper))
        limits = cmx_text_join(&p->page.pool, limits, " and ",
                               cmx_text(&p->page, "at most %g", upper - half));
    cmx_say(p, "The likelihood was truncated to recorded sizes of %s%s.", limits,
            is_found ? ", where the data began or ended abruptly" : "");
}

static void describe_known(cmx_prose *p)
{
    double count = 0;
    bool by_group = false, keyed = false, validated = json_object_get(p->first, "cross_validated");
    const json_t *sample;

    CMX_EACH_SAMPLE (sample, p->results) {
        const json_t *known = json_object_get(sample, "known");

        count += fmax(cmx_get_number(known, "count"), 0);
        by_group |= cmx_text_is(cmx_get_text(known, "by"), "group");
        keyed |= json_is_true(json_object_get(known, "keyed"));
    }
    if (count == 0)
        return;
    cmx_say(p, "The %.0f %s of known group entered the likelihood with their labels, as chosen %s.",
            count, cmx_noun_of(p->results),
            by_group ? "by group, so that they did not inform the shares" : "at random or by size");
    if (keyed)
        cmx_say(p, "Age shares came from an age-length key, in which the ages seen in each size "
                   "class were supplemented by those that the mixture expected there.");
    if (validated)
        cmx_say(p, "Assignment was checked by ten-fold cross-validation.");
}

static void describe_comparison(cmx_prose *p)
{
    if (cmx_result(p->results, "together"))
        cmx_say(p,
                "All samples shared one set of components, chosen on their pooled sizes, and each "
                "had its own shares. Equal shares%s tested by the likelihood ratio.",
                json_object_get(cmx_result(p->results, "comparison"), "means")
                    ? " and equal means were each"
                    : " were");
}

/* Within double quotes, which every shell knows, if it needs them. */
static const char *as_argument(cmx_prose *p, const char *text)
{
    return strpbrk(text, " <>|&;()*?!'") ? cmx_text(&p->page, "\"%s\"", text) : text;
}

static void give_command(cmx_prose *p)
{
    const char *file = cmx_get_text(cmx_result(p->results, "reading"), "file");
    const char *command = as_argument(p, file + cmx_folder_length(file));
    const json_t *option;

    CMX_EACH (option, p->settings, "options")
        command =
            cmx_text_join(&p->page.pool, command, " ", as_argument(p, json_string_value(option)));
    cmx_say(p, "The command was: cohortmix %s %s",
            cmx_result(p->results, "series") ? "track" : "fit", command);
}

static void describe_data(cmx_prose *p)
{
    double strays = 0, guessed = 0, dispersion = 1;
    bool converted = false, piled = false, cut = false, widened = false, scaled = false,
         clustered = false;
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
    }
    if (cmx_get_number(p->first, "width") > 0)
        cmx_say(p, "The likelihood treated each size as a class %g wide%s.",
                cmx_get_number(p->first, "width"),
                widened ? ", or wider where some sizes had been recorded more coarsely" : "");
    if (converted)
        cmx_say(p,
                "Sizes that lay on the steps of another unit were fitted in classes of that step.");
    if (piled)
        cmx_say(
            p,
            "An end class far fuller than its neighbours was taken to hold all sizes beyond it.");
    if (guessed > 0)
        cmx_say(p, "The excess of single heaped sizes (%g in all) was left out.", guessed);
    if (cut && p->fitted > 1)
        cmx_say(
            p,
            "Where a sample's sizes began or ended abruptly, its likelihood was truncated there.");
    else if (json_object_get(p->first, "range"))
        describe_range(p, cut);
    if (!p->growth && json_object_get(p->first, "selectivity"))
        cmx_say(p,
                "The likelihood allowed for logistic selection by the gear, with known L50 and L95 "
                "(%s).",
                cmx_list_phrase(&p->page.pool, json_object_get(p->first, "selectivity")));

    if (strays > 0)
        cmx_say(p, "Isolated far-off sizes (%g in all) were left out.", strays);
    if (scaled)
        cmx_say(p, "Counts were scaled to the number of %s measured.", cmx_noun_of(p->results));
    if (clustered)
        cmx_say(
            p,
            "Sample sizes were reduced by the design effect of the clusters on the shares below "
            "the quartiles of size (%s), and errors allowed for the variation between clusters.",
            cmx_cite(p, CMX_KISH));
    else if (dispersion > 1)
        cmx_say(p, "Criteria and errors allowed for overdispersion (c-hat %s%.3g; %s).",
                p->fitted > 1 ? "up to " : "", dispersion, cmx_cite(p, CMX_BURNHAM));
}

static void describe_uncertainty(cmx_prose *p)
{
    const json_t *posterior = json_object_get(p->first, "posterior");
    double resamples = cmx_get_number(p->settings, "bootstrap"),
           level = 100 * cmx_get_number(p->settings, "level");

    bool by_criterion = !*cmx_groups_of(p->results);

    if (p->growth)
        cmx_say(
            p,
            "Standard errors and %g%% intervals came from the curvature of the posterior, with an "
            "allowance for error in the model.%s",
            level,
            resamples > 0 ? cmx_text(&p->page,
                                     " They were widened to hold those from %g bootstrap resamples "
                                     "of the dates (%s).",
                                     resamples, cmx_cite(p, CMX_EFRON))
                          : "");
    else if (!by_criterion)
        cmx_say(p,
                "Standard errors and %g%% intervals came from posterior draws over all numbers of "
                "groups.",
                level);
    else if (resamples > 0)
        cmx_say(
            p,
            "Standard errors and %g%% percentile intervals came from %g bootstrap resamples (%s).",
            level, resamples, cmx_cite(p, CMX_EFRON));
    else if (!p->results->is_multivariate)
        cmx_say(p, "Standard errors and %g%% intervals came from the observed information.", level);
    if (by_criterion && !p->results->is_multivariate &&
        json_array_size(json_object_get(p->first, "candidates")) > 1)
        cmx_say(
            p, "They were widened to hold every value that a rival model allowed at the same level "
               "of likelihood.");
    if (cmx_has_lumped(p))
        cmx_say(
            p, "A broad last component, marked +, probably combines several older ages and was not "
               "interpreted as one cohort.");
    if (posterior)
        cmx_say(
            p,
            "The posterior was sampled in %g chains of %.0f iterations, of which the first %.0f "
            "were discarded (updates: %s). "
            "The priors were %s%s. Convergence was judged by rank-normalised R-hat and effective "
            "sample sizes (%s)%s.",
            cmx_get_number(posterior, "chains"), cmx_get_number(posterior, "iterations"),
            cmx_get_number(posterior, "burn_in"), cmx_get_text(posterior, "updates"),
            cmx_prior_phrase(&p->page.pool, json_object_get(posterior, "prior")),
            p->fitted > 1 ? " (run length and priors are those of the first sample)" : "",
            cmx_cite(p, CMX_VEHTARI),
            json_is_true(json_object_get(posterior, "converged")) ? "" : ", and was not reached");
}

bool cmx_write_methods(FILE *out, bool is_html, const cmx_results *results)
{
    cmx_prose p = cmx_prose_start(out, is_html, results);

    describe_sample(&p);
    (p.growth ? describe_curve : describe_choice)(&p);
    describe_data(&p);
    describe_known(&p);
    describe_comparison(&p);
    describe_uncertainty(&p);
    give_command(&p);
    return cmx_prose_finish(&p);
}
