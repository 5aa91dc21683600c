"""assignments.csv, classify and saved models."""

import json
import re
import unittest
from pathlib import Path

from support import FIXTURES, Case, ideal, rows_of, table, write

SAVED = FIXTURES / "model-format-1.json"


class Classify(Case):
    def classify(self, line):
        return rows_of(self.call(f"classify {line}").stdout)

    def save(self, line):
        Path("model.json").write_text(self.call(f"{line} --json").stdout)

    def test_a_format_1_model_opens_and_agrees_with_mclust(self):
        """predict(Mclust(flipper_length_mm, 2, "V"), c(200, 205))$z, from mclust 6.0.0."""
        rows = self.classify(f"{SAVED} {write('x.csv', flipper_length_mm=[200, 205], mass=[3, 4])}")
        self.near([float(row["p1"]) for row in rows], [0.8754967, 0.3337850], 1e-4)
        self.assertEqual([row["cohort"] for row in rows], ["1", "2"])

    def test_rows_and_columns_are_kept_and_nothing_can_run(self):
        Path("x.csv").write_text('cohort;flipper_length_mm;note\n=1+1;190,5;"a;b"\n@x;;-3\n+x;203;\n')
        rows = self.classify(f"{SAVED} x.csv --min-probability 0.9")
        self.assertEqual([list(row.values())[:4] for row in rows], [["'=1+1", "190.5", "a;b", "1"], ["'@x", "", "-3", ""], ["'+x", "203", "", ""]])
        self.assertEqual(list(rows[0])[3:], ["cohort_2", "p1", "p2", "typicality"])
        self.assertEqual([bool(row["p1"]) for row in rows], [True, False, True])

    def test_samples_are_matched_by_name(self):
        self.save("data/penguins.csv -c bill_depth_mm --by species --known sex")
        write("x.csv", species=["Gentoo", "Adelie", "Emperor"], bill_depth_mm=[16.5] * 3)
        self.assertEqual([row["cohort"] for row in self.classify("model.json x.csv")], ["male", "female", ""])
        self.refused(f"classify model.json {write('x.csv', bill_depth_mm=[16.5])}", "--by")

    def test_an_unaged_cohort_does_not_take_the_name_of_an_age(self):
        write("x.csv", x=ideal((100, 20, 2), (100, 35, 2), (100, 50, 2)), age=["U"] * 100 + [1] * 100 + [2] * 100)
        self.save("x.csv --known age -k 3")
        rows = self.classify(f"model.json {write('y.csv', x=[20, 35, 50])}")
        self.assertEqual([row["cohort"] for row in rows], ["0?", "1", "2"])
        self.call("x.csv --known age -k 3 --plot x.gp")
        self.assertIn("0?", Path("x.gp").read_text())

    def test_sizes_in_another_unit_are_pointed_out(self):
        self.assertIn("2 of 3 animals", self.call(f"classify {SAVED} {write('x.csv', flipper_length_mm=[19.5, 21, 203])}").stderr)

    def test_another_trait_is_classified_only_when_it_is_named(self):
        self.refused(f"classify {SAVED} {write('x.csv', weight_g=[200, 205])}", "flipper_length_mm", "-c weight_g")
        self.assertEqual([row["cohort"] for row in self.classify(f"{SAVED} x.csv -c weight_g")], ["1", "2"])

    def test_a_model_may_have_a_byte_order_mark_but_no_nonsense(self):
        write("x.csv", flipper_length_mm=[200, 205])
        Path("m.json").write_bytes(b"\xef\xbb\xbf" + SAVED.read_bytes())
        self.assertEqual(self.classify("m.json x.csv"), self.classify(f"{SAVED} x.csv"))
        Path("m.json").write_text(re.sub(r'"width": ?[\d.]+', '"width": -4', SAVED.read_text()))
        self.refused("classify m.json x.csv", "m.json")

    def test_a_table_comes_out_long(self):
        self.save("data/transposed.csv --layout transposed")
        rows = self.classify("model.json data/transposed.csv --layout transposed")
        self.assertEqual((len(rows), list(rows[0])[:4]), (30, ["sample", "size", "count", "cohort"]))
        self.assertEqual(sum(int(row["count"]) for row in rows), 280)

    def test_it_repeats_the_posterior_assignments_of_a_fit(self):
        self.call("data/tally.csv --gibbs -o out")
        rows, fitted = table("out/assignments.csv"), table("out/cohorts.csv")
        self.assertEqual(self.classify("out/model.json data/tally.csv"), rows)
        for cohort in fitted:
            self.near(sum(int(r["count"]) * float(r[f"p{cohort['cohort']}"]) for r in rows), float(cohort["count"]), 3)

    def test_bad_models_are_refused(self):
        good = json.loads(SAVED.read_text())
        broken = json.loads(SAVED.read_text())
        broken["samples"][0]["cohorts"][0]["sd"] = -1
        for text, word in [(json.dumps({**good, "format": 2}), "format 2"), (json.dumps(broken), "impossible"), ("{}", "not a cohortmix"), ("length", "not a saved")]:
            Path("model.json").write_text(text)
            self.refused("classify model.json data/lengths.csv", word)


if __name__ == "__main__":
    unittest.main()
