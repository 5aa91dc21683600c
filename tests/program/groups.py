"""Saying what the groups are: --groups, --means geometric, --family weibull, --names and --noun."""

import math
import re
import unittest
from pathlib import Path
from statistics import fmean

from support import Case, ideal, of, rows_of, table, write

CLEAR = (500, 100, 8), (300, 170, 12), (150, 240, 15)


def chances(sample):
    return {count["k"]: count["chance"] for count in sample["groups"]["counts"]}


class Ages(Case):
    def test_clear_cohorts_keep_their_values_and_the_errors_of_their_means(self):
        write("x.csv", length=ideal(*CLEAR, decimals=0))
        sample = self.sample("x.csv --groups ages")
        self.near(of(sample, "mean") + of(sample, "sd"), [100, 170, 240, 8, 12, 15], 0.7)
        self.close(of(sample, "mean_se")[:2], [sd / math.sqrt(n) for n, _, sd in CLEAR[:2]], 0.3)
        self.near(sum(chances(sample).values()), 1, 1e-9)

    def test_ages_that_stand_apart_get_no_hidden_tail(self):
        self.assertEqual(self.sample("data/lengths.csv --groups ages")["model"]["k"], 4)
        means = [300 * (1 - math.exp(-0.25 * age)) for age in range(1, 5)]
        sizes = [round(self.rng.gauss(mean, 8)) for _ in range(20) for mean in self.rng.choices(means, [8, 6, 4, 2], k=600)]
        write("x.csv", site=[i // 600 for i in range(len(sizes))], length=sizes)
        counts = [s["model"]["k"] for s in self.results("x.csv -c length --by site --groups ages")["samples"]]
        self.assertGreaterEqual(counts.count(4), 18, counts)

    def test_the_unit_and_the_threads_change_nothing(self):
        sizes = ideal((200, 30, 3), (150, 41, 4), (60, 49, 4), (30, 55, 5), decimals=0)
        write("x.csv", length=sizes), write("mm.csv", length=[10 * x for x in sizes])
        sample = self.sample("x.csv --groups ages")
        self.assertEqual(sample, self.sample("x.csv --groups ages --threads 1"))
        self.close(of(self.sample("mm.csv --groups ages"), "mean"), [10 * x for x in of(sample, "mean")], 1e-3)

    def test_it_finds_more_of_the_overlapping_ages_than_the_criterion_and_covers_them(self):
        means = [60 * (1 - math.exp(-0.35 * age)) for age in range(1, 8)]
        odds = [0.55**age for age in range(7)]
        rows = [(site, round(mean * self.rng.gauss(1, 0.085), 1))
                for site in range(20) for mean in self.rng.choices(means, odds, k=250)]
        write("x.csv", site=[r[0] for r in rows], length=[r[1] for r in rows])

        def found(sample):
            return sum(any(abs(c["mean"] - mean) < 0.0425 * mean and 1 / 1.5 < c["weight"] * sum(odds) / own < 1.5 for c in sample["cohorts"])
                       for mean, own in zip(means, odds))

        told, untold = (self.results(f"x.csv -c length --by site {more}")["samples"] for more in ("--groups ages", ""))
        self.assertGreater(fmean(map(found, told)), fmean(map(found, untold)) + 0.3)
        self.assertGreater(fmean(low <= mean <= high for s in told for mean, (low, high) in zip(means, of(s, "mean_interval")[:3])), 0.85)

    def test_a_count_and_a_range_are_kept(self):
        write("x.csv", length=[x for x in ideal(*CLEAR, decimals=0) if x >= 97])
        sample = self.sample("x.csv --groups ages -k 3 --range 97:")
        self.assertEqual(chances(sample), {3: 1})
        self.near(of(sample, "weight"), [500 / 950, 300 / 950, 150 / 950], 0.04)

    def test_the_sampler_uses_the_prior_and_classify_its_draws(self):
        write("x.csv", length=ideal(*CLEAR, decimals=0)), write("new.csv", length=[101, 168, 250])
        report, results = self.folder("x.csv --groups ages --gibbs --names a,b,c")
        posterior = results["samples"][0]["posterior"]
        self.assertEqual([posterior["converged"], posterior["prior"]], [True, None])
        self.near([posterior["parameters"][f"mean{j}"]["median"] for j in (1, 2, 3)], [100, 170, 240], 1)
        self.assertEqual([row["cohort"] for row in rows_of(self.call("classify out/model.json new.csv").stdout)], list("abc"))

    def test_the_methods_state_every_number_of_the_prior(self):
        _, results = self.folder("data/lengths.csv --groups ages")
        said = {float(x) for x in re.findall(r"\d+\.?\d*", Path("out/methods.txt").read_text())}
        for key, value in results["settings"]["group_prior"].items():
            numbers = value if isinstance(value, list) else [100 * value if key == "background" else value]
            self.assertLessEqual({abs(x) for x in numbers if x}, said, key)

    def test_options_that_the_prior_replaces_are_refused(self):
        for option in ["--spread cv", "--criterion aic", "--bootstrap 99", "--fix mean1=60", "--start 60,120", "--means growth", "--gibbs --prior weights=2"]:
            self.refused(f"data/lengths.csv --groups ages {option}", option.split()[-2], "--groups", status=2)

    def test_the_default_report_points_to_it(self):
        self.assertIn("--groups ages", self.call("data/lengths.csv").stdout)
        self.assertNotIn("--groups", self.call("data/lengths.csv --groups ages").stdout)


class Sexes(Case):
    def test_the_ratio_has_the_interval_of_a_binomial_where_sexes_are_clear(self):
        write("x.csv", wing=ideal((240, 100, 3), (160, 120, 3.5)))
        groups = self.sample("x.csv --groups sexes")["groups"]
        reach = 1.96 * math.sqrt(1 / 240 + 1 / 160)
        self.close([groups["sex_ratio"], *groups["sex_ratio_interval"]], [1.5, 1.5 * math.exp(-reach), 1.5 * math.exp(reach)], 0.07)
        report = " ".join(self.call("x.csv --groups sexes --names F,M").stdout.split())
        self.assertIn(f"Sex ratio, F to M: {groups['sex_ratio']:.2f}", report)
        self.assertIn("very strong evidence for two groups", report)

    def test_one_hump_is_evidence_for_one_group(self):
        write("x.csv", wing=[round(math.exp(x), 1) for x in ideal((400, 4.6, 0.04), decimals=6)])
        sample = self.sample("x.csv --groups sexes")
        self.assertLess(sample["groups"]["log_bayes_factor"], 0)
        self.near(math.log(chances(sample)[2] / chances(sample)[1]), sample["groups"]["log_bayes_factor"], 1e-6)
        self.assertIn("count_in_doubt", sample["warning_codes"])

    def test_known_birds_label_the_groups(self):
        birds = [row for row in table("data/penguins.csv") if row["species"] == "Gentoo"]
        sample = self.sample("data/penguins.csv -c body_mass_g --where species=Gentoo --known sex --groups sexes")
        self.assertEqual(of(sample, "label"), ["female", "male"])
        self.close(of(sample, "mean"), [fmean(float(b["body_mass_g"]) for b in birds if b["sex"] == sex) for sex in ("female", "male")], 0.01)


class Instars(Case):
    def test_misidentified_larvae_do_not_become_instars(self):
        for _ in range(5):
            widths = [0.3 * 1.45**self.rng.randrange(4) * self.rng.gauss(1, 0.05) for _ in range(500)]
            write("x.csv", head=[round(x, 3) for x in widths + [self.rng.uniform(0.2, 1.5) for _ in range(8)]])
            sample = self.sample("x.csv --groups instars")
            self.close(of(sample, "mean"), [0.3 * 1.45**j for j in range(4)], 0.02)
            self.near(sample["growth"]["ratio"], 1.45, 0.015)

    def test_a_stray_below_the_first_instar_is_no_threshold(self):
        sample = self.sample("data/instars.csv --groups instars")
        self.assertEqual([sample["habits"]["threshold"], sample["model"]["k"]], [[], 5])

    def test_growth_ratios_and_crosbys_index(self):
        write("x.csv", head=ideal((300, 100, 4), (300, 150, 6), (300, 195, 8)))
        sample = self.sample("x.csv --groups instars")
        self.near(of(sample, "growth_ratio")[1:] + of(sample, "crosby")[2:], [1.5, 1.3, 1.3 / 1.5 - 1], 0.005)
        self.assertRegex(self.call("x.csv --groups instars").stdout, r"2 to 3 +1\.30\d +-13\.\d%")

    def test_dyars_ratio_has_the_error_of_a_regression_on_logs(self):
        parts = [(200, math.log(100 * 1.4**j), 0.05) for j in range(4)]
        write("x.csv", head=[round(math.exp(x), 1) for x in ideal(*parts, decimals=6)])
        growth = self.sample("x.csv -k 4 --means geometric --family lognormal --spread cv")["growth"]
        self.near(growth["ratio"], 1.4, 1e-3)
        self.close(growth["ratio_se"], 1.4 * 0.05 / math.sqrt(200 * 5), 0.03)


class Weibull(Case):
    PARTS = (3000, 2.2, 20), (2000, 7, 70)

    def setUp(self):
        super().setUp()
        self.sizes = [math.floor(scale * (-math.log(1 - (i + 0.5) / n)) ** (1 / shape)) + 0.5 for n, shape, scale in self.PARTS for i in range(n)]
        self.means = [scale * math.gamma(1 + 1 / shape) for _, shape, scale in self.PARTS]
        write("x.csv", dbh=self.sizes)

    def test_the_fit_reaches_the_likelihood_of_the_truth(self):
        def below(x):
            return sum(n / 5000 * -math.expm1(-((x / scale) ** shape)) for n, shape, scale in self.PARTS)

        sample = self.sample("x.csv --family weibull --spread unequal -k 2")
        self.near(sample["model"]["loglik"], sum(math.log(below(x + 0.5) - below(x - 0.5)) for x in self.sizes), 0.1)
        self.near(of(sample, "mean"), self.means, 0.05)

    def test_it_works_with_the_other_features(self):
        for more in ["--range 10:", "--bootstrap 50", "--gibbs", "--test-count 19", "--plot x.gp"]:
            self.near(of(self.sample(f"x.csv --family weibull --spread unequal -k 2 {more}"), "mean"), self.means, 0.2)
        self.near(of(self.sample("x.csv --family weibull --groups species -k 2"), "mean"), self.means, 0.6)


class Words(Case):
    def test_names_and_the_noun_reach_every_output(self):
        write("x.csv", dbh=ideal((30, 20, 2), (30, 26, 2), (8, 50, 2)))
        report, results = self.folder("x.csv -k 3 --names 'young,old' --noun trees")
        self.assertEqual([c.get("label") for c in results["samples"][0]["cohorts"]], ["young", "old", None])
        self.assertEqual({row["cohort"] for row in table("out/assignments.csv")}, {"young", "old", "3"})
        self.assertIn("young below, old above", report)
        texts = {path.name: path.read_text() for path in Path("out").iterdir()} | {"report": report}
        for name, text in texts.items():
            self.assertNotIn("animal", text.lower().replace('"too few animals"', "").replace("few_animals", ""), name)
        for name in ("histogram.gp", "cohorts.csv"):
            self.assertIn("young", texts[name])
        for name in ("histogram.gp", "caption.txt", "report"):
            self.assertIn("trees", texts[name])

    def test_names_must_differ_and_not_replace_known_labels(self):
        self.refused("data/lengths.csv --names a,a", "different", status=2)
        self.refused("data/penguins.csv -c body_mass_g --known sex --names a,b", "--known", status=2)


if __name__ == "__main__":
    unittest.main()
