"""The search for grids: place the theme, anneal the blocks, mend where the forecast is starved, fill and polish."""

import math
import random
import statistics
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from studio.fill.clock import Clock
from studio.fill.design.annealing import Limits, annealed, annealed_around
from studio.fill.design.brief import Brief, Design, Style
from studio.fill.design.entries import theme_answers
from studio.fill.design.looks import blemishes
from studio.fill.design.sketch import Sketch, sketch_of
from studio.fill.design.supply import Supply
from studio.fill.design.theme import awkwardness, close_typed_entries, place_theme
from studio.fill.trials import rough_forecast, try_fill
from studio.fill.types import FillOptions, Goal
from studio.puzzle import Position, Puzzle, edits
from studio.puzzle.checks import SHORTEST_ENTRY, Rules, Severity, check
from studio.support.errors import InputError
from studio.words import WordList, shared_roots

_PLACINGS_COMPARED = 20
_PLACING_TRIES = 300
_TRIES_BEFORE_BOLD = 25
_PRICE_OF_FAILURE = 15.0
_PATIENCE = 4
_COMFORT = 0.08  # A region with this much freedom fills easily.
_STARVED, _HOPELESS = -0.08, -0.15
_VERY_LARGE = 3  # Times the area of a 15x15.
_ROUNDS = 2
_DISAPPOINTMENT = 5.0
# Seconds for a 15x15. Other sizes get time in proportion to their area.
_FIRST_FILL = 0.08
_FIRST_POLISH = 0.15
_LATER_POLISH = 1.0
_POLISHING_SHARE = 0.3
_GLANCE = 0.01
_FINALISTS = 4
_PAST_A_LIMIT, _NO_FILL, _MAY_FILL = range(3)


class _Prospect(NamedTuple):
    sketch: Sketch
    stage: int
    promise: float
    """Compares prospects at the same stage."""
    tightest: Position | None = None
    freedom: float = -math.inf
    """That of the tightest cell."""


def _lines_of(placed: Sketch) -> frozenset[int]:
    """The rows that hold theme entries. Placings that share them tend to fail alike."""
    return frozenset(row for row, col in placed.theme_cells if (row, col + 1) in placed.theme_cells)


def _pressure_on(cell: Position, starved: Position, before: float) -> float:
    """Old pressure fades, and new pressure falls off within about three cells."""
    return 0.9 * before + 4 * math.exp(-(math.dist(cell, starved) ** 2) / 8)


