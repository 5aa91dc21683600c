"""The values of a fit of several traits, computed again from its data and its reported groups."""

import math
import unittest
from statistics import fmean

from support import Case, ideal, of, table, write
from truth import criteria, dot, interval, inverse, quadratic, shares

TRAITS = ("bill_length_mm", "bill_depth_mm", "flipper_length_mm")
THREE = "data/penguins.csv -c 3 -c 4 -c 5 -k 3"


def birds(name="data/penguins.csv"):
    return [row for row in table(name) if row[TRAITS[0]] != "NA"]


def normal_of(group, logged):
    """The mean and covariance of a group's traits or of their logs. The JSON has those of the traits."""
    mean, covariance = group["mean"], group["covariance"]
    if logged:
        covariance = [[math.log1p(c / (a * b)) for c, b in zip(row, mean)] for row, a in zip(covariance, mean)]
        mean = [math.log(m) - covariance[t][t] / 2 for t, m in enumerate(mean)]
    return mean, covariance


def densities(s, animals):
    """Each group's weighted density, a row per animal."""
    logged, columns = s["model"]["family"] == "lognormal", []
    for group in s["cohorts"]:
        mean, covariance = normal_of(group, logged)
        precision, determinant = inverse(covariance)
        height = group["weight"] / math.sqrt((2 * math.pi) ** len(mean) * determinant)
        columns.append([height * math.exp(-quadratic(precision, [(math.log(x) if logged else x) - m for x, m in zip(a, mean)]) / 2)
                        / (math.prod(a) if logged else 1) for a in animals])
    return list(zip(*columns))


class Values(Case):
    def setUp(self):
        super().setUp()
        self.animals = [[float(row[trait]) for trait in TRAITS] for row in birds()]

    def test_every_model_follows_its_formula(self):
        for family in ("normal", "lognormal"):
            for spread, df in [("equal", 17), ("proportional", 19), ("unequal", 29)]:
                with self.subTest(family=family, spread=spread):
                    s = self.sample(f"{THREE} --family {family} --spread {spread}")
                    rows = densities(s, self.animals)
                    loglik, certainty = sum(math.log(sum(row)) for row in rows), sum(math.log(max(shares(row))) for row in rows)
                    bic, aic = criteria(loglik, df, 342)
                    self.near([s["model"][key] for key in ("loglik", "df", "bic", "aic", "icl")], [loglik, df, bic, aic, bic - 2 * certainty], 1e-4)
                    self.near(of(s, "count"), [sum(column) for column in zip(*map(shares, rows))], 0.01)
                    for group in s["cohorts"]:
                        self.close([sd**2 for sd in group["sd"]], [row[t] for t, row in enumerate(group["covariance"])])

    def test_known_groups_have_their_own_moments_and_mahalanobis_separations(self):
        s = self.sample(f"{THREE} --known species --family normal --spread unequal")
        self.close(s["mean"] + s["min"] + s["max"], [f(column) for f in (fmean, min, max) for column in zip(*self.animals)])
        for group in s["cohorts"]:
            own = list(zip(*(a for a, row in zip(self.animals, birds()) if row["species"] == group["label"])))
            means, n = [fmean(column) for column in own], len(own[0])
            centred = [[x - mean for x in column] for column, mean in zip(own, means)]
            self.close([group["weight"], *group["mean"], *sum(group["covariance"], [])], [n / 342, *means, *(dot(a, b) / n for a in centred for b in centred)])
        for a, b in zip(s["cohorts"], s["cohorts"][1:]):
            average = [[(x + y) / 2 for x, y in zip(*rows)] for rows in zip(a["covariance"], b["covariance"])]
            self.close(a["separation"] ** 2, quadratic(inverse(average)[0], [x - y for x, y in zip(a["mean"], b["mean"])]))

    def test_the_tables_hold_bayes_rule_and_a_row_for_each_trait(self):
        (s,) = self.folder(f"{THREE} --family lognormal --spread unequal --bootstrap 20")[1]["samples"]
        for row, heights in zip(birds("out/assignments.csv"), densities(s, self.animals), strict=True):
            self.near([float(row[key]) for key in ("cohort", "p1", "p2", "p3")], [1 + heights.index(max(heights)), *shares(heights)], 1e-6)
        self.assertEqual(len(table("out/cohorts.csv")), 9)
        for row in table("out/cohorts.csv"):
            group, t = s["cohorts"][int(row["cohort"]) - 1], TRAITS.index(row["trait"])
            for key in ("mean", "sd"):
                self.close([float(row[key + end]) for end in ("", "_se", "_lower", "_upper")], [group[key][t], group[key + "_se"][t], *group[key + "_interval"][t]])

    def test_resampled_means_and_shares_follow_the_central_limit(self):
        parts = [ideal((n, mean, sd), decimals=3) for n, mean, sd in [(150, 20, 2), (250, 50, 3), (150, 100, 5), (250, 160, 8)]]
        for part in parts:
            self.rng.shuffle(part)
        write("x.csv", a=parts[0] + parts[1], b=parts[2] + parts[3])
        for level in (0.95, 0.7):
            s = self.sample(f"x.csv -c a -c b -k 2 --family normal --spread unequal --bootstrap 3000 --level {level}")
            for group, n in zip(s["cohorts"], (150, 250)):
                self.close([group["weight_se"], *group["mean_se"], *group["sd_se"]],
                           [math.sqrt(150 * 250 / 400**3), *(sd / math.sqrt(m) for m in (n, 2 * n) for sd in group["sd"])], 0.09)
                for (lower, upper), sd in zip(group["mean_interval"], group["sd"]):
                    self.close((upper - lower) / 2, interval(0, sd / math.sqrt(n), level, "plain")[1], 0.08)


if __name__ == "__main__":
    unittest.main()
