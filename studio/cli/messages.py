"""What the commands say on stderr."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

import click

_PATIENCE_SECONDS = 1.0


def printable(message: str) -> str:
    """A message may quote a file, whose control characters must not reach the terminal."""
    return "".join(char if char.isprintable() or char in "\n\t\N{NO-BREAK SPACE}" else "?" for char in message)


def tell(message: str) -> None:
    click.echo(printable(message), err=True)


@contextmanager
def telling_if_slow(message: str) -> Iterator[None]:
    """Say what is being waited for, once it has taken a second."""
    timer = threading.Timer(_PATIENCE_SECONDS, tell, [message])
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
