"""Odd samples with odd options give a valid result or a clear refusal, and some must be fitted. SEED draws others."""

import json
import os
import unittest
from collections import Counter
from statistics import NormalDist, fmean, pstdev

from support import Case, ideal, of, refuse_constant, write

TRIALS = int(os.environ.get("TRIALS", 200))


class OddSamples(Case):
    def sizes(self, n):
        rng, scale = self.rng, 10.0 ** self.rng.randint(-6, 9)
        centres = [rng.choice([1, 1, 1, 50, -1]) * rng.uniform(1, 9) for _ in range(rng.randint(1, 4))]
        spread, decimals = rng.choice([0, 1e-7, 0.01, 0.3, 0.3, 0.3, 3]), rng.choice([0, 1, 1, 2, 12])
        shape = rng.choice([lambda: rng.gauss(0, 1)] * 3 + [rng.random, lambda: rng.expovariate(1) ** 3])
        return [float(f"{scale * round(rng.choice(centres) + spread * shape(), decimals):.13g}") for _ in range(n)]

    def options(self, sizes, choices):
        a, b = sorted(self.rng.choices(sizes, k=2))
        k = self.rng.randint(1, 6)
        picked = self.rng.sample(choices, self.rng.randint(0, 3))
        return " ".join(picked).format(a=a, b=b, k=k, step=abs(b - a) / 3)

    def setUp(self):
        super().setUp()
        self.fitted = self.tried = 0

    def fitted_at_least(self, share):
        """Each share is about half of the usual one. A few trials prove nothing."""
        if self.tried >= 10:
            self.assertGreaterEqual(self.fitted, share * self.tried)

    def check(self, line):
        self.tried += 1
        done = self.call(line + " --json", None)
        with self.subTest(line=line, stderr=done.stderr[-300:]):
            self.assertIn(done.returncode, (0, 1, 2))
            self.assertNotRegex(done.stderr, r"\b(nan|inf)\b|memory|gnuplot|Sanitizer|runtime error")
            if done.returncode:
                self.assertRegex(done.stderr, r"cohortmix: .{20}")
                return
            self.fitted += 1
            for s in json.loads(done.stdout, parse_constant=refuse_constant)["samples"]:
                if s["status"] != "ok":
                    self.assertTrue(s["message"])
                    continue
                means = [m[0] if isinstance(m, list) else m for m in of(s, "mean")]
                self.assertEqual(means, sorted(means))
                self.assertNotIn(None, of(s, "sd") + [s["model"]["loglik"]])
                self.near([sum(of(s, "weight")), sum(of(s, "count")) / s["n_fitted"]], [1, 1], 1e-6)

    def test_one_trait(self):
        choices = [
            "-k {k}", "-k 1:{k}", "--family gamma", "--family lognormal", "--spread cv", "--spread unequal", "--criterion icl",
            "--keep-strays", "--keep-implausible", "--width 0", "--width {step}", "--open-ends", "--classes lower", "--range={a}:",
            "--range={a}:{b}", "--means growth", "--means even", "--fix mean1={a}", "--fix sd1={step}", "--fix weight1=0.3",
            "--start={a},{b}", "--known sex", "--by sex", "--sample-size 40", "--bootstrap 20", "--gibbs --iterations 200",
            "--min-probability 0.8", "-o out", "--plot surface=a.svg",
        ]
        for _ in range(TRIALS):
            sizes = self.sizes(self.rng.choice([2, 3, 6, 12, 40, 40, 300, 300, 3000]))
            write("x.csv", length=sizes, sex=self.rng.choices(["f", "m", "NA", "NA"], k=len(sizes)))
            self.check(f"x.csv -c length {self.options(sizes, choices)}")
        self.fitted_at_least(0.25)

    def test_five_animals_of_three_sizes_are_always_fitted(self):
        """Nothing less is. One normal cohort of exact sizes has their mean and SD."""
        for _ in range(TRIALS // 2):
            sizes = self.sizes(self.rng.choice([4, 5, 6, 12, 40, 300]))
            write("x.csv", length=sizes)
            with self.subTest(sizes=sizes[:12]):
                if len(sizes) < 5 or len(set(sizes)) < 3:
                    self.call("x.csv", 1)
                    continue
                self.assertEqual(self.sample("x.csv --keep-strays")["n_fitted"], len(sizes))
                s = self.sample("x.csv --keep-strays --width 0 -k 1 --family normal")
                self.near(of(s, "mean") + of(s, "sd"), [fmean(sizes), pstdev(sizes)], 1e-3 * pstdev(sizes))

    def test_a_million_animals(self):
        for _ in range(TRIALS // 20):
            tally = Counter(self.sizes(2000))
            write("x.csv", length=tally.keys(), count=[500 * count + self.rng.randrange(20) for count in tally.values()])
            self.check(f"x.csv {self.options(list(tally), ['--dispersion 1', '--bootstrap 20', '--gibbs --iterations 200'])}")
        self.fitted_at_least(0.3)

    def test_series(self):
        choices = ["--growth none", "--growth seasonal", "--range={a}:", "--family gamma", "--spread equal", "--width {step}", "-o out"]
        for _ in range(TRIALS // 5):
            sizes = self.sizes(self.rng.choice([5, 60, 400]))
            dates = [f"{self.rng.randint(2001, 2003)}-{self.rng.randint(1, 12):02}-01" for _ in range(self.rng.randint(1, 9))]
            write("x.csv", length=sizes, date=self.rng.choices(dates, k=len(sizes)))
            self.check(f"track x.csv --by date {self.options(sizes, choices)}")
        self.fitted_at_least(0.15)

    def test_several_traits(self):
        choices = ["-k {k}", "--family lognormal", "--spread unequal", "--width 0", "--known sex", "--bootstrap 20", "--keep-strays", "-o out"]
        for _ in range(TRIALS // 3):
            n = self.rng.choice([3, 10, 40, 300])
            a, b = self.sizes(n), self.sizes(n)
            write("x.csv", a=a, b=b, c=self.rng.choice([a, self.sizes(n), ["NA"] + self.sizes(n - 1)]), sex=self.rng.choices(["f", "m", ""], k=n))
            self.check(f"x.csv -c a -c b {self.rng.choice(['', '-c c'])} {self.options(a, choices)}")
        self.fitted_at_least(0.2)


class OddButClear(Case):
    """Samples whose answer is beyond doubt, however odd their scale or their size."""

    def test_two_cohorts_are_found_at_any_scale_and_offset(self):
        for scale, offset in [(1e-6, 0), (1e9, 0), (1, -100), (1, -26), (1, 1e6), (1e-3, 1000)]:
            with self.subTest(scale=scale, offset=offset):
                s = self.sample(write("x.csv", length=[f"{offset + scale * x:.13g}" for x in ideal((180, 20, 1.5), (120, 32, 2))]))
                self.near([(mean - offset) / scale for mean in of(s, "mean")] + [sd / scale for sd in of(s, "sd")], [20, 32, 1.5, 2], 0.1)
                self.near(of(s, "weight"), [0.6, 0.4], 0.005)

    def test_a_rare_a_narrow_and_a_far_cohort_are_found(self):
        for parts in [[(2000, 20, 2), (12, 40, 2)], [(200, 20, 0.3), (200, 60, 3)], [(100, 10, 1), (100, 1000, 30)], [(10, 20, 1), (10, 40, 1)]]:
            with self.subTest(parts=parts):
                s = self.sample(write("x.csv", length=ideal(*parts)))
                self.close(of(s, "count") + of(s, "mean"), [n for n, _, _ in parts] + [mean for _, mean, _ in parts], 0.01)

    def test_a_million_animals_give_their_cohorts(self):
        cohorts, sizes = [(6e5, NormalDist(50, 5)), (4e5, NormalDist(68, 6))], range(20, 105)
        write("x.csv", length=sizes, count=[round(sum(n * (c.cdf(x + 0.5) - c.cdf(x - 0.5)) for n, c in cohorts)) for x in sizes])
        s = self.sample("x.csv")
        self.close(of(s, "count") + of(s, "mean") + of(s, "sd"), [6e5, 4e5, 50, 68, 5, 6], 1e-3)

    def test_an_empty_or_thin_sample_does_not_stop_the_others(self):
        write("x.csv", site=["a"] * 60 + ["b"] * 2 + ["c"], length=ideal((60, 20, 2)) + [20, 21, "NA"])
        samples = self.results("x.csv --by site")["samples"]
        self.assertEqual([s["status"] for s in samples], ["ok", "too few", "empty"])
        self.near(of(samples[0], "mean"), [20], 0.05)

    def test_two_traits_of_far_different_scales_give_their_groups(self):
        groups = [(self.rng.gauss(a, 1), self.rng.gauss(b, 1)) for a, b in [(10, 30)] * 150 + [(20, 15)] * 100]
        write("x.csv", a=[f"{a:.3f}e-6" for a, _ in groups], b=[f"{b:.3f}e9" for _, b in groups])
        s = self.sample("x.csv -c a -c b --keep-strays")
        self.near(of(s, "count"), [150, 100], 0.01)
        self.near([x for a, b in of(s, "mean") for x in (a * 1e6, b / 1e9)], [10, 30, 20, 15], 0.4)


if __name__ == "__main__":
    unittest.main()
