"""What a sample can show: --test-count, plan and the detectable separation, against samples drawn here."""

import math
import unittest
from statistics import fmean

from support import Case, ideal, write

NORMAL = "--family normal --spread equal"


class Drawn(Case):
    def fits(self, n_samples, draw, options):
        rows = [(site, x) for site in range(n_samples) for x in draw()]
        write("many.csv", site=[r[0] for r in rows], length=[r[1] for r in rows])
        return self.results(f"many.csv -c length --by site {options}")["samples"]

    def pairs(self, n, separation):
        return lambda: [round(self.rng.gauss(100 + 5 * separation * self.rng.randrange(2), 5), 1) for _ in range(n)]


class CountTest(Drawn):
    def test_the_statistic_is_twice_the_gain_in_likelihood(self):
        write("x.csv", length=ideal((100, 100, 5), (100, 118, 5)))
        sample = self.sample(f"x.csv {NORMAL} --test-count 99")
        one, two = (candidate["loglik"] for candidate in sample["candidates"][:2])
        first, second = sample["count_tests"]
        self.near([first["k"], first["statistic"], first["p"], second["k"]], [1, 2 * (two - one), 0.01, 2], 0.005)
        self.assertGreater(second["p"], 0.2)

    def test_p_is_uniform_for_one_group_however_it_was_measured(self):
        def sizes(n):
            return [self.rng.gauss(100, 5) for _ in range(n)]

        for name, draw, options in [("exact", lambda: sizes(100), "--width 0"),
                                    ("coarse", lambda: [2 * round(x / 2) for x in sizes(300)], ""),
                                    ("sieved", lambda: [round(x) for x in sizes(300) if x > 95.5], "--range 96:")]:
            with self.subTest(name):
                p = [s["count_tests"][0]["p"] for s in self.fits(120, draw, f"{NORMAL} -k 1 --test-count 99 {options}")]
                self.near(fmean(x <= 0.25 for x in p), 0.25, 0.14)
                self.assertLess(fmean(x <= 0.05 for x in p), 0.13)

    def test_raised_counts_are_tested_as_the_animals_measured(self):
        sizes = ideal((60, 100, 5), (60, 112, 5), decimals=0)
        write("x.csv", length=sizes), write("raised.csv", length=10 * sizes)
        plain, raised = (self.sample(f"{line} {NORMAL} -k 1 --test-count 199")["count_tests"][0] for line in ("x.csv", "raised.csv --sample-size 120"))
        self.near(list(raised.values()), list(plain.values()), 0.02)


class Planning(Drawn):
    def plans(self, separation, animals):
        write("x.csv", length=ideal((500, 100, 5), (500, 100 + 5 * separation, 5)))
        self.folder(f"x.csv -k 2 {NORMAL}")
        return self.results(f"plan out/model.json --animals {animals}")["plans"]

    def test_the_chance_of_the_count_is_that_of_real_fits(self):
        (plan,) = self.plans(2.6, 200)
        counts = [sample["model"]["k"] for sample in self.fits(400, self.pairs(200, 2.6), NORMAL)]
        self.near([plan["fewer"], plan["right_count"]], [counts.count(1) / 400, counts.count(2) / 400], 0.11)

    def test_the_widths_for_clear_cohorts_are_those_of_the_textbook(self):
        for plan in self.plans(8, "400,40000"):
            n, cohort = plan["animals"], plan["cohorts"][0]
            wanted = [0.5 / math.sqrt(n), 5 / math.sqrt(n / 2), 5 / math.sqrt(2 * n)]
            self.close([cohort[f"{key}_width"] for key in ("weight", "mean", "sd")], [3.92 * se for se in wanted], 0.03)
        self.assertRegex(self.call("plan out/model.json --animals 400").stdout, r"400 +0% +\d+% +\d% +1 +± 4\.9% +± 0\.69")

    def test_it_needs_sizes_and_one_trait(self):
        self.folder("data/penguins.csv -c bill_length_mm -c body_mass_g -k 2")
        self.refused("plan out/model.json", "--animals", status=2)
        self.refused("plan out/model.json --animals 100", "several traits")

    def test_the_detectable_separation_is_found_four_times_in_five(self):
        for n in (60, 1000):
            write("x.csv", length=ideal((n, 100, 5)))
            detectable = self.sample("x.csv")["detectable"]
            separation = detectable["separation"]
            self.close(detectable["gap"], 5 * separation / math.sqrt(1 + separation**2 / 4), 0.02)
            self.near(fmean(s["model"]["k"] > 1 for s in self.fits(200, self.pairs(n, separation), NORMAL)), 0.8, 0.11)


if __name__ == "__main__":
    unittest.main()
