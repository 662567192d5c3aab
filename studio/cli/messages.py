"""What the commands say on stderr."""

import click


def printable(message: str) -> str:
    """A message may quote a file, whose control characters must not reach the terminal."""
    return "".join(char if char.isprintable() or char == "\n" else "?" for char in message)


def tell(message: str) -> None:
    click.echo(printable(message), err=True)
