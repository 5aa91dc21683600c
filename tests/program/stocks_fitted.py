"""Growth, mortality and selectivity, against stocks of individuals that the model does not describe exactly."""

import math
import unittest
from pathlib import Path
from statistics import fmean, median

from support import Case, ideal, of, write, write_survey

from simulate import length_at
from stocks import KEYS, Quirks, catches, usual_truth

TRUTH = {"linf": 80, "k": 0.5, "z": 1.0, "l50": 20, "t0": 0.3}


class Stocks(Case):
    def fitted(self, quirks, truth=TRUTH, options=""):
        write_survey({date: [round(x) for x, _ in animals] for date, animals in catches(self.rng, truth, quirks).items()})
        return self.results(f"track x.csv --by date {options}")["growth"]

    def test_stocks_are_recovered_within_their_intervals(self):
        errors, covered = [], []
        for quirks in 2 * [Quirks(), Quirks(own_k=0.1), Quirks(class_size=0.03), Quirks(hauls=3)]:
            truth = usual_truth(self.rng)
            fit = self.fitted(quirks, truth)
            errors.append([abs(fit[key] / truth[key] - 1) for key in KEYS])
            covered += [fit[key + "_interval"][0] <= truth[key] <= fit[key + "_interval"][1] for key in KEYS]
            self.assertLess(fit["l50_interval"][1], 1.5 * fit["l50_interval"][0])
        for own, most in zip(zip(*errors), (0.06, 0.1, 0.22, 0.06)):
            self.assertLess(median(own), most)
        self.assertGreater(fmean(covered), 0.78)

    def test_the_data_choose_the_seasons(self):
        seasonal = self.fitted(Quirks(amplitude=0.8))
        self.assertEqual([self.fitted(Quirks())["curve"], seasonal["curve"]], ["vb", "seasonal"])
        self.near([seasonal["amplitude"], seasonal["phase"], seasonal["l95"] / 25], [0.8, 0.55, 1], 0.15)

    def test_a_plus_group_does_not_hold_linf_down(self):
        animals = catches(self.rng, TRUTH, Quirks(), 1000)
        rows = [(date, round(x) if x < 54.5 else "55+") for date in animals for x, _ in animals[date]]
        write("x.csv", date=[r[0] for r in rows], length=[r[1] for r in rows])
        self.close(self.results("track x.csv -c length --by date")["growth"]["linf"], 80, 0.15)

    def test_two_broods_a_year_are_sent_elsewhere_before_any_number(self):
        self.assertIn("two fit the sizes far better", self.fitted(Quirks(broods=2))["warnings"][0])
        report = self.call("track x.csv --by date").stdout
        self.assertLess(report.index("--growth none"), report.index("Linf  "))

    def test_held_values_are_kept_and_natural_mortality_is_subtracted(self):
        fit = self.fitted(Quirks(), options="--fix linf=80 --fix t0=0.3 --natural-mortality 0.4")
        self.assertEqual([fit["linf"], fit["linf_se"]], [80, 0])
        self.near([fit["t0"], fit["k"]], [0.3, 0.5], 0.02)
        self.close([fit["f"], *fit["f_interval"], fit["exploitation"]], [*(z - 0.4 for z in [fit["z"], *fit["z_interval"]]), 1 - 0.4 / fit["z"]])
        self.refused("track x.csv --by date --fix mean1=3", "linf", status=2)
        self.refused("x.csv --by date --fix linf=80", "track", status=2)
        self.refused("track x.csv --by date --growth none --natural-mortality 1", "curve", status=2)

    def test_the_bootstrap_can_only_widen_the_intervals(self):
        plain = self.fitted(Quirks(hauls=1, dates=4))
        wider = self.results("track x.csv --by date --bootstrap 200 --level 0.95")["growth"]
        gains = [(plain[key + "_interval"][0] - wider[key + "_interval"][0], wider[key + "_interval"][1] - plain[key + "_interval"][1]) for key in (*KEYS, "t0")]
        self.assertEqual(plain["k"], wider["k"])
        self.assertGreaterEqual(min(map(min, gains)), 0)
        self.assertGreater(max(map(max, gains)), 0)

    def test_known_ages_fix_a_curve_that_sizes_alone_cannot_and_name_the_years(self):
        """The ages count from a year after the curve's size zero, and were read only in every other size class."""
        truth = {**TRUTH, "k": 0.2, "z": 0.35, "l50": 45}
        rows = [(date, round(x), 2020 - year if round(x) % 2 else "") for date, animals in catches(self.rng, truth, Quirks(dates=2)).items() for x, year in animals]
        write("x.csv", **dict(zip(("date", "length", "age"), zip(*rows))))
        found = self.results("track x.csv -c length --by date --known age")
        self.close([found["growth"]["linf"], found["growth"]["k"]], [80, 0.2], 0.2)
        for cohort in found["samples"][0]["cohorts"][2:6]:
            self.close(cohort["mean"], length_at(cohort["age"] + 1 + 0.04 - 0.3, 80, 0.2), 0.04)
        write("x.csv", date=[r[0] for r in rows], length=[r[1] for r in rows], age=["adult"] * len(rows))
        self.refused("track x.csv -c length --by date --known age", "whole years", "adult")

    def test_young_of_the_year_are_not_named_for_a_size_zero_in_december(self):
        def sizes(date):
            means = [length_at(date - born, 100, 0.6) for born in (2009.95, 2008.95, 2007.95)]
            return ideal(*[(n, mean, 0.06 * mean) for n, mean in zip((200, 80, 30), means)], decimals=0)

        write_survey({f"2010-{month:02}-15": sizes(2010 + (month - 0.5) / 12) for month in (5, 7, 9, 11)})
        youngest = self.results("track x.csv --by date")["samples"][1]["cohorts"][0]
        self.assertEqual([youngest["id"], youngest["age"]], ["2010", 0])

    def test_the_catch_curve_falls_at_z(self):
        fit = self.fitted(Quirks(), options="--plot catch-curve=c.gp --plot progression=p.gp")
        (x0, y0), (x1, y1) = [map(float, row.split()) for row in Path("c.gp").read_text().split("$line")[1].splitlines()[1:3]]
        self.close((y0 - y1) / (x1 - x0), fit["z"], 1e-3)
        curve = [list(map(float, row.split())) for row in Path("p.gp").read_text().split("$cohort")[1].splitlines()[1:6]]
        ages = [-math.log1p(-size / fit["linf"]) / fit["k"] for _, size in curve]
        self.near([math.remainder(date - age - fit["t0"], 1) for (date, _), age in zip(curve, ages)], [0] * 5, 0.01)


