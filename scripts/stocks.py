#!/usr/bin/env python3
"""How well `track` recovers stocks of individuals that break its assumptions, one at a time."""

import json
import math
import random
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, median
from typing import Any

from peers import cohortmix, write_csv

KEYS = ("linf", "k", "z", "l50")


@dataclass
class Quirks:
    own_k: float = 0  # the SD of an animal's log K
    class_size: float = 0  # the SD of a year class's log L-infinity
    hauls: int = 0  # of each date; a haul favours some ages and some sizes
    amplitude: float = 0  # of seasonal growth
    broods: int = 1  # a year
    dates: int = 12  # in a year


KINDS = {"plain": Quirks(), "K varies by 20% among animals": Quirks(own_k=0.2),
         "year classes differ by 5% in size": Quirks(class_size=0.05), "three clustered hauls a date": Quirks(hauls=3),
         "seasonal growth": Quirks(amplitude=0.8), "four dates": Quirks(dates=4), "two broods a year": Quirks(broods=2)}


def usual_truth(rng: random.Random) -> dict[str, float]:
    linf, k = rng.uniform(30, 300), math.exp(rng.uniform(math.log(0.25), math.log(1)))
    return {"linf": linf, "k": k, "z": k * rng.uniform(1.3, 3), "l50": linf * rng.uniform(0.15, 0.35), "t0": rng.random()}


def catches(rng: random.Random, truth: dict[str, float], quirks: Quirks, n: int = 300) -> dict[str, list[tuple[float, int]]]:
    """Each date's animals, with the year in which each one's class had no size."""
    births = [2021 - i / quirks.broods for i in range(quirks.broods * int(7 / truth["z"] + 3))]
    strength = {birth: rng.lognormvariate(0, 0.5) for birth in births}
    linf = {birth: truth["linf"] * rng.lognormvariate(0, quirks.class_size) for birth in births}

    def grown(time: float) -> float:
        return time + quirks.amplitude * math.sin(2 * math.pi * (time - 0.55)) / (2 * math.pi)

    def haul(date: float, size: int) -> list[tuple[float, int]]:
        alive = [birth for birth in births if date > birth + truth["t0"]]
        odds = [strength[b] * math.exp(-truth["z"] * (date - b)) * rng.lognormvariate(0, 0.7 * bool(quirks.hauls)) for b in alive]
        school = rng.lognormvariate(0, 0.025 * bool(quirks.hauls))
        kept: list[tuple[float, int]] = []
        while len(kept) < size:
            for birth in rng.choices(alive, odds, k=size):
                rate, time = truth["k"] * rng.lognormvariate(0, quirks.own_k), grown(date) - grown(rng.gauss(birth + truth["t0"], 0.04))
                length = school * linf[birth] * rng.gauss(1, 0.07) * -math.expm1(-rate * time)
                if length > 0 and rng.random() < 1 / (1 + 19 ** (4 * (1 - length / truth["l50"]))):
                    kept.append((length, int(birth)))
        return kept[:size]

    hauls = max(quirks.hauls, 1)
    return {f"2021-{month + 1:02}-15": [animal for _ in range(hauls) for animal in haul(2021 + (month + 0.5) / 12, n // hauls)]
            for month in range(0, 12, 12 // quirks.dates)}


def track(truth: dict[str, float], samples: dict[str, list[tuple[float, int]]], folder: Path) -> Any:
    step = 1 if truth["linf"] < 100 else 5
    tally = Counter((date, step * round(length / step)) for date, animals in samples.items() for length, _ in animals)
    path = write_csv(folder / "stock.csv", ["date", "length", "count"], [[*key, count] for key, count in tally.items()])
    return json.loads(cohortmix("track", path, "--by", "date", "--json"))["growth"]


def main() -> None:
    rng, stocks = random.Random(5), int(sys.argv[1]) if sys.argv[1:] else 60
    print("| Stocks | Credible | Error of L∞ | K | Z | L50 | Intervals that cover L∞ | K | Z | L50 | Seasonal | Warned |")
    print("|---" + "|--:" * 11 + "|")
    with tempfile.TemporaryDirectory() as folder:
        for name, quirks in KINDS.items():
            truths = [usual_truth(rng) for _ in range(stocks)]
            fits = [track(truth, catches(rng, truth, quirks), Path(folder)) for truth in truths]
            errors = {key: [abs(fit[key] / truth[key] - 1) for fit, truth in zip(fits, truths)] for key in KEYS}
            covered = [fmean(fit[f"{key}_interval"][0] <= truth[key] <= fit[f"{key}_interval"][1] for fit, truth in zip(fits, truths))
                       for key in KEYS]
            shares = [*covered, fmean(fit["curve"] == "seasonal" for fit in fits), fmean(bool(fit["warnings"]) for fit in fits)]
            credible = fmean(linf < 0.1 and k < 0.2 for linf, k in zip(errors["linf"], errors["k"]))
            cells = [name, f"{credible:.0%}", *(f"{median(errors[key]):.1%}" for key in KEYS), *(f"{share:.0%}" for share in shares)]
            print("| " + " | ".join(cells) + " |", flush=True)


if __name__ == "__main__":
    main()
