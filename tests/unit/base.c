#include "base/calendar.h"
#include "base/matrix.h"
#include "base/order.h"
#include "base/text.h"
#include "base/vector.h"
#include "support.h"

#include <gsl/gsl_randist.h>
#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>

TEST(sorting_agrees_with_gsl_and_keeps_ties_in_order)
{
    for (size_t n = 1; n < 30000; n *= 3) {
        double *values = cmx_pool_alloc(pool, n, sizeof *values);
        cmx_ranked *sorted = cmx_pool_alloc(pool, 2 * n, sizeof *sorted);

        /* Wild scales, ties, and numbers that differ only in their last bits. */
        for (size_t i = 0; i < n; i++)
            values[i] = i % 3 == 0   ? gsl_ran_cauchy(rng, 1)
                        : i % 3 == 1 ? rint(9 * gsl_rng_uniform(rng))
                                     : 5 + 1e-12 * gsl_rng_uniform(rng);
        cmx_rank_values(values, n, sorted);
        gsl_sort(values, 1, n);
        for (size_t i = 0; i < n; i++) {
            assert_true(sorted[i].value == values[i]);
            assert_true(i == 0 || values[i] > values[i - 1] ||
                        sorted[i].index > sorted[i - 1].index);
        }
        assert_near(cmx_quantile(sorted, n, 0.3),
                    gsl_stats_quantile_from_sorted_data(values, 1, n, 0.3), 1e-12);
    }
}

TEST(a_solved_system_gives_back_its_right_side)
{
    const double matrix[9] = {4, 1, 2, 1, 3, 0, 2, 0, 5}, right[3] = {1, -2, 3};
    double *factor = cmx_pool_copy(pool, matrix, 9, sizeof *matrix), x[3] = {1, -2, 3};

    assert_true(cmx_cholesky(factor, 3));
    cmx_solve(factor, 3, x);
    for (int i = 0; i < 3; i++)
        assert_near(cmx_dot(matrix + 3 * i, x, 3), right[i], 1e-12);
    assert_near(2 * cmx_log_diagonal(factor, 3), log(43), 1e-12);
    assert_false(cmx_cholesky((double[]){1, 2, 2, 1}, 2));
}

/* A direct sum would give log 0. Two equal terms have the exact answer. */
TEST(softmax_survives_underflow)
{
    double terms[] = {-2000, -2000};

    assert_near(cmx_softmax(terms, 2), -2000 + log(2), 1e-12);
    assert_near(terms[1], 0.5, 1e-15);
}

TEST(a_multinomial_of_billions_has_the_right_total_and_shares)
{
    double counts[4];

    cmx_multinomial(rng, (double[]){1, 0, 3, 0}, 4, 8e9, counts);
    assert_true(counts[0] + counts[2] == 8e9 && counts[1] == 0 && counts[3] == 0);
    assert_near(counts[0], 2e9, 5 * sqrt(8e9 * 3 / 16));
}

TEST(text_is_composed_cleaned_and_quoted)
{
    assert_string_equal(cmx_text_composed(pool, "Pe\u0301rou"), "P\u00e9rou");
    assert_string_equal(cmx_text_folded(pool, "P\u00c9ROU"), "p\u00e9rou");
    assert_string_equal(cmx_text_printable(pool, "a\033[2J\xff"), "a [2J\ufffd");
    assert_string_equal(cmx_text_pasteable(pool, "it's (mm)"), "'it'\\''s (mm)'");
    assert_int_equal(cmx_text_width("\u4f53\u9577cm"), 6);
}

TEST(the_calendar_counts_every_day_from_1700_to_2200)
{
    /* R: as.numeric(as.Date("1700-01-01")), which was a Friday. */
    int day = -98615, weekday = 4;

    for (int year = 1700; year <= 2200; year++) {
        bool leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
        const int lengths[] = {31, 28 + leap, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};

        for (int month = 1; month <= 12; month++)
            for (cmx_date date = {year, month, 1}; date.day <= lengths[month - 1]; date.day++) {
                cmx_date found = cmx_date_of(day);
                assert_memory_equal(&found, &date, sizeof date);
                assert_int_equal(cmx_weekday(day), weekday++ % 7);
                assert_int_equal(cmx_day_number(date), day++);
            }
    }
}

TEST(numbers_within_names_sort_by_size)
{
    const char *const rising[] = {"",       "7",      "a",        "site02", "site2",
                                  "site2a", "site10", "site10b1", "z"};

    for (size_t i = 0; i < CMX_COUNT(rising); i++)
        for (size_t j = 0; j < CMX_COUNT(rising); j++)
            assert_int_equal(cmx_text_compare(rising[i], rising[j]) < 0, i < j);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sorting_agrees_with_gsl_and_keeps_ties_in_order),
        cmocka_unit_test(a_solved_system_gives_back_its_right_side),
        cmocka_unit_test(softmax_survives_underflow),
        cmocka_unit_test(a_multinomial_of_billions_has_the_right_total_and_shares),
        cmocka_unit_test(text_is_composed_cleaned_and_quoted),
        cmocka_unit_test(the_calendar_counts_every_day_from_1700_to_2200),
        cmocka_unit_test(numbers_within_names_sort_by_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
