#include "cli/options.h"

#include "report/page.h"

#include <string.h>

#define AT(field) offsetof(cmx_request, field)
#define FLAG(field)                                                                                \
    {                                                                                              \
        CMX_FLAG, AT(field), .set = NULL                                                           \
    }
#define TEXT(field)                                                                                \
    {                                                                                              \
        CMX_TEXT, AT(field), .set = NULL                                                           \
    }
#define REAL(field, least, most)                                                                   \
    {                                                                                              \
        CMX_REAL, AT(field), least, most, .set = NULL                                              \
    }
#define WHOLE(field, least, most)                                                                  \
    {                                                                                              \
        CMX_WHOLE, AT(field), least, most, .set = NULL                                             \
    }
#define CHOICE(field, names, n)                                                                    \
    {                                                                                              \
        CMX_CHOICE, AT(field), 0, n, names, NULL                                                   \
    }
#define SPECIAL(setter)                                                                            \
    {                                                                                              \
        CMX_SPECIAL, .set = (setter)                                                               \
    }
#define HEADING(text)                                                                              \
    {                                                                                              \
        .help = (text)                                                                             \
    }

enum {
    ANY = CMX_FOR_FIT | CMX_FOR_READ | CMX_FOR_CLASSIFY | CMX_FOR_TRACK,
    FITTING = CMX_FOR_FIT | CMX_FOR_TRACK,
    ONE_TRAIT = CMX_NOT_WITH_TRAITS,
    ONE_FIT = CMX_FOR_FIT | ONE_TRAIT,
    BY_CRITERION = FITTING | CMX_NOT_WITH_CURVE | CMX_NOT_WITH_GROUPS,
    SAMPLER = ONE_FIT | CMX_WITH_GIBBS,
    OUTPUT = FITTING | CMX_ONLY_OUTPUT,
    FIGURE = OUTPUT | CMX_WITH_FIGURE,
    NOT_LONG = CMX_FIRST_LAYOUT_BARRED << CMX_LONG,
    NOT_WIDE = CMX_FIRST_LAYOUT_BARRED << CMX_WIDE,
    NOT_TRANSPOSED = CMX_FIRST_LAYOUT_BARRED << CMX_TRANSPOSED,
    NOT_COLUMNS = CMX_FIRST_LAYOUT_BARRED << CMX_COLUMNS,
    ONLY_LONG = NOT_WIDE | NOT_TRANSPOSED | NOT_COLUMNS,
};

