"""Simulated surveys, refitted."""

import math
import unittest

from support import Case, ideal, of, write

from simulate import survey


def save(samples, **more):
    return write("x.csv", date=[d for d, sizes in samples.items() for _ in sizes], length=[round(x, 1) for s in samples.values() for x in s], **more)


class Tracking(Case):
    def test_the_curve_is_recovered_and_a_thin_month_borrows_from_it(self):
        samples = survey(self.rng, 18, 200)
        del samples["2023-09-15"][3:]
        found = self.results(f"track {save(samples)} --by date")
        growth, thin = found["growth"], found["samples"][8]
        self.near([growth["linf"] / 160, growth["k"] / 0.6, growth["t0"] / 0.25], [1, 1, 1], 0.06)
        self.assertLess(abs(growth["k"] - 0.6), 4 * growth["k_se"])
        self.near(growth["phi_prime"], math.log10(growth["k"] * growth["linf"] ** 2), 1e-9)
        for cohort in thin["cohorts"]:
            self.near(cohort["mean"], -160 * math.expm1(-0.6 * (thin["date"] - int(cohort["id"]) - 0.25)), 3)

    def test_seasonal_growth_is_recovered(self):
        def mean(born, t):
            shift = 0.7 / (2 * math.pi) * (math.sin(2 * math.pi * (t - 0.55)) - math.sin(2 * math.pi * (born - 0.55)))
            return -90 * math.expm1(-0.8 * (t - born + shift))

        samples = {}
        for month in range(18):
            t = 2020 + (month + 0.5) / 12
            ages = [t - born for born in (2017.2, 2018.2, 2019.2, 2020.2, 2021.2) if 0.3 < t - born < 3.3]
            samples[f"{int(t)}-{month % 12 + 1}-16"] = ideal(*[(int(300 * math.exp(-a)), mean(t - a, t), 0.06 * mean(t - a, t)) for a in ages])
        growth = self.results(f"track {save(samples)} --by date --growth seasonal")["growth"]
        self.near([growth["linf"] / 90, growth["k"], growth["amplitude"], growth["phase"]], [1, 0.8, 0.7, 0.55], 0.02)

    def test_without_a_curve_cohorts_keep_their_ids_as_they_come_and_go(self):
        means = [[20, 50], [24, 53], [28, 56], [12, 32, 58], [17, 35], [21, 38]]
        samples = {f"2021-{month + 3:02}-01": ideal(*[(80, m, 2) for m in row]) for month, row in enumerate(means)}
        found = self.results(f"track {save(samples)} --by date --growth none")["samples"]
        self.assertEqual(["".join(of(s, "id")) for s in found], ["AB", "AB", "AB", "CAB", "CA", "CA"])
        self.near(of(found[4], "growth") + of(found[4], "days"), [5, 3, 30, 30], 0.1)

    def test_each_site_is_a_series(self):
        one = survey(self.rng, 8, 150)
        both = {date: sizes + [2 * x for x in sizes] for date, sizes in one.items()}
        found = self.results(f"track {save(both, site=(['a'] * 150 + ['b'] * 150) * 8)} --by site,date")
        a, b = (series["growth"] for series in found["series"])
        self.near([b["linf"] / a["linf"], b["k"] / a["k"]], [2, 1], 0.02)

    def test_dates_must_be_there_and_beyond_doubt(self):
        self.refused("track data/lengths.csv", "--by")
        save({"01/02/2021": ideal((50, 20, 2)), "01/03/2021": ideal((50, 24, 2))})
        self.refused("track x.csv --by date", "--date-format dmy")
        self.assertIn("pin the curve down", self.call("track x.csv --by date --date-format dmy").stdout)


if __name__ == "__main__":
    unittest.main()
