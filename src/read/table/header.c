#include "read/table/header.h"

#include "base/text.h"
#include "read/values/size.h"
#include "read/values/words.h"

#include <math.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_PREAMBLE = 100, MOST_PROFILED = 200 };

typedef struct {
    const cmx_row *rows;
    size_t n, width;
    size_t typical; /* cells that most rows fill */
    const cmx_read_options *options;
    bool numeric[CMX_MAX_COLUMNS];
} survey;

/* Titles and headers come first, so the later rows show what the data look like. */
static void profile(survey *s)
{
    size_t first = s->n / 3 < LONGEST_PREAMBLE ? (s->n + 1) / 3 : LONGEST_PREAMBLE;
    size_t end = s->n < first + MOST_PROFILED ? s->n : first + MOST_PROFILED, filled = 0;

    for (size_t r = first; r < end; r++) {
        filled += cmx_filled_cells(&s->rows[r]);
        if (s->rows[r].n > s->width)
            s->width = s->rows[r].n;
    }
    s->typical = (filled + (end - first) / 2) / (end - first);
    for (size_t c = 0; c < s->width; c++) {
        int balance = 0, numbers = 0;

        for (size_t r = first; r < end; r++) {
            const char *cell = cmx_cell(&s->rows[r], c);
            bool numeric = cmx_is_numeric(cell);

            numbers += numeric;
            balance += numeric ? 1 : cmx_is_missing(cell) ? 0 : -1;
        }
        s->numeric[c] = numbers > 0 && balance >= 0;
    }
}

static int words_among_numbers(const survey *s, const cmx_row *row)
{
    int words = 0;

    for (size_t c = 0; c < row->n && c < s->width; c++)
        words += s->numeric[c] && !cmx_is_numeric(row->cells[c]) && !cmx_is_missing(row->cells[c]);
    return words;
}

/* R heads one column and its row names with one name: alone, or after an empty cell. */
static bool is_beside_row_names(const survey *s, const cmx_row *row)
{
    if (s->width != 2 || row != s->rows || s->n < 3)
        return false;
    if (row->n == 2)
        return !*row->cells[0];
    return row->n == 1 && !strchr(row->cells[0], ' ') && strcmp(row[1].cells[0], "1") == 0 &&
           strcmp(row[2].cells[0], "2") == 0;
}

static bool is_title(const survey *s, const cmx_row *row)
{
    const char *first = row->cells[0];
    size_t filled = cmx_filled_cells(row);
    if (is_beside_row_names(s, row))
        return false;

    return (*first && first[strlen(first) - 1] == ':') || strncasecmp(first, "sep=", 4) == 0 ||
           (filled == 1 && s->typical > 1) || 2 * filled < s->typical;
}

static bool is_data(const survey *s, const cmx_row *row)
{
    bool has_number = false;

    for (size_t c = 0; c < row->n && c < s->width; c++)
        has_number |= s->numeric[c] && cmx_is_numeric(row->cells[c]);
    return has_number && words_among_numbers(s, row) == 0 && !is_title(s, row);
}

static bool is_units(const cmx_row *row)
{
    size_t units = 0;
    bool has_female = false; /* as F, or the German W or Spanish H; and then M is no metre */

    for (size_t c = 0; c < row->n; c++) {
        units += cmx_names_unit(row->cells[c]);
        has_female |= strcasecmp(row->cells[c], "f") == 0 || strcasecmp(row->cells[c], "w") == 0 ||
                      strcasecmp(row->cells[c], "h") == 0;
    }
    return !has_female && units > 0 && 2 * units >= cmx_filled_cells(row);
}

/* Higher for a row that is more like a header. Each test outranks all that follow it. */
static long long header_rank(const survey *s, const cmx_row *row)
{
    bool names_column = false, has_digit = false;

    for (size_t c = 0; c < row->n; c++) {
        names_column |= s->options->n_columns > 0 && !cmx_is_numeric(row->cells[c]) &&
                        strcasecmp(row->cells[c], s->options->columns[0]) == 0;
        names_column |= cmx_names_count(row->cells[c]) && s->options->layout == CMX_LONG;
        has_digit |= strpbrk(row->cells[c], "0123456789") != NULL;
    }
    long long rank = names_column;
    rank = 2 * rank + !(cmx_is_comment(row->cells[0]) && row->cells[0][1]);
    rank = 2 * rank + !is_units(row);
    rank = (CMX_MAX_COLUMNS + 1LL) * rank + (long long)cmx_filled_cells(row);
    rank = (CMX_MAX_COLUMNS + 1LL) * rank + words_among_numbers(s, row);
    return 2 * rank + (s->width == 1 && !has_digit);
}

