#!/usr/bin/env python3
"""Estimates the priors of --groups from folders of labelled samples; see labelled.py for their form.

It prints src/groups/shapes.c. With --judge it scores the program on the samples instead, each time
under priors that were estimated without the species being scored.
"""

import argparse
import math
import re
import subprocess
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from statistics import fmean, median
from typing import Any

from labelled import LEAST_SHARE, Labelled, fit_all, matches, read_folder
from peers import PROGRAM
from simulate import Cohort

OPTIONS = {"age": "ages", "sex": "sexes", "species": "species", "instar": "instars"}
Line = tuple[float, float, float]  # intercept, slope, SD

# Rough values from general biology, which weigh as much as one species. Each is a typical x and y, a
# slope and an SD; a kind with few species would otherwise get a prior that is too sure of itself.
TYPICAL: dict[str, list[tuple[float, float, float, float]]] = {
    "age": [(0, -1.2, 0, 0.7), (-1.7, -2.1, 0.6, 0.5), (-1.2, -2.2, 0.3, 0.5), (0.2, -0.7, 0, 0.25), (0, 0, 0, 2), (0, -0.5, 0, 1)],
    "sex": [(0, -2.6, 0, 0.9), (-2.6, -2.6, 0, 0.9), (-2.6, -3, 0.3, 0.6), (0.07, 0, 0, 0.2), (0, 0, 0, 0.7), (0, 0, 0, 0.7)],
    "species": [(0, -1.6, 0, 0.9), (-1.6, -1.6, 0, 0.9), (-1.6, -2.9, 0, 0.6), (0.2, -0.87, 0, 0.3), (0, 0, 0, 1.5), (0, 0, 0, 1.5)],
    "instar": [(0, -1.05, 0, 0.4), (-1.05, -1.1, 0.9, 0.2), (-1.05, -3, 0, 0.5), (0.35, -0.9, 0, 0.3), (0, 0, 0, 1.6), (0, 0, 0, 1.6)],
}
# How much of a group's log CV the next keeps. Among ages it returns toward the usual CV.
PERSISTENCE = {"age": 0.7, "sex": 1.0, "species": 0.7, "instar": 0.7}
LEAST_IN_GROUP, LEAST_GAP, FOLDS = 12, 0.01, 5

# A group with less of its sample than this says little about the shape of groups.
LEAST_TO_LEARN_FROM = 0.03


def chain_of(sample: Labelled, least: int) -> list[Cohort]:
    """The groups of at least so many animals, by rising mean, as lengths."""
    groups = [g for g in sample.groups() if g.weight * len(sample.sizes) >= least and g.weight >= (LEAST_TO_LEARN_FROM if least > 2 else 0.002)]
    if sample.is_mass:
        groups = [Cohort(g.weight, g.mean ** (1 / 3), g.sd / 3 * g.mean ** (-2 / 3)) for g in groups]
    return sorted(groups, key=lambda g: g.mean)[:9]


def points_of(groups: list[Cohort], persistence: float) -> list[list[tuple[float, float]]]:
    """The x and y that these groups give each of the six regressions."""
    pairs = list(zip(groups, groups[1:]))
    gaps = [max(math.log(b.mean / a.mean), LEAST_GAP) for a, b in pairs]
    log_gaps, log_cvs = [math.log(r) for r in gaps], [math.log(g.sd / g.mean) for g in groups]
    shares = [math.log(b.weight / a.weight) for a, b in pairs]
    return [
        [(0, y) for y in log_gaps[:1]],
        list(zip(log_gaps, log_gaps[1:])),
        list(zip(log_gaps[:1], log_cvs)),
        [(r, after - persistence * before) for r, before, after in zip(gaps, log_cvs, log_cvs[1:])],
        [(0, y) for y in shares[:1]],
        list(zip(shares, shares[1:])),
    ]


