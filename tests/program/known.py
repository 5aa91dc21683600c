"""Known animals: their labels, how they were chosen, ages as numbers, the key and the assignments."""

import math
import unittest
from collections import Counter
from pathlib import Path
from statistics import NormalDist, fmean

from support import Case, ideal, of, rows_of, table, write

MODEL = "--family normal --spread equal"


def on_curve(age):
    return 500 * (1 - math.exp(-0.3 * age))


class Labels(Case):
    def test_doubtful_readings_are_not_groups_and_spellings_are_one(self):
        sexes = ["F"] * 40 + ["f", "Female", "M?", "X", "fail"] + [""] * 10 + ["male"] * 45
        write("x.csv", wing=ideal((50, 100, 4), (50, 120, 4)), sex=sexes)
        found = self.results("x.csv -c wing --known sex")
        self.assertEqual(list(zip(of(found["samples"][0], "label"), of(found["samples"][0], "known"))), [("F", 42), ("male", 45)])
        self.assertTrue(any('"M?" (1)' in note and '"X" (1)' in note for note in found["reading"]["notes"]))

    def test_the_order_of_the_rows_changes_no_resample(self):
        rows = [(x, "AB"[x > 110] if i % 3 else "", i % 12) for i, x in enumerate(ideal((60, 100, 5), (60, 120, 5)))]
        for more in ("", "--cluster haul"):
            found = []
            for order in (rows, rows[::-1]):
                write("x.csv", **dict(zip(("wing", "kind", "haul"), zip(*order))))
                found.append(of(self.sample(f"x.csv -c wing --known kind --bootstrap 50 {more}"), "mean_se"))
            self.close(*found, 1e-6)

    def test_codes_for_sexes_have_no_order(self):
        write("x.csv", wing=ideal((50, 100, 4), (50, 120, 4)), sex=[2] * 50 + [1] * 50)
        self.assertEqual(of(self.sample("x.csv -c wing --known sex"), "label"), ["2", "1"])


