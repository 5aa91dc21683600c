"""--together: one set of cohorts, each sample's own shares, and the tests between samples."""

import math
import unittest
from statistics import NormalDist, fmean

from support import Case, ideal, of, rows_of, table, write

MODEL = "-k 2 --family normal --spread equal"
TOGETHER = "x.csv -c wing --by site --together"


def log_likelihood(counts, shares):
    return sum(n * math.log(p) for n, p in zip(counts, shares))


class Together(Case):
    def sites(self, shares, n, gap=12, shifts=None):
        males = [[self.rng.random() < share for _ in range(n)] for share in shares]
        rows = [(site, round(self.rng.gauss(100 + gap * male + (shifts[site] if shifts else 0), 4.5), 1), round(self.rng.gauss(50 + 6 * male, 2), 1))
                for site, own in enumerate(males) for male in own]
        write("x.csv", **dict(zip(("site", "wing", "bill"), zip(*rows))))

    def test_cohorts_far_apart_give_the_counts_and_the_g_test_of_their_table(self):
        counts = {"a": (30, 90), "b": (70, 50), "c": (12, 8)}
        rows = [(site, x) for site, (small, large) in counts.items() for x in ideal((small, 100, 4), (large, 160, 4))]
        write("x.csv", **dict(zip(("site", "wing"), zip(*rows))))
        found = self.results(f"{TOGETHER} {MODEL}")
        for sample, own in zip(found["samples"], counts.values()):
            share = own[0] / sum(own)
            self.near(of(sample, "count"), list(own), 0.1)
            self.close(of(sample, "weight_se")[0], math.sqrt(share * (1 - share) / sum(own)), 0.02)
        g2 = 2 * sum(log_likelihood(own, [n / sum(own) for n in own]) - log_likelihood(own, [112 / 260, 148 / 260]) for own in counts.values())
        self.near([found["comparison"]["g2"], found["comparison"]["df"]], [g2, 2], 0.01)
        self.close(found["comparison"]["p"], math.exp(-g2 / found["comparison"]["correction"] / 2), 0.01)
        self.near(of(found["together"], "count"), [112, 148], 0.1)

    def test_intervals_cover_and_the_tests_hold_their_level(self):
        for traits in ("", "-c bill"):
            covered, shares_differ, means_differ = [], 0, 0
            for _ in range(40):
                self.sites([0.3] * 4, 80)
                found = self.results(f"{TOGETHER} {traits} {MODEL}")
                covered += [lower < 0.3 < upper for s in found["samples"] for lower, upper in [of(s, "weight_interval")[1]]]
                shares_differ += found["comparison"]["p"] < 0.05
                means_differ += found["comparison"]["means"]["p"] < 0.05
            self.near(fmean(covered), 0.95, 0.05)
            self.assertLessEqual(max(shares_differ, means_differ), 6)

    def test_shares_that_differ_part_groups_that_the_pool_cannot(self):
        self.sites([0.03, 0.97, 0.05, 0.95, 0.5], 600, gap=6)
        for more in ("", "--gibbs --iterations 600", "--bootstrap 20"):
            samples = self.results(f"{TOGETHER} {MODEL} {more}")["samples"]
            self.near(of(samples[4], "mean"), [100, 106], 0.9)
            self.near(of(samples[4], "weight")[1], 0.5, 0.12)

    def test_a_shift_in_size_is_told_from_a_change_in_shares(self):
        for traits in ("", "-c bill"):
            self.sites([0.5] * 3, 200, gap=25, shifts=[0, 0, 3])
            comparison = self.results(f"{TOGETHER} {traits} {MODEL}")["comparison"]
            self.assertLess(comparison["means"]["p"], 1e-4)
            self.assertGreater(comparison["p"], 0.005)

    def test_a_thin_sample_lists_every_cohort_and_nothing_is_lost(self):
        sizes = ideal((100, 100, 4), (100, 130, 4))
        write("x.csv", site=["big"] * 201 + ["one", "none"], wing=[*sizes, 1300, 131, ""])
        report, found = self.folder(TOGETHER)
        big, none, one = found["samples"]
        self.assertEqual((none["status"], len(one["cohorts"]), big["strays"][0]["line"]), ("empty", 2, 202))
        self.assertGreater(of(one, "weight")[1], 0.8)
        self.assertIn("Test of equal shares", report)
        self.assertEqual({row["site"] for row in table("out/cohorts.csv")}, {"big", "none", "one"})
        write("new.csv", site=["elsewhere"], wing=[99])
        done = self.call("classify out/model.json new.csv")
        self.assertEqual(rows_of(done.stdout)[0]["cohort"], "1")
        self.assertIn("all its samples", done.stderr)

    def test_raised_counts_weigh_as_the_animals_measured(self):
        def edge(size, parts):
            return sum(n * NormalDist(mean, 4).cdf(size) for n, mean in parts)

        rows = [(site, size, round(factor * (edge(size + 1, parts) - edge(size - 1, parts)), 3), 100)
                for site, factor, parts in (("a", 1, [(20, 100), (80, 130)]), ("b", 50, [(70, 100), (30, 130)])) for size in range(84, 148, 2)]
        write("x.csv", **dict(zip(("site", "wing", "count", "measured"), zip(*rows))))
        found = self.results(f"{TOGETHER} --sample-size measured {MODEL}")
        self.near([of(s, "weight")[0] for s in [*found["samples"], found["together"]]], [0.2, 0.7, 0.45], 0.005)
        self.close(of(found["samples"][1], "count")[0], 3500, 0.01)
        self.refused(f"{TOGETHER} {MODEL}", "--sample-size")

    def test_a_year_without_aged_fish_borrows_the_ages(self):
        year = self.results("data/aged.csv -c length_mm --by year --known age --together")["samples"][1]
        self.assertEqual(of(year, "label"), ["1", "2", "3", "4", "5+"])
        self.near(of(year, "weight"), [n / 13 for n in (2, 4, 5, 1, 1)], 0.05)

    def test_what_cannot_act_is_refused(self):
        self.refused("data/lengths.csv --together", "--by", status=2)
        self.refused("data/sites.csv -c wing_mm --by site --together --test-count 99", "--test-count", status=2)


if __name__ == "__main__":
    unittest.main()
