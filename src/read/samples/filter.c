#include "read/samples/filter.h"

#include <math.h>

#include "base/text.h"
#include "read/table/lookup.h"
#include "read/values/dates.h"
#include "read/values/number.h"

static const char *trimmed(cmx_pool *pool, const char *from, const char *to)
{
    from += strspn(from, " ");
    while (to > from && to[-1] == ' ')
        to--;
    return cmx_text_composed(pool, cmx_pool_format(pool, "%.*s", (int)(to - from), from));
}

/* A number, or a date that cannot be misread; NaN for anything else. */
static double place_of(const char *text, char decimal, bool *is_date)
{
    cmx_number number;
    double years;

    cmx_size plus_group;

    *is_date = false;
    if (cmx_parse_number(text, decimal, &number))
        return number.value;
    if (strchr(text, '+') && cmx_parse_label(text, decimal, &plus_group))
        return plus_group.lower;
    *is_date = true;
    return cmx_read_dates(&text, 1, NULL, &years) == CMX_DATED ? years : NAN;
}

static bool has_place(const char *text)
{
    return !isnan(place_of(text, '.', &(bool){false}));
}

cmx_status cmx_filter_from(cmx_table *table, const char *text, cmx_filter *filter, cmx_error *err)
{
    static const struct {
        const char *sign;
        cmx_relation relation;
    } signs[] = {{"!=", CMX_IS_NOT}, {"<=", CMX_AT_MOST}, {">=", CMX_AT_LEAST}, {"<", CMX_BELOW},
                 {">", CMX_ABOVE},   {"==", CMX_IS},      {"=", CMX_IS}};
    cmx_pool *pool = &table->pool;
    const char *at = strchr(text, '='), *end = text + strlen(text);
    size_t sign = 0;

    /* A column's own name may hold a sign. */
    if (!at || cmx_column_named(table, trimmed(pool, text, at)) == CMX_NO_COLUMN)
        at = strpbrk(text, "<>=");
    at -= at > text && at[-1] == '!' && *at == '=';
    while (!cmx_starts_with(at, signs[sign].sign))
        sign++;
    *filter = (cmx_filter){.relation = signs[sign].relation,
                           .value = trimmed(pool, at + strlen(signs[sign].sign), end)};

    const char *colon = strchr(filter->value, ':');

    if (colon && filter->relation == CMX_IS) {
        filter->least = trimmed(pool, filter->value, colon);
        filter->most = trimmed(pool, colon + 1, colon + strlen(colon));
        if (!has_place(filter->least) || !has_place(filter->most))
            filter->least = filter->most = NULL;
        else if /* 11:00 may be a time */ (place_of(filter->least, '.', &(bool){false}) >
                                               place_of(filter->most, '.', &(bool){false}) &&
                                           strlen(filter->least) > 2)
            return cmx_fail(err, CMX_ERR_USAGE, "--where %.80s: a range begins with its lower end.",
                            text);
    }
    if (filter->relation > CMX_IS_NOT && !has_place(filter->value))
        return cmx_fail(err, CMX_ERR_USAGE,
                        "--where %.80s needs a number, or a date such as 2021-05-13.", text);
    return cmx_find_column(table, "--where", trimmed(pool, text, at), &filter->column, err);
}

static bool equals(cmx_table *table, const char *cell, const char *value)
{
    cmx_number a, b;

    if (strcmp(cell, value) == 0)
        return true;
    if (cmx_parse_number(value, 0, &a))
        return cmx_parse_number(cell, 0, &b) && a.value == b.value;
    if (cmx_text_is_ascii(cell))
        return false;

    cmx_pool scratch = {0};
    bool same = strcmp(cmx_text_composed(&scratch, cell), value) == 0;

    table->pool.failed |= scratch.failed;
    cmx_pool_free(&scratch);
    return same;
}

/* The cell less the value; NaN unless both are numbers, or both dates. */
static double excess(const char *cell, char decimal, const char *value)
{
    bool is_date[2];
    double difference = place_of(cell, decimal, is_date) - place_of(value, '.', is_date + 1);

    return is_date[0] == is_date[1] ? difference : NAN;
}

static cmx_status test(cmx_table *table, const cmx_filter *f, const cmx_row *row, bool *holds,
                       cmx_error *err)
{
    const char *cell = cmx_cell(row, f->column);
    char decimal = table->columns[f->column].decimal;

    /* 10:30 may be a time. */
    if (!cmx_filter_compares(f) || (f->least && strchr(cell, ':') && !has_place(cell))) {
        *holds = equals(table, cell, f->value) == (f->relation == CMX_IS);
        return *holds ? CMX_OK : cmx_table_check_text(table, row->line, cell, err);
    }
    double over = excess(cell, decimal, f->least ? f->least : f->value);
    const bool by_relation[] = {
        [CMX_IS] = over >= 0 && f->most && excess(cell, decimal, f->most) <= 0,
        [CMX_BELOW] = over<0, [CMX_AT_MOST] = over <= 0, [CMX_ABOVE] = over> 0,
        [CMX_AT_LEAST] = over >= 0};

    *holds = by_relation[f->relation];
    if (isnan(over) && !cmx_is_missing(cell))
        return cmx_fail(err, CMX_ERR_INPUT,
                        "%s, line %u: --where cannot compare \"%.60s\" with %.60s. Write a number, "
                        "a date such as 2021-05-13, or NA.",
                        table->source.file, row->line, cell, f->value);
    return CMX_OK;
}

cmx_status cmx_filters_keep(cmx_table *table, const cmx_filter *filters, int n, const cmx_row *row,
                            bool *kept, cmx_error *err)
{
    cmx_status status = CMX_OK;

    *kept = true;
    for (const cmx_filter *f = filters; f < filters + n && *kept && status == CMX_OK; f++) {
        *kept = false;
        for (const cmx_filter *other = filters; other < filters + n && !*kept && status == CMX_OK;
             other++)
            if (other == f ||
                (other->column == f->column && other->relation == CMX_IS && f->relation == CMX_IS))
                status = test(table, other, row, kept, err);
    }
    return status;
}
