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


if __name__ == "__main__":
    unittest.main()
