"""Quick questions to the filler: a short search, or a rough forecast."""

from collections.abc import Callable
from typing import NamedTuple

from studio.fill.forecasting import Forecast, forecast
from studio.fill.search import Search
from studio.fill.types import DeadEnd, FillOptions, Outcome
from studio.puzzle import Puzzle
from studio.words import WordList

_SLICE_SECONDS = 0.005


class Trial(NamedTuple):
    fill: Puzzle | None
    dead_end: Callable[[], DeadEnd | None]
    is_impossible: bool
    """It is proved that there is no fill."""


def rough_forecast(puzzle: Puzzle, words: WordList) -> Forecast:
    return forecast(puzzle, words, sweeps=3, most_words=600)


def try_fill(
    puzzle: Puzzle, words: WordList, options: FillOptions, stopped: Callable[[], bool] = lambda: False
) -> Trial:
    """Search until the options' time limit, or until `stopped`, and keep the last fill."""
    last = None
    with Search(puzzle, words, options) as search:
        while search.outcome is None and not stopped():
            last = search.advance(_SLICE_SECONDS) or last
    return Trial(last[-1] if last else None, lambda: search.dead_end, search.outcome is Outcome.IMPOSSIBLE)