def regress(points: list[tuple[float, float, float]], typical: tuple[float, float, float, float]) -> Line:
    """Weighted least squares. The slope is drawn toward the typical one, as firmly as by two species."""
    usual_x, usual_y, usual_slope, usual_sd = typical
    points = [*points, (1, usual_x, usual_y)]
    total = sum(w for w, _, _ in points)
    centre_x, centre_y = (sum(point[0] * point[i] for point in points) / total for i in (1, 2))
    spread = sum(w * (x - centre_x) ** 2 for w, x, _ in points)
    firmness = 2 * spread / total
    pull = sum(w * (x - centre_x) * (y - centre_y) for w, x, y in points)
    slope = (pull + firmness * usual_slope) / (spread + firmness) if spread > 0 else usual_slope
    misses = sum(w * (y - centre_y - slope * (x - centre_x)) ** 2 for w, x, y in points)
    return centre_y - slope * centre_x, slope, math.sqrt((misses + usual_sd**2) / total * (1 + 1 / total))


def estimate(samples: list[Labelled], kind: str) -> list[Line]:
    """Each species weighs the same in each regression, however many samples it gave."""
    by_species: list[dict[str, list[tuple[float, float]]]] = [defaultdict(list) for _ in TYPICAL[kind]]
    for sample in samples:
        if sample.kind == kind:
            # A share needs fewer animals than a mean and an SD, and leaving out small ones would bias it.
            # Sexes are near even or else so lopsided that no fit could part them, and the prior is for the first case.
            shapes, shares = (points_of(chain_of(sample, least), PERSISTENCE[kind]) for least in (LEAST_IN_GROUP, 2))
            for own, points in zip(by_species, shapes if kind == "sex" else shapes[:4] + shares[4:]):
                own[sample.species] += points
    lines = [regress([(1 / len(points), x, y) for points in own.values() for x, y in points], typical)
             for own, typical in zip(by_species, TYPICAL[kind])]
    if kind in ("sex", "species"):
        # Whether the larger is the commoner is an accident of which were sampled.
        lines[4:] = [(0, 0, math.hypot(intercept, sd)) for intercept, _, sd in lines[4:]]
    if kind == "instar":
        # The labelled instars were picked out by stage. In the field their shares swing with the date.
        lines[4:] = [(0, 0, sd) for _, _, _, sd in TYPICAL[kind][4:]]
    return lines


def source_of(samples: list[Labelled]) -> str:
    text = '/* Written by scripts/priors.py; docs/performance.md gives the data. */\n#include "groups/prior.h"\n\n'
    text += "const cmx_group_shape cmx_group_shapes[CMX_N_GROUP_KINDS] = {\n"
    names = ["first_gap", "next_gap", "first_cv", "next_cv", "first_share", "next_share"]
    for kind, option in OPTIONS.items():
        lead = f"    [CMX_{option.upper()}] = {{"
        rows = [f".{name} = {{{a:.2f}, {b:.2f}, {sd:.2f}}}" for name, (a, b, sd) in zip(names, estimate(samples, kind))]
        rows.insert(4, f".cv_persistence = {PERSISTENCE[kind]}")
        text += lead + (",\n" + " " * len(lead)).join(rows) + "},\n"
    return text + "};\n"


def build_with(source: str, program: Path) -> None:
    """Links a copy of the built program, with these priors in place of its own."""
    build = PROGRAM.parent
    libraries = re.findall(r"^LIBS = (.*)", (build / "Makefile").read_text(), re.M)[0].split()
    objects = [*(build / "src" / "cli" / f"{file.stem}.o" for file in sorted((build.parent / "src" / "cli").glob("*.c"))), build / "libcohortmix.a"]
    subprocess.run(["cc", "-fopenmp", f"-I{build.parent / 'src'}", "-xc", "-", "-xnone", *map(str, objects), *libraries, "-o", str(program)],
                   input=source, text=True, check=True)


