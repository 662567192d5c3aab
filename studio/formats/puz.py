"""Across Lite's binary `.puz`, through puzpy. Versions 1.x hold Windows-1252 in practice, and 2.0 holds UTF-8."""

import base64
import contextlib
import re
from dataclasses import replace
from typing import Any

from studio.formats._clues import plain_clues, with_plain_clues
from studio.formats._format import Format
from studio.formats._grids import answer_cell, answer_text, conventional, from_rows
from studio.formats._limits import LARGEST_PLAIN_FILE, check_limit
from studio.puzzle import BLOCK, Entry, Puzzle
from studio.puzzle.clue_markup import literal, plain
from studio.puzzle.document import check_size
from studio.puzzle.extras import Fields, packed, saved_letters, unpacked, without_empty
from studio.support.errors import InputError

_MAGIC = b"ACROSS&DOWN"
_VERSION_AT, _CLUE_COUNT_AT, _HEADER_SIZE = 0x18, 0x2E, 0x34
_NORMAL, _DIAGRAMLESS = 0x0001, 0x0401
_UNSOLVED, _LOCKED = 0x0002, 0x0004
_CIRCLED = 0x80
_REBUS_GRID, _REBUS_TABLE, _MARKUP, _TIMER = b"GRBS", b"RTBL", b"GEXT", b"LTIM"
_MOST_REBUSES = 254
# puzpy reads version 1 as Latin-1, which differs from Windows-1252 only in these characters.
_TO_WINDOWS = {code: char for code in range(0x80, 0xA0) if (char := bytes([code]).decode("cp1252", "ignore"))}
_FROM_WINDOWS = {ord(char): code for code, char in _TO_WINDOWS.items()}


def _load(content: bytes) -> Any:
    import puz

    check_limit(len(content), LARGEST_PLAIN_FILE, "bytes")
    start = content.find(_MAGIC) - 2
    if start < 0 or len(content) < start + _HEADER_SIZE:
        raise InputError("is not an Across Lite file: its header is missing or cut short")
    data = bytearray(content[start:])
    if not re.match(rb"\d\.\d", data[_VERSION_AT:]):
        data[_VERSION_AT : _VERSION_AT + 3] = b"1.3"
    unchecked = not any(data[:2] + data[0x0E:_VERSION_AT])  # Some programs write no checksums.
    if unchecked and data[_CLUE_COUNT_AT + 1] << 8 > data.count(0):  # Nor put the count's bytes in order.
        data[_CLUE_COUNT_AT : _CLUE_COUNT_AT + 2] = reversed(data[_CLUE_COUNT_AT : _CLUE_COUNT_AT + 2])
    file = puz.Puzzle()
    try:
        file.load(bytes(data))
    except UnicodeDecodeError as error:
        raise InputError("is damaged: its text is not the UTF-8 of version 2") from error
    except puz.PuzzleFormatError as error:
        if not unchecked:
            raise InputError(f"is damaged or cut short ({error.message})") from error
    check_size(file.height, file.width)
    cut = file.postscript and any(code.startswith(file.postscript[:4]) for code in (_REBUS_GRID, _REBUS_TABLE, _MARKUP))
    if cut or not len(file.solution) == len(file.fill) == file.width * file.height:
        raise InputError("is cut short")
    return file


def _text(file: Any, text: str) -> str:
    return text.translate(_TO_WINDOWS) if file.version_tuple() < (2,) else text


def _per_cell(file: Any, code: bytes) -> bytes:
    values = file.extensions.get(code) or bytes(len(file.solution))
    if len(values) != len(file.solution):
        raise InputError(f"is damaged: its {code.decode()} section does not fit the grid")
    return values


def _answers(file: Any) -> list[str]:
    if file.solution_state:
        return [""] * len(file.solution)
    table = file.extensions.get(_REBUS_TABLE, b"").decode(file.encoding, "replace")
    rebuses = {int(key) + 1: answer for key, answer in re.findall(r"(\d{1,3}):([^;]*)", table)}
    keys = _per_cell(file, _REBUS_GRID)
    if any(key and key not in rebuses for key in keys):
        raise InputError("is damaged or cut short: a rebus square has no answer in its table")
    letters = ("" if char == "-" or not _text(file, char).isprintable() else char for char in file.solution)
    return [_text(file, rebuses.get(key) or letter) for key, letter in zip(keys, letters, strict=True)]


def _rows(file: Any, values: list[Any]) -> list[list[Any]]:
    return [values[start : start + file.width] for start in range(0, len(values), file.width)]


def _extras(file: Any) -> Fields:
    entered = [char.upper() if char.isalpha() else 0 for char in file.fill]
    fields = {
        "saved": any(entered) and _rows(file, entered),
        "puz:timer": file.extensions.get(_TIMER, b"").decode("ascii", "ignore"),
    }
    if file.solution_state not in (0, _UNSOLVED):
        fields["puz:locked"] = base64.b64encode(f"{file.scrambled_cksum} {file.solution}".encode()).decode()
    return without_empty(fields)


