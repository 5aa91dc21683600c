#include "report/caption.h"

#include "report/json.h"
#include "report/prose.h"
#include "report/wording.h"

#include <math.h>

static void describe_bars(cmx_prose *p, const cmx_histogram_facts *facts)
{
    const char *classes =
        facts->is_logarithmic
            ? "that widen with size, drawn by density on a logarithmic axis of the sizes above zero"
        : isnan(facts->widths.lower) ? "of unequal width, drawn by density"
        : facts->widths.upper > 1.001 * facts->widths.lower
            ? cmx_text(&p->page, "%g to %g wide", facts->widths.lower, facts->widths.upper)
            : cmx_text(&p->page, "%g wide", facts->widths.lower);

    cmx_say(p, "Size frequencies in classes %s (bars), and the fitted %s (curves).", classes,
            *cmx_groups_of(p->results) ? cmx_groups_of(p->results) : "cohorts");
    cmx_say(p,
            "Triangles mark the means, and the uppermost curve is the whole fit; n is the number "
            "of %s fitted.",
            cmx_noun_of(p->results));
    if (facts->is_coarse)
        cmx_say(p, "Where a cohort is narrower than a class, dots and lines give the numbers "
                   "expected in each class.");
    if (facts->has_known)
        cmx_say(p, "The shaded parts of the bars are %s of known group.", cmx_noun_of(p->results));
    if (facts->has_cutoffs)
        cmx_say(p, "Dotted lines mark the sizes at which the likeliest group changes.");
    if (cmx_has_lumped(p))
        cmx_say(p, "A curve marked + probably combines several older ages.");
    if (cmx_result(p->results, "series"))
        cmx_say(p, "Each cohort keeps its style from date to date%s.",
                p->growth ? ", and is labelled by its year of birth" : "");

    bool bayesian = json_object_get(p->first, "posterior") || json_object_get(p->first, "groups");
    if (bayesian || (cmx_get_number(p->settings, "bootstrap") > 0 && !p->growth))
        cmx_say(p, "The band is a pointwise %g%% %s interval for the sum.",
                100 * cmx_get_number(p->settings, "level"), bayesian ? "credible" : "bootstrap");
    if (json_is_true(json_object_get(p->first, "open_ends")))
        cmx_say(p, "A bar with a dashed outline holds all sizes beyond its inner edge.");
}

bool cmx_write_caption(FILE *out, bool is_html, const cmx_results *results,
                       const cmx_histogram_facts *facts)
{
    cmx_prose p = cmx_prose_start(out, is_html, results);

    if (results->is_multivariate)
        cmx_say(&p, "%s by their likeliest group. Each ellipse holds %g%% of a fitted group.",
                cmx_capital_noun(&p.page.pool, results), 100 * cmx_get_number(p.settings, "level"));
    else
        describe_bars(&p, facts);
    if (p.fitted == 1)
        cmx_say(&p, "The model has %s.",
                cmx_model_phrase(&p.page.pool, json_object_get(p.first, "model"),
                                 results->is_multivariate));
    return cmx_prose_finish(&p);
}
