"""Reads the text of a word list, in the shapes that people keep them."""

import itertools
import re
from collections.abc import Iterator

from studio.support.errors import InputError
from studio.words.layout import COMMENT_MARKS, LONGEST_LINE, NUMBER, SAMPLE_LINES, detect_layout, split_fields
from studio.words.wordlist import DEFAULT_SCORE, MAX_SCORE, Collector, WordList

MAX_LINES = 10_000_000
_BULLET = re.compile(r"\A\s{0,20}(?:\d{1,7}[.)]|[-*•])[ \t\xa0]+(?=\w)")
_CHUNK = 1 << 20
_REMEMBERED_SCORES = 10_000


def parse_word_list(text: str) -> WordList:
    """The words in `text`, with a report of the lines left out. An InputError if there is no word at all."""
    lines = _lines(text)
    first = list(itertools.islice(lines, SAMPLE_LINES))
    if any(map(_BULLET.match, first)):
        first, lines = [_BULLET.sub("", line) for line in first], (_BULLET.sub("", line) for line in lines)
    heading, separator, word_column, score_column = detect_layout(first)
    collector = Collector()
    scores = _Scores()
    for number, line in enumerate(itertools.chain(first, lines), 1):
        if not line[:1].isalpha() and _is_blank_or_comment(line):
            continue
        if number <= heading or len(line) > LONGEST_LINE:
            collector.report.skip(number, line, "heading" if number <= heading else "far too long")
            continue
        fields = split_fields(line.partition(" #")[0] if "#" in line else line, separator)
        score = scores[fields[score_column] if score_column is not None and score_column < len(fields) else ""]
        if score is None:
            collector.report.skip(number, line, "score is not a number")
        else:
            collector.add(fields[word_column] if word_column < len(fields) else "", score, number)
    return _unless_empty(collector.finish())


def _lines(text: str) -> Iterator[str]:
    """The lines, split a chunk at a time so that millions are never in memory at once."""
    if "\0" in text:
        raise InputError("is not a text file; save the word list as plain text or CSV")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    has_digits = any(digit in text for digit in "0123456789")
    if not has_digits and "\n" not in text.strip() and not detect_layout([text]).heading:
        text = text.replace(",", "\n").replace(";", "\n").replace("\t", "\n")  # Words typed on one line.
    check_line_count(text.count("\n"))
    start = 0
    while (end := text.find("\n", start + _CHUNK)) >= 0:
        yield from text[start:end].split("\n")
        start = end + 1
    yield from text[start:].split("\n")


def check_line_count(count: int) -> None:
    if count > MAX_LINES:
        raise InputError(f"has more than the limit of {MAX_LINES:,} lines")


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
        if len(self) < _REMEMBERED_SCORES:
            self[field] = score
        return score


def _unless_empty(words: WordList) -> WordList:
    if len(words):
        return words
    if not words.report.examples:
        raise InputError("holds no words")
    first = words.report.examples[0]
    raise InputError(f"no usable words in the list ({first.reason}: {first.text!r})", line=first.line)
