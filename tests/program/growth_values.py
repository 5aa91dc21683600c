"""The values of a tracked series, and the rules that choose among curves and among cohorts."""

import math
import random
import unittest
from datetime import date

from support import Case, ideal, of, table, write_survey
from truth import Curvature, Mixture, classes_of, dot, interval, on_curve, shares

from simulate import length_at

MONTHLY = "track data/monthly.csv --layout wide --family normal --spread cv"
SURVEY = "track x.csv --by date --family normal --spread cv"


def monthly(name):
    return classes_of([int(row["length_mm"]) for row in table("data/monthly.csv") for _ in range(int(row[name]))], 2)


def mid_month(months):
    """As written and in years, so many months after January 2020."""
    return f"{2020 + months // 12}-{months % 12 + 1:02}-15", 2020 + (months + 0.5) / 12


class Values(Case):
    def test_cohorts_lie_on_the_reported_curve(self):
        for curve in ("vb", "seasonal"):
            found = self.results(f"{MONTHLY} --growth {curve}")
            growth, last = found["growth"], {}
            for s in found["samples"]:
                day = date.fromisoformat(s["name"])
                self.near(s["date"], 2023 + (day - date(2023, 1, 1)).days / 365, 0.51 / 365)
                self.close(of(s, "mean"), [on_curve(growth, int(born), s["date"]) for born in of(s, "id")])
                for c in s["cohorts"]:
                    if c["id"] in last:
                        self.close([c["growth"], c["days"]], [c["mean"] - last[c["id"]][0], (day - last[c["id"]][1]).days])
                    last[c["id"]] = c["mean"], day
            self.close([on_curve(growth, 0, growth["recruitment"]), growth["recruit_size"]], [min(s["min"] for s in found["samples"])] * 2)

    def test_the_likelihood_and_bic_sum_over_the_dates(self):
        for options, curve_df, dispersion in [("", 4, 1), ("--growth seasonal", 6, 1), ("--dispersion 2", 4, 2)]:
            found = self.results(f"{MONTHLY} {options}")
            growth, samples = found["growth"], found["samples"]
            logliks, df = [Mixture.of(s).loglik(monthly(s["name"])) for s in samples], curve_df + sum(len(s["cohorts"]) - 1 for s in samples)
            self.near([s["model"]["loglik"] for s in samples], logliks, 1e-3)
            self.near([growth[key] for key in ("loglik", "df", "bic")],
                      [sum(logliks), df, -2 * sum(logliks) / dispersion + df * math.log(sum(s["n"] for s in samples) / dispersion)], 0.02)

    def test_observed_means_are_those_of_the_animals_given_to_each_cohort(self):
        for s in self.results(MONTHLY)["samples"]:
            classes = monthly(s["name"])
            given = zip(*([n * p for p in shares(Mixture.of(s).masses(a, b))] for a, b, n in classes))
            self.near(of(s, "observed_mean"), [dot(shares(animals), [a + 1 for a, _, _ in classes]) for animals in given], 0.08)

    def test_intervals_follow_the_level_and_errors_the_root_of_the_dispersion(self):
        plain, wide = (self.results(f"{MONTHLY} {options}") for options in ("--dispersion 1", "--dispersion 1.44 --level 0.8"))
        for key, scale in [("linf", "log"), ("k", "log"), ("phi_prime", "plain"), ("t0", "plain"), ("recruitment", "plain")]:
            self.close(wide["growth"][key + "_se"], 1.2 * plain["growth"][key + "_se"], 0.02)
            for growth, level in [(plain["growth"], 0.95), (wide["growth"], 0.8)]:
                self.close(growth[key + "_interval"], interval(growth[key], growth[key + "_se"], level, scale))
        for key in ("weight_se", "mean_se", "sd_se"):
            self.close(of(wide["samples"][0], key), [1.2 * se for se in of(plain["samples"][0], key)], 0.02)

    def test_errors_are_those_of_the_likelihoods_curvature_at_its_maximum(self):
        """The shares of the three dates are parameters here, where the program profiles them out."""
        samples = {}
        for day, t in map(mid_month, (7, 10, 13)):
            means = [length_at(t - born, 160, 0.6) for born in (2020.25, 2019.25, 2018.25)]
            samples[day] = ideal(*[(n, mean, 0.06 * mean) for n, mean in zip((150, 90, 60), means)], decimals=0)
        write_survey(samples)
        found = self.results(SURVEY)
        growth, fits = found["growth"], found["samples"]
        self.assertEqual([of(s, "id") for s in fits], [["2020", "2019", "2018"]] * 3)
        classes = [classes_of(sizes) for sizes in samples.values()]

        def mixture(p, i):
            linf, k, t0, cv = p[:4]
            means, weights = [length_at(fits[i]["date"] - born - t0, linf, k) for born in (2020, 2019, 2018)], p[4 + 2 * i : 6 + 2 * i]
            return Mixture("normal", [*weights, 1 - sum(weights)], means, [cv * mean for mean in means])

        first = fits[0]["cohorts"][0]
        curve = Curvature(lambda p: sum(mixture(p, i).loglik(classes[i]) for i in range(3)),
                          [growth["linf"], growth["k"], growth["t0"], first["sd"] / first["mean"], *(w for s in fits for w in of(s, "weight")[:2])])
        self.near(curve.gain_left, 0, 1e-3)
        for key, value in [("linf", lambda p: p[0]), ("k", lambda p: p[1]), ("t0", lambda p: p[2]), ("phi_prime", lambda p: math.log10(p[1] * p[0] ** 2)),
                           ("recruitment", lambda p: p[2] - math.log1p(-growth["recruit_size"] / p[0]) / p[1])]:
            self.close(growth[key + "_se"], curve.se(value), 0.01)
        self.close(of(fits[1], "mean_se"), [curve.se(lambda p: mixture(p, 1).means[j]) for j in range(3)], 0.01)
        self.close(of(fits[1], "sd_se"), [curve.se(lambda p: mixture(p, 1).sds[j]) for j in range(3)], 0.01)
        self.close(of(fits[1], "weight_se"), [curve.se(lambda p: mixture(p, 1).weights[j]) for j in range(3)], 0.03)