def _unread(file: Any) -> tuple[str, ...]:
    known = {_MARKUP, _TIMER} | (set() if file.solution_state else {_REBUS_GRID, _REBUS_TABLE})
    names = {b"RUSR": "a solver's rebus entries"}
    unread = [
        names.get(code, f"its {code.decode('latin-1')!r} section") for code in file.extensions if code not in known
    ]
    if any(flags & ~_CIRCLED for flags in _per_cell(file, _MARKUP)):
        unread.append("which squares a solver checked or revealed")
    return tuple(unread)


def _clue_order(puzzle: Puzzle) -> list[Entry]:
    return sorted(puzzle.entries, key=lambda entry: entry.number)


def read(content: bytes) -> Puzzle:
    file = _load(content)
    cells = [
        BLOCK if char in ".:" else answer_cell(answer)._replace(circled=bool(flags & _CIRCLED))
        for char, answer, flags in zip(file.solution, _answers(file), _per_cell(file, _MARKUP), strict=True)
    ]
    puzzle = from_rows(_rows(file, cells))
    return replace(
        with_plain_clues(puzzle, _clue_order(puzzle), [_text(file, clue) for clue in file.clues]),
        title=literal(_text(file, file.title)),
        author=literal(_text(file, file.author)),
        copyright=literal(_text(file, file.copyright)),
        notes=literal(_text(file, file.notes)),
        diagramless=file.puzzletype == _DIAGRAMLESS or ":" in file.solution,
        extras=packed(_extras(file)),
        unread=_unread(file),
    )


def _write_answers(file: Any, answers: list[str | None], block: str) -> None:
    """The solution, with None for a block. What one byte of the grid can't say goes into the rebus table."""

    def fits(char: str) -> bool:
        return char not in ".:-" and char.isprintable() and len(char.encode(file.encoding)) == 1

    special = (answer for answer in answers if answer and (len(answer) > 1 or not fits(answer)) and ";" not in answer)
    keys = {answer: key for key, answer in enumerate(list(dict.fromkeys(special))[:_MOST_REBUSES], 1)}
    file.solution = "".join(block if a is None else "-" if not a else a[0] if fits(a[0]) else "X" for a in answers)
    if keys:
        file.extensions[_REBUS_GRID] = bytes(keys[answer] + 1 if answer in keys else 0 for answer in answers)
        file.extensions[_REBUS_TABLE] = "".join(f"{key:2}:{answer};" for answer, key in keys.items()).encode(
            file.encoding
        )
    if not any(answers):
        file.solution, file.solution_state = file.solution.replace("-", "X"), _UNSOLVED


def _restore_lock(file: Any, locked: Any) -> None:
    """Put the scrambled solution back, if the grid is still the one that it belongs to."""
    with contextlib.suppress(ValueError, TypeError):
        checksum, solution = base64.b64decode(locked).decode("ascii").split(" ", 1)
        if file.solution_state == _UNSOLVED and re.sub(r"[^.:]", "X", solution) == file.solution:
            file.scrambled_cksum, file.solution, file.solution_state = int(checksum) & 0xFFFF, solution, _LOCKED


def write(puzzle: Puzzle) -> bytes:
    import puz

    puzzle = conventional(puzzle)
    clues = plain_clues(puzzle)
    cells = [cell for _, cell in puzzle.cells()]
    texts = [plain(text) for text in (puzzle.title, puzzle.author, puzzle.copyright, puzzle.notes)]
    texts += [clues[entry] for entry in _clue_order(puzzle)]
    everything = "".join(texts + [answer_text(cell) for cell in cells])
    windows = everything.encode("cp1252", "ignore").decode("cp1252") == everything

    def encodable(text: str) -> str:
        return text.replace("\0", "").translate(_FROM_WINDOWS if windows else {}).encode(errors="replace").decode()

    file = puz.Puzzle("1.3" if windows else "2.0")
    file.width, file.height = puzzle.cols, puzzle.rows
    file.puzzletype, block = (_DIAGRAMLESS, ":") if puzzle.diagramless else (_NORMAL, ".")
    file.title, file.author, file.copyright, file.notes, *file.clues = map(encodable, texts)
    _write_answers(file, [encodable(answer_text(cell)) if cell.is_white else None for cell in cells], block)
    entered = (text[0] if text[:1].isascii() and text else "-" for row in saved_letters(puzzle) for text in row)
    file.fill = "".join(char if cell.is_white else block for cell, char in zip(cells, entered, strict=True))
    kept = unpacked(puzzle.extras)
    _restore_lock(file, kept.get("puz:locked"))
    if re.fullmatch(r"[0-9]{1,12},[01]", timer := str(kept.get("puz:timer"))):
        file.extensions[_TIMER] = timer.encode()
    if any(cell.circled for cell in cells):
        file.extensions[_MARKUP] = bytes(_CIRCLED * cell.circled for cell in cells)
    return file.tobytes()


FORMATS = [Format("puz", "Across Lite", (".puz",), lambda head: _MAGIC in head[:256], read, write)]