static const cmx_row *likeliest_header(const survey *s, size_t end)
{
    const cmx_row *best = NULL;

    for (const cmx_row *row = s->rows; row < s->rows + end; row++) {
        bool remark = cmx_is_comment(row->cells[0]) && row + 1 < s->rows + end;
        bool has_text = false;

        for (size_t c = 0; c < row->n; c++)
            has_text |= !cmx_is_missing(row->cells[c]);
        if (remark || !has_text || (is_title(s, row) && s->typical > 1))
            continue;
        /* Among one column's titles the last is its name; a wider table's header comes first. */
        if (!best || header_rank(s, row) + (s->width == 1) > header_rank(s, best))
            best = row;
    }
    return best;
}

/* Whether a cell holds a year, where the numbers below it are nothing like one. */
static bool is_year_over_sizes(const survey *s, size_t r, size_t c)
{
    cmx_number top, below;
    if (!cmx_parse_number(cmx_cell(&s->rows[r], c), 0, &top) || top.value != floor(top.value) ||
        top.value < 1850 || top.value > 2150)
        return false;

    bool smaller = false, larger = false;
    while (++r < s->n)
        if (cmx_parse_number(cmx_cell(&s->rows[r], c), 0, &below)) {
            smaller |= below.value < 1.15 * top.value;
            larger |= below.value > 0.85 * top.value;
        }
    return smaller != larger;
}

/* Decides about a first row that looks like data. False if only the user can. */
static bool judge_numbers(const survey *s, size_t r, bool *is_header)
{
    const cmx_row *row = &s->rows[r];
    size_t years = 0;

    for (size_t c = 0; c < row->n; c++)
        years += is_year_over_sizes(s, r, c);
    *is_header = s->options->layout != CMX_LONG;
    switch (s->options->layout) {
    case CMX_WIDE:
        return !*row->cells[0] || row->n < s->width;
    case CMX_COLUMNS:
        return years == cmx_filled_cells(row);
    case CMX_TRANSPOSED:
        return true;
    default:
        return years == 0;
    }
}

static size_t first_data_row(const survey *s)
{
    size_t r = 0;

    while (r < s->n && !(is_data(s, &s->rows[r]) && !cmx_is_comment(s->rows[r].cells[0])))
        r++;
    for (r = r < s->n ? r : 0; r < s->n && !is_data(s, &s->rows[r]);)
        r++;
    return r;
}

/* Such as dates above M, F, M, F: names that repeat, under a row that tells them apart. */
static bool is_second_header(const cmx_row *row, const cmx_row *above)
{
    bool repeats = false, differs = false;

    for (size_t c = 2; c < row->n; c++)
        if (*row->cells[c] && *row->cells[1])
            *(strcmp(row->cells[c], row->cells[1]) == 0 ? &repeats : &differs) = true;
    return repeats && differs && cmx_filled_cells(above) >= 2U + (*above->cells[0] != '\0');
}

/* Words alone, such as "length" under "Total". A row of data would share some with later ones. */
static bool continues_header(const survey *s, size_t r)
{
    const cmx_row *row = &s->rows[r];

    if (is_units(row) || cmx_is_comment(row->cells[0]) || words_among_numbers(s, row) == 0 ||
        cmx_names_summary(row->cells[0]))
        return false;
    for (size_t c = 0; c < row->n; c++) {
        if (strpbrk(row->cells[c], "0123456789"))
            return false;
        for (size_t later = r + 1; *row->cells[c] && later < s->n; later++)
            if (cmx_text_is(row->cells[c], cmx_cell(&s->rows[later], c)))
                return false;
    }
    return true;
}

cmx_status cmx_find_heading(const cmx_row *rows, size_t n, const cmx_read_options *options,
                            const char *file, cmx_heading *heading, cmx_error *err)
{
    survey s = {.rows = rows, .n = n, .options = options};

    profile(&s);
    size_t data = first_data_row(&s);
    *heading = (cmx_heading){.first = data < n ? data : 0};
    if (options->header == CMX_HEADER_NO)
        return CMX_OK;

    heading->header = likeliest_header(&s, data < n ? data : (n + 2) / 3);
    for (size_t r = 1; options->layout != CMX_TRANSPOSED && r < heading->first; r++)
        if (!cmx_is_numeric(rows[r].cells[0]) && !is_units(&rows[r]) &&
            is_second_header(&rows[r], &rows[r - 1])) {
            heading->header = &rows[r];
            heading->above = &rows[r - 1];
        }
    if (!heading->header && data < n) {
        bool is_header = true;

        if (options->header == CMX_HEADER_UNSAID && !judge_numbers(&s, data, &is_header))
            return cmx_fail(err, CMX_ERR_INPUT,
                            "%s, line %u: this row (%.40s%s) could be a header or data. Add "
                            "--header yes or --header no.",
                            file, rows[data].line, rows[data].cells[0],
                            rows[data].n > 1 ? ", ..." : "");
        heading->header = is_header ? &rows[data] : NULL;
    }
    if (heading->header) {
        heading->first = (size_t)(heading->header - rows) + 1;
        if (heading->first + 1 == data && continues_header(&s, heading->first))
            heading->below = &rows[heading->first++];
        while (heading->first < data && is_units(&rows[heading->first]))
            heading->first++;
    }
    return CMX_OK;
}
