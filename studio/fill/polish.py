"""The search for the best fill, with a polisher on each thread."""

import threading

import numpy as np
from numpy.typing import NDArray

from studio.fill.engine import Engine
from studio.fill.polisher import Polisher
from studio.fill.problem import Problem
from studio.fill.rating import Judge, Rated
from studio.words import WordList


class Polish:
    """`work` may be called by all the threads at once, and returns a fill whenever it is the best so far."""

    def __init__(self, problem: Problem, words: WordList) -> None:
        self.problem = problem
        self._words = words
        self._judge = Judge(problem)
        self._polishers: dict[int, Polisher] = {}
        self._best: Rated | None = None
        self._lock = threading.Lock()
        self.is_done = False
        self.shown: Engine | None = None

    @property
    def engines(self) -> list[Engine]:
        return [polisher.engine for polisher in self._polishers.values()]

    @property
    def needs_rest(self) -> bool:
        return self.is_done

    @property
    def saw_a_fill(self) -> bool:
        return self._best is not None

    def work(self, thread: int, effort: int) -> NDArray[np.uint8]:
        if thread not in self._polishers:
            seed = self.problem.options.seed + (thread << 32)
            self._polishers[thread] = Polisher(self.problem, self._words, self._judge, seed)
        polisher = self._polishers[thread]
        if thread == 0:
            self.shown = polisher.engine
        found = polisher.work(effort)
        with self._lock:
            self.is_done |= polisher.has_proof
            if found is not None and (self._best is None or found.value > self._best.value):
                self._best = found
                self.is_done |= not found.weakness.any()
                return found.cells[None]
        return np.empty((0, self.problem.cell_count), np.uint8)

    def rest(self) -> None:
        """Nothing has to wait for the threads to stop."""
