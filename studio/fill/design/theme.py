"""Finding symmetric places for theme entries."""

import math
import random
import re
from collections.abc import Sequence

from studio.fill.design.brief import Brief
from studio.fill.design.looks import clumps
from studio.fill.design.sketch import Sketch
from studio.puzzle import Direction, Position, Symmetry

_SHORTEST_TYPED_THEME = 7
_ROW_TRIES = 6

Group = tuple[str, ...]
"""Two entries that are each other's partners, or one that needs none."""


def close_typed_entries(sketch: Sketch) -> Sketch:
    """Make a whole entry of each long run of typed letters, as its constructor surely meant it."""
    for entry in sketch.draft.entries:
        typed = "".join("x" if position in sketch.letters else " " for position in entry.cells)
        for run in re.finditer(f"x{{{_SHORTEST_TYPED_THEME},}}", typed):
            ends = [entry.cells[place] for place in (run.start() - 1, run.end()) if 0 <= place < len(typed)]
            sketch = sketch.fixing((), ends) or sketch
    return sketch


def _groups(answers: Sequence[str], brief: Brief, rng: random.Random) -> list[Group]:
    """From the top of the grid to its centre or, without rotational symmetry, to its bottom."""
    order = list(answers) if brief.in_order else rng.sample(answers, len(answers))
    if brief.draft.symmetry is not Symmetry.ROTATIONAL:
        return [(answer,) for answer in order]
    pairs: list[Group] = []
    lone: list[Group] = []
    while order:
        first = order.pop(0)
        partner = next((answer for answer in reversed(order) if len(answer) == len(first)), None)
        if partner:
            order.remove(partner)
            pairs.append((first, partner))
        else:
            lone.append((first,))
    return pairs + lone


def _theme_lines(count: int, first: int, last: int, step: int, rng: random.Random) -> list[int] | None:
    """So many lines from `first` to `last`, none next to another, and most often evenly spread."""
    lines = range(first, last + 1, step)
    spare = len(lines) - (count - 1) * (step == 1)
    if spare < count:
        return None if count else []

    def draw() -> list[int]:
        return [lines[place + rank * (step == 1)] for rank, place in enumerate(sorted(rng.sample(range(spare), count)))]

    def least_gap(drawn: list[int]) -> int:
        return min((lower - upper for upper, lower in zip(drawn, [*drawn[1:], last + 2], strict=False)), default=0)

    return max((draw() for _ in range(rng.randint(1, _ROW_TRIES))), key=lambda drawn: min(least_gap(drawn), 3))


def _with_group(sketch: Sketch, group: Group, start: Position, direction: Direction) -> Sketch | None:
    placed = sketch.with_entry(group[0], start, direction)
    if placed and len(group) == 2:
        down, right = (step * (len(group[0]) - 1) for step in direction.step)
        opposite = sketch.symmetry.partner((start[0] + down, start[1] + right), sketch.rows, sketch.cols)
        return placed.with_entry(group[1], opposite, direction)
    return placed


def _in_line(sketch: Sketch, group: Group, line: int, direction: Direction, rng: random.Random) -> Sketch | None:
    """The group somewhere along a line, and most often where it forces few blocks."""
    room = (sketch.cols if direction is Direction.ACROSS else sketch.rows) - len(group[0])
    is_centred = len(group) == 1 and sketch.symmetry is not Symmetry.NONE
    offsets = [room // 2] if is_centred else range(room + 1)
    starts = ((line, offset) if direction is Direction.ACROSS else (offset, line) for offset in offsets)
    options = [placed for start in starts if (placed := _with_group(sketch, group, start, direction))]
    options = [option for option in options if option.price() < math.inf]
    return min(options, key=lambda each: each.blocks + 2 * clumps(each) - 3 * rng.expovariate(1), default=None)


def place_theme(sketch: Sketch, answers: Sequence[str], brief: Brief, rng: random.Random, bold: bool) -> Sketch | None:
    """One random symmetric placing, or None if this try led nowhere.

    Theme rows start at the third and have a row between them. A `bold` try may use any row, and run entries down.
    """
    groups, placed = _groups(answers, brief, rng), sketch
    is_turned = sketch.symmetry is Symmetry.ROTATIONAL
    centre = groups.pop() if is_turned and groups and len(groups[-1]) == 1 else None
    may_go_down = bold and not brief.in_order and sketch.symmetry is not Symmetry.MIRROR
    down_count = rng.randint(0, (len(groups) + 1) // 2) if may_go_down else 0
    down_count = max(down_count, sum(len(group[0]) > sketch.cols for group in groups))
    downs = sorted(groups, key=lambda group: (len(group[0]) <= sketch.cols, len(group[0])))[:down_count]
    acrosses = [group for group in groups if group not in downs]
    first, step = 0 if sketch.lattice or bold or sketch.rows < 9 else 2, 2 if sketch.lattice else 1
    first = 2 if first == 0 and bold and sketch.rows >= 9 and rng.random() < 0.6 else first
    last = (sketch.rows - 3) // 2 - bool(centre) if is_turned else sketch.rows - 1 - first
    rows = _theme_lines(len(acrosses), first, last, step, rng)
    if rows is None:
        return None
    places = [(centre, sketch.rows // 2, Direction.ACROSS)] if centre else []
    if centre and sketch.lattice and sketch.rows // 2 % 2:
        return None
    places += [(group, row, Direction.ACROSS) for group, row in zip(acrosses, rows, strict=True)]
    places += [(group, rng.randrange(0, sketch.cols, step), Direction.DOWN) for group in downs]
    for group, line, direction in places:
        if not (grown := _in_line(placed, group, line, direction, rng)):
            return None
        placed = grown
    return placed
