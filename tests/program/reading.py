"""A file gives the same samples however it was saved, or a message that names the cause."""

import subprocess
import unittest
import zipfile
from collections import Counter
from itertools import zip_longest
from pathlib import Path

from support import FIXTURES, Case, ideal, write


def save_workbook(name, rows):
    def cell(value):
        return f'<c t="inlineStr"><is><t>{value}</t></is></c>' if isinstance(value, str) else f"<c><v>{value!r}</v></c>"

    body = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
    with zipfile.ZipFile(name, "w") as book:
        book.writestr("xl/workbook.xml", '<workbook><sheet name="a" id="s"/></workbook>')
        book.writestr("xl/_rels/workbook.xml.rels", '<r><Relationship Id="s" Type="/w" Target="a.xml"/></r>')
        book.writestr("xl/a.xml", f"<worksheet>{body}</worksheet>")


def laid_out(samples, layout):
    """The rows of a table, and the options that read it."""
    tallies = {name: Counter(sizes) for name, sizes in samples.items()}
    classes = sorted({size for sizes in samples.values() for size in sizes})
    if layout == "raw":
        return [["site", "length"], *([name, x] for name, sizes in samples.items() for x in sizes)], "--by site"
    if layout == "tally":
        return [["Site", "Length", "FREQ"], *([n, x, t[x]] for n, t in tallies.items() for x in t)], "--by site"
    if layout == "wide":
        return [["length", *samples], *([x, *(t[x] or "" for t in tallies.values())] for x in classes)], "--layout wide"
    if layout == "transposed":
        return [["site", *classes], *([n, *(t[x] for x in classes)] for n, t in tallies.items())], "--layout transposed"
    return [list(samples), *map(list, zip_longest(*samples.values(), fillvalue=""))], "--layout columns"


class RoundTrips(Case):
    def save(self, rows):
        """Saves in a random dialect; returns the options that it needs."""
        rng, width = self.rng, len(rows[0])
        if rng.random() < 0.4:
            rows = [["Survey of 2021"] + [""] * rng.choice([0, width - 1]), [""], *rows]
        if rng.random() < 0.3:
            rows = [*rows, [""], ["Source: field books"]]
        if rng.random() < 0.2:
            save_workbook("x", rows)
            return ""

        delimiter, quote = rng.choice(",;\t"), rng.choice(["", '"'])
        decimal = rng.choice(".,") if delimiter != "," or quote else "."

        def cell(value):
            text = value if isinstance(value, str) else str(value).replace(".", decimal)
            return f"{quote}{text}{quote}" if isinstance(value, str) or delimiter == decimal else text

        lines = [delimiter.join(map(cell, row)) for row in rows]
        if rng.random() < 0.2:
            lines.insert(0, f"sep={delimiter}")
        text = rng.choice(["\n", "\r\n", "\r"]).join(lines + [""] * rng.randrange(3))
        encoding = rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"])
        Path("x").write_bytes(text.encode(encoding))
        return "" if "8" in encoding else f"--encoding {encoding}"

    def test_sizes_that_repeat_only_late_in_a_long_file_are_tallied_together(self):
        sizes = [round(self.rng.gauss(self.rng.choice((20, 40)), 3), 6) for _ in range(9000)]
        fits = []
        for order in (2 * sizes, sorted(2 * sizes)):
            Path("x.csv").write_text("length,sex\n" + "".join(f"{x},{'FM'[x > 30] if x % 1 < 0.1 else ''}\n" for x in order))
            fits.append(self.sample("x.csv -c length --known sex --family normal --spread equal --dispersion 1 --keep-strays"))
        self.assertEqual(fits[0]["cohorts"], fits[1]["cohorts"])

    def test_any_layout_in_any_dialect(self):
        for _ in range(250):
            names = self.rng.sample(["Étang", "North Bay", "site 2", "site 10", "Ö"], self.rng.randint(2, 4))
            samples = {n: [round(self.rng.gauss(30, 4) * 2) / 2 for _ in range(self.rng.randint(25, 60))] for n in names}
            rows, options = laid_out(samples, self.rng.choice(["raw", "tally", "wide", "transposed", "columns"]))
            options += " " + self.save(rows)
            with self.subTest(options=options, start=Path("x").read_bytes()[:200]):
                read = {s["name"]: s for s in self.results(f"read x {options}")["samples"]}
                self.assertEqual({n: s["n"] for n, s in read.items()}, {n: len(x) for n, x in samples.items()})
                self.near([read[n]["mean"] for n in names], [sum(x) / len(x) for x in samples.values()], 1e-9)


