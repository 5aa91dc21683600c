#!/usr/bin/env python3
"""How often the default answer has the wrong number of cohorts, beside mclust's if it is installed."""

import argparse
import random
import tempfile
from collections.abc import Callable
from pathlib import Path

from peers import r_numbers, samples_of, write_csv
from simulate import draw, rounded, year_classes

Spoiler = Callable[[random.Random, list[float], float], list[float]]


def clean(rng: random.Random, sizes: list[float], least_sd: float) -> list[float]:
    return rounded(sizes, rng.choice([step for step in (0.1, 0.5, 1, 2, 5) if step <= least_sd]))


def heaped(rng: random.Random, sizes: list[float], least_sd: float) -> list[float]:
    hasty, coarse = rng.uniform(0.15, 0.7), 10 if least_sd > 9 else 5
    return [rounded([size], coarse if rng.random() < hasty else 1)[0] for size in sizes]


def raised(rng: random.Random, sizes: list[float], _: float) -> list[float]:
    factors = [rng.randint(5, 25) for _ in range(4)]
    return [size for size in rounded(sizes, 1) for _ in range(rng.choice(factors))]


def mistyped(rng: random.Random, sizes: list[float], _: float) -> list[float]:
    slips = rng.randint(1, 3)
    return rounded([10 * size for size in sizes[:slips]] + sizes[slips:], 0.1)


KINDS: dict[str, tuple[Spoiler, list[int]]] = {
    "clean": (clean, [120, 300, 800, 2000, 6000]),
    "heaped": (heaped, [800, 2000, 6000]),
    "raised": (raised, [300, 800]),
    "mistyped": (mistyped, [300, 800, 2000]),
}


def share_wrong(found: list[float], truth: list[int]) -> str:
    return f"{sum(f != t for f, t in zip(found, truth)) / len(found):.1%}" if found else "-"


def study(kind: str, samples: int, peer_samples: int, rng: random.Random, path: Path) -> str:
    spoil, sample_sizes = KINDS[kind]
    truth, rows = [], []
    for number in range(samples):
        n = rng.choice(sample_sizes)
        cohorts = year_classes(rng, n)
        sizes = spoil(rng, draw(rng, cohorts, n, rng.random() < 0.5), min(c.sd for c in cohorts))
        truth.append(len(cohorts))
        rows += [(number, size) for size in sizes]
    results = samples_of(write_csv(path, ["sample", "length"], rows), "--by", "sample")
    ours = [result["model"]["k"] if "model" in result else 0 for result in results]
    fits = [result for result in results if "model" in result]
    theirs = r_numbers(
        "mclust",
        f"d <- read.csv('{path}')\n"
        f"for (x in head(split(d$length, d$sample), {peer_samples})) "
        "cat(max(0, tryCatch(Mclust(x, verbose=FALSE)$G, error=function(e) 0)), '')",
    )
    rules = [
        sum(bool(fit["strays"]) for fit in fits),
        sum(fit["fitted_width"] > fit["width"] for fit in fits),
        sum(fit["dispersion"] > 1 for fit in fits),
        sum(min(c["bic"] for c in fit["candidates"]) < fit["model"]["bic"] - 0.01 for fit in fits),
    ]
    cells = [kind, share_wrong(ours, truth), share_wrong(theirs, truth)]
    return "| " + " | ".join(cells + [f"{count / samples:.1%}" for count in rules]) + " |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--samples", type=int, default=1000, help="of each kind")
    parser.add_argument("--peer-samples", type=int, default=100, help="of those, for mclust")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    print("| Samples | cohortmix wrong | mclust wrong | Strays | Heaping | Dispersion | Passed over |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for kind in KINDS:
            rng = random.Random(f"{args.seed} {kind}")
            print(study(kind, args.samples, args.peer_samples, rng, Path(folder) / "x.csv"), flush=True)


if __name__ == "__main__":
    main()
