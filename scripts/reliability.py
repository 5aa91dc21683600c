#!/usr/bin/env python3
"""Fits the weights of src/infer/reliability.c to folders of labelled samples, and scores them.

The scores are for species that were left out of the fit. See labelled.py for the form of a folder.
"""

import argparse
import math
import random
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, median, pvariance

from labelled import LEAST_SHARE, Labelled, fit_all, matches, read_folder
from simulate import Cohort, rounded, year_classes

# Real samples are seldom clean, so simulated ones show what a clean cohort is worth.
SIMULATED, SIMULATED_WEIGHT = 300, 0.17
RIDGE = 1.0


@dataclass
class Case:
    species: str
    terms: list[float]
    real: bool
    share: float
    lumped: bool
    holds_several: bool


def simulated(rng: random.Random, number: int) -> Labelled:
    n = rng.choice([150, 400, 1000, 3000])
    cohorts = year_classes(rng, n)
    if number % 6 == 0:
        ratio, cv = rng.uniform(1.25, 1.6), rng.uniform(0.03, 0.07)
        power = rng.choice([1, 3])  # lengths or masses
        cohorts = [Cohort(1, 50 * ratio ** (power * j), 50 * power * cv * ratio ** (power * j)) for j in range(rng.randint(2, 4))]
    labels = rng.choices(range(len(cohorts)), [c.weight for c in cohorts], k=n)
    sizes = [rng.gammavariate((c.mean / c.sd) ** 2, c.sd**2 / c.mean) for j in labels for c in [cohorts[j]]]
    return Labelled("", "", "", rounded(sizes, 0.5), [float(j) for j in labels])


def cases_of(samples: list[Labelled]) -> list[Case]:
    cases = []
    for sample, fit in zip(samples, fit_all(samples)):
        groups = sample.groups()
        edge = fit["cutoffs"][-1]["size"] if fit["cutoffs"] else -math.inf
        beyond = [label for size, label in zip(sample.sizes, sample.labels) if size > edge]
        several = max(map(beyond.count, set(beyond)), default=0) < 0.8 * len(beyond)
        for cohort in fit["cohorts"]:
            real = any(matches(cohort, group) for group in groups)
            cases.append(Case(sample.species, cohort["reliability_terms"], real, cohort["weight"], cohort["lumped"], several))
    return cases


def chance(weights: list[float], case: Case) -> float:
    return 1 / (1 + math.exp(-sum(w * t for w, t in zip(weights, case.terms))))


def solve(matrix: list[list[float]], right: list[float]) -> list[float]:
    """Gauss-Jordan elimination, for a positive definite matrix."""
    rows = [[*row, value] for row, value in zip(matrix, right)]
    for i, pivot in enumerate(rows):
        pivot[:] = [x / pivot[i] for x in pivot]
        for row in rows:
            if row is not pivot:
                row[:] = [x - row[i] * p for x, p in zip(row, pivot)]
    return [row[-1] for row in rows]


def regress(cases: list[Case]) -> list[float]:
    """Logistic regression by Newton's steps, with a ridge on all but the constant."""
    n = len(cases[0].terms)
    weights = [0.0] * n
    for _ in range(6):
        curvature = [[RIDGE * (i == j > 0) for j in range(n)] for i in range(n)]
        slope = [-RIDGE * (i > 0) * w for i, w in enumerate(weights)]
        for case in cases:
            p, worth = chance(weights, case), 1 if case.species else SIMULATED_WEIGHT
            for i, term in enumerate(case.terms):
                slope[i] += worth * (case.real - p) * term
                factor = worth * p * (1 - p) * term
                curvature[i] = [c + factor * t for c, t in zip(curvature[i], case.terms)]
        weights = [w + step for w, step in zip(weights, solve(curvature, slope))]
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    samples = [sample for folder in parser.parse_args().folders for sample in read_folder(folder)]
    rng = random.Random(1)
    real, clean = cases_of(samples), cases_of([simulated(rng, i) for i in range(SIMULATED)])

    weights = regress(real + clean)
    print("weights: {" + ", ".join(f"{w:.2f}" for w in weights) + "}")

    scored: list[tuple[float, bool]] = []
    species = sorted({case.species for case in real})
    for name in species:
        without = regress([case for case in real if case.species != name] + clean)
        scored += [(chance(without, case), case.real) for case in real if case.species == name and case.share >= LEAST_SHARE]
    skill = 1 - fmean((said - truth) ** 2 for said, truth in scored) / pvariance([float(truth) for _, truth in scored])
    print(f"{len(samples)} samples of {len(species)} species, {len(scored)} cohorts; Brier skill {skill:.2f}")
    print("| Word | Cohorts | Mean reliability | Real |\n|---|--:|--:|--:|")
    for word, low, high in [("likely", 0.7, 1), ("unsure", 0.3, 0.7), ("doubtful", 0, 0.3)]:
        band = [pair for pair in scored if low <= pair[0] < high]
        print(f"| {word} | {len(band)} | {fmean(p for p, _ in band):.0%} | {fmean(t for _, t in band):.0%} |")
    lumped = [case.holds_several for case in real if case.lumped]
    print(f"{len(lumped)} called lumped, of which {fmean(lumped or [False]):.0%} hold several groups; "
          f"so are {fmean(case.lumped for case in clean):.1%} of clean simulated cohorts")
    print(f"Median for clean simulated cohorts: {median(chance(weights, case) for case in clean):.2f}")


if __name__ == "__main__":
    main()
