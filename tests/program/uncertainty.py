"""Standard errors, intervals, the bootstrap and the posterior, each of one named model."""

import math
import unittest
from statistics import NormalDist, fmean, pstdev, stdev, variance

from support import Case, ideal, lengths, of, table, write
from truth import INF, Curvature, Mixture, classes_of, dot, interval, quantile

ONE = "-k 1 --family normal --spread equal"
TWO = "-k 2 --family normal --spread unequal"


def estimates(s):
    """(holder, key) of every estimate in a fit."""
    return [(c, key) for key in ("weight", "mean", "sd") for c in s["cohorts"]] + [(c, "size") for c in s["cutoffs"]]


class Information(Case):
    def setUp(self):
        super().setUp()
        self.sizes = ideal((360, 50, 5), (240, 68, 6), decimals=0)
        write("x.csv", x=self.sizes)

    def test_one_cohort_has_the_closed_form_at_any_dispersion(self):
        sizes = ideal((200, 20, 3), decimals=6)
        for dispersion in (1, 4):
            s = self.sample(f"{write('x.csv', x=sizes)} --width 0 {ONE} --dispersion {dispersion}")
            self.close(of(s, "mean_se") + of(s, "sd_se"), [pstdev(sizes) * math.sqrt(dispersion / n) for n in (200, 400)], 1e-4)

    def test_errors_are_those_of_the_likelihoods_curvature_at_its_maximum(self):
        for family, options, lower, inflation in [
            ("normal", "", -INF, 1), ("gamma", "", -INF, 1), ("lognormal", "", -INF, 1), ("normal", "--range 47:", 46.5, 1),
            ("normal", "--dispersion 3", -INF, 3), ("normal", "--sample-size 150", -INF, 4),
        ]:
            with self.subTest(family=family, options=options):
                s = self.sample(f"x.csv -k 2 --family {family} --spread unequal {options}")
                classes = classes_of(x for x in self.sizes if x > lower)

                def mixture(p):
                    return Mixture(family, [p[0], 1 - p[0]], p[1:3], p[3:])

                curve = Curvature(lambda p: mixture(p).loglik(classes, (lower, INF)) / inflation, of(s, "weight")[:1] + of(s, "mean") + of(s, "sd"))
                self.near(curve.gain_left, 0, 1e-5)
                want = [curve.se(lambda p: p[i]) for i in (0, 0, 1, 2, 3, 4)] + [curve.se(lambda p: mixture(p).cutoff(0))]
                self.close([c[key + "_se"] for c, key in estimates(s)], want, 2e-3)

    def test_growth_values_have_the_errors_of_the_curvature(self):
        s, classes = self.sample("data/lengths.csv -k 4 --family normal --spread cv --means growth --level 0.9"), classes_of(lengths())

        def loglik(p):
            linf, k, first, cv, *weights = p
            means = [linf - (linf - first) * math.exp(-k * j) for j in range(4)]
            return Mixture("normal", [*weights, 1 - sum(weights)], means, [cv * mean for mean in means]).loglik(classes)

        growth, first = s["growth"], s["cohorts"][0]
        curve = Curvature(loglik, [growth["linf"], growth["k"], first["mean"], first["sd"] / first["mean"], *of(s, "weight")[:3]])
        for i, key in enumerate(["linf", "k"]):
            se = curve.se(lambda p: p[i])
            self.close([growth[key + "_se"], *growth[key + "_interval"]], [se, *interval(growth[key], se, 0.9, "log")], 5e-3)

    def test_intervals_are_symmetric_on_their_scale_at_every_level(self):
        for family, scale in [("normal", "plain"), ("gamma", "log")]:
            for option, level in [("", 0.95), ("--level 0.5", 0.5), ("--level 0.8", 0.8), ("--level 0.99", 0.99)]:
                for c, key in estimates(self.sample(f"x.csv -k 2 --family {family} --spread unequal {option}")):
                    self.close(c[key + "_interval"], interval(c[key], c[key + "_se"], level, {"weight": "logit", "sd": "log"}.get(key, scale)))


