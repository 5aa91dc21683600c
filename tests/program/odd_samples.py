"""Odd samples with odd options give a valid result or a clear refusal. SEED draws others."""

import json
import os
import unittest
from collections import Counter

from support import Case, of, refuse_constant, write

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

    def check(self, line):
        done = self.call(line + " --json", None)
        with self.subTest(line=line, stderr=done.stderr[-300:]):
            self.assertIn(done.returncode, (0, 1, 2))
            self.assertNotRegex(done.stderr, r"\b(nan|inf)\b|memory|gnuplot|Sanitizer|runtime error")
            if done.returncode:
                self.assertRegex(done.stderr, r"cohortmix: .{20}")
                return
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

    def test_a_million_animals(self):
        for _ in range(TRIALS // 20):
            tally = Counter(self.sizes(2000))
            write("x.csv", length=tally.keys(), count=[500 * count + self.rng.randrange(20) for count in tally.values()])
            self.check(f"x.csv {self.options(list(tally), ['--dispersion 1', '--bootstrap 20', '--gibbs --iterations 200'])}")

    def test_series(self):
        choices = ["--growth none", "--growth seasonal", "--range={a}:", "--family gamma", "--spread equal", "--width {step}", "-o out"]
        for _ in range(TRIALS // 5):
            sizes = self.sizes(self.rng.choice([5, 60, 400]))
            dates = [f"{self.rng.randint(2001, 2003)}-{self.rng.randint(1, 12):02}-01" for _ in range(self.rng.randint(1, 9))]
            write("x.csv", length=sizes, date=self.rng.choices(dates, k=len(sizes)))
            self.check(f"track x.csv --by date {self.options(sizes, choices)}")

    def test_several_traits(self):
        choices = ["-k {k}", "--family lognormal", "--spread unequal", "--width 0", "--known sex", "--bootstrap 20", "--keep-strays", "-o out"]
        for _ in range(TRIALS // 3):
            n = self.rng.choice([3, 10, 40, 300])
            a, b = self.sizes(n), self.sizes(n)
            write("x.csv", a=a, b=b, c=self.rng.choice([a, self.sizes(n), ["NA"] + self.sizes(n - 1)]), sex=self.rng.choices(["f", "m", ""], k=n))
            self.check(f"x.csv -c a -c b {self.rng.choice(['', '-c c'])} {self.options(a, choices)}")


if __name__ == "__main__":
    unittest.main()
