#include "read/values/words.h"

#include "base/text.h"
#include "read/values/number.h"

#include <string.h>

#define IS_ONE_OF(text, words) (cmx_text_lookup(text, words, CMX_COUNT(words)) >= 0)

enum { LONGEST_WORD = 24 };

/* Copies the text up to the first of the `stops`; too long a word becomes "". */
static const char *word_before(const char *text, const char *stops, char word[LONGEST_WORD])
{
    size_t length = strcspn(text, stops);

    cmx_text_put(word, text, length < LONGEST_WORD ? length : 0);
    return word;
}

static bool starts_or_ends_with(const char *text, const char *stops, const char *const *words,
                                int n)
{
    const char *last = strrchr(text, ' ');
    char word[LONGEST_WORD];

    return cmx_text_lookup(word_before(text, stops, word), words, n) >= 0 ||
           (last && cmx_text_lookup(word_before(last + 1, ":", word), words, n) >= 0);
}

bool cmx_names_total(const char *text)
{
    static const char *const words[] = {"total",  "totals",   "totale", "totaal", "totalt",
                                        "totaux", "subtotal", "sum",    "suma",   "summe",
                                        "somme",  "soma",     "summa",  "gesamt", "Итого",
                                        "Всего",  "合計",     "計",     "Σ"};

    return starts_or_ends_with(text, " :_(=", words, CMX_COUNT(words));
}

bool cmx_names_summary(const char *text)
{
    static const char *const words[] = {"mean",
                                        "average",
                                        "median",
                                        "stdev",
                                        "stddev",
                                        "std",
                                        "variance",
                                        "minimum",
                                        "maximum",
                                        "smallest",
                                        "largest",
                                        "moyenne",
                                        "écart-type",
                                        "Écart-type",
                                        "effectif",
                                        "mittelwert",
                                        "standardabweichung",
                                        "anzahl",
                                        "promedio",
                                        "平均"};

    return cmx_names_total(text) || starts_or_ends_with(text, " :.(=", words, CMX_COUNT(words));
}

bool cmx_may_name_summary(const char *text)
{
    static const char *const words[] = {"min", "max", "n",   "count", "sd",
                                        "se",  "all", "avg", "cv",    "range"};
    static const char *const phrases[] = {
        "sample size", "standard deviation", "standard error", "st. dev.", "st dev", "s.d.",
        "s.e."};
    char word[LONGEST_WORD];

    return IS_ONE_OF(word_before(text, " :.(=", word), words) ||
           IS_ONE_OF(word_before(text, ":", word), phrases);
}

bool cmx_names_unit(const char *text)
{
    static const char *const words[] = {"mm",     "cm",  "m",  "um",    "µm", "μm", "in",
                                        "inches", "mg",  "g",  "kg",    "lb", "oz", "%",
                                        "no",     "ind", "yr", "years", "-"};
    char word[LONGEST_WORD];

    return *text == '(' || *text == '[' || IS_ONE_OF(word_before(text, "./", word), words);
}

bool cmx_names_bookkeeping(const char *text)
{
    static const char *const words[] = {"year",    "yr",   "date", "month", "day", "id",  "index",
                                        "station", "site", "haul", "tow",   "tag", "sex", "age",
                                        "no",      "no.",  "nr",   "nr.",   "#"};

    return IS_ONE_OF(text, words);
}

bool cmx_names_count(const char *text)
{
    static const char *const words[] = {"count", "freq", "frequency"};

    return IS_ONE_OF(text, words);
}

bool cmx_may_name_count(const char *text)
{
    static const char *const words[] = {
        "n",        "no",     "no.",    "nb",        "num",       "number",      "numbers",
        "counts",   "count",  "freq",   "frequency", "abundance", "individuals", "anzahl",
        "effectif", "nombre", "aantal", "antal",     "frecuencia"};

    return IS_ONE_OF(text, words);
}

bool cmx_names_percentage(const char *text)
{
    return strchr(text, '%') || cmx_text_contains(text, "percent");
}

bool cmx_names_no_group(const char *text)
{
    static const char *const words[] = {"U",         "unk",      "unsexed",      "unaged",
                                        "not sexed", "not aged", "undetermined", "indeterminate",
                                        "indet",     "fail",     "failed",       "unreadable"};

    return IS_ONE_OF(text, words);
}

cmx_sex cmx_sex_named(const char *text)
{
    static const char *const female[] = {"f",      "fem",      "female", "females", "femelle",
                                         "hembra", "weibchen", "♀",      "雌",      "メス"};
    static const char *const male[] = {"m",        "male", "males", "mâle", "macho",
                                       "männchen", "♂",    "雄",    "オス"};

    return IS_ONE_OF(text, female) ? CMX_FEMALE : IS_ONE_OF(text, male) ? CMX_MALE : CMX_NO_SEX;
}

bool cmx_names_young(const char *text)
{
    static const char *const words[] = {"j",   "juv",  "juv.",     "juvenile",
                                        "imm", "imm.", "immature", "yoy"};

    return IS_ONE_OF(text, words);
}

bool cmx_names_age(const char *text)
{
    static const char *const parts[] = {"age", "âge", "edad", "alter", "年齢", "ring", "instar"};
    bool found = false;

    for (size_t i = 0; i < CMX_COUNT(parts); i++)
        found |= cmx_text_contains(text, parts[i]);
    return found;
}

bool cmx_names_month(const char *text)
{
    static const char *const words[] = {"month", "mon", "mes", "mois", "monat", "mese", "月"};

    return IS_ONE_OF(text, words);
}

bool cmx_is_comment(const char *text)
{
    return (*text == '#' && !cmx_is_missing(text)) || (*text == '/' && text[1] == '/');
}
