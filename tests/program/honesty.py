"""The program says how sure it is, and its words are true."""

import re
import unittest
from pathlib import Path
from statistics import NormalDist, fmean

from support import Case, ideal, of, table, write


class Honesty(Case):
    def test_default_intervals_cover_overlapping_sexes(self):
        sizes = [round(self.rng.gauss(*self.rng.choice([(100, 5), (115, 7)])), 1) for _ in range(200 * 200)]
        write("x.csv", site=[i // 200 for i in range(len(sizes))], length=sizes)
        pairs = [s["cohorts"] for s in self.results("x.csv -c length --by site")["samples"] if s["model"]["k"] == 2]
        for j, key, truth, widest in [(0, "mean", 100, 6), (1, "mean", 115, 10), (0, "weight", 0.5, 0.5)]:
            intervals = [pair[j][key + "_interval"] for pair in pairs]
            self.assertGreater(fmean(lower < truth < upper for lower, upper in intervals), 0.86)
            self.assertLess(fmean(upper - lower for lower, upper in intervals), widest)

    def test_intervals_hold_those_of_the_model_that_frees_the_sds(self):
        write("x.csv", length=ideal((120, 100, 5), (80, 116, 5.5)))
        chosen = self.sample("x.csv -k 2 --family normal --spread equal,unequal")
        named = [self.sample(f"x.csv -k 2 --family normal --spread {spread}") for spread in ("equal", "unequal")]
        for j, interval in enumerate(of(chosen, "mean_interval")):
            ends = [end for sample in named for end in sample["cohorts"][j]["mean_interval"]]
            self.near(interval, [min(ends), max(ends)], 0.02)

    def test_clear_cohorts_are_likely_and_a_broad_last_one_is_several_ages(self):
        clear = self.sample(write("clear.csv", length=ideal((500, 100, 8), (300, 170, 12), (150, 240, 15))))
        self.assertGreater(min(of(clear, "reliability")), 0.8)
        self.assertFalse(any(of(clear, "lumped")))

        write("x.csv", length=ideal((300, 20, 2), (200, 32, 3), *[(n, mean, 0.09 * mean) for n, mean in zip((70, 70, 50, 25, 10), (43, 49, 54, 59, 63))]))
        report = self.call("x.csv -o out").stdout
        rows = table("out/cohorts.csv")
        self.assertEqual([row["lumped"] for row in rows], ["FALSE", "FALSE", "TRUE"])
        self.assertLess(float(rows[2]["reliability"]), 0.3)
        self.assertRegex(report, r"\n  3\+ .* several ages\n")
        self.assertIn('"3+"', Path("out/histogram.gp").read_text())
        self.assertIn("several older ages", Path("out/methods.txt").read_text())
        self.assertEqual(table("out/assignments.csv")[-1]["cohort"], "3")

    def test_a_known_group_is_in_doubt_only_by_its_errors(self):
        sizes = ideal((12, 100, 5), (8, 140, 5))
        write("x.csv", length=sizes, sex=["f"] * 12 + ["m"] * 8)
        for c in self.sample("x.csv -c length --known sex --family normal --spread equal")["cohorts"]:
            within = [2 * NormalDist().cdf(z) - 1 for z in (c["sd"] / 2 / c["mean_se"], 0.405465 * c["weight"] / c["weight_se"])]
            self.near(c["reliability"], within[0] * within[1], 1e-5)

    def test_the_advice_on_scatter_works(self):
        sizes = [round(self.rng.gauss(*self.rng.choice([(50, 5), (80, 7)]))) for _ in range(400)]
        write("x.csv", length=[size for size in sizes for _ in range(self.rng.randint(5, 25))])
        sample = self.sample("x.csv")
        advice = sample["warnings"][sample["warning_codes"].index("scatter")]
        self.assertRegex(advice, "--dispersion 1.*--sample-size N")
        self.near(self.sample("x.csv --dispersion 1 --sample-size 400")["n_effective"], 400, 1e-6)
        self.assertIn("divided by the scatter", " ".join(self.call("x.csv").stdout.split()))

    def test_warnings_use_the_labels_of_the_table(self):
        write("x.csv", length=ideal((6, 20, 2), (200, 40, 3)), age=["3"] * 6 + ["11"] * 200)
        self.assertIn("Cohort 3 has fewer than 10", " ".join(self.sample("x.csv -c length --known age")["warnings"]))

    def test_no_nonsense_is_printed(self):
        write("x.csv", length=[10, 11, 12, 13, 14], count=[30, 90, 20, 80, 25])
        for line in ("data/lengths.csv -k 4 --means growth --fix mean4=60", "x.csv -k 2 --spread unequal --fix weight1=0.5"):
            self.assertIsNone(re.search(r"\bnan\b|on (-\d+|0) df", " ".join(self.call(line).stdout.split())))

    def test_a_warning_that_many_samples_share_is_given_once(self):
        sizes = [size for site in range(15) for size in ideal((60, 20, 2)) + [200 + site]]
        write("x.csv", site=[f"s{i // 61}" for i in range(len(sizes))], length=sizes)
        done = self.call("x.csv -c length --by site -o out")
        for text in (done.stdout, done.stderr):
            self.assertEqual(" ".join(text.split()).count("Left out as far"), 1)
            self.assertIn("all 15 samples", text)
        strays = [row for row in table("out/warnings.csv") if row["code"] == "strays"]
        self.assertEqual([int(re.search(r"\d+", row["text"])[0]) for row in strays], list(range(200, 215)))


if __name__ == "__main__":
    unittest.main()
