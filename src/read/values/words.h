/* Words that mark a cell as something other than data. Letter case does not matter. */
#ifndef CMX_READ_VALUES_WORDS_H
#define CMX_READ_VALUES_WORDS_H

#include <stdbool.h>

/* "Total", "Sum:", "Site A total", in several languages. */
bool cmx_names_total(const char *text);

/* A total, or "Mean", "SD" and the like. */
bool cmx_names_summary(const char *text);

/* "Min", "Max", "n": a summary only among others, since a site or a sex may be called so. */
bool cmx_may_name_summary(const char *text);

/* "mm", "(g)", "[no.]". */
bool cmx_names_unit(const char *text);

/* A header whose numbers are surely not sizes: "Year", "ID", "Station". */
bool cmx_names_bookkeeping(const char *text);

bool cmx_names_count(const char *text);

/* Such as "Number", which may also number the animals. */
bool cmx_may_name_count(const char *text);

bool cmx_names_percentage(const char *text);

/* Such as "unsexed", among the labels of known animals. */
bool cmx_names_no_group(const char *text);

typedef enum { CMX_FEMALE, CMX_MALE, CMX_NO_SEX, CMX_N_SEXES } cmx_sex;

cmx_sex cmx_sex_named(const char *text);

/* "juv", "immature": a real group beside the sexes. */
bool cmx_names_young(const char *text);

/* A header such as "Age (years)" or "instar". */
bool cmx_names_age(const char *text);

bool cmx_names_month(const char *text);
bool cmx_is_comment(const char *text);

#endif
