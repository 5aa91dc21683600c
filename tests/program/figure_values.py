"""The numbers in each figure's script, computed again from the data and the reported fit."""

import math
import re
import unittest
from collections import Counter
from pathlib import Path
from statistics import NormalDist, fmean, pstdev

from support import Case, ideal, lengths, of, table, write
from truth import INF, Mixture, dot, inverse, on_curve, quadratic, quantile, shares

FOUR = "data/lengths.csv -k 4 --spread cv --family"
ONE = "-k 1 --family normal --spread equal"


def script(name="x.gp"):
    return Path(name).read_text(encoding="utf-8")


def blocks(kind, name="x.gp"):
    """The rows of each data block of this kind."""
    bodies = re.findall(rf"^\${kind}_\d+ << END\n(.*?)^END", script(name), re.M | re.S)
    return [[[float(x) for x in line.split()] for line in body.splitlines() if line] for body in bodies]


def numbers(pattern, name="x.gp"):
    return [float(x) for x in re.findall(pattern, script(name))]


def animals_in(sizes, middle, width):
    return sum(abs(x - middle) < width / 2 for x in sizes)


class Histogram(Case):
    def check(self, s, sizes, bars, total, curves, caught=(-INF, INF)):
        unit, mixture = max(width for *_, width in bars), Mixture.of(s)
        counts = [height * width / unit for _, height, width in bars]  # A range may cut a bar short.
        self.close(counts + [sum(counts)], [animals_in(sizes, x, width) for x, _, width in bars] + [len(sizes)])
        area = len(sizes) * unit / sum(mixture.masses(*caught))
        self.close([y for _, y in total], [area * sum(mixture.densities(x)) for x, _ in total], 1e-4)
        self.assertEqual(len(curves), len(s["cohorts"]))
        for j, (curve, c) in enumerate(zip(curves, s["cohorts"])):
            self.close([y for _, y in curve], [area * mixture.densities(x)[j] for x, _ in curve], 1e-4)
            self.assertTrue(curve[0][0] < c["mean"] < curve[-1][0])

    def test_bars_count_the_animals_and_curves_are_the_fit_on_their_scale(self):
        for options, caught in [("normal", (-INF, INF)), ("gamma --bin-width 3", (-INF, INF)), ("lognormal --dispersion 2", (-INF, INF)),
                                ("normal --range 65:", (64.5, INF))]:
            with self.subTest(options=options):
                s, sizes = self.sample(f"{FOUR} {options} --plot x.gp"), [x for x in lengths() if x > caught[0]]
                self.check(s, sizes, *blocks("bars"), *blocks("sum"), blocks("cohort"), caught)
                self.close(numbers(r'set label "" at ([\d.]+), graph'), of(s, "mean"))
                self.assertEqual(numbers(r'"n = (\d+)'), [len(sizes)])

    def test_each_panel_draws_its_own_sample(self):
        a, b = ideal((200, 30, 3), (100, 50, 4), decimals=0), ideal((40, 35, 3), (80, 58, 4), decimals=0)
        write("x.csv", site=["a"] * 300 + ["b"] * 120, length=a + b)
        samples = self.results("x.csv --by site -k 2 --family normal --spread unequal --plot x.gp")["samples"]
        for i, sizes in enumerate([a, b]):
            self.check(samples[i], sizes, blocks("bars")[i], blocks("sum")[i], blocks("cohort")[2 * i : 2 * i + 2])

    def test_unequal_classes_are_drawn_by_density_and_the_curve_has_their_area(self):
        edges, normal = [10, 20, 24, 28, 30, 32, 34, 36, 40, 44, 54], NormalDist(32, 5)
        counts = [round(1000 * (normal.cdf(b) - normal.cdf(a))) for a, b in zip(edges, edges[1:])]
        write("x.csv", length=[f"{a}-{b}" for a, b in zip(edges, edges[1:])], count=counts)
        s = self.sample(f"x.csv {ONE} --plot x.gp")
        (unit,), (bars,), (curve,) = set(numbers(r"per ([\d.]+) of size")), blocks("bars"), blocks("cohort")
        self.close([height * width / unit for _, height, width in bars], counts)
        self.close([y for _, y in curve], [sum(counts) * unit * Mixture.of(s).densities(x)[0] for x, _ in curve], 1e-4)

    def test_the_band_holds_the_stated_share_of_the_posterior_curves(self):
        write("x.csv", x=ideal((200, 50, 5), decimals=0))
        for level in (0.95, 0.6):
            (s,) = self.folder(f"x.csv {ONE} --gibbs --iterations 1000 --level {level}")[1]["samples"]
            area, (band,) = 200 * blocks("bars", "out/histogram.gp")[0][0][2], blocks("band", "out/histogram.gp")
            for x, *ends in band[5::20]:
                heights = [area * NormalDist(mean, sd).pdf(x) for _, mean, sd in s["posterior"]["draws"]]
                self.close(ends, [quantile(heights, (1 + side * level) / 2) for side in (-1, 1)], 1e-4)


