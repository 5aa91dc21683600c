"""Fits through the command line: another program's numbers, identities, and known truths."""

import math
import unittest
from collections import Counter
from statistics import NormalDist, stdev

from support import Case, ideal, of, table, write

TWO = "-k 2 --family normal --spread unequal"
FLIPPERS = "data/penguins.csv -c flipper_length_mm"


class AgainstMclust(Case):
    """From mclust 6.0.0: Mclust(flipper_length_mm, 2, "E" or "V", control=emControl(tol=1e-13))."""

    def test_equal_sds(self):
        s = self.sample(f"{FLIPPERS} --width 0 -k 2 --family normal --spread equal")
        self.near([s["model"][key] for key in ("loglik", "bic", "icl")], [-1343.618456, 2710.576154, 2730.48167], 1e-3)
        self.near(of(s, "mean") + of(s, "sd"), [191.14166, 216.34590, 6.80742, 6.80742], 1e-3)

    def test_unequal_sds(self):
        s = self.sample(f"{FLIPPERS} --width 0 {TWO}")
        self.near([s["model"][key] for key in ("loglik", "bic")], [-1343.161757, 2715.497567], 1e-4)
        self.near(of(s, "mean") + of(s, "sd") + of(s, "weight"), [190.91692, 215.97841, 6.49510, 7.28819, 0.60105, 0.39895], 1e-3)


class Defaults(Case):
    def test_the_example_gives_its_true_cohorts_and_no_warning(self):
        s = self.sample("data/lengths.csv")
        self.near(of(s, "mean"), [68, 118, 156, 191], 2)
        self.assertEqual(s["warnings"], [])

    def test_order_form_and_threads_change_nothing(self):
        sizes = [int(row["length_mm"]) for row in table("data/lengths.csv")]
        base, tally = self.sample("data/lengths.csv"), Counter(sizes)
        self.rng.shuffle(sizes)
        self.assertEqual(self.sample(write("x.csv", length=sizes)), base)
        self.assertEqual(self.sample(write("x.csv", length=tally.keys(), count=tally.values())), base)
        options = "data/tally.csv --bootstrap 50 --gibbs --iterations 600"
        self.assertEqual(self.sample(f"{options} --threads 1"), self.sample(f"{options} --threads 3"))

    def test_units_change_nothing(self):
        sizes, base = [int(row["length_mm"]) for row in table("data/lengths.csv")], self.sample("data/lengths.csv")
        for exponent in (-6, 9):
            s = self.sample(write("x.csv", length=[f"{size}e{exponent}" for size in sizes]))
            self.near([mean / 10**exponent for mean in of(s, "mean")], of(base, "mean"), 1e-3)

    def test_a_slip_is_named_and_can_be_kept(self):
        write("x.csv", length=ideal((60, 10, 1.2), (40, 15, 1.4)) + [140])
        s = self.sample("x.csv")
        self.assertEqual([(stray["line"], stray["size"]) for stray in s["strays"]], [(102, 140)])
        self.near(of(s, "mean"), [10, 15], 0.1)
        self.assertEqual(self.sample("x.csv --keep-strays")["n_fitted"], 101)

    def test_heaping_is_widened_and_can_be_overruled(self):
        sizes = [self.rng.gauss(mean, 8) for mean in (80, 130) for _ in range(1500)]
        write("x.csv", length=[5 * round(x / 5) if self.rng.random() < 0.5 else round(x) for x in sizes])
        s = self.sample("x.csv")
        self.assertEqual((s["model"]["k"], s["fitted_width"]), (2, 5))
        self.assertIn("--width 1", s["warnings"][0])
        self.assertEqual(self.sample("x.csv --width 1")["fitted_width"], 1)

    def test_raised_counts_weigh_as_the_animals_measured(self):
        tally = Counter(round(self.rng.gauss(mean, 8)) for mean in (80, 130) for _ in range(300))
        write("x.csv", length=tally.keys(), count=[20 * count for count in tally.values()])
        s = self.sample("x.csv")
        self.assertEqual(s["model"]["k"], 2)
        self.near(s["n_effective"], 600, 200)
        self.assertEqual(self.sample("x.csv --dispersion 1")["n_effective"], 12000)

    def test_a_broad_cohort_under_a_narrow_one_does_not_win(self):
        write("x.csv", length=ideal((500, 50, 2), (500, 50, 9)))
        s = self.sample("x.csv")
        self.assertIsNone(s["model"]["flaw"])
        self.assertIn("passed over", " ".join(s["warnings"]))
        self.near(sorted(of(self.sample("x.csv --keep-implausible"), "sd")), [2, 9], 0.1)

    def test_any_width_leaves_the_means_and_the_sample_size(self):
        write("x.csv", x=ideal((900, 20, 2), (600, 35, 3), decimals=0))
        for width in (0, 0.1, 2, 4):
            s = self.sample(f"x.csv --family normal --width {width}")
            self.near(of(s, "mean") + [s["n_effective"]], [20, 35, 1500], 0.06)

    def test_open_ends_do_not_move_wider_classes(self):
        write("x.csv", x=ideal((2000, 50, 8), decimals=0))
        self.near(of(self.sample("x.csv -k 1 --family normal --width 4 --open-ends"), "mean"), [50], 0.05)

    def test_zeros_are_not_a_cohort(self):
        s = self.sample(write("x.csv", x=ideal((300, 45, 5)) + [0] * 8))
        self.assertEqual((s["model"]["k"], s["n_fitted"]), (1, 300))

    def test_recruits_in_a_class_that_begins_at_zero_are_kept(self):
        write("x.csv", x=[0] * 60 + [5 * int(x / 5) for x in ideal((300, 60, 8))])
        self.assertEqual(self.sample("x.csv --classes lower")["n_fitted"], 360)

    def test_hopeless_samples_say_why(self):
        self.refused(write("x.csv", length=[12] * 30), "every size is 12")
        self.refused(write("x.csv", length=[12, 13]), "too few")
        self.refused(write("x.csv", length=[11, 12, "about 12", 13]), "line 4", "about 12")
        self.refused(write("x.csv", length=[*range(10, 30), -1.5]) + " --family gamma", "line 22", "-1.5")


