"""The time that a search has, and the caller's means to end it sooner."""

import time
from collections.abc import Callable


class Clock:
    def __init__(self, seconds: float, cancelled: Callable[[], bool] = lambda: False) -> None:
        self._seconds, self._cancelled = seconds, cancelled
        self._end = time.monotonic() + seconds

    def seconds_left(self) -> float:
        return max(0.0, self._end - time.monotonic())

    def share_left(self) -> float:
        return self.seconds_left() / self._seconds if self._seconds > 0 else 0.0

    def is_up(self) -> bool:
        return time.monotonic() >= self._end or self._cancelled()
