/* Reads one date in a format of the kind that R and strptime use, such as %d/%m/%Y. */
#ifndef CMX_READ_VALUES_DATE_FORMAT_H
#define CMX_READ_VALUES_DATE_FORMAT_H

/* The date in years; NaN unless the whole text is a real date in this format. A missing day is
 * taken at the middle of its week, month or year. The time of day is read and passed over. */
double cmx_parse_date(const char *text, const char *format);

#endif