class Knowledge(Case):
    def test_a_sieve_does_not_bias_the_first_cohort(self):
        sizes = ideal((6000, 10, 1.2), (4000, 14, 1.4))
        s = self.sample(f"{write('x.csv', length=sizes)} --range 10: {TWO}")
        self.near(of(s, "mean") + of(s, "sd") + of(s, "weight"), [10, 14, 1.2, 1.4, 0.6, 0.4], 0.03)
        self.assertEqual((s["range"], s["left_out"]), ([9.95, None], sum(size < 10 for size in sizes)))
        self.near(of(s, "count")[0], 6000 * (1 - NormalDist(10, 1.2).cdf(9.95)), 15)

    def test_a_range_keeps_an_open_class_whole(self):
        write("x.csv", x=[min(x, 38) for x in ideal((900, 20, 2), (600, 35, 3), decimals=0)])
        line = "x.csv -k 2 --family normal --spread unequal --open-ends"
        self.near(of(self.sample(line + " --range :38"), "mean"), of(self.sample(line), "mean"), 1e-6)

    def test_a_fixed_sex_ratio_does_not_make_one_sex_larger(self):
        write("x.csv", x=ideal((200, 30, 2), (200, 30.02, 2)), sex=["F"] * 200 + ["M"] * 200)
        s = self.sample("x.csv --known sex --family normal --spread equal --fix weight1=0.5 --gibbs")
        self.near(s["posterior"]["parameters"]["delta_mean2"]["p_negative"], 0.46, 0.06)

    def test_fixed_values_are_held_and_not_counted(self):
        s = self.sample(f"{FLIPPERS} {TWO} --fix weight1=0.5 --fix mean2=215 --fix sd1=6")
        self.near([*of(s, "weight"), of(s, "mean")[1], of(s, "sd")[0], s["model"]["df"]], [0.5, 0.5, 215, 6, 2], 1e-12)

    def test_growth_spacing_recovers_its_curve(self):
        write("x.csv", length=ideal(*[(400, -200 * math.expm1(-0.3 * age), 4) for age in range(1, 6)]))
        s = self.sample("x.csv -k 5 --means growth --family normal --spread equal")
        self.near([s["growth"]["linf"] / 200, s["growth"]["k"] / 0.3], [1, 1], 0.005)
        self.assertEqual(s["model"]["df"], 8)

    def test_fully_known_groups_get_their_own_means(self):
        s = self.sample(f"{FLIPPERS} --width 0 --known species --family normal --spread unequal")
        rows = [row for row in table("data/penguins.csv") if row["flipper_length_mm"] != "NA"]
        for cohort in s["cohorts"]:
            own = [int(row["flipper_length_mm"]) for row in rows if row["species"] == cohort["label"]]
            self.near([cohort["mean"], cohort["count"]], [sum(own) / len(own), len(own)], 1e-3)

    def test_percentages_need_a_sample_size_and_then_match_the_counts(self):
        rows = table("data/tally.csv")
        write("x.csv", length=[row["length_mm"] for row in rows], count=[int(row["count"]) / 9 for row in rows])
        self.refused("x.csv", "--sample-size")
        scaled, plain = self.sample("x.csv --sample-size 900"), self.sample("data/tally.csv")
        self.near(of(scaled, "mean_se"), of(plain, "mean_se"), 1e-4)
        self.near(sum(of(scaled, "count")), 100, 1e-6)

    def test_three_kinds_of_error_match_the_scatter_of_refits(self):
        def draw():
            return [round(self.rng.gauss(*((50, 5) if self.rng.random() < 0.6 else (68, 6)))) for _ in range(600)]

        sizes = [draw() for _ in range(200)]
        write("x.csv", site=[i for i in range(200) for _ in range(600)], length=[x for s in sizes for x in s])
        fits = self.results(f"x.csv --by site {TWO}")["samples"]
        scatter, wald = stdev(of(s, "mean")[1] for s in fits), sum(of(s, "mean_se")[1] for s in fits) / 200
        self.near(wald / scatter, 1, 0.15)
        one = self.sample(f"x.csv -c length --where site=0 {TWO} --bootstrap 600 --gibbs")
        posterior = one["posterior"]["parameters"]["mean2"]
        self.near([x / of(fits[0], "mean_se")[1] for x in (of(one, "mean_se")[1], posterior["sd"])], [1, 1], 0.2)
        self.assertTrue(one["posterior"]["converged"])

    def test_short_chains_are_called_unconverged_and_long_ones_are_thinned(self):
        self.assertIn("not converged", self.sample(f"{FLIPPERS} {TWO} --gibbs --iterations 100")["warnings"][-1])
        s = self.sample(f"{FLIPPERS} {TWO} --gibbs --iterations 30000")
        self.assertEqual(s["posterior"]["thin"], 2)
        self.assertIn("1 draw in 2", " ".join(s["warnings"]))


class Calls(Case):
    def test_an_option_that_would_not_act_is_refused_by_name(self):
        for options, word in [
            ("--chains 2", "--gibbs"), ("--growth none", "--growth"), ("--samples 2", "--layout"), ("--grey", "--plot"),
            ("--dpi 300 --plot a.pdf", "--dpi"), ("-k 2 -k 3", "twice"), ("--plot trace=a.pdf", "--gibbs"),
            ("-k 2 --fix mean3=9", "cohort 3"), ("--spread cv --fix sd1=1 --fix sd2=2", "--fix"), ("--sheet 2", "--sheet"),
            ("--start 70,120 -k 3", "--start"), ("--family beta", "lognormal"), ("--colour", "--colour"),
        ]:
            self.refused(f"data/lengths.csv {options}", word, status=2)


if __name__ == "__main__":
    unittest.main()
