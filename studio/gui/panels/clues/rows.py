"""Clues as rows of a list."""

import functools
from collections.abc import Container, Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple

from studio.gui.rich_list import Row, note, toned
from studio.puzzle import Entry, Puzzle
from studio.puzzle.clue_checks import ClueFlag, Fault, check_clues, written_for
from studio.puzzle.clue_edits import Target
from studio.puzzle.clue_lines import Line, current_text, entry_lines, free_lines, loose_clues
from studio.puzzle.clue_markup import to_html

Flags = Mapping[Target, Sequence[ClueFlag]]

LOOSE_HEADING = "Without an entry"


class Listing(NamedTuple):
    """A puzzle's clues, ready to show. Making one takes long enough in a large grid to be done in the background."""

    puzzle: Puzzle
    lines: Mapping[Target, Line]
    flags: Flags
    rows: Sequence[Row]
    """The lines under their headings, each with its answer and its flags."""
    written: int
    wanted: int

    def rows_of(self, targets: Container[Target | None]) -> list[Row]:
        """Only these, under their own headings."""
        kept = [row for row in self.rows if row.key is None or row.key in targets]
        return [
            row
            for row, after in zip_longest(kept, kept[1:])
            if row.key is not None or (after and after.key is not None)
        ]


def flags_of(puzzle: Puzzle) -> Flags:
    found: dict[Target, list[ClueFlag]] = {}
    for flag in check_clues(puzzle):
        if (target := flag.entry or flag.clue_index) is not None:
            found.setdefault(target, []).append(flag)
    return found


def _unplaced_lines(puzzle: Puzzle) -> dict[Target, Line]:
    """A line for each free clue, then for each loose one."""
    lines: dict[Target, Line] = {line.clue_index: line for line in free_lines(puzzle) if line.clue_index is not None}
    for index, clue in loose_clues(puzzle).items():
        lines[index] = Line(LOOSE_HEADING, "", current_text(puzzle, clue.wording), clue.enumeration, clue_index=index)
    return lines


def line_of(puzzle: Puzzle, target: Target) -> Line | None:
    return entry_lines(puzzle)[target] if isinstance(target, Entry) else _unplaced_lines(puzzle).get(target)


def answer_of(puzzle: Puzzle, line: Line) -> str:
    """The letters in the line's cells, with a dot for each that is empty, or those that a loose clue had."""
    if not line.cells and line.clue_index is not None:
        return written_for(puzzle.clues[line.clue_index]).replace(".", "·")
    return "".join(puzzle[cell].text or "·" for cell in line.cells)


@functools.lru_cache(maxsize=4096)
def clue_html(printed: str) -> str:
    return to_html(printed) or toned("No clue yet", "faint")


def _row(puzzle: Puzzle, target: Target, line: Line, flags: Sequence[ClueFlag]) -> Row:
    body = clue_html(line.text and line.printed)
    warnings = [note(flag.message, "warning") for flag in flags if flag.fault not in (Fault.MISSING, Fault.LOOSE)]
    return Row(target, body + "".join(warnings), line.label, answer_of(puzzle, line))


def listing_of(puzzle: Puzzle, flags: Flags) -> Listing:
    lines = _unplaced_lines(puzzle)
    if not puzzle.clues or any(clue.places for clue in puzzle.clues):  # Or a run of squares is no answer.
        lines = dict([*entry_lines(puzzle).items(), *lines.items()])
    lists: dict[str, list[Row]] = {}
    for target, line in lines.items():
        listed = lists.setdefault(line.heading, [Row(None, line.heading)])
        listed.append(_row(puzzle, target, line, flags.get(target, ())))
    written = [bool(line.text) for line in lines.values() if line.heading != LOOSE_HEADING]
    return Listing(puzzle, lines, flags, [row for rows in lists.values() for row in rows], sum(written), len(written))
