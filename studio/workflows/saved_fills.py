"""Opens the saved output of `fill` as a collection, on the puzzle that it came from if that is at hand."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from studio.fill.fills import Template
from studio.fill.listing import Listing, read_listing
from studio.puzzle import BLOCK, EMPTY, Cell, Puzzle, edits
from studio.support.errors import InputError
from studio.words import WordList
from studio.workflows.collection import BATCH, Collection

_A = ord("A")


def _cell(symbol: str) -> Cell:
    return {"#": BLOCK, "*": Cell(wild=True)}.get(symbol, EMPTY)


def _agrees(puzzle: Puzzle, listing: Listing, is_same: Sequence[bool]) -> bool:
    """Whether these could be fills of this puzzle, which knows more than a listing does: bars, rebuses and circles."""
    if (puzzle.rows, puzzle.cols) != (listing.rows, listing.cols):
        return False
    squares = zip(puzzle.cells(), listing.squares[0].tobytes().decode(), is_same, strict=True)
    return all(
        cell.is_white == (symbol != "#") and (not cell.typed or (same and cell.typed[0] == symbol))
        for (_, cell), symbol, same in squares
    )


def _own_puzzle(listing: Listing, is_same: Sequence[bool], words: WordList) -> Puzzle:
    """The listing's pattern. An unlisted entry that every fill shares must have been typed."""
    symbols, cols = listing.squares[0].tobytes().decode(), listing.cols
    rows = (symbols[start : start + cols] for start in range(0, len(symbols), cols))
    puzzle = Puzzle(tuple(tuple(map(_cell, row)) for row in rows), shortest_entry=3)
    for entry in puzzle.entries:
        squares = [row * cols + col for row, col in entry.cells]
        answer = "".join(symbols[square] for square in squares)
        if answer.isalpha() and all(is_same[square] for square in squares) and answer not in words:
            puzzle = edits.write_answer(puzzle, entry, answer)
    return puzzle


def open_collection(
    path: Path, words: WordList, puzzle: Puzzle | None = None, cancelled: Callable[[], bool] = lambda: False
) -> tuple[Collection, int]:
    """The fills in saved `fill` output, as fills of `puzzle` if they can be, and how many the file holds."""
    listing = read_listing(path)
    least, most = listing.squares.min(axis=0), listing.squares.max(axis=0)
    is_same, is_letter = least == most, least >= _A
    if not (is_same | is_letter).all():
        raise InputError("holds fills of more than one grid", path)
    if puzzle is None or not _agrees(puzzle, listing, is_same.tolist()):
        puzzle = _own_puzzle(listing, is_same.tolist(), words)
    places = [divmod(int(square), listing.cols) for square in np.flatnonzero(is_letter)]
    template = Template(edits.clear_fill(puzzle), [at for at in places if not puzzle[at].typed])
    collection = Collection(template, words)
    for start in range(0, min(len(listing.squares), collection.capacity), BATCH):
        if not cancelled():
            collection.add(listing.squares[start : start + BATCH, template.places] - np.uint8(_A))
    return collection, len(listing.squares)
