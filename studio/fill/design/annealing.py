"""Moving a sketch's blocks until it is within its limits and looks easy to fill."""

import math
import random
from collections.abc import Callable
from typing import NamedTuple

from studio.fill.design.sketch import Sketch
from studio.puzzle import Position

_MOVES_PER_CELL = 11
_HOT, _WARM, _COLD = 5.0, 3.0, 0.5
_MOST_RELIEF = 14.0  # A move whose lines cost this much more is not saved by the open space that it breaks up.
_REACH = 3
_TOLL_RATE = 40.0


class Limits(NamedTuple):
    words: int
    blocks: int
    aim: int
    """The number of words to come near."""

    def strain(self, words: int, blocks: int) -> float:
        return 1.5 * max(0, words - self.words) + 0.5 * abs(words - self.aim) + 0.8 * max(0, blocks - self.blocks)

    def allow(self, sketch: Sketch) -> bool:
        return sketch.words <= self.words and sketch.blocks <= self.blocks


def anneal(
    start: Sketch, limits: Limits, rng: random.Random, stopped: Callable[[], bool], around: Position | None = None
) -> Sketch:
    """A new sketch. With `around`, only the blocks near that cell and their partners move."""
    sketch, hot, area = start.copy(), _HOT, start.rows * start.cols
    if around:
        cells = ((row, col) for row in range(start.rows) for col in range(start.cols))
        near = {cell for cell in cells if max(abs(cell[0] - around[0]), abs(cell[1] - around[1])) <= _REACH}
        sketch.fixed = start.fixed | {at for at, _ in start.draft.cells()} - start.with_partners(near)
        hot = _WARM
    moves = _MOVES_PER_CELL * area // (2 if around or start.lattice else 1)
    words, blocks = sketch.words, sketch.blocks
    toll = 0.0  # The price of a word, which rises while there are too many. Words can then move between regions.
    for move in range(moves):
        if not move % 64 and stopped():
            break
        toll += _TOLL_RATE * max(-2, min(2, words - limits.aim)) / moves
        if not (stroke := sketch.random_move(rng)):
            continue
        touched = {row for row, _ in stroke}, {col for _, col in stroke}
        sketch.flip(stroke)
        price, count = sketch.line_prices(touched)
        if price == math.inf:
            sketch.flip(stroke)
            continue
        new_blocks = sketch.blocks
        sketch.flip(stroke)
        old_price, old_count = sketch.line_prices(touched)
        new_words, progress = words + count - old_count, move / moves
        strain = limits.strain(new_words, new_blocks) - limits.strain(words, blocks)
        slack = (
            hot * (_COLD / hot) ** progress * rng.expovariate(1)
            - (0.3 + 10 * progress**4) * strain
            - toll * (new_words - words)
        )
        slack -= price - old_price
        if slack < -_MOST_RELIEF:
            continue
        slack += sketch.stack_prices(touched)
        sketch.flip(stroke)
        if slack > sketch.stack_prices(touched) and sketch.is_connected():
            words, blocks = new_words, new_blocks
        else:
            sketch.flip(stroke)
    sketch.fixed = start.fixed
    return sketch
