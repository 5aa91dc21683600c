"""The values of a tracked series, and the rules that choose among curves and among cohorts."""

import math
import random
import unittest
from datetime import date

from support import Case, ideal, of, table, write_survey
from truth import Mixture, classes_of, dot, interval, on_curve, shares

from simulate import length_at

MONTHLY = "track data/monthly.csv --layout wide --family normal --spread cv"
SURVEY = "track x.csv --by date --family normal --spread cv"


def monthly(name):
    return classes_of([int(row["length_mm"]) for row in table("data/monthly.csv") for _ in range(int(row[name]))], 2)


def mid_month(months):
    """As written and in years, so many months after January 2020."""
    return f"{2020 + months // 12}-{months % 12 + 1:02}-15", 2020 + (months + 0.5) / 12


class Values(Case):
    def test_cohorts_lie_near_the_reported_curve_and_have_their_ages(self):
        for curve in ("vb", "seasonal"):
            found = self.results(f"{MONTHLY} --growth {curve}")
            growth, last = found["growth"], {}
            for s in found["samples"]:
                day = date.fromisoformat(s["name"])
                self.near(s["date"], 2023 + (day - date(2023, 1, 1)).days / 365, 0.51 / 365)
                self.close(of(s, "mean"), [on_curve(growth, int(born), s["date"]) for born in of(s, "id")], 0.02)
                self.assertEqual(of(s, "age"), [2023 - int(born) for born in of(s, "id")])
                for c in s["cohorts"]:
                    if c["id"] in last:
                        self.close([c["growth"], c["days"]], [c["mean"] - last[c["id"]][0], (day - last[c["id"]][1]).days])
                    last[c["id"]] = c["mean"], day
            self.close([on_curve(growth, 0, growth["recruitment"]), growth["recruit_size"]], [min(s["min"] for s in found["samples"])] * 2)

    def test_the_likelihood_is_that_of_the_cohorts_thinned_by_the_net(self):
        found = self.results(MONTHLY)
        growth, logliks = found["growth"], []
        for s in found["samples"]:
            def caught(x):
                return sum(Mixture.of(s).masses(x - 1, x + 1)) / (1 + 19 ** ((growth["l50"] - x) / (growth["l95"] - growth["l50"])))

            total = sum(map(caught, range(2, 300, 2)))
            logliks.append(sum(n * math.log(caught(a + 1) / total / 2) for a, _, n in monthly(s["name"])))
        self.near([s["model"]["loglik"] for s in found["samples"]], logliks, 0.5)
        self.near(growth["loglik"], sum(s["model"]["loglik"] for s in found["samples"]), 1e-6)

    def test_observed_means_are_those_of_the_animals_given_to_each_cohort(self):
        for s in self.results(MONTHLY)["samples"][:5]:
            classes = monthly(s["name"])
            given = zip(*([n * p for p in shares(Mixture.of(s).masses(a, b))] for a, b, n in classes))
            self.near(of(s, "observed_mean"), [dot(shares(animals), [a + 1 for a, _, _ in classes]) for animals in given], 0.08)

    def test_intervals_follow_the_level_and_widen_with_the_dispersion(self):
        plain, low, wide = (self.results(f"{MONTHLY} {options}")["growth"] for options in ("", "--level 0.5", "--dispersion 9"))
        for key, scale in [("linf", "log"), ("k", "log"), ("z", "log"), ("t0", "plain"), ("recruitment", "plain")]:
            self.close(low[key + "_interval"], interval(low[key], low[key + "_se"], 0.5, scale))
            self.close(low[key + "_se"], plain[key + "_se"])
            self.assertGreater(wide[key + "_se"], plain[key + "_se"])

    def test_a_young_cohorts_share_has_about_the_error_of_a_binomial(self):
        first = self.results(MONTHLY)["samples"][2]["cohorts"][0]
        self.close(first["weight_se"], 0.85 * math.sqrt(first["weight"] * (1 - first["weight"]) / 300), 0.25)