def rand_index(pairs: list[tuple[int, float]]) -> float:
    def together(counts: Counter[Any]) -> float:
        return sum(n * (n - 1) / 2 for n in counts.values())

    rows, columns = together(Counter(a for a, _ in pairs)), together(Counter(b for _, b in pairs))
    by_chance = rows * columns / math.comb(len(pairs), 2)
    return (together(Counter(pairs)) - by_chance) / ((rows + columns) / 2 - by_chance)


def scores_of(sample: Labelled, fit: Any) -> dict[str, float]:
    """Cohorts and groups under 5% of the sample are not judged, nor groups under 10 animals."""
    groups, cuts = dict(zip(sample.members(), sample.groups())), fit["cutoffs"]
    weights = [cohort["weight"] for cohort in fit["cohorts"]]
    first = cuts[0]["below"] if cuts else 1 + weights.index(max(weights))
    given = [[first, *(cut["above"] for cut in cuts if cut["size"] < size)][-1] for size in sample.sizes]
    real, covered, widths = [], [], []
    for number, cohort in enumerate(fit["cohorts"], 1):
        held = Counter(label for own, label in zip(given, sample.labels) if own == number)
        if cohort["weight"] >= LEAST_SHARE and held:
            main, (lower, upper) = groups[held.most_common(1)[0][0]], cohort["mean_interval"] or (0, 0)
            real.append(any(matches(cohort, group) for group in groups.values()))
            covered.append(lower <= main.mean <= upper)
            widths.append((upper - lower) / main.sd)
    large = [g for g in groups.values() if g.weight >= max(LEAST_SHARE, 10 / len(sample.sizes))]
    return {"ari": rand_index(list(zip(given, sample.labels))),
            "found": fmean(any(matches(cohort, group) for cohort in fit["cohorts"]) for group in large),
            "real": fmean(real), "covered": fmean(covered), "width": median(widths)}


def row_of(title: str, scored: list[tuple[Labelled, dict[str, float]]]) -> str:
    """Each species and source weighs the same."""
    cells = [title]
    for key, form in [("ari", ".3f"), ("found", ".0%"), ("real", ".0%"), ("covered", ".0%"), ("width", ".1f")]:
        by_source = defaultdict(list)
        for sample, scores in scored:
            if key in scores:
                by_source[sample.kind, sample.source].append(scores[key])
        cells.append(format(fmean(map(fmean, by_source.values())), form) if by_source else "")
    return "| " + " | ".join(cells) + " |"


def judge(samples: list[Labelled]) -> None:
    single = [sample for sample in samples if sample.kind in OPTIONS and not sample.dated]
    species = sorted({sample.species for sample in single})
    told: list[tuple[Labelled, dict[str, float]]] = []
    with tempfile.TemporaryDirectory() as folder:
        for left_out in (species[fold::FOLDS] for fold in range(FOLDS)):
            program, own = Path(folder) / "cohortmix", [sample for sample in single if sample.species in left_out]
            build_with(source_of([sample for sample in samples if sample.species not in left_out]), program)
            told += zip(own, map(scores_of, own, fit_all(own, lambda sample: ["--groups", OPTIONS[sample.kind]], program)))
    print(f"{len(single)} samples of {len(species)} species\n")
    print("| | Adjusted Rand | Groups found | Cohorts that are real | Means covered | Width, in SDs |\n|---|--:|--:|--:|--:|--:|")
    print(row_of("mclust", [(sample, sample.mclust) for sample in single]))
    print(row_of("cohortmix", list(zip(single, map(scores_of, single, fit_all(single))))))
    print(row_of("cohortmix `--groups`", told))
    for kind, option in OPTIONS.items():
        print(row_of(f"of those, {option}", [pair for pair in told if pair[0].kind == kind]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--judge", action="store_true")
    args = parser.parse_args()
    samples = [sample for folder in args.folders for sample in read_folder(folder)]
    if args.judge:
        judge(samples)
    else:
        print(source_of(samples), end="")


if __name__ == "__main__":
    main()
