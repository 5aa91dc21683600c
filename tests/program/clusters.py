"""--cluster, against the scatter of repeated surveys."""

import unittest
from statistics import fmean, stdev

from support import Case, ideal, of, write

from stocks import Quirks, catches

MODEL = "-c length -k 2 --family normal --spread equal"


class Clusters(Case):
    def surveys(self, share_of_haul):
        rows = [(survey, haul, round(self.rng.gauss(20 if self.rng.random() < share else 40, 3)))
                for survey in range(80) for haul in range(20) for share in [share_of_haul()] for _ in range(25)]
        write("x.csv", **dict(zip(("survey", "haul", "length"), zip(*rows))))
        return self.results(f"x.csv {MODEL} --by survey --cluster haul")["samples"]

    def test_errors_of_shares_come_near_the_scatter_between_surveys(self):
        """Without the option they would be a third of it."""
        samples = self.surveys(lambda: self.rng.betavariate(1, 1))
        self.near(fmean(of(s, "weight_se")[0] for s in samples) / stdev(of(s, "weight")[0] for s in samples), 1, 0.25)

    def test_hauls_that_differ_in_shares_leave_the_means_sure_and_the_bootstrap_agrees(self):
        samples = self.surveys(lambda: self.rng.betavariate(1, 1))
        self.near(fmean(of(s, "mean_se")[0] for s in samples) / stdev(of(s, "mean")[0] for s in samples), 1, 0.25)
        self.near(fmean(of(s, "count_se")[0] for s in samples) / stdev(of(s, "count")[0] for s in samples), 1, 0.25)
        resampled = self.sample(f"x.csv {MODEL} --where survey=0 --cluster haul --bootstrap 400")
        self.close(of(resampled, "weight_se") + of(resampled, "count_se"), of(samples[0], "weight_se") + of(samples[0], "count_se"), 0.15)

    def test_hauls_that_are_alike_cost_little(self):
        self.near(fmean(s["design_effect"] for s in self.surveys(lambda: 0.5)), 1.2, 0.2)

    def test_copies_of_one_animal_weigh_as_one(self):
        sizes = ideal((100, 20, 3), (100, 40, 3))
        write("x.csv", length=6 * sizes, nest=6 * list(range(200)))
        self.close(self.sample(f"x.csv {MODEL} --cluster nest --width 0.1")["n_effective"], 199, 1e-6)

    def test_every_size_needs_a_cluster_and_one_cluster_says_nothing(self):
        sizes = ideal((20, 20, 3), (20, 40, 3))
        write("x.csv", length=sizes, haul=["a"] * 39 + [""])
        self.refused(f"x.csv {MODEL} --cluster haul", "line 41", "--cluster")
        write("x.csv", length=sizes, haul=["a"] * 40)
        self.assertIn("one_cluster", self.sample(f"x.csv {MODEL} --cluster haul")["warning_codes"])

    def test_a_stock_is_less_sure_where_hauls_differ(self):
        dates = catches(self.rng, {"linf": 80, "k": 0.5, "z": 1.0, "l50": 20, "t0": 0.3}, Quirks(hauls=3))
        rows = [(date, i // 100, round(x)) for date in dates for i, (x, _) in enumerate(dates[date])]
        write("x.csv", **dict(zip(("date", "haul", "length"), zip(*rows))))
        plain, clustered = (self.results(f"track x.csv -c length --by date {more}")["growth"] for more in ("", "--cluster haul"))
        self.assertGreater(clustered["t0_se"], plain["t0_se"])
        self.close(clustered["k"], 0.5, 0.2)


if __name__ == "__main__":
    unittest.main()
