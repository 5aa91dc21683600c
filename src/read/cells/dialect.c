#include "read/cells/dialect.h"

#include "base/text.h"
#include "read/values/size.h"

#include <string.h>
#include <strings.h>

enum { TAB, SEMICOLON, PIPE, COMMA, SPACES, N_KINDS };
enum { MOST_LINES = 400, LONGEST_VALUE = 40 };

static const char delimiters[N_KINDS] = {'\t', ';', '|', ',', ' '};

/* What one line holds outside quotes. */
typedef struct {
    int cells[N_KINDS];   /* if split at each kind */
    int filled_tab_cells; /* up to the last that is not blank */
    int decimal_commas;   /* commas with a digit on both sides */
    bool aligned;         /* has a run of spaces */
    bool numeric;         /* nothing but digits, signs and commas */
    bool is_one_value;    /* though it has a space, as 12 1/2 and 46 mm do */
} line_shape;

typedef struct {
    line_shape lines[MOST_LINES];
    int n;
} file_shape;

static bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

static const char *measure_line(const char *start, const char *end, line_shape *line)
{
    const char *p = start;
    bool quoted = false;

    *line = (line_shape){.cells = {1, 1, 1, 1, 0}, .numeric = true};
    for (; p < end && (quoted || (*p != '\n' && *p != '\r')); p++) {
        char before = p > start ? p[-1] : ' ';
        bool opens = *p == '"' && (memchr(delimiters, before, N_KINDS) || before == '"');

        line->numeric &= cmx_is_digit(*p) || strchr("-, ", *p);
        if (!quoted) {
            for (int kind = 0; kind < SPACES; kind++)
                line->cells[kind] += *p == delimiters[kind];
            line->cells[SPACES] += !is_blank(*p) && is_blank(before);
            line->decimal_commas +=
                *p == ',' && cmx_is_digit(before) && p + 1 < end && cmx_is_digit(p[1]);
            line->aligned |= *p == ' ' && before == ' ' && p > start;
        }
        if (!is_blank(*p))
            line->filled_tab_cells = line->cells[TAB];
        quoted = quoted ? *p != '"' : opens;
    }

    char text[LONGEST_VALUE];

    while (start < p && *start == ' ')
        start++;
    size_t length = (size_t)(p - start);

    while (length > 0 && start[length - 1] == ' ')
        length--;
    if (line->cells[SPACES] > 1 && length < sizeof text) {
        cmx_text_put(text, start, length);

        /* 12 345 and 12 -3 are two columns more often than one. */
        line->is_one_value =
            (text[strspn(text, "0123456789., -")] || strstr(text, " - ")) && cmx_is_numeric(text);
    }
    return p;
}

static void measure_file(const char *text, size_t length, file_shape *file)
{
    file->n = 0;
    for (const char *p = text; p < text + length && file->n < MOST_LINES; p++) {
        bool comment = *p == '#';

        p = measure_line(p, text + length, &file->lines[file->n]);
        file->n += !comment && file->lines[file->n].cells[SPACES] > 0;
    }
}

static int lines_split_by(const file_shape *file, int kind)
{
    int lines = 0;

    for (int i = 0; i < file->n; i++)
        lines += file->lines[i].cells[kind] > 1;
    return lines;
}

/* How many lines split into as many cells as the middle one does, if that is more than one. */
static int lines_agreeing(const file_shape *file, int kind)
{
    int usual = file->lines[file->n / 2].cells[kind], lines = 0;

    for (int i = 0; usual > 1 && i < file->n; i++)
        lines += file->lines[i].cells[kind] == usual;
    return lines;
}

/* Text aligned by eye mixes tabs with spaces, and only the words line up. */
static bool tabs_are_spaces(const file_shape *file)
{
    int usual = file->lines[file->n / 2].filled_tab_cells, agreeing = 0;
    bool aligned = false;

    for (int i = 0; i < file->n; i++) {
        agreeing += file->lines[i].filled_tab_cells == usual;
        aligned |= file->lines[i].aligned;
    }
    return aligned && lines_agreeing(file, SPACES) > agreeing;
}

/* Whether spaces lie within the values of one column, under a header that nothing else splits. */
static bool has_spaced_values(const file_shape *file)
{
    int values = 0;

    for (const line_shape *line = file->lines; line < file->lines + file->n; line++) {
        values += line->is_one_value;
        if (!line->is_one_value &&
            line->cells[TAB] + line->cells[SEMICOLON] + line->cells[PIPE] + line->cells[COMMA] -
                    line->decimal_commas >
                SPACES &&
            (values > 0 || (line + 1 < file->lines + file->n && line[1].is_one_value &&
                            line[1].cells[COMMA] > 1)))
            return false;
    }
    return 2 * values > lines_split_by(file, SPACES);
}

static cmx_dialect judge_commas(const file_shape *file, char decimal)
{
    int pairs = 0, lone = 0, wider = 0, first_numeric = file->n;
    bool all_decimal = true;

    for (int i = file->n - 1; i >= 0; i--) {
        const line_shape *line = &file->lines[i];

        all_decimal &= line->decimal_commas == line->cells[COMMA] - 1;
        if (!line->numeric)
            continue;
        first_numeric = i;
        pairs += line->cells[COMMA] == 2 && line->decimal_commas == 1;
        lone += line->cells[COMMA] == 1;
        wider += line->cells[COMMA] - 1 > line->decimal_commas || line->cells[COMMA] > 2;
    }
    if (all_decimal && lines_agreeing(file, SPACES) >= lines_split_by(file, COMMA) &&
        2 * lines_agreeing(file, SPACES) > file->n)
        return (cmx_dialect){.delimiter = ' '};
    if (wider > 0 || 2 * (pairs + lone) <= file->n)
        return (cmx_dialect){.delimiter = ','};

    bool headed = first_numeric > 0;
    bool header_is_split = headed && file->lines[first_numeric - 1].cells[COMMA] > 1;
    if (decimal == ',' || (!header_is_split && (headed || lone > 0)))
        return (cmx_dialect){.delimiter = CMX_ONE_COLUMN};
    return (cmx_dialect){',', !decimal && !headed};
}

cmx_dialect cmx_dialect_of(const char *text, size_t length, char decimal)
{
    size_t quote = length > 0 && *text == '"';
    if (length > quote + 4 && strncasecmp(text + quote, "sep=", 4) == 0)
        return (cmx_dialect){.delimiter = text[quote + 4]};

    file_shape file;
    measure_file(text, length, &file);
    if (file.n == 0 || has_spaced_values(&file))
        return (cmx_dialect){.delimiter = CMX_ONE_COLUMN};

    /* Commas also turn up in numbers and remarks, so the other delimiters win a tie. */
    int best = TAB;
    for (int kind = SEMICOLON; kind <= COMMA; kind++)
        if (lines_split_by(&file, kind) > lines_split_by(&file, best))
            best = kind;
    for (int kind = TAB; best == COMMA && kind < COMMA; kind++)
        if (lines_agreeing(&file, kind) > lines_agreeing(&file, COMMA) &&
            2 * lines_agreeing(&file, kind) > file.n)
            best = kind;

    int split = lines_split_by(&file, best);
    if (best == COMMA && 3 * split > file.n)
        return judge_commas(&file, decimal);
    if (3 * split > file.n)
        return (cmx_dialect){.delimiter =
                                 delimiters[best == TAB && tabs_are_spaces(&file) ? SPACES : best]};
    return (cmx_dialect){.delimiter =
                             2 * lines_split_by(&file, SPACES) > file.n ? ' ' : CMX_ONE_COLUMN};
}
