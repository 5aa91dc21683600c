"""Habits of measuring never become cohorts: a sample with one gives what it gives without."""

import math
import unittest
from collections import Counter

from support import Case, ideal, of, write


class Habits(Case):
    def sizes(self, n=2000, means=(40, 70, 100), cv=0.08):
        return [self.rng.gauss(mean, cv * mean) for mean in self.rng.choices(means, (5, 3, 2), k=n)]

    def fitted(self, sizes, options=""):
        return self.sample(f"{write('x.csv', length=sizes)} {options}")

    def test_a_converted_unit_gives_the_cohorts_of_the_first(self):
        ticks = [round(size) for size in self.sizes(900, (8, 13, 21), 0.06)]
        plain = self.fitted(ticks)
        for factor, decimals in [(1 / 55, 3), (1 / 55, 2), (2.54, 0), (2.54, 1), (28.3495, 0)]:
            converted = self.fitted([round(tick * factor, decimals) for tick in ticks])
            self.near([mean / factor for mean in of(converted, "mean")], of(plain, "mean"), 0.15)
            self.near(converted["habits"]["unit"] / factor, 1, 0.007)
        self.assertEqual(plain["model"]["k"], 3)
        self.assertIsNone(self.fitted([round(tick / 55, 3) for tick in ticks], "--width 0.001")["habits"]["unit"])

    def test_a_few_half_ticks_do_not_hide_the_unit(self):
        ticks = [round(size) for size in self.sizes(900, (8, 13, 21), 0.06)] + [13.5, 20.5, 21.5]
        self.near(self.fitted([round(tick / 55, 3) for tick in ticks])["fitted_width"] * 55, 1, 0.01)

    def test_narrow_modes_near_zero_are_not_heaps_nor_their_misfit_scatter(self):
        counts = {3: 30, 4: 600, 5: 80, 6: 1500, 7: 30, 8: 25, 9: 150, 10: 1000, 11: 20, 13: 10, 14: 120, 15: 450, 16: 30}
        sample = self.fitted(list(Counter(counts).elements()))
        self.assertEqual((sample["fitted_width"], sample["dispersion"]), (1, 1))
        self.near([mean for mean, share in zip(of(sample, "mean"), of(sample, "weight")) if share > 0.08], [4, 6, 9.9, 14.8], 0.3)
        self.assertIn("poor_fit", sample["warning_codes"])

    def test_a_preference_for_every_other_class_off_round_numbers(self):
        classes = [round(size) for size in self.sizes(1500, (24, 36, 48), 0.07)]
        shifted = [c + (c % 2 and self.rng.random() < 0.6) * self.rng.choice((-1, 1)) for c in classes]
        sample = self.fitted([c / 2 + 0.25 for c in shifted])
        self.assertEqual(sample["habits"]["heaping"], 1)
        self.near(of(sample, "mean"), [12.25, 18.25, 24.25], 0.3)

    def test_two_surveys_with_different_classes(self):
        for fine, coarse, middle in [(2, 5, 0.5), (2, 5, 0), (1, 2, 0.5), (2, 3, 0.5)]:
            sizes = self.sizes(3000)
            sample = self.fitted([(math.floor(size / width + 0.5 - middle) + middle) * width
                                  for i, size in enumerate(sizes) for width in [coarse if i % 2 else fine]])
            self.assertEqual(sample["fitted_width"], coarse)
            self.near(of(sample, "mean"), [40, 70, 100], 1.2)
            self.assertAlmostEqual(sample["n_fitted"], 3000)

    def test_an_unmarked_plus_or_minus_group_is_an_open_class(self):
        sizes = ideal((1000, 40, 4), (600, 70, 6), (400, 100, 8), decimals=0)
        for end, piled in [("upper", [min(size, 102) for size in sizes]), ("lower", [max(size, 38) for size in sizes])]:
            sample = self.fitted(piled)
            self.assertEqual(sample["habits"]["piled"], [end])
            self.near(of(sample, "mean") + of(sample, "sd"), [40, 70, 100, 4, 6, 8], 0.4)
            self.assertFalse(self.fitted(piled, "--keep-ends")["open_ends"])

    def test_a_lone_heap_is_left_out_and_counted(self):
        sizes = ideal((1000, 40, 4), (600, 70, 6), decimals=0) + [75] * 150
        sample = self.fitted(sizes)
        self.near(of(sample, "mean"), [40, 70], 0.1)
        self.near(sample["habits"]["guessed"], 150, 3)
        self.assertEqual(sample["n_fitted"] + sample["habits"]["guessed"], len(sizes))
        self.assertEqual(self.fitted(sizes, "--keep-strays")["n_fitted"], len(sizes))

    def test_a_small_heap_is_no_cohort(self):
        self.assertEqual(self.sample("data/penguins.csv -c flipper_length_mm --where species=Gentoo")["model"]["k"], 1)

    def test_a_threshold_truncates_the_fit(self):
        stand = [-12 * math.log(1 - (i + 0.5) / 3000) for i in range(3000)]
        for decimals, undersized in [(1, 0), (0, 0), (1, 12)]:
            sizes = [round(size, decimals) for size in stand if size >= 10] + [5 + i % 5 for i in range(undersized)]
            sample = self.fitted(sizes)
            self.assertEqual((sample["model"]["k"], sample["habits"]["threshold"]), (1, ["lower"]))
            self.near(sample["range"][0], 10, 0.5)
            self.assertEqual(sample["n_fitted"] + sample["left_out"], len(sizes))
        self.assertNotIn("range", self.fitted(sizes, "--keep-ends"))
        self.assertEqual(self.fitted(sizes, "-k 2")["range"], sample["range"])

    def test_a_size_limit_leaves_the_population_values(self):
        sizes = ideal((1500, 40, 5), (900, 70, 7))
        for kept in ([size for size in sizes if size >= 38], [size for size in sizes if size <= 73]):
            sample = self.fitted(kept)
            self.near(of(sample, "mean"), [40, 70], 0.7)
            self.near(sample["cohorts"][0]["weight"], 0.625, 0.03)

    def test_classes_that_repeat_under_another_column_are_noted(self):
        counts = [2, 9, 20, 11, 3]
        write("x.csv", row=range(10), zone=["north"] * 5 + ["south"] * 5, length=[10, 11, 12, 13, 14] * 2, count=counts + counts[::-1])
        self.assertIn("--by zone", "".join(self.results("read x.csv -c length")["reading"]["notes"]))
        for options in ("--by zone", "--where zone=north"):
            self.assertNotIn("--by", "".join(self.results(f"read x.csv -c length {options}")["reading"]["notes"]))


if __name__ == "__main__":
    unittest.main()
