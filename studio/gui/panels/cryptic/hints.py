"""Hints for one clue, given one at a time."""

from studio.cryptic import Answer
from studio.gui.panels.cryptic.reading import Reading
from studio.gui.panels.cryptic.views import full_reading, percent

OFFERS = ("Show the definition", "Show the device", "Show a letter", "Show the answer")


def _device_hint(answer: Answer) -> str:
    if answer.devices:
        return f"Device: {', '.join(device.value for device in answer.devices)}."
    return "No device was found: this may be a cryptic definition."


class Hints:
    def __init__(self, clue: str, answer: Answer) -> None:
        self._clue, self._answer = clue, answer
        self._given = self._place = 0

    @property
    def are_spent(self) -> bool:
        return self._given >= len(OFFERS)

    @property
    def offer(self) -> str:
        """What the next hint does."""
        return OFFERS[self._given % len(OFFERS)]

    def are_for(self, clue: str, answer: Answer) -> bool:
        return (clue, answer.letters) == (self._clue, self._answer.letters)

    def give(self, pattern: str) -> None:
        self._given += 1
        if self._given < len(OFFERS):  # The letter is chosen once, or typing it would bring the next.
            self._place = next((at for at, known in enumerate(pattern) if not known.isalpha()), 0)

    def reading(self, answer: Answer) -> Reading:
        """The hints given so far, and nothing of those that follow."""
        if self.are_spent:
            return full_reading(self._clue, answer)._replace(findings=[(f"Answer: {answer.text}", "text")])
        place = min(self._place, len(answer.letters) - 1)
        hints = (
            f"Definition: {' and '.join(f'“{words.text}”' for words in answer.definitions)}.",
            _device_hint(answer),
            f"Letter {place + 1} is {answer.letters[place]}.",
        )
        marks = [mark for mark in answer.marks if mark.part in ("definition", "indicator")[: self._given]]
        sureness = f"The solver’s confidence in its answer: {percent(answer.score)}."
        return Reading(self._clue, marks, None, [(hint, "text") for hint in hints[: self._given]], sureness)
