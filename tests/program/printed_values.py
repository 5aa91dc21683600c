"""The report, the methods text and the CSV tables say what the JSON says."""

import re
import unittest
from datetime import date, timedelta
from pathlib import Path

from support import Case, ideal, of, table, write
from truth import Mixture, shares

FOUR = "data/lengths.csv -k 4 --family normal --spread cv"
NUMBER = re.compile(r"(?<![\w.])-?\d+(?:\.\d+)?")


def shows(text, values):
    """Whether the values are in the text in this order, each rounded rightly. Other numbers may come between."""
    words = iter(NUMBER.findall(text))

    def rounds_to(value, word):
        error = abs(float(word) - value)
        return error <= 0.5001 * 10 ** -len(word.partition(".")[2]) and ("." in word or error <= 0.06 * abs(value))

    return all(any(rounds_to(value, word) for word in words) for value in values)


def with_interval(holder, key):
    return [holder[key], *holder[key + "_interval"]]


class Printed(Case):
    def both(self, line):
        return self.call(line).stdout, self.results(line)

    def in_a_line(self, text, *groups, start=""):
        """One line shows every group of values."""
        lines = [line for line in text.splitlines() if line.strip().startswith(start)]
        self.assertTrue(any(all(shows(line, group) for group in groups) for line in lines), f"no line has {start} {groups}:\n{text}")

    def in_a_sentence(self, text, word, values):
        sentences = [s for s in re.split(r"(?<=\.) (?=[A-Z])", " ".join(text.split())) if word in s]
        self.assertTrue(any(shows(s, values) for s in sentences), f"{values} are not with {word!r}:\n{text}")


class Report(Printed):
    def test_the_tables_of_a_fit(self):
        for options in ("", "--range 62: --dispersion 2", "--bootstrap 50 --level 0.8"):
            text, found = self.both(f"{FOUR} {options}")
            (s,) = found["samples"]
            self.in_a_line(text, [s[key] for key in ("n", "missing", "mean", "min", "max", "width")])
            self.assertEqual(set(re.findall(r"(\d+)% interval", text)), {"80" if "level" in options else "95"})
            for j, c in enumerate(s["cohorts"], 1):
                self.in_a_line(text, [100 * c["weight"], 100 * c["weight_se"], c["count"], *with_interval(c, "mean"), c["sd"], c["sd_se"]],
                               [100 * c["sample_share"]], [c["separation"]] if j < 4 else [], start=f"{j} ")
            for cutoff in s["cutoffs"]:
                self.in_a_line(text, [cutoff["below"], cutoff["above"], *with_interval(cutoff, "size")])

    def test_the_sentences_of_a_fit(self):
        text, found = self.both(f"{FOUR} --min-probability 0.9 --range 62: --dispersion 1.25")
        (s,) = found["samples"]
        goodness = s["goodness"]
        self.in_a_sentence(text, "misassign", [100 * share for share in of(s, "misassigned")])
        self.in_a_sentence(text, "Undecided", [0.9, *sum(s["undecided"], [])])
        self.in_a_sentence(text, "likelihood", [s["model"]["loglik"], s["model"]["df"]])
        self.in_a_sentence(text, "G²", [goodness["g2"], goodness["df"]])
        self.in_a_sentence(text, "pooled", [goodness["pooled"]["g2"], goodness["pooled"]["df"], goodness["p"]])
        self.in_a_sentence(text, "caught", [s["range"][0], s["left_out"]])
        self.in_a_sentence(text, "weigh", [s["n_fitted"], s["n_effective"]])

    def test_rivals_and_their_distances(self):
        for criterion in ("bic", "aic", "icl"):
            text, found = self.both(f"data/lengths.csv -k 3:5 --criterion {criterion}")
            (s,) = found["samples"]
            values = {(str(c["k"]), c["family"], c["spread"]): c[criterion] for c in s["candidates"]}
            rows = re.findall(r"^ +-k (\d+) --family (\w+) --spread (\w+) (.*)", text, re.M)
            self.assertGreater(len(rows), 2)
            self.in_a_line(rows[0][3], [s["model"][criterion]])
            for row in rows[1:]:
                self.in_a_line(row[3], [values[row[:3]] - s["model"][criterion]])

    def test_spacing_and_cross_validation(self):
        text, found = self.both(f"{FOUR} --means growth")
        growth = found["samples"][0]["growth"]
        self.in_a_sentence(text, "Linf", with_interval(growth, "linf") + with_interval(growth, "k"))
        text, found = self.both("data/penguins.csv -c bill_depth_mm --where species=Gentoo --known sex")
        self.in_a_sentence(text, "cross-validation", [100 * found["samples"][0]["cross_validated"]])

    def test_the_posterior(self):
        text, found = self.both(f"{FOUR} --gibbs --chains 3 --iterations 900 --burn-in 200")
        posterior = found["samples"][0]["posterior"]
        self.in_a_sentence(text, "chains", [3, 900, 200])
        self.in_a_sentence(text, "Dirichlet", [*posterior["prior"]["means"], posterior["prior"]["mean_sd"], *posterior["prior"]["precision"]])
        for name, p in posterior["parameters"].items():
            self.in_a_line(text, [p[key] for key in ("mean", "sd", "median", "lower", "upper")] + [p["p_negative"]] * name.startswith("delta")
                           + [p["rhat"], min(p["ess_bulk"], p["ess_tail"])], start=name + " ")

    def test_a_series(self):
        text, found = self.both("track data/monthly.csv --layout wide --family normal --spread cv")
        growth = found["growth"]
        for key, start in [("linf", "Linf"), ("k", "K"), ("phi_prime", "Phi"), ("z", "Total"), ("l50", "Half"), ("l95", "95%")]:
            self.in_a_line(text, with_interval(growth, key), start=start)
        for key, start in [("t0", "Size zero"), ("recruitment", "Recruitment")]:
            days = re.findall(r"\d+ [A-Z][a-z]{2}\b", re.search(rf"^ +{start}.*", text, re.M)[0])
            for day, time in zip(days, with_interval(growth, key), strict=True):
                around = [date(2023, 1, 1) + timedelta(365 * time + slack) for slack in (0, 0.5)]
                self.assertIn(day, [f"{d.day} {d:%b}" for d in around])
        for s in found["samples"]:
            for c in s["cohorts"]:
                since = [c["growth"], c["days"]] if c.get("days") else []
                self.in_a_line(text, [int(c["id"]), c["age"], c["mean"], c["sd"], 100 * c["sample_share"], c["count"], *since])

    def test_several_traits(self):
        text, found = self.both("data/penguins.csv -c 3 -c 4 -k 2 --family normal --spread unequal --bootstrap 30")
        (s,) = found["samples"]
        self.in_a_sentence(text, "likelihood", [s["model"]["loglik"], s["model"]["df"]])
        for c in s["cohorts"]:
            first, second = ([c[key][t] for key in ("mean", "mean_se", "sd", "sd_se")] for t in (0, 1))
            self.in_a_line(text, first, [100 * c["weight"], 100 * c["weight_se"], c["count"]], [c["separation"]] if c.get("separation") else [])
            self.in_a_line(text, second)


