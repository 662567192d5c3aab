"""Times conversions as whole processes, and drawing in this one: `python tests/benchmarks/convert.py`."""

import itertools
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT))

from studio.formats import write_puzzle  # noqa: E402
from studio.puzzle.clue_checks import check_clues  # noqa: E402
from studio.render import Style, draw_grid  # noqa: E402
from studio.render.painter_devices import start_qt, to_qimage  # noqa: E402
from studio.workflows.export import Options, preview_pages  # noqa: E402
from tests.formats.samples import clued  # noqa: E402

RUNS = 5
CONVERSIONS = [
    (15, "ipuz", "xd"),
    (15, "puz", "ipuz"),
    (15, "xd", "jpz"),
    (15, "ipuz", "png"),
    (15, "ipuz", "svg"),
    (15, "ipuz", "html"),
    (21, "puz", "pdf"),
    (50, "ipuz", "pdf"),
]


def puzzle_of(size):
    """Random letters, a block in every seven squares, and clues of two to six random words."""
    chance = random.Random(size)

    def letters(count):
        return "".join(chance.choices("etaoinshrdlu", k=count))

    rows = ("".join("#" if (2 * row + col) % 7 == 0 else letters(1) for col in range(size)) for row in range(size))
    clues = (" ".join(letters(chance.randint(2, 8)) for _ in range(chance.randint(2, 6))) for _ in itertools.count())
    return clued(" ".join(rows), clues)


def whole_process(*arguments):
    """Seconds on the clock, and of CPU."""
    before, start = os.times(), time.perf_counter()
    subprocess.run([sys.executable, ROOT / "main.py", "convert", *arguments], check=True, capture_output=True)
    after = os.times()
    return time.perf_counter() - start, sum(after[2:4]) - sum(before[2:4])


def milliseconds(work):
    times = []
    for _ in range(RUNS):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return 1000 * statistics.median(times)


def main():
    with tempfile.TemporaryDirectory() as folder:
        for size, source, target in CONVERSIONS:
            write_puzzle(puzzle_of(size), path := Path(folder, f"in.{source}"))
            runs = [whole_process(path, Path(folder, f"out.{target}")) for _ in range(RUNS)]
            clock, cpu = map(statistics.median, zip(*runs, strict=True))
            print(f"{size}x{size} {source} to {target}: {clock:.2f} s ({cpu:.2f} s of CPU)")
    start_qt()
    puzzle = puzzle_of(21)
    for name, work in {
        "draw and paint the grid": lambda: to_qimage(draw_grid(puzzle, Style(editing=True), 40)),
        "lay out and paint a PDF preview": lambda: to_qimage(preview_pages(puzzle, "pdf", Options())[0], 600),
        "check the clues after an edit": lambda: check_clues(puzzle.with_cells({})),
    }.items():
        print(f"21x21, {name}: {milliseconds(work):.1f} ms of CPU")


if __name__ == "__main__":
    main()