class ChoiceOfCurve(Case):
    """Each survey has a wrong curve that the plain BIC would prefer, and that one rule of docs/methods.md turns down."""

    def test_large_samples_that_stray_a_little_do_not_buy_a_slow_curve_of_many_ages(self):
        """Each year class has its own Linf, 5% apart. Trusting all 5,000 animals a date gives K near 0.06."""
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
        """Its means stray by up to 2%. Without the charge for turnover, a slow curve meets each with another class."""
        for months in (6, 9):
            means = {day: stray * length_at(t - 2019.25, 100, 0.5)
                     for (day, t), stray in zip(map(mid_month, range(0, 6 * months, months)), (1, 0.98, 1, 1.02, 1, 0.98))}
            write_survey({day: ideal((100, mean, 0.07 * mean), decimals=0) for day, mean in means.items()})
            found = self.results(SURVEY)
            self.close(found["growth"]["k"], 0.5, 0.2)
            self.assertEqual(len({max(s["cohorts"], key=lambda c: c["weight"])["id"] for s in found["samples"]}), 1)

    def test_where_any_k_would_fit_the_prior_picks_a_usual_one(self):
        """Two means cannot fix three parameters."""
        for first, second, month in [(30, 45, 9), (50, 55, 5), (60, 70, 10)]:
            write_survey({f"2023-{m:02}-15": ideal((80, mean, 0.08 * mean), decimals=0) for m, mean in [(3, first), (month, second)]})
            growth = self.results(SURVEY)["growth"]
            self.close(growth["k"], 0.6, 0.35)
            self.assertTrue(growth["warnings"])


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
