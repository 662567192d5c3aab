"""Reading and writing puzzle files. A format is one module here that defines `FORMATS`."""

import functools
import importlib
import pkgutil
from pathlib import Path

from studio.formats._format import Format
from studio.formats._limits import LARGEST_FILE, check_limits
from studio.formats._losses import differences
from studio.puzzle import Puzzle
from studio.support.errors import InputError
from studio.support.files import read_bytes, write_bytes

__all__ = [
    "NATIVE",
    "Format",
    "all_formats",
    "format_for",
    "format_named",
    "losses",
    "overwrite_losses",
    "read_puzzle",
    "write_puzzle",
]

NATIVE = "ipuz"


@functools.cache
def all_formats() -> tuple[Format, ...]:
    """Every format, the native one first. Each can be both read and written."""
    names = (module.name for module in pkgutil.iter_modules(__path__) if not module.name.startswith("_"))
    formats = (format for name in names for format in importlib.import_module(f"{__name__}.{name}").FORMATS)
    return tuple(sorted(formats, key=lambda format: (format.name != NATIVE, format.name)))


def format_named(name: str | Format) -> Format:
    for format in all_formats():
        if name in (format, format.name):
            return format
    raise InputError(f"{name!r} is not a format: use {', '.join(format.name for format in all_formats())}")


def _with_suffix(path: Path | str) -> list[Format]:
    return [format for format in all_formats() if Path(path).suffix.lower() in format.suffixes]


def _recognise(content: bytes, path: Path | str) -> Format:
    """The format that the content shows, or else that the name claims."""
    # Without its zeros and byte order mark, the ASCII of any encoding looks the same.
    head = content.lstrip(b"\0\xef\xbb\xbf\xff\xfe \t\r\n")[: 1 << 16].replace(b"\0", b"")
    if not head:
        raise InputError("is empty")
    claimed = _with_suffix(path)
    for format in (*claimed, *all_formats()):
        if format.recognises(head):
            return format
    if len(claimed) == 1:
        return claimed[0]
    raise InputError(f"is in none of these formats: {', '.join(format.title for format in claimed or all_formats())}")


def read_puzzle(path: Path | str, format: str | Format | None = None) -> Puzzle:
    """The puzzle in a file, whose format is recognised unless it is given."""
    content = read_bytes(path, LARGEST_FILE)
    try:
        puzzle = (format_named(format) if format else _recognise(content, path)).read(content)
        check_limits(puzzle)
    except InputError as error:
        raise error.in_file(path) from error
    return puzzle


def format_for(path: Path | str, keep: bool = True) -> Format:
    """The format to write a file of this name in. With `keep`, a `.txt` that exists keeps the format it has."""
    claimed = _with_suffix(path)
    if keep and len(claimed) != 1 and Path(path).is_file():
        try:
            return _recognise(read_bytes(path, LARGEST_FILE), path)
        except InputError:
            pass  # It is no puzzle, so it has no format to keep.
    if not claimed:
        suffixes = dict.fromkeys(suffix for format in all_formats() for suffix in format.suffixes)
        raise InputError(f"a puzzle's file name ends in one of {' '.join(suffixes)}", path)
    return claimed[0]


def write_puzzle(puzzle: Puzzle, path: Path | str, format: str | Format | None = None) -> None:
    """Write the file, all or nothing. Ask `losses` first what it will lack."""
    chosen = format_named(format) if format else format_for(path)
    try:
        check_limits(puzzle)  # Never write what could not be opened again.
        content = chosen.write(puzzle)
    except InputError as error:
        raise error.in_file(path) from error
    write_bytes(path, content)


def losses(puzzle: Puzzle, format: str | Format) -> list[str]:
    """What the format can't hold of this puzzle, such as "bars (12 squares)".

    The puzzle is written, read back and compared, so the list is exact.
    """
    chosen = format_named(format)
    return differences(puzzle, chosen.read(chosen.write(puzzle)))


def overwrite_losses(puzzle: Puzzle, path: Path | str) -> list[str]:
    """What would be gone if the puzzle were saved over `path`, the file that it was read from."""
    return losses(puzzle, format_for(path)) + list(puzzle.unread)