class KnownNet(Case):
    def setUp(self):
        super().setUp()
        population = ideal((14000, 20, 3), (6000, 34, 3), decimals=0)
        kept = {x: round(population.count(x) / (1 + 19 ** ((22 - x) / 6))) for x in set(population)}
        write("x.csv", length=list(kept), count=list(kept.values()))
        self.young = sum(1 / (1 + 19 ** ((22 - x) / 6)) for x in population[:14000]) / sum(kept.values())

    def test_the_population_is_recovered_and_the_fit_is_good(self):
        sample = self.sample("x.csv --selectivity 22,28 --family normal")
        self.near(of(sample, "mean") + of(sample, "sd"), [20, 34, 3, 3], 0.1)
        self.near([sample["cohorts"][0][key] for key in ("weight", "sample_share")], [0.7, self.young], 0.01)
        self.assertGreater(sample["goodness"]["p"], 0.5)

    def test_it_works_with_the_other_features(self):
        for more in ["--bootstrap 50", "--gibbs --iterations 400", "--groups ages", "--range 18:", "--test-count 19"]:
            self.near(of(self.sample(f"x.csv --selectivity 22,28 -k 2 --family normal {more}"), "weight"), [0.7, 0.3], 0.02)
        self.refused("x.csv --selectivity 28,22", "larger L95", status=2)


if __name__ == "__main__":
    unittest.main()
