"""The probabilities that classify gives to new animals, against Bayes' rule on the saved fit."""

import json
import math
import unittest
from pathlib import Path

from support import Case, ideal, rows_of, write
from truth import Mixture, inverse, quadratic, shares


class NewAnimals(Case):
    def save(self, line):
        text = self.call(f"{line} --json").stdout
        Path("model.json").write_text(text)
        return json.loads(text)["samples"][0]

    def probabilities(self, line, k):
        return [[float(row[f"p{j + 1}"]) for j in range(k)] for row in rows_of(self.call(f"classify model.json {line}").stdout)]

    def test_a_size_marks_the_same_part_of_its_class_as_in_the_fit(self):
        sizes = ideal((300, 20, 2), (200, 27, 2.5), decimals=6)
        for mark, rounded, below in [("lower", math.floor, 0), ("mid", round, 0.5), ("upper", math.ceil, 1)]:
            with self.subTest(mark=mark):
                write("x.csv", length=map(rounded, sizes))
                mixture = Mixture.of(self.save(f"x.csv -k 2 --family normal --spread unequal --classes {mark}"))
                new = [22, 23, 25]
                found = self.probabilities(f"{write('y.csv', length=new)} --classes {mark}", 2)
                self.near(sum(found, []), [p for x in new for p in shares(mixture.masses(x - below, x - below + 1))], 1e-4)

    def test_an_animal_that_lacks_traits_is_assigned_by_the_margins_of_the_rest(self):
        groups = self.save("data/penguins.csv -c 3 -c 4 -c 5 -k 3 --family normal --spread unequal")["cohorts"]
        animal, choices = [44, 17, 202], [(0,), (1,), (2,), (0, 1), (0, 2), (1, 2)]
        write("y.csv", **{name: [animal[t] if t in had else "NA" for had in choices] + [animal[t]]
                          for t, name in enumerate(("bill_length_mm", "bill_depth_mm", "flipper_length_mm"))})

        def density(group, had):
            precision, determinant = inverse([[group["covariance"][a][b] for b in had] for a in had])
            return group["weight"] * math.exp(-quadratic(precision, [animal[t] - group["mean"][t] for t in had]) / 2) / math.sqrt(determinant)

        self.near(sum(self.probabilities("y.csv", 3), []), [p for had in [*choices, (0, 1, 2)] for p in shares([density(g, had) for g in groups])], 1e-5)


if __name__ == "__main__":
    unittest.main()
