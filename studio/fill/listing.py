"""Fills as text, the way `fill` prints them: a `--- Solution N ---` line, the rows, and an empty line."""

import re
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from studio.puzzle.document import check_size
from studio.support.errors import InputError
from studio.support.files import MEGABYTE, decode, read_bytes

LARGEST_LISTING = 500 * MEGABYTE
_BEFORE, _AFTER = b"--- Solution ", b" ---\n"
_HEADING = re.compile(rb"--- Solution \d+ ---[ \t]*[\r\n]+((?:[A-Za-z#*.]+[ \t]*(?:\r\n?|\n|\Z))*)")


def format_listing(squares: NDArray[np.uint8], cols: int, first_number: int) -> bytes:
    """The text for `Fills.letters`."""
    parts = []
    while len(squares):
        # Fills whose numbers are equally long have texts that are, and can be laid out as one array.
        digits = len(str(first_number))
        count = min(len(squares), 10**digits - first_number)
        rows = squares.shape[1] // cols
        heading = np.frombuffer(_BEFORE + b"0" * digits + _AFTER, np.uint8)
        text = np.full((count, len(heading) + rows * (cols + 1) + 1), ord("\n"), np.uint8)
        text[:, : len(heading)] = heading
        numbers = np.arange(first_number, first_number + count)[:, None] // 10 ** np.arange(digits)[::-1] % 10
        text[:, len(_BEFORE) : len(_BEFORE) + digits] += numbers.astype(np.uint8)
        text[:, len(heading) : -1].reshape(count, rows, cols + 1)[:, :, :cols] = squares[:count].reshape(-1, rows, cols)
        parts.append(text.tobytes())
        squares, first_number = squares[count:], first_number + count
    return b"".join(parts)


class Listing(NamedTuple):
    rows: int
    cols: int
    squares: NDArray[np.uint8]
    """As `Fills.letters`."""


def parse_listing(content: bytes) -> Listing:
    """The fills in saved output. Other lines are passed over, and so is a last fill that was cut short."""
    if b"\0" in content[:100]:  # PowerShell redirects output as UTF-16.
        content = decode(content).encode()
    squares, shape, matches = bytearray(), None, _HEADING.finditer(content)
    for match in matches:
        lines = match[1].split()
        shape = shape or (len(lines), len(lines[0]) if lines else 0)
        letters = b"".join(lines)
        if len(lines) == shape[0] and len(letters) == shape[0] * shape[1]:
            squares += letters.upper()
        elif next(matches, None):
            line = content.count(b"\n", 0, match.start()) + 1
            raise InputError(f"this fill is not {shape[0]} by {shape[1]}, as the first one is", line=line)
    if shape is None or not squares:
        raise InputError("has no fill under a line such as `--- Solution 1 ---`")
    check_size(*shape)
    return Listing(*shape, np.frombuffer(squares, np.uint8).reshape(-1, shape[0] * shape[1]))


def read_listing(path: Path | str) -> Listing:
    try:
        return parse_listing(read_bytes(path, LARGEST_LISTING))
    except InputError as error:
        raise error.in_file(path) from error
