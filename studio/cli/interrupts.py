"""Ctrl+C as a request to stop, so that a command keeps what it has found."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

INTERRUPTED = 130
"""The exit status that shells give to Ctrl+C."""


@contextmanager
def on_interrupt(stop: Callable[[], object]) -> Iterator[None]:
    usual = {number: signal.signal(number, lambda *_: stop()) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        for number, handler in usual.items():
            signal.signal(number, handler)
