"""Year classes on a growth curve, against the stock that was sampled."""

import unittest

from support import Case, ideal, of, write_survey

from simulate import length_at

SURVEY = "track x.csv --by date --family normal --spread cv"
DATES = {"2020-08-15": 2020.62, "2020-10-15": 2020.79, "2020-12-15": 2020.96, "2021-02-15": 2021.12}


def stock(date, strengths):
    """The sizes of year classes that are born in April and have these numbers of animals."""
    means = {born: length_at(date - born - 0.25, 160, 0.6) for born in strengths}
    return ideal(*[(n, means[born], 0.06 * means[born]) for born, n in strengths.items()], decimals=0)


class YearClasses(Case):
    def test_under_a_range_the_shares_are_those_of_the_population(self):
        """The oldest class grows out of the range, so its share of the catch falls from 15% to 5%."""
        strengths = {2020: 500, 2019: 300, 2018: 200}
        write_survey({day: [x for x in stock(date, strengths) if x <= 125] for day, date in DATES.items()})
        for sample, date in zip(self.results(f"{SURVEY} --range :125")["samples"], DATES.values()):
            caught = [sum(x <= 125 for x in stock(date, {born: n})) for born, n in strengths.items()]
            weights = of(sample, "weight")[:3]
            self.near([weight / sum(weights) for weight in weights], [0.5, 0.3, 0.2], 0.025)
            self.near(of(sample, "sample_share")[:3], [n / sum(caught) for n in caught], 0.01)

    def test_a_class_that_one_date_lacks_does_not_rename_the_older_ones(self):
        present = [(2020, 2019, 2018), (2020, 2018), (2019, 2018), (2020, 2019, 2018)]
        write_survey({day: stock(date, dict.fromkeys(years, 200)) for (day, date), years in zip(DATES.items(), present)})
        found = self.results(SURVEY)["samples"]
        self.assertEqual([tuple(int(c["id"]) for c in sample["cohorts"] if c["count"] > 10) for sample in found], present)


if __name__ == "__main__":
    unittest.main()