class Diagnostics(Case):
    def test_membership_is_bayes_rule_with_lines_at_the_cutoffs(self):
        s = self.sample(f"{FOUR} gamma --plot membership=x.gp")
        self.assertEqual(len(blocks("cohort")), 4)
        for j, curve in enumerate(blocks("cohort")):
            self.near([0 if math.isnan(p) else p for _, p in curve], [shares(Mixture.of(s).densities(x))[j] for x, _ in curve], 0.0021)
        self.close(numbers(r"set arrow from ([\d.]+), 0 to"), [Mixture.of(s).cutoff(j) for j in range(3)])

    def test_the_rootogram_hangs_root_counts_from_root_expectations(self):
        sizes = lengths()
        for dispersion in (1, 4):
            s = self.sample(f"{FOUR} normal --dispersion {dispersion} --plot residuals=x.gp")
            (bars,) = blocks("hanging_bars")
            for x, top, lower, upper, foot in bars:
                self.near([x, top**2, (top - foot) ** 2], [(lower + upper) / 2, 900 * sum(Mixture.of(s).masses(lower, upper)), animals_in(sizes, x, upper - lower)], 1e-3)
            self.near(sum((top - foot) ** 2 for _, top, _, _, foot in bars), 900, 0.01)
            self.close(numbers(r"side \* ([\d.]+)"), [math.sqrt(dispersion)])

    def test_every_candidate_is_drawn_at_its_distance_on_the_labelled_axis(self):
        for criterion in ("bic", "aic"):
            s = self.sample(f"data/lengths.csv -k 2:5 --criterion {criterion} --plot bic=x.gp")
            for c in s["candidates"]:
                (row,) = [row for row in blocks(f"{c['family']}_{c['spread']}")[0] if row[0] == c["k"]]
                self.near([6 * math.sinh(row[1]), row[2]], [c[criterion] - s["model"][criterion], c["flaw"] is None], 0.01)
            tics = re.findall(r'"(-?\d+)" (-?[\d.]+)', re.findall(r"set ytics.*", script())[-1])
            self.assertGreater(len(tics), 2)
            self.close([6 * math.sinh(float(at)) for _, at in tics], [float(label) for label, _ in tics], 1e-4)
            self.assertEqual(numbers(r'set label "" at (\d+), 0 front'), [s["model"]["k"]])

    def test_the_surface_of_one_normal_has_the_closed_form(self):
        sizes = ideal((100, 20, 3), decimals=6)
        centre, spread = fmean(sizes), pstdev(sizes)
        for dispersion in (1, 4):
            self.call(f"{write('x.csv', x=sizes)} --width 0 {ONE} --dispersion {dispersion} --plot surface=x.gp")
            (rows,) = blocks("root_of_drop")
            drops = [100 / dispersion * (math.log(sd / spread) + (spread**2 + (mean - centre) ** 2) / (2 * sd**2) - 0.5) for mean, sd, _ in rows]
            self.near(max(abs(root**2 - drop) / (1 + drop) for (*_, root), drop in zip(rows, drops)), 0, 0.01)
            self.near(numbers(r"discrete sqrt\(([\d.]+)\)")[0], -math.log(0.05), 0.01)
            self.near(blocks("paths")[0][-1], [centre, spread], 0.02)

    def test_traces_and_densities_are_those_of_the_draws(self):
        write("x.csv", x=ideal((120, 50, 5), (80, 72, 6), decimals=0))
        (s,) = self.folder("x.csv -k 2 --family normal --spread unequal --gibbs --chains 2 --iterations 2500 --burn-in 500 --thin 2")[1]["samples"]
        draws = {(int(row["chain"]), 500 + 2 * int(row["draw"])): row for row in table("out/draws.csv")}
        for name in ("weight1", "mean1", "sd1", "weight2", "mean2", "sd2"):
            p, traces = s["posterior"]["parameters"][name], blocks(name, "out/trace.gp")
            self.assertEqual(len(traces), 2)
            for chain, trace in enumerate(traces, 1):
                self.close([y for _, y in trace], [float(draws[chain, at][name]) for at, _ in trace])
            xs, ys = zip(*blocks(name, "out/posterior.gp")[0])
            mean = dot(xs, shares(ys))
            self.near([mean, math.sqrt(dot([(x - mean) ** 2 for x in xs], shares(ys)))], [p["mean"], p["sd"]], 0.08 * p["sd"])
            shaded = re.search(rf"\${name}_\d+ using \(\$1 >= (\S+) && \$1 <= (\S+) ", script("out/posterior.gp"))
            self.close([float(x) for x in shaded.groups()], [p["lower"], p["upper"]])


