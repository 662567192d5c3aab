"""Accuracy, calibration, speed and memory of the cryptic solver, on a file of `clue, enumeration, answer` rows.

python tests/benchmarks/cryptic.py CLUES.tsv [--trained-on train.tsv --trained-on explained.tsv]
"""

import os
import re
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import click

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT))

from studio import cryptic  # noqa: E402
from studio.support.errors import InputError  # noqa: E402


class Trial(NamedTuple):
    answer: str
    found: list[cryptic.Answer]
    seconds: float
    cpu_seconds: float

    @property
    def right(self) -> bool:
        return bool(self.found) and self.found[0].letters == self.answer


def rows_of(path: Path) -> list[list[str]]:
    return [line.split("\t")[:3] for line in path.read_text(encoding="utf-8").split("\n")[1:] if line]


def attempt(clue: str, enumeration: str, answer: str, pattern: str = "") -> Trial:
    started, cpu_started = time.perf_counter(), time.process_time()
    try:
        found = cryptic.solve(f"{clue} ({enumeration}) {pattern}")
    except InputError:
        found = []
    return Trial(answer, found, time.perf_counter() - started, time.process_time() - cpu_started)


def every_other(answer: str) -> str:
    return "".join("." if place % 2 else letter for place, letter in enumerate(answer))


def share(name: str, outcomes: list[bool]) -> None:
    print(f"{name:<44}{mean(outcomes):6.1%} of {len(outcomes)}" if outcomes else f"{name:<44}  none")


def report_calibration(trials: list[Trial]) -> None:
    answered = [trial for trial in trials if trial.found]
    share(
        "Answers scored 0.9 or more that are right", [trial.right for trial in answered if trial.found[0].score >= 0.9]
    )
    for low in range(5):
        if band := [trial for trial in answered if min(int(trial.found[0].score * 5), 4) == low]:
            share(
                f"  first answers with mean score {mean(t.found[0].score for t in band):.2f}", [t.right for t in band]
            )


def loading_seconds(**variables: str) -> float:
    """From starting Python to the first answer."""
    started, code = time.perf_counter(), "from studio import cryptic; cryptic.load()"
    subprocess.run([sys.executable, "-c", code], check=True, cwd=ROOT, env=os.environ | variables)
    return time.perf_counter() - started


def first_use_seconds() -> float:
    with tempfile.TemporaryDirectory() as empty:
        return loading_seconds(CROSSWORD_STUDIO_CACHE=empty)


def own_megabytes() -> str:
    """Without mapped files, which processes share and the system can take back. Only Linux tells."""
    status = Path("/proc/self/status")
    found = status.exists() and re.search(r"RssAnon:\s*(\d+)", status.read_text())
    return f"{int(found[1]) / 1024:.0f}" if found else "?"


@click.command(help=__doc__)
@click.argument("clues", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--trained-on", multiple=True, type=click.Path(exists=True, path_type=Path), help="To report on new answers."
)
@click.option("--first", type=int, help="Use only so many clues.")
def main(clues: Path, trained_on: tuple[Path, ...], first: int | None) -> None:
    loading = min(loading_seconds() for _ in range(3))
    cryptic.load()
    rows = rows_of(clues)[:first]
    trials = [attempt(*row) for row in rows]
    share("Right first", [trial.right for trial in trials])
    share("In the top ten", [any(found.letters == trial.answer for found in trial.found) for trial in trials])
    share("Right first with every other letter known", [attempt(*row, every_other(row[2])).right for row in rows])
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    own = own_megabytes()
    if trained_on:
        seen = {row[2] for path in trained_on for row in rows_of(path)}
        share(
            "Right first, answers that training never saw",
            [trial.right for trial in trials if trial.answer not in seen],
        )
    report_calibration(trials)
    kinds = Counter(trial.found[0].completeness for trial in trials if trial.right)
    print(
        "Right answers explained:",
        ", ".join(f"{kind.value} {count / kinds.total():.1%}" for kind, count in kinds.items()),
    )
    for name, times in (("Seconds", [t.seconds for t in trials]), ("CPU seconds", [t.cpu_seconds for t in trials])):
        print(f"{name} a clue: mean {mean(times):.3f}, slowest {max(times):.2f}")
    print(f"Loading: {loading:.2f} s; the first time: {first_use_seconds():.1f} s")
    print(f"Peak memory: {peak:.0f} MB; its own, at the end: {own} MB")


if __name__ == "__main__":
    main()
