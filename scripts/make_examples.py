#!/usr/bin/env python3
"""Writes the simulated examples in data/."""

import math
import random
from collections import Counter
from itertools import zip_longest
from pathlib import Path

from peers import write_csv
from simulate import PERCH, draw, rounded, survey

DATA = Path(__file__).resolve().parent.parent / "data"


def main() -> None:
    rng = random.Random(11)
    lengths = rounded(draw(rng, PERCH, 900, skewed=True), 1)
    write_csv(DATA / "lengths.csv", ["length_mm"], [[int(x)] for x in lengths])

    tally = Counter(int(x // 10) * 10 for x in lengths)
    classes = range(min(tally), max(tally) + 1, 10)
    write_csv(DATA / "tally.csv", ["length_mm", "count"], [[f"{c}-{c + 9}", tally[c]] for c in classes])

    sites = {name: rounded(draw(rng, PERCH[:3], n), 1) for name, n in [("North", 160), ("South", 120)]}
    columns = zip_longest(*([int(x) for x in sizes] for sizes in sites.values()), fillvalue="")
    write_csv(DATA / "columns.csv", list(sites), columns)

    midpoints = range(50, 200, 10)
    rows = [[name, *(rounded(sizes, 10).count(m) for m in midpoints)] for name, sizes in sites.items()]
    write_csv(DATA / "transposed.csv", ["site", *midpoints], rows)

    months = {date: Counter(rounded(sizes, 2)) for date, sizes in survey(rng, 12, 300).items()}
    counts = [[size, *(month[size] for month in months.values())] for size in range(18, 176, 2)]
    write_csv(DATA / "monthly.csv", ["length_mm", *months], counts)

    stages = rng.choices(range(5), [2, 4, 5, 6, 3], k=400)
    widths = [0.31 * 1.42**stage * rng.gauss(1, 0.05) for stage in stages] + [0.19, 1.92, 2.35]
    write_csv(DATA / "instars.csv", ["head_mm"], [[f"{x:.2f}"] for x in rng.sample(widths, len(widths))])

    catch: list[list[object]] = []
    for year, strengths in {2021: [5, 6, 2, 2, 1], 2022: [2, 4, 5, 1, 1], 2023: [7, 1, 3, 3, 1]}.items():
        aged: Counter[int] = Counter()
        for age in rng.choices(range(1, 6), strengths, k=600):
            length = round(420 * (1 - math.exp(-0.3 * age)) * rng.gauss(1, 0.08))
            aged[length // 20] += 1
            catch.append([year, length, "" if year == 2022 or aged[length // 20] > 5 else "5+" if age == 5 else age])
    write_csv(DATA / "aged.csv", ["year", "length_mm", "age"], catch)

    birds = [[site, net + 1, round(rng.gauss(112 if rng.random() < males else 100, 4), 1)]
             for site, males in {"Dunes": 0.3, "Estuary": 0.5, "Marsh": 0.55, "Reef": 0.75}.items()
             for net in range(6) for _ in range(4 if site == "Marsh" else 20)]
    write_csv(DATA / "sites.csv", ["site", "net", "wing_mm"], birds)


if __name__ == "__main__":
    main()
