"""Pieces of an exhaustive search. Threads, checkpoints and clusters all deal in these."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from studio.fill.engine import Engine
from studio.fill.kernels.layout import BEGIN, CHOOSE, LETTERS, TRY, Frame

_LETTER_MASKS = 1 << np.arange(LETTERS)


class Piece(NamedTuple):
    """The fills in which each of some cells has one of some letters."""

    restrictions: tuple[tuple[int, int], ...]
    """(cell, mask) pairs."""
    share: float
    """An estimate of how much of the whole search this is."""

    def part(self, frame: Frame, letters: int) -> "Piece":
        """The part of this piece in which the frame's cell has one of `letters`."""
        weights = np.frombuffer(frame.weights, np.float32)  # type: ignore[call-overload]
        share = float(weights @ (letters & _LETTER_MASKS > 0) / (weights @ (frame.options & _LETTER_MASKS > 0)))
        return Piece((*self.restrictions, (frame.cell, letters)), self.share * share)


WHOLE = Piece((), 1.0)


def _open_frames(engine: Engine, piece: Piece) -> Iterator[tuple[Frame | None, Piece]]:
    """From the top down, each frame and the piece that it divides; then None, for a level with no frame yet."""
    state = engine.state
    if state.next_step == BEGIN:
        yield None, piece
    elif not engine.is_done:
        for level in range(1, state.level):
            frame = state.frames[level]
            yield frame, piece
            piece = piece.part(frame, frame.letter)
        if state.next_step in (TRY, CHOOSE):
            yield state.frames[state.level] if state.next_step == TRY else None, piece


def remaining(engine: Engine, piece: Piece) -> list[Piece]:
    """What the engine has yet to do of its piece, in the order in which it would do it."""
    frames = reversed(list(_open_frames(engine, piece)))
    return [
        above if frame is None else above.part(frame, frame.untried)
        for frame, above in frames
        if frame is None or frame.untried
    ]


def split_off(engine: Engine, piece: Piece) -> Piece | None:
    """Take from the engine every other untried letter of its highest frame that has any."""
    for frame, above in _open_frames(engine, piece):
        if frame is not None and frame.untried:
            given = sum([1 << letter for letter in range(LETTERS) if frame.untried >> letter & 1][::-2])
            frame.untried ^= given
            engine.state.escapes += 1
            return above.part(frame, given)
    return None
