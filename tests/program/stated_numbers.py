"""Numbers that are stated only in a shared warning or in a figure's guides."""

import math
import re
import unittest
from collections import Counter
from pathlib import Path

from support import Case, ideal, write


class StatedNumbers(Case):
    def test_the_samples_that_share_a_warning_are_all_named_or_counted(self):
        for sharing in (12, 13, 17):
            rows = [(f"site{site}", size) for site in range(20) for size in ideal((60, 20, 2)) + [200] * (site < sharing)]
            write("x.csv", **dict(zip(("site", "length"), zip(*rows))))
            report = " ".join(self.call("x.csv -c length --by site -k 1 --family normal --spread equal").stdout.split())
            (who,) = re.findall(rf"\b{sharing} samples \((.*?)\)", report)
            self.assertEqual(len(set(re.findall(r"site\d+", who))) + sum(map(int, re.findall(r"\b\d+", who))), sharing, who)

    def test_the_guides_of_a_rootogram_widen_with_the_raising_of_its_counts(self):
        """The root of a Poisson count has an SD of 1/2, and the guides are two of those."""
        counts = Counter(ideal((400, 50, 5), decimals=0))
        for factor in (1, 9):
            write("x.csv", length=sorted(counts), count=[factor * counts[size] for size in sorted(counts)])
            self.call("x.csv -k 1 --family normal --spread equal --sample-size 400 --plot residuals=x.gp")
            self.close([float(x) for x in re.findall(r"side \* ([\d.]+)", Path("x.gp").read_text())], [math.sqrt(factor)], 1e-5)


if __name__ == "__main__":
    unittest.main()
