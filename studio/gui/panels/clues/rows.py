"""Clues as rows of a list."""

import functools
from collections.abc import Iterable, Mapping, Sequence

from studio.gui.rich_list import Row, note, toned
from studio.puzzle import Puzzle
from studio.puzzle.clue_checks import ClueFlag, Fault, written_for
from studio.puzzle.clue_edits import Target
from studio.puzzle.clue_lines import Line, current_text, entry_lines, free_lines, loose_clues
from studio.puzzle.clue_markup import to_html

Flags = Mapping[Target, Sequence[ClueFlag]]

LOOSE_HEADING = "Without an entry"


def flags_by_target(flags: Iterable[ClueFlag]) -> Flags:
    found: dict[Target, list[ClueFlag]] = {}
    for flag in flags:
        if (target := flag.entry or flag.clue_index) is not None:
            found.setdefault(target, []).append(flag)
    return found


def all_lines(puzzle: Puzzle) -> dict[Target, Line]:
    """A line for each entry, then for each free clue and each loose one."""
    lines: dict[Target, Line] = dict(entry_lines(puzzle).items())
    lines |= {line.clue_index: line for line in free_lines(puzzle) if line.clue_index is not None}
    for index, clue in loose_clues(puzzle).items():
        lines[index] = Line(LOOSE_HEADING, "", current_text(puzzle, clue.wording), clue.enumeration, clue_index=index)
    return lines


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


def clue_rows(puzzle: Puzzle, lines: Mapping[Target, Line], flags: Flags) -> list[Row]:
    """The lines under their headings, each with its answer and its flags."""
    lists: dict[str, list[Row]] = {}
    for target, line in lines.items():
        lists.setdefault(line.heading, [Row(None, line.heading)]).append(
            _row(puzzle, target, line, flags.get(target, ()))
        )
    return [row for rows in lists.values() for row in rows]