class Bootstrap(Case):
    def test_a_resampled_mean_follows_the_central_limit(self):
        """With 4,000 resamples an interval's width is good to about 2%; a 90% one is 16% narrower than a 95%."""
        sizes = ideal((400, 50, 5), decimals=0)
        write("x.csv", x=sizes)
        for options, level, n in [("", 0.95, 400), ("--level 0.7", 0.7, 400), ("--dispersion 4", 0.95, 100), ("--sample-size 100", 0.95, 100)]:
            with self.subTest(options=options):
                s = self.sample(f"x.csv {ONE} --bootstrap 4000 {options}")
                (c,), se = s["cohorts"], pstdev(sizes) / math.sqrt(n)
                self.close([c["mean_se"], c["sd_se"]], [se, se / math.sqrt(2)], 0.06)
                self.close([end - fmean(sizes) for end in c["mean_interval"]], interval(0, se, level, "plain"), 0.09)
                self.assertEqual(s["failed_resamples"], 0)

    def test_the_share_of_a_distinct_cohort_is_binomial(self):
        write("x.csv", x=ideal((300, 30, 2), (700, 60, 3), decimals=0))
        c, se = self.sample(f"x.csv {TWO} --bootstrap 4000")["cohorts"][0], math.sqrt(0.3 * 0.7 / 1000)
        self.close([c["weight_se"]] + [end - 0.3 for end in c["weight_interval"]], [se, *interval(0, se, 0.95, "plain")], 0.09)

    def test_a_large_sample_gives_the_intervals_of_the_information(self):
        write("x.csv", x=ideal((3000, 50, 5), (2000, 70, 6), decimals=0))
        for (wald, key), (resampled, _) in zip(estimates(self.sample(f"x.csv {TWO}")), estimates(self.sample(f"x.csv {TWO} --bootstrap 3000"))):
            self.close(resampled[key + "_se"], wald[key + "_se"], 0.07)
            self.near(resampled[key + "_interval"], wald[key + "_interval"], 0.22 * wald[key + "_se"])


