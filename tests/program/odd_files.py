"""Files that are easy to misread give the right values, or a message that names the cause."""

import unittest
import zipfile
from pathlib import Path

from support import Case


class Reading(Case):
    def samples(self, content, options=""):
        """Each sample's number and mean, by name."""
        if content is not None:
            Path("x").write_bytes(content if isinstance(content, bytes) else content.encode())
        return {s["name"]: (s["n"], round(s["mean"], 6)) for s in self.results(f"read x {options}")["samples"]}

    def sizes(self, content, options=""):
        (only,) = self.samples(content, options).values()
        return only

    def stops(self, content, options, *words):
        if content is not None:
            Path("x").write_text(content, encoding="utf-8")
        self.refused(f"read x {options}", *words)


class Text(Reading):
    def test_units_fractions_and_full_width_digits(self):
        for cells in (["12.5 mm", "14 mm", "15.5mm"], ["12 1/2", "14", "15½"], ["１２．５", "１４", "１５．５"]):
            self.assertEqual(self.sizes("length\n" + "\n".join(cells)), (3, 14))
        self.stops("length\n126 mm\n12.5 cm\n", "", "line 3", "one unit")
        self.stops("length_mm\n126\n12.5 cm\n", "", "line 3", "one unit")

    def test_every_column_of_counts_is_a_class(self):
        words = self.samples("site,under 50,50-69,70-89,90 and over\nA,1,2,3,4\n", "--layout transposed")
        self.assertEqual(words, self.samples("site,<50,50-69,70-89,90+\nA,1,2,3,4\n", "--layout transposed"))
        self.assertEqual(words["A"][0], 10)
        for header in ("7O", "05-Sep"):
            self.stops(f"site,50,60,{header},80\nA,1,2,3,4\nB,2,2,1,1\n", "--layout transposed", header)

    def test_a_quote_within_a_cell_is_text(self):
        self.assertEqual(self.samples('net\tx\n2" mesh\t5\n3" mesh\t7\n2" mesh\t6\n', "--by net"), {'2" mesh': (2, 5.5), '3" mesh': (1, 7)})
        self.assertEqual(self.sizes('# the "big one\nx\n4\n6\n'), (2, 5))
        self.stops('site,x\n"a,5\nb,6\n', "", "line 2", "quote")

    def test_merged_cells_and_two_rows_of_header(self):
        self.assertEqual(self.samples("site,x\na,1\n,2\n,6\nb,3\n,7\n,5\n", "--by site"), {"a": (3, 3), "b": (3, 5)})
        self.assertEqual(self.samples("x,May,,June,\n,M,F,M,F\n10,1,2,3,4\n20,4,1,1,2\n30,1,1,1,1\n", "--layout wide")["June / M"], (5, 16))

    def test_a_last_limit_of_inf_is_an_open_class(self):
        self.assertEqual(self.sizes("length,freq\n10,2\n20,5\n30,4\nInf,1\n", "--classes upper")[0], 12)
        self.stops(None, "", "line 5", "--classes upper")

    def test_the_last_letter_of_a_file_is_kept(self):
        self.assertEqual(list(self.samples("x,site\n1,אב\n2,אב".encode("cp1255"), "-c x --by site --encoding CP1255")), ["אב"])


class Dates(Reading):
    def wide(self, names):
        return f"x,{','.join(names)}\n" + "".join(f"{size},{','.join('3' for _ in names)}\n" for size in (10, 20, 30))

    def test_track_asks_where_there_are_two_readings(self):
        for names, option in [([f"2021.01.{m:02}" for m in range(1, 13)], "ydm"), (["2021.1", "2021.2", "2021.3"], "decimal"),
                              (["Jan 15", "Feb 15", "Mar 15"], "%b %y")]:
            Path("x").write_text(self.wide(names))
            self.refused("track x --layout wide", "--date-format", option)

    def test_no_sample_is_from_the_future(self):
        self.assertEqual(list(self.samples(self.wide(["15.06.70", "15.06.68"]), "--layout wide")), ["15.06.68", "15.06.70"])


class Workbooks(Reading):
    def save(self, rows, before="", styles=(0,)):
        """The main part has an unusual name, which only the package's relationships give."""
        with zipfile.ZipFile("x", "w") as book:
            book.writestr("_rels/.rels", '<r><Relationship Type="/officeDocument" Target="b/main.xml"/></r>')
            book.writestr("b/main.xml", '<workbook><sheet name="a" id="s"/></workbook>')
            book.writestr("b/_rels/main.xml.rels", '<r><Relationship Id="s" Type="/w" Target="a.xml"/><Relationship Id="t" Type="/styles" Target="s.xml"/></r>')
            book.writestr("b/s.xml", "<styleSheet><cellXfs>" + "".join(f'<xf numFmtId="{s}"/>' for s in styles) + "</cellXfs></styleSheet>")
            rows = [self.text("g") + self.text("x"), *rows]
            book.writestr("b/a.xml", f"<worksheet>{before}{''.join(r if r.startswith('<row') else f'<row>{r}</row>' for r in rows)}</worksheet>")

    @staticmethod
    def text(words, value=""):
        return f'<c t="inlineStr">{value}<is><t>{words}</t></is></c>'

    def test_cells_of_each_type(self):
        self.save([self.text("a_x0026_b") + self.text("1,250"), '<c t="b"><v>false</v></c>' + self.text("32", "<v>32</v>")])
        self.assertEqual(self.samples(None, "--by g --decimal ,"), {"a&b": (1, 1.25), "FALSE": (1, 32)})

    def test_a_formula_without_a_value(self):
        self.save([self.text("a") + "<c><v>3</v></c>", self.text("a") + "<c><f>B2*2</f></c>"])
        self.stops(None, "-c x", "line 3", "formula")

    def test_dates_keep_their_time_and_their_day(self):
        for style in (22, 31, 77):
            self.save([f'<c s="1"><v>{day}</v></c><c><v>5</v></c>' for day in (44999.999999999993, 45000.25, 45000.5)], styles=(0, style))
            self.assertEqual([name[:10] for name in self.samples(None, "-c x --by g")], ["2023-03-15"] * (1 if style == 31 else 3))

    def test_hidden_rows_are_counted(self):
        self.save([f'<row hidden="{hidden}">{self.text("a")}<c><v>5</v></c></row>' for hidden in (0, 1, 1)])
        self.assertIn("2 hidden rows", self.call("read x").stdout)


if __name__ == "__main__":
    unittest.main()
