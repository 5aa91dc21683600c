"""Samples of animals whose true groups are known, and how well a fit finds those groups.

A folder holds one CSV file for each sample: a header, then a size and a numeric label on each row.
A file with a third column, which comes first and is a date, holds a sample for each date. An
optional index.tsv gives each file's `name`, its `kind` (age, sex, species or instar), its `set`
(the species, then a comma and the source), what its `size` is, and mclust's scores.
"""

import csv
import json
import subprocess
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean, pstdev
from typing import Any

from peers import PROGRAM
from simulate import Cohort

LEAST_ANIMALS = 60
MOST_DATES = 6
LEAST_SHARE = 0.05


@dataclass
class Labelled:
    name: str
    kind: str
    source: str
    sizes: list[float]
    labels: list[float]
    dated: bool = False
    is_mass: bool = False
    mclust: dict[str, float] = field(default_factory=dict)

    @property
    def species(self) -> str:
        return self.source.split(",")[0]

    def members(self) -> dict[float, list[float]]:
        members: dict[float, list[float]] = defaultdict(list)
        for size, label in zip(self.sizes, self.labels):
            members[label].append(size)
        return dict(sorted(members.items()))

    def step(self) -> float:
        distinct = sorted(set(self.sizes))
        return min(b - a for a, b in zip(distinct, distinct[1:]))

    def groups(self) -> list[Cohort]:
        least_sd = self.step() / 2
        return [Cohort(len(own) / len(self.sizes), fmean(own), max(pstdev(own), least_sd)) for own in self.members().values()]


def read_folder(folder: Path) -> list[Labelled]:
    index = folder / "index.tsv"
    about = {row["name"]: row for row in csv.DictReader(index.open(), delimiter="\t")} if index.exists() else {}
    samples = []
    for path in sorted(folder.glob("*.csv")):
        entry = about.get(path.stem, {})
        by_date: dict[str, list[list[str]]] = defaultdict(list)
        for row in list(csv.reader(path.open()))[1:]:
            by_date[row[0] if len(row) > 2 else ""].append(row[-2:])
        for date, rows in [item for item in sorted(by_date.items()) if len(item[1]) >= LEAST_ANIMALS][:MOST_DATES]:
            scores = {key: float(entry[f"mclust_{key}"]) for key in ("ari", "found") if entry.get(f"mclust_{key}") and not date}
            kind = "age" if date else entry.get("kind", "")
            sizes, labels = ([float(row[i]) for row in rows] for i in (0, 1))
            samples.append(Labelled(f"{path.stem} {date}".strip(), kind, entry.get("set", path.stem), sizes, labels, bool(date), "mass" in entry.get("size", ""), scores))
    return samples


def fit_all(samples: Iterable[Labelled], options: Callable[[Labelled], Sequence[str]] = lambda _: (), program: Path = PROGRAM) -> list[Any]:
    def fit(sample: Labelled) -> Any:
        text = "".join(f"{size!r}\n" for size in sample.sizes)
        command = [str(program), "-", "--json", "--threads=1", *options(sample)]
        done = subprocess.run(command, input="size\n" + text, capture_output=True, text=True, check=True)
        return json.loads(done.stdout)["samples"][0]

    with ThreadPoolExecutor() as pool:
        return list(pool.map(fit, samples))


def matches(cohort: Any, group: Cohort) -> bool:
    """The definition of a real cohort."""
    return bool(abs(cohort["mean"] - group.mean) < group.sd / 2 and 2 / 3 < cohort["weight"] / group.weight < 1.5)
