"""Solve all on cryptics with their answers removed: `python tests/benchmarks/solve_all.py FILE...`.

A file is a clued puzzle, or a .tsv of solved clues (clue, enumeration, answer) to be woven into 15x15 grids.
"""

import argparse
import csv
import itertools
import random
import re
import sys
import time
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2]))

from studio import cryptic, fill
from studio.formats import read_puzzle
from studio.puzzle import parse_grid
from studio.puzzle.clue_edits import set_clue, set_enumeration
from studio.words import load_word_list
from studio.workflows.attempt import blank_attempt
from studio.workflows.lights import SURE, open_lights
from studio.workflows.solve_all import rank_line, solve_all

COLUMNS = ("clues", "right alone", "written", "right", "sure", "sure and right", "CPU seconds")
SIZE = 15


def open_runs(letters, taken):
    """The runs along a lattice's rows and columns where a word could go, those with the most crossings first."""
    runs = []
    for down, line, (start, end) in itertools.product(
        (0, 1), range(0, SIZE, 2), itertools.combinations(range(SIZE + 1), 2)
    ):
        before, *cells, after = ((at, line) if down else (line, at) for at in range(start - 1, end + 1))
        is_clear = before not in letters and after not in letters and not any((down, cell) in taken for cell in cells)
        if len(cells) >= 4 and is_clear and not any(("end", cell) in taken for cell in cells):
            runs.append((down, cells, (before, after)))
    random.shuffle(runs)
    return sorted(runs, key=lambda run: -sum(cell in letters for cell in run[1]))


def woven(clues):
    """A grid of answers that are taken out of `clues`."""
    letters, taken, used = {}, set(), {}
    while True:
        text = "\n".join(clues)
        fits = (
            (run, found[0])
            for run in open_runs(letters, taken)
            if (found := re.search(f"(?m)^{''.join(letters.get(cell, '.') for cell in run[1])}$", text))
        )
        if not (fit := next(fits, None)):
            break
        (down, cells, ends), answer = fit
        letters |= dict(zip(cells, answer, strict=True))
        taken |= {(down, cell) for cell in cells} | {("end", cell) for cell in ends}
        used[answer] = clues.pop(answer)
    puzzle = parse_grid(" ".join("".join(letters.get((row, col), "#") for col in range(SIZE)) for row in range(SIZE)))
    for entry in puzzle.entries:
        row = used[puzzle.answer(entry)]
        puzzle = set_enumeration(set_clue(puzzle, entry, row["clue"]), entry, row["enumeration"])
    return puzzle


def puzzles_in(path, grids):
    if path.suffix != ".tsv":
        return [read_puzzle(path)]
    random.seed(0)
    rows = csv.DictReader(path.read_text(encoding="utf-8").splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE)
    clues = {row["answer"]: row for row in rows}
    return [woven(clues) for _ in range(grids)]


def measure(puzzle, words):
    blank = blank_attempt(puzzle)
    answers = {light: "".join(puzzle[cell].text for cell in light.line.cells) for light in open_lights(blank)}
    started = time.process_time()
    guesses = solve_all(blank, words)
    seconds = time.process_time() - started
    alone = sum(next(iter(rank_line(light.line, "." * len(answer))), "") == answer for light, answer in answers.items())
    right = [guess for light, guess in guesses.items() if guess.letters == answers[light]]
    sure, sure_right = (sum(guess.confidence >= SURE for guess in each) for each in (guesses.values(), right))
    figures = (len(answers), alone, len(guesses), len(right), sure, sure_right, round(seconds, 1))
    return Counter(dict(zip(COLUMNS, figures, strict=True)))


def show(name, figures):
    print(name, *(f"{figures[column]:g}" for column in COLUMNS), sep="\t", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("puzzles", nargs="+", type=Path)
    parser.add_argument("--no-propagation", action="store_true", help="use the clues and crossing letters only")
    parser.add_argument("--grids", type=int, default=20, help="how many to weave from a .tsv")
    options = parser.parse_args()
    words = None if options.no_propagation else load_word_list(None)
    cryptic.load()
    fill.warm_up(words)
    print("puzzle", *COLUMNS, sep="\t")
    total = Counter()
    for path in options.puzzles:
        figures = sum((measure(puzzle, words) for puzzle in puzzles_in(path, options.grids)), Counter())
        show(path.name, figures)
        total += figures
    show("all", total)


if __name__ == "__main__":
    main()
