"""Reads the text of a word list, in the shapes that people keep them."""

import re

from studio.support.errors import InputError
from studio.words.layout import COMMENT_MARKS, NUMBER, detect_layout, split_fields
from studio.words.wordlist import DEFAULT_SCORE, MAX_SCORE, Collector, WordList

MAX_LINES = 10_000_000


def parse_word_list(text: str) -> WordList:
    """The words in `text`, with a report of the lines left out. An InputError if there is no word at all."""
    lines = _lines(text)
    heading, separator, word_column, score_column = detect_layout(lines)
    collector = Collector()
    scores = _Scores()
    for number, line in enumerate(lines, 1):
        if not line[:1].isalpha() and _is_blank_or_comment(line):
            continue
        if number <= heading:
            collector.report.skip(number, line, "heading")
            continue
        fields = split_fields(line.partition(" #")[0] if "#" in line else line, separator)
        score = scores[fields[score_column] if score_column is not None and score_column < len(fields) else ""]
        if score is None:
            collector.report.skip(number, line, "score is not a number")
        else:
            collector.add(fields[word_column] if word_column < len(fields) else "", score, number)
    return _unless_empty(collector.finish())


def _lines(text: str) -> list[str]:
    if "\0" in text:
        raise InputError("is not a text file; save the word list as plain text or CSV")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "\n" not in text.strip() and not re.search(r"\d", text) and not detect_layout([text]).heading:
        text = re.sub("[,;\t]", "\n", text)  # Words typed on one line.
    if text.count("\n") > MAX_LINES:
        raise InputError(f"has more than the limit of {MAX_LINES:,} lines")
    return text.split("\n")


def _is_blank_or_comment(line: str) -> bool:
    content = line.strip(' \t,;"\xa0\x1a')
    return not content or content.startswith(COMMENT_MARKS)


class _Scores(dict[str, int | None]):
    """The score that a field stands for, worked out once for each way of writing it."""

    def __missing__(self, field: str) -> int | None:
        written = field.partition("#")[0].partition("//")[0].strip()
        score = None if written else DEFAULT_SCORE
        if NUMBER.fullmatch(written):
            # Rounded down, so that 49.5 does not pass a floor of 50.
            score = max(-MAX_SCORE, min(MAX_SCORE, int(float(written.replace(",", ".")) // 1)))
        self[field] = score
        return score


def _unless_empty(words: WordList) -> WordList:
    if len(words):
        return words
    if not words.report.examples:
        raise InputError("holds no words")
    first = words.report.examples[0]
    raise InputError(f"no usable words in the list ({first.reason}: {first.text!r})", line=first.line)
