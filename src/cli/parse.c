#include "cli/parse.h"

#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Reads a decimal number and returns what follows it; NULL if there is none. */
static const char *read_real(const char *text, double *value)
{
    char plain[64], *end;
    size_t length = strspn(text, " +-.0123456789eE");
    if (length >= sizeof plain)
        return NULL;

    cmx_text_put(plain, text, length);
    *value = strtod(plain, &end);
    return end > plain && fabs(*value) < 1e30 ? text + (end - plain) + strspn(end, " ") : NULL;
}

bool cmx_parse_real(const char *text, double least, double most, double *value)
{
    const char *end = read_real(text, value);

    return end && !*end && *value >= least && *value <= most;
}

bool cmx_parse_whole(const char *text, long long least, long long most, long long *value)
{
    double real;
    bool valid = cmx_parse_real(text, (double)least, (double)most, &real) && real == floor(real);

    *value = valid ? (long long)real : 0;
    return valid;
}

int cmx_parse_reals(const char *text, char separator, double *values, int room)
{
    for (int n = 0; n < room && (text = read_real(text, &values[n++])); text++) {
        if (!*text)
            return n;
        if (*text != separator)
            break;
    }
    return 0;
}

bool cmx_parse_range(const char *text, cmx_interval *range)
{
    *range = (cmx_interval){-INFINITY, INFINITY};
    if (*text != ':')
        text = read_real(text, &range->lower);
    return text && *text == ':' &&
           (!text[1] || cmx_parse_real(text + 1, -INFINITY, INFINITY, &range->upper));
}

const char *cmx_parse_value_name(const char *text, char end, cmx_value_name *name)
{
    for (cmx_quantity quantity = 0; quantity < CMX_N_QUANTITIES; quantity++) {
        size_t length = strlen(cmx_quantity_names[quantity]);
        if (strncasecmp(text, cmx_quantity_names[quantity], length) != 0)
            continue;

        char *after;
        long long number = strtol(text + length, &after, 10);
        if (*after != end || number < 1 || number > CMX_MAX_COHORTS)
            return NULL;
        *name = (cmx_value_name){quantity, (int)number - 1};
        return after + (end != '\0');
    }
    return NULL;
}
