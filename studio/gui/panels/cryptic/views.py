"""What each mode of the panel shows of the solver's results."""

from collections.abc import Sequence

from studio.cryptic import Answer, Check, Completeness, Device, Idea, Mark
from studio.gui.panels.cryptic.reading import Reading
from studio.gui.rich_list import Row, note, toned

HINTS = ("Show the definition", "Show the device", "Show a letter", "Show the answer")

_CAVEATS = {Completeness.PARTIAL: "partly explained", Completeness.DEFINITION_ONLY: "definition only"}
_IDEA_HEADINGS = {Device.HIDDEN: "Hidden in"}


def percent(score: float) -> str:
    """Never 0% or 100%, which no answer is."""
    return "<1%" if score < 0.005 else f"{min(score, 0.99):.0%}"


def answer_row(answer: Answer) -> Row:
    body = f"<b>{toned(answer.text)}</b> &nbsp; <small>{toned(_CAVEATS.get(answer.completeness, ''), 'muted')}</small>"
    return Row(answer, body, aside=percent(answer.score), aside_tone="success" if answer.score >= 0.9 else "muted")


def full_reading(clue: str, answer: Answer) -> Reading:
    return Reading(clue, answer.marks, answer.tree, (), answer.explanation)


def _device_hint(answer: Answer) -> str:
    if answer.devices:
        return f"Device: {', '.join(device.value for device in answer.devices)}."
    return "No device was found: this may be a cryptic definition."


def hint_reading(clue: str, answer: Answer, pattern: str, given: int) -> Reading:
    """The first `given` hints, and nothing of those that follow."""
    if given >= len(HINTS):
        return full_reading(clue, answer)._replace(findings=[(f"Answer: {answer.text}", "text")])
    place = next((at for at, known in enumerate(pattern) if not known.isalpha()), 0)
    hints = (
        f"Definition: {' and '.join(f'“{words.text}”' for words in answer.definitions)}.",
        _device_hint(answer),
        f"Letter {place + 1} is {answer.letters[place]}.",
    )
    marks = [mark for mark in answer.marks if mark.part in ("definition", "indicator")[:given]]
    sureness = f"The solver’s confidence in its answer: {percent(answer.score)}."
    return Reading(clue, marks, None, [(hint, "text") for hint in hints[:given]], sureness)


def check_reading(clue: str, check: Check) -> Reading:
    answer = check.answer
    findings = [(problem.message, "warning") for problem in check.problems]
    pointed = (Mark("unused", *problem.words[1:]) for problem in check.problems if problem.words)
    unaided = f"With no letters to help it, the solver gives this answer {percent(answer.score)}."
    return Reading(
        clue,
        [*answer.marks, *(mark for mark in pointed if not any(mark[1:] == own[1:] for own in answer.marks))],
        answer.tree,
        findings or [("It parses: every word and letter is accounted for.", "success")],
        f"{answer.explanation} {unaided}",
    )


def _idea_row(idea: Idea) -> Row:
    parts = (note(f"{part.letters}: {', '.join(part.phrases)}") for part in idea.parts if part.phrases)
    return Row(idea, toned(idea.text) + "".join(parts))


def idea_rows(definitions: Sequence[str], ideas: Sequence[Idea], only: Device | None) -> list[Row]:
    """The definitions, then the best few ideas of each device, or all those of one."""
    rows = [Row(None, "Definitions"), Row("definitions", toned(", ".join(definitions)))] if definitions else []
    rows = [] if only else rows
    for device in dict.fromkeys(idea.device for idea in ideas if only in (None, idea.device)):
        listed = [idea for idea in ideas if idea.device is device][: None if only else 3]
        indicators = list(dict.fromkeys(cue for idea in listed for cue in idea.indicators))[: 16 if only else 6]
        rows += [Row(None, _IDEA_HEADINGS.get(device, device.value)), *map(_idea_row, listed)]
        rows += [Row(device, note(f"Indicators: {', '.join(indicators)}", "warning"))] * bool(indicators)
    return rows
