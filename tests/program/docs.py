"""The manual's commands run, and print the lines that it shows."""

import os
import re
import subprocess
import unittest

from support import PROGRAM, ROOT, Case

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


class Docs(Case):
    def run_page(self, page):
        path = {**os.environ, "PATH": f"{PROGRAM.parent}:{os.environ['PATH']}"}
        printed = []
        for kind, block in re.findall(r"```(\w+)\n(.*?)```", page.read_text(encoding="utf-8"), re.S):
            for line in block.splitlines():
                if kind == "sh" and line.startswith(("cohortmix ", "gnuplot ")):
                    done = subprocess.run(line, shell=True, env=path, capture_output=True, encoding="utf-8")
                    self.assertEqual(done.returncode, 0, f"{line}\n{done.stderr}")
                    printed = done.stdout.splitlines()
                elif kind == "output":
                    self.assertIn(line, printed)

    def test_commands_and_their_output(self):
        for page in PAGES:
            with self.subTest(page=page.name):
                self.run_page(page)

    def test_links_lead_somewhere(self):
        for page in PAGES:
            for target in re.findall(r"\]\(([^)#]+)", page.read_text(encoding="utf-8")):
                self.assertTrue((page.parent / target).exists(), f"{target} in {page.name}")

    def test_the_man_page_has_every_option_and_no_other(self):
        manual = (ROOT / "man" / "cohortmix.1").read_text().replace("\\-", "-")
        option = r"--[a-z][a-z-]+"
        self.assertEqual(set(re.findall(option, manual)), set(re.findall(option, self.call("--help").stdout)))

    def test_completion_offers_options_and_their_values(self):
        def offered(*words):
            script = f'. "{ROOT}/completion/cohortmix"; COMP_WORDS=(x {" ".join(words)}); COMP_CWORD={len(words)}; _cohortmix "{PROGRAM}"; echo "${{COMPREPLY[@]}}"'
            return subprocess.run(["bash", "-c", script], capture_output=True, text=True).stdout.split()

        self.assertEqual(offered("--co"), ["--column", "--count", "--cohorts", "--columns"])
        self.assertEqual(offered("--family", "g"), ["gamma"])


if __name__ == "__main__":
    unittest.main()