class Designer:
    """Making one checks the brief, and raises an InputError if no grid can meet it."""

    def __init__(self, brief: Brief, words: WordList, seed: int = 0) -> None:
        self._brief = brief = replace(brief, draft=edits.clear_fill(brief.draft))
        self._words, self._rng, self._supply = words, random.Random(seed), Supply(words)
        draft = brief.draft
        self._answers = theme_answers(brief)
        self._limits = Limits(brief.word_limit, brief.block_limit, min(brief.word_limit, brief.usual_words + 4))
        self._base = self._opening_sketch()
        self._scale = max(draft.rows * draft.cols / 225, 0.2)
        ranges = [words.scores(length)[[0, -1]].tolist() for length in words.lengths]
        self._score_range = max(max(high for high, _ in ranges) - min(low for _, low in ranges), 1)
        self._seen: set[tuple[object, ...]] = set()
        self._found: list[tuple[Design, float]] = []
        self._failures: Counter[frozenset[int]] = Counter()
        self._misses = 0

    def _opening_sketch(self) -> Sketch:
        draft, lattice = self._brief.draft, self._brief.style is Style.BRITISH
        if min(draft.rows, draft.cols) < SHORTEST_ENTRY:
            raise InputError(f"A designed grid has at least {SHORTEST_ENTRY} rows and columns.")
        if not len(self._words):
            raise InputError("The word list has no words with a high enough score.")
        if any(cell.bar_right or cell.bar_below for _, cell in draft.cells()):
            raise InputError("This grid has bars, and only block patterns can be designed.")
        if lattice and not (draft.rows % 2 and draft.cols % 2):
            raise InputError("A symmetric lattice has an odd number of rows and of columns.")
        sketch = sketch_of(draft, lattice, self._supply)
        if sketch is None:
            reason = "a letter lies opposite a block, or in a run of under three, or part of the grid is cut off"
            lattice_note = " A lattice also has a block wherever an even row meets an even column." * lattice
            raise InputError(f"No legal grid keeps what is drawn: {reason}.{lattice_note}")
        sketch = close_typed_entries(sketch)
        if sketch.blocks > self._limits.blocks:
            raise InputError(f"The grid already needs {sketch.blocks} blocks, and the limit is {self._limits.blocks}.")
        if sketch.words > self._limits.words:
            raise InputError(f"The grid has at least {sketch.words} words, and the limit is {self._limits.words}.")
        return sketch

    def designs(self, clock: Clock) -> Iterator[Design]:
        """New grids, and then better fills of the best of them."""
        while not clock.is_up() and not (self._found and clock.share_left() < _POLISHING_SHARE):
            self._misses += 1
            if design := self._attempt(clock):
                self._misses = 0
                yield design
            elif self._found and self._misses > _PLACING_TRIES:
                break  # A small or nearly finished grid has few patterns.
        yield from self._polish_finalists(clock)

    def _attempt(self, clock: Clock) -> Design | None:
        start = self._placing(clock)
        if start is None:
            return None
        limits = self._limits._replace(aim=self._limits.aim - 2 * (self._misses < 3 and self._rng.random() < 0.2))
        is_drawn = not self._seen and start.words >= limits.aim - 6
        care = 1 + min(self._misses - 1, 4) / 2
        sketch = start if is_drawn else annealed(start, limits, self._rng, clock.is_up, care)
        prospect, design = self._appraise(sketch), None
        for _ in range(round(_ROUNDS * max(self._scale, 1))):
            prospect = self._mended(prospect, limits, clock)
            is_worth_filling = prospect.stage == _MAY_FILL and not (self._found and prospect.sketch.key in self._seen)
            self._seen.add(prospect.sketch.key)
            if not is_worth_filling or clock.is_up() or (design := self._filled(prospect, clock)):
                break
            if prospect.freedom < _HOPELESS:
                break
            # The forecast was too kind, so mend where the filler is stuck, and take even a somewhat worse forecast.
            stuck = self._driest_cell(prospect.sketch)
            prospect = prospect._replace(promise=prospect.promise - _DISAPPOINTMENT, tightest=stuck, freedom=_STARVED)
        self._failures[_lines_of(start)] += (design is None) + 2 * (prospect.stage == _PAST_A_LIMIT)
        return design

    def _mended(self, prospect: _Prospect, limits: Limits, clock: Clock) -> _Prospect:
        """Anneal the worst region afresh, for as long as that keeps helping.

        Pressure builds wherever the grid stays starved. Another region moves too, so that it can give up words.
        """
        failures, rng = 0, self._rng
        # A very large grid has many regions to mend, so its first design settles for less.
        enough = _STARVED / 2 if self._scale > _VERY_LARGE and not self._found else _COMFORT
        pressure = dict.fromkeys((at for at, _ in self._brief.draft.cells() if at not in prospect.sketch.letters), 0.0)
        while failures < _PATIENCE * max(self._scale, 1) and prospect.freedom < enough and not clock.is_up():
            spot = prospect.tightest or self._driest_cell(prospect.sketch)
            pressure = {at: _pressure_on(at, spot, before) for at, before in pressure.items()}
            spots = spot, prospect.sketch.random_cell(rng)
            sketch = annealed_around(prospect.sketch.pressed(pressure), limits, rng, clock.is_up, spots).pressed({})
            mended = prospect if sketch.lines == prospect.sketch.lines else self._appraise(sketch)
            if (mended.stage, mended.promise) > (prospect.stage, prospect.promise):
                prospect = mended
            else:
                failures += 1
        return prospect

    def _placing(self, clock: Clock) -> Sketch | None:
        """The theme in place. It takes the one of a few placings that forces least."""
        if not self._answers:
            return self._base
        placings: list[Sketch] = []
        for tries in range(_PLACING_TRIES):
            bold = tries - len(placings) + 5 * self._misses > _TRIES_BEFORE_BOLD and self._rng.random() < 0.5
            placed = place_theme(self._base, self._answers, self._brief, self._rng, bold)
            if placed and self._limits.allow(placed) and placed.price() < math.inf:
                placings.append(placed)
            if len(placings) >= min(4 + 3 * self._misses, _PLACINGS_COMPARED) or clock.is_up():
                break
        if not placings and not self._seen and not clock.is_up():
            raise InputError("No legal place was found for the theme entries. Try a larger grid or fewer entries.")
        return min(placings, key=self._awkwardness, default=None)

    def _awkwardness(self, placed: Sketch) -> float:
        return awkwardness(placed) + _PRICE_OF_FAILURE * self._failures[_lines_of(placed)]

    def _driest_cell(self, sketch: Sketch) -> Position:
        """A cell of the entry that runs dry, or else of the one that has fewest words."""
        puzzle = sketch.puzzle()
        if dead_end := try_fill(puzzle, self._words, FillOptions(time_limit=_GLANCE)).dead_end():
            return self._rng.choice(dead_end.entry.cells)
        entry = max(puzzle.entries, key=lambda each: self._supply.price(puzzle.pattern(each)) + 3 * self._rng.random())
        return self._rng.choice(entry.cells)

    def _appraise(self, sketch: Sketch) -> _Prospect:
        if not self._limits.allow(sketch):
            return _Prospect(sketch, _PAST_A_LIMIT, -self._limits.strain(sketch.words, sketch.blocks))
        outlook = rough_forecast(sketch.puzzle(), self._words)
        if outlook.log10_fills == -math.inf:
            return _Prospect(sketch, _NO_FILL, -sketch.price())
        if not outlook.freedom:
            return _Prospect(sketch, _MAY_FILL, 0.0, None, _COMFORT)
        tightest = min(outlook.freedom, key=outlook.freedom.__getitem__)
        freedom = outlook.freedom[tightest]
        promise = outlook.log10_fills / self._scale + 100 * min(freedom, _COMFORT) - 2 * blemishes(sketch)
        return _Prospect(sketch, _MAY_FILL, promise, tightest, freedom)

    def _filled(self, prospect: _Prospect, clock: Clock) -> Design | None:
        sketch = prospect.sketch
        puzzle = sketch.puzzle()
        findings = check(puzzle, Rules.BRITISH if sketch.lattice else Rules.AMERICAN).findings
        if any(each.severity > Severity.NOTE and each.kind not in ("words", "blocks") for each in findings):
            return None
        # When fills are scarce, a grid that is not starved is worth a longer try.
        patience = 1 + min(self._misses, 20) / 3 * (prospect.freedom > _STARVED)
        fill = self._search(puzzle, Goal.FIRST, _FIRST_FILL * patience, clock.is_up)
        if fill is None:
            return None
        design = Design(len(self._found), fill, -math.inf, sketch.blocks, None, sketch.theme_cells)
        self._found.append((design, blemishes(sketch)))
        self._offer(design.number, fill)
        self._offer(design.number, self._search(fill, Goal.BEST, _FIRST_POLISH, clock.is_up))
        return self._found[-1][0]

    def _polish_finalists(self, clock: Clock) -> Iterator[Design]:
        """Each round gives twice the time to half as many grids, until one is left and stops improving."""
        count, seconds = _FINALISTS, min(_LATER_POLISH, clock.seconds_left() / 3 / _FINALISTS / self._scale)
        while self._found and not clock.is_up():
            finalists = sorted((design for design, _ in self._found), key=lambda design: -design.merit)[:count]
            improved = False
            for design in finalists:
                if self._offer(design.number, self._search(design.puzzle, Goal.BEST, seconds, clock.is_up)):
                    improved = True
                    yield self._found[design.number][0]
            if count == 1 and not improved:
                return
            count, seconds = max(1, count // 2), min(2 * seconds, 4 * _LATER_POLISH)

    def _search(self, puzzle: Puzzle, goal: Goal, seconds: float, stopped: Callable[[], bool]) -> Puzzle | None:
        options = FillOptions(goal, seed=self._rng.getrandbits(31), time_limit=seconds * self._scale)
        return try_fill(puzzle, self._words, options, stopped).fill

    def _offer(self, number: int, fill: Puzzle | None) -> bool:
        """Keep the fill if it is its pattern's best so far."""
        if fill is None:
            return False
        design, blemished = self._found[number]
        written = (entry for entry in fill.entries if any(fill[position].filled for position in entry.cells))
        scores = sorted(self._words.score(fill.pattern(entry)) or 0 for entry in written) or [0]
        mean, worst = statistics.fmean(scores), statistics.fmean(scores[: 1 + len(scores) // 10])
        clashes = len(shared_roots(map(fill.pattern, fill.entries))) / max(self._scale, 1)
        merit = 50 * (0.75 * mean + 0.25 * worst) / self._score_range - 0.5 * clashes - blemished
        if merit > design.merit:
            self._found[number] = design._replace(puzzle=fill, merit=merit, mean_score=mean), blemished
        return merit > design.merit
