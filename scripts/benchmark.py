#!/usr/bin/env python3
"""Times whole runs of cohortmix, and beside them the fitting call alone of each installed R peer."""

import random
import statistics
import tempfile
import time
import zipfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from peers import PROGRAM, cohortmix, r_numbers, write_csv
from simulate import PERCH, draw, rounded, survey

NORMAL_MODELS = "--family normal --spread equal,unequal -k 1:9"
MCLUST = "Mclust(d[[1]], verbose=FALSE)"
RNG = random.Random(2)


def seconds(line: str) -> float:
    times: list[float] = []
    while len(times) < 3 or (len(times) < 21 and sum(times) < 1):
        start = time.perf_counter()
        cohortmix(*line.split())
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def shown(duration: float) -> str:
    return f"{duration:.1f} s" if duration >= 1 else f"{1000 * duration:.{1 if duration < 0.01 else 0}f} ms"


def against(work: str, path: Path, options: str, call: str, package: str = "mclust", setup: str = "") -> None:
    ours = seconds(f"{path} --json {options}")
    timing = f"system.time(capture.output({call}))[[3]]"
    peer = r_numbers(
        package,
        f"d <- read.csv('{path}'); {setup}\nt <- {timing}\ncat(if (t > 1) t else median(replicate(5, {timing})))",
    )
    theirs = f"{package} {shown(peer[0])} | {peer[0] / ours:,.0f}" if peer else "- | -"
    print(f"| {work} | {shown(ours)} | {theirs} |", flush=True)


def through_r(path: Path) -> None:
    """Both are whole calls in one R process, on a vector."""
    times = r_numbers(
        "mclust",
        f"options(cohortmix.program='{PROGRAM}'); d <- read.csv('{path}')\n"
        "timed <- function(f) median(replicate(21, {t <- Sys.time(); f(); as.numeric(Sys.time() - t, 'secs')}))\n"
        "cat(timed(function() cohortmix::cohortmix(d[[1]], k=1:9, family='normal', spread=c('equal', 'unequal'))),"
        f" timed(function() {MCLUST}))",
    )
    if times:
        print(f"| 18 normal models, 1,000 animals, through R | {shown(times[0])} | mclust {shown(times[1])} | {times[1] / times[0]:.1f} |")


def lengths(folder: Path, n: int, step: float = 1) -> Path:
    sizes = draw(RNG, PERCH, n)
    return write_csv(folder / "lengths.csv", ["length"], [[x] for x in (rounded(sizes, step) if step else sizes)])


def sites(folder: Path, n: int) -> Path:
    rows = [[x, site] for site in range(n) for x in rounded(draw(RNG, PERCH, 300), 1)]
    return write_csv(folder / "sites.csv", ["length", "site"], rows)


def traits(folder: Path, n: int) -> Path:
    shapes = {0: (1.0, 0.40, 0.25, 0.20), 1: (1.2, 0.44, 0.33, 0.22), 2: (0.9, 0.42, 0.22, 0.23)}
    bodies = [(RNG.gauss(100, 8), shapes[RNG.randrange(3)]) for _ in range(n)]
    rows = [[round(body * part + RNG.gauss(0, 1), 1) for part in shape] for body, shape in bodies]
    return write_csv(folder / "traits.csv", "abcd", rows)


def dates(folder: Path, months: int) -> Path:
    samples = {date: Counter(rounded(sizes, 2)) for date, sizes in survey(RNG, months, 500).items()}
    rows = [[size, *(sample[size] for sample in samples.values())] for size in range(10, 200, 2)]
    return write_csv(folder / "dates.csv", ["length", *samples], rows)


