"""The values of a fit of one trait, computed again from its data and its reported cohorts."""

import math
import unittest
from collections import Counter
from statistics import fmean, pstdev

from support import Case, ideal, lengths, of, table, write
from truth import INF, Mixture, cdf, classes_of, criteria, gamma_cdf, shares

FAMILIES = ("normal", "gamma", "lognormal")
FOUR = "data/lengths.csv -k 4 --family normal --spread cv"
GENTOO = "data/penguins.csv -c bill_depth_mm --where species=Gentoo --known sex --family normal --spread equal"


class Likelihood(Case):
    def check(self, s, classes, df, caught=(-INF, INF), r=1):
        mixture, n = Mixture.of(s), sum(count for *_, count in classes)
        loglik = mixture.loglik(classes, caught)
        certainty = sum(count * math.log(max(shares(mixture.heights(a, b)))) for a, b, count in classes)
        bic, aic = criteria(loglik, df, n, r)
        self.near([s["model"][key] for key in ("loglik", "df", "bic", "aic", "icl")], [loglik, df, bic, aic, bic - 2 * r * certainty], 2e-3)
        self.close([s["n_fitted"], s["n_effective"]], [n, r * n])

    def test_the_sample_is_described_as_written(self):
        sizes = ideal((70, 20, 2), (30, 31, 3))
        s = self.sample(write("x.csv", length=sizes + ["NA"] * 3))
        self.close([s[key] for key in ("n", "missing", "mean", "min", "max", "width")], [100, 3, fmean(sizes), min(sizes), max(sizes), 0.1])

    def test_one_cohort_of_exact_sizes_has_the_closed_form(self):
        sizes = ideal((80, 20, 3), decimals=6)
        s = self.sample(f"{write('x.csv', x=sizes)} --width 0 -k 1 --family normal")
        self.close(of(s, "mean") + of(s, "sd"), [fmean(sizes), pstdev(sizes)], 1e-5)
        self.close(s["model"]["loglik"], -40 * math.log(2 * math.pi * math.e * pstdev(sizes) ** 2))

    def test_every_family_and_spread_follows_its_formula(self):
        for family in FAMILIES:
            for spread, power, df in [("equal", 0, 8), ("proportional", 0.5, 8), ("cv", 1, 8), ("unequal", None, 11)]:
                with self.subTest(family=family, spread=spread):
                    s = self.sample(f"data/lengths.csv -k 4 --family {family} --spread {spread} --dispersion 1")
                    self.check(s, classes_of(lengths()), df)
                    if power is not None:
                        factors = [c["sd"] / c["mean"] ** power for c in s["cohorts"]]
                        self.close(factors, factors[:1] * 4)

    def test_exact_truncated_and_open_classes_follow_the_formula(self):
        self.check(self.sample(f"{FOUR} --width 0"), classes_of(lengths(), 0), 8)
        self.check(self.sample(f"{FOUR} --range 62:200"), classes_of(x for x in lengths() if 62 <= x <= 200), 8, (61.5, 200.5))
        sizes = [min(max(x, 58), 205) for x in lengths()]
        first, *inner, last = classes_of(sizes)
        s = self.sample(f"{write('x.csv', x=sizes)} -k 4 --family normal --spread cv --open-ends")
        self.check(s, [(-INF, *first[1:]), *inner, (last[0], INF, last[2])], 8)

    def test_dispersion_and_sample_size_scale_the_criteria(self):
        self.check(self.sample(f"{FOUR} --dispersion 2.5"), classes_of(lengths()), 8, r=0.4)
        self.check(self.sample(f"{FOUR} --sample-size 300 --dispersion 1"), classes_of(lengths()), 8, r=1 / 3)

    def test_known_animals_add_the_log_probability_of_their_group(self):
        s = self.sample(GENTOO)
        birds = [(float(r["bill_depth_mm"]), r["sex"]) for r in table("data/penguins.csv") if r["species"] == "Gentoo" and r["bill_depth_mm"] != "NA"]
        heights = [(dict(zip(of(s, "label"), Mixture.of(s).heights(x - 0.05, x + 0.05))), sex) for x, sex in birds]
        self.near(s["model"]["loglik"], sum(math.log(h.get(sex, sum(h.values()))) for h, sex in heights), 1e-4)

    def test_each_criterion_chooses_its_least_and_scores_every_candidate(self):
        for criterion in ("bic", "aic", "icl"):
            s = self.sample(f"data/lengths.csv -k 1:6 --keep-implausible --criterion {criterion}")
            for c in s["candidates"]:
                self.assertEqual(c["df"], 3 * c["k"] - 1 if c["spread"] == "unequal" else 2 * c["k"])
                self.close([c["bic"], c["aic"]], criteria(c["loglik"], c["df"], 900))
            self.assertEqual(s["model"][criterion], min(c[criterion] for c in s["candidates"]))


