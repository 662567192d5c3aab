"""Theme entries as typed, and whether their lengths allow a symmetric grid."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from studio.fill.design.brief import Brief, Style
from studio.puzzle import Symmetry
from studio.puzzle.checks import SHORTEST_ENTRY
from studio.support.errors import InputError
from studio.words import grid_form

_MOST_ENTRIES = 200


def _answers(theme: Iterable[str], shortest: int, longest: int) -> list[str]:
    answers: list[str] = []
    for written in filter(str.strip, theme):
        answer = grid_form(written)
        if not re.fullmatch("[A-Z]+", answer):
            raise InputError(f"{written[:60]!r} can't go in a grid: spell it with the letters A to Z")
        if not shortest <= len(answer) <= longest:
            raise InputError(f"{named([answer])} does not fit: entries here have {shortest} to {longest} letters")
        if answer in answers:
            raise InputError(f"{answer} is listed twice")
        answers.append(answer)
        if len(answers) > _MOST_ENTRIES:
            raise InputError(f"A grid takes at most {_MOST_ENTRIES} given entries.")
    return answers


def named(answers: Sequence[str]) -> str:
    *others, last = (f"{answer[:60]} ({len(answer)})" for answer in answers)
    return f"{', '.join(others)} and {last}" if others else last


def theme_answers(brief: Brief) -> list[str]:
    """The entries that are not yet in the draft, as they go in the grid, or an InputError that says why they can't."""
    longest = max(brief.draft.rows, brief.draft.cols)
    if brief.style is Style.FREEFORM:  # A spelling list is often typed on one line.
        return _answers(re.split(r"[,;\t\n]", "\n".join(brief.theme)), 2, longest)
    draft = brief.draft
    runs = ("".join(draft[position].typed or " " for position in entry.cells) for entry in draft.entries)
    typed = set(" ".join(runs).split())
    answers = [answer for answer in _answers(brief.theme, SHORTEST_ENTRY, longest) if answer not in typed]
    if brief.style is Style.AMERICAN:
        _check_pairing(answers, brief)
    return answers


def _check_pairing(answers: Sequence[str], brief: Brief) -> None:
    """Raise an InputError that says which lengths can't pair up, if any can't."""
    rows, cols, symmetry = brief.draft.rows, brief.draft.cols, brief.draft.symmetry
    off_centre = [answer for answer in answers if (cols - len(answer)) % 2 or len(answer) > cols]
    parity = "odd" if cols % 2 else "even"
    if symmetry is Symmetry.MIRROR and off_centre:
        raise InputError(f"With mirror symmetry each entry is centred and has an {parity} length: {named(off_centre)}")
    if symmetry is not Symmetry.ROTATIONAL:
        return
    counts = Counter(map(len, answers))
    single = [answer for answer in answers if counts[len(answer)] % 2]
    if single and (len(set(map(len, single))) > 1 or single[0] in off_centre or not rows % 2):
        centre = f"Only one entry, of {parity} length, can go alone in the centre row."
        raise InputError(
            f"These lengths can't pair up: {named(single)}. Symmetric entries have equal lengths. "
            + (centre if rows % 2 else f"A grid of {rows} rows has no centre row for a lone entry.")
        )
    pairs = zip(answers[: len(answers) // 2], reversed(answers), strict=False)
    if brief.in_order and (unequal := next((pair for pair in pairs if len(pair[0]) != len(pair[1])), None)):
        raise InputError(f"In this order {named(unequal)} would be partners, and their lengths differ.")
