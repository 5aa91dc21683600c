#!/usr/bin/env python3
"""keys.py FOLDER: the age composition that cohortmix misplaces, beside a plain age-length key's."""

import random
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from statistics import fmean

from labelled import Labelled, read_folder
from peers import samples_of, write_csv

DESIGNS = [(2, 15), (5, 15), (10, 30)]  # animals aged in each of so many strata
REPEATS = 3


def misplaced(shares: dict[float, float], sample: Labelled) -> float:
    return 1 - sum(min(shares.get(age, 0), n / len(sample.labels)) for age, n in Counter(sample.labels).items())


def errors_of(sample: Labelled, quota: int, strata: int, rng: random.Random, file: Path) -> tuple[float, float]:
    least, span = min(sample.sizes), max(sample.sizes) - min(sample.sizes)
    rows: dict[int, list[int]] = defaultdict(list)
    for row, size in enumerate(sample.sizes):
        rows[min(int((size - least) / span * strata), strata - 1)].append(row)
    key: dict[float, float] = defaultdict(float)
    aged: set[int] = set()
    for stratum in rows.values():
        chosen = rng.sample(stratum, min(quota, len(stratum)))
        aged.update(chosen)
        for row in chosen:
            key[sample.labels[row]] += len(stratum) / len(chosen) / len(sample.sizes)
    write_csv(file, ["length", "age"], [[size, sample.labels[row] if row in aged else ""] for row, size in enumerate(sample.sizes)])
    cohorts = samples_of(file, "-c", "length", "--known", "age")[0]["cohorts"]
    return misplaced(key, sample), misplaced({cohort.get("age"): cohort["weight"] for cohort in cohorts}, sample)


def main() -> None:
    rng = random.Random(1)
    samples = [s for s in read_folder(Path(sys.argv[1]))
               if s.kind == "age" and not s.dated and len(s.sizes) >= 300 and 3 <= len(set(s.labels)) <= 12]
    print(f"{len(samples)} samples\n\n| Aged | Plain key | cohortmix |\n|---|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for quota, strata in DESIGNS:
            errors: dict[str, list[tuple[float, float]]] = defaultdict(list)
            for sample in samples * REPEATS:
                errors[sample.source].append(errors_of(sample, quota, strata, rng, Path(folder, "aged.csv")))
            key, ours = (fmean(fmean(pair[i] for pair in own) for own in errors.values()) for i in range(2))
            print(f"| {quota} in each of {strata} strata | {key:.1%} | {ours:.1%} |")


if __name__ == "__main__":
    main()
