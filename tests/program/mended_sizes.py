"""What the rules for habits leave of a sample, against the sizes as they were before the habit."""

import math
import unittest
from collections import Counter

from support import Case, ideal, of, write


class Regrouping(Case):
    def test_heaped_sizes_that_were_rounded_down_or_up_keep_their_means(self):
        sizes = ideal((1500, 40, 4), (900, 70, 6), decimals=6)
        for mark, rounded in [("lower", math.floor), ("upper", math.ceil)]:
            with self.subTest(mark=mark):
                write("x.csv", length=[5 * round(x / 5) if self.rng.random() < 0.4 else x for x in map(rounded, sizes)])
                sample = self.sample(f"x.csv --classes {mark}")
                self.assertEqual(sample["fitted_width"], 5)
                self.near(of(sample, "mean"), [40, 70], 0.2)

    def test_converted_or_mixed_classes_that_were_rounded_down_or_up_keep_their_means(self):
        sizes = self.rng.sample(ideal((1500, 40, 4), (900, 70, 6), decimals=6), 2400)
        for mark, rounded in [("lower", math.floor), ("upper", math.ceil)]:
            for steps in [(2.54, 2.54), (2, 5)]:
                with self.subTest(mark=mark, steps=steps):
                    write("x.csv", length=[round(step * rounded(x / step), 1) for x, step in zip(sizes, 1200 * steps)])
                    self.near(of(self.sample(f"x.csv --classes {mark}"), "mean"), [40, 70], 0.2)

    def test_heaps_on_fives_that_are_higher_on_tens_are_fitted_in_tens(self):
        sizes = ideal((2500, 150, 14), (1500, 250, 20), decimals=6)
        write("x.csv", length=[step * round(x / step) for x in sizes for step in self.rng.choices((1, 5, 10), (25, 60, 15))])
        sample = self.sample("x.csv")
        self.assertEqual([sample["habits"]["heaping"], sample["fitted_width"], sample["dispersion"]], [10, 10, 1])
        self.near(of(sample, "mean") + of(sample, "sd"), [150, 250, 14, 20], 0.5)


class LoneHeaps(Case):
    def test_a_heap_on_a_steep_flank_loses_just_its_guesses(self):
        sizes = ideal((2000, 40, 4), (600, 70, 6), decimals=0)
        for size in (34, 46):
            sample = self.sample(write("x.csv", length=sizes + [size] * 500))
            self.near(sample["habits"]["guessed"], 500, 6)

    def test_a_heap_in_raised_counts_loses_its_raised_guesses(self):
        counts = Counter(ideal((1000, 40, 4), (600, 70, 6), decimals=0) + [75] * 150)
        write("x.csv", length=sorted(counts), count=[10 * counts[size] for size in sorted(counts)])
        sample = self.sample("x.csv --sample-size 1750")
        self.near([sample["habits"]["guessed"] / 10, sample["n_effective"]], [150, 1600], 3)
        self.near(of(sample, "mean"), [40, 70], 0.1)


if __name__ == "__main__":
    unittest.main()