def halves(chains):
    return [half for chain in chains for half in (chain[: len(chain) // 2], chain[len(chain) // 2 :])]


def normal_scores(chains):
    ranks, n = {}, sum(map(len, chains))
    for rank, x in enumerate(sorted(x for chain in chains for x in chain), 1):
        ranks.setdefault(x, []).append(rank)
    return [[NormalDist().inv_cdf((fmean(ranks[x]) - 3 / 8) / (n + 1 / 4)) for x in chain] for chain in chains]


def variances(chains):
    within = fmean(map(variance, chains))
    return within, within * (1 - 1 / len(chains[0])) + variance(map(fmean, chains))


def rhat(chains):
    within, pooled = variances(normal_scores(chains))
    return math.sqrt(pooled / within)


def effective_size(chains):
    (within, pooled), n = variances(chains), sum(map(len, chains))
    centred = [[x - mean for x in chain] for chain, mean in zip(chains, map(fmean, chains))]

    def rho(lag):
        return 1 - (within - sum(dot(c, c[lag:]) for c in centred) / n) / pooled if lag else 1

    total, pair, lag = 0, INF, 0
    while (pair := min(pair, rho(lag) + rho(lag + 1))) > 0 and lag < len(chains[0]):
        total, lag = total + pair, lag + 2
    return n / (2 * total - 1 + max(rho(lag), 0))


class Posterior(Case):
    def test_one_cohort_matches_the_posterior_integrated_on_a_grid(self):
        """The prior is firm enough to move both values, and dispersion flattens only the likelihood."""
        sizes = ideal((60, 20, 3), decimals=6)
        write("x.csv", x=sizes)
        centre, spread = fmean(sizes), pstdev(sizes)
        grid = [(17 + i / 15, 1.2 + j / 25) for i in range(120) for j in range(120)]
        for dispersion in (1, 4):
            with self.subTest(dispersion=dispersion):
                s = self.sample(f"x.csv --width 0 {ONE} --dispersion {dispersion} --gibbs --iterations 12000 --prior means=22 --prior mean-sd=1.5 --prior precision=3,12")
                # A gamma(3, 12) density of 1/sd² is one of sd^-7 exp(-12/sd²) for sd.
                logs = [-60 / dispersion * (math.log(sd) + (spread**2 + (mean - centre) ** 2) / (2 * sd**2)) - ((mean - 22) / 1.5) ** 2 / 2
                        - 7 * math.log(sd) - 12 / sd**2 for mean, sd in grid]
                weights = [math.exp(x) for x in logs]
                for name, values in zip(("mean1", "sd1"), zip(*grid)):
                    mean = dot(values, weights) / sum(weights)
                    sd = math.sqrt(dot([(x - mean) ** 2 for x in values], weights) / sum(weights))
                    found = s["posterior"]["parameters"][name]
                    self.near([found["mean"], found["sd"]], [mean, sd], 0.05 * sd)

    def test_the_share_of_a_distinct_cohort_is_beta(self):
        write("x.csv", x=ideal((40, 30, 2), (120, 70, 3), decimals=0))
        for dispersion in (1, 4):
            s = self.sample(f"x.csv {TWO} --gibbs --iterations 12000 --prior weights=6,2 --dispersion {dispersion}")
            a, b, found = 6 + 40 / dispersion, 2 + 120 / dispersion, s["posterior"]["parameters"]["weight1"]
            sd = math.sqrt(a * b / (a + b + 1)) / (a + b)
            self.near([found["mean"], found["sd"]], [a / (a + b), sd], 0.06 * sd)

    def test_the_default_priors_are_those_documented(self):
        sizes = ideal((40, 30, 2), (120, 70, 3), decimals=0)
        s = self.sample(f"{write('x.csv', x=sizes)} {TWO} --gibbs --iterations 100")
        prior = s["posterior"]["prior"]
        self.close(prior["weights"] + prior["means"] + [prior["mean_sd"]] + prior["precision"],
                   [1, 1, *[(min(sizes) + max(sizes)) / 2] * 2, max(sizes) - min(sizes) + 1, 1, min(of(s, "sd")) ** 2])

    def draws(self, options):
        self.sizes = ideal((120, 50, 5), (80, 70, 5.2), decimals=0)
        _, found = self.folder(f"{write('x.csv', x=self.sizes)} {TWO} --gibbs --chains 2 --iterations 900 --burn-in 300 {options}")
        rows = [{key: float(x) for key, x in row.items() if key != "sample"} for row in table("out/draws.csv")]
        self.assertEqual(len(rows), 1200)
        return found["samples"][0]["posterior"]["parameters"], rows

    def test_derived_draws_follow_from_the_others(self):
        for row in self.draws("")[1][::40]:
            mixture = Mixture("normal", *([row[key + "1"], row[key + "2"]] for key in ("weight", "mean", "sd")))
            self.near([row["weight2"], row["cutoff1"], row["delta_mean2"], row["delta_var2"], row["deviance"]],
                      [1 - row["weight1"], mixture.cutoff(0), row["mean2"] - row["mean1"], row["sd2"] ** 2 - row["sd1"] ** 2,
                       -2 * mixture.loglik(classes_of(self.sizes))], 1e-3)

    def test_summaries_are_those_of_the_draws(self):
        for option, level in [("", 0.95), ("--level 0.8", 0.8)]:
            parameters, rows = self.draws(option)
            for name, p in parameters.items():
                x = [row[name] for row in rows]
                self.near([p[key] for key in ("mean", "sd", "lower", "median", "upper", "p_negative")],
                          [fmean(x), stdev(x), *(quantile(x, q) for q in ((1 - level) / 2, 0.5, (1 + level) / 2)), fmean(v < 0 for v in x)], 1e-5)

    def test_rhat_and_effective_sizes_follow_vehtari(self):
        parameters, rows = self.draws("")
        for name in ("weight1", "mean2", "sd1"):
            p, every = parameters[name], [row[name] for row in rows]
            chains, median = halves([[row[name] for row in rows if row["chain"] == chain] for chain in (1, 2)]), quantile(every, 0.5)
            self.near(p["rhat"], max(rhat(chains), rhat([[abs(x - median) for x in chain] for chain in chains])), 2e-4)
            tails = [effective_size([[float(x <= cut) for x in chain] for chain in chains]) for cut in (quantile(every, 0.05), quantile(every, 0.95))]
            self.close([p["ess_bulk"], p["ess_tail"]], [effective_size(normal_scores(chains)), min(tails)], 0.02)


if __name__ == "__main__":
    unittest.main()
