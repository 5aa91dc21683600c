#include "report/prose.h"

#include "report/json.h"
#include "report/wording.h"

static const struct {
    const char *citation, *reference;
} sources[CMX_N_SOURCES] = {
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

const char *cmx_cite(cmx_prose *p, cmx_source_cited which)
{
    p->cited[which] = true;
    return sources[which].citation;
}

cmx_prose cmx_prose_start(FILE *out, bool is_html, const cmx_results *results)
{
    cmx_prose p = {.page = {.out = out, .is_html = is_html},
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

bool cmx_prose_finish(cmx_prose *p)
{
    cmx_pool *pool = &p->page.pool;
    bool is_first = true;

    cmx_unbroken(&p->page, p->text);
    for (int i = 0; i < CMX_N_SOURCES; i++) {
        if (p->cited[i] && is_first)
            fputs(p->page.is_html ? "<h3>References</h3>\n" : "\nReferences\n\n", p->page.out);
        if (p->cited[i])
            cmx_unbroken(&p->page, sources[i].reference);
        is_first &= !p->cited[i];
    }
    bool whole = !pool->failed;

    json_decref(p->first);
    cmx_pool_free(pool);
    return whole;
}

bool cmx_has_lumped(const cmx_prose *p)
{
    const json_t *sample, *cohort;
    bool found = false;

    CMX_EACH_SAMPLE (sample, p->results)
        CMX_EACH (cohort, sample, "cohorts")
            found |=
                json_is_true(json_object_get(cohort, "lumped")) && !json_object_get(cohort, "id");
    return found;
}
