#include "base/calendar.h"
#include "read/samples/step.h"
#include "read/values/date_format.h"
#include "read/values/dates.h"
#include "read/values/size.h"
#include "support.h"

#include <stdio.h>
#include <stdlib.h>

TEST(plain_numbers_round_as_strtod_does)
{
    for (int trial = 0; trial < 20000; trial++) {
        char text[40];
        cmx_number number;

        snprintf(text, sizeof text, "%.*f", trial % 12, exp(20 * gsl_rng_uniform(rng) - 8));
        assert_true(cmx_parse_number(text, '.', &number));
        assert_true(number.value == strtod(text, NULL));
    }
}

TEST(numbers_are_read_in_every_convention)
{
    const struct {
        const char *text;
        double value;
        char decimal, doubtful;
    } cases[] = {
        {"12,5", 12.5, 0, 0},         {"1.234,5", 1234.5, 0, 0},    {"1,234.5", 1234.5, 0, 0},
        {"1 234", 1234, 0, 0},        {"1'234'567", 1234567, 0, 0}, {"1,234", 1234, '.', ','},
        {"1,234", 1.234, ',', ','},   {"0,234", 0.234, 0, 0},       {"\u22123.5", -3.5, 0, 0},
        {"1.234E+02", 123.4, ',', 0}, {".15", 0.15, 0, 0},          {"7.5%", 7.5, 0, 0},
        {"12cm", 12, 0, 0},           {"12 3/4", 12.75, 0, 0}};
    const char *const words[] = {"12ab",   "0x1A", "nan", "inf", "1.2.3",
                                 "1,23,4", "",     "-",   "1e",  "1e999"};
    cmx_number number;

    for (size_t i = 0; i < CMX_COUNT(cases); i++) {
        assert_true(cmx_parse_number(cases[i].text, cases[i].decimal, &number));
        assert_near(number.value, cases[i].value, 1e-12);
        assert_int_equal(number.doubtful, cases[i].doubtful);
    }
    for (size_t i = 0; i < CMX_COUNT(words); i++)
        assert_false(cmx_parse_number(words[i], 0, &number));
}

TEST(class_labels_give_their_limits)
{
    const struct {
        const char *text;
        cmx_size size;
    } cases[] = {{"10-14", {10, 14, CMX_SPAN}},          {"1,5 \u2013 2,5", {1.5, 2.5, CMX_SPAN}},
                 {"(10,15]", {10, 15, CMX_LIMITS}},      {"[0.5,1.5)", {0.5, 1.5, CMX_LIMITS}},
                 {"(-Inf,5]", {-INFINITY, 5, CMX_OPEN}}, {"<5", {-INFINITY, 5, CMX_OPEN}},
                 {"80+", {80, INFINITY, CMX_OPEN}},      {"\u2265 80", {80, INFINITY, CMX_OPEN}}};
    cmx_size size;

    for (size_t i = 0; i < CMX_COUNT(cases); i++) {
        assert_true(cmx_parse_label(cases[i].text, 0, &size));
        assert_true(size.lower == cases[i].size.lower && size.upper == cases[i].size.upper &&
                    size.form == cases[i].size.form);
    }
    assert_false(cmx_parse_label("2021-05-13", 0, &size) || cmx_parse_label("2021-05", 0, &size) ||
                 cmx_parse_label("12", 0, &size));
}

TEST(the_rounding_step_is_found_at_any_scale)
{
    const double steps[] = {1e-6, 0.01, 0.25, 1.0 / 3, 1, 2.54, 5, 2e6};

    for (size_t s = 0; s < CMX_COUNT(steps); s++) {
        double values[40], at = 100;

        for (size_t i = 0; i < CMX_COUNT(values); i++)
            values[i] = steps[s] * (at += 1 + (double)gsl_rng_uniform_int(rng, 3));
        assert_near(cmx_rounding_step(values, CMX_COUNT(values)) / steps[s], 1, 1e-9);
    }
    assert_near(cmx_rounding_step((double[]){10.1F, 10.3F, 10.4F, 12.7F}, 4), 0.1, 1e-12);
    assert_near(cmx_rounding_step((double[]){sqrt(2), exp(1), CMX_PI}, 3), 0, 0);
    assert_true(isnan(cmx_class_step((double[]){1, 3, 6, 10.5}, 4)));
}

TEST(one_day_is_the_same_in_every_form)
{
    const char *const texts[] = {"2021-05-13",  "13/05/2021",          "5/13/2021",
                                 "13.05.21",    "13 May 2021",         "May 13, 2021",
                                 "X2021.05.13", "X2021-13-05",         "20210513",
                                 "44329",       "2021-05-13 09:30:00", "13-May-21"};
    double year;

    for (size_t i = 0; i < CMX_COUNT(texts); i++) {
        assert_int_equal(cmx_read_dates(&texts[i], 1, NULL, &year), CMX_DATED);
        assert_near(year, 2021 + 132.5 / 365, 1e-12);
    }
}

TEST(an_open_order_of_day_and_month_is_reported)
{
    const char *const texts[] = {"01/02/2021", "03/04/2021", "31/02/2021"};
    double years[3];

    assert_int_equal(cmx_read_dates(texts, 2, NULL, years), CMX_DAY_OR_MONTH_FIRST);
    assert_int_equal(cmx_read_dates(texts, 2, "mdy", years), CMX_DATED);
    assert_near(years[0], 2021 + 1.5 / 365, 1e-12);
    assert_int_equal(cmx_read_dates(texts, 3, NULL, years), CMX_UNDATED);
}

/* The days are those of Python's datetime.strptime; a week without a day is taken at its fourth. */
TEST(date_formats_give_the_day_that_they_name)
{
    static const struct {
        const char *text, *format;
        cmx_date date;
    } cases[] = {
        {"20210513", "%Y%m%d", {2021, 5, 13}},
        {"3/5/99 2:07 PM", "%d/%m/%y %I:%M %p", {1999, 5, 3}},
        {"Thu 13 may 2021", "%a %e %B %Y", {2021, 5, 13}},
        {"2020-02-29T23:59:00", "%FT%T", {2020, 2, 29}},
        {"2020 366", "%Y %j", {2020, 12, 31}},
        {"2020-W01-1", "%G-W%V-%u", {2019, 12, 30}},
        {"2021-W19", "%G-W%V", {2021, 5, 13}},
        {"2021 19 0", "%Y %W %w", {2021, 5, 16}},
        {"2021 19 0", "%Y %U %w", {2021, 5, 9}},
    };

    for (size_t i = 0; i < CMX_COUNT(cases); i++)
        assert_near(cmx_parse_date(cases[i].text, cases[i].format),
                    cmx_day_in_years(cmx_day_number(cases[i].date)), 0);
    assert_near(cmx_parse_date("2020-03-01", "%F"), 2020 + 60.5 / 366, 1e-12);
    assert_true(isnan(cmx_parse_date("2021-02-29", "%F")));
    assert_true(isnan(cmx_parse_date("2021-02-28x", "%F")));
    assert_true(isnan(cmx_parse_date("2021", "%Y%")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plain_numbers_round_as_strtod_does),
        cmocka_unit_test(numbers_are_read_in_every_convention),
        cmocka_unit_test(class_labels_give_their_limits),
        cmocka_unit_test(the_rounding_step_is_found_at_any_scale),
        cmocka_unit_test(one_day_is_the_same_in_every_form),
        cmocka_unit_test(an_open_order_of_day_and_month_is_reported),
        cmocka_unit_test(date_formats_give_the_day_that_they_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
