#!/usr/bin/env python3
"""Simulation-based calibration of the sampler (Talts and others 2018).

Parameters are drawn from the prior, and sizes from them. If the sampler is right, the rank of each
true value among its posterior draws is uniform.
"""

import argparse
import csv
import math
import random
import subprocess
import tempfile
from pathlib import Path

from peers import PROGRAM, write_csv
from simulate import Cohort, draw, rounded

PRIOR = ["weights=4,4", "means=40,60", "mean-sd=3", "precision=12,200"]
BINS, KEPT = 10, 199
CHI_SQUARED_999 = 27.88  # on 9 df

# The name, family, spread, step, and least size caught.
CASES = [
    ("conjugate draws", "normal", "unequal", 0.0, 0.0),
    ("weights and Metropolis", "gamma", "cv", 2.0, 0.0),
    ("Metropolis alone", "normal", "equal", 2.0, 37.0),
]


def from_prior(rng: random.Random, spread: str) -> list[Cohort]:
    weight, means = rng.betavariate(4, 4), [rng.gauss(40, 3), rng.gauss(60, 3)]
    sds = [1 / math.sqrt(rng.gammavariate(12, 1 / 200)) for _ in means]
    if spread != "unequal":
        sds[1] = sds[0] * (means[1] / means[0] if spread == "cv" else 1)
    return sorted(map(Cohort, [weight, 1 - weight], means, sds), key=lambda c: c.mean)


def ranks(rng: random.Random, case: tuple[str, str, str, float, float], folder: Path) -> dict[str, int]:
    _, family, spread, step, least = case
    cohorts = from_prior(rng, spread)
    sizes = [x for x in draw(rng, cohorts, 2000, family == "gamma") if x >= least][:80]
    path = write_csv(folder / "x.csv", ["length"], [[x] for x in (rounded(sizes, step) if step else sizes)])
    words = (
        PROGRAM, path, "-k", 2, "--family", family, "--spread", spread, "--width", step, "--keep-strays",
        "--dispersion", 1, "--gibbs", "--chains", 1, "--burn-in", 1000, "--thin", 10,
        "--iterations", 1000 + 10 * (KEPT + 1), "--out", folder,
        *(f"--prior={p}" for p in PRIOR), *([f"--range={least}:"] if least else []),
    )
    # With no gnuplot on the path the tables are still written, and no time goes into figures.
    (folder / "draws.csv").unlink(missing_ok=True)
    subprocess.run([str(word) for word in words], capture_output=True, env={"PATH": "/nonexistent"})
    with open(folder / "draws.csv", newline="") as file:
        draws = list(csv.DictReader(file))[:KEPT]
    truth = {"weight1": cohorts[0].weight, "mean1": cohorts[0].mean, "mean2": cohorts[1].mean, "sd2": cohorts[1].sd}
    return {name: sum(float(d[name]) < value for d in draws) for name, value in truth.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=500, help="for each kind of update")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    rng, worst = random.Random(args.seed), 0.0
    print(f"Chi-squared of the ranks in {BINS} bins; 1 in 1,000 exceeds {CHI_SQUARED_999} by chance.")
    with tempfile.TemporaryDirectory() as folder:
        for case in CASES:
            runs = [ranks(rng, case, Path(folder)) for _ in range(args.runs)]
            scores = {}
            for name in runs[0]:
                counts = [sum(run[name] * BINS // (KEPT + 1) == b for run in runs) for b in range(BINS)]
                scores[name] = sum((c - args.runs / BINS) ** 2 for c in counts) / (args.runs / BINS)
            print(f"{case[0]:24}", "  ".join(f"{name} {score:4.1f}" for name, score in scores.items()), flush=True)
            worst = max(worst, *scores.values())
    raise SystemExit(worst > CHI_SQUARED_999)


if __name__ == "__main__":
    main()