def workbook(folder: Path, n: int) -> Path:
    rows = "".join(f"<row><c><v>{x}</v></c></row>" for x in rounded(draw(RNG, PERCH, n), 1))
    with zipfile.ZipFile(folder / "book.xlsx", "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("xl/workbook.xml", '<workbook><sheet name="a" id="s"/></workbook>')
        book.writestr("xl/_rels/workbook.xml.rels", '<r><Relationship Id="s" Type="/w" Target="a.xml"/></r>')
        book.writestr("xl/a.xml", f"<worksheet>{rows}</worksheet>")
    return folder / "book.xlsx"


def compare(folder: Path) -> None:
    print("| Work | cohortmix | Peer | Times as fast |\n|---|--:|--:|--:|")
    for n in (100, 1000, 10_000, 100_000):
        against(f"18 normal models, {n:,} animals", lengths(folder, n), NORMAL_MODELS, MCLUST)
    against("The same, 100,000 unrounded", lengths(folder, 100_000, 0), NORMAL_MODELS, MCLUST)
    through_r(lengths(folder, 1000))
    against("All default models, 1,000 animals", lengths(folder, 1000), "", MCLUST)
    against("200 samples of 300", sites(folder, 200), f"--by site {NORMAL_MODELS}",
            "m <- lapply(split(d$length, d$site), Mclust, verbose=FALSE)")
    against("Four gamma cohorts, 1,000 animals", lengths(folder, 1000), "--family gamma --spread unequal -k 4",
            "gammamixEM(d[[1]], k=4)", "mixtools")
    against("999 bootstrap fits, 1,000 animals", lengths(folder, 1000),
            "--family normal --spread unequal -k 3 --bootstrap 999", "b <- MclustBootstrap(m, 999, verbose=FALSE)",
            setup="m <- Mclust(d[[1]], 3, 'V', verbose=FALSE)")
    against("`--test-count 999`, 1,000 animals", lengths(folder, 1000), "--family normal --spread unequal -k 2 --test-count 999",
            "b <- mclustBootstrapLRT(d[[1]], 'V', nboot=999, maxG=3, verbose=FALSE)")
    for n in (300, 30_000):
        against(f"Four traits, 27 models, {n:,} animals", traits(folder, n), "-c 1 -c 2 -c 3 -c 4 --family normal -k 1:9",
                "Mclust(d, modelNames=c('EEE', 'VEE', 'VVV'), verbose=FALSE)")


def scale(folder: Path) -> None:
    cohortmix(lengths(folder, 1000), "--out", folder / "fit")
    tasks: list[tuple[str, Callable[[Path, int], Path], int, str]] = [
        ("Read 1 million rows", lengths, 1_000_000, "read {}"),
        ("Read a workbook of 100,000 rows", workbook, 100_000, "read {}"),
        ("Classify 100,000 rows", lengths, 100_000, f"classify {folder}/fit/model.json {{}}"),
        ("Fit a wide table of 24 dates", dates, 24, "{} --layout wide"),
        ("Track 24 dates, by default", dates, 24, "track {} --layout wide"),
        ("Track 24 dates, `seasonal`", dates, 24, "track {} --layout wide --growth seasonal"),
        ("Track 24 dates, `none`", dates, 24, "track {} --layout wide --growth none"),
        ("`--groups ages`, 1,000 animals", lengths, 1000, "{} --groups ages"),
        ("`--together`, 20 samples", sites, 20, "{} --by site --together"),
        ("`--cluster`, 20 hauls", sites, 20, "{} --cluster site"),
        ("`--gibbs` to convergence, 1,000 animals", lengths, 1000, "{} --gibbs"),
        ("Fit and draw a PDF, 1,000 animals", lengths, 1000, f"{{}} --plot {folder}/a.pdf"),
        ("Fit and draw the surface, 1,000 animals", lengths, 1000, f"{{}} --plot surface={folder}/a.pdf"),
        ("Fit 20 samples with `--out`", sites, 20, f"{{}} --by site --out {folder}/out"),
    ]
    print("\n| Work | As stated | Ten times the data |\n|---|--:|--:|")
    for work, make, n, line in tasks:
        times = [shown(seconds(line.format(make(folder, size)))) for size in (n, 10 * n)]
        print(f"| {work} | {' | '.join(times)} |", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        compare(Path(scratch))
        scale(Path(scratch))
