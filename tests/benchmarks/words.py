"""Times word lists, and rates fills from the built-in list against another list.

python tests/benchmarks/words.py speed [--entries 3000000]
python tests/benchmarks/words.py quality JUDGE.dict [GRID ...] [--seconds 5]
"""

import argparse
import os
import resource
import statistics
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from studio.words import DEFAULT_FLOOR, Library, Mode, define, load_word_list, roots, search, shared_roots


def timed(name, function, *arguments):
    wall, cpu = time.perf_counter(), time.process_time()
    result = function(*arguments)
    print(f"{name:42} {1000 * (time.perf_counter() - wall):8.1f} ms ({1000 * (time.process_time() - cpu):.1f} CPU)")
    return result


def write_random_list(path, entries):
    rng = np.random.default_rng(0)
    with path.open("wb") as file:
        for _ in range(0, entries, 10_000):
            rows = rng.integers(65, 91, (10_000, 21), np.uint8)
            lines = zip(rows, rng.integers(5, 22, 10_000), rng.integers(1, 101, 10_000), strict=True)
            file.writelines(b"%s;%d\n" % (row[:length].tobytes(), score) for row, length, score in lines)


def speed(arguments):
    words = timed("load the built-in list", load_word_list, None)
    for query, mode in (("A?R*", Mode.PATTERN), ("*E*A*T*", Mode.PATTERN), ("LISTEN?", Mode.ANAGRAM)):
        timed(f"{mode.value} {query}", search, words, query, mode, 1000)
    timed("regex ^(.).*\\1$", search, words, r"^(.).*\1$", Mode.REGEX, 1000)
    timed("first definition", define, "COAST")
    timed("first roots", roots, "COAST")
    fill = [word for length in range(3, 16) for word in words.words(length)[500:506]]
    timed("shared roots of 78 new entries", shared_roots, fill)
    timed("the same again", shared_roots, fill)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["CROSSWORD_STUDIO_CACHE"] = folder
        library = Library(Path(folder))
        library.rescore("OCEAN", 1)
        timed("apply an edit", library.stack)
        write_random_list(path := Path(folder) / "large.dict", arguments.entries)
        timed(f"load {arguments.entries:,} entries", load_word_list, path)
        timed("the same from the cache", load_word_list, path)
    print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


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
    commands = parser.add_subparsers(required=True)
    timing, rating = commands.add_parser("speed"), commands.add_parser("quality")
    timing.add_argument("--entries", type=int, default=3_000_000)
    timing.set_defaults(run=speed)
    rating.add_argument("judge", type=Path)
    rating.add_argument("grids", type=Path, nargs="*")
    rating.add_argument("--seconds", type=float, default=5)
    rating.set_defaults(run=quality)
    parsed = parser.parse_args()
    parsed.run(parsed)