class ChoiceOfCurve(Case):
    """In each survey a slow curve of many ages could pass for the true one."""

    def test_large_samples_that_stray_a_little_do_not_buy_a_slow_curve_of_many_ages(self):
        """Each year class has its own Linf, 5% apart."""
        for seed in (5, 6, 19):
            rng, samples = random.Random(seed), {}
            classes = {year: (rng.lognormvariate(0, 0.5), 100 * rng.lognormvariate(0, 0.05)) for year in range(2015, 2027)}
            for day, t in map(mid_month, range(36, 48, 2)):
                alive = [(strength * math.exp(-0.7 * (t - year)), length_at(t - year - 0.25, linf, 0.8))
                         for year, (strength, linf) in classes.items() if 0.55 < t - year < 5.55]
                samples[day] = [round(rng.gauss(mean, 0.07 * mean)) for _, mean in rng.choices(alive, [share for share, _ in alive], k=5000)]
            write_survey(samples)
            self.close(self.results(SURVEY)["growth"]["k"], 0.8, 0.3)

    def test_one_strong_year_class_is_not_passed_from_class_to_class(self):
        """Its means stray by up to 2%. A slow curve could meet each with another class."""
        for months in (6, 9):
            means = {day: stray * length_at(t - 2019.25, 100, 0.5)
                     for (day, t), stray in zip(map(mid_month, range(0, 6 * months, months)), (1, 0.98, 1, 1.02, 1, 0.98))}
            write_survey({day: ideal((100, mean, 0.07 * mean), decimals=0) for day, mean in means.items()})
            found = self.results(SURVEY)
            self.close(found["growth"]["k"], 0.5, 0.3)
            self.assertLess(found["growth"]["k_interval"][0], 0.5)
            self.assertEqual(len({max(s["cohorts"], key=lambda c: c["weight"])["id"] for s in found["samples"]}), 1)

    def test_where_any_k_would_fit_the_interval_is_wide_and_a_warning_says_so(self):
        """Two means cannot fix three parameters."""
        for first, second, month in [(30, 45, 9), (50, 55, 5), (60, 70, 10)]:
            write_survey({f"2023-{m:02}-15": ideal((80, mean, 0.08 * mean), decimals=0) for m, mean in [(3, first), (month, second)]})
            growth = self.results(SURVEY)["growth"]
            self.assertGreater(growth["k_interval"][1], 2 * growth["k_interval"][0])
            self.assertIn("pin the curve down", " ".join(growth["warnings"]))


class WithoutACurve(Case):
    def test_a_thin_sample_keeps_the_two_cohorts_of_the_dates_around_it(self):
        write_survey({f"2021-{m + 3:02}-01": ideal(*[(25 if m == 2 else 200, x + 2 * m, 2) for x in (20, 25.5)]) for m in range(5)})
        line = "x.csv --by date --family normal --spread equal"
        self.assertEqual(self.results(line)["samples"][2]["model"]["k"], 1)
        found = self.results(f"track {line} --growth none")["samples"]
        self.assertEqual([of(s, "id") for s in found], [["A", "B"]] * 5)
        self.near(of(found[2], "mean"), [24, 29.5], 0.2)

    def test_starts_from_the_dates_around_find_cohorts_that_a_lone_search_misses(self):
        """Few samples need them, but these do: alone, they give three cohorts or one."""
        for seed, n, means, weights in [
            (152, 150, [40, 46, 51, 59, 79, 85, 90], [1, 2, 4, 2, 1, 4, 1]),
            (1086, 80, [40, 52, 60, 72, 78, 98], [4, 1, 4, 1, 4, 1]),
            (1339, 150, [40, 60, 68, 80, 86, 94, 99], [1, 4, 1, 1, 4, 1, 2]),
        ]:
            with self.subTest(seed=seed):
                rng = random.Random(seed)
                thin = [round(rng.gauss(mean + 1, 1), 1) for mean in rng.choices(means, weights, k=n)]
                before, after = (ideal(*[(100 * w, mean + grown, 1) for mean, w in zip(means, weights)]) for grown in (0, 2))
                write_survey({"2021-03-01": before, "2021-04-01": thin, "2021-05-01": after})
                found = self.results("track x.csv --by date --growth none --family normal --spread unequal")["samples"]
                self.near(of(found[1], "mean"), [mean + 1 for mean in means], 1.5)


if __name__ == "__main__":
    unittest.main()
