"""Simulated animals whose true cohorts are known, for the studies and the examples."""

import math
import random
from dataclasses import dataclass


@dataclass
class Cohort:
    weight: float
    mean: float
    sd: float


def draw(rng: random.Random, cohorts: list[Cohort], n: int, skewed: bool = False) -> list[float]:
    picked = rng.choices(cohorts, [c.weight for c in cohorts], k=n)
    if skewed:
        return [rng.gammavariate((c.mean / c.sd) ** 2, c.sd**2 / c.mean) for c in picked]
    return [rng.gauss(c.mean, c.sd) for c in picked]


def rounded(sizes: list[float], step: float) -> list[float]:
    return [round(step * round(size / step), 6) for size in sizes]


def length_at(age: float, linf: float, k: float) -> float:
    return -linf * math.expm1(-k * age)


def year_classes(rng: random.Random, n: int) -> list[Cohort]:
    """Up to six ages on a growth curve: 2 SDs apart, and 10 of n animals in each, at least."""
    while True:
        linf, k, first_age = rng.uniform(100, 900), rng.uniform(0.12, 0.6), rng.uniform(0.5, 1.4)
        cv, power, mortality = rng.uniform(0.04, 0.12), rng.random(), rng.uniform(0.1, 0.8)
        youngest = length_at(first_age, linf, k)
        cohorts = []
        for age in range(rng.randint(1, 6)):
            mean = length_at(first_age + age, linf, k)
            sd = cv * youngest * (mean / youngest) ** power * rng.lognormvariate(0, 0.1)
            cohorts.append(Cohort(rng.lognormvariate(-mortality * age, 0.4), mean, sd))
        total = sum(c.weight for c in cohorts)
        apart = all(b.mean - a.mean >= a.sd + b.sd for a, b in zip(cohorts, cohorts[1:]))
        if apart and all(n * c.weight / total >= 10 for c in cohorts):
            return cohorts


PERCH = [Cohort(0.42, 68, 6.1), Cohort(0.3, 118, 9.4), Cohort(0.19, 156, 11.7), Cohort(0.09, 191, 14)]


def survey(rng: random.Random, months: int, n: int) -> dict[str, list[float]]:
    """Monthly samples from 2023 on, of a stock with Linf 160, K 0.6 and size zero on 1 April."""
    strength = [rng.lognormvariate(0, 0.4) for _ in range(months // 12 + 6)]
    samples = {}
    for month in range(months):
        ages = [(month + 0.5) / 12 + 3.75 - year for year in range(len(strength))]
        cohorts = [
            Cohort(s * math.exp(-0.9 * age), length_at(age, 160, 0.6), 0.07 * length_at(age, 160, 0.6))
            for s, age in zip(strength, ages)
            if 0.25 < age < 4.25
        ]
        samples[f"{2023 + month // 12}-{month % 12 + 1:02}-15"] = draw(rng, cohorts, n)
    return samples
