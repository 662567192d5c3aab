"""Rates fills from the built-in list against another list.

python tests/benchmarks/words.py JUDGE.dict [GRID ...] [--seconds 5]
"""

import argparse
import statistics
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from studio.words import DEFAULT_FLOOR, load_word_list


def patterns(paths):
    from studio.formats import read_puzzle
    from studio.puzzle.templates import templates

    found = map(read_puzzle, paths) if paths else (puzzle for s in range(4) for _, puzzle in templates(15, 15, s))
    return [puzzle for puzzle in found if 74 <= len(puzzle.entries) <= 78]


def quality(arguments):
    from studio.fill import FillOptions, Goal, fill

    words, judge = load_word_list(None).at_least(DEFAULT_FLOOR), load_word_list(arguments.judge)
    grids = patterns(arguments.grids)
    for goal in (Goal.FIRST, Goal.BEST):
        shares = []
        for puzzle in grids:
            if filled := fill(puzzle, words, FillOptions(goal=goal, time_limit=arguments.seconds)):
                answers = [filled.answer(entry) for entry in filled.entries]
                poor = [answer for answer in answers if (judge.score(answer) or 0) < 50]
                shares.append(1 - len(poor) / len(answers))
                print(f"  {shares[-1]:.0%}", *poor, flush=True)
        mean = statistics.fmean(shares or [0])
        print(f"{goal.value}: filled {len(shares)} of {len(grids)}; {mean:.1%} of entries rated 50 or more")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("judge", type=Path)
    parser.add_argument("grids", type=Path, nargs="*")
    parser.add_argument("--seconds", type=float, default=5)
    quality(parser.parse_args())
