"""Running cohortmix and R from the studies."""

import json
import subprocess
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

PROGRAM = Path(__file__).resolve().parent.parent / "build" / "cohortmix"


def write_csv(path: Path, header: Sequence[object], rows: Iterable[Sequence[object]]) -> Path:
    path.write_text("".join(",".join(map(str, row)) + "\n" for row in [header, *rows]))
    return path


def cohortmix(*words: object) -> str:
    command = [str(word) for word in (PROGRAM, *words)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def samples_of(*words: object) -> list[Any]:
    return list(json.loads(cohortmix(*words, "--json"))["samples"])


def r_numbers(package: str, code: str) -> list[float]:
    """The numbers that the code prints; none if R or the package is not installed."""
    script = f"suppressMessages(library({package})); set.seed(1)\n{code}"
    try:
        done = subprocess.run(["Rscript", "-"], input=script, capture_output=True, text=True, check=True)
    except (FileNotFoundError, subprocess.CalledProcessError):
        return []
    return [float(word) for word in done.stdout.split()]
