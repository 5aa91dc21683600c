"""Intervals after a choice, against those of each model fitted alone."""

import math
import unittest
from statistics import NormalDist

from support import Case, ideal, of, write

TWO = "x.csv -k 2 --family normal --spread"


class Rivals(Case):
    def test_a_rival_that_fits_worse_reaches_less_far_by_its_deviance(self):
        """Under AIC the free SDs win by little, so the tied model is a rival with a handicap."""
        for dispersion in (1, 2):
            with self.subTest(dispersion=dispersion):
                write("x.csv", length=ideal((120 * dispersion, 100, 5), (80 * dispersion, 124, 6.4)))
                options = f"--dispersion {dispersion} --criterion aic"
                chosen, free, tied = (self.sample(f"{TWO} {spread} {options}") for spread in ("equal,unequal", "unequal", "equal"))
                self.assertEqual(chosen["model"]["spread"], "unequal")
                deviance = 2 * (free["model"]["loglik"] - tied["model"]["loglik"]) / dispersion
                reach = math.sqrt(NormalDist().inv_cdf(0.975) ** 2 - deviance)
                for interval, own, rival in zip(of(chosen, "sd_interval"), free["cohorts"], tied["cohorts"]):
                    ends = own["sd_interval"] + [rival["sd"] * math.exp(side * reach * rival["sd_se"] / rival["sd"]) for side in (-1, 1)]
                    self.near(interval, [min(ends), max(ends)], 0.005)


if __name__ == "__main__":
    unittest.main()
