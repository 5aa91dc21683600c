"""How well the sampler explores the posterior of overlapping cohorts."""

import unittest
from statistics import median

from support import Case, ideal, write


class Mixing(Case):
    def test_chains_do_not_linger_in_the_curved_tail_of_a_small_cohort(self):
        """Of 16,000 draws the worst value has about 5,500 effective ones, or 2,000 if jumps miss that tail."""
        sizes = ideal((200, 50, 4), (800, 63, 7), decimals=0)

        def least_effective_size(seed):
            line = f"x.csv -k 2 --family normal --spread unequal --gibbs --chains 4 --iterations 6000 --burn-in 2000 --seed {seed}"
            parameters = self.sample(line)["posterior"]["parameters"]
            return min(parameters[name + j][kind] for name in ("weight", "mean", "sd") for j in "12" for kind in ("ess_bulk", "ess_tail"))

        for sign in (1, -1):
            write("x.csv", x=[200 + sign * x for x in sizes])
            self.assertGreater(median(map(least_effective_size, self.rng.sample(range(1, 1000), 5))), 3500)


if __name__ == "__main__":
    unittest.main()
