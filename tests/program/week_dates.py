"""Dates written as weeks, against Python's calendar."""

import unittest
from datetime import date

from support import Case, ideal, write_survey


class Weeks(Case):
    def test_a_week_names_its_day_on_whichever_weekday_the_year_begins(self):
        days = [date(year, 5, 13) for year in range(2015, 2025)]
        self.assertEqual(len({date(day.year, 1, 1).weekday() for day in days}), 7)
        for written in ("%G-W%V-%u", "%Y-W%W-%w", "%Y-W%U-%w"):
            with self.subTest(written=written):
                write_survey({day.strftime(written): ideal((30, 20, 2), decimals=0) for day in days})
                found = self.results(f"track x.csv --by date --date-format {written} --growth none --family normal --spread equal")
                self.near([sample["date"] for sample in found["samples"]],
                          [day.year + (day.timetuple().tm_yday - 0.5) / date(day.year, 12, 31).timetuple().tm_yday for day in days], 0.1 / 365)

    def test_a_week_that_its_year_lacks_is_refused(self):
        write_survey({week: ideal((30, 20, 2), decimals=0) for week in ("2020-W53-1", "2021-W53-1")})
        self.refused("track x.csv --by date --date-format %G-W%V-%u --growth none", "2021-W53-1")


if __name__ == "__main__":
    unittest.main()
