"""When an allocation is refused, the program says so or is unharmed. It never crashes or misleads."""

import os
import shlex
import subprocess
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from support import FIXTURES, PROGRAM, Case, ideal, write

REFUSING = PROGRAM.parent / "tests" / "faults" / "allocation"
TRIES = int(os.environ.get("TRIES", 40))


class RefusedAllocations(Case):
    def run_refusing(self, line, at, **variables):
        """What a run leaves: its status, its output and its files; and its last message."""
        folder = Path(f"run-{at}-{len(variables)}")
        folder.mkdir()
        done = subprocess.run([REFUSING, *shlex.split(line), "--threads=1"], cwd=folder, capture_output=True,
                              encoding="utf-8", env={**os.environ, "REFUSE_AT": str(at), **variables})
        files = {path.name: path.read_bytes() for path in folder.iterdir()}
        return (done.returncode, done.stdout, files), done.stderr

    def survives(self, line, **variables):
        whole, said = self.run_refusing(line, 0, **variables)
        self.assertEqual(whole[0], 0, said)
        count = int(said.split()[-1])
        places = self.rng.sample(range(1, count + 1), min(count, TRIES))
        with ThreadPoolExecutor(2) as pool:
            runs = list(pool.map(lambda at: self.run_refusing(line, at, **variables), places))
        for at, (left, said) in zip(places, runs):
            if left != whole:
                self.assertEqual(left[0], 1, f"allocation {at}: {said}")
                self.assertIn("out of memory", said.splitlines()[-1], f"allocation {at}")
                self.assertLessEqual(left[2].items(), whole[2].items(), f"allocation {at}")
        self.assertTrue(any(left != whole for left, _ in runs))

    def sizes(self):
        return "../" + write("x.csv", length=ideal((60, 20, 2), (40, 31, 3), decimals=0))

    def test_a_choice_and_its_report(self):
        self.survives(f"{self.sizes()} -k 1:2 --bootstrap 10")

    def test_the_json(self):
        self.survives(f"{self.sizes()} -k 2 --family normal --spread equal --json", REFUSE_JSON="1")

    def test_the_sampler_and_a_figure(self):
        self.survives(f"{self.sizes()} -k 2 --family gamma --spread cv --gibbs --iterations 100 --plot a.gp")

    def test_groups_and_a_test_of_the_count(self):
        self.survives(f"{self.sizes()} --groups sexes --test-count 19")

    def test_planning(self):
        self.call(f"{self.sizes()[3:]} -k 2 -o fit")
        self.survives("plan ../fit/model.json --animals 30")

    def test_known_animals_in_several_samples(self):
        self.survives("../data/penguins.csv -c body_mass_g --by species --known sex --cluster species --family normal --spread equal")

    def test_several_traits(self):
        self.survives("../data/penguins.csv -c bill_length_mm -c body_mass_g --known species --spread equal --bootstrap 10")

    def test_tracking(self):
        line = "track ../data/monthly.csv --layout wide --samples 2-4 --family normal --spread cv"
        self.survives(line + " --bootstrap 10")
        self.survives(line + " --growth none -k 1:3", REFUSE_JSON="1")

    def test_a_workbook(self):
        self.survives(f"read {FIXTURES}/catch.xlsx --sheet Catch -c 3")

    def test_classifying(self):
        self.call(f"{self.sizes()[3:]} -k 2 -o fit")
        self.survives("classify ../fit/model.json ../x.csv")


if __name__ == "__main__":
    unittest.main()
