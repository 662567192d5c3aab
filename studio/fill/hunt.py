"""The hunt for one fill: promising letters first, and a fresh start whenever a run has failed for too long."""

import numpy as np
from numpy.typing import NDArray

from studio.fill.engine import Engine
from studio.fill.kernels.layout import LETTERS, RESTARTED

_SHORTEST_RUN = 120
_NOISE = 0.35
_RESTARTS_BEFORE_BELIEFS = 5
_BELIEF_SWEEPS = 3
_BELIEF_WORDS = 4000
_SLOTS_AT_A_TIME = 8
_TASTE = 8.0  # The best-scored words weigh 2 to this power more than the worst, at first.


def luby(run: int) -> int:
    """1, 1, 2, 1, 1, 2, 4, ...: run lengths that are within a log factor of the best, whatever the best is."""
    while run + 1 != 1 << run.bit_length():
        run -= (1 << run.bit_length() - 1) - 1
    return (run + 1) // 2


class Hunt:
    """Runs grow without limit, so it ends in a fill or in a proof that there is none."""

    def __init__(self, engine: Engine, seed: int, taste: float = _TASTE, varied: bool = False) -> None:
        """A `varied` hunt strays further from the most promising letters, so that each seed gives a fill of its own."""
        self.engine = engine
        self._taste = taste
        self._varied = varied
        state = engine.state
        state.hunting = True
        state.put_off_above = 300
        state.openness = 5.2
        state.random = (seed + 1) * 0x9E3779B97F4A7C15 % (1 << 63)
        self.start(engine.problem.whole)

    def start(self, masks: NDArray[np.int32]) -> None:
        self.engine.start(masks)
        self.runs = 0
        self._slots_to_weigh: list[range] = []
        self._begin_run()

    def _begin_run(self) -> None:
        self.runs += 1
        state = self.engine.state
        state.run_length = _SHORTEST_RUN * luby(self.runs)
        state.noise = _NOISE * (1.5 if self._varied and self.runs <= 4 else min(1, self.runs / 4))
        # In a hard grid any fill is welcome, so scores count for less as the runs go by.
        taste = self._taste * 8 / (7 + self.runs)
        state.tier_weights[:] = [2 ** (taste * (tier / (LETTERS - 1) - 1)) for tier in range(LETTERS)]  # type: ignore[index,assignment]
        if self.runs == 1 + _RESTARTS_BEFORE_BELIEFS:
            slots = range(state.slot_count)
            batches = [slots[start : start + _SLOTS_AT_A_TIME] for start in slots[::_SLOTS_AT_A_TIME]]
            self._slots_to_weigh = batches * _BELIEF_SWEEPS

    def work(self, effort: int) -> NDArray[np.uint8]:
        """Hunt for about `effort` nanoseconds, and return the fill if there is one. It can go on to find more."""
        engine = self.engine
        engine.state.output_room = 1
        if self._slots_to_weigh:
            engine.update_beliefs(self._slots_to_weigh.pop(), _BELIEF_WORDS)
        elif engine.run(effort) == RESTARTED:
            self._begin_run()
        return engine.take_fills()
