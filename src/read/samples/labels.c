#include "read/samples/labels.h"

#include <math.h>
#include <stdlib.h>

#include "base/text.h"
#include "read/values/number.h"
#include "read/values/words.h"

typedef struct {
    const char *text, *folded;
    int place; /* among the spellings */
    double animals;
    double age; /* or NaN */
    cmx_sex sex;
    bool names_plus_group;
} spelling;

/* "3", "3.0", "3+" or "age 3". */
static double age_in(cmx_pool *pool, const char *folded)
{
    const char *from =
        folded + (cmx_starts_with(folded, "age") ? 3 + strspn(folded + 3, " _.") : 0);
    size_t length = strcspn(from, "+");
    cmx_number number;

    if (!cmx_parse_number(cmx_pool_format(pool, "%.*s", (int)length, from), 0, &number) ||
        number.value < 0 || strlen(from) > length + 1)
        return NAN;
    return number.value;
}

static int compare_meanings(const spelling *a, const spelling *b)
{
    if (isnan(a->age) != isnan(b->age))
        return isnan(a->age) ? 1 : -1;
    if (!isnan(a->age))
        return (a->age > b->age) - (a->age < b->age);
    if (a->sex != b->sex)
        return (int)a->sex - (int)b->sex;
    return a->sex == CMX_NO_SEX ? cmx_text_compare(a->folded, b->folded) : 0;
}

/* Of those with one meaning the commonest comes first, and names the group. */
static int compare_spellings(const void *left, const void *right)
{
    const spelling *a = left, *b = right;
    int order = compare_meanings(a, b);

    if (order == 0)
        order = (a->animals < b->animals) - (a->animals > b->animals);
    return order ? order : strcmp(a->text, b->text);
}

/* 99 or 999, far above the ages before it. */
static bool is_missing_code(const spelling *all, size_t i)
{
    return i > 0 && all[i].age >= 99 && !all[i].text[strspn(all[i].text, "9")] &&
           (all[i].age > 2 * all[i - 1].age);
}

/* Among sexes or numbers, anything else is a failed or doubtful reading. */
static void drop_misfits(spelling *all, size_t n, const char *title, bool *dropped)
{
    double total = 0, numbered = 0, sexed[CMX_N_SEXES] = {0};

    for (const spelling *s = all; s < all + n; s++) {
        total += s->animals;
        numbered += isnan(s->age) ? 0 : s->animals;
        sexed[s->sex] += s->animals;
    }
    bool are_sexes = 2 * sexed[CMX_NO_SEX] < total &&
                     (sexed[CMX_FEMALE] * sexed[CMX_MALE] > 0 || cmx_text_contains(title, "sex"));

    for (size_t i = 0; i < n; i++) {
        if (are_sexes)
            dropped[i] = all[i].sex == CMX_NO_SEX && !cmx_names_young(all[i].text);
        else
            dropped[i] =
                strchr(all[i].text, '?') ||
                (2 * numbered > total && isnan(all[i].age) && !cmx_names_young(all[i].text)) ||
                is_missing_code(all, i);
    }
}

/* A plus on the youngest only says that a birthday has passed. Otherwise the first plus takes in
 * all older ages. Returns whether any was. */
static bool pool_plus_group(spelling *all, size_t n, const bool *dropped)
{
    double youngest = INFINITY, plus = INFINITY;
    bool pooled = false;

    for (size_t i = 0; i < n; i++) {
        youngest = dropped[i] ? youngest : fmin(youngest, all[i].age);
        plus = !dropped[i] && strchr(all[i].text, '+') ? fmin(plus, all[i].age) : plus;
    }
    for (size_t i = 0; i < n && plus > youngest; i++)
        if (!dropped[i] && all[i].age >= plus) {
            all[i].names_plus_group = all[i].age == plus && strchr(all[i].text, '+');
            pooled |= !all[i].names_plus_group;
            all[i].age = plus;
        }
    return pooled;
}

static void find_ages(const spelling *const *groups, cmx_labels *labels)
{
    for (int g = 0; g < labels->n; g++) {
        if (!groups[g] || isnan(groups[g]->age))
            return;
        labels->ages.of[g] = groups[g]->age;
    }
    labels->ages.n = labels->n;
    labels->ages.plus = labels->n > 0 && groups[labels->n - 1]->names_plus_group;
}

cmx_status cmx_settle_labels(const cmx_names *spellings, const double *animals, const char *title,
                             cmx_table *table, cmx_labels *labels, cmx_error *err)
{
    spelling all[CMX_MOST_SPELLINGS];
    const spelling *groups[CMX_MAX_COHORTS] = {0};
    bool dropped[CMX_MOST_SPELLINGS];
    const char *unknown = "";

    for (size_t i = 0; i < spellings->n; i++) {
        const char *folded = cmx_text_folded(&table->pool, spellings->keys[i]);

        all[i] = (spelling){
            spellings->keys[i],    folded, (int)i, animals[i], age_in(&table->pool, folded),
            cmx_sex_named(folded), false};
    }
    qsort(all, spellings->n, sizeof *all, compare_spellings);
    drop_misfits(all, spellings->n, title, dropped);
    bool pooled = pool_plus_group(all, spellings->n, dropped);

    *labels = (cmx_labels){.titled_ages = cmx_names_age(title)};
    for (size_t i = 0; i < spellings->n; i++) {
        if (dropped[i]) {
            unknown = cmx_text_join(
                &table->pool, unknown, ", ",
                cmx_pool_format(&table->pool, "\"%.40s\" (%g)", all[i].text, all[i].animals));
            continue;
        }
        if (labels->n == 0 || compare_meanings(groups[labels->n - 1], &all[i]) != 0) {
            if (labels->n == CMX_MAX_COHORTS)
                return cmx_fail(err, CMX_ERR_INPUT,
                                "%s: --known has more than %d groups. Join the rare ones, such as "
                                "the oldest ages, in a group like 15+.",
                                table->source.file, CMX_MAX_COHORTS);
            groups[labels->n] = &all[i];
            labels->names[labels->n++] = all[i].text;
        }
        if (all[i].names_plus_group && !groups[labels->n - 1]->names_plus_group) {
            groups[labels->n - 1] = &all[i];
            labels->names[labels->n - 1] = all[i].text;
        }
        labels->of_spelling[all[i].place] = labels->n;
    }
    if (*unknown)
        cmx_note(&table->notes, &table->pool,
                 "These labels are doubtful or unlike the rest, and were taken as not known: %s. "
                 "If one is a group, spell it as the others are.",
                 unknown);
    find_ages(groups, labels);
    if (pooled && labels->ages.plus)
        cmx_note(&table->notes, &table->pool,
                 "The plus group %s takes in all the older labels, so that it means the same in "
                 "every row.",
                 labels->names[labels->n - 1]);
    return CMX_OK;
}