class Choice(Case):
    def write_quota(self):
        """A quarter are males, and 25 of each sex are known."""
        write("x.csv", wing=ideal((200, 100, 4.5), (50, 112, 4.5), (25, 100, 4.5), (25, 112, 4.5)),
              bill=[round(self.rng.gauss(mean, 2), 1) for mean in [50] * 200 + [54] * 50 + [50] * 25 + [54] * 25],
              sex=[""] * 250 + ["F"] * 25 + ["M"] * 25)

    def test_a_quota_of_each_sex_says_nothing_of_the_shares(self):
        self.write_quota()
        for more in ("--known-by group", "", "-c bill", "--known-by group --gibbs --iterations 500", "--known-by group --groups sexes"):
            sample = self.sample(f"x.csv -c wing --known sex {more}")
            self.assertEqual(sample["known"]["by"], "group")
            self.near([of(sample, "weight")[1], of(sample, "fitted_weight")[1]], [0.25, 0.2], 0.025)
        self.assertGreater(of(self.sample("x.csv -c wing --known sex --known-by size"), "weight")[1], 0.28)

    def test_sexes_far_apart_have_the_binomial_error(self):
        write("x.csv", wing=ideal((225, 100, 4), (75, 200, 4)), sex=["F" * (i % 9 == 0) for i in range(225)] + ["M" * (i % 3 == 0) for i in range(75)])
        self.close(of(self.sample(f"x.csv -c wing --known sex --known-by group -k 2 {MODEL}"), "weight_se"), [0.025] * 2, 0.01)

    def test_a_choice_by_size_is_not_taken_for_one_by_group(self):
        for _ in range(10):
            birds, taken = [(round(self.rng.gauss(100 + 12 * male, 4.5), 1), "FM"[male]) for male in [0] * 300 + [1] * 100], Counter()
            self.rng.shuffle(birds)
            known = [taken.update([wing // 4]) or (sex if taken[wing // 4] <= 8 else "") for wing, sex in birds]
            write("x.csv", wing=[wing for wing, _ in birds], sex=known)
            self.assertEqual(self.sample("x.csv -c wing --known sex")["known"]["by"], "size")

    def test_only_females_confirmed(self):
        write("x.csv", wing=ideal((300, 100, 4.5), (300, 112, 4.5)), sex=["F" * (i % 3 == 1) for i in range(300)] + [""] * 300)
        sample = self.sample("x.csv -c wing --known sex")
        self.near(of(sample, "weight"), [0.5, 0.5], 0.02)
        self.assertNotIn("cross_validated", sample)


class Ages(Case):
    def test_a_curve_runs_through_gaps_an_unaged_age_and_beside_a_plus_group(self):
        labels = {1: "", 2: "2", 3: "3", 6: "6", 12: "7+"}
        rows = [(x, label * (i % 5 == 2)) for age, label in labels.items() for i, x in enumerate(ideal((200, on_curve(age), 0.04 * on_curve(age))))]
        self.rng.shuffle(rows)
        write("x.csv", **dict(zip(("length", "age"), zip(*rows))))
        sample = self.sample("x.csv -c length --known age --means growth")
        self.assertEqual((of(sample, "age"), sample["cohorts"][0]["name"]), ([1, 2, 3, 6, 7], "1?"))
        self.close([sample["growth"]["linf"], sample["growth"]["k"], *of(sample, "mean")], [500, 0.3, *map(on_curve, labels)], 0.005)

    def test_a_small_old_fish_keeps_its_place(self):
        write("x.csv", length=[*ideal((60, 100, 8), (60, 160, 10), (40, 200, 12)), 185], age=[1] * 60 + [2] * 60 + [3] * 40 + [4])
        sample = self.sample("x.csv -c length --known age")
        self.assertEqual((of(sample, "label"), sample["model"]["converged"]), (["1", "2", "3", "4"], True))

    def test_the_key_beats_a_plain_one_where_no_family_fits(self):
        ours, plain = [], []
        for _ in range(25):
            ages = self.rng.choices(range(1, 6), [3, 4, 3, 2, 1], k=2000)
            sizes = [round(on_curve(age) * self.rng.gauss(self.rng.choice([0.93, 0.93, 1.14]), 0.04)) for age in ages]
            strata, aged = Counter(x // 25 for x in sizes), {}
            labels = [aged.setdefault(x // 25, []).append(age) or (age if len(aged[x // 25]) <= 5 else "") for x, age in zip(sizes, ages)]
            write("x.csv", length=sizes, age=labels)
            truth = [ages.count(age) / 2000 for age in range(1, 6)]
            key = [sum(n / 2000 * own[:5].count(age) / len(own[:5]) for s, n in strata.items() for own in [aged[s]]) for age in range(1, 6)]
            for errors, shares in ((ours, of(self.sample("x.csv -c length --known age -k 5"), "weight")), (plain, key)):
                errors.append(sum(abs(a - b) for a, b in zip(shares, truth)) / 2)
        self.assertLess(fmean(ours), fmean(plain))

    def test_the_tables_agree_and_ages_keep_their_columns(self):
        _, found = self.folder("data/aged.csv -c length_mm --by year --known age --assign random")
        rows, first = table("out/assignments.csv"), found["samples"][0]
        self.assertTrue(all(row["cohort"] == row["age"] for row in rows if row["age"]))
        self.assertTrue(any(row["by_size"] != row["age"] for row in rows if row["age"]))
        self.assertTrue(all(row["cohort"].startswith("unlabelled") and row["p_2"] == "" for row in rows if row["year"] == "2022"))
        own = [row for row in rows if row["year"] == "2021"]
        key = {(row["size"], row["age"]): float(row["probability"]) for row in table("out/key.csv") if row["year"] == "2021"}
        for cohort in first["cohorts"]:
            age = cohort["label"]
            self.near([float(row["p_" + age]) for row in own], [key[row["length_mm"], age] for row in own], 1e-6)
            self.near(sum(row["age"] == age if row["age"] else float(row["p_" + age]) for row in own), cohort["count"], 0.01)
            self.near(sum(row["cohort"] == age for row in own), cohort["count"], 8)
        cutoffs = [row for row in table("out/cutoffs.csv") if row["year"] == "2021"]
        self.assertEqual((cutoffs[-1]["below"], cutoffs[-1]["above"]), ("4", "5+"))
        self.close([float(row["size"]) for row in cutoffs], [c["size"] for c in first["cutoffs"]], 1e-8)


class Classifying(Case):
    def test_a_tally_is_dealt_out_by_its_probabilities(self):
        write("x.csv", length=ideal((300, 100, 5), (300, 115, 5)))
        self.folder(f"x.csv -k 2 {MODEL}")
        write("new.csv", length=[107.5, 60], count=[1001, 3])
        rows = rows_of(self.call("classify out/model.json new.csv --assign random --seed 4").stdout)
        self.assertEqual([(row["length"], row["cohort"]) for row in rows], [("107.5", "1"), ("107.5", "2"), ("60", "1")])
        self.assertEqual(sorted(int(row["count"]) for row in rows), [3, 500, 501])

    def test_typicality_is_the_share_that_lies_further_out(self):
        write("x.csv", length=ideal((300, 100, 5), (300, 150, 5)))
        mean, sd = (of(self.folder(f"x.csv -k 2 {MODEL}")[1]["samples"][0], key)[0] for key in ("mean", "sd"))
        write("new.csv", length=[100, 90, 112])
        rows = rows_of(self.call("classify out/model.json new.csv").stdout)
        self.near([float(row["typicality"]) for row in rows], [2 * NormalDist().cdf(-abs(x - mean) / sd) for x in (100, 90, 112)], 1e-5)

    def test_two_traits_have_the_textbook_errors_discriminant_and_typicality(self):
        """With every sex known, this is Fisher's linear discriminant."""
        sample = self.folder(f"data/penguins.csv -c 4 -c 6 --where species=Gentoo --where sex!=NA --known sex {MODEL}")[1]["samples"][0]
        birds = [row for row in table("out/assignments.csv") if row["cohort"]]
        for cohort in sample["cohorts"]:
            own = [float(row["body_mass_g"]) for row in birds if row["sex"] == cohort["label"]]
            self.close(cohort["mean_se"][1], math.sqrt(fmean((x - fmean(own)) ** 2 for x in own) / len(own)), 1e-3)
            self.close(cohort["weight_se"], math.sqrt(cohort["weight"] * (1 - cohort["weight"]) / len(birds)), 1e-3)
        (a, b), (_, c) = sample["cohorts"][0]["covariance"]
        for row in birds:
            x = float(row["bill_depth_mm"]), float(row["body_mass_g"])
            female, male = (s["constant"] + sum(u * v for u, v in zip(s["slopes"], x)) for s in sample["discriminant"]["scores"])
            self.near(float(row["p_male"]), 1 / (1 + math.exp(female - male)), 1e-5)
            u, v = (own - mean for own, mean in zip(x, sample["cohorts"][male > female]["mean"]))
            self.near(float(row["typicality"]), math.exp(-(c * u * u - 2 * b * u * v + a * v * v) / (a * c - b * b) / 2), 1e-5)
        counts = [row["assigned"] for row in sample["confusion"]]
        self.assertEqual([sum(row) for row in counts], of(sample, "known"))
        self.close((counts[0][0] + counts[1][1]) / len(birds), sample["cross_validated"])

    def test_errors_of_hidden_groups_match_the_bootstrap(self):
        line = f"data/penguins.csv -c 3 -c 4 -k 3 {MODEL}"
        quick, slow = (self.sample(line + more)["cohorts"] for more in ("", " --bootstrap 400"))
        for own, other in zip(quick, slow):
            self.close([own["weight_se"], *own["mean_se"], *own["sd_se"]], [other["weight_se"], *other["mean_se"], *other["sd_se"]], 0.2)


class Where(Case):
    def test_comparisons_and_ranges(self):
        write("x.csv", depth=[5, 10, 20, 30, "NA"], day=["2020-01-05", "2020-02-01", "2020-03-09", "2021-01-01", "2021-02-02"],
              time=["10:30", "10:30", "11:00", "11:00", "11:00"], length=[1, 2, 4, 8, 16])
        for conditions, total in {"depth<20": 3, "depth<=20": 7, "depth>20": 8, "depth>=10 depth<30": 6, "depth=10:20": 6, "depth=5 depth=20:30": 13,
                                  "depth!=10": 29, "day>=2020-03-09": 28, "day=2020-01-06:2020-12-31": 6, "time=10:30": 3}.items():
            sample = self.sample("read x.csv -c length " + " ".join(f"--where '{c}'" for c in conditions.split()))
            self.close(sample["n"] * sample["mean"], total)
        self.refused("read x.csv -c length --where 'depth<deep'", "number", status=2)
        self.refused("read x.csv -c length --where 'day<5'", "line 2")
        Path("x.csv").write_text("length\n1\n2\n3\n")
        self.assertIn("--range", self.call("read x.csv --where 'length>1'").stdout)


class MostlyKnown(Case):
    def test_equal_numbers_are_no_quota_when_nearly_all_are_known(self):
        """Of 151 Adelie penguins, 73 are known to be of each sex."""
        s = self.sample("data/penguins.csv -c bill_length_mm --where species=Adelie --known sex")
        female, male = s["cohorts"]
        self.assertEqual(s["known"]["by"], "size")
        self.near([s["cutoffs"][0]["size"]], [(female["mean"] + male["mean"]) / 2], 0.3)


if __name__ == "__main__":
    unittest.main()