/* clang-format off */
const cmx_option cmx_options[] = {
    HEADING("Reading. A column is a name or a number; lists take commas and ranges (4-7)."),
    {"column", "the sizes; repeat it for several traits", "COL",
     ANY | CMX_REPEATABLE | NOT_TRANSPOSED | NOT_COLUMNS, SPECIAL(cmx_set_column), 'c'},
    {"count", "animals per row; none if each row is one", "COL",
     ANY | ONLY_LONG, TEXT(read.count), 0},
    {"layout", "long (default), wide, transposed or columns", "LAYOUT",
     ANY, CHOICE(read.layout, cmx_layout_names, CMX_N_LAYOUTS), 0},
    {"samples", "the sample columns, in wide and columns", "COLS",
     ANY | NOT_LONG | NOT_TRANSPOSED, TEXT(read.samples), 0},
    {"by", "one sample for each value of these columns", "COLS", ANY, TEXT(read.by), 0},
    {"where", "keep only matching rows; also != < <= > >= and COL=LO:HI; repeatable", "COL=VALUE",
     ANY | CMX_REPEATABLE, SPECIAL(cmx_set_where), 0},
    {"classes", "what a class's number marks: mid (default), lower or upper", "MARK",
     ANY | ONE_TRAIT, CHOICE(read.mark, cmx_mark_names, CMX_N_MARKS), 0},
    {"width", "the rounding step or class width; 0 for exact sizes", "W",
     ANY, REAL(read.width, 0, 1e30), 0},
    {"open-ends", "the first and last classes hold all sizes beyond them", NULL,
     ANY | ONE_TRAIT, FLAG(read.open_ends), 0},
    {"sample-size", "animals really measured: a number, one per sample, or their column or row",
     "N|NAME", FITTING | CMX_FOR_READ, TEXT(read.sample_size), 0},
    {"header", "whether the first row names the columns", "yes|no",
     ANY, SPECIAL(cmx_set_header), 0},
    {"delimiter", "what parts the cells: a character, tab or space", "D",
     ANY, SPECIAL(cmx_set_delimiter), 0},
    {"decimal", "the decimal mark: . or ,", "MARK", ANY, SPECIAL(cmx_set_decimal), 0},
    {"date-format", "dmy, mdy, ymd, ydm, decimal, or a format such as %d/%m/%Y", "FORMAT",
     ANY, SPECIAL(cmx_set_date_format), 0},
    {"encoding", "for text that is not UTF-8: CP1252, CP932, UTF-16...", "NAME",
     ANY, TEXT(read.encoding), 0},
    {"sheet", "the sheet of an .xlsx workbook", "NAME", ANY, TEXT(read.sheet), 0},

    HEADING("Choosing the model"),
    {"cohorts", "how many; by default, until more stop helping", "K|LO:HI",
     FITTING | CMX_NOT_WITH_CURVE, SPECIAL(cmx_set_cohorts), 'k'},
    {"family", "normal, gamma, lognormal (by default all three), weibull", "LIST",
     FITTING, SPECIAL(cmx_set_family), 0},
    {"spread", "equal, proportional, cv, unequal; by default all", "LIST",
     FITTING | CMX_NOT_WITH_GROUPS, SPECIAL(cmx_set_spread), 0},
    {"criterion", "bic (default), aic or icl", "NAME", BY_CRITERION,
     CHOICE(settings.plan.criterion, cmx_criterion_names, CMX_N_CRITERIA), 0},
    {"keep-strays", "fit lone far-off sizes and heaps too", NULL, FITTING, FLAG(settings.keep_strays), 0},
    {"keep-ends", "take no end for a threshold or a plus group", NULL,
     FITTING | ONE_TRAIT, FLAG(settings.keep_ends), 0},
    {"keep-implausible", "let the criterion alone choose", NULL,
     BY_CRITERION, FLAG(settings.plan.any_shape), 0},
    {"dispersion", "how much the counts scatter beyond chance; 1 for not at all", "C",
     FITTING | ONE_TRAIT, REAL(settings.dispersion, 1, 1e12), 0},
    {"growth", "for track: vb, seasonal or none; by default the better curve", "CURVE",
     CMX_FOR_TRACK, CHOICE(settings.stock.growth, cmx_growth_names, CMX_N_GROWTHS), 0},

    HEADING("What you know"),
    {"groups", "what the groups are: ages, sexes, species or instars", "KIND",
     ONE_FIT, CHOICE(settings.groups, cmx_group_kind_names, CMX_N_GROUP_KINDS), 0},
    {"start", "search near these means", "M1,M2...",
     ONE_FIT | CMX_NOT_WITH_GROUPS, SPECIAL(cmx_set_start), 0},
    {"fix", "hold a value, such as mean2=14, or for track linf=80; repeatable", "NAME=VALUE",
     FITTING | ONE_TRAIT | CMX_REPEATABLE | CMX_NOT_WITH_GROUPS, SPECIAL(cmx_set_fix), 0},
    {"means", "free (default), even, growth (von Bertalanffy) or geometric (Dyar)", "RULE",
     ONE_FIT, CHOICE(settings.plan.spacing, cmx_spacing_names, CMX_N_SPACINGS), 0},
    {"range", "only these sizes could be caught; either end may be empty", "LO:HI",
     FITTING | ONE_TRAIT, SPECIAL(cmx_set_range), 0},
    {"selectivity", "the sizes at which the gear catches half, and 95%", "L50,L95",
     ONE_FIT, SPECIAL(cmx_set_selectivity), 0},
    {"natural-mortality", "for track: M per year, to give F and F/Z", "M",
     CMX_FOR_TRACK, REAL(settings.stock.natural_mortality, 0.001, 100), 0},
    {"known", "known age or sex: a column of labels, or a count column per group", "COLS",
     FITTING | CMX_FOR_READ | ONLY_LONG, TEXT(read.known), 0},

    {"known-by", "how those were chosen: size (or at random) or group", "HOW", CMX_FOR_FIT,
     CHOICE(settings.known_by, cmx_known_by_names, CMX_BY_UNSAID), 0},
    {"together", "one set of cohorts for all samples, each with its own shares", NULL, CMX_FOR_FIT,
     FLAG(settings.together), 0},

    HEADING("How sure"),
    {"cluster", "the haul, quadrat or nest that each row came from", "COL",
     FITTING | ONE_TRAIT | ONLY_LONG, TEXT(read.cluster), 0},
    {"level", "of intervals (default 0.95)", "P",
     FITTING | CMX_FOR_PLAN, REAL(settings.level, 0.01, 0.99999), 0},
    {"bootstrap", "intervals from N resamples", "N",
     FITTING | CMX_NOT_WITH_GROUPS, WHOLE(settings.bootstrap, 10, 100000), 0},
    {"test-count", "test the number of cohorts on N simulated samples", "N",
     ONE_FIT, WHOLE(settings.test_count, 19, 100000), 0},
    {"animals", "for plan: the sample sizes to try", "N,N...",
     CMX_FOR_PLAN, SPECIAL(cmx_set_animals), 0},
    {"min-probability", "leave an animal unassigned below this probability", "P",
     FITTING | CMX_FOR_CLASSIFY, REAL(settings.min_probability, 0, 1), 0},
    {"assign", "give each row its likeliest cohort (default), or a random one by the probabilities", "HOW",
     FITTING | CMX_FOR_CLASSIFY, CHOICE(settings.assignment, cmx_assignment_names, CMX_N_ASSIGNMENTS), 0},
    {"gibbs", "sample the posterior of the chosen model", NULL, ONE_FIT, FLAG(settings.gibbs), 0},
    {"chains", "(default 4)", "N", SAMPLER, WHOLE(settings.sampler.chains, 1, CMX_MOST_CHAINS), 0},
    {"iterations", "per chain, with the burn-in; by default, until converged", "N",
     SAMPLER, WHOLE(settings.sampler.iterations, 1, 1e9), 0},
    {"burn-in", "(default 2000)", "N", SAMPLER, WHOLE(settings.sampler.burn_in, 0, 1e9), 0},
    {"thin", "keep 1 draw in N", "N", SAMPLER, WHOLE(settings.sampler.thin, 1, 1e5), 0},
    {"prior", "weights=A1,A2  means=M1,M2  mean-sd=S  precision=SHAPE,RATE", "NAME=VALUES",
     SAMPLER | CMX_REPEATABLE | CMX_NOT_WITH_GROUPS, SPECIAL(cmx_set_prior), 0},

    HEADING("Output"),
    {"json", "print JSON in place of the report", NULL,
     OUTPUT | CMX_FOR_READ | CMX_FOR_PLAN, FLAG(json), 0},
    {"names", "labels for the cohorts, by rising mean", "A,B...",
     CMX_FOR_FIT, SPECIAL(cmx_set_names), 0},
    {"noun", "what was measured, in the plural (default animals)", "WORD",
     FITTING, SPECIAL(cmx_set_noun), 0},
    {"out", "also write the model, tables, figures and methods text here", "DIR",
     OUTPUT, TEXT(out), 'o'},
    {"tables-only", "with --out, draw no figures", NULL, OUTPUT, FLAG(tables_only), 0},
{"plot", "draw to .pdf, .svg, .png, .eps, or .gp for the script; repeatable. Kinds: "
     "histogram, bic, membership, residuals, surface, posterior, trace, growth, progression, "
     "catch-curve, scatter, discriminant, shares",
     "[KIND=]FILE", OUTPUT | CMX_REPEATABLE, SPECIAL(cmx_set_plot), 0},
    {"figure-size", "in mm, such as 85x60; or a width alone", "WxH",
     FIGURE, SPECIAL(cmx_set_figure_size), 0},
    {"dpi", "of a PNG (default 600)", "N", FIGURE, WHOLE(figure.dpi, 50, 2400), 0},
    {"font", "(default Helvetica)", "NAME", FIGURE, TEXT(figure.font), 0},
    {"title", "above the figure", "TEXT", FIGURE, TEXT(figure.title), 0},
    {"xlabel", "the title of the x axis", "TEXT", FIGURE, TEXT(figure.xlabel), 0},
    {"ylabel", "the title of the y axis", "TEXT", FIGURE, TEXT(figure.ylabel), 0},
    {"italic", "set this text in italics; repeat for several", "TEXT", FIGURE | CMX_REPEATABLE, SPECIAL(cmx_set_italic), 0},
    {"panel-letters", "mark the panels (a), (b) and so on", NULL, FIGURE, FLAG(figure.panel_letters), 0},
    {"columns", "of the samples' panels", "N", FIGURE, WHOLE(figure.columns, 1, 12), 0},
    {"shared-y", "one count axis for all histograms", NULL, FIGURE | ONE_TRAIT, FLAG(figure.shared_y), 0},
    {"log-x", "a logarithmic size axis", NULL, FIGURE | ONE_TRAIT, FLAG(figure.log_x), 0},
    {"cutoffs", "draw the cut-offs on the histogram", NULL, FIGURE | ONE_TRAIT, FLAG(figure.cutoffs), 0},
    {"bin-width", "of the bars", "W", FIGURE | ONE_TRAIT, REAL(figure.bin_width, 1e-30, 1e30), 0},
    {"surface", "the surface's two values (default mean1,mean2)", "A,B",
     FIGURE | ONE_TRAIT, SPECIAL(cmx_set_surface), 0},
    {"grey", "no colour; line styles tell cohorts apart", NULL, FIGURE, FLAG(figure.grey), 0},

    HEADING("General"),
    {"seed", "of the random starts and draws (default 1)", "N", FITTING | CMX_FOR_PLAN | CMX_FOR_CLASSIFY,
     WHOLE(seed, 0, UINT32_MAX), 0},
    {"threads", "(default all cores)", "N", ANY | CMX_FOR_PLAN | OUTPUT, WHOLE(threads, 1, 1024), 0},
    {"help", "show this", NULL, ANY, FLAG(help), 'h'},
    {"version", "show the version", NULL, ANY, FLAG(version), 0},
};
/* clang-format on */