class Kinds(Case):
    def read(self, text, options=""):
        Path("x.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
        return self.results(f"read x.csv {options}")

    def check(self, text, n, mean, options="", missing=0):
        s = self.read(text, options)["samples"][0]
        self.near([s["n"], s["mean"], s["missing"]], [n, mean, missing], 1e-9)

    def stops(self, text, options, *words):
        Path("x.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
        self.refused(f"read x.csv {options}", *words)

    def test_one_column_with_decimal_commas(self):
        self.check("length\n12,5\n13\n14,1\n", 3, 13.2)
        self.stops("12,5\n13,1\n14,0\n", "", "--decimal ,", "--count 2")

    def test_decimal_commas_never_split_into_columns(self):
        self.stops("site,length\na,12,5\na,13,1\nb,14,0\n", "", "line 2", "decimal commas")

    def test_thousands(self):
        text = 'length,count\n10,"1,200"\n20,"2,400"\n30,400\n'
        self.stops(text, "", "--decimal")
        self.check(text, 4000, 18, "--decimal .")

    def test_missing_values_are_counted(self):
        self.check("length\n10\nNA\n\n#DIV/0!\n-\n14\n\n\n", 2, 12, missing=4)

    def test_totals_are_skipped_and_reported(self):
        found = self.read("size,a,b,All\n10,1,2,3\n11,4,5,9\n12,1,0,1\nTotal,6,7,13\n", "--layout wide")
        self.assertEqual([(s["name"], s["n"]) for s in found["samples"]], [("a", 6), ("b", 7)])
        self.assertEqual(len(found["reading"]["notes"]), 2)

    def test_row_names_units_and_aligned_text(self):
        self.check('"length"\n"1" 10.5\n"2" 11.5\n"3" 14\n', 3, 12)
        self.check('"","length"\n"1",10.5\n"2",11.5\n"3",14\n', 3, 12)
        self.check("# netted\nsite   length\n-      mm\na      10.5\nb      13.5\n", 2, 12)

    def test_counts_never_pass_for_sizes_or_go_unused(self):
        self.stops("class,Number\nsmall,3\nmiddle,8\nlarge,4\n", "", "Number", "-c")
        self.stops("length,Number\n10,3\n10,8\n25,3\n", "-c length", "--count Number", "--count none")
        self.check("length,Number\n10,7\n10,2\n25,3\n", 3, 15, "-c length")
        self.check("From,To,Count\n10,20,1\n20,30,3\n", 4, 22.5)
        self.check("class,count\n10 to <20 mm,1\n20 to <30 mm,3\n", 4, 22.5)

    def test_a_block_of_statistics_is_no_animals(self):
        rows = "site,sex,length\n" + "a,F,10\nb,M,13\n" * 6
        self.check(rows + "Mean,,11.5\nKurtosis,,2\nSample size,,12\n", 12, 11.5)
        self.check(rows + "b Average,,13\n", 12, 11.5)
        self.stops(rows + "\n,,11.5\n", "", "line 15", "mean")

    def test_months_in_other_languages_are_dates(self):
        found = self.read("x;Okt 23;Mär 23;Mai 23\n10;1;2;5\n20;4;1;1\n", "--layout wide")
        self.assertEqual([s["name"] for s in found["samples"]], ["Mär 23", "Mai 23", "Okt 23"])

    def test_a_year_is_never_a_size(self):
        self.stops("2015\n42\n58\n56\n", "", "--header")
        self.check("2015\n42\n58\n56\n", 3, 52, "--header yes")
        self.stops("year,length\n2015,12 cm\n2016,13 cm\n", "", "year", "-c")

    def test_a_tally_is_never_raw_sizes(self):
        self.stops("talla,numero\n10,3\n11,9\n12,20\n13,8\n14,2\n", "-c talla", "--count numero", "--count none")

    def test_every_way_to_write_classes_gives_one_fit(self):
        counts, fits = [6, 24, 40, 24, 6], []
        for sizes, options in [
            ([12, 17, 22, 27, 32], ""), ([9.5, 14.5, 19.5, 24.5, 29.5], "--classes lower"),
            ([14.5, 19.5, 24.5, 29.5, 34.5], "--classes upper"), ([f"{x}-{x + 4}" for x in range(10, 35, 5)], ""),
            ([f"({x - 0.5},{x + 4.5}]" for x in range(10, 35, 5)], ""),
        ]:
            fits.append(self.sample(f"{write('x.csv', length=sizes, count=counts)} -k 1 --family normal {options}"))
        self.near([s["model"]["loglik"] for s in fits], [fits[0]["model"]["loglik"]] * 5, 1e-8)
        labelled = self.sample(write("x.csv", length=["<15", "15-19", "20-24", "25-29", "30+"], count=counts))
        numbered = self.sample(write("x.csv", length=[12, 17, 22, 27, 32], count=counts) + " --open-ends")
        self.near(labelled["model"]["loglik"], numbered["model"]["loglik"], 1e-8)

    def test_bytes_that_are_not_utf8_matter_only_where_used(self):
        text = "site,length\nÉtang,10\nÉtang,14\n".encode("cp1252")
        self.check(text, 2, 12)
        self.stops(text, "--by site", "line 2", "--encoding CP1252", "CP932")

    def test_labels_are_grouped_and_ordered(self):
        found = self.read("site,x\nP\u00e9 10,1\n Pe\u0301 10 ,2\nP\u00e9 9,3\np\u00e9 9,4\n", "--by site")
        self.assertEqual([(s["name"], s["n"]) for s in found["samples"]], [("Pé 9", 1), ("Pé 10", 2), ("pé 9", 1)])
        self.assertIn("letter case", found["reading"]["notes"][0])
        found = self.read("x,2 Feb 2021,5 Jan 2021,1 Dec 2020\n1,1,2,3\n2,4,1,1\n", "--layout wide")
        self.assertEqual([s["name"] for s in found["samples"]], ["1 Dec 2020", "5 Jan 2021", "2 Feb 2021"])

    def test_each_sample_has_its_own_step(self):
        write("x.csv", site=["a"] * 200 + ["b"] * 200, length=ideal((200, 50, 3)) + [5 * x for x in ideal((200, 10, 1), decimals=0)])
        self.assertEqual([s["width"] for s in self.results("read x.csv --by site")["samples"]], [0.1, 5])

    def test_a_workbook_with_dates_shared_strings_and_errors(self):
        found = self.results(f"read {FIXTURES}/catch.xlsx --sheet Catch -c 'length (mm)' --by date")["samples"]
        self.assertEqual([(s["name"], s["n"], s["missing"]) for s in found], [("2021-05-13", 3, 1), ("2021-06-02", 2, 0)])
        self.refused(f"read {FIXTURES}/catch.xlsx -c girth", "--sheet")
        self.refused(f"read {FIXTURES}/catch.xlsx --sheet Nets", "--sheet Catch")

    def test_standard_input(self):
        self.assertIn("12.0", self.call("read -", input="length\n10\n14\n").stdout)
        self.assertIn("empty", self.call("read -", 1, stdin=subprocess.DEVNULL).stderr)

    def test_input_past_a_limit_or_of_another_kind(self):
        self.stops('length\n"' + "9" * 3_000_000, "", "line 2", "MB")
        self.stops("1," * 20_000, "", "16384 columns")
        self.stops("id,x\n" + "".join(f"a{i},1\n" for i in range(20_001)), "--by id", "20000")
        self.stops(b"\xd0\xcf\x11\xe0" + bytes(60), "", ".xlsx")


if __name__ == "__main__":
    unittest.main()