class Cohorts(Case):
    def test_counts_and_shares_are_the_cohorts_masses_in_the_range(self):
        for option, caught in [("", (-INF, INF)), ("--range 66:195", (65.5, 195.5))]:
            s = self.sample(f"{FOUR} {option}")
            want, n = shares(Mixture.of(s).masses(*caught)), sum(caught[0] < x < caught[1] for x in lengths())
            self.close(of(s, "sample_share") + of(s, "count"), want + [n * share for share in want])

    def test_separation_is_the_gap_over_the_average_sd(self):
        c = self.sample(FOUR)["cohorts"]
        self.close([a["separation"] for a in c[:-1]], [(b["mean"] - a["mean"]) / fmean([a["sd"], b["sd"]]) for a, b in zip(c, c[1:])])

    def test_cutoffs_are_where_curves_cross_and_misassign_the_tails_beyond(self):
        for family in FAMILIES:
            for option, lower, upper in [("", -INF, INF), ("--range 66:195", 65.5, 195.5)]:
                s = self.sample(f"data/lengths.csv -k 4 --family {family} --spread cv {option}")
                cuts = [Mixture.of(s).cutoff(j) for j in range(3)]
                self.close([c["size"] for c in s["cutoffs"]], cuts)
                self.assertEqual([(c["below"], c["above"]) for c in s["cutoffs"]], [(1, 2), (2, 3), (3, 4)])
                for c, a, b in zip(s["cohorts"], [lower] + cuts, cuts + [upper]):
                    below = [cdf(family, c["mean"], c["sd"], x) for x in (lower, a, b, upper)]
                    self.near(c["misassigned"], 1 - (below[2] - below[1]) / (below[3] - below[0]), 1e-6)

    def test_the_undecided_band_of_equal_normals_has_the_closed_form(self):
        for p in (0.6, 0.9, 0.99):
            s = self.sample(f"{GENTOO} --min-probability {p}")
            (w1, w2), (m1, m2), (sd, _) = (of(s, key) for key in ("weight", "mean", "sd"))
            self.assertEqual(len(s["undecided"]), 1)
            self.close(s["undecided"][0], [(m1 + m2) / 2 + sd**2 / (m2 - m1) * math.log(w1 / w2 * odds) for odds in ((1 - p) / p, p / (1 - p))])

    def test_cross_validation_misses_just_the_animals_among_the_other_sex(self):
        small, large = ideal((100, 20, 2)), ideal((100, 32, 2))
        write("x.csv", x=small + large, sex=["m" if i % 20 == 10 else "f" for i in range(100)] + ["f" if i % 50 == 25 else "m" for i in range(100)])
        self.close(self.sample("x.csv --known sex --family normal --spread equal")["cross_validated"], 193 / 200)

    def test_spaced_means_lie_on_the_reported_rule(self):
        s = self.sample(f"{FOUR} --means growth")
        means, linf, k = of(s, "mean"), s["growth"]["linf"], s["growth"]["k"]
        self.close(means[1:], [linf - (linf - mean) * math.exp(-k) for mean in means[:-1]])
        s = self.sample(f"{FOUR} --means even")
        first, second, *rest = of(s, "mean")
        self.close(rest + [s["model"]["df"]], [first + 2 * (second - first), first + 3 * (second - first), 6])


def g2(cells):
    return 2 * sum(seen * math.log(seen / expected) for seen, expected in cells if seen)


class Goodness(Case):
    def pooled(self, s, tally):
        """(observed, expected) by the rule of docs/methods.md; a thin remainder joins the last cell."""
        mixture, n, sizes = Mixture.of(s), sum(tally.values()), range(min(tally), max(tally) + 1)
        edges, least, cells = [-INF, *(x + 0.5 for x in sizes[:-1]), INF], max(5, math.sqrt(n) / 2.5), [[0, 0]]
        for x, a, b in zip(sizes, edges, edges[1:]):
            if cells[-1][1] >= least and n * sum(mixture.masses(a, INF)) >= least:
                cells.append([0, 0])
            cells[-1][0] += tally[x]
            cells[-1][1] += n * sum(mixture.masses(a, b))
        return cells

    def test_g2_and_p_follow_their_formulas(self):
        tally = Counter(lengths())
        slots = max(tally) - min(tally) + 1
        for dispersion in (1, 1.4):
            s = self.sample(f"{FOUR} --dispersion {dispersion}")
            found, cells = s["goodness"], self.pooled(s, tally)
            given = [(count, 900 * sum(Mixture.of(s).masses(a, b))) for a, b, count in classes_of(lengths())]
            m, df = len(cells), len(cells) - 9
            self.near([found["g2"], found["df"], found["pooled"]["g2"], found["pooled"]["df"]], [g2(given), slots - 9, g2(cells), df], 2e-3)
            williams = 1 + (sum(1 / expected for _, expected in cells) - 1 / 900) / (6 * (m - 1))
            lost = 0.4 * min(81 / m, 8) * (1 - (m / slots) ** 2)
            self.close(found["p"], 1 - gamma_cdf(df / 2, g2(cells) / dispersion / williams / (1 + lost / df) / 2), 1e-3)

    def test_p_is_uniform_when_the_model_is_true(self):
        sizes = [round(self.rng.gauss(*((50, 5) if self.rng.random() < 0.6 else (72, 5)))) for _ in range(300 * 300)]
        write("x.csv", site=list(range(300)) * 300, length=sizes)
        ps = [s["goodness"]["p"] for s in self.results("x.csv -c length --by site -k 2 --family normal --spread equal")["samples"]]
        self.near([fmean(p < cut for p in ps) for cut in (0.1, 0.5, 0.9)], [0.1, 0.5, 0.9], 0.1)

    def test_dispersion_recovers_the_size_of_clusters(self):
        """Animals caught in sixes of one size have counts of six times the Poisson variance."""
        tallies = [Counter(round(self.rng.gauss(200, 25)) for _ in range(1500)) for _ in range(20)]
        rows = [(site, size, 6 * count) for site, tally in enumerate(tallies) for size, count in tally.items()]
        write("x.csv", **dict(zip(("site", "length", "count"), zip(*rows))))
        samples = self.results("x.csv -c length --count count --by site -k 1 --family normal --spread equal")["samples"]
        self.close(fmean(s["dispersion"] for s in samples), 6, 0.12)
        for s in samples:
            self.close([s["n_effective"], of(s, "mean_se")[0]], [s["n_fitted"] / s["dispersion"], of(s, "sd")[0] / math.sqrt(s["n_effective"])], 1e-3)


if __name__ == "__main__":
    unittest.main()