class Folder(Printed):
    def check_cohorts(self, samples, keys):
        for row, c in zip(table("out/cohorts.csv"), [c for s in samples for c in s["cohorts"]], strict=True):
            for key in ("weight", "mean", "sd"):
                self.close([float(row[key + end]) for end in ("", "_lower", "_upper", "_se")], [*with_interval(c, key), c[key + "_se"]])
            for key in keys:
                if c.get(key) is None:
                    self.assertEqual(row[key], "")
                else:
                    self.close(float(row[key]), float(c[key]))

    def test_the_methods_text_gives_the_settings_that_were_used(self):
        write("x.csv", x=ideal((120, 50, 5), (80, 72, 6)) + [900])
        self.folder("x.csv -k 2 --family normal --spread equal --dispersion 1.75 --level 0.8 --bootstrap 37 --gibbs --chains 3 "
                    "--iterations 700 --burn-in 150 --prior weights=2,5 --prior means=45,75 --prior mean-sd=12 --prior precision=3,40")
        text = Path("out/methods.txt").read_text(encoding="utf-8")
        for word, values in [("cohorts", [2]), ("class", [0.1]), ("left out", [1]), ("dispersion", [1.75]), ("bootstrap", [80, 37]),
                             ("chains", [3, 700, 150]), ("Dirichlet", [2, 5, 45, 75, 12, 3, 40])]:
            self.in_a_sentence(text.partition("References")[0], word, values)
        self.in_a_sentence(Path("out/caption.txt").read_text(encoding="utf-8"), "band", [80])

    def test_cohorts_and_models(self):
        samples = self.folder("data/penguins.csv -c flipper_length_mm --by sex -k 1:3 --criterion aic --range 180:")[1]["samples"]
        samples = [s for s in samples if s["status"] == "ok"]
        self.check_cohorts(samples, ["count", "sample_share", "separation", "misassigned"])
        for row, (s, c) in zip(table("out/models.csv"), [(s, c) for s in samples for c in s["candidates"]], strict=True):
            keys = ("k", "loglik", "df", "bic", "aic", "icl")
            self.near([float(row[key]) for key in (*keys, "distance")], [c[key] for key in keys] + [c["aic"] - s["model"]["aic"]], 1e-5)
            self.assertEqual([row["sample"], row["family"], row["spread"]], [s["name"], c["family"], c["spread"]])

    def test_a_series(self):
        _, found = self.folder("track data/monthly.csv --layout wide --family normal --spread cv --growth seasonal")
        self.check_cohorts(found["samples"], ["count", "id", "growth", "days", "age"])
        rows, growth = {row["parameter"]: row for row in table("out/growth.csv")}, found["growth"]
        for key in ("linf", "k", "phi_prime", "t0", "recruitment", "amplitude", "phase", "z", "l50", "l95"):
            self.close([float(rows[key][column]) for column in ("estimate", "lower", "upper", "se")], [*with_interval(growth, key), growth[key + "_se"]])

    def test_assignments_are_bayes_rule_on_each_animals_class(self):
        (s,) = self.folder(f"{FOUR} --min-probability 0.8")[1]["samples"]
        rows = table("out/assignments.csv")
        for row in rows:
            x = int(row["length_mm"])
            want = shares(Mixture.of(s).masses(x - 0.5, x + 0.5))
            self.near([float(row[f"p{j}"]) for j in (1, 2, 3, 4)], want, 1e-5)
            self.assertEqual(row["cohort"], str(1 + want.index(max(want))) if max(want) >= 0.8 else "")
        self.assertEqual({row["cohort"] for row in rows}, {"", "1", "2", "3", "4"})

    def test_posterior_assignments_average_over_the_draws(self):
        (s,) = self.folder(f"{write('x.csv', x=ideal((30, 50, 5), (20, 68, 5), decimals=0))} -k 2 --family normal --spread equal --gibbs --iterations 1000")[1]["samples"]
        for row in table("out/assignments.csv")[::5]:
            x = float(row["x"])
            each = [shares(Mixture("normal", d[:2], d[2:4], d[4:]).masses(x - 0.5, x + 0.5))[0] for d in s["posterior"]["draws"]]
            self.near(float(row["p1"]), sum(each) / len(each), 1e-4)


if __name__ == "__main__":
    unittest.main()
