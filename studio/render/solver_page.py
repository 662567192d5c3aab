"""One HTML file in which anyone can solve the puzzle. Its script and styles are in resources/solver/."""

import base64
import hashlib
import html
import json
from dataclasses import replace
from string import Template
from typing import Any

from studio.puzzle import Position, Puzzle
from studio.puzzle.clue_lines import Line, clue_lists
from studio.puzzle.clue_markup import plain, to_html
from studio.render.grid import GridLayout, draw_grid, ink_on
from studio.render.style import Style
from studio.render.svg import font_face, svg_element
from studio.support.locations import RESOURCES

_CELL = 40


def _asset(name: str) -> str:
    return (RESOURCES / "solver" / name).read_text(encoding="utf-8")


def _square(puzzle: Puzzle, layout: GridLayout, position: Position) -> dict[str, Any]:
    cell = puzzle[position]
    x, y, side, _ = layout.square(position)
    shares = (x / layout.width, y / layout.height, side / layout.width, side / layout.height)
    return {
        "row": position[0],
        "col": position[1],
        "box": [round(100 * share, 3) for share in shares],
        "answers": [cell.text, *cell.also_right] if cell.text else [],
        "given": cell.given,
        "dark": bool(cell.shade) and ink_on(cell.shade) != "#000000",
    }


def _words(lines: list[Line], numbers: dict[Position, int]) -> list[dict[str, Any]]:
    """The squares of each clue. That of a linked entry only points at the clue that holds it."""
    heads = {line.entries[0]: index for index, line in enumerate(lines) if line.entries}
    return [
        {
            "squares": [numbers[cell] for cell in line.cells if cell in numbers],
            "head": heads.get(line.continues) if line.continues else None,
            "list": line.heading,
        }
        for line in lines
    ]


def _clue_sections(lists: dict[str, list[Line]]) -> str:
    def item(line: Line) -> str:
        return f'<li><b class="label">{html.escape(line.label)}</b><span>{to_html(line.printed)}</span></li>'

    return "\n".join(
        f"<section><h2>{html.escape(name)}</h2><ol>\n" + "\n".join(map(item, lines)) + "\n</ol></section>"
        for name, lines in lists.items()
    )


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()


def solver_page(puzzle: Puzzle) -> bytes:
    puzzle = replace(puzzle, diagramless=False)
    layout = GridLayout(puzzle.rows, puzzle.cols, _CELL)
    numbers = {position: n for n, position in enumerate(at for at, cell in puzzle.cells() if cell.is_white)}
    lists = clue_lists(puzzle)
    squares = [_square(puzzle, layout, position) for position in numbers]
    data = {
        "squares": squares,
        "words": _words([line for lines in lists.values() for line in lines], numbers),
        "ratio": layout.width / layout.height,
        "cols": puzzle.cols,
        # Progress outlives a corrected clue, but is never shared with another puzzle.
        "id": hashlib.sha256(json.dumps([puzzle.title, squares]).encode()).hexdigest()[:24],
    }
    script = _asset("solver.js")
    page = Template(_asset("page.html")).substitute(
        name=html.escape(plain(puzzle.title) or "Crossword"),
        title=to_html(puzzle.title) or "Crossword",
        author=to_html(puzzle.author),
        notes=to_html(puzzle.notes.strip()),
        copyright=to_html(puzzle.copyright),
        styles=font_face(False, False) + font_face(True, False) + _asset("solver.css"),
        grid=svg_element(draw_grid(puzzle, Style(solved=False), _CELL), 'aria-hidden="true"'),
        clues=_clue_sections(lists),
        # Encoded, so that a glance at the source spoils nothing.
        data=_base64(json.dumps(data, separators=(",", ":")).encode()),
        script=script,
        script_hash=_base64(hashlib.sha256(script.encode()).digest()),
    )
    return page.encode(errors="replace")
