import itertools
import random

import pytest

from studio.fill import FillOptions, Goal, Outcome, Search
from studio.words import WordList
from tests.fill.brute_force import all_fills
from tests.fill.helpers import every_fill, made_up_words, puzzle_of, random_case, run


@pytest.mark.parametrize("batch", range(10))
def test_random_small_grids(batch):
    solvable = 0
    for seed in range(30 * batch, 30 * batch + 30):
        rows, words, shortest, substring = random_case(seed)
        expected = all_fills(rows, words, shortest, substring)
        puzzle = puzzle_of(rows, shortest)
        assert sorted(every_fill(puzzle, words, shared_substring=substring)) == sorted(expected), seed
        for goal in (Goal.FIRST, Goal.BEST):
            search = Search(
                puzzle, WordList.of(words), FillOptions(goal, seed, shared_substring=substring, max_fills=1)
            )
            found = run(search)
            assert len(found) == bool(expected) and set(found) <= expected, seed
            assert search.outcome is (Outcome.FILLED if expected else Outcome.IMPOSSIBLE)
            assert (search.dead_end is None) == bool(expected)
        solvable += bool(expected)
    assert 3 < solvable < 30


def join_rows(words, width):
    """Every 3-row rectangle of distinct words, by trying all pairs of top rows."""
    across = [word for word in words if len(word) == width]
    endings = {}
    for word in words:
        if len(word) == 3:
            endings.setdefault(word[:2], set()).add(word[2])
    listed = set(across)
    for top, middle in itertools.product(across, repeat=2):
        allowed = [endings.get(a + b, ()) for a, b in zip(top, middle, strict=True)]
        for bottom in listed.intersection(map("".join, itertools.product(*allowed))):
            entries = [top, middle, bottom, *map("".join, zip(top, middle, bottom, strict=True))]
            if len(set(entries)) == len(entries):
                yield top + middle + bottom


def test_lists_large_enough_for_bitsets():
    words = made_up_words("ABCDEFGHIJKLMZ", [3], 0.06, 1) + made_up_words("ABCDEFGHIJKLMZ", [4], 0.016, 2)
    expected = sorted(join_rows(words, 4))
    assert len(expected) > 100
    assert sorted(every_fill(puzzle_of(["...."] * 3), words)) == expected


@pytest.mark.parametrize("length", [8, 9, 16, 17, 33, 50])
def test_long_entries(length):
    chance = random.Random(length)
    long_words = sorted({"".join(chance.choices("ABCDEFGH", k=length)) for _ in range(3000)})
    short_words = made_up_words("ABCDEFGH", [2], 0.3)
    rows = ["." * length, "." + "#" * (length - 3) + "A#", "#" * length]
    expected = {
        f"{word}{first[1]}{'#' * (length - 3)}A#{'#' * length}"
        for word in long_words
        for first in short_words
        if first[0] == word[0] and word[-2] + "A" in short_words and first != word[-2] + "A"
    }
    assert expected
    assert sorted(every_fill(puzzle_of(rows), long_words + short_words)) == sorted(expected)


def test_regions_that_barely_touch():
    """Jumping back over decisions in another region must lose nothing."""
    rows = ["...#..", "......", "..#..#"]
    for seed in range(12):
        words = made_up_words("ABCD", [2], 0.45, seed) + made_up_words("ABCD", [3], 0.12, seed)
        words += made_up_words("ABCD", [6], 0.01, seed)
        assert sorted(every_fill(puzzle_of(rows), words)) == sorted(all_fills(rows, words)), seed
