"""Several traits at once."""

import math
import unittest
from collections import Counter
from pathlib import Path

from support import Case, of, rows_of, table, write

FOUR = "-c 3 -c 4 -c 5 -c 6"


def penguins():
    rows = [row for row in table("data/penguins.csv") if row["body_mass_g"] != "NA"]
    return {key: [row[key] if key in ("species", "sex") else float(row[key]) for row in rows] for key in rows[0]}


class Traits(Case):
    def test_the_maxima_of_mclust_are_reached(self):
        """Mclust(penguins, 3, c("EEE", "VEE", "VVV"), control=emControl(tol=1e-13)), from mclust 6.0.0."""
        found = self.sample(f"data/penguins.csv {FOUR} -k 3 --family normal")["candidates"]
        self.near([c["loglik"] for c in found], [-5190.1464, -5183.6423, -5150.6881], 0.005)
        self.assertEqual([c["df"] for c in found], [24, 26, 44])

    def test_lognormal_is_normal_on_the_logs(self):
        columns = penguins()
        logs = {key: [math.log(x) for x in values] for key, values in list(columns.items())[2:]}
        plain = self.sample(f"{write('x.csv', **logs)} -c 1 -c 2 -c 3 -c 4 -k 3 --family normal --spread equal")
        logged = self.sample(f"data/penguins.csv {FOUR} -k 3 --family lognormal --spread equal")
        self.near(logged["model"]["loglik"], plain["model"]["loglik"] - sum(map(sum, logs.values())), 1e-4)

    def test_units_and_row_order_change_nothing(self):
        columns = {key: values[::-1] for key, values in penguins().items()}
        columns["body_mass_g"] = [x / 1000 for x in columns["body_mass_g"]]
        other, base = self.sample(f"{write('x.csv', **columns)} {FOUR}"), self.sample(f"data/penguins.csv {FOUR}")
        self.near(of(other, "weight"), of(base, "weight"), 1e-5)

    def test_species_are_recovered_even_without_a_trait(self):
        Path("model.json").write_text(self.call(f"data/penguins.csv {FOUR} -k 3 --json").stdout)
        columns = penguins()
        columns["body_mass_g"] = ["NA"] * len(columns["sex"])
        rows = rows_of(self.call(f"classify model.json {write('x.csv', **columns)}").stdout)
        commonest = Counter((row["species"], row["cohort"]) for row in rows).most_common(3)
        self.assertEqual(sorted(pair for pair, _ in commonest), [("Adelie", "1"), ("Chinstrap", "3"), ("Gentoo", "2")])
        self.assertGreater(sum(count for _, count in commonest), 0.95 * len(rows))

    def test_coarse_rounding_makes_no_false_groups(self):
        write("x.csv", a=[round(self.rng.gauss(10, 0.8)) for _ in range(500)], b=[round(self.rng.gauss(20, 1)) for _ in range(500)])
        self.assertEqual(self.sample("x.csv -c a -c b")["model"]["k"], 1)

    def test_useless_traits_and_options_are_named(self):
        length = penguins()["bill_length_mm"]
        write("x.csv", mm=length, inches=[round(x / 25.4, 3) for x in length], legs=[2] * len(length))
        self.refused("x.csv -c mm -c inches", '"inches"', "copy")
        self.refused("x.csv -c mm -c legs", '"legs"', "same for every")
        self.refused("x.csv -c mm -c legs --gibbs", "--gibbs", status=2)


if __name__ == "__main__":
    unittest.main()
