"""What a constructor should look at in the clues before publishing."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from enum import Enum
from typing import NamedTuple

from studio.puzzle.clue import Clue
from studio.puzzle.clue_lines import Line, clue_lists, entry_name, loose_clues, referred_entry
from studio.puzzle.clue_markup import plain
from studio.puzzle.clue_references import find_references
from studio.puzzle.document import Puzzle
from studio.puzzle.geometry import Entry

# Editors let these stand in a clue though they are answers too, unless in their own clue.
_SMALL_WORDS = frozenset(["THE", "AND", "FOR", "ARE", "WAS", "ITS", "NOT", "BUT", "HAS", "ONE", "WITH", "FROM", "THAT"])
_SHORTEST_GIVEAWAY = 3
_LONGEST_PHRASE = 8


class Fault(Enum):
    MISSING = "missing"
    ANSWER_CHANGED = "answer changed"
    CONTAINS_ANSWER = "contains an answer"
    WRONG_ENUMERATION = "wrong enumeration"
    BROKEN_REFERENCE = "broken reference"
    LOOSE = "loose"


class ClueFlag(NamedTuple):
    fault: Fault
    message: str
    """Plain text, fit to show beside the clue."""
    entry: Entry | None
    """None for a free or loose clue."""
    clue_index: int | None
    """Where the clue is in `Puzzle.clues`, if it is written."""


def check_clues(puzzle: Puzzle) -> list[ClueFlag]:
    """The flags of every clue in order, then one for each loose clue."""
    answers = {_letters(answer): entry for entry in puzzle.entries if (answer := puzzle.answer(entry))}
    flags = [
        ClueFlag(fault, message, line.entries[0] if line.entries else None, line.clue_index)
        for lines in clue_lists(puzzle).values()
        for line in lines
        for fault, message in _faults(puzzle, line, answers)
    ]
    for index, clue in loose_clues(puzzle).items():
        flags.append(ClueFlag(Fault.LOOSE, f"Its entry, {written_for(clue)}, is gone", None, index))
    return flags


def written_for(clue: Clue) -> str:
    """The answer that the clue was written for, with `.` for each cell that was empty."""
    return " ".join("".join(text or "." for text in place.letters) for place in clue.places)


def _faults(puzzle: Puzzle, line: Line, answers: Mapping[str, Entry]) -> Iterator[tuple[Fault, str]]:
    if not line.text.strip():
        yield Fault.MISSING, "No clue yet"
    if line.clue_index is None:
        return
    clue = puzzle.clues[line.clue_index]
    if clue.wording.text and _answer_changed(puzzle, clue, line):
        yield Fault.ANSWER_CHANGED, f"Written for {written_for(clue)}"
    for word, entry in _answers_in(clue.wording.text, answers).items():
        if entry in line.entries:
            yield Fault.CONTAINS_ANSWER, f"Contains its own answer, {word}"
        elif word not in _SMALL_WORDS:
            yield Fault.CONTAINS_ANSWER, f"Contains {word}, the answer at {entry_name(puzzle, entry)}"
    counted = sum(map(int, re.findall(r"\d{1,4}", re.sub(r"\d+ (words|wds).*", "", line.enumeration))))
    length = sum(len(puzzle[cell].text) or 1 for cell in line.cells)
    if counted and line.cells and counted not in (length, len(line.cells)):
        yield Fault.WRONG_ENUMERATION, f"({line.enumeration}) counts {counted} letters, but the answer has {length}"
    for found, place in zip(find_references(clue.wording.text), clue.wording.references, strict=True):
        number = clue.wording.text[found.start : found.end]
        if place and not puzzle.follower.follow(place):
            yield Fault.BROKEN_REFERENCE, f"Refers to the entry that was {number}-{place.direction.value}, now gone"
        elif not place and found.direction and not referred_entry(puzzle, number, found.direction):
            yield Fault.BROKEN_REFERENCE, f"There is no {number}-{found.direction.value}"


def _answer_changed(puzzle: Puzzle, clue: Clue, line: Line) -> bool:
    if len(clue.places) != len(line.entries):
        return True
    return not all(
        place.agrees_with(puzzle.place(entry)) for place, entry in zip(clue.places, line.entries, strict=True)
    )


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.upper())))


def _answers_in(markup: str, answers: Mapping[str, Entry]) -> dict[str, Entry]:
    """The answers that whole words of the clue spell, alone or in a row."""
    words = [_letters(word) for word in re.findall(r"[^\W_]+(?:['’](?!s\b)\w+)?|['’]s", plain(markup))]
    phrases = (
        "".join(words[start:end])
        for start in range(len(words))
        for end in range(start + 1, min(len(words), start + _LONGEST_PHRASE) + 1)
        # Short words in a row, as in "as a", spell an answer only by chance.
        if end == start + 1 or max(map(len, words[start:end])) >= _SHORTEST_GIVEAWAY
    )
    return {phrase: answers[phrase] for phrase in phrases if len(phrase) >= _SHORTEST_GIVEAWAY and phrase in answers}