const size_t cmx_n_options = CMX_COUNT(cmx_options);

_Static_assert(CMX_COUNT(cmx_options) <= CMX_MOST_OPTIONS, "a request records which were given");

bool cmx_was_given(const cmx_request *request, const char *name)
{
    for (size_t i = 0; i < cmx_n_options; i++)
        if (cmx_options[i].name && strcmp(cmx_options[i].name, name) == 0)
            return request->given[i];
    return false;
}

void cmx_write_help(FILE *out)
{
    cmx_page page = {.out = out};

    fputs("Split a sample of body sizes into cohorts, sexes or species.\n\n"
          "Usage:\n"
          "  cohortmix [fit] FILE [options]       split each sample into cohorts\n"
          "  cohortmix read FILE [options]        show how the file is understood\n"
          "  cohortmix classify MODEL.json FILE   assign other animals with a saved fit\n"
          "  cohortmix track FILE [options]       follow cohorts through dated samples\n"
          "  cohortmix plan MODEL.json --animals N   what a sample of N would show\n\n"
          "FILE is a CSV or other text table, an .xlsx workbook, or - for standard input.\n\n"
          "Examples:\n"
          "  cohortmix lengths.csv --groups ages --plot cohorts.pdf\n"
          "  cohortmix catch.xlsx -c length --by site --out results\n"
          "  cohortmix birds.csv -c bill --known sex --out sexing\n"
          "  cohortmix track monthly.csv --layout wide --plot growth=growth.pdf\n",
          out);
    for (const cmx_option *o = cmx_options; o < cmx_options + cmx_n_options; o++) {
        if (!o->name) {
            fprintf(out, "\n%s\n", o->help);
            continue;
        }
        const char *form =
            cmx_text(&page, "%s--%s %s", o->letter ? cmx_text(&page, "-%c, ", o->letter) : "",
                     o->name, o->value ? o->value : "");
        cmx_paragraph(&page, cmx_text(&page, "  %-24s", form), "%s", o->help);
    }
    fputs("\nThe manual has more: man cohortmix\n", out);
    cmx_pool_free(&page.pool);
}