class SeriesAndTraits(Case):
    def test_growth_draws_observed_means_and_the_reported_curve(self):
        found = self.results("track data/monthly.csv --layout wide --family normal --spread cv --plot growth=x.gp")
        ids = sorted({c["id"] for s in found["samples"] for c in s["cohorts"] if c["sample_share"] >= 0.02})
        self.assertEqual([len(blocks("cohort")), len(blocks("curve"))], [len(ids)] * 2)
        for born, points, curve in zip(ids, blocks("cohort"), blocks("curve")):
            seen = [x for s in found["samples"] for c in s["cohorts"] if c["id"] == born and c["sample_share"] >= 0.02 for x in (s["date"], c["observed_mean"])]
            self.near([x for point in points for x in point[:2]], seen, 1e-3)
            self.near([y for _, y in curve], [on_curve(found["growth"], int(born), date) for date, _ in curve], 2e-3)

    def test_scatter_draws_every_animal_and_ellipses_that_hold_the_stated_share(self):
        for level in (0.95, 0.5):
            (s,) = self.folder(f"data/penguins.csv -c 3 -c 4 -k 3 --family normal --spread unequal --level {level}")[1]["samples"]
            assigned = [tuple(float(row[key]) for key in ("cohort", "bill_length_mm", "bill_depth_mm")) for row in table("out/assignments.csv") if row["cohort"]]
            self.assertEqual(Counter(map(tuple, blocks("animals", "out/scatter.gp")[0])), Counter(assigned))
            ellipses = blocks("ellipse", "out/scatter.gp")
            self.assertEqual(len(ellipses), 3)
            for c, ellipse in zip(s["cohorts"], ellipses):
                squares = [quadratic(inverse(c["covariance"])[0], [x - mean for x, mean in zip(point, c["mean"])]) for point in ellipse]
                self.near([-math.expm1(-square / 2) for square in squares], [level] * len(ellipse), 1e-4)


if __name__ == "__main__":
    unittest.main()
